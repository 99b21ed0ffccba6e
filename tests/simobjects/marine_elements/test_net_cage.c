/* Net/Cage: the tank cage of Moe-Fore and others (2016), and a floating one. */
#include "net_cases.h"

#define CAGE(attributes) MARINE("Net/Cage", "cage", attributes)
#define TANK_NET                                                                                   \
    "Collar='Held' Diameter='1.75' Depth='1.5' Solidity='0.347' TwineDiameter='1.41e-3' "          \
    "BarLength='8.3e-3' Modulus='4e7' Density='1140' Sinkers='16' SinkerWeight='4.48' "            \
    "LoadModel='Loland' WakeFactor='0.68' "
#define SMALL "Diameter='20' Depth='6' CellsAround='12' CellsDown='2' " TWINE
#define FOUR_LINES                                                                                 \
    "<Repeat Var='k' From='0' To='3'>" MARINE("Cable/Line", "line$k",                              \
                                              "Length='49.9' Segments='4' Diameter='0.03' "        \
                                              "MassPerLength='0.8' EA='3e5' Cd='0'") "</Repeat>"
#define FOUR_ANCHORS                                                                               \
    "<Repeat Var='k' From='0' To='3'>" ATTACH(                                                     \
        "line$k.A='58*cos($k*pi/2), 58*sin($k*pi/2), 14' line$k.B='cage.Mooring$k'") "</Repeat>"
#define MOORED(attributes)                                                                         \
    CAGE(SMALL "ConeDepth='4' ChainWeight='150' TipWeight='500' Moorings='4' "                     \
               "CollarDiameter='0.3' CollarSegments='16' " attributes)                             \
    FOUR_LINES

static const double tank_weight =
    16 * 4.48 + M_PI * 1.75 * 1.5 * M_PI * 1.41e-3 * 1.41e-3 / (2 * 8.3e-3) * 140 * GRAVITY;

static const char *tank(double speed, int around) {
    return text_of(SEA("Depth='10' WaterDensity='1000' Current='%g,0,0'")
                       CAGE(TANK_NET "CellsAround='%d' CellsDown='%d'"),
                   speed, around, around / 4);
}

/* The integral of Loland's drag round a cylinder, over the dynamic pressure and the frontal area.
 */
static double cylinder_drag(double solidity, double wake) {
    return (0.02 * M_PI + loland_drag(solidity)) * (1 + wake * wake);
}

static double drag_as_cut(const char *attributes) {
    fh_simulation *run =
        LOAD(text_of(SEA("Depth='50' Current='0.6,0.8,0'")
                         CAGE("Collar='Held' Diameter='10' Depth='5' TwineDiameter='0.002' "
                              "CellsAround='400' CellsDown='15' LoadModel='Loland' %s"),
                     attributes));
    return hypot(value_of(run, "cage.Force", 0), value_of(run, "cage.Force", 1)) / (WATER * 25);
}

/* A ray that leaves at the angle t came in at the same angle, where it lost 0.38 S / (cos t +
 * 0.05).
 */
START_TEST(the_rear_half_lies_in_the_wake_of_the_front) {
    for (int i = 1; i <= 3; i++) {
        const double solidity = 0.1 * i;
        double sum = 0;
        for (int k = 0; k < 1000; k++) {
            const double cosine = cos((k + 0.5) * M_PI / 2000);
            const double kept = fmax(1 - 0.38 * solidity / (cosine + 0.05), 0);
            sum += (0.04 + loland_drag(solidity) * cosine) * (1 + kept * kept) * M_PI / 2000;
        }
        assert_within(drag_as_cut(text_of("Solidity='%g'", solidity)), sum, 0.003);
    }
    assert_within(drag_as_cut("Solidity='0.2' WakeFactor='1'"), cylinder_drag(0.2, 1), 3e-4);
    assert_within(drag_as_cut("Solidity='0.2' WakeFactor='0.6'"), cylinder_drag(0.2, 0.6), 0.002);
}
END_TEST

