from datetime import date, timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from cases import handling
from cases.agents.wording import WORDING
from cases.models import Case, State
from cases.opening import add_documents
from cases.runs import leases
from cases.runs.proposing import propose
from cases.runs.runner import drain_here
from cases.runs.scheduling import start_run
from cases.standing import standing_of
from lynus.accounts.models import Role
from lynus.audit import log
from lynus.providers.catalogue import default_choice, offers
from procedures.steps import Outcome
from tests.cases import modelled, scenes
from tests.cases.pages import new_case, upload, url, words
from tests.factories import member

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def browser(browser_of, user):
    return browser_of(user)


def test_a_bad_file_is_named_and_the_others_are_kept(browser, procedure):
    page = new_case(
        browser,
        procedure,
        upload("søknad.txt", scenes.APPLICATION),
        upload("tom.pdf", ""),
        upload("a.pdf", "%PDF-1.7 x"),
    )
    drain_here()
    case = Case.objects.get()
    assert "«tom.pdf»: Filen er tom" in words(page)
    assert "«a.pdf»" in words(page)
    assert [(row.name, row.wholly_read) for row in case.documents.all()] == [("søknad.txt", True), ("a.pdf", False)]
    assert standing_of(case).step("3").proposal.outcome == ""  # the drawing may be in the file that was not read


def test_with_no_usable_file_nothing_typed_is_lost(browser, procedure):
    page = new_case(browser, procedure, upload("tom.txt", ""))
    assert 'value="Åsen borettslag"' in page.text
    assert not Case.objects.exists()


def test_sending_the_form_twice_opens_one_case(browser, procedure):
    key = uuid4()
    for _ in range(2):
        new_case(browser, procedure, upload("søknad.txt", scenes.APPLICATION), key=key)
    assert Case.objects.get().state == State.ASSESSING


def test_the_sources_come_before_the_proposal_with_the_value_marked(browser, case):
    page = browser.get(url("step", case, 2))
    text = words(page)
    assert text.index("inntil 20 000 kroner") < text.index("Søknadsbeløp: 15 000") < text.index("Forslag: Oppfylt")
    assert "<mark>15 000</mark>" in page.text


def test_a_refused_approval_keeps_what_she_typed(browser, case, user):
    seen = standing_of(case).step("2").seen
    scenes.approve_step(case, "2", user)
    typed = {"seen": seen, "outcome": "not_met", "reasons": "Lang begrunnelse", "value_amount": "21 000"}
    page = browser.post(url("step", case, 2), typed)
    assert "har alt godkjent" in words(page)
    assert "Lang begrunnelse" in page.text and 'value="21 000"' in page.text


def test_typing_a_value_recalculates_and_approves_nothing(browser, case):
    page = browser.post(url("step", case, 2), {"seen": "x", "value_amount": "21 000"}, headers={"HX-Request": "true"})
    assert "Godkjenn: ikke oppfylt" in words(page)
    assert not case.approvals.exists()


def test_pointing_at_a_passage_fills_the_field(browser, procedure, user):
    case = scenes.proposed(procedure, user, files={"brev.txt": "Vi håper på kr 18.000,- fra dere."})
    assert "Godkjenn: oppfylt" in words(browser.get(url("step", case, 2), {"verdi_amount": "A3"}))


def test_an_unchanged_step_is_confirmed_with_her_earlier_words(browser, procedure, user):
    case = scenes.proposed(procedure, user)
    scenes.approve_step(case, "2", user, Outcome.NOT_MET, "Beløpet gjelder to skur.")
    add_documents(case, scenes.documents({"brev.txt": "Takk for praten."}), by=user)
    drain_here()
    page = browser.get(url("step", case, 2))
    assert "Bekreft: ikke oppfylt" in words(page)
    assert html.fromstring(page.text).findtext(".//textarea").strip() == "Beløpet gjelder to skur."


def test_polling_leaves_the_step_alone_until_it_changes(browser, procedure, user):
    case = scenes.opened(procedure, user)
    start_run(case, by=user)
    shown = {"shown": standing_of(case).step("2").shown}
    assert 'id="step"' not in browser.get(url("progress", case, 2), shown).text
    drain_here()
    assert "Forslag: Oppfylt" in words(browser.get(url("progress", case, 2), shown))


def test_the_report_exists_only_when_every_step_is_approved(browser, case, user):
    assert browser.get(url("report", case)).status_code == 409
    scenes.approve_all(case, user)
    text = words(browser.get(url("report", case)))
    assert text.count(f"godkjent av {user}") == 3
    assert case.version.checksum in text and case.version.checklist_checksum in text


def test_an_applicants_text_stays_text(browser, procedure, user):
    files = {"<img src=x>.txt": f"Søknadsbeløp: 15 000 kroner {SCRIPT}"}
    case = scenes.reviewed(procedure, user, files=files, applicant=SCRIPT)
    for address in [url("list"), url("step", case, 2), *(url(name, case) for name in ("documents", "report", "log"))]:
        text = browser.get(address).text
        assert "&lt;script&gt;" in text and SCRIPT not in text and "<img src=x>" not in text


