/* Bodies and lines cannot pass through netting. */
#include "net_cases.h"
#include "stored_cases.h"

/* It faces north, weighs nothing in water, and is held along all its edges. */
#define WALL(cells)                                                                                \
    MARINE("Net/Panel", "net",                                                                     \
           "Width='4' Height='4' Center='0,0,10' CellsAcross='" cells "' CellsDown='" cells "' "   \
           "Bottom='Fixed' Left='Fixed' Right='Fixed' Density='1025' " TWINE)
#define BALL MARINE("Body/Point", "body", "Mass='102.5' Volume='0.1' CdA='3'")
#define BALL_RADIUS 0.2879
#define VEHICLE                                                                                    \
    MARINE("Body/Rigid", "body",                                                                   \
           "Mass='102.5' Volume='0.1' Inertia='5,7,7' LinearDamping='50,50,50,10,10,10'")
#define STILL SEA("Depth='50'")
#define STREAM SEA("Depth='50' Current='0.5,0,0'")
#define ROPE(name)                                                                                 \
    MARINE("Cable/Line", name,                                                                     \
           "Length='3.6' Segments='12' Diameter='0.02' EA='1e5' MassPerLength='1025*pi*1e-4'")

/* The force to the north on what holds the net, less that of the flow. */
static double borne(fh_simulation *run) {
    return value_of(run, "net.ForceTop", 0) + value_of(run, "net.ForceBottom", 0) +
           value_of(run, "net.ForceLeft", 0) + value_of(run, "net.ForceRight", 0) -
           value_of(run, "net.Force", 0);
}

/* The body starts off the middle, from where rounding would let it slide away at any time. */
START_TEST(what_holds_the_net_bears_a_thrust_against_it) {
    static const struct {
        const char *objects, *integrator;
        double side;
    } cases[] = {{STILL WALL("4") BALL, AUTO, 1},
                 {STILL WALL("5") VEHICLE, AUTO, -1},
                 {STILL WALL("16") BALL, AUTO, 1},
                 {STILL WALL("1") BALL, AUTO, 1},
                 {STILL WALL("3") BALL, "<Integrator Method='RK45'/>", -1},
                 {STILL WALL("3") BALL, "<Integrator Method='Implicit'/>", 1}};
    const double side = cases[_i].side;
    fh_simulation *run =
        LOAD(cases[_i].objects, text_of(CONNECT("body.Force='%g,0,0'"), 200 * side),
             text_of("body.Pos='%g,0.01,10'", -side), .integrator = cases[_i].integrator);
    const double north = side * value_at(run, 20, "body.Pos", 0);
    show_figure("at %g after %d steps\n", north, (int)fh_context_of(run)->run->step_index);
    ck_assert_double_lt(fabs(north), 0.6);
    assert_within(borne(run), 200 * side, 0.01);
}
END_TEST

/* A stream carries a ball to the end of its tether, which is short of the wall or beyond it. */
START_TEST(an_equilibrium_that_takes_a_body_through_the_netting_says_so) {
    (void)load_scenario(xml_of((model){
        text_of(
            STREAM WALL("4") BALL MARINE(
                "Cable/Line", "tether",
                "Length='%d' Segments='1' Diameter='0.02' EA='1e5' MassPerLength='1025*pi*1e-4'"),
            _i ? 8 : 4),
        ATTACH("tether.A='-5,0.3,10.2' tether.B='body'"),
        .initial = "body.Pos='-2,0.3,10.2'/><Equilibrium"}));
    ck_assert_int_eq(strstr(logged(), "has taken 'body'") != NULL, _i);
}
END_TEST

/* In the air nothing but the contact acts along the north, and both fall alike. */
START_TEST(an_impact_keeps_the_momentum) {
    const double net_mass = 16 * 2 / TWINE_BAR * TWINE_AREA * 1140;
    fh_simulation *run =
        LOAD(MARINE("Net/Panel", "net",
                    "Width='4' Height='4' Center='0,0,-100' CellsAcross='1' CellsDown='1' "
                    "Top='Free' Ca='0' " TWINE) MARINE("Body/Point", "body", "Mass='4'"),
             .initial = "body.Pos='-1,0.5,-100.3' body.Vel='2,0,0'", .integrator = AUTO);
    const double speed = value_at(run, 1.5, "body.Vel", 0);
    double momentum = 4 * speed;
    for (int node = 0; node < 4; node++) {
        momentum += net_mass / 4 * value_of(run, text_of("net.Velocity_%d", node), 0);
    }
    ck_assert_double_lt(speed, 1);
    assert_within(momentum, 8, 0.01);
}
END_TEST

