# Rebuilds both models' networks in runs/, stage by stage. A killed stage resumes when make is run again.

RECIPES := models/default
LEARNERS := $(addprefix $(GEC_DATA)/,fce/train.m2 wi/train.A.m2 wi/train.B.m2 wi/train.C.m2)
DEV := $(addprefix $(GEC_DATA)/,wi/dev.m2 fce/dev.m2 conll/test2013.m2 cweb/dev.G.m2 cweb/dev.S.m2)
native = $(foreach genre,$(1),$(GEC_DATA)/native/$(genre).txt.xz)
train = $(BIN)/gec train-detector --recipe $(RECIPES)/recipe-$(1).toml -o $(@D)
synthesize = mkdir -p runs && $(BIN)/gec synthesize $(addprefix --learners ,$(LEARNERS)) -o $@ \
	--misspellings $(GEC_DATA)/spelling/toefl-spell.tsv --misspellings $(GEC_DATA)/spelling/wikipedia.tsv
EDITED := wikipedia openstax opensource_com oanc_reports oanc_travel_nonfiction medquad 18f guides \
	onestopenglish standardebooks us_speeches uk_hansard

EVERYDAY := tatoeba standardebooks us_speeches opensource_com uk_hansard storybooks simplewiki commonvoice 18f
MANUALS := python3.11-doc postgresql-doc-15 git-doc python-django-doc debian-policy sqlite3-doc r-doc-html
MORE_MANUALS := sphinx-doc developers-reference python-sqlalchemy-doc octave-doc postfix-doc nodejs-doc \
	gnuplot-doc llvm-14-doc python-scipy-doc exim4-doc-html gnu-standards python-astropy-doc gettext-doc
DEV_MANUALS := bash-doc python-flask-doc cargo-doc
TEST_MANUALS := cmake-doc python-pytest-doc zsh-doc
sample_manuals = $(BIN)/python -m gec_cli.training.manuals $(1) $^ > $@
export_as = $(BIN)/gec export $(1) -o $(2) \
	$(addprefix --calibration ,$(GEC_DATA)/wi/train.B.m2 $(GEC_DATA)/fce/train.m2 runs/edited.tsv)
# Lines of the two files that are the same ($(1) is ==) or differ (!=), as the first file has them.
lines_that = paste $(2) $(3) | awk -F'\t' '$$1 $(1) $$2 { print $$1 }'
# The pairs of $< whose error the model of stages 4 and 7 does not surely fix.
missed = awk -F'\t' '$$1 != $$2' $< > $@.all && cut -f1 $@.all \
	| $(BIN)/gec correct --model runs/mean-4-7 --lines --threshold 0.6 | paste $@.all - \
	| awk -F'\t' -v OFS='\t' '$$2 != $$3 { print $$1, $$2 }' > $@
# Sentences of $(1) that the model $(2) changes at the threshold $(3), less those that it changes at $(4):
# published text has real errors too.
define false_alarms
$(BIN)/gec correct --model $(2) --lines --threshold $(3) --unsafe-fixes $(1) -o $@.out
$(call lines_that,!=,$(1),$@.out) > $@.changed
$(BIN)/gec correct --model $(2) --lines --threshold $(4) --unsafe-fixes $@.changed -o $@.out
$(call lines_that,==,$@.changed,$@.out) > $@
endef

.DELETE_ON_ERROR:
.PRECIOUS: runs/stage-%-int8/manifest.json

# Replaces both shipped networks, and keeps the default's classifiers.
# The thresholds that are set give up a little F0.5 on W&I for recall on fluency and detection benchmarks.
models: runs/stage-11-everyday/manifest.json runs/stage-11-learners/manifest.json runs/fast-5/manifest.json
	$(call export_as,runs/fast-5,models/fast) --rounded-as runs/fast-4-int8
	$(BIN)/gec tune models/fast --hold-out --set gate 0.25 --set edit 0.3 --set detect 0.45 $(DEV)
	$(call export_as,runs/stage-11-everyday,models/default) --average-with runs/stage-11-learners \
		--average-with runs/mean-9 --rounded-as runs/mean-9
	$(BIN)/gec tune models/default --hold-out --screen fast \
		--set edit 0.37 --set verify 0.33 --set comma 0.55 --set detect 0.49 --set screen 0.1 $(DEV)

runs/stage-1/manifest.json: | $(READY)
	$(call train,1-learners)

runs/stage-2/manifest.json: runs/stage-1/manifest.json runs/synthetic-2.jsonl
	$(call train,2-synthetic) --init runs/stage-1

runs/stage-3/manifest.json: runs/stage-2/manifest.json runs/synthetic-3.jsonl
	$(call train,3-synthetic) --init runs/stage-2

