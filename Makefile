PYTHON ?= python$(shell cat .python-version)
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
READY := $(VENV)/.ready
INSTALLER ?= $(BIN)/pip install -q
GEC_DATA ?= ../shared/data
FILE ?= examples/essay.txt
export GEC_DATA

.PHONY: run test lint models accuracy bench speed lexicons

run: $(BIN)/gec  ## Correct FILE
	@$(BIN)/gec correct "$(FILE)"

# A file's tests share their fixtures, so each file goes to one worker.
test: $(READY)
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/gec correct --check --diff .

MODEL ?= default
accuracy: $(READY) runs/technical-test.txt  ## Score MODEL on the test sets
	$(BIN)/python benchmarks/accuracy.py --model $(MODEL) --technical runs/technical-test.txt
	$(BIN)/python benchmarks/harm.py dev --model $(MODEL)
	$(BIN)/python benchmarks/harm.py test --model $(MODEL)
	$(INSTALLER) -e '.[bench]'
	$(BIN)/python benchmarks/history.py test

bench speed: $(READY)  ## On an idle machine; PARTS="start essays" runs only those
	$(INSTALLER) -e '.[bench]'
	$(BIN)/python benchmarks/speed.py $(PARTS)

SCOWL ?= /usr/share/dict/scowl
LEXICON_MANUALS := debian-policy developers-reference exim4-doc-html gettext-doc git-doc gnu-standards \
	gnuplot-doc llvm-14-doc maxima-doc nodejs-doc octave-doc postfix-doc postgresql-doc-15 \
	python-django-doc python-pandas-doc python-scipy-doc python-skimage-doc python-sklearn-doc \
	python-sqlalchemy-doc python-statsmodels-doc python-sympy-doc python3.11-doc r-doc-html \
	sphinx-doc sqlite3-doc
lexicons: $(LEXICON_MANUALS:%=runs/lexicons/%.txt) | $(READY)
	for step in words vocabulary pairs modifiers speller; do \
		$(BIN)/python -m gec_cli.training.lexicons $$step $(SCOWL) $(GEC_DATA) lexicons $^ || exit; \
	done

runs/lexicons/%.txt: runs/manuals/% | $(READY)
	mkdir -p $(@D) && $(BIN)/python -m gec_cli.training.manuals 130000 $< > $@

$(BIN)/gec:
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALLER) -e . >&2

$(READY): pyproject.toml setup.py | $(BIN)/gec
	$(INSTALLER) torch==2.13.0
	$(INSTALLER) -e '.[train,eval,lsp,serve,cluster,dev]'
	touch $@

include models.mk classifiers.mk kenlm.mk detector-table.mk
