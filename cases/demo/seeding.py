"""Sets the demo up. The proposals come from the engine; only the people's part is played from the key."""

from collections.abc import Callable
from datetime import timedelta
from enum import StrEnum

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel

from cases import deciding, trial_files
from cases.approvals import approve
from cases.demo.schemes import FIXTURES, Scheme, schemes
from cases.letters.models import Kind
from cases.letters.wording import change_stationery
from cases.letters.writing import draft_of, finish, seen_of
from cases.models import Case, Verdict
from cases.opening import open_case
from cases.runs.runner import drain_here
from cases.runs.scheduling import start_run
from cases.standing import standing_of
from lynus.accounts.members import found_unit, set_roles
from lynus.accounts.models import Role, Unit, User
from lynus.command import named_bytes
from lynus.providers.catalogue import default_choice
from lynus.refusal import Refusal
from procedures.authoring import choose_models, create_procedure
from procedures.models import Procedure
from procedures.publishing import publish
from procedures.steps import Outcome
from regulations.editions import add_regulation


class Stage(StrEnum):
    NEW = "new"
    STARTED = "started"
    REVIEWED = "reviewed"
    ON_HOLD = "on_hold"
    RECOMMENDED = "recommended"
    SENT_BACK = "sent_back"
    DECIDED = "decided"
    WITHDRAWN = "withdrawn"


class Person(BaseModel):
    name: str
    email: str
    roles: list[Role]


class Script(BaseModel):
    """fixtures/demo.json."""

    unit: str
    address: str
    contact: str
    people: list[Person]
    stages: dict[str, dict[str, Stage]]  # by scheme and application; the rest are started
    remark: str  # stands wherever a person would have written something


def set_up(progress: Callable[[str], object] = str) -> None:
    """Does nothing where the demo already stands, so that what she has done in it is kept."""
    if Unit.objects.filter(demo=False).exists():
        raise Refusal("Denne datamappen er i ordentlig bruk. Sett LYNUS_HOME til en tom mappe for å kjøre demoen.")
    if Unit.objects.exists():
        return
    script = Script.model_validate_json((FIXTURES / "demo.json").read_bytes())
    with transaction.atomic():
        unit = _unit(script)
        for scheme in schemes():
            progress(f"Setter opp «{scheme.title}» med {len(scheme.cases)} saker …")
            procedure = _procedure(unit, scheme)
            for application in scheme.cases:
                stage = script.stages.get(scheme.folder.name, {}).get(application, Stage.STARTED)
                _play(_case(procedure, scheme, application), scheme, application, stage, script.remark)


def _unit(script: Script) -> Unit:
    users = {User.objects.create(name=p.name, email=p.email, password=make_password(None)): p for p in script.people}
    founder = next(user for user, person in users.items() if Role.ADMINISTRATOR in person.roles)
    unit = found_unit(script.unit, by=founder, demo=True)
    for user, person in users.items():
        set_roles(unit, user, person.roles, by=founder)
    change_stationery(unit, unit.name, script.address, script.contact, {}, by=founder, seen="0")
    return unit


def _procedure(unit: Unit, scheme: Scheme) -> Procedure:
    owner = unit.members(Role.PROCEDURE_OWNER)[0]
    editions = [add_regulation(unit, *named_bytes(scheme.folder / name), by=owner) for name in scheme.regulations]
    description = (scheme.folder / scheme.procedure).read_text(encoding="utf-8")
    procedure = create_procedure(unit, scheme.title, description, editions, by=owner)
    procedure.language, procedure.appeal_body = scheme.language, scheme.appeal_body
    procedure.save()
    if choice := default_choice(unit):
        choose_models(procedure, choice, {}, by=owner)
    publish(procedure, by=owner)
    return procedure


def _case(procedure: Procedure, scheme: Scheme, application: str) -> Case:
    unit, registered = procedure.unit, scheme.cases[application]
    return open_case(
        procedure,
        registered.applicant,
        registered.received,
        trial_files.documents(scheme.folder / application),
        by=unit.members(Role.CASEWORKER)[0],
        due=timezone.localdate() + timedelta(days=unit.cases.count() - 1),  # from yesterday on, whenever it is run
        key=scheme.case_id(application),
        invented=True,
    )


def _play(case: Case, scheme: Scheme, application: str, stage: Stage, remark: str) -> None:
    caseworker, decision_maker = case.unit.members(Role.CASEWORKER)[0], case.unit.members(Role.DECISION_MAKER)[0]
    if stage == Stage.NEW:
        return
    start_run(case, by=caseworker)
    drain_here()
    if stage == Stage.WITHDRAWN:
        deciding.withdraw(case, remark, by=caseworker)
    elif stage != Stage.STARTED:
        _review(case, scheme, application, caseworker, remark)
    if stage == Stage.ON_HOLD:
        _send(case, Kind.REQUEST, caseworker)
    if stage in (Stage.RECOMMENDED, Stage.SENT_BACK, Stage.DECIDED):
        standing = standing_of(case)
        verdict = Verdict.REFUSED if deciding.grounds_for_refusal(standing) else Verdict.GRANTED
        seen = deciding.recommend(
            case, deciding.Terms(verdict, reasons=remark), by=caseworker, seen=standing.grounds
        ).pk
        if stage == Stage.SENT_BACK:
            deciding.send_back(case, remark, {}, by=decision_maker, seen=seen)
        if stage == Stage.DECIDED:
            deciding.decide(case, by=decision_maker, seen=seen)
            _send(case, Kind.DECISION, caseworker)


def _send(case: Case, kind: Kind, by: User) -> None:
    finish(draft := draft_of(case, kind), by=by, seen=seen_of(draft))


def _review(case: Case, scheme: Scheme, application: str, reviewer: User, remark: str) -> None:
    while step := standing_of(case).next_step():
        outcome = scheme.key_for(application, step.step) or Outcome.MET
        agreed = step.proposal is not None and step.proposal.outcome == outcome
        approve(case, step.step.id, outcome, "" if agreed else remark, by=reviewer, seen=step.seen)
        drain_here()
