/* Finds what is joined to what. */
#include "joints.h"

#include <fhsim/outline.h>

#include <stdlib.h>
#include <string.h>

/* Counts the member's joints and unknowns, and gives how many numbers it needs. */
static size_t size_member(member *self) {
    while (self->table.joint && self->table.joint(self->object, self->joint_count)) {
        self->joint_count++;
    }
    if (self->table.ends_rotate && self->table.ends_rotate(self->object)) {
        self->table.unknowns_per_end = 6;
    }
    const size_t count = self->unknowns =
        is_body(self) ? self->table.freedoms : end_width(self) * self->joint_count;
    if (is_body(self) && self->table.group) {
        self->group = self->table.group(self->object, &self->group_index, &self->group_count);
    }
    const size_t of_group = self->group ? 6 * (count + self->group_count * (count + 1)) : 0;
    return count * (count + 2 + (is_body(self) ? 3 * self->joint_count + 3 : 0)) + of_group;
}

static member member_for(fh_context *object) {
    member made = {.object = object};
    const fh_condensed *offered = fh_extension_of(object, FH_CONDENSED);
    if (offered) {
        memcpy(&made.table, offered,
               offered->size < sizeof *offered ? offered->size : sizeof *offered);
    }
    if (made.table.count_own_joints) {
        made.own_joint_count = made.table.count_own_joints(object);
    }
    return made;
}

