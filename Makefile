PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test lint audit clean

demo: $(VENV)/.installed
	$(BIN)/assay audit examples/bookshop --fail-on none --output json=$(VENV)/demo.json
	@$(BIN)/python examples/check.py $(VENV)/demo.json

test: lint audit
	$(BIN)/pytest --numprocesses auto $(PYTEST_ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

audit: $(VENV)/.installed
	$(BIN)/assay audit --model none

clean:
	rm -rf .venv .mypy_cache .ruff_cache .pytest_cache .hypothesis .import_linter_cache

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Assay needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q src
	touch $@

# Dependency groups came with pip 25.1.
$(VENV)/.installed-dev: $(VENV)/.installed
	$(INSTALL) 'pip>=25.1'
	$(INSTALL) --group dev
	touch $@
