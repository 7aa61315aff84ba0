"""Finishes an erasing once its rows are gone: the files, and the database's own stale copies."""

from collections.abc import Iterable

from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from cases.archive.models import Leftover, next_try
from cases.inputs import forget_applications

PATIENCE = 1000  # milliseconds to wait for SQLite's readers; writers wait meanwhile


def leave(paths: Iterable[str]) -> None:
    """Call it in the transaction that erases the rows."""
    leftover = Leftover.objects.create(paths=list(paths))
    transaction.on_commit(lambda: _finish([leftover]), robust=True)


def finish_overdue() -> None:
    """For the sweeper: takes up what a crash, a storage fault or a long reader left undone."""
    if overdue := list(Leftover.objects.filter(due__lte=timezone.now())):
        _rows(overdue).update(due=next_try())
        _finish(overdue)


def _finish(leftovers: list[Leftover]) -> None:
    forget_applications()
    for leftover in leftovers:
        for path in leftover.paths:
            default_storage.delete(path)
    if connection.vendor != "sqlite" or _rewrite_sqlite():
        _rows(leftovers).delete()


def _rows(leftovers: list[Leftover]) -> QuerySet[Leftover]:
    return Leftover.objects.filter(pk__in=[leftover.pk for leftover in leftovers])


def _rewrite_sqlite() -> bool:
    """`secure_delete` is not enough: a row that was once moved between pages can leave a copy where it stood."""
    if not _empty_wal():
        return False
    connection.cursor().execute("VACUUM")
    return _empty_wal()


def _empty_wal() -> bool:
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {PATIENCE}")
        try:
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
    return not busy
