"""What is kept of a case: its report, its log, and what was said to models."""

from uuid import UUID

from django.http import HttpResponse

from cases.citations import citations_of
from cases.standing import standing_of
from cases.views.frame import case_for, show_case
from lynus.accounts.models import Role
from lynus.audit import log
from lynus.pages import Request
from lynus.providers.catalogue import spent


def report(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id)
    standing = standing_of(case)
    if not standing.complete:
        return show_case(request, "cases/no_report.html", case, tab="report", standing=standing, status=409)
    context = {"steps": citations_of(standing), "documents": case.documents.defer("blocks")}
    return show_case(request, "cases/report.html", case, tab="report", standing=standing, **context)


def case_log(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id)
    context = {"recusals": case.recusals.select_related("by"), "spent": spent(case.unit, case=str(case.pk))}
    return show_case(request, "cases/log.html", case, tab="log", log=log.lines(case), **context)


def exchanges(request: Request, case_id: UUID) -> HttpResponse:
    """For the auditor alone: a withheld reply must not reach those who assess the case."""
    case = case_for(request, case_id, Role.AUDITOR)
    return show_case(request, "cases/exchanges.html", case, tab="log", exchanges=case.exchanges.all())
