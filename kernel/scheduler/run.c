/* The run's state machine:
 * stopped -> starting -> running <-> (pausing, paused, resuming) -> stopping -> stopped */
#include "graph.h"

bool fh_is_finished(const fh_simulation *simulation) {
    return !simulation || simulation->finished;
}

static fh_status enter_state(fh_simulation *simulation, fh_run_state state) {
    simulation->run.state = state;
    const fh_status status = simulation->above.follow_run(simulation);
    return worst(status, publish(simulation, (fh_event){.type = FH_EVENT_RUN_STATE}));
}

static bool has_controlling_observer(const fh_simulation *simulation) {
    FOR_EACH (const instance, observer, simulation->observers) {
        if (observer->in_control) {
            return true;
        }
    }
    return false;
}

bool can_resume(const fh_simulation *simulation) {
    return !simulation->options.unattended || has_controlling_observer(simulation);
}

/* What a run that ended well leaves behind. */
static fh_status keep_results(fh_simulation *simulation) {
    const run_settings *given = &simulation->settings;
    const bool carries_on = !given->reset_on_stop && simulation->abilities.resumes;
    if (bring_current(simulation) != FH_OK && !given->final_states && !carries_on) {
        clear_errors(simulation); /* A change was left half made, and nothing needs it now. */
        return FH_OK;
    }
    if (has_errors(simulation)) {
        return FH_FAIL;
    }
    FH_TRY(sample_at_halt(simulation, true));
    return simulation->above.keep_states(simulation);
}

/* Everything that was started is ended, whatever fails on the way. */
static fh_status end_run(fh_simulation *simulation, fh_status status) {
    fall_back(simulation, MODEL_READY);
    if (simulation->paused_by_error && status == FH_OK) {
        status = fail(simulation, NULL, "the run ended while an error had paused it");
    }
    simulation->paused_by_error = false;
    if (status == FH_OK) {
        status = keep_results(simulation);
    }
    simulation->run.failed = status != FH_OK;
    status = worst(status, enter_state(simulation, FH_STOPPING));
    for (size_t i = simulation->objects.count; i-- > 0;) {
        status = worst(status, end_instance(simulation->objects.items[i]));
    }
    status = worst(status, end_instance(simulation->provider));
    FOR_EACH (instance, observer, simulation->observers) {
        status = worst(status, end_instance(observer));
    }
    status = worst(status, enter_state(simulation, FH_STOPPED));
    status = has_errors(simulation) ? FH_FAIL : status;
    close_edits(simulation);
    simulation->messages.observer_failed = false;
    simulation->commands.interrupted = false;
    fall_back(simulation, MODEL_ASSEMBLED);
    simulation->holds_last_run = true;
    simulation->failed_runs += status != FH_OK;
    const bool is_controlled = simulation->host.in_control || has_controlling_observer(simulation);
    simulation->finished |= status != FH_OK || !is_controlled;
    return status;
}

fh_status stop_run(fh_simulation *simulation) {
    if (is_stopped(simulation)) {
        return FH_OK;
    }
    return end_run(simulation, has_errors(simulation) ? FH_FAIL : FH_OK);
}

fh_status finish_run(fh_simulation *simulation) {
    simulation->finished = true;
    return stop_run(simulation);
}

static fh_status pass_through(fh_simulation *simulation, fh_run_state first, fh_run_state last) {
    if (enter_state(simulation, first) != FH_OK || enter_state(simulation, last) != FH_OK) {
        return end_run(simulation, FH_FAIL);
    }
    return FH_OK;
}

fh_status pause_run(fh_simulation *simulation) {
    if (is_stopped(simulation)) {
        return fail(simulation, NULL, "the run is stopped, so there is nothing to pause");
    }
    if (simulation->run.state != FH_RUNNING) {
        return FH_OK;
    }
    const bool can_sample = simulation->stage >= MODEL_ASSEMBLED &&
                            simulation->stage != MODEL_MID_STEP && !simulation->paused_by_error;
    if (can_sample && sample_at_halt(simulation, false) != FH_OK) {
        return end_run(simulation, FH_FAIL);
    }
    return pass_through(simulation, FH_PAUSING, FH_PAUSED);
}

fh_status fail_run(fh_simulation *simulation) {
    if (!simulation->settings.pause_on_error || simulation->messages.observer_failed ||
        !simulation->abilities.resumes) {
        return end_run(simulation, FH_FAIL);
    }
    fall_back(simulation, MODEL_ASSEMBLED);
    simulation->paused_by_error = true;
    pause_run(simulation);
    return FH_FAIL;
}

/* Objects start before observers, so that one that fails leaves earlier results alone. */
static fh_status begin(fh_simulation *simulation) {
    FH_TRY(enter_state(simulation, FH_STARTING));
    FH_TRY(start_objects(simulation));
    FH_TRY(simulation->above.complete_start(simulation));
    if (has_errors(simulation)) {
        return FH_FAIL;
    }
    FH_TRY(start_instance(simulation->provider));
    FOR_EACH (instance, observer, simulation->observers) {
        FH_TRY(start_instance(observer));
    }
    seek_samplers(simulation, true);
    FH_TRY(run_due_hooks(simulation, simulation->schedule.sensing));
    FH_TRY(enter_state(simulation, FH_RUNNING));
    FH_TRY(sample_step_end(simulation));
    return has_errors(simulation) ? FH_FAIL : FH_OK;
}

fh_status start_run(fh_simulation *simulation, bool paused) {
    fh_run *run = &simulation->run;
    if (run->state == FH_PAUSED && !paused) {
        simulation->paused_by_error = false;
        return pass_through(simulation, FH_RESUMING, FH_RUNNING);
    }
    if (!is_stopped(simulation)) {
        return FH_OK;
    }
    FH_TRY(prepare_run(simulation));
    simulation->messages.shows_all_warnings = true;
    run->number++;
    run->real_time = simulation->settings.real_time;
    run->factor = simulation->settings.factor;
    run->overruns = 0;
    run->failed = false;
    simulation->finished = false;
    const bool is_past_pause = run->resumed && simulation->settings.pause_at <= run->time;
    simulation->pause_at = is_past_pause ? NAN : simulation->settings.pause_at;
    if (begin(simulation) != FH_OK) {
        return end_run(simulation, FH_FAIL);
    }
    if (run->time >= run->end_time) {
        return finish_run(simulation);
    }
    if (paused || (simulation->settings.start_paused && run->number == 1)) {
        return pause_run(simulation);
    }
    return FH_OK;
}
