PYTHON ?= python3
BIN := .venv/bin
PYTEST := pytest

.PHONY: setup run test test-oldest test-home-assistant home-assistant-tables coverage format lint

setup: .venv/developing

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/developing: .venv/installed
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

run: .venv/installed
	$(BIN)/privet serve $(ARGS)

# Two test processes fill two cores, so the numeric libraries need no threads of their own.
test: export OMP_NUM_THREADS = 1
test: export OPENBLAS_NUM_THREADS = 1
test: setup
	$(BIN)/$(PYTEST) --numprocesses=2 --dist=loadfile --no-loadscope-reorder $(ARGS)

# Branch coverage, with that of the servers and commands that the tests start.
coverage: setup
	$(BIN)/coverage erase
	$(MAKE) test PYTEST="coverage run -m pytest"
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage report

# Every requirement at its lower bound.
OLDEST ?= .venv/oldest
$(OLDEST)/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv $(OLDEST)
	sed -E 's/\[.*\]//; s/>=([^,;]+).*/==\1/' requirements.txt >$(OLDEST)/constraints.txt
	$(OLDEST)/bin/pip install --quiet --constraint $(OLDEST)/constraints.txt --editable ".[dev]"
	touch $@

test-oldest: $(OLDEST)/installed
	$(MAKE) test BIN=$(OLDEST)/bin --assume-old=setup

HOME_ASSISTANT ?= .venv/home-assistant
$(HOME_ASSISTANT)/installed: | .venv/installed
	bash tests/webapp/live/real/install $(HOME_ASSISTANT)

test-home-assistant: setup $(HOME_ASSISTANT)/installed
	PRIVET_TEST_HOME_ASSISTANT=$(abspath $(HOME_ASSISTANT))/bin/python $(BIN)/pytest tests/webapp/live tests/browser/test_live.py tests/smarthome/tables tests/smarthome/execution $(ARGS)

home-assistant-tables: $(HOME_ASSISTANT)/installed
	$(HOME_ASSISTANT)/bin/python smarthome/tables/generated/generate.py

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/djangofmt templates

# mypy loads the settings, which would otherwise make the real data folder.
lint: export PRIVET_DATA_DIR = .venv/lint-data
lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/privet makemigrations --check --dry-run
