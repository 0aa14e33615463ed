# Wang and Tan's ablation of the pair loss. When make is run again, it goes on where it was.

TABLE := runs/detector-table
TABLE_RUNS := base-1 base-2 pairwise-1 pairwise-2

.PHONY: detector-table

detector-table: $(TABLE_RUNS:%=$(TABLE)/%/manifest.json) | $(READY)  ## Redo the table of docs/pairwise.md
	$(BIN)/python benchmarks/detector_table.py --data $(GEC_DATA) --runs $(TABLE)

$(TABLE)/base-%/manifest.json: $(call recipe,benchmarks/recipes/base.toml) | $(READY)
	$(train) --seed $*

$(TABLE)/pairwise-%/manifest.json: $(call recipe,benchmarks/recipes/pairwise.toml) | $(READY)
	$(train) --seed $*
