from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from cases import deciding, handling
from cases.letters.reminders import is_owed_interim_reply
from cases.models import Case
from cases.opening import edit_case
from cases.runs.scheduling import start_run
from cases.standing import standing_of
from lynus.accounts.members import set_roles
from lynus.accounts.models import Role
from lynus.audit import log, verification
from lynus.refusal import Refusal
from tests.cases import scenes
from tests.cases.pages import new_case, upload, url
from tests.factories import member


def test_a_form_that_she_went_back_to_opens_a_new_case_for_a_new_application(procedure, user, browser_of):
    browser, key = browser_of(user), uuid4()
    for text in ("Første søknad.", "Første søknad.", "Andre søknad."):
        new_case(browser, procedure, upload("søknad.txt", text), key=key)
    assert Case.objects.count() == 2


def test_a_year_typed_with_two_digits_meets_no_deadline(case, procedure, user):
    with pytest.raises(Refusal, match="årstallet"):
        scenes.opened(procedure, user, received=date(27, 3, 5))
    with pytest.raises(Refusal, match="årstallet"):
        edit_case(case, case.applicant, date(27, 3, 5), case.due, by=user)


def test_mending_the_name_leaves_a_stopped_run_stopped(procedure, user):
    start_run(case := scenes.opened(procedure, user), by=user)
    case.jobs.all().delete()
    edit_case(case, "Åsen sameie", case.received, case.due, by=user)
    assert not case.jobs.exists()


def test_an_appeal_is_assessed_on_the_applications_date_and_gets_a_month_of_its_own(procedure, user, browser_of):
    long_ago = date(2026, 10, 1)
    case = scenes.decided(procedure, user, received=long_ago)
    assert browser_of(user).get(url("follow", case)).context["form"]["received"].value() == long_ago
    appeal = scenes.opened(procedure, user, received=long_ago, follows=case)
    assert not appeal.overdue and not is_owed_interim_reply(appeal)
    edit_case(appeal, appeal.applicant, long_ago, timezone.localdate() + timedelta(days=7), by=user)
    assert is_owed_interim_reply(appeal)


def test_whoever_is_recused_from_a_case_is_shut_out_of_its_appeals(procedure, unit, user):
    before, after = member(unit, Role.REVIEWER), member(unit, Role.REVIEWER)
    case = scenes.decided(procedure, user)
    handling.recuse(case, "Nabo.", by=before)
    deciding.withdraw(appeal := scenes.opened(procedure, user, follows=case), "Trukket.", by=user)
    second_appeal = scenes.proposed(procedure, user, follows=appeal)
    scenes.approve_step(second_appeal, "1", after)

    handling.recuse(case, "Styremedlem.", by=after)

    assert list(Case.objects.visible_to(before)) == list(Case.objects.visible_to(after)) == []
    assert standing_of(second_appeal).approved == 0
    assert list(verification.breaks()) == []


def test_a_look_is_logged_also_when_it_comes_as_a_post(case, unit, browser_of):
    auditor = member(unit, Role.AUDITOR)
    assert browser_of(auditor).post(url("original", case, case.documents.first())).status_code == 200
    assert log.lines(case)[0].sentence == f"{auditor} åpnet saken."


def test_an_ended_membership_ends_her_access_at_once(case, unit, user, browser_of):
    browser = browser_of(leaving := member(unit, Role.REVIEWER))
    original = url("original", case, case.documents.first())
    assert browser.get(original).status_code == 200
    set_roles(unit, leaving, [], by=user)
    assert browser.get(original).status_code == 404


def test_a_tab_that_was_left_open_does_not_put_the_old_date_back(case, user, browser_of):
    browser = browser_of(user)
    form = browser.get(url("edit", case)).context["form"]
    old_tab = {field.name: field.value() for field in form} | {"applicant": "Åsen sameie"}
    browser.post(url("edit", case), old_tab | {"received": "2027-03-05"})
    assert "er endret" in browser.post(url("edit", case), old_tab).text
    assert Case.objects.get().received == date(2027, 3, 5)
