from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cases.agents.answers import Fact, Shown, Task
from cases.agents.application import Application
from cases.agents.builtin.agent import answer
from cases.agents.builtin.intake import suggest
from cases.agents.builtin.pointing import hint_from
from cases.agents.gate import ground
from cases.agents.results import Fault, Grounded, Withheld
from lynus.documents.blocks import Block, Document, Kind
from lynus.refusal import Refusal
from procedures.drafting.builtin import steps
from procedures.steps import Hint, Outcome
from regulations.paragraphs import Numbered, Paragraph
from regulations.rulebook import Rulebook

BOOK = Rulebook([Numbered("Regler", (Paragraph(1, "§ 1 første ledd", "Det gis støtte til telt eller scene."),))])
MET, NOT_MET, MISSING, SKIPPED = Outcome

DEADLINE = "Søknaden må være mottatt senest 2. mai 2027."
AMOUNT = "De kan søke om høyst 60 000 kr."
SHARE = "De kan søke om høyst 50 % av kostnadene."
YOUNG = "Koret må ha minst 10 sangere under 20 år."
AGE = "Søker må være under 26 år per 31.12.2027."
INCOME = "Samlet inntekt må være under 700 000 kr."
NOTICE = "De må søke senest tre uker før konserten."
DISTANCE = "Avstanden til skolen må være over 4 km."
EXAM = "De må ha bestått prøven."
REPORT = "Har de fått tilskudd før, må de ha levert rapport."
QUOTE = "Pristilbud må ligge ved."
OWN_FUNDS = "Egenandelen må være minst 30 % av kostnadene, og dugnad teller med."
BUILT = "Bygget må være oppført før 1950."
SETTLED = "De må ha bodd i kommunen i minst 18 måneder."
WIDTH = "Bredden kan være høyst 3 meter."
TENT = "Gjelder det telt, må tegning ligge ved."
CITIZEN = "Er søker ikke norsk statsborger, må oppholdstillatelsen ligge ved."
LEASE = "Hvis de leier lokalet, må leieavtalen ligge ved."


def file(*lines, name="fil.pdf"):
    labels = [line.partition(": ")[0] if ": " in line else "" for line in lines]
    blocks = [
        Block(line, Kind.FIELD if label else Kind.TEXT, label=label) for line, label in zip(lines, labels, strict=True)
    ]
    return Document(name, b"", "application/pdf", tuple(blocks))


def case(*lines, enclosed=(), received=None):
    return Application.of([file("Søknad om støtte", *lines), *enclosed], received)


def step_of(text, hints=()):
    [step] = steps(text, BOOK)
    return step.model_copy(update={"basis": (BOOK.rules[0].place,), "hints": hints})


def proposed(text, application, hints=()):
    task = Task(step_of(text, hints), BOOK, application)
    result = ground(answer(task), Shown.everything(task))
    assert isinstance(result, Grounded)
    return result


