/* Steps that lines and bodies solve for themselves, against explicit ones and closed forms. */
#include "mooring_cases.h"
#include "simobjects/environment/sea_cases.h"

#include <fhsim/mechanical.h>
#include <fhsim/plugin.h>

#define LINE(name, attributes) OBJECT("marine_elements", "Cable/Line", name, attributes)
#define POINT(name, attributes) OBJECT("marine_elements", "Body/Point", name, attributes)
#define TOP(attributes) OBJECT("base", "Motion/Harmonic", "top", attributes)
#define CHAIN " Diameter='0.045' MassPerLength='12.5' EA='5e7'"
#define ROPE " Diameter='0.03' MassPerLength='0.8' EA='1e6'"
#define WIRE " Diameter='0.02' MassPerLength='1.9' EA='2.4e7'"

/* A bar that turns about its middle in the x-z plane, by so little that its ends move along z. It
 * is a body with one freedom and two joints. */
typedef struct lever {
    fh_attached ends[2];
    double *positions[2];
    double *velocities[2];
    fh_state angle;
    fh_state turning;
} lever;

static const double arms[2] = {-2, 2};

static double lever_inertia(const lever *self) {
    return 4 + 4 * (self->ends[0].mass[8] + self->ends[1].mass[8]);
}

static fh_status place_ends(fh_context *context) {
    const lever *self = context->self;
    for (size_t i = 0; i < 2; i++) {
        self->positions[i][0] = arms[i];
        self->positions[i][2] = 30 + arms[i] * self->angle.value[0];
        self->velocities[i][2] = arms[i] * self->turning.value[0];
    }
    return FH_OK;
}

static fh_status turn(fh_context *context) {
    const lever *self = context->self;
    self->turning.rate[0] =
        (arms[0] * self->ends[0].force[2] + arms[1] * self->ends[1].force[2]) / lever_inertia(self);
    return FH_OK;
}

static const double *lever_joint(fh_context *context, size_t index) {
    const lever *self = context->self;
    return index < 2 ? self->ends[index].joint : NULL;
}

static fh_status condense_lever(fh_context *context, const fh_implicit_step *step,
                                fh_condensate *into) {
    const lever *self = context->self;
    into->matrix[0] = lever_inertia(self);
    into->load[0] = into->matrix[0] * (self->turning.rate[0] - *fh_guess_of(step, &self->turning));
    into->motions[2] = arms[0];
    into->motions[5] = arms[1];
    return FH_OK;
}

static bool expand_lever(fh_context *context, const fh_implicit_step *step, const double *changes,
                         fh_condensate *into) {
    const lever *self = context->self;
    (void)into;
    self->turning.rate[0] = *fh_guess_of(step, &self->turning) + changes[0];
    return true;
}

#define LEVER_END(i, end)                                                                          \
    FH_OUTPUT(lever, positions[i], "Pos" end, "m", "", .width = 3, .compute = place_ends,          \
              .reads = "", .connector = end ".position"),                                          \
        FH_OUTPUT(lever, velocities[i], "Vel" end, "m/s", "", .width = 3, .compute = place_ends,   \
                  .reads = "", .connector = end ".velocity"),                                      \
        FH_OUTPUT(lever, ends[i].joint, "Joint" end, "", "", .reads = "",                          \
                  .connector = end ".joint"),                                                      \
        FH_INPUT(lever, ends[i].force, "Force" end, "N", "", .width = 3,                           \
                 .connector = end ".force"),                                                       \
        FH_INPUT(lever, ends[i].mass, "Mass" end, "kg", "", .width = 9, .connector = end ".mass")

static const fh_field lever_fields[] = {
    LEVER_END(0, "L"), LEVER_END(1, "R"), FH_STATE(lever, angle, "Angle", "rad", ""),
    FH_STATE(lever, turning, "Turning", "rad/s", "", .rate_of = "Angle")};
static const fh_condensed lever_condensed = {.size = sizeof(fh_condensed),
                                             .freedoms = 1,
                                             .joint = lever_joint,
                                             .condense = condense_lever,
                                             .expand = expand_lever};
