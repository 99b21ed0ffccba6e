/* Sampling: only the signals that a subscriber wants, only at its times, and without a trace in the
 * solution. */
#include "../support/sized.h"
#include "graph.h"

#include <fhsim/ext/crossings.h>
#include <fhsim/ext/memory.h>

static fh_status check_wish(instance *of, const fh_subscription *wish) {
    for (size_t i = 0; i < wish->signal_count; i++) {
        if (!wish->signals || wish->signals[i] >= of->simulation->catalogue.signals.count) {
            return fail_in(
                of,
                "a subscription names a signal that there is not; signals exist from `prepare` on");
        }
    }
    for (size_t i = 0; i < wish->time_count; i++) {
        const fh_times *range = wish->times ? &wish->times[i] : NULL;
        if (!range || isnan(range->first) || isnan(range->last) || !isfinite(range->interval) ||
            range->interval < 0) {
            return fail_in(of, "a subscription's times must be numbers, with a finite interval "
                               "that is not negative");
        }
    }
    return FH_OK;
}

static void seek_sampler(fh_simulation *simulation, subscriber *of, double now, bool includes_now) {
    of->last_time = NAN;
    of->declined = false;
    timetable_seek(&of->times, simulation->run.start_time, now, includes_now);
    simulation->bus.next_sample = fmin(simulation->bus.next_sample, timetable_next(&of->times));
    simulation->bus.samples_every_step |= of->times.window_count > 0;
}

static fh_status make_sampler(subscriber *of) {
    fh_simulation *simulation = of->owner->simulation;
    arena *memory = &of->owner->memory;
    const fh_subscription *wish = &of->wish;
    FH_TRY(check_wish(of->owner, wish));
    for (size_t i = 0; i < wish->signal_count; i++) {
        signal_entry *entry = simulation->catalogue.signals.items[wish->signals[i]];
        list_add(memory, &of->signals, entry);
        of->value_count += entry->info.width;
    }
    of->values = arena_take(memory, of->value_count, sizeof *of->values);
    timetable_make(&of->times, memory, wish->times, wish->time_count);
    simulation->bus.samples_both_sides |= wish->wants_both_sides;
    if (!is_stopped(simulation)) {
        const bool is_ahead = simulation->stage == MODEL_MID_STEP;
        seek_sampler(simulation, of, is_ahead ? simulation->stride.to : simulation->run.time,
                     false);
    }
    return FH_OK;
}

fh_status host_subscribe(fh_context *context, const fh_subscription *subscription) {
    subscriber added = {.owner = instance_of(context), .last_time = NAN};
    fh_subscription *wish = &added.wish;
    if (!copy_sized(wish, sizeof *wish, subscription) || !wish->receive ||
        (wish->events & FH_EVENT_COMMAND && !wish->command)) {
        return fh_fail(context,
                       "a subscription needs its size, a `receive` and, for commands, the word");
    }
    wish->command = wish->command ? arena_string(memory_of(context), wish->command) : NULL;
    if (wish->events & FH_EVENT_SAMPLE) {
        FH_TRY(make_sampler(&added));
    }
    return enlist(&added);
}

void seek_samplers(fh_simulation *simulation, bool includes_now) {
    simulation->bus.next_sample = INFINITY;
    FOR_EACH (subscriber, each, simulation->bus.samplers) {
        seek_sampler(simulation, each, simulation->run.time, includes_now);
    }
}

static bool is_computed(const signal_entry *entry) {
    return !entry->recorded && entry->port && entry->port->values && entry->info.kind != 0;
}

/* A recording holds states, and not what an object's hooks and crossings keep beside them. */
static void warn_of_lost_memory(instance *of) {
    const fh_memory *memory = fh_extension_of(&of->context, FH_MEMORY);
    const fh_crossings *crossings = of->timing.crossings;
    if (!of->has_lost_memory && memory && !memory->is_cache &&
        (has_hooks(of) || (crossings && crossings->count && crossings->count(&of->context) > 0))) {
        of->has_lost_memory = true;
        fh_warn(&of->context,
                "[replay-lacks-memory] its hooks do not run in a replay, so outputs that depend on "
                "its memory are computed as at the start; record every port that you select");
    }
}

static fh_status make_plan(fh_simulation *simulation, subscriber *of) {
    SCOPED arena memory = {0};
    list roots = {0};
    FOR_EACH (const signal_entry, entry, of->signals) {
        if (is_computed(entry) && !is_state(entry->port)) {
            FH_TRY(add_to(simulation, &memory, &roots, entry->port->node));
        }
    }
    FH_TRY(plan_for(simulation, &roots, &of->plan));
    FOR_EACH (const node, each, simulation->schedule.order) {
        if (each->task.call && !simulation->abilities.drives_objects) {
            warn_of_lost_memory(each->owner);
        }
    }
    return FH_OK;
}

