"""Log-in, the first start, and the administrator's page of people."""

from uuid import UUID

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lynus.accounts.forms import FirstStartForm, LoginForm, MemberForm, PersonForm, RolesForm
from lynus.accounts.members import found_unit, set_roles
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.forms import posted
from lynus.pages import Request, current_unit, refusals_on, show, unit_for


def home(request: Request) -> HttpResponse:
    unit = current_unit(request)
    if unit is None:
        return render(request, "accounts/no_unit.html")
    return redirect("accounts:members" if request.user.roles[unit] == {Role.ADMINISTRATOR} else "cases:list")


@login_not_required
def login(request: HttpRequest) -> HttpResponseBase:
    if settings.DEMO:
        return redirect("cases:demo")
    if not User.objects.exists():
        return redirect("accounts:first_start")
    return LoginView.as_view(template_name="accounts/login.html", authentication_form=LoginForm)(request)


@login_not_required
@transaction.atomic
def first_start(request: HttpRequest) -> HttpResponse:
    if User.objects.exists():
        raise Http404
    form = FirstStartForm(posted(request))
    if form.is_valid():
        user = _person(form)
        set_roles(found_unit(form.cleaned_data["unit"], by=user), user, Role.values, by=user)
        auth.login(request, user)
        return redirect("accounts:home")
    return render(request, "accounts/first_start.html", {"form": form})


@require_POST
def choose_unit(request: Request, unit_id: UUID) -> HttpResponse:
    request.session["unit"] = str(get_object_or_404(request.user.units(), pk=unit_id).pk)
    return redirect("accounts:home")


def members(request: Request) -> HttpResponse:
    unit = unit_for(request, Role.ADMINISTRATOR)
    form = MemberForm(posted(request))
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            set_roles(unit, _person(form), form.cleaned_data["roles"], by=request.user)
            return redirect("accounts:members")
    held = unit.memberships.filter(ended=None).select_related("user").order_by("user__name", "user", "role")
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
    return show(request, "accounts/member.html", unit, person=person, form=form)


def _person(form: PersonForm) -> User:
    """Someone who already has an account, from another unit, keeps her name and password."""
    given = form.cleaned_data
    new = {"name": given["name"], "password": make_password(given["password"])}
    return User.objects.get_or_create(email=given["email"], defaults=new)[0]
