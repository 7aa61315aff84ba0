"""Keeps every call to a model for the auditor, whatever becomes of the step."""

from dataclasses import dataclass

from django.db import transaction
from pydantic import BaseModel

from cases.models import Case, Exchange
from cases.models.cases import DISPOSED, PURGED
from lynus.audit import log
from lynus.audit.models import Event
from lynus.providers import calls

ASKED = log.Action("model.asked", "Lynus spurte en språkmodell om steg %(step)s.")


@dataclass(frozen=True)
class Witnessed:
    """A `Model` that keeps what passes through it."""

    model: calls.Model
    case: Case  # as it was when its documents were fetched
    position: int
    choice: calls.Choice

    @property
    def context_tokens(self) -> int:
        return self.model.context_tokens

    def judged(self, passed: bool) -> None:
        self.model.judged(passed)

    def ask(self, prompt: calls.Prompt, schema: type[BaseModel]) -> calls.Reply:
        try:
            reply = self.model.ask(prompt, schema)
        except calls.Unanswered as failure:
            if failure.exchange:
                self._keep(failure.exchange)
            raise
        self._keep(reply.exchange)
        return reply

    @transaction.atomic
    def _keep(self, exchange: calls.Exchange) -> None:
        case, position = self.case, self.position
        texts = {"sent": _storable(exchange.sent), "received": _storable(exchange.received)}
        kept = Exchange(case=case, position=position, model=str(self.choice), **texts)
        log.record(ASKED, kept, by=None, step=position)
        # The case is locked now. What has been erased since the documents were fetched may stand in the prompt.
        if Event.objects.filter(chain=case.pk, position__gt=case.log_length, action__in=[PURGED, DISPOSED]).exists():
            transaction.set_rollback(True)
        else:
            kept.save()


def _storable(text: str) -> str:
    """PostgreSQL refuses NUL, and half a surrogate pair cannot be encoded; the auditor sees their escapes."""
    return text.replace("\0", "\\x00").encode(errors="backslashreplace").decode()
