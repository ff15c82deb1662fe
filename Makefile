# Each target does its own set-up. ARGS passes flags on: make run ARGS=--kiosk
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint pytest

run: .venv/has-web
	@$(BIN)/wahoo-pi sim $(ARGS)

test: lint pytest

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

pytest: .venv/has-dev
	$(BIN)/pytest -n auto $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -m venv .venv || { rm -rf .venv; echo "wahoo-pi needs Python 3.11 or later with venv (Debian: apt install python3-venv)" >&2; exit 1; }

# One stamp for each extra of pyproject.toml. Set-up keeps off standard input and output,
# which belong to the game.
.PRECIOUS: .venv/has-%
.venv/has-%: pyproject.toml | $(BIN)/pip
	@echo "Installing wahoo-pi[$*] into .venv" >&2
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]' </dev/null >&2
	@touch $@
