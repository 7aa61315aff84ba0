"""A whole case with Tab, Enter and the space bar: no mouse, and none of the shortcuts."""

import pytest
from playwright.sync_api import expect

from cases.models import Case, State
from lynus.accounts.models import Role
from tests.cases import scenes
from tests.factories import member
from tests.journeys.moves import control, files, press, sees

pytestmark = pytest.mark.journey

MOST_TABS = 80
IN_SIGHT = """element => {
  const box = element.getClientRects()[0];
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return element.contains(top) && getComputedStyle(element).outlineStyle !== "none";
}"""


def tab_to(page, target):
    """Tabs on until it has the focus, and holds that she can see so."""
    element = target.first.element_handle()
    for _ in range(MOST_TABS):
        if element.evaluate("element => element === document.activeElement"):
            assert element.evaluate(IN_SIGHT), f"the focus on {target} is hidden"
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def enter(page, name):
    tab_to(page, control(page, name))
    press(page, "Enter")


def write(page, label, text):
    tab_to(page, page.get_by_label(label))
    page.keyboard.type(text)


def test_a_case_goes_from_arrival_to_its_letter_by_keyboard_alone(visit, procedure, user, unit):
    hers = visit(user)
    enter(hers, "Ny sak")
    write(hers, "Søker", "Åsen borettslag")
    write(hers, "Mottatt dato", "01012027")
    with hers.expect_file_chooser() as chooser:  # before the tabs, since it takes a moment to start listening
        tab_to(hers, hers.get_by_label("Dokumenter"))
        hers.keyboard.press("Space")
    chooser.value.set_files(files(scenes.FILES))
    enter(hers, "Opprett og start vurderingen")

    for position in (1, 2, 3):
        sees(hers, f"Steg {position} ·")
        expect(hers.locator("#steps .working")).to_have_count(0)
        tab_to(hers, hers.get_by_role("link", name=f"§ {position} første ledd"))
        hers.keyboard.press("Enter")
        expect(hers.locator("#viewer")).to_contain_text("Vis søknaden")
        enter(hers, "Godkjenn: oppfylt")
    enter(hers, "Oppfylt 1")
    expect(hers.get_by_role("alert")).to_be_in_viewport(ratio=1)
    write(hers, "Begrunnelse", "Alle de 24 boenhetene får plass.")
    enter(hers, "Oppfylt 1")
    write(hers, "Beløp", "15 000")
    enter(hers, "Innstill på innvilgelse")

    his = visit(member(unit, Role.DECISION_MAKER))
    enter(his, "Åsen borettslag")
    write(his, "Jeg vet at saken låses", " ")
    enter(his, "Fatt vedtak")
    write(his, "Mottakerens adresse", "Åsveien 1")
    enter(his, "Ferdigstill brevet")
    tab_to(his, control(his, "Last ned PDF"))
    with his.expect_download() as download:
        his.keyboard.press("Enter")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    assert Case.objects.get().state == State.CLOSED
