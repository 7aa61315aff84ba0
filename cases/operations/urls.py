"""The routes for the operator and her monitoring."""

from django.urls import path

from cases.operations import views

app_name = "operations"
urlpatterns = [
    path("health/", views.health, name="health"),
    path("ready/", views.ready, name="ready"),
    path("drift/", views.overview, name="overview"),
]
