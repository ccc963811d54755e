PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Installing compiles the translations, so a changed one installs again.
SOURCES := pyproject.toml $(wildcard scorekeeper/locale/*/LC_MESSAGES/*.po)
# Only linting and formatting need Node.
NODE_BIN := .ci/node_modules/.bin
NODE_TOOLS := .ci/node_modules/.package-lock.json
SCRIPTS = $(shell find static/js tests -name '*.js') $(wildcard .ci/*.js)
PRETTIER := $(NODE_BIN)/prettier --print-width 100 --log-level warn
DJLINT := $(BIN)/djlint templates --allow-empty-input

.PHONY: run test test-all lint lint-python lint-scripts lint-templates bundles format bench fuzz messages reader reader-figures

run: $(VENV)/.installed
	@$(BIN)/scorekeeper serve $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest -n auto -m "not (browser or proxy or slow)" $(ARGS)

test-all: $(VENV)/.installed-dev
	$(BIN)/pytest -n auto --seeds 100 $(ARGS)

lint: lint-python lint-scripts lint-templates

# Both mypy and manage.py load the settings, which make a data folder.
lint-python: export SCOREKEEPER_DATA_DIR = $(abspath $(VENV))/data
lint-python: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

lint-scripts: $(NODE_TOOLS)
	@$(NODE_BIN)/eslint --config .ci/eslint.config.js --max-warnings 0 $(SCRIPTS)
	@$(PRETTIER) --check $(SCRIPTS)
	$(NODE_BIN)/tsc --project .ci/tsconfig.json
	$(NODE_BIN)/tsc --project .ci/tsconfig.worker.json
	node .ci/bundle.js --check

lint-templates: $(VENV)/.installed-dev
	$(DJLINT) --lint --check

bundles: $(NODE_TOOLS)
	node .ci/bundle.js $(ARGS)

# What djlint has changed may need a second pass.
format: $(VENV)/.installed-dev $(NODE_TOOLS)
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	@$(PRETTIER) --write $(SCRIPTS)
	$(DJLINT) --reformat --quiet || $(DJLINT) --reformat --quiet --warn

bench: $(VENV)/.installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

fuzz: $(VENV)/.installed-dev
	$(BIN)/pip install --quiet atheris
	$(BIN)/python -m tests.fuzz $(ARGS)

messages: $(VENV)/.installed-dev
	$(BIN)/python -m tests.messages

# One thread to a process, so that a seed gives the same weights however many cores there are.
reader: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[train]"
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 \
	  $(BIN)/python -m scorekeeper.vision.training train $(VENV)/scenes $(ARGS)

reader-figures: $(VENV)/.installed-dev
	$(BIN)/python -m scorekeeper.vision.training measure $(PHOTOS)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(SOURCES) | $(BIN)/pip
	@echo "Installing into $(VENV) ..."
	@$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.installed-dev: $(SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ $(VENV)/.installed

$(NODE_TOOLS): .ci/package.json .ci/package-lock.json
	cd .ci && npm ci --ignore-scripts --no-audit --no-fund
