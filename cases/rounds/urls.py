"""The routes of rounds."""

from django.urls import path

from cases.rounds import following, views

ROUND = "runder/<uuid:round_id>"

urlpatterns = [
    path("runder/", views.listing, name="rounds"),
    path("runder/ny/", views.new, name="new_round"),
    path(f"{ROUND}/", following.report, name="round"),
    path(f"{ROUND}/tabell/", following.table, name="round_table"),
    path(f"{ROUND}/regneark/", following.export, name="round_export"),
    path(f"{ROUND}/logg/", following.round_log, name="round_log"),
    path(f"{ROUND}/stopp/", following.stop, name="stop_round"),
    path(f"{ROUND}/resten/", following.run_rest, name="run_rest"),
    path(f"{ROUND}/steg/", following.across, name="across"),
]
