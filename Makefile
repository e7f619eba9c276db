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

# Every variable is optional; docs/figures.md explains them.
option = $(if $($2),--$1 "$($2)")
bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks $(strip $(ONLY) $(call option,corpora,CORPORA) \
		$(call option,peers,PEERS) $(call option,torch,TORCH) $(call option,baseline,BASELINE) \
		$(call option,work,WORK) $(call option,report,REPORT) \
		$(addprefix --transformer ,$(TRANSFORMERS)) $(if $(DOWNLOAD),--download) $(if $(QUICK),--quick))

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
