/* The readers of hydrodynamic files, and the fit. */
#include "common/hulls.h"

#include <internal/hydro_data.h>

#include <stdlib.h>

typedef struct fitted {
    fh_hydro_data data;
    fh_radiation_fit fit;
} fitted;

static fitted read_set(const char *name, double length) {
    fh_context *context = fh_context_of(new_simulation());
    fitted read;
    ck_assert_msg(fh_read_hydro_data(context, &(fh_hydro_source){name, NULL, length, 1, false},
                                     &read.data) == FH_OK,
                  "%s", logged());
    ck_assert_int_eq(fh_fit_radiation(context, NULL, &read.data, &read.fit), FH_OK);
    return read;
}

static void change(const char *command) {
    expect(0, command);
}

static double sign_of(size_t mode) {
    return mode % 3 == 0 ? 1 : -1;
}

static void assert_is_made_up(const fitted *read, size_t modes) {
    ck_assert_uint_eq(read->data.modes, modes);
    ck_assert_uint_eq(read->data.frequency_count, 40);
    for (size_t i = 0; i < 7 * modes * modes; i++) {
        const size_t row = i / modes % modes, column = i % modes;
        const double frequency =
            (double[]){0.01, 0.25, 0.75, 1.15, 2.05, 3.95, 20}[i / modes / modes];
        const fh_complex got = fh_fitted_mass(&read->fit, frequency, row, column);
        const double scale =
            sqrt(cabs(made_up_mass(row, row, 1) * made_up_mass(column, column, 1)));
        ck_assert_double_lt(
            cabs(got.re + I * got.im -
                 sign_of(row) * sign_of(column) * made_up_mass(row, column, frequency)),
            2e-3 * scale);
    }
    for (size_t mode = 0; mode < modes; mode++) {
        const fh_complex got = read->data.excitation.values[9 * modes + mode];
        ck_assert_double_lt(
            cabs(got.re + I * got.im - sign_of(mode) * conj(made_up_excitation(mode, 1))), 1e-3);
        assert_near(read->data.stiffness[mode * (modes + 1)], made_up_stiffness(mode), 1e-9);
    }
}

START_TEST(a_known_system_is_found_between_and_beyond_its_samples) {
    write_made_up_hull((size_t)_i);
    const fitted read = read_set("made", 1);
    assert_is_made_up(&read, 6 * (size_t)_i);
    ck_assert_uint_le(read.fit.order, 6);
    assert_lacks(logged(), "warning");
}
END_TEST

#define EACH(command) "for f in made.*; do " command " $f >new && mv new $f; done"

/* A change to the files, and the warning that it must give. */
static const char *const forms[][2] = {
    {EACH("sed 's/$/\\r/; s/ /\\t  /g'"), NULL},
    {EACH("sed '1i\\ WAMIT Numeric Output -- Filename  made.1   06-Dec-2016  20:06:05'"), NULL},
    {EACH("sed 's/E/D/g'"), NULL},
    {EACH("sed -E 's/E([-+])/\\10/g'"), NULL},
    {EACH("tac"), NULL},
    {"sed -i '/^0 /d' made.1", NULL},
    {"awk '{ $4 = \"*********\"; $5 = 0; print }' made.3 >new && mv new made.3", NULL},
    {"awk '{ print; $2 = 360; print }' made.3 >new && mv new made.3", NULL},
    {"awk '$1 == 0 { $1 = -1; print } $1 > 62 { print 0, $2, $3, $4 } $1 > 0' made.1 >new && mv "
     "new made.1",
     "[swapped-limits]"},
    {"sed -i 's/^0 /-1 /' made.1", "[swapped-limits]"},
    {"for f in made.1 made.3; do awk '$1 > 0 { $1 = sprintf(\"%.7g\", 6.283185307 / $1) } 1' $f "
     ">new && mv new $f; done",
     "[frequency-column]"},
};

START_TEST(each_form_of_the_files_gives_the_same_hull) {
    write_made_up_hull(1);
    change(forms[_i][0]);
    const fitted read = read_set(_i % 2 ? "made" : "made.hst", 1);
    assert_is_made_up(&read, 6);
    ck_assert_uint_eq(read.data.excitation.grid.heading_count, 1);
    ck_assert_uint_eq(count_of(logged(), "warning"), forms[_i][1] != NULL);
    assert_contains(logged(), or_else(forms[_i][1], ""));
}
END_TEST

