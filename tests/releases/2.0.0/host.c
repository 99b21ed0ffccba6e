/* host save|restore FILE: a gain of 2 on the input 3 feeds an integrator. At 1 s the gain is set to
 * 4 and the integral to 10, and the states are saved. Either way it prints the integral at 2 s. */
#include <fhsim/fhsim.h>

#include <stdio.h>
#include <string.h>

static const char scenario[] =
    "<Contents><Accept Warning='tuned-in-states-file'/><OBJECTS>"
    "<Lib LibName='base' SimObject='Math/Gain' Name='gain' Gain='2'/>"
    "<Lib LibName='base' SimObject='Math/Integrator' Name='sum'/></OBJECTS>"
    "<INTERCONNECTIONS><Connection gain.In='3' sum.In='gain.Out'/></INTERCONNECTIONS>"
    "<SIMULATION><Timing TEnd='9'/></SIMULATION><OBSERVERS/></Contents>";

static fh_status tune_and_save(fh_simulation *simulation, const char *path) {
    FH_TRY(fh_advance_to(simulation, 1));
    FH_TRY(fh_set(simulation, "gain.Gain", (const double[]){4}, 1));
    FH_TRY(fh_set(simulation, "sum.State", (const double[]){10}, 1));
    return fh_save_states(simulation, path);
}

static fh_status run(fh_simulation *simulation, const char *task, const char *path) {
    FH_TRY(fh_load_text(simulation, scenario, NULL));
    if (strcmp(task, "save") == 0) {
        FH_TRY(tune_and_save(simulation, path));
    } else {
        FH_TRY(fh_restore_states(simulation, path));
    }
    const double *values = NULL;
    size_t count = 0;
    FH_TRY(fh_advance_to(simulation, 2));
    FH_TRY(fh_get(simulation, "sum.Out", &values, &count));
    printf("%.4f\n", values[0]);
    return fh_stop(simulation);
}

int main(int count, char **arguments) {
    const fh_options options = {sizeof options, .strict = true, .flags = FH_NO_REVIEW};
    fh_simulation *simulation = count == 3 ? fh_create(&options) : NULL;
    const fh_status status = simulation ? run(simulation, arguments[1], arguments[2]) : FH_FAIL;
    if (simulation && status != FH_OK) {
        fputs(fh_error(simulation), stderr);
    }
    fh_destroy(simulation);
    return status != FH_OK;
}
