"""The routes of django-allauth that are in use, under the names by which it looks them up."""

from allauth.account.views import reauthenticate
from allauth.mfa.base.views import authenticate, index
from allauth.mfa.totp.views import activate_totp, deactivate_totp
from allauth.socialaccount.providers.openid_connect.views import callback
from django.contrib.auth.decorators import login_not_required
from django.urls import path

from lynus.accounts import login
from lynus.variables import OIDC

urlpatterns = [
    path("logg-inn/", login.login, name="account_login"),
    path("logg-inn/kode/", login_not_required(authenticate), name="mfa_authenticate"),
    path("logg-inn/jobbkonto/svar/", callback, {"provider_id": OIDC}, name="openid_connect_callback"),
    path("konto/", index, name="mfa_index"),
    path("konto/bekreft/", reauthenticate, name="account_reauthenticate"),
    path("konto/passord/", login.change_password, name="account_change_password"),
    path("konto/kodeapp/", activate_totp, name="mfa_activate_totp"),
    path("konto/kodeapp/fjern/", deactivate_totp, name="mfa_deactivate_totp"),
]
