/* Joints in motion, against closed forms. */
#include "joint_cases.h"
#include "net_cases.h"

#include <fhsim/mechanics/algebra.h>

static const char *const methods[] = {AUTO, "<Integrator Method='RK45'/>"};

static uint64_t steps_of(fh_simulation *run) {
    return fh_context_of(run)->run->step_index;
}

/* By the arithmetic-geometric mean. */
static double swing_period(double small_frequency, double amplitude) {
    double one = 1, other = cos(amplitude / 2);
    for (int i = 0; i < 8; i++) {
        const double mean = (one + other) / 2;
        other = sqrt(one * other);
        one = mean;
    }
    return 2 * M_PI / (small_frequency * one);
}

START_TEST(a_compound_pendulum_keeps_its_period_and_energy_and_loads_its_hinge) {
    fh_simulation *run = LOAD(ROD("rod", "InitialAngles='0,1.5,0'") HINGE("j", "Axis='0,1,0'"),
                              ATTACH("j.A='0,0,-100' j.B='rod.top'"), "rod.Pos='0.9975,0,-99.9293'",
                              .integrator = methods[_i]);
    const double period = swing_period(sqrt(ROD_WEIGHT / 13.4), 1.5);
    double energy_error = 0, force_error = 0;
    for (int i = 1; i <= 205; i++) {
        const double angle = value_at(run, i * period / 20, "j.Position", 0);
        const double rate = value_of(run, "j.Velocity", 0);
        const double turning = -ROD_WEIGHT * sin(angle) / 13.4;
        const double energy = 6.7 * rate * rate + ROD_WEIGHT * (cos(1.5) - cos(angle));
        energy_error = fmax(energy_error, fabs(energy) / (ROD_WEIGHT * (1 - cos(1.5))));
        force_error =
            fmax(force_error, hypot(value_of(run, "j.ForceB", 0) -
                                        10 * (turning * cos(angle) - rate * rate * sin(angle)),
                                    value_of(run, "j.ForceA", 2) - ROD_WEIGHT -
                                        10 * (turning * sin(angle) + rate * rate * cos(angle))));
    }
    const double lateness = -value_of(run, "j.Position", 0) / value_of(run, "j.Velocity", 0);
    assert_below("pendulum's period", fabs(lateness) / (10.25 * period), 5e-4);
    assert_below("pendulum's energy", energy_error, 3e-3);
    assert_below("pendulum's reaction", force_error / (2.39 * ROD_WEIGHT), 0.015);
    assert_lacks(logged(), "warning");
    if (_i == 0) {
        assert_contains(logged(), "using GeneralizedAlpha");
        ck_assert_uint_lt(steps_of(run), 10000);
    }
}
END_TEST

/* Lagrange's equations of two such rods, in their angles from the vertical and then the rates. */
static void double_pendulum(const double x[4], double rates[4]) {
    const double cross = 20 * cos(x[0] - x[1]), whirl = 20 * sin(x[0] - x[1]);
    const double first = -whirl * x[3] * x[3] - 3 * ROD_WEIGHT * sin(x[0]);
    const double second = whirl * x[2] * x[2] - ROD_WEIGHT * sin(x[1]);
    const double determinant = 53.4 * 13.4 - cross * cross;
    rates[0] = x[2];
    rates[1] = x[3];
    rates[2] = (13.4 * first - cross * second) / determinant;
    rates[3] = (53.4 * second - cross * first) / determinant;
}

static void step_by_midpoint(double x[4], double step) {
    double rates[4], middle[4];
    double_pendulum(x, rates);
    for (size_t k = 0; k < 4; k++) {
        middle[k] = x[k] + step / 2 * rates[k];
    }
    double_pendulum(middle, rates);
    for (size_t k = 0; k < 4; k++) {
        x[k] += step * rates[k];
    }
}

