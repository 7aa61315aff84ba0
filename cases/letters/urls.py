"""The routes of letters."""

from django.urls import path

from cases.letters import views
from cases.letters.models import Kind

LETTERS = "<uuid:case_id>/brev"

urlpatterns = [
    path("brevmal/", views.stationery, name="stationery"),
    path(f"{LETTERS}/", views.letters, name="letters"),
    path(f"{LETTERS}/vedtak/", views.write, {"kind": Kind.DECISION}, name="decision_letter"),
    path(f"{LETTERS}/mangler/", views.write, {"kind": Kind.REQUEST}, name="request_letter"),
    path(f"{LETTERS}/forelopig/", views.write, {"kind": Kind.INTERIM}, name="interim_letter"),
    path("brev/<uuid:letter_id>/pdf/", views.download, {"ending": "pdf"}, name="letter_pdf"),
    path("brev/<uuid:letter_id>/docx/", views.download, {"ending": "docx"}, name="letter_docx"),
]
