from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lynus.refusal import Refusal
from procedures.check_words import Worded, check_of, worded
from procedures.checklist_file import dump, is_checklist, load
from procedures.checks import Bound, NumberCheck, Operator, Wanted
from procedures.sentences import sentence
from procedures.setups import Checklist
from procedures.steps import Hint, Kind, Outcome, Step, WhenFact, WhenOutcome
from regulations.paragraphs import Numbered, Paragraph
from regulations.rulebook import Rulebook
from tests.procedures.scheme import DESCRIPTION, RULEBOOK, SECTIONS, edition, place


def check(sort, value, requirement, other=""):
    return check_of(Worded(sort=sort, value=value, other=other, requirement=requirement))


CHECKS = [
    check("number", "søknadsbeløp [amount]", "høyst 30 000 kroner"),
    check("number", "areal", "over 12,5 m2 og under 400 m2"),
    check("date", "mottatt dato", "tidligst 1. januar 2027 og senest 01.04.2027"),
    check("share", "søknadsbeløp", "høyst 60 %", "kostnader"),
    check("span", "attestens dato", "høyst 1 måned", "mottatt dato"),
    check("age", "fødselsdato", "minst 6 og under 20 år", "31.12.2027"),
    check("answer", "har vedtekter", "nei"),
    check("id", "org.nr.", "organisasjonsnummer"),
]
STEPS = (
    Step(
        id="d",
        question="Er budsjettet med?",
        kind=Kind.DOCUMENT,
        source="Budsjett: det må med.",
        basis=(place(2),),
        attachment="budsjett",
        hints=(Hint(words="Driftsplan [2027]"),),
        notes=("Et regneark holder.",),
    ),
    Step(id="w", question="Åpen?", kind=Kind.CONDITION, applies=WhenOutcome(step="d", outcome=Outcome.NOT_MET)),
    Step(id="f", question="Ring", kind=Kind.MANUAL, applies=WhenFact(fact="hagen ligger på kommunal grunn")),
    *(Step(id=str(n), question="Stemmer det?", kind=Kind.CALCULATION, check=each) for n, each in enumerate(CHECKS)),
    Step(id="h", question="Andel?", kind="calculation", check=CHECKS[3], hints=(Hint(words="Sum", value="kostnader"),)),
)
TEXT = dump(STEPS, RULEBOOK)


def checksum(steps):
    return Checklist(steps=steps, editions=()).checksum


def test_the_file_round_trips_to_the_same_checksum():
    loaded = load(TEXT, RULEBOOK)
    assert checksum(loaded) == checksum(STEPS)
    assert loaded[0].source == STEPS[0].source


@given(st.decimals(-(10**9), 10**9, places=3), st.sampled_from(Operator), st.sampled_from(["", "kroner", "prosent"]))
def test_any_limit_survives_being_worded(limit, operator, unit):
    bound = Bound[Decimal](operator=operator, limit=limit)
    original = NumberCheck(value=Wanted(name="x", label="tall"), bounds=(bound,), unit=unit)
    assert check_of(worded(original, names=True)) == original


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n- ", "\n"),
        lambda text: text.replace("\n- ", "\n\n  * ").replace(": ", " :\t"),
        lambda text: text.replace("Type: dokumentkrav", "**TYPE:** Dokumentkrav").replace("Hjemmel:", "hjemmel:"),
        lambda text: text.replace("## ", ""),
        lambda text: text.replace("med?", "med?\0"),
        lambda text: text[text.index("## 1") :],
        lambda text: text.replace("Et regneark holder", "Et regneark\n  holder"),
        lambda text: text.replace("§ 2 første ledd", "§2"),
        lambda text: text.replace("høyst 30 000 kroner", "Maks kr 30.000,-"),
        lambda text: text.replace("## 1.", "## 40.").replace("steg 1 er", "Steg 40 er"),
        lambda text: text.replace("- Vedlegg:", "<!-- gammelt\n- Hjemmel: § 9 -->\n# - Hjemmel: § 8\n- Vedlegg:"),
    ],
)
def test_the_way_people_edit_gives_the_same_checklist(edit):
    assert is_checklist(edit(TEXT))
    assert checksum(load(edit(TEXT), RULEBOOK)) == checksum(STEPS)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("§ 2 første ledd", "§ 9", "Fant ikke «§ 9»"),
        ("- Hjemmel", "- Hjemel", "«Hjemel» er ukjent"),
        ("- Hjemmel:", "- Hjemmel", "mangler kolon"),
        ("Type: dokumentkrav", "Type: papir", "«papir» er ukjent"),
        ("- Type: dokumentkrav", "", "mangler linjen «Type:»"),
        ("høyst 30 000 kroner", "30 000", "Begynn kravet"),
        ("høyst 30 000 kroner", "høyst 1,500", "kan ikke leses som en grense"),
        ("minst 6 år og under 20 år", "minst 20 år og under 6 år", "byttet om"),
        ("høyst 1 måned", "minst 2 uker og høyst 3 måneder", "samme enhet"),
        ("- Krav: nei", "", "skal ha «Krav»"),
        ("steg 1 er", "steg 3 er", "lenger opp"),
    ],
)
def test_a_fault_is_one_line_that_names_its_place_and_cause(old, new, cause):
    with pytest.raises(Refusal, match=r"^Sjekklisten, fra linje \d+: .*$") as refusal:
        load(TEXT.replace(old, new), RULEBOOK)
    assert cause in str(refusal.value)


def test_a_description_is_no_checklist():
    assert not is_checklist(f"# Sjekkliste\n\n1. {DESCRIPTION}\nType: tilskudd")


def test_a_bound_is_never_read_as_its_opposite():
    assert sentence(check("number", "beløp", "ikke over 5")) == "Beløp må være høyst 5."
    assert sentence(check("number", "beløp", ">= 5")) == "Beløp må være minst 5."


def test_every_paragraph_is_found_again_among_several_regulations():
    twice = "Dette er en lang setning som står to ganger i «teksten», ord for ord."
    plain = Numbered("Råd [2027]", tuple(Paragraph(n, None, text) for n, text in enumerate(["Kort.", twice, twice], 1)))
    rulebook = Rulebook([edition("Hagelov"), edition("Hagelov, utfyllende", SECTIONS[::-1]), plain])
    steps = tuple(Step(id=str(r.number), question="?", kind="condition", basis=(r.place,)) for r in rulebook.rules)
    assert load(dump(steps, rulebook), rulebook) == steps


def test_an_address_in_two_regulations_is_never_guessed():
    with pytest.raises(Refusal, match="finnes flere steder"):
        load(TEXT, Rulebook([edition(), edition("En annen", SECTIONS[::-1])]))