START_TEST(a_double_pendulum_follows_lagranges_equations) {
    fh_simulation *run =
        LOAD(ROD("a", "InitialAngles='0,1,0'") ROD("b", "InitialAngles='0,-0.5,0'")
                 HINGE("ja", "Axis='0,1,0'") HINGE("jb", "Axis='0,1,0'"),
             ATTACH("ja.A='0,0,-100' ja.B='a.top' jb.A='a.foot' jb.B='b.top'"),
             "a.Pos='sin(1),0,cos(1)-100' b.Pos='2*sin(1)-sin(0.5),0,2*cos(1)+cos(0.5)-100'",
             .integrator = methods[_i]);
    double x[4] = {1, -0.5, 0, 0}, error = 0;
    for (int i = 1; i <= 50; i++) {
        for (int k = 0; k < 1000; k++) {
            step_by_midpoint(x, 1e-4);
        }
        error = fmax(error, fabs(value_at(run, i * 0.1, "ja.Position", 0) - x[0]));
        error = fmax(error, fabs(value_of(run, "jb.Position", 0) - (x[1] - x[0])));
    }
    assert_below("double pendulum's angles", error, 0.01);
}
END_TEST

/* A gyroscope whose axis is level goes round at its weight's moment over its angular momentum. */
START_TEST(a_top_on_a_ball_joint_precesses) {
    const double precession = 10 * GRAVITY * 0.5 / (2 * 40);
    fh_simulation *run = LOAD(
        text_of(BODY("top", "Mass='10' Inertia='2,1.2,1.2' Point.tip='-0.5,0,0' "
                            "InitialOmega='40,0,%.12g'") BALL("j"),
                -precession),
        ATTACH("j.A='0,0,-100' j.B='top.tip'"),
        text_of("top.Pos='0.5,0,-100' top.Vel='0,%.12g,0'", -0.5 * precession), .integrator = AUTO);
    const double west = -value_at(run, 3, "top.Pos", 1);
    const double turned = atan2(west, value_of(run, "top.Pos", 0));
    assert_below("precession", fabs(turned / (3 * precession) - 1), 3e-3);
    assert_near(value_of(run, "top.Pos", 2), -100, 2e-3);
    ck_assert_double_eq(value_of(run, "j.MomentB", 0), 0);
}
END_TEST

/* On a slope of 3 in 4, with 6 N/m and 0.6 N s/m for each kg. */
START_TEST(a_slider_with_a_spring_and_a_damper_is_a_damped_oscillator) {
    fh_simulation *run =
        LOAD(ROD("rod", "") SLIDER("j", "Axis='4,0,3' Stiffness='60' Damping='6' Neutral='0.5'")
                 BASE("Math/Integrator", "work", ""),
             ATTACH("j.A='0,0,-20' j.B='rod.top'") CONNECT("j.Drive='-10' work.In='j.Power'"),
             "rod.Pos='0,0,-19'", .integrator = methods[_i]);
    const double rest = 0.5 + (0.6 * ROD_WEIGHT - 10) / 60, frequency = sqrt(6 - 0.09);
    double error = 0;
    for (int i = 1; i <= 40; i++) {
        const double t = i * 0.25, fading = rest * exp(-0.3 * t);
        const double position =
            rest - fading * (cos(frequency * t) + 0.3 / frequency * sin(frequency * t));
        const double velocity = fading * 6 / frequency * sin(frequency * t);
        error = fmax(error, fabs(value_at(run, t, "j.Position", 0) - position) / rest);
        assert_near(value_of(run, "j.Velocity", 0), velocity, 0.01);
        const double load = value_of(run, "j.Load", 0);
        assert_near(load, 60 * (position - 0.5) + 6 * velocity + 10, 0.3);

        /* The rail bears the weight across it, and the moment of all the force about the middle. */
        const double north = 0.6 * 0.8 * ROD_WEIGHT - 0.8 * load;
        assert_near(value_of(run, "j.ForceB", 0), north, 0.05);
        assert_near(value_of(run, "j.MomentB", 1), north, 0.05);
        assert_near(value_of(run, "work.Out", 0),
                    0.6 * ROD_WEIGHT * position - 5 * velocity * velocity, 0.3);
    }
    assert_below("slider's position", error, 3e-3);
}
END_TEST

