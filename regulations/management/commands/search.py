"""`lynus search FILE QUERY...`: the likeliest paragraphs for each query."""

from argparse import ArgumentParser
from pathlib import Path
from textwrap import shorten
from typing import Any

from lynus import command
from regulations.reading import number
from regulations.rulebook import Rulebook
from regulations.search import search


class Command(command.Command):
    help = "Viser de 20 avsnittene i et regelverk som passer best til hvert søk."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FIL")
        parser.add_argument("queries", nargs="+", metavar="SØK")
        parser.add_argument("--json", action="store_true", help="skriv JSON")

    def handle(self, *, file: Path, queries: list[str], json: bool, **_: Any) -> None:
        rulebook = Rulebook([number(*command.named_bytes(file))])
        found = [[hit.rule for hit in search(rulebook, query)] for query in queries]
        if json:
            self.print_json([[{"address": rule.address, "text": rule.text} for rule in rules] for rules in found])
            return
        for query, rules in zip(queries, found, strict=True):
            lines = [f"  {rule.address or f'avsnitt {rule.number}'}: {shorten(rule.text, 200)}" for rule in rules]
            self.stdout.write("\n".join([query, *(lines or ["  Ingen treff. Prøv andre ord."])]))