static const fh_extension lever_extensions[] = {{FH_CONDENSED, &lever_condensed}};
static const fh_type lever_type = {FH_TYPE(FH_SIMOBJECT, lever, lever_fields),
                                   FH_EXTENSIONS(lever_extensions), .name = "Lever",
                                   .help = "A lever", .derivatives = turn};

typedef struct rig {
    const char *objects;
    const char *attached;
    const char *initial;
    double duration;
    double allowed;    /* RMS error of line.TensionB, over its RMS. */
    double least_gain; /* Explicit steps for each implicit one. */
} rig;

static const rig rigs[] = {
    /* A chain that lifts off the seabed and lands. */
    {SEA("Depth='20'") LINE("line", "Length='100' Segments='50'" CHAIN)
         TOP("Center='95,0,0' Amplitude='1.5,0,1.5' Period='7' RampTime='7'"),
     "line.A='0,0,20' line.B='top'", "", 20, 0.005, 10},
    /* The same, with a massless joint that does too. */
    {SEA("Depth='20'") LINE("low", "Length='50' Segments='25'" CHAIN) POINT("joint", "Mass='0'")
         LINE("line", "Length='50' Segments='25'" CHAIN)
             TOP("Center='95,0,0' Amplitude='1.5,0,1.5' Period='7' RampTime='7'"),
     "low.A='0,0,20' low.B='joint' line.A='joint' line.B='top'", "joint.Pos='50,0,20'", 20, 0.005,
     3},
    /* Two bodies that a line couples, one of them in the surface. */
    {SEA("Depth='50' Current='0.5,0.2,0'") LINE("chain", "Length='60' Segments='20'" CHAIN)
         POINT("sinker", "Mass='100'") LINE("line", "Length='30' Segments='10'" ROPE)
             POINT("buoy", "Mass='300' Volume='2' CdA='1' Ca='0.5'"),
     "chain.A='0,0,50' chain.B='sinker' line.A='sinker' line.B='buoy'",
     "sinker.Pos='40,0,30' buoy.Pos='42,0,0'", 20, 0.005, 1},
    /* A lift whose wire goes slack and snaps taut. */
    {LINE("line", "Length='50' Segments='25'" WIRE)
         POINT("load", "Mass='2000' Volume='1.2' CdA='6' Ca='2'")
             TOP("Center='0,0,5' Amplitude='0.3,0,1.5' Period='5' RampTime='5'"),
     "line.A='load' line.B='top'", "load.Pos='0,0,55.02'", 10, 0.02, 5},
    /* Twine, on which drag is stiff. */
    {SEA("Depth='Inf' Current='0,1,0'")
         LINE("line", "Length='10' Segments='20' Diameter='0.003' MassPerLength='0.008' EA='1e4'")
             TOP("Center='9.5,0,10' Amplitude='0.3,0.5,0' Period='4' RampTime='4'"),
     "line.A='0,0,10' line.B='top'", "", 10, 0.001, 20},
    /* No damping. */
    {LINE("line", "Length='100' Segments='50' Damping='0'" CHAIN)
         TOP("Center='80,0,10' Amplitude='1,0,0.5' Period='8' RampTime='8'"),
     "line.A='0,0,20' line.B='top'", "", 20, 0.002, 10},
    /* A ring of light bodies of each kind, with a spring and a line of one segment in it. */
    {LINE("line", "Length='20' Segments='10' Damping='3e5'" CHAIN)
         OBJECT("base", "Body/Mass", "a", "Mass='1'") OBJECT("base", "Body/3DBody", "b", "Mass='1'")
             POINT("c", "Mass='500' CdA='2'")
                 OBJECT("base", "Cable/LinearSpring", "ab", "Stiffness='1e7' RelaxedLength='2'")
                     LINE("bc", "Length='3' Segments='1' Damping='3e5'" CHAIN)
                         LINE("ca", "Length='5' Segments='2'" CHAIN)
                             TOP("Center='0,0,10' Amplitude='1,0,0.5' Period='8' RampTime='8'"),
     "line.A='a' line.B='top' ab.A='a' ab.B='b' bc.A='b' bc.B='c' ca.A='c' ca.B='a'",
     "a.Pos='0,0,30.00258' b.Pos='0,0,32.0002' c.Pos='0,0,35.0003'", 10, 0.005, 20},
    /* A light body with a freedom of its own between two taut lines. */
    {LINE("line", "Length='19.9' Segments='10'" WIRE) OBJECT("test", "Lever", "lever", "")
         LINE("other", "Length='19.9' Segments='10'" WIRE)
             TOP("Center='2,0,10' Amplitude='0,0,0.05' Period='4' RampTime='4'"),
     "line.A='lever.R' line.B='top' other.A='lever.L' other.B='-2,0,10'", "", 10, 0.001, 5},
    /* The same among so many junctions that their system is sparse. */
    {LINE("line", "Length='19.9' Segments='10'" WIRE)
         OBJECT("test", "Lever", "lever", "") "<Repeat Var='k' From='0' To='5'>" LINE(
             "l$k",
             "Length='19.9/6' Segments='2'" WIRE) "</Repeat>"
                                                  "<Repeat Var='k' From='1' To='5'>" POINT(
                                                      "p$k",
                                                      "Mass='2'") "</Repeat>" TOP("Center='2,0,10' "
                                                                                  "Amplitude='0,0,"
                                                                                  "0.05' "
                                                                                  "Period='4' "
                                                                                  "RampTime='4'"),
     "line.A='lever.R' line.B='top' l0.A='lever.L' l0.B='p1' l1.A='p1' l1.B='p2' l2.A='p2' "
     "l2.B='p3' "
     "l3.A='p3' l3.B='p4' l4.A='p4' l4.B='p5' l5.A='p5' l5.B='-2,0,10'",
     "p1.Pos='-2,0,30-20/6' p2.Pos='-2,0,30-40/6' p3.Pos='-2,0,20' p4.Pos='-2,0,30-80/6' "
     "p5.Pos='-2,0,30-100/6'",
     10, 0.001, 3},
    /* A buoy in waves whose wire goes slack and snaps taut, again and again. */
    {SEA("Depth='50' Current='0.5,0,0' WaveSpectrum='JONSWAP' Hs='4' Tp='8' WaveRampTime='5'")
         LINE("line", "Length='51' Segments='20'" WIRE)
             POINT("buoy", "Mass='300' Volume='2' CdA='1' Ca='0.5'"),
     "line.A='0,0,50' line.B='buoy'", "buoy.Pos='9,0,0'", 30, 0.02, 2},
};

