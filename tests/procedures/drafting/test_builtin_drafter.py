import pytest
from hypothesis import given
from hypothesis import strategies as st

from procedures.coverage import step_for, uncovered
from procedures.drafting.builtin import steps
from procedures.sentences import sentence
from procedures.steps import Kind
from regulations.paragraphs import Numbered, Paragraph
from regulations.rulebook import Rulebook

RULES = [
    ("§ 1 Formål", "Ordningen skal bidra til at gamle naust blir tatt vare på."),
    ("§ 2 Vilkår", "Søkeren må eie naustet."),
    ("§ 3 Beløp", "Det kan søkes om inntil 60 000 kroner."),
    ("§ 4 Frist", "Søknadsfristen er 2. mai."),
    ("§ 5 Vedlegg", "Pristilbud fra håndverker skal legges ved søknaden."),
    ("§ 6 Behandling", "Kommunen skal svare innen seks uker."),
]
BOOK = Rulebook(
    [
        Numbered(
            "Naust", tuple(Paragraph(n, f"§ {n} første ledd", text, head) for n, (head, text) in enumerate(RULES, 1))
        )
    ]
)


def only(text):
    [step] = steps(f"Naust 2027\n\n{text}", BOOK)
    return step


def basis(step):
    return [place.paragraph for place in step.basis]


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("FRIST: 2. MAI 2027", "Mottatt dato må være senest 2. mai 2027."),
        ("| 3 | Beløp | høyst 9 000 kr | |", "Søknadsbeløp må være høyst 9 000 kroner."),
        ("Steg 4: Er beløpet høyst 9 000 kr? Nei -> avslag.", "Søknadsbeløp må være høyst 9 000 kroner."),
        ("Er beløpet over 9 000 kr? Ja -> avslag.", "Søknadsbeløp må være høyst 9 000 kroner."),
        ("Frist: 2.5.2027", "Mottatt dato må være senest 2. mai 2027."),
        ("Alt som kommer inn etter 2. mai avvises.", "Mottatt dato må være senest 2. mai 2027."),
        ("Vi gir ikke mer enn 60 000.", "Søknadsbeløp må være høyst 60 000 kroner."),
        ("Er inntekten over 500 000 kroner, blir det avslag.", "Inntekten må være høyst 500 000 kroner."),
        (
            "Dei kan søkje om mellom 5 000 og 9 000 kr.",
            "Søknadsbeløp må være minst 5 000 kroner og høyst 9 000 kroner.",
        ),
        ("Egenandelen må være minst 25 % av kostnaden.", "Egenandelen må være minst 25 prosent av kostnaden."),
        ("Beløpet kan ikke være større enn tapet.", "Søknadsbeløp må være høyst 100 prosent av tapet."),
        ("De må søke senest 14 dager før festen.", "Tiden fra mottatt dato til festen må være minst 14 dager."),
        ("Man må være over 67 år.", "Alderen per mottatt dato, regnet fra fødselsdato, må være minst 67 år."),
        (
            "Søker må være under 26 år (alder 31.12.2027).",
            "Alderen per 31. desember 2027, regnet fra fødselsdato, må være under 26 år.",
        ),
        ("Eleven må være født i 2010 eller senere.", "Fødselsdato må være tidligst 1. januar 2010."),
        ("Er formuen over 600 000, er de ute.", "Formuen må være høyst 600 000 kroner."),
        ("Det gis ikke tilskudd når inntekten er over 500 000 kr.", "Inntekten må være høyst 500 000 kroner."),
        ("Vi ser bort fra alt som kom inn etter 2. mai.", "Mottatt dato må være senest 2. mai 2027."),
        ("Søknaden må være inne senest tjueandre mai.", "Mottatt dato må være senest 22. mai 2027."),
        ("Søknaden må være inne før fristen.", "Mottatt dato må være senest 2. mai 2027."),
        ("Søkeren må være myndig.", "Alderen per mottatt dato, regnet fra fødselsdato, må være minst 18 år."),
        ("De må ha bodd her de siste tre årene.", "Tiden fra bodd siden til mottatt dato må være minst 3 år."),
        ("Naustet må være bygd før 1940.", "Byggeår må være under 1940."),
        ("Naustet kan være høyst 12 meter langt.", "Lengde på naustet må være høyst 12 meter."),
        ("Lånet kan være høyst fire ganger inntekten.", "Søknadsbeløp må være høyst 400 prosent av inntekten."),
        ("De må ha bestått prøven.", "Svaret på «bestått prøven» må være ja."),
    ],
)
def test_a_limit_becomes_the_check_that_she_meant(text, check):
    assert sentence(only(text).check) == check


