/* The interpolation of <fhsim/sea_track.h>, against the sums themselves. */
#include "sea_cases.h"

#include <fhsim/plugin.h>

#define SHEAR "CurrentProfile='0,0.4,0; 30,0,0.2' "
#define REGULAR "WaveSpectrum='Regular' WaveHeight='4' WavePeriod='8' "

static const char *drifters_xml(const char *sea, double rate, double depth, double speed,
                                const char *integrator) {
    if (!file_exists("simobjects")) {
        use_fixture_plugins();
    }
    return xml_of((model){
        text_of(SEA("Depth='100' %s") OBJECT("sea", "Drifters", "points", "Count='3' Rate='%g'"),
                sea, rate),
        .initial = text_of("points.Position_0='0,0,%g' points.Velocity_0='%g,0,0'", depth, speed),
        .integrator = integrator});
}

static const struct {
    const char *sea;
    double rate, depth, speed;
    double bound; /* On each quantity's error, as a part of its standard deviation. */
} cases[] = {
    {REGULAR, 0, 5, 0, 1e-4},
    {STORM, 0, 5, 0, 1e-3},
    {STORM, 0, 0, 0, 0.01},
    {STORM SHEAR "WaveSpreading='2'", 5, 5, 0, 0.003},
    {STORM, 5, 0, 0, 0.01},
    {STORM, 0, 5, -5, 0.015},
    {STORM "WaveSpreading='2' Current='-1.2,0.5,0'", 5, 5, 0, 0.003},
    {STORM "WaveStep='0'", 5, 0, 0, 1e-14},
};

START_TEST(a_track_stays_near_the_sums) {
    fh_simulation *run = load_scenario(drifters_xml(cases[_i].sea, cases[_i].rate, cases[_i].depth,
                                                    cases[_i].speed, FIXED("RK4", "0.05")));
    static const size_t quantity[8] = {0, 0, 0, 1, 1, 1, 2, 3};
    double errors[4] = {0}, sizes[4] = {0};
    for (int i = 1; i <= 3000; i++) {
        assert_ok(run, fh_advance_to(run, 0.13 * i));
        for (size_t c = 0; c < 8; c++) {
            const double exact = value_of(run, "points.Summed", c);
            errors[quantity[c]] += pow(value_of(run, "points.Tracked", c) - exact, 2);
            sizes[quantity[c]] += exact * exact;
        }
    }
    for (size_t i = 0; i < 4; i++) {
        show_figure("track %d, quantity %zu: %.2g\n", _i, i, sqrt(errors[i] / sizes[i]));
        ck_assert_double_lt(sqrt(errors[i] / sizes[i]), cases[_i].bound);
        ck_assert(errors[i] > 0 || cases[_i].bound < 1e-10);
    }
}
END_TEST

/* At a tick there is no interpolation, and only the rounding of single precision is left. The
 * places are in deep water, near the seabed, and far from the origin. */
START_TEST(a_tracks_own_sums_are_the_exact_ones) {
    setenv("FHSIM_SIMD", _i % 2 ? "" : "baseline", 1);
    const char *xml = drifters_xml(STORM "WaveSpreading='2' Current='0.3,1,0' WaveStep='0.1'", 0,
                                   (const double[]){0, 3, 29}[_i / 2], 0, FIXED("RK4", "0.25"));
    xml = replaced(replaced(xml, "Depth='100'", "Depth='30'"), "Position_0='0,0",
                   "Position_0='7e6,5e5");
    fh_simulation *run = load_scenario(xml);
    for (int time = 1; time <= 20; time++) {
        for (size_t c = 0; c < 8; c++) {
            assert_near(value_at(run, time, "points.Tracked", c), value_of(run, "points.Summed", c),
                        3e-5 * (c == 7 ? WATER * GRAVITY : 1));
        }
    }
}
END_TEST

static fh_simulation *drifting(const char *sea) {
    return load_scenario(drifters_xml(sea, 2, 3, 0, FIXED("RK4", "0.02")));
}

/* At a tick, and between two. */
START_TEST(a_split_run_and_a_second_run_are_the_same_bit_for_bit) {
    fh_simulation *whole = drifting(STORM SHEAR "WaveRampTime='20'");
    assert_ok(whole, fh_advance_to(whole, _i ? 10 : 10.12));
    assert_ok(whole, fh_save_states(whole, "half.state"));
    const double end = value_at(whole, 30, "points.Position_0", 0);
    ck_assert_double_gt(fabs(end), 1);

    fh_simulation *rest = drifting(STORM SHEAR "WaveRampTime='20'");
    assert_ok(rest, fh_restore_states(rest, "half.state"));
    ck_assert_double_eq(value_at(rest, 30, "points.Position_0", 0), end);
    assert_ok(whole, fh_restore_states(whole, "half.state"));
    ck_assert_double_eq(value_at(whole, 30, "points.Position_0", 0), end);
    assert_ok(whole, fh_stop(whole));
    assert_ok(whole, fh_start(whole));
    ck_assert_double_eq(value_at(whole, 30, "points.Position_0", 0), end);
}
END_TEST

START_TEST(sums_from_another_sea_are_dropped) {
    fh_simulation *first = drifting(_i ? STORM "RandomSeed='2'" : "");
    assert_ok(first, fh_advance_to(first, 10.12));
    assert_ok(first, fh_save_states(first, "other.state"));
    fh_simulation *second = drifting(STORM);
    assert_ok(second, fh_restore_states(second, "other.state"));
    const double tracked = value_at(second, 10.2, "points.Tracked", 6);
    assert_near(tracked, value_of(second, "points.Summed", 6), 0.005);
}
END_TEST

/* An integrator that notes the first point's acceleration with and without waves. */
static double noted[2];

static fh_status note_rates(fh_context *context, fh_stride *stride) {
    const fh_system *system = fh_system_of(context);
    for (int i = 0; i < 2; i++) {
        FH_TRY(fh_evaluate(context, stride->from, i ? FH_RATES : FH_BALANCE));
        noted[i] = system->rates[system->pair_count];
    }
    stride->to = stride->limit;
    return FH_OK;
}

static fh_status hold(fh_context *context, double time) {
    (void)context;
    (void)time;
    return FH_OK;
}

START_TEST(a_balance_feels_the_current_and_no_waves) {
    static const fh_type type = {.size = sizeof(fh_type),
                                 .kind = FH_INTEGRATOR,
                                 .field_size = sizeof(fh_field),
                                 .name = "Balancer",
                                 .step = note_rates,
                                 .interpolate = hold};
    const char *xml = drifters_xml(REGULAR SHEAR, 1, 15, 0, "<Integrator Method='Balancer'/>");
    fh_simulation *run = new_simulation();
    assert_ok(run, fh_register_type(run, "", &type));
    assert_ok(run, fh_load_text(run, xml, NULL));
    assert_ok(run, fh_step(run));
    assert_near(noted[0], 0.2, 1e-12);
    ck_assert_double_gt(noted[1], 0.7);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_track_stays_near_the_sums, 0, FH_LENGTH(cases));
    tcase_add_loop_test(tests, a_tracks_own_sums_are_the_exact_ones, 0, 6);
    tcase_add_loop_test(tests, a_split_run_and_a_second_run_are_the_same_bit_for_bit, 0, 2);
    tcase_add_loop_test(tests, sums_from_another_sea_are_dropped, 0, 2);
    tcase_add_test(tests, a_balance_feels_the_current_and_no_waves);
}
