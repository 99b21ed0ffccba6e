/* Which states take part, and the Jacobian between them. */
#include "modes.h"

#include <fhsim/names.h>

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Of the finite differences, as in the search for equilibrium: so small that no taut segment goes
 * slack, and no node leaves the seabed. */
static const double relative_change = 2e-12, least_change = 1e-7;

/* The acceleration that may be left, in m/s^2. A floater whose surge has a period of 200 s is then
 * within 10 cm of its equilibrium. */
static const double most_acceleration = 1e-4;

void *take(const study *of, size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) {
        fh_log(of->context, FH_LOG_ERROR, NULL, "out of memory for %zu items", count);
    }
    return block;
}

/* Moves `at` to the next name of a list, and gives its length, or 0 at the end. */
static size_t next_name(const char **at) {
    static const char separators[] = ", \t\r\n";
    *at += strspn(*at, separators);
    return strcspn(*at, separators);
}

static bool is_listed(const char *names, const char *name) {
    size_t length;
    for (const char *at = names ? names : ""; (length = next_name(&at)); at += length) {
        if (fh_is_name(at, length, name)) {
            return true;
        }
    }
    return false;
}

fh_status check_held_names(fh_context *context, const char *held) {
    size_t length;
    for (const char *at = held ? held : ""; (length = next_name(&at)); at += length) {
        char wanted[200] = "";
        fh_suggestion suggestion = {.wanted = strncat(wanted, at, length < 199 ? length : 199)};
        const fh_context *object;
        for (size_t i = 0;
             (object = fh_object_at(context, i)) && !fh_is_name(at, length, object->name); i++) {
            fh_suggest(&suggestion, object->name);
        }
        if (!object) {
            return fh_fail_at(context, "Hold", "Hold names '%s', which is no object%s", wanted,
                              suggestion.hint);
        }
    }
    return FH_OK;
}

static fh_state_role role_of(const fh_state_role *roles, size_t count, const fh_port *port,
                             size_t component) {
    for (const fh_state_role *each = roles; each < roles + count; each++) {
        if (each->state == port->member && each->kind != FH_STATE_ROLE_SETTLED &&
            component - each->first_component < each->component_count) {
            return *each;
        }
    }
    const char *member = port->field->connector ? strrchr(port->field->connector, '.') : NULL;
    if (member && strcmp(member, ".position") == 0) {
        return (fh_state_role){FH_STATE_ROLE_BODY, port->member, 0, port->width, 0};
    }
    return (fh_state_role){0};
}

static void note_states(study *of, const fh_port *port, fh_context *owner) {
    const size_t pairs = of->system->pair_count;
    const size_t first = (size_t)(port->values - of->system->states);
    if (first >= pairs && first < 2 * pairs) {
        return;
    }
    fh_state_role roles[FH_MAX_STATE_ROLES];
    const size_t count = fh_state_roles_of(owner, roles);
    for (size_t c = 0; c < port->width; c++) {
        const state_note note = {owner, port, c, role_of(roles, count, port, c)};
        for (size_t item = 0; item < port->items; item++) {
            const size_t state = first + c * port->stride + item;
            of->states[state] = of->states[state < pairs ? state + pairs : state] = note;
            of->free_count += state < pairs ? 2 : 1;
        }
    }
}

/* The state whose acceleration is furthest past what is allowed; or FH_NONE. */
static size_t find_unbalanced(const study *of) {
    const fh_sparse *slopes = &of->jacobian->matrix;
    const size_t pairs = of->system->pair_count;
    size_t worst = FH_NONE;
    double furthest = 0;
    for (size_t row = pairs; row < 2 * pairs; row++) {
        double rounding = 0;
        for (size_t i = slopes->starts[row]; i < slopes->starts[row + 1]; i++) {
            rounding += fabs(slopes->values[i] * of->system->states[slopes->columns[i]]);
        }
        const double excess =
            fabs(of->system->rates[row]) - most_acceleration - 100 * DBL_EPSILON * rounding;
        if (of->states[row].owner && excess > furthest) {
            furthest = excess;
            worst = row;
        }
    }
    return worst;
}

/* Whether the input is the velocity of an end, or a winch's speed, that no free body moves. */
static bool is_driven(const study *of, const fh_outline *outline, const fh_port *port) {
    bool found = port->field->kind == FH_FIELD_INPUT && port->field->rate_of && port->values &&
                 port->width <= 3;
    for (size_t i = 0; found && i < port->term_count; i++) {
        const fh_context *source = outline->tasks[port->terms[i].task]->object;
        for (size_t state = 0; found && state < of->order; state++) {
            found = of->states[state].owner != source || !of->states[state].role.kind;
        }
    }
    return found;
}

static void stop_drivers(const study *of, const fh_outline *outline, bool stops) {
    static const double zeros[3];
    for (size_t i = 0; i < outline->port_count; i++) {
        const fh_port *port = outline->ports[i];
        if (is_driven(of, outline, port)) {
            *(const double **)port->member = stops ? zeros : port->values;
        }
    }
}

/* In a steady tow the drivers' velocities are part of the equilibrium. In any other they count as
 * zero, as they did in the search for it. */
