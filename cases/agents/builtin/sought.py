"""A number that a check wants, and how well a figure in the case fits it."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from cases.agents.application import Application
from cases.agents.builtin import amounts, labels, quantities
from cases.agents.builtin.mentions import Mention, is_own, top
from cases.agents.builtin.quantities import MONEY, PERCENT, YEAR
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from lynus.values import measures
from procedures.checks import Bound

EXTENT = 0.25  # «Omfang: 20 timer» is of whatever the application is about
SAME_UNIT, SMALL_SIGN, LIKE_A_HINT = 0.3, 0.2, 1.0


@dataclass(frozen=True)
class Sought:
    name: str
    unit: str
    hints: list[str]
    context: str = ""  # her sentence and the rule
    bounds: tuple[Bound[Decimal], ...] = ()

    @cached_property
    def role(self) -> str:
        return amounts.role_named(self.name) if self.unit == MONEY else ""

    def has_unit(self, mention: Mention) -> bool:
        """The figure itself says that it is of the right kind."""
        return self.unit in (PERCENT, YEAR) or bool(measures.opening(self.unit) and quantities.unit_of(mention))

    def fit(self, mention: Mention, application: Application) -> float:
        own, title = is_own(mention.passage, application), title_over(mention, application)
        if labels.contradicts(self.name, mention.words, f"{mention.sentence} {title}", self.context, self.unit == YEAR):
            return 0.0
        if mention.is_field and any(labels.is_like(hint, mention.label) for hint in self.hints):
            return LIKE_A_HINT
        if self.unit == YEAR and mention.is_field and "(" in mention.before:
            return 0.0  # «1931 (tilbygg 1988)»
        place = 0.1 * (own + mention.is_field - 1)
        if self.role == "applied":
            return amounts.as_applied_for(mention) * (1.0 if own else 0.7)
        if self.unit == MONEY:
            return self._as_money(mention, title, own) + place if not amounts.as_applied_for(mention) else 0.0
        named = self.named_by(mention, title)
        if self._is_elsewhere(mention) or (not self.unit and says("not_so", mention.before)):
            return 0.0
        if self.has_unit(mention):
            is_sum = mention.is_field and bool(cue("total").match(mention.label)) and not own
            return max(0.05, named + SAME_UNIT + place + is_sum * (SAME_UNIT + names.coverage(self.name, title)))
        return named + self._as_count(mention) + place if self._is_about(mention) else 0.0

    def named_by(self, mention: Mention, title: str = "") -> float:
        """The words around the figure hold her name for it, or its label is made of her words and the rule's."""
        said = without("measure", " ".join([self.name, self.context, *self.hints]))
        if mention.is_field and not terms(without("neutral", without("measure", f"{self.name} {mention.label}"))):
            return 1.0  # «Antall måneder» says no more than her own name for it does
        extent = EXTENT * bool(quantities.unit_of(mention) and cue("extent").fullmatch(labels.bare(mention.label)))
        shared = [term for term in names.subject(mention.words) if names.holds(term, said)]
        backwards = names.coverage(labels.bare(mention.label), said) if mention.is_field else min(len(shared), 2) / 4
        hers = names.coverage(self.name, mention.words) > 0
        return max(labels.fit(self.name, mention, title), backwards * (0.8 if hers else 0.5), extent)

    def _is_elsewhere(self, mention: Mention) -> bool:
        """«Avstand til bussen» is not the distance to school."""
        goal = cue("destination").search(mention.label) if says("destination", self.name) else None
        return bool(goal and not names.holds(names.head(goal[0].split()[-1]), f"{self.name} {self.context}"))

    def _is_about(self, mention: Mention) -> bool:
        by_label = mention.is_field and names.coverage(self.name, mention.label) > 0
        return labels.is_about(self.name, mention.words) or (
            by_label and names.coverage(mention.label, self.name) >= 0.5
        )

    def _as_money(self, mention: Mention, title: str, own: bool) -> float:
        """Money is named loosely, and a total goes before its parts."""
        total = SMALL_SIGN * (1 + says("total", mention.words))
        named = self.named_by(mention, title) if self._is_about(mention) else -1.0
        return max(named, amounts.as_role(self.role, mention, own=own)) + total

    def _as_count(self, mention: Mention) -> float:
        """A count is told by the noun after it."""
        noun = " ".join(mention.after.split()[:2])
        if self.unit:
            return SAME_UNIT * names.coverage(self.unit, f"{mention.label} {noun}")
        narrowed = cue("narrowing").search(self.name)
        if narrowed and not names.coverage(narrowed[0], mention.words):
            return -2 * SMALL_SIGN  # «medlemmer» are not «aktive medlemmer»
        if not terms(noun):
            return 0.0
        return SAME_UNIT if names.coverage(self.name, noun) else -SMALL_SIGN


def title_over(mention: Mention, application: Application) -> str:
    if is_own(mention.passage, application):
        return ""
    return " ".join(line.text for line in top(application.file_of(mention.passage))[:2])
