"""The words that the gate looks for, and those that the model agent's prompts are put together from."""

import re
import tomllib
from pathlib import Path

WORDING = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_PATTERNS = WORDING["patterns"] | tomllib.loads(Path(__file__).with_name("prose.toml").read_text(encoding="utf-8"))


def pattern(name: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS[name], re.IGNORECASE | re.VERBOSE)
