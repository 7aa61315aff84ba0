import pytest
from django.urls import reverse

from lynus.audit import log
from lynus.providers.addresses import base_address
from lynus.providers.forms import HELP
from lynus.providers.models import LanguageModel, Limits, Provider
from lynus.refusal import Refusal
from tests.scripted import Say, ScriptedServer

KEY = "sk-invented-0123456789"


@pytest.fixture
def server():
    with ScriptedServer(lambda request: {"ready": True}) as server:
        yield server


@pytest.fixture
def post(browser_of, user):
    browser = browser_of(user)

    def post(name, *arguments, query="", **fields):
        url = reverse(f"providers:{name}", args=arguments) + query
        return browser.post(url, fields, follow=True, headers={"Referer": reverse("providers:list")}).text

    return post


@pytest.fixture
def set_up(post, server):
    def set_up(kind="openai", **fields):
        usual = {"address": server.address, "location": "eea", "key": KEY, "key_variable": "", "model": "liten"}
        return post("add", query=f"?type={kind}", **usual | fields)

    return set_up


@pytest.mark.parametrize("kind", HELP)
def test_each_kind_is_set_up_and_answers_a_test_call_with_its_key_never_shown(unit, set_up, post, server, kind):
    pages = set_up(kind)
    model = LanguageModel.objects.get()
    pages += post("test_call", model.pk) + post("provider", model.provider_id, key=KEY)
    assert "Har svart på et testkall" in pages
    assert KEY in str(server.requests[0].headers)
    assert KEY not in repr([pages, list(Provider.objects.values()), log.lines(unit)])


@pytest.mark.parametrize(("reply", "why"), [(Say(status=401), "Sjekk nøkkelen"), ("Ja!", "ikke etter JSON-skjemaet")])
def test_a_failed_test_call_says_why_and_is_logged(unit, set_up, post, server, reply, why):
    set_up()
    server.say(reply)
    assert why in post("test_call", LanguageModel.objects.get().pk)
    assert LanguageModel.objects.get().answered is None
    assert "fikk ikke svar" in log.lines(unit)[0].sentence


def test_a_provider_needs_a_location_and_what_was_typed_stays(set_up):
    assert 'value="min-modell"' in set_up(location="", model="min-modell")
    assert not Provider.objects.exists()


def test_a_stored_key_does_not_follow_a_new_address(set_up, post, server):
    set_up()
    page = post("provider", Provider.objects.get().pk, address=f"{server.address}/elsewhere", location="eea")
    assert "Skriv inn nøkkelen på nytt" in page
    assert Provider.objects.get().address == server.url


def test_only_a_variable_that_is_meant_for_the_address_can_be_named(set_up, post, server, monkeypatch):
    monkeypatch.setenv("OTHER_SECRET", KEY)
    monkeypatch.setenv("OTHER_SECRET_URL", server.url)
    monkeypatch.setenv("LYNUS_KEY_A", KEY)
    monkeypatch.setenv("LYNUS_KEY_A_URL", f"{server.address}/elsewhere")
    assert "må begynne med LYNUS_KEY_" in set_up(key="", key_variable="OTHER_SECRET")
    assert "LYNUS_KEY_A_URL" in set_up(key="", key_variable="LYNUS_KEY_A")
    assert not Provider.objects.exists()
    monkeypatch.setenv("LYNUS_KEY_A_URL", server.url)
    set_up(key="", key_variable="LYNUS_KEY_A")
    post("test_call", LanguageModel.objects.get().pk)
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"


def test_the_same_provider_or_model_is_not_set_up_twice(set_up, post):
    set_up()
    assert "allerede satt opp" in set_up()
    assert "allerede lagt til" in post("add_model", Provider.objects.get().pk, model="liten")
    assert "stor" in post("add_model", Provider.objects.get().pk, model="stor")


def test_a_price_is_given_whole_and_the_month_shows_the_cost(set_up, post, server):
    assert "Prisen er ukjent" in set_up()
    model = LanguageModel.objects.get()
    assert "både tekst inn og tekst ut" in post("model", model.pk, input_price="2")
    post("model", model.pk, input_price="2", output_price="8")
    server.say(Say({"ready": True}, usage={"prompt_tokens": 500_000, "completion_tokens": 250_000}))
    assert "3,00\u00a0USD" in post("test_call", model.pk)


def test_caps_pauses_and_the_switch_are_shown_and_logged(unit, user, set_up, post):
    set_up()
    provider = Provider.objects.get()
    post("list", calls_per_hour=50, cost_per_month=20)
    assert (Limits.of(unit).calls_per_hour, Limits.of(unit).cost_per_month) == (50, 20)
    assert "Start igjen" in post("pause", provider.pk)
    assert "Sett på pause" in post("resume", provider.pk)
    assert "Åpne for kall igjen" in post("stop")
    assert "Stans alle kall" in post("start")
    assert "Ingen språkmodell er satt opp" in post("remove", provider.pk)
    verbs = [line.sentence.removeprefix(f"{user} ").split()[0] for line in reversed(log.lines(unit))]
    assert verbs == ["satte", "la", "satte", "satte", "startet", "stanset", "åpnet", "fjernet"]


@pytest.mark.parametrize(
    ("kind", "typed", "address"),
    [
        ("azure", "https://A.example/openai/deployments/d/chat/completions?api-version=1", "https://a.example"),
        ("azure", "https://openai.example/", "https://openai.example"),
        ("anthropic", "https://a.example/v1/messages", "https://a.example"),
        ("ollama_chat", "http://localhost:11434/v1/", "http://localhost:11434"),
        ("mistral", "https://a.example", "https://a.example/v1"),
        ("openai", "https://a.example/api/v2/chat/completions", "https://a.example/api/v2"),
    ],
)
def test_an_address_is_taken_as_it_is_pasted(kind, typed, address):
    assert base_address(kind, typed, "eea") == address


@pytest.mark.parametrize(
    ("typed", "location", "why"),
    [
        ("a.example", "eea", "begynner med https"),
        ("https://me:secret@a.example", "eea", "uten brukernavn"),
        ("http://[:]", "local", "begynner med https"),
        ("http://a.example", "eea", "ukryptert"),
        ("https://invented.openai.azure.com", "local", "skytjeneste"),
    ],
)
def test_an_unsafe_address_is_refused(typed, location, why):
    with pytest.raises(Refusal, match=why):
        base_address("openai", typed, location)
