"""Cases that have been through every turn, and a search for their words in all that Lynus stores."""

import subprocess
from email.message import EmailMessage
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import transaction

from cases import deciding, handling
from cases.archive import disposing, purging
from cases.archive.case_file import case_file
from cases.learning.models import Transition
from cases.letters.wording import change_stationery
from cases.models import Exchange
from cases.opening import add_documents
from cases.runs.exchanges import ASKED
from cases.runs.runner import drain_here
from lynus.accounts.models import Role
from lynus.audit import log
from tests.cases import scenes
from tests.cases.letters import desk
from tests.factories import member


def add(case, user, files):
    add_documents(case, scenes.documents(files), by=user)
    drain_here()
    return case.documents.get(name=next(iter(files)))


@transaction.atomic
def exchange(case, sent, received="{}"):
    row = Exchange.objects.create(case=case, position=1, model="prøvemodell", sent=sent, received=received)
    log.record(ASKED, row, by=None, step=1)
    return row


def mail_with(attachments):
    mail = EmailMessage()
    mail["Subject"] = "Søknad om sykkelskur"
    mail.set_content(scenes.APPLICATION)
    for name, text in attachments.items():
        mail.add_attachment(text.encode(), maintype="text", subtype="plain", filename=name)
    return mail.as_bytes()


def whole_life(procedure, user, word="Tindebakken"):
    """A closed case with a row of each kind, and `word` in every place that takes text."""
    unit, second = procedure.unit, member(procedure.unit, Role.DECISION_MAKER)
    files = {f"{word}.txt": scenes.APPLICATION.replace("Åsen", word), "tegning.txt": scenes.DRAWING + word}
    case = scenes.reviewed(procedure, user, files=files, applicant=f"{word} borettslag")
    exchange(case, f"[A3] {word}", f"Tilbakeholdt svar om {word}")
    scenes.approve_step(case, "4", user, reasons=f"Hele {word} får nytte av det.")
    handling.recuse(case, f"Jeg bor i {word}.", by=member(unit, Role.REVIEWER))
    with transaction.atomic():
        kept = Transition.objects.create(
            case=case, by=user, old=case.version, new=case.version, moved=False, reasons=word
        )
        log.record(log.Action("test.transition", "%(who)s valgte regler."), kept, by=user)
    first = scenes.recommend(case, user, amount=15000, conditions=f"{word} sender regnskap.")
    deciding.send_back(case, f"Se på {word} igjen.", {"1": word}, by=second, seen=first.pk)
    deciding.decide(case, by=second, seen=scenes.recommend(case, user, amount=12000, reasons=word).pk)
    if not unit.stationery.exists():
        change_stationery(unit, unit.name, "Torget 1", "post@example.org", {}, by=user, seen="0")
    desk.finished(case, user, address=f"{word} 1")
    case_file(case, by=user)
    return case


def purge(document, user):
    if not document.case.is_open:
        purging.ask_for_purge(document, by=member(document.case.unit, Role.DECISION_MAKER))
    purging.purge(document, by=user)


def dispose(case, user, reasons="Fristen i kassasjonsplanen er ute."):
    request = disposing.ask_for_disposal(case, reasons, by=user)
    return disposing.dispose(case, by=member(case.unit, Role.DECISION_MAKER), seen=request.pk)


def holding(word):
    """The tables and the files that hold the word. With SQLite, its own file and WAL are among those files."""
    word = word.casefold()
    tables = [
        model._meta.db_table for model in apps.get_models() if word in str([*model._base_manager.values()]).casefold()
    ]
    return tables + [name for name, content in _stored() if word.encode() in content.lower()]


def _stored():
    # Closing any descriptor of SQLite's files would drop this process's locks on them, so another process reads.
    for path in filter(Path.is_file, settings.HOME.rglob("*")):
        read = subprocess.check_output(["cat", path]) if "sqlite3" in path.name else path.read_bytes()
        yield path.name, read
