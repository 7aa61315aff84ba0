"""Turns bytes into text, in the encodings that Norwegian offices meet."""

from charset_normalizer import from_bytes

from lynus.refusal import Refusal

# Left free, the library takes Norwegian cp1252 for cp1250.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes, encodings: list[str] = ENCODINGS) -> str:
    # The threshold is lifted because forms, with their rules and boxes, look like noise to it.
    matches = from_bytes(content, cp_isolation=encodings, threshold=10, preemptive_behaviour=False)
    # Nearly all bytes are valid cp1252, and in a short text that can score best.
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if match is None:
        raise Refusal("Teksten har et ukjent tegnsett. Lagre filen som UTF-8 og prøv igjen.")
    return str(match).removeprefix("\ufeff")
