from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from lxml import html
from openpyxl import load_workbook

from cases.deciding import withdraw
from cases.handling import recuse
from cases.models import Approval, Job, Proposal
from cases.rounds.models import Round
from cases.rounds.report import Group
from cases.rounds.running import start_round, stop_round
from cases.runs import leases
from cases.runs.proposing import propose
from cases.runs.runner import drain_here
from lynus.accounts.models import Role
from lynus.audit import verification
from lynus.providers.catalogue import default_choice, record_sample_case
from lynus.refusal import Refusal
from procedures.publishing import publish
from procedures.steps import Kind
from tests.cases import scenes
from tests.factories import member

NEW = "/saker/runder/ny/"


@pytest.fixture
def cases(procedure, user):
    return [scenes.opened(procedure, user, applicant=name) for name in ("Aspa", "Bjørka", "Grana")]


@pytest.fixture
def browser(browser_of, user):
    return browser_of(user)


def started(cases, user, **options):
    return start_round(cases[0].unit, [case.pk for case in cases], by=user, **options)


def at(name, round):
    return reverse(f"cases:{name}", args=[round.pk])


def groups(browser, round):
    found = browser.get(at("round", round)).context["groups"]
    return {group: [line.standing.case for line in lines] for group, lines in found.items() if lines}


def sheet(browser, round):
    return load_workbook(BytesIO(browser.post(at("round_export", round)).getvalue())).worksheets[0]


def test_each_case_is_in_exactly_one_group_and_silence_is_never_success(browser, cases, procedure, user):
    lacking = scenes.opened(procedure, user, files={"søknad.txt": scenes.APPLICATION})
    round = started([*cases, lacking], user)
    assert groups(browser, round) == {Group.NO_TRACE: [*cases, lacking]}
    cases[1].jobs.filter(step_id="2").delete()
    cases[2].jobs.filter(step_id="2").update(status=Job.Status.FAILED)
    drain_here()
    expected = {Group.READY: [cases[0]], Group.NO_TRACE: [cases[1]], Group.DECISION: [cases[2], lacking]}
    assert groups(browser, round) == expected


@pytest.mark.parametrize(("kind", "group"), [(Kind.CONDITION, Group.READY), (Kind.CALCULATION, Group.DECISION)])
def test_without_a_model_only_an_unanswered_mechanical_step_needs_a_decision(browser, unit, user, kind, group):
    def steps(rulebook):
        amount = scenes.steps_for(rulebook)[1]
        return [amount if kind == Kind.CALCULATION else amount.model_copy(update={"kind": kind, "check": None})]

    letter = {"brev.txt": "Søknad om skur\n\nVi søker om 5 000 kroner.\n\nVi søker om 7 000 kroner."}
    round = started([case := scenes.opened(scenes.published(unit, user, steps), user, files=letter)], user)
    drain_here()
    assert groups(browser, round) == {group: [case]}


def test_a_closed_case_waits_for_nothing(browser, cases, user):
    round = started(cases[:1], user)
    withdraw(cases[0], "På telefon.", by=user)
    assert groups(browser, round) == {Group.READY: cases[:1]}


def test_an_empty_queue_is_no_error(browser):
    page = browser.get(NEW)
    assert "Ingen saker venter" in page.text and not page.context["form"].errors


def test_a_planned_round_waits_for_its_time(browser, cases, user):
    tonight = timezone.localtime() + timedelta(hours=3)
    browser.post(NEW, {"cases": [cases[0].pk], "key": uuid4(), "later": "on", "at": f"{tonight:%Y-%m-%dT%H:%M}"})
    drain_here()
    assert not Proposal.objects.exists()
    assert set(Job.objects.values_list("due", flat=True)) == {tonight.replace(second=0, microsecond=0)}


@pytest.mark.parametrize("time", ["", "i natt", "2001-01-01T22:00", "2999-01-01T22:00"])
def test_a_bad_time_starts_nothing_and_keeps_her_marks(browser, cases, time):
    page = browser.post(NEW, {"cases": [cases[1].pk], "key": uuid4(), "later": "on", "at": time})
    assert page.context["form"].errors and page.context["chosen"] == [cases[1]] and not Job.objects.exists()


def test_enter_in_a_field_starts_nothing(browser, cases):
    first_button = html.fromstring(browser.get(NEW).text).find(".//main//button")
    page = browser.post(NEW, {"cases": [cases[0].pk], "key": uuid4(), first_button.get("name"): ""})
    assert page.context["chosen"] == cases[:1] and not Round.objects.exists()


def test_sending_the_form_twice_starts_one_round(browser, cases):
    data = {"cases": [case.pk for case in cases], "key": uuid4()}
    assert browser.post(NEW, data).url == browser.post(NEW, data).url == Round.objects.get().get_absolute_url()


def test_a_round_starts_whole_or_not_at_all(cases, user):
    recuse(cases[2], "Bor der.", by=user)
    with pytest.raises(Refusal):
        started(cases, user)
    assert not (Round.objects.exists() or Job.objects.exists())


