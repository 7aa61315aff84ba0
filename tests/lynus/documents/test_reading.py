import io
import pickle
import zipfile
from email.message import EmailMessage

import pytest
from PIL import Image

from lynus.documents import limits
from lynus.documents.reading import read, read_all
from lynus.refusal import Refusal
from tests.lynus.documents.sheets_of_paper import Paper, saved, texts

PDF = Paper().write(150, "Vi søker om støtte.").content()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def mailed(attachments):
    message = EmailMessage()
    message["From"] = "kor@example.org"
    message.set_content("Se vedlegg.")
    for name, content in attachments.items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return bytes(message)


def many_pages():
    paper = Paper()
    for _ in range(limits.PAGES + 1):
        paper.turn()
    return paper.content()


BAD_FILES = {
    "tom.txt": (lambda: b"", "tom"),
    "blank.pdf": (lambda: Paper().turn().content(), "tom"),
    "kuttet.pdf": (lambda: PDF[:400], "skadet"),
    "tekst.pdf": (lambda: b"dette er ingen PDF", "skadet"),
    "kuttet.png": (lambda: saved(Image.effect_noise((99, 99), 50))[:300], "skadet"),
    "kuttet.docx": (lambda: zipped({"word/document.xml": "x"})[:50], "skadet"),
    "låst.pdf": (lambda: Paper(encrypt="hemmelig").write(150, "x").content(), "passord"),
    "låst.docx": (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "passord"),
    "gammel.doc": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "eldre Office-format"),
    "program.exe": (lambda: bytes(range(256)), "filtypen"),
    "lysark.pptx": (lambda: zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}), "filtypen"),
    "stor.txt": (lambda: bytes(limits.FILE_BYTES + 1), "50 MB"),
    "lang.pdf": (many_pages, "1000 sider"),
    "vegg.png": (lambda: saved(Image.new("1", (11_000, 11_000))), "millioner punkter"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(name):
    make, cause = BAD_FILES[name]
    with pytest.raises(Refusal, match=f"^«{name}»: .*{cause}"):
        read(name, make())


def test_the_cause_is_translated_and_the_name_is_not():
    refusal = pickle.loads(pickle.dumps(read_all([("100%s.pdf", b"")])[0].unread))
    assert refusal.worded(lambda message: "Empty.") == "«100%s.pdf»: Empty."


def test_a_bad_file_costs_the_others_nothing():
    bad, good = read_all([("a.pdf", PDF[:400]), ("b.pdf", PDF)])
    assert (bad.content, bad.wholly_read, texts(good)) == (PDF[:400], False, ["Vi søker om støtte."])


@pytest.mark.parametrize(
    ("name", "content", "media_type"),
    [
        ("brev.docx", PDF, "application/pdf"),
        ("uten navn", PDF, "application/pdf"),
        ("liste.xls", b"<!DOCTYPE html><p>Hei</p>", "text/html"),
        ("melding", mailed({}), "message/rfc822"),
        ("NOTAT.TXT", "Hei på deg".encode("utf-16"), "text/plain"),
        ("notat.txt", b"Filen begynner med %PDF-1.7 og er skadet.", "text/plain"),
    ],
)
def test_the_content_tells_the_format(name, content, media_type):
    assert read(name, content)[0].media_type == media_type


def test_attachments_follow_their_mail_and_members_keep_their_folder():
    mail = mailed({"mappe/brev.pdf": PDF, "ødelagt.pdf": PDF[:400]})
    documents = read("runde.zip", zipped({"kor/post.eml": mail, "lag/mer.zip": zipped({"a.txt": "Hei"})}))
    assert [(document.name, document.unread is None) for document in documents] == [
        ("kor/post.eml", True),
        ("brev.pdf", True),
        ("ødelagt.pdf", False),
        ("lag/a.txt", True),
    ]


def test_a_name_leads_nowhere_but_down():
    assert read("..\\../etc/a\u030a\0.txt", b"Hei")[0].name == "etc/å.txt"


def test_archives_within_archives_end_at_the_limit():
    content = zipped({"innerst.txt": "Hei"})
    for _ in range(limits.ARCHIVE_DEPTH):
        content = zipped({"mer.zip": content})
    (document,) = read("ytterst.zip", content)
    assert "for mange arkiver" in str(document.unread)


def test_files_past_the_limit_are_kept_but_not_read(monkeypatch):
    monkeypatch.setattr(limits, "FILES_PER_CASE", 3)
    documents = read_all([("a.zip", zipped({"1.txt": "En", "2.txt": "To"})), ("3.txt", b"Tre"), ("4.txt", b"Fire")])
    assert [document.unread is None for document in documents] == [True, True, True, False]
    assert "høyst 3 filer" in str(documents[-1].unread)


def test_an_archive_may_hold_just_as_many_files_as_a_case(monkeypatch):
    monkeypatch.setattr(limits, "FILES_PER_CASE", 2)
    assert [texts(document) for document in read("a.zip", zipped({"1.txt": "En", "2.txt": "To"}))] == [["En"], ["To"]]
    with pytest.raises(Refusal, match="høyst 2 filer"):
        read("a.zip", zipped({"1.txt": "En", "2.txt": "To", "3.txt": "Tre"}))
