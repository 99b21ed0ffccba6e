/* The states that a run begins from: the initial conditions and their solver, or saved ones. */
#include "../checks/checks.h"
#include "../states/states.h"
#include "control.h"

#include <fhsim/ext/analysis.h>
#include <fhsim/ext/review.h>
#include <internal/locks/locks.h>

static fh_status run_solver(fh_simulation *simulation) {
    instance *solver = simulation->solver;
    SCOPED arena memory = {0};
    list held = {0};
    FH_TRY(initialize_objects(simulation, true));
    FH_TRY(note_held_inputs(simulation, &memory, &held));
    FH_TRY(call_plugin(solver, solver->type->prepare));
    if (!(simulation->options.flags & FH_CHECK_ONLY)) {
        FH_TRY(call_plugin(solver, solver->type->initialize));
        FH_TRY(check_held_inputs(simulation, &held));
    }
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
    FH_TRY(check_pauses(simulation));
    FH_TRY(choose_beginning(simulation));
    run->resumed = will_resume(simulation);
    const bool is_from_last_run = run->resumed && !simulation->parts->resume.path;
    if (!is_from_last_run) {
        reset_constants(simulation);
        FOR_EACH (instance, object, simulation->live) {
            FH_TRY(retune(object, &(name_map){0}));
        }
    }
    if (run->resumed) {
        /* An object that is new since the last run has no saved states, and needs its hook. */
        FH_TRY(initialize_objects(simulation, is_from_last_run));
        FH_TRY(restore_states(simulation));
        run->start_time = run->time;
        return FH_OK;
    }
    if (!simulation->abilities.drives_objects) {
        return initialize_objects(simulation, false);
    }
    if (simulation->solver) {
        /* The objects' own hooks see `balancing` too, since what they find is only a first guess.
         */
        run->balancing = true;
        const fh_status status = run_solver(simulation);
        run->balancing = false;
        FH_TRY(status);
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

/* An observer studies the model as the run begins, and leaves no trace in it. */
static fh_status analyse(fh_context *observer, const fh_analysis *offered) {
    fh_simulation *simulation = simulation_of(observer);
    const double now = simulation->run.time;
    copy_states(simulation, simulation->spare, simulation->system.states);
    simulation->run.balancing = true;
    fh_status status =
        settle(observer, offered->analyse(observer, (fh_context *)simulation->solver));
    copy_states(simulation, simulation->system.states, simulation->spare);
    simulation->run.time = now;

    /* Objects keep what they last found of their surroundings, such as the seabed's slope. */
    if (status == FH_OK) {
        status = run_plan_or_fail(simulation, simulation->schedule.rates);
    }
    simulation->run.balancing = false;
    return status;
}

/* The analyses study the equilibrium, whose locks do not yet bear the waves or what was held. */
fh_status complete_start(fh_simulation *simulation) {
    if (!simulation->abilities.drives_objects) {
        return FH_OK;
    }
    FOR_EACH (fh_context, observer, simulation->observers) {
        const fh_analysis *offered = fh_extension_of(observer, FH_ANALYSIS);
        if (offered && !has_errors(simulation)) {
            FH_TRY(analyse(observer, offered));
        }
    }
    if (simulation->run.resumed || has_errors(simulation)) {
        return FH_OK;
    }
    const double now = simulation->run.time;
    SCOPED arena memory = {0};
    const fh_status status =
        load_locks((locked_model){&simulation->host.context, evaluate_for_locks}, &memory);
    simulation->run.time = now;
    return worst(check_memory(simulation, &memory), status);
}