static fh_status gather(const fh_simulation *simulation, const subscriber *of) {
    double *to = of->values;
    FOR_EACH (const signal_entry, entry, of->signals) {
        const size_t width = entry->info.width;
        if (!is_computed(entry)) {
            for (size_t j = 0; j < width; j++) {
                *to++ = entry->recorded ? entry->recorded[j] : NAN;
            }
            continue;
        }
        for (size_t j = 0; j < width; j++) {
            *to = entry->port->values[j * entry->port->stride + entry->item];
            if (!isfinite(*to++) && !simulation->abilities.has_gaps) {
                return fail_in(entry->port->owner,
                               "%s[%zu] is not finite; check the object's parameters and inputs",
                               entry->info.name, j);
            }
        }
    }
    return FH_OK;
}

/* A range's own time is reported, though the step's end may miss it by a rounding. */
static fh_status sample(fh_simulation *simulation, subscriber *to, double time) {
    if (!to->plan) {
        FH_TRY(make_plan(simulation, to));
    }
    if (!trials_use_threads(&simulation->threads.trials) || !try_phases(simulation, to->plan)) {
        FH_TRY(run_plan_or_fail(simulation, to->plan));
    }
    FH_TRY(gather(simulation, to));
    to->last_time = simulation->run.time;
    to->declined = false;
    if (!timetable_pass(&to->times, time)) {
        return fail_in(to->owner,
                       "its output interval is too short to tell from the time; lengthen it");
    }
    simulation->run.time = time;
    fh_event event = {
        .type = FH_EVENT_SAMPLE, .values = to->values, .value_count = to->value_count};
    const fh_status status = deliver_event(to, &event);
    simulation->run.time = to->last_time;
    return status;
}

static inline fh_status offer_step(fh_simulation *simulation, subscriber *to) {
    if (!to->times.takes_all_steps && !timetable_takes_step(&to->times, simulation->run.time)) {
        return FH_OK;
    }
    to->declined = to->wish.wants_step && !to->wish.wants_step(to->wish.user);
    return to->declined ? FH_OK : sample(simulation, to, simulation->run.time);
}

static fh_status sample_now(fh_simulation *simulation, bool is_step_end) {
    const double now = simulation->run.time;
    double soonest = INFINITY;
    FOR_EACH (subscriber, each, simulation->bus.samplers) {
        const timetable *times = &each->times;
        const double next = timetable_next(times);
        if (fh_has_come(next, now)) {
            FH_TRY(sample(simulation, each, fh_same_time(next, now) ? next : now));
        } else if (is_step_end) {
            FH_TRY(offer_step(simulation, each));
        }
        soonest = fmin(soonest, timetable_next(times));
    }
    simulation->bus.next_sample = soonest;
    return FH_OK;
}

fh_status sample_step_end(fh_simulation *simulation) {
    if (fh_has_come(simulation->bus.next_sample, simulation->run.time)) {
        return sample_now(simulation, true);
    }
    /* Most steps of a watched run come here, and are declined. */
    const list *samplers = &simulation->bus.samplers;
    for (size_t i = 0; i < samplers->count; i++) {
        FH_TRY(offer_step(simulation, samplers->items[i]));
    }
    return FH_OK;
}

static bool is_due_inside(const fh_simulation *simulation, double horizon) {
    const double next = simulation->bus.next_sample;
    return next <= horizon && !fh_has_come(simulation->stride.to, next);
}

static fh_status interpolate_to(fh_simulation *simulation, double time) {
    const fh_status status = interpolate_with_threads(simulation, time);
    simulation->run.time = time;
    simulation->run.step_start = simulation->abilities.sets_times ? time : simulation->stride.from;
    return settle(&simulation->provider->context, status);
}

fh_status sample_inside_step(fh_simulation *simulation, double horizon) {
    if (!is_due_inside(simulation, horizon)) {
        return FH_OK;
    }
    copy_states(simulation, simulation->spare, simulation->system.states);
    fh_status status = FH_OK;
    while (status == FH_OK && is_due_inside(simulation, horizon)) {
        status = interpolate_to(simulation, simulation->bus.next_sample);
        status = status == FH_OK ? sample_now(simulation, false) : status;
    }
    const double reached = simulation->run.time;
    /* A recording's own signals are not in the vector, so it has to put those back itself. */
    if (status == FH_OK && simulation->abilities.sets_times) {
        status = interpolate_to(simulation, simulation->stride.to);
    }
    simulation->run.time = reached;
    copy_states(simulation, simulation->system.states, simulation->spare);
    return status;
}

fh_status sample_beside_jump(fh_simulation *simulation, double step_start) {
    if (!simulation->bus.samples_both_sides || !simulation->abilities.drives_objects) {
        return FH_OK;
    }
    fh_status status = FH_OK;
    simulation->run.step_start = step_start;
    FOR_EACH (subscriber, each, simulation->bus.samplers) {
        /* What held before a subscriber's first time is none of its business. */
        if (status == FH_OK && each->wish.wants_both_sides && !isnan(each->last_time)) {
            status = offer_step(simulation, each);
        }
    }
    simulation->run.step_start = simulation->run.time;
    return status;
}

fh_status sample_at_halt(fh_simulation *simulation, bool is_run_end) {
    const double now = simulation->run.time;
    FOR_EACH (subscriber, each, simulation->bus.samplers) {
        if (each->declined || (is_run_end && each->times.wants_end && each->last_time != now)) {
            FH_TRY(sample(simulation, each, now));
        }
    }
    return FH_OK;
}
