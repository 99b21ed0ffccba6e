# Each fuzz_NAME.c is a libFuzzer target that starts from the files in seeds/NAME/ and tries the words
# of numbers.dict and of any NAME.dict. What it learns and finds is kept in $(BUILD)/fuzz/corpus/ and
# findings/. To see an input's messages, give its whole path to $(BUILD)/fuzz/tests/fuzz_NAME.
#
#   make fuzz                                    ten minutes of each
#   make fuzz ONLY=scenario SECONDS_EACH=60      ONLY also takes a path prefix, as for tests

FUZZ_PACKAGES := clang libclang-rt-dev
SECONDS_EACH ?= 600
FUZZERS := $(filter $(if $(ONLY),$(addsuffix %,$(ONLY) $(addprefix tests/fuzz/fuzz_,$(ONLY))),%),\
	$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_NAMES := $(FUZZERS:tests/fuzz/fuzz_%.c=%)

# A target that calls code which no library exports names it: `$(BUILD)/tests/fuzz_NAME: OBJECTS`.
$(BUILD)/tests/fuzz_arithmetic: $(call objects,sdk/internal/text/arithmetic.c)

# One that runs a program in its own process gets that program's `main` as `program_main`.
$(OBJ)/tools/%/program_main.o: $(OBJ)/tools/%/main.o
	$(call SAY,CP) objcopy --redefine-sym main=program_main $< $@
program_objects = $(patsubst %/main.o,%/program_main.o,$(call objects,$(wildcard tools/$(1)/*.c))) \
	$(call objects,tools/common/paths.c)
$(BUILD)/tests/fuzz_moordyn: $(call program_objects,fhsim_import)
$(BUILD)/tests/fuzz_sweep: $(call program_objects,fhsim_design) $(call objects,tools/common/page.c \
	tools/fhsim_batch/cases.c tools/fhsim_batch/summary.c $(wildcard tools/common/sweep/*.c)) \
	| $(BUILD)/tests/design.html $(BUILD)/tests/sweep.html
$(BUILD)/tests/fuzz_sweep: private LIBS += -ljansson -lresolv

# Blank pages, which a program finds beside itself. The real ones would be a megabyte for each input.
$(BUILD)/tests/design.html $(BUILD)/tests/sweep.html:
	@mkdir -p $(@D) && echo '<!--data-->' > $@

# The unrolled SIMD loops read no input, and take minutes to compile with more than ASan.
ifneq ($(findstring fuzzer,$(SANITIZE)),)
$(foreach set,$(SIMD_SETS),$(OBJ)/%.$(set).o): SANITIZERS := -fsanitize=address
endif

$(BUILD)/tests/fuzz_%: private LIBS += -fsanitize=fuzzer -lcheck_pic -lsubunit -lrt -ldl
$(foreach name,$(FUZZ_NAMES),$(eval $(call program,$(BUILD)/tests/fuzz_$(name),\
	tests/fuzz/fuzz_$(name).c,$(call common,tests/fuzz) $(TEST_SUPPORT))))

# Clang's check of pointers stops at a loop over an empty list, as that adds 0 to a null pointer.
FUZZ_CFLAGS := -O1 -g1 -fno-sanitize=pointer-overflow

.PHONY: fuzz fuzz-run
fuzz:
	@$(INSTALL_PACKAGES) $(sort $(PACKAGES) $(TEST_PACKAGES) $(FUZZ_PACKAGES))
	@$(MAKE) fuzz-run BUILD=$(BUILD)/fuzz CC=clang CXX=clang++ CFLAGS='$(FUZZ_CFLAGS)' \
		CXXFLAGS='-O1 -g1' SANITIZE=address,undefined,fuzzer-no-link LDFLAGS=-Wl,-z,nodelete

# A made-up scenario must not open a socket or a window or call foreign code, so only plugins that
# compute or write results are built. They stay loaded, since libFuzzer holds on to their counters.
FUZZ_PLUGINS = $(filter-out $(LEFT_OUT) %/Network.so $(PLUGIN_ROOT)/simobjects/base/External/%,\
	$(filter $(addprefix $(PLUGIN_ROOT)/,FHSIM_DIR_IDENTIFIER plugins/% hydrodynamics/% \
	$(patsubst %,observerPlugins/%.so,FileOutput Statistics Console) \
	$(addsuffix /%,$(addprefix simobjects/,base environment fishery marine_elements maritime))),$(PRODUCTS)))

# The paths are absolute, since a target may enter a scratch folder.
fuzz-run: $(FUZZ_PLUGINS) $(FUZZ_NAMES:%=$(BUILD)/tests/fuzz_%)
	$(if $(FUZZ_NAMES),,$(error no fuzzer matches ONLY=$(ONLY)))
	@$(foreach name,$(FUZZ_NAMES),\
		mkdir -p $(BUILD)/corpus/$(name) $(BUILD)/findings && echo '  FUZZ $(name)' && \
		cat $(wildcard tests/fuzz/numbers.dict tests/fuzz/$(name).dict) > $(BUILD)/words.dict && \
		'$(abspath $(BUILD))/tests/fuzz_$(name)' -max_total_time=$(SECONDS_EACH) -timeout=60 \
			-verbosity=0 -close_fd_mask=3 -print_funcs=0 -print_final_stats=1 \
			-artifact_prefix='$(abspath $(BUILD))/findings/$(name)-' \
			-dict='$(abspath $(BUILD))/words.dict' \
			'$(abspath $(BUILD))/corpus/$(name)' '$(CURDIR)/tests/fuzz/seeds/$(name)' &&) true
