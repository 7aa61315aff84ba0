from datetime import datetime, timedelta
from io import StringIO

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.auth.tokens import default_token_generator
from django.core.management import call_command
from django.urls import reverse

from lynus import server
from lynus.accounts import links
from lynus.accounts.models import Role, Unit, User
from lynus.audit import log, verification
from lynus.refusal import Refusal
from tests.factories import UnitFactory, member
from tests.lynus.accounts.signing_in import LINK, add, choose, link_in, log_in, logged_in, with_password
from tests.processes import free_port

NORA = "nora@example.org"


@pytest.fixture
def admin(browser_of, user):
    return browser_of(user)


@pytest.fixture
def other_admin(db, browser_of):
    return browser_of(member(UnitFactory(), Role.ADMINISTRATOR))


@pytest.fixture
def mail(settings, mailoutbox):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "localhost", "https://lynus.example.org"
    return mailoutbox


@pytest.fixture
def lynus(db, monkeypatch):
    monkeypatch.setattr(server, "prepare_database", lambda: None)  # SQLite cannot migrate in a test's transaction

    def run(*arguments):
        call_command(*arguments, stdout=(printed := StringIO()))
        return printed.getvalue()

    return run


def invite_again(browser, email=NORA):
    return browser.post(reverse("accounts:invite", args=[User.objects.get(email=email).pk]))


def test_she_chooses_her_own_password_by_a_link_that_works_once(client, admin, unit):
    link = link_in(add(admin, "Nora@Example.org").text)
    assert "minst 12 tegn" in choose(client, link, "kort").text
    choose(client, link)
    assert choose(client, link, "et helt annet passord").status_code == 410
    log_in(client, NORA)
    assert logged_in(client)
    assert "fikk se en invitasjonslenke til Nora Ny" in log.lines(unit)[0].sentence
    assert list(verification.breaks()) == []


def test_a_link_dies_when_it_is_replaced_or_old(client, admin, monkeypatch):
    first, second = link_in(add(admin, NORA).text), link_in(invite_again(admin).text)
    assert (client.get(first).status_code, client.get(second).status_code) == (410, 200)
    later = datetime.now() + timedelta(days=3, minutes=1)  # noqa: DTZ005
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert client.get(second).status_code == 410


def test_a_link_dies_with_the_membership(client, admin):
    link = link_in(add(admin, NORA).text)
    admin.post(reverse("accounts:member", args=[User.objects.get(email=NORA).pk]), {})
    assert client.get(link).status_code == 410


def test_an_administrator_gets_no_link_to_a_colleagues_account(client, admin, lynus):
    choose(client, link_in(add(admin, NORA).text))
    assert invite_again(admin).status_code == 409
    log_in(client, NORA)
    lynus("link", NORA)
    assert invite_again(admin).status_code == 409


def test_adding_someone_from_another_unit_gives_no_hold_on_her_account(client, unit, other_admin):
    person = with_password(unit, name="Eget Navn")
    assert not LINK.search(add(other_admin, person.email).text)
    assert invite_again(other_admin, person.email).status_code == 409
    log_in(client, person.email)
    assert logged_in(client)
    assert User.objects.get(pk=person.pk).name == "Eget Navn"


def test_another_units_unopened_account_gives_no_link_either(client, admin, lynus):
    hers = link_in(lynus("unit", "Helse", "--name", "Nora", "--email", NORA))
    assert not LINK.search(add(admin, NORA).text)
    assert invite_again(admin).status_code == 409
    assert client.get(hers).status_code == 200


def test_an_account_opened_in_someone_elses_name_never_gets_into_another_unit(client, admin, other_admin, lynus):
    choose(client, link_in(add(admin, NORA).text))
    log_in(client, NORA)
    assert f"lynus link {NORA}" in add(other_admin, NORA).text
    with pytest.raises(Refusal):
        lynus("unit", "Helse", "--name", "Nora", "--email", NORA)
    lynus("link", NORA)
    add(other_admin, NORA)
    assert len(User.objects.get(email=NORA).roles) == 2
    assert not logged_in(client)


def test_with_mail_set_up_only_she_sees_the_link(client, admin, other_admin, mail):
    assert not LINK.search(add(admin, NORA).text)
    assert [message.to for message in mail] == [[NORA]]
    assert "https://lynus.example.org/passord/" in mail[0].body
    assert choose(client, link_in(mail[0].body)).status_code == 302
    assert "er lagt til" in add(other_admin, NORA).text


def test_a_mail_server_that_is_down_is_said_and_the_person_is_kept(admin, unit, mail, settings):
    settings.EMAIL_BACKEND, settings.EMAIL_PORT = "django.core.mail.backends.smtp.EmailBackend", free_port()
    assert "Invitasjonen kunne ikke sendes" in add(admin, NORA).text
    assert unit.members().filter(email=NORA).exists()


def test_a_forgotten_password_is_reset_by_mail_and_the_code_app_still_stands(client, unit, mail):
    TOTP.activate(person := with_password(unit), generate_totp_secret())
    choose_from = [person.email, "ingen@example.org", member(unit, Role.REVIEWER, password="!").email]
    assert len({client.post(reverse("accounts:forgotten"), {"email": email}).url for email in choose_from}) == 1
    assert [message.to for message in mail] == [[person.email]]
    choose(client, link_in(mail[0].body), "et helt annet passord")
    assert log_in(client, person.email, "et helt annet passord").url == reverse("mfa_authenticate")


def test_nobodys_inbox_can_be_flooded(client, unit, mail):
    asked = {"email": with_password(unit).email}
    assert [client.post(reverse("accounts:forgotten"), asked).status_code for _ in range(3)] == [302, 302, 429]
    assert len(mail) == 2


def test_the_operators_link_ends_her_sessions_and_her_code_app(client, browser_of, unit, lynus):
    TOTP.activate(person := with_password(unit), generate_totp_secret())
    lost_phone = browser_of(person)
    choose(client, link_in(lynus("link", person.email)))
    log_in(client, person.email)
    assert (logged_in(client), logged_in(lost_phone)) == (True, False)
    assert "nullstilte innloggingen" in log.lines(unit)[0].sentence


def test_a_command_founds_a_unit_once(client, lynus):
    choose(client, link_in(lynus("unit", "Helse", "--name", "Nora", "--email", NORA)))
    log_in(client, NORA)
    assert client.get("/").url == reverse("accounts:members")
    for name, email in (("Helse", "per@example.org"), ("Skole", "per"), ("", "per@example.org")):
        with pytest.raises(Refusal):
            lynus("unit", name, "--name", "Per", "--email", email)
    assert (Unit.objects.count(), User.objects.count()) == (1, 1)


def test_the_demos_people_get_no_password(client, lynus):
    person = member(UnitFactory(demo=True), Role.CASEWORKER)
    assert client.get(links.path_for(person)).status_code == 410
    with pytest.raises(Refusal, match="demoen"):
        lynus("link", person.email)
