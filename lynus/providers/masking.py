"""Swaps national ID numbers, account numbers, phone numbers and e-mail addresses for placeholders, and back."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from stdnum.no import fodselsnummer, kontonr

from lynus.providers.calls import Prompt

EXPLANATION = Path(__file__).with_name("placeholders.txt").read_text(encoding="utf-8").strip()

_PLACEHOLDER = r"(?:FNR|KONTO|TELEFON|EPOST)_\d+"
_WORTH_A_LOOK = re.compile(r"[@＠_]|\((?:at?|alfakrøll)\)|\d(?:\W{0,3}\d){7}|\d{5}")
_SPACE = r"[ \t\u00a0\u202f\u2009\u200b]"
_GAP = rf"(?:{_SPACE}?[-–]{_SPACE}?|{_SPACE}{{1,2}}|[._])"
_ANY_GAP = rf"(?:{_GAP}|/|\.{_SPACE})"
_AT = rf"(?:[@＠]|{_SPACE}@{_SPACE}|{_SPACE}?\((?:at?|alfakrøll)\){_SPACE}?)"
# D-numbers add 40 to the day; help numbers and test numbers add 40 or 80 to the month.
_DAY, _MONTH = r"(?:[04][1-9]|[1256]\d|[37][01])", r"(?:[048][1-9]|[159][0-2])"
_LAST_FIVE = rf"\d{{3}}{_SPACE}?\d\d"
_DATE = r"\d{1,2}[.-]\d{1,2}[.-](?:19|20)\d\d(?!\d)|(?:19|20)\d\d-\d\d-\d\d"
_YEAR = r"(?:19|20)\d\d"
_BARE_DATE = rf"{_YEAR}(?:0[1-9]|1[0-2])[0-3]\d|[0-3]\d(?:0[1-9]|1[0-2]){_YEAR}"
_GROUPED = rf"\d{{1,3}}(?:(?:{_SPACE}|\.)\d{{3}})+(?!\d)"
_AMOUNT = rf"{_GROUPED}|\d{{1,10}}"
_CURRENCY = r"(?:kr|kroner|nok)\b\.?"
_AMOUNT_LABELS = "beløp|sum|inntekt|omsetning|kostnad|budsjett|utgift|tilskudd|tilskot|formue|saldo|gjeld"
_ID_LABELS = r"f[øo]dselsn|person-?n|\b[fpd][.-]?n(?:r|ummer)|\bid-?n(?:r|ummer)"
_PHONE_LABELS = r"(?:telefon|mobil)(?:n\w{1,8}|en)?\b|\b(?:tlf|tel|mob|ring|faks|kontakt|sentralbord)\b"
_KEPT = ""


@dataclass(frozen=True)
class _Shape:
    kind: str
    pattern: re.Pattern[str]  # its group "value" is what it claims
    holds: Callable[[str], bool] = bool  # of the value's digits


def _number(kind: str, shape: str, *, after: str = "", then: str = "") -> _Shape:
    """Digits that stand alone. With `after`, only closely after one of those labels."""
    label = rf"(?:{after})(?:[^\d]|\d\d sif){{0,25}}?(?!{_DATE})" if after else ""
    pattern = rf"{label}(?<!\d)(?<!\d[.,])(?P<value>{shape})(?!\d|\.\d){then}"
    return _Shape(kind, re.compile(pattern, re.IGNORECASE))


def _digits(least: int, most: int) -> str:
    return rf"\d(?:{_GAP}?\d){{{least - 1},{most - 1}}}"


def _however_grouped(kind: str, opening: str, holds: Callable[[str], bool]) -> _Shape:
    """Eleven digits whose check digits are right. It looks ahead, so that a false start hides no true one."""
    value = rf"(?={opening})\d(?:{_ANY_GAP}?\d){{10}}"
    return _Shape(kind, re.compile(rf"(?<!\d)(?=(?P<value>{value})(?!\d))"), holds)


def _is_national_id(digits: str) -> bool:
    return bool(digits[9:] == fodselsnummer.calc_check_digit1(digits) + fodselsnummer.calc_check_digit2(digits))


_PHONE = rf"{_digits(8, 8)}(?!{_SPACE}\d{{3}}\b)"
_BARE_PHONE = rf"(?:(?:47)?[49]|(?!{_BARE_DATE})[2-8])\d{{7}}(?<!000)"
_ODD_PHONE = rf"[2-9]\d(?:{_SPACE}\d{{6}}|\d{_SPACE}\d{{5}}|{_SPACE}\d\d{_SPACE}(?!{_YEAR})\d{{4}})(?<!00)"

# The first shape to claim a stretch of text keeps it. The usual shapes need no check digits, since people mistype.
# A label's reach is bounded, so that the time stays linear in the length of a line.
_SHAPES = (
    _Shape("FNR", re.compile(rf"(?P<value>\[{_PLACEHOLDER}\]|\b{_PLACEHOLDER}\b)")),  # typed to look like one of ours
    _Shape("EPOST", re.compile(rf"(?P<value>(?<!\w)\w[\w.+'%-]{{0,63}}{_AT}(?!\d+\.\d)[\w-]+(?:\.[\w-]+)+)")),
    _Shape(
        "KONTO", re.compile(rf"\b(?P<value>(?:[A-Z]{{2}}|no)\d\d(?:{_SPACE}?[A-Z]{{4}})?(?:{_SPACE}?\d){{10,26}})\b")
    ),
    _Shape(_KEPT, re.compile(rf"\b{_CURRENCY}{_SPACE}?(?P<value>{_AMOUNT})(?!{_GAP}?\d)", re.IGNORECASE)),
    _number(_KEPT, rf"(?<!\d{_SPACE})(?:{_AMOUNT})", then=rf"(?:,-|,\d\d\b|{_SPACE}?{_CURRENCY}(?!\.?{_SPACE}?\d))"),
    _number("TELEFON", rf"(?:\((?:\+|00)47\)|\+{_SPACE}?47|0047){_GAP}?{_digits(8, 8)}|\+{_digits(10, 14)}"),
    _number("KONTO", rf"\d{{4}}{_GAP}\d\d{_GAP}\d{{5}}"),
    _number("KONTO", rf"(?!{_GROUPED}){_digits(10, 12)}", after="konto"),
    _Shape("FNR", re.compile(r"(?<!\d)(?P<value>\d{11})(?!\d)")),
    _number("FNR", rf"{_DAY}{_MONTH}\d\d{_ANY_GAP}{_LAST_FIVE}"),
    _number("FNR", rf"{_DAY}{_SPACE}{_MONTH}{_SPACE}\d\d{_GAP}{_LAST_FIVE}"),
    # A date and then an amount look the same, but not with a year so long ago, or with no space between them.
    _number("FNR", rf"{_DAY}[.-]?{_MONTH}[.-]?(?:19\d\d|[4-9]\d){_GAP}?\d{{5}}"),
    _number("FNR", rf"{_DAY}[.-]{_MONTH}[.-]\d\d[.-]?\d{{5}}"),
    _however_grouped("FNR", rf"{_DAY}{_GAP}?[014589]{_GAP}?\d", _is_national_id),
    _however_grouped(
        "KONTO", rf"(?!{_YEAR}|\d\d00)\d{{4}}\D|\d{{3}}(?:{_GAP}\d{{3}}){{2}}{_GAP}\d\d", kontonr.is_valid
    ),
    _number("FNR", _digits(10, 12), after=_ID_LABELS),
    _number("FNR", r"\d{5}", after="personn(?:r|ummer)"),
    _number("TELEFON", _PHONE, after=_PHONE_LABELS),
    _number(
        "TELEFON", _PHONE, after=rf"(?:{_PHONE_LABELS})\D{{0,25}}{_PHONE}{_SPACE}?(?:[/,;]|eller|og)(?={_SPACE}?\d)"
    ),
    _number("TELEFON", rf"(?:[2-9]\d|\([2-9]\d\))(?:{_GAP}\d\d){{3}}|[2-9]\d\d{_GAP}\d\d{_GAP}\d{{3}}"),
    # Eight bare digits could be a date or a sum. They pass for a phone number unless round or called an amount.
    _number(_KEPT, r"\d{8}", after=rf"(?:{_AMOUNT_LABELS})\w{{0,15}}(?: 20\d\d)?:?(?: er| på)?(?={_SPACE}\d)"),
    _Shape("TELEFON", re.compile(rf"(?<!\d)(?:(?<!\d[.,])|(?<=\d{{8}},))(?P<value>{_BARE_PHONE})(?!\d|\.\d)")),
    _number("TELEFON", rf"(?<!\d{_SPACE}){_ODD_PHONE}"),
    _number("TELEFON", rf"(?<!\d{_SPACE})(?!{_YEAR})[2-9]\d{{3}}{_SPACE}(?!{_YEAR})\d{{4}}(?<!00)(?!{_SPACE}\d)"),
)


class Masks:
    """The placeholders of one call.

    They are numbered in order of appearance, so prompts that open alike are masked alike, in any process.
    """

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._values: dict[str, str] = {}
        self._counts: Counter[str] = Counter()

    def prompt(self, prompt: Prompt) -> Prompt:
        return Prompt(
            instructions=f"{self.hide(prompt.instructions)}\n\n{EXPLANATION}",
            shared=tuple(self.hide(part) for part in prompt.shared),
            question=self.hide(prompt.question),
        )

    def hide(self, text: str) -> str:
        return "\n".join(self._line(line) if _WORTH_A_LOOK.search(line) else line for line in text.split("\n"))

    def fill(self, text: str) -> str:
        """Models sometimes drop the brackets. A placeholder that was never given out is left as it is."""
        either = rf"\[({_PLACEHOLDER})\]|\b({_PLACEHOLDER})\b"
        return re.sub(either, lambda found: self._values.get(found[1] or found[2], found[0]), text)

    def _line(self, line: str) -> str:
        pieces, position = [], 0
        for start, end, kind in sorted(_claims(line)):
            pieces += [line[position:start], f"[{self._name(kind, line[start:end])}]"]
            position = end
        return "".join(pieces) + line[position:]

    def _name(self, kind: str, value: str) -> str:
        # One number in two spellings is one placeholder, so that the model can see that they agree.
        is_text = kind == "EPOST" or re.search(_PLACEHOLDER, value)
        same = value.casefold() if is_text else re.sub(r"^(?:\+47|0047)|[\W_]", "", value)
        if same not in self._names:
            self._counts[kind] += 1
            self._names[same] = f"{kind}_{self._counts[kind]}"
            self._values[self._names[same]] = value
        return self._names[same]


def _claims(line: str) -> Iterator[tuple[int, int, str]]:
    taken: set[int] = set()
    for shape in _SHAPES:
        for found in shape.pattern.finditer(line):
            start, end = found.span("value")
            if taken.isdisjoint(range(start, end)) and shape.holds(re.sub(r"[\W_]", "", found["value"])):
                taken.update(range(start, end))
                if shape.kind != _KEPT:
                    yield start, end, _kind(shape.kind, found["value"])


def _kind(kind: str, value: str) -> str:
    """Eleven bare digits are an account when they add up as one and open with no date of birth."""
    is_account = not re.match(_DAY + _MONTH, value) and kontonr.is_valid(value)
    return "KONTO" if kind == "FNR" and value.isdecimal() and is_account else kind
