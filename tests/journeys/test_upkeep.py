"""A procedure in use: it is tried, taught and moved to new rules."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.cases import scenes
from tests.journeys.moves import click, files, sees

pytestmark = pytest.mark.journey


def test_new_rules_reach_the_procedure_and_then_its_open_cases(visit, procedure, user, shoot):
    case = scenes.reviewed(procedure, user)
    page = visit(user, procedure.editions.get().get_absolute_url())
    click(page, "Ny utgave")
    page.get_by_label("lim inn teksten").fill(scenes.REGULATION.replace("20 000", "10 000"))
    click(page, "Vis nummerert")
    expect(page.locator("h1")).to_have_text("Forskrift om tilskudd til sykkelskur")
    click(page, "Lagre som ny utgave")
    page.goto(procedure.get_absolute_url())
    click(page, "Se hva det betyr for rutinen")
    shoot(page, "new-edition")
    click(page, "Ta i bruk den nye utgaven")
    click(page, "Publiser")
    click(page, "Velg gamle eller nye regler")
    expect(page.locator(".masthead [aria-current]")).to_have_text("Rutiner")
    sees(page, case.applicant)
    sees(page, "Må godkjennes på nytt: steg 2.")
    shoot(page, "transition")


def test_she_points_at_a_value_and_the_owner_is_offered_the_hint(visit, procedure, user, shoot):
    case = scenes.proposed(procedure, user, files={"søknad.txt": "Søknad\n\nPakkepris: 12 000 kroner\n"})
    page = visit(user, reverse("cases:step", args=[case.pk, 1]))
    expect(page.get_by_role("link", name="Pek på riktig sted")).to_have_count(0)  # the date received is registered
    click(page, "Er beløpet innenfor taket?")
    click(page, "Pek på riktig sted")
    shoot(page, "pointing")
    click(page, "Pakkepris: 12 000 kroner")
    expect(page.locator("#approve")).to_contain_text("Godkjenn: oppfylt")
    page.goto(reverse("procedures:notes", args=[procedure.pk]))
    sees(page, "«Pakkepris»")
    shoot(page, "hint")


def test_a_step_is_removed_only_when_she_has_confirmed_it_and_the_draft_is_tried(visit, procedure, user, shoot):
    page = visit(user, procedure.get_absolute_url())
    page.locator("#steg-2 summary").click()
    shoot(page, "remove-step")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Fjern steg")).to_have_count(0)
    page.keyboard.press("Enter")
    click(page, "Fjern steg 2")
    expect(page.locator(".draft h3")).to_have_count(3)
    click(page, "Prøv på saker")
    page.get_by_label("Last opp eksempelsøknader").set_input_files(files({"søknad.txt": scenes.APPLICATION}))
    click(page, "Start prøven")
    sees(page, "Velg en rute")
    shoot(page, "trial")
