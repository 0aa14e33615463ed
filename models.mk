# Builds models from open corpora; models/README.md has the stages. A killed stage resumes when make is run again.

OPEN := $(shell grep -v '^\#' models/open-corpora.tsv | cut -f1)
# Its argument, if all of it may be used commercially.
open = $(if $(filter-out $(OPEN) $(OPEN:%=$(GEC_DATA)/%),$(1)),$(error not on the open list: \
	$(filter-out $(OPEN) $(OPEN:%=$(GEC_DATA)/%),$(1))),$(1))
in_data = $(foreach name,$(1),$(if $(filter runs/% data/%,$(name)),$(name),$(GEC_DATA)/$(name)))
corpora_of = $(call in_data,$(shell sed -n 's/.*corpus *= *"\([^"]*\)".*/\1/p' $(1)))
dev_of = $(filter runs/%,$(shell sed -n '/^dev/s/[]",[]/ /gp' $(1)))
# A recipe and the corpora that it names.
recipe = $(1) $(call corpora_of,$(1)) $(call dev_of,$(1))
open_recipe = $(1) $(call open,$(call corpora_of,$(1))) $(call dev_of,$(1))
native = $(1:%=$(GEC_DATA)/native/%.txt.xz)

train = $(BIN)/gec train-detector --recipe $< -o $(@D)
prepare = mkdir -p $(@D) && $(BIN)/python -m gec_cli.training.preparing
export_to = $(BIN)/gec export $(<D) -o $(1) --calibration runs/open/history-train.tsv --calibration runs/open/everyday.tsv
let_rest = $(BIN)/gec export $(1) -o $(1) --rounded-as $(1) --rest-after $(2) $(TYPICAL:%=--calibration %)

# None of these is a dev or test repository of history/.
MANUALS := python3.11-doc postgresql-doc-15 git-doc python-django-doc debian-policy sqlite3-doc r-doc-html sphinx-doc \
	developers-reference python-sqlalchemy-doc octave-doc postfix-doc nodejs-doc gnuplot-doc llvm-14-doc python-scipy-doc \
	exim4-doc-html gnu-standards gettext-doc python-sklearn-doc python-statsmodels-doc python-sympy-doc \
	python-pandas-doc python-skimage-doc maxima-doc
WRITTEN := data/written-learners.tsv data/written-theses.tsv
MINED := runs/open/history-train.tsv runs/open/realec-train.tsv data/everyday-essays.tsv data/everyday-academic.tsv $(WRITTEN)
TYPICAL := runs/open/history-train.tsv runs/open/history-train-settled.tsv runs/open/realec-train.tsv $(WRITTEN)
MISSPELLINGS := $(call in_data,spelling/codespell.tsv spelling/toefl-spell.tsv spelling/wikipedia.tsv)
PROSE := $(call native,wikipedia openstax opensource_com tatoeba standardebooks oanc_reports oanc_travel_nonfiction \
	us_speeches medquad 18f guides uk_hansard onestopenglish) runs/open/manuals.txt \
	$(GEC_DATA)/history/train.settled.txt.xz $(MINED)
OPEN_DEV := runs/open/history-dev-mixed.tsv runs/open/realec-dev.tsv data/written-dev.tsv
LEARNERS := $(call in_data,fce/train.m2 wi/train.A.m2 wi/train.B.m2 wi/train.C.m2)
LEARNERS_DEV := $(call in_data,wi/dev.m2 fce/dev.m2 conll/test2013.m2 cweb/dev.G.m2 cweb/dev.S.m2)

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: model-default model-fast model-learners

models: model-fast model-default model-learners  ## Replaces the shipped networks, and keeps the classifiers

model-fast: runs/fast/manifest.json $(call open,$(OPEN_DEV))
	$(call export_to,models/fast)
	$(BIN)/gec tune models/fast $(OPEN_DEV)

model-default: runs/default/manifest.json $(call open,$(OPEN_DEV) $(TYPICAL))
	$(call export_to,models/default)
	$(BIN)/gec tune models/default --screen fast $(OPEN_DEV)
	$(call let_rest,models/default,7)

model-learners: runs/learners/manifest.json $(TYPICAL)
	$(call export_to,models/learners)
	$(BIN)/gec tune models/learners --screen fast $(LEARNERS_DEV)
	$(call let_rest,models/learners,7)

# Training

runs/pretrained-teacher/manifest.json: $(call open_recipe,models/recipes/default-1-teacher.toml) | $(READY)
	$(train)