static const char *const faults[][2] = {
    {"rm made.1", "there is no file 'made.1'"},
    {": >made.3", "made.3 has no rows of period, heading"},
    {"head -n -3 made.1 >new && mv new made.1",
     "made.1 lacks a row for mode 4 at the period 1.5708 s"},
    {"sed -i 50d made.3", "made.3 lacks a row for mode 2 at the period 6.98132 s"},
    {"sed -i '40s/ [^ ]*$/ **********/' made.1",
     "made.1:40: column 5 is '**********', where the program"},
    {"sed -i '40s/ [^ ]*$/ NaN/' made.1", "made.1:40: column 5 is 'NaN'"},
    {"sed -i '7s/ [^ ]*$//' made.3", "made.3:7: the row has 6 columns, and not the 7"},
    {"cp made.3 made.8", "made.8:1: the row has 7 columns, and not the 8"},
    {"echo '73 1 0' >>made.hst", "made.hst:37: column 1 is 73, and not a mode from 1 to 72"},
    {"sed -n '40s/ [^ ]*$/ 77/p' made.1 >new && cat new >>made.1",
     "an earlier row has other values"},
    {"head -n 180 made.1 >new && mv new made.1", "has 4 frequencies"},
    {"echo '3 7 -0.5' >>made.hst", "[flexible-modes]"},
    {"awk '$1 > 0 { $5 = -$5 } 1' made.1 >new && mv new made.1", "[poor-radiation-fit]"},
    {"sed -i 's/^3 3 .*/3 3 0/' made.hst", "[no-hydrostatics]"},
    {"rm made.hst", "comes with no .hst"},
    {"rm made.3", "comes with no .3, and the sea has waves"},
    {"awk '$1 > 8' made.3 >new && mv new made.3",
     "100% of the waves' variance lies outside the periods of the excitation, 8.98 to 62.8 s"},
    {"awk '{ $2 = 5; print }' made.3 >new && mv new made.3", "[heading-outside-data]"},
    {"seq 2001 | sed 's/$/ 1 1 1 1/' >made.1", "made.1:2001: the limits are 2000 periods"},
};

START_TEST(a_fault_in_the_files_is_named) {
    write_made_up_hull(1);
    change(faults[_i][0]);
    assert_contains(REFUSAL(SEA("Depth='Inf' WaveSpectrum='Regular' WaveHeight='1' WavePeriod='6'")
                                HULL("hull", MADE_UP)),
                    faults[_i][1]);
}
END_TEST

START_TEST(the_other_sign_of_time_is_refused) {
    change("for e in 1 hst; do cp '" EXAMPLES
           "semi.'$e .; done; awk '{ $7 = -$7; print }' '" EXAMPLES "semi.3' >semi.3");
    assert_contains(REFUSAL(replaced(HULL("hull", SEMI), EXAMPLES, "")), "[wrong-phases]");
}
END_TEST

static const char *const attributes[][3] = {
    {"StiffnessHasWeight='false'", "", "give StiffnessHasWeight"},
    {"Volume='1000'", "", "needs the Volume"},
    {"Volume=", "HydrodynamicsBody='2' Volume=", "HydrodynamicsBody is 2, but"},
    {"Volume=", "SecondOrder='QTF' Volume=", "comes with no .12d"},
    {"Volume=", "WaveDriftDamping='true' Volume=", "needs second-order loads"},
    {"Volume=", "WaterplaneArea='100' Volume=", "leave WaterplaneArea out"},
    {"Hydrodynamics='made'", "", "StiffnessHasWeight needs Hydrodynamics"},
    {"Hydrodynamics='made'", "Hydrodynamics='made.nc'", "made.nc: it is not a whole NetCDF file"},
};

START_TEST(attributes_that_do_not_fit_are_refused) {
    write_made_up_hull(1);
    change("head -c 50000 '" EXAMPLES "absorber.nc' >made.nc");
    assert_contains(REFUSAL(replaced(HULL("hull", MADE_UP), attributes[_i][0], attributes[_i][1])),
                    attributes[_i][2]);
}
END_TEST

/* A classic file that claims two thousand million dimensions, on which netCDF-C 4.9 crashes. */
START_TEST(a_damaged_netcdf_file_is_refused) {
    static const char bytes[] = "CDF\1\0\0\0\0\0\0\0\12\177\0\0\1\0\0\0\1x\0\0\0\0\0\0\7\0\0\0\0";
    write_bytes("made.nc", bytes, sizeof bytes);
    assert_contains(REFUSAL(replaced(HULL("hull", MADE_UP), "'made'", "'made.nc'")),
                    "made.nc: it is ");
}
END_TEST

/* Cholesky's method, on the fit's damping over the modes' scales and with rounding allowed for. */
static bool is_passive_at(const fitted *read, double frequency) {
    const size_t modes = read->fit.modes;
    double lower[12][12];
    for (size_t row = 0; row < modes; row++) {
        for (size_t column = 0; column <= row; column++) {
            double entry = -fh_fitted_mass(&read->fit, frequency, row, column).im /
                           sqrt(read->data.scales[row] * read->data.scales[column]);
            for (size_t k = 0; k < column; k++) {
                entry -= lower[row][k] * lower[column][k];
            }
            lower[row][column] =
                row == column ? sqrt(entry + 1e-14) : entry / lower[column][column];
        }
        if (!(lower[row][row] > 0)) {
            return false;
        }
    }
    return true;
}

