/* Auto with no settings: its choice, and its accuracy where a stable step is not enough. */
#include "common/models.h"

#include <fhsim/numbers.h>

#include <stdlib.h>

#define SEA "<Lib LibName='environment' SimObject='Environment' Name='sea' Depth='320'/>"
#define CHAIN                                                                                      \
    "<Lib LibName='marine_elements' SimObject='Cable/Line' Name='line' Length='902.2' "            \
    "Segments='20' Diameter='0.09' MassPerLength='77.7066' EA='384.243e6' Damping='1e6' "          \
    "Cd='1.6' CdAxial='0.1'/>"
#define FAIRLEAD                                                                                   \
    "<Lib LibName='base' SimObject='Motion/Harmonic' Name='end' Center='5.2,0,70' "                \
    "Amplitude='4,0,0' Period='10' RampTime='20'/>"
#define ATTACHED "<Attach line.A='853.87,0,320' line.B='end'/>"

/* The OC3 line, and beside it more objects. */
static setup beside_a_line(const char *objects, const char *initial, const char *timing) {
    return (setup){.objects = text_of(SEA CHAIN FAIRLEAD "%s", objects),
                   .wiring = ATTACHED,
                   .initial = initial,
                   .timing = timing,
                   .method = "Auto"};
}

/* The largest difference as a part of the reference's range. */
static double difference(const trace *run, const trace *reference, size_t component) {
    ck_assert_uint_eq(run->count, reference->count);
    double low = INFINITY;
    double high = -INFINITY;
    double largest = 0;
    for (size_t i = 0; i < run->count; i++) {
        const double value = value_at(reference, i, component);
        low = fmin(low, value);
        high = fmax(high, value);
        largest = fmax(largest, fabs(value_at(run, i, component) - value));
    }
    return largest / (high - low);
}

static double difference_from_rk45(setup parts, const char *object, const char *signal) {
    const trace run = record(parts, object, signal, 0.05);
    const trace reference = record(with(parts, "RK45", "RelTol='1e-9'"), object, signal, 0.05);
    return difference(&run, &reference, 0);
}

START_TEST(the_spring_and_mass_is_within_a_percent) {
    const outcome run =
        run_shell("sed -e 's/RK45/Auto/' -e '/StepControl/d' " SOURCE_DIR
                  "/tests/data/scenarios/spring-mass.xml >a.xml && fhsim -c 3 a.xml");
    ck_assert_msg(run.status == 0, "%s", run.err);
    assert_contains(run.err, "using RK45, with the error held to each state's range");
    const table results = read_table("spring-mass.csv");
    ck_assert_uint_eq(results.rows, 101);
    for (size_t row = 0; row < results.rows; row++) {
        const double exact = 10 + cos(5 * cell(&results, row, "Time"));
        ck_assert_double_eq_tol(cell(&results, row, "mass.Pos_0"), exact, 0.001);
    }
}
END_TEST

static double tremor(double time) {
    return 1000 + 1e-6 * cos(30 * time);
}

START_TEST(a_small_motion_on_a_large_offset_is_followed) {
    setup parts = beside_a_line(OBJECT("Oscillator", "a", "Stiffness='900' Center='1000'"),
                                "a.X='1000.000001'", "TEnd='20'");
    if (_i == 1) {
        parts.objects = strstr(parts.objects, "<Lib LibName='test'");
        parts.wiring = NULL;
    }
    const trace run = record(parts, "a", "X", 0.01);
    ck_assert_double_lt(largest_error(&run, 0, tremor), 0.005 * 2e-6);
}
END_TEST

static double fast_cosine(double time) {
    return cos(20 * time);
}

START_TEST(a_long_undamped_oscillation_keeps_its_phase) {
    const setup parts = {.objects = OBJECT("Oscillator", "a", "Stiffness='400' Declare='1'"),
                         .initial = "a.X='1'",
                         .timing = "TEnd='1000'"};
    const trace run = record(with(parts, "Auto", NULL), "a", "X", 0.37);
    ck_assert_double_lt(largest_error(&run, 0, fast_cosine), 0.002);
}
END_TEST

START_TEST(a_line_gets_implicit_steps) {
    const setup parts = beside_a_line("", NULL, "TEnd='40'");
    const trace run = record(parts, "line", "TensionB", 0);
    assert_contains(logged(), "using GeneralizedAlpha, as the model has lines");
    /* The seabed's damper allows an explicit one 2 (m + rho A Ca) / (cb d) = 6.2 ms. */
    ck_assert_double_gt(40.0 / (double)run.count, 3 * 6.2e-3);
    ck_assert_double_lt(difference_from_rk45(parts, "line", "TensionB"), 0.01);
}
END_TEST

