/* What the tests of every recorded release share. Define RELEASE as its version first. */
#ifndef TESTS_RELEASE_H
#define TESTS_RELEASE_H

#include "support/processes.h"
#include "support/results.h"

#define TOOLS "'" SOURCE_DIR "/tests/releases/'"
#define KEPT TOOLS RELEASE "/"
#define PYTHON "/usr/bin/python3 -B "

#ifdef __SANITIZE_ADDRESS__
#define COMPILE "cc -std=c11 -fsanitize=address,undefined "
#else
#define COMPILE "cc -std=c11 "
#endif

/* The first gives that release's binaries, and the second its sources built again. */
static const char *const headers[] = {KEPT "include", "'" BUILD_DIR "/include'"};

static void expect_no_unrecorded_break(const char *comparison) {
    const outcome found =
        run_shell(PYTHON TOOLS "breaks.py '" SOURCE_DIR "/docs/changelog.md' %s", comparison);
    ck_assert_msg(found.status == 0, "\n%.3000s%.800s", found.out, found.err);
}

START_TEST(the_headers_keep_what_its_manual_names) {
    expect_no_unrecorded_break("headers " KEPT "include '" SOURCE_DIR "/sdk/include'");
}
END_TEST

START_TEST(no_name_unit_default_or_flag_is_lost) {
    expect(0, PYTHON TOOLS "vocabulary.py '" BUILD_DIR "' >today.txt");
    if (!file_exists(BUILD_DIR "/lib/fhsim/plugins/CVODE.so")) { /* It is optional. */
        expect(0, "sed -n '/^integrator CVODE/p' " KEPT "vocabulary.txt >>today.txt");
    }
    expect_no_unrecorded_break("vocabulary " KEPT "vocabulary.txt today.txt");
}
END_TEST

START_TEST(its_stream_is_received_whole) {
    const process publisher = spawn("publisher", PYTHON TOOLS "stream.py serve " KEPT " ipc://old");
    write_file("listen.xml",
               "<Contents><SIMULATION><Network endpoint='ipc://old' timeout='60000' "
               "dataTimeout='60000'/></SIMULATION>"
               "<OBSERVERS><FileOutput outputFile='heard.csv'/></OBSERVERS></Contents>");
    expect(0, "fhsim --strict listen.xml && cmp heard.csv " KEPT "results.csv");
    finish(publisher, 0);
}
END_TEST

/* Puts the release's source tree in release/. The shell expands `commit`. */
static void check_out(const char *commit) {
    if (run_shell("git -C '" SOURCE_DIR "' cat-file -e %s", commit).status != 0) {
        skip_test("this is no clone that holds the release's commit");
    }
    expect(0, text_of("mkdir release && git -C '" SOURCE_DIR "' archive %s | tar -xC release",
                      commit));
}

/* After that: gives the path of its helper library. */
static const char *build_its_helpers(void) {
    expect(0, "env -i PATH=\"$PATH\" make -C release build/lib/libfhsim_sdk.a CFLAGS= CXXFLAGS=");
    return "release/build/lib/libfhsim_sdk.a";
}

static void add_common_tests(TCase *tests) {
    tcase_add_test(tests, the_headers_keep_what_its_manual_names);
    tcase_add_test(tests, no_name_unit_default_or_flag_is_lost);
    tcase_add_test(tests, its_stream_is_received_whole);
}

#endif
