# Every target makes .venv when it has to.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test screens pictures lint bench

run: .venv/run-ready
	@echo 'Starting Factorline ...'
	$(BIN)/factorline

test: .venv/dev-ready
	$(BIN)/pytest -q -n auto --maxprocesses 6 --dist worksteal

# Needs Chromium. Writes contact sheets to sheets/.
screens: .venv/dev-ready
	SHEETS=sheets $(BIN)/pytest -q -n auto --maxprocesses 3 tests/browser

# Needs Chromium. Photographs the screens that the docs show.
pictures: .venv/dev-ready
	PICTURES=docs/images $(BIN)/pytest -q tests/browser/test_pictures_for_docs.py

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The headline figures. NAME=list shows the others, and NAME="ladder four" runs one.
# It is emptied here, since some systems have a NAME in the environment.
NAME :=
bench: .venv/dev-ready
	$(BIN)/python -m benchmarks $(NAME)

$(BIN)/python:
	@echo 'Making a virtual environment in .venv ...'
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml | $(BIN)/python
	@echo 'Installing Factorline and its libraries. This can take a few minutes, but only once.'
	$(BIN)/python -m pip install -e '.[demo]'
	touch $@

.venv/dev-ready: pyproject.toml | $(BIN)/python
	@echo 'Installing Factorline, its libraries and its checkers. This can take a few minutes, but only once.'
	$(BIN)/python -m pip install -e '.[dev]'
	touch $@
