# Wang and Tan's ablation, and the study of generators and filters. When make is run again, it goes on where it was.

TABLE := runs/detector-table
TABLE_RECIPES := benchmarks/recipes
ROWS := base filtering pairwise both
STUDIED := rules back-translation mined unfiltered distance fluency similarity all-filters
TABLE_RUNS := $(ROWS) paper-network $(addprefix study-,real real-again $(STUDIED))

from_start = $(BIN)/gec train-detector --init $(TABLE)/start -o $(@D) --recipe $(TABLE_RECIPES)/$(1).toml
from_corrections = mkdir -p $(TABLE) && $(BIN)/gec synthesize $(LEARNERS) -o $@
# Any fixed file will do as shuf's seed.
draw = shuf -n $(1) --random-source=$(GEC_DATA)/native/wikipedia.txt.xz

.PHONY: detector-table
.SECONDARY: $(foreach data,$(STUDIED),$(TABLE)/$(data).jsonl $(TABLE)/$(data).study.jsonl)

detector-table: $(TABLE_RUNS:%=$(TABLE)/%/manifest.json) | $(READY)  ## Redo the tables of docs/pairwise.md
	$(BIN)/python benchmarks/detector_table.py --data $(GEC_DATA) --runs $(TABLE)

# Models

$(TABLE)/start/manifest.json: | $(READY)
	$(BIN)/gec train-detector --recipe $(TABLE_RECIPES)/start.toml -o $(@D)

$(TABLE)/base/manifest.json $(TABLE)/pairwise/manifest.json: $(TABLE)/unfiltered.row.jsonl
$(TABLE)/filtering/manifest.json $(TABLE)/both/manifest.json: $(TABLE)/all-filters.row.jsonl
$(ROWS:%=$(TABLE)/%/manifest.json): $(TABLE)/%/manifest.json: $(TABLE)/start/manifest.json
	$(call from_start,$*)

$(TABLE)/paper-network/manifest.json: $(TABLE)/all-filters.row.jsonl
	$(BIN)/gec train-detector --recipe $(TABLE_RECIPES)/paper-network.toml -o $(@D)

$(TABLE)/study-real/manifest.json: $(TABLE)/start/manifest.json
	$(call from_start,study) $(LEARNERS)

$(TABLE)/study-real-again/manifest.json: $(TABLE)/start/manifest.json
	$(call from_start,study) $(LEARNERS) --seed 4

$(TABLE)/study-%/manifest.json: $(TABLE)/%.study.jsonl $(TABLE)/start/manifest.json
	$(call from_start,study) $<

# Synthetic errors, put into the learners' corrected sentences as in the paper

$(TABLE)/back-translator/back-translator.json: | $(READY)
	$(BIN)/gec train-back-translator $(LEARNERS) --subwords 280000 -o $(@D)

$(TABLE)/back-translation.jsonl: $(TABLE)/back-translator/back-translator.json
	$(from_corrections) --generator back-translation --back-translator $(<D) --lines-per-file 2500

$(TABLE)/rules.jsonl: | $(READY)
	$(from_corrections) --generator rules --lines-per-file 6000

$(TABLE)/mined.jsonl: | $(READY)
	$(from_corrections) $(addprefix --learners ,$(LEARNERS)) --lines-per-file 2000 \
		--misspellings $(GEC_DATA)/spelling/toefl-spell.tsv --misspellings $(GEC_DATA)/spelling/wikipedia.tsv

$(TABLE)/unfiltered.jsonl: $(TABLE)/rules.jsonl $(TABLE)/back-translation.jsonl
	for file in $^; do $(call draw,5000) $$file; done > $@

$(TABLE)/lm.binary: | $(READY) $(BIN)/lmplz
	$(BIN)/pip install -q -e '.[lm]'
	$(BIN)/gec train-lm $(sort $(wildcard $(GEC_DATA)/native/*.txt.xz)) --lines-per-file 40000 \
		$(addprefix --exclude ,$(LEARNERS)) -o $(TABLE)

$(TABLE)/distance.jsonl $(TABLE)/similarity.jsonl: $(TABLE)/%.jsonl: $(TABLE)/unfiltered.jsonl
	$(BIN)/gec filter-clusters $< --filter $* -o $@

$(TABLE)/fluency.jsonl: $(TABLE)/unfiltered.jsonl $(TABLE)/lm.binary
	$(BIN)/gec filter-clusters $< --filter fluency --lm $(TABLE) -o $@

$(TABLE)/all-filters.jsonl: $(TABLE)/fluency.jsonl
	$(BIN)/gec filter-clusters $< --filter distance --filter similarity -o $@

# Runs that are compared get the same number of clusters, filtered or not.
$(TABLE)/%.row.jsonl: $(TABLE)/%.jsonl
	$(call draw,2600) $< > $@

$(TABLE)/%.study.jsonl: $(TABLE)/%.jsonl
	$(call draw,1100) $< > $@