static const struct {
    const char *name;
    double error;
    const char *warning;
} sets[] = {{EXAMPLES "semi", 0.01, NULL},
            {EXAMPLES "absorber.nc", 0.01, NULL},
            {PUBLIC "volturnus/volturnus", 0.005, NULL},
            {PUBLIC "oc4-qtf/marin_semi", 0.005, NULL},
            {PUBLIC "spar/spar", 0.005, NULL},
            {PUBLIC "sphere/sphere", 0.005, NULL},
            {PUBLIC "sphere-drift/sphere", 0.005, NULL},
            {PUBLIC "rm3/rm3", 0.02, NULL},
            {PUBLIC "capytaine/box", 0.01, "[swapped-limits]"},
            {PUBLIC "variants/hams_buoy", 0.005, "[frequency-column]"},
            {PUBLIC "variants/capytaine_sphere_wecsim.nc", 0.005, NULL},
            {PUBLIC "variants/capytaine_rm3_wecsim.nc", 0.05, NULL}};

START_TEST(every_fit_is_close_stable_and_passive) {
    if (strstr(sets[_i].name, PUBLIC)) {
        skip_without(PUBLIC);
    }
    const fitted read = read_set(sets[_i].name, 1);
    show_figure("%s: %zu poles, %.2f%%\n", sets[_i].name, read.fit.order, 100 * read.fit.error);
    ck_assert_double_lt(read.fit.error, sets[_i].error);
    for (size_t k = 0; k < read.fit.order; k++) {
        ck_assert_double_lt(read.fit.poles[k].decay, 0);
    }
    for (int i = 0; i < 6000; i++) {
        const double frequency = i < 4000 ? 0.0025 * (i + 1) : 1e-4 * pow(1e7, (i - 4000) / 2000.0);
        ck_assert_msg(is_passive_at(&read, frequency), "it gives energy at %g rad/s", frequency);
    }
    ck_assert_uint_eq(count_of(logged(), "warning"), sets[_i].warning != NULL);
    assert_contains(logged(), or_else(sets[_i].warning, ""));
}
END_TEST

START_TEST(the_box_is_the_same_in_every_format) {
    skip_without(PUBLIC);
    const fitted wanted = read_set(PUBLIC "capytaine/box.nc", 1);
    const fitted got = _i ? read_set(PUBLIC "capytaine/box_standard_ulen10", 10)
                          : read_set(PUBLIC "capytaine/box", 1);
    for (size_t i = 0; i < 36 * wanted.data.frequency_count; i++) {
        assert_near(got.data.added_mass[i], wanted.data.added_mass[i], 0.02);
        assert_near(got.data.damping[i], wanted.data.damping[i], 0.02);
        assert_near(got.data.infinite_added_mass[i % 36], wanted.data.infinite_added_mass[i % 36],
                    0.02);
        assert_near(got.data.stiffness[i % 36], wanted.data.stiffness[i % 36], 0.02);
    }
}
END_TEST

START_TEST(drift_loads_by_momentum_go_before_those_by_pressure) {
    skip_without(PUBLIC);
    const fitted read = read_set(PUBLIC "sphere-drift/sphere", 1);
    const fh_complex *at_3_5 = read.data.drift.values + 69 * 6;
    assert_near(at_3_5[0].re, 0.8375190, 1e-7);
    const char *row = expect(0, "awk '$1 == 1.7952 && $4 == 3 { print \"Re\", $7 }' '" PUBLIC
                                "sphere-drift/sphere.9'")
                          .out;
    assert_near(at_3_5[2].re, -number_after(row, "Re"), 1e-7);
}
END_TEST

START_TEST(the_public_oddities_are_named) {
    skip_without(PUBLIC);
    write_made_up_hull(1);
    change("cp '" PUBLIC "variants/barge_flexible.hst' made.hst; head -c 40000 '" PUBLIC
           "capytaine/box_classic.nc' >cut.nc");
    assert_contains(REFUSAL(HULL("hull", MADE_UP)),
                    "has 10 modes, and those after the sixth are flexible");
    assert_contains(REFUSAL(replaced(HULL("hull", MADE_UP), "'made'", "'cut.nc'")), "cut short");
    assert_contains(
        REFUSAL(HULL("buoy",
                     "Hydrodynamics='" PUBLIC "variants/hams_buoy' StiffnessHasWeight='false' "
                     "Volume='0.24' Mass='246' Inertia='20,20,15'")),
        "a waterplane of 0 m^2, but the long waves' heave force is that of over 0.38 m^2");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_known_system_is_found_between_and_beyond_its_samples, 1, 4);
    tcase_add_loop_test(tests, each_form_of_the_files_gives_the_same_hull, 0, FH_LENGTH(forms));
    tcase_add_loop_test(tests, a_fault_in_the_files_is_named, 0, FH_LENGTH(faults));
    tcase_add_test(tests, a_damaged_netcdf_file_is_refused);
    tcase_add_test(tests, the_other_sign_of_time_is_refused);
    tcase_add_loop_test(tests, attributes_that_do_not_fit_are_refused, 0, FH_LENGTH(attributes));
    tcase_add_loop_test(tests, every_fit_is_close_stable_and_passive, 0, FH_LENGTH(sets));
    tcase_add_loop_test(tests, the_box_is_the_same_in_every_format, 0, 2);
    tcase_add_test(tests, drift_loads_by_momentum_go_before_those_by_pressure);
    tcase_add_test(tests, the_public_oddities_are_named);
}
