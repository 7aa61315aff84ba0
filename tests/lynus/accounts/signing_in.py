"""What a person does to get in."""

import re
import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.urls import reverse

from lynus.accounts.models import Role
from tests.factories import member

PASSWORD = "tre blå reinsdyr på isen"
LINK = re.compile(r"/passord/[\w-]+/[\w-]+/")


def with_password(unit, *roles, **fields):
    return member(unit, *(roles or [Role.CASEWORKER]), password=make_password(PASSWORD), **fields)


def log_in(client, email, password=PASSWORD, **options):
    return client.post(reverse("accounts:login"), {"login": email, "password": password}, **options)


def logged_in(client):
    return SESSION_KEY in client.session and client.get(reverse("mfa_index")).status_code == 200


def code_for(secret):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def link_in(text):
    return LINK.search(text).group()


def choose(client, link, password=PASSWORD):
    return client.post(link, {"password": password, "again": password})


def add(browser, email, name="Nora Ny"):
    return browser.post(reverse("accounts:members"), {"name": name, "email": email, "roles": ["reviewer"]}, follow=True)
