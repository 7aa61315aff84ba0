import json
import os
import subprocess
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZipFile

import lxml.html
import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.urls import reverse

from cases.archive import case_file as exporting
from cases.archive.case_file import case_file
from cases.archive.purging import purge
from lynus import checksums
from lynus.accounts.models import Role
from lynus.audit import bundles, log, verification
from lynus.refusal import Refusal
from tests import processes
from tests.cases import scenes
from tests.cases.archive import lives
from tests.factories import member
from tests.tampering import behind_the_triggers


def unpacked(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def fault_in(tmp_path):
    def check(members):
        with ZipFile(tmp_path / "sak.zip", "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return bundles.check(tmp_path / "sak.zip").fault

    return check


def with_new_manifest(members):
    lines = (f"{checksums.of_bytes(data)}  {name}\n" for name, data in members.items() if name != bundles.MANIFEST)
    return members | {bundles.MANIFEST: "".join(lines).encode()}


def test_it_holds_the_whole_case_and_can_be_read_without_lynus(procedure, user, browser_of, tmp_path):
    case = lives.whole_life(procedure, user)
    response = browser_of(user).get(reverse("cases:case_file", args=[case.pk]))
    members = unpacked(response.getvalue())

    assert members["dokumenter/02-tegning.txt"].decode().startswith(scenes.DRAWING)
    assert members["regelverk/01-original-forskrift.md"].decode() == scenes.REGULATION
    assert "Kom søknaden i tide?" in members["rutine/versjon-1.txt"].decode()
    assert {content for _, content in case.letters.get().files()} <= set(members.values())
    page = lxml.html.fromstring(members["index.html"].decode())
    for words in ("Innvilget", "Se på Tindebakken igjen.", "Hele Tindebakken", "fattet vedtak", "inntil 20 000 kroner"):
        assert words in page.text_content()
    linked = {unquote(link) for _, _, link, _ in page.iterlinks()}
    assert linked == set(members) - {"index.html", bundles.MANIFEST, bundles.LOG, bundles.RECORDS}
    kinds = {record["type"].partition(".")[2] for record in json.loads(members[bundles.RECORDS])}
    assert kinds >= {"proposal", "prose", "approval", "recommendation", "decision", "procedureversion", "edition"}
    assert members[bundles.MANIFEST] == with_new_manifest(members)[bundles.MANIFEST]
    assert "lastet ned saksmappen" in log.lines(case)[0].sentence
    assert list(verification.breaks()) == []


def test_only_an_auditors_has_the_withheld_replies(procedure, unit, user, fault_in):
    case = lives.whole_life(procedure, user)
    for role in (Role.CASEWORKER, Role.AUDITOR):
        members = unpacked(case_file(case, by=member(unit, role)))
        assert (b"Tilbakeholdt svar" in b"".join(members.values())) == (role == Role.AUDITOR)
        assert fault_in(members) is None
    for outsider in (member(unit, Role.ADMINISTRATOR), case.recusals.get().by):
        with pytest.raises(PermissionDenied):
            case_file(case, by=outsider)


def test_an_applicants_file_name_stays_a_name(procedure, user):
    names = ["a/<img src=x>:?.txt", "b/<img src=x>:?.txt", "å" * 300 + ".txt", "#1 %20.txt"]
    case = scenes.opened(procedure, user, files={name: f"Tekst {n}" for n, name in enumerate(names)})
    members = unpacked(case_file(case, by=user))
    paths = [path for path in members if path.startswith("dokumenter/")]
    assert len(paths) == 4 and all(len(path) < 120 and not set(path) & set("<>:?#") for path in paths)
    assert b"<img" not in members["index.html"]


def test_any_change_to_it_is_found(procedure, user, fault_in):
    members = unpacked(case_file(lives.whole_life(procedure, user), by=user))
    assert fault_in(members | {"dokumenter/": b""}) is None
    for name in members:
        assert fault_in({other: data for other, data in members.items() if other != name}), name
        assert fault_in(members | {name: members[name] + b"x"}), name
        if name != bundles.MANIFEST:
            assert fault_in(with_new_manifest(members | {name: members[name] + b"x"})), name
    assert "lagt til" in fault_in(members | {"dokumenter/ny.txt": b"x"})

    records = members[bundles.RECORDS].replace(b"1.2E+4", b"9.2E+4")
    assert "cases.recommendation" in fault_in(with_new_manifest(members | {bundles.RECORDS: records}))
    whole = json.loads(members[bundles.LOG])
    events = whole["events"]
    moved = [events[0] | {"at": "2020-01-01 00:00:00+00:00"}, *events[1:]]
    for changed, fault in ((events[:-1], "kuttet"), (events[:2] + events[3:], "fjernet"), (moved, "endret")):
        rewritten = json.dumps(whole | {"events": changed}).encode()
        assert fault in fault_in(with_new_manifest(members | {bundles.LOG: rewritten}))


def test_it_verifies_on_another_machine_and_its_head_can_be_held_against_the_log(case, user, tmp_path):
    (tmp_path / "sak.zip").write_bytes(case_file(case, by=user))
    elsewhere = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    command = [*processes.MANAGE, "verify", tmp_path / "sak.zip", "--write-heads", tmp_path / "hode.txt"]
    done = subprocess.run(command, env=elsewhere | {"LYNUS_HOME": str(tmp_path / "tom")}, capture_output=True)
    case.refresh_from_db()
    assert (done.returncode, case.log_head in done.stdout.decode()) == (0, True)
    assert case.log_head in (tmp_path / "hode.txt").read_text()
    call_command("verify", "--heads", tmp_path / "hode.txt")


@pytest.mark.parametrize("content", [b"", b"ikke zip", b"PK\x05\x06" + bytes(18)])
def test_another_kind_of_file_is_refused(content, tmp_path):
    (tmp_path / "noe.zip").write_bytes(content)
    with pytest.raises(Refusal, match=r"noe\.zip"):
        bundles.check(tmp_path / "noe.zip")


def test_a_case_that_was_changed_behind_the_triggers_is_not_sealed(case, user):
    with behind_the_triggers() as cursor:
        cursor.execute("UPDATE cases_proposal SET outcome = 'not_met'")
    with pytest.raises(Refusal, match="endret utenom"):
        case_file(case, by=user)


def test_a_document_that_is_purged_meanwhile_is_not_handed_out(case, user, monkeypatch):
    page = exporting.overview
    monkeypatch.setattr(exporting, "overview", lambda *given: (page(*given), purge(case.documents.last(), by=user))[0])
    with pytest.raises(Refusal, match="nettopp slettet"):
        case_file(case, by=user)
