"""`lynus serve` and `lynus worker` as real processes."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

from cases.operations import workers
from cases.runs.scheduling import start_run
from lynus import home
from lynus.accounts.models import Attempts
from tests import processes
from tests.cases import modelled, scenes
from tests.factories import UnitFactory
from tests.lynus.accounts.signing_in import PASSWORD, with_password
from tests.postgres import postgres
from tests.processes import MANAGE, free_port, until

PUBLIC = "https://lynus.example.org"
TOKEN = "a" * 32


def refusal(*arguments, **variables):
    ended = subprocess.run(
        [*MANAGE, *arguments], env=os.environ | variables, capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1), ended.stderr
    return ended.stderr


def log_in_through_a_proxy(server, email, password):
    headers = {"Host": "lynus.example.org", "Origin": PUBLIC, "X-Forwarded-For": "198.51.100.1, 192.0.2.7"}
    sent = {"login": email, "password": password, "csrfmiddlewaretoken": TOKEN}
    headers["Cookie"] = f"csrftoken={TOKEN}"
    return requests.post(f"{server.url}/logg-inn/", sent, headers=headers, allow_redirects=False)


def test_processes_that_start_together_get_the_same_secret(tmp_path):
    with ThreadPoolExecutor(16) as threads:
        (key,) = set(threads.map(home.secret_key, [tmp_path] * 16))
    assert len(key) > 50
    assert sys.platform == "win32" or (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600


def test_it_does_not_listen_on_the_network_without_an_address():
    assert "LYNUS_URL" in refusal("serve", "--host", "192.0.2.1")


def test_a_database_that_is_down_is_one_line_without_its_password():
    said = refusal("serve", DATABASE_URL=f"postgres://lynus:hemmelig@127.0.0.1:{free_port()}/lynus")
    assert "DATABASE_URL" in said
    assert "hemmelig" not in said


def test_it_does_not_serve_the_demos_data(transactional_db):
    UnitFactory(demo=True)
    assert "demoen" in refusal("serve", **processes.environment())


def test_behind_a_proxy_cookies_are_secure_and_attempts_count_across_processes(transactional_db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    email = with_password(UnitFactory()).email
    with processes.server(LYNUS_URL=PUBLIC) as one, processes.server(LYNUS_URL=PUBLIC) as other:
        welcomed = log_in_through_a_proxy(one, email, PASSWORD)
        assert {cookie.name: cookie.secure for cookie in welcomed.cookies} == {"csrftoken": True, "sessionid": True}
        assert welcomed.headers["Strict-Transport-Security"].startswith("max-age=31536000")
        for server in (one, other, one, other, one):
            log_in_through_a_proxy(server, email, "feil")
        assert "For mange forsøk" in log_in_through_a_proxy(other, email, PASSWORD).text
    counted = Attempts.objects.filter(cache_key__contains=":ip:").values_list("cache_key", flat=True)
    assert {key.rpartition(":")[2] for key in counted} == {"192.0.2.7"}


def test_sigterm_does_not_wait_for_a_model(transactional_db, unit, user, model_server):
    model_server.script = modelled.meets
    model_server.delay = 60
    start_run(scenes.opened(modelled.published(unit, user, 1), user), by=user)
    with processes.server() as server:
        until(lambda: model_server.requests)
        server.terminate()
        assert server.wait(timeout=10) == 0


@pytest.mark.services
def test_several_servers_can_start_at_once_on_an_empty_postgresql(tmp_path):
    with postgres() as database, ExitStack() as stack:
        variables = os.environ | {"DATABASE_URL": database.url, "LYNUS_HOME": str(tmp_path)}
        ports = [free_port() for _ in range(3)]
        servers = [
            stack.enter_context(processes.running([*MANAGE, "serve", "--port", p], env=variables)) for p in ports
        ]
        until(lambda: all(map(processes._listens, servers, ports)), seconds=120)
        assert [requests.get(f"http://127.0.0.1:{port}/ready/").status_code for port in ports] == [200] * 3
        url = f"http://127.0.0.1:{ports[0]}"
        database.kill()
        assert requests.get(f"{url}/ready/").json() == {"ready": False, "failing": "database"}
        assert requests.get(f"{url}/health/").status_code == 200
        database.start()
        until(lambda: requests.get(f"{url}/ready/").ok)


@pytest.mark.services
def test_a_worker_is_counted_until_sigterm_stops_it(transactional_db, settings):
    with processes.redis() as redis, processes.worker(REDIS_URL=redis.url) as worker:
        settings.REDIS_URL = redis.url
        until(lambda: workers.count() == 1)
        worker.terminate()
        assert worker.wait(timeout=10) == 0
        assert workers.count() == 0
    assert "Redis svarer ikke" in refusal("worker", **processes.environment(REDIS_URL=redis.url))
