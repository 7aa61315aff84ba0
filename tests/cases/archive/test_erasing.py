import sqlite3
from base64 import b64encode
from contextlib import closing
from datetime import date, timedelta
from unittest.mock import Mock
from uuid import uuid4

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import PermissionDenied
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from cases import deciding, handling, inputs, storing
from cases.archive import disposing, holdings, leftovers, purging, strays
from cases.archive.case_file import case_file
from cases.archive.models import DisposalRequest, Leftover
from cases.archive.purging import purge
from cases.models import Case, State, Verdict
from cases.runs import leases
from cases.runs.proposing import propose
from cases.runs.runner import drain_here
from cases.runs.scheduling import start_run
from cases.standing import standing_of
from lynus import files
from lynus.accounts.models import Role
from lynus.audit import log, verification
from lynus.audit.models import Salt
from lynus.refusal import Refusal
from lynus.storage import paths_under
from tests import processes
from tests.cases import modelled, scenes
from tests.cases.archive import lives
from tests.cases.letters import desk
from tests.factories import member
from tests.test_access import ARGUMENTS, ROUTES

committed = pytest.mark.django_db(transaction=True)


@pytest.fixture
def word():
    """The data folder outlives each test, so each looks for a word of its own."""
    return f"Hemmelig{uuid4().hex[:8]}"


def misfiled(word):
    return {f"{word}.txt": f"Tegning av skuret\n\nPasienten {word} har gikt.\n"}


def every_page(browser, case):
    """Whatever can be opened with no more than the case and a step."""
    known = {"case_id": case.pk, "position": 3}
    names = [name for name, needs in ARGUMENTS.items() if needs and set(needs) <= set(known)]
    pages = (name for name in names if name.startswith("cases:") and ROUTES[name].method == "get")
    return {name: browser.get(reverse(name, kwargs={key: known[key] for key in ARGUMENTS[name]})) for name in pages}


@committed
def test_a_purged_document_is_in_no_byte_that_lynus_keeps(unit, user, model_server, word):
    model_server.script = lambda request: modelled.meets(request, reasoning=f"{word} [A3] oppfyller [R1].")
    case = scenes.opened(modelled.published(unit, user, steps=2), user, files=misfiled(word) | scenes.FILES)
    start_run(case, by=user)
    while jobs := leases.claim(1, built_in=False):
        propose(jobs[0])
    assert {"cases_document", "cases_prose", "cases_exchange"} <= set(lives.holding(word))
    gone = [case.documents.first().pk, *case.exchanges.values_list("pk", flat=True)]

    purge(case.documents.first(), by=user)

    assert inputs._application.cache_info().currsize == 0
    assert lives.holding(word) == []
    assert not Salt.objects.filter(event__record_id__in=gone)
    assert (case.documents.count(), case.jobs.count(), Leftover.objects.count()) == (2, 2, 0)
    assert list(verification.breaks()) == []


@committed
def test_an_attachment_also_goes_from_the_mail_that_it_came_in(procedure, user, word):
    mail = lives.mail_with(misfiled(word) | {"tegning.txt": scenes.DRAWING})
    case = scenes.proposed(procedure, user, files={"søknad.eml": mail})
    encoded = b64encode(misfiled(word)[f"{word}.txt"].encode()).decode()[:70]
    assert lives.holding(encoded)

    purge(case.documents.get(name=f"{word}.txt"), by=user)
    drain_here()

    assert lives.holding(word) == lives.holding(encoded) == []
    assert [document.name for document in case.documents.all()] == ["søknad.eml.txt", "tegning.txt"]
    assert "15 000" in files.fetch(case.documents.first().path).decode()
    assert standing_of(Case.objects.get()).step("2").proposal.outcome == "met"
    assert list(verification.breaks()) == []


def test_what_was_made_before_the_document_came_is_kept(procedure, user, word):
    case = scenes.reviewed(procedure, user)
    earlier = lives.exchange(case, "før")
    document = lives.add(case, user, misfiled(word))
    lives.exchange(case, word)
    assert standing_of(case).approved == 0

    purge(document, by=user)

    standing = standing_of(Case.objects.get())
    assert standing.complete and standing.step("2").proposal.grounded
    assert list(case.exchanges.all()) == [earlier]
    assert list(verification.breaks()) == []


def test_a_recommendation_that_rested_on_the_document_lapses(procedure, user, word):
    case = scenes.reviewed(procedure, user, files=misfiled(word) | scenes.FILES)
    scenes.recommend(case, user)
    purge(case.documents.first(), by=user)
    case.refresh_from_db()
    assert (case.state, standing_of(case).approved) == (State.ASSESSING, 0)


@pytest.mark.parametrize("scene", [scenes.opened, scenes.reviewed, scenes.decided])
def test_every_page_works_when_every_document_is_purged(scene, procedure, user, browser_of, word):
    case = scene(procedure, user, files=misfiled(word) | scenes.FILES)
    for document in case.documents.all():
        lives.purge(document, user)
    drain_here()
    pages = every_page(browser_of(user), case)
    assert {page.status_code for page in pages.values()} <= {200, 302, 404, 409}
    assert pages["cases:step"].status_code == pages["cases:case_file"].status_code == 200
    assert not [name for name, page in pages.items() if word.encode() in page.getvalue()]
    assert standing_of(Case.objects.get()).complete == (scene is scenes.decided)
    assert list(verification.breaks()) == []


