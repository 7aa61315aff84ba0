"""The administrator's way from no model to one that may get real cases, and how she stops it."""

import re

import pytest

from tests.journeys.moves import click, sees
from tests.scripted import Say, ScriptedServer

pytestmark = pytest.mark.journey


def careful(request):
    """Points at the case and the basis, and leaves the outcome open."""
    if not (rules := re.findall(r"\[(R\d+)\]", request.text)):
        return {"ready": True}
    answer = {"reasoning": f"Les [A3] mot [{rules[-1]}].", "rules": rules[-1:], "evidence": ["A3"]}
    return answer | {"facts": [], "missing": [], "look_up": [], "outcome": None, "complete": True}


def test_a_model_is_set_up_tested_tried_on_a_sample_case_and_stopped(visit, shoot, user):
    with ScriptedServer(lambda request: Say(status=401)) as model:
        page = visit(user)
        click(page, "Modeller")
        click(page, "Sett opp en leverandør")
        click(page, "OpenAI-kompatibel server")
        page.get_by_label("Adresse").fill(model.url)
        page.get_by_label("I EØS").check()
        page.get_by_label(re.compile("^Nøkkel")).fill("an-invented-key")
        page.get_by_label(re.compile("^Modell")).fill("liten")
        shoot(page, "model-set-up")
        page.get_by_role("button", name="Sett opp").click()
        sees(page, "Må fullføre en eksempelsak")

        click(page, "Send et testkall")
        sees(page, "Sjekk nøkkelen")
        model.script = careful
        click(page, "Send et testkall")
        sees(page, "Har svart på et testkall")

        model.script = lambda request: careful(request) | {"rules": ["R999"]}
        click(page, "Kjør en eksempelsak")
        sees(page, "holdt tilbake")
        sees(page, "Må fullføre en eksempelsak")
        shoot(page, "model-sample-withheld")
        model.script = careful
        click(page, "Kjør en eksempelsak")
        sees(page, "Kan brukes i publiserte rutiner")
        shoot(page, "models")

        asked = len(model.requests)
        click(page, "Stans alle kall")
        click(page, "Kjør en eksempelsak")
        sees(page, "har stanset alle kall")
        shoot(page, "models-stopped")
        assert len(model.requests) == asked
        assert "an-invented-key" not in page.content()
