/* What was written against release 2.0.0, or stored by it, still works. The scenarios give their
 * closed forms. */
#define RELEASE "2.0.0"
#include "release.h"

/* The commit that recorded it. */
#define COMMIT "\"$(git -C " KEPT " log -1 --format=%H -- .)\""

static void copy_record(void) {
    expect(0, "cp -R " KEPT ". . && mkdir simobjects observerPlugins");
}

static double last(const table *of, const char *label) {
    return cell(of, of->rows - 1, label);
}

START_TEST(its_plugins_run_with_their_extensions) {
    copy_record();
    expect(0, text_of(COMPILE "-I%s plugin.c -shared -fPIC -lm -o simobjects/kept.so && "
                              "cp simobjects/kept.so observerPlugins/Census.so",
                      headers[_i]));
    expect(0, "fhsim --strict plugin.xml");
    table results = read_table("plugin.csv");
    ck_assert_double_eq_tol(last(&results, "small.Total_0"), 7, 1e-9);
    ck_assert_double_eq_tol(last(&results, "wheel.Omega_2"), 2 * (1 - exp(-2)), 1e-3);
    ck_assert_double_eq_tol(last(&results, "screen.Current_0"), 0.3, 1e-9);
    ck_assert_str_eq(read_file("bodies.txt"), "Bodies\nwheel 4\n");
    assert_contains(run_shell("fhsim plugin.xml -D Level=10").err, "[overfull]");

    /* The tank migrates the state that it had before its first revision. */
    write_file("feet.state",
               "fhsim-states 2\ntime 0\norigin 0\nstep 0\nstate tank.Feet 1 1 10\nend\n");
    write_file(
        "feet.xml",
        "<Contents><OBJECTS><Lib LibName='kept' SimObject='Tank' Name='tank' Rate='1'/></OBJECTS>"
        "<SIMULATION><Timing TEnd='1'/><Integrator Method='RK45' "
        "InitialStatesFile='feet.state'/></SIMULATION>"
        "<OBSERVERS><FileOutput outputFile='feet.csv'/></OBSERVERS></Contents>");
    expect(0, "fhsim --strict feet.xml");
    results = read_table("feet.csv");
    ck_assert_double_eq_tol(last(&results, "tank.Level_0"), 4.048, 1e-9);
}
END_TEST

static void run_helpers(const char *include, const char *library) {
    copy_record();
    expect(0, text_of(COMPILE "-I%s helpers.c %s -shared -fPIC -lm -o simobjects/helpers.so",
                      include, library));
    expect(0, "fhsim --strict helpers.xml");
    const table results = read_table("helpers.csv");
    ck_assert_double_eq_tol(last(&results, "weight.Pos_2"), 26.2, 1e-4);
    ck_assert_double_eq_tol(last(&results, "hull.Pos_2"), 0.1, 1e-4);
    ck_assert_double_eq_tol(last(&results, "curtain.Load_0"), 100, 1);
}

START_TEST(its_sources_build_with_todays_helpers) {
    run_helpers("'" BUILD_DIR "/include'", "'" BUILD_DIR "/lib/libfhsim_sdk.a'");
}
END_TEST

START_TEST(binaries_with_its_own_helpers_run) {
    check_out(COMMIT);
    run_helpers(KEPT "include", build_its_helpers());
}
END_TEST

START_TEST(its_host_program_runs_and_resumes_with_a_tuned_parameter) {
    copy_record();
    const outcome ran =
        expect(0, text_of(COMPILE "-I%s host.c '" BUILD_DIR "/lib/libfhsim.so.1' "
                                  "-Wl,-rpath,'" BUILD_DIR "/lib' -o host && "
                                  "./host save new.state && ./host restore tuned.state",
                          headers[_i]));
    ck_assert_str_eq(ran.out, "22.0000\n22.0000\n");
}
END_TEST

