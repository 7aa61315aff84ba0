from decimal import Decimal

import pytest

from lynus.providers.calls import Choice
from procedures.checks import Bound, NumberCheck, Wanted
from procedures.setups import Checklist, Setup
from procedures.steps import Hint, Kind, Outcome, Step, WhenFact, WhenOutcome
from tests.procedures.scheme import place

SMALL, LARGE = Choice(provider="p", model="small"), Choice(provider="p", model="large")


def checklist(ids="ab", limit="30000", editions=("x", "y"), **changes):
    bound = Bound[Decimal](operator="at_most", limit=Decimal(limit))
    check = NumberCheck(value=Wanted(name="amount", label="beløp"), bounds=(bound,))
    first = Step(id=ids[0], question="Innenfor?", kind=Kind.CALCULATION, check=check)
    second = Step(
        id=ids[1], question="Åpen?", kind=Kind.CONDITION, applies=WhenOutcome(step=ids[0], outcome=Outcome.MET)
    )
    return Checklist(steps=(first, second.model_copy(update=changes)), editions=editions)


@pytest.mark.parametrize(
    "change", [{"ids": "71"}, {"limit": "3.0E+4"}, {"limit": "30000.00"}, {"editions": ("y", "x")}, {"source": "Ny."}]
)
def test_spelling_does_not_change_the_checksum(change):
    assert checklist(**change).checksum == checklist().checksum


@pytest.mark.parametrize(
    "change",
    [
        {"limit": "30001"},
        {"editions": ("x",)},
        {"question": "Lukket?"},
        {"kind": Kind.MANUAL},
        {"basis": (place(4),)},
        {"applies": WhenFact(fact="ute")},
        {"hints": (Hint(words="Vedtekter"),)},
        {"notes": ("Porten må være ulåst.",)},
    ],
)
def test_legal_content_changes_the_checksum(change):
    assert checklist(**change).checksum != checklist().checksum


def test_models_and_instructions_count_in_the_version_alone():
    setups = [
        Setup(checklist=checklist(), **choices)
        for choices in (
            {},
            {"model": SMALL},
            {"model": SMALL, "step_models": {"b": LARGE}},
            {"model": SMALL, "step_models": {"b": None}},
            {"model": SMALL, "second_reader": True},
            {"model": SMALL, "instructions": "Other."},
        )
    ]
    assert len({setup.checksum for setup in setups}) == len(setups)
    assert len({setup.checklist.checksum for setup in setups}) == 1


def test_a_step_can_use_the_built_in_agent_under_a_model():
    setup = Setup(checklist=checklist(), model=SMALL, step_models={"b": None})
    assert [setup.model_for(step) for step in setup.checklist.steps] == [SMALL, None]


def test_a_stored_setup_keeps_its_checksum():
    setup = Setup(checklist=checklist(basis=(place(1),)), model=SMALL, step_models={"a": LARGE})
    assert Setup.model_validate_json(setup.model_dump_json()).checksum == setup.checksum
