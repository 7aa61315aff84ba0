"""`lynus serve`: migrates, takes up unfinished runs, and serves."""

from typing import Any

from django.core.management import CommandParser

from cases.runs import runner
from lynus import command, server
from lynus.accounts.models import Unit
from lynus.refusal import Refusal


class Command(command.Command):
    help = "Starter Lynus for ordentlig bruk."

    def add_arguments(self, parser: CommandParser) -> None:
        server.add_port(parser)
        parser.add_argument("--host", default=server.LOOPBACK, help="adressen det lyttes på (%(default)s)")

    def handle(self, host: str, port: int, **rest: Any) -> None:
        server.prepare_database()
        if Unit.objects.filter(demo=True).exists():
            raise Refusal("Denne datamappen hører til demoen. Sett LYNUS_HOME til en annen mappe.")
        server.serve(host, port, once_listening=runner.start)
