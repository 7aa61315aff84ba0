"""Turns bytes into text, in the encodings that Norwegian offices meet."""

from charset_normalizer import from_bytes

from lynus.refusal import Refusal

# Left free, the library takes Norwegian cp1252 for cp1250.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes) -> str:
    # The threshold is lifted because forms, with their rules and boxes, look like noise to it.
    match = from_bytes(content, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if match is None:
        raise Refusal("Teksten har et ukjent tegnsett. Lagre filen som UTF-8 og prøv igjen.")
    return str(match).removeprefix("\ufeff")
