import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client
from django.urls import reverse

from lynus import demo_settings
from lynus.accounts.members import set_roles
from lynus.accounts.models import Role, User
from tests.lynus.accounts.signing_in import PASSWORD, code_for, log_in, logged_in, with_password

FIRST = {"unit": "Kultur", "name": "Kari", "email": "Kari@Example.org", "password": PASSWORD, "again": PASSWORD}


@pytest.fixture
def person(unit):
    return with_password(unit)


def test_the_first_start_on_this_machine_makes_an_administrator_once(db, client):
    assert client.get("/", follow=True).request["PATH_INFO"] == reverse("accounts:first_start")
    client.post(reverse("accounts:first_start"), FIRST)
    assert logged_in(client)
    assert list(User.objects.get(email="kari@example.org").roles.values()) == [set(Role)]
    assert Client().post(reverse("accounts:first_start"), FIRST | {"email": "b@example.org"}).status_code == 404


@pytest.mark.parametrize(("url", "address"), [("https://lynus.example.org", "127.0.0.1"), ("", "192.0.2.7")])
def test_nobody_gets_to_own_a_server_by_reaching_it_first(db, client, settings, url, address):
    settings.PUBLIC_URL = url
    assert "lynus unit" in client.post(reverse("accounts:first_start"), FIRST, REMOTE_ADDR=address).text
    assert not User.objects.exists()


def test_the_address_may_be_typed_in_any_case(client, person):
    log_in(client, f" {person.email.upper()} ")
    assert logged_in(client)


def test_a_wrong_password_and_an_unknown_address_get_the_same_answer(client, person):
    for email in (person.email, "ingen@example.org"):
        assert "E-postadressen eller passordet er feil." in log_in(client, email, "feil").text
    assert not logged_in(client)


def test_five_wrong_passwords_close_that_account_from_any_address_and_no_other(client, unit, person):
    for number in range(5):
        log_in(client, person.email, "feil", REMOTE_ADDR=f"192.0.2.{number}")
    assert "For mange forsøk" in log_in(client, person.email).text
    assert not logged_in(client)
    log_in(client, with_password(unit).email, REMOTE_ADDR="192.0.2.1")
    assert logged_in(client)


def test_log_in_leads_on_only_to_our_own_pages(client, person):
    sent = {"login": person.email, "password": PASSWORD}
    assert client.post(reverse("accounts:login"), sent | {"next": "https://example.org/"}).url == "/"
    assert Client().post(reverse("accounts:login"), sent | {"next": "/rutiner/"}).url == "/rutiner/"


def test_with_a_code_app_the_password_is_not_enough_and_a_code_works_once(client, person):
    TOTP.activate(person, secret := generate_totp_secret())
    asked, code = log_in(client, person.email).url, code_for(secret)
    assert "Koden er feil" in client.post(asked, {"code": "x"}).text
    assert client.post(asked, {}).status_code == 200
    assert not logged_in(client)
    client.post(asked, {"code": code})
    assert logged_in(client)
    other = Client()
    other.post(log_in(other, person.email).url, {"code": code})
    assert not logged_in(other)


def test_the_database_alone_gives_no_codes(client, person, settings):
    stored = TOTP.activate(person, secret := generate_totp_secret()).instance
    assert secret not in str(stored.data)
    settings.SECRET_KEY = "en annen hemmelig nøkkel"
    assert "lynus link" in client.post(log_in(client, person.email).url, {"code": code_for(secret)}).text
    assert not logged_in(client)


def test_codes_cannot_be_guessed_at_length(client, person):
    TOTP.activate(person, secret := generate_totp_secret())
    asked = log_in(client, person.email).url
    for _ in range(5):
        client.post(asked, {"code": "x"})
    assert "For mange forsøk" in client.post(asked, {"code": code_for(secret)}).text


def test_a_server_that_others_reach_opens_no_page_until_she_has_a_code_app(client, settings, person):
    settings.PUBLIC_URL = "https://lynus.example.org"
    log_in(client, person.email)
    assert client.get(reverse("cases:list")).url == reverse("mfa_activate_totp")
    page = client.post(client.get(reverse("mfa_activate_totp")).url, {"password": PASSWORD}, follow=True)
    client.post(reverse("mfa_activate_totp"), {"code": code_for(page.context["form"].secret)})
    assert client.get(reverse("cases:list")).status_code == 200
    client.post(reverse("mfa_deactivate_totp"))
    assert client.get(reverse("cases:list")).url == reverse("mfa_activate_totp")


def test_a_new_password_needs_the_old_and_ends_her_other_sessions(client, browser_of, person):
    elsewhere = browser_of(person)
    log_in(client, person.email)
    new = {"password1": "fire røde elger i myra", "password2": "fire røde elger i myra"}
    assert "Passordet er feil" in client.post(reverse("account_change_password"), new | {"oldpassword": "x"}).text
    client.post(reverse("account_change_password"), new | {"oldpassword": PASSWORD})
    assert (logged_in(client), logged_in(elsewhere)) == (True, False)


def test_ending_a_membership_ends_access_at_the_next_request(client, unit, user, person):
    log_in(client, person.email)
    assert client.get(reverse("cases:list")).status_code == 200
    set_roles(unit, person, [], by=user)
    assert client.get(reverse("cases:list")).status_code == 403


def test_a_system_user_cannot_log_in_and_is_not_listed(client, browser_of, unit, user):
    system = with_password(unit, system=True, name="Skjemaløsningen")
    log_in(client, system.email)
    assert not logged_in(client)
    assert system not in unit.members()
    assert system.email not in browser_of(user).get(reverse("accounts:members")).text


def test_a_session_from_the_demo_is_void_in_real_use(client, user):
    client.force_login(user, backend=demo_settings.AUTHENTICATION_BACKENDS[0])
    assert not logged_in(client)
    assert client.post(reverse("cases:demo"), {"person": user.email}).status_code == 404