def test_the_cost_is_shown_before_a_model_is_asked(browser, unit, user, model_server):
    record_sample_case(unit, choice := default_choice(unit), by=user)
    case = scenes.opened(scenes.published(unit, user, model=choice), user)
    data = {"cases": [case.pk], "key": uuid4()}
    page = browser.post(NEW, data)
    assert "4 kall til språkmodell" in page.text and not Job.objects.exists()
    browser.post(NEW, data | {"priced": page.context["priced"]})
    assert Job.objects.count() == 4


def test_stopping_keeps_what_has_come_and_lets_no_call_in_flight_write(browser, cases, user):
    round = started(cases, user)
    done, in_flight = leases.claim(2, built_in=True)
    propose(done)
    browser.post(at("stop_round", round))
    propose(in_flight)
    drain_here()
    assert Proposal.objects.count() == 1 and groups(browser, round) == {Group.NO_TRACE: cases}
    assert browser.post(at("run_rest", round), follow=True).context["chosen"] == cases
    assert not list(verification.breaks())


def test_stopping_leaves_the_cases_that_a_later_round_has_taken(cases, user):
    first = started(cases, user)
    started(cases[:1], user)
    stop_round(first, by=user)
    assert set(Job.objects.values_list("case", flat=True)) == {cases[0].pk}


def test_a_poll_brings_the_report_only_when_it_has_changed(browser, cases, user):
    url = at("round", started(cases, user))
    shown = {"shown": browser.get(url).context["progress"]}
    assert browser.get(url, shown).status_code == 204
    drain_here()
    page = browser.get(url, shown, headers={"HX-Request": "true"})
    assert "Ingen steg står i kø" in page.text and "hx-get" not in page.text


def test_the_table_tells_proposals_from_outcomes_across_versions(browser, cases, procedure, user):
    procedure.steps = [procedure.steps[1], procedure.steps[0].model_copy(update={"question": "Kom den før fristen?"})]
    procedure.save()
    publish(procedure, by=user)
    round = started([cases[0], scenes.opened(procedure, user)], user)
    drain_here()
    scenes.approve_step(cases[0], "2", user)
    heading, old, new = (row[6:9] for row in sheet(browser, round).values)
    assert heading == ("1. Er beløpet innenfor taket?", "2. Kom den før fristen?", "1. Kom søknaden i tide?")
    assert old == ("Oppfylt", "Ikke i denne versjonen", "Forslag: oppfylt")
    assert new == ("Forslag: oppfylt", "Forslag: oppfylt", "Ikke i denne versjonen")


@pytest.mark.parametrize("name", ["=1+1", "+47 1", "@SUM(A1)", "#N/A", "0123"])
def test_an_applicants_text_stays_text_in_the_spreadsheet(browser, procedure, user, name):
    cell = sheet(browser, started([scenes.opened(procedure, user, applicant=name)], user))["B2"]
    assert (cell.value, cell.data_type) == (name, "s")


def test_one_step_is_reviewed_across_the_cases_one_approval_at_a_time(browser, cases, procedure, user):
    round = started(cases, user)
    drain_here()
    scenes.approve_step(cases[1], "2", user)
    page = browser.get(at("across", round), {"rutine": procedure.pk, "steg": "2"}, follow=True)
    for count, case in enumerate((cases[0], cases[2]), 1):
        step = page.context["step"]
        assert (step.case, step.position, Approval.objects.count()) == (case, 2, count)
        page = browser.post(page.redirect_chain[-1][0], {"seen": step.seen, "outcome": "met"}, follow=True)
    assert page.redirect_chain[-1][0] == at("round_table", round)


def test_a_recused_person_sees_nothing_of_the_case_in_any_page_count_or_export(browser_of, cases, procedure, user):
    round, alone = started(cases, user), started(cases[:1], user)
    recuse(cases[0], "Bor der.", by=(recused := member(procedure.unit, *Role)))
    browser = browser_of(recused)
    across = f"{at('across', round)}?rutine={procedure.pk}&steg=1"
    for url in (at("round", round), at("round_table", round), at("round_log", round), f"{NEW}?merk=alle", across):
        text = browser.get(url, follow=True).text
        assert "Aspa" not in text and str(cases[0].pk) not in text
    assert [(each, each.size, each.open) for each in browser.get("/saker/runder/").context["rounds"]] == [(round, 2, 2)]
    assert browser.get(at("round", round)).context["steps"] == 8
    assert [row[1] for row in sheet(browser, round).values] == ["Søker", "Bjørka", "Grana"]
    assert browser.get(at("round", alone)).status_code == 404


def test_pages_take_the_same_number_of_queries_for_any_number_of_cases(browser, cases, user):
    def queries(round):
        drain_here()
        with CaptureQueriesContext(connection) as made:
            for url in (at("round", round), at("round_table", round), "/saker/runder/", f"{NEW}?merk=alle"):
                browser.get(url)
            sheet(browser, round)
        return len(made)

    assert queries(started(cases[:1], user)) == queries(started(cases, user))
