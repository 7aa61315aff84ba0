"""The pages by which a person gets in. django-allauth checks passwords, codes and tokens."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from allauth.account.views import LoginView, password_change
from allauth.core import ratelimit
from allauth.mfa.utils import is_mfa_enabled
from allauth.socialaccount.providers.openid_connect import views as openid
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lynus.accounts import links
from lynus.accounts.adapters import provider_failed
from lynus.accounts.forms import AddressForm, FirstStartForm, PasswordForm
from lynus.accounts.members import found_unit, set_roles
from lynus.accounts.models import Role, User
from lynus.forms import posted
from lynus.pages import Request
from lynus.variables import LOOPBACK_NAMES, OIDC

WITHOUT_CODE_APP = ("mfa_activate_totp", "account_reauthenticate", "logout")


@login_not_required
def login(request: HttpRequest) -> HttpResponse:
    if settings.DEMO:
        return redirect("cases:demo")
    if not User.objects.exists():
        return redirect("accounts:first_start")
    context = {"provider": bool(settings.OIDC_ISSUER)}
    page: HttpResponse = LoginView.as_view(extra_context=context)(request)
    return page


@login_not_required
@require_POST
def to_provider(request: HttpRequest) -> HttpResponse:
    try:
        onward: HttpResponse = openid.login(request, OIDC)
    except OSError as error:
        return provider_failed(request, error)
    return onward


@login_not_required
@transaction.atomic
def first_start(request: HttpRequest) -> HttpResponse:
    """Where others can reach the server, the first to come must not get to own it: there it takes a command."""
    if settings.DEMO or User.objects.exists():
        raise Http404
    if settings.PUBLIC_URL or request.META["REMOTE_ADDR"] not in LOOPBACK_NAMES:
        return render(request, "accounts/first_start.html")
    form = FirstStartForm(posted(request))
    if form.is_valid():
        given = form.cleaned_data
        user = User.objects.create(name=given["name"], email=given["email"], password=make_password(given["password"]))
        set_roles(found_unit(given["unit"], by=user), user, Role.values, by=user)
        auth.login(request, user)
        return redirect("accounts:home")
    return render(request, "accounts/first_start.html", {"form": form})


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    """It answers alike whether or not the address has an account."""
    form = AddressForm(posted(request)) if settings.EMAIL_HOST else None
    if form and form.is_valid():
        address = form.cleaned_data["email"]
        if not ratelimit.consume(request, action="reset_password", key=address):
            return render(request, "429.html", status=429)
        person = User.objects.people().filter(email=address).first()
        if person and person.has_usable_password():
            links.mail(person)
        messages.success(request, _("Hvis adressen har et passord i Lynus, får du straks en lenke på e-post."))
        return redirect("accounts:login")
    return render(request, "accounts/forgotten.html", {"form": form})


@login_not_required
@transaction.atomic
def choose_password(request: HttpRequest, invited_id: UUID, link_token: str) -> HttpResponse:
    """It logs nobody in, so a link alone never gets past her code app."""
    person = User.objects.people().select_for_update().filter(pk=invited_id).first()
    if not person or not default_token_generator.check_token(person, link_token):
        return render(request, "accounts/dead_link.html", status=410)
    form = PasswordForm(posted(request))
    if form.is_valid():
        person.set_password(form.cleaned_data["password"])
        person.save()
        auth.logout(request)
        messages.success(request, _("Passordet er lagret. Logg inn med det."))
        return redirect("accounts:login")
    return render(request, "accounts/choose_password.html", {"form": form, "person": person})


def change_password(request: Request) -> HttpResponse:
    if not request.user.has_usable_password():
        raise Http404
    page: HttpResponse = password_change(request)
    return page


class RequireCodeApp(MiddlewareMixin):
    """On a server that others can reach, a password alone leads no further than to setting up the code app."""

    def process_view(self, request: Request, view: Callable[..., Any], *arguments: Any) -> HttpResponse | None:
        if not settings.PUBLIC_URL or not getattr(view, "login_required", True):
            return None
        if request.resolver_match and request.resolver_match.url_name in WITHOUT_CODE_APP:
            return None
        if request.user.password and request.user.has_usable_password() and not is_mfa_enabled(request.user):
            return redirect("mfa_activate_totp")
        return None
