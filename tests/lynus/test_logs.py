import json
import logging
from io import StringIO

import pytest
from django.urls import reverse

from lynus.accounts import views

PRIVATE = "Åse Privatsen"


@pytest.fixture
def lines():
    """What the handler of the real settings writes."""
    handler = next(handler for handler in logging.getLogger().handlers if handler.name == "stderr")
    before = handler.setStream(written := StringIO())

    def lines():
        assert "Privatsen" not in written.getvalue()
        return [json.loads(line) for line in written.getvalue().splitlines()]

    yield lines
    handler.setStream(before)


def test_a_crash_is_logged_by_route_type_and_place_and_nothing_she_sent(lines, browser_of, user, monkeypatch):
    def crash(request):
        raise ValueError(PRIVATE) from FileNotFoundError(2, "No such file", f"{PRIVATE}.pdf")

    monkeypatch.setattr(views, "current_unit", crash)
    browser = browser_of(user)
    browser.raise_request_exception = False
    browser.get("/", {"q": PRIVATE}, headers={"Referer": f"http://testserver/?q={PRIVATE}"})
    error, request = lines()
    assert [each["type"] for each in error["errors"]] == ["builtins.ValueError", "builtins.FileNotFoundError"]
    assert any(place.startswith("lynus.accounts.views:") for place in error["errors"][0]["stack"])
    assert (request["route"], request["status"]) == ("accounts:home", 500)


def test_no_path_host_or_method_reaches_the_log(lines, db, client, unit):
    client.generic("Privatsen", reverse("accounts:choose_password", args=[unit.pk, "Privatsen"]))
    client.get("/Privatsen.pdf")
    client.get("/", headers={"Host": "Privatsen.example.org"})
    assert [line["logger"] for line in lines()] == ["lynus.requests", "django.security.DisallowedHost"]


def test_a_librarys_words_and_our_own_text_arguments_are_left_out(lines):
    logging.getLogger("waitress").error(f"Exception while serving /{PRIVATE}")
    logging.getLogger("cases.runs").error("Job %s broke on %s", 7, PRIVATE)
    assert lines()[1]["message"] == "Job 7 broke on …"