/* It falls 1 m onto a stop, whose spring takes up that energy and gives it back. */
START_TEST(an_end_stop_bears_the_load_of_a_blow) {
    const double side = _i ? -1 : 1, stiffness = 1e5;
    fh_simulation *run =
        LOAD(text_of(ROD("rod", "") SLIDER("j", "Axis='0,0,%g' LowerStop='-1' UpperStop='1' "
                                                "StopStiffness='1e5'"),
                     side),
             ATTACH("j.A='0,0,-20' j.B='rod.top'"), "rod.Pos='0,0,-19'", .integrator = AUTO);
    const double fall = sqrt(2 / GRAVITY), phase = atan(sqrt(ROD_WEIGHT / (2 * stiffness)));
    const double deepest = fall + (M_PI / 2 + phase) / 100;
    const double peak = ROD_WEIGHT * (1 + sqrt(1 + 2 * stiffness / ROD_WEIGHT));
    ck_assert_double_eq(value_at(run, fall - 1e-3, "j.Load", 0), 0);
    assert_below("blow's load", fabs(side * value_at(run, deepest, "j.Load", 0) / peak - 1), 5e-3);
    assert_below("rebound", fabs(value_at(run, 2 * deepest, "j.Position", 0)), 5e-3);
}
END_TEST

START_TEST(a_flap_comes_to_rest_on_a_damped_stop) {
    fh_simulation *run =
        LOAD(ROD("rod", "InitialAngles='0,1.2,0'")
                 HINGE("j", "Axis='0,1,0' LowerStop='1' StopStiffness='1e6' StopDamping='1e4'"),
             ATTACH("j.A='0,0,-20' j.B='rod.top'"), "rod.Pos='sin(1.2),0,cos(1.2)-20'",
             .integrator = AUTO);
    assert_near(value_at(run, 10, "j.Load", 0), -ROD_WEIGHT * sin(1), 0.02);
    assert_near(value_of(run, "j.Position", 0), 1 - ROD_WEIGHT * sin(1) / 1e6, 1e-6);
    const uint64_t steps = steps_of(run);
    assert_ok(run, fh_advance_to(run, 100));
    ck_assert_uint_lt(steps_of(run) - steps, 1000);
}
END_TEST

/* The wheel lies across the joint's axes, so its own x axis is the hinge's y. */
START_TEST(a_hinge_counts_its_turns_against_a_spring) {
    fh_simulation *run =
        LOAD(BODY("wheel", "Mass='10' Inertia='2,1.2,1.2' InitialAngles='0.3,0,rad(90)'")
                 HINGE("j", "Axis='0,1,0' Stiffness='2'"),
             ATTACH("j.A='0,0,-20' j.B='wheel'") CONNECT("j.Drive='20'"), "wheel.Pos='0,0,-20'",
             .integrator = AUTO);
    for (int t = 0; t <= 7; t++) {
        assert_near(value_at(run, t, "j.Position", 0), 10 - 9.7 * cos(t), 0.05);
    }
}
END_TEST

/* Two bodies in free fall, one of which is turned, tumble as the one that they make up. */
START_TEST(welded_bodies_move_as_one) {
    fh_simulation *run = LOAD(
        BODY("a", "Mass='10' Inertia='1,2,2.5' Point.p='1,0,0' InitialOmega='1,2,0.5'")
            BODY("b", "Mass='10' Inertia='2,1,2.5' Point.p='0,1,0' InitialAngles='0,0,rad(90)' "
                      "InitialOmega='2,-1,0.5'")
                BODY("whole", "Mass='20' Inertia='2,24,25' Point.a='-1,0,0' InitialOmega='1,2,0.5'")
                    WELD("j"),
        ATTACH("j.A='a.p' j.B='b.p'"),
        "a.Pos='-1,0,-500' a.Vel='0,-0.5,2' b.Pos='1,0,-500' b.Vel='0,0.5,-2' whole.Pos='0,0,-500'",
        .integrator = AUTO);
    assert_ok(run, fh_advance_to(run, 5));
    double error = 0;
    for (size_t i = 0; i < 3; i++) {
        error = fmax(error, fabs(value_of(run, "a.Pos", i) - value_of(run, "whole.Position_a", i)));
        assert_near(value_of(run, "a.Omega", i), value_of(run, "whole.Omega", i), 0.01);
    }
    assert_below("welded bodies' place", error, 5e-3);
    assert_lacks(logged(), "warning");
}
END_TEST

