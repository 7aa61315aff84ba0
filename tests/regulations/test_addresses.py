import pytest

from regulations.addresses import parse, within


@pytest.mark.parametrize(
    ("written", "spelled"),
    [
        ("§11a tredje ledd", "§ 11 a tredje ledd"),
        ("§ 4-1, annet ledd nr 3", "§ 4-1 andre ledd nr. 3"),
        ("§ 5 (2) litra b)", "§ 5 andre ledd bokstav b"),
        ("§ 8A-1 fyrste leden", "§ 8 A-1 første ledd"),
        ("§ 2-1-1 7. ledd", "§ 2-1-1 sjuende ledd"),
        ("§ 3 i andre ledd", "§ 3 i andre ledd"),
        ("Pkt. 4.1.1e", "punkt 4.1.1.e"),
        ("Artikkel 6 nr. 1 bokstav f", "artikkel 6 nr. 1 bokstav f"),
        ("§ 1 21. ledd", "§ 1 21. ledd"),
    ],
)
def test_an_address_has_one_spelling(written, spelled):
    assert str(parse(written)) == spelled
    assert parse(spelled) == parse(written)


@pytest.mark.parametrize("text", ["", "andre ledd", "§", "§ 5 gjelder ikke"])
def test_other_text_is_no_address(text):
    assert parse(text) is None


@pytest.mark.parametrize(
    ("address", "wider", "expected"),
    [
        ("§ 4 andre ledd bokstav b", "§ 4", True),
        ("§ 4 andre ledd", "§ 4 annet ledd første punktum", True),
        ("§ 4 bokstav a", "§ 4 første ledd", True),
        ("punkt 3.1", "punkt 3", True),
        ("punkt 31", "punkt 3", False),
        ("§ 4 a første ledd", "§ 4", False),
        ("§ 4-1 første ledd", "§ 4", False),
        ("§ 4", "§ 4 andre ledd", False),
        (None, "§ 4", False),
    ],
)
def test_an_address_covers_its_parts_and_no_others(address, wider, expected):
    assert within(address, wider) is expected
