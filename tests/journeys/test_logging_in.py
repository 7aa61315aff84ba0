"""From an empty server to a colleague at work, with a password and with the identity provider."""

import pytest
from playwright.sync_api import expect

from tests import processes
from tests.lynus.accounts.identity import Provider
from tests.lynus.accounts.signing_in import PASSWORD, code_for

pytestmark = pytest.mark.journey


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fill(page, **fields):
    for label, value in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(value)


def test_the_first_administrator_invites_a_colleague_who_sets_up_a_code_app(visit, shoot):
    admin = visit(None)
    fill(admin, Navn_på_enheten="Kultur og idrett", Navn="Kari Berg", Passord=PASSWORD, Gjenta_passordet=PASSWORD)
    admin.get_by_label("E-post").fill("kari@example.org")
    shoot(admin, "first-start")
    press(admin, "Opprett og logg inn")
    admin.get_by_role("link", name="Drift").click()
    shoot(admin, "operations")
    admin.get_by_role("link", name="Personer").click()
    fill(admin, **{"Navn": "Nora Lien", "E-post": "nora@example.org"})
    admin.get_by_label("Saksbehandler").check()
    press(admin, "Legg til")
    link = admin.get_by_label("Invitasjonslenke").input_value()
    shoot(admin, "invitation")

    nora = visit(None, link)
    fill(nora, Passord=PASSWORD, Gjenta_passordet=PASSWORD)
    press(nora, "Lagre passordet")
    fill(nora, **{"E-post": "nora@example.org", "Passord": PASSWORD})
    shoot(nora, "log-in")
    press(nora, "Logg inn")
    nora.locator(".masthead summary").click()
    nora.get_by_role("link", name="Min konto").click()
    nora.get_by_role("link", name="Koble til en kodeapp").click()
    fill(nora, Passord=PASSWORD)
    press(nora, "Gå videre")
    fill(nora, Kode=code_for(nora.locator("main code").inner_text()))
    shoot(nora, "code-app")
    press(nora, "Koble til")
    expect(nora.get_by_text("Kodeappen er koblet til kontoen.")).to_be_visible()
    shoot(nora, "account")


def test_she_logs_in_with_her_work_account_and_lands_where_she_was_going(visit, shoot, user):
    with Provider() as provider, processes.server(**provider.environment) as server:
        provider.claims = {"preferred_username": user.email}
        page = visit(None, "/rutiner/", url=server.url)
        shoot(page, "log-in-work-account")
        press(page, "Logg inn med jobbkontoen")
        expect(page).to_have_url(f"{server.url}/rutiner/")
