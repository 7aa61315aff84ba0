"""Opens ZIP files, and the documents that are ZIP files inside, within the limits and never onto the disk."""

from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from lynus.documents import limits
from lynus.documents.blocks import Reading
from lynus.documents.safe_xml import Element, parse_xml
from lynus.refusal import Refusal

ENCRYPTED = 0x1
CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}


def read(content: bytes) -> Reading:
    archive = open_archive(content)
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not CLUTTER & set(_path(member))
    ]
    if not members:
        raise Refusal("Arkivet er tomt. Be om filene på nytt.")
    if len(members) > limits.FILES_PER_CASE:
        raise Refusal("Arkivet har flere enn %(limit)s filer. Last opp dem saken trenger.", limit=limits.FILES_PER_CASE)
    return Reading(parts=tuple(("/".join(_path(member)), _unpack(archive, member)) for member in members))


def open_archive(content: bytes) -> ZipFile:
    archive = ZipFile(BytesIO(content))
    members = archive.infolist()
    if any(member.flag_bits & ENCRYPTED for member in members):
        raise Refusal("Arkivet er passordbeskyttet. Pakk det ut, og last opp filene.")
    # Only these two methods are unpacked a bounded piece at a time.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise Refusal("Arkivet er pakket på en måte som Lynus ikke leser. Pakk det ut, og last opp filene.")
    if sum(member.file_size for member in members) > limits.EXPANDED_BYTES:
        limit = limits.EXPANDED_BYTES // limits.MEGABYTE
        raise Refusal("Filen er større enn %(limit)s MB når den pakkes ut. Del den opp.", limit=limit)
    return archive


def xml_member(archive: ZipFile, name: str) -> Element:
    """The parsed member, or an empty element where the document has no such part."""
    return parse_xml(bytes_of(archive, name) or b"<absent/>")


def bytes_of(archive: ZipFile, name: str) -> bytes:
    return _unpack(archive, archive.getinfo(name)) if name in archive.NameToInfo else b""


def _unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    with archive.open(member) as stream:
        # The size is only what the archive claims, so no more than that is ever inflated.
        return stream.read(member.file_size)


def _path(member: ZipInfo) -> list[str]:
    parts = PurePosixPath(member.filename.replace("\\", "/")).parts
    return [part for part in parts if part.strip("./") and not part.endswith(":")] or ["fil"]
