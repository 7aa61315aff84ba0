"""`lynus unit`: founds a unit, with its first administrator."""

from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import transaction

from lynus import command, server
from lynus.accounts import links
from lynus.accounts.forms import UnitForm
from lynus.accounts.members import account_for, found_unit
from lynus.accounts.models import Unit
from lynus.refusal import Refusal


class Command(command.Command):
    help = "Oppretter en enhet og gir den en administrator."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("unit", metavar="ENHET", help="navnet på enheten")
        parser.add_argument("--name", required=True, metavar="NAVN", help="navnet til administratoren")
        parser.add_argument("--email", required=True, metavar="E-POST", help="adressen hun logger inn med")

    def handle(self, **options: Any) -> None:
        form = UnitForm(options)
        for field in form:
            if field.errors:
                raise Refusal("%(field)s: %(error)s", field=str(field.label), error=str(field.errors[0]))
        name, email = form.cleaned_data["unit"], form.cleaned_data["email"]
        server.prepare_for_real_use()
        with transaction.atomic():
            if Unit.objects.filter(name=name).exists():
                raise Refusal("Det finnes allerede en enhet som heter «%(name)s».", name=name)
            person = account_for(email, form.cleaned_data["name"], by=None)
            found_unit(name, by=person)
        self.stdout.write(f"{name} er opprettet, med {person} som administrator.")
        if person.unopened and not settings.OIDC_ISSUER:
            self.stdout.write(f"Gi denne lenken til {email}. Den virker én gang, i tre døgn:")
            self.stdout.write(server.address_of(links.path_for(person)))
