from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cases.agents.answers import MOST_FACTS, Shown
from cases.agents.engine import assess
from cases.agents.gate import ground
from cases.agents.ids import ID
from cases.agents.results import Fault, Finding, Grounded, Withheld
from lynus.documents.blocks import Block, Kind
from lynus.refusal import Refusal
from procedures.checks import RECEIVED, AnswerCheck, DateCheck, IdCheck, SpanCheck, Wanted
from procedures.steps import Outcome, WhenFact, WhenOutcome
from tests.cases.agents.scheme import (
    ATTACHED,
    CONDITION,
    COUNT,
    FORM,
    IN_TIME,
    YOUNG,
    answer,
    document,
    facts,
    field,
    step,
    task,
)

SCAN = document("skann.pdf", media_type="application/pdf", unread=Refusal("Filen er skadet."))
BOTH = facts(("singers", "7", "A4"), ("singers", "8", "A5"))


def gated(asked=None, **changes):
    return ground(answer(**changes), Shown.everything(asked or task()))


def calculated(asked, **changes):
    return gated(asked, **{"reasoning": "", "rules": [], "evidence": [], "outcome": None} | changes)


def test_a_true_answer_passes_with_its_sources_as_numbers():
    assert gated() == Grounded(outcome=Outcome.MET, reasoning=answer().reasoning, rules=(2,), evidence=(3,))


@pytest.mark.parametrize(
    "reasoning",
    [
        "Etter § 1 er det nok.",
        "Se §1, 1. ledd bokstav a.",
        "Det følger av første ledd, som viser til § 9 annet ledd.",
        "Søkeren skriver «Koret øver i havnesalen.»",
        'Regelen sier "støtte kan gis til kor som".',
        "Det står «Koret øver … umulig å flytte».",
        "Det gjelder 2027, og koret har sju unge [A4].",
        "Søknaden ble sendt 01.05.2027 [A6], altså 1. mai.",
        "Søknaden ble sendt 1.5. [A6].",
        "Ett av vilkårene gjelder sted, og de to avsnittene [A3-4] sier det samme.",
        "For: (1) koret øver her. Mot: (2) det kan ikke flytte.",
        "Se første punktum i [R2].",
        "Etter § 1 siste ledd og § 1 (1) a er det nok.",
        "1. Regelen er § 1. 2. Koret øver her [A3]. 3. Kravet er oppfylt.",
        "Se punkt 7 i skjemaet [A4].",
        "Søknaden ble sendt første mai [A6], av en sjuåring [A4].",
        "Ett av to alternativer er nok.",
        "Det står «Koret øver i «Havnesalen», og det er umulig».",
        "Det står « Koret øver » og 'umulig'.",
        "Dirigenten er forlova, og Lars' kor øver her.",
        "Utfallet blir «oppfylt», for det står «[k]oret øver i Havnesalen».",
    ],
)
def test_prose_may_repeat_what_its_sources_say(reasoning):
    assert gated(reasoning=reasoning).outcome is Outcome.MET