@pytest.mark.parametrize(
    ("text", "lines", "outcome"),
    [
        (DEADLINE, ["Mottatt 03.05.27", "Vik, 30. april 2027"], NOT_MET),
        (DEADLINE, ["Innsendt: 2027-05-02T23:10"], MET),
        ("Arbeidet må være ferdig senest 1. oktober 2028.", ["Ferdig: Første del 01.06.2028, resten 2029"], NOT_MET),
        (AMOUNT, ["Tildelt i fjor: 70 000", "Ønskt tilskot: kr 60.000,-"], MET),
        (AMOUNT, ["I fjor fikk vi 20 000 kr. Nå søker vi om 61 000 kroner til nye noter."], NOT_MET),
        (AMOUNT, ["Søknadssum: "], MISSING),
        (SHARE, ["Søknadsbeløp: 30 000", "Totalkostnad: 59 000"], NOT_MET),
        (YOUNG, ["Sangere 0-12 år: 4", "Sangere 13-19 år: 6", "Sangere over 19 år: 30"], MET),
        (AGE, ["Fødselsdato: 31.12.2001", "Ektefelle født: 01.01.2005"], NOT_MET),
        (AGE, ["Alder: 19"], MET),
        (AGE, ["Jeg er 31 år og bor i Vik."], NOT_MET),
        (INCOME, ["Jeg er alene med barna og tjente 410 000 kroner i fjor."], MET),
        (NOTICE, ["Mottatt 10.06.2027", "Vi skal synge i kirken lørdag 19. juni 2027."], NOT_MET),
        (INCOME, ["Inntekt, søker: 400 000", "Inntekt, samboer: 300 000"], NOT_MET),
        (NOTICE, ["Mottatt 01.06.2027", "Dato for konserten: 22.06.2027"], MET),
        (INCOME, ["Jeg tjente 400 000 og samboeren min 310 000."], NOT_MET),
        (DISTANCE, ["Avstand hjem–skole: 4,2 km"], MET),
        (EXAM, ["Er prøven bestått?: ☐ Ja ☒ Nei"], NOT_MET),
        (EXAM, ["Jeg har bestått prøven."], MET),
        (LEASE, ["Leier dere lokalet?: Nei"], SKIPPED),
        (LEASE, ["Leier dere lokalet?: Ja"], MISSING),
        (LEASE, ["Lokalet: ☒ Eier ☐ Leier"], SKIPPED),
        (REPORT, ["Dette er første gang vi søker."], SKIPPED),
        (REPORT, ["Vi fikk tilskudd i fjor. Rapporten er ikke levert."], NOT_MET),
        (QUOTE, ["Vedlegg: pristilbud"], MISSING),
        (DEADLINE, ["Vik kommune, post inn 03.05.27"], NOT_MET),
        (DEADLINE, ["Tid: 02.05.2027 14:10"], MET),
        (AMOUNT, ["Krav, kr: 61.000"], NOT_MET),
        (AMOUNT, ["Søknadssum: Det dere kan avse"], MISSING),
        (SHARE, ["Beløp: 30 000", "Pris: 59 000"], NOT_MET),
        (OWN_FUNDS, ["Egne midler: 20 000", "Dugnad: 10 000", "Totalkostnad: 100 000"], MET),
        (AGE, ["Navn: Eli Moe, f. 1990"], NOT_MET),
        (DISTANCE, ["Avstand til skolen: 3900 meter"], NOT_MET),
        (DISTANCE, ["Vi har omtrent 9 kilometer å gå."], MET),
        (DISTANCE, ["Vi bor langt oppe i dalen og søker om skyss."], MISSING),
        (WIDTH, ["Bredde (cm): 310"], NOT_MET),
        (BUILT, ["Byggeår: 1931 (tilbygg 1988)"], MET),
        (SETTLED, ["Mottatt 01.06.2027", "Jeg har bodd her i fire år."], MET),
        (SETTLED, ["Mottatt 01.06.2027", "Bosatt i kommunen siden: høsten 2019"], MET),
        (NOTICE, ["Mottatt 10.06.2027", "Konserten holdes 19. juni."], NOT_MET),
        (TENT, ["Vi vil sette opp en scene på torget."], SKIPPED),
        (TENT, ["Vi vil sette opp et telt på torget."], MISSING),
        (CITIZEN, ["Statsborgerskap: Norsk"], SKIPPED),
        (CITIZEN, ["Nasjonalitet: Polsk"], MISSING),
        (DEADLINE, ["Utkast opprettet 20.04.2027. Levert 04.05.2027 kl. 08.15."], NOT_MET),
        (AMOUNT, ["Det søkes et kortilskudd på 61 000 kroner."], NOT_MET),
        (SHARE, ["Søknadsbeløp: 30 000", "Det blir 59 000 kr med moms."], NOT_MET),
        (BUILT, ["Huset er fra 1931, og vi har bodd der siden 2004."], MET),
        (NOTICE, ["Mottatt 01.06.2027", "Dato for konserten er ikke bestemt, men den kommer."], MISSING),
        (LEASE, ["Vi eier lokalet selv."], SKIPPED),
        (DEADLINE, ["Sendt 30.04.2027 – mottatt 03.05.2027"], NOT_MET),
        (LEASE, ["Leier dere i dag?: Nei"], SKIPPED),
    ],
)
def test_what_is_plainly_stated_gets_a_proposal(text, lines, outcome):
    assert proposed(text, case(*lines)).outcome is outcome


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (DEADLINE, ["Vik, 30. april 2027"]),
        (AMOUNT, ["Søknadsbeløp: 50 000", "Vi søker om 70 000 kr."]),
        (AMOUNT, ["Søknadsbeløp: 50 000–70 000"]),
        (AMOUNT, ["Søknadsbeløp: 50 000", "Rettelse, det skulle stått 65 000."]),
        (AGE, ["Alder: 25"]),
        (AMOUNT, ["Vi søker om 40 000 kr til noter og 25 000 kr til reise."]),
        (AMOUNT, ["Vi søker om tilskudd til et flygel til 200 000 kroner."]),
        (AMOUNT, ["Søknadsbeløp (i 1000 kr): 75"]),
        (SHARE, ["Søknadsbeløp: 40 000", "Kostnad noter: 30 000", "Dirigent: 70 000"]),
        (INCOME, ["Jeg tjener 400 000 og Eli 350 000."]),
        ("Koret må ha minst 20 aktive sangere.", ["Vi har 50 sangere, hvorav 12 er aktive."]),
        ("Kor 2027\nSøknaden må være inne senest 1. november.", ["Mottatt 05.11.2026"]),
        (INCOME, ["Inntekt per måned: 65 000"]),
        (INCOME, ["Jeg og samboeren min søker. Min inntekt var 400 000 kr."]),
        (DISTANCE, ["Avstand til skolen: ca. 4,2 km"]),
        (NOTICE, ["Mottatt 01.06.2027", "Dato for konserten: 20.–23. juni 2027"]),
        (EXAM, ["Jeg håper å ha bestått prøven til jul."]),
        (LEASE, ["Vi øver i kjelleren."]),
        (TENT, ["Vi vil sette opp en lavvo på torget."]),
        (AMOUNT, ["Søknadssum: se budsjettet"]),
        (AMOUNT, ["Vi søker om 9 000 kr. Hva reisen koster, vet vi ikke ennå."]),
        (SHARE, ["Søknadsbeløp: 30 000", "Kostnad: 50 000 + mva"]),
        (DISTANCE, ["Det er 2 km til bussen."]),
        (DEADLINE, ["Pianoet ble levert 3. mai 2027."]),
        (DEADLINE, ["Tid: 03.06.2027 kl. 19.00"]),
        (AMOUNT, ["Vi søker om 30 000 kr per år i tre år."]),
        (AGE, ["Barnets fødselsdato: 01.02.2020"]),
        (BUILT, ["Garasjen ble bygd i 1990."]),
        (BUILT, ["Bygget er fra 1940-tallet."]),
        (SETTLED, ["Mottatt 01.06.2027", "Jeg har bodd i Bergen i ti år."]),
        ("Boden kan være høyst 15 m2.", ["Bod: 5 x 6 meter"]),
        ("Koret må ha minst 20 medlemmer.", ["Styret har 5 medlemmer."]),
        (WIDTH, ["Båten er på 5 meter."]),
        (LEASE, ["Skolen eier lokalet."]),
        (LEASE, ["Hvem eier lokalet?: Skolen"]),
        (DISTANCE, ["Avstand til bussen: 1 km"]),
        (EXAM, ["Kona har bestått prøven."]),
        (BUILT, ["Huset ble bygd om i 1985."]),
        ("Koret må ha minst 20 medlemmer.", ["Vi håper å få 30 medlemmer."]),
        ("Arealet må være minst 20 dekar.", ["Eid areal ... 11 dekar", "Leid areal .. 11 dekar"]),
        ("Timesatsen kan være høyst 400 kr.", ["Timer i alt, kr: 9 000"]),
        ("Bor de i en annen kommune, må attest ligge ved.", ["Bor du i kommunen?: Nei"]),
        (LEASE, ["Vi eier lokalet, men leier salen ved siden av."]),
        (BUILT, ["Vi kjøpte det i 1998."]),
        (SETTLED, ["Mottatt 01.06.2027", "Bosatt i kommunen siden: 2025"]),
    ],
)
def test_what_is_doubtful_gets_no_proposal(text, lines):
    assert proposed(text, case(*lines)).outcome is None