/* Adds a body's kinetic energy, and its angular momentum about the world's origin. */
static void add_momentum(fh_simulation *run, const char *body, double mass, fh_vec3 inertia,
                         double *energy, fh_vec3 *momentum) {
    double values[4][4] = {{0}};
    static const char *const signals[] = {"Pos", "Vel", "Omega", "Quaternion"};
    for (size_t i = 0; i < 4; i++) {
        for (size_t k = 0; k < 3 + (i == 3); k++) {
            values[i][k] = value_of(run, text_of("%s.%s", body, signals[i]), k);
        }
    }
    const fh_vec3 velocity = fh_vec3_from(values[1]), turning = fh_vec3_from(values[2]);
    const fh_vec3 own = {inertia.x * turning.x, inertia.y * turning.y, inertia.z * turning.z};
    *energy += (mass * fh_dot(velocity, velocity) + fh_dot(own, turning)) / 2;
    *momentum = fh_plus(fh_plus(*momentum, fh_apply(fh_rotation_of(fh_quat_from(values[3])), own)),
                        fh_cross(fh_vec3_from(values[0]), fh_scaled(mass, velocity)));
}

/* They start to tumble as one, and then swing or slide against each other in all three planes. */
START_TEST(two_free_bodies_keep_their_energy_and_angular_momentum) {
    static const char *const joints[] = {BALL("j"), HINGE("j", "Axis='1,2,3' Stiffness='20'"),
                                         SLIDER("j", "Axis='1,2,3' Stiffness='100'")};
    static const double springs[] = {0, 20, 100};
    const int kind = _i % 3;

    /* Auto aims at 1%, and the errors must fall with the tolerance. */
    const double limit = _i < 3 ? 0.01 : 0.001;
    fh_simulation *run = LOAD(
        text_of(
            SEA("Depth='Inf' Gravity='0'") BODY(
                "a", "Mass='20' Inertia='1,2,2.5' Point.p='1,0.5,0' InitialOmega='1,2,0.5'")
                BODY("b",
                     "Mass='10' Inertia='3,1,2.5' Point.p='-2,0.5,0' InitialOmega='1,2,0.5'") "%s",
            joints[kind]),
        ATTACH("j.A='a.p' j.B='b.p'"),
        "a.Pos='-1,0,0' a.Vel='0,-0.5,2' b.Pos='2,0,0' b.Vel='0,1,-4'",
        .integrator = _i < 3 ? AUTO : "<Integrator><StepControl RelTol='1e-4'/></Integrator>");
    const fh_vec3 first_momentum = {4, 126, 32.5};
    double energy_error = 0, momentum_error = 0, swing = 0;
    for (int t = 1; t <= 20; t++) {
        assert_ok(run, fh_advance_to(run, t));
        double energy = kind ? springs[kind] * pow(value_of(run, "j.Position", 0), 2) / 2 : 0;
        fh_vec3 momentum = {0, 0, 0};
        add_momentum(run, "a", 20, (fh_vec3){1, 2, 2.5}, &energy, &momentum);
        add_momentum(run, "b", 10, (fh_vec3){3, 1, 2.5}, &energy, &momentum);
        energy_error = fmax(energy_error, fabs(energy / 136.125 - 1));
        momentum_error = fmax(momentum_error, fh_length(fh_minus(momentum, first_momentum)));
        swing = fmax(swing, kind ? fabs(value_of(run, "j.Position", 0))
                                 : fabs(value_of(run, "a.Omega", 0) - value_of(run, "b.Omega", 0)));
    }
    ck_assert_double_gt(swing, 0.1);
    assert_below("free bodies' energy", energy_error, limit);
    assert_below("free bodies' angular momentum", momentum_error / fh_length(first_momentum),
                 limit);
}
END_TEST

/* Four hinges make a parallelogram, which is over-determined out of its plane. Its bar weighs a
 * thousand times as much as the rods that carry it. */
