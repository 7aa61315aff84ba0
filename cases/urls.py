"""The routes of this floor."""

from django.urls import URLPattern

app_name = "cases"
urlpatterns: list[URLPattern] = []
