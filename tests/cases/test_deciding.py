from datetime import date

import pytest

from cases import deciding, handling, worklist
from cases.models import State, Verdict
from cases.opening import add_documents
from cases.standing import standing_of
from lynus.accounts.models import Role
from lynus.audit import log
from lynus.refusal import Refusal
from procedures.steps import Kind, Outcome, Step
from tests.cases import scenes
from tests.factories import member

LETTER = {"brev.txt": "Vi ettersender dette."}


@pytest.fixture
def chief(unit):
    return member(unit, Role.DECISION_MAKER)


def waiting_for(user, unit):
    return list(worklist.views_for(user, unit)["venter"])


def test_nothing_is_concluded_until_every_step_is_approved(case, user):
    with pytest.raises(Refusal, match="Alle steg"):
        scenes.recommend(case, user)


def test_an_application_can_be_dismissed_unassessed_with_a_reason(case, user):
    with pytest.raises(Refusal, match="begrunnelse"):
        scenes.recommend(case, user, Verdict.DISMISSED)
    assert scenes.recommend(case, user, Verdict.DISMISSED, reasons="Feil kommune.").verdict == Verdict.DISMISSED


def test_own_practice_is_never_a_ground_for_refusal(unit, user):
    def steps(rulebook):
        return (scenes.steps_for(rulebook)[0], Step(id="2", question="Er skuret rødt?", kind=Kind.CONDITION))

    case = scenes.reviewed(scenes.published(unit, user, steps), user)
    scenes.approve_step(case, "2", user, Outcome.NOT_MET, "Det er blått.")
    with pytest.raises(Refusal, match="hjemmel"):
        scenes.recommend(case, user, Verdict.REFUSED)
    scenes.approve_step(case, "1", user, Outcome.NOT_MET, "For sent.")
    assert scenes.recommend(case, user, Verdict.REFUSED).verdict == Verdict.REFUSED


def test_granting_in_spite_of_a_step_needs_a_reason(procedure, user):
    case = scenes.reviewed(procedure, user, received=date(2027, 3, 2))
    with pytest.raises(Refusal, match="Steg 1 er ikke oppfylt"):
        scenes.recommend(case, user)


def test_the_recommender_never_decides(procedure, user, chief, unit):
    case = scenes.reviewed(procedure, user)
    seen = scenes.recommend(case, user).pk
    assert (waiting_for(user, unit), waiting_for(chief, unit)) == ([], [case])
    with pytest.raises(Refusal, match="ikke har skrevet innstillingen"):
        deciding.decide(case, by=user, seen=seen)
    assert deciding.decide(case, by=chief, seen=seen).verdict == Verdict.GRANTED


def test_without_second_review_the_log_says_so(procedure, user, unit):
    procedure.second_review = False
    procedure.save()
    case = scenes.reviewed(procedure, user)
    seen = scenes.recommend(case, user).pk
    assert waiting_for(user, unit) == [case]
    deciding.decide(case, by=user, seen=seen)
    assert "uten totrinnskontroll" in log.lines(case)[1].sentence


def test_a_recommendation_that_was_sent_back_cannot_be_decided_on(procedure, user, chief, unit):
    case = scenes.reviewed(procedure, user)
    first = scenes.recommend(case, user).pk
    deciding.send_back(case, "", {"2": "Se på beløpet.", "3": " "}, by=chief, seen=first)
    assert (case.sendbacks.get().step_comments, waiting_for(user, unit)) == ({"2": "Se på beløpet."}, [case])
    scenes.recommend(case, user)
    with pytest.raises(Refusal, match="endret"):
        deciding.decide(case, by=chief, seen=first)


@pytest.mark.parametrize(
    "change",
    [
        lambda case, user: add_documents(case, scenes.documents(LETTER), by=user),
        lambda case, user: handling.recuse(case, "Jeg bor der.", by=user),
    ],
)
def test_a_recommendation_lapses_with_its_grounds(procedure, user, chief, change):
    case = scenes.reviewed(procedure, user)
    seen = scenes.recommend(case, user).pk
    change(case, user)
    with pytest.raises(Refusal):
        deciding.decide(case, by=chief, seen=seen)
    assert case.state == State.ASSESSING


@pytest.mark.parametrize(
    "change",
    [
        lambda case, user: add_documents(case, scenes.documents(LETTER), by=user),
        lambda case, user: scenes.approve_step(case, "1", user),
        lambda case, user: handling.hold(case, date(2999, 1, 1), by=user),
        lambda case, user: deciding.withdraw(case, "På telefon.", by=user),
    ],
)
def test_a_decided_case_is_locked(procedure, user, change):
    case = scenes.decided(procedure, user)
    with pytest.raises(Refusal, match="avsluttet"):
        change(case, user)


def test_recusal_after_the_decision_changes_nothing_in_the_case(procedure, user):
    case = scenes.decided(procedure, user)
    handling.recuse(case, "Jeg har flyttet dit.", by=user)
    assert standing_of(case).complete


def test_an_appeal_is_a_new_case_that_follows_a_closed_one(procedure, case, user):
    with pytest.raises(Refusal):
        scenes.opened(procedure, user, follows=case)
    deciding.withdraw(case, "På telefon.", by=user)
    assert case.followed_by.count() == 0
    assert scenes.opened(procedure, user, follows=case) == case.followed_by.get()
