"""The routes of intake."""

from django.urls import path

from cases.intake import views

urlpatterns = [
    path("inntak/", views.intake, name="intake"),
    path("inntak/<uuid:candidate_id>/", views.candidate_row, name="candidate"),
    path("inntak/fil/<int:staged_file_id>/", views.original, name="staged_file"),
]
