"""What `lynus trial` prints: one report, as data or laid out for people. The sources' words are looked up here."""

import shutil
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cases.agents.results import Grounded, Withheld
from cases.trial import Tried
from lynus.documents.blocks import Document
from procedures.drafting import Draft
from procedures.limits import mismatches
from procedures.sentences import sentence
from procedures.steps import Kind, Outcome, Step, WhenFact
from regulations.rulebook import Rule, Rulebook

Data = dict[str, Any]
_MARKS = {Outcome.MET: "✓", Outcome.NOT_MET: "✗", Outcome.MISSING_INFORMATION: "?", Outcome.NOT_APPLICABLE: "–"}


def data(draft: Draft, rulebook: Rulebook, cases: Iterable[tuple[str, Sequence[Document], Tried]]) -> Data:
    return {
        "steps": [_step(step, rulebook) for step in draft.steps],
        "unused": list(draft.unused),
        "cases": [
            {
                "application": path,
                "documents": [_document(document) for document in documents],
                "proposals": [_proposal(step, tried, rulebook) for step in draft.steps],
            }
            for path, documents, tried in cases
        ],
    }


def _step(step: Step, rulebook: Rulebook) -> Data:
    basis = [rulebook.at(place) for place in step.basis]
    return {
        "id": step.id,
        "question": step.question,
        "source": step.source,
        "kind": step.kind,
        "basis": [rule.address or f"avsnitt {rule.place.paragraph}" for rule in basis],
        "check": sentence(step.check) if step.check else None,
        "applies": _applies(step),
        "warnings": [str(mismatch) for mismatch in mismatches(step.check, basis)] if step.check else [],
    }


def _applies(step: Step) -> str | None:
    if isinstance(step.applies, WhenFact):
        return step.applies.fact
    return f"steg {step.applies.step} er {step.applies.outcome.label.lower()}" if step.applies else None


def _document(document: Document) -> Data:
    notices = [str(document.unread)] if document.unread else []
    notices += [f"«{document.name}»: {notice.label}" for notice in sorted(document.notices)]
    return {"name": document.name, "read": document.wholly_read, "notices": notices}


def _proposal(step: Step, tried: Tried, rulebook: Rulebook) -> Data:
    result, withheld = tried.assessments[step.id].result, None
    if isinstance(result, Withheld):
        withheld = str(tried.stops.get(step.id) or result.fault.label)
        result = Grounded(outcome=None, reasoning="")
    passages = [tried.application.passages[number] for number in result.evidence]
    return {
        "step": step.id,
        "outcome": result.outcome,
        "reasoning": result.reasoning,
        "citations": [_citation(rulebook.numbered(number)) for number in result.rules],
        "evidence": [
            {"number": p.number, "document": p.document, "page": p.block.page, "text": p.text} for p in passages
        ],
        "values": [{"name": finding.name, "value": finding.value} for finding in result.findings],
        "missing": list(result.missing),
        "withheld": withheld,
    }


def _citation(rule: Rule) -> Data:
    lead_in = rule.lead_in.text if rule.lead_in else None
    return {
        "number": rule.number,
        "regulation": rule.regulation,
        "address": rule.address,
        "lead_in": lead_in,
        "text": rule.text,
    }


def for_people(report: Data) -> Iterator[str]:
    yield from _heading(f"Sjekkliste {report['checklist'][:12]}")
    for step in report["steps"]:
        yield from _step_lines(step)
    if report["unused"]:
        yield "Ikke brukt fra teksten din:"
        yield from (_wrapped(text, "  - ") for text in report["unused"])
        yield ""
    for case in report["cases"]:
        yield from _heading(case["application"])
        if notices := [_wrapped(notice, "  ! ") for document in case["documents"] for notice in document["notices"]]:
            yield from (*notices, "")
        for step, proposal in zip(report["steps"], case["proposals"], strict=True):
            yield from _proposal_lines(step, proposal)
    if report["cases"]:
        yield from _summary(report["cases"])


def _step_lines(step: Data) -> Iterator[str]:
    yield _wrapped(step["question"], f"{step['id']:>2}. ")
    lines = [
        f"{Kind(step['kind']).label} · {', '.join(step['basis']) or 'egen praksis, uten hjemmel'}",
        step["check"],
        step["applies"] and f"Gjelder bare når: {step['applies']}",
        step["source"] and f"Du skrev: «{step['source']}»",
    ]
    yield from (_wrapped(line) for line in lines if line)
    yield from (_wrapped(warning, "  ! ") for warning in step["warnings"])
    yield ""


def _proposal_lines(step: Data, proposal: Data) -> Iterator[str]:
    yield _wrapped(step["question"], f"{step['id']:>2}. ")
    for rule in proposal["citations"]:
        words = f"«{rule['lead_in']} … {rule['text']}»" if rule["lead_in"] else f"«{rule['text']}»"
        yield _wrapped(f"{rule['address'] or rule['regulation']}: {words}", f"    [R{rule['number']}] ")
    for passage in proposal["evidence"]:
        place = passage["document"] + (f", side {passage['page']}" if passage["page"] else "")
        yield _wrapped(f"{place}: «{passage['text']}»", f"    [A{passage['number']}] ")
    mark, label = _verdict(proposal)
    yield _wrapped(f"{label}. {proposal['withheld'] or proposal['reasoning']}", f"  {mark} ")
    yield ""


def _verdict(proposal: Data) -> tuple[str, str]:
    if outcome := proposal["outcome"]:
        return _MARKS[outcome], outcome.label
    return ("!", "Holdt tilbake") if proposal["withheld"] else ("·", "Uten forslag")


def _summary(cases: Sequence[Data]) -> Iterator[str]:
    yield from _heading("Oversikt")
    verdicts = [[_verdict(proposal) for proposal in case["proposals"]] for case in cases]
    yield "".join(f"{proposal['step']:>3}" for proposal in cases[0]["proposals"])
    for case, row in zip(cases, verdicts, strict=True):
        yield "".join(f"{mark:>3}" for mark, _ in row) + f"   {case['application']}"
    counts = Counter(verdict for row in verdicts for verdict in row)
    yield ""
    yield "   ".join(f"{mark} {label.lower()}: {count}" for (mark, label), count in counts.most_common())
    yield "Dette er forslag. Ingen har godkjent dem, og ingen sak er lagret."


def _heading(text: str) -> tuple[str, str]:
    return text, "─" * min(len(text), _width())


def _wrapped(text: str, opening: str = "    ") -> str:
    return textwrap.fill(text, _width(), initial_indent=opening, subsequent_indent=" " * len(opening))


def _width() -> int:
    return max(40, min(shutil.get_terminal_size((100, 24)).columns, 120))
