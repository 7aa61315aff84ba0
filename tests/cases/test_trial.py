import json
import os
import subprocess
import sys
import threading

import pytest

from cases.agents.engine import assess
from cases.agents.results import Assessment, Fault, Grounded, Withheld
from cases.trial import trial
from lynus.providers.calls import Paused
from procedures.steps import Outcome, WhenOutcome
from tests.cases.agents.scheme import RULEBOOK, facts, reply, step, task

MET = Assessment(Grounded(outcome=Outcome.MET, reasoning=""))
STEPS = [step("condition", 2, id=id) for id in "abc"]
DEPENDENT = step("condition", 2, id="d", applies=WhenOutcome(step="a", outcome=Outcome.NOT_MET))
APPLICATION = task().application


def test_a_lone_cases_steps_are_asked_side_by_side():
    together = threading.Barrier(3, timeout=10)
    [tried] = trial(STEPS, RULEBOOK, [APPLICATION], lambda task, case: (together.wait(), MET)[1], concurrency=3)
    assert tried.assessments == dict.fromkeys("abc", MET)


def test_each_cases_first_step_goes_ahead_when_more_wait_than_there_are_slots():
    asked = []
    steps = [step("manual", id="m"), *STEPS]
    trial(steps, RULEBOOK, [APPLICATION] * 3, lambda task, case: asked.append(task.step.id) or MET)
    assert [id for id in asked if id != "m"][:3] == ["a"] * 3
    assert len(asked) == 12


def test_a_dependent_step_goes_on_from_the_proposal():
    [tried] = trial([*STEPS, DEPENDENT], RULEBOOK, [APPLICATION], lambda task, _: assess(task) if task.earlier else MET)
    assert tried.outcome("d") is Outcome.NOT_APPLICABLE


def test_a_pause_withholds_the_remaining_steps():
    def paused(task, case):
        if task.step.id != "d":
            raise Paused("Pause.")

    [tried] = trial([*STEPS, DEPENDENT], RULEBOOK, [APPLICATION], paused)
    assert [assessment.result for assessment in tried.assessments.values()] == [Withheld(Fault.PAUSED)] * 4


@pytest.fixture
def lynus(tmp_path):
    files = {
        "regler.md": "# Korstøtte\n\n## § 1 Beløp\n\nDet kan søkes om inntil 20 000 kroner.\n",
        "rutine.txt": "Søknadsbeløpet kan ikke være mer enn 20 000 kroner, se § 1.\n",
        "en/skjema.txt": "Søknadsbeløp: kr 25.000,-\n",
        "en/vedlegg/skadet.pdf": "%PDF-1.7 skadet",
        "en/.DS_Store": "\0",
        "to.txt": "Søknadsbeløp: 15 000\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "tom").mkdir()

    def run(*arguments, procedure="rutine.txt"):
        command = ["-c", "from lynus.command import main; main()", "trial", "--regulation", "regler.md"]
        return subprocess.run(
            [sys.executable, *command, "--procedure", procedure, *arguments],
            cwd=tmp_path,
            env=os.environ | {"LYNUS_HOME": str(tmp_path / "home")},
            capture_output=True,
            text=True,
        )

    return run


def test_the_command_proposes_with_looked_up_words_and_keeps_nothing(lynus, tmp_path):
    report = json.loads(lynus("en/", "to.txt", "--json").stdout)
    first, second = report["cases"]
    assert [(each["id"], each["kind"]) for each in report["steps"]] == [("1", "calculation")]
    assert (first["application"], second["proposals"][0]["outcome"]) == ("en/", "met")
    assert [(file["name"], file["read"]) for file in first["documents"]] == [
        ("skjema.txt", True),
        ("vedlegg/skadet.pdf", False),
    ]
    assert second["proposals"][0]["citations"][0]["text"] == "Det kan søkes om inntil 20 000 kroner."
    assert second["proposals"][0]["evidence"][0]["text"] == "Søknadsbeløp: 15 000"
    assert not (tmp_path / "home").exists()


def test_a_saved_checklist_is_the_same_version(lynus):
    for_people = lynus("en", "--save", "liste.md").stdout
    assert json.loads(lynus("--json", procedure="liste.md").stdout)["checklist"][:12] in for_people
    assert "«vedlegg/skadet.pdf»" in for_people


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["borte"], "Fant ikke"), (["tom"], "er tom"), (["--save", "rutine.txt"], "finnes fra før")],
)
def test_bad_input_is_one_line_and_exit_1(arguments, cause, lynus):
    done = lynus(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_a_withheld_proposal_is_a_result_that_shows_none_of_the_reply(lynus, model_server, tmp_path):
    checklist = "## 1. Er beløpet rimelig?\n- Type: vilkår\n- Hjemmel: § 1\n"
    (tmp_path / "liste.md").write_text(checklist, encoding="utf-8")
    model_server.script = lambda request: reply(reasoning="Etter § 77 går det bra.", rules=["R1"])
    done = lynus("to.txt", "--json", procedure="liste.md")
    [proposal] = json.loads(done.stdout)["cases"][0]["proposals"]
    assert (done.returncode, proposal["outcome"], proposal["withheld"]) == (0, None, Fault.INVENTED_RULE.label)
    assert "77" not in json.dumps(proposal)


def test_a_model_that_cannot_draft_is_still_tried_and_the_trial_says_who_drafted(lynus, model_server, monkeypatch):
    model_server.script = lambda request: reply(reasoning="", rules=[], facts=facts(("amount", "15000", "A3")))
    done = lynus("to.txt", "--json")
    report = json.loads(done.stdout)
    assert (report["drafted_by"], report["cases"][0]["proposals"][0]["outcome"]) == ("built-in", "met")
    assert "laget uten språkmodellen" in done.stderr
    monkeypatch.delenv("LYNUS_MODEL")
    alone = json.loads(lynus("--json").stdout)
    assert (alone["checklist"] == report["checklist"], alone["version"] == report["version"]) == (True, False)
