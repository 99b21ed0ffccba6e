/* The catalogue of signals, which only grows. */
#include "../support/sized.h"
#include "state.h"

#include <fhsim/names.h>

#include <stdio.h>

/* It fails if any text that was copied for the entry is missing. */
static fh_status add_entry(fh_simulation *simulation, signal_entry entry) {
    list *signals = &simulation->catalogue.signals;
    FH_TRY(check_memory(simulation, &simulation->memory));
    entry.info.size = sizeof entry.info;
    entry.info.offset = FH_NONE;
    entry.info.stride = 1;
    entry.kind = entry.info.kind;
    entry.index = signals->count;
    return add_to(simulation, &simulation->memory, signals,
                  arena_copy(&simulation->memory, &entry, 1, sizeof entry));
}

/* One for each of its items, unless `*first` shows that they are there. */
static fh_status add_port_signals(port *of, uint32_t kind, size_t *first) {
    if (*first != FH_NONE) {
        return FH_OK;
    }
    fh_simulation *simulation = of->owner->simulation;
    arena *memory = &simulation->memory;
    signal_entry entry = {.info = {.object = of->owner->context.name,
                                   .type = of->owner->context.type,
                                   .unit = arena_string(memory, of->field->unit),
                                   .kind = kind,
                                   .width = of->width},
                          .port = of,
                          .is_state = first == &of->state_signal};
    for (; entry.item < of->items; entry.item++) {
        entry.info.name = of->field->flags & FH_REPEATED
                              ? arena_print(memory, "%s_%zu", of->field->name, entry.item)
                              : arena_string(memory, of->field->name);
        FH_TRY(add_entry(simulation, entry));
    }
    *first = simulation->catalogue.signals.count - of->items;
    return FH_OK;
}

static void refresh(signal_entry *entry) {
    const edit owner = entry->port->owner->edit;
    const bool is_placed = entry->is_state && !owner.removed;
    entry->info.kind = owner.removed ? 0 : entry->kind;
    entry->info.offset = is_placed ? entry->port->offset + entry->item : FH_NONE;
    entry->info.stride = entry->port->stride;
    entry->port = is_gone(owner) ? NULL : entry->port;
}

fh_status update_catalogue(fh_simulation *simulation) {
    FOR_EACH (port, each, simulation->ports) {
        const uint32_t kind = each->field->flags & FH_HIDDEN ? FH_SIGNAL_INTERNAL : FH_SIGNAL_STATE;
        if (is_state(each)) {
            FH_TRY(add_port_signals(each, kind, &each->state_signal));
        }
    }
    FOR_EACH (port, each, simulation->ports) {
        if (is_output(each) && !(each->field->flags & FH_HIDDEN)) {
            FH_TRY(add_port_signals(each, FH_SIGNAL_PORT, &each->port_signal));
        }
    }
    FOR_EACH (signal_entry, entry, simulation->catalogue.signals) {
        if (entry->port) {
            refresh(entry);
        }
    }
    return FH_OK;
}

const fh_signal *host_signal_at(fh_context *context, size_t index) {
    const signal_entry *entry = list_at(&simulation_of(context)->catalogue.signals, index);
    return entry ? &entry->info : NULL;
}

/* Of two recorded namesakes the later is the port. */
const signal_entry *find_recorded(const fh_simulation *simulation, const char *path,
                                  uint32_t kind) {
    const signal_entry *first = name_map_get(&simulation->catalogue.recorded_names, path);
    const signal_entry *second = first ? first->namesake : NULL;
    if (first && first->kind & kind && !(second && second->kind & kind & FH_SIGNAL_PORT)) {
        return first;
    }
    return second && second->kind & kind ? second : NULL;
}

static size_t find_internal(const fh_context *of, const char *name) {
    port *found = find_port(of, whole(name), OUTPUTS).port;
    if (!found || !(found->field->flags & FH_HIDDEN)) {
        found = find_port(of, whole(name), INPUTS).port;
    }
    if (found && found->values) {
        add_port_signals(found, FH_SIGNAL_INTERNAL, &found->port_signal);
    }
    return found ? found->port_signal : FH_NONE;
}

