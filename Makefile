PYTHON ?= python3
BIN := .venv/bin
SOURCE := cli tui editing study trainer predictor text storage common
INSTALL := $(BIN)/pip install --quiet --config-settings editable_mode=strict --editable

.PHONY: always run test lint bench screenshots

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

.venv/.installed: pyproject.toml .venv/.files | $(BIN)/pip
	$(INSTALL) '.[all]'
	touch $@

.venv/.installed-dev: pyproject.toml .venv/.files | $(BIN)/pip
	$(INSTALL) '.[all,dev]'
	touch $@ .venv/.installed

# The editable install links file by file, so it is redone whenever the list of files changes.
.venv/.files: always | $(BIN)/pip
	@find $(SOURCE) -type f ! -name '*.pyc' | sort > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@
