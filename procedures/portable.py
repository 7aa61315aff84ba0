"""Carries a procedure to another office as a folder of Markdown, and takes one in."""

import re
from collections.abc import Iterable
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.db import transaction
from django.template.loader import render_to_string
from django.utils import translation

from lynus.accounts.models import Role, Unit, User
from lynus.documents import archives
from lynus.documents.decoding import decode
from lynus.documents.opening import storable
from lynus.refusal import Refusal
from procedures import checklist_file, scanning
from procedures.authoring import adopt
from procedures.drafting import require_description
from procedures.models import Language, Note, Procedure
from procedures.publishing import draft_setup
from procedures.wording import shown
from regulations.editions import Source, keep_regulation
from regulations.reading import as_text, number
from regulations.rulebook import Rulebook

OVERVIEW, DESCRIPTION, STEPS, NOTES, MODELS = "rutine.md", "beskrivelse.md", "steg.md", "notater.md", "modeller.md"
REGULATION = "regelverk-"
_ACTIVE_NOTE = re.compile(r"^- (?P<sort>\w+): (?P<text>.+)\n  Kilde: (?P<source>.+)$", re.MULTILINE)


def export(procedure: Procedure) -> bytes:
    """The draft, as a ZIP. Nothing leaves unless every file is clean."""
    with translation.override("nb"):
        texts = _texts(procedure)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            _require_clean(name, text)
            archive.writestr(name, text)
    return packed.getvalue()


def _texts(procedure: Procedure) -> dict[str, str]:
    setup, rulebook = draft_setup(procedure), procedure.rulebook
    notes = procedure.notes.exclude(approved=None).select_related("successor")
    context = {"procedure": procedure, "setup": setup, "steps": shown(setup, rulebook), "notes": notes}
    return {
        DESCRIPTION: "\n".join(procedure.description.splitlines()) + "\n",
        **{name: render_to_string(f"procedures/export/{name}", context) for name in (OVERVIEW, NOTES, MODELS)},
        STEPS: checklist_file.dump(setup.checklist.steps, rulebook),
        **{f"{REGULATION}{n}.md": as_text(edition) for n, edition in enumerate(rulebook.editions.values(), 1)},
    }


def _require_clean(name: str, text: str) -> None:
    for line, what in scanning.finds(re.sub(r"(?m)^- Sjekksum: \w{64}$", "", text)):
        # A regulation is public and cannot be edited, and it may well say how to reach the office.
        if not name.startswith(REGULATION) or what in (scanning.NATIONAL_ID, scanning.KEY):
            raise Refusal(
                "Eksporten er stoppet: linje %(line)s i %(name)s har noe som ligner %(what)s. "
                "Ta det bort fra rutinen, og prøv igjen.",
                line=line,
                name=name,
                what=translation.gettext(what),
            )


def import_procedure(unit: Unit, uploads: Iterable[tuple[str, bytes]], *, by: User) -> tuple[Procedure, bool]:
    """The new draft, and whether its checklist has the checksum that the export states."""
    by.require(unit, Role.PROCEDURE_OWNER)
    files = _unpacked(uploads)
    sources = [Source(name, data, number(name, data)) for name, data in files.items() if name.startswith(REGULATION)]
    if not sources:
        raise _missing(f"{REGULATION}1.md")
    overview, notes = _text(files, OVERVIEW), _text(files, NOTES)
    steps = checklist_file.load(_text(files, STEPS), Rulebook(source.numbered for source in sources))
    procedure = _procedure(unit, overview, _text(files, DESCRIPTION))
    with transaction.atomic():
        adopt(procedure, [keep_regulation(unit, source, by=by) for source in sources], steps, by=by)
        _restore_origins(procedure, notes)
    return procedure, draft_setup(procedure).checklist.checksum == _stated("Sjekksum", overview)


def _unpacked(uploads: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """By file name alone, since a folder that is packed again gains a level."""
    files = [
        file
        for name, content in uploads
        for file in (archives.read(content).parts if is_zipfile(BytesIO(content)) else [(name, content)])
    ]
    named = {PurePosixPath(name).name.lower(): content for name, content in files}
    if len(named) < len(files):
        raise Refusal("To av filene har samme navn. Importer én rutine om gangen.")
    return named


def _text(files: dict[str, bytes], name: str) -> str:
    if name not in files:
        raise _missing(name)
    return "\n".join(map(storable, decode(files[name]).splitlines()))


def _missing(name: str) -> Refusal:
    return Refusal("Fant ikke %(name)s. Velg ZIP-filen fra eksporten, eller alle filene i mappen.", name=name)


def _procedure(unit: Unit, overview: str, description: str) -> Procedure:
    require_description(description)
    if not (title := _stated("Navn", overview)):
        raise Refusal("%(name)s mangler linjen «- Navn:». Legg den til, og prøv igjen.", name=OVERVIEW)
    # Second review is not carried: switching it off is each office's own decision, and goes in its log.
    language = Language.NYNORSK if _stated("Målform", overview).lower() == "nynorsk" else Language.BOKMAL
    appeal_body = _stated("Klageinstans", overview)
    return Procedure(unit=unit, title=title, description=description, language=language, appeal_body=appeal_body)


def _stated(key: str, text: str) -> str:
    found = re.search(rf"(?im)^\W*{key}:(.*)", text)
    return found[1].strip()[:200] if found else ""


def _restore_origins(procedure: Procedure, notes: str) -> None:
    with translation.override("nb"):
        sorts = {str(sort.label): sort for sort in Note.Sort}
    for note in _ACTIVE_NOTE.finditer(notes):
        sort = sorts.get(note["sort"], Note.Sort.RULE)
        procedure.notes.filter(text=note["text"]).update(sort=sort, source=note["source"][:200])
