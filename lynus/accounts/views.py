"""The administrator's pages of people, and choosing a unit."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lynus.accounts import links
from lynus.accounts.forms import MemberForm, RolesForm
from lynus.accounts.members import add_member, set_roles
from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.forms import posted
from lynus.pages import Request, current_unit, refusals_on, show, unit_for
from lynus.refusal import Refusal


def home(request: Request) -> HttpResponse:
    unit = current_unit(request)
    if unit is None:
        return render(request, "accounts/no_unit.html")
    return redirect("accounts:members" if request.user.roles[unit] == {Role.ADMINISTRATOR} else "cases:list")


@require_POST
def choose_unit(request: Request, unit_id: UUID) -> HttpResponse:
    request.session["unit"] = str(get_object_or_404(request.user.units(), pk=unit_id).pk)
    return redirect("accounts:home")


def members(request: Request) -> HttpResponse:
    unit = unit_for(request, Role.ADMINISTRATOR)
    form = MemberForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            person = add_member(unit, **form.cleaned_data, by=request.user)
            if _invitable(person, by=request.user):
                return _invite(request, unit, person)
            messages.success(request, _("%(name)s er lagt til.") % {"name": person})
            return redirect("accounts:members")
    held = unit.memberships.filter(ended=None, user__system=False)
    held = held.select_related("user").order_by("user__name", "user", "role")
    return show(request, "accounts/members.html", unit, held=held, form=form, log=log.lines(unit, latest=100))


def member(request: Request, user_id: UUID) -> HttpResponse:
    unit = unit_for(request, Role.ADMINISTRATOR)
    person = get_object_or_404(unit.members(), pk=user_id)
    form = RolesForm(posted(request), initial={"roles": list(person.roles[unit])})
    if form.is_valid():
        with refusals_on(form):
            set_roles(unit, person, form.cleaned_data["roles"], by=request.user)
            messages.success(request, _("Rollene er lagret."))
            return redirect("accounts:members" if person != request.user else "accounts:home")
    invitable = _invitable(person, by=request.user)
    return show(request, "accounts/member.html", unit, person=person, form=form, invitable=invitable)


@require_POST
def invite(request: Request, user_id: UUID) -> HttpResponse:
    unit = unit_for(request, Role.ADMINISTRATOR)
    person = get_object_or_404(unit.members(), pk=user_id)
    if not _invitable(person, by=request.user):
        raise Refusal("Denne kontoen kan ikke få en invitasjon herfra. Den som drifter Lynus, kan lage en lenke.")
    return _invite(request, unit, person)


def _invitable(person: User, *, by: User) -> bool:
    """With an identity provider she needs no password."""
    if settings.DEMO or settings.OIDC_ISSUER:
        return False
    return person.unopened if settings.EMAIL_HOST else links.may_be_shown(person, to=by)


def _invite(request: Request, unit: Unit, person: User) -> HttpResponse:
    if not settings.EMAIL_HOST:
        link = request.build_absolute_uri(links.hand_over(unit, person, by=request.user))
        return show(request, "accounts/invited.html", unit, person=person, link=link)
    if links.mail(person):
        messages.success(request, _("Invitasjonen er sendt til %(email)s.") % {"email": person.email})
        return redirect("accounts:members")
    messages.error(request, _("Invitasjonen kunne ikke sendes. Prøv igjen, og si fra til IT hvis det gjentar seg."))
    return redirect("accounts:member", person.pk)