/* In a still weaker current nothing decides its small wrinkles, which change the drag by 2%. */
START_TEST(the_tank_cage_is_rigid_at_low_speed) {
    fh_simulation *run = in_balance(tank(0.02, 32), "");
    assert_within(value_of(run, "cage.Force", 0),
                  500 * 4e-4 * 1.75 * 1.5 * cylinder_drag(0.347, 0.68), 0.015);
    run = in_balance(tank(0.005, 32), "");
    assert_within(value_of(run, "cage.Volume", 0), M_PI * 1.75 * 1.75 / 4 * 1.5, 0.015);
}
END_TEST

START_TEST(the_tank_cage_balances_and_loses_volume_with_speed) {
    const double speeds[] = {0, 0.12, 0.26, 0.5, 0.76, 0.93};
    double volume = INFINITY, drag = -1;
    for (size_t i = 0; i < FH_LENGTH(speeds); i++) {
        fh_simulation *run = in_balance(tank(speeds[i], 32), CONNECT("cage.HeldPosition='0,0,3'"));
        ck_assert_double_lt(value_of(run, "cage.Volume", 0), 0.9 * volume);
        ck_assert_double_gt(value_of(run, "cage.Force", 0), drag);
        volume = value_of(run, "cage.Volume", 0);
        drag = value_of(run, "cage.Force", 0);
        const double lift = value_of(run, "cage.Force", 2);
        show_figure("%g m/s: drag %.1f N, lift %.1f N, %.3f m^3\n", speeds[i], drag, -lift, volume);
        assert_near(value_of(run, "cage.CollarForce", 0), drag, 1e-5);
        assert_near(value_of(run, "cage.CollarForce", 2), tank_weight + lift, 0.02);
    }
}
END_TEST

START_TEST(the_tank_cage_converges_with_the_mesh) {
    double drag[3], volume[3];
    for (int i = 0; i < 3; i++) {
        fh_simulation *run = LOAD(tank(0.26, 32 << i), .integrator = AUTO);
        drag[i] = value_at(run, 20, "cage.Force", 0);
        volume[i] = value_of(run, "cage.Volume", 0);
        show_figure("%d cells round: %.2f N, %.3f m^3\n", 32 << i, drag[i], volume[i]);
    }
    assert_within(drag[1], drag[2], fmin(0.035, 0.7 * fabs(drag[0] / drag[1] - 1)));
    assert_within(volume[0], volume[2], 0.005);
    assert_within(volume[1], volume[2], 0.005);
}
END_TEST

START_TEST(towing_the_tank_cage_is_the_same_as_a_current) {
    fh_simulation *moored = LOAD(tank(0.26, 16), .integrator = AUTO);
    fh_simulation *towed =
        LOAD(SEA("Depth='10' WaterDensity='1000'") CAGE(TANK_NET "CellsAround='16' CellsDown='4'")
                 BASE("Motion/Harmonic", "carriage",
                      "Center='3,4,0' Amplitude='-0.26e4,0,0' Period='2e4*pi'"),
             CONNECT("cage.HeldPosition='carriage.Pos' cage.HeldVelocity='carriage.Vel'"),
             .integrator = AUTO);
    assert_within(value_at(towed, 80, "cage.Force", 0), value_at(moored, 80, "cage.Force", 0),
                  0.005);
    assert_within(value_of(towed, "cage.Volume", 0), value_of(moored, "cage.Volume", 0), 0.005);
    assert_near(value_of(towed, "cage.Pos", 0), 3 - 0.26e4 * sin(80e-4), 1e-4);
}
END_TEST

START_TEST(a_cone_adds_its_volume_and_its_weight) {
    fh_simulation *run =
        LOAD(CAGE("Diameter='20' Depth='6' ConeDepth='9' CellsAround='200' " TWINE));
    assert_within(value_of(run, "cage.Volume", 0), M_PI * 100 * (6 + 3 * 1.0525), 3e-4);
    run = in_balance(CAGE("Collar='Held' Diameter='20' Depth='6' ConeDepth='9' CellsDown='3' "
                          "Sinkers='5' SinkerWeight='300' TipWeight='700' " TWINE),
                     "");
    const double area = M_PI * (120 + 10.5 * hypot(9.5, 9));
    assert_within(value_of(run, "cage.CollarForce", 2), 2200 + area * TWINE_WEIGHT, 0.002);
}
END_TEST

