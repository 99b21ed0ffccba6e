/* The OC3 line with 4 m of surge and four legs of sections, beside MoorDyn if MOORDYN_LIB names its
 * library. */
#include "simobjects/marine_elements/mooring_cases.h"

#include <fhsim/ext/condensed.h>
#include <fhsim/plugin.h>

#include <stdio.h>
#include <time.h>

enum { TRIALS = 3 };

typedef struct measurement {
    double cost; /* Processor seconds of the whole process, for each simulated second. */
    double wall_seconds;
    double megabytes;
    mooring_error error;
} measurement;

static measurement measure(mooring_case scenario, size_t trials) {
    measurement found = {INFINITY, INFINITY, INFINITY, {0, 0, 0}};
    scenario.site = &oc3;
    scenario.surge = 4;
    for (size_t trial = 0; trial < trials; trial++) {
        const run_cost cost = run_mooring(scenario);
        found.cost = fmin(found.cost, cost.processor_seconds / scenario.duration);
        found.wall_seconds = fmin(found.wall_seconds, cost.wall_seconds);
        found.megabytes = fmin(found.megabytes, cost.megabytes);
    }
    found.error = error_against("oc3-surge-4m");
    return found;
}

/* NaN without the library. */
static double moordyn_cost(const char *name) {
    const char *library = getenv("MOORDYN_LIB");
    if (!library || !*library) {
        return NAN;
    }
    const outcome run =
        run_shell("python3 '" SOURCE_DIR "/tests/bench/moordyn_time.py' \"$MOORDYN_LIB\" %s", name);
    if (run.status != 0) {
        give_up("MoorDyn could not be timed: %s", run.err);
    }
    return strtod(run.out + strlen(name), NULL);
}

static void compare_with_moordyn(void) {
    const struct {
        mooring_case scenario;
        int target;
    } cases[] = {{{.lines = 1, .segments = 40, .duration = 4800}, 24},
                 {{.lines = 1, .segments = 320, .duration = 1200}, 190},
                 {{.lines = 30, .segments = 40, .duration = 1200}, 35}};
    puts("OC3 with 4 m of surge under Auto: processor seconds for each simulated second");
    printf("  %-8s %10s %10s %7s %7s %7s %7s %7s\n", "case", "fhsim", "MoorDyn", "ratio", "target",
           "error", "peak", "MB");
    for (size_t i = 0; i < FH_LENGTH(cases); i++) {
        const char *name = text_of("%zux%zu", cases[i].scenario.lines, cases[i].scenario.segments);
        const measurement ours = measure(cases[i].scenario, TRIALS);
        const double theirs = moordyn_cost(name);
        printf("  %-8s %10.2e %10s %7s %7d %6.2f%% %6.2f%% %7.1f\n", name, ours.cost,
               isnan(theirs) ? "-" : text_of("%.2e", theirs),
               isnan(theirs) ? "-" : text_of("%.1f", theirs / ours.cost), cases[i].target,
               100 * ours.error.rms, 100 * ours.error.peak, ours.megabytes);
        fflush(stdout);
    }
}

static void compare_legs(void) {
    const int targets[] = {60, 20, 10, 100};
    const char *library = getenv("MOORDYN_LIB");
    const char *theirs =
        library && *library ? expect(0, "python3 '" SOURCE_DIR
                                        "/tests/bench/moordyn_legs.py' \"$MOORDYN_LIB\" '" LEGS "'")
                                  .out
                            : NULL;
    puts("Legs of sections under Auto, for 1,200 s: processor seconds for each simulated second");
    printf("  %-10s %10s %10s %7s %7s %7s %7s %9s %5s\n", "leg", "fhsim", "MoorDyn", "ratio",
           "target", "error", "peak", "deviation", "MB");
    for (size_t leg = 0; leg < FH_LENGTH(legs); leg++) {
        run_cost least = {INFINITY, INFINITY, INFINITY};
        for (size_t trial = 0; trial < TRIALS; trial++) {
            const run_cost cost = run_leg(leg, 1200);
            least = cost.processor_seconds < least.processor_seconds ? cost : least;
        }
        const mooring_error error = error_of_leg(leg);
        const double ours = least.processor_seconds / 1200,
                     peer = theirs ? number_after(theirs, legs[leg]) : NAN;
        printf("  %-10s %10.2e %10.2e %7.1f %7d %6.2f%% %6.2f%% %8.2f%% %5.1f\n", legs[leg], ours,
               peer, peer / ours, targets[leg], 100 * error.rms, 100 * error.peak,
               100 * error.deviation, least.megabytes);
    }
}

