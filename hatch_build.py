"""Compiles the translations whenever Lynus is built or installed, so that nobody needs gettext."""

from pathlib import Path
from typing import Any

from babel.messages.frontend import CommandLineInterface
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Translations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(self.root, "lynus", "locale")
        if any(folder.rglob("*.po")):
            CommandLineInterface().run(["pybabel", "--quiet", "compile", "--domain=django", f"--directory={folder}"])