runs/stage-4/manifest.json: runs/stage-3/manifest.json runs/synthetic-4.jsonl runs/edited.tsv runs/hard-negatives.tsv
	$(call train,4-learners) --init runs/stage-3

runs/stage-5/manifest.json: runs/stage-4/manifest.json runs/synthetic-5.jsonl
	$(call train,5-synthetic) --init runs/stage-4

runs/stage-6/manifest.json: runs/stage-5/manifest.json runs/synthetic-6.jsonl runs/technical.tsv
	$(call train,6-technical) --init runs/stage-5

runs/stage-7/manifest.json: runs/stage-6/manifest.json runs/synthetic-7.jsonl runs/technical-negatives.tsv
	$(call train,7-final) --init runs/stage-6

runs/mean-4-7/manifest.json: runs/stage-7/manifest.json runs/fast-3-int8/manifest.json
	$(call export_as,runs/stage-7,$(@D)) --average-with runs/stage-4
	$(BIN)/gec tune $(@D) --hold-out --screen runs/fast-3-int8 $(DEV)

runs/stage-8/manifest.json: runs/everyday-missed.tsv runs/tempting.tsv runs/synthetic-8.jsonl
	$(call train,8-everyday) --init runs/mean-4-7

runs/stage-9-%/manifest.json: runs/stage-8/manifest.json runs/genres-missed.tsv
	$(call train,9-$*) --init runs/stage-8

runs/mean-9/manifest.json: runs/stage-9-everyday/manifest.json runs/stage-9-learners/manifest.json \
		runs/fast-4-int8/manifest.json
	$(call export_as,$(<D),$(@D)) --average-with runs/stage-9-learners \
		--average-with runs/mean-4-7 --rounded-as runs/mean-4-7
	$(BIN)/gec tune $(@D) --hold-out --screen runs/fast-4-int8 $(DEV)

runs/stage-10/manifest.json: runs/tempting-9.tsv runs/synthetic-10.jsonl
	$(call train,10-synthetic) --init runs/mean-9

runs/stage-11-%/manifest.json: runs/stage-10/manifest.json runs/synthetic-11.jsonl
	$(call train,11-$*) --init runs/stage-10

runs/fast-1/manifest.json: runs/stage-4-int8/manifest.json runs/student-taught.jsonl runs/student-labelled.jsonl
	$(BIN)/gec train-detector --recipe models/fast/recipe-1-distil.toml -o $(@D)

runs/fast-2/manifest.json: runs/fast-1/manifest.json
	$(BIN)/gec train-detector --recipe models/fast/recipe-2-narrow.toml --init runs/fast-1 -o $(@D)

runs/fast-3/manifest.json: runs/fast-2/manifest.json
	$(BIN)/gec train-detector --recipe models/fast/recipe-3-final.toml --init runs/fast-2 -o $(@D)

runs/fast-3-int8/manifest.json: runs/fast-3/manifest.json runs/edited.tsv
	$(call export_as,$(<D),$(@D))

runs/fast-4/manifest.json: runs/fast-3-int8/manifest.json runs/tempting.tsv runs/student-everyday.jsonl
	$(BIN)/gec train-detector --recipe models/fast/recipe-4-everyday.toml --init runs/fast-3-int8 -o $(@D)

runs/fast-4-int8/manifest.json: runs/fast-4/manifest.json
	$(call export_as,$(<D),$(@D)) --rounded-as runs/fast-3-int8

runs/fast-5/manifest.json: runs/fast-4-int8/manifest.json runs/tempting-9.tsv runs/synthetic-10.jsonl
	$(BIN)/gec train-detector --recipe models/fast/recipe-5-written.toml --init runs/fast-4-int8 -o $(@D)

runs/stage-%-int8/manifest.json: runs/stage-%/manifest.json runs/edited.tsv
	$(call export_as,$(<D),$(@D))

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

runs/synthetic-5.jsonl: | $(READY)
	$(synthesize) --seed 5 --lines-per-file 9000 $(call native,wikipedia simplewiki openstax opensource_com \
		oanc_reports oanc_travel_nonfiction tatoeba tatoeba us_speeches standardebooks uk_hansard onestopenglish)

runs/synthetic-6.jsonl: runs/technical.txt runs/rare-patterns.txt
	$(synthesize) --seed 6 --lines-per-file 26000 $^ $(call native,18f)

runs/synthetic-7.jsonl: runs/technical.txt runs/rare-patterns.txt
	$(synthesize) --seed 7 --lines-per-file 5000 $^ $(call native,wikipedia openstax opensource_com \
		tatoeba tatoeba us_speeches)

runs/synthetic-8.jsonl: runs/calm.txt runs/tempting.txt
	$(synthesize) --seed 8 --lines-per-file 20000 $^ runs/tempting.txt

