import pytest
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction

from lynus.accounts.models import Role
from lynus.audit import log, verification
from lynus.providers.catalogue import default_choice, record_sample_case
from lynus.refusal import Refusal
from procedures import suggestions
from procedures.authoring import change_settings, choose_models, create_procedure, describe, redraft
from procedures.editing import Changed, add_step, change_step, move_step, remove_step, restore_dismissed, step_seen
from procedures.hints import accept_hint, dismiss_hint, offer_hint
from procedures.models import ProcedureVersion
from procedures.notes import approve_note, supersede_note, write_note
from procedures.publishing import draft_setup, publish
from procedures.sentences import sentence
from procedures.steps import Hint, Kind, Outcome, Step, WhenOutcome
from tests.factories import UnitFactory, member
from tests.procedures.office import edit, garden_rules
from tests.procedures.scheme import AMOUNT, BUDGET, CHATTER, DEADLINE, DESCRIPTION
from tests.procedures.test_model_drafter import reply


def sources(procedure):
    return [step.source for step in procedure.steps]


def test_the_same_setup_reuses_its_version_also_an_older_one(procedure, user):
    first, question = publish(procedure, by=user), procedure.steps[0].question
    describe(procedure, "Nytt navn", DESCRIPTION.replace("mottatt", "motatt"), by=user)
    assert "motatt" in procedure.steps[0].source
    assert publish(procedure, by=user) == first
    edit(procedure, 0, user, question="Kom den i tide?")
    assert publish(procedure, by=user).number == 2
    edit(procedure, 0, user, question=question)
    assert publish(procedure, by=user) == first == procedure.published
    assert list(verification.breaks()) == []


def test_a_version_never_changes(procedure, user):
    version = publish(procedure, by=user)
    remove_step(procedure, "1", by=user)
    assert ProcedureVersion.objects.get().setup.checksum == version.checksum != draft_setup(procedure).checksum
    with pytest.raises(IntegrityError), transaction.atomic():
        ProcedureVersion.objects.update(setup_data={})


def test_she_cannot_publish_or_overwrite_what_she_has_not_seen(procedure, user):
    checksum, step = draft_setup(procedure).checksum, procedure.steps[0]
    edit(procedure, 0, user, question="Fra en annen fane")
    with pytest.raises(Changed):
        publish(procedure, by=user, seen=checksum)
    with pytest.raises(Changed):
        change_step(procedure, step, by=user, seen=step_seen(step))
    with pytest.raises(Changed):
        remove_step(procedure, step.id, by=user, seen=step_seen(step))


def test_only_the_owner_writes(procedure, unit):
    other = member(unit, *set(Role) - {Role.PROCEDURE_OWNER})
    with pytest.raises(PermissionDenied):
        publish(procedure, by=other)
    with pytest.raises(PermissionDenied):
        create_procedure(unit, "Min", DESCRIPTION, procedure.editions.all(), by=other)


def test_another_units_regulation_cannot_be_used(procedure):
    other = UnitFactory()
    with pytest.raises(Refusal, match="enhetens regelverk"):
        create_procedure(other, "Lånt", DESCRIPTION, procedure.editions.all(), by=member(other, *Role))


def test_a_model_is_published_only_after_a_sample_case(procedure, unit, user, model_server):
    choice = default_choice(unit)
    choose_models(procedure, None, {"2": choice}, by=user)
    with pytest.raises(Refusal, match="eksempelsak"):
        publish(procedure, by=user)
    record_sample_case(unit, choice, by=user)
    setup = publish(procedure, by=user).setup
    assert [setup.model_for(step) for step in setup.checklist.steps] == [None, choice, None]


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_while_the_model_drafts(unit, user, model_server):
    ours, open_transactions = transaction.get_connection(), []
    model_server.script = lambda request: open_transactions.append(ours.in_atomic_block) or reply()
    rules = garden_rules(unit, user)
    procedure = create_procedure(unit, "Hager", DESCRIPTION, [rules], by=user, model=default_choice(unit))
    redraft(procedure, "Hager", DESCRIPTION, by=user)
    assert (open_transactions, sources(procedure)) == ([False, False], [AMOUNT])


def test_a_step_stays_behind_the_one_that_it_depends_on(procedure, user):
    edit(procedure, 1, user, applies=WhenOutcome(step="1", outcome=Outcome.MET))
    with pytest.raises(Refusal, match="bygger på"):
        move_step(procedure, "2", -1, by=user)
    with pytest.raises(Refusal, match="bygger på"):
        remove_step(procedure, "1", by=user)
    move_step(procedure, "3", -1, by=user)
    assert sources(procedure) == [DEADLINE, AMOUNT, BUDGET]