START_TEST(a_loop_with_a_heavy_load_swings_as_a_pendulum) {
    fh_simulation *run =
        LOAD(ROD("a", "InitialAngles='0,0.8,0'") ROD("b", "InitialAngles='0,0.8,0'")
                 BODY("bar", "Mass='1e4' Inertia='100,4e3,4e3' Point.a='-1,0,0' Point.b='1,0,0'")
                     HINGE("j1", "Axis='0,1,0'") HINGE("j2", "Axis='0,1,0'")
                         HINGE("j3", "Axis='0,1,0'") HINGE("j4", "Axis='0,1,0'"),
             ATTACH("j1.A='-1,0,-20' j1.B='a.top' j2.A='1,0,-20' j2.B='b.top' j3.A='a.foot' "
                    "j3.B='bar.a' j4.A='b.foot' j4.B='bar.b'"),
             "a.Pos='sin(0.8)-1,0,cos(0.8)-20' b.Pos='sin(0.8)+1,0,cos(0.8)-20' "
             "bar.Pos='2*sin(0.8),0,2*cos(0.8)-20'",
             .integrator = AUTO);
    const double period = swing_period(sqrt((2e4 + 20) * GRAVITY / (4e4 + 26.8)), 0.8);
    assert_near(value_at(run, 1.25 * period, "j2.Position", 0), 0, 3e-3);
    assert_near(value_of(run, "bar.Pos", 2), -18, 1.5e-3);
    assert_near(value_of(run, "j3.ForceA", 2) / (5e3 * GRAVITY * (3 - 2 * cos(0.8))), 1, 0.01);
}
END_TEST

/* The greatest departure of a signal from `wanted` in the first 30 ms, as a part of that. */
static double first_departure(fh_simulation *run, const char *signal, size_t index, double wanted) {
    double most = 0;
    for (int i = 0; i <= 150; i++) {
        most = fmax(most, fabs(value_at(run, 2e-4 * i, signal, index) / wanted - 1));
    }
    return most;
}

static const char *const starters[] = {AUTO, "<Integrator Method='RK45'/>",
                                       "<Integrator Method='SemiImplicitEuler'/>"};

/* Ten light rods carry a hundred times their weight, on hinges whose axes alternate. */
START_TEST(a_chain_starts_with_its_load) {
    const char *objects = BODY("load", "Mass='1e4' Inertia='4e3,4e3,4e3'") BALL("hook");
    const char *wiring = "hook.A='r9.foot' hook.B='load' j0.A='0,0,-100'";
    const char *initial = "load.Pos='0,0,-80'";
    for (int i = 0; i < 10; i++) {
        objects = text_of("%s" ROD("r%d", "") HINGE("j%d", "Axis='%d,%d,0'"), objects, i, i, i % 2,
                          1 - i % 2);
        wiring = text_of("%s j%d.B='r%d.top'", wiring, i, i);
        if (i > 0) {
            wiring = text_of("%s j%d.A='r%d.foot'", wiring, i, i - 1);
        }
        initial = text_of("%s r%d.Pos='0,0,%d'", initial, i, 2 * i - 99);
    }
    fh_simulation *run =
        LOAD(objects, text_of(ATTACH("%s"), wiring), initial, .integrator = starters[_i]);
    assert_below("chain's first loads", first_departure(run, "j0.ForceA", 2, 1.01e4 * GRAVITY),
                 1e-3);
}
END_TEST

/* A door on two like hinges shares its weight between them, and their couple bears its moment. It
 * starts swinging at 1 rad/s, so together they also pull its centre round. */
START_TEST(a_swinging_door_starts_with_its_loads) {
    fh_simulation *run =
        LOAD(BODY("door", "Mass='40' Inertia='14,17,3.4' Point.a='-0.5,0,-1' Point.b='-0.5,0,1'")
                 BALL("a") BALL("b"),
             ATTACH("a.A='0,0,-11' a.B='door.a' b.A='0,0,-9' b.B='door.b'"),
             "door.Pos='0.5,0,-10' door.Vel='0,0.5,0' door.QuaternionRate='0,0,0,0.5'",
             .integrator = AUTO);
    assert_near(value_at(run, 0, "a.ForceA", 2), 20 * GRAVITY, 0.05);
    assert_near(value_of(run, "b.ForceA", 0), 10 - 10 * GRAVITY, 0.05);
    assert_below("door's first loads", first_departure(run, "a.ForceA", 0, 10 + 10 * GRAVITY),
                 2e-3);
}
END_TEST

