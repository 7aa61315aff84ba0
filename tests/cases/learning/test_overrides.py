from datetime import timedelta

from django.template import Context, Template
from django.urls import reverse
from django.utils import timezone

from cases.handling import recuse
from cases.learning import overrides
from lynus.accounts.models import Role
from lynus.audit.models import Event
from procedures.steps import Outcome
from tests.cases import scenes
from tests.factories import member

WHY = "Tegningen viser et <annet> skur."


def override(case, user):
    return scenes.approve_step(case, "3", user, Outcome.MISSING_INFORMATION, WHY)


def bars(procedure):
    found = overrides.chart([procedure.published], procedure.steps)
    return [(bar.differing, bar.proposed, bar.unaided) for bar in found]


def test_another_outcome_and_a_corrected_value_count_and_own_work_does_not(case, procedure, user):
    scenes.reviewed(procedure, user)
    scenes.approve_step(case, "2", user, values={"amount": "16 000"})
    override(case, user)
    assert bars(procedure) == [(0, 1, 0), (1, 2, 0), (1, 2, 0), (0, 0, 1)]


def test_the_chart_holds_only_the_latest_approvals(case, procedure, user, monkeypatch):
    override(case, user)
    scenes.reviewed(procedure, user)
    monkeypatch.setattr(overrides, "CHARTED", 4)
    assert bars(procedure) == [(0, 1, 0), (0, 1, 0), (0, 1, 0), (0, 0, 1)]


def test_the_page_gives_the_reason_but_never_the_reviewer_and_logs_the_reading(case, procedure, unit, user, browser_of):
    reviewer = member(unit, Role.REVIEWER)
    override(case, reviewer)
    page = browser_of(user).get(reverse("cases:learning", args=[procedure.pk])).text
    assert "Tegningen viser et &lt;annet&gt; skur." in page
    assert "?steg=3" in page
    assert reviewer.name not in page
    assert Event.objects.filter(chain=case.pk, action="case.read", by=user).exists()


def test_reasons_are_shown_only_to_those_who_may_see_the_case(case, procedure, unit, user, browser_of):
    override(case, member(unit, Role.REVIEWER))
    recuse(case, "Jeg bor der.", by=user)
    for visitor in (user, member(unit, Role.ADMINISTRATOR)):
        page = browser_of(visitor).get(reverse("cases:learning", args=[procedure.pk])).text
        assert "1 av 1" in page
        assert "Tegningen viser" not in page


def test_the_owner_is_reminded_at_the_tenth_override_until_she_has_gone_through(
    case, procedure, unit, user, browser_of
):
    def reminded(role):
        tag = Template("{% load learning %}{% override_reminders %}")
        return procedure.title in tag.render(Context({"unit": unit, "roles": {role}}))

    for _ in range(9):
        override(case, user)
    assert not reminded(Role.PROCEDURE_OWNER)
    override(case, user)
    assert reminded(Role.PROCEDURE_OWNER)
    assert not reminded(Role.CASEWORKER)

    browser = browser_of(user)
    seen = browser.get(reverse("cases:learning", args=[procedure.pk])).context["seen"]
    unseen = override(case, user)
    browser.post(reverse("cases:gone_through", args=[procedure.pk]), {"seen": seen})
    assert not reminded(Role.PROCEDURE_OWNER)
    assert list(overrides.new_overrides(procedure)) == [unseen]


def test_one_override_is_enough_after_two_weeks(case, procedure, user, monkeypatch):
    at = override(case, user).at
    monkeypatch.setattr(timezone, "now", lambda: at + timedelta(days=13, hours=23))
    assert not overrides.reminder_due(procedure)
    monkeypatch.setattr(timezone, "now", lambda: at + timedelta(days=14))
    assert overrides.reminder_due(procedure)


def test_the_overrides_are_leafed_through(case, procedure, user, browser_of):
    made = [override(case, user) for _ in range(21)]
    address = reverse("cases:learning", args=[procedure.pk])
    first, second, odd = (browser_of(user).get(address, {"del": part}).context for part in ("", "2", "-x"))
    assert [row[0] for row in first["listed"] + second["listed"]] == made[::-1]
    assert (first["older"], second["older"], odd["older"]) == (2, None, 2)
