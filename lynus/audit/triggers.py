"""The database's own guard on the log and on every record that never changes."""

from collections.abc import Iterator

from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import UniqueConstraint

from lynus.audit.models import Guarded

REFUSED = "Lynus: this table is append-only"


def install(using: str = "default") -> None:
    """Writes the triggers that are missing or differ, and nothing else: a role that owns no table can call it."""
    connection = connections[using]
    with transaction.atomic(using), connection.cursor() as cursor:
        for name, (table, body) in _faulty(connection).items():
            for statement in _statements(connection, name, table, body):
                cursor.execute(statement)


def missing(using: str = "default") -> list[str]:
    """The names of the triggers that are gone, switched off or rewritten."""
    return list(_faulty(connections[using]))


def _faulty(connection: BaseDatabaseWrapper) -> dict[str, tuple[str, str]]:
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute(SQLITE_INSTALLED if sqlite else POSTGRES_INSTALLED)
        installed = set(cursor.fetchall())
    tables = connection.introspection.table_names()
    return {
        name: (model._meta.db_table, body)
        for model in Guarded.kinds()
        if model._meta.db_table in tables
        for name, body in (_sqlite(model) if sqlite else _postgres(model))
        if (name, model._meta.db_table, body) not in installed
    }


def _statements(connection: BaseDatabaseWrapper, name: str, table: str, body: str) -> list[str]:
    if connection.vendor == "sqlite":
        return [f"DROP TRIGGER IF EXISTS {name}", body]
    when = "TRUNCATE" if name.endswith("_truncate") else "UPDATE OR DELETE"
    each = "STATEMENT" if name.endswith("_truncate") else "ROW"
    return [
        # pg_temp comes last, or a temporary table called audit_event could stand in for the log.
        f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql"
        f" SET search_path = public, pg_temp AS $${body}$$",
        f"DROP TRIGGER IF EXISTS {name} ON {table}",
        f"CREATE TRIGGER {name} BEFORE {when} ON {table} FOR EACH {each} EXECUTE FUNCTION {name}()",
    ]


def _erasable(model: type[Guarded]) -> str:
    if not model.erased_by:
        return "FALSE"
    actions = ", ".join(f"'{action}'" for action in model.erased_by)
    return f"EXISTS (SELECT 1 FROM audit_event WHERE chain = OLD.{model.chain_column} AND action IN ({actions}))"


SQLITE_INSTALLED = "SELECT name, tbl_name, sql FROM sqlite_master WHERE type = 'trigger'"


def _sqlite(model: type[Guarded]) -> Iterator[tuple[str, str]]:
    table = model._meta.db_table
    # INSERT OR REPLACE deletes the row that it collides with, without firing the delete trigger.
    keys = (" AND ".join(f'"{column}" = NEW."{column}"' for column in key) for key in _unique_keys(model))
    collides = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE {key})" for key in keys)
    for verb, condition in {"UPDATE": "TRUE", "DELETE": f"NOT {_erasable(model)}", "INSERT": collides}.items():
        name = f"{table}_guard_{verb.lower()}"
        refuse = f"BEGIN SELECT RAISE(ABORT, '{REFUSED}'); END"
        yield name, f"CREATE TRIGGER {name} BEFORE {verb} ON {table} WHEN {condition} {refuse}"


def _unique_keys(model: type[Guarded]) -> list[list[str]]:
    meta = model._meta
    columns = {field.name: str(field.column) for field in meta.concrete_fields}
    together = [c.fields for c in meta.constraints if isinstance(c, UniqueConstraint)] + list(meta.unique_together)
    alone = [[field.name] for field in meta.concrete_fields if field.unique]
    return [["rowid"], *([columns[name] for name in key] for key in [*alone, *together])]


# The types are PostgreSQL's bit masks for BEFORE UPDATE OR DELETE on each row, and for BEFORE TRUNCATE.
POSTGRES_INSTALLED = """
    SELECT tgname, tgrelid::regclass::text, prosrc FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE tgenabled = 'O' AND tgqual IS NULL AND tgattr = '' AND proconfig = ARRAY['search_path=public, pg_temp']
    AND tgtype = CASE WHEN tgname ~ '_truncate$' THEN 34 ELSE 27 END
"""


def _postgres(model: type[Guarded]) -> Iterator[tuple[str, str]]:
    table, refuse = model._meta.db_table, f"RAISE integrity_constraint_violation USING MESSAGE = '{REFUSED}';"
    yield (
        f"{table}_guard_rows",
        f"BEGIN IF TG_OP = 'DELETE' AND {_erasable(model)} THEN RETURN OLD; END IF; {refuse} END",
    )
    yield f"{table}_guard_truncate", f"BEGIN {refuse} END"
