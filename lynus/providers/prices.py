"""What litellm's catalogue says of a model, and what a call costs. Money is in US dollars, and unknown is None."""

import json
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

MILLION = 1_000_000


@dataclass(frozen=True)
class Usage:
    input: int  # the whole prompt, with what was read from or written to the cache
    output: int
    cache_read: int = 0
    cache_written: int = 0


@dataclass(frozen=True)
class Price:
    """For a million tokens."""

    input: Decimal
    output: Decimal
    cache_read: Decimal
    cache_written: Decimal

    def of(self, usage: Usage) -> Decimal:
        plain = max(usage.input - usage.cache_read - usage.cache_written, 0)
        cached = usage.cache_read * self.cache_read + usage.cache_written * self.cache_written
        return (plain * self.input + cached + usage.output * self.output) / MILLION


def listing(model: str) -> dict[str, Any]:
    """The catalogue's entry for a litellm name, or an empty one."""
    route, _, name = model.partition("/")
    bare = _catalogue().get(name, {})
    return _catalogue().get(model) or (bare if bare.get("litellm_provider") == route else {})


def listed_price(model: str) -> Price | None:
    entry = listing(model)
    read, written = entry.get("input_cost_per_token"), entry.get("output_cost_per_token")
    if read is None or written is None:
        return None
    cached = entry.get("cache_read_input_token_cost") or read, entry.get("cache_creation_input_token_cost") or read
    return Price(*(Decimal(str(rate)) * MILLION for rate in (read, written, *cached)))


@cache
def _catalogue() -> dict[str, dict[str, Any]]:
    # Read as a file, since a page that shows a price should not wait for litellm's import.
    file = distribution("litellm").locate_file("litellm/model_prices_and_context_window_backup.json")
    return dict(json.loads(Path(str(file)).read_bytes()))
