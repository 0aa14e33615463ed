.PHONY: classifiers word-classes classifier-tables

CONFUSION_SETS := articles prepositions affect-effect an-and except-expect fewer-less form-from if-in-is-it know-now \
	lose-loose many-much of-off on-one percent-percentage principal-principle their-there to-too use-user \
	were-where you-your
CLASSIFIER_PAIRS := runs/open/history-train.tsv runs/open/realec-train.tsv runs/open/everyday.tsv
CLASSIFIER_PROSE := $(call native,wikipedia openstax opensource_com tatoeba standardebooks oanc_reports \
	oanc_travel_nonfiction us_speeches medquad 18f guides uk_hansard onestopenglish) \
	runs/open/classifier-manuals.txt $(GEC_DATA)/history/train.settled.txt.xz
CLASSIFIER_MANUALS := debian-policy git-doc llvm-14-doc nodejs-doc octave-doc postgresql-doc-15 python-django-doc \
	python-sklearn-doc
CLASSIFIER_DEV := runs/open/classifier-dev.tsv

classifiers: $(call open,$(CLASSIFIER_PAIRS) $(CLASSIFIER_PROSE) $(CLASSIFIER_DEV)) | $(READY)  ## Rebuild the shipped classifiers
	$(BIN)/gec train-classifier $(CLASSIFIER_PAIRS) $(CLASSIFIER_PROSE:%=--native %) --lines-per-file 50000 \
		$(CONFUSION_SETS:%=--set %) --max-features 130000 --dev $(CLASSIFIER_DEV) -o models/default

runs/open/classifier-manuals.txt: $(call open,$(CLASSIFIER_MANUALS:%=runs/manuals/%)) | $(READY)
	mkdir -p $(@D) && $(BIN)/python -m gec_cli.training.manuals 130000 $^ > $@

$(CLASSIFIER_DEV): $(call open,runs/open/history-dev-mixed.tsv runs/open/realec-dev.tsv)
	cat $^ > $@

# The shipped file was made with these settings by gensim's word2vec, so this gives like classes but not the same.
word-classes: $(call open,$(sort $(wildcard $(GEC_DATA)/native/*.txt.xz))) | $(READY)  ## Replace the word classes
	$(BIN)/gec train-awc $^ --min-count 10 --jobs 1 -o lexicons/word-classes.tsv

classifier-tables: runs/tagger/tagger.pt | $(READY)  ## Redo the paper's tables of slots and features
	$(BIN)/python benchmarks/classifier_tables.py --data $(GEC_DATA) --tagger runs

runs/tagger/tagger.pt: | $(READY)
	$(BIN)/gec train-tagger $(GEC_DATA)/treebank/en_ewt-ud-train.conllu \
		--dev $(GEC_DATA)/treebank/en_ewt-ud-dev.conllu --steps 600 -o runs
