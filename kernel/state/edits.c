/* Taking objects and connections away, and undoing a run's changes when it stops.
 *
 * What is removed is only marked, since others point into it until the next assembly. What the run
 * started with stays marked until the run ends, so that the next one can repeat it. */
#include "state.h"

static edit removal(const fh_simulation *simulation, edit of) {
    return (edit){.added = of.added || is_stopped(simulation), .removed = true};
}

fh_status remove_object(instance *object) {
    fh_simulation *simulation = object->simulation;
    if (simulation->run.number > 0 && !simulation->abilities.drives_objects) {
        return fail(simulation, NULL, "objects cannot be removed once a recording plays");
    }
    object->edit = removal(simulation, object->edit);
    fall_back(simulation, MODEL_CHANGED);
    return end_instance(object);
}

void drop_terms(const port *input, bool keeps_attached) {
    fh_simulation *simulation = input->owner->simulation;
    FOR_EACH (term, part, input->terms) {
        if (!part->edit.removed && !(keeps_attached && is_attached_term(input, part))) {
            part->edit = removal(simulation, part->edit);
        }
    }
    fall_back(simulation, MODEL_CHANGED);
}

static void close_edit(fh_simulation *simulation, edit *of) {
    if (!of->added && !of->removed) {
        return;
    }
    const bool goes = simulation->settings.remove_new_objects ? of->added : of->removed;
    *of = (edit){.added = goes, .removed = goes};
    fall_back(simulation, MODEL_CHANGED);
}

void close_edits(fh_simulation *simulation) {
    FOR_EACH (instance, object, simulation->objects) {
        close_edit(simulation, &object->edit);
        FOR_EACH (const port, each, object->ports) {
            FOR_EACH (term, part, each->terms) {
                close_edit(simulation, &part->edit);
            }
        }
        /* One that comes back takes its name back. The slot is there, so this cannot fail. */
        if (!object->edit.removed) {
            name_map_put(&simulation->memory, &simulation->object_names, object->context.name,
                         object);
        }
    }
}

fh_status list_live_objects(fh_simulation *simulation) {
    simulation->live.count = simulation->ports.count = 0;
    FOR_EACH (instance, object, simulation->objects) {
        if (object->edit.removed) {
            object->stage = INSTANCE_ENROLLED;
            continue;
        }
        object->index = simulation->live.count;
        list_add(&simulation->memory, &simulation->live, object);
        FOR_EACH (port, each, object->ports) {
            list_add(&simulation->memory, &simulation->ports, each);
        }
    }
    return check_memory(simulation, &simulation->memory);
}

/* Gives whether the object stays. */
static bool destroy_if_gone(fh_simulation *simulation, instance *object) {
    if (!is_gone(object->edit)) {
        return true;
    }
    if (name_map_get(&simulation->object_names, object->context.name) == object) {
        name_map_put(&simulation->memory, &simulation->object_names, object->context.name, NULL);
    }
    destroy_instance(object);
    return false;
}

void purge_removed(fh_simulation *simulation) {
    FOR_EACH (const instance, object, simulation->objects) {
        FOR_EACH (port, each, object->ports) {
            KEEP_IF(term, part, each->terms,
                    !is_gone(part->edit) && !(part->from && is_gone(part->from->owner->edit)));
        }
    }
    KEEP_IF(instance, object, simulation->objects, destroy_if_gone(simulation, object));
}
