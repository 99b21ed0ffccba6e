/* What feeds each input. Once all is wired, each is checked and pointed at its source. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

static fh_status add_term(port *input, term part) {
    fh_simulation *simulation = input->owner->simulation;
    arena *memory = &input->owner->memory;
    part.number = input->terms_added++;
    part.edit.added = !is_stopped(simulation);
    fall_back(simulation, MODEL_CHANGED);
    if (input->terms.count > 0 && !input->sum) {
        input->sum = arena_take(memory, input->width, sizeof(double));
    }
    term *kept = arena_copy(memory, &part, 1, sizeof part);
    FH_TRY(check_memory(simulation, memory));
    return add_to(simulation, memory, &input->terms, kept);
}

fh_status add_output_term(port *input, port *output, size_t element, bool attached) {
    return add_term(input, (term){.from = output, .element = element, .attached = attached});
}

fh_status add_constant_term(port *input, double *values, bool attached) {
    double *held = arena_copy(&input->owner->memory, values, input->width, sizeof *values);
    return add_term(input, (term){.constant = held, .given = values, .attached = attached});
}

size_t count_terms(const port *input) {
    size_t count = 0;
    FOR_EACH (const term, part, input->terms) {
        count += is_live(part);
    }
    return count;
}

static const port *moving_source(const port *input) {
    FOR_EACH (const term, part, input->terms) {
        if (is_live(part) && part->from) {
            return part->from;
        }
    }
    return NULL;
}

/* An output that is both connected and attached to one input would count twice. */
static fh_status check_counted_once(const port *input) {
    FOR_EACH (const term, connected, input->terms) {
        if (is_live(connected) && connected->from && !connected->attached) {
            connected->from->seen_by = input;
        }
    }
    const port *twice = NULL;
    FOR_EACH (const term, part, input->terms) {
        if (is_live(part) && part->from && part->attached && part->from->seen_by == input) {
            twice = part->from;
        }
    }
    FOR_EACH (const term, part, input->terms) {
        if (part->from) {
            part->from->seen_by = NULL;
        }
    }
    if (twice) {
        return fail_in(input->owner,
                       "%s.%s is both attached and connected to its input %s, and would count "
                       "twice; drop the <Connection>",
                       twice->owner->context.name, twice->field->name, input->field->name);
    }
    return FH_OK;
}

static bool may_move(const port *rate) {
    bool found = moving_source(rate) != NULL;
    FOR_EACH (const term, part, rate->terms) {
        for (size_t i = 0; is_live(part) && part->constant && i < rate->width; i++) {
            found |= part->constant[i] != 0;
        }
    }
    return found;
}

static fh_status check_input(port *input) {
    instance *of = input->owner;
    const fh_field *field = input->field;
    const port *position = field->rate_of ? input->partner : NULL;
    if (position && !position->excused && count_terms(position) == 0 && may_move(input) &&
        (position->fallback.given || position->field->flags & FH_OPTIONAL)) {
        return fail_in(of, "%s is only the rate of %s, which has no source; connect that too",
                       field->name, field->rate_of);
    }
    if (input->excused || count_terms(input) > 0) {
        return check_counted_once(input);
    }
    if (!input->fallback.given && !(field->flags & FH_OPTIONAL)) {
        return fail_in(of,
                       "the input %s has no source; give it one with <Connection %s.%s=\"...\"/>%s",
                       field->name, of->context.name, field->name,
                       field->connector ? ", or use <Attach>" : "");
    }
    const port *mover = position ? moving_source(position) : NULL;
    if (mover) {
        return fail_in(
            of, "%s follows %s.%s, but %s is left at its default; connect it too, or use <Attach>",
            field->rate_of, mover->owner->context.name, mover->field->name, field->name);
    }
    return FH_OK;
}

fh_status check_inputs(fh_simulation *simulation) {
    fh_status status = FH_OK;
    FOR_EACH (const instance, object, simulation->objects) {
        FOR_EACH (port, each, object->ports) {
            if (is_input(each) && !object->edit.removed && !too_many_errors(simulation)) {
                status = worst(status, check_input(each));
            }
        }
    }
    return status;
}

/* The terms of a connection as they were written, and then what is attached by name. */
static int in_order_of_summing(const void *first, const void *second) {
    const term *one = *(const term *const *)first;
    const term *other = *(const term *const *)second;
    const bool by_name[] = {one->attached && one->from, other->attached && other->from};
    int order = by_name[0] - by_name[1];
    if (by_name[0] && by_name[1]) {
        order = strcmp(one->from->owner->context.name, other->from->owner->context.name);
        order = order ? order : strcmp(one->from->field->name, other->from->field->name);
    }
    return order ? order : (one->number > other->number) - (one->number < other->number);
}

/* An input with one term points straight at its values, and one with more at their sum. */
void bind_inputs(fh_simulation *simulation) {
    FOR_EACH (port, input, simulation->ports) {
        if (!is_input(input)) {
            continue;
        }
        input->values = input->fallback.constant;
        FOR_EACH (const term, part, input->terms) {
            input->values = is_live(part) ? (double *)term_values(part) : input->values;
        }
        if (count_terms(input) > 1) {
            /* A sum's rounding must not depend on the order in which things were attached. */
            qsort(input->terms.items, input->terms.count, sizeof(void *), in_order_of_summing);
            input->values = input->sum;
        }
        *(const double **)input->member = input->values;
    }
}

static void reset_constant(const port *input, const term *part) {
    if (part->constant) {
        memcpy(part->constant, part->given, input->width * sizeof(double));
    }
}

void reset_constants(fh_simulation *simulation) {
    FOR_EACH (const instance, object, simulation->objects) {
        FOR_EACH (const port, each, object->ports) {
            reset_constant(each, &each->fallback);
            FOR_EACH (const term, part, each->terms) {
                reset_constant(each, part);
            }
        }
    }
}

bool host_is_constant(fh_context *context, const double *const *input) {
    const port *found = port_of_member(instance_of(context), input);
    return found && !moving_source(found);
}
