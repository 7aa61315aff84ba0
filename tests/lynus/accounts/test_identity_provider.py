import pytest
import requests
from django.test import Client
from django.urls import reverse

from lynus import variables
from lynus.accounts.members import set_roles
from lynus.accounts.models import User
from tests.lynus.accounts.identity import Provider
from tests.lynus.accounts.signing_in import LINK, add, log_in, logged_in, with_password

NORA = "nora@example.org"


@pytest.fixture
def provider(settings, monkeypatch):
    with Provider() as provider:
        for name, value in provider.environment.items():
            monkeypatch.setenv(name, value)
        settings.OIDC_ISSUER = provider.issuer
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [variables.identity_provider(provider.issuer)]}}
        yield provider


@pytest.fixture
def arrive(provider):
    """Goes to the provider and back, and gives the browser."""

    def arrive(**claims):
        provider.claims, client = claims, Client()
        there = client.post(reverse("accounts:to_provider")).url
        client.page = client.get(requests.get(there, allow_redirects=False).headers["Location"], follow=True)
        return client

    return arrive


@pytest.fixture
def nora(provider, browser_of, user):
    assert not LINK.search(add(browser_of(user), NORA).text)
    return User.objects.get(email=NORA)


@pytest.mark.parametrize(
    "claims",
    [
        {"preferred_username": "Nora@Example.org"},
        {"email": NORA, "xms_edov": True, "preferred_username": "n123@example.org"},
        {"email": NORA, "email_verified": True, "tid": None},
    ],
)
def test_someone_who_has_been_added_gets_in_and_needs_no_code_app(arrive, nora, settings, claims):
    settings.PUBLIC_URL = "https://lynus.example.org"
    assert arrive(**claims).get(reverse("cases:list")).context["user"] == nora


@pytest.mark.parametrize(
    "claims",
    [
        {"preferred_username": "ukjent@example.org"},
        {"email": NORA},
        {"email": NORA, "email_verified": "false"},
        {"preferred_username": NORA, "idp": "https://login.example.net/a-guests-own-tenant/"},
        {"preferred_username": NORA, "tid": "another-tenant"},
        {"preferred_username": NORA, "tid": None},
    ],
)
def test_a_stranger_or_an_unproved_address_is_turned_away(arrive, nora, claims):
    client = arrive(**claims)
    assert "har ikke tilgang" in client.page.text
    assert not logged_in(client)
    assert User.objects.count() == 2


@pytest.mark.parametrize("fault", [{"iss": "https://login.example.net/other/v2.0"}, {"aud": "another"}, {"exp": 1}])
def test_a_token_from_elsewhere_for_others_or_too_old_is_refused(arrive, nora, fault):
    client = arrive(email=NORA, email_verified=True, **fault)
    assert "ble ikke fullført" in client.page.text
    assert not logged_in(client)


def test_an_answer_counts_only_in_the_browser_that_asked(provider, client, nora):
    provider.claims = {"preferred_username": NORA}
    there = Client().post(reverse("accounts:to_provider")).url
    client.get(requests.get(there, allow_redirects=False).headers["Location"])
    assert not logged_in(client)


def test_the_account_follows_the_person_and_not_her_address(arrive, nora):
    arrive(sub="nora", preferred_username=NORA)
    assert logged_in(arrive(sub="nora", preferred_username="nytt.navn@example.org"))
    assert not logged_in(arrive(sub="a later namesake", preferred_username=NORA))


def test_her_first_log_in_through_the_provider_ends_her_password(arrive, client, unit):
    log_in(client, with_password(unit, email=NORA).email)
    assert logged_in(arrive(preferred_username=NORA))
    assert not logged_in(client)
    assert "passordet er feil" in log_in(client, NORA).text


def test_a_former_member_gets_no_account_back(arrive, unit, user, nora):
    set_roles(unit, nora, [], by=user)
    assert not logged_in(arrive(preferred_username=NORA))


def test_a_provider_that_is_down_is_said_on_the_page(provider, client, user):
    provider.server_close()
    assert "ble ikke fullført" in client.post(reverse("accounts:to_provider"), follow=True).text


def test_without_a_provider_its_routes_lead_nowhere(client, user):
    assert client.post(reverse("accounts:to_provider")).status_code == 404
    assert client.get(reverse("openid_connect_callback")).status_code == 404
