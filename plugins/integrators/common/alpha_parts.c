/* What the generalized-alpha method needs to know of each object, and its memory. */
#include "alpha.h"

#include <fhsim/mechanics/structure.h>

#include <stdlib.h>

static size_t padded(size_t count) {
    return (count + FH_PADDING - 1) / FH_PADDING * FH_PADDING;
}

static void widen(state_range *range, const fh_signal *signal) {
    size_t end = signal->offset + (signal->width - 1) * signal->stride + 1;
    end = signal->stride > 1 ? padded(end) : end;
    range->first = range->end == 0 || signal->offset < range->first ? signal->offset : range->first;
    range->end = end > range->end ? end : range->end;
}

static void find_states(fh_context *context, alpha *self, const fh_part *from, alpha_part *to) {
    const fh_system *system = self->stepper->system;
    for (size_t i = from->first_signal; i < from->end_signal; i++) {
        const fh_signal *signal = fh_signal_at(context, i);
        if (signal->offset < system->pair_count || signal->offset >= system->continuous_count) {
            continue;
        }
        const bool is_velocity = signal->offset < 2 * system->pair_count;
        widen(is_velocity ? &to->velocities : &to->others, signal);
        to->node_count += is_velocity && from->meshed;
        if (is_velocity && signal->stride == 1) {
            self->vector_ends[signal->offset] = signal->offset + signal->width;
        }
    }
}

/* No error counts against a memory's range, so this only saves time. */
static void leave_out_memories(const alpha *self, fh_context *object, alpha_part *to) {
    fh_state_role roles[FH_MAX_STATE_ROLES];
    const size_t count = fh_state_roles_of(object, roles);
    to->weighed = to->others;
    for (const fh_state_role *role = roles; role < roles + count; role++) {
        if (role->kind != FH_STATE_ROLE_MEMORY) {
            continue;
        }
        const size_t first =
            (size_t)(role->state->value - self->stepper->system->states) + role->first_component;
        if (first == to->weighed.first) {
            to->weighed.first += role->component_count;
        } else if (first + role->component_count == to->weighed.end) {
            to->weighed.end = first;
        }
    }
}

/* An element that keeps nothing has its one `force` kept for it. */
static void count_kept(const member *of, alpha_part *to) {
    if (of->table.count_kept) {
        to->kept_count = padded(of->table.count_kept(of->object, &to->force_count));
    } else if (is_element(of)) {
        to->kept_count = FH_PADDING;
        to->force_count = 1;
    }
}

/* The tasks come after those that they need, so one pass finds all that depend on an element. */
static void find_readers(alpha *self, const fh_outline *outline, bool *reads) {
    for (size_t i = 0; i < outline->task_count; i++) {
        const fh_task *task = outline->tasks[i];
        const member *owner = &self->joints.members[task->object_index];
        reads[i] = is_element(owner) && !task->is_input;
        for (size_t k = 0; k < task->need_count; k++) {
            reads[i] |= reads[task->needs[k]];
        }
        self->reads_elements |= reads[i] && task->gives_rates && !is_implicit(owner);
    }
}

static bool may_be_block(const alpha *self, size_t object) {
    const alpha_part *part = &self->parts[object];
    const size_t order = part->others.end - part->others.first;
    return !is_implicit(&self->joints.members[object]) && part->velocities.end == 0 && order > 0 &&
           order <= MOST_BLOCK_STATES;
}

/* Lists, for each object that may be a stiff block, its own tasks that lead to its rates. */
static void find_own_tasks(alpha *self, const fh_outline *outline, bool *is_own) {
    for (size_t i = outline->task_count; i-- > 0;) {
        const fh_task *task = outline->tasks[i];
        is_own[i] |= task->gives_rates && may_be_block(self, task->object_index);
        for (size_t k = 0; is_own[i] && k < task->need_count; k++) {
            const fh_task *need = outline->tasks[task->needs[k]];
            is_own[task->needs[k]] |= !need->is_input && need->object == task->object;
        }
        is_own[i] &= task->call != NULL;
        self->parts[task->object_index].end_task += is_own[i];
    }
    size_t first = 0;
    for (alpha_part *part = self->parts; part < self->parts + self->joints.member_count; part++) {
        part->first_task = first;
        first += part->end_task;
        part->end_task = part->first_task;
    }
    for (size_t i = 0; i < outline->task_count; i++) {
        if (is_own[i]) {
            self->own_tasks[self->parts[outline->tasks[i]->object_index].end_task++] =
                outline->tasks[i];
        }
    }
}

