"""What someone who owns the database or the disk does behind the triggers."""

import json
import threading
from contextlib import contextmanager
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from cases import handling
from cases.archive.purging import purge
from cases.models import Case, Recommendation
from lynus import files
from lynus.audit import heads, verification
from lynus.audit.models import Event, Guarded, LastRun, Salt
from lynus.audit.snapshots import snapshot
from lynus.refusal import Refusal
from lynus.storage import paths_under
from tests.cases import scenes
from tests.cases.archive import lives
from tests.lynus.audit.meanwhile import elsewhere
from tests.tampering import behind_the_triggers, drop_triggers

committed = pytest.mark.django_db(transaction=True)


def first_break():
    return next(verification.breaks(), "")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def unguarded(case, monkeypatch):
    """The triggers are gone, and that alone is not what gives a change away."""
    drop_triggers()
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
    monkeypatch.setattr(verification.triggers, "missing", list)
    assert first_break() == ""


def rows_of(model):
    return model._base_manager.order_by("pk")


def another(value):
    return {
        "bool": lambda: not value,
        "int": lambda: value + 1000,
        "Decimal": lambda: value + 1,
        "str": lambda: "x",
        "UUID": uuid4,
        "datetime": lambda: value + timedelta(microseconds=1),
        "date": lambda: value + timedelta(days=1),
        "dict": lambda: value | {"x": 1},
        "list": lambda: [*value, str(uuid4())],
    }[type(value).__name__]()


def test_a_change_to_any_column_of_a_guarded_row_is_found(unguarded):
    missed = []
    for model in Guarded.kinds():
        row = rows_of(model).last()
        for field in model._meta.concrete_fields:
            if not field.primary_key and (value := getattr(row, field.attname)) is not None:
                with undone():
                    rows_of(model).filter(pk=row.pk).update(**{field.attname: another(value)})
                    missed += [] if first_break() else [str(field)]
    assert missed == []


def test_a_removed_row_is_found_in_every_guarded_table(unguarded):
    for model in (*Guarded.kinds(), Salt):
        key = rows_of(model).last().pk
        with undone():
            rows_of(model).filter(pk=key)._raw_delete("default")
            assert first_break(), model


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("DELETE FROM audit_event WHERE action = 'case.sent_back'", "er fjernet"),
        ("DELETE FROM audit_event WHERE id = (SELECT max(id) FROM audit_event)", "kuttet"),
        ("DELETE FROM audit_event", "kuttet"),
        ("DELETE FROM cases_case WHERE state = 'disposed'", "eier loggen"),
        ("UPDATE cases_case SET log_length = 0, log_head = ''", "kuttet"),
        ("UPDATE audit_event SET by_id = NULL WHERE action = 'case.decided'", "er endret"),
    ],
)
def test_the_break_is_named(unguarded, statement, fault):
    with undone():
        connection.cursor().execute(statement)
        assert fault in first_break()


def test_a_value_that_cannot_be_read_is_a_break_and_no_crash(unguarded):
    sqlite = [
        "at = '2027-13-45 00:00:00'",
        "at = 'i går'",
        "at = 7",
        "record_id = 'x'",
        "chain = 'x'",
        "position = 'x'",
    ]
    for change in ["numbers = '[]'", "record_type = 'no.such'", *(sqlite if connection.vendor == "sqlite" else [])]:
        with undone():
            connection.cursor().execute(f"UPDATE audit_event SET {change} WHERE action = 'case.sent_back'")
            assert first_break(), change


def test_a_record_that_was_slipped_in_is_found(case, user):
    Recommendation.objects.create(case=case, by=user, verdict="granted")
    assert "står ikke i loggen" in first_break()


def test_one_purge_excuses_no_other_document(case, user):
    lives.purge(case.documents.first(), user)
    connection.cursor().execute("DELETE FROM cases_document")
    assert "cases.document" in first_break()


def test_a_changed_or_missing_file_is_found(case):
    edition = case.version.editions.get()
    paths = [*paths_under(f"cases/{case.pk}"), edition.file_path]
    assert len(paths) == 5
    for path in paths:
        file, content = Path(default_storage.path(path)), files.fetch(path)
        file.write_bytes(content + b" ")
        assert f"{path} er endret" in first_break()
        file.unlink()
        assert f"{path} mangler" in first_break()
        file.write_bytes(content)


def test_a_digest_is_the_same_before_and_after_storing(case, user):
    row = Recommendation.objects.create(case=case, by=user, verdict="granted", amount=1500)
    assert Recommendation.objects.get(pk=row.pk).amount == Decimal("1500.00")
    assert Recommendation.objects.get(pk=row.pk).digest("salt") == row.digest("salt")


