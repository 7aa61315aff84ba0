"""Issuing, revoking and recognising tokens."""

import secrets
from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from cases.api.models import Token
from lynus import checksums
from lynus.accounts.members import set_roles
from lynus.accounts.models import Role, Unit, User
from lynus.audit import log

ISSUED = log.Action("token.issued", "%(who)s laget en nøkkel til %(record)s.")
REVOKED = log.Action("token.revoked", "%(who)s trakk tilbake nøkkelen til %(record)s.")


@transaction.atomic
def issue(unit: Unit, name: str, *, by: User) -> str:
    """Gives the secret, which is not kept. Its holder is a caseworker and no more, so it can approve nothing."""
    user = User.objects.create(
        name=name, email=f"{uuid4().hex}@system.invalid", password=make_password(None), system=True
    )
    set_roles(unit, user, [Role.CASEWORKER], by=by)
    secret = f"lynus_{secrets.token_urlsafe(32)}"
    log.record(ISSUED, unit.tokens.create(user=user, sha256=checksums.of_bytes(secret.encode())), by=by)
    return secret


@transaction.atomic
def revoke(token: Token, *, by: User) -> None:
    set_roles(token.unit, token.user, [], by=by)
    token.revoked = timezone.now()
    token.save()
    log.record(REVOKED, token, by=by)


def recognise(secret: str) -> Token | None:
    tokens = Token.objects.select_related("unit", "user").filter(revoked=None)
    return tokens.filter(sha256=checksums.of_bytes(secret.encode())).first()