@pytest.mark.parametrize(
    "text",
    [
        "Hver deltaker må være minst 18 år.",
        "Beløpet kan være høyst 500 kr per deltaker.",
        "Inntekten må være under 400 000 kr, med mindre de har barn.",
        "Inntekten må være under 400 000 kr. Men for studenter er grensen en annen.",
        "De må ha minst 10 ansatte eller være nystartet.",
        "Inntekten må være under 3 G.",
        "Det må ligge ved minst to tilbud.",
        "Inntektsgrensen er 350 000 for enslige og 500 000 for par.",
        "Er beløpet over 9 000 kr, skal saken til utvalget.",
    ],
)
def test_a_clause_that_is_not_understood_gives_no_check(text):
    assert (only(text).kind, only(text).check) == (Kind.CONDITION, None)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Pristilbud skal ligge ved.", Kind.DOCUMENT),
        ("Eierskapet kontrolleres mot grunnboka.", Kind.MANUAL),
        ("Få havnefogden til å måle dybden.", Kind.MANUAL),
        ("Er naustet forsikret? Slå opp i registeret.", Kind.MANUAL),
        ("Ligger pristilbudet ved?", Kind.DOCUMENT),
        ("Så vurderer jeg hvor verneverdig naustet er.", Kind.DISCRETION),
        ("Naustet skal være synlig fra sjøen.", Kind.CONDITION),
    ],
)
def test_each_kind_is_told_by_its_wording(text, kind):
    assert only(text).kind is kind


def test_her_own_work_is_headed_by_what_she_asks():
    assert (
        only("Så slår jeg opp i kartet og ser at naustet står der, det tar litt tid.").question
        == "Kontroller at naustet står der."
    )


def test_a_falling_pair_of_figures_is_no_range():
    assert only("Det gis ikke mer enn 9 000 kroner til to naust.").check is None


def test_chatter_gives_no_step():
    assert steps("Det kommer som regel 10-20 søknader. Vedtaket skal sendes ut innen tre uker.", BOOK) == ()


def test_a_list_takes_its_meaning_from_its_lead_in():
    drafted = steps("Dette skal ligge ved:\n- kart\n- pristilbud", BOOK)
    assert [(step.id, step.source, step.attachment) for step in drafted] == [
        ("1", "kart", "kart"),
        ("2", "pristilbud", "pristilbud"),
    ]


def test_every_paper_in_a_list_is_asked_for():
    assert only("Kart, tegning og pristilbud skal ligge ved.").attachment == "kart og tegning og pristilbud"


def test_both_halves_of_a_sentence_keep_its_branch():
    drafted = steps("Hvis de leier, må de bo her og ha minst to båter.", BOOK)
    assert [step.applies.fact for step in drafted] == ["de leier", "de leier"]


def test_a_note_is_read_through_its_abbreviations():
    step = only("- kun v/ leie: bekr. fra eier vedl., jf. § 5")
    assert (step.applies.fact, step.attachment, basis(step)) == ("leie", "bekreftelse fra eier", [5])


def test_a_remark_in_the_next_sentence_belongs_to_the_step():
    assert only("Naustet må være forsikret. Det sjekker jeg med selskapet.").kind is Kind.MANUAL
    assert basis(only("Søkeren må eie naustet. Det er vår egen praksis.")) == []


def test_a_branch_is_part_of_its_step():
    step = only("Leier de grunnen, må leieavtalen ligge ved.")
    assert (step.applies.fact, step.attachment) == ("leier de grunnen", "leieavtalen")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Søknaden må være inne senest 2. mai.", [4]),
        ("Pristilbudet må ligge ved.", [5]),
        ("Ingen kan søke om mer enn 40 000 kr.", [3]),  # so that she is shown the difference
        ("Vi har pleid å kreve at søkeren eier naustet.", []),
        ("Pristilbudet kan ikke være eldre enn tre måneder.", []),
        ("Laget må ha holdt minst seks dugnader.", []),  # not the six weeks in § 6
        ("De må være høflige.", []),
    ],
)
def test_a_basis_is_tied_on_strong_signs_only(text, expected):
    assert basis(only(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Framdriftsplan skal ligge ved.",
        "Tilbudet må være datert etter 13. januar 2027.",
        "De kan søke om minst 1 500 kr.",
        "De må oppgi e-postadresse.",
    ],
)
def test_a_demand_that_no_rule_makes_is_untied_though_she_does_not_call_it_her_own(text):
    ruled = "Søknaden må være inne senest 2. mai. De kan søke om høyst 60 000 kr. Pristilbud må ligge ved."
    assert [basis(step) for step in steps(f"{ruled} {text}", BOOK)] == [[4], [3], [5], []]


@pytest.mark.parametrize(
    "text",
    [
        "Så noe som ikke står i forskriften. Søkeren må eie naustet.",
        "Søkeren må eie naustet. Gammel husregel her hos oss.",
    ],
)
def test_her_word_on_own_practice_may_stand_before_or_after_the_demand(text):
    assert basis(only(text)) == []