/* The frame starts at the end of its stroke, where its acceleration is greatest. */
START_TEST(a_driven_end_starts_with_the_load_of_its_acceleration) {
    const char *record = "t,north\n";
    for (int row = -20; row <= 20; row++) {
        record = text_of("%s%g,%.12g\n", record, row * 0.05, 2 - 2 * cos(row * 0.05));
    }
    write_file("stroke.csv", record);
    const model parts = {BASE("Motion/Table", "m", "File='stroke.csv' Center='0,0,-20'")
                             ROD("rod", "") WELD("j"),
                         ATTACH("j.A='m' j.B='rod.foot'"), "rod.Pos='0,0,-21'", "TEnd='1'", AUTO};
    fh_simulation *run = _i ? start_balanced(parts, "") : load_scenario(xml_of(parts));
    assert_below("weld's first loads", first_departure(run, "j.MomentB", 1, -20), 2e-3);
}
END_TEST

#define SWINGING_ROD ROD("rod", "InitialAngles='0,1,0'") HINGE("j", "Axis='0,1,0' Damping='4'")
#define SUM(name) BASE("Math/Integrator", name, "")

static fh_simulation *swing_with(const char *objects, const char *wiring, const char *initial) {
    fh_simulation *run =
        LOAD(text_of(SWINGING_ROD "%s", objects),
             text_of(ATTACH("j.A='0,0,-100' j.B='rod.top'") "%s", wiring),
             text_of("rod.Pos='sin(1),0,cos(1)-100' %s", initial), .integrator = AUTO);
    assert_ok(run, fh_advance_to(run, 20));
    return run;
}

/* The damper takes what the rod loses, as closely as the undamped rod keeps its energy. */
START_TEST(a_meter_of_energy_costs_few_steps) {
    const uint64_t alone = steps_of(swing_with("", "", ""));
    fh_simulation *run = swing_with(SUM("meter"), CONNECT("meter.In='j.Power'"), "");
    const double angle = value_of(run, "j.Position", 0), rate = value_of(run, "j.Velocity", 0);
    const double lost = ROD_WEIGHT * (cos(angle) - cos(1)) - 6.7 * rate * rate;
    assert_below("metered energy", fabs(value_of(run, "meter.Out", 0) / lost - 1), 3e-3);

    /* The meter starts with no range, which costs some short steps once. */
    assert_below("steps with a meter", (double)steps_of(run) / (double)alone, 1.5);
}
END_TEST

/* Two sums in a loop swing as cos 10 t, so they are no mere sums. */
START_TEST(a_loop_of_sums_keeps_its_phase) {
    fh_simulation *run =
        swing_with(SUM("x") SUM("v") BASE("Math/Gain", "spring", "Gain='-100'"),
                   CONNECT("x.In='v.Out' v.In='spring.Out' spring.In='x.Out'"), "x.State='1'");
    assert_below("loop's phase", fabs(value_of(run, "x.Out", 0) - cos(200)), 1e-3);
}
END_TEST

/* A mass on a spring rides on a frame that is shaken along the slider and across it. */
START_TEST(a_slider_rides_on_a_driven_frame) {
    fh_simulation *run =
        BALANCED(BASE("Motion/Harmonic", "table",
                      "Center='0,0,-20' Amplitude='0.1,0.2,0' Period='2' RampTime='4'")
                     ROD("rod", "") SLIDER("j", "Axis='1,0,0' Stiffness='200' Damping='40'"),
                 ATTACH("j.A='table' j.B='rod.foot'"), "rod.Pos='0,0,-21'");
    const double square = M_PI * M_PI, size = hypot(20 - square, 4 * M_PI);
    for (int i = 0; i < 10; i++) {
        const double t = 20 + 0.21 * i;
        assert_near(value_at(run, t, "j.Position", 0),
                    0.1 * square / size * sin(M_PI * t - atan2(4 * M_PI, 20 - square)), 3e-4);
        assert_near(value_of(run, "j.ForceB", 1), -2 * square * sin(M_PI * t), 0.2);
    }
    assert_lacks(logged(), "warning");
}
END_TEST

/* A rod hangs from the rim of a roundabout, which starts gently, and swings out as its moments
 * balance: g sin a = w^2 cos a (2 + (13.4 - 0.01) / 10 sin a). */
