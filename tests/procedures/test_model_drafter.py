import pytest

from lynus.providers.environment import trial_model
from lynus.refusal import Refusal
from procedures.drafting import LONGEST_DESCRIPTION, draft
from procedures.sentences import sentence
from regulations.rulebook import Rulebook
from tests.procedures.scheme import AMOUNT, BUDGET, CHATTER, DEADLINE, DESCRIPTION, RULEBOOK, SECTIONS, edition, place
from tests.scripted import Say

CHECK = {"sort": "number", "value": "søknadsbeløp", "other": "", "requirement": "høyst 30 000 kroner"}


def reply(**changes):
    step = {"sentence": "S4", "question": "Er beløpet innenfor?", "kind": "calculation", "basis": ["R3"]}
    return {"steps": [step | {"attachment": "", "only_when": "", "check": CHECK} | changes]}


def test_the_server_fills_in_her_sentence_and_the_basis(model_server):
    model_server.say(reply())
    drafted = draft(DESCRIPTION, RULEBOOK, trial_model())
    (step,) = drafted.steps
    assert (step.source, step.basis) == (AMOUNT, (place(3),))
    assert sentence(step.check) == "Søknadsbeløp må være høyst 30 000 kroner."
    assert drafted.unused == (CHATTER, DEADLINE, BUDGET)


@pytest.mark.parametrize(
    "false",
    [
        reply(sentence="S9"),
        reply(sentence="Søkeren må være snill."),
        reply(basis=["R99"]),
        reply(basis=["§ 3"]),
        reply(question=" "),
        reply(check=None),
        reply(check=CHECK | {"requirement": "høyst 35 000 kroner"}),
        reply(check=CHECK | {"requirement": "rimelig"}),
        "Her er sjekklisten din.",
        Say(reply(), finish_reason="length"),
    ],
)
def test_a_false_draft_gets_one_more_try_and_no_fall_back(model_server, false):
    model_server.say(false, false)
    with pytest.raises(Refusal, match="ikke stemte"):
        draft(DESCRIPTION, RULEBOOK, trial_model())
    assert ["was refused" in request.text for request in model_server.requests] == [False, True]


def test_a_mended_draft_is_taken(model_server):
    model_server.say(reply(basis=["R99"]), reply())
    assert draft(DESCRIPTION, RULEBOOK, trial_model()).steps[0].basis == (place(3),)


def test_a_long_law_is_sent_as_the_best_hits(model_server):
    filler = [("Annet", f"Bestemmelse {n} om fiske i vassdrag og fredning av laks. " * 8) for n in range(600)]
    model_server.say(reply())
    draft(DESCRIPTION, Rulebook([edition(sections=SECTIONS + filler)]), trial_model())
    assert "[R3] " in model_server.requests[0].text
    assert model_server.requests[0].text.count("\n[R") < 200


@pytest.mark.parametrize(
    ("description", "cause"), [(" \n", "er tom"), (CHATTER, "ingen krav"), ("x" * (LONGEST_DESCRIPTION + 1), "lengre")]
)
def test_a_description_that_gives_no_checklist_is_refused(description, cause):
    with pytest.raises(Refusal, match=cause):
        draft(description, RULEBOOK)
