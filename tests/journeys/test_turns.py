"""The turns that a case takes, from the inbox to the letter and on to disposal."""

import subprocess
import zipfile
from datetime import date, timedelta

import openpyxl
import pypdfium2
import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from cases.models import Case, State
from cases.standing import standing_of
from lynus.accounts.models import Role
from lynus.audit import verification
from tests import processes
from tests.cases import scenes
from tests.factories import member
from tests.journeys.moves import approve, assess, click, control, files, more, press, sees

pytestmark = pytest.mark.journey

LATE = date(2027, 3, 2)


@pytest.fixture
def chief(unit):
    return member(unit, Role.DECISION_MAKER)


def downloaded(page, name):
    with page.expect_download() as download:
        control(page, name).click()
    return download.value.path()


def letter(page):
    pages = pypdfium2.PdfDocument(downloaded(page, "Last ned PDF"))
    return " ".join(" ".join(each.get_textpage().get_text_range() for each in pages).split())


def test_intake_makes_no_case_until_she_confirms(visit, procedure, user, shoot):
    page = visit(user)
    click(page, "Ta inn mange")
    drop = {f"{name}.txt": scenes.APPLICATION.replace("Åsen", name) for name in ("Åsen", "Lia", "Bakken")}
    with page.expect_navigation():
        page.locator("#files").set_input_files(files(drop))
    expect(page.locator("[name$=-applicant]")).to_have_count(3)
    page.locator("#all-received").fill("2027-01-01")
    click(page, "Fyll inn der det er tomt")
    shoot(page, "intake")
    assert not Case.objects.exists()
    click(page, "Opprett sakene")
    assert sorted((case.applicant, case.state) for case in Case.objects.all()) == [
        (f"{name} borettslag", State.NEW) for name in ("Bakken", "Lia", "Åsen")
    ]


def test_a_case_is_found_and_handed_over(visit, procedure, user, unit):
    colleague = member(unit, Role.CASEWORKER, Role.REVIEWER)
    scenes.proposed(procedure, user)
    page = visit(user)
    page.get_by_label("Søk på navn").fill("ÅSEN")
    press(page, "Enter")
    click(page, "Åsen borettslag")
    more(page, "Tildel saken")
    page.get_by_label("Ny saksbehandler").select_option(label=colleague.name)
    click(page, "Tildel saken")
    press(page, "n")
    sees(page, "Ingenting venter på deg nå.")
    his = visit(colleague)
    press(his, "n")
    sees(his, "Kom søknaden i tide?")


def test_a_round_is_run_reviewed_across_and_exported(visit, procedure, user, shoot):
    cases = [scenes.opened(procedure, user, applicant=name) for name in ("Lia", "=Bakken+1")]
    page = visit(user, reverse("cases:new_round"))
    for box in page.locator("main input[type=checkbox]").all():
        box.check()
    click(page, "Start nå")
    processes.until(lambda: not any(case.jobs.exists() for case in cases))
    page.reload()
    shoot(page, "round")
    press(page, "n")
    shoot(page, "round-table")
    press(page, "n")
    for name in ("Lia", "=Bakken+1"):
        expect(page.locator("h1")).to_contain_text(name)
        approve(page, "Godkjenn: oppfylt")
    assert [standing_of(Case.objects.get(pk=case.pk)).approved for case in cases] == [1, 1]
    page.goto(reverse("cases:round_table", args=[cases[0].rounds.get().pk]))
    with downloaded(page, "Last ned regneark").open("rb") as file:
        cells = [cell for row in openpyxl.load_workbook(file).active.iter_rows() for cell in row]
    assert [cell.data_type for cell in cells if cell.value == "=Bakken+1"] == ["s"]


def test_missing_information_is_asked_for_and_the_unchanged_steps_take_one_key(visit, procedure, user, shoot):
    case = scenes.reviewed(procedure, user, files={"søknad.txt": scenes.APPLICATION})
    page = visit(user, case.get_absolute_url())
    press(page, "m")
    shoot(page, "request-letter")
    click(page, "Ferdigstill brevet")
    sees(page, "På vent")
    assert "Tegning av skuret skal legges ved søknaden." in letter(page)
    click(page, "Dokumenter")
    page.get_by_label("Dokumenter", exact=True).set_input_files(files({"tegning.txt": scenes.DRAWING}))
    with page.expect_navigation():
        page.get_by_role("button", name="Legg til").click()
    sees(page, "Nytt dokument: tegning.txt.")
    approve(page, "Bekreft: oppfylt")
    approve(page, "Bekreft: oppfylt")
    sees(page, "Forslaget eller avsnittene det bygger på, er endret.")
    shoot(page, "stale")
    approve(page, "Godkjenn: oppfylt")
    assess(page, "Alle beboerne får nytte av det.")
    sees(page, "4 av 4 steg godkjent")