START_TEST(a_stiff_filter_on_a_tension_does_not_shorten_the_steps) {
    setup parts = beside_a_line("", NULL, "TEnd='40'");
    const trace plain = record(parts, "line", "TensionB", 0);
    parts = beside_a_line(
        "<Lib LibName='base' SimObject='Filter/LowPass' Name='filter' FrequencyHz='5000'/>", NULL,
        "TEnd='40'");
    parts.wiring = ATTACHED "<Connection filter.In='line.TensionB'/>";
    ck_assert_uint_lt(record(parts, "filter", "Out", 0).count, 2 * plain.count);
    const trace filtered = record(parts, "filter", "Out", 0.1),
                tension = record(parts, "line", "TensionB", 0.1);
    for (size_t i = 1; i < filtered.count; i++) {
        ck_assert_double_eq_tol(value_at(&filtered, i, 0) / value_at(&tension, i, 0), 1, 0.01);
    }
}
END_TEST

START_TEST(a_run_that_is_saved_and_resumed_equals_the_whole) {
    const setup parts =
        with(beside_a_line("", NULL, "TEnd='30'"), "Auto", _i ? "Step='0.02'" : "StepMax='0.1'");
    fh_simulation *whole = build(parts);
    fh_simulation *second = resumed(whole, parts, 22);
    ck_assert_double_eq(value_of(second, "line.TensionB", 0), value_of(whole, "line.TensionB", 0));
}
END_TEST

/* The clock has no states, so the file fits. But the filter's place in its list is now the line's,
 * which has too many states to be solved as a stiff block. */
START_TEST(a_run_resumes_with_its_objects_in_another_order) {
    const char *clock = "<Lib LibName='base' SimObject='Src/Clock' Name='clock'/>";
    const char *filter =
        "<Lib LibName='base' SimObject='Filter/LowPass' Name='filter' FrequencyHz='5000'/>";
    const char *chain = replaced(CHAIN, "Cd=", "Friction='0.5' Cd=");
    setup parts = beside_a_line("", NULL, "TEnd='8'");
    parts.wiring = ATTACHED "<Connection filter.In='line.TensionB'/>";
    parts.objects = text_of(SEA "%s%s%s" FAIRLEAD, clock, filter, chain);
    fh_simulation *whole = build(parts);
    parts.objects = text_of(SEA "%s%s%s" FAIRLEAD, filter, chain, clock);
    fh_simulation *second = resumed(whole, parts, 6);
    ck_assert_double_eq_tol(value_of(second, "filter.Out", 0) / value_of(whole, "filter.Out", 0), 1,
                            0.01);
}
END_TEST

START_TEST(given_tolerances_rule) {
    const setup parts = beside_a_line("", NULL, "TEnd='10'");
    const trace run = record(with(parts, "Auto", "RelTol='1e-9'"), "line", "TensionB", 0.1);
    assert_contains(logged(), "using RK45 at the given tolerances");
    const trace fine = record(with(parts, "RK4", "Step='1e-4'"), "line", "TensionB", 0.1);
    ck_assert_double_lt(difference(&run, &fine, 0), 2e-5);
}
END_TEST

START_TEST(first_order_states_beside_a_line_neither_grow_nor_lag) {
    const setup parts = beside_a_line(OBJECT("Equation", "a", "Kind='rotation'")
                                          OBJECT("Equation", "b", "Kind='lag' Rate='300'"),
                                      "a.Y='1,0'", "TEnd='300'");
    const trace run = record(parts, _i ? "a" : "b", "Y", 0.1);
    ck_assert_double_lt(largest_error(&run, 1, sin), 0.005 * 2);
}
END_TEST

static double ringing(double time) {
    return cos(500 * time);
}

START_TEST(an_undeclared_stiff_spring_beside_a_line_is_followed) {
    const setup parts =
        beside_a_line(OBJECT("Oscillator", "a", "Stiffness='250000'"), "a.X='1'", "TEnd='2'");
    const trace run = record(parts, "a", "X", 0.001);
    ck_assert_double_lt(largest_error(&run, 0, ringing), 0.005 * 2);
}
END_TEST

START_TEST(an_undeclared_wall_is_met_without_a_gain_in_energy) {
    const setup parts =
        beside_a_line(OBJECT("Oscillator", "a", "Stiffness='0' Wall='7.777' WallStiffness='1e8'"),
                      "a.V='1'", "TEnd='10'");
    const trace run = record(parts, "a", "V", 10);
    ck_assert_double_eq_tol(value_at(&run, 1, 0), -1, 0.002);
}
END_TEST

START_TEST(a_heavy_body_on_a_line_is_followed) {
    const setup parts = {.objects = SEA CHAIN
                         "<Lib LibName='marine_elements' SimObject='Body/Point' Name='end' "
                         "Mass='2e6' Volume='(2e6 + 535700 / 9.80665) / 1025'/>",
                         .wiring = ATTACHED "<Connection end.Force='-737000,0,0'/>",
                         .initial = "end.Pos='0,0,70'",
                         .timing = "TEnd='150'",
                         .method = "Auto"};
    ck_assert_double_lt(difference_from_rk45(parts, "end", _i ? "Pos" : "Vel"), 0.005);
    assert_lacks(logged(), "changed to");
}
END_TEST