/* A shared machine's speed wanders, so the two take turns, and the median ratio counts. The second
 * runs last. */
static double median_ratio(mooring_case first, mooring_case second, bool by_wall) {
    double ratios[7];
    for (size_t i = 0; i < FH_LENGTH(ratios); i++) {
        const measurement one = measure(first, 1);
        const measurement other = measure(second, 1);
        ratios[i] = by_wall ? other.wall_seconds / one.wall_seconds : other.cost / one.cost;
    }
    return median(ratios, FH_LENGTH(ratios));
}

static void compare_sizes(void) {
    puts("Growth (targets: at most 1.5-fold for the cut, 15-fold for the rest, errors below 1%)");
    const mooring_case uncut = {.segments = 320, .duration = 360};
    const measurement whole = measure(uncut, 1);
    const double cut_ratio =
        median_ratio(uncut, (mooring_case){.segments = 320, .cut = true, .duration = 360}, false);
    printf("  1x320 cut at a massless joint: time %.2f-fold, error %.2f%%\n", cut_ratio,
           100 * error_against("oc3-surge-4m").rms);
    mooring_case fixed = uncut;
    fixed.control = "Step='0.01'";
    const double fixed_ratio = median_ratio(uncut, fixed, false);
    printf("  1x320 at Step=0.01 (target: 2-fold): time %.2f-fold, error %.2f%%\n", fixed_ratio,
           100 * error_against("oc3-surge-4m").rms);
    const measurement few =
        measure((mooring_case){.lines = 30, .segments = 40, .duration = 120}, TRIALS);
    const measurement many =
        measure((mooring_case){.lines = 300, .segments = 40, .duration = 120}, 2);
    printf("  30x40 to 300x40: time %.1f-fold, memory %.1f-fold (%.0f MB), error %.2f%%\n",
           many.cost / few.cost, many.megabytes / few.megabytes, many.megabytes,
           100 * many.error.rms);
    const measurement fine = measure((mooring_case){.segments = 3200, .duration = 120}, 1);
    printf("  1x320 to 1x3200: memory %.1f-fold (%.0f MB), error %.2f%%, peak %.2f%%; for a step's "
           "cost see below\n",
           fine.megabytes / whole.megabytes, fine.megabytes, 100 * fine.error.rms,
           100 * fine.error.peak);
}

static void compare_threads(void) {
    const mooring_case cases[] = {{.lines = 30, .segments = 40, .duration = 240},
                                  {.lines = 1, .segments = 40, .duration = 2400}};
    puts("Two threads against one, by the wall clock (targets: 1.6 at 30x40, no loss at 1x40)");
    for (size_t i = 0; i < FH_LENGTH(cases); i++) {
        mooring_case scenario = cases[i];
        measure(scenario, 1);
        const char *results = read_file("tension.csv");
        scenario.threads = 2;
        const double gain = 1 / median_ratio(cases[i], scenario, true);
        printf("  %zux%zu: %.2f times as fast, %s\n", scenario.lines, scenario.segments, gain,
               strcmp(results, read_file("tension.csv")) == 0 ? "the same bytes" : "OTHER BYTES");
    }
}

/* An integrator whose step only repeats the first stages of an implicit step, for one line. */
typedef enum stage { EVALUATE, CONDENSE, EXPAND, STAGES } stage;

typedef struct repeater {
    size_t count;
    size_t last_stage;
} repeater;

static fh_status repeat_stages(fh_context *context, fh_stride *stride) {
    const repeater *self = context->self;
    const fh_system *system = fh_system_of(context);
    fh_context *line = fh_object_at(context, 2);
    const fh_condensed *offered = fh_extension_of(line, FH_CONDENSED);
    const fh_implicit_step step = {sizeof step, 1e-2, 1e-4, system->rates,
                                   keep(calloc(system->continuous_count, sizeof(double)))};
    const double changes[6] = {0};
    fh_condensate condensate = {.size = sizeof condensate};
    for (size_t i = 0; i < self->count; i++) {
        FH_TRY(fh_evaluate(context, stride->from, FH_ACCELERATIONS));
        FH_TRY(self->last_stage >= CONDENSE ? offered->condense(line, &step, &condensate) : FH_OK);
        if (self->last_stage >= EXPAND) {
            offered->expand(line, &step, changes, &condensate);
        }
    }
    stride->to = stride->from + 1;
    stride->outcome = FH_ADVANCED;
    return FH_OK;
}

