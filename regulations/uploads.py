"""A regulation on its way in: numbered, looked at, perhaps corrected, and only then kept."""

from django.db import transaction

from lynus import checksums
from lynus.accounts.models import Role, Unit, User
from lynus.refusal import Refusal
from regulations import editions, text_version
from regulations.models import Edition, Regulation, Upload
from regulations.paragraphs import Numbered
from regulations.reading import number


def upload(unit: Unit, name: str, content: bytes, *, by: User, regulation: Regulation | None = None) -> Upload:
    by.require(unit, Role.PROCEDURE_OWNER)
    text = text_version.as_text(number(name, content))
    return Upload.objects.create(unit=unit, regulation=regulation, name=name, content=content, text=text)


def numbered_of(upload: Upload) -> Numbered:
    return text_version.number(upload.text)


def seal(upload: Upload) -> str:
    """Stands for what the preview showed, so that nobody keeps or overwrites a text that she has not seen."""
    return checksums.of_bytes(upload.text.encode())


@transaction.atomic
def correct(upload: Upload, text: str, *, by: User, seen: str) -> None:
    upload = _locked(upload, by, seen)
    numbered = text_version.number(text)
    if not numbered.title:
        raise Refusal("Teksten mangler tittel. Skriv den øverst, etter tegnet # og et mellomrom.")
    if not numbered.paragraphs:
        raise Refusal("Teksten har ingen avsnitt. Skriv hvert avsnitt på sin egen linje.")
    if numbered != numbered_of(upload):
        upload.text, upload.corrected = text, True
        upload.save(update_fields=["text", "corrected"])


@transaction.atomic
def keep(upload: Upload, *, by: User, seen: str) -> Edition:
    upload = _locked(upload, by, seen)
    corrected = upload.text if upload.corrected else ""
    source = editions.Source(upload.name, bytes(upload.content), numbered_of(upload), corrected)
    upload.delete()
    if upload.regulation:
        return editions.keep_edition(upload.regulation, source, by=by)
    return editions.keep_regulation(upload.unit, source, by=by)


def discard(upload: Upload, *, by: User) -> None:
    by.require(upload.unit, Role.PROCEDURE_OWNER)
    upload.delete()


def _locked(upload: Upload, by: User, seen: str) -> Upload:
    by.require(upload.unit, Role.PROCEDURE_OWNER)
    current = Upload.objects.select_for_update().filter(pk=upload.pk).first()
    if current is None:
        raise Refusal("Dette regelverket er allerede lagret eller forkastet.")
    if seal(current) != seen:
        raise Refusal("Teksten er rettet siden du åpnet siden. Se over den, og prøv igjen.")
    return current
