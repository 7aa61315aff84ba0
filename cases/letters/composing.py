"""Builds each kind of letter from the case as it stands."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from cases.letters import grounds
from cases.letters.models import Draft, Kind
from cases.letters.sheets import Part, Sheet, editable, fixed, tidy
from cases.letters.wording import DEFAULTS, Wording, stationery_of
from cases.models import Case, Recommendation, State, Verdict
from cases.standing import standing_of
from lynus.accounts.models import User
from lynus.refusal import Refusal
from lynus.values import spell
from procedures.steps import Outcome


def compose(draft: Draft) -> Sheet:
    """The letter before her edits, or a refusal that says why the case has no such letter now."""
    case = draft.case
    recommendation = _recommendation(case) if draft.kind == Kind.DECISION else None
    if not recommendation and not case.is_open:
        raise Refusal("Saken er avsluttet, så dette brevet kan ikke lages.")
    say = _wording(draft, recommendation.by if recommendation else case.owner)
    if recommendation:
        body = _decision(case, recommendation, say)
    else:
        body = (_request if draft.kind == Kind.REQUEST else _interim)(draft, say)
    references = {"date": spell(timezone.localdate()), "reference": str(case), "caseworker": say.facts["saksbehandler"]}
    return Sheet(
        language=draft.language,
        sender=tidy(say.stationery.sender),
        letterhead=tidy(f"{say.stationery.address}\n{say.stationery.contact}"),
        applicant=tidy(case.applicant),
        address=tidy(draft.address),
        references=tuple((say(name), tidy(value)) for name, value in references.items()),
        title=" ".join(tidy(say(f"{recommendation.verdict if recommendation else draft.kind}_title")).split()),
        parts=(*body, *_closing(say)),
        page=say("page"),
    )


def _recommendation(case: Case) -> Recommendation:
    if case.state == State.RECOMMENDED:
        return case.recommendations.latest("at")
    if case.is_open:
        raise Refusal("Vedtaksbrevet kan leses når saken har en innstilling.")
    decision = case.decisions.first()
    if decision is None or decision.recommendation is None:
        raise Refusal("Saken har ikke noe vedtak, og får derfor ikke noe vedtaksbrev.")
    return decision.recommendation


def _wording(draft: Draft, caseworker: User | None) -> Wording:
    case, stationery = draft.case, stationery_of(draft.case.unit)
    procedure = case.version.procedure
    facts = {
        "søker": case.applicant,
        "ordning": _in_a_sentence(procedure.title),
        "mottatt": spell(case.received) if case.received else "",
        "saksnummer": str(case),
        "saksbehandler": caseworker.name if caseworker else stationery.sender,
        "kontakt": stationery.contact or (caseworker.email if caseworker else ""),
        "klageinstans": procedure.appeal_body or DEFAULTS["appeal_body"][draft.language],
    }
    return Wording(stationery, draft.language, facts)


def _in_a_sentence(title: str) -> str:
    """As it reads after "søknaden om". An abbreviation, as in "TT-kort", keeps its capitals."""
    title = re.sub(r"(?i)^søknad(er|ar)? om ", "", title)
    return title[0].lower() + title[1:] if title[1:2].islower() else title


def _decision(case: Case, recommendation: Recommendation, say: Wording) -> Iterator[Part]:
    verdict = recommendation.verdict
    met = () if verdict == Verdict.DISMISSED else (Outcome.MET,)  # a dismissal takes no stand on the merits
    steps = grounds.approved(standing_of(case), Outcome.NOT_MET, Outcome.MISSING_INFORMATION, *met)
    yield from _terms(recommendation, say)
    yield fixed("heading", say("applied_heading"))
    yield editable("applied", _("Hva det er søkt om"), say("applied"), required=True)
    yield fixed("heading", say("reasons_heading"))
    yield editable(
        verdict, _("Samlet begrunnelse"), recommendation.reasons, required=bool(recommendation.reasons.strip())
    )
    yield from grounds.reasons(steps, say)
    if steps:
        yield fixed("heading", say("rules_heading"))
        yield from grounds.quotations(steps, case.version.rulebook)
    yield from _section("appeal", say)
    yield from _section("access", say)
    yield fixed("heading", say("handling_heading"))
    yield fixed("text", _who_decided(case, say))
    yield from _model_note(case, say)


def _terms(recommendation: Recommendation, say: Wording) -> Iterator[Part]:
    yield fixed("heading", say("decision_heading"))
    amount = "" if recommendation.amount is None else say("amount", beløp=_kroner(recommendation.amount))
    yield fixed("strong", f"{say(recommendation.verdict)} {amount}")
    if recommendation.duration:
        yield fixed("text", say("duration", varighet=recommendation.duration))
    if recommendation.conditions:
        yield fixed("text", say("conditions", vilkår=recommendation.conditions))


def _kroner(amount: Decimal) -> str:
    whole, ore = divmod(amount, 1)
    return spell(whole) + (f",{int(ore * 100):02}" if ore else "")


def _who_decided(case: Case, say: Wording) -> str:
    if decision := case.decisions.first():
        return say("decided", beslutter=decision.by.name, vedtaksdato=spell(timezone.localdate(decision.at)))
    return say("decided", beslutter="[…]", vedtaksdato="[…]")


def _request(draft: Draft, say: Wording) -> Iterator[Part]:
    case = draft.case
    steps = grounds.approved(standing_of(case), Outcome.MISSING_INFORMATION)
    if not steps:
        raise Refusal("Et mangelbrev bygger på steg som har hjemmel og er godkjent som «mangler opplysninger».")
    if not case.under_review:
        raise Refusal("Saken er til vedtak. Den må sendes tilbake før dere kan be om flere opplysninger.")
    yield editable("opening", _("Innledning"), say("request"), required=True)
    yield _due("request_due", draft, say)
    yield fixed("heading", say("missing_heading"))
    yield from grounds.requests(steps, case.version.rulebook, say)
    yield fixed("heading", say("sending_heading"))
    yield editable("sending", _("Hvordan søkeren svarer"), say("sending"), required=True)
    yield from _section("otherwise", say)
    yield from _model_note(case, say)


def _interim(draft: Draft, say: Wording) -> Iterator[Part]:
    yield editable("opening", _("Innledning"), say("interim"), required=True)
    yield editable("delay", _("Grunnen til at det tar tid"), say("delay"), required=True)
    yield _due("interim_due", draft, say)
    yield fixed("text", say("interim_basis"))


def _due(name: str, draft: Draft, say: Wording) -> Part:
    return replace(fixed("strong", say(name, frist=spell(draft.due) if draft.due else "[…]")), dated=True)


def _model_note(case: Case, say: Wording) -> Iterator[Part]:
    """Also when she overruled the model, or its proposals are out of date: it has read the case."""
    if case.proposals.exclude(made_by="").exists():
        yield fixed("text", say("model"))


def _section(name: str, say: Wording) -> Iterator[Part]:
    yield fixed("heading", say(f"{name}_heading"))
    yield fixed("text", say(name))


def _closing(say: Wording) -> Iterator[Part]:
    yield from _section("contact", say)
    yield fixed("closing", say("greeting", avsender=say.stationery.sender))
