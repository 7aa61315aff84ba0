"""From a draft to a final letter. Lynus keeps the files and sends nothing."""

from dataclasses import asdict, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import override

from cases import handling, storing
from cases.letters import pdf, word
from cases.letters.addresses import address_for
from cases.letters.composing import compose
from cases.letters.models import Draft, Kind, Letter
from cases.letters.sheets import Sheet
from cases.letters.wording import DEFAULTS
from cases.models import Case, State
from cases.models.cases import OPEN
from cases.standing import standing_of
from lynus import checksums
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.audit.models import Event
from lynus.refusal import Refusal

EDITED = log.Action("letter.edited", "%(who)s endret utkastet til et brev.")
PREVIEWED = log.Action("letter.previewed", "%(who)s lastet ned utkastet til et brev.")
FINISHED = log.Action("letter.finished", "%(who)s ferdigstilte %(record)s.")
FETCHED = log.Action("letter.fetched", "%(who)s lastet ned %(record)s.")

TIME_TO_REPLY = timedelta(weeks=3)


def writers(kind: str) -> tuple[Role, ...]:
    return (Role.CASEWORKER, Role.DECISION_MAKER) if kind == Kind.DECISION else (Role.CASEWORKER,)


def draft_of(case: Case, kind: Kind) -> Draft:
    """The saved draft, or one that is as Lynus would begin it."""
    if saved := case.letter_drafts.filter(kind=kind).first():
        return saved
    due = None if kind == Kind.DECISION else timezone.localdate() + TIME_TO_REPLY
    return Draft(case=case, kind=kind, language=case.version.procedure.language, address=address_for(case), due=due)


def seen_of(draft: Draft) -> str:
    """Names the letter that the case gives, and the saved draft that her typing started from."""
    return f"{_letter_checksum(draft)} {_saved_checksum(draft)}"


def take_in_others_edits(draft: Draft, user: User) -> None:
    """For a form that was refused. Where both have written, the other's text is kept beside the letter."""
    if saved := _saved_by_another(draft, user):
        both = {f"{key}-other": text for key, text in saved.edits.items() if draft.edits.get(key, text) != text}
        draft.edits, draft.address = saved.edits | both | draft.edits, draft.address or saved.address


@transaction.atomic
def save(draft: Draft, *, by: User, seen: str, language: str = "") -> None:
    """Keeps her edits, and goes over to `language` if there is one."""
    _enter(draft, by, seen)
    draft.language = language or draft.language
    typed = {name: getattr(draft, name) for name in ("language", "address", "due", "edits")}
    saved, _ = draft.case.letter_drafts.update_or_create(kind=draft.kind, defaults=typed)
    # The page saves at every pause in her typing. One event tells of a stretch of them.
    last = Event.objects.filter(chain=draft.case_id).latest("position")
    if (last.action, last.record_id, last.by_id) != (EDITED.name, saved.pk, by.pk):
        log.record(EDITED, saved, by=by)


def preview(draft: Draft, *, by: User, seen: str) -> bytes:
    """The PDF as it would be, marked as a draft."""
    with transaction.atomic():
        save(draft, by=by, seen=seen)
        log.record(PREVIEWED, draft.case, by=by)
        sheet = compose(draft).edited(draft.edits).printed()
    return pdf.render(replace(sheet, title=f"{DEFAULTS['draft'][draft.language]}: {sheet.title}"))


@transaction.atomic
def finish(draft: Draft, *, by: User, seen: str) -> Letter:
    """A request for information also puts the case on hold until its due date."""
    case = draft.case
    _enter(draft, by, seen)
    sheet = compose(draft).edited(draft.edits)
    _require_ready(draft, sheet)
    letter = _keep(draft, sheet.printed(), by)
    case.letter_drafts.filter(kind=draft.kind).delete()
    if draft.kind == Kind.REQUEST and draft.due:
        handling.hold(case, draft.due, by=by)
    return letter


@transaction.atomic
def fetch(letter: Letter, ending: str, *, by: User) -> tuple[str, bytes]:
    log.record(FETCHED, letter, by=by)
    return letter.file(ending)


def _enter(draft: Draft, by: User, seen: str) -> None:
    draft.case.enter(by, *writers(draft.kind), states=(*OPEN, State.CLOSED))
    letter, _, saved = seen.partition(" ")
    if saved != _saved_checksum(draft) and _saved_by_another(draft, by):
        raise Refusal("En kollega har endret utkastet. Velg «Lagre utkastet», og les brevet med begges tekst.")
    if letter != _letter_checksum(draft):
        raise Refusal("Saken eller brevet er endret siden du åpnet siden. Det du skrev, står her. Les brevet på nytt.")


def _saved(draft: Draft) -> Draft | None:
    return draft.case.letter_drafts.filter(kind=draft.kind).first()


def _saved_by_another(draft: Draft, user: User) -> Draft | None:
    saved = _saved(draft)
    return saved if saved and Event.objects.filter(record_id=saved.pk).latest("position").by_id != user.pk else None


def _saved_checksum(draft: Draft) -> str:
    saved = _saved(draft)
    return saved.digest("") if saved else ""


def _letter_checksum(draft: Draft) -> str:
    """The count keeps a form that is sent twice to one letter."""
    case = draft.case
    with override(None):  # the names of the paragraphs follow the page's language
        sheet = compose(Draft(case=case, kind=draft.kind, language=draft.language))
    return checksums.of_json([asdict(sheet), standing_of(case).grounds, case.letters.filter(kind=draft.kind).count()])


def _require_ready(draft: Draft, sheet: Sheet) -> None:
    if draft.kind == Kind.DECISION and draft.case.is_open:
        raise Refusal("Vedtaksbrevet kan først ferdigstilles når vedtaket er fattet.")
    if draft.kind != Kind.DECISION and (draft.due is None or draft.due <= timezone.localdate()):
        raise Refusal("Datoen i brevet må være senere enn i dag. Velg en ny dato.")
    for part in sheet.parts:
        if part.required and not part.text:
            raise Refusal("Avsnittet «%(name)s» er tomt. Søkeren har krav på det, så skriv noe der.", name=part.name)


def _keep(draft: Draft, sheet: Sheet, by: User) -> Letter:
    case, as_pdf, as_docx = draft.case, pdf.render(sheet), word.render(sheet)
    with override("nb"):
        name = f"{case} brev {case.letters.count() + 1} {Kind(draft.kind).label}".replace("/", "-").lower()
    with storing.keeping(case) as keep:
        pdf_path, docx_path = keep(as_pdf), keep(as_docx)
    letter = case.letters.create(
        by=by,
        kind=draft.kind,
        language=draft.language,
        name=name,
        address=sheet.address,
        due=draft.due,
        pdf_path=pdf_path,
        pdf_sha256=checksums.of_bytes(as_pdf),
        docx_path=docx_path,
        docx_sha256=checksums.of_bytes(as_docx),
    )
    log.record(FINISHED, letter, by=by)
    return letter
