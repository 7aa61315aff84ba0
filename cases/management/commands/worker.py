"""`lynus worker`: makes proposals for the web processes, through Redis."""

from typing import Any

from django.conf import settings

from lynus import command, server
from lynus.refusal import Refusal


class Command(command.Command):
    help = "Lager forslag for nettprosessene. Krever REDIS_URL."

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise Refusal("REDIS_URL er ikke satt. Uten Redis lager «lynus serve» forslagene selv.")
        from cases.operations.workers import work

        server.prepare_for_real_use()
        server.warm_up()
        work()
