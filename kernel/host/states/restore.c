/* From a states file that has been checked line by line to the model's states and memories. */
#include "reading.h"

#include <fhsim/ext/memory.h>

/* The integrator's memory only fits the vector that it was saved with: no state may have come or
 * gone, and each must lie after the one before. `placed` counts those so far. */
static fh_status check_complete(reader *from, const saved_object *saved, size_t *placed) {
    fh_context *object = saved->object;
    const fh_memory *memory = fh_extension_of(object, FH_MEMORY);
    if (memory && !memory->is_cache && !saved->memory.text && !has_memory_changed(saved)) {
        return refuse(from, "the memory of %s is not in this file" SAME_MODEL, object->name);
    }
    bool is_in_order = saved->former_states.count == 0;
    FOR_EACH (const port, each, instance_of(object)->ports) {
        if (!is_state(each)) {
            continue;
        }
        const char *name = each->field->name;
        const fh_former_state *state = name_map_get(&saved->states, name);
        const history past = history_of(saved, whole(name));

        /* Of a state that has been replaced, the file must hold the former one. */
        const bool is_covered =
            past.was_removed ? state && past.was_added : state || past.was_added;
        if (!is_covered) {
            return refuse(from, "the state %s.%s is not in this file" SAME_MODEL, object->name,
                          name);
        }
        is_in_order &= state && state == list_at(&from->states, (*placed)++);
    }
    if (!is_in_order) {
        from->integrator_memory = (span){0};
    }
    return FH_OK;
}

static fh_status check_file(reader *from) {
    const size_t errors = from->simulation->messages.error_count;
    FH_TRY(read_all(from));
    from->place.line = 0;
    size_t placed = 0;
    FOR_EACH (const fh_context, object, from->simulation->live) {
        if (!from->is_lenient) { /* An object that is new since the last run has its own states. */
            FH_TRY(check_complete(from, saved_of(object), &placed));
        }
    }
    return from->simulation->messages.error_count == errors ? FH_OK : FH_FAIL;
}

/* If an object refuses the file's parameters, all get back those that they had. */
static fh_status write_parameters(const reader *from) {
    const list *objects = &from->simulation->live;
    for (size_t i = 0; i < objects->count && !from->is_lenient; i++) {
        if (retune(objects->items[i], &saved_of(objects->items[i])->parameters) != FH_OK) {
            for (size_t done = 0; done <= i; done++) {
                undo_retune(objects->items[done]);
            }
            return FH_FAIL;
        }
    }
    return FH_OK;
}

static void write_states(const reader *from) {
    fh_run *run = &from->simulation->run;
    run->time = run->step_start = from->time;
    run->origin = from->origin;
    run->step_index = from->step;
    FOR_EACH (port, each, from->simulation->ports) {
        if (!is_state(each)) {
            continue;
        }
        const saved_object *saved = saved_of(&each->owner->context);
        const fh_former_state *state = name_map_get(&saved->states, each->field->name);
        const history past = history_of(saved, whole(each->field->name));
        if (state && !past.was_removed) {
            for (size_t i = 0; i < state->width * state->items; i++) {
                *number_at((target){each, FH_NONE}, i) = state->values[i];
            }
        } else if (past.was_added) {
            fill_state(each, false);
        }
    }
}

static fh_status restore_memory(fh_context *plugin, span bytes) {
    const fh_memory *memory = fh_extension_of(plugin, FH_MEMORY);
    return memory->restore(plugin, bytes.text, bytes.length);
}

static fh_status restore_object(fh_context *object) {
    return restore_memory(object, saved_of(object)->memory);
}

static fh_status restart(fh_context *object) {
    FH_TRY(end_instance(instance_of(object)));
    return start_instance(instance_of(object));
}

static fh_status migrate(fh_context *object) {
    const saved_object *saved = saved_of(object);
    SCOPED arena memory = {0};
    fh_former_state *states = arena_take(&memory, saved->former_states.count, sizeof *states);
    FH_TRY(check_memory(simulation_of(object), &memory));
    FOR_EACH (const fh_former_state, each, saved->former_states) {
        states[each_at] = *each;
    }
    fh_former former = {.size = sizeof former,
                        .revision = saved->revision,
                        .states = states,
                        .state_count = saved->former_states.count};
    if (has_memory_changed(saved) && !is_stopped(simulation_of(object))) {
        former.memory = saved->memory.text;
        former.memory_length = saved->memory.length;
    }
    const fh_migration *migration = fh_extension_of(object, FH_MIGRATION);
    return migration->migrate(object, &former);
}

static fh_status apply(const reader *from) {
    fh_simulation *simulation = from->simulation;
    list restored = {0};
    list restarted = {0};
    list migrated = {0};
    FOR_EACH (fh_context, object, simulation->live) {
        const saved_object *saved = saved_of(object);
        const fh_migration *migration = fh_extension_of(object, FH_MIGRATION);
        if (!is_stopped(simulation) && fh_extension_of(object, FH_MEMORY)) {
            const bool has_memory = saved->memory.text && !has_memory_changed(saved);
            list_add(from->memory, has_memory ? &restored : &restarted, object);
        }
        if (saved->revision < revision_of(object) && migration->migrate) {
            list_add(from->memory, &migrated, object);
        }
    }
    FH_TRY(check_memory(simulation, from->memory));
    FH_TRY(write_parameters(from));
    write_states(from);

    /* In the middle of a run, memory that the file does not replace would be from another time.
     * Those objects start anew, as they would in a run that began from the file. */
    if (restarted.count > 0 && simulation->run.state != FH_STARTING) {
        FH_TRY(call_in_order(simulation, &migrated, migrate, NULL));
        FH_TRY(call_in_order(simulation, &restarted, restart, NULL));
        write_states(from);
    }
    FH_TRY(call_in_order(simulation, &restored, restore_object, ""));
    return call_in_order(simulation, &migrated, migrate, NULL);
}

fh_status apply_snapshot(fh_simulation *simulation, const snapshot *file,
                         fh_status (*settle_in)(fh_simulation *simulation)) {
    SCOPED arena memory = {0};
    reader from = {simulation, &memory, .place.file = file->path,
                   .rest = {file->text, file->length}, .is_lenient = !file->path};
    simulation->parts->saved_objects =
        arena_take(&memory, simulation->live.count, sizeof(saved_object));
    FH_TRY(check_memory(simulation, &memory));
    FOR_EACH (fh_context, object, simulation->live) {
        /* A file that names no revision is of the first. */
        *saved_of(object) =
            (saved_object){object, .revision = from.is_lenient ? revision_of(object) : 0};
    }
    FH_TRY(check_file(&from));
    FH_TRY(apply(&from));
    FH_TRY(settle_in(simulation));
    if (!from.integrator_memory.text || is_stopped(simulation)) {
        return FH_OK;
    }
    fh_context *integrator = &simulation->provider->context;
    return settle(integrator, restore_memory(integrator, from.integrator_memory));
}
