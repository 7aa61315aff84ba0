"""A small invented scheme, and cases brought to each state through the real verbs."""

from datetime import date
from decimal import Decimal

from cases import deciding
from cases.approvals import approve
from cases.models import Verdict
from cases.opening import open_case
from cases.runs.runner import drain_here
from cases.runs.scheduling import start_run
from cases.standing import standing_of
from lynus.accounts.models import Role
from lynus.documents.reading import read_all
from procedures.authoring import adopt, choose_models
from procedures.checks import RECEIVED, DateCheck, NumberCheck, Wanted
from procedures.models import Procedure
from procedures.publishing import publish
from procedures.steps import Kind, Outcome, Step
from regulations.editions import add_regulation, rulebook_of
from regulations.references import look_up
from tests.factories import member

REGULATION = """# Forskrift om tilskudd til sykkelskur

## § 1 Søknadsfrist

Søknaden må være mottatt senest 1. mars 2027.

## § 2 Beløp

Det kan søkes om inntil 20 000 kroner.

## § 3 Vedlegg

Tegning av skuret skal legges ved søknaden.

## § 4 Prioritering

Det legges vekt på hvor mange beboere som får nytte av skuret.
"""
DESCRIPTION = (
    "Søknaden må være mottatt senest 1. mars 2027. De kan søke om høyst 20 000 kroner. "
    "Tegning av skuret må ligge ved. Til slutt vurderer jeg hvor mange beboere som får nytte av skuret, det er skjønn."
)
APPLICATION = "Søknad om tilskudd til sykkelskur\n\nSøker: Åsen borettslag\nSøknadsbeløp: 15 000 kroner\n"
DRAWING = "Tegning av skuret\n\nSkuret er seks meter langt og har tak av torv.\n"
FILES = {"søknad.txt": APPLICATION, "tegning.txt": DRAWING}


def steps_for(rulebook):
    """A deadline, an amount, an attachment and a discretion, with the ids "1" to "4"."""
    basis = {n: tuple(rule.place for rule in look_up(f"§ {n}", rulebook)) for n in range(1, 5)}
    deadline = DateCheck(value=RECEIVED, bounds=({"operator": "at_most", "limit": date(2027, 3, 1)},))
    amount = Wanted(name="amount", label="søknadsbeløp")
    ceiling = NumberCheck(value=amount, bounds=({"operator": "at_most", "limit": Decimal(20000)},), unit="kroner")
    return (
        Step(id="1", question="Kom søknaden i tide?", kind=Kind.CALCULATION, basis=basis[1], check=deadline),
        Step(id="2", question="Er beløpet innenfor taket?", kind=Kind.CALCULATION, basis=basis[2], check=ceiling),
        Step(
            id="3", question="Ligger tegning ved?", kind=Kind.DOCUMENT, basis=basis[3], attachment="tegning av skuret"
        ),
        Step(id="4", question="Hvor mange beboere får nytte av skuret?", kind=Kind.DISCRETION, basis=basis[4]),
    )


def published(unit, user, steps=steps_for, model=None, regulation=REGULATION):
    edition = add_regulation(unit, "forskrift.md", regulation.encode(), by=user)
    draft = Procedure(unit=unit, title="Tilskudd til sykkelskur", description=DESCRIPTION, appeal_body="Klagenemnda")
    procedure = adopt(draft, [edition], steps(rulebook_of([edition])), by=user)
    if model:
        choose_models(procedure, model, {}, by=user)
    publish(procedure, by=user)
    return procedure


def documents(files):
    return read_all((name, text.encode() if isinstance(text, str) else text) for name, text in files.items())


def opened(procedure, user, files=FILES, applicant="Åsen borettslag", received=date(2027, 2, 20), **options):
    return open_case(procedure, applicant, received, documents(files), by=user, **options)


def proposed(procedure, user, **options):
    case = opened(procedure, user, **options)
    start_run(case, by=user)
    drain_here()
    return case


def approve_step(case, step_id, user, outcome=None, reasons=None, values=None):
    """Follows the proposal, and says "met" with a reason where there is none."""
    case.refresh_from_db()
    step = standing_of(case).step(step_id)
    suggested = step.proposal and step.proposal.outcome
    outcome = outcome or Outcome(suggested or "met")
    if reasons is None:
        reasons = "" if outcome == suggested else "Alle beboerne får nytte av det."
    return approve(case, step_id, outcome, reasons, values, by=user, seen=step.seen)


def approve_all(case, user):
    case.refresh_from_db()
    while step := standing_of(case).next_step():
        approve_step(case, step.step.id, user)
        drain_here()
    return case


def reviewed(procedure, user, **options):
    return approve_all(proposed(procedure, user, **options), user)


def recommend(case, user, verdict=Verdict.GRANTED, **terms):
    return deciding.recommend(case, deciding.Terms(verdict, **terms), by=user, seen=standing_of(case).grounds)


def decided(procedure, user, verdict=Verdict.GRANTED, terms=None, **options):
    case = reviewed(procedure, user, **options)
    recommendation = recommend(case, user, verdict, **terms or {})
    deciding.decide(case, by=member(case.unit, Role.DECISION_MAKER), seen=recommendation.pk)
    return case
