/* An object's geometry, in the words that a states file records. */
#include "builder.h"

#include <fhsim/numbers.h>

/* Numbers that read back exactly. One that is absent, and so NaN, leaves no word. */
static const char *words_for(arena *memory, const double *values, size_t count) {
    char *words = arena_take(memory, count + 1, FH_NUMBER_SIZE + 1);
    char *end = words;
    for (size_t i = 0; words && i < count; i++) {
        if (!isnan(values[i])) {
            end = stpcpy(stpcpy(end, end > words ? " " : ""), fh_show_number(values[i]).text);
        }
    }
    return words;
}

static const char *words_for_choice(arena *memory, const char *choices, int chosen) {
    span rest = whole(choices);
    span name = {"", 0};
    for (int i = 0; i <= chosen; i++) {
        name = take_item(&rest, '|');
    }
    return arena_text(memory, name.text, name.length);
}

const char *words_for_parameter(arena *memory, const fh_field *field, const void *member) {
    const fh_matrix numbers = numbers_in(field, member);
    switch (field->kind) {
    case FH_FIELD_COUNT:
        return *(const size_t *)member == FH_NONE
                   ? ""
                   : arena_print(memory, "%zu", *(const size_t *)member);
    case FH_FIELD_SWITCH:
        return *(const bool *)member ? "true" : "false";
    case FH_FIELD_CHOICE:
        return words_for_choice(memory, field->choices, *(const int *)member);
    default:
        return words_for(memory, numbers.values, numbers.rows * numbers.columns);
    }
}

/* The one term that the scenario gave the input; or null if it has several, or a host's. */
static const term *sole_term(const port *input) {
    const term *found = input->fallback.given ? &input->fallback : NULL;
    FOR_EACH (const term, part, input->terms) {
        if (part->edit.added || part->edit.removed || input->terms.count > 1) {
            return NULL;
        }
        found = part;
    }
    return found && is_live(found) && !found->is_driven ? found : NULL;
}

/* A constant counts by its numbers. A body, or a point on one, counts by its name and that of its
 * connector. What only drives an input is an input itself, and may change, so that gives null. */
static const char *words_for_input(arena *memory, const port *input) {
    const term *part = sole_term(input);
    if (!part || !part->from) {
        return part ? words_for(memory, part->given, input->width) : NULL;
    }
    if (!has_port_with(part->from->owner, FH_SUMMED)) {
        return NULL;
    }
    const span connector = connector_name(part->from);
    return arena_print(memory, "%s%s%.*s", part->from->owner->context.name,
                       *connector.text ? "." : "", (int)connector.length, connector.text);
}

fh_status list_geometry(const instance *of, arena *memory, list *measures) {
    FOR_EACH (measure, each, of->writing->geometry) {
        list_add(memory, measures, each);
    }
    FOR_EACH (const port, each, of->ports) {
        const bool counts = is_input(each) && each->field->flags & (FH_GEOMETRY | FH_FIXED_POINT);
        const char *words = counts ? words_for_input(memory, each) : NULL;
        if (words) {
            list_add_new(memory, measures, measure, each->field->name, words);
        }
    }
    return check_memory(of->simulation, memory);
}