/* Half sunk, by a load of half its buoyancy. */
START_TEST(the_collar_floats_and_heaves_as_its_pipes_do) {
    const char *cage = CAGE("Diameter='20' Depth='0.01' CellsDown='1' Density='1025' Center='7,-3' "
                            "CollarDiameter='0.4' CollarMassPerLength='1025*pi*0.04' CollarCd='0' "
                            "CollarDamping='0' Modulus='1e4' " TWINE);
    fh_simulation *run = LOAD(cage, .integrator = AUTO);
    const double wanted[3] = {7, -3, 0};
    for (size_t c = 0; c < 3; c++) {
        assert_near(value_at(run, 0.2, "cage.Pos", c), wanted[c], 1e-5);
    }
    assert_near(value_of(run, "cage.CollarPosition_0", 0), 17, 1e-5);

    const char *kicks = "";
    for (int i = 0; i < 40; i++) {
        kicks = text_of("%s cage.CollarVelocity_%d='0,0,0.005'", kicks, i);
    }
    run = LOAD(cage, .initial = kicks, .integrator = AUTO);
    const double frequency = sqrt(GRAVITY * 0.8 / (2 * M_PI * 0.04));
    assert_within(value_at(run, M_PI / 2 / frequency, "cage.Pos", 2), 0.005 / frequency, 0.01);
}
END_TEST

/* Two opposite forces lengthen a ring's diameter by (pi/4 - 2/pi) P R^3 / EI. */
START_TEST(the_collar_bends_as_a_ring) {
    fh_simulation *run = in_balance(
        CAGE("Diameter='20' Depth='0.01' CellsDown='1' CellsAround='8' Modulus='1e4' Moorings='2' "
             "CollarEI='1e6' CollarSegments='120' " TWINE),
        CONNECT("cage.AttachedForce_Mooring0='100,0,0' cage.AttachedForce_Mooring1='-100,0,0'"));
    assert_within(value_of(run, "cage.CollarPosition_0", 0) -
                      value_of(run, "cage.CollarPosition_60", 0) - 20,
                  (M_PI / 4 - 2 / M_PI) * 0.1, 0.006);
}
END_TEST

START_TEST(the_collar_rides_long_waves) {
    fh_simulation *run = LOAD(
        SEA("Depth='100' WaveSpectrum='Regular' WaveHeight='1' WavePeriod='10' WaveRampTime='5'")
            PROBE CAGE(SMALL "ChainWeight='150'"),
        CONNECT("probe.Pos='cage.Pos'"), .integrator = AUTO);
    const double level = value_of(run, "cage.Pos", 2);
    for (int time = 6; time < 16; time++) {
        assert_near(level - value_at(run, time, "cage.Pos", 2),
                    value_of(run, "probe.Elevation", 0) * j0(10 * pow(0.2 * M_PI, 2) / GRAVITY),
                    0.02);
    }
}
END_TEST

START_TEST(moorings_bear_the_load_and_the_cage_stays_in_balance) {
    fh_simulation *run =
        in_balance(SEA("Depth='40' CurrentProfile='0,0.4,0.1; 20,0.1,0'") MOORED(""), FOUR_ANCHORS);
    for (size_t c = 0; c < 2; c++) {
        double held = 0;
        for (int line = 0; line < 4; line++) {
            held += value_of(run, text_of("line%d.ForceA", line), c);
        }
        assert_within(held, value_of(run, "cage.Force", c), 1e-5);
    }
    const double offset = value_of(run, "cage.Pos", 0);
    ck_assert_double_gt(offset, 0.1);
    assert_near(value_at(run, 2, "cage.Pos", 0), offset, 1e-4);
}
END_TEST

static fh_simulation *in_waves(const char *attributes, const char *integrator) {
    return LOAD(text_of(SEA("Depth='40' SeabedDamping='0' SeabedStiffness='1e4' Current='0.3,0,0' "
                            "WaveSpectrum='Regular' WaveHeight='1.5' WavePeriod='5' "
                            "WaveRampTime='3'") MOORED("%s"),
                        attributes),
                FOUR_ANCHORS, .integrator = integrator);
}

