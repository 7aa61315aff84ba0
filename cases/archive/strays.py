"""Deletes the files that were stored for rows which never came to be, since no disposal would find them."""

from contextlib import suppress
from datetime import timedelta
from pathlib import PurePosixPath
from uuid import UUID

from django.core.files.storage import default_storage
from django.utils import timezone

from cases.archive import holdings
from cases.storing import UNSETTLED, folder_of
from lynus.storage import paths_under

GRACE = timedelta(hours=1)  # a younger file may belong to a transaction that is still open


def sweep() -> None:
    for mark in paths_under(UNSETTLED):
        with suppress(FileNotFoundError):  # another process got there first
            if _is_older(mark, 2 * GRACE):  # by then every file that followed the mark is old
                _sweep_case(UUID(PurePosixPath(mark).stem))
                default_storage.delete(mark)


def _sweep_case(case_id: UUID) -> None:
    old = {path for path in paths_under(folder_of(case_id)) if _is_older(path, GRACE)}
    for path in old - holdings.paths_of(case_id):
        default_storage.delete(path)


def _is_older(path: str, age: timedelta) -> bool:
    return default_storage.get_modified_time(path) < timezone.now() - age
