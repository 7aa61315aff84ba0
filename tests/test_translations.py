"""Bokmål, nynorsk and English are complete. When a catalogue is behind, `make messages` says what is missing."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.template import Context, Template
from django.template.base import Lexer, TokenType
from django.urls import reverse
from django.utils import translation
from lxml import html

from cases.archive.case_file import case_file
from cases.models import Job
from cases.runs.proposing import BROKEN
from cases.runs.scheduling import start_run
from tests import catalogues
from tests.cases import scenes
from tests.cases.archive import lives
from tests.cases.pages import url, words
from tests.catalogues import LANGUAGES, ROOT, catalogue, forms
from tests.test_access import ARGUMENTS, FLOORS, ROUTES

each_language = pytest.mark.parametrize("language", LANGUAGES)

SHOWN = (
    "//text()[not(ancestor::code or ancestor::kbd or ancestor::pre or ancestor::mark or ancestor::*[@lang][parent::*])]"
    " | //@title | //@alt | //@placeholder | //@aria-label | //@hx-confirm"
)
NOT_TO_MARK = re.compile(r"(?s)\{% (blocktranslate|comment|block(?= width))\b.*?\{% end\1 %\}")
IN_EVERY_LANGUAGE = {"Lynus", "SHA", "USD", "PDF", "Word"}


@pytest.fixture(scope="module")
def marked():
    return {(message.context, message.id) for message in catalogues.marked() if message.id}


def pairs(language):
    """Each bokmål text, with its translation."""
    messages = (message for message in catalogue(language) if message.id)
    return [pair for message in messages for pair in zip(forms(message.id), forms(message.string), strict=True)]


def texts_on(page):
    return {" ".join(text.split()) for text in html.document_fromstring(page).xpath(SHOWN)}


def choose(client, language):
    client.post(reverse("accounts:language"), {"language": language})
    return client


def test_every_language_on_offer_has_a_catalogue():
    assert {settings.LANGUAGE_CODE, *LANGUAGES} == set(dict(settings.LANGUAGES))


@each_language
def test_the_catalogue_has_the_marked_texts_and_no_others(language, marked):
    known = catalogue(language)
    assert {(message.context, message.id) for message in known if message.id} == marked != set()
    assert not known.obsolete


@each_language
def test_every_text_is_translated(language):
    assert [message.id for message in catalogues.untranslated(catalogue(language))] == []


@each_language
def test_a_translation_keeps_the_placeholders_and_the_tags(language):
    marks = re.compile(r"%\(\w+\)s|%%?|</?\w+[^>]*>|\{[^}]*\}")
    assert [new for old, new in pairs(language) if sorted(marks.findall(old)) != sorted(marks.findall(new))] == []


def test_no_nynorsk_text_is_left_in_bokmal():
    bokmal = re.compile(r"(?i)(?<![\w-])(ikke|en|et|fra|noen?|hva|hvor\w*|hvis|bare|nå|uten|selv|være|saken)\b")
    assert [new for _, new in pairs("nn") if bokmal.search(new)] == []


def unmarked_words(template):
    """What is left to read when the tags, the variables and the marked blocks are taken out."""
    source = NOT_TO_MARK.sub("", template.read_text(encoding="utf-8"))
    page = "".join(token.contents for token in Lexer(source).tokenize() if token.token_type is TokenType.TEXT)
    text = re.sub(r'[\w-]+="[^"]*"', "", " ".join(texts_on(f"{page}<br>")))  # a part may hold attributes alone
    return set(re.findall(r"[^\W\d]{2,}", text)) - IN_EVERY_LANGUAGE


def test_no_template_has_words_that_are_not_marked():
    found = {path.relative_to(ROOT).as_posix(): unmarked_words(path) for path in ROOT.glob("templates/**/*.html")}
    assert found
    assert {name: left for name, left in found.items() if left} == {}


@each_language
def test_every_page_comes_in_the_chosen_language(language, unit, user, client):
    records = {name: value for floor in FLOORS for name, value in floor.records(unit, user).items()}
    bokmal = {old for old, new in pairs(language) if old != new} - {new for _, new in pairs(language)}
    bokmal.discard("Mottatt dato")  # also the name of a value in the case, which stays Norwegian
    choose(client, language).force_login(user)
    left = {}
    for name in (name for name, route in ROUTES.items() if route.method == "get" and {*ARGUMENTS[name]} <= {*records}):
        with transaction.atomic():
            response = client.get(reverse(name, kwargs={key: records[key] for key in ARGUMENTS[name]}))
            transaction.set_rollback(True)
        if response["Content-Type"].startswith("text/html") and (page := response.getvalue().decode()):
            assert "<html" not in page or f'<html lang="{language}">' in page, name
            left[name] = bokmal & texts_on(page)
    assert len(left) > len(ROUTES) / 3
    assert {name: texts for name, texts in left.items() if texts} == {}


def test_the_pages_are_bokmal_whatever_the_browser_prefers(user, browser_of):
    assert "Logg ut" in words(browser_of(user).get(url("list"), headers={"Accept-Language": "en"}))


def test_errors_from_the_libraries_come_in_nynorsk(user, browser_of):
    user.set_password("eit gammalt passord")
    user.save()
    typed = {"oldpassword": "", "password1": "eit heilt nytt passord", "password2": "eit anna nytt passord"}
    page = words(choose(browser_of(user), "nn").post(reverse("account_change_password"), typed))
    assert "Feltet er påkravd." in page
    assert "Passorda er ikkje like." in page


def test_a_reason_that_was_stored_is_told_in_the_readers_language(unit, user, browser_of):
    files = {"søknad.txt": scenes.APPLICATION, "tom.txt": ""}
    case = scenes.opened(scenes.published(unit, user), user, files=files)
    start_run(case, by=user)
    case.jobs.update(status=Job.Status.FAILED, trouble=BROKEN)
    browser = choose(browser_of(user), "en")
    assert "Lynus could not make a proposal." in words(browser.get(url("step", case, 1)))
    assert "«tom.txt»: The file is empty." in words(browser.get(url("documents", case)))


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_an_amount_reads_the_same_in_every_language(language):
    with translation.override(language):
        assert Template('{{ sum|floatformat:"-2g" }}').render(Context({"sum": 12500.5})) == "12\xa0500,50"


def test_nothing_is_stored_in_the_language_of_the_page(unit, user):
    with translation.override("en"):
        for floor in FLOORS:
            floor.records(unit, user)
        case = lives.whole_life(scenes.published(unit, user), user)
        archive = ZipFile(BytesIO(case_file(case, by=user)))
    letter = ZipFile(BytesIO(next(data for name, data in case.letters.get().files() if name.endswith(".docx"))))
    kept = [list(model._base_manager.values_list()) for model in apps.get_models() if model._meta.app_label != "auth"]
    text = str([kept, archive.read("index.html").decode(), letter.read("word/document.xml").decode()])
    phrases = {new for old, new in pairs("en") if old != new and " " in new}
    assert {phrase for phrase in phrases if phrase in text} == set()