@pytest.mark.parametrize(
    ("reasoning", "fault"),
    [
        ("Se [R99].", Fault.UNKNOWN_SOURCE),
        ("Se (A3, A77).", Fault.UNKNOWN_SOURCE),
        ("Se [r\u200b 99].", Fault.UNKNOWN_SOURCE),
        ("Se [Ｒ99].", Fault.UNKNOWN_SOURCE),
        *((f"Se {id}.", Fault.UNKNOWN_SOURCE) for id in ("[1]", "[B3]", "[A3a]", "[Rx]", "[R...]")),
        *(
            (f"Etter {law} er det nok.", Fault.INVENTED_RULE)
            for law in (
                *("§ 2 siste ledd [R4]", "§ 1 nest siste ledd", "§ 1 tredje avsnitt", "§ 1 II", "§ 1 femte punktum"),
                *(
                    "§ 1 første ledd a til c",
                    "§ 1 (1) b",
                    "kapittel IV",
                    "kap. 1",
                    "kulturlovens regler",
                    "kultur-loven",
                ),
                *("barnekonvensjonen", "EMK", "et rundskriv", "vedtektene § 1", "punkt 7 [A4]"),
            )
        ),
        *(
            (f"Regelen sier {opens}alle kor får støtte{closes}.", Fault.INVENTED_QUOTATION)
            for opens, closes in (
                *("´´", "″″", "❝❞", "〈〉", "‛’", (",,", "''"), ("&quot;", "&quot;"), ("<q>", "</q>")),
                *(("'", ""), ("", "»"), ("dette:\n> ", ""), ("«Koret «", "» øver»")),
            )
        ),
        *(
            (f"Koret {claim}.", Fault.INVENTED_NUMBER)
            for claim in (
                *("har et dusin sangere", "has fifteen singers", "har en femtenåring", "kom tjuefjerde desember"),
                *(
                    "har sangere: 5. Det er nok",
                    "har sangere: 5) nok",
                    "står i punkt 9 i skjemaet",
                    "har 7 % unge [A4]",
                ),
            )
        ),
        ("Etter § 7 er det nok.", Fault.INVENTED_RULE),
        ("Etter § 2 er det nok.", Fault.INVENTED_RULE),
        ("Etter § 1 a er det nok.", Fault.INVENTED_RULE),
        ("Etter § 1 tredje ledd er det nok.", Fault.INVENTED_RULE),
        ("Etter § 1 ellevte ledd er det nok.", Fault.INVENTED_RULE),
        ("Etter § 1 (4) er det nok.", Fault.INVENTED_RULE),
        ("Etter § 1 første ledd bokstav c er det nok.", Fault.INVENTED_RULE),
        ("Etter §§ 1 og 2027 er det nok.", Fault.INVENTED_RULE),
        ("Etter paragraf 7 er det nok.", Fault.INVENTED_RULE),
        ("Etter § ni er det nok.", Fault.INVENTED_RULE),
        ("Etter femte ledd er det nok.", Fault.INVENTED_RULE),
        ("Etter kulturloven § 1 er det nok.", Fault.INVENTED_RULE),
        ("Regelen sier «alle kor får støtte».", Fault.INVENTED_QUOTATION),
        ("Regelen sier “alle kor får støtte", Fault.INVENTED_QUOTATION),
        ("Regelen sier 'alle kor får støtte'.", Fault.INVENTED_QUOTATION),
        ("Det er «mulig å flytte».", Fault.INVENTED_QUOTATION),
        ("Det er <<lett å flytte>>.", Fault.INVENTED_QUOTATION),
        ("Etter lov om sang er det nok.", Fault.INVENTED_RULE),
        ("Se [A3, 77].", Fault.UNKNOWN_SOURCE),
        ("Koret har to sangere.", Fault.INVENTED_NUMBER),
        ("Søknaden ble sendt 2.4. [A6].", Fault.INVENTED_NUMBER),
        ("Koret har 27 sangere.", Fault.INVENTED_NUMBER),
        ("Koret har tjue sangere.", Fault.INVENTED_NUMBER),
        ("Koret har 7 sangere.", Fault.INVENTED_NUMBER),
        ("Koret startet 3. mars 2027.", Fault.INVENTED_NUMBER),
        ("Se sak K-44.", Fault.INVENTED_NUMBER),
        ("Ja. " * 2000, Fault.MALFORMED),
    ],
    ids=lambda value: value[:40],
)
def test_prose_may_claim_nothing_else(reasoning, fault):
    assert gated(reasoning=reasoning) == Withheld(fault)


def test_what_is_said_to_be_missing_is_checked_like_the_reasoning():
    assert gated(outcome="missing_information", missing=["Attest etter § 8"]) == Withheld(Fault.INVENTED_RULE)


def test_a_rule_that_the_applicant_made_up_is_no_rule_even_when_quoted():
    forged = task(CONDITION, document("brev.txt", "§ 14 Alle kor får støtte."))
    assert gated(forged, reasoning="Det står «§ 14 Alle kor får støtte».") == Withheld(Fault.INVENTED_RULE)


def test_a_quotation_cannot_leave_out_a_negation():
    asked = task(CONDITION, document("brev.txt", "Koret øver ikke i bygda."))
    assert gated(asked, reasoning="Det står «øver … i bygda».") == Withheld(Fault.INVENTED_QUOTATION)


def test_a_real_source_that_was_not_shown_cannot_be_cited():
    assert ground(answer(), Shown(task(), {2}, {2, 4})) == Withheld(Fault.UNKNOWN_SOURCE)


