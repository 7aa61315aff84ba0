"""What happens around every request."""

import logging
import time
from collections.abc import Callable
from http import HTTPMethod

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRefresh

from lynus.files import full_disk
from lynus.pages import worded
from lynus.refusal import Refusal

Handler = Callable[[HttpRequest], HttpResponse]
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
SLOW = 2000  # milliseconds

logger = logging.getLogger("lynus.requests")


def log_trouble(respond: Handler) -> Handler:
    """Logs a failed or slow request by its route's name, since an address can hold a search or a one-time link."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = respond(request)
        took = round((time.monotonic() - began) * 1000)
        if request.resolver_match and (response.status_code >= 400 or took > SLOW):
            method = request.method if request.method in HTTPMethod.__members__ else ""
            facts = {"method": method, "route": request.resolver_match.view_name, "status": response.status_code}
            logger.warning("A request failed or was slow", extra={"request_facts": facts | {"ms": took}})
        return response

    return middleware


def protect(respond: Handler) -> Handler:
    """No script or style but our own runs, and no case stays behind in a cache."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def choose_language(respond: Handler) -> Handler:
    """Bokmål until she picks another. Django's own middleware would follow the browser, which is often English."""

    def middleware(request: HttpRequest) -> HttpResponse:
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        with translation.override(chosen if chosen in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE):
            return respond(request)

    return middleware


class ShowRefusals(MiddlewareMixin):
    """A refused button leads back to its page, with the reason. Forms with typed text use `pages.refusals_on`."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        refusal = exception if isinstance(exception, Refusal) else full_disk(exception)
        if refusal is None:
            return None
        back = request.headers.get("Referer", "")
        if request.method != "POST" or not url_has_allowed_host_and_scheme(back, request.get_host()):
            return render(request, "409.html", {"reason": worded(refusal)}, status=409)
        messages.error(request, worded(refusal))
        return HttpResponseClientRefresh() if "HX-Request" in request.headers else redirect(back)
