"""`lynus backup`: copies the whole installation into one file."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.db import DatabaseError
from django.utils import timezone

from lynus import command
from lynus.audit.models import LastRun
from lynus.backups.making import make_backup
from lynus.refusal import Refusal


class Command(command.Command):
    help = "Kopierer databasen, filene og den hemmelige nøkkelen til én fil. Serveren kan gå imens."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FIL", help="en ny fil, eller en mappe å legge den i")

    def handle(self, path: Path, **options: Any) -> None:
        if path.is_dir():
            path /= f"lynus-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
        try:
            index = make_backup(path)
        except Exception as error:
            LastRun.note(LastRun.Task.BACKUP, " ".join(str(error).split()) or type(error).__name__)
            if isinstance(error, DatabaseError):
                raise Refusal("Databasen kan ikke leses: %(error)s", error=str(error)) from None
            raise
        LastRun.note(LastRun.Task.BACKUP)
        self.stdout.write(f"{sum(index.rows.values())} rader og {len(index.files)} filer er kopiert til {path}.")
        self.stdout.write(
            "Filen er ikke kryptert, og den har både sakene og den hemmelige nøkkelen. Oppbevar den trygt."
        )