static fh_simulation *load_rig(const rig *of, const char *method, const char *control) {
    fh_simulation *simulation = new_simulation();
    assert_ok(simulation, fh_register_type(simulation, "test", &lever_type));
    const char *xml = text_of(
        "<Contents><OBJECTS>%s</OBJECTS><INTERCONNECTIONS><Attach %s/></INTERCONNECTIONS>"
        "<INITIALIZATION><InitialCondition %s/></INITIALIZATION><SIMULATION><Timing TEnd='%g'/>"
        "<Integrator Method='%s'><StepControl %s/></Integrator></SIMULATION><OBSERVERS><FileOutput "
        "outputFile='%s.csv' TOutput=':0.02:' Select='object.line:port.TensionB'/></OBSERVERS>"
        "</Contents>",
        of->objects, of->attached, of->initial, of->duration, method, control, method);
    assert_ok(simulation, fh_load_text(simulation, xml, NULL));
    return simulation;
}

static const fh_tally *run_rig(const rig *of, const char *method, const char *control) {
    fh_simulation *simulation = load_rig(of, method, control);
    assert_ok(simulation, fh_advance_to(simulation, INFINITY));
    return effort_of(simulation);
}

START_TEST(implicit_steps_are_far_longer_and_give_the_same_tension) {
    const rig *of = &rigs[_i];
    /* These two start with a jolt, and the default steps do not follow the phase of its ringing. */
    const char *control = _i == 1 || _i == 2 ? "RelTol='1e-4'" : "";
    const fh_tally *implicit = run_rig(of, "GeneralizedAlpha", control);
    const fh_tally *explicit = run_rig(of, "SemiImplicitEuler", "");
    assert_lacks(logged(), "warning");
    ck_assert_double_gt((double)explicit->evaluations / (double)implicit->evaluations,
                        of->least_gain);

    const table found = read_table("GeneralizedAlpha.csv");
    const table expected = read_table("SemiImplicitEuler.csv");
    double sums[2] = {0, 0};
    double peaks[2] = {0, 0};
    for (size_t row = 0; row < expected.rows; row++) {
        const double own = cell(&found, row, "line.TensionB_0");
        const double other = cell(&expected, row, "line.TensionB_0");
        sums[0] += (own - other) * (own - other);
        sums[1] += other * other;
        peaks[0] = fmax(peaks[0], own);
        peaks[1] = fmax(peaks[1], other);
    }
    ck_assert_double_lt(sqrt(sums[0] / sums[1]), of->allowed);
    ck_assert_double_eq_tol(peaks[0] / peaks[1], 1, 0.02);
}
END_TEST

