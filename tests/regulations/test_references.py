import pytest

from regulations.references import look_up, references, section_of
from regulations.rulebook import Rulebook
from tests.regulations.books import edition

TENTS = edition(
    "Forskrift om utlån av telt",
    *("## § 1", "En.", "## § 2", "To.", "Til", "a) x", "b) y", "c) z", "Tre.", "## § 3", "Fire.", "## § 4", "Fem."),
)
LAW = edition("Lov om leirliv (leirloven)", "## § 2", "Lovens ord.")
BOOK = Rulebook([TENTS])


def resolved(text, rulebook=BOOK, standing_in=None):
    return [rule.text for found in references(text, rulebook, standing_in) for rule in found.rules]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("jf. § 2 annet ledd bokstav b.", ["y"]),
        ("§ 2, første og tredje ledd gjelder", ["To.", "Tre."]),
        ("§ 2 bokstav a og c i søknaden", ["x", "z"]),
        ("§ 2 (2) bokstav a til c", ["x", "y", "z"]),
        ("etter § 2 b) gjelder", ["y"]),
        ("§ 2 andre ledd a) og c)", ["x", "z"]),
        ("(jf. § 2 b)), men ikke (§ 2 c)", ["y"]),
        ("§ 2 tredje", ["Tre."]),
        ("§§ 3 til 4", ["Fire.", "Fem."]),
        ("§§ 1, 3 og 4 gjelder", ["En.", "Fire.", "Fem."]),
        ("etter § 1 og 3 måneder senere", ["En."]),
        ("§ 3 i denne forskriften", ["Fire."]),
        ("Forskriftens § 3 første ledd andre punktum", ["Fire."]),
        ("Reglene om telt i § 3", ["Fire."]),
        ("§ 2 første ledd sier ja, men tredje ledd sier nei", ["To.", "Tre."]),
        ("§ 9, § 2 femte ledd og § 3 a", []),
    ],
)
def test_references_resolve_as_a_lawyer_reads_them(text, expected):
    assert resolved(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "forvaltningsloven § 2 første ledd, jf. § 3",
        "plan- og bygningslova §§ 1 og 3",
        "lov 9. mai 2020 nr. 4 om fiske mv. i elver § 3",
        "§ 3 første ledd i lov om fiske",
        "§ 3 i offentleglova",
        "fvl. § 3",
        "lovens § 3",
        "straffeloven 2005 § 3",
        "byggteknisk forskrift § 3",
    ],
)
def test_another_act_is_never_resolved_into_this_one(text):
    found = references(text, BOOK, BOOK.numbered(1))
    assert {(each.other_act, each.rules) for each in found} == {(True, ())}


def test_a_reference_without_a_section_is_seen_from_its_own_paragraph():
    text = "Første ledd og bokstav a gjelder"
    found = references("Se første ledd.", BOOK, look_up("§ 2 tredje ledd", BOOK)[0])
    assert [(each.start, each.end, str(each.address)) for each in found] == [(3, 14, "§ 2 første ledd")]
    assert resolved("som i bokstav a", standing_in=look_up("§ 2 bokstav c", BOOK)[0]) == ["x"]
    assert references(text, BOOK) == []


def test_a_named_act_resolves_when_the_rulebook_holds_it():
    both = Rulebook([TENTS, LAW])
    here = look_up("§ 3", both)[0]
    assert resolved("leirloven § 2", both, here) == ["Lovens ord."]
    assert resolved("§ 2 første ledd", both, here) == ["To."]
    assert set(resolved("§ 2 første ledd", both)) == {"To.", "Lovens ord."}


def test_a_rules_section_is_all_of_its_parts():
    assert section_of(look_up("§ 2 bokstav b", BOOK)[0], BOOK) == look_up("§ 2", BOOK) == list(BOOK.rules[1:7])