START_TEST(a_soft_coarse_line_gets_less_than_its_stable_step) {
    const setup parts = {
        .objects = "<Lib LibName='marine_elements' SimObject='Cable/Line' Name='line' Length='80' "
                   "Segments='4' Diameter='0.1' MassPerLength='9' EA='2e4' Damping='5e3'/>"
                   "<Lib LibName='base' SimObject='Motion/Harmonic' Name='end' Center='100,0,50' "
                   "Amplitude='2,0,2' Period='3' RampTime='3'/>",
        .wiring = "<Attach line.A='0,0,50' line.B='end'/>",
        .timing = "TEnd='30'",
        .method = "Auto"};
    ck_assert_double_lt(difference_from_rk45(parts, "line", "TensionB"), 0.005);
}
END_TEST

static double settled(double time) {
    return exp(-0.01 * time);
}

START_TEST(a_stiff_mode_that_is_at_rest_goes_to_the_cheaper_method) {
    const setup parts = {
        .objects = OBJECT("Oscillator", "a", "Stiffness='10' Damping='1000.01' Declare='1'"),
        .initial = "a.X='1'",
        .timing = "TEnd='100'"};
    const trace run = record(with(parts, "Auto", NULL), "a", "X", 1);
    assert_contains(logged(), "changed to Implicit");
    ck_assert_double_lt(largest_error(&run, 0, settled), 1e-4);
    ck_assert_uint_lt(evaluations, 80000); /* RK45 needs 6 * 100 * 1000 / 3.3 */
}
END_TEST

START_TEST(a_fixed_step_is_warned_of_if_it_is_too_long) {
    setup parts = beside_a_line("", NULL, "TEnd='40'");
    record(with(parts, "Auto", "Step='0.005'"), "line", "TensionB", 1);
    assert_lacks(logged(), "warning");
    parts = beside_a_line(OBJECT("Oscillator", "a", "Stiffness='2500'"), "a.X='1'", "TEnd='5'");
    record(with(parts, "Auto", "Step='0.005'"), "a", "X", 1);
    assert_contains(logged(), "a step of 0.005 s is too long to follow 'a'");
}
END_TEST

/* Slack keeps an unstable line finite, so only the declared modes can tell. */
START_TEST(a_step_too_long_for_a_line_is_refused_with_one_that_works) {
    const char *methods[] = {"SemiImplicitEuler", "Euler", "Heun", "RK4", "RK45"};
    const setup parts = beside_a_line("", NULL, "TEnd='40'");
    const char *message = refusal(with(parts, methods[_i], "Step='0.05'"));
    assert_contains(message, "too long for 'line'");
    const char *number = strstr(message, "Step=\"") + 6;
    double step = 0;
    ck_assert_ptr_nonnull(fh_scan_number(number, strchr(number, '"'), &step));
    const char *control = text_of("Step='%s'", fh_show_number(step).text);
    const trace run = record(with(parts, methods[_i], control), "line", "TensionB", 0.1);
    const trace reference = record(with(parts, "RK4", "Step='0.001'"), "line", "TensionB", 0.1);
    ck_assert_double_lt(difference(&run, &reference, 0), _i == 1 ? 0.1 : 0.02);
}
END_TEST

START_TEST(the_instruction_sets_agree) {
    const setup parts =
        beside_a_line(OBJECT("Equation", "a", "Kind='rotation'"), "a.Y='1,0'", "TEnd='10'");
    const char *control = _i ? "Step='0.004'" : NULL;
    const trace widest = record(with(parts, "Auto", control), "line", "TensionB", 0.1);
    setenv("FHSIM_SIMD", "baseline", 1);
    const trace baseline = record(with(parts, "Auto", control), "line", "TensionB", 0.1);
    unsetenv("FHSIM_SIMD");
    ck_assert_double_lt(difference(&baseline, &widest, 0), 1e-4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_spring_and_mass_is_within_a_percent);
    tcase_add_loop_test(tests, a_small_motion_on_a_large_offset_is_followed, 0, 2);
    tcase_add_test(tests, a_long_undamped_oscillation_keeps_its_phase);
    tcase_add_test(tests, a_line_gets_implicit_steps);
    tcase_add_test(tests, a_stiff_filter_on_a_tension_does_not_shorten_the_steps);
    tcase_add_loop_test(tests, a_run_that_is_saved_and_resumed_equals_the_whole, 0, 2);
    tcase_add_test(tests, a_run_resumes_with_its_objects_in_another_order);
    tcase_add_test(tests, given_tolerances_rule);
    tcase_add_loop_test(tests, first_order_states_beside_a_line_neither_grow_nor_lag, 0, 2);
    tcase_add_test(tests, an_undeclared_stiff_spring_beside_a_line_is_followed);
    tcase_add_test(tests, an_undeclared_wall_is_met_without_a_gain_in_energy);
    tcase_add_loop_test(tests, a_heavy_body_on_a_line_is_followed, 0, 2);
    tcase_add_test(tests, a_soft_coarse_line_gets_less_than_its_stable_step);
    tcase_add_test(tests, a_stiff_mode_that_is_at_rest_goes_to_the_cheaper_method);
    tcase_add_test(tests, a_fixed_step_is_warned_of_if_it_is_too_long);
    tcase_add_loop_test(tests, a_step_too_long_for_a_line_is_refused_with_one_that_works, 0, 5);
    tcase_add_loop_test(tests, the_instruction_sets_agree, 0, 2);
}