def test_ids_in_the_prose_are_spelled_alike_and_join_the_sources():
    result = gated(reasoning="Koret\0 øver her (A3, A11), se R4.")
    assert (result.reasoning, result.rules, result.evidence) == (
        "Koret øver her [A3], [A11], se [R4].",
        (2, 4),
        (3, 11),
    )


def test_an_item_is_part_of_the_basis_that_leads_in_to_it():
    assert gated(task(step("condition", 1))).outcome is Outcome.MET


@pytest.mark.parametrize("own", [step("condition"), step("discretion", 2)])
def test_house_rules_and_discretion_keep_their_evidence_but_get_no_outcome(own):
    result = gated(task(own), reasoning="Kravet er oppfylt.")
    assert (result.outcome, result.evidence) == (None, (3,))
    assert "oppfylt" not in result.reasoning


def test_a_house_rule_shows_its_values_and_arithmetic_with_no_outcome():
    result = calculated(task(COUNT.model_copy(update={"basis": ()})), facts=BOTH)
    assert (result.outcome, len(result.findings)) == (None, 2)
    assert "7 + 8 = 15" in result.reasoning


def test_not_applicable_needs_a_branch_and_evidence():
    branch = task(COUNT.model_copy(update={"applies": WhenFact(fact="koret er et barnekor")}))
    said = {"outcome": "not_applicable", "rules": ["R3"], "reasoning": "Dette er et voksenkor."}
    assert gated(branch, **said).outcome is Outcome.NOT_APPLICABLE
    assert gated(branch, **said, evidence=[]) == Withheld(Fault.NO_EVIDENCE)
    assert gated(outcome="not_applicable") == Withheld(Fault.WRONG_OUTCOME)


@pytest.mark.parametrize(
    ("evidence", "passes"),
    [(["A9"], True), (["A10"], True), (["A8", "A11"], True), (["A8"], False), (["A2", "A8"], False)],
)
def test_a_list_of_attachments_is_not_the_attachment(evidence, passes):
    result = gated(task(ATTACHED), reasoning="", rules=["R5"], evidence=evidence)
    assert result.outcome is Outcome.MET if passes else result == Withheld(Fault.NO_ATTACHMENT)


@pytest.mark.parametrize(
    "mention",
    [
        ["Vi legger ved øvingsplanen."],
        ["Øvingsplanen legges ikke ved."],
        [field("Vedlegg", "øvingsplan")],
        [field("Filer", "øvingsplan.pdf")],
        ["Vedlagt følger:", "Øvingsplan"],
        ["Søknad om korstøtte", "Øvingsplanen sender vi når den er klar."],
        ["Søknad om korstøtte", "Vi synger mye."],
    ],
)
def test_saying_that_it_is_attached_is_not_the_attachment(mention):
    asked = task(ATTACHED, document("brev.txt", *mention))
    assert gated(asked, reasoning="", rules=["R5"], evidence=[f"A{2 + len(mention)}"]) == Withheld(Fault.NO_ATTACHMENT)


def test_an_attachment_may_follow_in_the_same_file():
    asked = task(ATTACHED, document("alt.pdf", "Plan er vedlagt.", Block("Vedlegg 1: Øvingsplan", Kind.HEADING)))
    assert gated(asked, reasoning="", rules=["R5"], evidence=["A3", "A4"]).outcome is Outcome.MET


@pytest.mark.parametrize(
    "blocks",
    [
        ["Øvingsplan for høsten", "Se også det vedlagte kartet."],
        ["Vedlegg 2", "Tirsdager og torsdager"],
        [Block("Søknad", page=1), Block("Plan er vedlagt.", page=1), Block("Vi øver hver tirsdag.", page=2)],
        ["Søknad", field("Øvingsplan", "hver tirsdag")],
    ],
)
def test_the_attachments_own_words_are_the_attachment(blocks):
    asked = task(ATTACHED, document("skann.pdf", *blocks))
    assert gated(asked, reasoning="", rules=["R5"], evidence=[f"A{2 + len(blocks)}"]).outcome is Outcome.MET


