/* What was written against release 1.0.0, or stored by it, still works. */
#define RELEASE "1.0.0"
#include "release.h"

#define COMMIT "6cacd16a35dfbe1551c7ebd766f0edc429b07805"

START_TEST(its_examples_load) {
    check_out(COMMIT);
    expect(0, "cd release/docs/examples && for file in *.xml ode/*.xml; do "
              "fhsim --check $file || exit; done");
}
END_TEST

/* Builds helpers.c and tableau.c with these options, and runs them beside today's plugins. */
static void run_helpers(const char *include, const char *library) {
    static const char build[] = COMPILE "-I%s " KEPT "%s.c %s -shared -fPIC -lm -o %s.so";
    expect(0, "mkdir simobjects plugins");
    expect(0, text_of(build, include, "helpers", library, "simobjects/helpers"));
    expect(0, text_of(build, include, "tableau", library, "plugins/Midpoint"));
    expect(0, "cp simobjects/helpers.so plugins/Trapezoid.so && cp " KEPT "helpers.xml . && "
              "sed /StepControl/d helpers.xml >variable.xml");
    const char *const runs[] = {"helpers.xml -D Method=Trapezoid", "helpers.xml -D Method=Midpoint",
                                "helpers.xml", "variable.xml", "variable.xml -D Method=Implicit"};
    for (size_t i = 0; i < FH_LENGTH(runs); i++) {
        expect(0, text_of("fhsim --strict %s", runs[i]));
        const table results = read_table("helpers.csv");
        ck_assert_double_eq_tol(cell(&results, 0, "bob.Pos_2"), 112.25 + cos(10), 0.01);
        ck_assert_double_eq_tol(cell(&results, 0, "mass.Pos_0"), cos(10), 0.01);
        ck_assert_double_eq_tol(cell(&results, 0, "bob.Elevation_0"), 0.5 * cos(2), 0.01);
    }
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

static const char *told(const char *model, const char *provider) {
    write_file("ball.xml",
               text_of("<Contents>%s<SIMULATION><Timing TEnd='3'/>%s</SIMULATION><OBSERVERS>"
                       "<Watcher Value='2'/><Plugin library='Watcher.so' TOutput='1'/>"
                       "<Network endpoint='ipc://ball'/></OBSERVERS></Contents>",
                       model, provider));
    return expect(0, "fhsim --strict -c 3 ball.xml").err;
}

/* From 1 m, let go at 0.5 s, it falls 5 m in 1 s. */
#define BALL                                                                                       \
    "<OBJECTS><Lib LibName='environment' SimObject='Environment' Name='sea' Depth='Inf' "          \
    "Gravity='10'/>"                                                                               \
    "<Lib LibName='kept' SimObject='Ball' Name='ball' Floor='6'/></OBJECTS>"                       \
    "<INITIALIZATION><Placer Value='1'/></INITIALIZATION>"

START_TEST(its_plugins_of_every_kind_run) {
    expect(0, text_of("mkdir simobjects plugins observerPlugins && " COMPILE "-I%s " KEPT
                      "plugin.c -shared -fPIC -lm -o kept.so && for name in simobjects/kept "
                      "plugins/Parabola plugins/Placer plugins/Ramp observerPlugins/Watcher; "
                      "do cp kept.so $name.so; done",
                      headers[_i]));
    const char *const methods[] = {"Parabola", "Auto", "RK45", "Implicit"};
    for (size_t i = 0; i < FH_LENGTH(methods); i++) {
        const char *said = told(BALL, text_of("<Integrator Method='%s'/>", methods[i]));
        assert_contains(said, "processed 2.2500");
        assert_contains(said, "bounced at 1.5000");
        assert_contains(said, "sampled 2.2500");
    }
    const char *said = told("", "<Ramp/>");
    assert_contains(said, "Depth 0.0000");
    assert_contains(said, "processed 3.0000");
    assert_contains(said, "sampled 6.0000");
}
END_TEST

START_TEST(its_host_program_runs) {
    const outcome ran =
        expect(0, text_of(COMPILE "-I%s " KEPT "host.c '" BUILD_DIR "/lib/libfhsim.so.1' "
                                  "-Wl,-rpath,'" BUILD_DIR "/lib' -o host && ./host",
                          headers[_i]));
    ck_assert_str_eq(ran.out, "0.2500 m at 1 s\n1.0000 m at 2 s\n1.2500 m at 3 s\n");
}
END_TEST

START_TEST(a_cmake_project_that_asks_for_it_finds_this_release) {
    static const char configure[] =
        "echo 'cmake_minimum_required(VERSION 3.16)\nproject(old NONE)\n"
        "find_package(fhsim %s REQUIRED)' >CMakeLists.txt && "
        "cmake -B build -Dfhsim_DIR='" BUILD_DIR "/lib/cmake/fhsim'";
    expect(0, text_of(configure, "1.0"));
    expect(1, text_of(configure, "99.0"));
}
END_TEST

/* Runs the scenario, after an `edit` by sed, with the release's client on its stream, and gives the
 * results. */
static table run_with_client(const char *edit, const char *options) {
    expect(0, text_of("cp " KEPT "counter.lua " KEPT "final.state . && sed '%s' " KEPT
                      "scenario.xml >scenario.xml",
                      edit));
    const unsigned port = free_port();
    const process client = spawn("client", text_of(PYTHON KEPT "client.py 127.0.0.1 %u", port));
    expect(0, text_of("fhsim --strict scenario.xml -D Endpoint=%s %s", loopback(port), options));
    finish(client, 0);
    const table results = read_table("results.csv");
    const table heard = read_table("client.out");
    ck_assert(heard.rows == 9 && results.rows == 9 && heard.columns >= results.columns);
    for (size_t row = 0; row < results.rows; row++) {
        const double exact = 10 + cos(5 * cell(&results, row, "Time"));
        ck_assert_double_eq_tol(cell(&results, row, "mass.Pos_0"), exact, 1e-9);
        ck_assert_double_eq_tol(cell(&heard, row, "mass.Pos_0"), exact, 1e-9);
    }
    return results;
}

static table kept_results(void) {
    return read_table(SOURCE_DIR "/tests/releases/1.0.0/results.csv");
}

START_TEST(its_scenario_gives_its_columns_to_a_file_and_to_its_client) {
    const table results = run_with_client("", "");
    const table kept = kept_results();
    for (size_t i = 0; i < kept.columns; i++) {
        ck_assert(isfinite(cell(&results, 8, kept.labels[i])));
    }
}
END_TEST

/* It resumes as it stands, and in the very same waves after the changelog's upgrade step. */
START_TEST(its_states_file_resumes_where_its_results_end) {
    const table in_new_waves = run_with_client("s/FinalStates/InitialStates/", "-D End=4");
    ck_assert_double_eq(cell(&in_new_waves, 8, "counter.Count_0"), 8);
    const table results =
        run_with_client("s/FinalStates/InitialStates/; "
                        "s/Tp=/WaveComponents=\"200\" WaveCurrent=\"Superposed\" Tp=/",
                        "-D End=4");
    const table kept = kept_results();
    for (size_t i = 0; i < kept.columns; i++) {
        const double before = cell(&kept, 8, kept.labels[i]);
        /* The rope's 8 kN hold its drag in waves whose sums are made anew. */
        const bool is_force =
            strstr(kept.labels[i], "rope.Force") || strstr(kept.labels[i], "Tension");
        ck_assert_double_eq_tol(cell(&results, 0, kept.labels[i]), before,
                                is_force ? 0.01 : 1e-9 * (1 + fabs(before)));
    }
    ck_assert_double_eq(cell(&results, 8, "counter.Count_0"), 8);
}
END_TEST

START_TEST(its_results_replay_whole_and_plot) {
    const char *kept = expect(0, "cat " KEPT "results.csv").out;
    ck_assert(!strcmp(replayed(kept, ""), kept));
    expect(0, "fhsim_plot " KEPT "results.csv -y mass.Pos_0 -o page.html");
}
END_TEST

void add_tests(TCase *tests) {
    add_common_tests(tests);
    tcase_add_test(tests, its_examples_load);
    tcase_add_test(tests, its_sources_build_with_todays_helpers);
    tcase_add_test(tests, binaries_with_its_own_helpers_run);
    tcase_add_loop_test(tests, its_plugins_of_every_kind_run, 0, FH_LENGTH(headers));
    tcase_add_loop_test(tests, its_host_program_runs, 0, FH_LENGTH(headers));
    tcase_add_test(tests, a_cmake_project_that_asks_for_it_finds_this_release);
    tcase_add_test(tests, its_scenario_gives_its_columns_to_a_file_and_to_its_client);
    tcase_add_test(tests, its_states_file_resumes_where_its_results_end);
    tcase_add_test(tests, its_results_replay_whole_and_plot);
}
