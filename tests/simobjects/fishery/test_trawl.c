/* Trawl/CodEnd against the exact shapes, and Trawl/Net against hauls at sea. */
#include "simobjects/marine_elements/net_cases.h"

#define EXAMPLE SOURCE_DIR "/docs/examples/bottom-trawl.xml"

/* For limp netting of 100 by 60 meshes with bars of 50 mm, on a hoop of 0.5 m, at 1.5 m/s: the
 * catch's volume, the largest radius, the length and the drag. */
static const double shapes[][4] = {{0.496, 0.624, 5.335, 1832},
                                   {1.362, 0.831, 5.039, 3035},
                                   {2.557, 0.980, 4.761, 3934},
                                   {5.409, 1.155, 4.277, 4860}};

START_TEST(a_cod_end_takes_its_exact_shape) {
    const double *wanted = shapes[_i];
    fh_simulation *run = in_balance(
        text_of(
            SEA("Depth='Inf' Current='-1.5,0,0'") "<Lib LibName='fishery' "
                                                  "SimObject='Trawl/CodEnd' Name='bag' Mesh='0.1' "
                                                  "Twine='3e-5' Modulus='1e14' Knot='0' "
                                                  "Density='1025' Round='100' Long='60' "
                                                  "HoopRadius='0.5' Catch='1025*%g' "
                                                  "CellsAround='24' CellsInCatch='12'/>",
            wanted[0]),
        ATTACH("bag.Hoop='0,0,20'"));
    const double found[3] = {value_of(run, "bag.Radius", 0), value_of(run, "bag.Length", 0),
                             -value_of(run, "bag.Force_Hoop", 0)};
    show_figure("radius %.4g m, length %.4g m, drag %.4g N\n", found[0], found[1], found[2]);
    for (int i = 0; i < 3; i++) {
        assert_within(found[i], wanted[1 + i], 0.01);
    }
}
END_TEST

typedef struct haul {
    double spread, opening, bridle_tension, warp_tension;
} haul;

static haul tow(double depth, double warp, double knots, double upper_bridle) {
    const outcome result =
        run_shell("fhsim --strict '" EXAMPLE "' -D Duration=1 -D Depth=%g -D Warp=%g -D Speed=%g "
                  "-D UpperBridle=%g",
                  depth, warp, knots * 1852 / 3600, upper_bridle);
    ck_assert_msg(result.status == 0, "%s", result.err);
    const table found = read_table("bottom-trawl.csv");
    const haul made = {cell(&found, 1, "door2.Pos_1") - cell(&found, 1, "door1.Pos_1"),
                       cell(&found, 1, "trawl.Opening_0"),
                       cell(&found, 1, "upper1.TensionA_0") + cell(&found, 1, "lower1.TensionA_0"),
                       cell(&found, 1, "warp1.TensionA_0")};
    show_figure(
        "%g m of warp at %g kn: spread %.1f m, opening %.2f m, bridles %.1f kN, warp %.2f kN\n",
        warp, knots, made.spread, made.opening, made.bridle_tension / 1000,
        made.warp_tension / 1000);
    return made;
}

/* The means of INIDEP's hauls: the depth, the warp, the doors' spread and the opening. These
 * are the bridles of the trawl's design; docs/validation.md says what longer upper ones do. */
static const double hauls[][4] = {
    {30, 190, 80.7, 4.11}, {49, 250, 89.9, 3.79}, {86, 415, 98.8, 3.56}};

START_TEST(longer_warps_spread_the_doors_and_lower_the_headline_as_measured) {
    haul last = {.spread = 0, .opening = INFINITY};
    for (size_t i = 0; i < FH_LENGTH(hauls); i++) {
        const haul found = tow(hauls[i][0], hauls[i][1], 3.8, 50);
        assert_within(found.spread, hauls[i][2], 0.2);
        assert_within(found.opening, hauls[i][3], 0.2);
        ck_assert_double_gt(found.spread, last.spread);
        ck_assert_double_lt(found.opening, last.opening);
        last = found;
    }
}
END_TEST

/* NOAA's flume tests of other trawls give 0.50 to 0.55 times the height. The tension grows by less
 * than the square of the speed, but by more than their 2.85 to 3.0 times; see docs/validation.md.
 */
START_TEST(twice_the_speed_nearly_halves_the_opening) {
    const haul slow = tow(74, 325, 2, 50.7), fast = tow(74, 325, 4, 50.7);
    assert_within(fast.opening / slow.opening, 0.55, 0.1);
    ck_assert_double_gt(fast.bridle_tension, 2.85 * slow.bridle_tension);
    ck_assert_double_lt(fast.warp_tension, 3.5 * slow.warp_tension);
    ck_assert_double_lt(fast.bridle_tension, 4 * slow.bridle_tension);
}
END_TEST

START_TEST(a_trawl_of_two_seams_opens_less_than_with_its_side_panels) {
    const double with_sides = tow(74, 325, 3.8, 50).opening;
    expect(0,
           "grep -v 'Place=.Side' '" EXAMPLE "' >two.xml && fhsim --strict two.xml -D Duration=1");
    const table found = read_table("bottom-trawl.csv");
    ck_assert_double_gt(cell(&found, 1, "trawl.Opening_0"), 1);
    ck_assert_double_lt(cell(&found, 1, "trawl.Opening_0"), with_sides);
}
END_TEST

static const char *const mistakes[][3] = {
    {"Catch=\"300\"", "Catch='3e5'", "would fill"},
    {"Long=\"10\" Cut=\"1N2B\"", "Long='10'", "a wing needs the Cut"},
    {"Place=\"CodEnd\"", "Place='Upper'", "for each Place of"},
    {"Twine=\"0.004\" Strands", "Twine='0.04' Strands", "all but close"},
};

START_TEST(a_mistake_in_the_plan_is_refused) {
    const outcome result =
        run_scenario(replaced(read_file(EXAMPLE), mistakes[_i][0], mistakes[_i][1]), "--check");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, mistakes[_i][2]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_cod_end_takes_its_exact_shape, 0, FH_LENGTH(shapes));
    tcase_add_test(tests, longer_warps_spread_the_doors_and_lower_the_headline_as_measured);
    tcase_add_test(tests, twice_the_speed_nearly_halves_the_opening);
    tcase_add_test(tests, a_trawl_of_two_seams_opens_less_than_with_its_side_panels);
    tcase_add_loop_test(tests, a_mistake_in_the_plan_is_refused, 0, FH_LENGTH(mistakes));
}
