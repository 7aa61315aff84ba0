"""`lynus verify`: checks triggers, chains, digests and files."""

import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import connection

from lynus import command
from lynus.audit import verification
from lynus.audit.models import Event


class Command(command.Command):
    help = "Kontrollerer at loggen, postene og filene er uendret."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="skriv resultatet som JSON")

    def handle(self, **options: Any) -> None:
        # An empty data folder has nothing to break. Verifying never migrates: that would mend the triggers.
        empty = not connection.introspection.table_names()
        first = None if empty else next(verification.breaks(), None)
        events = 0 if empty or first else Event.objects.count()
        if options["json"]:
            self.print_json({"intact": first is None, "break": first, "events": events})
        elif first is None:
            self.stdout.write(f"Ingen brudd. {events} hendelser er kontrollert, med data i {settings.HOME}.")
        if first:
            sys.exit(f"Brudd: {first}")
