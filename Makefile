# The Pythons that requirements.txt supports. To choose one: make PYTHON=python3.12 ...
OLDEST := 11
NEWEST := 15
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
COLAB := build/colab
ENGINE_TESTS := tests/test_scoring.py $(patsubst %,tests/engine/test_%.py,measures greedy search goals)

.PHONY: reproduce test test-full test-oldest-numba test-bounds lint lab book data bench proofs

reproduce: $(READY)
	$(BIN)/wordle-lab reproduce

test: $(READY)
	$(BIN)/pytest -n 2

test-full: test $(COLAB)/ready
	$(MAKE) -j2 test-oldest-numba test-bounds
	WORDLE_LAB_COLAB=$(COLAB)/bin/python $(BIN)/pytest -m slow -n 2

# Colab has the oldest numba that we support. Its kernels, and those that check their bounds, get
# caches of their own, as numba would not tell them from the usual ones.
test-oldest-numba: $(COLAB)/ready
	NUMBA_CACHE_DIR="$$PWD/build/colab-kernels" $(COLAB)/bin/python -m pytest -q -o addopts= -m "not slow" $(ENGINE_TESTS)

test-bounds: $(READY)
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR="$$PWD/build/checked-kernels" $(BIN)/pytest -q $(ENGINE_TESTS)

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lab: $(READY)
	$(BIN)/jupyter lab notebooks/00_start_here.ipynb --ServerApp.root_dir=.

book: $(READY)
	$(BIN)/python -m book

data: $(READY)
	$(BIN)/wordle-lab data

# Work out again every table that a notebook reads from data/results/stored/.
proofs: $(READY)
	WORDLE_LAB_STORE=check $(BIN)/wordle-lab reproduce --out build/proofs $(shell grep -l '"@stored' notebooks/*.ipynb)

bench: $(READY)
	$(BIN)/python benchmarks/run.py $(ARGS)

# The project is installed in a second step, as on Colab, so that a test can see what it upgraded.
$(COLAB)/ready: tests/colab.txt pyproject.toml
	$(PYTHON) -m venv --clear $(COLAB)
	$(COLAB)/bin/python -m pip install --quiet -r tests/colab.txt
	$(COLAB)/bin/python -m pip install --quiet -e . pytest hypothesis
	touch $@

# A virtual environment is also stale once its checkout has moved.
ifneq ($(shell cat $(READY) 2>/dev/null),$(CURDIR))
.PHONY: $(READY)
endif

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; (3, $(OLDEST)) <= sys.version_info[:2] <= (3, $(NEWEST)) or sys.exit("wordle-lab needs Python 3.$(OLDEST) to 3.$(NEWEST), not %s. Try: make PYTHON=python3.$(OLDEST)" % sys.version.split()[0])'
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	pwd -P > $@
