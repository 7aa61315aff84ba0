"""The django-rq workers: being one, and counting them."""

import os
from contextlib import suppress
from typing import Any

import django_rq
from django.conf import settings
from redis import Redis, RedisError
from rq import SimpleWorker

from lynus.refusal import Refusal


class Worker(SimpleWorker):
    """It does not fork, which would import litellm again for every job."""

    def request_stop(self, *signal: Any) -> None:
        """Its one job lasts as long as the round, so it stops at once. Other workers take over its leases."""
        with suppress(RedisError):
            self.register_death()  # type: ignore[no-untyped-call]
        os._exit(0)


def work() -> None:
    if count() is None:
        raise Refusal("Redis svarer ikke. Se til at den kjører, og at REDIS_URL er riktig.")
    django_rq.get_worker("default", worker_class=f"{__name__}.Worker").work(logging_level="WARNING")


def count() -> int | None:
    """None when Redis does not answer."""
    try:
        with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2) as redis:
            return len(Worker.all(connection=redis))
    except RedisError:
        return None
