"""A ZIP of files and the chain that vouches for them, which can be checked without the database.

The chain's last event is about a seal: a record whose `contents` is the checksum of every other file's checksum.
So the chain's head stands for every byte in the ZIP.
"""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from django.db import models

from lynus import checksums
from lynus.audit.heads import Head
from lynus.audit.models import Chain, Event, Sealed, content_of, digest_of
from lynus.audit.verification import UNREADABLE, link_breaks
from lynus.refusal import Refusal

FORMAT = 1
MANIFEST, LOG, RECORDS = "manifest.sha256", "logg.json", "poster.json"
LARGEST_INDEX = 500 * 2**20  # bytes, for each of the three files above; the others are read in pieces


def records_file(owner: Chain, rows: Iterable[models.Model]) -> bytes:
    """Each row's columns. One that is sealed in the owner's chain has the salt that holds it against its event."""
    salts = dict(Event.objects.filter(chain=owner.pk).order_by("-position").values_list("record_id", "salt__value"))
    return _json([_entry(row, salts.get(row.pk) if isinstance(row, Sealed) else None) for row in rows])


def contents_of(files: Mapping[str, bytes]) -> str:
    return checksums.of_json({name: checksums.of_bytes(content) for name, content in files.items()})


def pack(files: Mapping[str, bytes], seal: Event, record: Sealed) -> bytes:
    """`seal` is the event about `record`, whose `contents` is `contents_of(files)`."""
    events = Event.objects.filter(chain=seal.chain, position__lte=seal.position).order_by("position")
    log = {"format": FORMAT, "events": [content_of(event) for event in events], "seal": _entry(record, seal.salt.value)}
    members = {**files, LOG: _json(log)}
    manifest = "".join(f"{checksums.of_bytes(content)}  {name}\n" for name, content in members.items())
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in {**members, MANIFEST: manifest.encode()}.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _entry(row: models.Model, salt: str | None) -> dict[str, object]:
    return {"type": row._meta.label_lower, "id": row.pk, "salt": salt, "content": content_of(row)}


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1, default=str).encode()


@dataclass(frozen=True)
class Checked:
    fault: str | None = None
    head: Head | None = None


def check(path: Path) -> Checked:
    try:
        with ZipFile(path) as archive:
            if not {MANIFEST, LOG} & set(archive.namelist()):
                raise Refusal("«%(name)s» er ikke en saksmappe fra Lynus. Bruk ZIP-filen som den er.", name=path.name)
            return _check(archive)
    except (BadZipFile, zlib.error, EOFError, RuntimeError):
        raise Refusal("«%(name)s» er skadet, eller ikke en ZIP-fil. Bruk en annen kopi.", name=path.name) from None


def _check(archive: ZipFile) -> Checked:
    try:
        listed = {
            name: sha256 for sha256, name in (line.split("  ", 1) for line in _text(archive, MANIFEST).splitlines())
        }
        if fault := next(_file_breaks(archive, listed), None):
            return Checked(fault)
        log = json.loads(_text(archive, LOG))
        if log["format"] > FORMAT:
            raise Refusal("Saksmappen er laget av en nyere Lynus. Oppgrader Lynus, og prøv igjen.")
        events = [_event(columns) for columns in log["events"]]
        faults = _log_breaks(events, log["seal"], json.loads(_text(archive, RECORDS)), listed)
        return Checked(next(faults, None), Head(events[-1].chain, len(events), events[-1].hash))
    except (*UNREADABLE, LookupError, AttributeError):
        return Checked(f"{MANIFEST}, {LOG} eller {RECORDS} mangler, eller er endret til noe som ikke kan leses.")


def _text(archive: ZipFile, name: str) -> str:
    if archive.getinfo(name).file_size > LARGEST_INDEX:
        raise ValueError(name)
    return archive.read(name).decode()


def _file_breaks(archive: ZipFile, listed: dict[str, str]) -> Iterator[str]:
    yield from (f"Filen {name!r} mangler." for name in sorted(listed.keys() - set(archive.namelist())))
    expected = listed | {MANIFEST: checksums.of_bytes(archive.read(MANIFEST))}
    # By entry and not by name: a ZIP can hold two files of one name.
    for entry in (entry for entry in archive.infolist() if not entry.is_dir()):
        if entry.filename not in expected:
            yield f"Filen {entry.filename!r} er lagt til."
        elif _checksum(archive, entry) != expected[entry.filename]:
            yield f"Filen {entry.filename!r} er endret."


def _checksum(archive: ZipFile, entry: ZipInfo) -> str:
    digest = hashlib.sha256()
    with archive.open(entry) as file:
        while piece := file.read(2**20):
            digest.update(piece)
    return digest.hexdigest()


def _event(columns: dict[str, Any]) -> Event:
    fields = (field for field in Event._meta.concrete_fields if field.attname in columns)
    return Event(**{field.attname: field.to_python(columns[field.attname]) for field in fields})


def _log_breaks(events: list[Event], seal: Any, records: Any, listed: dict[str, str]) -> Iterator[str]:
    yield from link_breaks(events[0].chain, events)
    digests = {str(event.record_id): event.digest for event in reversed(events)}
    for record in (record for record in records if record["salt"]):
        if digest_of(record["content"], record["salt"]) != digests.get(record["id"]):
            yield f"{record['type']} {record['id']}: innholdet er ikke det som loggen viser til."
    if digest_of(seal["content"], seal["salt"]) != events[-1].digest:
        yield "Loggen er kuttet, eller slutter ikke med utleveringen av denne saksmappen."
    if (
        checksums.of_json({name: sha256 for name, sha256 in listed.items() if name != LOG})
        != seal["content"]["contents"]
    ):
        yield f"Filene og {MANIFEST} er ikke de som ble utlevert."
