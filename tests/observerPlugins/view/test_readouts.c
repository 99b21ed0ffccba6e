/* What billboards, panels and flow planes give the view to show. Nothing is drawn. */
#include "common/pictures.h"
#include "common/watcher.h"

#include <fhsim/readout.h>
#include <fhsim/scene.h>

static watcher seen = {.is_willing = true};

static const char *scenario_of(const char *objects, const char *wires) {
    return text_of("<Contents><OBJECTS>%s</OBJECTS><INTERCONNECTIONS><Connection %s/>"
                   "</INTERCONNECTIONS><SIMULATION><Timing TEnd='2'/></SIMULATION></Contents>",
                   objects, wires);
}

/* The shapes, with the sample as it is at t = 2. */
static const fh_scene *scene_of(const char *objects, const char *wires) {
    fh_simulation *run = load_scenario(scenario_of(objects, wires));
    const fh_scene *scene = watch(run, &seen, (fh_times){2, 0, 2});
    assert_ok(run, fh_start(run));
    assert_ok(run, fh_advance_to(run, 2));
    return scene;
}

static double number_of(const fh_scene_shape *shape, fh_role role, size_t index) {
    double numbers[FH_LENGTH(seen.sample)];
    ck_assert_uint_lt(index, shape->bound[role].count);
    fh_read_bound(&shape->bound[role], seen.sample, numbers);
    return numbers[index];
}

static const char *written_by(const fh_scene_shape *shape) {
    double values[32];
    char text[200];
    fh_read_bound(&shape->bound[FH_ROLE_VALUES], seen.sample, values);
    fh_fill_places(text, sizeof text, shape->described.text, values);
    return text_of("%s", text);
}

START_TEST(places_are_filled_as_python_fills_them) {
    const char *format = "{{%s}} {} {:6.1f} {:+.2e} {:.3g} {:.1f}";
    char text[60];
    ck_assert_uint_eq(fh_count_places(format), 5);
    fh_fill_places(text, sizeof text, format, (double[]){1.5, -2.26, 1234, 0.012345, -0.01});
    ck_assert_str_eq(text, "{%s} 1.5   -2.3 +1.23e+03 0.0123 0.0");
    fh_fill_places(text, 5, "a{:99.99f}b", (double[]){1e300});
    ck_assert_str_eq(text, "a100");
    static const char *const broken[] = {"{", "}", "{:", "{:.1f", "{:s}", "{:100f}", "{0}", "{}}"};
    for (size_t i = 0; i < FH_LENGTH(broken); i++) {
        ck_assert_msg(fh_count_places(broken[i]) == FH_NONE, "%s", broken[i]);
    }
}
END_TEST

START_TEST(a_billboard_writes_a_norm_or_a_list) {
    static const char *const cases[][2] = {
        {"", "13"},
        {"ArrayInterpretation='MANHATTAN_NORM' Prefix='{%n} ' Suffix=' m'", "{%n} 19 m"},
        {"ArrayInterpretation='MAX_NORM' NormMultiplier='1/7' ValPrecision='3'", "1.71"},
        {"ArrayInterpretation='LIST' NormMultiplier='2'", "(6,8,-24)"},
        {"ArrayInterpretation='LIST' ListOpeningBracket='{' ListClosingBracket='}' "
         "ListSeparator=' '",
         "{3 4 -12}"}};
    const fh_scene *scene =
        scene_of(text_of(BASE("Visual/BillboardText", "t", "PortWidth='3' %s"), cases[_i][0]),
                 "t.Pos='1,2,3' t.Value='3,4,-12'");
    ck_assert_str_eq(written_by(scene->shapes[0]), cases[_i][1]);
    ck_assert_double_eq(number_of(scene->shapes[0], FH_ROLE_POSITION, 2), 3);
}
END_TEST

