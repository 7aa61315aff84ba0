from regulations.changes import compare
from tests.regulations.books import edition

OLD = edition(
    "Telt",
    *("## § 1 Formål", "Kommunen låner ut telt.", "Ordningen varer ut året."),
    *("## § 2 Depositum", "Depositumet er 1 500 kroner.", "Det betales ved henting."),
)
NEW = edition(
    "Telt",
    *("## § 1 Formål", "Kommunen låner ut telt.", "## § 2 Alder", "Låneren må være myndig."),
    *("## § 3 Depositum", "Depositumet er 2 500 kroner.", "Det betales ved henting."),
)


def test_paragraphs_are_followed_through_a_renumbering():
    assert [
        (each.kind, each.old and each.old.address, each.new and each.new.address) for each in compare(OLD, NEW)
    ] == [
        ("same", "§ 1 første ledd", "§ 1 første ledd"),
        ("removed", "§ 1 andre ledd", None),
        ("added", None, "§ 2 første ledd"),
        ("reworded", "§ 2 første ledd", "§ 3 første ledd"),
        ("moved", "§ 2 andre ledd", "§ 3 andre ledd"),
    ]


def test_a_changed_amount_shows_whole():
    runs = list(compare(OLD, NEW)[3].runs())
    assert runs == [("same", "Depositumet er"), ("removed", "1 500"), ("added", "2 500"), ("same", "kroner.")]


def test_repeated_words_stay_with_their_own_section():
    old = edition("Telt", "## § 1 Telt", "Det er gratis.", "## § 2 Ovn", "Det er gratis.")
    changes = compare(old, edition("Telt", "## § 1 Ovn", "Det er gratis."))
    assert [(each.kind, each.old.heading) for each in changes] == [("removed", "§ 1 Telt"), ("moved", "§ 2 Ovn")]
