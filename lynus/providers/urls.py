"""The routes of this floor."""

from django.urls import URLPattern

app_name = "providers"
urlpatterns: list[URLPattern] = []
