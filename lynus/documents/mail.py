"""Reads an e-mail: who sent it and when, what it says, and what is attached."""

import mimetypes
import re
from collections.abc import Iterator
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parsedate_to_datetime

from lynus.documents.blocks import Reading
from lynus.documents.decoding import ENCODINGS, decode
from lynus.documents.html import read_markup
from lynus.documents.lines import clean, field
from lynus.documents.pictures import Picture
from lynus.documents.text import text_blocks
from lynus.refusal import Refusal
from lynus.values.finding import OSLO

SIGNATURES = {"pkcs7-signature", "x-pkcs7-signature", "pgp-signature"}
ENCRYPTED = {"encrypted", "pkcs7-mime", "x-pkcs7-mime"}
FOREIGN_CHARSET = re.compile(r"iso-8859-(?:[2-9]|1[03-6])|windows-125[013-8]|koi8-[ru]|utf-7")
SOFT_BREAK = re.compile(r"(?<!^--) \r?\n(?=[^\r\n>])", re.MULTILINE)


def read(content: bytes) -> Reading:
    message = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), EmailMessage, policy=policy.default)
    if message.get_content_subtype() in ENCRYPTED:
        raise Refusal("E-posten er kryptert. Åpne den i e-postprogrammet, og lagre innholdet som PDF.")
    leaves = list(_leaves(message))
    bodies = [_body(part) for part in leaves if _is_body(part)]
    sent, sender = _sent(message), _header(message, "from")
    headers = {"Emne": _header(message, "subject"), "Fra": sender, "Til": _header(message, "to")}
    headers["Sendt"] = _worded(sent, _header(message, "date")) if sent else ""
    fields = (field(label, value) for label, value in headers.items() if value)
    return Reading(
        blocks=(*fields, *(block for body in bodies for block in body.blocks)),
        notices=frozenset(notice for body in bodies for notice in body.notices),
        parts=tuple(_attachment(part) for part in leaves if not _is_body(part) and not _is_logo(part)),
        sent=sent,
        sender=sender,
    )


def _header(message: EmailMessage, name: str) -> str:
    # Read as free text, since the parser of addresses fails on some that mail programs accept.
    raw = next((value for key, value in message.raw_items() if key.lower() == name), "")
    return clean(str(policy.default.header_factory("subject", clean(decode(raw.encode(errors="surrogateescape"))))))


def _sent(message: EmailMessage) -> datetime | None:
    try:
        moment = parsedate_to_datetime(_header(message, "date").replace("-0000", "+0000"))
        return (moment if moment.tzinfo else moment.replace(tzinfo=OSLO)).astimezone(OSLO)
    except (ValueError, OverflowError):
        return None


def _worded(sent: datetime, header: str) -> str:
    """With the header's own words, unless they are in another time zone and might name another day."""
    return f"{sent:%d.%m.%Y kl. %H:%M}" + (f" ({header})" if f"{sent:%z}" in header else "")


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        if part.get_content_subtype() not in SIGNATURES:
            yield part
        return
    versions = [list(_leaves(inner)) for inner in part.iter_parts() if isinstance(inner, EmailMessage)]
    if part.get_content_subtype() == "alternative":
        # A mail program shows the last version that it can.
        versions = [version for version in versions if any(map(_is_body, version))][-1:] or versions
    for version in versions:
        yield from version


def _is_body(part: EmailMessage) -> bool:
    readable = part.get_content_type() in ("text/plain", "text/html") or part.get_content_maintype() == "multipart"
    return readable and not part.is_attachment() and not part.get_filename()


def _is_logo(part: EmailMessage) -> bool:
    """A small picture that is shown in the text, as under a signature."""
    inline = part.get_content_maintype() == "image" and "content-id" in part and not part.is_attachment()
    return inline and Picture(_payload(part)).is_logo


def _body(part: EmailMessage) -> Reading:
    # Mail programs mix up the Western character sets, but one that names another means it.
    charset = part.get_content_charset("")
    text = decode(_payload(part), [charset] if FOREIGN_CHARSET.fullmatch(charset) else ENCODINGS)
    if part.get_content_subtype() == "html":
        return read_markup(text, shows_linked=False)
    if str(part.get_param("format")).lower() == "flowed":
        text = SOFT_BREAK.sub("" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
    return Reading(tuple(text_blocks(text)))


def _attachment(part: EmailMessage) -> tuple[str, bytes]:
    name = clean(part.get_filename() or "").replace("\\", "/").rpartition("/")[2]
    if part.get_content_type() == "message/rfc822":
        return f"{name.removesuffix('.eml') or 'videresendt'}.eml", _payload(part)
    return name or f"vedlegg{mimetypes.guess_extension(part.get_content_type()) or ''}", _payload(part)


def _payload(part: EmailMessage) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b"".join(bytes(inner) for inner in part.iter_parts())