START_TEST(a_body_passes_round_a_free_edge) {
    fh_simulation *run = LOAD(STILL WALL("2") BALL, CONNECT("body.Force='100,150,0'"),
                              "body.Pos='-0.5,0,10'", .integrator = AUTO);
    for (int tenth = 0; tenth < 150; tenth++) {
        if (value_at(run, 0.1 * tenth, "body.Pos", 1) < 2) {
            ck_assert_double_lt(value_of(run, "body.Pos", 0), 0);
        }
    }
    ck_assert_double_gt(value_of(run, "body.Pos", 0), 0.5);

    /* From behind, the netting stops it again. */
    assert_ok(run, fh_set_input(run, "body.Force", (const double[]){0, -150, 0}, 3));
    while (value_of(run, "body.Pos", 1) > 1) {
        assert_ok(run, fh_step(run));
    }
    const double time = fh_context_of(run)->run->time;
    assert_ok(run, fh_set_input(run, "body.Force", (const double[]){-200, 0, 0}, 3));
    ck_assert_double_gt(value_at(run, time + 25, "body.Pos", 0), 0);
    ck_assert_double_lt(value_of(run, "body.Pos", 0), 2 * BALL_RADIUS);
}
END_TEST

/* The cone ends in an open ring of 0.6 m, and the ball is 0.34 m across. */
START_TEST(a_sinking_body_comes_to_rest_in_the_tip_of_a_cage) {
    fh_simulation *run =
        LOAD(STILL MARINE("Net/Cage", "cage",
                          "Collar='Held' Diameter='12' Depth='4' ConeDepth='3' CellsAround='12' "
                          "CellsDown='2' ChainWeight='60' TipWeight='300' " TWINE)
                 MARINE("Body/Point", "body", "Mass='50' Volume='0.02' CdA='0.5'"),
             .initial = "body.Pos='2,0.7,4'", .integrator = AUTO);
    assert_near(value_at(run, 15, "body.Pos", 2), 7.5, 1);
    assert_near(value_of(run, "body.Pos", 0), 0, 0.3);
}
END_TEST

static double furthest_north(fh_simulation *run, const char *line) {
    double north = -INFINITY;
    for (int node = 0; node < 11; node++) {
        north = fmax(north, value_of(run, text_of("%s.Position_%d", line, node), 0));
    }
    return north;
}

/* It starts straight, and its ends then come together and let it belly. */
#define DRIFTING(name)                                                                             \
    ROPE(name)                                                                                     \
    BASE("Motion/Harmonic", name "_end", "Center='-0.5,0.3,11.8' Amplitude='0,0,-1.4' Period='80'")
#define DRIFTING_ENDS(name) ATTACH(name ".A='-0.5,0.3,8.2' " name ".B='" name "_end'")

START_TEST(a_line_that_drifts_onto_a_panel_stays_on_its_side) {
    fh_simulation *alone = LOAD(STREAM DRIFTING("line"), DRIFTING_ENDS("line"), .integrator = AUTO);
    fh_simulation *run =
        LOAD(STREAM DRIFTING("line") WALL("1"), DRIFTING_ENDS("line"), .integrator = AUTO);
    ck_assert_double_lt(furthest_north(run, "line"), -0.2);
    for (int time = 1; time <= 20; time++) {
        assert_ok(run, fh_advance_to(run, time));
        ck_assert_double_lt(furthest_north(run, "line"), 0);
    }
    assert_ok(alone, fh_advance_to(alone, 20));
    ck_assert_double_gt(furthest_north(alone, "line"), 0.5);
    ck_assert_double_gt(furthest_north(run, "line"), -0.1);
    ck_assert_double_gt(borne(run), 1);
}
END_TEST

START_TEST(a_bight_starts_against_the_netting_and_an_equilibrium_says_so) {
    const char *ends = ATTACH("line.A='-0.5,0.3,9' line.B='-0.5,0.3,11'");
    fh_simulation *run = LOAD(STREAM ROPE("line") WALL("1"), ends, .integrator = AUTO);
    ck_assert_double_eq_tol(furthest_north(run, "line"), -0.05, 0.05);
    assert_lacks(logged(), "through-netting");
    ck_assert_double_lt(furthest_north(in_balance(STREAM ROPE("line") WALL("1"), ends), "line"), 0);
    assert_contains(logged(), "static equilibrium ignores contact");
}
END_TEST

