# Every target sets up what it needs in .venv. Only Python 3.11 or newer is assumed.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
HAS_TOKEN := from bot.runtime.config import load_settings; print(bool(load_settings().token))

.PHONY: run demo docker test quick check lint format bench soak screens screenshots constraints

# The demo is installed only if there is no token. Faulty settings are left for the bot to explain.
run: $(VENV)/.bot
	@if [ "$$($(BIN)/python -c '$(HAS_TOKEN)' 2>/dev/null)" = False ]; then $(MAKE) --silent $(VENV)/.demo; fi
	@exec $(BIN)/cribbage-bot run --or-demo

demo: $(VENV)/.demo
	@exec $(BIN)/cribbage-bot demo $(ARGS)

# A club that `make run` has been keeping comes along.
docker:
	docker compose build
	@if [ -f $(VENV)/.bot ]; then $(MAKE) --silent $(VENV)/.bot && $(BIN)/python deploy/copy_to_docker.py; fi
	docker compose up -d

# The tests start hundreds of bots, and where Python may save no bytecode each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE
test: $(VENV)/.dev
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

# The rules and the logic of each feature, with no simulated Discord and no stateful model.
quick: $(VENV)/.dev
	$(BIN)/pytest -q -n 2 --ignore-glob='*/flows' --ignore-glob='*/test_model.py' --ignore=tests/tables/test_secrecy.py $(ARGS) \
		$(addprefix tests/,rules tables standings events club coaching/test_positions.py)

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
	$(BIN)/pytest tests/screens/screenshots.py

# Pins what pyproject.toml asks for, on every platform. ARGS=--upgrade moves the pins forward.
constraints: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make constraints" --output-file constraints.txt $(ARGS)

$(VENV)/.bot: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV). The first time, this takes a minute or two."
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.demo: $(VENV)/.bot
	@echo "Installing the demo."
	@$(INSTALL) --editable ".[demo]" || { echo "The demo could not be installed, for the reason that pip gives above."; \
		echo "The bot does not need it: put DISCORD_TOKEN in .env, as the README says, and use make run."; exit 1; }
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV). The first time, this takes a minute or two."
	@$(INSTALL) --no-compile --editable ".[dev]"
	@touch $(VENV)/.bot $(VENV)/.demo $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or newer is needed. To name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)
