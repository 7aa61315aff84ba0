"""What someone who owns the database can do."""

from contextlib import contextmanager

from django.db import connection

from lynus.audit import triggers


def drop_triggers():
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        if not sqlite:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute(triggers.SQLITE_INSTALLED if sqlite else triggers.POSTGRES_INSTALLED)
        for name, table, _ in cursor.fetchall():
            cursor.execute(f"DROP TRIGGER {name}" if sqlite else f"DROP TRIGGER {name} ON {table}")


@contextmanager
def behind_the_triggers():
    drop_triggers()
    with connection.cursor() as cursor:
        yield cursor
    triggers.install()
