"""Raw SQL against every guarded table."""

import pytest
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from lynus.audit import log, triggers, verification
from lynus.audit.models import Guarded
from tests.cases.archive import lives

GUARDED = Guarded.kinds()


def attacks(model):
    table, key = model._meta.db_table, model._meta.pk.column
    yield f"UPDATE {table} SET {key} = {key}"
    yield f"DELETE FROM {table}"
    overwriting = f"ON CONFLICT ({key}) DO UPDATE SET {key} = excluded.{key}"
    yield f"INSERT INTO {table} SELECT * FROM {table} WHERE TRUE {overwriting}"
    if connection.vendor == "sqlite":
        yield f"UPDATE OR REPLACE {table} SET rowid = 1"
        yield f"INSERT OR REPLACE INTO {table} SELECT * FROM {table}"
        yield from _replacing_on_each_key(model)
    else:
        yield f"TRUNCATE {table} CASCADE"
        yield f"MERGE INTO {table} USING (SELECT 1) AS one ON TRUE WHEN MATCHED THEN DELETE"


def _replacing_on_each_key(model):
    """A new row that has only its rowid, or only its other unique columns, in common with an old one."""
    table, key = model._meta.db_table, model._meta.pk.column
    rest = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields if not field.primary_key)
    if model._meta.constraints:
        yield f"REPLACE INTO {table} ({key}, {rest}) SELECT 1000000 + rowid, {rest} FROM {table}"
    if key != "id" or model._meta.pk.get_internal_type() == "UUIDField":
        yield f"REPLACE INTO {table} (rowid, {key}, {rest}) SELECT rowid, 'new' || rowid, {rest} FROM {table}"


def refused(statement):
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            cursor.execute(statement)
    except DatabaseError as error:
        return triggers.REFUSED in str(error)
    return False


def test_no_statement_changes_or_removes_a_guarded_row(case):
    assert [model for model in GUARDED if not model._base_manager.exists()] == []
    assert [statement for model in GUARDED for statement in attacks(model) if not refused(statement)] == []
    assert list(verification.breaks()) == []


def test_a_purge_opens_no_table_but_those_that_it_erases_from(case, user):
    lives.purge(case.documents.first(), user)
    for table in ("cases_proposal", "cases_approval", "cases_decision", "letters_letter", "audit_event"):
        assert refused(f"DELETE FROM {table}"), table


def test_a_temporary_table_cannot_pose_as_the_log(case):
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TEMPORARY TABLE audit_event AS SELECT id AS chain, 'case.disposed' AS action FROM cases_case"
        )
        assert refused("DELETE FROM cases_approval")
        cursor.execute("DROP TABLE audit_event")


def weakenings():
    if connection.vendor == "sqlite":
        drop = "DROP TRIGGER audit_event_guard_update"
        return [
            [drop],
            [drop, "CREATE TRIGGER audit_event_guard_update BEFORE UPDATE ON audit_event BEGIN SELECT 1; END"],
        ]
    name, idle = "audit_event_guard_rows", "RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'"
    again = f"CREATE OR REPLACE TRIGGER {name} BEFORE %s ON audit_event FOR EACH ROW %s EXECUTE FUNCTION {name}()"
    return [
        [f"DROP TRIGGER {name} ON audit_event"],
        [f"ALTER TABLE audit_event DISABLE TRIGGER {name}"],
        [f"ALTER TABLE audit_event ENABLE REPLICA TRIGGER {name}"],
        [f"CREATE OR REPLACE FUNCTION {name}() {idle}"],
        [f"ALTER FUNCTION {name}() RESET search_path"],
        [again % ("UPDATE OR DELETE", "WHEN (FALSE)")],
        [again % ("DELETE", "")],
        [again % ("UPDATE OF hash OR DELETE", "")],
    ]


def test_a_weakened_trigger_is_found_and_put_back(db):
    for statements in weakenings():
        with connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
        with pytest.raises(SystemExit, match="Vakten audit_event_guard"):
            call_command("verify")
        triggers.install()
        assert triggers.missing() == []


@pytest.mark.django_db(transaction=True)
def test_an_event_needs_the_transaction_of_its_change(unit):
    with pytest.raises(transaction.TransactionManagementError):
        log.record(log.Action("test.alone", ""), unit, by=None)
