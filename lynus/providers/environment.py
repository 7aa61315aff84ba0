"""The one model that the LYNUS_MODEL variables can set."""

import os
import re

from lynus.providers.calls import Choice, Purpose
from lynus.providers.door import Door, concurrency
from lynus.providers.endpoints import Endpoint, Location
from lynus.providers.fuses import MemoryLedger
from lynus.providers.prices import listed_price, listing
from lynus.refusal import Refusal

PROVIDER = "LYNUS_MODEL"


def trial_model() -> Door | None:
    """The model for real cases, with fuses that hold for this process alone. Give each case its `for_case`."""
    if not model_name():
        return None
    concurrency()  # a bad value is refused before any work is done
    found = endpoint()
    if found.barred(Purpose()):
        raise Refusal(
            "LYNUS_MODEL_LOCATION er «other», og saker sendes ikke ut av EØS. "
            "Bruk en modell der LYNUS_MODEL_LOCATION er «local» eller «eea», eller fjern LYNUS_MODEL."
        )
    return Door(Choice(provider=PROVIDER, model=model_name()), found, MemoryLedger())


def model_name() -> str:
    return _variable("LYNUS_MODEL")


def url() -> str:
    return _variable("LYNUS_MODEL_URL").rstrip("/")


def location() -> Location | None:
    stated = _variable("LYNUS_MODEL_LOCATION").lower()
    return Location(stated) if stated in set(Location) else None


def endpoint() -> Endpoint:
    if not (stated := location()):
        raise Refusal(
            "Ingenting sendes til språkmodellen før det er oppgitt hvor den kjører. "
            "Sett LYNUS_MODEL_LOCATION til «local» (egne maskiner), «eea» (i EØS) eller «other»."
        )
    if url() and not re.match(r"https?://[\w\[]", url()):
        raise Refusal("LYNUS_MODEL_URL må begynne med https:// eller http://.")
    model = _litellm_name(model_name())
    return Endpoint(model, url(), _variable("LYNUS_MODEL_KEY"), stated, listed_price(model), _context_tokens())


def _litellm_name(name: str) -> str:
    if "/" not in name:
        return f"{listing(name).get('litellm_provider', 'openai')}/{name}" if url() else name
    # The plain route to Ollama rewrites the prompt and cannot be told not to cut it.
    return re.sub("^ollama/", "ollama_chat/", name)


def _context_tokens() -> int | None:
    stated = _variable("LYNUS_MODEL_CONTEXT")
    if stated and not stated.isdecimal():
        raise Refusal("LYNUS_MODEL_CONTEXT må være et helt antall tokener, ikke «%(stated)s».", stated=stated)
    return int(stated) if stated else None


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
