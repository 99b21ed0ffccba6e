/* The seabed's support and friction, for lines, points and rigid bodies. */
#include "stored_cases.h"

START_TEST(a_chain_at_half_its_holding_force_does_not_creep) {
    assert_near(value_at(load_case("creep"), 10800, "b.Pos", 0), 100, 0.01);
}
END_TEST

START_TEST(a_clump_has_friction_by_default) {
    assert_near(value_at(load_case("clump-slides"), 600, "a.Pos", 0), 0, 1e-3);
}
END_TEST

START_TEST(a_cable_in_a_current_starts_and_stays_as_it_was_laid) {
    fh_simulation *run = load_scenario(replaced(case_text("laid-cable"), "$T", "100"));
    assert_near(value_of(run, "c.Position_40", 1), 0, 1e-3);
    const double in_the_water = value_of(run, "c.Position_80", 1);
    ck_assert_double_gt(in_the_water, 1);
    assert_near(value_at(run, 100, "c.Position_80", 1), in_the_water, 1e-6);
}
END_TEST

/* The figure is MoorPy's. */
START_TEST(friction_takes_load_off_an_anchor) {
    fh_simulation *run = load_case("friction-anchor");
    assert_within(value_of(run, "line1.TensionA", 0), 687e3, 0.01);
    assert_within(value_at(run, 10, "line1.TensionA", 0), 687e3, 0.01);
    assert_near(value_of(run, "line1.ForceA", 2), 0, 1e-6);
}
END_TEST

static const char *const sliders[] = {
    MARINE("Body/Point", "body", "Mass='1000' Friction='0.4'"),
    MARINE("Body/Rigid", "body",
           "Mass='1000' Inertia='300,300,500' Friction='0.4' Foot.a='1,1,0' "
           "Foot.b='1,-1,0' Foot.c='-1,1,0' Foot.d='-1,-1,0'")};
static const char *const methods[] = {AUTO, "<Integrator Method='GeneralizedAlpha'/>",
                                      FIXED("RK4", "1e-4")};

/* It stops after v^2 / (2 friction g), and stays there. */
START_TEST(a_body_slides_to_rest) {
    fh_simulation *run =
        LOAD(text_of(SEA("Depth='20'") "%s", sliders[_i % 2]),
             .initial = "body.Pos='0,0,20.005' body.Vel='3,4,0'", .integrator = methods[_i / 2]);
    const double stopped = value_at(run, 4, "body.Pos", 0);
    assert_within(stopped, 0.6 * 25 / (2 * 0.4 * GRAVITY), 0.02);
    assert_within(value_of(run, "body.Pos", 1), stopped * 4 / 3, 1e-3);
    assert_near(value_at(run, 8, "body.Pos", 0), stopped, 1e-5);
}
END_TEST

/* The slope falls to the north-east, by a tangent of 0.3 or 0.5. */
START_TEST(a_body_slides_down_a_slope_only_past_its_friction) {
    const double tangent = _i / 2 ? 0.5 : 0.3, north = 0.6 * tangent, east = 0.8 * tangent;
    write_file("bed.csv",
               text_of("north,east,depth\n-100,-100,%g\n-100,100,%g\n100,-100,%g\n100,100,%g\n",
                       100 - 100 * (north + east), 100 - 100 * (north - east),
                       100 + 100 * (north - east), 100 + 100 * (north + east)));
    fh_simulation *run = LOAD(text_of(SEA("BathymetryFile='bed.csv'") "%s", sliders[_i % 2]),
                              .initial = _i % 2 ? "body.Pos='0,0,99.2'" : "body.Pos='0,0,100'",
                              .integrator = methods[1]);
    const double first = value_at(run, 4, "body.Vel", 1),
                 gain = value_at(run, 6, "body.Vel", 1) - first;
    const double cosine = 1 / hypot(1, tangent);
    assert_near(gain, 2 * 0.8 * cosine * cosine * GRAVITY * fmax(tangent - 0.4, 0), 0.005);
}
END_TEST

