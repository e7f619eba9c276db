PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench screenshots

run: .venv/.installed
	$(BIN)/ngram-tui $(FILE)

test: .venv/.installed-dev
	$(BIN)/pytest -n auto

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks --corpora "$(CORPORA)" --yardstick "$(YARDSTICK)" --peers "$(PEERS)" $(ONLY)

screenshots: .venv/.installed-dev
	$(BIN)/python -m scripts.screenshots

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.installed
