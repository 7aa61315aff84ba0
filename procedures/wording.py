"""Says what a step holds, for the pages that show it and for comparing two set-ups."""

from dataclasses import dataclass

from django.utils.translation import gettext

from lynus.providers.calls import Choice
from procedures.editing import step_seen
from procedures.limits import mismatches
from procedures.sentences import sentence
from procedures.setups import Setup
from procedures.steps import Kind, Step, WhenOutcome
from regulations.rulebook import Rule, Rulebook


@dataclass(frozen=True)
class Shown:
    """A step among the others of its set-up."""

    position: int
    step: Step
    setup: Setup
    rulebook: Rulebook

    @property
    def kind(self) -> str:
        return gettext(self.step.kind.label)

    @property
    def basis(self) -> list[Rule]:
        return [self.rulebook.at(place) for place in self.step.basis]

    @property
    def several_regulations(self) -> bool:
        return len(self.rulebook.editions) > 1

    @property
    def lacks_basis(self) -> bool:
        """Own practice may be a reminder or a factor in discretion, and nothing else."""
        return not self.step.basis and self.step.kind not in (Kind.MANUAL, Kind.DISCRETION)

    @property
    def seen(self) -> str:
        return step_seen(self.step)

    @property
    def check(self) -> str:
        return sentence(self.step.check) if self.step.check else ""

    @property
    def applies(self) -> str:
        applies = self.step.applies
        if not isinstance(applies, WhenOutcome):
            return applies.fact if applies else ""
        position = [step.id for step in self.setup.checklist.steps].index(applies.step) + 1
        outcome = gettext(applies.outcome.label).lower()
        return gettext("steg %(step)s har utfallet «%(outcome)s»") % {"step": position, "outcome": outcome}

    @property
    def model(self) -> str:
        return proposer(self.setup.model_for(self.step))

    @property
    def flags(self) -> list[str]:
        """The limits that differ from the regulation's."""
        found = mismatches(self.step.check, self.basis) if self.step.check else []
        return [flag.worded(gettext) for flag in found]

    def facts(self) -> dict[str, str]:
        return {
            gettext("Spørsmål"): self.step.question,
            gettext("Type"): self.kind,
            gettext("Vedlegg"): self.step.attachment,
            gettext("Beregning"): self.check,
            gettext("Gjelder bare når"): self.applies,
            gettext("Hjemmel"): "; ".join(rule.address or rule.heading or rule.regulation for rule in self.basis),
            gettext("Ordlyd"): "\n".join(map(_with_lead_in, self.basis)),
            gettext("Hint"): "\n".join(hint.words for hint in self.step.hints),
            gettext("Praksisnotater"): "\n".join(self.step.notes),
            gettext("Forslag lages av"): self.model,
        }


def _with_lead_in(rule: Rule) -> str:
    return f"{_with_lead_in(rule.lead_in)} {rule.text}" if rule.lead_in else rule.text


def proposer(model: Choice | None) -> str:
    return str(model) if model else gettext("Lynus, uten språkmodell")


def shown(setup: Setup, rulebook: Rulebook) -> list[Shown]:
    return [Shown(position, step, setup, rulebook) for position, step in enumerate(setup.checklist.steps, 1)]


@dataclass(frozen=True)
class Difference:
    """One step in two set-ups. It has no `before` when it is new, and no `after` when it is gone."""

    before: Shown | None
    after: Shown | None

    @property
    def latest(self) -> Shown:
        latest = self.after or self.before
        assert latest
        return latest

    @property
    def changes(self) -> list[tuple[str, str, str]]:
        """What changed, from what, to what."""
        if not (self.before and self.after):
            return []
        old = self.before.facts()
        return [(name, old[name], now) for name, now in self.after.facts().items() if old[name] != now]


def differences(before: list[Shown], after: list[Shown]) -> list[Difference]:
    """In the new order, with the steps that are gone last."""
    old = {shown.step.id: shown for shown in before}
    pairs = [Difference(old.pop(shown.step.id, None), shown) for shown in after]
    return pairs + [Difference(gone, None) for gone in old.values()]
