/* <InitialCondition>: a state by its name, and its values as text or as numbers. */
#include "builder.h"

#include <math.h>

static fh_status set_from_text(fh_simulation *simulation, const fh_attribute *written) {
    target state;
    FH_TRY(need_port(simulation, whole(written->name), STATES, written, &state));
    SCOPED arena memory = {0};
    fh_problem problem;
    const double *values = read_vector(&memory, written->formula, size_of(state), &problem);
    return values ? set_initial(state, values, written->name, &written->place)
                  : fail_on(simulation, written, "%s", problem.text);
}

fh_status fh_set_initial(fh_simulation *simulation, const fh_attribute *condition) {
    return call_with_attribute(simulation, set_from_text, condition);
}

static fh_status set_from_values(fh_simulation *simulation, const fh_attribute *about,
                                 const double *values, size_t count) {
    target state;
    FH_TRY(need_port(simulation, whole(about->name), STATES, about, &state));
    if (count != size_of(state) || !values) {
        return fail(simulation, &about->place, "the state %s holds %zu number%s, not %zu",
                    about->name, size_of(state), size_of(state) == 1 ? "" : "s",
                    values ? count : 0);
    }
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            return fail(simulation, &about->place, "the initial value of %s[%zu] is not finite",
                        about->name, i);
        }
    }
    return set_initial(state, values, about->name, &about->place);
}

fh_status fh_set_initial_values(fh_simulation *simulation, const char *state, const double *values,
                                size_t count, const fh_place *place) {
    const fh_attribute about = {
        .name = state ? state : "", .text = "...", .place = place ? *place : (fh_place){0}};
    return BETWEEN_STEPS(simulation, set_from_values(simulation, &about, values, count));
}
