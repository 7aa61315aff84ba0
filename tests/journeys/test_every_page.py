"""Every route of the access sweep that shows a page. The other journeys' `shoot` inspects the states in between."""

import pytest
from django.urls import reverse

from lynus.accounts.links import path_for
from lynus.accounts.models import Role, Unit
from tests.factories import member
from tests.journeys.inspection import TABLET, faults, sized
from tests.test_access import ARGUMENTS, FLOORS, ROUTES

pytestmark = pytest.mark.journey

# With the sweep's records these give an error page. Other journeys reach the real one.
REFUSED = {
    "accounts:first_start",
    "api:api-root",
    "cases:answer_key",
    "cases:demo",
    "cases:report",
    "openid_connect_callback",
    "procedures:new_edition",
}
PARTS = 3  # so that they can run side by side


@pytest.fixture
def addresses(unit, user):
    records = {name: value for floor in FLOORS for name, value in floor.records(unit, user).items()}
    Unit.objects.update(demo=False)  # `lynus serve` refuses a demo, whose own pages are in test_demo.py
    known = {"accounts:choose_password": path_for(member(unit, Role.CASEWORKER))}
    return {
        name: known.get(name) or reverse(name, kwargs={key: records[key] for key in ARGUMENTS[name]})
        for name, route in sorted(ROUTES.items())
        if route.method == "get"
    }


@pytest.mark.parametrize("part", range(PARTS))
def test_every_page_is_accessible_and_fits_a_tablet(part, visit, addresses, user, photograph):
    member_window, stranger_window, found = visit(user), visit(None), {}
    for name in list(addresses)[part::PARTS]:
        page = member_window if ROUTES[name].roles else stranger_window
        # Downloads, JSON and the pieces that htmx swaps in are no pages.
        if not page.request.get(addresses[name]).body().lstrip().startswith(b"<!doctype html>"):
            continue
        shown = page.goto(addresses[name]).ok
        found[name] = faults(page) if shown or name in REFUSED else ["is an error page"]
        photograph(page, f"pages/{name.replace(':', '-')}")
        with sized(page, TABLET):
            photograph(page, f"tablet/{name.replace(':', '-')}")
    assert len(found) > len(addresses) / PARTS / 2
    assert {name: each for name, each in found.items() if each} == {}


def test_the_inspection_finds_what_is_wrong(chromium):
    with chromium.new_context() as window:
        page = window.new_page()
        page.set_content('<html lang="nb"><title>Feil</title><input><pre>' + "bred " * 40)
        assert faults(page) == ["label: <input>", "scrolls sideways on a tablet"]
