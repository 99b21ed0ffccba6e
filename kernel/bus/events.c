/* Subscribing, and handing events to subscribers. */
#include "bus.h"

#include <fhsim/names.h>

fh_status enlist(const subscriber *added) {
    fh_simulation *simulation = added->owner->simulation;
    subscriber *kept = arena_copy(&added->owner->memory, added, 1, sizeof *added);
    FH_TRY(check_memory(simulation, &added->owner->memory));
    added->owner->subscribes = true;
    monitor_lock(&simulation->messages.lock);
    list_add(&simulation->memory, &simulation->bus.subscribers, kept);
    monitor_unlock(&simulation->messages.lock);
    if (kept->wish.events & FH_EVENT_SAMPLE) {
        list_add(&simulation->memory, &simulation->bus.samplers, kept);
    }
    return check_memory(simulation, &simulation->memory);
}

void forget_sampling_plans(fh_simulation *simulation) {
    FOR_EACH (subscriber, each, simulation->bus.samplers) {
        each->plan = NULL;
    }
}

void unsubscribe(const instance *owner) {
    fh_simulation *simulation = owner->simulation;
    if (!owner->subscribes) {
        return; /* Most of 100,000 objects do not, and need not search. */
    }
    KEEP_IF(subscriber, each, simulation->bus.samplers, each->owner != owner);
    monitor_lock(&simulation->messages.lock);
    KEEP_IF(subscriber, each, simulation->bus.subscribers, each->owner != owner);
    monitor_unlock(&simulation->messages.lock);
}

fh_status deliver_event(const subscriber *to, fh_event *event) {
    const fh_run *run = to->owner->context.run;
    event->size = sizeof *event;
    event->time = run->time;
    event->run_state = run->state;
    if (to->owner->edit.removed) {
        return FH_OK;
    }
    return settle(&to->owner->context, to->wish.receive(&to->owner->context, event, to->wish.user));
}

fh_status publish(fh_simulation *simulation, fh_event event) {
    fh_status status = FH_OK;
    FOR_EACH (const subscriber, each, simulation->bus.subscribers) {
        if (each->wish.events & event.type && deliver_event(each, &event) != FH_OK) {
            status = FH_FAIL;
        }
    }
    return status;
}

/* The lock is held. A line that a listener logs itself goes to no listener. */
void publish_log(fh_simulation *simulation, fh_log_level level, const char *line) {
    messages *log = &simulation->messages;
    if (log->is_publishing) {
        return;
    }
    log->is_publishing = true;
    const fh_event event = {
        .size = sizeof event, .type = FH_EVENT_LOG, .time = NAN, .level = level, .text = line};
    FOR_EACH (const subscriber, each, simulation->bus.subscribers) {
        if (each->wish.events & FH_EVENT_LOG) {
            each->wish.receive(&each->owner->context, &event, each->wish.user);
        }
    }
    log->is_publishing = false;
}

fh_status publish_command(fh_simulation *simulation, const char *word, bool *is_taken) {
    fh_event event = {.type = FH_EVENT_COMMAND, .text = word};
    FOR_EACH (const subscriber, each, simulation->bus.subscribers) {
        if (each->wish.events & FH_EVENT_COMMAND && fh_same_name(each->wish.command, word)) {
            *is_taken = true;
            FH_TRY(deliver_event(each, &event));
        }
    }
    return FH_OK;
}

fh_status host_raise(fh_context *context, const char *text, const double *values, size_t count) {
    if (!text || (count > 0 && !values)) {
        return fail_in(instance_of(context),
                       "fh_raise needs a text, and the values that it counts");
    }
    const fh_event event = {.type = FH_EVENT_OBJECT,
                            .source = context->name,
                            .text = text,
                            .values = values,
                            .value_count = count};
    return publish(simulation_of(context), event);
}
