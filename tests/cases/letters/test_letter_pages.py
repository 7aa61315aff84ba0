"""Writing a letter in the browser."""

from datetime import timedelta

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import timezone
from lxml import html

from cases import deciding, handling
from cases.letters.models import Kind
from cases.models import State
from cases.opening import edit_case
from lynus.accounts.models import Role
from lynus.audit import log
from procedures.steps import Outcome
from tests.cases import scenes
from tests.cases.letters.desk import finished, lacking_drawing, pdf_text, words
from tests.factories import member


class Page:
    """A letter's form as a browser holds it."""

    def __init__(self, browser, url, markup=None):
        self.browser, self.url = browser, url
        self.tree = html.fromstring(markup or browser.get(url).text)
        [form] = self.tree.xpath("//form[.//input[@name='seen']]")
        self.fields = dict(form.form_values())

    def type(self, label, text):
        self.fields[self.tree.xpath("//textarea[@aria-label=$label]/@name", label=label)[0]] = text
        return self

    def press(self, headers=None, **more):
        return self.browser.post(self.url, self.fields | more, headers=headers)


@pytest.fixture
def page(browser_of, user):
    return lambda case, kind=Kind.DECISION, who=user: Page(
        browser_of(who), reverse(f"cases:{kind}_letter", args=[case.pk])
    )


def test_the_decided_cases_page_makes_the_letter_final_in_one_click(procedure, user, browser_of, rf):
    case, request = scenes.decided(procedure, user), rf.get("/")
    request.user = user
    part, context = Template("{% load letters %}{% finish_letter case %}"), {"case": case, "request": request}
    url = reverse("cases:decision_letter", args=[case.pk])
    Page(browser_of(user), url, part.render(Context(context | {"csrf_token": "x"}))).press(finish="")
    assert reverse("cases:letter_pdf", args=[case.letters.get().pk]) in part.render(Context(context))


def test_her_edits_are_in_the_letter_and_the_terms_and_quotations_have_no_field(procedure, user, page):
    case = scenes.decided(procedure, user, terms={"amount": 9000, "conditions": "Send regnskap."})
    letter = page(case).type("Samlet begrunnelse", "Et godt tiltak.")
    assert not [text for text in letter.fields.values() if "9 000" in text or "regnskap" in text or "inntil" in text]
    letter.press(finish="", **{"text-": "Du får alt.", "text-amount-0": "Du får alt."})
    text = pdf_text(case.letters.get().file("pdf")[1])
    assert "Et godt tiltak." in text and "Du får 9 000 kroner." in text and "Du får alt" not in text


def test_a_form_sent_twice_makes_one_letter(procedure, user, page):
    case = scenes.decided(procedure, user)
    letter = page(case)
    assert [letter.press(finish="").status_code, letter.press(finish="").status_code] == [302, 200]
    assert case.letters.count() == 1


def test_the_draft_can_be_edited_but_not_made_final_before_the_decision(procedure, user, page):
    case, decider = scenes.reviewed(procedure, user), member(procedure.unit, Role.DECISION_MAKER)
    recommendation = scenes.recommend(case, user)
    letter = page(case).type("Samlet begrunnelse", "Et godt tiltak.")
    assert "når vedtaket er fattet" in letter.press(finish="").text and not case.letters.exists()
    assert "UTKAST" in pdf_text(letter.press(preview="").getvalue())
    deciding.decide(case, by=decider, seen=recommendation.pk)
    page(case, who=decider).press(finish="")
    assert "Et godt tiltak." in pdf_text(case.letters.get().file("pdf")[1])


def test_a_final_request_puts_the_case_on_hold_until_its_date(procedure, user, page):
    case, due = lacking_drawing(procedure, user), timezone.localdate() + timedelta(days=10)
    page(case, Kind.REQUEST).press(finish="", due=due)
    case.refresh_from_db()
    assert (case.state, case.held_until, case.letters.get().due) == (State.ON_HOLD, due, due)
    assert f"{user} ferdigstilte mangelbrev." in [line.sentence for line in log.lines(case)]
    assert not case.letter_drafts.exists()


@pytest.mark.parametrize("fault", [{"due": "2020-01-01"}, {"due": ""}, {"due": "snart"}, {"address": "x" * 501}])
def test_a_refused_letter_keeps_what_was_typed(procedure, user, page, fault):
    case = lacking_drawing(procedure, user)
    answer = page(case, Kind.REQUEST).type("Innledning", "Hei på <deg>").press(finish="", **fault)
    assert "Hei på &lt;deg&gt;" in answer.text and 'class="notice error" role="alert"' in answer.text
    assert not case.letters.exists()


def test_the_grounds_cannot_be_emptied(procedure, user, page):
    case = scenes.decided(procedure, user, terms={"reasons": "Et godt tiltak."})
    assert "er tomt" in page(case).type("Samlet begrunnelse", " ").press(finish="").text
    assert not case.letters.exists()


