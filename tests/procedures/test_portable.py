import os
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest

from lynus.accounts.models import Role
from lynus.providers.calls import Choice
from lynus.refusal import Refusal
from procedures.authoring import change_settings, choose_models, describe
from procedures.models import Procedure
from procedures.notes import approve_note, supersede_note, write_note
from procedures.portable import export, import_procedure
from procedures.publishing import draft_setup
from procedures.steps import Hint, Outcome, WhenOutcome
from regulations.models import Regulation
from tests.factories import UnitFactory, member
from tests.procedures.office import edit
from tests.procedures.scheme import DESCRIPTION

ANOTHER_INSTALLATION = """
import sys, django
django.setup()
from django.core.management import call_command
call_command("migrate", verbosity=0)
from lynus.accounts.models import Role
from procedures.portable import import_procedure
from procedures.publishing import publish
from tests.factories import UnitFactory, member
unit = UnitFactory()
owner = member(unit, Role.PROCEDURE_OWNER)
procedure, _ = import_procedure(unit, [("rutine.zip", sys.stdin.buffer.read())], by=owner)
version = publish(procedure, by=owner)
print(version.checklist_checksum, version.checksum)
"""


@pytest.fixture
def taught(procedure, user):
    edit(procedure, 1, user, hints=(Hint(words="Økonomiplan"),), applies=WhenOutcome(step="1", outcome=Outcome.MET))
    note = write_note(procedure, "2", "inference", "Regneark holder.", "Fagmøte", by=user)
    approve_note(note, by=user)
    supersede_note(note, "Klagesak", "Budsjett & plan må være <signert>.", by=user)
    choose_models(procedure, Choice(provider="Leverandøren", model="stor"), {}, by=user)
    change_settings(procedure, language="nn", appeal_body="Klagenemnda", second_review=True, by=user)
    return procedure


def files_of(procedure):
    archive = ZipFile(BytesIO(export(procedure)))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def imported(files, encoding="utf-8"):
    unit = UnitFactory()
    uploads = [(f"mappe/{name}", text.encode(encoding)) for name, text in files.items()]
    return import_procedure(unit, uploads, by=member(unit, Role.PROCEDURE_OWNER))


def test_another_installation_gets_the_same_checklist_checksum(taught, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    environment |= {"LYNUS_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "lynus.settings"}
    command = [sys.executable, "-c", ANOTHER_INSTALLATION]
    printed = subprocess.run(command, input=export(taught), env=environment, stdout=subprocess.PIPE, check=True).stdout
    checklist, version = printed.decode().split()
    assert checklist == draft_setup(taught).checklist.checksum
    assert version != draft_setup(taught).checksum


def test_the_model_settings_stand_in_one_file(taught):
    assert [name for name, text in files_of(taught).items() if "Leverandøren" in text] == ["modeller.md"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_the_folder_is_imported_as_an_editor_saved_it(taught, encoding):
    copy, same = imported({name: text.replace("\n", "\r\n") for name, text in files_of(taught).items()}, encoding)
    assert same
    assert (copy.title, copy.language, copy.appeal_body, copy.model) == (taught.title, "nn", "Klagenemnda", None)
    assert list(copy.notes.values_list("sort", "source")) == [("inference", "Klagesak")]


def test_an_edited_export_is_imported_and_said_to_differ(procedure):
    copy, same = imported({name: text.replace("30 000", "45 000") for name, text in files_of(procedure).items()})
    assert not same
    assert len(copy.steps) == 3


@pytest.mark.parametrize("lost", ["steg.md", "rutine.md", "regelverk-1.md"])
def test_an_incomplete_folder_leaves_nothing_behind(procedure, lost):
    with pytest.raises(Refusal, match=f"Fant ikke {lost}"):
        imported({name: text for name, text in files_of(procedure).items() if name != lost})
    assert Procedure.objects.count() == Regulation.objects.count() == 1


@pytest.mark.parametrize(
    ("secret", "what"),
    [
        ("01819012345", "fødselsnummer"),
        ("kari@example.org", "e-postadresse"),
        ("tlf. 912 34 567", "telefonnummer"),
        ("sk-" + "a1" * 12, "nøkkel"),
        ("passordet er sommer2027", "passord"),
        ("0f" * 16, "nøkkel"),
    ],
)
def test_the_export_stops_on_a_find_and_does_not_repeat_it(procedure, user, secret, what):
    describe(procedure, procedure.title, f"{DESCRIPTION}\nHusk {secret}", by=user)
    with pytest.raises(Refusal, match=rf"linje 2 i beskrivelse\.md .*{what}") as refusal:
        export(procedure)
    assert secret not in str(refusal.value)