def test_the_registered_date_is_the_date_received():
    assert proposed(DEADLINE, case("Mottatt 03.05.27", received=date(2027, 5, 2))).outcome is MET


@pytest.mark.parametrize(
    ("text", "enclosed", "outcome"),
    [
        (QUOTE, file("Snekker AS", "Pristilbud", "Nytt tak til fast pris.", name="skann1.pdf"), MET),
        (QUOTE, file("Vedtekter", "Koret heter Ljom.", name="skann1.pdf"), MISSING),
        (QUOTE, file("Snekker AS", "Vi kan gjøre jobben i juni.", name="pristilbud.pdf"), None),
        (QUOTE, Document("skann.pdf", b"", "application/octet-stream", unread=Refusal("Skadet.")), None),
        ("Regnskap for 2026 må ligge ved.", file("Årsregnskap 2025", "Sum: 5"), MISSING),
        ("Legeerklæring må ligge ved.", file("Egenerklæring", "Jeg har vært hos legen."), None),
        ("Erklæring fra lege må ligge ved.", file("Uttalelse fra fysioterapeut", "Hun går dårlig."), MISSING),
        ("Erklæring fra lege må ligge ved.", file("Attest fra fastlege", "Hun går dårlig."), MET),
        ("Samtykke fra eier må ligge ved.", file("Til koret", "Jeg samtykker i at dere bruker låven."), MET),
        ("Samtykke fra eier må ligge ved.", file("Til koret", "Jeg samtykker ikke i dette."), None),
        ("Leieavtale må ligge ved.", file("Oppsigelse av leieavtale", "Dere må flytte."), None),
        ("Regnskap må ligge ved.", file("Årsmelding", "Inntekter: 5 000", "Utgifter: 4 000"), None),
        ("Takst må ligge ved.", file("Vedtekter", "Koret heter Ljom.", name="takst.pdf"), MISSING),
        ("Legeattest må ligge ved.", file("Innkalling til time", "Møt hos legen klokka ni."), MISSING),
        ("Signert avtale må ligge ved.", file("Avtale", "Avtalen er ikke signert."), None),
    ],
)
def test_an_attachment_is_known_by_its_own_title(text, enclosed, outcome):
    assert proposed(text, case(enclosed=[enclosed])).outcome is outcome


