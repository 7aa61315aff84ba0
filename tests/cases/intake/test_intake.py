import json
from datetime import date, timedelta
from email.message import EmailMessage
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from cases.handling import recuse
from cases.intake import grouping, staging, unpacking
from cases.intake.models import Candidate, StagedFile
from cases.models import Case, Job, State
from lynus.accounts.models import Role
from lynus.audit import log, verification
from lynus.documents import limits
from procedures.authoring import adopt
from procedures.models import Procedure
from procedures.publishing import publish
from tests.cases import scenes
from tests.factories import member

URL = "/saker/inntak/"


def form(name, stamp="Mottatt 20.02.2027"):
    return f"Søknad om tilskudd til sykkelskur\n\n{stamp}\n\nSøker: {name}\nSøknadsbeløp: 15 000 kroner\n"


def mail(name):
    message = EmailMessage()
    message["Subject"], message["From"], message["Date"] = "Søknad", "a@example.org", "Mon, 15 Feb 2027 10:00:00 +0100"
    message.set_content("Se vedlegg.")
    message.add_attachment(form(name, stamp=""), filename="skjema.txt")
    message.add_attachment(scenes.DRAWING, filename="tegning.txt")
    return bytes(message)


def zipped(files):
    with ZipFile(content := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def encoded(files):
    return [(name, text.encode() if isinstance(text, str) else text) for name, text in files.items()]


def folders(count, inside=""):
    return {
        f"{inside}{n:03}/{name}": text
        for n in range(count)
        for name, text in {"søknad.txt": form(f"Lag {n}"), "tegning.txt": scenes.DRAWING}.items()
    }


@pytest.fixture
def browser(browser_of, user, procedure):
    return browser_of(user)


def press(browser, action, changes=None, **more):
    """Sends the page as it stands, with changes by row number."""
    data = {"action": action, **more}
    for number, row in enumerate(Candidate.objects.all(), 1):
        fields = {name: getattr(row, name) or "" for name in (*staging.DETAILS, "left_out")}
        data |= {f"{row.pk}-{name}": value for name, value in (fields | (changes or {}).get(number, {})).items()}
    return browser.post(URL, data, follow=True)


def drop(browser, files, changes=None):
    uploads = [SimpleUploadedFile("fil", content) for _, content in encoded(files)]
    return press(browser, "drop", changes, dropped=uploads, paths=json.dumps(list(files)))


def rows():
    return list(Candidate.objects.values_list("applicant", "received"))


@pytest.mark.parametrize(
    ("files", "sizes"),
    [
        (folders(2), [2, 2]),
        (folders(2, "innboks/uke 7/"), [2, 2]),
        ({"alt.zip": zipped(folders(2) | {"__MACOSX/._x": "x", "000/Thumbs.db": "x"})}, [2, 2]),
        ({"alt.zip": zipped({"a.zip": zipped(scenes.FILES), "b.eml": mail("B")})}, [2, 1]),
        ({"en.zip": zipped(scenes.FILES)}, [2]),
        ({"a.eml": mail("A"), "b.txt": form("B")}, [1, 1]),
        ({"inn/a.txt": form("A"), "inn/b.txt": form("B")}, [1, 1]),
        ({"A/søknad.txt": form("A"), "A/vedlegg/t.txt": scenes.DRAWING, "A/mer/b.txt": "Budsjett"}, [3]),
        ({"A/søknad.txt": form("A"), "A/ettersendt.eml": mail("A")}, [2]),
        ({"inn/1/skann.pdf": b"x", "inn/2/skann.pdf": b"y"}, [1, 1]),
    ],
)
def test_files_are_grouped_as_a_person_would(files, sizes):
    sources, _ = unpacking.read_drop(encoded(files))
    assert [len(group) for group in grouping.applications(sources)] == sizes


def test_the_limit_on_files_is_for_a_case_and_not_for_a_drop(browser):
    drop(browser, {"alt.zip": zipped(folders(limits.FILES_PER_CASE // 2 + 1))})
    assert StagedFile.objects.count() == 2 * Candidate.objects.count() > limits.FILES_PER_CASE


def test_a_drop_makes_suggestions_and_no_case(browser, procedure):
    drop(browser, {"a.eml": mail("Åsen"), "b.txt": form("Lia"), "c.txt": "Oslo, 3. mars 2027\n\nHilsen Kari"})
    assert rows() == [("Åsen", date(2027, 2, 15)), ("Lia", date(2027, 2, 20)), ("", None)]
    assert not Case.objects.exists()


def test_a_name_that_is_not_stated_is_offered_and_never_filled_in(browser):
    drop(browser, {"a.txt": "Lia vel\n\nSøknad om skur\n\nOrganisasjonsnummer: 311 000 000\n\nVi trenger et skur."})
    assert list(Candidate.objects.values_list("applicant", "names")) == [("", ["Lia vel"])]


@pytest.mark.parametrize("day", ["0027-03-05", "9999-12-31"])
def test_a_slip_in_the_year_makes_no_case(browser, day):
    drop(browser, {"a.txt": form("A")})
    assert "årstallet" in press(browser, "confirm", {1: {"received": day}}).text and not Case.objects.exists()


def test_a_procedure_is_suggested_only_when_it_is_plain(browser, procedure, unit, user):
    draft = Procedure(unit=unit, title="Leie av parsell", description="Søkeren må bo i byen og ville dyrke parsellen.")
    publish(other := adopt(draft, procedure.editions.all(), procedure.steps, by=user), by=user)
    drop(browser, {"a.txt": form("A"), "b.txt": "Jeg vil leie en parsell og dyrke.", "c.txt": "Søknad om skjenking"})
    assert [row.procedure for row in Candidate.objects.all()] == [procedure, other, None]


def test_confirming_makes_each_case_once_starts_none_and_leads_to_a_round(browser):
    drop(browser, folders(3, "inn/"))
    first = Candidate.objects.first()
    page = press(browser, "confirm", {1: {"applicant": "Rettet"}, 3: {"left_out": "on"}})
    browser.post(URL, {"action": "confirm", f"{first.pk}-applicant": "Rettet"})
    cases = list(Case.objects.order_by("serial"))
    assert [(case.applicant, case.state) for case in cases] == [("Rettet", State.NEW), ("Lag 1", State.NEW)]
    assert [document.name for document in cases[0].documents.all()] == ["søknad.txt", "tegning.txt"]
    assert page.context["chosen"] == cases
    assert not (Job.objects.exists() or StagedFile.objects.exists() or list(verification.breaks()))


def test_a_refusal_makes_no_case_and_loses_nothing_typed(browser):
    drop(browser, {"a.txt": form("A"), "b.txt": "Hei"})
    page = press(browser, "confirm", {2: {"applicant": "<b>Kari"}})
    assert "mangler rutine, søker eller mottatt dato" in page.text
    assert rows()[1] == ("<b>Kari", None) and "<b>Kari" not in page.text
    page = press(browser, "confirm", {2: {"applicant": "x" * 201, "received": "2027-01-05"}})
    assert "x" * 201 in page.text and rows()[1] == ("<b>Kari", date(2027, 1, 5))
    assert not Case.objects.exists()


def test_a_row_is_kept_as_she_types_and_when_she_drops_more(browser):
    drop(browser, {"a.txt": "Hei"})
    row = Candidate.objects.get()
    browser.post(reverse("cases:candidate", args=[row.pk]), {f"{row.pk}-applicant": "Kari"})
    drop(browser, {"b.txt": form("B")}, {1: {"received": "2027-01-05"}})
    assert rows() == [("Kari", date(2027, 1, 5)), ("B", date(2027, 2, 20))]


def test_a_row_that_she_has_not_seen_is_not_confirmed(browser):
    drop(browser, {"a.txt": form("A")})
    browser.post(URL, {"action": "confirm"})
    assert rows() == [("A", date(2027, 2, 20))] and not Case.objects.exists()


def test_filling_in_leaves_what_is_there(browser):
    drop(browser, {"a.txt": form("A"), "b.txt": "Hei"})
    press(browser, "fill", **{"all-received": "2027-01-05"})
    assert rows() == [("A", date(2027, 2, 20)), ("", date(2027, 1, 5))]


def test_a_merge_keeps_the_earliest_date_and_can_be_undone(browser):
    uploads = [SimpleUploadedFile("søknad", content) for content in (form("A").encode(), mail("B"))]
    press(browser, "drop", dropped=uploads)
    press(browser, "merge", {1: {"marked": "on", "applicant": "A"}, 2: {"marked": "on"}})
    assert rows() == [("A", date(2027, 2, 15))] and StagedFile.objects.count() == 4
    press(browser, f"split-{Candidate.objects.get().pk}")
    assert sorted((row.applicant, row.files.count()) for row in Candidate.objects.all()) == [("A", 1), ("B", 3)]


def test_duplicates_are_named_and_exact_copies_start_as_left_out(browser, procedure, user):
    case = scenes.opened(procedure, user)
    files = {f"1/{name}": text for name, text in scenes.FILES.items()} | {"2.txt": scenes.APPLICATION}
    page = drop(browser, files | {"3.eml": mail("Lia"), "4.txt": form("LIA"), "5.eml": mail("Bakken")})
    found = [[(t.likeness.name, t.case or t.row) for t in twins] for _, _, twins in page.context["rows"]]
    assert found == [[("ALL_FILES", case)], [("APPLICATION", case)], [], [("APPLICANT", 3)], []]
    assert [row.left_out for row in Candidate.objects.all()] == [True, False, False, False, False]


def test_a_case_that_she_is_recused_from_is_no_duplicate(browser, procedure, user):
    recuse(scenes.opened(procedure, user), "Bor der.", by=user)
    page = drop(browser, {"a.zip": zipped(scenes.FILES)})
    assert page.context["doubles"] == 0 and not Candidate.objects.get().left_out


def test_a_damaged_file_reaches_its_case_as_not_read_and_an_empty_one_is_named(browser):
    page = drop(
        browser, {"A/søknad.txt": form("A"), "A/t.pdf": b"x", "A/v.zip": b"PK", "A/tom.txt": b"", "b.zip": b"x"}
    )
    assert "«A/tom.txt»" in page.text and "«b.zip»" in page.text
    press(browser, "confirm")
    assert [document.name for document in Case.objects.get().documents.exclude(unread="")] == ["t.pdf", "v.zip"]


@pytest.mark.parametrize(
    ("module", "limit"), [(unpacking, "MOST_FILES"), (unpacking, "MOST_BYTES"), (staging, "MOST_CANDIDATES")]
)
def test_a_drop_past_a_limit_is_refused_whole(browser, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    assert "høyst" in drop(browser, folders(3)).text and not Candidate.objects.exists()


def test_staged_files_are_hers_alone(browser, browser_of, unit):
    drop(browser, {"a.txt": form("Hemmelig lag")})
    colleague, file = browser_of(member(unit, *Role)), StagedFile.objects.get()
    assert "Hemmelig" not in press(colleague, "confirm").text + colleague.get(URL).text
    press(colleague, "discard")
    for url in (reverse("cases:candidate", args=[file.candidate_id]), reverse("cases:staged_file", args=[file.pk])):
        assert colleague.get(url).status_code == 404
        assert b"Hemmelig" in browser.get(url).getvalue()


def test_staged_files_go_when_discarded_or_when_their_time_is_up(browser, unit):
    drop(browser, {"a.txt": form("A")})
    press(browser, "discard")
    drop(browser, {"b.txt": form("B"), "c.txt": form("C")})
    Candidate.objects.filter(applicant="B").update(expires=timezone.now() - timedelta(seconds=1))
    assert len(browser.get(URL).context["rows"]) == 1
    staging.forget_old()
    assert [file.name for file in StagedFile.objects.all()] == ["c.txt"]
    assert "Lynus slettet filer" in log.lines(unit)[0].sentence


def test_the_page_takes_the_same_number_of_queries_for_any_number_of_rows(browser):
    counts = []
    for size in (2, 8):
        drop(browser, folders(size, f"{size}/"))
        with CaptureQueriesContext(connection) as queries:
            browser.get(URL)
        counts.append(len(queries))
    assert counts[0] == counts[1]
