/* From a built model to one that can step: up the stages of model_stage. */
#include "graph.h"

#include <fhsim/numbers.h>

/* The providers of its services come first, since it may read their tables. */
static fh_status prepare_object(instance *of) {
    if (of->services->is_prepared) {
        return FH_OK;
    }
    of->services->is_prepared = true;
    fh_status status = FH_OK;
    FOR_EACH (const node, service, of->services->needs) {
        status = worst(status, prepare_object(service->owner));
    }
    return worst(status, call_plugin(of, of->type->prepare));
}

/* This and the next go on after a failure, to show every error. */
static fh_status prepare_objects(fh_simulation *simulation) {
    fh_status status = FH_OK;
    for (size_t i = 0; i < simulation->live.count && !too_many_errors(simulation); i++) {
        status = worst(status, prepare_object(simulation->live.items[i]));
    }
    return status;
}

static fh_status prepare_observers(fh_simulation *simulation) {
    FOR_EACH (instance, each, simulation->observers) {
        if (each->stage < INSTANCE_READY && !too_many_errors(simulation) &&
            call_plugin(each, each->type->prepare) == FH_OK) {
            each->stage = INSTANCE_READY;
        }
    }
    return has_errors(simulation) ? FH_FAIL : FH_OK;
}

static fh_status assemble(fh_simulation *simulation) {
    if (simulation->stage == MODEL_REFUSED) {
        return fail(simulation, NULL,
                    "the scenario did not load; correct it, and load it into a new simulation");
    }
    if (!simulation->provider) {
        return fail(simulation, NULL, "there is nothing to run: %s",
                    simulation->has_scenario
                        ? "the scenario needs <SIMULATION><Timing TEnd=\"...\"/></SIMULATION>"
                        : "load a scenario, or add an integrator or a state provider");
    }
    if (simulation->stage >= MODEL_ASSEMBLED) {
        return FH_OK;
    }
    FH_TRY(check_inputs(simulation));
    FH_TRY(list_live_objects(simulation));
    FH_TRY(lay_out_states(simulation));
    bind_inputs(simulation);
    FH_TRY(update_catalogue(simulation));
    forget_sampling_plans(simulation);
    FH_TRY(build_graph(simulation));
    purge_removed(simulation);
    FH_TRY(simulation->above.check_wiring(simulation));
    FH_TRY(plan_timed_objects(simulation));
    FH_TRY(plan_crossings(simulation));
    FH_TRY(prepare_objects(simulation));
    simulation->stage = MODEL_ASSEMBLED;
    if (simulation->run.number > 0) {
        return publish(simulation, (fh_event){.type = FH_EVENT_MODEL});
    }
    return FH_OK;
}

static fh_status prepare_provider(fh_simulation *simulation) {
    fh_run *run = &simulation->run;
    const double now = run->time; /* An integrator may evaluate the model at other times. */
    simulation->catalogue.recorded_seen = 0;
    const fh_status status = call_plugin(simulation->provider, simulation->provider->type->prepare);
    run->time = run->step_start = simulation->abilities.sets_times ? run->start_time : now;
    simulation->stride.changed = true;
    return status;
}

const fh_place *settings_place(const fh_simulation *simulation, settings_group group) {
    const fh_place *place = &simulation->settings.places[group];
    return place->file || !simulation->provider ? place : &simulation->provider->place;
}

/* Sets the clock and the objects back to before their initial conditions. */
static fh_status rewind_run(fh_simulation *simulation) {
    fh_run *run = &simulation->run;
    const run_settings *given = &simulation->settings;
    if (isnan(given->end_time) && !simulation->abilities.sets_times) {
        return fail(simulation, settings_place(simulation, TIMING),
                    "the run has no end; give <Timing TEnd=\"...\"/> in seconds, or Inf to run "
                    "until stopped");
    }
    const double usual_start = simulation->abilities.sets_times ? -INFINITY : 0;
    run->start_time = isnan(given->start_time) ? usual_start : given->start_time;
    run->time = run->step_start = run->origin = isfinite(run->start_time) ? run->start_time : 0;
    run->end_time = isnan(given->end_time) ? INFINITY : given->end_time;
    run->step_index = 0;
    FOR_EACH (instance, object, simulation->live) {
        object->stage = INSTANCE_PLACED;
    }
    return FH_OK;
}

