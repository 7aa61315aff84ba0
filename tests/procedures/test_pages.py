import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from lynus.accounts.models import Role
from lynus.providers.catalogue import default_choice
from procedures.editing import add_step
from procedures.models import Procedure
from procedures.publishing import draft_setup, publish
from procedures.steps import Kind, Step
from tests.factories import member
from tests.procedures.office import amend, edit, garden_rules
from tests.procedures.scheme import AMOUNT, CHATTER, DESCRIPTION
from tests.procedures.test_checklist_file import CHECKS
from tests.procedures.test_upkeep import AMENDED


@pytest.fixture
def browser(browser_of, user):
    return browser_of(user)


def url(name, *records):
    return reverse(f"procedures:{name}", args=[getattr(record, "pk", record) for record in records])


def words(response):
    return " ".join(html.fromstring(response.text).text_content().split())


def filled(response, **changes):
    """What a browser would send from the page's first form of its own."""
    form = html.fromstring(response.text).xpath("//main//form[not(@action)]")[0]
    return {name: value.removeprefix("\n") for name, value in form.form_values()} | changes


def fresh(procedure):
    return Procedure.objects.get(pk=procedure.pk)


def test_she_describes_and_publishes(browser, unit, user):
    garden_rules(unit, user)
    typed = filled(browser.get(url("new")), title="Hager", description=DESCRIPTION)
    page = browser.post(url("new"), typed, follow=True)
    assert all(part in words(page) for part in (f"«{AMOUNT}»", f"«{CHATTER}»", "§ 3 første ledd", "§ 4 første ledd"))
    (seen,) = html.fromstring(page.text).xpath("//button[@name='seen']/@value")
    assert "Versjon 1 er i bruk" in words(
        browser.post(url("publish", Procedure.objects.get()), {"seen": seen}, follow=True)
    )


def test_a_refused_description_is_not_lost(browser, unit, user):
    page = browser.post(url("new"), {"title": "Hager", "description": CHATTER, "editions": garden_rules(unit, user).pk})
    assert "Fant ingen krav" in words(page)
    assert filled(page)["description"] == CHATTER


def test_publishing_with_nothing_seen_is_refused(browser, procedure):
    assert browser.post(url("publish", procedure)).status_code == 409
    assert fresh(procedure).published is None


@pytest.mark.parametrize("check", CHECKS)
def test_saving_an_untouched_form_changes_nothing(browser, procedure, user, check):
    edit(procedure, 2, user, check=check)
    address = url("step", procedure, "3")
    assert browser.post(address, filled(browser.get(address))).status_code == 302
    assert fresh(procedure).steps == procedure.steps


def test_a_differing_limit_is_shown_while_she_types_and_after_she_saves(browser, procedure):
    address, flag = url("step", procedure, "3"), "Du skrev 40 000, § 3 første ledd sier 30 000"
    typed = filled(browser.get(address), limit="kr 40.000,-")
    assert flag in words(browser.post(address, typed, headers={"HX-Request": "true"}))
    assert fresh(procedure).steps == procedure.steps
    assert flag in words(browser.post(address, typed, follow=True))
    assert "40 000" in fresh(procedure).steps[2].question


def test_a_second_tab_is_shown_the_change_before_it_can_overwrite(browser, procedure, user):
    address = url("step", procedure, "2")
    typed = filled(browser.get(address), question="Mitt")
    edit(procedure, 1, user, question="Fra den andre fanen")
    clash = browser.post(address, typed)
    assert "Fra den andre fanen" in words(clash)
    assert fresh(procedure).steps[1].question == "Fra den andre fanen"
    browser.post(address, filled(clash))
    assert fresh(procedure).steps[1].question == "Mitt"


def test_own_practice_is_flagged_until_it_gets_a_basis(browser, procedure, user):
    step = add_step(procedure, Step(id="", question="Kan hvem som helst komme?", kind=Kind.CONDITION), by=user)
    assert "Fant ingen hjemmel" in words(browser.get(url("detail", procedure)))
    address = url("basis", procedure, step.id)
    hits = browser.post(address, filled(browser.get(address), query="§ 4"))
    best = html.fromstring(hits.text).xpath("//input[@name='place']/@value")[0]
    assert "Fant ingen hjemmel" not in words(browser.post(address, filled(hits, place=best, save=""), follow=True))
    assert fresh(procedure).steps[3].basis == (procedure.rulebook.numbered(4).place,)


def test_the_owner_picks_a_model_for_one_step(browser, procedure, unit, model_server):
    address, choice = url("models", procedure), default_choice(unit)
    browser.post(address, filled(browser.get(address), step_2=f"{choice.provider}/{choice.model}", second_reader="on"))
    setup = draft_setup(fresh(procedure))
    assert (setup.model, setup.step_models, setup.second_reader) == (None, {"2": choice}, True)
    browser.post(address, filled(browser.get(address)))
    assert draft_setup(fresh(procedure)).checksum == setup.checksum


def test_a_new_edition_is_accepted_and_compared(browser, procedure, user):
    publish(procedure, by=user)
    address = url("new_edition", procedure, amend(procedure, AMENDED, user))
    assert address in browser.get(url("detail", procedure)).text
    page = browser.get(address)
    assert all(part in words(page) for part in ("Flyttet", "Regelen er borte", "Steget får ny grense"))
    browser.post(address, filled(page, accept=""))
    assert "høyst 35 000 kroner" in words(browser.get(url("compare", procedure)))


def test_her_text_stays_text_and_a_reader_gets_no_buttons(browser_of, procedure, unit, user):
    edit(procedure, 0, user, question="<script>alert(1)</script>")
    version, auditor = publish(procedure, by=user), browser_of(member(unit, Role.AUDITOR))
    for address in (url("detail", procedure), url("version", version), url("public", version)):
        page = auditor.get(address)
        assert "<script>alert(1)</script>" in words(page)
        assert not html.fromstring(page.text).xpath("//main//form//button | //main//script")


def test_an_export_is_imported_through_the_page(browser, procedure):
    packed = SimpleUploadedFile("rutine.zip", browser.get(url("export", procedure)).getvalue())
    assert "samme sjekksum" in words(browser.post(url("import"), {"exported": packed}, follow=True))
