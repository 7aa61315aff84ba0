"""Fits django-allauth to Lynus: its words, no sign-up, and who a token from the identity provider stands for."""

import logging
from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from cryptography.fernet import InvalidToken
from django.conf import settings
from django.contrib import messages
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lynus.accounts import links
from lynus.accounts.encryption import cipher
from lynus.accounts.models import Attempts, User
from lynus.refusal import Refusal

CODE_APPS = "lynus.accounts.code_apps"
TOO_MANY = _("For mange forsøk. Vent fem minutter, og prøv igjen.")
WRONG_PASSWORD = _("Passordet er feil.")
# django-allauth has no nynorsk, and no hook for this one of its sentences. Marked here, it gets into our catalogues.
_("You must type the same password each time.")
DONE = {
    "account/messages/password_changed.txt": _("Passordet er byttet."),
    "mfa/messages/totp_activated.txt": _("Kodeappen er koblet til kontoen."),
    "mfa/messages/totp_deactivated.txt": _("Kodeappen er koblet fra."),
}

logger = logging.getLogger(__name__)


class Accounts(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("E-postadressen eller passordet er feil."),
        "enter_current_password": WRONG_PASSWORD,
        "incorrect_password": WRONG_PASSWORD,
        "too_many_login_attempts": TOO_MANY,
        "rate_limited": TOO_MANY,
    }

    def login(self, request: HttpRequest, user: User) -> None:
        # Old sessions can name an applicant's file, and old attempts hold addresses.
        SessionStore.clear_expired()
        Attempts.objects.filter(expires__lt=timezone.now()).delete()
        super().login(request, user)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *rest: Any, **named: Any
    ) -> None:
        if message_template in DONE:
            messages.add_message(request, level, DONE[message_template])

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        logger.warning("A password was refused")

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        return redirect("accounts:login")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("mfa_index")


class Codes(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("Koden er feil. Skriv de seks sifrene som appen viser nå.")
    }

    def encrypt(self, text: str) -> str:
        return cipher(CODE_APPS).encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return cipher(CODE_APPS).decrypt(encrypted_text).decode()
        except InvalidToken:
            raise Refusal(
                "Koden kan ikke kontrolleres, fordi serverens hemmelige nøkkel er byttet. "
                "Den som drifter Lynus, kan gi deg en ny innlogging med «lynus link»."
            ) from None


class IdentityProvider(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> User:
        """A subject is unique only within its issuer, and the operator can change issuer."""
        sociallogin.account.uid = f"{settings.OIDC_ISSUER} {sociallogin.account.uid}"
        return User()

    @transaction.atomic
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Her address finds her account the first time. After that only the provider's own id for her does."""
        sociallogin.state["process"] = "login"
        if sociallogin.is_existing:
            return
        address = vouched_address(sociallogin.account.extra_data.get("id_token", {}))
        person = User.objects.people().select_for_update().filter(email=address).first()
        tied = SocialAccount.objects.filter(uid__startswith=f"{settings.OIDC_ISSUER} ")
        if not person or tied.filter(user=person).exists():
            _turn_away(request)
        links.shut(person)  # closing her account at the provider must leave no other way in
        sociallogin.connect(request, person)

    def on_authentication_error(self, request: HttpRequest, *rest: Any, **named: Any) -> NoReturn:
        raise ImmediateHttpResponse(provider_failed(request, named.get("exception")))


def vouched_address(claims: dict[str, Any]) -> str:
    """The address that the issuer answers for. A plain `email` claim may be whatever she has typed."""
    if claims.get("email_verified") is True or claims.get("xms_edov") is True:
        return str(claims.get("email", "")).lower()
    # Entra ID: the sign-in name of the tenant's own people lies in a domain that it has proved. A guest has `idp`.
    issuer = claims.get("iss", "")
    if claims.get("tid") in issuer.split("/") and claims.get("idp", issuer) == issuer:
        return str(claims.get("preferred_username", "")).lower()
    return ""


def provider_failed(request: HttpRequest, error: Exception | None) -> HttpResponse:
    logger.warning("A log-in through the identity provider failed", exc_info=error)
    messages.error(request, _("Innloggingen ble ikke fullført. Prøv igjen, og si fra til IT hvis det gjentar seg."))
    return redirect("accounts:login")


def _turn_away(request: HttpRequest) -> NoReturn:
    logger.warning("The identity provider sent someone who matches no account")
    messages.error(request, _("Jobbkontoen din har ikke tilgang. Be administratoren i enheten om å legge deg til."))
    raise ImmediateHttpResponse(redirect("accounts:login"))
