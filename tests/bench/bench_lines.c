/* Legs written as sections against the same legs as separate lines, and how the cost of a step and
 * the memory grow with the number of segments. */
#include "simobjects/marine_elements/mooring_cases.h"

#include <stdio.h>
#include <time.h>

enum { TRIALS = 7, MOST_PARTS = 3 };

/* The legs of tests/data/legs, with massless junctions. */
typedef struct leg {
    const char *name;
    double depth;
    const char *anchor, *motion;
    const char *parts[MOST_PARTS];
} leg;

static const leg polyester = {
    "polyester",
    300,
    "715,0,300",
    "Center='5,0,15' Amplitude='4,0,2'",
    {"Length='250' Segments='20' Diameter='0.137' MassPerLength='115' EA='4.9e8' Damping='1.5e6' "
     "Cd='1.3' CdAxial='0.2'",
     "Length='460' Segments='20' Diameter='0.13' MassPerLength='18' EA='9e7' Damping='4.6e5'",
     "Length='50' Segments='10' Diameter='0.137' MassPerLength='115' EA='4.9e8' Damping='6e5' "
     "Cd='1.3' CdAxial='0.2'"}};

static const leg lazy_wave = {"lazy-wave",
                              200,
                              "250,0,200",
                              "Center='0,0,20' Amplitude='4,0,2'",
                              {"Length='120' Segments='60' Diameter='0.16' MassPerLength='57' "
                               "EA='6e8' Damping='2e5' EI='19000' CdAxial='0.008'",
                               "Length='80' Segments='40' Diameter='0.4' MassPerLength='95' "
                               "EA='6e8' Damping='2.4e5' EI='19000' CdAxial='0.1'",
                               "Length='170' Segments='85' Diameter='0.16' MassPerLength='57' "
                               "EA='6e8' Damping='2e5' EI='19000' CdAxial='0.008'"}};

static const char line[] = "<Lib LibName='marine_elements' SimObject='Cable/Line'";
static const char junction[] = "<Lib LibName='marine_elements' SimObject='Body/Point' Mass='0'";

static char *scenario(const leg *of, const char *objects, const char *wiring, double duration) {
    return text_of("<Contents><OBJECTS><Lib LibName='environment' SimObject='Environment' "
                   "Name='sea' Depth='%g'/>"
                   "<Lib LibName='base' SimObject='Motion/Harmonic' Name='top' %s Period='10' "
                   "RampTime='20'/>%s</OBJECTS>"
                   "<INTERCONNECTIONS><Attach upper.B='top' "
                   "%s/></INTERCONNECTIONS><INITIALIZATION><Equilibrium/></INITIALIZATION>"
                   "<SIMULATION><Timing TEnd='%g'/></SIMULATION><OBSERVERS><FileOutput "
                   "outputFile='tension.csv' TOutput=':0.1:' "
                   "Select='object.upper:port.TensionB'/></OBSERVERS></Contents>",
                   of->depth, of->motion, objects, wiring, duration);
}

static char *as_sections(const leg *of, double mesh_factor, double duration) {
    const char *objects =
        text_of("%s Name='upper' MeshFactor='%g'><Section %s/><Section %s/><Section %s/></Lib>",
                line, mesh_factor, of->parts[0], of->parts[1], of->parts[2]);
    return scenario(of, objects, text_of("upper.A='%s'", of->anchor), duration);
}

static char *as_lines(const leg *of, double duration) {
    const char *objects = text_of(
        "%s Name='lower' %s/>%s Name='middle' %s/>%s Name='upper' %s/>%s Name='j0'/>%s Name='j1'/>",
        line, of->parts[0], line, of->parts[1], line, of->parts[2], junction, junction);
    const char *wiring =
        text_of("lower.A='%s' lower.B='j0' middle.A='j0' middle.B='j1' upper.A='j1'", of->anchor);
    return scenario(of, objects, wiring, duration);
}

static run_cost cost_of(const char *xml) {
    write_file("leg.xml", xml);
    return run_measured("--strict leg.xml");
}

/* A shared machine's speed wanders, so the two take turns, and the median ratio counts. */
static void compare_forms(const leg *of) {
    double ratios[TRIALS];
    for (size_t i = 0; i < TRIALS; i++) {
        ratios[i] = cost_of(as_sections(of, 1, 2400)).processor_seconds /
                    cost_of(as_lines(of, 2400)).processor_seconds;
    }
    printf("  %-10s %.2f\n", of->name, median(ratios, TRIALS));
}

/* Processor seconds for each step, tried or taken. */
static double step_cost(const leg *of, double mesh_factor) {
    const double period = 200 / mesh_factor;
    fh_simulation *run = load_scenario(as_sections(of, mesh_factor, 20 + TRIALS * period));
    double least = INFINITY;
    bool works = fh_advance_to(run, 20) == FH_OK;
    for (size_t trial = 1; works && trial <= TRIALS; trial++) {
        const uint64_t earlier = effort_of(run)->evaluations;
        const clock_t start = clock();
        works = fh_advance_to(run, 20 + (double)trial * period) == FH_OK;
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC /
                                (double)(effort_of(run)->evaluations - earlier));
    }
    if (!works) {
        give_up("%s", fh_error(run));
    }
    destroy_simulations();
    return least;
}

static void compare_sizes(const leg *of, double segments) {
    double step = step_cost(of, 1), memory = cost_of(as_sections(of, 1, 1)).megabytes;
    for (int factor = 10; factor <= 100; factor *= 10) {
        const double finer = step_cost(of, factor),
                     more = cost_of(as_sections(of, factor, 1)).megabytes;
        printf("  %-10s %5.0f to %5.0f: a step %4.1f-fold (%.0f us), memory %.1f-fold (%.0f MB)\n",
               of->name, segments * factor / 10, segments * factor, finer / step, 1e6 * finer,
               more / memory, more);
        fflush(stdout);
        step = finer;
        memory = more;
    }
}

int main(void) {
    enter_scratch();
    puts("The time of a leg as sections, over that as three lines (target: at most 1)");
    compare_forms(&polyester);
    compare_forms(&lazy_wave);
    puts("Ten times the segments, without bending and with it (target: at most 15-fold)");
    compare_sizes(&polyester, 50);
    compare_sizes(&lazy_wave, 185);
    leave_scratch();
    return 0;
}
