/* Fenders, against closed forms. */
#include "joint_cases.h"

#define FENDER(name, attributes) MARINE("Contact/Fender", name, attributes)

/* It buckles at 0.3 m. The areas under it are 150, 330 and 430 kJ. */
#define BUCKLING "Deflections='0.3,0.5,0.6' Forces='1e6,0.8e6,1.2e6' "

/* A hull of 1000 t in space, with its side 5 m to starboard. */
#define HULL                                                                                       \
    SEA("Depth='Inf' Gravity='0'")                                                                 \
    BODY("hull", "Mass='1e6' Inertia='1e7,1e8,1e8' Point.side='0,5,0'")

static const char *const methods[] = {AUTO, ALPHA};

/* Gives the greatest deflection up to `end`. */
static double follow_blow(fh_simulation *run, double end, double *energy) {
    double deepest = 0;
    for (int i = 1; i <= 500; i++) {
        deepest = fmax(deepest, value_at(run, i * end / 500, "f.Deflection", 0));
        *energy = fmax(*energy, value_of(run, "f.Energy", 0));
    }
    return deepest;
}

START_TEST(a_berthing_hull_spends_its_energy_along_the_curve) {
    write_file("curve.csv", "Reaction (kN),Deflection (mm)\n0,0\n1000,300\n800,500\n1200,600\n");
    fh_simulation *run =
        LOAD(text_of(HULL FENDER("f", "Normal='0,1,0' %s"), _i ? "File='curve.csv'" : BUCKLING),
             ATTACH("f.A='0,5.5,-100' f.B='hull.side'"),
             "hull.Pos='0,0,-100' hull.Vel='0,sqrt(0.66),0'", .integrator = methods[_i]);
    double energy = 0;
    assert_below("fender's deflection", fabs(follow_blow(run, 4, &energy) / 0.5 - 1), 2e-3);
    assert_near(energy, 330e3, 1e3);
    assert_below("hull's rebound", fabs(value_of(run, "hull.Vel", 1) / sqrt(0.66) + 1), 2e-3);
    assert_lacks(logged(), "warning");
}
END_TEST

/* The fender is a radius of gyration from the middle, so it meets half the mass. That is the factor
 * of eccentricity in berthing design, here 0.5. The hull lies east and west. */
START_TEST(a_blow_off_the_middle_turns_the_hull) {
    fh_simulation *run =
        LOAD(replaced(HULL FENDER("f", "Normal='0,1,0' Deflections='1' Forces='1e8' Friction='0'"),
                      "Mass=", "InitialAngles='0,0,rad(90)' Mass="),
             ATTACH("f.A='-5.01,10,-100' f.B='hull.side'"),
             "hull.Pos='0,0,-100' hull.Vel='-0.1,0,0'", .integrator = methods[_i]);
    double energy = 0;
    follow_blow(run, 0.5, &energy);
    assert_near(energy / 5e3, 0.5, 3e-3);
    assert_near(value_of(run, "hull.Omega", 2), -0.01, 3e-5);
    assert_near(value_of(run, "hull.Vel", 0), 0, 3e-4);
}
END_TEST

/* A block lies on the ground, by a fender on its underside, and is pulled by 40% of its weight and
 * from 50 s by 70%. */
START_TEST(friction_sticks_without_creep_and_then_slides) {
    fh_simulation *run =
        LOAD(MARINE("Body/Point", "block", "Mass='1000'")
                 FENDER("f", "Normal='0,0,-1' Deflections='0.1' Forces='1e5' Damping='5e4'")
                     BASE("Src/Table", "pull",
                          "Times='0,5,50,50.001,60' Values='0,0,0; 2400,3200,0; 2400,3200,0; "
                          "4200,5600,0; 4200,5600,0'") SEA("Depth='Inf' Gravity='10'"),
             ATTACH("f.A='block' f.B='0,0,-100'") CONNECT("block.Force='pull.Out'"),
             "block.Pos='0,0,-99.99'", "TEnd='60'", methods[_i]);
    assert_near(value_at(run, 10, "block.Pos", 1), 3200 / 1e6, 1e-5);
    assert_near(value_at(run, 50, "block.Pos", 1), 3200 / 1e6, 1e-5);
    assert_near(value_of(run, "f.FrictionLoad", 0), 4000, 1);
    const double speed = value_at(run, 52, "block.Vel", 1);
    assert_near(value_at(run, 55, "block.Vel", 1) - speed, 3 * 0.8 * 2, 5e-3);
    assert_near(value_of(run, "f.Load", 0), 1e4, 1);
    assert_near(value_of(run, "f.ForceB", 0), 0.6 * 5000, 1);
}
END_TEST

/* It is blown on from 3 m off, and held upright and along the quay by springs. */
START_TEST(two_fenders_share_a_load_by_their_levers) {
    fh_simulation *run =
        BALANCED(replaced(HULL FENDER("fore", "Normal='0,1,0' " BUCKLING)
                              FENDER("aft", "Normal='0,1,0' " BUCKLING),
                          "Mass=", "AddedStiffness='1e7,0,1e7,1e8,1e8,0' Mass="),
                 ATTACH("fore.A='10,8,0' aft.A='-30,8,0' fore.B='hull.side' aft.B='hull.side'")
                     CONNECT("hull.Force='0,8e5,0'"),
                 "hull.Pos='0,0,0'");
    assert_near(value_of(run, "fore.Load", 0), 6e5, 2e3);
    assert_near(value_of(run, "aft.Deflection", 0), 0.06, 1e-3);
}
END_TEST

static const char *const slips[][3] = {
    {"Normal='0,1,0'", "0", "give either Deflections and Forces, or File"},
    {"Normal='0,1,0' Deflections='1,2' Forces='1'", "0", "1 Forces but 2 Deflections"},
    {"Normal='0,1,0' Deflections='0,1' Forces='5,10'", "0", "row 1 of its curve has 5 N at 0 m"},
    {"Normal='0,1,0' Deflections='0' Forces='0'", "0", "no finite force above 0"},
    {"Normal='0,-1,0' " BUCKLING, "0", "starts pressed in by 1 m"},
    {"Normal='0,1,0' " BUCKLING, "1", "pressed past the end of its curve"}};

START_TEST(a_slip_is_named) {
    assert_slip_is_named((model){.objects = text_of(HULL FENDER("f", "%s"), slips[_i][0]),
                                 ATTACH("f.A='0,6,-100' f.B='hull.side'"),
                                 text_of("hull.Pos='0,0,-100' hull.Vel='0,%s,0'", slips[_i][1]),
                                 "TEnd='4'",
                                 AUTO},
                         slips[_i][2]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_berthing_hull_spends_its_energy_along_the_curve, 0, 2);
    tcase_add_loop_test(tests, a_blow_off_the_middle_turns_the_hull, 0, 2);
    tcase_add_loop_test(tests, friction_sticks_without_creep_and_then_slides, 0, 2);
    tcase_add_test(tests, two_fenders_share_a_load_by_their_levers);
    tcase_add_loop_test(tests, a_slip_is_named, 0, FH_LENGTH(slips));
}