START_TEST(long_implicit_steps_give_the_load_of_short_explicit_ones) {
    fh_simulation *converged = in_waves("", FIXED("SemiImplicitEuler", "4e-4"));
    fh_simulation *run = in_waves("", AUTO);
    double peak = 0, error = 0;
    for (int i = 1; i <= 50; i++) {
        const double wanted = value_at(converged, 0.2 * i, "line2.TensionB", 0);
        peak = fmax(peak, wanted);
        error = fmax(error, fabs(value_at(run, 0.2 * i, "line2.TensionB", 0) - wanted));
    }
    const uint64_t steps = fh_context_of(run)->run->step_index;
    show_figure("tension off by %.2g of its peak, in %d steps\n", error / peak, (int)steps);
    ck_assert_double_lt(error, 0.01 * peak);
    ck_assert_uint_lt(steps, 1000);
}
END_TEST

#define WITH_TUBE                                                                                  \
    "Collar='Held' Diameter='20' Depth='6' CellsAround='24' CellsDown='2' WakeFactor='1' "         \
    "SinkerTubeRopes='12' SinkerTubeDiameter='0.2' SinkerTubeCd='1.1' " TWINE

START_TEST(a_sinker_tube_hangs_evenly_in_its_ropes) {
    fh_simulation *run = in_balance(CAGE(WITH_TUBE "SinkerTubeWeight='300'"), "");
    assert_within(value_of(run, "cage.SinkerTubeTension", 0), 2 * M_PI * 10 * 300 / 12, 0.003);
}
END_TEST

/* By the cross-flow rule, a level ring has the drag 4/3 rho Cd d R U^2. */
START_TEST(a_sinker_tube_has_the_drag_of_a_ring) {
    const char *sea = SEA("Depth='50' Current='0.3,0.4,0'");
    fh_simulation *with = LOAD(text_of("%s" CAGE(WITH_TUBE "SinkerTubeWeight='300'"), sea));
    fh_simulation *without = LOAD(text_of("%s" CAGE(WITH_TUBE), sea));
    assert_within((value_of(with, "cage.Force", 0) - value_of(without, "cage.Force", 0)) / 0.6,
                  4.0 / 3 * WATER * 1.1 * 0.2 * 10 * 0.25, 0.003);
}
END_TEST

/* The front half of a skirt bears 1.2 cos t of the dynamic pressure along its normal. A fifth of
 * the stream reaches the rear half. */
START_TEST(a_skirt_and_fouling_add_their_drag) {
    assert_within(drag_as_cut("Solidity='0.2' SkirtDepth='5'"), 1.2 * M_PI / 4 * (1 + 0.04), 0.02);
    const double clean = drag_as_cut("Solidity='0.2' WakeFactor='1'");
    const double fouled = drag_as_cut("Solidity='0.3' WakeFactor='1'");
    assert_within(drag_as_cut("Solidity='0.2' WakeFactor='1' Fouling='0.1, 0, 2.5'"),
                  (clean + fouled) / 2, 1e-6);
    assert_within(drag_as_cut("Solidity='0.2' WakeFactor='1' Fouling='0.1, 0, 5, 5.64, 2.498'"),
                  (clean + fouled) / 2, 1e-3);
}
END_TEST

START_TEST(the_wind_drags_on_the_collar) {
    fh_simulation *run = LOAD(SEA("Depth='50' WindSpeed='20' AirDensity='1.2'") CAGE(
        SMALL "CollarCd='0' CollarWindage='0.5' CollarSegments='80'"));
    assert_within(value_of(run, "cage.Force", 0), 4.0 / 3 * 1.2 * 0.5 * 10 * 400, 0.003);
    assert_lacks(logged(), "unfelt-wind");
}
END_TEST

START_TEST(implicit_steps_agree_with_explicit_ones) {
    assert_within(value_at(in_waves("", "<Integrator Method='Implicit'/>"), 0.2, "cage.Force", 0),
                  value_at(in_waves("", AUTO), 0.2, "cage.Force", 0), 0.01);
}
END_TEST

START_TEST(the_fish_farm_runs) {
    const outcome result =
        run_shell("fhsim --strict -D Duration=2 '" SOURCE_DIR "/docs/examples/fish-farm.xml'");
    ck_assert_msg(result.status == 0, "%s", result.err);
    const table results = read_table("fish-farm.csv");
    const double sheltered = cell(&results, 4, "cage3_2.Volume_0");
    ck_assert_double_lt(sheltered, M_PI * 625 * (15 + 10.525 / 3));
    ck_assert_double_gt(sheltered, cell(&results, 4, "cage1_1.Volume_0"));
    ck_assert_double_gt(sheltered, 0.95 * M_PI * 625 * (15 + 10.525 / 3));
    ck_assert_double_gt(cell(&results, 4, "north0_1.MaxTension_0"),
                        cell(&results, 4, "north4_1.MaxTension_0"));
    ck_assert_uint_lt(count_of(read_file(SOURCE_DIR "/docs/examples/fish-farm.xml"), "\n"), 100);
}
END_TEST