START_TEST(a_hinge_rides_on_a_frame_that_turns) {
    const double angle = 0.6, rate = sqrt(GRAVITY * tan(angle) / (2 + 1.339 * sin(angle)));
    const char *record = "t,yaw (rad)\n";
    for (int row = 0; row <= 150; row++) {
        const double t = row * 0.2, yaw = rate * (t < 4 ? t * t / 8 : t - 2);
        record = text_of("%s%g,%.12g\n", record, t, remainder(yaw, 2 * M_PI));
    }
    write_file("turn.csv", record);
    fh_simulation *run =
        LOAD(BASE("Motion/Table", "m", "File='turn.csv' Center='0,0,-20' Point.rim='2,0,0'")
                 ROD("rod", "") HINGE("j", "Axis='0,1,0' Damping='40'"),
             ATTACH("j.A='m.rim' j.B='rod.top'"), "rod.Pos='2,0,-19'", "TEnd='25'", AUTO);
    assert_near(value_at(run, 24, "j.Position", 0), angle, 1e-3);
    assert_near(value_of(run, "m.Force", 2), ROD_WEIGHT, 0.3);
}
END_TEST

/* Auto steps both implicitly. The joint's bounds must keep explicit steps stable too. */
START_TEST(a_joint_works_beside_a_net) {
    fh_simulation *run = LOAD(
        ROD("rod", "InitialAngles='0,0.5,0'") HINGE("j", "Axis='0,1,0'") MARINE(
            "Net/Panel", "net",
            TWINE
            "Width='2' Height='3' CellsAcross='2' CellsDown='2' Center='0,0,20' Bottom='Fixed'"),
        ATTACH("j.A='0,0,-20' j.B='rod.top'"), "rod.Pos='sin(0.5),0,cos(0.5)-20'",
        .integrator = _i == 0 ? AUTO : "<Integrator Method='SemiImplicitEuler'/>");
    const double period = swing_period(sqrt(ROD_WEIGHT / 13.4), 0.5);
    assert_near(value_at(run, period, "j.Position", 0), 0.5, 2e-3);
    assert_near(value_at(run, 1.25 * period, "j.Position", 0), 0, 3e-3);
    if (_i == 0) {
        assert_contains(logged(), "using GeneralizedAlpha");
    }
}
END_TEST

/* A level vessel on a pile at its bow is pushed round by a steady moment. */
START_TEST(a_vessel_swings_about_a_pile) {
    fh_simulation *run =
        LOAD(OBJECT("maritime", "Vessel/Linear", "ship",
                    "M='5e6,0,0; 0,5e6,0; 0,0,2e9' D='0,0,0; 0,0,0; 0,0,0' Point.bow='40,0,0'")
                 HINGE("pile", "Axis='0,0,1'"),
             ATTACH("pile.A='40,0,0' pile.B='ship.bow'") CONNECT("pile.Drive='1e6'"),
             .integrator = AUTO);
    assert_near(value_at(run, 10, "ship.Pose", 2), 1e6 / 1e10 * 50, 1e-6);
    assert_near(value_of(run, "pile.ForceB", 1), -5e6 * 40 * 1e-4, 20);
}
END_TEST

/* A rod that goes over the top, with a weight that has made its locks stiffer by then. */
static void whirl(const char *end, const char *states, const char *file) {
    const char *xml = xml_of(
        (model){ROD("rod", "InitialOmega='0,6,0'") BODY("weight", "Mass='300' Inertia='9,9,9'")
                    HINGE("j", "Axis='0,1,0'") BALL("pin"),
                ATTACH("j.A='0,0,-20' j.B='rod.top' pin.A='rod.foot' pin.B='weight'"),
                "rod.Pos='0,0,-19' rod.Vel='6,0,0' weight.Pos='0,0,-18' weight.Vel='12,0,0'",
                text_of("TEnd='%s'", end),
                text_of("<Integrator %s><StepControl Step='1/256' /></Integrator>", states)});
    write_file("run.xml", replaced(xml, "</Contents>",
                                   "<OBSERVERS><FileOutput outputFile='out.csv' "
                                   "TOutput=':0.1:'/></OBSERVERS></Contents>"));
    expect(0, text_of("fhsim run.xml -o %s", file));
}

