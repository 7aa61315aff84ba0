"""The entry point of the `lynus` command, and the base of its subcommands."""

import json
import os
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any, cast

from django.core.management import BaseCommand, CommandError, execute_from_command_line, load_command_class
from django.db import OperationalError

from lynus.refusal import Refusal

# These work on files alone. They skip Django's set-up, so they start fast and touch no data folder.
WITHOUT_DATABASE = {"paragraphs": "regulations", "search": "regulations", "trial": "cases"}
OVERVIEW = """\
Bruk: lynus KOMMANDO [--help]

  demo        prøv Lynus på en oppdiktet kommune
  serve       kjør Lynus til ordentlig bruk
  worker      lag forslag for nettprosessene, gjennom Redis

  paragraphs  vis en fil slik Lynus nummererer den
  search      finn avsnitt i et regelverk
  trial       lag en sjekkliste og prøv den på søknader

  unit        opprett en enhet til
  link        lag en engangslenke til en som ikke kommer inn
  verify      kontroller loggen, filene eller en saksmappe
  backup      ta sikkerhetskopi
  restore     legg tilbake en sikkerhetskopi
  migrate     oppgrader databasen

Djangos egne kommandoer virker også; «lynus help --commands» viser dem."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        cast(TextIOWrapper, stream).reconfigure(encoding="utf-8", errors="replace")
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    os.environ["DJANGO_SETTINGS_MODULE"] = "lynus.demo_settings" if name == "demo" else "lynus.settings"
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(OVERVIEW)
    elif name in WITHOUT_DATABASE:
        load_command_class(WITHOUT_DATABASE[name], name).run_from_argv(sys.argv)
    else:
        execute_from_command_line(sys.argv)


class Command(BaseCommand):
    """Ends on a refusal or a file that cannot be opened with one line on stderr, and exit 1."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def run_from_argv(self, argv: list[str]) -> None:
        parser = self.create_parser("lynus", argv[1])
        try:
            self.execute(**vars(parser.parse_args(argv[2:])))
        except (Refusal, CommandError) as refusal:
            sys.exit(" ".join(str(refusal).split()))
        except OperationalError as error:
            sys.exit(f"Databasen svarer ikke som den skal: {str(error).splitlines()[0]}")
        except BrokenPipeError:
            os._exit(0)  # the reader, such as `head`, has seen enough
        except OSError as error:
            sys.exit(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        except KeyboardInterrupt:
            sys.exit(130)

    def print_json(self, value: Any) -> None:
        self.stdout.write(json.dumps(value, ensure_ascii=False, indent=2))


def named_bytes(path: Path) -> tuple[str, bytes]:
    return path.name, path.read_bytes()
