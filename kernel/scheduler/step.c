/* One step, whose stages are listed in run_stages. */
#include "graph.h"

#include <fhsim/numbers.h>

#include <string.h>

fh_status host_evaluate(fh_context *context, double time, uint32_t what) {
    fh_simulation *simulation = simulation_of(context);
    const fh_system *system = &simulation->system;
    const bool is_solving = simulation->run.balancing;

    /* Before the run, the solver and the observers that study its result may evaluate too. */
    const fh_kind kind = instance_of(context)->type->kind;
    const bool may_evaluate = is_solving ? kind == FH_SOLVER || kind == FH_OBSERVER
                                         : instance_of(context) == simulation->provider;
    if (!may_evaluate || simulation->stage < MODEL_ASSEMBLED) {
        return fh_fail(context,
                       "only the integrator or provider evaluates the model, from `prepare` on");
    }
    simulation->run.time = time;
    simulation->run.balancing = is_solving || what == FH_BALANCE;
    const plan *calls =
        what == FH_INPUTS ? simulation->schedule.inputs : simulation->schedule.rates;
    const bool is_shared = simulation->threads.at_work && what != FH_INPUTS;
    const fh_status status = is_shared && try_phases(simulation, calls) ? FH_OK : run_plan(calls);
    simulation->run.balancing = is_solving;
    FH_TRY(status);
    if (what == FH_RATES) {
        /* The rates of the positions are the velocities, which follow them in the same order. */
        memcpy(system->rates, system->states + system->pair_count,
               system->pair_count * sizeof(double));
    }
    return FH_OK;
}

static fh_status actuate(fh_simulation *simulation) {
    if (has_errors(simulation)) {
        return FH_FAIL;
    }
    const schedule *graph = &simulation->schedule;
    return graph->actuation_due ? run_due_hooks(simulation, graph->actuation) : FH_OK;
}

static fh_status sample_after_jump(fh_simulation *simulation) {
    return simulation->stride.changed ? sample_beside_jump(simulation, simulation->run.time)
                                      : FH_OK;
}

/* Of two times that differ by a rounding, the first is kept. */
static double sooner(double first, double second) {
    return fh_has_come(first, second) ? first : second;
}

static fh_status check_stride(fh_simulation *simulation) {
    fh_stride *stride = &simulation->stride;
    if (fh_same_time(stride->limit, stride->to)) {
        stride->to = stride->limit;
    }
    const bool moved = stride->to > stride->from ||
                       (simulation->abilities.sets_times && stride->to == stride->from);
    if (!moved || stride->to > stride->limit || !isfinite(stride->to)) {
        return fail_in(simulation->provider,
                       "its step from %s s ended at %s s, which is not after that and within %s s",
                       fh_show_number(stride->from).text, fh_show_number(stride->to).text,
                       fh_show_number(stride->limit).text);
    }
    simulation->run.time = stride->to;
    if (stride->finite || simulation->abilities.has_gaps) {
        return FH_OK;
    }
    return check_states_finite(simulation,
                               "the solution has blown up: use a shorter step or Method=\"Auto\", "
                               "and check the object's parameters and inputs");
}

/* The provider steps, and the step is cut short at the first zero crossing in it. */
static fh_status call_provider(fh_simulation *simulation) {
    fh_stride *stride = &simulation->stride;
    instance *provider = simulation->provider;
    guard_search *search = &simulation->schedule.search;
    if (search->count > 0 && stride->changed) {
        FH_TRY(renew_guards(search, stride->from));
    }
    const fh_status status = simulation->schedule.share_count > 0
                                 ? step_with_threads(simulation)
                                 : provider->type->step(&provider->context, stride);
    if (status != FH_OK) {
        return settle(&provider->context, status);
    }
    if (stride->outcome != FH_ADVANCED) {
        return FH_OK;
    }
    FH_TRY(check_stride(simulation));
    if (search->count > 0) {
        FH_TRY(locate_crossing(search, stride));
    }
    stride->changed = search->has_crossed;
    simulation->stage = MODEL_MID_STEP;
    return FH_OK;
}

