"""The administrator's page of tokens."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from cases.api import tokens
from cases.api.models import Token
from lynus.accounts.models import Role
from lynus.forms import posted
from lynus.pages import Request, show, unit_for


class TokenForm(forms.Form):
    name = forms.CharField(label=_("Navn på systemet"), help_text=_("Slik står det i loggen."), max_length=200)


def listing(request: Request) -> HttpResponse:
    unit, form, secret = unit_for(request, Role.ADMINISTRATOR), TokenForm(posted(request)), ""
    if form.is_valid():
        # Shown in this response alone: a redirect would have to keep it in the session.
        secret, form = tokens.issue(unit, form.cleaned_data["name"], by=request.user), TokenForm()
    rows = unit.tokens.filter(revoked=None).select_related("user")
    return show(request, "cases/api/tokens.html", unit, form=form, secret=secret, tokens=rows)


@require_POST
def revoke(request: Request, token_id: UUID) -> HttpResponse:
    hers = Token.objects.filter(unit__in=request.user.units(Role.ADMINISTRATOR), revoked=None)
    tokens.revoke(get_object_or_404(hers, pk=token_id), by=request.user)
    return redirect("cases:tokens")
