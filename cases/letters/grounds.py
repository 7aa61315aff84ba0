"""What a letter says of the approved steps, and the rules that it quotes for them."""

import re
from collections.abc import Iterator, Sequence

from django.utils.text import capfirst

from cases.citations import Citations, citations_of
from cases.letters.sheets import Part, editable, fixed, tidy
from cases.letters.wording import Wording
from cases.standing import Standing
from procedures.steps import Kind, Outcome
from regulations.rulebook import Rule, Rulebook

GROUPS = (Outcome.NOT_MET, Outcome.MISSING_INFORMATION, Kind.DISCRETION, Outcome.MET)
_NUMBERING = re.compile(r"^(§ ?\d[\d-]*( ?[a-z]\b)?|\d[\d.]*)[.:]?( |$)")


def approved(standing: Standing, *outcomes: Outcome) -> list[Citations]:
    """A step with no basis is the office's own practice, and no letter holds it against anyone."""
    return [each for each in citations_of(standing) if each.step.outcome in outcomes and each.step.step.basis]


def reasons(steps: Sequence[Citations], say: Wording) -> Iterator[Part]:
    """What went against the applicant comes first."""
    for group in GROUPS:
        if members := [each for each in steps if _group(each) == group]:
            yield fixed("subheading", say(group))
        for each in members:
            label = _label(each, say)
            yield fixed("label", label)
            yield editable(f"{each.step.step.id}-{group}", label, _grounds(each, say), required=group != Outcome.MET)


def requests(steps: Sequence[Citations], rulebook: Rulebook, say: Wording) -> Iterator[Part]:
    """Each thing that is missing, once, with the rules that ask for it."""
    wanted: dict[str, list[Citations]] = {}
    for each in steps:
        wanted.setdefault(capfirst(_named_as_missing(each)) or _subject(each, say), []).append(each)
    for number, (what, members) in enumerate(wanted.items(), 1):
        said = (_own_words(each) if _named_as_missing(each) else _grounds(each, say) for each in members)
        yield fixed("subheading", f"{number}. {what}")
        yield editable(members[0].step.step.id, what, "\n".join(dict.fromkeys(said)))
        yield from quotations(members, rulebook)


def quotations(steps: Sequence[Citations], rulebook: Rulebook) -> Iterator[Part]:
    """Each rule once. A list item stands with its lead-in, and a lead-in with its list."""
    cited = {rule.place: rule for each in steps for rule in _relied_on(each)}
    listed = [rule for rule in rulebook.rules if any(above.place in cited for above in _lineage(rule))]
    shown = {above.place: above for rule in [*cited.values(), *listed] for above in _lineage(rule)}
    sentences: dict[Rule, list[Rule]] = {}
    for _, rule in sorted(shown.items()):
        sentences.setdefault(_lineage(rule)[-1], []).append(rule)
    for first, rules in sentences.items():
        text = "\n".join(f"– {rule.text}" if rule.lead_in else rule.text for rule in rules)
        named = [first] if first.place in cited else [rule for rule in rules if rule.place in cited]
        yield Part("quote", tidy(text), source=tidy(f"{first.regulation} {_addresses(named)}"))


def _lineage(rule: Rule) -> list[Rule]:
    return [rule, *_lineage(rule.lead_in)] if rule.lead_in else [rule]


def _relied_on(citations: Citations) -> list[Rule]:
    """A proposal that she overruled lends the letter nothing, not even its rules."""
    return citations.rules if _followed(citations) else citations.basis


def _followed(citations: Citations) -> bool:
    return citations.step.approval is not None and citations.step.approval.follows_proposal


def _group(citations: Citations) -> str:
    step = citations.step
    return Kind.DISCRETION if step.step.kind == Kind.DISCRETION and step.outcome == Outcome.MET else str(step.outcome)


def _subject(citations: Citations, say: Wording) -> str:
    """From the rule's heading: a step's question is often the caseworker's note to herself."""
    step = citations.step.step
    if step.attachment:
        return say("attachment", vedlegg=step.attachment)
    return _NUMBERING.sub("", citations.basis[0].heading) or step.question


def _label(citations: Citations, say: Wording) -> str:
    subject, addresses = _subject(citations, say), _addresses(citations.basis)
    return f"{subject} ({addresses})" if addresses else subject


def _addresses(rules: Sequence[Rule]) -> str:
    places = {rule.place for rule in rules}
    widest = (rule for rule in rules if not any(above.place in places for above in _lineage(rule)[1:]))
    return ", ".join(dict.fromkeys(rule.address for rule in widest if rule.address))


def _named_as_missing(citations: Citations) -> str:
    return ", ".join(citations.grounded.missing) if citations.grounded and _followed(citations) else ""


def _own_words(citations: Citations) -> str:
    return citations.step.approval.reasons if citations.step.approval else ""


def _grounds(citations: Citations, say: Wording) -> str:
    step, own = citations.step, _own_words(citations)
    if step.step.check or (step.proposal and not step.proposal.made_by):
        return say.computed(citations.grounds.removesuffix(own)) + own
    return citations.grounds
