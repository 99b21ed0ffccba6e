/* Initial conditions: the user's values, and the defaults of the states that they leave out. */
#include "state.h"

#include <string.h>

fh_status set_initial(target to, const double *values, const char *name, const fh_place *place) {
    port *state = to.port;
    instance *of = state->owner;
    if (!is_stopped(of->simulation) && of->stage >= INSTANCE_READY) {
        return fail(
            of->simulation, place,
            "%s is running already; an initial condition is for a stopped run or a new object",
            of->context.name);
    }
    if (!state->is_set) {
        state->initial = arena_take(&of->memory, state->width * state->items, sizeof(double));
        state->is_set = arena_take(&of->memory, state->items, sizeof(bool));
    }
    FH_TRY(check_memory(of->simulation, &of->memory));
    const size_t first = to.item == FH_NONE ? 0 : to.item;
    const size_t count = to.item == FH_NONE ? state->items : 1;
    if (of->simulation->stage == MODEL_LOADING && memchr(state->is_set + first, true, count)) {
        report(of->simulation, FH_LOG_WARNING, place,
               "[initial-value-twice] %s is given an initial value twice; this later one holds",
               name);
    }
    memcpy(state->initial + first * state->width, values, count * state->width * sizeof *values);
    memset(state->is_set + first, true, count);
    fall_back(of->simulation, MODEL_ASSEMBLED);
    return FH_OK;
}

bool host_is_set(fh_context *context, const fh_state *state, size_t item) {
    const port *found = port_of_member(instance_of(context), state);
    return found && found->is_set && item < found->items && found->is_set[item];
}

void fill_state(const port *state, bool takes_conditions) {
    for (size_t item = 0; item < state->items; item++) {
        const bool is_set = takes_conditions && state->is_set && state->is_set[item];
        const double *values =
            is_set ? state->initial + item * state->width : state->fallback.given;
        for (size_t i = 0; i < state->width; i++) {
            state->values[i * state->stride + item] = values ? values[i] : 0;
        }
    }
}
