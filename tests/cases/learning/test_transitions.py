from datetime import timedelta

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import timezone

from cases import deciding
from cases.citations import citations_of
from cases.handling import recuse
from cases.learning.models import Transition
from cases.learning.transitions import awaiting, choose, forecasts
from cases.models import State
from cases.runs.runner import drain_here
from cases.runs.scheduling import start_run
from cases.standing import standing_of
from lynus.audit import verification
from lynus.providers.catalogue import default_choice, record_sample_case
from lynus.refusal import Refusal
from procedures.authoring import choose_models
from procedures.publishing import publish
from procedures.upkeep import accept_edition
from regulations.editions import add_edition
from tests.cases import scenes
from tests.cases.learning.changing import lower_ceiling

WHY = "Overgangsregelen sier det."


def new_version(procedure, user, limit=10_000):
    lower_ceiling(procedure, user, limit)
    return publish(procedure, by=user)


def post(browser, procedure, cases, old, new, follow="new", reasons=WHY):
    data = {"cases": [case.pk for case in cases], "old": old.pk, "new": new.pk, "follow": follow, "reasons": reasons}
    return browser.post(reverse("cases:transition", args=[procedure.pk]), data, follow=True)


def test_a_move_makes_stale_just_what_was_foretold(procedure, user, browser_of):
    case = scenes.reviewed(procedure, user)
    scenes.recommend(case, user)
    old, new = case.version, new_version(procedure, user)
    [forecast] = forecasts([case], new)
    assert ([step.position for step in forecast.stale], forecast.loses_recommendation) == ([2], True)
    assert "Innstillingen faller bort" in browser_of(user).get(reverse("cases:transition", args=[procedure.pk])).text

    post(browser_of(user), procedure, [case], old, new)
    drain_here()
    case.refresh_from_db()
    steps = standing_of(case).steps
    assert (case.version, case.state) == (new, State.ASSESSING)
    assert [step.position for step in steps if step.stale] == [2]
    assert steps[1].proposal.outcome == "not_met"
    assert WHY in Template('{% include "cases/learning/parts/transitions.html" %}').render(Context({"case": case}))
    assert not list(verification.breaks())


def test_an_approval_that_outlives_a_renumbering_still_quotes_the_same_rule(procedure, unit, user):
    case = scenes.reviewed(procedure, user)
    amended = scenes.REGULATION.replace("## § 1", "## § 0 Formål\n\nFlere skal sykle.\n\n## § 1")
    edition = add_edition(unit.regulations.get(), "forskrift.md", amended.encode(), by=user)
    accept_edition(procedure, edition, by=user)
    choose([case], case.version, publish(procedure, by=user), WHY, move=True, by=user)
    amount = citations_of(standing_of(case))[1]
    assert amount.step.approval.version != case.version
    assert [rule.text for rule in amount.rules] == ["Det kan søkes om inntil 20 000 kroner."]


def test_a_kept_case_awaits_nothing_until_another_version_comes(case, procedure, user, browser_of):
    old, new = case.version, new_version(procedure, user)
    assert awaiting(procedure, user) == 1
    assert "Beholder versjon 1" in post(browser_of(user), procedure, [case], old, new, "old").text
    case.refresh_from_db()
    assert (case.version, awaiting(procedure, user)) == (old, 0)
    new_version(procedure, user, 5_000)
    assert awaiting(procedure, user) == 1


def test_the_notice_counts_only_open_cases_that_she_may_see(case, procedure, user, rf):
    scenes.decided(procedure, user)
    recuse(scenes.opened(procedure, user), "Jeg bor der.", by=user)
    new_version(procedure, user)
    request = rf.get("/")
    request.user = user
    notice = Template("{% load learning %}{% awaiting_choice procedure %}")
    assert "1 åpen sak følger" in notice.render(Context({"procedure": procedure, "request": request}))


def test_a_case_closed_meanwhile_stops_the_whole_choice_and_her_words_stay(case, procedure, user, browser_of):
    closed = scenes.proposed(procedure, user)
    old, new = case.version, new_version(procedure, user)
    deciding.withdraw(closed, "Trukket på telefon.", by=user)
    page = post(browser_of(user), procedure, [case, closed], old, new)
    assert f"Sak {closed} er avsluttet" in page.text
    assert WHY in page.text
    assert not Transition.objects.exists()
    assert not new.cases.exists()


def test_she_cannot_move_a_case_to_a_version_that_she_has_not_seen_in_use(case, procedure, user):
    old, seen = case.version, new_version(procedure, user)
    new_version(procedure, user, 5_000)
    with pytest.raises(Refusal, match="En annen versjon er publisert"):
        choose([case], old, seen, WHY, move=True, by=user)


def test_the_choice_needs_a_reason(case, procedure, user):
    with pytest.raises(Refusal, match="Skriv hvorfor"):
        choose([case], case.version, new_version(procedure, user), " ", move=True, by=user)


def test_a_case_that_she_is_recused_from_cannot_be_chosen_for(case, procedure, user, browser_of):
    recuse(case, "Jeg bor der.", by=user)
    post(browser_of(user), procedure, [case], case.version, new_version(procedure, user))
    assert not Transition.objects.exists()


def test_waiting_steps_get_the_new_model_and_keep_their_time(procedure, unit, user, model_server):
    case, tonight = scenes.opened(procedure, user), timezone.now() + timedelta(hours=5)
    start_run(case, by=user, at=tonight)
    record_sample_case(unit, choice := default_choice(unit), by=user)
    choose_models(procedure, choice, {}, by=user)
    choose([case], case.version, publish(procedure, by=user), WHY, move=True, by=user)
    assert set(case.jobs.values_list("choice", "due")) == {(choice.model_dump_json(), tonight)}
