import pytest
from django.urls import reverse

from cases.demo.seeding import set_up
from cases.models import Case, State
from lynus.accounts.models import User
from lynus.audit import verification
from lynus.refusal import Refusal


def test_the_demo_refuses_a_folder_in_real_use(unit):
    with pytest.raises(Refusal, match="ordentlig bruk"):
        set_up()
    assert not Case.objects.exists()


def test_the_demo_has_every_open_state_and_real_proposals_and_is_set_up_once(db, client, settings):
    set_up()
    set_up()
    assert Case.objects.count() == 30
    assert set(Case.objects.values_list("state", flat=True)) == set(State.values) - {State.DISPOSED}
    assert list(verification.breaks()) == []

    person = {"person": User.objects.get(name__contains="Saksbehandler").email}
    assert client.post(reverse("cases:demo"), person).status_code == 404  # no one-click log-in under `serve`
    settings.DEMO = True
    assert "Godkjenn: oppfylt" in client.post(reverse("cases:demo") + "?straight", person, follow=True).text
    tally = client.get(reverse("cases:answer_key")).context["tally"]
    assert tally["agrees"] > 100
    assert tally["differs"] <= 0.02 * tally["agrees"]
