"""A case in one ZIP, which can be read without Lynus and verified without the database."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from django.db import models, transaction
from django.utils.translation import gettext as _
from django.utils.translation import override

from cases.archive import holdings
from cases.archive.models import Export
from cases.archive.overview import Member, overview
from cases.models import Case, Exchange, Prose, State
from cases.models.cases import OPEN, PURGED, READERS
from lynus import files, home
from lynus.accounts.models import Role, User
from lynus.audit import bundles, log, verification
from lynus.audit.models import Event, Sealed
from lynus.audit.snapshots import snapshot
from lynus.refusal import Refusal
from procedures import checklist_file
from procedures.models import ProcedureVersion
from regulations.editions import numbered_of
from regulations.models import Edition
from regulations.reading import as_text

EXPORTED = log.Action("case.exported", "%(who)s lastet ned saksmappen.")
AUDITED = log.Action("case.exported_whole", "%(who)s lastet ned saksmappen, med det som er sendt til språkmodeller.")

STATES = (*OPEN, State.CLOSED)
STYLESHEET = home.PACKAGE / "static/lynus/lynus.css"
LONGEST_NAME = 80  # characters; Windows unpacks no path over 260


def case_file(case: Case, *, by: User) -> bytes:
    """Only an auditor's has the exchanges with models: they hold the replies that were withheld."""
    by.require(case.unit, *READERS)
    audited = by.units(Role.AUDITOR).contains(case.unit)
    read, members = _gather(case, audited)
    with transaction.atomic():
        case.enter(by, *READERS, states=STATES)
        if members is None or Event.objects.filter(chain=case.pk, position__gt=read, action=PURGED).exists():
            raise Refusal("Et dokument ble nettopp slettet fra saken. Prøv igjen.")
        export = Export.objects.create(case=case, by=by, contents=bundles.contents_of(members))
        seal = log.record(AUDITED if audited else EXPORTED, export, by=by)
    return bundles.pack(members, seal, export)


def name_of(case: Case) -> str:
    return f"saksmappe-{case.year}-{case.serial}.zip"


def _gather(case: Case, audited: bool) -> tuple[int, dict[str, bytes] | None]:
    """The files, and how long the log was then. Nobody waits for a lock meanwhile."""
    _require_intact(verification.chain_breaks(Case, [case.pk]))
    with snapshot():
        case = Case.objects.get(pk=case.pk)
        try:
            with override(case.version.procedure.language):  # the archive gets the same copy whoever fetches it
                return case.log_length, _members(case, audited)
        except FileNotFoundError:
            return case.log_length, None


def _require_intact(breaks: Iterator[str]) -> None:
    """The seal must not vouch for what has been changed behind the triggers."""
    if next(breaks, None):
        raise Refusal("Noe i saken er endret utenom Lynus. Be den som drifter Lynus kjøre «lynus verify».")


def _members(case: Case, audited: bool) -> dict[str, bytes]:
    rows = _records(case, audited)
    used = {pk for row in rows for name in ("version_id", "old_id", "new_id") if (pk := getattr(row, name, None))}
    versions = ProcedureVersion.objects.filter(pk__in=used).order_by("number")
    ids = {pk for version in versions for pk in version.edition_ids}
    editions = Edition.objects.filter(pk__in=ids).order_by("title", "number")
    groups = {
        _("Dokumenter"): list(_documents(case)),
        _("Brev"): list(_letters(case)),
        _("Rutine og regelverk"): [*map(_version, versions), *_editions(editions)],
        _("Det som er sendt til språkmodeller"): list(_exchanges(case)) if audited else [],
    }
    page = overview(case, groups)
    return {
        "index.html": page.encode(),
        "lynus.css": STYLESHEET.read_bytes(),
        **{member.path: member.content for group in groups.values() for member in group},
        bundles.RECORDS: bundles.records_file(case, [*rows, *versions, *editions]),
    }


def _records(case: Case, audited: bool) -> list[models.Model]:
    tables = (table for table in holdings.tables() if issubclass(table, Sealed | Prose))
    return [
        case,
        *(row for table in tables if audited or table is not Exchange for row in holdings.rows_in(table, case)),
    ]


def _documents(case: Case) -> Iterator[Member]:
    for number, document in enumerate(case.documents.defer("blocks"), 1):
        yield Member(document.name, _path("dokumenter", number, document.name), files.fetch(document.path))


def _letters(case: Case) -> Iterator[Member]:
    for number, letter in enumerate(case.letters.all(), 1):
        yield from (Member(name, _path("brev", number, name), content) for name, content in letter.files())


def _version(version: ProcedureVersion) -> Member:
    text = checklist_file.dump(version.setup.checklist.steps, version.rulebook)
    return Member(f"{version.procedure.title}, {version}", f"rutine/versjon-{version.number}.txt", text.encode())


def _editions(editions: Iterable[Edition]) -> Iterator[Member]:
    for number, edition in enumerate(editions, 1):
        _require_intact(edition.breaks())
        yield Member(str(edition), _path("regelverk", number, "nummerert.txt"), as_text(numbered_of(edition)).encode())
        original = _path("regelverk", number, f"original-{edition.file_name}")
        yield Member(
            _("Originalfilen %(name)s") % {"name": edition.file_name}, original, files.fetch(edition.file_path)
        )


def _exchanges(case: Case) -> Iterator[Member]:
    for number, exchange in enumerate(case.exchanges.all(), 1):
        for name, text in {"sendt": exchange.sent, "mottatt": exchange.received}.items():
            path = _path("modellkall", number, f"steg-{exchange.position}-{name}.txt")
            yield Member(f"{PurePosixPath(path).name} ({exchange.model})", path, text.encode())


def _path(folder: str, number: int, name: str) -> str:
    """A name that unpacks on every system, inside its folder, and that no other file has."""
    plain = PurePosixPath(re.sub(r"[^\w.,() -]", "_", PurePosixPath(name).name))
    return f"{folder}/{number:02}-{plain.stem[:LONGEST_NAME]}{plain.suffix[:10]}".rstrip(". ")