runs/teacher/manifest.json: $(call open_recipe,models/recipes/default-2-teacher.toml) runs/pretrained-teacher/manifest.json
	$(train) --init runs/pretrained-teacher

runs/distilled/manifest.json: $(call open_recipe,models/recipes/default-3-distil.toml) runs/teacher/manifest.json
	$(train)

runs/default/manifest.json: $(call open_recipe,models/recipes/default-4-real.toml) runs/distilled/manifest.json
	$(train) --init runs/distilled

runs/fast-distilled/manifest.json: $(call open_recipe,models/recipes/fast-1-distil.toml) runs/distilled/manifest.json
	$(train)

runs/fast/manifest.json: $(call open_recipe,models/recipes/fast-2-real.toml) runs/fast-distilled/manifest.json \
		runs/default/manifest.json
	$(train) --init runs/fast-distilled

runs/learners-teacher/manifest.json: $(call recipe,models/recipes/learners-1-teacher.toml) runs/teacher/manifest.json
	$(train) --init runs/teacher

runs/learners/manifest.json: $(call recipe,models/recipes/learners-2-distil.toml) runs/learners-teacher/manifest.json \
		runs/default/manifest.json
	$(train) --init runs/default

# Synthetic errors

synthesize = $(BIN)/gec synthesize -o $@ $(MISSPELLINGS:%=--misspellings %) $(1:%=--learners %)
SYNTHESIS_SOURCES := $(call open,$(PROSE) $(MISSPELLINGS))

runs/open/synthetic-teacher.jsonl: $(SYNTHESIS_SOURCES) | $(READY)
	$(call synthesize,$(MINED)) --seed 1 --lines-per-file 130000 $(PROSE)

runs/open/synthetic-student.jsonl: $(SYNTHESIS_SOURCES) | $(READY)
	$(call synthesize,$(MINED)) --seed 2 --lines-per-file 300000 --versions 2 $(PROSE)

runs/open/synthetic-small.jsonl: $(SYNTHESIS_SOURCES) | $(READY)
	$(call synthesize,$(MINED)) --seed 3 --lines-per-file 10000 $(PROSE)

runs/synthetic-learners.jsonl: $(SYNTHESIS_SOURCES) $(LEARNERS) | $(READY)
	$(call synthesize,$(LEARNERS)) --seed 4 --lines-per-file 20000 $(PROSE) $(LEARNERS)

# Corpora. Whatever is made in runs/open/ comes from the open list alone.

runs/open/history-train.tsv: $(call open,$(GEC_DATA)/history/train.tsv.xz) | $(READY)
	$(prepare) history $< > $@

runs/open/history-unsure.tsv: $(call open,$(GEC_DATA)/history/train.tsv.xz) | $(READY)
	$(prepare) history --unsure $< > $@

runs/open/history-dev.tsv: $(call open,$(GEC_DATA)/history/dev.tsv) | $(READY)
	$(prepare) history $< > $@

runs/open/history-train-settled.tsv: $(call open,$(GEC_DATA)/history/train.settled.txt.xz)
	mkdir -p $(@D) && xzcat $< | sed 's/.*/&\t&/' > $@

runs/open/history-dev-mixed.tsv: $(call open,$(GEC_DATA)/history/dev.settled.txt runs/open/history-dev.tsv)
	sed 's/.*/&\t&/' $< | cat - runs/open/history-dev.tsv > $@

runs/open/realec-%.tsv: $(call open,$(GEC_DATA)/realec/unlabelled.txt data/realec-%.edits) | $(READY)
	$(prepare) edited $^ > $@

runs/open/everyday.tsv: $(call open,$(filter-out %-dev.tsv,$(sort $(wildcard data/everyday-*.tsv))))
	mkdir -p $(@D) && cat $^ > $@

runs/open/manuals.txt: $(call open,$(MANUALS:%=runs/manuals/%)) | $(READY)
	mkdir -p $(@D) && $(BIN)/python -m gec_cli.training.manuals 130000 $^ > $@

# Debian 12's documentation packages, unpacked and not installed.
runs/manuals/%:
	mkdir -p $(@D) && cd $(@D) && apt-get download $* && dpkg -x $*_*.deb $* && rm $*_*.deb

runs/technical-test.txt: $(addprefix runs/manuals/,cmake-doc python-pytest-doc zsh-doc) | $(READY)
	$(BIN)/python -m gec_cli.training.manuals 10000 $^ > $@
