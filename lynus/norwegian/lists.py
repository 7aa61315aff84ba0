"""Reads the word lists that lie beside this file."""

from pathlib import Path


def rows(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]
