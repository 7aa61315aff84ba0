"""Turns a caseworker's description into steps, with the built-in drafter or with a model."""

from dataclasses import dataclass

from lynus.providers.calls import Model
from lynus.refusal import Refusal
from procedures.drafting import builtin
from procedures.drafting.basis import bases
from procedures.drafting.clauses import Demand
from procedures.drafting.model import steps_by_model
from procedures.drafting.sentences import sentences
from procedures.drafting.signs import Candidate
from procedures.steps import MOST_STEPS, Step
from regulations.rulebook import Rulebook

LONGEST_DESCRIPTION = 20_000  # characters


@dataclass(frozen=True)
class Draft:
    steps: tuple[Step, ...]
    unused: tuple[str, ...]


def draft(description: str, rulebook: Rulebook, model: Model | None = None) -> Draft:
    """A model that fails raises a Refusal: the built-in drafter never steps in unasked."""
    require_description(description)
    steps = tuple(steps_by_model(description, rulebook, model) if model else builtin.steps(description, rulebook))
    if not steps:
        raise Refusal("Fant ingen krav i beskrivelsen. Skriv hva du sjekker, for eksempel «Budsjett må være lagt ved».")
    if len(steps) > MOST_STEPS:
        raise Refusal("Beskrivelsen gir mer enn %(most)s steg. Del den i flere rutiner.", most=MOST_STEPS)
    return Draft(steps, unused(description, steps))


def require_description(description: str) -> None:
    if len(description) > LONGEST_DESCRIPTION:
        raise Refusal("Beskrivelsen er lengre enn %(most)s tegn. Del den i flere rutiner.", most=LONGEST_DESCRIPTION)
    if not description.strip():
        raise Refusal("Beskrivelsen er tom. Skriv hva du sjekker når du vurderer en søknad.")


def step_from(sentence: str, description: str, rulebook: Rulebook) -> Step:
    """A step from a sentence that the drafter passed over. Its id is for the caller to give."""
    demand = Demand.of(sentence)
    calendar = builtin.calendar_of(description, rulebook)
    [rule] = bases([Candidate(demand, builtin.step_of(demand, calendar), signalled=True)], rulebook)
    return builtin.step_of(demand, calendar, rule).model_copy(update={"source": sentence})


def her_sentences(description: str) -> list[str]:
    """Each once, and on one line."""
    return list(dict.fromkeys(" ".join(sentence.split()) for sentence in sentences(description)))


def unused(description: str, steps: tuple[Step, ...]) -> tuple[str, ...]:
    """Her sentences that no step came from."""
    sources = {" ".join(step.source.split()) for step in steps}
    return tuple(sentence for sentence in her_sentences(description) if sentence not in sources)