CHANGES = {
    "a new approval": lambda case, user: scenes.approve_step(case, "3", user, Outcome.MISSING_INFORMATION, "Nytt."),
    "nothing missing": lambda case, user: scenes.approve_step(case, "3", user, Outcome.MET, "Sett på befaring."),
    "another applicant": lambda case, user: edit_case(case, "Lia sameie", case.received, case.due, by=user),
    "withdrawal": lambda case, user: deciding.withdraw(case, "På telefon.", by=user),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_case_that_changed_under_the_preview_gets_no_letter_and_loses_no_text(procedure, user, page, change):
    case = lacking_drawing(procedure, user)
    letter = page(case, Kind.REQUEST)
    [key] = [key for key in letter.fields if key.startswith("text-3-")]
    CHANGES[change](case, user)
    assert "Mine egne ord" in letter.press(finish="", **{key: "Mine egne ord"}).text
    assert not case.letters.exists()


def test_typing_is_saved_as_it_goes_with_one_event_for_the_stretch(case, page):
    letter = page(case, Kind.INTERIM)
    for text in ("Mange", "Mange søkere."):
        letter.type("Grunnen til at det tar tid", text).press({"HX-Request": "true"}, finish="")
    assert "Mange søkere." in page(case, Kind.INTERIM).fields.values() and not case.letters.exists()
    assert sum("endret utkastet" in line.sentence for line in log.lines(case)) == 1


def test_a_colleagues_edits_are_never_overwritten_unseen(case, page, browser_of, user):
    mine, theirs = page(case, Kind.INTERIM), page(case, Kind.INTERIM, member(case.unit, Role.CASEWORKER))
    theirs.type("Innledning", "Hennes hilsen.").type("Grunnen til at det tar tid", "Hennes grunn.").press()
    answer = mine.type("Innledning", "Min hilsen.").press(finish="").text
    assert "En kollega" in answer and "Hennes hilsen." in answer and not case.letters.exists()
    Page(browser_of(user), mine.url, answer).press(finish="")
    assert "Min hilsen. Hennes grunn." in pdf_text(case.letters.get().file("pdf")[1])


def test_enter_in_the_date_field_only_saves(case, page):
    # Chromium skips a disabled button there, and presses the next.
    first = page(case, Kind.INTERIM).tree.xpath("//form[.//input[@name='due']]//button[not(@disabled)]")[0]
    assert first.get("name") is None


def test_the_language_is_the_procedures_and_an_edit_survives_a_switch(procedure, case, page):
    procedure.language = "nn"
    procedure.save()
    page(case, Kind.INTERIM).type("Grunnen til at det tar tid", "Mange søkjarar.").press(switch="nb")
    letter = page(case, Kind.INTERIM)
    assert letter.fields["language"] == "nb" and "Mange søkjarar." in letter.fields.values()
    letter.press(switch="nn")
    page(case, Kind.INTERIM).press(finish="")
    text = pdf_text(case.letters.get().file("pdf")[1])
    assert "Førebels svar" in text and "Mange søkjarar." in text


def test_a_download_is_logged_and_a_recused_person_gets_none(case, user, browser_of):
    letter, browser = finished(case, user, Kind.INTERIM), browser_of(user)
    url = reverse("cases:letter_docx", args=[letter.pk])
    assert browser.get(url).getvalue() == letter.file("docx")[1]
    assert log.lines(case)[0].sentence == f"{user} lastet ned foreløpig svar."
    handling.recuse(case, "Nabo.", by=user)
    assert browser.get(url).status_code == 404


def test_the_office_rewords_its_letters_and_can_have_the_default_back(case, unit, user, browser_of):
    url = reverse("cases:stationery")
    Page(browser_of(user), url).press(contact="Telefon 12", nb_interim="Kjære {søker}!")
    assert "Kjære Åsen borettslag!" in words(case, Kind.INTERIM) and "Telefon 12" in words(case, Kind.INTERIM)
    assert unit.stationery.get().wording == {"nb": {"interim": "Kjære {søker}!"}}
    assert "endret brevhodet" in log.lines(unit)[0].sentence
    Page(browser_of(user), url).press(nb_interim="")
    assert "Vi mottok søknaden din" in words(case, Kind.INTERIM)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Du får {belop}.", "kjenner ikke {belop}"),
        ("Du får penger.", "ha med {beløp}"),
        ("{beløp} {søker", "står alene"),
    ],
)
def test_wording_with_a_faulty_placeholder_is_refused(unit, user, browser_of, text, why):
    answer = Page(browser_of(user), reverse("cases:stationery")).press(nn_amount=text).text
    assert why in answer and text in answer and not unit.stationery.exists()


def test_stationery_that_someone_else_has_changed_is_not_overwritten_unseen(unit, user, browser_of):
    first, second = (Page(browser_of(user), reverse("cases:stationery")) for _ in range(2))
    first.press(sender="Vik kommune")
    assert "Noen andre" in second.press(sender="Nes kommune").text
    assert unit.stationery.get().sender == "Vik kommune"
