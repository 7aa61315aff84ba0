import threading
import time
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from cases.agents.application import Application
from cases.archive.purging import purge
from cases.demo.schemes import schemes
from cases.handling import recuse
from cases.learning import trials
from cases.learning.comparing import table_of
from cases.learning.models import Trial, TrialRow
from cases.learning.trying import run
from cases.models import Approval, Case, Job, Proposal
from lynus.accounts.models import Role
from lynus.audit import verification
from lynus.audit.models import Event
from lynus.providers.catalogue import default_choice, record_sample_case, spent
from lynus.refusal import Refusal
from procedures.authoring import choose_models
from procedures.editing import change_step
from procedures.models import Procedure
from procedures.publishing import publish
from tests.cases import scenes
from tests.cases.learning.changing import lower_ceiling
from tests.factories import member

UNSURE = {"reasoning": "Uklart.", "outcome": None, "complete": True} | dict.fromkeys(
    ["rules", "evidence", "facts", "missing", "look_up"], ()
)


def address(procedure):
    return reverse("cases:trial", args=[procedure.pk])


def tried(browser, procedure, **data):
    """In a test's transaction no thread starts, so the work is done here."""
    assert browser.post(address(procedure), data).status_code == 302
    run(Trial.objects.get())
    return browser.get(address(procedure))


def uploads(files=scenes.FILES):
    return [SimpleUploadedFile(name, text.encode()) for name, text in files.items()]


def outcomes(page):
    return [[cell.draft.outcome for cell in cells] for _, cells in page.context["table"].rows]


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_draft_is_held_against_the_approvals_and_the_published_version(procedure, user, browser_of):
    case, browser = scenes.decided(procedure, user), browser_of(user)
    lower_ceiling(procedure, user)
    table = tried(browser, procedure, cases=[case.pk]).context["table"]
    [(row, cells)] = table.rows
    assert [cell.verdict for cell in cells] == ["agrees", "differs", "agrees", "own"]
    assert [cell.changed for cell in cells] == [False, True, False, False]
    assert table.published == {"agrees": 3, "own": 1}

    page = browser.get(reverse("cases:trial_cell", args=[row.pk, 2])).text
    assert "Det kan søkes om inntil 20 000 kroner." in page
    assert "<mark>15 000" in page
    assert "en forskjell kan være riktig" in page


def test_a_trial_changes_no_case_but_is_in_its_log(case, procedure, user, browser_of):
    def state():
        records = [list(model.objects.values()) for model in (Proposal, Approval, Job)]
        return records, list(Case.objects.values("state", "version", "documents_checksum"))

    before = state()
    lower_ceiling(procedure, user)
    page = tried(browser_of(user), procedure, cases=[case.pk])
    assert state() == before
    assert not page.context["table"].keyed
    assert Event.objects.filter(chain=case.pk, action="case.tried", by=user).exists()


def test_a_first_draft_is_tried_on_uploads_and_again_after_a_change(procedure, user, browser_of):
    Procedure.objects.update(published=None)
    browser = browser_of(user)
    page = tried(browser, procedure, uploads=uploads(), together="on", received="2027-03-02")
    assert outcomes(page) == [["not_met", "met", "met", None]]
    lower_ceiling(procedure, user)
    assert "Utkastet er endret etter denne prøven" in browser.get(address(procedure)).text
    page = tried(browser, procedure, samples=page.context["ticked"])
    assert outcomes(page) == [["not_met", "not_met", "met", None]]
    assert not Case.objects.exists()


def test_each_file_is_an_application_unless_she_says_otherwise(procedure, user, browser_of):
    rows = tried(browser_of(user), procedure, uploads=uploads()).context["table"].rows
    assert [str(row) for row, _ in rows] == ["søknad.txt", "tegning.txt"]


@pytest.mark.parametrize(
    ("files", "why"),
    [({"tom.txt": ""}, "tom.txt"), ({f"{n}.txt": "Søknad" for n in range(40)}, "Velg fra 1 til 40")],
)
def test_a_refused_trial_says_why_and_keeps_her_choices(case, procedure, user, browser_of, files, why):
    page = browser_of(user).post(address(procedure), {"cases": [case.pk], "uploads": uploads(files)})
    assert why in page.text
    assert f'value="{case.pk}" checked' in page.text
    assert not Trial.objects.exists()


def test_a_trial_is_her_own_and_follows_her_access(case, procedure, unit, user, browser_of):
    browser = browser_of(user)
    [(row, _)] = tried(browser, procedure, cases=[case.pk]).context["table"].rows
    cell = reverse("cases:trial_cell", args=[row.pk, 1])
    assert browser_of(member(unit, Role.PROCEDURE_OWNER)).get(cell).status_code == 404
    recuse(case, "Jeg bor der.", by=user)
    assert browser.get(cell).status_code == 404
    assert case.applicant not in browser.get(address(procedure)).text
    assert "ikke lenger i listen" in browser.post(address(procedure), {"cases": [case.pk]}).text


