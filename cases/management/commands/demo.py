"""`lynus demo`: sets up the sample municipality, and serves it on loopback."""

from typing import Any

from django.core.management import CommandParser

from cases.demo.seeding import set_up
from cases.runs import runner
from lynus import command, server


class Command(command.Command):
    help = "Setter opp en oppdiktet kommune med saker, og starter Lynus på denne maskinen."

    def add_arguments(self, parser: CommandParser) -> None:
        server.add_port(parser)

    def handle(self, port: int, **rest: Any) -> None:
        server.prepare_database()
        set_up(progress=lambda line: print(line, flush=True))
        server.serve(server.LOOPBACK, port, once_listening=runner.start)
