/* A body's part in a group that shares mass.
 *
 * Each body puts its own mass and load, in its axes of the group, on a channel, with its loads on
 * the others. Each then solves the group's whole equation, so none is the others' master. */
#include "parts.h"

#include <fhsim/bus.h>

#include <string.h>

/* On the channel: six loads for each body, and then a mass for each. */
static size_t mass_place(const fh_group *group, size_t index) {
    return 6 * group->count + 36 * index;
}

fh_status fh_declare_group_ports(fh_context *context, body_work *work) {
    const fh_field ports[] = {
        FH_OUTPUT(body_work, share, "GroupShare", "", "Its mass and loads, for its group",
                  .flags = FH_HIDDEN, .reads = "Loads"),
        FH_INPUT(body_work, shared, "GroupSum", "", "Those of its whole group",
                 .flags = FH_HIDDEN | FH_SUMMED | FH_OPTIONAL)};
    FH_TRY(fh_declare(context, &ports[0], &work->share));
    return fh_declare(context, &ports[1], &work->shared);
}

fh_status fh_body_join_group(fh_context *context, fh_group *group) {
    body_work *work = ((const fh_body *)context->self)->work;
    if (work->group || group->count > FH_MOST_GROUP_BODIES || group->index >= group->count) {
        return fh_fail(
            context,
            "its plugin joins a second group, or one that has over %d bodies or no place for it",
            FH_MOST_GROUP_BODIES);
    }
    const size_t order = 6 * group->count, width = mass_place(group, group->count),
                 length = strlen(group->name) + 1;
    char *name = fh_allocate(context, length, 1);
    work->group_equation = fh_allocate(context, order * (order + 1), sizeof(double));
    if (!name || !work->group_equation) {
        return FH_FAIL;
    }
    group->name = memcpy(name, group->name, length);
    work->group = group;
    FH_TRY(fh_resize(context, &work->share, width, 1));
    FH_TRY(fh_resize(context, &work->shared, width, 1));
    FH_TRY(fh_join_channel(context, &work->share, name));
    return fh_join_channel(context, &work->shared, name);
}

const char *fh_body_group(fh_context *context, size_t *index, size_t *count) {
    const fh_group *group = ((const fh_body *)context->self)->work->group;
    if (!group) {
        return NULL;
    }
    *index = group->index;
    *count = group->count;
    return group->name;
}

fh_status fh_check_group(fh_context *context, const fh_group *group) {
    bool is_present[FH_MOST_GROUP_BODIES] = {false};
    fh_context *other;
    for (size_t i = 0; (other = fh_object_at(context, i)); i++) {
        const fh_condensed *table = fh_extension_of(other, FH_CONDENSED);
        size_t index = 0, count = 0;
        const char *name = table && table->size > offsetof(fh_condensed, group) && table->group
                               ? table->group(other, &index, &count)
                               : NULL;
        if (!name || strcmp(name, group->name) != 0 || index >= group->count) {
            continue;
        }
        if (index == group->index && other != context) {
            return fh_fail(context,
                           "both it and %s are body %zu of %s; give each its own number, and a "
                           "second set of such bodies its own copy of the files",
                           other->name, index + 1, name);
        }
        is_present[index] = true;
    }
    size_t first = 0, absent = 0;
    while (first < group->index && !is_present[first]) {
        first++;
    }
    while (absent < group->count && is_present[absent]) {
        absent++;
    }
    if (absent < group->count && first == group->index) {
        fh_warn(
            context,
            "[absent-body] the model has no body %zu of %s, so that body is taken to be held fixed",
            absent + 1, group->name);
    }
    return FH_OK;
}

/* The same axes, seen from their own point and directions. */
static fh_axes inverse_of(const fh_axes *axes) {
    return (fh_axes){fh_transposed(axes->rotation),
                     fh_scaled(-1, fh_apply(axes->rotation, axes->arm))};
}

void fh_tell_group(const body_work *work) {
    const fh_group *group = work->group;
    const fh_axes back = inverse_of(&group->axes);
    fh_mat6 mass = {0};
    fh_add_matrix_from_axes(&back, &work->dynamics.mass, &mass);
    fh_mat6_to(work->share + mass_place(group, group->index), &mass);
    memcpy(work->share, group->loads, 6 * group->count * sizeof(double));
    fh_vec6_to(work->share + 6 * group->index, fh_load_from_axes(&back, work->dynamics.load));
}

/* Each row ends with its load. This body's come last, so that elimination alone solves for them. A
 * body that the model lacks has no mass on the channel, and is left out. Gives the number of rows.
 */
static size_t fill_equation(const body_work *work, double *rows) {
    const fh_group *group = work->group;
    size_t bodies[FH_MOST_GROUP_BODIES], count = 0;
    for (size_t i = 1; i <= group->count; i++) {
        const size_t body = (group->index + i) % group->count;
        if (body == group->index || work->shared[mass_place(group, body)] != 0) {
            bodies[count++] = body;
        }
    }
    for (size_t row = 0; row < 6 * count; row++) {
        const size_t body = bodies[row / 6], mode = 6 * body + row % 6;
        for (size_t i = 0; i < count; i++, rows += 6) {
            const double *own = work->shared + mass_place(group, body) + 6 * (row % 6);
            memcpy(rows,
                   bodies[i] == body ? own : group->mass + 6 * (mode * group->count + bodies[i]),
                   6 * sizeof(double));
        }
        *rows++ = work->shared[mode];
    }
    return 6 * count;
}

fh_vec6 fh_solve_group(const body_work *work) {
    double *rows = work->group_equation;
    const size_t order = fill_equation(work, rows), stride = order + 1, own = order - 6;
    for (size_t k = 0; k < own; k++) {
        const double *pivots = rows + k * stride, inverse = 1 / pivots[k];
        for (double *row = rows + (k + 1) * stride; row < rows + order * stride; row += stride) {
            const double ratio = row[k] * inverse;
            for (size_t column = k + 1; column <= order; column++) {
                row[column] -= ratio * pivots[column];
            }
        }
    }
    double mass[36], load[6];
    for (size_t i = 0; i < 6; i++) {
        memcpy(mass + 6 * i, rows + (own + i) * stride + own, 6 * sizeof(double));
        load[i] = rows[(own + i) * stride + order];
    }
    const fh_mat6 left = fh_mat6_from(mass);
    const fh_axes back = inverse_of(&work->group->axes);
    return fh_acceleration_in_axes(&back, fh_mat6_solve(&left, fh_vec6_from(load)));
}

/* A row of the others' equations gains the shared mass times this body's change from its
 * evaluation. */
void fh_condense_group(const body_work *work, fh_condensate *into) {
    const fh_group *group = work->group;
    const size_t order = 6 * group->count;
    for (size_t row = 0; row < order; row++) {
        fh_vec6 entries = fh_vec6_from(group->mass + row * order + 6 * group->index);
        if (group->step_matrix) {
            entries = fh_vec6_plus(entries, 1, fh_vec6_from(group->step_matrix + 6 * row));
        }
        entries = fh_load_from_axes(&group->axes, entries);
        fh_vec6_to(into->group_matrix + 6 * row, entries);
        into->group_load[row] = fh_dot(entries.linear, work->beyond.linear) +
                                fh_dot(entries.angular, work->beyond.angular) +
                                (group->step_loads ? group->step_loads[row] : 0);
    }
    for (size_t row = 0; row < 6; row++) {
        double unit[6] = {0};
        unit[row] = 1;
        fh_vec6_to(into->group_motion + 6 * row,
                   fh_load_from_axes(&group->axes, fh_vec6_from(unit)));
    }
}
