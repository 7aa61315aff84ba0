from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from cases import handling, staleness
from cases.approvals import approve, recomputed
from cases.inputs import inputs_of
from cases.models import State
from cases.opening import add_documents, edit_case
from cases.runs.runner import drain_here
from cases.runs.scheduling import ask_again
from cases.standing import standing_of
from lynus.accounts.models import Role
from lynus.audit import log, verification
from lynus.refusal import Refusal
from procedures.steps import Outcome, WhenOutcome
from tests.cases import scenes
from tests.factories import member

RECEIPT = {"kvittering.txt": "Takk for praten i går."}


def step(case, step_id):
    case.refresh_from_db()
    return standing_of(case).step(step_id)


def test_a_proposal_is_never_an_outcome(case):
    steps = standing_of(case).steps
    assert [each.proposal.outcome for each in steps] == ["met", "met", "met", ""]
    assert [each.outcome for each in steps] == [None] * 4


def test_an_approval_keeps_who_what_and_the_proposal_it_answers(case, user):
    shown = step(case, "2")
    approval = approve(case, "2", Outcome.MET, by=user, seen=shown.seen)
    assert (approval.by, approval.proposal, approval.follows_proposal) == (user, shown.proposal, True)
    assert approval.screen["documents"] == [str(document.pk) for document in case.documents.all()]
    assert log.lines(case)[0].sentence == f"{user} godkjente forslaget til steg 2."
    assert list(verification.breaks()) == []


@pytest.mark.parametrize(("step_id", "outcome"), [("2", Outcome.NOT_MET), ("4", Outcome.MET)])
def test_differing_and_discretion_need_a_reason(case, user, step_id, outcome):
    with pytest.raises(Refusal, match="begrunne"):
        scenes.approve_step(case, step_id, user, outcome, reasons=" ")
    assert not case.approvals.exists()
    assert scenes.approve_step(case, step_id, user, outcome, "Fordi.").reasons == "Fordi."


def test_the_calculation_follows_a_corrected_value(case, user):
    approval = scenes.approve_step(case, "2", user, Outcome.NOT_MET, "", {"amount": "15 000 + kr 5.500,-"})
    assert "15 000 + 5 500 = 20 500 kroner" in " ".join(approval.calculation.split())
    assert not approval.follows_proposal


def test_a_corrected_value_cannot_pass_under_the_old_outcome(case, user):
    with pytest.raises(Refusal, match="begrunnelse"):
        scenes.approve_step(case, "2", user, Outcome.MET, "", {"amount": "25 000"})


def test_a_value_that_cannot_be_read_is_not_guessed(case, user):
    with pytest.raises(Refusal, match="kan ikke leses"):
        scenes.approve_step(case, "2", user, Outcome.MET, "Grunn.", {"amount": "ganske mye"})


def test_two_people_cannot_overwrite_each_other(case, user, unit):
    seen = step(case, "2").seen
    approve(case, "2", Outcome.MET, by=user, seen=seen)
    with pytest.raises(Refusal, match=f"{user} har alt godkjent"):
        approve(case, "2", Outcome.NOT_MET, "Nei.", by=member(unit, Role.REVIEWER), seen=seen)
    assert step(case, "2").outcome == Outcome.MET


def test_a_correction_is_a_new_approval(case, user):
    scenes.approve_step(case, "2", user)
    scenes.approve_step(case, "2", user, Outcome.NOT_MET, "Beløpet gjelder to skur.")
    assert [approval.outcome for approval in case.approvals.all()] == ["met", "not_met"]
    assert step(case, "2").outcome == Outcome.NOT_MET


@pytest.mark.parametrize(
    "change",
    [
        lambda case, user: add_documents(case, scenes.documents(RECEIPT), by=user),
        lambda case, user: edit_case(case, case.applicant, date(2027, 3, 2), case.due, by=user),
        lambda case, user: ask_again(case, "1", by=user),
    ],
)
def test_what_has_changed_under_her_cannot_be_approved(case, user, change):
    seen = step(case, "1").seen
    change(case, user)
    drain_here()
    with pytest.raises(Refusal, match="endret"):
        approve(case, "1", Outcome.MET, "Grunn.", by=user, seen=seen)