START_TEST(an_arrow_reaches_its_tip_and_tells_its_magnitude) {
    const fh_scene *scene = scene_of(
        BASE("Visual/BillboardArrow", "a",
             "Type='Bidirectional' Scaling='0.001' LengthPerUnit='0.002' Suffix=' kN' "
             "TextLocation='0.5'") BASE("Visual/SimpleBillboardArrow", "b", "Precision='2'"),
        "a.Pos='1,2,3' a.Vector='3000,0,-4000' b.Pos='0,0,1' b.Vector='0,0,2' "
        "b.Visible='0.5'");
    ck_assert_uint_eq(scene->shape_count, 5);
    ck_assert_str_eq(written_by(scene->shapes[0]), "5.0 kN");
    ck_assert_double_eq_tol(number_of(scene->shapes[0], FH_ROLE_POSITION, 0), 4, 1e-12);
    ck_assert_double_eq(number_of(scene->shapes[1], FH_ROLE_HIDDEN, 0), 0);
    ck_assert_double_eq_tol(number_of(scene->shapes[2], FH_ROLE_POSITION, 2), -5, 1e-12);
    ck_assert_double_eq(number_of(scene->shapes[2], FH_ROLE_VALUES, 2), 4000);
    ck_assert_str_eq(written_by(scene->shapes[3]), "2.00");
    ck_assert_double_eq(number_of(scene->shapes[3], FH_ROLE_POSITION, 2), 3);
    ck_assert_double_eq(number_of(scene->shapes[4], FH_ROLE_HIDDEN, 0), 1);
}
END_TEST

#define DISPLAY(attributes) OBJECT("fishery", "Trawl/ValuesDisplay", "d", attributes)

START_TEST(a_panel_has_a_row_for_each_signal) {
    const fh_scene *scene = scene_of(DISPLAY("Signal1='1,Roll angle,{:4.1f},deg,180/pi' "
                                             "Signal2='2, Force {x}, [{:.1f}, {:.1f}], kN, 0.001'"),
                                     _i ? "d.In='0.1,1500,-200'" : "d.In1='0.1' d.In2='1500,-200'");
    ck_assert_str_eq(written_by(scene->shapes[0]),
                     "Roll angle\t 5.7\tdeg\nForce {x}\t[1.5, -0.2]\tkN");
}
END_TEST

#define PLANE(attributes) OBJECT("environment", "VisualFlowPlane", "p", attributes)
#define SCRIPT(attributes) BASE("Camera/Controller", "c", "Azimuth='0' Elevation='0' " attributes)

START_TEST(a_slip_is_named) {
    static const char *const cases[][3] = {
        {DISPLAY("Signal1='2,a,{},m'"), "", "has the width 2, so its format '{}' needs that many"},
        {DISPLAY("Signal1='1,a,%4.1f,m'"), "", "places such as {:.1f}"},
        {DISPLAY("Signal1='1,a'"), "", "a width, a label, a format"},
        {DISPLAY("Signal1='1,a,{},m' NumSignals='2'"), "", "the last row is Signal1"},
        {DISPLAY("Signal1='1,a,{},m'"), "", "has neither"},
        {DISPLAY("Signal1='1,a,{},m'"), "d.In='1' d.In1='1'", "has both"},
        {SCRIPT("Times='0,2,1' Distance='1'"), "c.Pos1='0,0,0'", "1 follows 2"},
        {SCRIPT("Times='0,1,2' Distance='1,2'"), "c.Pos1='0,0,0'", "one for each of 3 Times"},
        {BASE("Camera/Controller2", "c", ""), "", "use base Camera/Controller"},
        {BASE("CameraShot", "s", "Time='1' Filename='a.mp4'"), "", "add Video="},
        {PLANE("LocalY='2,0,0'"), "", "two different ways"},
        {PLANE("Position2='1,0,0'"), "", "both Position2 and PositionPeriod"}};
    for (size_t i = 0; i < FH_LENGTH(cases); i++) {
        assert_contains(load_errors(scenario_of(cases[i][0], cases[i][1])), cases[i][2]);
    }
}
END_TEST

/* Airy's wave in deep water, of amplitude 1 m and period 8 s, with Wheeler's stretching. At t = 2
 * the plane has come half way to Position2, and has turned from level to upright. */
