import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DatabaseError, transaction
from django.urls import reverse

from lynus import files
from lynus.accounts.models import Role
from lynus.audit import verification
from lynus.refusal import Refusal
from regulations import uploads
from regulations.editions import add_edition, add_regulation, rulebook_of
from regulations.models import Edition, Upload
from tests.factories import member
from tests.tampering import behind_the_triggers

TEXT = "Regler for telt\n\n§ 1 Lånetid\n\nLånet varer i 7 dager.\n\n§ 2 Gebyr\n\nBrudd på § 1 koster < 90 & mer.\n"


@pytest.fixture
def edition(unit, user):
    return add_regulation(unit, "telt.txt", TEXT.encode(), by=user)


def test_a_changed_file_is_a_new_edition_and_the_old_one_stays(edition, user, browser_of):
    new = add_edition(edition.regulation, "telt.txt", TEXT.replace("7", "10").encode(), by=user)
    assert (new.number, edition.regulation.latest) == (2, new)
    assert rulebook_of([edition]).numbered(1).text == "Lånet varer i 7 dager."
    assert list(verification.breaks()) == []
    page = browser_of(user).get(reverse("regulations:changes", args=[new.pk])).text
    assert "7</del>" in page
    assert "10</ins>" in page


def test_the_same_words_make_no_new_edition(edition, unit, user):
    assert add_regulation(unit, "kopi.txt", TEXT.encode("cp1252"), by=user) == edition
    with pytest.raises(Refusal, match="samme som i utgave 1"):
        add_edition(edition.regulation, "kopi.txt", TEXT.encode("cp1252"), by=user)


def test_only_the_owner_adds(unit):
    with pytest.raises(PermissionDenied):
        add_regulation(unit, "telt.txt", TEXT.encode(), by=member(unit, Role.CASEWORKER))


def test_an_edition_is_loaded_once(edition, django_assert_num_queries):
    first, again = rulebook_of([edition]), Edition.objects.get()
    with django_assert_num_queries(0):
        assert rulebook_of([again]) is first


def test_a_paragraph_cannot_be_changed_unseen(edition):
    with pytest.raises(DatabaseError), transaction.atomic():
        edition.paragraphs.update(text="Fritt fram.")
    with behind_the_triggers():
        edition.paragraphs.update(text="Fritt fram.")
    assert "avsnittene er endret" in next(verification.breaks())
    with pytest.raises(Refusal, match="endret utenom Lynus"):
        rulebook_of([edition])


def test_pasted_text_is_previewed_corrected_and_kept_with_its_original(user, browser_of):
    browser = browser_of(user)
    preview = browser.post(reverse("regulations:add"), {"text": TEXT}, follow=True)
    assert "§ 2 første ledd" in preview.text
    assert not Edition.objects.exists()
    upload = Upload.objects.get()
    correction = {
        "text": upload.text.replace("7 dager.", "7 dager.\r\nDet kan forlenges."),
        "seen": preview.context["seen"],
    }
    preview = browser.post(reverse("regulations:correct", args=[upload.pk]), correction, follow=True)
    browser.post(upload.get_absolute_url(), {"seen": preview.context["seen"]})
    edition = Edition.objects.get()
    assert edition.paragraphs.get(address="§ 1 andre ledd").text == "Det kan forlenges."
    assert browser.get(reverse("regulations:original", args=[edition.pk])).getvalue() == TEXT.strip().encode()
    assert b"Det kan forlenges." in files.fetch(edition.corrected_path)
    assert not Upload.objects.exists()


def test_nobody_keeps_a_text_that_she_has_not_seen(unit, user):
    upload = uploads.upload(unit, "telt.txt", TEXT.encode(), by=user)
    uploads.correct(upload, upload.text.replace("7", "70"), by=user, seen=uploads.seal(upload))
    with pytest.raises(Refusal, match="rettet siden"):
        uploads.keep(upload, by=user, seen=uploads.seal(upload))


def test_bad_input_is_named_and_nothing_typed_is_lost(unit, user, browser_of):
    browser, add = browser_of(user), reverse("regulations:add")
    assert "Filen er tom" in browser.post(add, {"file": SimpleUploadedFile("tom.pdf", b"")}).text
    assert "Lånet varer" in browser.post(add, {"file": SimpleUploadedFile("a.txt", b"x"), "text": TEXT}).text
    upload = uploads.upload(unit, "telt.txt", TEXT.encode(), by=user)
    typed = {"text": upload.text + "{øverst} Min retting", "seen": uploads.seal(upload)}
    page = browser.post(reverse("regulations:correct", args=[upload.pk]), typed).text
    assert "er ingen adresse" in page
    assert "Min retting" in page


def test_an_editions_page_links_references_and_keeps_text_as_text(edition, user, browser_of):
    browser = browser_of(user)
    assert 'Brudd på <a href="#p1">§ 1</a> koster &lt; 90 &amp; mer.' in browser.get(edition.get_absolute_url()).text
    for query in ("gebyret", "§2"):
        assert browser.get(edition.get_absolute_url(), {"q": query}).context["hits"][0].address == "§ 2 første ledd"
