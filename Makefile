VENV ?= .venv
BIN := $(abspath $(VENV))/bin
READY := $(VENV)/.ready
GEC_DATA ?= ../shared/data
FILE ?= examples/essay.txt
export GEC_DATA

.PHONY: run test lint models accuracy speed lexicons

run: $(BIN)/gec  ## Correct FILE
	@$(BIN)/gec correct "$(FILE)"

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

accuracy: $(READY)  ## Score the shipped model on the test sets
	$(BIN)/python benchmarks/accuracy.py

speed: $(READY)  ## On an idle machine
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/servers.py

SCOWL ?= /usr/share/dict/scowl
lexicons: $(READY)
	$(BIN)/python -m gec_cli.training.lexicons $(SCOWL) $(GEC_DATA)/native lexicons

$(BIN)/gec:
	@python3 -m venv $(VENV)
	@$(BIN)/pip install -q -e . >&2

$(READY): pyproject.toml setup.py | $(BIN)/gec
	$(BIN)/pip install -q torch==2.13.0
	$(BIN)/pip install -q -e '.[train,eval,lsp,serve,cluster,dev]'
	touch $@

include models.mk classifiers.mk kenlm.mk detector-table.mk