def test_she_sees_what_stays_and_must_confirm(procedure, user, browser_of, word):
    case = scenes.reviewed(procedure, user, files=misfiled(word) | scenes.FILES)
    scenes.approve_step(case, "4", user, reasons="Han har gikt <b>.")
    deciding.withdraw(case, "Trukket.", by=user)
    appeal = scenes.opened(procedure, user, files=misfiled(word), follows=case)
    browser, address = browser_of(user), reverse("cases:purge", args=[case.pk, case.documents.first().pk])

    page = browser.post(address).text
    assert "Kryss av" in page and "Han har gikt &lt;b&gt;." in page and f"Sak {appeal}" in page
    assert case.documents.count() == 3

    assert "når en annen har godkjent" in browser.post(address, {"confirmed": "on"}, follow=True).text
    assert case.documents.count() == 3
    second = browser_of(member(case.unit, Role.DECISION_MAKER))
    assert "Dokumentet er slettet." in second.post(address, {"confirmed": "on"}, follow=True).text
    assert case.documents.count() == 2
    assert word not in " ".join(line.sentence for line in log.lines(case))


def test_only_a_caseworker_who_is_not_recused_purges_and_only_once(case, unit, user):
    document, recused = case.documents.first(), member(unit, Role.CASEWORKER)
    handling.recuse(case, "Nabo.", by=recused)
    for other in (recused, member(unit, Role.AUDITOR, Role.DECISION_MAKER)):
        with pytest.raises(PermissionDenied):
            purge(document, by=other)
    purge(document, by=user)
    with pytest.raises(Refusal, match="nettopp endret"):
        purge(document, by=user)


def test_nobody_purges_from_a_closed_case_alone(procedure, user, colleague, browser_of):
    case = scenes.decided(procedure, user)
    document, recused = case.documents.first(), member(case.unit, Role.CASEWORKER)

    def refused(person):
        with pytest.raises(Refusal, match="en annen må godkjenne"):
            purge(document, by=person)

    refused(user)
    purging.ask_for_purge(document, by=user)
    refused(user)
    assert [len(purging.awaiting(each, case.unit)) for each in (user, colleague)] == [0, 1]
    browser_of(colleague).post(reverse("cases:purge", args=[case.pk, document.pk]), {"call_off": ""})
    refused(colleague)
    purging.ask_for_purge(document, by=recused)
    handling.recuse(case, "Nabo.", by=recused)
    refused(colleague)

    purging.ask_for_purge(document, by=user)
    purge(document, by=colleague)
    assert (case.documents.count(), case.purge_requests.count()) == (1, 0)
    purging.ask_for_purge(case.documents.get(), by=user)
    lives.dispose(case, user)
    assert list(verification.breaks()) == []


def test_a_refusal_whose_reasons_went_with_a_document_must_be_given_new_ones(procedure, user):
    late = scenes.decided(procedure, user, Verdict.REFUSED, received=date(2027, 3, 5))
    lives.purge(late.documents.last(), user)
    with pytest.raises(Refusal, match="er tomt"):
        desk.finished(late, user)


@committed
def test_the_files_of_a_transaction_that_failed_are_swept_up(procedure, user, word, monkeypatch):
    case = scenes.decided(procedure, user)
    desk.finished(case, user)
    other = scenes.opened(procedure, user)
    assert not [mark for mark in paths_under(storing.UNSETTLED) if str(case.pk) in mark]
    with transaction.atomic():
        scenes.opened(procedure, user, files=misfiled(word))
        lives.add(other, user, misfiled(word))
        desk.finished(case, user)
        transaction.set_rollback(True)
    strays.sweep()
    assert len(lives.holding(word)) >= 2, "they may yet get their rows"

    monkeypatch.setattr(strays, "GRACE", timedelta(0))
    strays.sweep()

    assert not [name for name in lives.holding(word) if "sqlite3" not in name]
    assert len(list(paths_under(storing.folder_of(case.pk)))) == 4
    assert list(paths_under(storing.UNSETTLED)) == list(verification.breaks()) == []


@committed
def test_a_disposed_case_is_in_no_byte_that_lynus_keeps(procedure, user, word):
    other, case = lives.whole_life(procedure, user), lives.whole_life(procedure, user, word)
    files.keep(f"cases/{case.pk}", f"En opplasting som ble avbrutt: {word}".encode())
    session = SessionStore()
    session.update({"_messages": f'[["{word}.txt er tom"]]', "unit": "kept"})
    session.create()
    assert len(lives.holding(word)) > 10

    lives.dispose(case, user)

    assert lives.holding(word) == list(paths_under(f"cases/{case.pk}")) == []
    assert SessionStore(session.session_key).load() == {"unit": "kept"}
    left = {table._meta.model_name for table in holdings.tables() if holdings.rows_in(table, case)}
    assert left == {"disposal", "recusal"}
    assert Salt.objects.filter(event__chain=case.pk).count() == len(left)
    assert case_file(other, by=user)
    assert list(verification.breaks()) == []


