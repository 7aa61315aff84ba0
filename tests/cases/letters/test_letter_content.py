"""What each kind of letter says, and what it never says."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from cases import deciding
from cases.letters.addresses import address_for
from cases.letters.models import Kind
from cases.letters.reminders import owed_interim_reply
from cases.letters.wording import DEFAULTS, require_placeholders
from cases.models import Case, Verdict
from cases.runs import leases
from cases.runs.proposing import propose
from lynus.providers.catalogue import default_choice, record_sample_case
from lynus.refusal import Refusal
from procedures import steps
from procedures.steps import Outcome, Step
from regulations.references import look_up
from tests.cases import scenes
from tests.cases.letters.desk import finished, lacking_drawing, sheet_of, words

LATE = date(2027, 3, 3)


def with_own_practice(rulebook):
    return (*scenes.steps_for(rulebook), Step(id="5", question="Sykler de ukentlig?", kind=steps.Kind.CONDITION))


def test_a_decision_letter_holds_what_the_law_asks_for_in_order(procedure, user):
    terms = {"amount": Decimal("12500.50"), "duration": "ut 2027", "conditions": "Send regnskap."}
    case = scenes.decided(procedure, user, terms=terms)
    text = words(case)
    expected = [
        "Søknaden om tilskudd til sykkelskur er innvilget",
        "Du får 12 500,50 kroner.",
        "ut 2027",
        "Send regnskap.",
        "Vi mottok søknaden 20. februar 2027",
        "Alle beboerne får nytte av det.",
        "§ 2 første ledd Det kan søkes om inntil 20 000 kroner.",
        "tre uker fra den dagen brevet kom fram",
        "videre til Klagenemnda",
        "se dokumentene",
        f"{user.name} har behandlet saken. {case.decisions.get().by.name} fattet vedtaket",
        user.email,
    ]
    places = [text.index(each) for each in expected]
    assert places == sorted(places)
    assert "språkmodell" not in text


@pytest.mark.parametrize(
    ("verdict", "title"),
    [(Verdict.PARTLY_GRANTED, "er delvis innvilga"), (Verdict.REFUSED, "er avslått"), (Verdict.DISMISSED, "er avvist")],
)
def test_every_verdict_has_its_letter_with_her_reasons(procedure, user, verdict, title):
    text = words(scenes.decided(procedure, user, verdict, {"reasons": "Potten er tom."}), language="nn")
    assert title in text and "Potten er tom." in text and "tre veker" in text
    assert ("Dette er oppfylt" in text) == (verdict != Verdict.DISMISSED)


def test_a_refusal_leads_with_what_is_not_met_and_never_with_own_practice(unit, user):
    case = scenes.proposed(scenes.published(unit, user, with_own_practice), user, received=LATE)
    scenes.approve_step(case, "5", user, Outcome.NOT_MET, "De sykler sjelden.")
    scenes.recommend(scenes.approve_all(case, user), user, Verdict.REFUSED)
    text = words(case)
    assert text.index("Dette er ikke oppfylt") < text.index("dato er 3. mars 2027") < text.index("Dette er oppfylt")
    assert "sjelden" not in text and "ukentlig" not in text


def test_an_overruled_proposal_is_not_in_the_letter(procedure, user):
    case = scenes.proposed(procedure, user, received=LATE)
    scenes.approve_step(case, "1", user, Outcome.MET, "Posten var forsinket.")
    scenes.recommend(scenes.approve_all(case, user), user)
    assert "Posten var forsinket." in words(case) and "Kravet er senest" not in words(case)


def test_nynorsk_rewords_what_code_wrote_and_never_what_she_wrote(procedure, user):
    case = scenes.proposed(procedure, user)
    scenes.approve_step(case, "1", user, reasons="Kom senest av alle.")
    scenes.recommend(scenes.approve_all(case, user), user)
    text = words(case, language="nn")
    assert "Kravet er seinast 1. mars 2027. Kom senest av alle." in text
    assert "Søknaden må være mottatt senest 1. mars 2027." in text


def test_the_letter_says_so_when_a_model_helped(unit, user, model_server):
    model_server.script = lambda request: "ikke et svar"
    record_sample_case(unit, default_choice(unit), by=user)
    case = scenes.proposed(scenes.published(unit, user, model=default_choice(unit)), user)
    propose(leases.claim(1, built_in=False)[0])
    scenes.recommend(scenes.approve_all(case, user), user)
    assert "språkmodell" in words(case)


def test_a_list_item_is_quoted_with_its_lead_in(unit, user):
    regulation = "# Forskrift om skur\n\n## § 1 Krav\n\nSkuret skal ha\n\na) tak\n\nb) lås\n"

    def one_step(rulebook):
        basis = tuple(rule.place for rule in look_up("§ 1 første ledd bokstav b", rulebook))
        return (Step(id="1", question="Har det lås?", kind=steps.Kind.MANUAL, basis=basis),)

    case = scenes.decided(scenes.published(unit, user, one_step, regulation=regulation), user)
    [quote] = [part for part in sheet_of(case).parts if part.style == "quote"]
    assert (quote.source, quote.text) == ("Forskrift om skur § 1 første ledd bokstav b", "Skuret skal ha\n– lås")


def test_one_request_asks_for_all_that_is_approved_as_missing_and_has_a_basis(unit, user):
    case = lacking_drawing(scenes.published(unit, user, with_own_practice), user)
    scenes.approve_step(case, "4", user, Outcome.MISSING_INFORMATION, "Oppgi antall beboere.")
    scenes.approve_step(case, "5", user, Outcome.MISSING_INFORMATION, "Oppgi hvor ofte.")
    text = words(case, Kind.REQUEST)
    assert "Tegningen må ha mål." in text and "Tegning av skuret skal legges ved søknaden." in text
    assert "Oppgi antall beboere." in text and "hvor ofte" not in text


def test_a_proposal_alone_makes_no_request(procedure, user):
    with pytest.raises(Refusal, match="godkjent som"):
        words(scenes.proposed(procedure, user, files={"søknad.txt": scenes.APPLICATION}), Kind.REQUEST)


@pytest.mark.parametrize("kind", Kind)
def test_a_withdrawn_case_gets_no_letter(case, user, kind):
    deciding.withdraw(case, "På telefon.", by=user)
    with pytest.raises(Refusal):
        words(case, kind)


def test_an_interim_reply_is_offered_from_a_week_before_the_month_until_one_is_made(procedure, user):
    today = timezone.localdate()
    scenes.opened(procedure, user, received=today - timedelta(days=22))
    old = scenes.opened(procedure, user, received=today - timedelta(days=23))
    assert list(owed_interim_reply(Case.objects.all())) == [old]
    finished(old, user, Kind.INTERIM)
    assert not owed_interim_reply(Case.objects.all())


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("Søker: Åsen borettslag\nAdresse: Lia 4, 2999 Vik", "Lia 4\n2999 Vik"),
        ("Navn: ÅSEN BORETTSLAG\nPostadresse: Lia 4\nPostnr.: 2999\nPoststed: Vik", "Lia 4\n2999 Vik"),
        ("Åsen borettslag\n\nPostboks 1234\n\n2999 Vik\n\nVi søker.", "Postboks 1234\n2999 Vik"),
        ("Leverandør: Skur AS\nAdresse: Kaia 1, 2999 Vik", ""),
        ("Søker: Åsen borettslag\nE-postadresse: post@example.org", ""),
        ("Søker: Åsen borettslag\nAdresse: Lia 4\n\nKunde: Åsen borettslag\nAdresse: Kaia 1", ""),
    ],
)
def test_only_the_applicants_one_address_is_suggested(procedure, user, text, address):
    assert address_for(scenes.opened(procedure, user, files={"søknad.txt": text})) == address


def test_every_default_passes_the_check_that_an_offices_wording_must():
    for name, entry in DEFAULTS.items():
        assert require_placeholders(name, entry["nb"]) is require_placeholders(name, entry["nn"]) is None
