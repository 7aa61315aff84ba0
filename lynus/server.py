"""Brings the database up to date, and serves the pages."""

from collections.abc import Callable

import waitress
from django.conf import settings
from django.core.management import CommandParser, call_command
from django.core.wsgi import get_wsgi_application

from lynus.audit import triggers
from lynus.refusal import Refusal

LOOPBACK = "127.0.0.1"
THREADS = 8


def add_port(parser: CommandParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="porten det lyttes på (%(default)s)")


def prepare_database() -> None:
    call_command("migrate", verbosity=0)
    if missing := triggers.missing():
        raise Refusal("Databasen mangler vakten %(name)s. Kjør «lynus migrate» som eier av tabellene.", name=missing[0])


def serve(host: str, port: int, once_listening: Callable[[], None]) -> None:
    try:
        server = waitress.create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=THREADS,
            url_scheme=settings.PUBLIC_URL.scheme,
            ident="",
        )
    except (OSError, ValueError, OverflowError):
        raise Refusal("Lynus kan ikke lytte på %(host)s:%(port)s. Velg en annen port.", host=host, port=port) from None
    once_listening()
    print(f"Lynus kjører på http://{host}:{port}/ med data i {settings.HOME}. Stopp med Ctrl+C.", flush=True)
    server.run()