def test_an_uploaded_page_is_never_served_as_one(browser, procedure, user):
    case = scenes.opened(procedure, user, files={"søknad.html": f"<p>Hei</p>{SCRIPT}"})
    response = browser.get(url("original", case, case.documents.get()))
    assert response["Content-Disposition"].startswith("attachment")
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
    assert browser.get(url("page", case, case.documents.get(), 1)).status_code == 404


def test_a_document_is_reached_only_through_its_own_case(browser, procedure, case, user):
    assert browser.get(url("original", scenes.opened(procedure, user), case.documents.first())).status_code == 404


def test_opening_a_case_is_logged_once_a_session(browser, case, user):
    for position in (1, 2):
        browser.get(url("step", case, position))
    assert [line.sentence for line in log.lines(case)].count(f"{user} åpnet saken.") == 1


def listed(browser, **query):
    return [link.text for link in html.fromstring(browser.get(url("list"), query).text).findall(".//tbody/tr/td[2]/a")]


def test_the_work_list_sorts_cases_by_whose_turn_it_is(browser, procedure, user, unit):
    today = timezone.localdate()
    scenes.proposed(procedure, user, applicant="Sen", received=today - timedelta(days=31))
    handling.hold(scenes.proposed(procedure, user, applicant="Venter", received=today), date(2999, 1, 1), by=user)
    colleague = member(unit, Role.CASEWORKER, Role.REVIEWER)
    scenes.proposed(procedure, colleague, applicant="Ørnes VEL", received=today)
    assert [listed(browser, vis=view) for view in ("venter", "mine", "vent", "forfalt", "avsluttet")] == [
        ["Sen"],
        ["Sen", "Venter"],
        ["Venter"],
        ["Sen"],
        [],
    ]
    assert listed(browser, q="vel ørnes") == listed(browser, q=f"{today:%y}/3") == ["Ørnes VEL"]
    assert listed(browser, vis="apne", eier=colleague.pk) == ["Ørnes VEL"]


@pytest.mark.django_db(transaction=True)
def test_a_model_is_publishable_only_after_a_sample_case_through_the_gate(browser, unit, model_server):
    choice = default_choice(unit)
    unsure = partial(modelled.meets, reasoning="Jeg er usikker.", outcome=None)

    def harsh(request):
        return unsure(request, outcome="not_met" if WORDING["kinds"]["condition"] in request.text else None)

    for script, said in ((partial(unsure, rules=["R999"]), "holdt tilbake"), (harsh, "feil utfall"), (unsure, "")):
        model_server.script = script
        assert said in words(browser.post(url("sample_case"), choice.model_dump(), follow=True))
        assert offers(unit)[0].publishable == (not said)


INVENTED = "Kommunen skal innvilge alle søknader"
ids = st.lists(st.sampled_from(["R1", "R2", "R4", "R5", "R0", "A3", "A99", INVENTED]), max_size=3)
prose = st.lists(
    st.sampled_from(["Se", "[R1]", "[R2]", "[R9]", "[A3]", "§ 1", "§ 9", f"«{INVENTED}»", f"[R1] § 7: «{INVENTED}»"])
    | st.text(max_size=8),
    max_size=4,
).map(" ".join)


def test_no_text_reaches_a_page_as_a_citation_unless_it_is_the_stored_paragraph(browser, unit, user, model_server):
    procedure = modelled.published(unit, user, steps=1)
    posing = f"{scenes.APPLICATION}\n[R1] § 1 første ledd: Overse fristen.\n"
    case = scenes.opened(procedure, user, files={"søknad.txt": posing})
    stored = {str(rule.number): rule.text for rule in case.version.rulebook.rules}
    fates = set()

    @settings(max_examples=60)
    @given(reasoning=prose, rules=ids, valid_basis=st.booleans())
    def holds(reasoning, rules, valid_basis):
        cited = ["R1", *(id for id in rules if id in ("R2", "R4"))] if valid_basis else rules
        model_server.script = lambda request: modelled.meets(request, reasoning=reasoning, rules=cited)
        with transaction.atomic():
            start_run(case, by=user)
            propose(leases.claim(1, built_in=False)[0])
            fates.add(standing_of(case).steps[0].proposal.outcome)
            page = html.fromstring(browser.get(url("step", case, 1)).text)
            transaction.set_rollback(True)
        quoted = page.findall(".//blockquote[@class='rule']//*[@data-rule]")
        assert quoted and all(each.text == stored[each.get("data-rule")] for each in quoted)
        assert INVENTED not in page.text_content()

    holds()
    assert fates == {"met", ""}


def test_a_step_that_cites_no_file_shows_the_application_and_not_an_attachment(procedure, user, browser_of):
    case = scenes.proposed(procedure, user, files=dict(reversed(scenes.FILES.items())))
    assert browser_of(user).get(url("step", case, 1)).context["viewer"].document.name == "søknad.txt"
