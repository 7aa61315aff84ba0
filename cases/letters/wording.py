"""The letterhead and the fixed wording: the defaults, and what an office has made of them."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db import transaction

from cases.letters.models import Stationery
from cases.letters.sheets import tidy
from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.refusal import Refusal

CHANGED = log.Action("stationery.changed", "%(who)s endret brevhodet eller de faste tekstene i brevene.")

EDITORS = (Role.PROCEDURE_OWNER, Role.ADMINISTRATOR)
DEFAULTS: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))
WORDS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
EVERYWHERE = ("søker", "ordning", "mottatt", "saksnummer", "saksbehandler", "kontakt", "klageinstans")
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_OWN_PHRASE = re.compile(rf"«[^»]*»|\b(?:{'|'.join(WORDS['nynorsk'])})\b")


@dataclass(frozen=True)
class Wording:
    """The wording of one letter: `say("amount", beløp="500")` is a finished sentence."""

    stationery: Stationery
    language: str
    facts: Mapping[str, str]

    def __call__(self, name: str, /, **own: str) -> str:
        facts = {**self.facts, **own}
        return _PLACEHOLDER.sub(lambda found: facts[found[1]], text_of(self.stationery, self.language, name))

    def computed(self, sentences: str) -> str:
        """Sentences that Lynus's own code wrote, in the letter's language. What they quote stays as it is."""
        if self.language != "nn":
            return sentences
        return _OWN_PHRASE.sub(lambda found: str(WORDS["nynorsk"].get(found[0], found[0])), sentences)


def stationery_of(unit: Unit) -> Stationery:
    return unit.stationery.last() or Stationery(unit=unit, sender=unit.name)


def text_of(stationery: Stationery, language: str, name: str) -> str:
    return str(stationery.wording.get(language, {}).get(name) or DEFAULTS[name][language])


def require_placeholders(name: str, text: str) -> None:
    """A misspelt placeholder would stand in every letter, and a lost one would leave an amount or a date out."""
    used = set(_PLACEHOLDER.findall(text))
    known = dict.fromkeys([*_PLACEHOLDER.findall(DEFAULTS[name]["nb"]), *EVERYWHERE])
    if unknown := sorted(used - set(known)):
        offered = ", ".join(f"{{{each}}}" for each in known)
        raise Refusal("Lynus kjenner ikke {%(name)s}. Her kan du bruke %(known)s.", name=unknown[0], known=offered)
    if lost := [needed for needed in DEFAULTS[name].get("needs", ()) if needed not in used]:
        raise Refusal("Teksten må ha med {%(name)s}. Sett det inn igjen.", name=lost[0])
    if set("{}") & set(_PLACEHOLDER.sub("", text)):
        raise Refusal("En krøllparentes står alene. Skriv flettefelt slik: {søker}.")


@transaction.atomic
def change_stationery(
    unit: Unit, sender: str, address: str, contact: str, texts: Mapping[tuple[str, str], str], *, by: User, seen: str
) -> Stationery:
    """`texts` are by language and name. One that is empty, or the same as the default, follows the default."""
    unit.lock()
    by.require(unit, *EDITORS)
    if seen != str(unit.stationery.count()):
        raise Refusal("Noen andre har endret brevmalen siden du åpnet den. Lagre en gang til for å bruke din.")
    wording: dict[str, dict[str, str]] = {}
    for (language, name), text in texts.items():
        if tidy(text) not in ("", DEFAULTS[name][language]):
            require_placeholders(name, tidy(text))
            wording.setdefault(language, {})[name] = tidy(text)
    stationery = unit.stationery.create(sender=sender, address=address, contact=contact, wording=wording)
    log.record(CHANGED, stationery, by=by)
    return stationery
