"""The routes for log-in and people."""

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from lynus.accounts import login, views

app_name = "accounts"
urlpatterns = [
    path("", views.home, name="home"),
    path("logg-inn/", login.login, name="login"),
    path("logg-inn/jobbkonto/", login.to_provider, name="to_provider"),
    path("passord/", login.forgotten, name="forgotten"),
    path("passord/<uuid:invited_id>/<link_token>/", login.choose_password, name="choose_password"),
    path("logg-ut/", LogoutView.as_view(), name="logout"),
    path("kom-i-gang/", login.first_start, name="first_start"),
    path("sprak/", login_not_required(set_language), name="language"),
    path("enheter/<uuid:unit_id>/", views.choose_unit, name="choose_unit"),
    path("personer/", views.members, name="members"),
    path("personer/<uuid:user_id>/", views.member, name="member"),
    path("personer/<uuid:user_id>/inviter/", views.invite, name="invite"),
]
