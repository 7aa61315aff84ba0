"""Finds each claimed value in its passage, and lets code write a calculation's outcome."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from cases.agents import ids
from cases.agents.answers import MOST_FACTS, Fact, Shown, Task
from cases.agents.application import REGISTERED, Passage, Role
from cases.agents.results import Fault, Finding, Grounded, Rejected
from lynus import values
from lynus.documents.blocks import Kind
from lynus.refusal import Refusal
from procedures import identifiers
from procedures.checks import RECEIVED, Check
from procedures.computing import Computed, Form, compute, form, read, restated, wanted

_UNSURE = Computed(None, "Lynus fant ikke sikre verdier å regne med. Se i saken, og fyll dem inn selv.")
_PARTIAL = Computed(None, "Summen kan mangle ledd. Se om det står flere tall i saken.")
_REPEATED = Computed(None, "Samme tall står flere steder i saken. Se om det skal telles én eller flere ganger.")


def calculated(facts: Sequence[Fact], evidence: Sequence[Passage], shown: Shown, *, said_missing: bool) -> Grounded:
    task, check = shown.task, shown.task.step.check
    findings, computed = [], _UNSURE
    if check and (facts or said_missing):
        findings = _findings(_named(facts, check), check, shown)
        whole = not shown.excerpted and len(facts) != MOST_FACTS
        computed = _computed(check, findings, task, said_missing=said_missing, whole=whole)
    return Grounded(
        outcome=computed.outcome,
        reasoning=ids.defused(computed.reasoning),
        rules=tuple(rule.number for rule in task.basis),
        evidence=tuple(dict.fromkeys([*(f.passage for f in findings), *(passage.number for passage in evidence)])),
        findings=tuple(findings),
        missing=computed.missing,
    )


def check_values(facts: Sequence[Fact], shown: Shown) -> None:
    """Outside a calculation a fact only points to its passage, but one with a false value is still a false reply."""
    for fact in facts:
        [passage] = ids.passages([fact.passage], shown)
        stated = {value.value for value in values.find(passage.text) if value.span[0] >= _after_label(passage)}
        if any(value.value not in stated for value in values.find(fact.value)):
            raise Rejected(Fault.INVENTED_VALUE)


def _named(facts: Sequence[Fact], check: Check) -> list[Fact]:
    """A fact may go by its value's label, and by any one name where the check wants one value."""
    names = {word.casefold(): value.name for value in wanted(check) for word in (value.label, value.name)}
    if len(wanted(check)) == len({fact.name for fact in facts}) == 1:
        names[facts[0].name.casefold()] = wanted(check)[0].name
    if any(fact.name.casefold() not in names for fact in facts):
        raise Rejected(Fault.MALFORMED)
    return [fact.model_copy(update={"name": names[fact.name.casefold()]}) for fact in facts]


def _findings(facts: Sequence[Fact], check: Check, shown: Shown) -> list[Finding]:
    findings: list[Finding] = []
    for fact in facts:
        # A value that stands once counts once, however often it is claimed.
        findings += [finding for finding in _places(fact, check, shown) if finding not in findings][:1]
    received = shown.task.application.received
    if received and form(check) == "date" and any(value.name == RECEIVED.name for value in wanted(check)):
        registered = Fact(name=RECEIVED.name, value=values.plain(received), passage=f"A{REGISTERED}")
        findings = _places(registered, check, shown) + [f for f in findings if f.name != RECEIVED.name]
    return findings


def _places(fact: Fact, check: Check, shown: Shown) -> list[Finding]:
    """Every place in its passage where the fact's value stands."""
    [passage] = ids.passages([fact.passage], shown)
    asked = next(value for value in wanted(check) if value.name == fact.name)
    try:
        claimed = read(check, asked, fact.value)
    except Refusal:
        raise Rejected(Fault.INVENTED_VALUE) from None
    other_forms = restated(check, passage.block.label, passage.text)  # «2500 m» is 2,5 km, and never 2500
    stated = [(v, at) for v, at in _stated(passage, form(check)) if at not in other_forms]
    stated += [(v, at) for at, v in other_forms.items() if at[0] >= _after_label(passage)]
    spans = [None] if form(check) == "answer" else [at for v, at in stated if v == claimed]
    if not spans or passage.role is Role.FILE:
        raise Rejected(Fault.INVENTED_VALUE)
    return [Finding(name=fact.name, value=claimed, passage=passage.number, span=span) for span in spans]


def _stated(passage: Passage, form: Form) -> Iterator[tuple[str, tuple[int, int]]]:
    text, start = passage.text, _after_label(passage)
    for match in identifiers.SHAPE.finditer(text, start):
        digits = identifiers.digits(match[0]) or ""
        if form == "id":
            yield digits, match.span()
        elif born := identifiers.birth_date(digits):
            yield values.plain(born), match.span()
    found = [value for value in values.find(text) if value.span[0] >= start]
    yield from ((values.plain(v.value), v.span) for v in found if isinstance(v.value, Decimal | date))
    if not found and (number := values.number(text[start:])) is not None:  # "ein" is a number only as a whole field
        yield values.plain(number), (start, len(text))


def _after_label(passage: Passage) -> int:
    return len(passage.block.label) + len(": ") if passage.block.label else 0


def _computed(check: Check, findings: list[Finding], task: Task, *, said_missing: bool, whole: bool) -> Computed:
    given = {value.name: [f.value for f in findings if f.name == value.name] for value in wanted(check)}
    computed = compute(check, given)
    registered = all(finding.passage == REGISTERED for finding in findings)
    # Absence is concluded only when the agent says so, and a sum that it says lacks a term is no sum.
    if bool(computed.missing) != said_missing and (computed.missing or not registered):
        return _UNSURE
    if form(check) != "number" or all(len(terms) < 2 for terms in given.values()):
        return computed
    return _PARTIAL if not whole else _REPEATED if _counted_twice(findings, task) else computed


def _counted_twice(findings: list[Finding], task: Task) -> bool:
    """Equal terms are separate amounts in the fields of one file, and elsewhere likely one amount said twice."""
    for finding in findings:
        equal = [
            task.application.passages[f.passage] for f in findings if (f.name, f.value) == (finding.name, finding.value)
        ]
        if len(equal) > 1 and any(p.block.kind is not Kind.FIELD or p.document != equal[0].document for p in equal):
            return True
    return False
