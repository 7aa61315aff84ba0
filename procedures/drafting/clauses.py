"""Takes one of her sentences apart: the demand itself, and whom it applies to."""

import re
from dataclasses import dataclass

from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import spelled_out
from procedures.checks import Wanted

BRACKETS = re.compile(r"\s*\([^()]*\)")
EMPHASIS = re.compile(r"\*+|__")
# «De samlede kostnadene» has lost its article, and becomes «samlede kostnader».
DEFINITE_PLURAL = re.compile(r"^(\w+(?:de|te|la|ge|ne) \w{4,}[ea])ne\b")
ARROW = re.compile(r" ?(?:-+>|=>|→) ?")
PAUSE = re.compile(r"[,;] |: (?!\d|kr)| [-–—] |[.!] (?=[A-ZÆØÅ](?![A-ZÆØÅ]{2}))|\? ")


@dataclass(frozen=True)
class Demand:
    whole: str  # with her asides and exceptions
    main: str  # less brackets, opening words and the branch
    branch: str = ""

    @classmethod
    def of(cls, sentence: str) -> "Demand":
        sentence = cue("being_of_age").sub("minst 18 år", spelled_out(_in_prose(EMPHASIS.sub("", sentence))))
        whole = sentence if says("habit", sentence) else without("silence", sentence)  # both say «står ikke noe»
        branch, main = _branched(_unopened(without("silence", BRACKETS.sub("", sentence)).strip(" .!,;")))
        return cls(whole, main, _tidied(branch or _afterthought(whole)))

    @property
    def understood(self) -> bool:
        """False when some clause changes which value counts, or for whom: checking the rest alone would mislead."""
        rest = without("exemption", self.whole) if self.branch else self.whole
        return not (
            says("exception", rest) or says("exemption", rest) or says("each", without("cap_for_each", self.main))
        )


def parts(text: str) -> list[str]:
    return [part for part in PAUSE.split(text) if part.strip()]


def name_in(text: str) -> str:
    """The words that name a thing, less the grammar around them: «laget må ha en egenandel på» gives «egenandel»."""
    relative = cue("relative_clause").search(text, len(text) - len(text.lstrip()) + 1)
    own, kept = (text[: relative.start()], relative[0]) if relative and not says("modal", relative[0]) else (text, "")
    words = f"{without('grammar', own)} {kept}".strip(" ,.:;!?-–/").split()
    while words and (
        cue("link").fullmatch(words[0]) or cue("party").fullmatch(words[0]) or cue("copula").fullmatch(words[0])
    ):
        words.pop(0)
    while words and (
        cue("link").fullmatch(words[-1]) or cue("pronoun").fullmatch(words[-1]) or cue("copula").fullmatch(words[-1])
    ):
        words.pop()
    return uncapitalised(DEFINITE_PLURAL.sub(r"\1r", " ".join(words)))


def uncapitalised(name: str) -> str:
    """«SFO» keeps its capitals."""
    return name[:1].lower() + name[1:] if name[1:2].islower() else name


def _in_prose(text: str) -> str:
    """A table's row reads as «Alder minst 18 år, ved mottak», and «kart, foto og tegning» as one list."""
    first, *cells = [cell.strip() for cell in text.split("|") if cell.strip()] or [""]
    prose = f"{first} {', '.join(cells)}" if cells else text
    return cue("paper_in_a_list").sub(lambda paper: f"{paper[0][:-1]} og", cue("yes_leads_to").sub("", prose))


def _tidied(branch: str) -> str:
    """«For dem som leier, og bare da» gives «leier»."""
    opening = cue("branch_opening").match(branch)
    case = cue("minor").sub("under 18 år", without("emphasis", branch[opening.end() if opening else 0 :]))
    return "" if cue("no_case").fullmatch(case) else case  # «Når du har gjort det» holds for every applicant


