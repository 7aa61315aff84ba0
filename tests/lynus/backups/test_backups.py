"""A backup is made of the test's own installation, and restored by real commands into a new one."""

import json
import os
import re
import stat
import subprocess
from pathlib import Path
from unittest.mock import Mock
from urllib.request import urlopen
from zipfile import ZipFile

import psycopg
import pytest
from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import call_command

from cases.archive.purging import purge
from lynus import files
from lynus.audit.models import LastRun
from lynus.backups import making, restoring
from lynus.providers.administration import add_provider
from lynus.refusal import Refusal
from lynus.storage import paths_under
from regulations.models import Upload
from tests import processes
from tests.cases import scenes
from tests.cases.archive import lives
from tests.lynus.audit.meanwhile import elsewhere
from tests.postgres import postgres, program

pytestmark = pytest.mark.django_db(transaction=True)

KEY = "sk-oppdiktet-1234"
PRINT_KEY = "from lynus.providers.models import Provider; print(Provider.objects.get().key())"
DISPOSE = """
from cases.archive import disposing
from cases.models import Case
case = Case.objects.get(state="closed")
first, second = case.unit.members(*disposing.ROLES)[:2]
disposing.dispose(case, by=second, seen=disposing.ask_for_disposal(case, "Gammel.", by=first).pk)
"""


class Installation:
    def __init__(self, home, **variables):
        inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        self.home, self.environment = home, inherited | {"LYNUS_HOME": str(home)} | variables

    def run(self, *arguments):
        return subprocess.run([*processes.MANAGE, *arguments], env=self.environment, capture_output=True, text=True)

    def does(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refuses(self, *arguments):
        done = self.run(*arguments)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
        return done.stderr


@pytest.fixture(autouse=True)
def own_files():
    """Other tests leave files in the folder that they share."""
    for path in paths_under(""):
        default_storage.delete(path)


@pytest.fixture
def procedure(unit, user):
    return scenes.published(unit, user)


@pytest.fixture
def backup(procedure, unit, user, tmp_path):
    lives.dispose(scenes.decided(procedure, user), user)
    lives.whole_life(procedure, user)
    add_provider(unit, "openai", "http://127.0.0.1:9/v1", "local", model="prøve", key=KEY, by=user)
    Upload.objects.create(unit=unit, name="bytes.bin", content=bytes(range(256)), text="linje\u2028\r\nny 🙂")
    call_command("backup", tmp_path / "kopi.zip")
    return tmp_path / "kopi.zip"


def content_of(path):
    """Less what a restore itself writes."""
    with ZipFile(path) as archive:
        names = set(archive.namelist()) - {making.INDEX, "tables/audit_lastrun.jsonl"}
        read = {name: archive.read(name) for name in names}
    return {name: [*map(json.loads, data.splitlines())] if ".jsonl" in name else data for name, data in read.items()}


def test_a_restored_copy_verifies_has_everything_and_opens_its_keys(backup, tmp_path):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert LastRun.objects.get(task=LastRun.Task.BACKUP).succeeded
    new = Installation(tmp_path / "ny")
    assert "Ingen brudd" in new.does("restore", backup)
    assert KEY in new.does("shell", "-c", PRINT_KEY)
    new.does("backup", tmp_path / "igjen.zip")
    assert content_of(tmp_path / "igjen.zip") == content_of(backup)


def test_a_backup_from_an_earlier_release_is_migrated(procedure, user, tmp_path):
    scenes.decided(procedure, user)
    call_command("migrate", "archive", "zero", verbosity=0)
    try:
        call_command("backup", tmp_path)
    finally:
        call_command("migrate", verbosity=0)
    (backup,) = tmp_path.glob("lynus-*.zip")
    assert "tables/archive_export.jsonl" not in content_of(backup)
    started = Installation(tmp_path / "ny")
    started.does("migrate")
    assert "Ingen brudd" in started.does("restore", backup)


def changed(backup, name, change):
    with ZipFile(backup) as old, ZipFile(path := backup.with_name("endret.zip"), "w") as new:
        for member in old.namelist():
            if (content := change(old.read(member)) if member == name else old.read(member)) is not None:
                new.writestr(member, content)
    return path


def test_a_restore_that_cannot_go_well_changes_nothing(backup, tmp_path):
    (cut := tmp_path / "kuttet.zip").write_bytes(backup.read_bytes()[:-100])
    for path in (cut, changed(backup, "tables/cases_approval.jsonl", lambda _: None)):
        with pytest.raises(Refusal, match="skadet"):
            restoring.restore(path)
    with pytest.raises(Refusal, match="nyere"):
        restoring.restore(changed(backup, making.INDEX, lambda index: index.replace(b"0001_initial", b"0099_later")))
    with pytest.raises(Refusal, match="i bruk"):
        restoring.restore(backup)
    assert "LYNUS_SECRET_KEY" in Installation(tmp_path / "ny", LYNUS_SECRET_KEY="annen" * 12).refuses("restore", backup)
    assert not (tmp_path / "ny/files").exists()


def test_a_restore_that_was_cut_short_can_be_run_again(backup, tmp_path):
    new = Installation(tmp_path / "ny")
    assert "tok ikke imot" in new.refuses("restore", changed(backup, "tables/cases_case.jsonl", lambda rows: rows * 2))
    assert "Ingen brudd" in new.does("restore", backup)


def test_a_failed_backup_leaves_no_file_and_is_noted(backup, tmp_path, monkeypatch):
    for path in (backup, settings.MEDIA_ROOT / "kopi.zip", tmp_path / "finnes/ikke.zip"):
        with pytest.raises(Refusal):
            call_command("backup", path)
    monkeypatch.setattr(making.shutil, "copyfileobj", Mock(side_effect=OSError("No space left on device")))
    with pytest.raises(OSError, match="No space"):
        call_command("backup", tmp_path / "full.zip")
    assert list(tmp_path.iterdir()) == [backup]
    last = LastRun.objects.get()
    assert "No space" in last.trouble and last.last_success


def test_work_during_a_backup_does_not_tear_it(procedure, user, tmp_path, monkeypatch):
    case, write = scenes.opened(procedure, user), making._write_table
    document = case.documents.first()
    meanwhile = [lambda: scenes.decided(procedure, user), lambda: purge(document, by=user)]

    def write_and_work(archive, table):
        if table._meta.db_table == "cases_case" and meanwhile:
            elsewhere(meanwhile.pop())
        return write(archive, table)

    monkeypatch.setattr(making, "_write_table", write_and_work)
    call_command("backup", tmp_path / "kopi.zip")
    content = content_of(tmp_path / "kopi.zip")
    assert (len(content["tables/cases_case.jsonl"]), len(content["tables/cases_document.jsonl"]), meanwhile) == (
        1,
        1,
        [],
    )
    assert "Ingen brudd" in Installation(tmp_path / "ny").does("restore", tmp_path / "kopi.zip")


def test_files_are_read_through_the_storage_and_not_the_disk(unit, user, settings, tmp_path):
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}}
    document = scenes.opened(scenes.published(unit, user), user).documents.first()
    call_command("backup", tmp_path / "kopi.zip")
    assert not (settings.MEDIA_ROOT / document.path).exists()
    assert content_of(tmp_path / "kopi.zip")[f"files/{document.path}"] == files.fetch(document.path)


