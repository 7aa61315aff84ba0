"""Writes the database, the files and the secret key into one ZIP, while the server runs."""

import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from lynus.audit.models import Event
from lynus.audit.snapshots import snapshot
from lynus.audit.verification import erasing_actions
from lynus.backups import tables
from lynus.frozen import Frozen
from lynus.refusal import Refusal
from lynus.storage import paths_under
from lynus.writing import whole_file

INDEX, SECRET, FILES = "backup.json", "secret_key", "files/"
SESSIONS = "django_session"  # left out: a restored copy logs nobody in
TRIES = 3


class Index(Frozen):
    format: Literal[1] = 1
    at: datetime
    migrations: tuple[tables.Migration, ...]
    rows: dict[str, int]  # by table
    files: tuple[str, ...]


class Overtaken(Exception):
    """Something was erased meanwhile: the copy would hold its text, and lack its file."""


def make_backup(path: Path) -> Index:
    if path.exists():
        raise Refusal("«%(path)s» finnes fra før. Velg et annet navn.", path=str(path))
    if path.resolve().is_relative_to(settings.MEDIA_ROOT):
        raise Refusal("Sikkerhetskopien kan ikke ligge blant filene som den kopierer. Velg en annen mappe.")
    for _ in range(TRIES):
        with (
            suppress(Overtaken),
            whole_file(path) as file,
            ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            return _write(archive)
    raise Refusal("Noe ble slettet hver gang Lynus kopierte. Prøv igjen når ingen kasserer saker.")


def name_of(table: tables.Table) -> str:
    return f"tables/{table._meta.db_table}.jsonl"


def _write(archive: ZipFile) -> Index:
    at, erasures = timezone.now(), Event.objects.filter(action__in=erasing_actions())
    with snapshot():
        migrations = tables.applied()
        if not migrations:
            raise Refusal("Databasen er tom, så det er ingenting å kopiere. Kontroller LYNUS_HOME og DATABASE_URL.")
        erased = erasures.count()
        kept = (table for table in tables.tables_at(migrations) if table._meta.db_table != SESSIONS)
        rows = {table._meta.db_table: _write_table(archive, table) for table in kept}
    # A file is stored before its row, so each row above has its file among these.
    files = tuple(path for path in paths_under("") if _write_file(archive, path))
    if erasures.count() != erased:
        raise Overtaken
    index = Index(at=at, migrations=tuple(migrations), rows=rows, files=files)
    archive.writestr(SECRET, settings.SECRET_KEY)
    archive.writestr(INDEX, index.model_dump_json(indent=1))
    return index


def _write_table(archive: ZipFile, table: tables.Table) -> int:
    with archive.open(name_of(table), "w", force_zip64=True) as member:
        return sum(1 for line in tables.lines_of(table) if member.write(line))


def _write_file(archive: ZipFile, path: str) -> bool:
    with suppress(FileNotFoundError), default_storage.open(path) as file:
        with archive.open(FILES + path, "w", force_zip64=True) as member:
            shutil.copyfileobj(file, member)
        return True
    return False
