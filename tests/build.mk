# Each test_*.c is a Check program, and each bench/bench_*.c a benchmark. A source under fixtures/
# is a plugin for the tests, at the same path below $(BUILD)/fixtures.
#
#   make test ONLY=tests/kernel/    the tests whose path starts so
#   make bench ONLY=tests/bench/bench_mooring

TEST_PACKAGES += check locales time
TESTS := $(filter $(addsuffix %,$(or $(ONLY),tests)),$(call find,tests,test_*.c))
TESTS := $(filter-out $(addsuffix %,$(EXCEPT)),$(TESTS))
BENCHMARKS := $(filter $(addsuffix %,$(or $(ONLY),tests)),$(wildcard tests/bench/bench_*.c))
FIXTURES := $(call find,$(wildcard tests/fixtures),*.c)
FIXTURE_PLUGINS := $(FIXTURES:tests/%.c=$(BUILD)/%.so)
TEST_SUPPORT := $(OBJ)/tests/support.a
TEST_PATHS := -Itests -I. -DSOURCE_DIR='"$(CURDIR)"' -DBUILD_DIR='"$(abspath $(BUILD))"'
LINT_INCLUDES += $(TEST_PATHS)

# tests/kernel/test_events.c is built as $(BUILD)/tests/kernel.test_events.
test_program = $(BUILD)/tests/$(subst /,.,$(1:tests/%.c=%))
TEST_PROGRAMS := $(foreach file,$(TESTS),$(call test_program,$(file)))
BENCH_PROGRAMS := $(foreach file,$(BENCHMARKS),$(call test_program,$(file)))

$(OBJ)/tests/%.o: INCLUDES += $(TEST_PATHS)
$(TEST_SUPPORT): $(call objects,$(wildcard tests/support/*.c))
$(TEST_PROGRAMS) $(BENCH_PROGRAMS): private LIBS += -lcheck_pic -lsubunit -lrt -ldl
$(foreach file,$(TESTS) $(BENCHMARKS),$(eval $(call program,$(call test_program,$(file)),$(file),\
	$(call common,$(patsubst %/,%,$(dir $(file)))) $(TEST_SUPPORT))))
$(foreach file,$(FIXTURES),$(eval $(call plugin,$(file:tests/%.c=$(BUILD)/%.so),$(file))))

.PHONY: test test-build test-threads bench bench-build
test-build: all $(FIXTURE_PLUGINS) $(TEST_PROGRAMS)
bench-build: all $(FIXTURE_PLUGINS) $(BENCH_PROGRAMS)

test:
	@$(INSTALL_PACKAGES) $(sort $(PACKAGES) $(TEST_PACKAGES))
	@$(MAKE) test-build
	@sh tests/support/run-tests.sh $(TEST_PROGRAMS)

# For SANITIZE=thread: the tests of threads, with only the plugins that they load.
THREAD_TESTS := $(addprefix $(BUILD)/tests/,kernel.test_embedding kernel.test_threads sdk.test_worker)
THREAD_PLUGINS := plugins/Auto plugins/Heun plugins/RK4 plugins/RK45 plugins/SemiImplicitEuler \
	observerPlugins/FileOutput $(addprefix simobjects/,base/Body/Mass base/Math/Bias \
	base/Motion/Harmonic base/Src/Clock environment/Environment marine_elements/Cable/Line)
test-threads: $(THREAD_TESTS) $(THREAD_PLUGINS:%=$(PLUGIN_ROOT)/%.so) \
	$(PLUGIN_ROOT)/FHSIM_DIR_IDENTIFIER
	@sh tests/support/run-tests.sh $(THREAD_TESTS)

bench:
	@$(INSTALL_PACKAGES) $(sort $(PACKAGES) $(TEST_PACKAGES))
	@$(MAKE) bench-build
	@for program in $(BENCH_PROGRAMS); do \
		MOORDYN_LIB='$(abspath $(MOORDYN_LIB))' OPENFAST='$(abspath $(OPENFAST))' \
		RELEASE='$(abspath $(RELEASE))' $$program || exit 1; echo; done