@pytest.mark.services
def test_a_move_to_postgresql_keeps_everything_under_a_role_that_cannot_alter_the_log(backup, tmp_path):
    manual = (Path(__file__).parents[3] / "docs/backup.md").read_text()
    with postgres() as server:
        roles = re.search(r"```sql\n(.*?)```", manual, re.DOTALL)[1]
        subprocess.run([program("psql"), "-q", "-v", "ON_ERROR_STOP=1", server.url], input=roles.encode(), check=True)
        owner, serving = (
            Installation(tmp_path / "ny", DATABASE_URL=server.url_of("lynus", role))
            for role in ("lynus_owner", "lynus")
        )
        port = processes.free_port()
        assert "som eier" in serving.refuses("serve", "--port", str(port))
        owner.does("migrate")
        assert "Ingen brudd" in owner.does("restore", backup)
        serving.does("backup", tmp_path / "igjen.zip")
        assert content_of(tmp_path / "igjen.zip") == content_of(backup)

        with processes.running([*processes.MANAGE, "serve", "--port", port], port, serving.environment):
            assert urlopen(f"http://127.0.0.1:{port}/").status == 200
        serving.does("shell", "-c", DISPOSE)
        with psycopg.connect(server.url_of("lynus", "lynus"), autocommit=True) as database:
            for statement in (
                "UPDATE audit_event SET at = now()",
                "DELETE FROM audit_event",
                "TRUNCATE audit_event CASCADE",
                "DROP TABLE audit_event CASCADE",
                "DROP TRIGGER audit_event_guard_rows ON audit_event",
                "ALTER TABLE audit_event DISABLE TRIGGER USER",
                "DROP FUNCTION audit_event_guard_rows CASCADE",
                "CREATE RULE quiet AS ON INSERT TO audit_event DO INSTEAD NOTHING",
                "CREATE TEMPORARY TABLE audit_event (chain uuid)",
                "SET session_replication_role = replica",
            ):
                with pytest.raises(psycopg.Error, match=r"append-only|permission denied|must be owner"):
                    database.execute(statement)
        assert "Ingen brudd" in serving.does("verify")
