import pytest
from django.urls import reverse

from cases.inputs import application_of
from cases.standing import standing_of
from lynus.audit import log
from procedures.hints import accept_hint
from procedures.publishing import publish
from tests.cases import scenes

ODD = {
    "søknad.txt": "Søknad\n\nSøker: Åsen borettslag\nAntall plasser: 12\nVi trenger: 15 000\n\nVi har 900 på konto.\n",
    "skann.txt": "Snitt og oppriss\n\nSeks meter langt, med tak av torv.\n",
}


@pytest.fixture
def odd(procedure, user):
    return scenes.proposed(procedure, user, files=ODD)


def point_at(browser, case, position, words, name="", query=""):
    [number] = [number for number, passage in application_of(case).passages.items() if words in passage.text]
    address, place = reverse("cases:point", args=[case.pk, position]) + query, f"{number}:{name}"
    assert f'value="{place}"' in browser.get(address).text
    return browser.post(address, {"step": str(position), "place": place}, follow=True)


def test_one_click_fills_her_field_and_approves_nothing(odd, user, browser_of):
    page = point_at(browser_of(user), odd, 2, "Vi trenger", "amount")
    assert page.context["form"].initial["value_amount"].split() == ["15", "000"]
    assert not odd.approvals.exists()
    assert f"{user} pekte på et sted i saken til steg 2." in [line.sentence for line in log.lines(odd)]


@pytest.mark.parametrize(("position", "words", "name"), [(2, "Vi trenger", "amount"), (3, "Snitt og oppriss", "")])
def test_an_accepted_hint_gives_the_next_case_its_proposal(odd, procedure, user, browser_of, position, words, name):
    assert standing_of(odd).steps[position - 1].proposal.outcome != "met"
    point_at(browser_of(user), odd, position, words, name)
    offer = procedure.hint_offers.get()
    assert offer.words == words
    accept_hint(offer, by=user)
    publish(procedure, by=user)
    assert standing_of(scenes.proposed(procedure, user, files=ODD)).steps[position - 1].proposal.outcome == "met"


def test_running_text_fills_her_field_but_teaches_nothing(odd, procedure, user, browser_of):
    page = point_at(browser_of(user), odd, 2, "på konto", "amount")
    assert page.context["form"].initial["value_amount"] == "900"
    assert not procedure.hint_offers.exists()


def test_a_value_that_she_pointed_at_earlier_is_carried_back(odd, user, browser_of):
    page = point_at(browser_of(user), odd, 2, "Vi trenger", "amount", "?verdi_other=A4&sok=TRENGER")
    assert page.request["QUERY_STRING"] == "verdi_other=A4&vis=A6&verdi_amount=A6"


@pytest.mark.parametrize("place", ["999:amount", "6:other", "6:"])
def test_a_place_that_is_not_there_is_refused(odd, procedure, user, browser_of, place):
    page = browser_of(user).post(reverse("cases:point", args=[odd.pk, 2]), {"step": "2", "place": place})
    assert "Pek på nytt" in page.text
    assert not procedure.hint_offers.exists()


def test_a_decided_case_teaches_nothing(procedure, user, browser_of):
    case = scenes.decided(procedure, user, files=ODD)
    assert "når saken er avsluttet" in point_at(browser_of(user), case, 2, "Vi trenger", "amount").text
    assert not procedure.hint_offers.exists()
