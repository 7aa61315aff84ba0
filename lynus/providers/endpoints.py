"""Where a model is, and what may be sent there."""

from dataclasses import dataclass, field
from enum import StrEnum
from urllib.parse import urlsplit

from lynus.providers.calls import Paused, Purpose
from lynus.providers.prices import Price, listing

ASSUMED_CONTEXT_TOKENS = 32_000
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Location(StrEnum):
    LOCAL = "local"
    EEA = "eea"
    OTHER = "other"


@dataclass(frozen=True)
class Endpoint:
    model: str  # a litellm name
    url: str
    key: str = field(repr=False)
    location: Location
    price: Price | None = None
    stated_context_tokens: int | None = None

    @property
    def route(self) -> str:
        return self.model.partition("/")[0]

    @property
    def context_tokens(self) -> int:
        return self.stated_context_tokens or listing(self.model).get("max_input_tokens") or ASSUMED_CONTEXT_TOKENS

    @property
    def on_this_machine(self) -> bool:
        return self.location is Location.LOCAL and urlsplit(self.url).hostname in LOOPBACK

    @property
    def self_hosted(self) -> bool:
        compatible = self.route in ("openai", "hosted_vllm")
        return self.route == "ollama_chat" or (compatible and self.location is Location.LOCAL)

    def barred(self, purpose: Purpose) -> Paused | None:
        if self.location is Location.OTHER and not purpose.invented:
            return Paused(
                "Språkmodellen kjører utenfor EØS, og får bare oppdiktede eksempelsaker. "
                "Velg en modell som kjører lokalt eller i EØS."
            )
        return None
