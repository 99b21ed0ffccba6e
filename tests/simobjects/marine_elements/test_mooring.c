/* The OC3 and OC4 lines against MoorDyn's series and the elastic catenary, as whole runs. */
#include "mooring_cases.h"

static const struct {
    mooring_case scenario;
    const char *series;
    double allowed;
} dynamic_cases[] = {
    {{&oc3, .segments = 40, .surge = 4}, "oc3-surge-4m", 0.01},
    {{&oc3, .segments = 80, .surge = 2}, "oc3-surge-2m", 0.002},
    {{&oc4, .segments = 160, .surge = 4, .heave = 2}, "oc4-tension-only", 0.02},
    {{&oc3, .segments = 80, .surge = 2, .cut = true}, "oc3-surge-2m", 0.005},
    {{&oc3, .segments = 320, .surge = 4}, "oc3-surge-4m", 0.01},
};

START_TEST(tension_follows_the_reference_with_no_step_settings) {
    run_mooring(dynamic_cases[_i].scenario);
    assert_lacks(read_file("log.txt"), "warning");
    const mooring_error error = error_against(dynamic_cases[_i].series);
    ck_assert_double_lt(error.rms, dynamic_cases[_i].allowed);
    ck_assert_double_lt(error.peak, 0.01);
}
END_TEST

/* The shallow leg snaps, so its single instants depend on all that went before. */
START_TEST(a_leg_of_sections_follows_the_reference) {
    run_leg((size_t)_i, 120);
    const mooring_error error = error_of_leg((size_t)_i);
    ck_assert_double_lt(error.peak, 0.015);
    ck_assert_double_lt(error.deviation, 0.015);
    ck_assert(error.rms < 0.01 || strcmp(legs[_i], "shallow") == 0);
}
END_TEST

START_TEST(a_fine_line_takes_a_long_fixed_step) {
    run_mooring((mooring_case){&oc3, .segments = 320, .surge = 4, .method = "GeneralizedAlpha",
                               .control = "Step='0.01'"});
    assert_lacks(read_file("log.txt"), "warning");
    ck_assert_double_lt(error_against("oc3-surge-4m").rms, 0.01);
}
END_TEST

START_TEST(a_tighter_tolerance_gives_a_smaller_error) {
    double error = INFINITY;
    for (int digits = 2; digits <= 4; digits++) {
        run_mooring((mooring_case){&oc3, .segments = 320, .surge = 4, .duration = 60,
                                   .method = "GeneralizedAlpha",
                                   .control = text_of("RelTol='1e-%d' StepMax='1'", digits)});
        ck_assert_double_lt(error_against("oc3-surge-4m").rms, 0.7 * error);
        error = error_against("oc3-surge-4m").rms;
    }
}
END_TEST

START_TEST(the_shipped_scenarios_run_unchanged) {
    const char *folder = _i ? "docs/examples" : "tests/data/scenarios";
    const outcome run = run_shell("fhsim --strict '" SOURCE_DIR "/%s/oc3-line.xml' && "
                                  "sed '1s/;line/;line0/g' oc3-line.csv >tension.csv",
                                  folder);
    ck_assert_msg(run.status == 0, "%s", run.err);
    ck_assert_double_lt(error_against("oc3-surge-4m").rms, 0.01);
}
END_TEST

static double steps_to_the_end(mooring_case scenario) {
    fh_simulation *simulation = load_scenario(mooring_xml(scenario));
    double steps = 0;
    for (; !fh_is_finished(simulation); steps++) {
        assert_ok(simulation, fh_step(simulation));
    }
    return steps;
}

START_TEST(a_massless_joint_does_not_shorten_the_step) {
    mooring_case scenario = {&oc3, .segments = 80, .surge = 2, .method = "SemiImplicitEuler"};
    const double whole = steps_to_the_end(scenario);
    scenario.cut = true;
    ck_assert_double_le(steps_to_the_end(scenario), 1.001 * whole);
    ck_assert_double_lt(error_against("oc3-surge-2m").rms, 0.005);
}
END_TEST

static const struct {
    const mooring_site *site;
    double offset;
    double tension;
} static_cases[] = {{&oc3, -20, 2189181}, {&oc3, -10, 1254532}, {&oc3, 0, 911089},
                    {&oc3, 10, 697894},   {&oc3, 20, 558834},   {&oc4, 0, 1105373}};

START_TEST(a_line_at_rest_has_the_catenarys_tension_and_keeps_it) {
    run_mooring(
        (mooring_case){static_cases[_i].site, .segments = 80, .offset = static_cases[_i].offset});
    const table results = read_table("tension.csv");
    const double first = cell(&results, 0, "line0.TensionB_0");
    ck_assert_uint_eq(results.rows, 1201);
    ck_assert_double_eq_tol(first / static_cases[_i].tension, 1, 5e-4);
    for (size_t row = 0; row < results.rows; row++) {
        ck_assert_double_eq_tol(cell(&results, row, "line0.TensionB_0") / first, 1, 1e-4);
    }
}
END_TEST

START_TEST(thirty_lines_follow_the_reference_in_little_memory) {
    const run_cost cost = run_mooring((mooring_case){&oc3, 30, 40, .surge = 4});
    const table results = read_table("tension.csv");
    ck_assert_uint_eq(results.columns, 31);
    ck_assert_double_lt(error_against("oc3-surge-4m").rms, 0.01);
#ifdef __SANITIZE_ADDRESS__
    (void)cost; /* The sanitizer's own memory would be most of it. */
#else
    ck_assert_double_lt(cost.megabytes, 30);
#endif
}
END_TEST

