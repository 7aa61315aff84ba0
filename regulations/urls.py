"""The routes of this floor."""

from django.urls import URLPattern

app_name = "regulations"
urlpatterns: list[URLPattern] = []
