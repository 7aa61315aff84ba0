"""A walk through the demo. It takes the pictures of docs/veiledning.md, and leaves them in screenshots/guide/."""

import pytest
from playwright.sync_api import expect

from lynus.audit import verification
from tests import processes
from tests.journeys.conftest import SCREENSHOTS
from tests.journeys.inspection import faults, sized
from tests.journeys.moves import approve, assess, click, sees

pytestmark = pytest.mark.journey


def picture(page, name, height=720):
    assert faults(page) == []
    page.mouse.move(0, 0)
    with sized(page, {"width": 1366, "height": height}):
        page.screenshot(path=SCREENSHOTS / "guide" / f"{name}.png")


def test_the_demo_leads_straight_to_a_step_that_waits_and_on_to_a_letter(visit, shoot):
    port = processes.free_port()
    with processes.running([*processes.MANAGE, "demo", "--port", port], port, processes.environment()):
        page = visit(None, url=f"http://127.0.0.1:{port}")
        shoot(page, "demo")
        click(page, "Gå til et steg som venter")
        approve(page, "Godkjenn: oppfylt")
        assess(page, "Søknaden sier at alle er velkomne.")
        approve(page, "Godkjenn: oppfylt")
        approve(page, "Godkjenn: oppfylt")
        sees(page, "4 av 8 steg godkjent")
        expect(page.locator(".sheet img")).to_have_js_property("complete", True)
        expect(page.locator(".sheet path")).not_to_have_count(0)
        for button in page.locator(".dock button").all():
            expect(button).to_be_in_viewport(ratio=1)
        picture(page, "steg", height=865)

        click(page, "Saker")
        picture(page, "saker", height=600)
        click(page, "Forslag og fasit")
        sees(page, "forslag er like fasiten")
        shoot(page, "answer-key")
        click(page, "Rutiner")
        click(page, "Tilskudd til kulturarrangementer")
        picture(page, "rutine", height=780)

        page.goto("/saker/?vis=apne")
        click(page, "Fjellvik Brukshundklubb")
        click(page, "Bytt til Bjørn Beslutter")
        click(page, "Fjellvik Brukshundklubb")
        picture(page, "vedtak", height=820)
        page.get_by_label("Jeg vet at saken låses").check()
        click(page, "Fatt vedtak")
        click(page, "Brev")
        click(page, "Vedtaksbrev")
        picture(page, "brev", height=900)
    assert list(verification.breaks()) == []
