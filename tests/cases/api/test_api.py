import errno
import zipfile
from io import BytesIO
from unittest.mock import Mock

import pytest
import schemathesis
from django.core.exceptions import PermissionDenied
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from cases import deciding, handling, worklist
from cases.api import tokens
from cases.letters.models import Kind
from cases.letters.writing import draft_of, finish, seen_of
from cases.models import Case
from cases.runs.runner import drain_here
from lynus import checksums
from lynus.audit import log
from lynus.refusal import Refusal
from tests import processes
from tests.cases import scenes

API = "/api/v1"


@pytest.fixture
def secret(unit, user):
    return tokens.issue(unit, "Skjemasystemet", by=user)


@pytest.fixture
def system(secret):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def uploads(files):
    return [SimpleUploadedFile(name, text.encode()) for name, text in files.items()]


def send(system, procedure, files=scenes.FILES):
    fields = {"reference": "SKJ-1", "procedure": procedure.pk, "applicant": "Åsen borettslag", "received": "2027-02-20"}
    return system.post(f"{API}/cases", fields | {"files": uploads(files)})


def test_a_case_is_opened_once_run_and_read(system, procedure, user, unit):
    assert system.get(f"{API}/procedures").json() == [{"id": str(procedure.pk), "title": procedure.title}]
    first, again = send(system, procedure), send(system, procedure)
    assert (first.status_code, again.status_code, first.json()) == (201, 200, again.json())
    case = Case.objects.get()
    assert system.post(f"{API}/cases/{case.pk}/run").json()["running"]
    drain_here()
    scenes.approve_step(case, "2", user)
    steps = system.get(f"{API}/cases/{case.pk}").json()["steps"]
    assert [step["outcome"] for step in steps] == [None, "met", None, None]
    assert "Skjemasystemet startet vurderingen." in [line.sentence for line in log.lines(case)]
    assert list(worklist.views_for(user, unit)["venter"]) == [case]


def test_a_reference_that_is_reused_for_other_files_is_refused(system, procedure):
    send(system, procedure)
    assert send(system, procedure, {"annen.txt": "En annen søknad."}).status_code == 409


def test_one_file_that_cannot_be_kept_opens_no_case(system, procedure):
    response = send(system, procedure, scenes.FILES | {"tom.txt": ""})
    assert (response.status_code, "tom.txt" in response.json()["detail"], Case.objects.count()) == (409, True, 0)


def test_a_full_disk_is_said_as_such(system, procedure, monkeypatch):
    monkeypatch.setattr(FileSystemStorage, "_save", Mock(side_effect=OSError(errno.ENOSPC, "full")))
    response = send(system, procedure)
    assert (response.status_code, "disken er full" in response.json()["detail"], Case.objects.count()) == (409, True, 0)


def test_a_systems_first_look_at_a_case_is_logged(system, case):
    for _ in range(2):
        system.get(f"{API}/cases/{case.pk}")
    assert [line.sentence for line in log.lines(case)].count("Skjemasystemet åpnet saken.") == 1


def test_later_documents_are_added_once(system, case):
    for _ in range(2):
        response = system.post(f"{API}/cases/{case.pk}/documents", {"files": uploads({"brev.txt": "Ettersendt."})})
        assert len(response.json()["documents"]) == 3


def test_the_letters_and_the_case_file_are_fetched(system, procedure, user):
    case = scenes.decided(procedure, user)
    finish(draft := draft_of(case, Kind.DECISION), by=user, seen=seen_of(draft))
    state = system.get(f"{API}/cases/{case.pk}").json()
    [letter] = state["letters"]
    assert state["decision"]["verdict"] == "granted"
    assert checksums.of_bytes(system.get(f"{API}/letters/{letter['id']}/pdf").getvalue()) == letter["pdf_sha256"]
    assert zipfile.ZipFile(BytesIO(system.get(f"{API}/cases/{case.pk}/file").getvalue())).testzip() is None


def test_a_token_can_never_approve_or_decide(system, procedure, unit, user):
    holder, case = unit.tokens.get().user, scenes.reviewed(procedure, user)
    assert system.get(case.get_absolute_url()).status_code == 302  # to the log-in
    with pytest.raises(PermissionDenied):
        scenes.approve_step(case, "1", holder)
    assert holder not in handling.possible_owners(case)
    with pytest.raises(Refusal):
        deciding.decide(case, by=holder, seen=scenes.recommend(case, user).pk)


def test_a_token_is_stored_hashed_and_stops_when_revoked(system, secret, unit, user):
    token = unit.tokens.get()
    assert secret not in str(vars(token))
    tokens.revoke(token, by=user)
    assert system.get(f"{API}/procedures").status_code == 401


@pytest.fixture
def served(transactional_db):
    with processes.server() as server:
        yield server.url


def test_the_api_keeps_to_its_description(served, secret, case):
    schema = schemathesis.openapi.from_url(f"{served}{API}/openapi.json")
    statuses = set()

    @settings(max_examples=120)
    @given(schema.as_strategy(), st.booleans())
    def holds(call, known):
        if known and "case_id" in call.path_parameters:
            call.path_parameters["case_id"] = str(case.pk)
        if known and isinstance(call.body, dict) and "procedure" in call.body:
            call.body["procedure"] = str(case.version.procedure_id)
        statuses.add(call.call_and_validate(headers={"Authorization": f"Bearer {secret}"}).status_code)

    holds()
    assert {200, 404} <= statuses
