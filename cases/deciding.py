"""From approved steps to a closed case: recommendation, second review and decision."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from decimal import Decimal
from uuid import UUID

from django.db import transaction

from cases.models import Case, Decision, Recommendation, SendBack, State, Verdict
from cases.models.cases import LOCKED, UNDER_REVIEW
from cases.standing import Standing, StepStanding, standing_of
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal
from procedures.steps import Outcome

RECOMMENDED = log.Action("case.recommended", "%(who)s skrev innstilling.")
SENT_BACK = log.Action("case.sent_back", "%(who)s sendte innstillingen tilbake.")
DECIDED = log.Action("case.decided", "%(who)s fattet vedtak.")
DECIDED_ALONE = log.Action("case.decided_alone", "%(who)s fattet vedtak på egen innstilling, uten totrinnskontroll.")
WITHDRAWN = log.Action("case.withdrawn", "%(who)s registrerte at søknaden er trukket.")
CASE_LOCKED = log.Action(LOCKED, "Saken ble låst.")


@dataclass(frozen=True)
class Terms:
    verdict: Verdict
    amount: Decimal | None = None
    duration: str = ""
    conditions: str = ""
    reasons: str = ""


@transaction.atomic
def recommend(case: Case, terms: Terms, *, by: User, seen: str) -> Recommendation:
    case.enter(by, Role.CASEWORKER, states=UNDER_REVIEW)
    standing = standing_of(case)
    if seen != standing.grounds:
        raise Refusal("Stegene er endret siden du åpnet siden. Se over dem før du sender innstillingen.")
    _require_grounds(standing, terms)
    recommendation = Recommendation.objects.create(case=case, by=by, rests_on=standing.grounds, **asdict(terms))
    case.move(State.RECOMMENDED)
    case.jobs.all().delete()
    log.record(RECOMMENDED, recommendation, by=by)
    return recommendation


def grounds_for_refusal(standing: Standing) -> list[StepStanding]:
    """The office's own practice is never one."""
    return [step for step in standing.with_outcome(Outcome.NOT_MET) if step.step.basis]


def _require_grounds(standing: Standing, terms: Terms) -> None:
    verdict, reasoned = terms.verdict, bool(terms.reasons.strip())
    granting = verdict in (Verdict.GRANTED, Verdict.PARTLY_GRANTED)
    unmet = grounds_for_refusal(standing)
    unsettled = unmet + [step for step in standing.with_outcome(Outcome.MISSING_INFORMATION) if step.step.basis]
    if verdict == Verdict.WITHDRAWN:
        raise Refusal("En søknad som er trukket, trenger ingen innstilling.")
    if not standing.complete and verdict != Verdict.DISMISSED:
        raise Refusal("Alle steg må være godkjent før du skriver innstilling.")
    if not granting and (terms.amount or terms.duration or terms.conditions):
        raise Refusal("Beløp, varighet og vilkår hører til en innvilgelse. Tøm feltene, eller velg et annet utfall.")
    if verdict == Verdict.REFUSED and not unmet and not reasoned:
        raise Refusal("Et avslag må bygge på et steg som har hjemmel og ikke er oppfylt, eller på et skrevet skjønn.")
    if verdict in (Verdict.PARTLY_GRANTED, Verdict.DISMISSED) and not reasoned:
        raise Refusal("Skriv en begrunnelse. Søkeren har krav på å få vite hvorfor søknaden ikke innvilges helt.")
    if granting and unsettled and not reasoned:
        raise Refusal("Steg %(step)s er ikke oppfylt. Skriv hvorfor du likevel innvilger.", step=unsettled[0].position)


def may_decide(case: Case, user: User) -> bool:
    """With second review, never the one who recommended. Without it, she may decide on her own recommendation."""
    roles = user.roles.get(case.unit, set())
    if case.recommendations.latest("at").by == user:
        return not case.version.procedure.second_review and bool(roles & {Role.CASEWORKER, Role.DECISION_MAKER})
    return Role.DECISION_MAKER in roles


@transaction.atomic
def decide(case: Case, *, by: User, seen: UUID) -> Decision:
    recommendation = _recommendation_before(case, by, seen)
    decision = Decision.objects.create(case=case, by=by, verdict=recommendation.verdict, recommendation=recommendation)
    log.record(DECIDED_ALONE if by == recommendation.by else DECIDED, decision, by=by)
    _close(case)
    return decision


@transaction.atomic
def send_back(case: Case, comment: str, step_comments: Mapping[str, str], *, by: User, seen: UUID) -> SendBack:
    recommendation = _recommendation_before(case, by, seen)
    said = {step: text.strip() for step, text in step_comments.items() if text.strip()}
    if not comment.strip() and not said:
        raise Refusal("Skriv hva som må ses på igjen, samlet eller ved de stegene det gjelder.")
    sent = SendBack.objects.create(case=case, by=by, recommendation=recommendation, comment=comment, step_comments=said)
    case.move(State.ASSESSING)
    log.record(SENT_BACK, sent, by=by)
    return sent


def _recommendation_before(case: Case, by: User, seen: UUID) -> Recommendation:
    case.enter(by, Role.DECISION_MAKER, Role.CASEWORKER, states=(State.RECOMMENDED,))
    recommendation = case.recommendations.latest("at")
    if not may_decide(case, by):
        raise Refusal("En beslutter som ikke har skrevet innstillingen, må avgjøre saken.")
    if recommendation.pk != seen:
        raise Refusal("Innstillingen er endret siden du åpnet siden. Les den nye først.")
    return recommendation


@transaction.atomic
def withdraw(case: Case, note: str, *, by: User) -> Decision:
    case.enter(by, Role.CASEWORKER)
    decision = Decision.objects.create(case=case, by=by, verdict=Verdict.WITHDRAWN, note=note)
    log.record(WITHDRAWN, decision, by=by)
    _close(case)
    return decision


def _close(case: Case) -> None:
    case.move(State.CLOSED)
    case.jobs.all().delete()
    log.record(CASE_LOCKED, case, by=None)