static fh_status check_span(fh_simulation *simulation) {
    const fh_run *run = &simulation->run;
    if (run->end_time < run->start_time) {
        return fail(simulation, settings_place(simulation, TIMING),
                    "TEnd is %s s, before the run's start at %s s%s",
                    fh_show_number(run->end_time).text, fh_show_number(run->start_time).text,
                    run->resumed ? ", where its saved states are from" : "");
    }
    return FH_OK;
}

fh_status prepare_run(fh_simulation *simulation) {
    if (simulation->stage == MODEL_READY) {
        return FH_OK;
    }
    simulation->holds_last_run = false;
    FH_TRY(assemble(simulation));
    FH_TRY(rewind_run(simulation));
    FH_TRY(simulation->above.set_initial_states(simulation));
    FH_TRY(check_span(simulation));
    FH_TRY(prepare_provider(simulation));
    if (!isfinite(simulation->run.start_time)) {
        return fail_in(simulation->provider,
                       "its plugin gives no start time: call fh_set_start_time in `prepare`");
    }
    FH_TRY(check_span(simulation)); /* A provider may have moved the start. */
    FH_TRY(prepare_observers(simulation));
    simulation->stage = MODEL_READY;
    return FH_OK;
}

static fh_status start_object(fh_context *context) {
    instance *of = instance_of(context);
    if (of->type->start) {
        FH_TRY(of->type->start(context));
    }
    of->stage = INSTANCE_JOINING;
    return FH_OK;
}

fh_status start_objects(fh_simulation *simulation) {
    if (!simulation->abilities.drives_objects) {
        return FH_OK;
    }
    hook_set starts = {.simulation = simulation};
    FOR_EACH (instance, object, simulation->live) {
        if (object->stage < INSTANCE_JOINING) {
            add_hook(&starts, object, start_object, object->type->start ? NULL : "", USUAL_TURN);
        }
    }
    FH_TRY(run_hooks(&starts));
    const bool resumes = simulation->run.state == FH_STARTING && simulation->run.resumed;
    if (resumes) {
        FH_TRY(simulation->above.restore_states(simulation));
    }
    FOR_EACH (instance, object, simulation->live) {
        if (object->stage == INSTANCE_JOINING) {
            FH_TRY(seek_hooks(object, !resumes)); /* States are saved after their sensing. */
            object->stage = INSTANCE_RUNNING;
        }
    }
    return FH_OK;
}

/* A run that has ended keeps its last states for reading, until another is prepared. */
fh_status bring_current(fh_simulation *simulation) {
    const bool is_running = !is_stopped(simulation);
    if (!is_running && !simulation->holds_last_run) {
        return prepare_run(simulation);
    }
    if (simulation->stage >= (is_running ? MODEL_READY : MODEL_ASSEMBLED)) {
        return FH_OK;
    }
    FH_TRY(assemble(simulation));
    FH_TRY(initialize_objects(simulation, simulation->abilities.drives_objects));
    if (!is_running) {
        return FH_OK;
    }
    if (simulation->abilities.drives_objects) {
        FH_TRY(start_objects(simulation));
        FH_TRY(run_due_hooks(simulation, simulation->schedule.sensing));
        FH_TRY(prepare_provider(simulation));
    }
    simulation->stage = MODEL_READY;
    return FH_OK;
}

fh_status take_new_states(fh_simulation *simulation) {
    fall_back(simulation, MODEL_ASSEMBLED);
    seek_samplers(simulation, false);
    FOR_EACH (instance, object, simulation->schedule.timed) {
        FH_TRY(seek_hooks(object, false));
    }
    if (simulation->run.time >= simulation->run.end_time) {
        return finish_run(simulation);
    }
    return bring_current(simulation);
}

fh_status take_jump(instance *changed) {
    fh_simulation *simulation = changed->simulation;
    fall_back(simulation, MODEL_ASSEMBLED);
    if (is_stopped(simulation)) {
        return FH_OK;
    }
    FH_TRY(renew_time_event(changed));
    return bring_current(simulation);
}

fh_status prepare_again(instance *changed) {
    fh_simulation *simulation = changed->simulation;
    if (simulation->stage < MODEL_ASSEMBLED) {
        return FH_OK; /* Assembling prepares them all. */
    }
    /* The users of its services may have read their tables. */
    FOR_EACH (const instance, object, simulation->live) {
        FOR_EACH (const node, service, object->services->needs) {
            object->services->is_prepared &= service->owner != changed;
        }
    }
    changed->services->is_prepared = false;
    FH_TRY(prepare_object(changed));
    return prepare_objects(simulation);
}
