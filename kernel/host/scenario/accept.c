/* <Accept>: the warnings that the scenario's author has weighed. */
#include "scenario.h"

void add_acceptances(reader *from) {
    FOR_EACH (xml_element, element, from->acceptances) {
        record attributes = record_of(from, element, &from->memory);
        const fh_attribute warning = take_required(from, &attributes, "Warning");
        const fh_attribute object = take(from, &attributes, "Object");
        warn_of_rest(from, &attributes, (const char *const[]){"Warning", "Object", NULL});
        refuse_children(from, element);
        if (warning.text &&
            accept_message(from->log.simulation, warning.text, object.text) != FH_OK) {
            from->stopped = true;
        }
    }
    release_warnings(from->log.simulation);
}

/* Observers, the integrator and the solver go by their type's name. */
static bool names_a_plugin(const fh_simulation *simulation, const char *name) {
    FOR_EACH (const fh_context, plugin, simulation->plugins) {
        if (fh_same_name(plugin->name, name)) {
            return true;
        }
    }
    return false;
}

void check_acceptances(reader *from) {
    if (from->overrides.model_only) {
        return; /* The one that is meant may not have been made. */
    }
    FOR_EACH (xml_element, element, from->acceptances) {
        record attributes = record_of(from, element, &from->memory);
        const fh_attribute object = take(from, &attributes, "Object");
        if (!object.text || find_object(from->log.simulation, whole(object.text)) ||
            names_a_plugin(from->log.simulation, object.text)) {
            continue;
        }
        fh_suggestion near = {.wanted = object.text};
        suggest_objects(from->log.simulation, &near);
        warn(from, &object.place, "[no-effect] <Accept> names '%.200s', which is no object%s",
             object.text, near.hint);
    }
}
