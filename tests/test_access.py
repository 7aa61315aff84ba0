"""Every route, visited by everyone who should be kept out. tests/sweep.py says how a floor joins."""

from importlib import import_module
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import get_resolver, reverse

from cases.api.tokens import issue
from lynus.accounts.models import Role
from lynus.audit.models import Event
from tests.factories import UnitFactory, member
from tests.sweep import TOKEN

TESTS = Path(__file__).parent
FLOORS = [
    import_module(".".join(path.relative_to(TESTS.parent).with_suffix("").parts)) for path in TESTS.rglob("routes.py")
]
ROUTES = {name: route for floor in FLOORS for name, route in floor.ROUTES.items()}
CLOSED = sorted(name for name, route in ROUTES.items() if route.roles)
API = sorted(name for name, route in ROUTES.items() if route.roles is TOKEN)


def named_routes(resolver=None, prefix="", outer=()):
    for entry in (resolver or get_resolver()).url_patterns:
        arguments = (*outer, *entry.pattern.regex.groupindex)
        if hasattr(entry, "url_patterns"):
            yield from named_routes(entry, f"{prefix}{entry.namespace}:" if entry.namespace else prefix, arguments)
        else:
            yield f"{prefix}{entry.name}", arguments


ARGUMENTS = dict(named_routes())


@pytest.fixture
def visit(unit, user, client):
    """Visits a route that points into `unit`, and undoes whatever the visit did."""
    records = {name: value for floor in FLOORS for name, value in floor.records(unit, user).items()}

    def visit(name, method, visitor, **options):
        client.force_login(visitor) if visitor else client.logout()
        with transaction.atomic():
            changes = Event.objects.exclude(action="case.read")
            events = changes.count()
            address = reverse(name, kwargs={key: records[key] for key in ARGUMENTS[name]})
            response = getattr(client, method)(address, **options)
            response.logged = changes.count() - events
            transaction.set_rollback(True)
        return response

    return visit


def test_the_sweep_knows_every_route():
    assert set(ROUTES) == set(ARGUMENTS) != set()


def test_a_stranger_is_sent_to_log_in(visit):
    for name in CLOSED:
        for method in ("get", "post"):
            assert visit(name, method, None).get("Location", "").startswith(reverse("accounts:login")), name


def test_another_unit_finds_nothing(visit):
    outsider = member(UnitFactory(), *Role)
    for name in (name for name in CLOSED if ARGUMENTS[name]):
        for method in {ROUTES[name].method, "post"}:
            response = visit(name, method, outsider)
            assert response.status_code in ((404,) if method == ROUTES[name].method else (404, 405)), (name, method)
            assert not response.logged, name


def test_another_units_lists_show_nothing_of_this_one(visit, unit, user):
    outsider = member(UnitFactory(), *Role)
    ours = {str(pk) for pk in Event.objects.values_list("record_id", flat=True)} | {str(user.pk), str(unit.pk)}
    for name in (name for name in CLOSED if not ARGUMENTS[name] and ROUTES[name].method == "get"):
        page = visit(name, "get", outsider).getvalue().decode(errors="replace")
        assert not [pk for pk in ours if pk in page], name


def test_a_member_without_the_role_is_refused(visit, unit):
    lacking = {}
    for name in CLOSED:
        route = ROUTES[name]
        for method, roles in {"post": route.posting or route.roles, route.method: route.roles}.items():
            if others := frozenset(Role) - set(roles):
                visitor = lacking.get(others) or lacking.setdefault(others, member(unit, *others))
                response = visit(name, method, visitor)
                assert response.status_code in (403, 404, 405), (name, method)
                assert not response.logged, name


def test_a_member_with_the_role_gets_in(visit, user):
    for name in CLOSED:
        assert visit(name, ROUTES[name].method, user).status_code in (200, 204, 302, 400, 409, 422), name


def test_the_api_wants_a_token_of_the_same_unit(visit, user):
    outsider = member(other := UnitFactory(), *Role)
    foreign = {"Authorization": f"Bearer {issue(other, 'Fremmed', by=outsider)}"}
    assert API
    for name in API:
        method = ROUTES[name].method
        assert visit(name, method, user).status_code == 401, name
        if ARGUMENTS[name]:
            data = {"files": SimpleUploadedFile("a.txt", b"a")} if method == "post" else {}
            assert visit(name, method, None, headers=foreign, data=data).status_code == 404, name
