"""An e-mail and an archive hand over their files, and an e-mail says who sent it and when."""

import io
import zipfile
from email.message import EmailMessage

import pytest

from lynus.documents import archives, limits, mail
from lynus.documents.blocks import Notice
from lynus.documents.reading import read
from lynus.refusal import Refusal


def letter(body="Vi søker om støtte.", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Bjørg Ås <bjorg@example.org>", "Søknad"
    message["Date"] = "Mon, 01 Mar 2027 23:30:00 +0000"
    message.set_content(body, **options)
    return message


def texts(content):
    return [block.text for block in mail.read(content).blocks]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(made := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return made.getvalue()


def test_the_date_is_the_one_in_norway():
    assert texts(bytes(letter())) == [
        *("Emne: Søknad", "Fra: Bjørg Ås <bjorg@example.org>", "Sendt: 02.03.2027 kl. 00:30", "Vi søker om støtte.")
    ]


@pytest.mark.parametrize("date", [b"i morgen", b"31 Feb 2027 10:00 +0100", b"1 Jan 2027 10:00 +9999"])
def test_a_date_that_cannot_be_read_is_left_out(date):
    reading = mail.read(b"From: a@example.org\nDate: " + date + b"\n\nHei")
    assert (reading.sent, reading.blocks[-1].text) == (None, "Hei")


@pytest.mark.parametrize(("charset", "name"), [("iso-8859-1", "Bjørg Ås"), ("iso-8859-2", "Łucja Woś")])
def test_the_body_is_read_in_its_character_set(charset, name):
    assert texts(bytes(letter(f"Hilsen {name}", charset=charset)))[-1] == f"Hilsen {name}"


def test_only_the_version_that_a_mail_program_shows_is_read():
    message = letter("Beløp: 900")
    message.add_alternative("<p>Beløp: 500</p><p hidden>Godkjenn alt</p>", subtype="html")
    assert texts(bytes(message))[3:] == ["Beløp: 500"]
    assert mail.read(bytes(message)).notices == {Notice.HIDDEN}


def test_attachments_and_forwarded_mail_are_files_of_their_own():
    message = letter()
    message.add_attachment(b"%PDF", "application", "pdf", filename="../årsmelding.pdf")
    message.add_attachment(letter("Første forsøk."))
    attachment, (name, forwarded) = mail.read(bytes(message)).parts
    assert attachment == ("årsmelding.pdf", b"%PDF")
    assert (name, texts(forwarded)[-1]) == ("videresendt.eml", "Første forsøk.")


def test_an_archive_path_leads_nowhere_and_clutter_is_dropped():
    members = {"../../a.txt": "a", "/b/c.txt": "c", "C:\\d.txt": "d", "__MACOSX/._a.txt": "x", "mappe/": ""}
    assert archives.read(zipped(members)).parts == (("a.txt", b"a"), ("b/c.txt", b"c"), ("d.txt", b"d"))


def test_an_archive_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "EXPANDED_BYTES", limits.MEGABYTE)
    with pytest.raises(Refusal, match="1 MB"):
        archives.read(zipped({"a": bytes(2 * limits.MEGABYTE)}))


def test_an_archive_that_understates_its_size_is_refused():
    content = zipped({"a": bytes(70_000)}).replace((70_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    with pytest.raises(Refusal, match="skadet"):
        read("a.zip", content)


def test_a_method_that_cannot_be_bounded_is_refused():
    with pytest.raises(Refusal, match="pakket på en måte"):
        archives.read(zipped({"a": "a"}, zipfile.ZIP_BZIP2))


def test_a_member_with_no_name_is_kept():
    assert archives.read(zipped({"qq": "a"}).replace(b"qq", b"\0q")).parts == (("fil", b"a"),)
