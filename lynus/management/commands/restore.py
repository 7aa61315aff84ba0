"""`lynus restore`: fills an empty installation from a backup, and verifies it."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser, call_command
from django.db import DatabaseError
from django.utils import timezone

from lynus import command
from lynus.backups.restoring import restore
from lynus.refusal import Refusal


class Command(command.Command):
    help = "Fyller en tom installasjon fra en sikkerhetskopi, og kontrollerer den."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FIL", help="en fil fra «lynus backup»")

    def handle(self, path: Path, **options: Any) -> None:
        try:
            index = restore(path)
        except DatabaseError as error:
            raise Refusal("Databasen tok ikke imot kopien: %(error)s", error=str(error)) from None
        self.stdout.write(f"Kopien fra {timezone.localtime(index.at):%d.%m.%Y kl. %H:%M} er lagt inn.")
        call_command("verify", stdout=self.stdout)