/* Runs the scenario among the release's outputs, without its stream and after an `edit` by sed. */
static table run_over_its_outputs(const char *edit, double end) {
    copy_record();
    expect(
        0,
        text_of(
            "sed -i -e '/<Network/d' -e '%s' scenario.xml && fhsim --strict scenario.xml -D End=%g",
            edit, end));
    const table results = read_table("results.csv");
    ck_assert_uint_eq(results.rows, (size_t)(2 * end) + 1);
    for (size_t row = 0; row < results.rows; row++) {
        const double time = cell(&results, row, "Time");
        ck_assert_double_eq_tol(cell(&results, row, "mass.Pos_0"), 10 + cos(5 * time), 1e-3);
        ck_assert_double_eq_tol(cell(&results, row, "slope.Out_0"), -5 * sin(5 * time), 0.05);
    }
    ck_assert_double_eq_tol(last(&results, "filter.sum_In_0"), 3, 1e-6);
    ck_assert_double_eq(last(&results, "filter.Samples_0"), 4 * end + 1);
    return results;
}

START_TEST(its_scenario_gives_its_columns_and_replaces_its_outputs) {
    const table kept = read_table(SOURCE_DIR "/tests/releases/" RELEASE "/results.csv");
    const table results = run_over_its_outputs("", 1);
    for (size_t i = 0; i < kept.columns; i++) {
        ck_assert(isfinite(last(&results, kept.labels[i])));
    }
}
END_TEST

/* The run would warn if its first row were not the last of the results that it carries on. */
START_TEST(its_states_file_resumes_where_its_results_end) {
    run_over_its_outputs("s/FinalStates/InitialStates/", 3);
    expect(0, "head -n 7 results.csv | cmp - " KEPT "results.csv");
}
END_TEST

START_TEST(its_results_replay_whole_with_their_units) {
    expect(0, "cp " KEPT "results.csv.units in.csv.units");
    const char *kept = expect(0, "cat " KEPT "results.csv").out;
    ck_assert(!strcmp(replayed(kept, ""), kept));
    expect(0, "cmp out.csv.units in.csv.units && fhsim_plot in.csv -y mass.Pos_0 -o page.html");
}
END_TEST

START_TEST(its_sweep_is_judged_and_carried_on) {
    expect(0, "cp -R " KEPT "sweep/. .");
    /* API RP 2SK's factor is 1.67, and the greatest tension is a fifth of the MBL. */
    assert_contains(run_shell("fhsim_design out --no-rerun").out, "0.334");
    expect(0, "fhsim_batch weight.xml --vary Mass=200,300 --out out && cmp "
              "out/cases/Mass=100/weight.csv " KEPT "sweep/out/cases/Mass=100/weight.csv");
    assert_contains(expect(0, "fhsim_design out --no-rerun").out, "utilisation is 0.501");
}
END_TEST

START_TEST(its_import_runs_and_counts_as_unedited) {
    copy_record();
    expect(0, "fhsim --strict imported.xml -D Timing.TEnd=1");
    ck_assert_str_eq(expect(0, "fhsim_import line.dat -o imported.xml").err, "");
    ck_assert(!file_exists("imported.xml.orig"));
}
END_TEST

void add_tests(TCase *tests) {
    add_common_tests(tests);
    tcase_add_loop_test(tests, its_plugins_run_with_their_extensions, 0, FH_LENGTH(headers));
    tcase_add_test(tests, its_sources_build_with_todays_helpers);
    if (strcmp(FH_VERSION, RELEASE) != 0) { /* Until then, today's helpers are its own. */
        tcase_add_test(tests, binaries_with_its_own_helpers_run);
    }
    tcase_add_loop_test(tests, its_host_program_runs_and_resumes_with_a_tuned_parameter, 0,
                        FH_LENGTH(headers));
    tcase_add_test(tests, its_scenario_gives_its_columns_and_replaces_its_outputs);
    tcase_add_test(tests, its_states_file_resumes_where_its_results_end);
    tcase_add_test(tests, its_results_replay_whole_with_their_units);
    tcase_add_test(tests, its_sweep_is_judged_and_carried_on);
    tcase_add_test(tests, its_import_runs_and_counts_as_unedited);
}