def _afterthought(whole: str) -> str:
    """A branch that follows the demand: «(gjelder bare bedrifter)», «gjelder ikke nye medlemmer»."""
    words = cue("only_for").search(whole, 1) or cue("not_for").search(whole, 1)
    if not words or not re.search(r"[,(.]\s*(\w+ )?$|(?:kreves|krevst|trengs|trengst) $", whole[: words.start()]):
        return ""
    group = re.split(r"[,.;)]", whole[words.end() :])[0].strip()
    return f"ikke {group}" if group and says("denial", words[0]) else group


def _unopened(text: str) -> str:
    """Drops «Så sjekker jeg at» and «Glemte en ting:», but not a heading such as «Inntekt:»."""
    head, colon, rest = text.partition(": ")
    if (
        colon
        and says("modal", rest)
        and len(head.split()) > 2
        and not says("modal", head)
        and not says("conditional", head)
        and not cue("age_limit").match(head)
    ):
        text = rest
    if (habit := cue("habit").search(text)) and " at " in text[habit.end() :]:
        text = text[habit.end() :].partition(" at ")[2]
    while (opening := cue("opening").match(text)) and not cue("modal").match(rest := text[opening.end() :].lstrip()):
        text = rest
    return text


def _branched(text: str) -> tuple[str, str]:
    """Whom the sentence is for, and what it demands of them."""
    if headed := _under_a_heading(text):
        return headed
    modal = cue("main_modal").search(text, 1)
    if cue("if").match(text) or cue("inverted").match(text):
        modal = next((m for m in cue("modal").finditer(text) if text[: m.start()].endswith((", ", " så "))), modal)
    if (fronted := cue("fronted_case").match(text)) and not (modal and modal.start() <= fronted.end()):
        return fronted["case"].strip(" ,"), _unopened(text[fronted.end() :].strip(" ,"))
    return _around(modal, text) if modal else ("", text)


def _under_a_heading(text: str) -> tuple[str, str] | None:
    """«Bare for lag: ...», «Under 18 år: ...» and «leier de -> ...»."""
    heading, colon, rest = ARROW.sub(": ", text, count=1).partition(": ")
    if not colon or says("modal", heading.partition(" skal ")[0]):
        return None
    if only := cue("case_heading").match(heading):
        return heading[only.end() :].strip(), rest
    if _is_group(heading):
        return f"er {heading.lower()}", rest
    is_case = says("conditional", heading) or cue("age_limit").match(heading) or ARROW.search(text)
    demands = (says("attached", rest) or says("modal", rest)) and not says("refusal", rest)
    return (heading, rest) if is_case and demands else None


def _around(modal: re.Match[str], text: str) -> tuple[str, str]:
    before, demand = text[: modal.start()].removesuffix(" så ").strip(), text[modal.start() :]
    before, condition = before.rpartition(": ")[2] or before, cue("if").search(text)
    if condition and condition.start() < modal.start():
        return text[condition.end() : modal.start()].removesuffix(" så ").strip(" ,:"), demand
    if group := cue("those_who").match(before):
        return before[group.end() :].strip(" ,"), demand
    if cue("inverted").match(before) and _is_clause(before) and not says("weighing", demand):
        return before.strip(" ,:"), demand
    if _is_group(before) and not cue("passive").search(demand):
        return f"er {before.lower()}", demand
    if condition and len(parts(text[modal.start() : condition.start() + 1])) == 1 and text[condition.end() :].strip():
        return parts(text[condition.end() :])[0].strip(), text[: condition.start()].strip()
    return "", text


def _is_group(words: str) -> bool:
    return bool(cue("group").fullmatch(words)) and not says("known_paper", words)


def _is_clause(before: str) -> bool:
    """«Søker de som lag, må» opens with a verb, and «Søker må» with a noun."""
    return len(before.split()) > 2 or (len(before.split()) == 2 and not cue("party").match(before))


def wanted_as(name: str, label: str) -> Wanted | None:
    return Wanted(name=name, label=label.strip()) if label.strip() else None