/* A frame of members is dropped askew, and comes to lie flat on them. */
START_TEST(a_rigid_body_lands_and_rests) {
    const char *frame =
        SEA("Depth='30'") MARINE("Body/Rigid", "body",
                                 "Mass='6000' Inertia='8000,8000,16000' InitialAngles='0.3,0.2,0' "
                                 "Member.a='-2,-2,0, 2,-2,0, 0.4' Member.b='-2,2,0, 2,2,0, 0.4'");
    fh_simulation *runs[] = {LOAD(frame, .initial = "body.Pos='0,0,25'", .integrator = AUTO),
                             LOAD(frame, .initial = "body.Pos='0,0,25'/><Equilibrium")};
    assert_ok(runs[0], fh_advance_to(runs[0], 20));
    for (size_t i = 0; i < 2; i++) {
        assert_near(value_of(runs[i], "body.Pos", 2), 29.8, 0.02);
        assert_near(hypot(value_of(runs[i], "body.Angles", 0), value_of(runs[i], "body.Angles", 1)),
                    0, 1e-3);
        assert_near(hypot(value_of(runs[i], "body.Vel", 0), value_of(runs[i], "body.Vel", 2)), 0,
                    1e-6);
    }
    assert_lacks(logged(), "warning");
}
END_TEST

/* The end of a slack chain lands at 1 m/s while it slides. No part of the chain is taut, so its
 * tension is at most its weight, though the seabed stops the end with many times that. */
START_TEST(the_friction_of_a_landing_is_no_tension) {
    fh_simulation *run = LOAD(
        SEA("Depth='30'") MARINE("Cable/Line", "chain",
                                 "Length='12' Segments='2' Diameter='0.06' MassPerLength='3.5' "
                                 "EA='1e6' Friction='0.7'")
            BASE("Src/Ramp", "end", "PortWidth='3' Bias='0,0,29.9' Slope='1,0,1'"),
        ATTACH("chain.B='8,0,28'") CONNECT("chain.PositionA='end.Out' chain.VelocityA='end.Rate'"),
        .integrator = AUTO);
    const double before = value_at(run, 0.02, "chain.TensionA", 0);
    ck_assert_double_lt(value_at(run, 0.09, "chain.TensionA", 0), before + 12 * 3.5 * GRAVITY);
}
END_TEST

/* A clump is the only anchor of a buoy. The current's drag is 0.8 or 1.2 times what it holds. */
START_TEST(a_clump_anchor_holds_in_equilibrium_up_to_its_friction) {
    const double holding = 0.5 * (3000 - 1025 + 200) * GRAVITY;
    const char *xml = xml_of((model){
        text_of(SEA("Depth='100' Current='1,0,0'") MARINE("Body/Point", "clump", "Mass='3000'")
                    MARINE("Cable/Line", "rope",
                           "Length='30' Segments='5' Diameter='0.02' MassPerLength='1025*pi*1e-4' "
                           "EA='1e6' Cd='0'")
                        MARINE("Body/Point", "buoy", "Mass='200' Volume='1' CdA='%g'"),
                (_i ? 1.2 : 0.8) * holding / (WATER / 2)),
        ATTACH("rope.A='clump' rope.B='buoy'"),
        .initial = "clump.Pos='0,0,100' buoy.Pos='0,0,70'/><Equilibrium"});
    if (_i) {
        assert_contains(load_errors(xml), "found no static equilibrium");
        return;
    }
    fh_simulation *run = load_scenario(xml);
    assert_near(value_of(run, "clump.Pos", 0), 0, 0.05);
    assert_within(value_of(run, "rope.ForceA", 0), 0.8 * holding, 1e-4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_chain_at_half_its_holding_force_does_not_creep);
    tcase_add_test(tests, a_clump_has_friction_by_default);
    tcase_add_test(tests, a_cable_in_a_current_starts_and_stays_as_it_was_laid);
    tcase_add_test(tests, friction_takes_load_off_an_anchor);
    tcase_add_loop_test(tests, a_body_slides_to_rest, 0, 6);
    tcase_add_loop_test(tests, a_body_slides_down_a_slope_only_past_its_friction, 0, 4);
    tcase_add_test(tests, a_rigid_body_lands_and_rests);
    tcase_add_test(tests, the_friction_of_a_landing_is_no_tension);
    tcase_add_loop_test(tests, a_clump_anchor_holds_in_equilibrium_up_to_its_friction, 0, 2);
}
