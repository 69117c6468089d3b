# Every target sets up what it needs in .venv. Only Python 3.11 or newer is assumed.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run demo test check lint format bench soak screens screenshots constraints

run: $(VENV)/.demo
	@exec $(BIN)/cribbage-bot run --or-demo

demo: $(VENV)/.demo
	@exec $(BIN)/cribbage-bot demo

test: $(VENV)/.dev
	$(BIN)/pytest -n 2 $(ARGS)

check lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.load $(ARGS)

soak: $(VENV)/.dev
	$(BIN)/python -m benchmarks.soak $(ARGS)

screens: $(VENV)/.dev
	$(BIN)/python -m tests.screens $(ARGS)

screenshots: $(VENV)/.dev
	$(BIN)/pytest tests/flows/screenshots.py

# Pins what pyproject.toml asks for, on every platform. ARGS=--upgrade moves the pins forward.
constraints: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make constraints" --output-file constraints.txt $(ARGS)

$(VENV)/.demo $(VENV)/.dev: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV). The first time, this takes a minute or two."
	@$(INSTALL) --editable ".[$*]"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or newer is needed. To name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)
