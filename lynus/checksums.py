"""SHA-256 over bytes and over canonical JSON."""

import hashlib
import json


def of_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def of_json(value: object) -> str:
    """Equal values give equal checksums on any machine. Ids, dates and decimals count as their text."""
    return of_bytes(json.dumps(value, sort_keys=True, separators=(",", ":"), default=str).encode())
