/* The host's changes to a model's numbers: constant inputs, states and tunable parameters.
 *
 * What is set while the run is stopped counts as if the scenario said so. What is set during a run
 * holds until the run is reset. */
#include "../states/states.h"
#include "builder.h"

#include <math.h>

/* The numbers that a host gives for one name. */
typedef struct new_values {
    const char *name;
    const double *values;
    size_t count;
} new_values;

static fh_status check_values(fh_simulation *simulation, new_values given, size_t wanted) {
    if (given.count != wanted || !given.values) {
        return fail(simulation, NULL, "%s takes %zu number%s, not %zu", given.name, wanted,
                    wanted == 1 ? "" : "s", given.values ? given.count : 0);
    }
    for (size_t i = 0; i < given.count; i++) {
        if (!isfinite(given.values[i])) {
            return fail(simulation, NULL, "%s takes finite numbers only", given.name);
        }
    }
    return FH_OK;
}

/* The constant among an input's terms, or else its default; or null. */
static term *constant_of(port *input) {
    FOR_EACH (term, part, input->terms) {
        if (is_live(part) && part->constant) {
            return part;
        }
    }
    return count_terms(input) == 0 && input->fallback.given ? &input->fallback : NULL;
}

static fh_status set_input(port *input, new_values given) {
    fh_simulation *simulation = input->owner->simulation;
    term *held = constant_of(input);
    if (!held) {
        return fail(simulation, NULL,
                    "%s cannot be set: only an input that was given a constant can", given.name);
    }
    FH_TRY(check_values(simulation, given, input->width));
    held->is_driven = true;
    memmove(held->constant, given.values, given.count * sizeof(double));
    simulation->stride.changed = true;
    if (is_stopped(simulation)) {
        memcpy(held->given, held->constant, given.count * sizeof(double));
        fall_back(simulation, MODEL_ASSEMBLED);
    }
    return FH_OK;
}

static fh_status set_state(target state, new_values given) {
    instance *owner = state.port->owner;
    fh_simulation *simulation = owner->simulation;
    FH_TRY(check_values(simulation, given, size_of(state)));
    if (is_stopped(simulation) && will_resume(simulation)) {
        return fail(simulation, NULL,
                    "the next run begins from saved states, which would overrule %s; start it "
                    "first, and pause it if need be",
                    given.name);
    }
    if (is_stopped(simulation)) {
        return set_initial(state, given.values, given.name, NULL);
    }
    FH_TRY(bring_current(simulation));
    for (size_t i = 0; i < given.count; i++) {
        *number_at(state, i) = given.values[i];
    }
    return take_jump(owner);
}

/* If the object or the integrator refuses the new values, the old ones come back. */
static fh_status try_values(tunable *of, new_values given) {
    memcpy(of->before, of->values, of->count * sizeof(double));
    for (size_t i = 0; i < of->count; i++) {
        of->values[i] = given.values[given.count == 1 ? 0 : i];
    }
    if (prepare_again(of->owner) == FH_OK && take_jump(of->owner) == FH_OK) {
        return FH_OK;
    }
    memcpy(of->values, of->before, of->count * sizeof(double));
    prepare_again(of->owner);
    return FH_FAIL;
}

static fh_status set_parameter(tunable *of, new_values given) {
    fh_simulation *simulation = of->owner->simulation;
    fh_problem problem;
    if (of->count == 0) {
        return fail(simulation, NULL, "%s cannot be set, since the scenario leaves it out",
                    given.name);
    }
    /* One number serves all channels of a block, as it does in a scenario. */
    const bool is_for_all = given.count == 1 && of->field->kind == FH_FIELD_MATRIX;
    FH_TRY(check_values(simulation, given, is_for_all ? 1 : of->count));
    if (!in_range(of->field, given.values, given.count, &problem)) {
        return fail(simulation, NULL, "%s: %s", given.name, problem.text);
    }
    if (!is_stopped(simulation)) {
        FH_TRY(bring_current(simulation));
    }
    FH_TRY(try_values(of, given));
    if (is_stopped(simulation)) {
        memcpy(of->given, of->values, of->count * sizeof(double));
        of->overrules_files = true;
    }
    return FH_OK;
}

fh_status set_named(fh_simulation *simulation, const char *name, const double *values,
                    size_t count) {
    const new_values given = {name, values, count};
    span member = whole(name);
    fh_context *object = find_object(simulation, take_item(&member, '.'));
    port *input = object && member.text ? find_port(object, member, INPUTS).port : NULL;
    if (input) {
        return set_input(input, given);
    }
    if (!simulation->abilities.resumes) {
        return fail(simulation, NULL, "%s cannot be set while a recording plays", name);
    }
    tunable *parameter = find_tunable(simulation, whole(name));
    if (parameter) {
        return set_parameter(parameter, given);
    }
    if (object && member.text && !find_port(object, member, STATES).port &&
        has_parameter(object, member)) {
        return fail(simulation, NULL,
                    "%s is a parameter that is not tunable; change it in the scenario or with -D",
                    name);
    }
    target state;
    FH_TRY(need_port(simulation, whole(name), INPUTS | STATES, NULL, &state));
    return set_state(state, given);
}

fh_status fh_set(fh_simulation *simulation, const char *name, const double *values, size_t count) {
    return BETWEEN_STEPS(simulation, set_named(simulation, name ? name : "", values, count));
}

static fh_status set_named_input(fh_simulation *simulation, new_values given) {
    target input;
    FH_TRY(need_port(simulation, whole(given.name), INPUTS, NULL, &input));
    return set_input(input.port, given);
}

fh_status fh_set_input(fh_simulation *simulation, const char *input, const double *values,
                       size_t count) {
    const new_values given = {input ? input : "", values, count};
    return BETWEEN_STEPS(simulation, set_named_input(simulation, given));
}