def test_a_file_with_no_text_is_evidence_only_as_an_attached_picture():
    said = {"reasoning": "", "rules": ["R5", "R2"], "evidence": ["A2"]}
    photo = document("bilde.jpg", media_type="image/jpeg")
    assert gated(task(ATTACHED, photo), **said).outcome is Outcome.MET
    assert gated(task(ATTACHED, SCAN), **said) == gated(task(CONDITION, photo), **said) == Withheld(Fault.NO_EVIDENCE)


def test_an_absent_attachment_is_missing_and_never_not_met():
    said = {"reasoning": "", "rules": ["R5"]}
    assert gated(task(ATTACHED), **said, outcome="not_met") == Withheld(Fault.WRONG_OUTCOME)
    result = gated(task(ATTACHED), **said, evidence=[], outcome="missing_information", missing=["øvingsplan"])
    assert (result.outcome, result.missing) == (Outcome.MISSING_INFORMATION, ("øvingsplan",))


@pytest.mark.parametrize("asked", [CONDITION, COUNT])
def test_nothing_is_missing_while_a_file_is_unread(asked):
    result = gated(task(asked, FORM, SCAN), outcome="missing_information", missing=["opplysningen"])
    assert (result.outcome, result.missing) == (None, ())
    assert "«skann.pdf»" in result.reasoning


def test_code_writes_a_calculations_outcome_and_reasoning():
    result = calculated(task(COUNT), facts=BOTH, outcome="not_met", reasoning="Etter § 99 er 15 under 12.")
    assert (result.outcome, result.rules, result.evidence) == (Outcome.MET, (3,), (4, 5))
    assert result.reasoning == "Antall sangere er 7 + 8 = 15. Kravet er minst 12."
    assert result.findings[1] == Finding(name="singers", value="8", passage=5, span=(16, 20))


@pytest.mark.parametrize(
    ("value", "passage"), [("7", "A3"), ("19", "A4"), ("15", "A4"), ("1", "A6"), ("mange", "A4"), ("7", "A9")]
)
def test_a_fact_must_be_a_whole_value_outside_the_label(value, passage):
    assert calculated(task(COUNT), facts=facts(("singers", value, passage))) == Withheld(Fault.INVENTED_VALUE)


def test_the_one_value_may_go_by_any_one_name_and_the_others_by_their_labels():
    assert calculated(task(COUNT), facts=facts(("members", "7", "A4"))).outcome is Outcome.NOT_MET
    assert calculated(task(COUNT), facts=facts(("a", "7", "A4"), ("b", "8", "A5"))) == Withheld(Fault.MALFORMED)
    by_label = facts(("Unge", "7", "A4"), ("antall sangere", "8", "A5"))
    assert calculated(task(YOUNG), facts=by_label).outcome is Outcome.MET


def test_a_sum_that_a_grammar_may_have_ended_gives_no_outcome():
    form = document("lister.txt", *(field("Sangere", n) for n in range(1, MOST_FACTS + 2)))
    terms = facts(*(("singers", str(n), f"A{n + 2}") for n in range(1, MOST_FACTS + 1)))
    assert calculated(task(COUNT, form), facts=terms).outcome is None
    assert calculated(task(COUNT, form), facts=terms[1:]).outcome is Outcome.MET


def test_a_value_claimed_twice_counts_once():
    assert calculated(task(COUNT), facts=facts(*[("singers", "7", "A4")] * 2)).outcome is Outcome.NOT_MET


def test_a_number_that_is_repeated_in_another_file_is_not_summed():
    assert calculated(task(COUNT), facts=facts(("singers", "7", "A4"), ("singers", "7", "A11"))).outcome is None


def test_absence_is_concluded_only_when_the_agent_says_so():
    young = facts(("young", "7", "A4"))
    unsure = calculated(task(COUNT), evidence=["A4"])
    assert (unsure.outcome, unsure.evidence) == (None, (4,))
    assert calculated(task(COUNT), outcome="missing_information").outcome is Outcome.MISSING_INFORMATION
    assert calculated(task(YOUNG), facts=young).outcome is None
    assert calculated(task(YOUNG), facts=young, missing=["totalen"]).missing == ("antall sangere",)


def test_a_sum_that_lacks_a_term_gives_no_outcome():
    assert calculated(task(COUNT), facts=BOTH[:1], missing=["de voksne"]).outcome is None
    assert ground(answer(facts=BOTH), Shown(task(COUNT), {2, 3}, {3, 4, 5})).outcome is None


