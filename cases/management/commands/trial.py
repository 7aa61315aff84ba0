"""`lynus trial`: drafts a checklist and proposes on some applications, with no database."""

import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from cases import trial_files, trial_report
from cases.agents.application import Application
from cases.agents.engine import assess
from cases.trial import trial
from lynus import command
from lynus.providers.calls import Model
from lynus.providers.door import concurrency
from lynus.providers.environment import trial_model
from lynus.refusal import Refusal
from procedures import checklist_file
from procedures.drafting import Draft, draft
from procedures.setups import Checklist, Setup
from regulations.rulebook import Rulebook

BAR = 30  # characters
NOT_BY_THE_MODEL = "Stegene er laget uten språkmodellen, men forslagene kommer fra den. Dette gikk galt: {}"


class Command(command.Command):
    help = "Lager en sjekkliste av en beskrivelse og prøver den på søknader. Ingen sak blir lagret."

    def add_arguments(self, parser: CommandParser) -> None:
        file: dict[str, Any] = {"type": Path, "metavar": "FIL"}
        parser.add_argument("--regulation", action="append", required=True, help="regelverket; kan gjentas", **file)
        parser.add_argument("--procedure", required=True, help="en beskrivelse eller en lagret sjekkliste", **file)
        parser.add_argument("--save", help="lagre sjekklisten som en tekstfil du kan rette", **file)
        parser.add_argument("--json", action="store_true", help="skriv resultatet som JSON")
        parser.add_argument("paths", nargs="*", metavar="SØKNAD", help="en fil eller en mappe")

    def handle(self, regulation: list[Path], procedure: Path, save: Path | None, paths: list[str], **rest: Any) -> None:
        # Everything is read before the first call, so that a mistyped path costs nothing.
        rulebook = Rulebook(map(trial_files.regulation, regulation))
        text = trial_files.text(procedure)
        documents = [trial_files.documents(Path(path)) for path in paths]
        if save:
            trial_files.require_replaceable(save)
        model = trial_model()
        drafted, drafter = self._checklist(text, rulebook, model)
        if save:
            save.write_text(checklist_file.dump(drafted.steps, rulebook), encoding="utf-8")
        tried = trial(
            drafted.steps,
            rulebook,
            [Application.of(each) for each in documents],
            lambda task, case: assess(task, model.for_case(case) if model else None),
            concurrency=concurrency() if model else 1,
            progress=_progress,
        )
        checklist = Checklist(steps=drafted.steps, editions=tuple(rulebook.editions))
        setup = Setup(checklist=checklist, model=model.choice if model else None)
        about = {"version": setup.checksum, "checklist": checklist.checksum, "drafted_by": drafter}
        report = about | trial_report.data(drafted, rulebook, zip(paths, documents, tried, strict=True))
        if rest["json"]:
            self.print_json(report)
        else:
            self.stdout.write("\n".join(trial_report.for_people(report)))

    def _checklist(self, text: str, rulebook: Rulebook, model: Model | None) -> tuple[Draft, str | None]:
        """The steps, and who drafted them. A model that cannot draft can still be tried on the steps."""
        if checklist_file.is_checklist(text):
            return Draft(checklist_file.load(text, rulebook), unused=()), None
        if model is None:
            return draft(text, rulebook), "built-in"
        try:
            return draft(text, rulebook, model), "model"
        except Refusal as why:
            drafted = draft(text, rulebook)
            self.stderr.write(NOT_BY_THE_MODEL.format(why))
            return drafted, "built-in"


def _progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        bar = f"{'█' * (BAR * done // total):░<{BAR}} {done} av {total} steg" if done < total else ""
        print(f"\r\033[K{bar}", end="", file=sys.stderr, flush=True)