START_TEST(a_flow_plane_shows_the_wave_of_linear_theory) {
    static const char *const functions[] = {"VelocityMagnitude", "Pressure", "TotalPressure",
                                            "SurfaceElevation"};
    const fh_scene *scene =
        scene_of(text_of(SEA("Depth='Inf' WaveSpectrum='Regular' WaveHeight='2' WavePeriod='8'")
                             PLANE("ComputeFunction='%s' Position='0,0,10' Position2='20,0,30' "
                                   "PositionPeriod='8' RotationPeriodX='8' Size='40,20' "
                                   "Vertices='5,3'"),
                         functions[_i]),
                 "");
    const fh_scene_shape *plane = scene->shapes[scene->shape_count - 1];
    const double omega = 2 * M_PI / 8, number = omega * omega / GRAVITY;
    for (size_t k = 0; k < 15; k++) {
        const size_t row = k / 5;
        const double x = -10 + 10 * (double)(k % 5), z = 10 + 10 * (double)row;
        ck_assert_double_eq_tol(number_of(plane, FH_ROLE_POINTS, 3 * k), x, 1e-9);
        ck_assert_double_eq_tol(number_of(plane, FH_ROLE_POINTS, 3 * k + 2), z, 1e-9);
        const double elevation = cos(number * x - 2 * omega),
                     decay = exp(-number * (z + elevation));
        const double wanted[] = {omega * decay, WATER * GRAVITY * decay * elevation,
                                 WATER * GRAVITY * (z + decay * elevation), elevation};
        const double scale = _i == 1 || _i == 2 ? WATER * GRAVITY : 1;
        ck_assert_double_eq_tol(number_of(plane, FH_ROLE_VALUES, k), wanted[_i], 1e-4 * scale);
    }
    ck_assert_uint_eq(plane->bound[FH_ROLE_INDICES].count, 48); /* Two triangles in 4 x 2 cells. */
}
END_TEST

#define HELD_CAGE                                                                                  \
    MARINE("Net/Cage", "cage",                                                                     \
           "Collar='Held' Diameter='10' Depth='10' CellsAround='12' CellsDown='2' "                \
           "Solidity='0.2' TwineDiameter='2e-3' ChainWeight='100' WakeFactor='0.8'")

/* Each wall of netting lets 0.8 of the current through, and a wake recovers slowly. */
START_TEST(a_flow_plane_shows_the_wake_of_a_cage) {
    const fh_scene *scene =
        scene_of(SEA("Depth='Inf' Current='0.1,0,0'") HELD_CAGE PLANE(
                     "ComputeFunction='WakeFactor' Position='0,0,5' Size='20,1' Vertices='3,2'"),
                 "");
    const fh_scene_shape *plane = scene->shapes[scene->shape_count - 1];
    ck_assert_double_eq(number_of(plane, FH_ROLE_VALUES, 0), 1);
    ck_assert_double_eq_tol(number_of(plane, FH_ROLE_VALUES, 1), 0.8, 0.03);
    ck_assert_double_gt(number_of(plane, FH_ROLE_VALUES, 2), 0.8 * 0.8);
    ck_assert_double_lt(number_of(plane, FH_ROLE_VALUES, 2), 0.7);
}
END_TEST

START_TEST(a_held_collar_is_drawn_as_a_ring_in_the_surface) {
    const fh_scene *scene = scene_of(HELD_CAGE, "");
    ck_assert_uint_eq(scene->shape_count, 2);
    const fh_scene_shape *collar = scene->shapes[1];
    ck_assert_uint_eq(collar->bound[FH_ROLE_INDICES].count, 24); /* One for each cell round it. */
    for (size_t i = 0; i < 24; i++) {
        const size_t at = 3 * (size_t)number_of(collar, FH_ROLE_INDICES, i);
        const double radius =
            hypot(number_of(collar, FH_ROLE_POINTS, at), number_of(collar, FH_ROLE_POINTS, at + 1));
        ck_assert_double_eq_tol(radius, 5, 0.2);
        ck_assert_double_eq_tol(number_of(collar, FH_ROLE_POINTS, at + 2), 0, 1e-9);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, places_are_filled_as_python_fills_them);
    tcase_add_loop_test(tests, a_billboard_writes_a_norm_or_a_list, 0, 5);
    tcase_add_test(tests, an_arrow_reaches_its_tip_and_tells_its_magnitude);
    tcase_add_loop_test(tests, a_panel_has_a_row_for_each_signal, 0, 2);
    tcase_add_test(tests, a_flow_plane_shows_the_wake_of_a_cage);
    tcase_add_test(tests, a_held_collar_is_drawn_as_a_ring_in_the_surface);
    tcase_add_test(tests, a_slip_is_named);
    tcase_add_loop_test(tests, a_flow_plane_shows_the_wave_of_linear_theory, 0, 4);
}