static fh_simulation *large_cage(int around) {
    return LOAD(text_of(SEA("Depth='60' Current='0.5,0,0'")
                            CAGE("Diameter='50' Depth='15' ConeDepth='10' Solidity='0.2' "
                                 "TwineDiameter='2.5e-3' ChainWeight='400' TipWeight='3000' "
                                 "CellsAround='%d' CellsDown='10' ConeCells='15'"),
                        around),
                .integrator = AUTO);
}

/* The lee rope of the coarse cage lies in a slack heap, and the fine one has folds that flap. */
START_TEST(a_cage_with_slack_parts_comes_into_equilibrium_as_a_whole) {
    static const int cells[][3] = {{16, 2, 3}, {40, 5, 7}, {128, 4, 6}};
    fh_simulation *run = in_balance(
        text_of(SEA("Depth='60' Current='0.5,0,0'") CAGE(
                    "Diameter='50' Depth='15' ConeDepth='10' Solidity='0.2' TwineDiameter='2.5e-3' "
                    "ChainWeight='400' TipWeight='3000' CellsAround='%d' CellsDown='%d' "
                    "ConeCells='%d'") "<Repeat Var='k' From='0' To='7'>" MARINE("Cable/Line",
                                                                                "line$k",
                                                                                "Length='189.5' "
                                                                                "Segments='15' "
                                                                                "Diameter='0.05' "
                                                                                "MassPerLength='2."
                                                                                "1' EA='2e6'") "</"
                                                                                               "Rep"
                                                                                               "eat"
                                                                                               ">",
                cells[_i][0], cells[_i][1], cells[_i][2]),
        "<Repeat Var='k' From='0' To='7'>" ATTACH("line$k.B='cage.Mooring$k' "
                                                  "line$k.A='205*cos($k*pi/4), 205*sin($k*pi/4), "
                                                  "60'") "</Repeat>");
    double held = 0;
    for (int line = 0; line < 8; line++) {
        held -= value_of(run, text_of("line%d.ForceB", line), 0);
    }
    assert_within(held, value_of(run, "cage.Force", 0), 1e-4);
}
END_TEST

START_TEST(twines_that_come_taut_in_a_fine_net_gain_no_energy) {
    fh_simulation *coarse = large_cage(80), *fine = large_cage(250);
    for (int i = 1; i <= 3; i++) {
        assert_within(value_at(fine, 0.5 * i, "cage.Force", 0),
                      value_at(coarse, 0.5 * i, "cage.Force", 0), 0.05);
    }
}
END_TEST

#define STORED SOURCE_DIR "/tests/data/cases/stored-nets"

/* Release 1.0.0 wrote the file at 6 s, with these volumes. */
START_TEST(a_states_file_of_the_first_release_resumes) {
    fh_simulation *run =
        load_scenario(replaced(read_file(STORED ".xml"), "FinalStatesFile=\"stored-nets.state\"",
                               "InitialStatesFile='" STORED ".state'"));
    assert_within(value_at(run, 6, "cage.Volume", 0), 2559.728462862584, 1e-9);
    assert_within(value_of(run, "held.Volume", 0), 2205.3692967610637, 1e-9);
    assert_within(value_of(run, "panel.Force", 0), 133.3, 0.05);
    ck_assert_double_lt(value_at(run, 8, "cage.Volume", 0), 2555);
}
END_TEST

START_TEST(instruction_sets_agree) {
    double forces[2];
    for (int i = 0; i < 2; i++) {
        setenv("FHSIM_SIMD", i ? "baseline" : "", 1);
        forces[i] = value_at(
            in_waves("LoadModel='KristiansenFaltinsen'", FIXED("SemiImplicitEuler", "1e-3")), 1,
            "cage.Force", 0);
    }
    assert_within(forces[0], forces[1], 1e-8);
}
END_TEST

