"""The API. It calls the same verbs as the pages, and has no way to approve or decide."""

from typing import Annotated, Any, Literal, cast
from uuid import UUID, uuid5

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import URLPattern
from ninja import File, Form, NinjaAPI, Status, UploadedFile
from ninja.errors import ValidationError
from ninja.security import HttpBearer

from cases import opening
from cases.api import tokens
from cases.api.models import Token
from cases.api.schemas import CaseOut, NewCase, Problem, ProcedureOut
from cases.archive.case_file import case_file, name_of
from cases.handling import READ, note_reading
from cases.letters.models import Letter
from cases.models import Case
from cases.readings import read_uploads
from cases.runs.scheduling import start_run
from cases.standing import standing_of
from lynus.audit.models import Event
from lynus.documents import blocks
from lynus.files import download, refusing_a_full_disk
from lynus.forms import contents
from lynus.refusal import Refusal


class Call(HttpRequest):
    auth: Token


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        return tokens.recognise(token)


# No documentation page: it would load its scripts from the internet.
api = NinjaAPI(title="Lynus", version="1", urls_namespace="api", auth=Bearer(), docs_url=None)
api.add_decorator(refusing_a_full_disk())
Files = Annotated[list[UploadedFile], File(min_length=1)]
PROBLEMS = dict.fromkeys([400, 401, 404, 409, 422], Problem)
A_FILE = {"responses": {200: {"content": {"application/octet-stream": {"schema": {"format": "binary"}}}}}}


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return api.create_response(request, {"detail": str(refusal)}, status=409)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: Any) -> HttpResponse:
    detail = "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors)
    return api.create_response(request, {"detail": detail}, status=422)


@api.get("/procedures", response={200: list[ProcedureOut], 401: Problem})
def procedures(request: Call) -> list[ProcedureOut]:
    """The published procedures, which cases can be opened under."""
    return [ProcedureOut(id=row.pk, title=row.title) for row in request.auth.unit.procedures.exclude(published=None)]


@api.post("/cases", response={200: CaseOut, 201: CaseOut, **PROBLEMS})
def open_case(request: Call, case: Form[NewCase], files: Files) -> Status[CaseOut]:
    """Safe to repeat: the same reference gives the same case, with 200 in place of 201."""
    unit, user = request.auth.unit, request.auth.user
    procedure = get_object_or_404(unit.procedures, pk=case.procedure)
    key, documents = uuid5(unit.pk, case.reference), _read(files)
    repeated = unit.cases.filter(pk=key).exists()
    opened = opening.open_case(procedure, case.applicant, case.received, documents, by=user, key=key)
    if opened.version.procedure != procedure or opening.unseen(opened, documents):
        raise Refusal("Referansen er brukt til sak %(case)s, med en annen rutine eller andre filer.", case=str(opened))
    return Status(200 if repeated else 201, CaseOut.of(standing_of(opened)))


@api.post("/cases/{uuid:case_id}/documents", response={200: CaseOut, **PROBLEMS})
def add_documents(request: Call, case_id: UUID, files: Files) -> CaseOut:
    """For what the applicant sends later. Safe to repeat."""
    case, documents = _case(request, case_id), _read(files)
    if opening.unseen(case, documents):
        opening.add_documents(case, documents, by=request.auth.user)
    return CaseOut.of(standing_of(case))


@api.post("/cases/{uuid:case_id}/run", response={200: CaseOut, **PROBLEMS})
def run(request: Call, case_id: UUID) -> CaseOut:
    """Asks for the proposals that are missing. Safe to repeat."""
    start_run(case := _case(request, case_id), by=request.auth.user)
    return CaseOut.of(standing_of(case))


@api.get("/cases/{uuid:case_id}", response={200: CaseOut, **PROBLEMS})
def case(request: Call, case_id: UUID) -> CaseOut:
    return CaseOut.of(standing_of(_case(request, case_id)))


@api.get("/cases/{uuid:case_id}/file", response=PROBLEMS, openapi_extra=A_FILE)
def file(request: Call, case_id: UUID) -> HttpResponseBase:
    """The case file, as a ZIP."""
    case = _case(request, case_id)
    return download(name_of(case), case_file(case, by=request.auth.user))


@api.get("/letters/{uuid:letter_id}/{ending}", response=PROBLEMS, openapi_extra=A_FILE)
def letter(request: Call, letter_id: UUID, ending: Literal["pdf", "docx"]) -> HttpResponseBase:
    """A final letter."""
    letter = get_object_or_404(Letter.objects.visible_to(request.auth.user), pk=letter_id)
    note_reading(letter.case, by=request.auth.user)
    return download(*letter.file(ending))


def _case(request: Call, case_id: UUID) -> Case:
    """A system asks again and again, so only its first look is logged."""
    user = request.auth.user
    case = get_object_or_404(Case.objects.visible_to(user), pk=case_id)
    if not Event.objects.filter(chain=case.pk, by=user, action=READ.name).exists():
        note_reading(case, by=user)
    return case


def _read(uploads: list[UploadedFile]) -> list[blocks.Document]:
    """All or nothing: a system, unlike a person, would not notice that one file was left out."""
    kept, turned_away = read_uploads(contents(uploads))
    if turned_away:
        raise turned_away[0]
    return kept


urlpatterns, _, app_name = api.urls
for route in urlpatterns:
    login_not_required(cast(URLPattern, route).callback)  # a token stands in for the log-in