size_t host_find_signal(fh_context *context, const char *object, const char *name, uint32_t kind) {
    const fh_simulation *simulation = simulation_of(context);
    if (!object || !name) {
        return FH_NONE;
    }
    const fh_context *of = find_object(simulation, whole(object));
    const port *output =
        of && kind & FH_SIGNAL_PORT ? find_port(of, whole(name), OUTPUTS).port : NULL;
    if (output && !(output->field->flags & FH_HIDDEN) && output->port_signal != FH_NONE) {
        return output->port_signal;
    }
    const target state =
        of && kind & FH_SIGNAL_STATE ? find_port(of, whole(name), STATES) : (target){0};
    if (state.port && state.port->state_signal != FH_NONE &&
        (state.item != FH_NONE || !(state.port->field->flags & FH_REPEATED))) {
        return state.port->state_signal + (state.item == FH_NONE ? 0 : state.item);
    }
    const size_t internal = of && kind & FH_SIGNAL_INTERNAL ? find_internal(of, name) : FH_NONE;
    if (internal != FH_NONE) {
        return internal;
    }
    char path[1024];
    snprintf(path, sizeof path, "%s.%s", object, name);
    const signal_entry *recorded = find_recorded(simulation, path, kind);
    return recorded ? recorded->index : FH_NONE;
}

static fh_status add_recorded(fh_simulation *simulation, fh_signal info) {
    arena *memory = &simulation->memory;
    catalogue *all = &simulation->catalogue;
    const char *path = arena_print(memory, "%s.%s", info.object, info.name);
    info.object = arena_string(memory, info.object);
    info.name = arena_string(memory, info.name);
    info.type = arena_string(memory, info.type ? info.type : "");
    info.unit = arena_string(memory, info.unit ? info.unit : "");
    FH_TRY(add_entry(simulation, (signal_entry){.info = info}));
    signal_entry *added = all->signals.items[all->signals.count - 1];
    signal_entry *first = name_map_get(&all->recorded_names, path);
    if (!first) {
        name_map_put(memory, &all->recorded_names, path, added);
    } else if (!first->namesake) {
        first->namesake = added;
    }
    list_add(memory, &all->recorded, added);
    return check_memory(simulation, memory);
}

fh_status host_add_signal(fh_context *context, const fh_signal *signal, const double *values) {
    instance *of = instance_of(context);
    catalogue *all = &of->simulation->catalogue;
    fh_signal info = {0};
    if (of->type->kind != FH_PROVIDER || !copy_sized(&info, sizeof info, signal) || !info.object ||
        !info.name || !info.width || !values) {
        return fail_in(of, "fh_add_signal is for a provider, and needs the signal's size, object, "
                           "name, width and values");
    }
    if (all->recorded_seen == all->recorded.count) {
        FH_TRY(add_recorded(of->simulation, info));
    }
    signal_entry *entry = all->recorded.items[all->recorded_seen];
    if (!fh_same_name(entry->info.object, info.object) ||
        !fh_same_name(entry->info.name, info.name) || entry->info.width != info.width) {
        return fail_in(
            of, "its signals have changed since the last run, at %s.%s; load the scenario again",
            info.object, info.name);
    }
    all->recorded_seen++;
    entry->recorded = values;
    return FH_OK;
}

fh_status host_replace_signal(fh_context *context, size_t index, const double *values) {
    instance *of = instance_of(context);
    signal_entry *entry = list_at(&of->simulation->catalogue.signals, index);
    if (of->type->kind != FH_PROVIDER || !entry || !values) {
        return fail_in(of,
                       "fh_replace_signal is for a provider, and needs a signal and its values");
    }
    entry->recorded = values;
    forget_sampling_plans(of->simulation);
    return FH_OK;
}