static fh_status stay(fh_context *context, double time) {
    (void)context;
    (void)time;
    return FH_OK;
}

/* Of all stages up to the last, for each node. */
static double nanoseconds_of_stages(size_t segments, stage last) {
    static const fh_field fields[] = {
        FH_COUNT(repeater, count, "StepControl.Count", "Repeats in a step"),
        FH_COUNT(repeater, last_stage, "StepControl.Stage", "The last stage")};
    static const fh_type type = {FH_TYPE(FH_INTEGRATOR, repeater, fields), .name = "Repeater",
                                 .help = "Only repeats", .step = repeat_stages,
                                 .interpolate = stay};
    const size_t count = 200000 / segments;
    const char *xml =
        mooring_xml((mooring_case){&oc3, .segments = segments, .method = "Repeater",
                                   .control = text_of("Count='%zu' Stage='%d'", count, last)});
    fh_simulation *simulation = new_simulation();
    bool works = fh_register_type(simulation, "", &type) == FH_OK &&
                 fh_load_text(simulation, xml, NULL) == FH_OK;
    double least = INFINITY;
    for (size_t trial = 0; works && trial < 20; trial++) {
        const clock_t start = clock();
        works = fh_step(simulation) == FH_OK;
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    if (!works) {
        give_up("%s", fh_error(simulation));
    }
    destroy_simulations();
    return 1e9 * least / (double)(count * segments);
}

/* Prints a row of the profile, and gives the cost of one step, tried or taken. */
static double profile(size_t segments, double period) {
    fh_simulation *simulation = load_scenario(mooring_xml(
        (mooring_case){&oc3, .segments = segments, .surge = 4, .duration = 20 + TRIALS * period}));
    double step = INFINITY;
    bool works = fh_advance_to(simulation, 20) == FH_OK;
    const uint64_t first = effort_of(simulation)->evaluations;
    for (size_t trial = 1; works && trial <= TRIALS; trial++) {
        const uint64_t earlier = effort_of(simulation)->evaluations;
        const clock_t start = clock();
        works = fh_advance_to(simulation, 20 + (double)trial * period) == FH_OK;
        step = fmin(step, 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC /
                              (double)(effort_of(simulation)->evaluations - earlier));
    }
    if (!works) {
        give_up("%s", fh_error(simulation));
    }
    const double rate = (double)(effort_of(simulation)->evaluations - first) / (TRIALS * period);
    printf("  %-8s %9.0f %9.1f", text_of("1x%zu", segments), rate, step / (double)segments);
    double so_far = 0;
    for (stage last = EVALUATE; last < STAGES; last++) {
        const double spent = nanoseconds_of_stages(segments, last);
        printf(" %9.1f", spent - so_far);
        so_far = spent;
    }
    printf(" %9.1f\n", step / (double)segments - so_far);
    return step;
}

static void show_profile(void) {
    puts(
        "Where the time goes: ns for each node in a step. The rest is the integrator's own loops,\n"
        "the rounds repeated for slack, and the results");
    printf("  %-8s %9s %9s %9s %9s %9s %9s\n", "case", "steps/s", "whole", "forces", "condense",
           "expand", "rest");
    profile(40, 200);
    const double coarse = profile(320, 40);
    printf("  A step of 1x3200 costs %.1f times one of 1x320\n", profile(3200, 5) / coarse);
}

/* Last, as it leaves FHSIM_SIMD changed. */
static void compare_instruction_sets(void) {
    const char *sets[] = {"baseline", "avx2", "avx512"};
    puts("One evaluation of the model, with its driver and the kernel: ns for each node");
    printf("  %-8s %9s %9s\n", "set", "1x40", "1x320");
    for (size_t i = 0; i < FH_LENGTH(sets); i++) {
        if (choose_instruction_set(sets[i])) {
            printf("  %-8s %9.1f", sets[i], nanoseconds_of_stages(40, EVALUATE));
            printf(" %9.1f\n", nanoseconds_of_stages(320, EVALUATE));
        } else {
            printf("  %-8s not on this processor\n", sets[i]);
        }
    }
}

int main(void) {
    enter_scratch();
    compare_with_moordyn();
    compare_legs();
    compare_sizes();
    compare_threads();
    show_profile();
    compare_instruction_sets();
    leave_scratch();
    return 0;
}