def test_a_purged_document_takes_the_trials_words_about_it_along(case, procedure, user, browser_of):
    tried(browser_of(user), procedure, cases=[case.pk])
    assert "15" in TrialRow.objects.get().draft["2"].grounded.reasoning
    purge(case.documents.get(name="søknad.txt"), by=user)
    assert not TrialRow.objects.exists()
    assert browser_of(user).get(address(procedure)).context["table"].rows == []


def test_samples_are_erased_after_a_working_day(procedure, user, browser_of):
    tried(browser_of(user), procedure, uploads=uploads())
    trials.forget_old()
    assert TrialRow.objects.count() == 2
    Trial.objects.update(alive=timezone.now() - timedelta(hours=8, seconds=1))
    trials.forget_old()
    assert not TrialRow.objects.exists()


def test_a_trial_whose_process_died_says_so(case, procedure, user, browser_of):
    trials.start_trial(procedure, [case], [], by=user)
    assert "0 av 4 steg" in browser_of(user).get(address(procedure)).text
    Trial.objects.update(alive=timezone.now() - timedelta(minutes=1))
    assert "Prøven ble avbrutt" in browser_of(user).get(address(procedure)).text


def test_a_model_without_a_sample_case_gets_neither_a_case_nor_an_upload(case, procedure, unit, user, model_server):
    choose_models(procedure, default_choice(unit), {}, by=user)
    for cases, samples in (([case], []), ([], [Application.of(scenes.documents(scenes.FILES))])):
        with pytest.raises(Refusal, match="har ikke fullført en eksempelsak"):
            trials.start_trial(procedure, cases, samples, by=user)
    assert not Event.objects.filter(action="case.tried").exists()


def test_a_model_outside_the_eea_gets_no_real_case(case, procedure, unit, user, model_server, monkeypatch):
    monkeypatch.setenv("LYNUS_MODEL_LOCATION", "other")
    record_sample_case(unit, choice := default_choice(unit), by=user)
    choose_models(procedure, choice, {}, by=user)
    with pytest.raises(Refusal, match="utenfor EØS"):
        trials.start_trial(procedure, [case], [], by=user)


@pytest.fixture
def with_model(transactional_db, procedure, unit, user, model_server):
    model_server.script = lambda request: UNSURE
    record_sample_case(unit, choice := default_choice(unit), by=user)
    choose_models(procedure, choice, {}, by=user)
    publish(procedure, by=user)
    return procedure


@pytest.mark.django_db(transaction=True)
def test_an_unchanged_step_is_asked_once_and_every_call_reaches_the_auditor(with_model, unit, user, model_server):
    case = scenes.opened(with_model, user)
    lower_ceiling(with_model, user)
    trials.start_trial(with_model, [case], [], by=user)
    until(Trial.objects.filter(finished=True).exists)
    assert not table_of(Trial.objects.get(), user).draft["withheld"]
    assert len(model_server.requests) == 5
    assert sorted(case.exchanges.values_list("position", flat=True)) == [1, 2, 2, 3, 4]
    assert (spent(unit, procedure=str(with_model.pk)).calls, spent(unit, case=str(case.pk)).calls) == (5, 0)
    assert not list(verification.breaks())


@pytest.mark.django_db(transaction=True)
def test_a_slow_trial_shows_progress_and_sends_nothing_once_stopped(
    with_model, user, model_server, browser_of, monkeypatch
):
    monkeypatch.setenv("LYNUS_CONCURRENCY", "1")
    released, browser = threading.Event(), browser_of(user)
    model_server.script = lambda request: (len(model_server.requests) < 2 or released.wait(60)) and UNSURE
    trials.start_trial(with_model, [scenes.opened(with_model, user)], [], by=user)
    [worker] = [thread for thread in threading.enumerate() if "run_in_thread" in thread.name]
    until(lambda: len(model_server.requests) == 2 and Trial.objects.get().done == 1)
    assert "1 av 4 steg" in browser.get(reverse("cases:trial_progress", args=[with_model.pk])).text
    browser.post(reverse("cases:trial_forget", args=[with_model.pk]))
    released.set()
    worker.join()
    assert len(model_server.requests) == 2
    assert not TrialRow.objects.exists()


def test_the_demos_cases_are_held_against_its_answer_key(procedure, user, browser_of):
    scheme = schemes()[0]
    application = next(iter(scheme.cases))
    name, label = next(iter(scheme.applications[application].items()))
    change_step(procedure, procedure.steps[0].model_copy(update={"source": scheme.criteria[name].phrase}), by=user)
    case = scenes.opened(procedure, user, key=scheme.case_id(application), invented=True)
    [(_, cells)] = tried(browser_of(user), procedure, cases=[case.pk]).context["table"].rows
    assert [cell.key for cell in cells] == [label.outcome, None, None, None]
