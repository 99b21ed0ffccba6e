/* When actuation, sensing and time events are due, and running them. */
#include "graph.h"

#include <fhsim/numbers.h>

fh_status host_set_period(fh_context *context, double period) {
    instance *of = instance_of(context);
    if (!is_creating(of) || !(period > 0)) {
        return fail_in(of, "a period must be above 0, and is set in `create`");
    }
    of->timing.period = period;
    return FH_OK;
}

/* Asked at the event's own time, which the step's end may miss by a rounding. */
static fh_status find_next_event(instance *of, double after) {
    fh_run *run = &of->simulation->run;
    const double now = run->time;
    hook_times *times = &of->timing;
    times->next_event = INFINITY;
    if (times->events) {
        run->time = after;
        times->next_event = times->events->next(&of->context);
        run->time = now;
    }
    if (!(times->next_event > after)) {
        return fail_in(of, "its next time event, at %s s, is not in the future",
                       fh_show_number(times->next_event).text);
    }
    return FH_OK;
}

static fh_status find_next_tick(instance *of, bool *is_on_tick) {
    hook_times *times = &of->timing;
    const double now = of->simulation->run.time;
    const double index = fh_tick_after(&times->grid, now);
    *is_on_tick = fh_same_time(fh_tick(&times->grid, index - 1), now);
    times->next_tick = fh_tick(&times->grid, index);
    if (fh_has_come(times->next_tick, now)) {
        return fail_in(of, "its period is too short to tell from the time; lengthen it");
    }
    return FH_OK;
}

static void note_times(const instance *of) {
    schedule *graph = &of->simulation->schedule;
    graph->next_event = fmin(graph->next_event, fmin(of->timing.next_tick, of->timing.next_event));
    graph->renewal_due |= of->timing.renew;
    graph->actuation_due |= of->timing.actuate && of->type->actuation;
}

static void gather_times(schedule *graph) {
    graph->next_event = INFINITY;
    graph->actuation_due = graph->renewal_due = false;
    FOR_EACH (const instance, object, graph->timed) {
        note_times(object);
    }
}

fh_status seek_hooks(instance *object, bool senses_now) {
    hook_times *times = &object->timing;
    bool is_due = has_hooks(object);
    times->next_tick = INFINITY;
    if (times->period > 0 && has_hooks(object)) {
        times->grid = fh_grid_of(object->simulation->run.origin, times->period);
        FH_TRY(find_next_tick(object, &is_due));
    }
    times->fire = times->renew = false;
    times->sense = is_due && senses_now;
    times->actuate = is_due;
    return find_next_event(object, object->simulation->run.time);
}

fh_status renew_time_event(instance *object) {
    const double now = object->simulation->run.time;
    if (object->timing.events && !fh_has_come(object->timing.next_event, now)) {
        FH_TRY(find_next_event(object, now));
        note_times(object);
    }
    return FH_OK;
}

static fh_status actuate_if_due(fh_context *context) {
    instance *of = instance_of(context);
    if (!of->timing.actuate) {
        return FH_OK;
    }
    of->simulation->stride.changed = true;
    FH_TRY(of->type->actuation(context));
    of->timing.actuate = false;
    return find_next_event(of, fh_time(context));
}

static bool is_smooth(const fh_time_events *events) {
    return events->size > offsetof(fh_time_events, is_smooth) && events->is_smooth;
}

static bool renews(const fh_time_events *events) {
    return events->size > offsetof(fh_time_events, renew) && events->renew;
}

static fh_status sense_if_due(fh_context *context) {
    instance *of = instance_of(context);
    hook_times *times = &of->timing;
    const bool fires = times->fire;
    const bool senses = times->sense && of->type->sensing;
    times->fire = times->sense = false;
    if (!fires && !senses) {
        return FH_OK;
    }
    if (senses || !is_smooth(times->events)) {
        of->simulation->stride.changed = true;
    } else {
        of->simulation->had_smooth_event = true;
    }
    times->renew = fires && renews(times->events);
    if (fires && times->events->fire) {
        FH_TRY(times->events->fire(context));
    }
    if (senses) {
        FH_TRY(of->type->sensing(context));
    }
    return find_next_event(of,
                           fires ? fmax(times->next_event, fh_time(context)) : fh_time(context));
}