/* Tensions that vary little beside their size, or beside the motion. */
#define AIR SEA("Depth='Inf' WaterDensity='0'")
static const rig delicate[] = {
    /* A load that swings on a wire, and rings. */
    {AIR LINE("line", "Length='20' Segments='10'" WIRE) POINT("load", "Mass='2000'"),
     "line.A='load' line.B='0,0,5'", "load.Pos='20.016*sin(0.4), 0, 5 + 20.016*cos(0.4)'", 15,
     0.005, 0},
    /* A buoy that does so under water. */
    {SEA("Depth='100'") LINE("line", "Length='60' Segments='12'" WIRE)
         POINT("buoy", "Mass='500' Volume='2' CdA='1' Ca='0.5'"),
     "line.A='0,0,100' line.B='buoy'", "buoy.Pos='60.03*sin(0.1), 0, 100 - 60.03*cos(0.1)'", 15,
     0.005, 0},
    /* A chain in a calm. */
    {SEA("Depth='40'") LINE("line", "Length='150' Segments='25'" CHAIN)
         TOP("Center='138,0,0' Amplitude='0.02,0,0.01' Period='7' RampTime='7'"),
     "line.A='0,0,40' line.B='top'", "", 15, 0.01, 0},
    /* A tow behind a vessel that gathers way. */
    {SEA("Depth='200'") OBJECT("maritime", "Vessel/Linear", "ship",
                               "M='7e6,1e7,4e9' D='8e4,3e5,4e8' Point.stern='-35,0,0'")
         LINE("line", "Length='100' Segments='15'" WIRE)
             POINT("fish", "Mass='300' Volume='0.1' CdA='0.3'"),
     "line.A='fish' line.B='ship.stern'/><Connection ship.Force='2e5,0,0'",
     "fish.Pos='-35,0,100.01'", 40, 0.005, 0},
};

/* How far a run's tensions are from the reference's, over the range of those. */
typedef struct tension_errors {
    double instant, extreme, deviation;
} tension_errors;

static tension_errors errors_of(const char *name) {
    const table tables[2] = {read_table(name), read_table("RK45.csv")};
    double least[2] = {INFINITY, INFINITY}, most[2] = {0, 0}, sums[2] = {0, 0}, squares[2] = {0, 0};
    const double rows = (double)tables[1].rows;
    double worst = 0;
    for (size_t row = 0; row < tables[1].rows; row++) {
        double tensions[2];
        for (size_t i = 0; i < 2; i++) {
            tensions[i] = cell(&tables[i], row, "line.TensionB_0");
            least[i] = fmin(least[i], tensions[i]);
            most[i] = fmax(most[i], tensions[i]);
            sums[i] += tensions[i] / rows;
            squares[i] += tensions[i] * tensions[i] / rows;
        }
        worst = fmax(worst, fabs(tensions[0] - tensions[1]));
    }
    const double range = most[1] - least[1];
    return (tension_errors){
        worst / range, fmax(fabs(most[0] - most[1]), fabs(least[0] - least[1])) / range,
        fabs(sqrt((squares[0] - sums[0] * sums[0]) / (squares[1] - sums[1] * sums[1])) - 1)};
}

