PYTHON ?= python$(shell cat .python-version)
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
READY := $(VENV)/.ready
GEC_DATA ?= ../shared/data
FILE ?= examples/essay.txt
export GEC_DATA

.PHONY: run test lint models accuracy bench speed lexicons

run: $(BIN)/gec  ## Correct FILE
	@$(BIN)/gec correct "$(FILE)"

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

MODEL ?= default
accuracy: $(READY) runs/technical-test.txt  ## Score MODEL on the test sets
	$(BIN)/python benchmarks/accuracy.py --model $(MODEL) --technical runs/technical-test.txt
	$(BIN)/python benchmarks/harm.py dev --model $(MODEL)
	$(BIN)/python benchmarks/harm.py test --model $(MODEL)

bench speed: $(READY)  ## On an idle machine; PARTS="start essays" runs only those
	$(BIN)/pip install -q -e '.[bench]'
	$(BIN)/python benchmarks/speed.py $(PARTS)

SCOWL ?= /usr/share/dict/scowl
lexicons: $(READY)
	$(BIN)/python -m gec_cli.training.lexicons $(SCOWL) $(GEC_DATA)/native lexicons

$(BIN)/gec:
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/pip install -q -e . >&2

$(READY): pyproject.toml setup.py | $(BIN)/gec
	$(BIN)/pip install -q torch==2.13.0
	$(BIN)/pip install -q -e '.[train,eval,lsp,serve,cluster,dev]'
	touch $@

include models.mk classifiers.mk kenlm.mk detector-table.mk