static const char *const mistakes[][3] = {
    {"ChainWeight='1e4'", "", "the collar cannot float"},
    {"CollarDiameter='450'", "", "that of one pipe"},
    {"CollarEI='1e12'", "", "too large for a slender ring"},
    {"CollarSegments='30'", "", "a multiple of 8"},
    {"TipWeight='100'", "", "TipWeight needs a bottom"},
    {"ConeCells='3'", "", "ConeCells needs a bottom"},
    {"ConeDepth='-3'", "", "ConeDepth"},
    {"ConeDepth='30'", "", "the sea is only 25 m deep"},
    {"SkirtDepth='7'", "", "cannot reach below"},
    {"Fouling='0.1, 2'", "", "the added solidity, two depths"},
    {"Fouling='0.5, 0, 2'", "", "row 1 of Fouling"},
    {"Fouling='0.1, 0, 2, 0, 90'", "", "in radians"},
    {"SinkerTubeWeight='100' SinkerTubeDiameter='280'", "", "that of the pipe"},
    {"WakeFactor='1.2'", "", "WakeFactor"},
    {"", CONNECT("cage.HeldPosition='0,0,0'"), "needs Collar=\"Held\""},
    {"Collar='Held'", CONNECT("cage.HeldVelocity='1,0,0'"), "only the rate of HeldPosition"},
};

START_TEST(a_mistake_is_refused) {
    assert_contains(
        REFUSAL(text_of(SEA("Depth='25'") CAGE(SMALL "%s"), mistakes[_i][0]), mistakes[_i][1]),
        mistakes[_i][2]);
}
END_TEST

START_TEST(a_held_collar_warns_of_what_it_ignores) {
    LOAD(CAGE(SMALL "Collar='Held' CollarEI='1e6'"));
    assert_contains(logged(), "CollarEI has no effect");
}
END_TEST

START_TEST(it_passes_the_plugin_check) {
    check_plugin("Cage",
                 text_of("Diameter=20 Depth=8 CellsAround=7 CellsDown=1 ConeDepth=3 %s",
                         _i ? "Collar=Held HeldPosition=1,2,3" : "CollarSegments=8 Moorings=2"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_rear_half_lies_in_the_wake_of_the_front);
    tcase_add_test(tests, the_tank_cage_is_rigid_at_low_speed);
    tcase_add_test(tests, the_tank_cage_balances_and_loses_volume_with_speed);
    tcase_add_test(tests, the_tank_cage_converges_with_the_mesh);
    tcase_add_test(tests, towing_the_tank_cage_is_the_same_as_a_current);
    tcase_add_test(tests, a_cone_adds_its_volume_and_its_weight);
    tcase_add_test(tests, the_collar_floats_and_heaves_as_its_pipes_do);
    tcase_add_test(tests, the_collar_bends_as_a_ring);
    tcase_add_test(tests, the_collar_rides_long_waves);
    tcase_add_test(tests, moorings_bear_the_load_and_the_cage_stays_in_balance);
    tcase_add_test(tests, long_implicit_steps_give_the_load_of_short_explicit_ones);
    tcase_add_test(tests, a_sinker_tube_hangs_evenly_in_its_ropes);
    tcase_add_test(tests, a_sinker_tube_has_the_drag_of_a_ring);
    tcase_add_test(tests, a_skirt_and_fouling_add_their_drag);
    tcase_add_test(tests, the_wind_drags_on_the_collar);
    tcase_add_test(tests, implicit_steps_agree_with_explicit_ones);
    tcase_add_test(tests, the_fish_farm_runs);
    tcase_add_loop_test(tests, a_cage_with_slack_parts_comes_into_equilibrium_as_a_whole, 0, 3);
    tcase_add_test(tests, twines_that_come_taut_in_a_fine_net_gain_no_energy);
    tcase_add_test(tests, a_states_file_of_the_first_release_resumes);
    tcase_add_test(tests, instruction_sets_agree);
    tcase_add_loop_test(tests, a_mistake_is_refused, 0, FH_LENGTH(mistakes));
    tcase_add_test(tests, a_held_collar_warns_of_what_it_ignores);
    tcase_add_loop_test(tests, it_passes_the_plugin_check, 0, 2);
}
