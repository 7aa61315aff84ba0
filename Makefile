# Every target does its own set-up, into .venv. The machine needs Python 3.11 and make.

PYTHON ?= $(shell command -v python3.11 || command -v python3)
PORT ?= 8000
RUN = .venv/bin/python -m
INSTALL = $(RUN) uv pip install --quiet --python .venv/bin/python --compile-bytecode
LOCK = $(RUN) uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate pyproject.toml
PROJECT = pyproject.toml $(wildcard lynus/locale/*/LC_MESSAGES/*.po)

.PHONY: demo test test-postgres test-services test-browser test-local-model lint lock messages

demo: .venv/runtime
	.venv/bin/python manage.py demo --port $(PORT)

test: .venv/development
	$(RUN) pytest -n auto

test-postgres: .venv/development
	$(RUN) tests.postgres $(RUN) pytest -n auto

test-services: .venv/development
	$(RUN) pytest -n auto -m services

test-browser: .venv/development
	$(RUN) pytest -n auto -m journey

test-local-model: .venv/development
	$(RUN) pytest -m local_model

lint: .venv/development
	$(RUN) ruff check
	$(RUN) ruff format --check
	LYNUS_HOME=.venv/home $(RUN) mypy
	.venv/bin/lint-imports

messages: .venv/development
	$(RUN) tests.catalogues

lock: .venv/uv
	$(LOCK) --extra dev --output-file requirements-dev.txt
	$(LOCK) --constraints requirements-dev.txt --output-file requirements.txt

.venv/uv:
	"$(PYTHON)" -m venv .venv
	$(RUN) pip install --quiet --disable-pip-version-check uv
	touch $@

.venv/runtime: .venv/uv requirements.txt $(PROJECT)
	@echo "Installing Lynus into .venv. This takes about a minute the first time."
	$(INSTALL) --require-hashes -r requirements.txt
	$(INSTALL) --no-deps --reinstall-package lynus --editable .
	touch $@

.venv/development: .venv/runtime requirements-dev.txt
	$(INSTALL) --require-hashes -r requirements-dev.txt
	touch $@
