"""`lynus serve`: migrates, takes up unfinished runs, and serves."""

from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from cases.runs import runner
from lynus import command, server
from lynus.accounts.models import User
from lynus.refusal import Refusal
from lynus.variables import LOOPBACK_NAMES


class Command(command.Command):
    help = "Starter Lynus for ordentlig bruk."

    def add_arguments(self, parser: CommandParser) -> None:
        server.add_port(parser)
        parser.add_argument("--host", default=server.LOOPBACK, help="adressen det lyttes på (%(default)s)")

    def handle(self, host: str, port: int, **rest: Any) -> None:
        if host not in LOOPBACK_NAMES and not settings.PUBLIC_URL:
            raise Refusal("Sett LYNUS_URL til https-adressen som folk skal åpne, før Lynus lytter på nettverket.")
        server.prepare_for_real_use()
        if settings.PUBLIC_URL and not User.objects.exists():
            print("Opprett den første enheten med «lynus unit ENHET --name NAVN --email E-POST».", flush=True)
        server.serve(host, port, once_listening=runner.start)
