import threading

import pytest
from playwright.sync_api import expect

from cases.models import Approval
from lynus.accounts.models import Role
from lynus.audit import verification
from tests.cases import modelled, scenes
from tests.factories import member
from tests.journeys.moves import approve, assess, click, files, press, sees

pytestmark = pytest.mark.journey

HOUSE_RULE = " Vi pleier å kreve at skuret har minst 10 plasser. Malene ligger på fellesområdet."


def test_from_her_own_words_to_an_approved_and_cited_report(visit, user, shoot):
    page = visit(user)
    shoot(page, "first-page")
    click(page, "Legg inn regelverk")
    page.locator("input[type=file]").set_input_files(files({"forskrift.md": scenes.REGULATION}))
    click(page, "Vis nummerert")
    sees(page, "§ 2 første ledd")
    shoot(page, "regulation-preview")
    click(page, "Lagre regelverket")

    click(page, "Beskriv rutinen")
    page.locator("[name=title]").fill("Tilskudd til sykkelskur")
    page.locator("[name=description]").fill(scenes.DESCRIPTION + HOUSE_RULE)
    click(page, "Lag sjekkliste")
    sees(page, "Malene ligger på fellesområdet.")
    sees(page, "hjemmel")
    shoot(page, "procedure")
    click(page, "Gjør til påminnelse")
    click(page, "Publiser")

    click(page, "Opprett den første saken")
    page.get_by_label("Søker").fill("Åsen borettslag")
    page.get_by_label("Mottatt dato").fill("2027-02-20")
    page.get_by_label("Dokumenter").set_input_files(files(scenes.FILES))
    shoot(page, "new-case")
    click(page, "Opprett og start vurderingen")

    approve(page, "Godkjenn: oppfylt")
    expect(page.locator("#viewer mark").first).to_have_text("Søknadsbeløp: 15 000 kroner")
    page.get_by_role("link", name="§ 2 første ledd").click()
    expect(page.locator("#viewer mark")).to_have_text("Det kan søkes om inntil 20 000 kroner.")
    page.locator("[name^=value_]").fill("21 000")
    expect(page.locator("#approve")).to_contain_text("Godkjenn: ikke oppfylt")
    shoot(page, "corrected-value")
    page.keyboard.press("Escape")
    press(page, "g")
    approve(page, "Godkjenn: oppfylt")
    assess(page, "Alle de 24 boenhetene får plass.")
    assess(page, "")

    click(page, "Se rapporten")
    sees(page, f"Forslaget er godkjent av {user}")
    sees(page, "Med rettede verdier")
    shoot(page, "report")
    page.emulate_media(media="print")
    expect(page.get_by_role("navigation")).to_have_count(0)
    page.emulate_media(media="screen")
    click(page, "Logg")
    sees(page, f"{user} vurderte steg 2 selv.")
    assert list(verification.breaks()) == []


def test_two_people_cannot_overwrite_each_other(visit, procedure, user, unit, shoot):
    address = scenes.proposed(procedure, user).get_absolute_url()
    hers, his = visit(user, address), visit(member(unit, Role.REVIEWER), address)
    approve(hers, "Godkjenn: oppfylt")
    assess(his, "Stempelet viser en annen dato.", key="2")
    sees(his, f"{user} har alt godkjent dette steget")
    expect(his.get_by_label("Begrunnelse")).to_have_value("Stempelet viser en annen dato.")
    shoot(his, "two-people")
    assert Approval.objects.get().by == user


def test_a_proposal_that_arrives_moves_no_focus_and_wipes_no_text(visit, unit, user, model_server, shoot):
    may_answer = threading.Event()
    model_server.script = lambda request: may_answer.wait(30) and modelled.meets(request)
    page = visit(user, scenes.opened(modelled.published(unit, user, steps=3), user).get_absolute_url())
    press(page, "s")
    sees(page, "Lynus leser saken")
    page.get_by_label("Begrunnelse").press_sequentially("Halvveis")
    shoot(page, "running")
    may_answer.set()
    expect(page.locator("#steps .tag")).to_have_text(["Forslag klart"] * 3)
    expect(page.locator("#approve")).to_be_visible()
    page.keyboard.type(" skrevet")
    expect(page.get_by_label("Begrunnelse")).to_have_value("Halvveis skrevet")
    page.keyboard.press("Escape")
    approve(page, "Godkjenn: oppfylt")
    assert Approval.objects.get().reasons == "Halvveis skrevet"
