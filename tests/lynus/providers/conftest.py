import pytest

from lynus.frozen import Frozen
from lynus.providers import door
from lynus.providers.calls import Prompt
from lynus.refusal import Refusal


class Verdict(Frozen):
    met: bool


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(door, "BACKOFF_SECONDS", (0.01, 0.02))


@pytest.fixture
def ask():
    """Asks a model about a text, and gives back the reply or the refusal."""

    def ask(model, text="[A1] Laget har 14 medlemmer."):
        try:
            return model.ask(Prompt("Vurder steget.", ("[R1] Minst ti medlemmer.", text), "Se [R1]."), Verdict)
        except Refusal as refusal:
            return refusal

    return ask