@committed
def test_a_stale_copy_in_sqlites_file_goes_too(procedure, user, word):
    """SQLite leaves one by chance when it moves rows between pages. Here it is made on purpose."""
    case = scenes.opened(procedure, user)
    with connection.cursor() as cursor:
        sqlite = connection.vendor == "sqlite"
        cursor.execute("PRAGMA secure_delete=OFF" if sqlite else "SELECT 1")
        Leftover.objects.create(paths=[word] * 20_000).delete()
        cursor.execute("PRAGMA secure_delete=ON" if sqlite else "SELECT 1")
    purge(case.documents.first(), by=user)
    assert lives.holding(word) == []


def test_after_disposal_the_pages_work_and_the_recused_stay_out(procedure, user, browser_of, word):
    case = lives.whole_life(procedure, user, word)
    recused = case.recusals.get().by
    lives.dispose(case, user, "Punkt 4 i planen.")
    pages = every_page(browser_of(user), case)
    assert {page.status_code for page in pages.values()} <= {200, 302, 404, 409}
    assert "Punkt 4 i planen." in pages["cases:log"].text
    assert "godkjente kassasjonen" in pages["cases:log"].text
    assert pages["cases:case_file"].status_code == 409
    assert not Case.objects.visible_to(recused)


def test_disposal_takes_a_closed_case_a_reason_and_a_second_person(procedure, user, colleague):
    case = scenes.opened(procedure, user)
    with pytest.raises(Refusal, match="ikke startet"):
        disposing.ask_for_disposal(case, "Gammel.", by=user)
    deciding.withdraw(case, "Trukket.", by=user)
    with pytest.raises(Refusal, match="Skriv hvorfor"):
        disposing.ask_for_disposal(case, " ", by=user)
    first = disposing.ask_for_disposal(case, "Gammel.", by=user).pk
    assert (list(disposing.awaiting(colleague, case.unit)), list(disposing.awaiting(user, case.unit))) == ([case], [])
    with pytest.raises(Refusal, match="En annen"):
        disposing.dispose(case, by=user, seen=first)
    with pytest.raises(PermissionDenied):
        disposing.dispose(case, by=member(case.unit, Role.REVIEWER, Role.ADMINISTRATOR), seen=first)

    disposing.call_off(case, by=colleague, seen=first)
    second = disposing.ask_for_disposal(case, "En annen grunn.", by=user).pk
    with pytest.raises(Refusal, match="stanset"):
        disposing.dispose(case, by=colleague, seen=first)
    scenes.opened(procedure, user, follows=case)
    with pytest.raises(Refusal, match="fortsatt åpen"):
        disposing.dispose(case, by=colleague, seen=second)
    assert case.documents.count() == 2


def test_the_second_person_must_tick_the_box(procedure, user, colleague, browser_of):
    case = scenes.decided(procedure, user)
    browser_of(user).post(reverse("cases:dispose", args=[case.pk]), {"reasons": "Ti år er gått."})
    browser, address = browser_of(colleague), reverse("cases:answer_disposal", args=[case.pk])
    assert reverse("cases:dispose", args=[case.pk]) in browser.get(reverse("cases:list")).text
    seen = {"seen": DisposalRequest.objects.get().pk}
    assert "Kryss av" in browser.post(address, seen).text
    assert Case.objects.get().state == State.CLOSED
    browser.post(address, seen | {"confirmed": "on"})
    assert Case.objects.get().state == State.DISPOSED


@committed
def test_the_server_finishes_an_erasing_that_a_crash_cut_short(procedure, user, word, monkeypatch):
    case = scenes.decided(procedure, user, files=misfiled(word) | scenes.FILES)
    monkeypatch.setattr(leftovers, "_finish", lambda _: None)
    lives.dispose(case, user)
    assert lives.holding(word)
    Leftover.objects.update(due=timezone.now())
    with processes.server():
        processes.until(lambda: not Leftover.objects.exists(), seconds=20)
    assert lives.holding(word) == []


@committed
def test_a_storage_fault_or_a_long_reader_only_delays_the_erasing(procedure, user, word, monkeypatch):
    document = scenes.opened(procedure, user, files=misfiled(word)).documents.get()
    with monkeypatch.context() as fault:
        fault.setattr(FileSystemStorage, "delete", Mock(side_effect=OSError))
        purge(document, by=user)
    assert default_storage.exists(document.path)

    if connection.vendor == "sqlite":
        monkeypatch.setattr(leftovers, "PATIENCE", 10)
        with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as reader:
            reader.execute("BEGIN").execute("SELECT count(*) FROM audit_event")
            Leftover.objects.update(due=timezone.now())
            leftovers.finish_overdue()
            assert Leftover.objects.exists()

    Leftover.objects.update(due=timezone.now())
    leftovers.finish_overdue()
    assert (lives.holding(word), Leftover.objects.count()) == ([], 0)
