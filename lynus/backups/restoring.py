"""Fills an empty installation from a backup: the tables as they were then, the rows, then the later migrations."""

import os
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from pydantic import ValidationError

from lynus import files
from lynus.backups import tables
from lynus.backups.making import FILES, INDEX, SECRET, SESSIONS, Index, name_of
from lynus.refusal import Refusal
from lynus.writing import whole_file

# Starting or verifying an installation that nobody has used puts rows in these.
NO_DATA = {"django_content_type", "auth_permission", "audit_lastrun", SESSIONS}


def restore(path: Path) -> Index:
    """The rows come in one transaction, and after all else, so a restore that was cut short can be run again."""
    index = _index_of(path)
    with ZipFile(path) as archive:
        secret = archive.read(SECRET).decode()
        _require_room(index, secret)
        for file in index.files:
            _restore_file(file, archive.read(FILES + file))
        _start_from(index)
        _restore_secret(secret)
        with transaction.atomic():
            for table in tables.tables_at(index.migrations):
                if table._meta.db_table in index.rows:
                    with archive.open(name_of(table)) as lines:
                        tables.fill(table, lines)
    call_command("migrate", verbosity=0)
    return index


def _index_of(path: Path) -> Index:
    """Reads the whole backup through, before anything is changed."""
    try:
        with ZipFile(path) as archive:
            index = Index.model_validate_json(archive.read(INDEX))
            needed = {SECRET, *(FILES + file for file in index.files), *(f"tables/{name}.jsonl" for name in index.rows)}
            if needed <= set(archive.namelist()) and archive.testzip() is None:
                return index
    except (BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, ValidationError):
        pass
    raise Refusal("«%(name)s» er skadet, eller ikke laget av «lynus backup». Bruk en annen kopi.", name=path.name)


def _require_room(index: Index, secret: str) -> None:
    if set(index.migrations) - MigrationLoader(None).graph.nodes.keys():
        raise Refusal("Sikkerhetskopien er laget av en nyere Lynus. Oppgrader Lynus, og prøv igjen.")
    if any(table._base_manager.exists() for table in _present() if table._meta.db_table not in NO_DATA):
        raise Refusal("Denne installasjonen er i bruk. Sett LYNUS_HOME og DATABASE_URL til en som er tom.")
    if os.environ.get("LYNUS_SECRET_KEY", "") not in ("", secret):
        raise Refusal(
            "LYNUS_SECRET_KEY er ikke den som kopien ble laget med, så lagrede nøkler kunne ikke åpnes. "
            "Fjern variabelen, eller gi den innholdet i filen secret_key i kopien."
        )


def _present() -> list[tables.Table]:
    return tables.tables_at(migrations) if (migrations := tables.applied()) else []


def _restore_file(path: str, content: bytes) -> None:
    """A move to another database finds the files in place. One that differs was cut short by an earlier try."""
    if default_storage.exists(path):
        if files.fetch(path) == content:
            return
        default_storage.delete(path)
    default_storage.save(path, ContentFile(content))


def _start_from(index: Index) -> None:
    """Empty tables, as the backup's release had them."""
    present = _present()
    with connection.schema_editor() as editor:
        for table in present:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table._meta.db_table)})
        if present:
            MigrationRecorder(connection).flush()
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate([], [step for step in everything if (step[0].app_label, step[0].name) in index.migrations])


def _restore_secret(secret: str) -> None:
    if secret != settings.SECRET_KEY:
        file = settings.HOME / "secret_key"
        # The folder may also belong to a database other than the empty one.
        file.replace(file.with_suffix(".before_restore"))
        with whole_file(file) as new:
            new.write(secret.encode())