/* `is_explicit` is null, or marks the objects whose offer is to be passed over. */
static fh_status list_members(fh_context *context, joints *self, const bool *is_explicit,
                              size_t *joint_count) {
    *joint_count = 0;
    for (self->member_count = 0; fh_object_at(context, self->member_count);) {
        self->member_count++;
    }
    self->all_count = self->member_count;
    for (size_t i = 0; i < self->member_count; i++) {
        self->all_count += member_for(fh_object_at(context, i)).own_joint_count;
    }
    self->members = fh_reserve(context, &self->buffers[0], self->all_count, sizeof(member));
    if (!self->members) {
        return FH_FAIL;
    }
    size_t number_count = 0;
    size_t places = 0;
    for (size_t i = 0; i < self->all_count; i++) {
        member *each = &self->members[i];
        if (i >= self->member_count) {
            each->table.freedoms = 3;
        } else if (is_explicit && is_explicit[i]) {
            each->object = fh_object_at(context, i);
        } else {
            *each = member_for(fh_object_at(context, i));
        }
        each->object_index = i;
        number_count += size_member(each);
        self->has_finishers |= each->table.finish != NULL;
        *joint_count += each->joint_count;
        places += place_count(each);
    }

    double *numbers = fh_reserve(context, &self->buffers[1], number_count, sizeof(double));
    size_t *place = fh_reserve(context, &self->buffers[2], places, sizeof(size_t));
    /* The second half is for sorting. */
    joint *next = fh_reserve(context, &self->buffers[3], 2 * *joint_count, sizeof(joint));
    if (!numbers || !place || !next) {
        return FH_FAIL;
    }
    static const double as_itself[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    member *own_joint = self->members + self->member_count;
    for (member *each = self->members; each < self->members + self->all_count; each++) {
        const size_t count = each->unknowns;
        each->changes = numbers;
        each->condensate = (fh_condensate){.size = sizeof(fh_condensate),
                                           .is_joined = is_body(each),
                                           .load = numbers + count,
                                           .matrix = numbers + 2 * count};
        numbers += count * (count + 2);
        if (each->group) {
            each->condensate.group_motion = numbers;
            each->condensate.group_matrix = numbers + 6 * count;
            each->condensate.group_load = numbers + 6 * count * (1 + each->group_count);
            numbers = each->condensate.group_load + 6 * each->group_count;
        }
        if (is_body(each)) {
            each->condensate.angular_motion = numbers;
            numbers += 3 * count;
            each->condensate.motions = numbers;
        }
        each->joints = next;
        each->places = place;
        place += place_count(each);
        for (size_t i = 0; i < each->joint_count; i++, next++) {
            next->name = each->table.joint(each->object, i);
            if (is_body(each)) {
                next->body = each;
                next->motion = numbers;
                numbers += 3 * count;
            } else if (i < each->own_joint_count) {
                own_joint->object_index = each->object_index;
                next->body = own_joint++;
                next->motion = as_itself;
            }
        }
    }
    return FH_OK;
}

static int compare_names(const void *first, const void *second) {
    const uintptr_t one = (uintptr_t)((const joint *)first)->name;
    const uintptr_t other = (uintptr_t)((const joint *)second)->name;
    return (one > other) - (one < other);
}

/* Gives each end the body's joint of the same name. */
static void match_ends(joints *self, size_t joint_count) {
    joint *all = self->buffers[3].memory;
    joint *sorted = all + joint_count;
    size_t count = 0;
    for (size_t i = 0; i < joint_count; i++) {
        if (all[i].body) {
            sorted[count++] = all[i];
        }
    }
    qsort(sorted, count, sizeof(joint), compare_names);
    for (member *each = self->members; each < self->members + self->member_count; each++) {
        for (size_t i = 0; i < each->joint_count; i++) {
            const joint *found =
                bsearch(&each->joints[i], sorted, count, sizeof(joint), compare_names);
            if (found) {
                each->joints[i] = *found;
                each->condensate.is_joined = true;
            }
        }
    }
}

/* Marks each body that the task reads, through any others, and that holds no end of `element`. */
static void mark_movers(const joints *self, const fh_outline *outline, const member *element,
                        size_t task, size_t *visited_for, bool *is_explicit) {
    const size_t visitor = (size_t)(element - self->members) + 1;
    if (visited_for[task] == visitor) {
        return;
    }
    visited_for[task] = visitor;
    const fh_task *own = outline->tasks[task];
    const member *owner = &self->members[own->object_index];
    is_explicit[own->object_index] |= is_body(owner) && !has_end_on(element, owner);
    for (size_t i = 0; i < own->need_count; i++) {
        mark_movers(self, outline, element, own->needs[i], visited_for, is_explicit);
    }
}

/* An end that is wired port by port does not learn of its body's correction, and would be stretched
 * by it. So such a body is stepped explicitly, which corrects no position. */
static fh_status join_members(fh_context *context, joints *self, const bool *is_held) {
    size_t joint_count = 0;
    FH_TRY(list_members(context, self, NULL, &joint_count));
    match_ends(self, joint_count);
    const fh_outline *outline = fh_outline_of(context);
    if (!outline) {
        return FH_FAIL;
    }
    size_t *visited_for = calloc(outline->task_count + self->member_count + 1, sizeof(size_t));
    if (!visited_for) {
        return fh_fail(context, "there is not enough memory for the system of the bodies");
    }
    bool *is_explicit = (bool *)(visited_for + outline->task_count);
    for (size_t i = 0; i < outline->port_count; i++) {
        const fh_port *port = outline->ports[i];
        const member *owner = &self->members[outline->tasks[port->task]->object_index];
        const char *role = port->field->connector ? strrchr(port->field->connector, '.') : NULL;
        if (is_element(owner) && port->field->kind == FH_FIELD_INPUT && role &&
            strcmp(role, ".position") == 0) {
            mark_movers(self, outline, owner, port->task, visited_for, is_explicit);
        }
    }
    for (size_t i = 0; is_held && i < self->member_count; i++) {
        is_explicit[i] |= is_held[i];
    }
    const fh_status status = list_members(context, self, is_explicit, &joint_count);
    free(visited_for);
    if (status == FH_OK) {
        match_ends(self, joint_count);
    }
    return status;
}

static fh_status find_partners(fh_context *context, joints *self) {
    size_t count = 0;
    member *const end = self->members + self->member_count;
    for (const member *each = self->members; each < end; each++) {
        count += each->group_count;
    }
    const member **next = fh_reserve(context, &self->buffers[6], count, sizeof *next);
    if (!next) {
        return FH_FAIL;
    }
    for (member *each = self->members; each < end; each++) {
        each->partners = next;
        next += each->group_count;
        for (const member *other = self->members; each->group && other < end; other++) {
            if (other != each && other->group && other->group_index < each->group_count &&
                strcmp(other->group, each->group) == 0) {
                each->partners[other->group_index] = other;
            }
        }
    }
    return FH_OK;
}

fh_status prepare_joints(fh_context *context, joints *self, const bool *is_held) {
    FH_TRY(join_members(context, self, is_held));
    FH_TRY(find_partners(context, self));
    return lay_out_joints(context, self);
}
