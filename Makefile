# Every target first sets up what it needs, in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: example test demo install cards lint wheel-test

example: $(VENV)/.base
	$(BIN)/geotrace parse examples/tangent.png --format sketch
	$(BIN)/geotrace solve examples/tangent.png "PA is tangent to circle O at A. Find PB."

test: $(VENV)/.dev
	$(BIN)/pytest $(ARGS)

demo: $(VENV)/.all
	$(BIN)/geotrace demo

install: $(VENV)/.all

# After a checkpoint or its results.json has changed.
cards: $(VENV)/.base
	$(BIN)/python -m geotrace.model_cards

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

wheel-test: $(VENV)/.dev
	PYTHON="$(abspath $(BIN))/python" bash .ci/wheel-test

$(VENV)/.base: pyproject.toml
	$(PYTHON) .ci/bootstrap.py $(VENV) --editable .
	@touch $@

$(VENV)/.all $(VENV)/.dev: $(VENV)/.%: pyproject.toml
	$(PYTHON) .ci/bootstrap.py $(VENV) --editable ".[$*]"
	@touch $@ $(VENV)/.all $(VENV)/.base