def test_an_answer_under_its_question_is_a_field():
    assert proposed(AMOUNT, case("3. Hvor mye søker dere om?", "kr 61 000")).outcome is NOT_MET


def test_labels_and_answers_on_every_other_line_are_fields():
    lines = ["Navn", "Eli Moe", "Adresse", "Vika 2", "Telefon", "400 00 000", "Søknadssum", "61 000"]
    assert proposed(AMOUNT, case(*lines)).outcome is NOT_MET


def test_what_a_reply_quotes_is_not_the_applicants():
    lines = file("Emne: SV: skyss", "Her er søknaden.", "> Avstanden til skolen er 5 km for de fleste.").blocks
    assert proposed(DISTANCE, Application.of([Document("svar.eml", b"", "message/rfc822", lines)])).outcome is None


def test_nothing_is_called_missing_beside_a_file_too_long_to_read_for_values():
    report = file("Årsmelding", *["Koret har sunget mye."] * 500)
    assert proposed(AMOUNT, case("Søknadssum: ", enclosed=[report])).outcome is None


def test_the_gate_does_not_take_metres_for_kilometres():
    task = Task(step_of(DISTANCE), BOOK, case("Avstand til skolen: 3900 meter"))
    claimed = answer(task).model_copy(update={"facts": (Fact(name="number", value="3900", passage="A4"),)})
    assert ground(claimed, Shown.everything(task)) == Withheld(Fault.INVENTED_VALUE)


def test_a_hint_holds_for_the_same_label_in_other_words():
    hints = (Hint(words="Behov fra fondet", value="number"),)
    assert proposed(AMOUNT, case("Økonomi – Fondet, behov: 65 000"), hints).outcome is NOT_MET


def test_the_stamp_is_never_taught_as_another_date():
    application = case("Mottatt: 01.06.2027", "Dato for konserten: 22.06.2027")
    assert proposed(NOTICE, application, (Hint(words="Mottatt", value="end"),)).outcome is MET


@pytest.mark.parametrize(
    ("said", "outcome"), [("Nei", SKIPPED), ("Ja, siden 2021", NOT_MET), ("Ja, husker ikke", MISSING)]
)
def test_a_taught_question_also_settles_the_branch(said, outcome):
    step = "Hvis de allerede leier og vil fornye plassen, må avtalen være inngått i 2020 eller tidligere."
    application, hints = case(f"Leier dere bod i dag?: {said}"), (Hint(words="Leier dere bod i dag?", value="number"),)
    assert (proposed(step, application).outcome, proposed(step, application, hints).outcome) == (None, outcome)


def test_a_taught_title_does_not_make_a_draft_the_real_thing():
    application = case(enclosed=[file("Kostnadsramme (utkast)", "Nytt tak.")])
    assert proposed(QUOTE, application, (Hint(words="Kostnadsramme"),)).outcome is None


