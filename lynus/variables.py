"""Reads the operator's variables. A bad one stops the start with one line that names it, and never shows its value."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, quote, unquote, urlsplit

import dj_database_url

from lynus import home

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
OIDC = "oidc"  # what django-allauth calls the one identity provider
NO_ISSUER = re.compile(r"/(common|organizations|consumers|\.well-known)(/|$)", re.IGNORECASE)


def data_folder() -> Path:
    with _rule("LYNUS_HOME må være en mappe som Lynus kan skrive i."):
        return home.data_folder()


def secret_key(folder: Path) -> str:
    if stated := _text("LYNUS_SECRET_KEY"):
        _require(len(stated) >= 50, "LYNUS_SECRET_KEY må ha minst 50 tegn. Lag en med «openssl rand -hex 32».")
        return stated
    with _rule("LYNUS_HOME må være en mappe som Lynus kan skrive i."):
        return home.secret_key(folder)


def public_url() -> SplitResult | None:
    rule = "LYNUS_URL må være en https-adresse uten sti, for eksempel https://lynus.example.org."
    url = _web_address("LYNUS_URL", rule)
    _require(not url or url.path in ("", "/"), rule)
    return url and url._replace(netloc=url.netloc.lower(), path="")


def proxy() -> str:
    stated = _text("LYNUS_PROXY") or "127.0.0.1"
    with _rule("LYNUS_PROXY må være én IP-adresse, eller * når bare proxyen kan nå Lynus."):
        return stated if stated == "*" else str(ip_address(stated))


def database_url(folder: Path) -> str:
    return _text("DATABASE_URL") or f"sqlite:///{quote(str(folder / 'lynus.sqlite3'))}"


def database(url: str) -> dict[str, Any]:
    rule = "DATABASE_URL må ha formen postgres://bruker:passord@maskin/database, med spesialtegn URL-kodet."
    with _rule(rule):
        parsed = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    _require(parsed.get("ENGINE") in ("django.db.backends.sqlite3", "django.db.backends.postgresql"), rule)
    _require(parsed["NAME"], rule)
    return parsed


def redis_url() -> str:
    _address("REDIS_URL", ("redis", "rediss"), "REDIS_URL må ha formen redis://maskin:6379/0 eller rediss://….")
    return _text("REDIS_URL")


def issuer() -> str:
    rule = "LYNUS_OIDC_ISSUER må være https-adressen til deres egen leietaker, ikke «common» eller «organizations»."
    url = _web_address("LYNUS_OIDC_ISSUER", rule)
    _require(not (url and NO_ISSUER.search(url.path)), rule)
    return _text("LYNUS_OIDC_ISSUER")


def identity_provider(issuer: str) -> dict[str, Any]:
    """In the form that django-allauth takes."""
    return {
        "provider_id": OIDC,
        "name": "OpenID Connect",
        "client_id": _needed("LYNUS_OIDC_CLIENT_ID", by="LYNUS_OIDC_ISSUER"),
        "secret": _needed("LYNUS_OIDC_CLIENT_SECRET", by="LYNUS_OIDC_ISSUER"),
        "settings": {
            "server_url": issuer.rstrip("/"),
            "openid_configuration_overrides": {"issuer": issuer},  # whatever the provider says of itself
            "oauth_pkce_enabled": True,
            "fetch_userinfo": False,
        },
    }


def mail_server() -> tuple[str, int, str, str, str]:
    """Host, port, user, password and sender. The host is empty where no e-mail is set up."""
    url = _address("LYNUS_MAIL_URL", ("smtp",), "LYNUS_MAIL_URL må ha formen smtp://bruker:passord@maskin:587.")
    if not url:
        return "", 0, "", "", ""
    _needed("LYNUS_URL", by="LYNUS_MAIL_URL")
    sender = _needed("LYNUS_MAIL_FROM", by="LYNUS_MAIL_URL")
    return str(url.hostname), url.port or 587, unquote(url.username or ""), unquote(url.password or ""), sender


def file_store() -> dict[str, Any]:
    rule = "LYNUS_S3_URL må være en https-adresse som ender på navnet til bøtten, som https://s3.example.org/lynus."
    url = _web_address("LYNUS_S3_URL", rule)
    if not url:
        return {"BACKEND": "django.core.files.storage.FileSystemStorage"}
    bucket, _, folder = url.path.strip("/").partition("/")
    _require(bucket, rule)
    from botocore.config import Config

    options = {
        "endpoint_url": f"{url.scheme}://{url.netloc}",
        "bucket_name": bucket,
        "location": folder,
        # By default, a store that is away would hold a request for five minutes.
        "client_config": Config(connect_timeout=5, read_timeout=30, retries={"total_max_attempts": 2}),
        # Stated outright, so that files never go out under keys that were set for something else.
        "access_key": _needed("LYNUS_S3_KEY_ID", by="LYNUS_S3_URL"),
        "secret_key": _needed("LYNUS_S3_SECRET", by="LYNUS_S3_URL"),
        "region_name": _needed("LYNUS_S3_REGION", by="LYNUS_S3_URL"),
    }
    return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}


def _web_address(name: str, rule: str) -> SplitResult | None:
    """Plain http is good only within one machine."""
    url = _address(name, ("https", "http"), rule)
    if url:
        _require(url.scheme == "https" or url.hostname in LOOPBACK_NAMES, rule)
        _require(not (url.query or url.fragment or url.username), rule)
    return url


def _address(name: str, schemes: tuple[str, ...], rule: str) -> SplitResult | None:
    if not _text(name):
        return None
    with _rule(rule):
        url = urlsplit(_text(name))
        _require(url.scheme in schemes and url.hostname and url.port != 0, rule)
    return url


def _needed(name: str, *, by: str) -> str:
    _require(_text(name), f"{name} må være satt når {by} er satt.")
    return _text(name)


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _require(holds: object, rule: str) -> None:
    if not holds:
        sys.exit(rule)


@contextmanager
def _rule(rule: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError):
        sys.exit(rule)
