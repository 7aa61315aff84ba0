"""A step of a checklist."""

from enum import StrEnum

from lynus.frozen import Frozen
from lynus.refusal import gettext_noop
from procedures.checks import Check, Wanted
from regulations.rulebook import Place

MOST_STEPS = 100


class Outcome(StrEnum):
    MET = "met"
    NOT_MET = "not_met"
    MISSING_INFORMATION = "missing_information"
    NOT_APPLICABLE = "not_applicable"

    @property
    def label(self) -> str:
        """A message id."""
        return {
            Outcome.MET: gettext_noop("Oppfylt"),
            Outcome.NOT_MET: gettext_noop("Ikke oppfylt"),
            Outcome.MISSING_INFORMATION: gettext_noop("Mangler opplysninger"),
            Outcome.NOT_APPLICABLE: gettext_noop("Ikke aktuelt"),
        }[self]


class Kind(StrEnum):
    DOCUMENT = "document"
    CALCULATION = "calculation"
    CONDITION = "condition"
    DISCRETION = "discretion"
    MANUAL = "manual"

    @property
    def label(self) -> str:
        """A message id."""
        return {
            Kind.DOCUMENT: gettext_noop("Dokumentkrav"),
            Kind.CALCULATION: gettext_noop("Beregning"),
            Kind.CONDITION: gettext_noop("Vilkår"),
            Kind.DISCRETION: gettext_noop("Skjønn"),
            Kind.MANUAL: gettext_noop("Manuell kontroll"),
        }[self]


class WhenFact(Frozen):
    """The step applies only when this is so of the case: "søker som passasjer"."""

    fact: str


class WhenOutcome(Frozen):
    """The step applies only when an earlier step was approved with this outcome."""

    step: str
    outcome: Outcome


class Hint(Frozen):
    """What a reviewer has pointed at: a form's label for a wanted value, or an attachment's title."""

    words: str
    value: str | None = None  # the wanted value's name; None for an attachment


class Step(Frozen):
    id: str  # stays the same through edits and versions; people see the step's position instead
    question: str
    kind: Kind
    source: str = ""  # her own sentence
    basis: tuple[Place, ...] = ()
    check: Check | None = None  # for a calculation
    attachment: str = ""  # for a document step: what must be attached
    applies: WhenFact | WhenOutcome | None = None
    hints: tuple[Hint, ...] = ()
    notes: tuple[str, ...] = ()  # approved practice notes; never a legal basis

    @property
    def may_get_outcome(self) -> bool:
        """No legal basis, no proposed outcome; and discretion and manual checks are a person's own work."""
        return bool(self.basis) and self.kind not in (Kind.DISCRETION, Kind.MANUAL)

    def fits(self, hint: Hint) -> bool:
        """A calculation's hint is for one of the values that its check wants."""
        names: list[str | None] = [part.name for _, part in self.check or () if isinstance(part, Wanted)]
        return hint.value in (names or [None])

    def with_fitting_hints(self) -> "Step":
        return self.model_copy(update={"hints": tuple(filter(self.fits, self.hints))})
