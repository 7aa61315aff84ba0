import pytest

from regulations.rulebook import Rulebook
from regulations.search import Index, search
from tests.regulations.books import edition

BOOK = Rulebook(
    [
        edition(
            "Regler for telt",
            *("## § 1 Søknadsfrist", "Den er 1. mai."),
            *("## § 2 Hvem", "Ektefeller regnes som én låner."),
            *("## § 3 Retur", "Teltduken skal være tørket."),
        )
    ]
)


@pytest.mark.parametrize(
    ("query", "section"), [("Holdt fristen?", "§ 1"), ("kona teller med", "§ 2"), ("TØRKE DUKEN", "§ 3")]
)
def test_everyday_words_find_the_rule(query, section):
    assert search(BOOK, query)[0].rule.address == f"{section} første ledd"


def test_what_matches_nothing_finds_nothing():
    assert search(BOOK, "xyzzy") == search(BOOK, "") == search(Rulebook([]), "telt") == []


def test_an_index_scores_each_text_in_order():
    scores = Index(["Årsregnskap", "", "Budsjett"]).scores("regnskapet")
    assert scores[0] > scores[1] == scores[2] == 0
