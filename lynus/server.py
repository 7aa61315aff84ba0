"""Brings the database up to date, and serves the pages."""

import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module

from django.conf import settings
from django.core.management import CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from waitress.server import create_server

from lynus import home
from lynus.accounts.models import Unit
from lynus.audit import triggers
from lynus.providers import environment, wire
from lynus.providers.door import concurrency
from lynus.providers.models import LanguageModel
from lynus.refusal import Refusal

LOOPBACK = "127.0.0.1"
PORT = 8000
THREADS = 8
MIGRATING = int.from_bytes(b"lynus")  # the number of PostgreSQL's advisory lock

logger = logging.getLogger(__name__)


def add_port(parser: CommandParser) -> None:
    parser.add_argument("--port", type=int, default=PORT, help="porten det lyttes på (%(default)s)")


def prepare_database() -> None:
    try:
        with _one_process_at_a_time():
            call_command("migrate", verbosity=0)
    except DatabaseError as error:
        raise Refusal(
            "Databasen kan ikke åpnes eller oppgraderes (%(cause)s). Se til at den kjører og at DATABASE_URL er "
            "riktig, og kjør «lynus migrate» som eier av tabellene.",
            cause=str(error).partition("\n")[0],
        ) from None
    if missing := triggers.missing():
        raise Refusal("Databasen mangler vakten %(name)s. Kjør «lynus migrate» som eier av tabellene.", name=missing[0])


def prepare_for_real_use() -> None:
    prepare_database()
    if Unit.objects.filter(demo=True).exists():
        raise Refusal("Denne datamappen hører til demoen. Sett LYNUS_HOME til en annen mappe.")


def address_of(path: str) -> str:
    """For a link that a command prints."""
    return f"{settings.PUBLIC_URL or f'http://{LOOPBACK}:{PORT}'}{path}"


def warm_up() -> None:
    """Readies a process that will serve or do steps, so that neither a page nor a call waits for an import."""
    import_module(settings.ROOT_URLCONF)
    gc.freeze()  # or a page now and then waits while a full collection walks all the code
    concurrency()  # a bad value is refused now
    threading.excepthook = lambda death: logger.error("A thread died", exc_info=death.exc_value)
    if environment.model_name() or LanguageModel.objects.filter(removed=False).exists():
        threading.Thread(target=wire.litellm, daemon=True).start()


def serve(host: str, port: int, once_listening: Callable[[], None]) -> None:
    application = get_wsgi_application()
    try:
        server = create_server(
            application,
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=1000,  # each browser keeps several open
            asyncore_use_poll=True,
            url_scheme="https" if settings.SECURE_SSL_REDIRECT else "http",
            trusted_proxy=settings.PROXY,
            trusted_proxy_headers={"x-forwarded-for"},
            ident="",
        )
    except (OSError, ValueError, OverflowError):
        raise Refusal("Lynus kan ikke lytte på %(host)s:%(port)s. Velg en annen port.", host=host, port=port) from None
    warm_up()
    once_listening()
    connection.close()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # waitress then lets the requests under way finish
    print(f"Lynus kjører på http://{host}:{port}/ med data i {settings.HOME}. Stopp med Ctrl+C.", flush=True)
    server.run()
    # A plain exit would wait minutes for calls to a model. Their leases run out, and the steps are taken again.
    os._exit(0)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with home.locked(settings.HOME / "migrating"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATING])
