"""Rows as lines of JSON, read and written through the models as they were at a given state of the migrations."""

import json
from base64 import b64encode
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

Migration = tuple[str, str]  # app and name
Table = type[Model]

AT_A_TIME = 200  # rows; one can hold a whole document


def applied() -> list[Migration]:
    """Those of apps with tables. The other apps come and go with the settings."""
    loader = MigrationLoader(connection)
    migrations = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
    with_tables = {table._meta.app_label for table in tables_at(migrations)}
    return [migration for migration in migrations if migration[0] in with_tables]


def tables_at(migrations: Collection[Migration]) -> list[Table]:
    state = MigrationLoader(None).graph.make_state(list(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def lines_of(table: Table) -> Iterator[bytes]:
    columns = [field.attname for field in table._meta.local_concrete_fields]
    for row in table._base_manager.order_by("pk").values(*columns).iterator(AT_A_TIME):
        yield json.dumps(row, ensure_ascii=False, default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    """As each field's `to_python` reads it back. Django's own serializers cut times to milliseconds."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def fill(table: Table, lines: Iterable[bytes]) -> None:
    """In SQL, since the ORM would give `auto_now_add` columns today's date."""
    fields, quote = table._meta.local_concrete_fields, connection.ops.quote_name
    columns, blanks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    rows = (
        [field.get_db_prep_save(field.to_python(row[field.attname]), connection) for field in fields]
        for row in map(json.loads, lines)
    )
    with connection.cursor() as cursor:
        while some := list(islice(rows, AT_A_TIME)):
            cursor.executemany(f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({blanks})", some)
        for statement in connection.ops.sequence_reset_sql(no_style(), [table]):
            cursor.execute(statement)
