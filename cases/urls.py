"""The routes of cases."""

from django.urls import include, path

from cases.demo import views as demo
from cases.runs import proposing  # noqa: F401 - the log needs its sentences, also where no step is run
from cases.views import decision, documents, handling, records, review, sample_case, worklist

CASE = "<uuid:case_id>"
STEP = f"{CASE}/steg/<int:position>"
DOCUMENT = f"{CASE}/dokumenter/<uuid:document_id>"

app_name = "cases"
urlpatterns = [
    path("", worklist.listing, name="list"),
    path("neste/", worklist.next_case, name="next"),
    path("provesak/", sample_case.run, name="sample_case"),
    path("demo/", demo.welcome, name="demo"),
    path("demo/fasit/", demo.answer_key, name="answer_key"),
    path("ny/", documents.new, name="new"),
    path(f"{CASE}/", handling.detail, name="detail"),
    path(f"{CASE}/start/", handling.start, name="start"),
    path(f"{CASE}/endre/", handling.edit, name="edit"),
    path(f"{CASE}/tildel/", handling.hand_over, name="hand_over"),
    path(f"{CASE}/vent/", handling.hold, name="hold"),
    path(f"{CASE}/fortsett/", handling.resume, name="resume"),
    path(f"{CASE}/inhabil/", handling.recuse, name="recuse"),
    path(f"{CASE}/trukket/", handling.withdraw, name="withdraw"),
    path(f"{CASE}/klage/", documents.new, name="follow"),
    path(f"{CASE}/dokumenter/", documents.documents, name="documents"),
    path(f"{DOCUMENT}/", documents.original, name="original"),
    path(f"{DOCUMENT}/side/<int:page>/", documents.page, name="page"),
    path(f"{STEP}/", review.step, name="step"),
    path(f"{STEP}/framdrift/", review.progress, name="progress"),
    path(f"{STEP}/kilde/", review.source, name="source"),
    path(f"{STEP}/nytt-forslag/", review.again, name="again"),
    path(f"{CASE}/vedtak/", decision.decision, name="decision"),
    path(f"{CASE}/innstill/", decision.recommend, name="recommend"),
    path(f"{CASE}/avgjor/", decision.decide, name="decide"),
    path(f"{CASE}/rapport/", records.report, name="report"),
    path(f"{CASE}/logg/", records.case_log, name="log"),
    path(f"{CASE}/modellkall/", records.exchanges, name="exchanges"),
    *(
        path("", include(f"cases.{part}.urls"))
        for part in ("intake", "rounds", "letters", "archive", "learning", "api")
    ),
]