def test_an_interim_reply_is_offered_when_a_month_nears(visit, procedure, user):
    scenes.proposed(procedure, user, received=timezone.localdate() - timedelta(days=25))
    page = visit(user)
    click(page, "Lag foreløpig svar")
    click(page, "Ferdigstill brevet")
    assert "Åsen borettslag" in letter(page)
    click(page, "Saker")
    expect(page.get_by_role("link", name="Lag foreløpig svar")).to_have_count(0)


def test_a_clean_case_takes_its_eight_approvals_and_six_more_presses(visit, unit, user, chief, shoot):
    def eight(rulebook):
        three = scenes.steps_for(rulebook)[:3]
        return tuple(three[n % 3].model_copy(update={"id": str(n + 1)}) for n in range(8))

    scenes.proposed(scenes.published(unit, user, eight), user)
    hers, presses = visit(user), []

    def counted(move, *arguments):
        presses.append(arguments[-1:])
        move(*arguments)

    counted(press, hers, "n")
    for _ in range(8):
        counted(approve, hers, "Godkjenn: oppfylt")
    expect(hers.get_by_label("Beløp")).to_be_focused()
    hers.keyboard.type("15 000\n")  # Enter chooses no verdict
    shoot(hers, "recommendation")
    counted(click, hers, "Innstill på innvilgelse")
    his = visit(chief)
    counted(press, his, "n")
    counted(his.get_by_label("Jeg vet at saken låses").check)
    shoot(his, "decision")
    counted(click, his, "Fatt vedtak")
    shoot(his, "decision-letter")
    counted(press, his, "f")
    assert "15 000" in letter(his)
    assert len(presses) == 8 + 6


def test_a_recommendation_is_sent_back_with_a_comment_on_a_step(visit, procedure, user, chief):
    case = scenes.reviewed(procedure, user)
    scenes.recommend(case, user)
    hers, his = visit(user, case.get_absolute_url()), visit(chief, case.get_absolute_url())
    expect(hers.get_by_role("button", name="Fatt vedtak")).to_have_count(0)
    his.get_by_text("Skriv merknad").nth(1).click()
    his.locator("[name=step_2]").fill("Er moms regnet med?")
    click(his, "Send tilbake")
    hers.reload()
    click(hers, "Er beløpet innenfor taket?")
    sees(hers, "Er moms regnet med?")


def test_alone_in_the_unit_she_is_told_how_the_case_can_be_decided(visit, procedure, user, shoot):
    case = scenes.reviewed(procedure, user)
    page = visit(user, case.get_absolute_url())
    click(page, "Innstill på innvilgelse")
    sees(page, "Enheten har ingen slik beslutter.")
    shoot(page, "alone")
    click(page, "Endre rutinens innstillinger")
    page.get_by_label("Krev totrinnskontroll").uncheck()
    click(page, "Lagre")
    page.goto(case.get_absolute_url())
    page.get_by_label("Jeg vet at saken låses").check()
    click(page, "Fatt vedtak")
    sees(page, "Saken er låst.")


def test_a_refusal_needs_a_ground_and_its_letter_quotes_the_rule(visit, procedure, user, chief):
    page = visit(user, scenes.reviewed(procedure, user).get_absolute_url())
    click(page, "Avslag")
    sees(page, "Et avslag må bygge på et steg som har hjemmel")
    late = scenes.reviewed(procedure, user, received=LATE)
    page.goto(late.get_absolute_url())
    click(page, "Avslag")
    his = visit(chief, late.get_absolute_url())
    click(his, "Fatt vedtak")
    sees(his, "Kryss av")
    his.get_by_label("Jeg vet at saken låses").check()
    click(his, "Fatt vedtak")
    click(his, "Bytt til nynorsk")
    click(his, "Ferdigstill brevet")
    text = letter(his)
    assert "Søknaden må være mottatt senest 1. mars 2027." in text and "Klagenemnda" in text and "veker" in text


def test_a_withdrawn_case_is_locked(visit, procedure, user):
    page = visit(user, scenes.proposed(procedure, user).get_absolute_url())
    more(page, "Avslutt som trukket")
    page.get_by_label("Når og hvordan").fill("På telefon i dag.")
    click(page, "Avslutt som trukket")
    sees(page, "Saken er låst.")