static fh_status follow_wiring(fh_context *context, alpha *self) {
    const fh_outline *outline = fh_outline_of(context);
    if (!outline) {
        return FH_FAIL;
    }
    size_t lasting = 0;
    for (size_t i = 0; i < self->joints.member_count; i++) {
        self->parts[i].first_lasting = lasting;
        lasting += may_be_block(self, i) ? MOST_BLOCK_STATES : 0;
    }
    self->lasting = fh_reserve(context, &self->buffers[5], lasting, sizeof(double));
    self->own_tasks =
        fh_reserve(context, &self->buffers[6], outline->task_count, sizeof(fh_task *));
    if (!self->lasting || !self->own_tasks) {
        return FH_FAIL;
    }
    bool *marks = calloc(2 * outline->task_count + 1, sizeof *marks);
    if (!marks) {
        return fh_fail(context, "there is not enough memory to follow the model's wiring");
    }
    find_readers(self, outline, marks);
    find_own_tasks(self, outline, marks + outline->task_count);
    free(marks);
    return FH_OK;
}

/* Gives whether the one that was not netted now is. */
static bool share_netting(alpha *self, const member *one, const member *other) {
    alpha_part *first = &self->parts[one->object_index],
               *second = &self->parts[other->object_index];
    if (is_netted(first) == is_netted(second)) {
        return false;
    }
    (is_netted(first) ? second : first)->scheme = NETTED_SCHEME;
    return true;
}

/* A net is a mesh that is solved but has no forces to follow. What is solved together needs the
 * same gains, so the mark spreads over joints and groups until it has reached all that are joined.
 */
static void choose_schemes(alpha *self) {
    const member *const first = self->joints.members, *const end =
                                                          first + self->joints.member_count;
    for (const member *each = first; each < end; each++) {
        alpha_part *part = &self->parts[each->object_index];
        part->scheme = is_implicit(each) ? USUAL_SCHEME : EXPLICIT_SCHEME;
        if (is_element(each) && part->node_count > 0 && part->force_count == 0) {
            part->scheme = NET_SCHEME;
            self->has_nets = true;
        }
    }
    for (bool has_spread = self->has_nets; has_spread;) {
        has_spread = false;
        for (const member *each = first; each < end; each++) {
            for (size_t i = 0; i < each->joint_count; i++) {
                has_spread |=
                    each->joints[i].body && share_netting(self, each, each->joints[i].body);
            }
            for (size_t i = 0; i < each->group_count; i++) {
                has_spread |= each->partners[i] && share_netting(self, each, each->partners[i]);
            }
        }
    }
}

static fh_status allocate_arrays(fh_context *context, alpha *self) {
    /* The arrays that begin at the first velocity overlap where the positions would be. */
    const fh_system *system = self->stepper->system;
    const size_t count = system->continuous_count, used = count - system->pair_count;
    double *numbers = fh_reserve(
        context, &self->buffers[4],
        2 * count + 4 * used + 4 * self->kept_count + (self->has_nets ? count : 0), sizeof(double));
    if (!numbers) {
        return FH_FAIL;
    }
    double *rates = numbers + count + used;
    self->arrays = (alpha_arrays){system,       numbers,          numbers + count, rates,
                                  rates + used, rates + 2 * used, rates + 3 * used};
    self->keeping = numbers + 2 * count + 4 * used;
    self->kept = self->keeping + self->kept_count;
    self->earlier = self->kept + self->kept_count;
    self->shown = self->earlier + self->kept_count;
    self->net_guesses = self->shown + self->kept_count;
    return FH_OK;
}

fh_status alpha_find_parts(fh_context *context, alpha *self) {
    const size_t count = self->joints.member_count;
    self->parts = fh_reserve(context, &self->buffers[0], count, sizeof *self->parts);
    self->scales = fh_reserve(context, &self->buffers[1], count, sizeof *self->scales);
    self->outcomes = fh_reserve(context, &self->buffers[2], FH_MAX_SHARES, sizeof *self->outcomes);
    self->vector_ends = fh_reserve(context, &self->buffers[3],
                                   self->stepper->system->continuous_count, sizeof(size_t));
    if (!self->parts || !self->scales || !self->outcomes || !self->vector_ends) {
        return FH_FAIL;
    }
    size_t object = 0;
    for (fh_part each = {0}; fh_next_part(context, &each); object++) {
        alpha_part *part = &self->parts[object];
        find_states(context, self, &each, part);
        leave_out_memories(self, each.object, part);
        count_kept(&self->joints.members[object], part);
        self->has_locks |= end_width(&self->joints.members[object]) == 6;
        part->first_kept = self->kept_count;
        self->kept_count += part->kept_count;
        part->scales = &self->scales[object];
        part->scales->low_force = INFINITY;
    }
    choose_schemes(self);
    alpha_set_shares(self);
    FH_TRY(follow_wiring(context, self));
    return allocate_arrays(context, self);
}
