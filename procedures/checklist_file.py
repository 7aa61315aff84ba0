"""A checklist as a Markdown file that a person can read and edit. It names no provider."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from lynus.documents.opening import storable
from lynus.refusal import Refusal
from procedures import citing
from procedures.check_words import Sort, Worded, check_of, worded
from procedures.checks import Check
from procedures.computing import wanted
from procedures.setups import renumbered
from procedures.steps import MOST_STEPS, Hint, Kind, Outcome, Step, WhenFact, WhenOutcome
from regulations.rulebook import Rulebook

Named = TypeVar("Named", Kind, Outcome)

_VALUE_KEYS: dict[Sort, tuple[str, ...]] = {
    "number": ("Tall",),
    "date": ("Dato",),
    "share": ("Andel", "Av"),
    "span": ("Tid fra", "Til"),
    "age": ("Alder fra", "Per"),
    "answer": ("Svar",),
    "id": ("Nummer",),
}
_CHECK_KEYS = (*(key for keys in _VALUE_KEYS.values() for key in keys), "Krav")
_KEYS = ("Type", "Setning", "Hjemmel", "Vedlegg", *_CHECK_KEYS, "Gjelder når", "Hint", "Notat")
_HEADING = re.compile(r"(?:#* ?(?:steg )?(?P<number>\d+)[.:)] |#{2,} ?)(?P<question>.+)", re.IGNORECASE)
_FIELD = re.compile(r"(?P<bullet>[-*•–] ?)?\**(?P<key>[^\W\d]+(?: [^\W\d]+)?)\** ?:(?:\*\*)? ?(?P<text>.*)")


def dump(steps: Sequence[Step], rulebook: Rulebook) -> str:
    sections = [
        "\n".join(
            " ".join(line.split())
            for line in [
                f"## {step.id}. {step.question}",
                "",
                *(f"- {key}: {text}" for key, text in _fields(step, rulebook) if text),
            ]
        )
        for step in renumbered(tuple(steps))
    ]
    return (
        "\n\n".join([Path(__file__).with_name("checklist_heading.md").read_text(encoding="utf-8").strip(), *sections])
        + "\n"
    )


def _fields(step: Step, rulebook: Rulebook) -> Iterator[tuple[str, str]]:
    yield "Type", step.kind.label.lower()
    yield "Setning", step.source
    yield from (("Hjemmel", citing.cite(rulebook.at(place), rulebook)) for place in step.basis)
    yield "Vedlegg", step.attachment
    if step.check:
        words = worded(step.check, names=True)
        yield from zip(_VALUE_KEYS[words.sort], (words.value, words.other), strict=False)
        yield "Krav", words.requirement
    if isinstance(step.applies, WhenOutcome):
        yield "Gjelder når", f"steg {step.applies.step} er {step.applies.outcome.label.lower()}"
    elif step.applies:
        yield "Gjelder når", step.applies.fact
    labels = {value.name: f" [{value.label}]" for value in wanted(step.check)} if step.check else {}
    yield from (("Hint", hint.words + labels.get(hint.value or "", "")) for hint in step.hints)
    yield from (("Notat", note) for note in step.notes)


def is_checklist(text: str) -> bool:
    """Told by its title or, where that was deleted, by a step with a type."""
    kinds = "|".join(kind.label for kind in Kind)
    return bool(re.search(rf"(?im)^\W*(?:lynus-sjekkliste|type\W+(?:{kinds}))\W*$", "\n".join(_lines(text))))


@dataclass
class _Section:
    """One step as it was typed."""

    line: int
    number: str
    question: str
    fields: list[tuple[str, str]] = field(default_factory=list)

    def all(self, key: str) -> list[str]:
        return [text for name, text in self.fields if name == key and text]

    def one(self, key: str) -> str:
        if len(self.all(key)) > 1:
            raise Refusal("«%(key)s» står mer enn én gang. Behold én av linjene.", key=key)
        return "".join(self.all(key))


def load(text: str, rulebook: Rulebook) -> tuple[Step, ...]:
    """The steps get their positions as ids, whatever numbers the file gives them."""
    sections = _sections(text)
    if not 0 < len(sections) <= MOST_STEPS:
        raise Refusal("Sjekklisten må ha fra 1 til %(most)s steg. Begynn hvert med «## 1. Spørsmål».", most=MOST_STEPS)
    steps = []
    for position, section in enumerate(sections):
        with _on_line(section.line):
            steps.append(_step(section, sections[:position], rulebook))
    return tuple(steps)


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as fault:
        raise Refusal("Sjekklisten, fra linje %(line)s: %(fault)s", line=line, fault=str(fault)) from fault


def _lines(text: str) -> list[str]:
    uncommented = re.sub(r"(?ms)^\s*?<!--.*?-->", lambda comment: "\n" * comment[0].count("\n"), text.lstrip("\ufeff"))
    return [" ".join(storable(line).split()) for line in unicodedata.normalize("NFC", uncommented).splitlines()]


def _sections(text: str) -> list[_Section]:
    sections: list[_Section] = []
    for number, line in enumerate(_lines(text), 1):
        if heading := _HEADING.fullmatch(line):
            sections.append(_Section(number, heading["number"] or "", heading["question"]))
        elif sections and line.strip("-_*=") and not line.startswith("#"):
            with _on_line(number):
                _add(sections[-1], line)
    return sections


def _add(section: _Section, line: str) -> None:
    """A line is a field, or the wrapped rest of the line above."""
    typed = _FIELD.fullmatch(line)
    if typed and (key := typed["key"].capitalize()) in _KEYS:
        section.fields.append((key, typed["text"]))
    elif typed and (typed["bullet"] or typed["key"].istitle()):
        raise Refusal("«%(key)s» er ukjent. Bruk et av ordene %(keys)s.", key=typed["key"], keys=", ".join(_KEYS))
    elif line.startswith(("- ", "* ")):
        raise Refusal("Linjen mangler kolon. Skriv for eksempel «- Hjemmel: § 4».")
    elif section.fields:
        key, above = section.fields.pop()
        section.fields.append((key, f"{above} {line}".strip()))
    else:
        section.question += f" {line}"


def _step(section: _Section, earlier: list[_Section], rulebook: Rulebook) -> Step:
    kind, check = _named(Kind, section.one("Type")), _check(section)
    if check and kind is not Kind.CALCULATION:
        raise Refusal("Steget har et krav å regne på. Skriv «Type: beregning», eller fjern kravet.")
    if kind is Kind.CALCULATION and not check:
        raise Refusal("En beregning trenger en verdi og et krav, som «Tall: beløp» og «Krav: høyst 40 000 kroner».")
    rules = [rule for citation in section.all("Hjemmel") for rule in citing.find(citation, rulebook)]
    return Step(
        id=str(len(earlier) + 1),
        question=section.question,
        kind=kind,
        source=section.one("Setning"),
        basis=tuple(dict.fromkeys(rule.place for rule in rules)),
        check=check,
        attachment=section.one("Vedlegg"),
        applies=_applies(section.one("Gjelder når"), earlier),
        hints=tuple(_hint(text, check) for text in section.all("Hint")),
        notes=tuple(section.all("Notat")),
    )


def _named(members: type[Named], text: str) -> Named:
    for member in members:
        if text.lower().rstrip(".") in (member.label.lower(), member.value):
            return member
    known = ", ".join(member.label.lower() for member in members)
    if not text:
        raise Refusal("Steget mangler linjen «Type:». Velg mellom %(known)s.", known=known)
    raise Refusal("«%(text)s» er ukjent. Velg mellom %(known)s.", text=text, known=known)


def _check(section: _Section) -> Check | None:
    typed = {key for key in _CHECK_KEYS if section.all(key)}
    if not typed:
        return None
    for sort, keys in _VALUE_KEYS.items():
        if typed == {*keys, "Krav"}:
            value, other, *_ = *map(section.one, keys), ""
            return check_of(Worded(sort=sort, value=value, other=other, requirement=" og ".join(section.all("Krav"))))
    forms = ", ".join(" + ".join(keys) for keys in _VALUE_KEYS.values())
    raise Refusal("En beregning skal ha «Krav» og ett av disse: %(forms)s.", forms=forms)


def _applies(text: str, earlier: list[_Section]) -> WhenFact | WhenOutcome | None:
    after = re.fullmatch(r"steg (\d+)\W*(?:er )?(.*)", text, re.IGNORECASE)
    if not after:
        return WhenFact(fact=text) if text else None
    positions = [position for position, section in enumerate(earlier, 1) if section.number == after[1]]
    if len(positions) != 1:
        raise Refusal("«Gjelder når» må vise til nøyaktig ett steg lenger opp. Rett «steg %(step)s».", step=after[1])
    return WhenOutcome(step=str(positions[0]), outcome=_named(Outcome, after[2]))


def _hint(text: str, check: Check | None) -> Hint:
    if not check:
        return Hint(words=text)
    values = wanted(check)
    for value in values:
        if text.endswith(suffix := f"[{value.label}]"):
            return Hint(words=text.removesuffix(suffix).strip(), value=value.name)
    if len(values) > 1 or text.endswith("]"):
        raise Refusal("Skriv til slutt i hintet hvilken verdi det gjelder, som [%(label)s].", label=values[0].label)
    return Hint(words=text, value=values[0].name)
