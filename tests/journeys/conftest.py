"""Chromium against a real `lynus serve`. Screenshots land in screenshots/, for people to look at."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests import processes
from tests.cases import scenes
from tests.journeys.inspection import DESKTOP, faults

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
PATIENCE = 20_000  # milliseconds


@pytest.fixture(scope="session")
def chromium():
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    expect.set_options(timeout=PATIENCE)
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert path, "Chromium is not installed"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def visit(transactional_db, chromium, browser_of):
    """Opens a window for a person, on a server that starts at the first call. No page may log an error."""
    errors, servers = [], []
    with ExitStack() as stack:

        def visit(person, address="/", url=None):
            if not (url or servers):
                servers.append(stack.enter_context(processes.server()))
            url = url or servers[0].url
            window = stack.enter_context(chromium.new_context(base_url=url, viewport=DESKTOP))
            if person:
                session = browser_of(person).cookies[settings.SESSION_COOKIE_NAME]
                window.add_cookies([{"name": session.key, "value": session.value, "url": url}])
            page = window.new_page()
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", lambda error: errors.append(error.message))
            page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
            page.on("response", lambda response: response.status >= 500 and errors.append(response.url))
            page.goto(address)
            return page

        yield visit
    assert errors == []


@pytest.fixture
def photograph():
    return lambda page, name: page.screenshot(path=SCREENSHOTS / f"{name}.png", full_page=True)


@pytest.fixture
def shoot(photograph):
    """Photographs a state that only a journey reaches, and holds it to what every page must pass."""

    def shoot(page, name):
        page.wait_for_load_state()
        photograph(page, name)
        assert faults(page) == []

    return shoot


@pytest.fixture
def procedure(unit, user):
    return scenes.published(unit, user)