def rewrite_chain(case):
    """Back-dates every event and works out the hashes anew, as only the heads can show."""
    previous = ""
    with behind_the_triggers():
        for event in Event.objects.filter(chain=case.pk).order_by("position"):
            event.at -= timedelta(days=1)
            event.hash = previous = event.hash_after(previous)
            event.save()
        Case.objects.filter(pk=case.pk).update(log_head=previous)


def test_heads_kept_elsewhere_show_a_rewritten_chain(case, user, tmp_path):
    call_command("verify", "--write-heads", file := tmp_path / "hoder.txt")
    handling.note_reading(case, by=user)
    call_command("verify", "--heads", file, "--write-heads", file)
    written = file.read_text()
    rewrite_chain(case)
    call_command("verify")
    with pytest.raises(SystemExit, match=f"{case.pk} er skrevet om"):
        call_command("verify", "--heads", file, "--write-heads", file)
    assert file.read_text() == written


def test_heads_kept_elsewhere_show_a_case_that_is_wholly_removed(procedure, user, tmp_path):
    case = scenes.opened(procedure, user)
    call_command("verify", "--write-heads", file := tmp_path / "hoder.txt")
    file.write_bytes(file.read_text().replace("\n", "\r\n").encode("utf-16"))
    with behind_the_triggers():
        for rows in (Salt.objects.filter(event__chain=case.pk), Event.objects.filter(chain=case.pk)):
            rows.delete()
        case.documents.all().delete()
        Case.objects.all().delete()
    call_command("verify")
    with pytest.raises(SystemExit, match=f"{case.pk} er fjernet"):
        call_command("verify", "--heads", file)


def test_a_file_of_heads_must_be_whole(procedure):
    text = heads.dump(heads.current())
    lines = text.splitlines()
    assert heads.load(text) == heads.current() != []
    for damaged in ("", "\n".join(lines[:-1]), "\n".join([lines[0], *lines[2:]]), text.replace(" 1 ", " x ")):
        with pytest.raises(Refusal, match="ikke hel"):
            heads.load(damaged)


def test_the_operator_can_see_how_it_went(case, capsys):
    call_command("verify", "--json")
    assert json.loads(capsys.readouterr().out) == {"intact": True, "break": None, "events": Event.objects.count()}
    good = LastRun.objects.get(task=LastRun.Task.VERIFICATION)
    default_storage.delete(case.documents.first().path)
    with pytest.raises(SystemExit, match="Brudd"):
        call_command("verify")
    bad = LastRun.objects.get()
    assert (good.succeeded, bad.succeeded, bad.last_success) == (True, False, good.at)
    assert "mangler" in bad.trouble


def test_a_longer_chain_takes_no_more_queries(case, user):
    counts = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            assert first_break() == ""
        counts.append(len(queries))
        for _ in range(50):
            handling.note_reading(case, by=user)
    assert counts[0] == counts[1]


@committed
def test_a_snapshot_stands_still_and_holds_no_writer_back(procedure, user):
    case = scenes.opened(procedure, user)
    with snapshot():
        before = Event.objects.count()
        elsewhere(lambda: handling.note_reading(case, by=user))
        assert Event.objects.count() == before
    assert Event.objects.count() == before + 1


@committed
def test_a_file_that_is_purged_during_the_check_is_no_break(procedure, user, monkeypatch):
    waiting = [scenes.opened(procedure, user).documents.first()]
    look = files.breaks

    def purge_first(path, sha256):
        if waiting and path == waiting[0].path:
            document = waiting.pop()
            elsewhere(lambda: purge(document, by=user))
        return look(path, sha256)

    monkeypatch.setattr(files, "breaks", purge_first)
    assert (first_break(), waiting) == ("", [])


@committed
def test_work_that_goes_on_raises_no_alarm(procedure, user):
    def work():
        for _ in range(3):
            case = scenes.decided(procedure, user)
            lives.purge(case.documents.first(), user)
            lives.dispose(case, user)

    worker = threading.Thread(target=elsewhere, args=[work])
    worker.start()
    found = set()
    while worker.is_alive():
        found.add(first_break())
    assert found == {""}
    assert Case.objects.filter(state="disposed").count() == 3


@pytest.mark.parametrize("change", [{"applicant": "En annen"}, {"received": "2027-03-02"}, {"state": "assessing"}])
def test_a_closed_case_cannot_be_changed_unnoticed(procedure, user, change):
    case = scenes.decided(procedure, user)
    handling.note_reading(case, by=user)
    assert first_break() == ""
    Case.objects.update(**change)
    assert f"cases.case {case.pk}: innholdet er endret" in first_break()
