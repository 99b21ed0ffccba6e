/* One aligned array: positions, velocities, other continuous states, discrete states. */
#include "state.h"

#include <stdio.h>
#include <string.h>

typedef enum part { POSITIONS, VELOCITIES, OTHERS, DISCRETE, NO_PART } part;

static size_t padded(size_t count) {
    return (count + FH_PADDING - 1) / FH_PADDING * FH_PADDING;
}

static part part_of(const port *state) {
    if (state->field->kind != FH_FIELD_STATE) {
        return state->field->kind == FH_FIELD_DISCRETE ? DISCRETE : NO_PART;
    }
    if (!state->partner) {
        return OTHERS;
    }
    return state->field->rate_of ? VELOCITIES : POSITIONS;
}

/* Gives each state of a part its offset, from `start`, and returns the part's padded end. */
static size_t place_part(fh_simulation *simulation, part wanted, size_t start) {
    size_t next = start;
    FOR_EACH (port, state, simulation->ports) {
        if (part_of(state) == wanted) {
            const bool is_repeated = state->field->flags & FH_REPEATED;
            state->stride = is_repeated ? padded(state->items) : 1;
            state->offset = is_repeated ? padded(next) : next;
            next = state->offset + state->width * state->stride;
        }
    }
    return padded(next);
}

static void move_states(instance *object, fh_system *system) {
    FOR_EACH (port, state, object->ports) {
        if (!is_state(state)) {
            continue;
        }
        if (part_of(state) == VELOCITIES) {
            state->stride = state->partner->stride;
            state->offset = system->pair_count + state->partner->offset;
        }
        double *values = system->states + state->offset;
        if (object->stage >= INSTANCE_PLACED) {
            memcpy(values, state->values, state->width * state->stride * sizeof *values);
        }
        state->values = values;
        const bool has_rate = state->field->kind == FH_FIELD_STATE;
        *(fh_state *)state->member =
            (fh_state){values, has_rate ? system->rates + state->offset : NULL, state->stride};
        system->unpadded_count += has_rate ? state->width * state->items : 0;
    }
    if (object->stage < INSTANCE_PLACED) {
        object->stage = INSTANCE_PLACED;
    }
}

fh_status lay_out_states(fh_simulation *simulation) {
    fh_system system = {.size = sizeof system};
    system.pair_count = place_part(simulation, POSITIONS, 0);
    system.continuous_count = place_part(simulation, OTHERS, 2 * system.pair_count);
    system.total_count = place_part(simulation, DISCRETE, system.continuous_count);

    /* A spare run at the end lets a vector loop read one load past the last state. */
    arena memory = {0};
    system.states = arena_take_padded(&memory, system.total_count + FH_PADDING, sizeof(double));
    system.rates = arena_take_padded(&memory, system.continuous_count + FH_PADDING, sizeof(double));
    double *spare = arena_take_padded(&memory, system.total_count, sizeof(double));
    if (!system.states || !system.rates || !spare) {
        arena_free(&memory);
        return fail(simulation, NULL, "out of memory for %zu states", simulation->state_count);
    }
    FOR_EACH (instance, object, simulation->live) {
        move_states(object, &system);
    }
    arena_free(&simulation->vector_memory);
    simulation->vector_memory = memory;
    simulation->system = system;
    simulation->spare = spare;
    return FH_OK;
}

static fh_status check_state(const port *state, const char *remedy) {
    for (size_t i = 0; is_state(state) && i < state->width * state->stride; i++) {
        if (!isfinite(state->values[i])) {
            char item[32] = "";
            if (state->field->flags & FH_REPEATED) {
                snprintf(item, sizeof item, "_%zu", i % state->stride);
            }
            return fail_in(state->owner, "the state %s%s[%zu] is not finite; %s",
                           state->field->name, item, i / state->stride, remedy);
        }
    }
    return FH_OK;
}

fh_status check_states_finite(fh_simulation *simulation, const char *remedy) {
    /* Zero times anything finite is zero. Separate sums let the compiler use vectors. */
    const fh_system *system = &simulation->system;
    double sums[FH_PADDING] = {0};
    for (size_t i = 0; i < system->total_count; i += FH_PADDING) {
        for (size_t lane = 0; lane < FH_PADDING; lane++) {
            sums[lane] += 0 * system->states[i + lane];
        }
    }
    double sum = 0;
    for (size_t lane = 0; lane < FH_PADDING; lane++) {
        sum += sums[lane];
    }
    for (size_t i = 0; sum != 0 && i < simulation->ports.count; i++) {
        FH_TRY(check_state(simulation->ports.items[i], remedy));
    }
    return FH_OK;
}
