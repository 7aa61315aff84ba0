"""The routes of the page of tokens. The API's own are in routes.py."""

from django.urls import path

from cases.api import views

urlpatterns = [
    path("integrasjoner/", views.listing, name="tokens"),
    path("integrasjoner/<uuid:token_id>/trekk-tilbake/", views.revoke, name="revoke_token"),
]
