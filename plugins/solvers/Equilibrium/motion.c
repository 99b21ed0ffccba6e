/* The velocities during the search.
 *
 * What is attached together forms a group. If all that hold a group move at one steady velocity, it
 * is being towed, and moves with them. Any other is at rest, and a driven end of it is taken to
 * stand still where it is, though its driver may be under way. */
#include "problem.h"

#include <stdlib.h>
#include <string.h>

/* A driver is steady if it has the same velocity at these later times, in seconds. They are so
 * short that a table has not moved on to its next manoeuvre, and so long that a wave has. */
static const double later_times[] = {0.37, 1};

/* Velocities that differ by this part of their size are the same. */
static const double sameness = 1e-9;

static part *group_of(part *member) {
    while (member->group) {
        member->group = member->group->group ? member->group->group : member->group;
        member = member->group;
    }
    return member;
}

/* The object that an end is attached to; null for a fixed point. */
static part *source_of(const problem *of, const fh_port *end) {
    return end->term_count > 0 ? &of->parts[of->outline->tasks[end->terms[0].task]->object_index]
                               : NULL;
}

static bool moves_freely(const part *object) {
    return object && !object->is_held && object->role_count > 0;
}

static void join_groups(const problem *of) {
    for (size_t i = 0; i < of->outline->port_count; i++) {
        const fh_port *port = of->outline->ports[i];
        if (is_member(port, "position") && moves_freely(source_of(of, port))) {
            part *own = group_of(part_of(of, port)), *other = group_of(source_of(of, port));
            own->group = own == other ? NULL : other;
        }
    }
}

/* The velocity of an end. It is zero if the end is fixed, or its element has no input for it. */
static fh_vec3 velocity_of(const problem *of, const fh_port *end) {
    const part *owner = part_of(of, end);
    for (size_t i = owner->first_port; i < owner->end_port && end->term_count > 0; i++) {
        const fh_port *port = of->outline->ports[i];
        if (is_member(port, "velocity") && port->field->rate_of &&
            strcmp(port->field->rate_of, end->field->name) == 0) {
            return fh_vec3_from(port->values);
        }
    }
    return (fh_vec3){0, 0, 0};
}

enum { UNSEEN, TOWED, AT_REST };

/* Compares the velocity of each end that holds a group with what has been seen of that group. */
static void look_at_holds(const problem *of, unsigned char *seen) {
    for (size_t i = 0; i < of->outline->port_count; i++) {
        const fh_port *port = of->outline->ports[i];
        if (!is_member(port, "position") || moves_freely(source_of(of, port))) {
            continue;
        }
        part *group = group_of(part_of(of, port));
        unsigned char *state = &seen[group - of->parts];
        const fh_vec3 velocity = velocity_of(of, port);
        if (*state == UNSEEN) {
            group->velocity = velocity;
        }
        const bool agrees =
            fh_length(fh_minus(velocity, group->velocity)) < sameness * fh_length(velocity);
        *state = *state != AT_REST && agrees ? TOWED : AT_REST;
    }
}

static fh_status find_tows(problem *of, unsigned char *seen) {
    const double now = fh_time(of->context);
    join_groups(of);
    FH_TRY(fh_evaluate(of->context, now, FH_INPUTS));
    look_at_holds(of, seen);
    for (size_t i = 0; i < FH_LENGTH(later_times) && memchr(seen, TOWED, of->part_count); i++) {
        FH_TRY(fh_evaluate(of->context, now + later_times[i], FH_INPUTS));
        look_at_holds(of, seen);
    }
    for (part *each = of->parts; each < of->parts + of->part_count; each++) {
        const part *group = group_of(each);
        each->velocity = seen[group - of->parts] == TOWED ? group->velocity : (fh_vec3){0, 0, 0};
    }
    return fh_evaluate(of->context, now, FH_INPUTS);
}

static bool is_towed(const part *object) {
    return fh_dot(object->velocity, object->velocity) > 0;
}

static bool is_velocity_input(const fh_port *port) {
    return (port->field->kind == FH_FIELD_INPUT && port->field->rate_of && port->values) ||
           is_member(port, "angular_velocity");
}

/* Its source has the velocity that it should, and while the model settles, one that it must see. */
static bool follows_a_body(const problem *of, const fh_port *port) {
    return port->field->connector && moves_freely(source_of(of, port));
}

static void set_velocities(const problem *of, const fh_port *position) {
    const part *owner = part_of(of, position);
    double velocity[3] = {0, 0, 0};
    for (size_t i = 0; i < owner->role_count; i++) {
        const fh_state_role *role = &owner->roles[i];
        if (role->state == position->member &&
            (role->kind == FH_STATE_ROLE_BODY || role->kind == FH_STATE_ROLE_NODES)) {
            fh_vec3_to(velocity, owner->velocity);
        }
    }
    for (size_t c = 0; c < position->width; c++) {
        for (size_t item = 0; item < position->items; item++) {
            position->values[of->system->pair_count + c * position->stride + item] =
                c < 3 ? velocity[c] : 0;
        }
    }
}

void stop_moving(const problem *of) {
    for (size_t i = 0; i < of->outline->port_count; i++) {
        const fh_port *port = of->outline->ports[i];
        if (is_position(of, port) && !part_of(of, port)->is_held) {
            set_velocities(of, port);
        }
    }
}

fh_status set_motion(problem *of) {
    unsigned char *seen = take(of, of->part_count, 1);
    const fh_status status = seen ? find_tows(of, seen) : FH_FAIL;
    free(seen);
    for (size_t i = 0; status == FH_OK && i < of->outline->port_count; i++) {
        const fh_port *port = of->outline->ports[i];
        const part *owner = part_of(of, port);
        if (is_velocity_input(port) && !follows_a_body(of, port) &&
            !(is_towed(owner) && is_member(port, "velocity"))) {
            *(const double **)port->member = of->zeros;
        }
    }
    stop_moving(of);
    return status;
}

void release_motion(const problem *of) {
    for (size_t i = 0; i < of->outline->port_count; i++) {
        const fh_port *port = of->outline->ports[i];
        if (is_velocity_input(port)) {
            *(const double **)port->member = port->values;
        }
    }
}