@pytest.mark.parametrize(
    "remark",
    [
        "forskriften er taus",
        "det står ikke noe om det i reglene",
        "det er jeg som har funnet på",
        "ikke et formelt krav",
    ],
)
def test_own_practice_has_many_names(remark):
    assert basis(only(f"Søkeren må eie naustet ({remark}).")) == []


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("Naustet må være ferdig innen 24 måneder etter fakturaen.", "Tilbudet kan være høyst to måneder gammelt."),
        ("Arbeidet på naustet må være ferdig innen 2. mai.", "Søknaden om naust må være inne innen 2. mai."),
        ("Det kan søkes om inntil 60 000 kroner.", "De må søke om minst 2 000 kroner."),
        ("Til familien regnes søkerens barn under 18 år.", "Søkeren må ha fylt 18 år."),
        ("Skriftlig samtykke fra naboen skal følge søknaden.", "Skriftlig takst skal følge søknaden."),
    ],
)
def test_a_rule_about_something_else_is_no_basis_though_no_other_step_has_it(rule, text):
    book = Rulebook([Numbered("Naust", (Paragraph(1, "§ 1 første ledd", rule),))])
    assert [step.basis for step in steps(text, book)] == [()]


@pytest.mark.parametrize(
    ("text", "attachment"),
    [
        ("Uten takst kommer vi ingen vei.", "takst"),
        ("Husk taksten, den må være med.", "taksten"),
        ("Vi skal ha en takst.", "takst"),
        ("Er taksten med?", "taksten"),
        ("Det må finnes en takst i saken.", "takst"),
        ("De må dokumentere verdien med takst.", "takst"),
        ("Takst er obligatorisk.", "takst"),
        ("Takst må ligge ved første gang de søker.", ""),
    ],
)
def test_an_attachment_is_asked_for_in_many_ways(text, attachment):
    assert only(text).attachment == attachment


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("For å få støtte må formuen være under 90 000.", "Formuen må være under 90 000 kroner."),
        ("De må selv dekke minst 10 % av kostnadene.", "Egenandel må være minst 10 prosent av kostnadene."),
        ("Båten kan ikke være eldre enn 2012.", "Byggeår må være minst 2012."),
        ("Muren må være ferdig innen 2029.", "Muren ferdig må være senest 31. desember 2029."),
        ("Søk senest 5 uker i forveien.", "Tiden fra mottatt dato til startdato må være minst 5 uker."),
        ("Det må være minst 7 km til butikken.", "Avstand til butikken må være minst 7 km."),
        ("Hvis de også ber om frakt, kan beløpet være høyst 900 kr.", "Frakt må være høyst 900 kroner."),
    ],
)
def test_the_check_is_of_the_thing_that_she_limits(text, check):
    assert sentence(only(text).check) == check


@pytest.mark.parametrize("opening", ["Når du har gjort det, må", "For ordens skyld må", "Ved mottak må"])
def test_what_holds_for_every_applicant_is_no_branch(opening):
    assert only(f"{opening} taksten ligge ved.").applies is None


def test_a_line_that_ends_in_its_verbs_particle_is_a_step_of_its_own():
    found = steps("takst skal være med\nbilde av naustet vedlagt", BOOK)
    assert [step.attachment for step in found] == ["takst", "bilde av naustet"]


def test_a_question_takes_its_direction_from_the_rule():
    assert sentence(only("Søker de om mer enn 60 000 kr?").check) == "Søknadsbeløp må være høyst 60 000 kroner."


def test_an_exception_of_hers_keeps_the_rules_check_out():
    assert only("De kan ikke søke om mer enn 60 000 kroner, med mindre naustet er fredet.").check is None


def test_each_line_of_a_note_finds_its_own_rule():
    drafted = steps("Naust 2027\n\ninne senest 2.5.2027\nmå eie naustet\nmaks 60 000\npristilbud vedlagt", BOOK)
    assert [basis(step) for step in drafted] == [[4], [2], [3], [5]]


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Studenter må sende med semesterkvittering.", "er studenter"),
        ("kun brygge:\n- tegning vedlagt", "brygge"),
        ("leid grunn -> samtykke fra eier vedlagt", "leid grunn"),
        ("For brygger er kravet at de er høyst 8 meter.", "brygger"),
        ("Under 18 år: en foresatt må ha signert.", "under 18 år"),
    ],
)
def test_a_branch_is_found_however_it_is_put(text, fact):
    assert only(text).applies.fact == fact


@pytest.mark.parametrize(
    "text", ["Vedkommende må sende med kart.", "Videre må de sende med kart.", "Tegninger må ligge ved."]
)
def test_not_every_plural_is_a_group_of_applicants(text):
    assert only(text).applies is None


def test_only_requirements_on_the_applicant_are_listed_as_uncovered():
    drafted = steps("Søknaden må være inne senest 2. mai 2027. Pristilbudet må ligge ved.", BOOK)
    assert [rule.number for rule in uncovered(drafted, BOOK)] == [2, 3]


def test_a_step_drafted_from_a_rule_covers_it():
    step = step_for(BOOK.numbered(3), BOOK)
    assert sentence(step.check) == "Søknadsbeløp må være høyst 60 000 kroner."
    assert BOOK.numbered(3) not in uncovered([step], BOOK)


WORDS = "må ikke minst over 5 2027 år kr % av før 1. mai hvis , . : ( ) og som ligge ved født mellom eller dager \n- er"


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join))
def test_any_description_gives_steps_from_her_own_words(description):
    assert all(step.source in description and step.question for step in steps(description, BOOK))
