import re
import subprocess
from pathlib import Path

from lynus.audit import log
from tests import processes
from tests.cases import scenes

SOURCE = Path(__file__).parents[3]
PRINT_KNOWN = "import lynus.urls; from lynus.audit.log import Action; print(*Action.known)"


def test_the_routes_bring_in_a_sentence_for_every_action():
    """In a process of its own, since the tests have imported everything."""
    modules = (
        path for floor in ("lynus", "regulations", "procedures", "cases") for path in (SOURCE / floor).rglob("*.py")
    )
    declared = {name for path in modules for name in re.findall(r'\bAction\(\s*"([\w.]+)"', path.read_text())}
    known = subprocess.check_output([*processes.MANAGE, "shell", "-c", PRINT_KNOWN], text=True).split()
    assert "step.approved" in declared
    assert declared - set(known) == set()


def test_the_log_reads_as_sentences_with_the_newest_first(procedure, user):
    case = scenes.opened(procedure, user)
    assert [line.sentence for line in log.lines(case, latest=2)] == [
        f"{user} la til dokumentet tegning.txt.",
        f"{user} la til dokumentet søknad.txt.",
    ]
