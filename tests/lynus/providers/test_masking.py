import pytest
from hypothesis import given
from hypothesis import strategies as st

from lynus.providers.calls import Prompt
from lynus.providers.masking import Masks

PERSONAL = {
    "FNR": [
        "01019012345",
        "010190 12345",
        "010190-12345",
        "01819012345",
        "418190 123 45",
        "01 01 90 12345",
        "99999999999",
        "010190\u00a012345",
        *("01.01.90 12345", "01.01.05-12345", "01.01.1990 12345", "010190/12345", "010190_12345", "01 01 90 123 45"),
        *("418 190 101 86", "4181 9010 186", "41819 010186"),
    ],
    "KONTO": [
        "1234.56.78903",
        "1234 56 78903",
        "1234-56-78900",
        "86011117947",
        *("8601.1117.947", "8601 11 179 47", "860 111 179 47", "8601_11_17947", "8601/11/17947", "no9386011117947"),
        "NO93 8601 1117 947",
        "NO9386011117947",
        "GB29 NWBK 6016 1331 9268 19",
    ],
    "TELEFON": [
        "+47 912 34 567",
        "+4791234567",
        "0047 22 33 44 55",
        "(+47) 22334455",
        "912 34 567",
        "91 23 45 67",
        "91234567",
        "22 33 44 55",
        "22334455",
        "73591234",
        "2233 4455",
        *("69.12.34.56", "(69) 12 34 56", "69 12 3456", "69 123456", "912 34567", "4791234567"),
        "+46 70 123 45 67",
    ],
    "EPOST": ["kari@example.org", "Kari.Ås+lag@post.example.org", "o'hara@blåbær.example", "kari (at) example.org"],
}


@pytest.mark.parametrize(("kind", "value"), [(kind, value) for kind, values in PERSONAL.items() for value in values])
@pytest.mark.parametrize("around", ["[A3] Se {}.", "[A3] Opplyst: {}", "({}), 3 barn", "Kari,{},Oslo"])
def test_a_personal_number_or_address_is_hidden_and_comes_back(kind, value, around):
    masks = Masks()
    hidden = masks.hide(around.format(value))
    assert hidden == around.format(f"[{kind}_1]")
    assert masks.fill(hidden) == around.format(value)


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("Telefon: 22334455", "Telefon: [TELEFON_1]"),
        ("Kontakttelefon: 22334455", "Kontakttelefon: [TELEFON_1]"),
        ("Tlf. 22 334 455", "Tlf. [TELEFON_1]"),
        ("Mobil: 9123 4567", "Mobil: [TELEFON_1]"),
        ("Spørsmål om tilskudd rettes til 91234567", "Spørsmål om tilskudd rettes til [TELEFON_1]"),
        ("Sentralbord 73590000", "Sentralbord [TELEFON_1]"),
        ("91234567,69123456", "[TELEFON_1],[TELEFON_2]"),
        ("1,01019012345,86011117947", "1,[FNR_1],[KONTO_1]"),
        ("Fil: skann.2.01019012345.1.pdf", "Fil: skann.2.[FNR_1].1.pdf"),
        ("Fil: attest_010190_12345.pdf", "Fil: attest_[FNR_1].pdf"),
        ("Mobil: 90000000", "Mobil: [TELEFON_1]"),
        ("Telefon: 22334455 / 22334456", "Telefon: [TELEFON_1] / [TELEFON_2]"),
        ("Fødselsnummer: 0101901234", "Fødselsnummer: [FNR_1]"),
        ("Fødselsnummer (11 siffer): 01.01.90 12345", "Fødselsnummer (11 siffer): [FNR_1]"),
        ("Født 01.01.1990, personnummer 12345", "Født 01.01.1990, personnummer [FNR_1]"),
        ("Kontonr: 1234 5678 903", "Kontonr: [KONTO_1]"),
        ("Kontonummer: 12345678900", "Kontonummer: [KONTO_1]"),
        ("Betal til 1234.56.78903 kr 500", "Betal til [KONTO_1] kr 500"),
        ("Fnr 01019012345 01.03.2027", "Fnr [FNR_1] 01.03.2027"),
    ],
)
def test_a_label_settles_what_a_shape_leaves_open(text, hidden):
    assert Masks().hide(text) == hidden


@pytest.mark.parametrize(
    "text",
    [
        "Beløp: 45 000 000", "kr 45123456", "45123456 kroner", "Omsetning: 45000000", "12 500,50", "50.000,-",
        "41234567,50", "Omsetning 2026: 45123456",
        "150000 25000", "Sum +12 500 000", "+47 500 000", "Telefonutgifter: 12 000 000",
        "Saldo på konto: 1 250 000 000", "Konto 3100: 125 000", "Mottatt 03.03.2027", "2027-03-03", "20270303",
        "03032027", "Avtalt på telefon 03.03.2027", "Ring innen 2027-03-03", "01.03.27 25000", "Periode 2026-2027",
        "01.01.2027-31.12.2027", "Org.nr. 912 345 678", "Organisasjonsnummer: 912345678", "NO912345678MVA",
        "NO 912 345 678 MVA", "Konto for org.nr. 912 345 678", "Tlf og org.nr: 912 345 678",
        "FOR-2016-03-18-264", "Sak 27/311", "Kl. 08.00-15.30", "0150 Oslo",
        "24122027", "2026 2027", "25000000", "2500 3500", "12 150000", "21 03 2027", "4 stk @ 12.50", "2026 1250000",
    ],
)  # fmt: skip
def test_amounts_dates_and_organisation_numbers_are_left_alone(text):
    assert Masks().hide(text) == text


@given(st.integers(0, 10**10 - 1), st.sampled_from([" ", ".", "\u00a0"]), st.dates())
def test_no_grouped_amount_or_date_is_touched(amount, separator, day):
    text = f"Beløp {f'{amount:,}'.replace(',', separator)}, dato {day:%d.%m.%Y} og {day.isoformat()}"
    assert Masks().hide(text) == text


def test_two_spellings_of_one_number_share_a_placeholder():
    text = "1234.56.78903 og 1234 56 78903, +47 912 34 567 og 91234567, men 92234567"
    assert Masks().hide(text) == "[KONTO_1] og [KONTO_1], [TELEFON_1] og [TELEFON_1], men [TELEFON_2]"


def test_every_step_of_a_case_gets_the_same_prefix():
    shared = ("[R1] Skriv til post@example.org.", "[A1] kari@example.org, 01019012345")
    first, second = (
        Masks().prompt(Prompt("Vurder.", shared, step)) for step in ("Se ola@example.org", "Se 01019012345")
    )
    assert (first.instructions, first.shared) == (second.instructions, second.shared)
    assert (first.question, second.question) == ("Se [EPOST_3]", "Se [FNR_1]")


def test_a_typed_placeholder_cannot_fetch_someone_elses_number():
    masks = Masks()
    hidden = masks.hide("01019012345 og [FNR_1]")
    assert masks.fill(hidden) == "01019012345 og [FNR_1]"


def test_a_reply_may_drop_the_brackets_but_cannot_invent_a_value():
    masks = Masks()
    masks.hide("01019012345")
    assert masks.fill('["FNR_1", "[FNR_12]"]') == '["01019012345", "[FNR_12]"]'
