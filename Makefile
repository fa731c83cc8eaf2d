# Every target makes .venv when it has to.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test screens lint bench

run: .venv/run-ready
	$(BIN)/factorline

test: .venv/dev-ready
	$(BIN)/pytest -q -n auto --maxprocesses 6 --dist worksteal

# Needs Chromium. Writes contact sheets to sheets/.
screens: .venv/dev-ready
	SHEETS=sheets $(BIN)/pytest -q -n auto --maxprocesses 3 tests/browser

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Over an hour. Every benchmark runs even if an earlier one misses a target.
bench: .venv/dev-ready
	status=0; for name in pictures stats inbox markbook pairing league slow_disk load; do $(BIN)/python -m benchmarks.$$name || status=1; done; exit $$status

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[demo]'
	touch $@

.venv/dev-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[dev]'
	touch $@