/* The long run takes some 400,000 steps and writes 200,000 rows, so 8 bytes kept for each show. */
START_TEST(memory_does_not_grow_with_simulated_time) {
    mooring_case scenario = {&oc3, .segments = 8, .surge = 2, .output_times = ":0.01:"};
    scenario.duration = 400;
    const double short_run = run_mooring(scenario).megabytes;
    scenario.duration = 2400;
    ck_assert_double_lt(run_mooring(scenario).megabytes, short_run + 1);
}
END_TEST

START_TEST(a_step_too_long_is_refused_with_one_that_works) {
    mooring_case scenario = {&oc3, .segments = 80, .surge = 4, .control = "Step='0.01'"};
    scenario.method = _i ? "RK4" : "SemiImplicitEuler";
    write_file("tension.csv", EARLIER_RESULTS);
    const outcome refused = run_scenario(mooring_xml(scenario), "");
    ck_assert_int_eq(refused.status, 2);
    assert_contains(refused.err, "too long for 'line0'");
    ck_assert_str_eq(read_file("tension.csv"), EARLIER_RESULTS);

    const char *advice = strstr(refused.err, "Step=\"");
    ck_assert_ptr_nonnull(advice);
    scenario.control = text_of("%.*s", (int)strcspn(advice, " "), advice);
    run_mooring(scenario);
    ck_assert_double_lt(error_against("oc3-surge-4m").rms, 0.01);
}
END_TEST

/* Every length of the last, partly filled vector, in a current that is across the line. */
START_TEST(the_instruction_sets_agree) {
    const char *sets[] = {"baseline", "avx2", "avx512"};
    const char *xml = text_of(
        "<Contents><OBJECTS><Lib LibName='environment' SimObject='Environment' Name='sea' "
        "Depth='320' Current='0.3,0.8,0'/><Repeat Var='n' From='1' To='18'>"
        "<Lib LibName='marine_elements' SimObject='Cable/Line' Name='line$n' Length='902.2' "
        "Segments='$n' %s/></Repeat><Lib LibName='base' SimObject='Motion/Harmonic' Name='top' "
        "Center='5,0,70' Amplitude='1,1,1' Period='10' RampTime='10'/></OBJECTS><INTERCONNECTIONS>"
        "<Repeat Var='n' From='1' To='18'><Attach line${n}.A='853,0,320' line${n}.B='top'/>"
        "</Repeat></INTERCONNECTIONS><SIMULATION><Timing TEnd='10'/><Integrator Method='%s'>"
        "<StepControl Step='0.004'/></Integrator></SIMULATION><OBSERVERS><FileOutput "
        "outputFile='a.csv' TOutput=':1:' Select='objects:port.TensionB'/></OBSERVERS>"
        "</Contents>",
        oc3.chain, "SemiImplicitEuler");
    table baseline = {0};
    for (size_t set = 0; set < FH_LENGTH(sets) && choose_instruction_set(sets[set]); set++) {
        const outcome run = run_scenario(xml, "");
        ck_assert_msg(run.status == 0, "%s", run.err);
        const table results = read_table("a.csv");
        baseline = set ? baseline : results;
        for (size_t i = 0; i < results.rows * results.columns; i++) {
            ck_assert_double_le(fabs(results.values[i] - baseline.values[i]),
                                1e-8 * baseline.values[i]);
        }
    }
    ck_assert_uint_eq(baseline.columns, 19);
}
END_TEST

START_TEST(every_instruction_set_follows_the_reference) {
    const char *sets[] = {"baseline", "avx2"};
    if (choose_instruction_set(sets[_i]) || _i == 0) {
        run_mooring((mooring_case){&oc3, .segments = 80, .surge = 2});
        ck_assert_double_lt(error_against("oc3-surge-2m").rms, 0.002);
    }
}
END_TEST

START_TEST(an_unknown_instruction_set_is_refused) {
    setenv("FHSIM_SIMD", "avx3", 1);
    assert_contains(load_errors(mooring_xml((mooring_case){&oc3, .segments = 4})), "FHSIM_SIMD");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_leg_of_sections_follows_the_reference, 0, FH_LENGTH(legs));
    tcase_add_test(tests, a_fine_line_takes_a_long_fixed_step);
    tcase_add_test(tests, a_tighter_tolerance_gives_a_smaller_error);
    tcase_add_loop_test(tests, tension_follows_the_reference_with_no_step_settings, 0,
                        FH_LENGTH(dynamic_cases));
    tcase_add_loop_test(tests, the_shipped_scenarios_run_unchanged, 0, 2);
    tcase_add_test(tests, a_massless_joint_does_not_shorten_the_step);
    tcase_add_loop_test(tests, a_line_at_rest_has_the_catenarys_tension_and_keeps_it, 0,
                        FH_LENGTH(static_cases));
    tcase_add_test(tests, thirty_lines_follow_the_reference_in_little_memory);
    tcase_add_test(tests, memory_does_not_grow_with_simulated_time);
    tcase_add_loop_test(tests, a_step_too_long_is_refused_with_one_that_works, 0, 2);
    tcase_add_test(tests, the_instruction_sets_agree);
    tcase_add_loop_test(tests, every_instruction_set_follows_the_reference, 0, 2);
    tcase_add_test(tests, an_unknown_instruction_set_is_refused);
}
