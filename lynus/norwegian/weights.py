"""How much each sign counts, as weights.toml has it."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

_WEIGHTS = tomllib.loads(Path(__file__).with_name("weights.toml").read_text(encoding="utf-8"))


def weighed(table: str, signs: Mapping[str, float]) -> float:
    weights: dict[str, float] = _WEIGHTS[table]
    return sum(weights[name] * strength for name, strength in signs.items())
