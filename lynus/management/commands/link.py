"""`lynus link`: lets someone who has lost her password or her phone start over."""

from typing import Any

from django.core.management import CommandParser

from lynus import command, server
from lynus.accounts import links
from lynus.accounts.models import User
from lynus.refusal import Refusal


class Command(command.Command):
    help = "Nullstiller innloggingen til en person, og skriver en lenke der hun velger nytt passord."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", metavar="E-POST", help="adressen hun logger inn med")

    def handle(self, email: str, **rest: Any) -> None:
        server.prepare_for_real_use()
        person = User.objects.filter(email=email.strip().lower(), system=False).first()
        if not person:
            raise Refusal("Ingen konto har adressen %(email)s. En administrator må legge til personen.", email=email)
        link = server.address_of(links.start_over(person))
        self.stdout.write(f"Innloggingen er nullstilt. Gi denne lenken til {person}. Den virker én gang, i tre døgn:")
        self.stdout.write(link)
