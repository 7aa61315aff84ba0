"""The one model that the LYNUS_MODEL variables can set."""

import os
import re

from lynus.providers.calls import Choice, Paused, Purpose
from lynus.providers.door import Door, concurrency
from lynus.providers.endpoints import Endpoint, Location
from lynus.providers.fuses import MemoryLedger
from lynus.providers.prices import Price, listed_price, listing

PROVIDER = "LYNUS_MODEL"


def trial_model() -> Door | None:
    """The model for real cases, with fuses that hold for this process alone. Give each case its `for_case`."""
    if not model_name():
        return None
    concurrency()  # a bad value is refused before any work is done
    found = endpoint()
    if found.barred(Purpose()):
        raise Paused(
            "LYNUS_MODEL_LOCATION er «other», og saker sendes ikke ut av EØS. "
            "Bruk en modell der LYNUS_MODEL_LOCATION er «local» eller «eea», eller fjern LYNUS_MODEL."
        )
    return Door(Choice(provider=PROVIDER, model=model_name()), found, MemoryLedger(), Purpose())


def endpoint(price: Price | None = None, context_tokens: int | None = None) -> Endpoint:
    """The administrator's price and context size, where given, go before the catalogue's and the variable's."""
    url = _variable("LYNUS_MODEL_URL").rstrip("/")
    if not location():
        raise Paused(
            "Ingenting sendes til språkmodellen før det er oppgitt hvor den kjører. "
            "Sett LYNUS_MODEL_LOCATION til «local» (egne maskiner), «eea» (i EØS) eller «other»."
        )
    if url and not re.match(r"https?://(\[::1\]|\w)[^\s\[\]]*$", url):
        raise Paused("LYNUS_MODEL_URL må begynne med https:// eller http://.")
    model = litellm_name(model_name())
    key = _variable("LYNUS_MODEL_KEY")
    return Endpoint(model, url, key, Location(location()), price or listed_price(model), context_tokens or _context())


def model_name() -> str:
    return _variable("LYNUS_MODEL")


def address() -> str:
    """The URL as it may be shown and stored, without a password or a query."""
    return re.sub(r"(?<=//)[^/]*@|[?#].*", "", _variable("LYNUS_MODEL_URL")).rstrip("/")


def location() -> str:
    stated = _variable("LYNUS_MODEL_LOCATION").lower()
    return stated if stated in set(Location) else ""


def litellm_name(name: str) -> str:
    if "/" not in name:
        return f"{listing(name).get('litellm_provider', 'openai')}/{name}" if address() else name
    # The plain route to Ollama rewrites the prompt and cannot be told not to cut it.
    return re.sub("^ollama/", "ollama_chat/", name)


def _context() -> int | None:
    stated = _variable("LYNUS_MODEL_CONTEXT")
    if stated and not stated.isdecimal():
        raise Paused("LYNUS_MODEL_CONTEXT må være et helt antall tokener, ikke «%(stated)s».", stated=stated)
    return int(stated) if stated else None


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
