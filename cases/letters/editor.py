"""What the page shows of a draft: the letter with her edits, and what she should know before it is final."""

from collections.abc import Iterator
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from cases.letters import pdf, writing
from cases.letters.composing import compose
from cases.letters.models import Draft, Kind
from cases.letters.sheets import Sheet
from cases.standing import standing_of
from lynus.accounts.models import User
from lynus.pages import worded
from lynus.refusal import Refusal
from procedures.steps import Outcome


def editor(draft: Draft, user: User) -> dict[str, Any]:
    """`left_over` is what she wrote in paragraphs that the letter no longer has."""
    context = {
        "draft": draft,
        "action": reverse(f"cases:{draft.kind}_letter", args=[draft.case_id]),
        "may_write": bool(user.roles[draft.case.unit] & set(writing.writers(draft.kind))),
        "may_finish": draft.kind != Kind.DECISION or not draft.case.is_open,
        "earlier": draft.case.letters.filter(kind=draft.kind).select_related("by").last(),
    }
    try:
        sheet = compose(draft).edited(draft.edits)
    except Refusal as refusal:
        return context | {"unavailable": worded(refusal), "left_over": _left_over(draft, set())}
    return context | {
        "sheet": sheet,
        "seen": writing.seen_of(draft),
        "left_over": _left_over(draft, {part.key for part in sheet.parts}),
        "warnings": [*_sheet_warnings(sheet), *_case_warnings(draft)],
    }


def _left_over(draft: Draft, keys: set[str]) -> dict[str, str]:
    return {key: text for key, text in draft.edits.items() if text and key not in keys}


def _sheet_warnings(sheet: Sheet) -> Iterator[str]:
    if not sheet.address:
        yield _("Brevet har ingen adresse. Skriv den inn under navnet hvis brevet skal i posten.")
    if not sheet.letterhead:
        yield _("Brevhodet sier ikke hvor søkeren skal svare. Den fagansvarlige legger inn adressen under Brevmal.")
    if lacking := pdf.unprintable(sheet):
        yield _("Disse tegnene blir til en rute i PDF-en: %(characters)s") % {"characters": " ".join(lacking[:20])}


def _case_warnings(draft: Draft) -> Iterator[str]:
    if draft.kind == Kind.DECISION and not draft.case.version.procedure.appeal_body:
        yield _("Rutinen har ingen klageinstans, så brevet navngir ingen. Den fagansvarlige kan legge den inn.")
    if draft.kind == Kind.REQUEST:
        standing = standing_of(draft.case)
        if not standing.complete:
            yield _("Ikke alle steg er godkjent. Gjør dem ferdige først, så får søkeren vite alt i ett brev.")
        for step in standing.with_outcome(Outcome.MISSING_INFORMATION):
            if not step.step.basis:
                yield _("Steg %(step)s har ingen hjemmel, og er derfor ikke med i brevet.") % {"step": step.position}