def test_a_taught_label_is_not_taken_from_another_year():
    accounts = file("Regnskap 2026", "Sum ut: 50 000")
    step = "De kan søke om høyst 50 % av utgiftene i 2027."
    hints = (Hint(words="Sum ut", value="whole"),)
    assert proposed(step, case("Søknadsbeløp: 30 000", enclosed=[accounts]), hints).outcome is not NOT_MET


def test_a_condition_gets_its_passages_and_no_outcome():
    application = case("Navn: Ljom", "Hvor øver dere?: I gymsalen", "Hvem kan bli medlem?: Alle som liker å synge")
    result = proposed("Koret skal være åpent for alle.", application)
    assert result.outcome is None
    assert application.passages[result.evidence[0]].text.startswith("Hvem kan bli medlem?")


def test_a_label_that_was_pointed_at_is_known_in_the_next_case():
    hint = hint_from(step_of(AMOUNT), case("7. Behov fra fondet: 10 000"), 4, "number")
    following = case("Behov fra fondet: 65 000")
    assert hint == Hint(words="Behov fra fondet", value="number")
    assert (proposed(AMOUNT, following).outcome, proposed(AMOUNT, following, (hint,)).outcome) == (None, NOT_MET)


def test_a_title_that_was_pointed_at_is_known_in_the_next_case():
    first, following = (case(enclosed=[file(f"Kostnadsramme – {who}", "Nytt tak.")]) for who in ("Eli Moe", "Per Li"))
    hint = hint_from(step_of(QUOTE), first, 5, None)
    assert hint == Hint(words="Kostnadsramme")
    assert proposed(QUOTE, following, (hint,)).outcome is MET


@pytest.mark.parametrize(
    "line", ["Jeg trenger 10 000 kr.", "Lån til Eli Moe: 10 000", "Moe: 10 000", "Konto 12345678903: 1"]
)
def test_a_hint_holds_nothing_about_the_applicant(line):
    assert hint_from(step_of(AMOUNT), case(line, "Navn: Eli Moe"), 4, "number") is None


def test_intake_suggests_the_name_and_the_stamp():
    assert suggest(case("Mottatt 03.05.27", "1. Søkers navn: Eli Moe")) == ("Eli Moe", date(2027, 5, 3))
    assert suggest(case("Vik, 30. april 2027", "Søknadssum: 500", "Hilsen Eli")) == ("", None)


LABELS = [
    "",
    "Søknadsbeløp: ",
    "Mottatt: ",
    "Født: ",
    "Inntekt: ",
    "Sangere 0-19 år: ",
    "Bestått prøven: ",
    "Kostnad: ",
    "Bredde (cm): ",
    "Bodd her siden: ",
    "Konserten: ",
]
VALUES = [
    "",
    "ja",
    "ein",
    "1,500",
    "5 000 + 5 000",
    "3. mai",
    "01.02.2003",
    "-4",
    "20-30",
    "Pristilbud",
    "[X] Nei",
    "5 %",
    "1999",
    "ingen",
    "ca. 300 cm",
    "29. februar",
]
LINES = st.lists(st.tuples(st.sampled_from(LABELS), st.sampled_from(VALUES)).map("".join).filter(bool), max_size=6)


@given(
    st.sampled_from([DEADLINE, AMOUNT, SHARE, YOUNG, AGE, INCOME, NOTICE, EXAM, QUOTE, LEASE, WIDTH, SETTLED, TENT]),
    LINES,
)
def test_the_gate_never_withholds_the_built_in_agent(text, lines):
    assert proposed(text, case(*lines)).rules == (1,)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Kostnaden må være minst 50 000 kr.", ["Vinduene koster 30 000 med moms.", "Døra blir 25 000 med moms."]),
        ("Laget må ha minst 20 medlemmer.", ["Vi har 12 voksne medlemmer.", "I tillegg har vi 15 barn."]),
        ("Laget må ha minst 20 medlemmer.", ["Vi har 8 medlemmer fra Vik.", "Resten, 20 stykker, bor i Dal."]),
        ("Arbeidet må være ferdig senest 1. oktober 2028.", ["Huset sto ferdig i 1958."]),
    ],
)
def test_a_part_is_not_taken_for_the_whole_nor_the_past_for_the_plan(text, lines):
    assert proposed(text, case(*lines)).outcome is None
