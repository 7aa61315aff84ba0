"""The routes of the case file and of erasing."""

from django.urls import path

from cases.archive import views

urlpatterns = [
    path("<uuid:case_id>/saksmappe/", views.download, name="case_file"),
    path("<uuid:case_id>/dokumenter/<uuid:document_id>/slett/", views.purge, name="purge"),
    path("<uuid:case_id>/kassasjon/", views.dispose, name="dispose"),
    path("<uuid:case_id>/kassasjon/svar/", views.answer, name="answer_disposal"),
]