/* A controller samples its plant after the plant's time events, and after the plant has caught up
 * with the inputs that it held. A plant that looks at its inputs in every step must see its
 * controllers' newest commands. */
static void add_timed_hooks(instance *of, hook_set *actuation, hook_set *sensing) {
    const fh_time_events *events = of->timing.events;
    const bool holds = has_port_with(of, FH_HELD);
    const bool watches = has_continuous_states(of) && of->timing.period == 0;
    const hook_turn turn = watches ? LATE_TURN : USUAL_TURN;
    if (of->type->actuation && has_hooks(of)) {
        add_hook(actuation, of, actuate_if_due, NULL, holds ? LATE_TURN : turn);
    }
    if (of->type->sensing && has_hooks(of)) {
        add_hook(sensing, of, sense_if_due, NULL, holds ? EARLY_TURN : turn);
    } else if (events) {
        /* An event that only ends the step reads no input. */
        add_hook(sensing, of, sense_if_due, events->fire || renews(events) ? NULL : "", EARLY_TURN);
    }
}

fh_status plan_timed_objects(fh_simulation *simulation) {
    schedule *graph = &simulation->schedule;
    hook_set actuation = {.simulation = simulation};
    hook_set sensing = {.simulation = simulation};
    FOR_EACH (instance, object, simulation->live) {
        const fh_time_events *events = fh_extension_of(&object->context, FH_TIME_EVENTS);
        object->timing.events = events && events->next ? events : NULL;
        if (simulation->abilities.drives_objects && (has_hooks(object) || object->timing.events)) {
            graph->hooks_every_step |= has_hooks(object) && object->timing.period == 0;
            list_add(&graph->memory, &graph->timed, object);
            add_timed_hooks(object, &actuation, &sensing);
        }
    }
    return worst(plan_hooks(&actuation, &graph->memory, &graph->actuation),
                 plan_hooks(&sensing, &graph->memory, &graph->sensing));
}

static fh_status renew_share(const fh_share *share, void *user) {
    const fh_simulation *simulation = user;
    for (size_t i = share->first_object; i < share->end_object; i++) {
        instance *object = simulation->live.items[i];
        if (object->timing.renew) {
            object->timing.renew = false;
            FH_TRY(settle(&object->context, object->timing.events->renew(&object->context)));
        }
    }
    return FH_OK;
}

fh_status run_due_hooks(fh_simulation *simulation, const plan *hooks) {
    const fh_status status = run_plan_or_fail(simulation, hooks);
    gather_times(&simulation->schedule);
    FH_TRY(status);
    if (!simulation->schedule.renewal_due) {
        return FH_OK;
    }
    return share_between_steps(simulation, renew_share, simulation);
}

fh_status run_step_end_hooks(fh_simulation *simulation) {
    const double now = simulation->run.time;
    bool any_is_due = false;
    FOR_EACH (instance, object, simulation->schedule.timed) {
        hook_times *times = &object->timing;
        bool is_due = times->period == 0;
        if (fh_has_come(times->next_tick, now)) {
            FH_TRY(find_next_tick(object, &is_due));
        }
        times->sense = times->actuate = is_due;
        times->fire = fh_has_come(times->next_event, now);
        any_is_due |= is_due && has_hooks(object);
        any_is_due |= times->fire;
    }
    if (!any_is_due) {
        gather_times(&simulation->schedule); /* The hooks' inputs may be dear, so they wait too. */
        return FH_OK;
    }
    return run_due_hooks(simulation, simulation->schedule.sensing);
}
