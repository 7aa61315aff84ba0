"""What a purge leaves behind that may repeat the document, for her to see before she confirms."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from cases.models import Case, Document
from lynus.accounts.models import User


@dataclass(frozen=True)
class OwnWords:
    what: str
    by: User
    at: datetime
    text: str


def own_words_since(document: Document) -> list[OwnWords]:
    """What people have written since it came. That is their record and it stays, though it may repeat the document."""
    case, found = document.case, []
    for what, rows, columns in _written(case):
        for row in rows.filter(at__gte=document.at).select_related("by"):
            if text := " · ".join(filter(None, _texts(row, columns))):
                found.append(OwnWords(what, row.by, row.at, text))
    return sorted(found, key=lambda words: words.at)


def _written(case: Case) -> Iterator[tuple[str, QuerySet[Any], tuple[str, ...]]]:
    yield _("Vurdering av steg"), case.approvals.all(), ("calculation", "corrected", "reasons")
    yield _("Innstilling"), case.recommendations.all(), ("duration", "conditions", "reasons")
    yield _("Sendt tilbake"), case.sendbacks.all(), ("comment", "step_comments")
    yield _("Avslutning"), case.decisions.all(), ("note",)
    yield _("Inhabilitet"), case.recusals.all(), ("reasons",)
    yield _("Valg av regler"), case.transitions.all(), ("reasons",)
    yield _("Ferdig brev"), case.letters.all(), ("name",)


def _texts(row: object, columns: tuple[str, ...]) -> Iterator[str]:
    for value in (getattr(row, column) for column in columns):
        yield from value.values() if isinstance(value, dict) else [value]


def copies_of(document: Document, user: User) -> QuerySet[Case]:
    """An appeal starts with copies of its case's documents, and each copy is purged in its own case."""
    linked = Q(follows=document.case_id) | Q(pk=document.case.follows_id)
    return Case.objects.visible_to(user).filter(linked, documents__sha256=document.sha256)
