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

# The network's settings, with the data and the length of the +both row.
$(TABLE)/paper-network/manifest.json: $(TABLE)/all-filters.row.jsonl
	sed -n '/^subwords/p; /^data/,$$p' $(TABLE_RECIPES)/both.toml | cat - $(TABLE_RECIPES)/paper-network.toml > $(@D).toml
	$(BIN)/gec train-detector --recipe $(@D).toml -o $(@D)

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
	$(from_corrections) --generator back-translation --back-translator $(<D) --lines-per-file 1300

$(TABLE)/rules.jsonl: | $(READY)
	$(from_corrections) --generator rules --lines-per-file 3000

$(TABLE)/mined.jsonl: | $(READY)
	$(from_corrections) $(addprefix --learners ,$(LEARNERS)) --lines-per-file 1000 \
		--misspellings $(GEC_DATA)/spelling/toefl-spell.tsv --misspellings $(GEC_DATA)/spelling/wikipedia.tsv

$(TABLE)/unfiltered.jsonl: $(TABLE)/rules.jsonl $(TABLE)/back-translation.jsonl
	for file in $^; do $(call draw,3000) $$file; done > $@

$(TABLE)/lm.binary: | $(READY) $(BIN)/lmplz $(LM_READY)
	$(BIN)/gec train-lm $(call native,simplewiki tatoeba openstax opensource_com us_speeches standardebooks) \
		--lines-per-file 15000 --memory 300 -o $(TABLE)

$(TABLE)/distance.jsonl $(TABLE)/similarity.jsonl: $(TABLE)/%.jsonl: $(TABLE)/unfiltered.jsonl
	$(BIN)/gec filter-clusters $< --filter $* -o $@

$(TABLE)/fluency.jsonl: $(TABLE)/unfiltered.jsonl $(TABLE)/lm.binary
	$(BIN)/gec filter-clusters $< --filter fluency --lm $(TABLE) -o $@

$(TABLE)/all-filters.jsonl: $(TABLE)/fluency.jsonl
	$(BIN)/gec filter-clusters $< --filter distance --filter similarity -o $@

# Runs that are compared get the same number of clusters, filtered or not.
$(TABLE)/%.row.jsonl: $(TABLE)/%.jsonl
	$(call draw,900) $< > $@

$(TABLE)/%.study.jsonl: $(TABLE)/%.jsonl
	$(call draw,750) $< > $@
