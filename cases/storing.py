"""Stores a case's files so that none outlives a transaction that failed or was cut short."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from cases.models import Case
from lynus import files

UNSETTLED = "unsettled"  # a folder of empty marks, each named for a case whose files may have no rows


def folder_of(case_id: UUID) -> str:
    return f"cases/{case_id}"


@contextmanager
def keeping(case: Case) -> Iterator[Callable[[bytes], str]]:
    """Gives `files.keep` for the case. The mark stays unless the transaction commits: see `archive.strays`."""
    mark = default_storage.save(f"{UNSETTLED}/{case.pk}.{uuid4().hex}", ContentFile(b""))
    with files.keeping(folder_of(case.pk)) as keep:
        yield keep
    transaction.on_commit(lambda: default_storage.delete(mark), robust=True)
