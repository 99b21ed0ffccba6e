/* The host's saving and restoring of the states, between steps. */
#include "../files/files.h"
#include "../states/states.h"
#include "control.h"

#include <stdlib.h>

fh_status fh_save_states(fh_simulation *simulation, const char *path) {
    return BETWEEN_STEPS(simulation, save_states(simulation, path));
}

/* No observer is taken back, so a peak of the abandoned pass would count as the run's own. */
static void warn_of_both_passes(fh_simulation *simulation) {
    parts *self = simulation->parts;
    FOR_EACH (const file_use, use, simulation->parts->outputs) {
        if (use->is_locked && use->kind != &states_kind &&
            use->writer != fh_context_of(simulation) && !self->has_warned_of_passes) {
            self->has_warned_of_passes = true;
            report(simulation, FH_LOG_WARNING, NULL,
                   "[both-passes] the run has gone back in time, and what %s writes will cover "
                   "both passes; stop before restoring to get a file of its own",
                   writer_name(use->writer));
        }
    }
}

/* A stopped run keeps the states for its next start. `saved` is left with what is to be freed. */
static fh_status take_over(fh_simulation *simulation, snapshot *saved) {
    if (!is_stopped(simulation)) {
        FH_TRY(bring_current(simulation));
        return apply_snapshot(simulation, saved, take_new_states);
    }
    const snapshot earlier = simulation->parts->resume;
    simulation->parts->resume = *saved;
    fall_back(simulation, MODEL_ASSEMBLED);
    if (prepare_run(simulation) != FH_OK) {
        simulation->parts->resume = earlier;
        return FH_FAIL;
    }
    *saved = earlier;
    return FH_OK;
}

static fh_status jump_to(fh_simulation *simulation, snapshot saved) {
    const double before = simulation->run.time;
    const fh_status status = take_over(simulation, &saved);
    free(saved.text);
    FH_TRY(status);
    if (simulation->run.time < before) {
        warn_of_both_passes(simulation);
    }
    anchor_pace(simulation);
    return FH_OK;
}

static fh_status restore(fh_simulation *simulation, const char *path) {
    if (!simulation->abilities.resumes) {
        return fail(simulation, NULL, "states files are for integrated runs");
    }
    const char *full = NULL;
    if (path && *path) {
        FH_TRY(files_locate(simulation, path, &full));
    }
    if (!full) {
        return fail(simulation, NULL, "there is no file '%s' in %s", path ? path : "",
                    fh_run_directory(simulation));
    }
    snapshot saved;
    FH_TRY(read_states_file(simulation, full, &saved));
    return jump_to(simulation, saved);
}

fh_status fh_restore_states(fh_simulation *simulation, const char *path) {
    return BETWEEN_STEPS(simulation, restore(simulation, path));
}

static fh_status save_text(fh_simulation *simulation, const char **text, size_t *length) {
    if (!text || !length) {
        return fail(simulation, NULL,
                    "fh_save_states_text needs places for the text and its length");
    }
    FH_TRY(bring_current(simulation));
    snapshot *copied = &simulation->parts->copied;
    FH_TRY(take_snapshot(simulation, copied));
    *text = copied->text;
    *length = copied->length;
    return FH_OK;
}

fh_status fh_save_states_text(fh_simulation *simulation, const char **text, size_t *length) {
    return BETWEEN_STEPS(simulation, save_text(simulation, text, length));
}

static fh_status return_to_states(fh_simulation *simulation, const char *text, size_t length) {
    if (!text || !simulation->abilities.resumes) {
        return fail(simulation, NULL, "returning to states needs their text and an integrated run");
    }
    snapshot saved = {.text = malloc(length + 1), .length = length, .path = "<states>"};
    if (!saved.text) {
        return fail_memory(simulation);
    }
    memcpy(saved.text, text, length);
    return jump_to(simulation, saved);
}

fh_status fh_restore_states_text(fh_simulation *simulation, const char *text, size_t length) {
    return BETWEEN_STEPS(simulation, return_to_states(simulation, text, length));
}
