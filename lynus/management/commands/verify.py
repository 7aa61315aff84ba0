"""`lynus verify`: checks triggers, chains, digests and files, or a case file."""

import sys
from itertools import chain
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from lynus import command
from lynus.audit import bundles, heads, verification
from lynus.audit.models import Event, LastRun
from lynus.documents.decoding import decode
from lynus.refusal import Refusal
from lynus.writing import whole_file


class Command(command.Command):
    help = "Kontrollerer at loggen, postene og filene er uendret."

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group()
        what.add_argument("case_file", nargs="?", type=Path, metavar="ZIP", help="kontroller en saksmappe i stedet")
        what.add_argument("--heads", type=Path, metavar="FIL", help="hold loggene mot hoder som er skrevet tidligere")
        parser.add_argument("--write-heads", type=Path, metavar="FIL", help="skriv loggenes hoder, hvis alt er i orden")
        parser.add_argument("--json", action="store_true", help="skriv resultatet som JSON")

    def handle(self, case_file: Path | None, write_heads: Path | None, **options: Any) -> None:
        if case_file:
            checked = bundles.check(case_file)
            fault, found = checked.fault, [checked.head] if checked.head else []
            source = f"i {case_file.name}. Siste hash er {checked.head and checked.head.hash}"
        else:
            earlier = heads.load(decode(options["heads"].read_bytes())) if options["heads"] else []
            fault, found = _installation(earlier)
            source = f"med data i {settings.HOME}"
        events = 0 if fault else sum(head.length for head in found)
        if write_heads and not fault:
            with whole_file(write_heads) as file:
                file.write(heads.dump(found).encode())
        if options["json"]:
            self.print_json({"intact": fault is None, "break": fault, "events": events})
        elif fault is None:
            self.stdout.write(f"Ingen brudd. {events} hendelser er kontrollert, {source}.")
        if fault:
            sys.exit(f"Brudd: {fault}")


def _installation(earlier: list[heads.Head]) -> tuple[str | None, list[heads.Head]]:
    """The first break, and the heads. Verifying never migrates: that would mend the triggers."""
    try:
        tables = connection.introspection.table_names()
        if not tables:
            return f"Databasen er tom. Loggen {earlier[0].chain} er fjernet." if earlier else None, []
        executor = MigrationExecutor(connection)
        if Event._meta.db_table in tables and executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise Refusal("Databasen er fra en eldre Lynus. Kjør «lynus migrate» først.")
        fault = next(chain(verification.breaks(), heads.breaks(earlier)), None)
        found = [] if fault else heads.current()
    except DatabaseError as error:
        fault, found = f"Databasen kan ikke leses: {' '.join(str(error).split())}", []
    LastRun.note(LastRun.Task.VERIFICATION, fault or "")
    return fault, found
