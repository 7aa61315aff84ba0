"""Looks for personal data and keys in text that is to be frozen or sent out of the office."""

import re

from django.utils.translation import gettext

from lynus.providers.masking import Masks
from lynus.refusal import Refusal, gettext_noop

NATIONAL_ID, KEY = gettext_noop("et fødselsnummer"), gettext_noop("en nøkkel eller et passord")
_MASKED = {
    "FNR": NATIONAL_ID,
    "KONTO": gettext_noop("et kontonummer"),
    "TELEFON": gettext_noop("et telefonnummer"),
    "EPOST": gettext_noop("en e-postadresse"),
}
_KEY = re.compile(
    r"\bsk-[\w-]{16}|\bAKIA[A-Z\d]{16}|PRIVATE KEY-----|://[^\s/:]+:[^\s/@]+@"
    r"|(?i:(?:api.?key|nøkkel(?:en)?|passord(?:et)?|password|token|secret)(?: ?[:=]| er) ?(?=\S*\d)\S{6})"
    r"|(?<![\w/=-])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{32,}\b"
)


def finds(text: str) -> list[tuple[int, str]]:
    """The line of each find and what it looks like, as a message id. Never the find itself."""
    found = []
    for number, line in enumerate(text.splitlines(), 1):
        found += [(number, _MASKED[kind]) for kind in re.findall(rf"\[({'|'.join(_MASKED)})_\d+\]", Masks().hide(line))]
        found += [(number, KEY)] if _KEY.search(line) else []
    return found


def require_clean(text: str) -> None:
    if found := finds(text):
        raise Refusal("Teksten inneholder noe som ligner %(what)s. Ta det bort.", what=gettext(found[0][1]))
