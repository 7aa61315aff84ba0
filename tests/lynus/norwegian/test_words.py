import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lynus.norwegian import cues
from lynus.norwegian.ranking import Texts
from lynus.norwegian.words import alike, terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("medlem", "medlemmene"),
        ("aktivitet", "aktiviteten"),
        ("tilskudd til bolig", "tilskot til bustad"),
        ("byggekostnader", "byggjekostnaden"),
        ("søknadssummen", "ønskt beløp"),
        ("Omsøkt beløp", "omsokt belop"),
        ("legeattest", "LEGEERKLÆRING"),
    ],
)
def test_spellings_of_the_same_thing_give_the_same_terms(one, other):
    assert terms(one) == terms(other) != []


@pytest.mark.parametrize(("one", "other"), [("betalt", "ubetalt"), ("inntekt", "utgift"), ("budsjett", "regnskap")])
def test_opposites_are_not_alike(one, other):
    assert not any(alike(a, b) for a in terms(one) for b in terms(other))


def test_a_cue_is_heard_in_nynorsk_and_only_as_whole_words():
    assert cues.says("at_most", "Seinast fredag")
    assert cues.says("denial", "ho kjem ikkje")
    assert not cues.says("denial", "nikke")


def test_every_cue_compiles_and_is_used():
    root = Path(cues.__file__).parents[2]
    files = [
        *root.glob("lynus/norwegian/*.py"),
        *root.glob("procedures/**/*.py"),
        *root.glob("cases/agents/builtin/*.py"),
    ]
    used = set(re.findall(r"""["'](\w+)["']""", " ".join(file.read_text() for file in files)))
    used |= {f"{name}_after" for name in used} | set(re.findall(r"<(\w+)>", " ".join(cues._PHRASES.values())))
    assert all(cues.cue(name).pattern for name in cues._PHRASES)
    assert set(cues._PHRASES) - used == set()


def test_a_rare_word_outweighs_a_common_one():
    found = Texts(["Søknad om naust", "Søknad om garasje", "Bryggen er ny"]).scores("søknad om brygge")
    assert found.index(max(found)) == 2


@given(st.text())
def test_any_text_gives_terms(text):
    assert all(terms(text))