START_TEST(a_split_run_equals_an_unbroken_one) {
    whirl("2", "FinalStatesFile='half.state'", "split.csv");
    whirl("4", "InitialStatesFile='half.state'", "split.csv");
    whirl("4", "", "whole.csv");
    ck_assert_str_eq(read_file("split.csv"), read_file("whole.csv"));
    const table results = read_table("whole.csv");
    ck_assert_double_gt(cell(&results, 40, "j.Position_0"), 18);
}
END_TEST

START_TEST(a_joint_that_is_driven_apart_fails) {
    fh_simulation *run = LOAD(
        BASE("Motion/Harmonic", "m", "Center='0,0,-18' Amplitude='0,0,1' Period='10' RampTime='5'")
            ROD("rod", "") BALL("a") BALL("b"),
        ATTACH("a.A='0,0,-20' a.B='rod.top' b.A='rod.foot' b.B='m'"), "rod.Pos='0,0,-19'",
        .integrator = AUTO);
    assert_contains(failure_before(run, 5), "pulled apart by what cannot give way");
}
END_TEST

static const char *const slips[][3] = {
    {"Axis='0,0,0'", "", "Axis has no direction"},
    {"Axis='0,1,0' UpperStop='1'", "", "needs a StopStiffness"},
    {"Axis='0,1,0' StopStiffness='1'", "", "has no end stop"},
    {"Axis='0,1,0' LowerStop='1' UpperStop='-1' StopStiffness='1'", "", "above UpperStop"},
    {"Axis='0,1,0'", "rod.Pos='0.25,0,-20'", "move that body by -0.2500, 0.0000, 1.0000"},
    {"Axis='0,1,0'", "rod.Pos='0,0,-19' rod.Vel='1,0,0'", "differ by 1 m/s"},
    {"Axis='0,1,0' LowerStop='0.5' StopStiffness='1'", "rod.Pos='0,0,-19'",
     "0.5 past an end stop"}};

START_TEST(a_slip_is_named) {
    assert_slip_is_named((model){.objects = text_of(ROD("rod", "") HINGE("j", "%s"), slips[_i][0]),
                                 ATTACH("j.A='0,0,-20' j.B='rod.top'"),
                                 slips[_i][1],
                                 "TEnd='0.01'",
                                 AUTO},
                         slips[_i][2]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_meter_of_energy_costs_few_steps);
    tcase_add_test(tests, a_loop_of_sums_keeps_its_phase);
    tcase_add_loop_test(tests, a_chain_starts_with_its_load, 0, FH_LENGTH(starters));
    tcase_add_test(tests, a_swinging_door_starts_with_its_loads);
    tcase_add_loop_test(tests, a_driven_end_starts_with_the_load_of_its_acceleration, 0, 2);
    tcase_add_loop_test(tests, a_compound_pendulum_keeps_its_period_and_energy_and_loads_its_hinge,
                        0, 2);
    tcase_add_loop_test(tests, a_double_pendulum_follows_lagranges_equations, 0, 2);
    tcase_add_test(tests, a_top_on_a_ball_joint_precesses);
    tcase_add_loop_test(tests, a_slider_with_a_spring_and_a_damper_is_a_damped_oscillator, 0, 2);
    tcase_add_loop_test(tests, an_end_stop_bears_the_load_of_a_blow, 0, 2);
    tcase_add_test(tests, a_flap_comes_to_rest_on_a_damped_stop);
    tcase_add_test(tests, a_hinge_counts_its_turns_against_a_spring);
    tcase_add_test(tests, welded_bodies_move_as_one);
    tcase_add_loop_test(tests, two_free_bodies_keep_their_energy_and_angular_momentum, 0, 6);
    tcase_add_test(tests, a_loop_with_a_heavy_load_swings_as_a_pendulum);
    tcase_add_test(tests, a_slider_rides_on_a_driven_frame);
    tcase_add_test(tests, a_hinge_rides_on_a_frame_that_turns);
    tcase_add_loop_test(tests, a_joint_works_beside_a_net, 0, 2);
    tcase_add_test(tests, a_vessel_swings_about_a_pile);
    tcase_add_test(tests, a_split_run_equals_an_unbroken_one);
    tcase_add_test(tests, a_joint_that_is_driven_apart_fails);
    tcase_add_loop_test(tests, a_slip_is_named, 0, FH_LENGTH(slips));
}
