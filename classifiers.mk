.PHONY: classifiers classifier-tables

CLASSIFIER_LEARNERS := $(addprefix $(GEC_DATA)/,wi/train.A.m2 wi/train.B.m2 wi/train.C.m2 fce/train.m2)

classifiers: $(READY)  ## Rebuild the word classes and the shipped classifiers
	$(BIN)/gec train-awc $(sort $(wildcard $(GEC_DATA)/native/*.txt.xz)) --min-count 10 --jobs 1 \
		-o lexicons/word-classes.tsv
	$(BIN)/gec train-classifier $(CLASSIFIER_LEARNERS) --native $(GEC_DATA)/native --lines-per-file 200000 \
		--dev $(GEC_DATA)/conll/test2013.m2 -o models/default

classifier-tables: runs/tagger/tagger.pt | $(READY)  ## Redo the paper's tables of slots and features
	$(BIN)/python benchmarks/classifier_tables.py --data $(GEC_DATA) --tagger runs

runs/tagger/tagger.pt: | $(READY)
	$(BIN)/gec train-tagger $(GEC_DATA)/treebank/en_ewt-ud-train.conllu \
		--dev $(GEC_DATA)/treebank/en_ewt-ud-dev.conllu --steps 600 -o runs
