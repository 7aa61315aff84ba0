"""Tells a file's format by its content, and names the reader for it."""

import io
import pkgutil
import re
import zipfile
from pathlib import PurePosixPath
from typing import NamedTuple

from lynus.documents.blocks import Reading
from lynus.documents.worker import DAMAGED
from lynus.refusal import Refusal, gettext_noop


class Format(NamedTuple):
    media_type: str
    reader: str  # named, not imported, so that a file pays only for its own libraries

    def read(self, content: bytes) -> Reading:
        reading: Reading = pkgutil.resolve_name(f"lynus.documents.{self.reader}")(content)
        return reading


PDF = Format("application/pdf", "pdf.reader:read")
DOCX = Format("application/vnd.openxmlformats-officedocument.wordprocessingml.document", "docx:read")
XLSX = Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "sheets:read_xlsx")
ODT = Format("application/vnd.oasis.opendocument.text", "odt:read")
ZIP = Format("application/zip", "archives:read")
TEXT = Format("text/plain", "text:read")
MARKDOWN = Format("text/markdown", "markdown:read")
HTML = Format("text/html", "html:read")
CSV = Format("text/csv", "sheets:read_csv")
JSON = Format("application/json", "data:read_json")
XML = Format("application/xml", "data:read_xml")
MAIL = Format("message/rfc822", "mail:read")

UNKNOWN = gettext_noop("Lynus kan ikke lese denne filtypen. Lagre filen som PDF, og prøv igjen.")

_IMAGES = {
    rb"\xff\xd8\xff": "image/jpeg",
    rb"\x89PNG\r\n": "image/png",
    rb"II\*\0|MM\0\*": "image/tiff",
    rb"GIF8[79]a": "image/gif",
    rb"RIFF....WEBP": "image/webp",
}
_TEXT_SUFFIXES = {
    ".txt": TEXT,
    ".md": MARKDOWN,
    ".markdown": MARKDOWN,
    ".html": HTML,
    ".htm": HTML,
    ".csv": CSV,
    ".tsv": CSV,
    ".json": JSON,
    ".xml": XML,
    ".eml": MAIL,
}
_BINARY_SUFFIXES = {".pdf", ".docx", ".xlsx", ".odt", ".zip", ".jpg", ".jpeg", ".png", ".tif", ".tiff"}
_OPENINGS = {
    rb"(<\?xml[^>]*>\s*)?<(!doctype html|html)": HTML,
    rb"<\?xml": XML,
    rb'(\[\s*)?\{\s*"': JSON,
    rb"(?=[\w-]+:? )(?=.*^from: )(?=.*^(mime-version|message-id|received): )": MAIL,
}


def format_of(name: str, content: bytes) -> Format:
    suffix = PurePosixPath(name).suffix.lower()
    if content[:1024].lstrip().startswith(b"%PDF-"):
        return PDF
    for signature, media_type in _IMAGES.items():
        if re.match(signature, content, re.DOTALL):
            return Format(media_type, "images:read")
    if content.startswith((b"PK\3\4", b"PK\5\6")):
        return _packaged(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise _old_office(content)
    # Viewers accept some rubbish before a PDF's header.
    return PDF if suffix == ".pdf" and b"%PDF-" in content[:1024] else _textual(suffix, content)


def _packaged(content: bytes) -> Format:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        names = set(package.namelist())
        declared = package.open("mimetype").read(len(ODT.media_type)) if "mimetype" in names else b""
    if "[Content_Types].xml" in names:
        folders = {name.partition("/")[0] for name in names}
        if folders & {"word", "xl"}:
            return DOCX if "word" in folders else XLSX
    elif declared == ODT.media_type.encode():
        return ODT
    elif not declared:
        return ZIP
    raise Refusal(UNKNOWN)


def _old_office(content: bytes) -> Refusal:
    """Office keeps both its old formats and its encrypted new ones in the same kind of container."""
    if "EncryptedPackage".encode("utf-16-le") in content:
        return Refusal("Filen er låst med passord. Lagre en kopi uten passord, og prøv igjen.")
    return Refusal("Filen har et eldre Office-format. Lagre den som DOCX, XLSX, EML eller PDF, og prøv igjen.")


def _textual(suffix: str, content: bytes) -> Format:
    named, opening = _TEXT_SUFFIXES.get(suffix), _opening(content)
    if suffix in _BINARY_SUFFIXES and not opening:
        raise Refusal(DAMAGED)
    if _is_binary(content) or content.startswith(b"{\\rtf"):
        raise Refusal(UNKNOWN)
    if opening and (named in (None, TEXT) or (named, opening) == (XML, HTML)):
        return opening
    return named or TEXT


def _opening(content: bytes) -> Format | None:
    start = content[:4096].removeprefix(b"\xef\xbb\xbf").lstrip()
    flags = re.IGNORECASE | re.DOTALL | re.MULTILINE
    return next((found for pattern, found in _OPENINGS.items() if re.match(pattern, start, flags)), None)


def _is_binary(content: bytes) -> bool:
    # UTF-16 text is half zeros, so those say nothing.
    start = content[:4096]
    return len(re.findall(rb"[\1-\10\16-\37]", start)) > len(start) / 25 or not start.strip(b"\0")
