"""Installs the triggers after every migration."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AuditConfig(AppConfig):
    name = "lynus.audit"

    def ready(self) -> None:
        # Not in a migration: SQLite silently drops a table's triggers when a later migration rebuilds it.
        post_migrate.connect(install_triggers, sender=self)


def install_triggers(using: str, **_: Any) -> None:
    from lynus.audit import triggers

    triggers.install(using)
