/* <Lib>, and the elements that name other plugins. */
#include "scenario.h"

static fh_status add_instance(reader *from, fh_definition wanted, const record *source) {
    wanted.size = sizeof wanted;
    wanted.attributes = source->attributes;
    wanted.attribute_count = source->count;
    wanted.place = source->element ? source->element->place : (fh_place){0};
    return source->broken ? FH_FAIL : fh_add(from->log.simulation, &wanted);
}

fh_status add_plugin(reader *from, fh_kind kind, const char *type, const record *source) {
    return add_instance(from, (fh_definition){.kind = kind, .type = type}, source);
}

static void add_object(reader *from, xml_element *element, arena *memory) {
    if (!is_element(element, "Lib")) {
        if (!is_element(element, "Preset")) {
            refuse_element(from, element);
        }
        return;
    }
    fh_definition wanted = {.kind = FH_SIMOBJECT};
    if (element->failed) {
        /* The further rounds of a <Repeat> only tell the builder their names. */
        from->quiet = true;
        record attributes = record_of(from, element, memory);
        wanted.name = take(from, &attributes, "Name").text;
        from->quiet = false;
    } else {
        record attributes = record_with_children(from, element, memory);
        apply_preset(from, &attributes);
        wanted.name = take_required(from, &attributes, "Name").text;
        wanted.library = take_required(from, &attributes, "LibName").text;
        wanted.type = take_required(from, &attributes, "SimObject").text;
        override_attributes(from, &attributes, wanted.name);
        element->failed = !wanted.name || !wanted.library || !wanted.type ||
                          add_instance(from, wanted, &attributes) != FH_OK;
    }
    /* A later call that only concerns an object that has failed then fails without a word. */
    if (element->failed && wanted.name) {
        fh_simulation *simulation = from->log.simulation;
        char *kept = arena_string(&simulation->memory, wanted.name);
        name_map_put(&simulation->memory, &simulation->parts->failed_names, kept, kept);
    }
}

void add_objects(reader *from) {
    visit_section(from, OBJECTS, add_object);
}
