/* The states that a run begins from: the initial conditions and their solver, or saved ones. */
#include "../checks/checks.h"
#include "../states/states.h"
#include "control.h"

#include <fhsim/ext/review.h>
#include <internal/locks/locks.h>

static fh_status run_solver(fh_simulation *simulation, arena *memory) {
    instance *solver = simulation->solver;
    list held = {0};
    FH_TRY(initialize_objects(simulation, true));
    FH_TRY(note_held_inputs(simulation, memory, &held));
    FH_TRY(call_plugin(solver, solver->type->prepare));
    if (simulation->options.flags & FH_CHECK_ONLY) {
        return FH_OK;
    }
    FH_TRY(call_plugin(solver, solver->type->initialize));
    return check_held_inputs(simulation, &held);
}

/* The objects' own hooks see `balancing` too, since what they find is only a first guess. */
static fh_status solve_initial_states(fh_simulation *simulation) {
    arena memory = {0};
    simulation->run.balancing = true;
    const fh_status status = run_solver(simulation, &memory);
    arena_free(&memory);
    simulation->run.balancing = false;
    FH_TRY(status);
    return check_states_finite(simulation, "the solver of the initial states left it so");
}

static fh_status review_start(fh_simulation *simulation) {
    const uint64_t flags = simulation->options.flags;
    if ((flags & FH_NO_REVIEW) || (simulation->solver && (flags & FH_CHECK_ONLY))) {
        return FH_OK;
    }
    bool has_inputs = false;
    FOR_EACH (instance, object, simulation->live) {
        const fh_review *offered = fh_extension_of(&object->context, FH_REVIEW);
        if (offered && !has_inputs) {
            FH_TRY(run_plan_or_fail(simulation, simulation->schedule.inputs));
            has_inputs = true;
        }
        if (offered) {
            FH_TRY(call_plugin(object, offered->review));
        }
    }
    return FH_OK;
}

static fh_status check_pauses(fh_simulation *simulation) {
    const run_settings *given = &simulation->settings;
    const char *pause = NULL;
    if (given->start_paused) {
        pause = "StartPaused";
    } else if (given->pause_on_error) {
        pause = "PauseOnError";
    } else if (!isnan(given->pause_at)) {
        pause = "PauseAt";
    }
    if (pause && !can_resume(simulation)) {
        return fail(simulation, settings_place(simulation, RUN_CONTROL),
                    "nothing could end the pause that %s asks for; run on a terminal, or add "
                    "<Control> or <Visualization> to the observers",
                    pause);
    }
    return FH_OK;
}

fh_status set_initial_states(fh_simulation *simulation) {
    fh_run *run = &simulation->run;
    beginning from = FROM_CONDITIONS;
    FH_TRY(check_pauses(simulation));
    FH_TRY(choose_beginning(simulation, &from));
    run->resumed = from != FROM_CONDITIONS;
    if (from != FROM_LAST_RUN) {
        reset_constants(simulation);
        FOR_EACH (instance, object, simulation->live) {
            FH_TRY(retune(object, &(name_map){0}));
        }
    }
    if (run->resumed) {
        /* An object that is new since the last run has no saved states, and needs its hook. */
        FH_TRY(initialize_objects(simulation, from == FROM_LAST_RUN));
        FH_TRY(restore_states(simulation));
        run->start_time = run->time;
        return FH_OK;
    }
    if (!simulation->abilities.drives_objects) {
        return initialize_objects(simulation, false);
    }
    if (simulation->solver) {
        FH_TRY(solve_initial_states(simulation));
    } else {
        FH_TRY(initialize_objects(simulation, true));
    }
    return review_start(simulation);
}

static fh_status evaluate_for_locks(fh_context *host, double time, bool wants_rates) {
    fh_simulation *simulation = simulation_of(host);
    const schedule *plans = &simulation->schedule;
    simulation->run.time = time;
    return run_plan_or_fail(simulation, wants_rates ? plans->rates : plans->inputs);
}

/* The analyses study the equilibrium, whose locks do not yet bear the waves or what was held. */
fh_status complete_start(fh_simulation *simulation) {
    FH_TRY(run_analyses(simulation));
    if (simulation->run.resumed || !simulation->abilities.drives_objects ||
        has_errors(simulation)) {
        return FH_OK;
    }
    const double now = simulation->run.time;
    arena memory = {0};
    const fh_status status =
        load_locks((locked_model){&simulation->host.context, evaluate_for_locks}, &memory);
    simulation->run.time = now;
    const bool lacked_memory = memory.exhausted;
    arena_free(&memory);
    return lacked_memory ? fail_memory(simulation) : status;
}