def test_a_new_document_makes_approvals_stale_and_says_what_changed(procedure, user):
    case = scenes.reviewed(procedure, user, files={"søknad.txt": scenes.APPLICATION})
    handling.hold(case, date(2999, 1, 1), by=user)
    add_documents(case, scenes.documents({"tegning.txt": scenes.DRAWING}), by=user)
    drain_here()
    amount, drawing = step(case, "2"), step(case, "3")
    assert (case.state, standing_of(case).approved) == (State.ASSESSING, 0)
    assert list(staleness.changes(amount, amount.stale)) == ["Nytt dokument: tegning.txt."]
    assert staleness.unchanged(amount, amount.stale)
    assert not staleness.unchanged(drawing, drawing.stale)
    assert (drawing.stale.outcome, drawing.proposal.outcome) == ("missing_information", "met")


def test_a_new_name_or_due_date_leaves_approvals_standing(procedure, user):
    case = scenes.reviewed(procedure, user)
    edit_case(case, "Åsen sameie", case.received, date(2027, 6, 1), by=user)
    assert standing_of(case).complete


def test_the_same_file_is_not_added_twice(case, user):
    with pytest.raises(Refusal, match="ingen nye filer"):
        add_documents(case, scenes.documents({"kopi.txt": scenes.APPLICATION}), by=user)


def test_a_dependent_step_waits_for_the_approval_and_follows_it(unit, user):
    def steps(rulebook):
        first, second, *_ = scenes.steps_for(rulebook)
        return (first, second.model_copy(update={"applies": WhenOutcome(step="1", outcome=Outcome.MET)}))

    case = scenes.proposed(scenes.published(unit, user, steps), user)
    assert step(case, "2").proposal is None
    with pytest.raises(Refusal, match="tidligere steg"):
        scenes.approve_step(case, "2", user)
    scenes.approve_all(case, user)
    assert step(case, "2").outcome == Outcome.MET
    scenes.approve_step(case, "1", user, Outcome.NOT_MET, "Stempelet viser 2. mars.")
    drain_here()
    assert (step(case, "2").outcome, step(case, "2").proposal.outcome) == (None, "not_applicable")


def test_a_recused_person_loses_the_case_and_her_approvals(procedure, user, unit):
    case = scenes.reviewed(procedure, user)
    colleague = member(unit, Role.REVIEWER)
    scenes.approve_step(case, "1", colleague)
    handling.recuse(case, "Jeg bor der.", by=user)
    assert [each.outcome for each in standing_of(case).steps] == [Outcome.MET, None, None, None]
    assert step(case, "2").stale is None
    assert (case.owner, list(unit.cases.visible_to(user))) == (None, [])
    with pytest.raises(PermissionDenied):
        scenes.approve_step(case, "2", user)
    with pytest.raises(Refusal, match="kan ikke behandle"):
        handling.hand_over(case, user, by=member(unit, Role.CASEWORKER))


def test_the_checksum_that_stored_approvals_are_held_against_stays_the_same(case):
    case.documents_checksum = "the documents"
    assert (
        inputs_of(case, standing_of(case).step("2").step, None)
        == "2b885c85853684ce035950ccf7edf2487d7d12cc5990d79ac6c1fe77a25d1d16"
    )


def test_a_proposal_that_she_has_asked_to_replace_is_not_what_she_approves(case, user):
    ask_again(case, "2", by=user)
    approval = scenes.approve_step(case, "2", user, Outcome.MET, reasons="")
    assert (approval.proposal, approval.follows_proposal) == (None, False)


def test_her_own_values_give_no_proposed_outcome_on_a_step_with_no_basis(unit, user):
    def house_rule(rulebook):
        return (scenes.steps_for(rulebook)[1].model_copy(update={"basis": ()}),)

    [only] = standing_of(scenes.proposed(scenes.published(unit, user, house_rule), user)).steps
    computed = recomputed(only, {"amount": "25 000"})
    assert (computed.outcome, "25 000" in computed.reasoning) == (None, True)