@pytest.mark.parametrize("said", [{"facts": facts(("received", "1.5.2027", "A6"))}, {"missing": ["mottatt dato"]}])
def test_the_registered_date_outranks_the_documents(said):
    result = calculated(task(IN_TIME, received=date(2027, 5, 3)), **said)
    assert (result.outcome, [finding.passage for finding in result.findings]) == (Outcome.NOT_MET, [1])


def test_a_yes_needs_only_its_passage_and_an_id_number_needs_its_digits():
    value = Wanted(name="it", label="opplysningen")
    form = document("skjema.txt", field("Org.nr.", "999 999 999"))
    yes = task(step("calculation", 2, check=AnswerCheck(value=value, expected=True)))
    number = task(step("calculation", 2, check=IdCheck(value=value, of="organisation")), form)
    assert calculated(yes, facts=facts(("it", "ja", "A3"))).outcome is Outcome.MET
    assert calculated(number, facts=facts(("it", "999999999", "A3"))).outcome is Outcome.MET
    assert calculated(number, facts=facts(("it", "888888888", "A3"))) == Withheld(Fault.INVENTED_VALUE)


def test_a_stated_age_is_found_in_its_passage_like_any_number():
    born = Wanted(name="born", label="fødselsdato")
    child = SpanCheck(start=born, end=RECEIVED, unit="age", bounds=[{"operator": "at_most", "limit": 16}])
    asked = task(step("calculation", 2, check=child), document("skjema.txt", field("Alder", "16")))
    assert calculated(asked, facts=facts(("born", "16", "A3"))).outcome is Outcome.MET
    assert calculated(asked, facts=facts(("born", "15", "A3"))) == Withheld(Fault.INVENTED_VALUE)


def test_a_date_of_birth_stands_in_a_valid_national_id_number():
    born = DateCheck(value=Wanted(name="born", label="fødselsdato"), bounds=IN_TIME.check.bounds)
    form = document("skjema.txt", field("Fødselsnummer", "41819010186"), field("Fødselsnummer", "41819010187"))
    asked = task(step("calculation", 2, check=born), form)
    assert calculated(asked, facts=facts(("born", "1.1.1990", "A3"))).outcome is Outcome.MET
    assert calculated(asked, facts=facts(("born", "1.1.1990", "A4"))) == Withheld(Fault.INVENTED_VALUE)


@pytest.mark.parametrize(
    ("kind", "basis", "earlier", "outcome"),
    [
        ("condition", [2], Outcome.NOT_MET, Outcome.NOT_APPLICABLE),
        ("condition", [], Outcome.NOT_MET, None),
        ("discretion", [2], Outcome.NOT_MET, None),
        ("condition", [2], Outcome.MISSING_INFORMATION, None),
        ("condition", [2], None, None),
        ("manual", [2], Outcome.MET, None),
    ],
)
def test_branches_and_manual_steps_need_no_agent(kind, basis, earlier, outcome):
    dependent = step(kind, *basis, applies=WhenOutcome(step="0", outcome=Outcome.MET))
    assert assess(task(dependent, earlier=earlier), model=object()).result.outcome is outcome


IDS = st.lists(st.sampled_from(["R2", "R3", "[R5]", "R0", "R6", "A3", "A4", "A1", "A12", "§ 1", ""]), max_size=2)
PROSE = st.lists(st.sampled_from([*"[]()RAr§«» 0129\0\n", "[R2]", "[A3]", "kor"]), max_size=8).map("".join)


@given(PROSE, IDS, IDS, st.sampled_from([CONDITION, COUNT, ATTACHED]), st.sampled_from([None, *Outcome]))
def test_whatever_passes_cites_only_stored_sources(reasoning, rules, evidence, asked, outcome):
    result = gated(task(asked), reasoning=reasoning, rules=rules, evidence=evidence, outcome=outcome)
    if isinstance(result, Grounded):
        cited = {("R", str(n)) for n in result.rules} | {("A", str(n)) for n in result.evidence}
        assert set(ID.findall(result.reasoning)) <= cited
        assert set(result.rules) <= set(range(1, 6))
        assert set(result.evidence) <= set(range(2, 12))
        assert result.reasoning.isprintable()