runs/synthetic-10.jsonl: runs/technical.txt runs/rare-patterns.txt $(GEC_DATA)/wi/train.B.m2 \
		$(GEC_DATA)/wi/train.C.m2 data/everyday-essays.tsv
	$(synthesize) --seed 10 --lines-per-file 13000 $(call native,wikipedia openstax openstax opensource_com \
		oanc_reports oanc_travel_nonfiction tatoeba us_speeches uk_hansard onestopenglish medquad guides \
		standardebooks) $^

runs/synthetic-11.jsonl: runs/unseen.txt data/everyday-academic.tsv
	$(synthesize) --seed 14 --lines-per-file 8000 $(call native,wikipedia openstax opensource_com oanc_reports \
		tatoeba us_speeches 18f) $^

runs/student-everyday.jsonl: runs/calm.txt
	$(synthesize) --seed 13 --lines-per-file 9000 $(call native,openstax opensource_com oanc_reports \
		tatoeba tatoeba us_speeches standardebooks) $^

runs/student-taught.jsonl: runs/technical.txt runs/rare-patterns.txt
	$(synthesize) --seed 11 --lines-per-file 9000 $(call native,wikipedia openstax opensource_com \
		oanc_reports tatoeba tatoeba us_speeches 18f onestopenglish medquad) $^

runs/student-labelled.jsonl: runs/technical.txt
	$(synthesize) --seed 12 --lines-per-file 32000 $(call native,wikipedia simplewiki openstax opensource_com \
		oanc_reports oanc_travel_nonfiction tatoeba tatoeba us_speeches standardebooks uk_hansard) $^

runs/edited.txt:
	mkdir -p runs
	for file in $(call native,$(EDITED)); do \
		xzcat $$file | awk 'NF <= 40 && !/\t/' | shuf -n 2500 --random-source=$(call native,wikipedia); \
	done > $@

# Correct sentences, each labelled as such.
runs/%.tsv: runs/%.txt
	paste $< $< > $@

# Edited sentences that stage 2 would change.
runs/hard-negatives.txt: runs/edited.txt runs/stage-2-int8/manifest.json
	$(BIN)/gec correct --model runs/stage-2-int8 --lines --threshold 0.35 --unsafe-fixes $< -o runs/edited.out
	$(call lines_that,!=,$<,runs/edited.out) > $@

runs/technical-negatives.txt: runs/technical.txt runs/stage-4-int8/manifest.json
	shuf -n 16000 --random-source=$(call native,wikipedia) $< > $@.all
	$(call false_alarms,$@.all,runs/stage-4-int8,0.35,0.75)

# Manuals that no earlier stage has read, and more edited prose.
runs/unseen.txt: $(addprefix runs/manuals/,$(MORE_MANUALS)) | $(READY)
	$(call sample_manuals,25000).all
	awk 'NF <= 30' $@.all > $@
	for file in $(call native,$(EDITED)); do \
		xzcat $$file | awk 'NF <= 30 && !/\t/' | shuf -n 1000 --random-source=$(call native,openstax); \
	done >> $@

runs/tempting.txt: runs/unseen.txt runs/mean-4-7/manifest.json
	$(call false_alarms,$<,runs/mean-4-7,0.3,0.65)

runs/tempting-9.txt: runs/unseen.txt runs/mean-9/manifest.json
	$(call false_alarms,$<,runs/mean-9,0.3,0.65)

runs/calm.txt: runs/tempting.txt
	grep -vxFf $<.changed runs/unseen.txt > $@

runs/everyday-missed.tsv: data/everyday-train.tsv runs/mean-4-7/manifest.json
	$(missed)

runs/genres-missed.tsv: data/everyday-genres.tsv runs/mean-4-7/manifest.json
	$(missed)

# Debian 12's documentation packages, unpacked and not installed.
runs/manuals/%:
	mkdir -p $(@D) && cd $(@D) && apt-get download $* && dpkg -x $*_*.deb $* && rm $*_*.deb

runs/technical.txt: $(addprefix runs/manuals/,$(MANUALS)) | $(READY)
	$(call sample_manuals,70000)

runs/technical-dev.txt: $(addprefix runs/manuals/,$(DEV_MANUALS)) | $(READY)
	$(call sample_manuals,5000)

runs/technical-test.txt: $(addprefix runs/manuals/,$(TEST_MANUALS)) | $(READY)
	$(call sample_manuals,10000)

# Sites for slips that a random sample has too few of.
runs/rare-patterns.txt: models/default/rare-patterns.txt
	mkdir -p runs
	while read -r pattern; do \
		xzcat $(call native,$(EVERYDAY)) | LC_ALL=C grep -E "$$pattern" | awk 'NF <= 20' \
			| shuf -n 1500 --random-source=$(call native,wikipedia); \
	done < $< > $@