def test_an_appeal_opens_a_new_case_linked_to_the_old(visit, procedure, user):
    old = scenes.decided(procedure, user)
    page = visit(user, old.get_absolute_url())
    more(page, "Opprett klage- eller omgjøringssak")
    page.get_by_label("Mottatt dato").fill("2027-02-20")
    page.get_by_label("Dokumenter").set_input_files(files({"klage.txt": "Vi klager på beløpet."}))
    click(page, "Opprett og start")
    sees(page, f"Følger sak {old}")
    assert [row.name for row in old.followed_by.get().documents.all()] == [*scenes.FILES, "klage.txt"]


def test_after_recusal_she_no_longer_sees_the_case(visit, procedure, user, unit):
    case = scenes.reviewed(procedure, user)
    page = visit(user, case.get_absolute_url())
    more(page, "Meld meg inhabil")
    page.get_by_label("Hvorfor er du inhabil?").fill("Jeg sitter i styret.")
    click(page, "Meld meg inhabil")
    assert page.goto(case.get_absolute_url()).status == 404
    his = visit(member(unit, Role.CASEWORKER, Role.REVIEWER))
    press(his, "n")
    sees(his, "0 av 4 steg godkjent")


def test_the_case_file_verifies_on_another_machine(visit, procedure, user, tmp_path):
    page = visit(user, scenes.decided(procedure, user).get_absolute_url())
    page.get_by_text("Mer", exact=True).click()
    archive = downloaded(page, "Last ned saksmappen")
    elsewhere = processes.environment(LYNUS_HOME=str(tmp_path), DATABASE_URL="")
    assert subprocess.run([*processes.MANAGE, "verify", archive], env=elsewhere).returncode == 0
    zipfile.ZipFile(archive).extractall(tmp_path / "mappe")
    page.goto(next((tmp_path / "mappe").rglob("index.html")).as_uri())
    expect(page.locator("body")).to_contain_text("Det kan søkes om inntil 20 000 kroner.")


def kept_anywhere(words):
    return any(words.encode() in file.read_bytes() for file in settings.HOME.rglob("*") if file.is_file())


def test_a_misfiled_document_is_purged(visit, procedure, user):
    case = scenes.proposed(procedure, user, files=scenes.FILES | {"feil.txt": "Journal for Hjalmar Feilesen."})
    page = visit(user, reverse("cases:documents", args=[case.pk]))
    assert kept_anywhere("Feilesen")
    click(page, "Feilarkivert? feil.txt")
    page.get_by_label("Dokumentet hører ikke til saken").check()
    click(page, "Slett dokumentet")
    expect(page.locator("main")).not_to_contain_text("feil.txt")
    assert not kept_anywhere("Feilesen")
    assert list(verification.breaks()) == []


def test_in_a_closed_case_a_purge_takes_a_second_person(visit, procedure, user, chief, shoot):
    case = scenes.decided(procedure, user, files=scenes.FILES | {"feil.txt": "Journal for Hjalmar Feilesen."})
    hers = visit(user, reverse("cases:documents", args=[case.pk]))
    click(hers, "Feilarkivert? feil.txt")
    hers.get_by_label("Dokumentet hører ikke til saken").check()
    click(hers, "Be om sletting")
    assert kept_anywhere("Feilesen")
    his = visit(chief)
    click(his, f"sak {case}")
    sees(his, f"{user} ba om slettingen")
    shoot(his, "purge-asked")
    his.get_by_label("Dokumentet hører ikke til saken").check()
    click(his, "Slett dokumentet")
    assert not kept_anywhere("Feilesen")


def test_disposal_takes_a_reason_and_a_second_person(visit, procedure, user, chief):
    case = scenes.decided(procedure, user, applicant="Kassebakken vel")
    hers = visit(user, case.get_absolute_url())
    more(hers, "Kasser saken")
    hers.get_by_label("Hvorfor kan saken kasseres?").fill("Oppbevaringstiden er ute.")
    click(hers, "Be om kassasjon")
    assert kept_anywhere("Kassebakken")
    his = visit(chief, reverse("cases:dispose", args=[case.pk]))
    his.get_by_label("Jeg er enig i begrunnelsen").check()
    click(his, "Kasser saken")
    sees(his, "Kassert")
    assert not kept_anywhere("Kassebakken")
    assert list(verification.breaks()) == []
