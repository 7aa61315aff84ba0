"""Where a case's text is held. A table joins by having a foreign key named `case`."""

import json
from collections.abc import Iterable
from graphlib import TopologicalSorter
from typing import Any
from uuid import UUID

from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import models

from cases.models import Case
from cases.models.cases import DISPOSED
from lynus.audit.models import Guarded

Table = type[models.Model]
TEXT = (models.CharField, models.TextField, models.JSONField, models.BinaryField)


def tables() -> list[Table]:
    """Each comes before those that it points to, so they can be emptied in this order."""
    keys = (key for key in Case._meta.get_fields(include_hidden=True) if isinstance(key, models.ForeignObjectRel))
    found = [key.field.model for key in keys if key.field.name == "case"]
    pointing = {table: [other for other in found if other is not table and _points(other, table)] for table in found}
    return list(TopologicalSorter(pointing).static_order())


def rows_in(table: Table, case: Case) -> models.QuerySet[Any]:
    return table._base_manager.filter(case=case)


def paths_of(case_id: UUID) -> set[str]:
    """The stored files that its rows name, each in a column whose name ends in "path"."""
    columns = [(table, field.name) for table in tables() for field in table._meta.concrete_fields]
    return {
        path
        for table, column in columns
        if column.endswith("path")
        for path in table._base_manager.filter(case=case_id).values_list(column, flat=True)
    }


def erased_by(action: str, case: Case) -> list[models.QuerySet[Any]]:
    return [rows_in(table, case) for table in tables() if action in _erasing_actions(table)]


def _points(table: Table, target: Table) -> bool:
    return any(field.related_model is target for field in table._meta.concrete_fields)


def _erasing_actions(table: Table) -> tuple[str, ...]:
    """A plain table need not say that its text goes at disposal."""
    holds_text = any(isinstance(field, TEXT) for field in table._meta.concrete_fields)
    unsaid = (DISPOSED,) if holds_text and not issubclass(table, Guarded) else ()
    return (*getattr(table, "erased_by", ()), *unsaid)


def forget_messages(names: Iterable[str]) -> None:
    """A message that nobody has been shown yet lies in a session, and can name a file or the applicant."""
    spelled = [json.dumps(name)[1:-1] for name in names]
    SessionStore.clear_expired()
    for session in Session.objects.iterator():
        held = session.get_decoded()
        waiting = held.pop(SessionStorage.session_key, "")
        if any(name in waiting for name in spelled):
            Session.objects.filter(pk=session.pk).update(session_data=SessionStore().encode(held))