/* The phase of a wire's ringing is followed only at a tighter tolerance. */
START_TEST(small_changes_of_tension_are_right) {
    const rig *of = &delicate[_i];
    run_rig(of, "RK45", "AbsTol='1e-8' RelTol='1e-8'");
    run_rig(of, "Auto", "");
    const tension_errors usual = errors_of("Auto.csv");
    run_rig(of, "Auto", "RelTol='1e-5'");
    const tension_errors tight = errors_of("Auto.csv");
    show_figure("extremes %.2g, standard deviation %.2g, instants %.2g and %.2g\n", usual.extreme,
                usual.deviation, usual.instant, tight.instant);
    ck_assert_double_lt(usual.extreme, 0.015);
    ck_assert_double_lt(usual.deviation, 0.015);
    ck_assert_double_lt(tight.instant, of->allowed);
}
END_TEST

/* Two beads on springs, with no water, that a steady force keeps taut. */
static double error_of_two_masses(double step) {
    const rig beads = {SEA("Depth='Inf' WaterDensity='0' Gravity='0'")
                           LINE("line", "Length='2' Segments='2' Diameter='0.1' MassPerLength='2' "
                                        "EA='2' Damping='0'") POINT("end", "Mass='0'"),
                       "line.A='0,0,5' line.B='end'/><Connection end.Force='0.5,0,0'",
                       "line.Position_0='1.26,0,5' end.Pos='2.5+0.01*sqrt(2),0,5'",
                       4,
                       0,
                       0};
    fh_simulation *simulation = load_rig(&beads, "GeneralizedAlpha", text_of("Step='%g'", step));
    assert_ok(simulation, fh_advance_to(simulation, 3));
    assert_ok(simulation, fh_stop(simulation));
    /* The lowest mode of a mass of 2 and one of 1, on springs of 2. */
    return fabs(value_of(simulation, "line.Position_0", 0) - 1.25 -
                0.01 * cos(3 * sqrt(2 - sqrt(2))));
}

START_TEST(the_method_is_of_order_two) {
    ck_assert_double_eq_tol(log2(error_of_two_masses(0.002) / error_of_two_masses(0.001)), 2, 0.1);
}
END_TEST

/* A hook at each step restarts the method, and the states outside the line stay explicit. */
START_TEST(signal_blocks_beside_a_line_are_followed_at_its_steps) {
    rig wired = rigs[5];
    wired.objects = text_of("%s%s", wired.objects,
                            OBJECT("base", "Math/Integrator", "sum", "")
                                OBJECT("base", "Math/Derivative", "slope", ""));
    wired.attached =
        "line.A='0,0,20' line.B='top'/><Connection sum.In='top.Vel[0]' slope.In='top.Pos[0]'";
    wired.duration = 60;
    fh_simulation *simulation = load_rig(&wired, "Auto", "");
    assert_ok(simulation, fh_advance_to(simulation, 40));
    const uint64_t earlier = effort_of(simulation)->evaluations;
    assert_ok(simulation, fh_advance_to(simulation, 58));
    ck_assert_double_eq_tol(value_of(simulation, "sum.Out", 0), 1, 0.002);
    ck_assert_str_eq(effort_of(simulation)->method, "GeneralizedAlpha");
    ck_assert_uint_lt(effort_of(simulation)->evaluations - earlier,
                      18 * 250); /* Explicit: 1,250. */
}
END_TEST

/* It has neither tension nor weight until its end has moved 5 m, and then it is a spring. */
START_TEST(a_slack_weightless_line_is_pulled_taut) {
    const rig pulled = {SEA("Depth='Inf' Gravity='0'")
                            LINE("line", "Length='20' Segments='4' Damping='1e5'" ROPE)
                                TOP("Center='15,0,10' Amplitude='5.2,0,0' Period='80'"),
                        "line.A='0,0,10' line.B='top'",
                        "",
                        30,
                        0,
                        0};
    fh_simulation *simulation = load_rig(&pulled, "GeneralizedAlpha", "");
    assert_ok(simulation, fh_advance_to(simulation, 20));
    ck_assert_double_eq_tol(value_of(simulation, "line.TensionB", 0), 1e6 * 0.2 / 20, 20);
}
END_TEST

