import pytest
from hypothesis import given
from hypothesis import strategies as st

from procedures.drafting.sentences import sentences

LONG = "kart over hele eiendommen med brygge, naust og båtopptrekk tegnet inn"


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("Frist er 1. mai. Maks kr. 500, jf. § 3. Ferdig!", ["Frist er 1. mai.", "Maks kr. 500, jf. § 3.", "Ferdig!"]),
        ("1. Sjekk kart\r\n2) Sjekk alder\r\n\to\tog navn\r\n• Ring", ["Sjekk kart", "Sjekk alder", "og navn", "Ring"]),
        ("først kartet. så alderen", ["først kartet.", "så alderen"]),
        ("Den må komme senest\n1. mai.", ["Den må komme senest\n1. mai."]),
        ("Kart må følge (se her. Viktig) med.", ["Kart må følge (se her. Viktig) med."]),
        ("Kart må følge med, og båten må være kort.", ["Kart må følge med", "båten må være kort."]),
        ("2.1 Sjekk kart\n\uf0b7\tRing", ["Sjekk kart", "Ring"]),
        (f"{LONG} vedlagt\nring naboen", [f"{LONG} vedlagt", "ring naboen"]),
        (f"{LONG} skal\nligge ved.", [f"{LONG} skal\nligge ved."]),
        ("Kart skal følge med, summen er maks 500 kr.", ["Kart skal følge med", "summen er maks 500 kr."]),
        ("De må være minst 6 og høyst 19 år.", ["De må være minst 6 og høyst 19 år."]),
        ("Er båten over 9 m, må tegning ligge ved.", ["Er båten over 9 m, må tegning ligge ved."]),
        ("De må bo her og ha minst to båter.", ["De må bo her", "ha minst to båter."]),
        ("Sjekk at de bor her, og at de eier båten.", ["Sjekk at de bor her", "at de eier båten."]),
        ("Kart og skisse må følge med.", ["Kart og skisse må følge med."]),
    ],
)
def test_a_description_is_cut_where_a_reader_would_cut_it(description, expected):
    assert sentences(description) == expected


@given(st.text(alphabet="ab Må.!?()\n\r-•1;,og"))
def test_every_piece_is_her_own_words(description):
    assert all(piece and piece in description for piece in sentences(description))