def test_an_id_is_never_used_twice(procedure, user):
    remove_step(procedure, "3", by=user)
    assert add_step(procedure, Step(id="", question="Ny?", kind=Kind.MANUAL), by=user).id == "4"


def test_redrafting_follows_the_text_and_keeps_her_edits(procedure, user):
    edit(procedure, 2, user, question="Mitt spørsmål")
    remove_step(procedure, "1", by=user)
    open_ = "Hagen skal være åpen for alle."
    assert redraft(procedure, "Hager", f"{DEADLINE} {BUDGET} {open_} {AMOUNT.replace('30', '25')}", by=user) == [3]
    assert sources(procedure) == [BUDGET, open_, AMOUNT.replace("30", "25")]
    amount = procedure.steps[2]
    assert (amount.id, amount.question) == ("3", "Mitt spørsmål")
    assert "25 000" in sentence(amount.check)


def test_a_deleted_sentence_takes_its_step_along_unless_she_has_edited_it(procedure, user):
    edit(procedure, 1, user, attachment="budsjett for driften")
    redraft(procedure, "Hager", DEADLINE, by=user)
    assert sources(procedure) == [DEADLINE, BUDGET]


def test_an_unused_sentence_becomes_a_step_once(procedure, user):
    suggestions.use_sentence(procedure, CHATTER, by=user)
    with pytest.raises(Refusal):
        suggestions.use_sentence(procedure, CHATTER, by=user)
    assert sources(procedure) == [DEADLINE, BUDGET, AMOUNT, CHATTER]


def test_an_uncovered_requirement_is_dismissed_or_taken(procedure, user):
    (rule,) = suggestions.uncovered_rules(procedure)
    suggestions.dismiss_rule(procedure, rule, by=user)
    assert suggestions.uncovered_rules(procedure) == []
    restore_dismissed(procedure, by=user)
    assert suggestions.uncovered_rules(procedure) == [rule]
    assert suggestions.take_rule(procedure, rule, by=user).basis == (rule.place,)
    assert suggestions.uncovered_rules(procedure) == []


def test_settings_are_logged_and_make_no_version(procedure, user):
    version = publish(procedure, by=user)
    change_settings(procedure, language="nb", appeal_body="", second_review=False, by=user)
    assert log.lines(procedure)[0].sentence == f"{user} slo av totrinnskontroll."
    assert publish(procedure, by=user) == version


def test_a_hint_counts_once_the_owner_has_accepted_it(procedure, unit, user):
    reviewer, hint = member(unit, Role.REVIEWER), Hint(words="Økonomiplan")
    offer = offer_hint(procedure, "2", hint, by=reviewer)
    assert offer_hint(procedure, "2", hint, by=reviewer) == offer
    assert publish(procedure, by=user).setup.checklist.steps[1].hints == ()
    with pytest.raises(PermissionDenied):
        accept_hint(offer, by=reviewer)
    accept_hint(offer, by=user)
    assert publish(procedure, by=user).setup.checklist.steps[1].hints == (hint,)
    with pytest.raises(Refusal, match="allerede"):
        dismiss_hint(offer, by=user)


@pytest.mark.parametrize(
    ("step", "hint"),
    [("9", Hint(words="Plan")), ("3", Hint(words="Sum", value="other")), ("2", Hint(words="Attest 01819012345"))],
)
def test_a_hint_that_fits_no_step_or_names_a_person_is_not_offered(procedure, user, step, hint):
    assert offer_hint(procedure, step, hint, by=user) is None
    assert not procedure.hint_offers.exists()


def test_a_note_reaches_a_version_only_while_it_is_approved(procedure, unit, user):
    def published_notes():
        return publish(procedure, by=user).setup.checklist.steps[1].notes

    note = write_note(procedure, "2", "rule", "Regneark holder.", "Fagmøte", by=member(unit, Role.CASEWORKER))
    assert published_notes() == ()
    approve_note(note, by=user)
    assert published_notes() == ("Regneark holder.",)
    supersede_note(note, "Ny klagepraksis", "Budsjettet må være signert.", by=user)
    assert published_notes() == ("Budsjettet må være signert.",)
    note.refresh_from_db()
    assert (note.reason, note.successor.text) == ("Ny klagepraksis", "Budsjettet må være signert.")


def test_personal_data_is_kept_out_of_notes(procedure, user):
    with pytest.raises(Refusal, match="fødselsnummer"):
        write_note(procedure, "2", "observation", "Gjelder 01819012345.", "Sak", by=user)
