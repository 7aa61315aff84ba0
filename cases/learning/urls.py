"""The routes of pointing, trials, changes of version and overrides."""

from django.urls import path

from cases.learning.views import overrides, pointing, transitions, trials

PROCEDURE = "rutine/<uuid:procedure_id>"

urlpatterns = [
    path("<uuid:case_id>/steg/<int:position>/pek/", pointing.page, name="point"),
    path(f"{PROCEDURE}/prove/", trials.page, name="trial"),
    path(f"{PROCEDURE}/prove/framdrift/", trials.progress, name="trial_progress"),
    path(f"{PROCEDURE}/prove/slett/", trials.forget, name="trial_forget"),
    path("prove/<uuid:trial_row_id>/steg/<int:position>/", trials.cell, name="trial_cell"),
    path(f"{PROCEDURE}/overgang/", transitions.page, name="transition"),
    path(f"{PROCEDURE}/erfaringer/", overrides.page, name="learning"),
    path(f"{PROCEDURE}/erfaringer/gjennomgatt/", overrides.gone_through, name="gone_through"),
    path(f"{PROCEDURE}/erfaringer/kostnad/", overrides.cost, name="procedure_cost"),
]
