import os
import re
import subprocess
from pathlib import Path

import pytest
from django.core.files.storage import storages

from lynus import variables
from tests.processes import MANAGE

ROOT = Path(__file__).parents[2]
NAME = re.compile(r"\b(?:LYNUS_[A-Z0-9_]+|DATABASE_URL|REDIS_URL)\b")
SECRET = "hemmelig"


def lynus(*arguments, **given):
    return subprocess.run([*MANAGE, *arguments], env=os.environ | given, capture_output=True, text=True, timeout=60)


def test_the_reference_lists_the_variables_that_the_code_reads_and_no_others():
    sources = (
        path for floor in ("lynus", "regulations", "procedures", "cases") for path in ROOT.glob(f"{floor}/**/*.py")
    )
    read = {name for path in sources for name in re.findall(f'"({NAME.pattern})"', path.read_text())}
    rows = [line for line in (ROOT / "docs/settings.md").read_text().splitlines() if line.startswith("| `")]
    assert {name for row in rows for name in NAME.findall(row.split("|")[1])} == read != set()


def test_the_deployment_check_is_clean_behind_tls():
    checked = lynus("check", "--deploy", "--fail-level", "WARNING", LYNUS_URL="https://lynus.example.org")
    assert (checked.returncode, checked.stdout) == (0, "System check identified no issues (0 silenced).\n")


def read_everything(folder):
    variables.secret_key(variables.data_folder())
    variables.database(variables.database_url(folder))
    for read in (variables.public_url, variables.proxy, variables.redis_url, variables.mail_server):
        read()
    variables.file_store()
    variables.identity_provider(variables.issuer())


@pytest.mark.parametrize(
    ("name", "value", "blamed"),
    [
        ("LYNUS_HOME", __file__, None),
        ("LYNUS_SECRET_KEY", SECRET, None),
        ("LYNUS_URL", "lynus.example.org", None),
        ("LYNUS_URL", "http://lynus.example.org", None),
        ("LYNUS_URL", "https://example.org/lynus", None),
        ("LYNUS_URL", "https://example.org:port", None),
        ("LYNUS_PROXY", "proxy", None),
        ("DATABASE_URL", f"mysql://lynus:{SECRET}@db/lynus", None),
        ("DATABASE_URL", f"postgress://lynus:{SECRET}@db/lynus", None),
        ("DATABASE_URL", f"postgres://lynus:{SECRET}#@db/lynus", None),
        ("REDIS_URL", "localhost:6379", None),
        ("LYNUS_OIDC_ISSUER", "https://login.example.org/common/v2.0", None),
        ("LYNUS_OIDC_ISSUER", "http://login.example.org/tenant/v2.0", None),
        ("LYNUS_OIDC_ISSUER", "https://login.example.org/tenant/v2.0", "LYNUS_OIDC_CLIENT_ID"),
        ("LYNUS_MAIL_URL", f"smtp://lynus:{SECRET}@mail.example.org", "LYNUS_URL"),
        ("LYNUS_S3_URL", "https://s3.example.org", None),
        ("LYNUS_S3_URL", "https://s3.example.org/lynus", "LYNUS_S3_KEY_ID"),
    ],
)
def test_a_bad_variable_is_named_and_its_value_is_not_shown(monkeypatch, tmp_path, name, value, blamed):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=f"^{blamed or name} må") as stop:
        read_everything(tmp_path)
    assert SECRET not in str(stop.value)


def test_an_address_is_read_as_people_type_it(monkeypatch):
    monkeypatch.setenv("LYNUS_URL", " HTTPS://Lynus.Example.org/\r")
    assert variables.public_url().geturl() == "https://lynus.example.org"


def test_files_go_to_the_bucket_that_is_named_under_the_key_that_is_given(monkeypatch):
    given = {"URL": "https://s3.example.org/lynus/prod/", "KEY_ID": "ours", "SECRET": SECRET, "REGION": "eu-north-1"}
    for name, value in given.items():
        monkeypatch.setenv(f"LYNUS_S3_{name}", value)
    signed = storages.create_storage(variables.file_store()).url("cases/1")
    assert signed.startswith("https://s3.example.org/lynus/prod/cases/1?")
    assert "ours" in signed


def test_a_bad_variable_stops_the_command_with_one_line():
    stopped = lynus("serve", LYNUS_URL="lynus.example.org")
    assert (stopped.returncode, stopped.stderr.count("\n")) == (1, 1)
