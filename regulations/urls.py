"""The routes of this floor."""

from django.urls import path

from regulations import views

app_name = "regulations"
urlpatterns = [
    path("", views.regulation_list, name="list"),
    path("nytt/", views.add, name="add"),
    path("utkast/<uuid:upload_id>/", views.preview, name="preview"),
    path("utkast/<uuid:upload_id>/rett/", views.correct, name="correct"),
    path("utkast/<uuid:upload_id>/forkast/", views.discard, name="discard"),
    path("<uuid:regulation_id>/", views.regulation, name="regulation"),
    path("<uuid:regulation_id>/ny-utgave/", views.add_edition, name="add_edition"),
    path("utgave/<uuid:edition_id>/", views.edition, name="edition"),
    path("utgave/<uuid:edition_id>/endringer/", views.changes, name="changes"),
    path("utgave/<uuid:edition_id>/original/", views.original, name="original"),
    path("utgave/<uuid:edition_id>/tekst/", views.text, name="text"),
]
