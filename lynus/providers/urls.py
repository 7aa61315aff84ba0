"""The routes for providers, models and fuses."""

from django.urls import path

from lynus.providers import views

app_name = "providers"
urlpatterns = [
    path("", views.overview, name="list"),
    path("stans/", views.set_stopped, {"stopped": True}, name="stop"),
    path("start/", views.set_stopped, {"stopped": False}, name="start"),
    path("leverandorer/ny/", views.add_provider, name="add"),
    path("leverandorer/<uuid:provider_id>/", views.change_provider, name="provider"),
    path("leverandorer/<uuid:provider_id>/fjern/", views.remove_provider, name="remove"),
    path("leverandorer/<uuid:provider_id>/pause/", views.set_paused, {"paused": True}, name="pause"),
    path("leverandorer/<uuid:provider_id>/start/", views.set_paused, {"paused": False}, name="resume"),
    path("leverandorer/<uuid:provider_id>/ny-modell/", views.add_model, name="add_model"),
    path("<uuid:model_id>/", views.change_model, name="model"),
    path("<uuid:model_id>/fjern/", views.remove_model, name="remove_model"),
    path("<uuid:model_id>/testkall/", views.make_test_call, name="test_call"),
]
