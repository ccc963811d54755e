PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Installing compiles the translations, so a changed one installs again.
SOURCES := pyproject.toml $(wildcard scorekeeper/locale/*/LC_MESSAGES/*.po)

.PHONY: run test lint bench messages

run: $(VENV)/.installed
	@$(BIN)/scorekeeper serve $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest $(ARGS)

# Both mypy and manage.py load the settings, which make a data folder.
lint: export SCOREKEEPER_DATA_DIR = $(abspath $(VENV))/data
lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

bench: $(VENV)/.installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

messages: $(VENV)/.installed-dev
	$(BIN)/python -m tests.messages

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(SOURCES) | $(BIN)/pip
	@echo "Installing into $(VENV) ..."
	@$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.installed-dev: $(SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ $(VENV)/.installed