/* Its nodes lie on the seabed and no segment reaches its length, so its tension starts at zero. */
START_TEST(a_clump_falls_freely_on_a_line_that_lies_slack) {
    const rig dropped = {SEA("Depth='37'") LINE("line", "Length='48' Segments='3'" CHAIN)
                             POINT("clump", "Mass='1e6'"),
                         "line.A='0,0,37' line.B='clump'",
                         "clump.Pos='41,0,26'",
                         25,
                         0,
                         0};
    fh_simulation *simulation = load_rig(&dropped, "GeneralizedAlpha", "");
    assert_ok(simulation, fh_advance_to(simulation, 0.1));
    ck_assert_double_eq_tol(value_of(simulation, "clump.Vel", 2), 0.980665, 0.005);
}
END_TEST

START_TEST(a_cut_line_takes_about_the_steps_of_a_whole_one) {
    double evaluations[2];
    for (size_t cut = 0; cut < 2; cut++) {
        fh_simulation *simulation = load_scenario(
            mooring_xml((mooring_case){&oc3, .segments = 320, .surge = 4, .cut = cut}));
        assert_ok(simulation, fh_advance_to(simulation, INFINITY));
        evaluations[cut] = (double)effort_of(simulation)->evaluations;
        ck_assert_double_lt(error_against("oc3-surge-4m").rms, 0.002);
    }
    ck_assert_double_lt(evaluations[0], 120 * 100); /* Explicit steps need 4,300 a second. */
    ck_assert_double_lt(evaluations[1], 1.3 * evaluations[0]);
}
END_TEST

/* Until the first segments have gone slack; the benchmark runs it all. */
START_TEST(a_very_fine_line_follows_the_reference) {
    run_mooring((mooring_case){&oc3, .segments = 3200, .surge = 4, .duration = 25});
    const mooring_error error = error_against("oc3-surge-4m");
    ck_assert_double_lt(error.rms, 0.002);
    ck_assert_double_lt(error.peak, 0.02);
}
END_TEST

START_TEST(threads_change_no_byte) {
    const char *methods[] = {"Auto", "SemiImplicitEuler", "Auto"};
    const mooring_case ring = {&oc3, 30, 40, .surge = 4, .duration = 25, .method = methods[_i]};
    const mooring_case cut = {&oc3, .segments = 640, .cut = true, .surge = 4, .duration = 25};
    const outcome one = run_scenario(mooring_xml(_i == 2 ? cut : ring), "--threads 1 -o one.csv");
    const outcome two =
        run_shell("fhsim scenario.xml --threads 2 -o two.csv && cmp one.csv two.csv");
    ck_assert_msg(one.status == 0 && two.status == 0, "%s%s%s", one.err, two.err, two.out);
}
END_TEST

START_TEST(a_force_that_runs_away_is_named) {
    rig wild = rigs[3];
    wild.objects = text_of("%s%s", wild.objects,
                           OBJECT("base", "Math/Gain", "gain", "PortWidth='3' Gain='1e306'"));
    wild.attached =
        "line.A='load' line.B='top'/><Connection gain.In='load.Pos' load.Force='gain.Out'";
    fh_simulation *simulation = load_rig(&wild, "GeneralizedAlpha", "");
    ck_assert_int_eq(fh_advance_to(simulation, INFINITY), FH_FAIL);
    assert_contains(fh_error(simulation), "Vel");
    assert_contains(fh_error(simulation), "check");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, implicit_steps_are_far_longer_and_give_the_same_tension, 0,
                        FH_LENGTH(rigs));
    tcase_add_loop_test(tests, small_changes_of_tension_are_right, 0, FH_LENGTH(delicate));
    tcase_add_test(tests, the_method_is_of_order_two);
    tcase_add_test(tests, signal_blocks_beside_a_line_are_followed_at_its_steps);
    tcase_add_test(tests, a_slack_weightless_line_is_pulled_taut);
    tcase_add_test(tests, a_clump_falls_freely_on_a_line_that_lies_slack);
    tcase_add_test(tests, a_cut_line_takes_about_the_steps_of_a_whole_one);
    tcase_add_test(tests, a_very_fine_line_follows_the_reference);
    tcase_add_loop_test(tests, threads_change_no_byte, 0, 3);
    tcase_add_test(tests, a_force_that_runs_away_is_named);
}
