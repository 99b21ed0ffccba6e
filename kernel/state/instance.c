/* The life of an instance, from its definition to its end. */
#include "state.h"

#include <string.h>

fh_context *find_object(const fh_simulation *simulation, span name) {
    instance *found = name_map_find(&simulation->object_names, name.text, name.length);
    return found && !found->edit.removed ? &found->context : NULL;
}

const void *host_extension_of(fh_context *context, const char *name) {
    const fh_type *type = instance_of(context)->type;
    for (size_t i = 0; name && i < type->extension_count; i++) {
        if (strcmp(type->extensions[i].name, name) == 0) {
            return type->extensions[i].table;
        }
    }
    return NULL;
}

/* An integrator computes the states. A provider only plays back those of another run. */
abilities abilities_of(fh_kind provider) {
    if (provider == FH_PROVIDER) {
        return (abilities){.sets_times = true, .has_gaps = true};
    }
    return (abilities){.drives_objects = true, .resumes = true, .shares_work = true};
}

fh_status check_room_for(fh_simulation *simulation, fh_kind kind, const fh_place *place) {
    if (kind != FH_SIMOBJECT && !is_stopped(simulation)) {
        return fail(simulation, place, "only SimObjects can be added during a run");
    }
    const instance *earlier = kind == FH_SOLVER ? simulation->solver : simulation->provider;
    if (kind != FH_SIMOBJECT && kind != FH_OBSERVER && earlier) {
        return fail(simulation, place, "a run has one %s, and %s is there already",
                    kind == FH_SOLVER ? "solver" : "integrator or state provider",
                    earlier->context.name);
    }
    if (kind == FH_SIMOBJECT && simulation->objects.count >= FH_MAX_OBJECTS) {
        return fail(simulation, place, "this is past the limit of 100,000 objects");
    }
    if (!is_stopped(simulation) && !simulation->abilities.drives_objects) {
        return fail(simulation, place, "objects cannot be added while a recording plays");
    }
    return FH_OK;
}

instance *open_instance(fh_simulation *simulation, const fh_type_info *info, const char *name,
                        const fh_place *place) {
    arena memory = {0};
    instance *made = arena_take(&memory, 1, sizeof *made);
    void *self = arena_take_padded(&memory, 1, info->type->self_size);
    /* Signals outlive their object, and use its name. */
    name = info->type->kind == FH_SIMOBJECT ? arena_string(&simulation->memory, name) : info->name;
    if (!made || !self || !name) {
        arena_free(&memory);
        (void)fail_memory(simulation);
        return NULL;
    }
    made->context = (fh_context){
        sizeof(fh_context), &simulation->table, self, &simulation->run, name, info->name};
    made->simulation = simulation;
    made->type = info->type;
    made->memory = memory;
    made->place = keep_place(simulation, place);
    return made;
}

fh_status create_instance(instance *made) {
    const fh_type *type = made->type;
    for (size_t i = 0; i < type->field_count; i++) {
        const fh_field *field = &type->fields[i];
        if (!is_parameter(field) && !(field->flags & FH_PATTERN)) {
            FH_TRY(add_port(made, field, (char *)made->context.self + field->offset));
        }
    }
    made->stage = INSTANCE_CREATING;
    FH_TRY(call_plugin(made, type->create));
    return finish_ports(made);
}

fh_status enrol_instance(instance *made) {
    fh_simulation *simulation = made->simulation;
    arena *memory = &simulation->memory;
    const fh_kind kind = made->type->kind;
    made->stage = INSTANCE_ENROLLED;
    fall_back(simulation, kind == FH_OBSERVER ? MODEL_ASSEMBLED : MODEL_CHANGED);
    FH_TRY(add_to(simulation, memory,
                  kind == FH_SIMOBJECT ? &simulation->objects : &simulation->plugins, made));
    if (kind == FH_SIMOBJECT) {
        made->edit.added = !is_stopped(simulation);
        name_map_put(memory, &simulation->object_names, made->context.name, made);
    } else if (kind == FH_OBSERVER) {
        list_add(memory, &simulation->observers, made);
    } else if (kind == FH_SOLVER) {
        simulation->solver = made;
    } else {
        simulation->provider = made;
        simulation->abilities = abilities_of(kind);
    }
    return FH_OK;
}

fh_status start_instance(instance *of) {
    FH_TRY(call_plugin(of, of->type->start));
    of->stage = INSTANCE_RUNNING;
    return FH_OK;
}

fh_status end_instance(instance *of) {
    if (of->stage < INSTANCE_JOINING) {
        return FH_OK;
    }
    const fh_status status = call_plugin(of, of->type->end);
    of->stage = INSTANCE_READY;
    return status;
}

void destroy_instance(instance *of) {
    if (!of) {
        return;
    }
    fh_simulation *simulation = of->simulation;
    withdraw_commands(simulation, of);
    unsubscribe(of);
    if (of->stage >= INSTANCE_CREATING && of->type->destroy) {
        of->type->destroy(&of->context);
    }
    simulation->above.release(&of->context);
    if (simulation->messages.retry_from == of) {
        simulation->messages.retry_from = NULL;
    }
    simulation->state_count -= of->state_count;
    arena_free(&of->memory);
}
