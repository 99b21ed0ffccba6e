/* The host's reading of signals by name, between steps. */
#include "../../support/sized.h"
#include "builder.h"

/* The items of a repeated state are gathered from their strided runs. */
static fh_status gather(fh_simulation *simulation, target from, const double **values,
                        size_t *count) {
    buffer *reading = &simulation->parts->reading;
    reading->exhausted = false;
    if (!buffer_reserve(reading, size_of(from) * sizeof(double))) {
        return fail_memory(simulation);
    }
    *count = size_of(from);
    for (size_t i = 0; i < *count; i++) {
        ((double *)reading->bytes)[i] = *number_at(from, i);
    }
    *values = (const double *)reading->bytes;
    return FH_OK;
}

fh_status get_signal(fh_simulation *simulation, const char *name, const double **values,
                     size_t *count) {
    if (!name || !values || !count) {
        return fail(simulation, NULL,
                    "fh_get needs a name, and places for the values and their count");
    }
    FH_TRY(bring_current(simulation));
    const tunable *parameter = find_tunable(simulation, whole(name));
    if (parameter) {
        *values = parameter->values;
        *count = parameter->count;
        return FH_OK;
    }
    const signal_entry *played = find_recorded(simulation, name, FH_SIGNAL_PORT | FH_SIGNAL_STATE);
    if (!played) {
        target found;
        FH_TRY(need_port(simulation, whole(name), INPUTS | OUTPUTS | STATES, NULL, &found));
        if (!found.port->values) {
            return fail(simulation, NULL, "%s has no source, and so no value", name);
        }
        played = list_at(&simulation->catalogue.signals, found.port->port_signal);
        if (!played || !played->recorded) {
            FH_TRY(bring_up_to_date(found.port));
            return gather(simulation, found, values, count);
        }
    }
    *values = played->recorded;
    *count = played->info.width;
    return FH_OK;
}

fh_status fh_get(fh_simulation *simulation, const char *signal, const double **values,
                 size_t *count) {
    return BETWEEN_STEPS(simulation, get_signal(simulation, signal, values, count));
}

static fh_status need_input(fh_simulation *simulation, const char *name, const void *place,
                            target *found) {
    if (!name || !place) {
        return fail(simulation, NULL, "an input needs a name, and a place for the answer");
    }
    return need_port(simulation, whole(name), INPUTS, NULL, found);
}

static fh_status describe_input(fh_simulation *simulation, const char *name, fh_input_info *info) {
    if (info && !is_sized(info)) {
        return fail(simulation, NULL, "fh_find_input needs an answer with its size set");
    }
    target found;
    FH_TRY(need_input(simulation, name, info, &found));
    const port *input = found.port;
    const bool has_rate = input->partner && !input->field->rate_of;
    const fh_input_info answer = {.size = info->size,
                                  .object = input->owner->context.name,
                                  .field = input->field,
                                  .rate = has_rate ? input->partner->field : NULL,
                                  .width = input->width,
                                  .has_value = count_terms(input) > 0 || input->fallback.given};
    copy_sized(info, sizeof answer, &answer);
    return FH_OK;
}

fh_status fh_find_input(fh_simulation *simulation, const char *input, fh_input_info *info) {
    return BETWEEN_STEPS(simulation, describe_input(simulation, input, info));
}

/* Without what is attached, which a host that takes the input over leaves in place. */
static fh_status read_input(fh_simulation *simulation, const char *name, double *values) {
    target found;
    FH_TRY(need_input(simulation, name, values, &found));
    port *input = found.port;
    FH_TRY(bring_current(simulation));
    FH_TRY(bring_up_to_date(input));
    const double *fallback = count_terms(input) == 0 ? input->fallback.constant : NULL;
    for (size_t i = 0; i < input->width; i++) {
        values[i] = fallback ? fallback[i] : 0;
        FOR_EACH (const term, part, input->terms) {
            if (is_live(part) && !is_attached_term(input, part)) {
                values[i] += term_values(part)[i];
            }
        }
    }
    return FH_OK;
}

fh_status fh_read_input(fh_simulation *simulation, const char *input, double *values) {
    return BETWEEN_STEPS(simulation, read_input(simulation, input, values));
}
