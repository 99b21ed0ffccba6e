/* Three hours of the moored VolturnUS-S with its full QTF, as a whole process, beside OpenFAST if
 * OPENFAST names that program. OPENFAST_SECONDS is how much of the three hours it runs; the rest is
 * at that pace. */
#include "support/support.h"

#include <internal/hydro_data.h>

#include <stdio.h>
#include <stdlib.h>

#define PUBLIC SOURCE_DIR "/../shared/public-data/hydro/volturnus/"
#define SCENARIO SOURCE_DIR "/../shared/scenarios/volturnus.xml"

static const double duration = 10800;

static double read_and_fit(void) {
    fh_simulation *simulation = fh_create(NULL);
    fh_hydro_data data;
    fh_radiation_fit fit;
    const double before = process_seconds();
    if (fh_read_hydro_data(fh_context_of(simulation),
                           &(fh_hydro_source){PUBLIC "volturnus", NULL, 1, 1, false},
                           &data) != FH_OK ||
        fh_fit_radiation(fh_context_of(simulation), NULL, &data, &fit) != FH_OK) {
        give_up("%s", fh_error(simulation));
    }
    const double seconds = process_seconds() - before;
    fh_destroy(simulation);
    return seconds;
}

static double openfast_seconds(void) {
    const outcome result =
        run_shell("python3 '" SOURCE_DIR "/tests/bench/openfast_time.py' \"$OPENFAST\" '" PUBLIC
                  "openfast' --seconds \"${OPENFAST_SECONDS:-600}\"");
    if (result.status != 0) {
        give_up("OpenFAST could not be timed: %s", result.err);
    }
    const double start = number_after(result.out, "of which");
    return start + (number_after(result.out, "took") - start) * duration / strtod(result.out, NULL);
}

int main(void) {
    puts("VolturnUS-S on three lines of 50 segments, for three hours with a full QTF, on one "
         "thread");
    if (!file_exists(SCENARIO)) {
        puts("  left out, as its files are absent");
        return 0;
    }
    enter_scratch();
    double megabytes = 0, seconds = INFINITY;
    for (int i = 0; i < 3; i++) {
        const run_cost cost =
            cost_of_running(text_of("fhsim --strict '" SCENARIO "' -D Duration=%g", duration));
        seconds = fmin(seconds, cost.processor_seconds);
        megabytes = cost.megabytes;
    }
    printf("  %.2f s, or %.0f times real time, in %.0f MB\n", seconds, duration / seconds,
           megabytes);
    printf("  reading and fitting: %.3f s\n", read_and_fit());
    if (*or_else(getenv("OPENFAST"), "")) {
        const double theirs = openfast_seconds();
        printf("  OpenFAST: %.0f s, which is %.0f times as long\n", theirs, theirs / seconds);
    }
    leave_scratch();
    return 0;
}
