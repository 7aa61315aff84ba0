import pytest

from lynus.refusal import Refusal
from procedures import upkeep
from procedures.amendments import effects
from procedures.check_words import Worded, check_of
from procedures.editing import Changed
from procedures.publishing import draft_setup, publish
from procedures.sentences import sentence
from procedures.steps import Kind, Step
from procedures.wording import differences, shown
from regulations.editions import add_regulation
from regulations.paragraphs import Numbered, Paragraph
from regulations.rulebook import Place
from tests.procedures.office import amend, edit
from tests.procedures.scheme import SECTIONS, edition

AMENDED = [
    ("Formål", "Tilskuddet skal gi grønnere nabolag."),
    SECTIONS[0],
    ("Beløp", "Det kan søkes om inntil 35 000 kroner."),
    SECTIONS[3],
    ("Medlemmer", "Søkeren må ha minst ti medlemmer."),
]


def addresses(procedure):
    return [[rule.address for rule in step.basis] for step in shown(draft_setup(procedure), procedure.rulebook)]


def test_a_new_edition_gives_a_proposal_that_changes_the_draft_alone(procedure, user):
    version, new = publish(procedure, by=user), amend(procedure, AMENDED, user)
    assert upkeep.newer_editions(procedure) == [new]
    proposal = upkeep.proposal(procedure, new)
    assert [effect.changes[0].kind for effect in proposal.effects] == ["moved", "removed", "reworded"]
    assert [rule.address for rule in proposal.requirements] == ["§ 5 første ledd"]
    upkeep.accept_edition(procedure, new, by=user, seen=proposal.seen)
    assert addresses(procedure) == [["§ 2 første ledd"], [], ["§ 3 første ledd"]]
    assert "35 000" in sentence(procedure.steps[2].check)
    assert "30 000" not in procedure.steps[2].question
    assert (procedure.published, upkeep.newer_editions(procedure)) == (version, [])
    compared = differences(shown(version.setup, version.rulebook), shown(draft_setup(procedure), procedure.rulebook))
    assert compared[0].changes == [("Hjemmel", "§ 1 første ledd", "§ 2 første ledd")]


def test_a_limit_that_she_keeps_is_flagged(procedure, user):
    upkeep.accept_edition(procedure, amend(procedure, AMENDED, user), ["3"], by=user)
    (flag,) = shown(draft_setup(procedure), procedure.rulebook)[2].flags
    assert "30 000" in flag and "35 000" in flag


def test_a_dismissed_edition_is_not_offered_again_but_the_next_is(procedure, user):
    upkeep.dismiss_edition(procedure, amend(procedure, AMENDED, user), by=user)
    assert upkeep.newer_editions(procedure) == []
    third = amend(procedure, AMENDED[1:], user)
    assert upkeep.newer_editions(procedure) == [third]


def test_a_proposal_on_steps_that_have_changed_is_refused(procedure, user):
    new = amend(procedure, AMENDED, user)
    seen = upkeep.proposal(procedure, new).seen
    edit(procedure, 0, user, question="Endret imens")
    with pytest.raises(Changed):
        upkeep.accept_edition(procedure, new, by=user, seen=seen)


def test_a_regulation_can_be_added_but_not_dropped_under_a_step(procedure, unit, user):
    other = add_regulation(
        unit, "annen.md", "# Lov om hager\n\n## § 1 Gjerde\n\nHagen skal ha gjerde.".encode(), by=user
    )
    with pytest.raises(Refusal, match="Steg 1 har hjemmel"):
        upkeep.choose_editions(procedure, [other], by=user)
    upkeep.choose_editions(procedure, [other, procedure.editions.get()], by=user)
    assert len(publish(procedure, by=user).rulebook.editions) == 2


@pytest.mark.parametrize(
    ("words", "old", "new", "expected"),
    [
        (
            ("date", "senest 1. mars 2027"),
            "Fristen er 1. mars hvert år.",
            "Fristen er 15. april hvert år.",
            "15. april 2027",
        ),
        (("number", "minst 10"), "Laget må ha minst ti medlemmer.", "Laget må ha minst 15 medlemmer.", "minst 15"),
        (("span", "høyst 3 uker"), "Attesten kan være 3 uker gammel.", "Attesten kan være 2 måneder gammel.", "3 uker"),
        (("number", "minst 10"), "Laget må ha minst 10 medlemmer.", "Laget må ha høyst 50 medlemmer.", "minst 10"),
        (("number", "minst 7"), "Laget må ha minst 10 medlemmer.", "Laget må ha minst 15 medlemmer.", "minst 7"),
    ],
)
def test_a_limit_follows_only_its_clear_successor(words, old, new, expected):
    before, after = edition(sections=[("Krav", old)]), edition(sections=[("Krav", new)])
    check = check_of(Worded(sort=words[0], value="verdi", other="mottatt dato", requirement=words[1]))
    step = Step(id="1", question="?", kind=Kind.CALCULATION, check=check, basis=(Place(before.checksum, 1),))
    (effect,) = effects([step], before, after)
    assert effect.reworded
    assert expected in sentence(effect.amended.check)


def test_a_changed_lead_in_affects_the_step_on_its_item():
    def listing(lead_in):
        item = Paragraph(2, "§ 1 første ledd bokstav a", "a) innkjøp av jord og frø", lead_in=1)
        return Numbered("Forskrift", (Paragraph(1, "§ 1 første ledd", lead_in), item))

    before, after = listing("Det gis tilskudd til"), listing("Det gis ikke tilskudd til")
    step = Step(id="1", question="Gjelder det jord?", kind=Kind.CONDITION, basis=(Place(before.checksum, 2),))
    assert effects([step], before, after)[0].reworded
