/* Where a run begins, and what it leaves for the next. */
#include "states.h"

#include <fhsim/ext/memory.h>

#include <math.h>

fh_status choose_beginning(fh_simulation *simulation) {
    const run_settings *given = &simulation->settings;
    if (!simulation->abilities.resumes && (given->initial_states || given->final_states)) {
        return fail(simulation, settings_place(simulation, INTEGRATOR),
                    "states files are for integrated runs");
    }
    FOR_EACH (fh_context, object, simulation->live) {
        const fh_memory *memory = fh_extension_of(object, FH_MEMORY);
        if (memory && !fh_can_save(memory, object) &&
            (given->final_states || !given->reset_on_stop)) {
            return fh_fail(object, "its memory cannot be saved, which %s needs",
                           given->final_states ? "FinalStatesFile" : "ResetOnStop=\"false\"");
        }
    }
    if (simulation->parts->resume.text || !given->initial_states) {
        return FH_OK;
    }
    return read_states_file(simulation, given->initial_states, &simulation->parts->resume);
}

/* A TStart of the user's moves a states file in time, and with it the origin of the steps. */
static fh_status move_to_start_time(fh_simulation *simulation) {
    const char *path = simulation->parts->resume.path;
    const run_settings *given = &simulation->settings;
    fh_run *run = &simulation->run;
    if (path && path == given->initial_states && !isnan(given->start_time) &&
        given->start_time != run->time) {
        run->time = run->step_start = run->origin = given->start_time;
        run->step_index = 0;
    }
    return FH_OK;
}

fh_status restore_states(fh_simulation *simulation) {
    FH_TRY(apply_snapshot(simulation, &simulation->parts->resume, move_to_start_time));
    if (!is_stopped(simulation)) {
        drop_snapshot(&simulation->parts->resume);
    }
    return FH_OK;
}

bool will_resume(const fh_simulation *simulation) {
    return simulation->parts->resume.text || simulation->settings.initial_states;
}

fh_status keep_states(fh_simulation *simulation) {
    const run_settings *given = &simulation->settings;
    if (given->final_states) {
        FH_TRY(write_states_file(simulation, given->final_states));
    }
    if (given->reset_on_stop || !simulation->abilities.resumes) {
        return FH_OK;
    }
    return take_snapshot(simulation, &simulation->parts->resume);
}
