/* Six cages in a storm, and a bottom trawl. RELEASE names the fhsim of release 1.0.0 to set beside
 * them. That finds no equilibrium of the farm, so for the comparison both start as it was cut. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRAWL SOURCE_DIR "/docs/examples/bottom-trawl.xml"
#define WRITES_STATES "<Integrator FinalStatesFile=\"end.state\"/>"

static const double duration = 60;

static void print_row(const char *title, run_cost found) {
    printf("  %-46s %7.2f %7.2f %7.1f %6.0f\n", title, found.processor_seconds, found.wall_seconds,
           duration / found.wall_seconds, found.megabytes);
    fflush(stdout);
}

static run_cost storm(const char *program, const char *xml, int threads) {
    write_file("farm.xml", xml);
    return cost_of_running(
        text_of("'%s' farm.xml -D T=%g --threads %d", program, duration, threads));
}

static double peak_of(const table *results, const char *line) {
    double peak = 0;
    for (size_t column = 0; column < results->columns; column++) {
        const char *label = results->labels[column];
        if (strncmp(label, line, strlen(line)) == 0 && strstr(label, "MaxTension")) {
            for (size_t row = 0; row < results->rows; row++) {
                peak = fmax(peak, results->values[row * results->columns + column]);
            }
        }
    }
    return peak;
}

static char *resumed(const char *as_cut, const char *step_control) {
    return replaced(
        as_cut, WRITES_STATES,
        text_of("<Integrator InitialStatesFile='balance.state'>%s</Integrator>", step_control));
}

static void from_equilibrium(const char *farm, const char *as_cut) {
    write_file("farm.xml", replaced(farm, "end.state", "balance.state"));
    const run_cost search = cost_of_running("fhsim farm.xml -D T=0");
    printf("  %-46s %7.2f %7.2f %7s %6.0f\n", "the farm's static equilibrium",
           search.processor_seconds, search.wall_seconds, "", search.megabytes);
    print_row("the farm from there", storm("fhsim", resumed(as_cut, ""), 1));
    const table found = read_table("farm.csv");
    const char *bytes = read_file("farm.csv");
    print_row("the same on two threads", storm("fhsim", resumed(as_cut, ""), 2));
    const bool is_same = strcmp(bytes, read_file("farm.csv")) == 0;
    print_row("the same in steps of at most 2 ms",
              storm("fhsim", resumed(as_cut, "<StepControl StepMax='0.002'/>"), 1));
    const table exact = read_table("farm.csv");
    printf("  Two threads give %s bytes. Against the short steps, the greatest tension is off by\n",
           is_same ? "the same" : "OTHER");
    const char *const kinds[][2] = {{"ch", "anchor chains"},
                                    {"leg", "anchor ropes"},
                                    {"g", "grid ropes"},
                                    {"br", "bridles"},
                                    {"riser", "buoy ropes"}};
    for (size_t i = 0; i < FH_LENGTH(kinds); i++) {
        printf("    %+.1f%% in the %s\n",
               100 * (peak_of(&found, kinds[i][0]) / peak_of(&exact, kinds[i][0]) - 1),
               kinds[i][1]);
    }
}

static void trawl(void) {
    const run_cost search = cost_of_running("fhsim '" TRAWL "' -D Duration=0");
    const run_cost whole = cost_of_running(text_of("fhsim '" TRAWL "' -D Duration=%g", duration));
    printf("  %-46s %7.2f\n", "the trawl's steady tow", search.processor_seconds);
    print_row("the trawl from there",
              (run_cost){whole.processor_seconds - search.processor_seconds,
                         whole.wall_seconds - search.wall_seconds, whole.megabytes});
}

int main(void) {
    enter_scratch();
    const char *farm = read_file(SOURCE_DIR "/tests/data/cases/farm-storm.xml");
    const char *as_cut = replaced(farm, "<Equilibrium/>", ""), *release = getenv("RELEASE");
    printf("%g s of a farm in a storm and of a trawl, by the whole process under Auto\n", duration);
    printf("  %-46s %7s %7s %7s %6s\n", "case", "CPU s", "wall s", "x real", "MB");
    print_row("the farm as it was cut", storm("fhsim", as_cut, 1));
    if (release && *release) {
        print_row("the same by release 1.0.0", storm(release, as_cut, 1));
    }
    from_equilibrium(farm, as_cut);
    trawl();
    leave_scratch();
    return 0;
}
