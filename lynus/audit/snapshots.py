"""Reads the database as it stood at one moment, while others go on writing."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, cast

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    outermost, sqlite = not connection.in_atomic_block, connection.vendor == "sqlite"
    with _without_write_lock() if sqlite else nullcontext(), transaction.atomic():
        if outermost and not sqlite:
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


@contextmanager
def _without_write_lock() -> Iterator[None]:
    """Our transactions on SQLite otherwise begin by taking the one write lock."""
    sqlite = cast(Any, connection)
    sqlite.ensure_connection()
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        yield
    finally:
        sqlite.transaction_mode = usual