START_TEST(a_line_from_one_side_to_the_other_is_warned_of) {
    (void)LOAD(STILL ROPE("line") WALL("2"), ATTACH("line.A='-1.6,0,10' line.B='2.01,0,10'"));
    assert_contains(logged(), "the line 'line' starts through its netting");
}
END_TEST

#define CROWD(first, second) STREAM first WALL("4") second
#define CROWD_WIRING DRIFTING_ENDS("line") CONNECT("body.Force='100,0,0'")
#define CROWD_START "body.Pos='-1,-0.4,10.2'"

START_TEST(a_split_run_equals_an_unbroken_one) {
    const char *xml = xml_of(
        (model){CROWD(VEHICLE, DRIFTING("line")), CROWD_WIRING, CROWD_START, .integrator = AUTO});
    fh_simulation *whole = load_scenario(xml), *resumed = load_scenario(xml);
    assert_ok(whole, fh_advance_to(whole, 10.2));
    ck_assert_double_gt(borne(whole), 50);
    assert_ok(whole, fh_save_states(whole, "half.state"));
    assert_ok(resumed, fh_restore_states(resumed, "half.state"));
    ck_assert_double_eq(value_at(resumed, 12, "body.Pos", 0), value_at(whole, 12, "body.Pos", 0));
    ck_assert_double_eq(furthest_north(resumed, "line"), furthest_north(whole, "line"));
    ck_assert_double_eq(borne(resumed), borne(whole));
}
END_TEST

START_TEST(threads_and_the_order_of_the_objects_change_nothing) {
    const char *orders[] = {CROWD(VEHICLE, DRIFTING("line")), CROWD(DRIFTING("line"), VEHICLE)};
    fh_simulation *runs[3];
    for (size_t i = 0; i < FH_LENGTH(runs); i++) {
        runs[i] =
            LOAD(orders[i % 2], CROWD_WIRING, CROWD_START,
                 .integrator = text_of("<Integrator Method='Auto' NumCores='%d'/>", 1 + (i == 2)));
        assert_ok(runs[i], fh_advance_to(runs[i], 12));
        ck_assert_double_gt(borne(runs[i]), 50);
        ck_assert_double_eq(borne(runs[i]), borne(runs[0]));
        ck_assert_double_eq(furthest_north(runs[i], "line"), furthest_north(runs[0], "line"));
    }
}
END_TEST

/* The cage has a radius of 15 m, and the current bellies it. Alone, the vehicle reaches 49 m. */
START_TEST(a_cage_stops_a_vehicle_and_its_umbilical) {
    const outcome result = run_scenario(case_text("rov"), "--strict");
    ck_assert_msg(result.status == 0, "%s", result.err);
    const table found = read_table("rov.csv");
    for (size_t row = 2; row < found.rows; row++) {
        ck_assert_double_eq_tol(cell(&found, row, "rov.Pos_0"), 16, 1);
    }
}
END_TEST

START_TEST(the_examples_vehicle_follows_the_netting_down) {
    const table found = run_example("net-inspection", "");
    for (size_t row = 30; row < found.rows; row++) {
        const double radius = hypot(cell(&found, row, "rov.Pos_0"), cell(&found, row, "rov.Pos_1"));
        ck_assert_double_eq_tol(radius, 6.5, 1.5);
    }
    ck_assert_double_gt(cell(&found, found.rows - 1, "rov.Pos_2"), 5);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, what_holds_the_net_bears_a_thrust_against_it, 0, 6);
    tcase_add_loop_test(tests, an_equilibrium_that_takes_a_body_through_the_netting_says_so, 0, 2);
    tcase_add_test(tests, an_impact_keeps_the_momentum);
    tcase_add_test(tests, a_body_passes_round_a_free_edge);
    tcase_add_test(tests, a_sinking_body_comes_to_rest_in_the_tip_of_a_cage);
    tcase_add_test(tests, a_line_that_drifts_onto_a_panel_stays_on_its_side);
    tcase_add_test(tests, a_bight_starts_against_the_netting_and_an_equilibrium_says_so);
    tcase_add_test(tests, a_line_from_one_side_to_the_other_is_warned_of);
    tcase_add_test(tests, a_split_run_equals_an_unbroken_one);
    tcase_add_test(tests, threads_and_the_order_of_the_objects_change_nothing);
    tcase_add_test(tests, a_cage_stops_a_vehicle_and_its_umbilical);
    tcase_add_test(tests, the_examples_vehicle_follows_the_netting_down);
}
