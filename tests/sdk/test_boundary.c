/* Whatever a bundled model does, a third party's can, and no part of the tree reaches into another.
 * The rules are in boundaries.py. */
#include "support/support.h"

#define BOUNDARIES "/usr/bin/python3 '" SOURCE_DIR "/tests/sdk/boundaries.py' "

START_TEST(each_part_includes_links_and_calls_only_what_it_may) {
    const outcome found = run_shell(BOUNDARIES "'" SOURCE_DIR "' '" BUILD_DIR "' all");
    ck_assert_msg(found.status == 0, "%.3000s%.500s", found.out, found.err);
    ck_assert_double_gt(number_after(found.out, "includes:"), 5000);
    ck_assert_double_gt(number_after(found.out, "links:"), 500);
    ck_assert_double_gt(number_after(found.out, "calls:"), 50);
}
END_TEST

/* A small tree with the real build's rules, in which each kind of boundary is crossed once. */
static const struct {
    const char *path;
    const char *text;
    const char *complaint;
} crossings[] = {
    {"sdk/include/fhsim/open.h", "int fh_open(void);", NULL},
    {"sdk/include/fhsim/embed/run.h", "", NULL},
    {"sdk/include/fhsim/leaky.h", "#include <internal/clock.h>",
     "sdk/include/fhsim/leaky.h includes sdk/internal/clock.h"},
    {"sdk/internal/clock.h", "", NULL},
    {"sdk/internal/shared.h", "FH_SDK int fh_shared(void);", NULL},
    {"sdk/src/open.c", "#include \"../../kernel/kernel.h\"\nint fh_open, fh_private, fh_shared;",
     "sdk/src/open.c includes kernel/kernel.h"},
    {"kernel/kernel.h", "", NULL},
    {"kernel/run.c", "#include \"../tools/common/paths.h\"",
     "kernel/run.c includes tools/common/paths.h"},
    {"tools/common/paths.h", "", NULL},
    {"tools/fhsim/main.c", "#include \"../../kernel/kernel.h\"",
     "tools/fhsim/main.c includes kernel/kernel.h"},
    {"plugins/solvers/Host/host.c", "#include <fhsim/embed/run.h>",
     "plugins/solvers/Host/host.c includes sdk/include/fhsim/embed/run.h"},
    {"observerPlugins/Log/log.c", "", "observerPlugins/Log/log.c links libfhsim"},
    {"simobjects/a/common/shared.h", "", NULL},
    {"simobjects/a/common/shared.c", "", NULL},
    {"simobjects/a/Fair.c",
     "#include \"common/shared.h\"\nextern int fh_open; int *fair = &fh_open;", NULL},
    {"simobjects/a/Timed.c", "#include <internal/clock.h>",
     "simobjects/a/Timed.c includes sdk/internal/clock.h"},
    {"simobjects/a/Sly.c", "extern int fh_private; int *sly = &fh_private;",
     "simobjects/a/Sly.c calls fh_private of sdk/src/open.c"},
    {"simobjects/a/Insider.c", "extern int fh_shared; int *inside = &fh_shared;",
     "simobjects/a/Insider.c calls fh_shared of sdk/internal/shared.h"},
    {"simobjects/b/Borrower.c", "#include \"../a/common/shared.h\"",
     "simobjects/b/Borrower.c includes simobjects/a/common/shared.h"},
    {"simobjects/b/Linker.c", "", "simobjects/b/Linker.c links simobjects/a/common/shared.c"},
};

START_TEST(each_kind_of_crossing_is_found) {
    for (size_t i = 0; i < FH_LENGTH(crossings); i++) {
        expect(0, text_of("mkdir -p $(dirname %s)", crossings[i].path));
        write_file(crossings[i].path, text_of("%s\n", crossings[i].text));
    }
    write_file("Makefile", "include " SOURCE_DIR "/tools/setup/rules.mk\n"
                           "include $(patsubst %," SOURCE_DIR
                           "/%/build.mk,simobjects plugins observerPlugins)\n"
                           "$(SDK): $(OBJ)/sdk/src/open.o\n"
                           "$(PLUGIN_ROOT)/simobjects/b/Linker.so: $(call common,simobjects/a)\n"
                           "$(PLUGIN_ROOT)/observerPlugins/Log.so: LIBS += -lfhsim\n"
                           "objects: $(call objects,$(call find,$(FOLDERS),*.c))\n"
                           "all: objects $(PRODUCTS)\n");
    expect(0, "env -u MAKEFLAGS make BUILD=build SANITIZE= objects");

    const char *found = expect(1, BOUNDARIES ". build all").out;
    size_t count = 0;
    for (size_t i = 0; i < FH_LENGTH(crossings); i++) {
        if (crossings[i].complaint) {
            assert_contains(found, text_of("%s\n", crossings[i].complaint));
            count++;
        }
    }
    ck_assert_uint_eq(count_of(found, "\n"), count + 1);
}
END_TEST

START_TEST(plugins_need_no_symbol_of_the_host_and_export_only_their_entry) {
    const char *found = expect(0, "cd '" BUILD_DIR "' && "
                                  "for file in $(find lib/fhsim/plugins lib/fhsim/observerPlugins "
                                  "lib/fhsim/simobjects -name '*.so'); do nm -DA $file && "
                                  "readelf -d $file | sed \"s,^,$file,\" || exit; done | "
                                  "grep -vE ' (T fh_plugin_entry|D _edata)$'")
                            .out;
    assert_contains(found, "simobjects/base/Body/Mass.so");
    write_file("all.txt", found);
    const outcome wrong =
        run_shell("grep -E '[.]so: +[Uw] fh_|NEEDED.*libfhsim|[.]so:[0-9a-f]+ [TDW] ' all.txt");
    ck_assert_msg(wrong.status == 1, "%.3000s", wrong.out);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_part_includes_links_and_calls_only_what_it_may);
    tcase_add_test(tests, each_kind_of_crossing_is_found);
    tcase_add_test(tests, plugins_need_no_symbol_of_the_host_and_export_only_their_entry);
}