static fh_status differentiate(study *of, const fh_outline *outline) {
    const double now = fh_time(of->context);
    of->jacobian->relative_change = relative_change;
    FH_TRY(fh_system_jacobian_update(of->jacobian, now, least_change));
    if (find_unbalanced(of) == FH_NONE) {
        return FH_OK;
    }
    stop_drivers(of, outline, true);
    const fh_status status = fh_system_jacobian_update(of->jacobian, now, least_change);
    stop_drivers(of, outline, false);
    const size_t worst = status == FH_OK ? find_unbalanced(of) : FH_NONE;
    if (worst != FH_NONE) {
        const char *name = of->states[worst].owner->name;
        fh_refuse(of->context,
                  "[not-in-equilibrium] modes are small motions about an equilibrium, but '%s' "
                  "starts with an acceleration of %.3g; add <Equilibrium/> to <INITIALIZATION>, or "
                  "give Hold=\"%s\" here if it is held there",
                  name, fabs(of->system->rates[worst]), name);
    }
    return status;
}

/* Counts an entry of -J, or with `next` puts it in its place. */
static void add_entry(shifted *to, size_t *next, size_t row, size_t column, double value) {
    size_t *starts = to->pattern, *columns = starts + to->matrix.order + 1;
    if (row == column) {
        to->diagonal[row] = value;
    } else if (!next) {
        starts[row + 1]++;
    } else {
        columns[next[row]] = column;
        to->matrix.values[to->parts * next[row]++] = value;
    }
}

static void add_entries(const study *of, shifted *to, size_t *next, bool transposes) {
    const fh_sparse *slopes = &of->jacobian->matrix;
    const size_t pairs = of->system->pair_count;
    for (size_t row = 0; row < of->order; row++) {
        if (of->states[row].owner && row < pairs) {
            add_entry(to, next, transposes ? row + pairs : row, transposes ? row : row + pairs, -1);
        }
        for (size_t i = slopes->starts[row]; row >= pairs && i < slopes->starts[row + 1]; i++) {
            const size_t column = slopes->columns[i];
            if (of->states[row].owner && of->states[column].owner) {
                add_entry(to, next, transposes ? column : row, transposes ? row : column,
                          -slopes->values[i]);
            }
        }
    }
}

/* The transposed system is the complex one. */
static fh_status create_shifted(const study *of, shifted *made, bool transposes) {
    const size_t order = of->order, most = of->jacobian->matrix.starts[order] + 2 * order;
    made->parts = transposes ? 2 : 1;
    made->pattern = take(of, 2 * order + 1 + most, sizeof(size_t));
    made->diagonal = made->pattern ? take(of, order + made->parts * most, sizeof(double)) : NULL;
    if (!made->diagonal) {
        return FH_FAIL;
    }
    size_t *starts = made->pattern, *columns = starts + order + 1, *next = columns + most;
    made->matrix = (fh_sparse){order, starts, columns, made->diagonal + order};
    add_entries(of, made, NULL, transposes);
    for (size_t row = 0; row < order; row++) {
        starts[row + 1] += starts[row] + 1;
        columns[starts[row]] = row;
        next[row] = starts[row] + 1;
    }
    add_entries(of, made, next, transposes);
    made->lu = fh_lu_create(of->context, &made->matrix, transposes ? FH_LU_COMPLEX : 0);
    return made->lu ? FH_OK : FH_FAIL;
}

fh_status factor_shifted(const study *of, shifted *system, double complex shift) {
    for (size_t row = 0; row < of->order; row++) {
        double *entry = system->matrix.values + system->parts * system->matrix.starts[row];
        entry[system->parts - 1] = cimag(shift);
        entry[0] = creal(shift) + system->diagonal[row];
    }
    const fh_status status = fh_lu_factor(system->lu);
    if (status == FH_RETRY) {
        return fh_fail(of->context, "the linearised model is singular, or not finite");
    }
    return status;
}

fh_status linearise_model(study *of, const char *held) {
    const fh_outline *outline = fh_outline_of(of->context);
    of->order = of->system->continuous_count;
    of->states = outline ? take(of, of->order, sizeof *of->states) : NULL;
    if (!of->states) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < outline->port_count; i++) {
        const fh_port *port = outline->ports[i];
        fh_context *owner = outline->tasks[port->task]->object;
        if (port->field->kind == FH_FIELD_STATE && port->items > 0 &&
            !is_listed(held, owner->name)) {
            note_states(of, port, owner);
        }
    }
    if (of->free_count > MOST_STATES) {
        return fh_fail(of->context,
                       "the model has %zu states, and the limit is %d; use fewer segments, or "
                       "leave objects out with Hold",
                       of->free_count, MOST_STATES);
    }
    FH_TRY(fh_system_jacobian_create(of->context, &of->jacobian));
    FH_TRY(differentiate(of, outline));
    FH_TRY(create_shifted(of, &of->right, false));
    return create_shifted(of, &of->left, true);
}

void release_model(study *of) {
    shifted *const systems[] = {&of->right, &of->left};
    for (size_t i = 0; i < FH_LENGTH(systems); i++) {
        fh_lu_destroy(systems[i]->lu);
        free(systems[i]->pattern);
        free(systems[i]->diagonal);
    }
    fh_system_jacobian_destroy(of->jacobian);
    free(of->states);
}