/* Leaves the states at the step's end, and the time at its start. */
static fh_status integrate(fh_simulation *simulation, double limit) {
    fh_run *run = &simulation->run;
    fh_stride *stride = &simulation->stride;
    *stride = (fh_stride){
        .size = sizeof *stride,
        .from = run->time,
        .limit = sooner(run->end_time, sooner(simulation->schedule.next_event, limit)),
        .changed = stride->changed || simulation->had_smooth_event,
        .to = run->time,
        .is_smooth = !stride->changed,
    };
    simulation->had_smooth_event = false;

    /* A failed step leaves its trial states behind; a pause should show the last good ones. */
    const bool may_pause = simulation->settings.pause_on_error;
    if (may_pause) {
        copy_states(simulation, simulation->spare, simulation->system.states);
    }
    const fh_status status = call_provider(simulation);
    if (may_pause && status != FH_OK) {
        copy_states(simulation, simulation->system.states, simulation->spare);
    }
    run->time = stride->from;
    return status;
}

static void reach_step_end(fh_simulation *simulation) {
    simulation->stage = MODEL_READY;
    simulation->run.time = simulation->run.step_start = simulation->stride.to;
    simulation->run.step_index++;
}

static fh_status sample_inside(fh_simulation *simulation, double horizon) {
    if (simulation->bus.next_sample < simulation->stride.to &&
        sample_inside_step(simulation, horizon) != FH_OK) {
        reach_step_end(simulation); /* The states are there, and a pause should show their time. */
        return FH_FAIL;
    }
    return FH_OK;
}

static bool hooks_are_due(const fh_simulation *simulation) {
    const schedule *graph = &simulation->schedule;
    return graph->hooks_every_step || fh_has_come(graph->next_event, simulation->stride.to);
}

static fh_status cross(fh_simulation *simulation) {
    if (!simulation->schedule.search.has_crossed) {
        return FH_OK;
    }
    FH_TRY(run_plan_or_fail(simulation, simulation->schedule.crossings));
    return check_states_finite(simulation, "a crossing has set it so");
}

static fh_status sense(fh_simulation *simulation) {
    if (!hooks_are_due(simulation)) {
        return FH_OK;
    }
    FH_TRY(run_step_end_hooks(simulation));
    return check_states_finite(simulation, "a hook or event has set it so");
}

static fh_status sample_end(fh_simulation *simulation) {
    if (simulation->bus.samples_every_step ||
        fh_has_come(simulation->bus.next_sample, simulation->stride.to)) {
        FH_TRY(sample_step_end(simulation));
    }
    return has_errors(simulation) ? FH_FAIL : FH_OK;
}

static fh_status run_stages(fh_simulation *simulation, double limit, double horizon) {
    if (simulation->stage != MODEL_MID_STEP) {
        FH_TRY(actuate(simulation));
        FH_TRY(sample_after_jump(simulation));
        FH_TRY(integrate(simulation, limit));
    }
    if (simulation->stride.outcome != FH_ADVANCED) {
        return FH_OK; /* A recording is waiting for data, or has ended. */
    }
    FH_TRY(sample_inside(simulation, horizon));
    if (horizon < simulation->stride.to) {
        return FH_OK; /* Real time holds the rest back. */
    }
    reach_step_end(simulation);
    if (hooks_are_due(simulation) || simulation->schedule.search.has_crossed) {
        FH_TRY(sample_beside_jump(simulation, simulation->stride.from));
        FH_TRY(cross(simulation));
        FH_TRY(sense(simulation));
    }
    return sample_end(simulation);
}

fh_status run_step(fh_simulation *simulation, double limit, double horizon) {
    if (simulation->stage < MODEL_READY) {
        FH_TRY(bring_current(simulation));
    }
    if (run_stages(simulation, limit, horizon) != FH_OK) {
        return fail_run(simulation);
    }
    const fh_stride *stride = &simulation->stride;
    if (stride->outcome != FH_ADVANCED || simulation->stage == MODEL_MID_STEP) {
        return stride->outcome == FH_ENDED ? finish_run(simulation) : FH_OK;
    }
    if (fh_has_come(simulation->run.end_time, stride->to)) {
        return finish_run(simulation);
    }
    if (fh_has_come(simulation->pause_at, stride->to)) {
        simulation->pause_at = NAN;
        return pause_run(simulation);
    }
    return FH_OK;
}

fh_status publish_held_step(fh_simulation *simulation) {
    return simulation->stage == MODEL_MID_STEP ? run_step(simulation, INFINITY, INFINITY) : FH_OK;
}

fh_status run_steps(fh_simulation *simulation, double time, size_t *left) {
    simulation->paused_by_error = false;
    do {
        FH_TRY(run_step(simulation, time, INFINITY));
    } while (--*left > 0 && simulation->run.state == FH_RUNNING &&
             simulation->stride.outcome == FH_ADVANCED && simulation->commands.count == 0 &&
             !simulation->commands.interrupted &&
             (time == INFINITY || !fh_has_come(time, simulation->run.time)));
    return FH_OK;
}
