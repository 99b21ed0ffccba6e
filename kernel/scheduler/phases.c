/* Each thread gets a share of the objects, with about as many states as the others. An evaluation
 * is then a few phases, within which no share needs another's results. */
#include "graph.h"

enum { WEIGHT_OF_A_CALL = 8 }; /* In states, so that objects with few or none are spread too. */

static size_t weight_of(const instance *object) {
    return object->state_count + WEIGHT_OF_A_CALL;
}

/* Moves the share's first states down to the object's. */
static void take_in(fh_share *share, const instance *object) {
    FOR_EACH (const port, each, object->ports) {
        if (each->field->kind == FH_FIELD_STATE && !each->field->rate_of) {
            size_t *first = each->partner ? &share->first_pair : &share->first_other;
            const size_t offset = each->offset / FH_PADDING * FH_PADDING;
            *first = offset < *first ? offset : *first;
        }
    }
}

/* Fills the shares from the last, each with neighbouring objects until it has its part of the
 * weight. */
static void divide_objects(fh_simulation *simulation, fh_share *shares, size_t count) {
    const fh_system *system = &simulation->system;
    size_t left = 0;
    FOR_EACH (const instance, object, simulation->live) {
        left += weight_of(object);
    }
    const size_t total = left;
    fh_share next = {.size = sizeof next,
                     .first_object = simulation->live.count,
                     .first_pair = system->pair_count,
                     .first_other = system->continuous_count};
    for (size_t index = count; index-- > 0;) {
        next.index = index;
        next.end_object = next.first_object;
        next.end_pair = next.first_pair;
        next.end_other = next.first_other;
        for (; next.first_object > 0; next.first_object--) {
            instance *object = simulation->live.items[next.first_object - 1];
            /* The object belongs to the share in which its middle lies. */
            if ((left - weight_of(object) / 2) * count < total * index) {
                break;
            }
            left -= weight_of(object);
            object->share = object->state_count > 0 ? index : FH_NONE;
            take_in(&next, object);
        }
        shares[index] = next;
    }
}

/* An object without states joins the share that reads it, which saves a phase. */
static void place_stateless(const schedule *graph) {
    for (size_t i = graph->order.count; i-- > 0;) {
        const node *each = graph->order.items[i];
        instance *owner = each->owner;
        owner->share = owner->share == FH_NONE ? 0 : owner->share;
        FOR_EACH (const node, needed, each->needs) {
            size_t *share = &needed->owner->share;
            *share = *share == FH_NONE ? owner->share : *share;
        }
    }
}

/* Phases count from 1; a node that waits for no call is in none. Gives their number. */
static size_t number_phases(const schedule *graph) {
    size_t count = 0;
    FOR_EACH (node, each, graph->order) {
        each->phase = each->task.call != NULL;
        FOR_EACH (const node, needed, each->needs) {
            const size_t after =
                needed->phase + (needed->phase > 0 && needed->owner->share != each->owner->share);
            each->phase = after > each->phase ? after : each->phase;
        }
        count = each->phase > count ? each->phase : count;
    }
    return count;
}

void plan_phases(schedule *graph, plan *whole) {
    place_stateless(graph);
    whole->phase_count = number_phases(graph);
    const size_t slots = whole->phase_count * graph->share_count;
    list *members = arena_take(&graph->memory, slots, sizeof *members);
    whole->phases = arena_take(&graph->memory, slots, sizeof(plan *));
    FOR_EACH (node, each, graph->order) {
        if (members && each->task.call) {
            const size_t slot = (each->phase - 1) * graph->share_count + each->owner->share;
            list_add(&graph->memory, &members[slot], each);
        }
    }
    for (size_t i = 0; members && whole->phases && i < slots; i++) {
        whole->phases[i] = flatten(&graph->memory, &members[i]);
    }
}

void plan_shares(fh_simulation *simulation) {
    const size_t cores = count_cores();
    size_t count = simulation->settings.threads ? simulation->settings.threads : cores;
    count = count < FH_MAX_SHARES ? count : FH_MAX_SHARES;
    count = count < simulation->live.count ? count : simulation->live.count;
    count = count < cores ? count : cores;
    stop_threads(simulation);
    if (count > 1 && simulation->abilities.shares_work) {
        simulation->schedule.share_count = count;
        divide_objects(simulation, simulation->schedule.shares, count);
    }
}
