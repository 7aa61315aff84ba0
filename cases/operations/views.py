"""Health and readiness for a monitor, and the operator's page."""

import logging
from collections.abc import Callable
from datetime import timedelta
from importlib.metadata import version

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from cases.operations import queue
from lynus import storage
from lynus.accounts.models import Role, Unit
from lynus.audit.models import LastRun
from lynus.pages import Request, show, unit_for, worded
from lynus.providers.calls import Purpose
from lynus.providers.catalogue import models_of, pause_of_model

FRESH = timedelta(days=2)  # a nightly backup or verification may miss one night

logger = logging.getLogger(__name__)


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"alive": True})


@login_not_required
def ready(request: HttpRequest) -> HttpResponse:
    """Redis and the models are left out: a case can be finished without them."""
    probes: dict[str, Callable[[], object]] = {
        "database": Unit.objects.exists,
        "files": lambda: list(storage.paths_under("ready")),  # a listing fails where the bucket is not there
    }
    for part, probe in probes.items():
        try:
            probe()
        except Exception:  # each driver and store has errors of its own
            logger.exception("Not ready")
            return JsonResponse({"ready": False, "failing": part}, status=503)
    return JsonResponse({"ready": True})


def overview(request: Request) -> HttpResponse:
    unit = unit_for(request, Role.ADMINISTRATOR)
    pauses = [(model, pause_of_model(unit, model, Purpose())) for model in models_of(unit)]
    runs = LastRun.objects.in_bulk()
    return show(
        request,
        "cases/operations/overview.html",
        unit,
        queue=queue.counts(unit),
        stopped=queue.stopped(unit),
        paused=[(model, worded(pause)) for model, pause in pauses if pause],
        redis=bool(settings.REDIS_URL),
        workers=_workers(),
        tasks=[(task, runs.get(task)) for task in LastRun.Task],
        fresh_since=timezone.now() - FRESH,
        version=version("lynus"),
    )


def _workers() -> int | None:
    if not settings.REDIS_URL:
        return None
    from cases.operations import workers

    return workers.count()
