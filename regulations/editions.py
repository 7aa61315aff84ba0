"""Keeps a numbered regulation as an edition, and loads editions back."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import lru_cache
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from lynus import checksums, files
from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.refusal import Refusal, gettext_noop
from regulations.models import Edition, Paragraph, Regulation
from regulations.paragraphs import Numbered
from regulations.reading import number
from regulations.rulebook import Rulebook

EDITION_ADDED = log.Action("edition.added", gettext_noop("%(who)s la inn %(record)s."))


class Source(NamedTuple):
    name: str
    content: bytes
    numbered: Numbered
    corrected: str = ""  # the text version that was numbered in the file's place


def add_regulation(unit: Unit, name: str, content: bytes, *, by: User) -> Edition:
    """Gives the edition that is there already, if the unit has one with the same title and paragraphs."""
    by.require(unit, Role.PROCEDURE_OWNER)
    return keep_regulation(unit, Source(name, content, number(name, content)), by=by)


def add_edition(regulation: Regulation, name: str, content: bytes, *, by: User) -> Edition:
    by.require(regulation.unit, Role.PROCEDURE_OWNER)
    return keep_edition(regulation, Source(name, content, number(name, content)), by=by)


@transaction.atomic
def keep_regulation(unit: Unit, source: Source, *, by: User) -> Edition:
    unit.lock()
    by.require(unit, Role.PROCEDURE_OWNER)
    title, checksum = source.numbered.title, source.numbered.checksum
    same = Edition.objects.filter(regulation__unit=unit, title=title, checksum=checksum).first()
    return same or keep_edition(Regulation.objects.create(unit=unit, title=title), source, by=by)


@transaction.atomic
def keep_edition(regulation: Regulation, source: Source, *, by: User) -> Edition:
    regulation.lock()
    by.require(regulation.unit, Role.PROCEDURE_OWNER)
    latest = regulation.editions.first()
    if latest and latest.checksum == source.numbered.checksum:
        raise Refusal(
            "Teksten er den samme som i utgave %(number)s, så det blir ingen ny utgave.", number=latest.number
        )
    with files.keeping(f"regulations/{regulation.pk}") as keep:
        edition = _store(regulation, latest.number + 1 if latest else 1, source, by, keep)
        regulation.title = edition.title
        regulation.save()
        log.record(EDITION_ADDED, edition, by=by)
    return edition


def _store(regulation: Regulation, number: int, source: Source, by: User, keep: Callable[[bytes], str]) -> Edition:
    corrected = source.corrected.encode()
    edition = regulation.editions.create(
        number=number,
        title=source.numbered.title,
        in_force=source.numbered.in_force,
        checksum=source.numbered.checksum,
        file_name=source.name,
        file_path=keep(source.content),
        file_sha256=checksums.of_bytes(source.content),
        corrected_path=keep(corrected) if corrected else "",
        corrected_sha256=checksums.of_bytes(corrected) if corrected else "",
        at=timezone.now(),
        by=by,
    )
    rows = (Paragraph(edition=edition, **asdict(paragraph)) for paragraph in source.numbered.paragraphs)
    Paragraph.objects.bulk_create(rows, batch_size=1000)
    return edition


@lru_cache(maxsize=32)
def numbered_of(edition: Edition) -> Numbered:
    """An edition never changes, so its rows are read once in each process."""
    numbered = edition.load()
    if numbered.checksum != edition.checksum:
        raise Refusal(
            "«%(title)s» er endret utenom Lynus. Be den som drifter Lynus kjøre «lynus verify».", title=edition.title
        )
    return numbered


def rulebook_of(editions: Iterable[Edition]) -> Rulebook:
    return _rulebook(frozenset(editions))


@lru_cache(maxsize=32)
def _rulebook(editions: frozenset[Edition]) -> Rulebook:
    return Rulebook(map(numbered_of, editions))
