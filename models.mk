# Rebuilds the default model's network in runs/, stage by stage. A killed stage resumes when make is run again.

RECIPES := models/default
LEARNERS := $(addprefix $(GEC_DATA)/,fce/train.m2 wi/train.A.m2 wi/train.B.m2 wi/train.C.m2)
DEV := $(addprefix $(GEC_DATA)/,wi/dev.m2 fce/dev.m2 conll/test2013.m2 cweb/dev.G.m2 cweb/dev.S.m2)
native = $(foreach genre,$(1),$(GEC_DATA)/native/$(genre).txt.xz)
train = $(BIN)/gec train-detector --recipe $(RECIPES)/recipe-$(1).toml -o $(@D)
synthesize = mkdir -p runs && $(BIN)/gec synthesize $(addprefix --learners ,$(LEARNERS)) -o $@ \
	--misspellings $(GEC_DATA)/spelling/toefl-spell.tsv --misspellings $(GEC_DATA)/spelling/wikipedia.tsv
EDITED := wikipedia openstax opensource_com oanc_reports oanc_travel_nonfiction medquad 18f guides \
	onestopenglish standardebooks us_speeches uk_hansard

.DELETE_ON_ERROR:

models: runs/stage-4/manifest.json  ## Replaces the network in models/default, and keeps its classifiers
	$(BIN)/gec export runs/stage-4 -o models/default \
		$(addprefix --calibration ,$(GEC_DATA)/wi/train.B.m2 $(GEC_DATA)/fce/train.m2 runs/edited.tsv)
	$(BIN)/gec tune models/default $(DEV)

runs/stage-1/manifest.json: | $(READY)
	$(call train,1-learners)

runs/stage-2/manifest.json: runs/stage-1/manifest.json runs/synthetic-2.jsonl
	$(call train,2-synthetic) --init runs/stage-1

runs/stage-3/manifest.json: runs/stage-2/manifest.json runs/synthetic-3.jsonl
	$(call train,3-synthetic) --init runs/stage-2

runs/stage-4/manifest.json: runs/stage-3/manifest.json runs/synthetic-4.jsonl runs/edited.tsv runs/hard-negatives.tsv
	$(call train,4-final) --init runs/stage-3

# A genre that is named twice counts double.
runs/synthetic-2.jsonl: | $(READY)
	$(synthesize) --seed 2 --lines-per-file 10000 \
		$(sort $(wildcard $(GEC_DATA)/native/*.xz)) $(call native,tatoeba opensource_com)

runs/synthetic-3.jsonl: | $(READY)
	$(synthesize) --seed 3 --lines-per-file 13000 $(call native,wikipedia openstax opensource_com \
		oanc_reports oanc_travel_nonfiction tatoeba tatoeba us_speeches standardebooks)

runs/synthetic-4.jsonl: | $(READY)
	$(synthesize) --seed 4 --lines-per-file 8000 $(call native,wikipedia openstax opensource_com \
		oanc_reports tatoeba tatoeba 18f medquad us_speeches)

runs/edited.txt:
	mkdir -p runs
	for file in $(call native,$(EDITED)); do \
		xzcat $$file | awk 'NF <= 40 && !/\t/' | shuf -n 2500 --random-source=$(call native,wikipedia); \
	done > $@

runs/edited.tsv: runs/edited.txt
	paste $< $< > $@

# Edited sentences that stage 2 would change, each labelled as correct.
runs/hard-negatives.tsv: runs/edited.txt runs/stage-2/manifest.json
	$(BIN)/gec export runs/stage-2 -o runs/stage-2-int8
	$(BIN)/gec correct --model runs/stage-2-int8 --lines --threshold 0.35 --unsafe-fixes $< -o runs/edited.out
	paste $< runs/edited.out | awk -F'\t' '$$1 != $$2 { print $$1 FS $$1 }' > $@
