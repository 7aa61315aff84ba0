"""What could still become a step: her unused sentences, and the requirements that no step covers."""

from collections.abc import Collection

from lynus.accounts.models import User
from lynus.refusal import Refusal
from procedures import coverage, drafting
from procedures.editing import add_step, dismiss, fingerprint, owning
from procedures.models import Procedure
from procedures.steps import Step
from regulations.rulebook import Rule, Rulebook


def use_sentence(procedure: Procedure, sentence: str, *, by: User) -> Step:
    with owning(procedure, by):
        if sentence not in drafting.unused(procedure.description, procedure.steps):
            raise Refusal("Setningen er allerede brukt, eller står ikke lenger i beskrivelsen.")
        step = add_step(procedure, drafting.step_from(sentence, procedure.description, procedure.rulebook), by=by)
        procedure.drafted_data.append(procedure.step_data[-1])
        procedure.save()
    return step


def uncovered_rules(procedure: Procedure) -> list[Rule]:
    found = coverage.uncovered(procedure.steps, procedure.rulebook)
    return [rule for rule in found if not procedure.dismissed or _key(rule) not in procedure.dismissed]


def take_rule(procedure: Procedure, rule: Rule, *, by: User) -> Step:
    return add_step(procedure, coverage.step_for(rule, procedure.rulebook), by=by)


def dismiss_rule(procedure: Procedure, rule: Rule, *, by: User) -> None:
    dismiss(procedure, _key(rule), by=by)


def _key(rule: Rule) -> str:
    """By its words: it stays dismissed through a renumbering, and comes back when it is amended."""
    return fingerprint(rule.text, rule.lead_in and rule.lead_in.text)


def rules_at(rulebook: Rulebook, places: Collection[str]) -> list[Rule]:
    """The rules that a page has named as "<edition>:<paragraph>"."""
    return [rule for rule in rulebook.rules if "{}:{}".format(*rule.place) in places]
