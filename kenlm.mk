# pip's kenlm only reads models. The programs that make them are built from its source distribution, with CMake and
# Boost. On Debian: apt install cmake g++ libboost-{program-options,system,thread,test}-dev

KENLM_VERSION := 0.3.0
KENLM_BUILD := build/kenlm
KENLM_FLAGS ?= -O2
LM_READY := $(VENV)/.lm-ready

.PHONY: lmplz lm-extra

lmplz: $(BIN)/lmplz  ## Build KenLM's lmplz and build_binary into the virtual environment

lm-extra: $(LM_READY)  ## Build its Python module, for the fluency filter

$(KENLM_BUILD)/setup.py: | $(VENV)/pyvenv.cfg
	$(BIN)/pip download -q --no-deps --no-binary kenlm -d $(KENLM_BUILD) kenlm==$(KENLM_VERSION)
	tar xzf $(KENLM_BUILD)/kenlm-$(KENLM_VERSION).tar.gz -C $(KENLM_BUILD) --strip-components 1

# The C++ that comes with its Python module is too old for Python 3.14, so Cython writes it again.
# Its setup.py would also compile everything into a standalone library, which the module does not use.
$(LM_READY): | $(KENLM_BUILD)/setup.py
	$(INSTALLER) cython
	: > $(KENLM_BUILD)/python/BuildStandalone.cmake
	cd $(KENLM_BUILD) && $(BIN)/cython --cplus -I python python/kenlm.pyx && $(INSTALLER) .
	touch $@

$(BIN)/lmplz: | $(KENLM_BUILD)/setup.py
	cmake -S $(KENLM_BUILD) -B $(KENLM_BUILD)/objects --log-level WARNING -DENABLE_INTERPOLATE=OFF \
		-DCMAKE_CXX_FLAGS_RELEASE='$(KENLM_FLAGS) -DNDEBUG -w'
	cmake --build $(KENLM_BUILD)/objects --parallel $(shell getconf _NPROCESSORS_ONLN) --target lmplz build_binary
	cp $(KENLM_BUILD)/objects/bin/build_binary $(KENLM_BUILD)/objects/bin/lmplz $(BIN)

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)
