/* A body's attachment points. */
#include "attachments.h"

#include <fhsim/children.h>
#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <fhsim/mechanics/frame.h>
#include <fhsim/names.h>

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 64, LONGEST_PORT = 128 };

/* The inputs of each point that the body's motion depends on. */
static const char *const loading_inputs[] = {"AttachedForce",    "AttachedMass",
                                             "AttachedMoment",   "AttachedMass6",
                                             "AttachedDamping6", "AttachedStiffness6"};

static fh_status declare_ports(fh_context *context, fh_attachment *point, const char *name,
                               const fh_field *ports, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char title[LONGEST_PORT], connector[LONGEST_PORT];
        fh_field port = ports[i];
        snprintf(title, sizeof title, "%s_%s", port.name, name);
        snprintf(connector, sizeof connector, "%s%s", name, strchr(port.connector, '.'));
        port.name = title;
        port.connector = connector;
        FH_TRY(fh_declare(context, &port, (char *)point + port.offset));
    }
    return FH_OK;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is a member's name. */
#define FRAME_INPUT(member, title, units, count, role)                                             \
    FH_INPUT(fh_attachment, member, title, units, "The " role " of all that is attached",          \
             .width = count, .flags = FH_HIDDEN | FH_SUMMED | FH_OPTIONAL,                         \
             .connector = "Point." role)
/* NOLINTEND(bugprone-macro-parentheses) */

fh_status fh_declare_attachment(fh_context *context, fh_attachment *point, const char *name,
                                fh_callback place, fh_callback orient) {
    const fh_field of_point[] = {
        FH_OUTPUT(fh_attachment, position, "Position", "m", "The point's position", .width = 3,
                  .flags = FH_HIDDEN, .compute = place, .reads = "",
                  .connector = FH_POINT_POSITION),
        FH_OUTPUT(fh_attachment, velocity, "Velocity", "m/s", "The point's velocity", .width = 3,
                  .flags = FH_HIDDEN, .compute = place, .reads = "",
                  .connector = FH_POINT_VELOCITY),
        FH_ATTACHED_FIELDS(fh_attachment, attached),
    };
    const fh_field of_frame[] = {
        FH_OUTPUT(fh_attachment, attitude, "Attitude", "", "The body's attitude", .width = 4,
                  .flags = FH_HIDDEN, .compute = orient, .reads = "",
                  .connector = "Point.attitude"),
        FH_OUTPUT(fh_attachment, angular_velocity, "AngularVelocity", "rad/s",
                  "The body's angular velocity", .width = 3, .flags = FH_HIDDEN, .compute = orient,
                  .reads = "", .connector = "Point.angular_velocity"),
        FH_OUTPUT(fh_attachment, inertia, "Inertia", "", "How the body resists a load at the point",
                  .width = 10, .flags = FH_HIDDEN, .reads = "", .connector = "Point.inertia"),
        FRAME_INPUT(moment, "AttachedMoment", "N m", 3, "moment"),
        FRAME_INPUT(mass, "AttachedMass6", "", 36, "mass6"),
        FRAME_INPUT(damping, "AttachedDamping6", "", 36, "damping6"),
        FRAME_INPUT(stiffness, "AttachedStiffness6", "", 36, "stiffness6"),
        FRAME_INPUT(rotational_stiffness, "AttachedRotationalStiffness", "N m/rad", 1,
                    "rotational_stiffness"),
    };
    FH_TRY(declare_ports(context, point, name, of_point, FH_LENGTH(of_point)));
    return declare_ports(context, point, name, of_frame, orient ? FH_LENGTH(of_frame) : 0);
}

static fh_status read_arm(fh_context *context, fh_attachment *point, const fh_attribute *given,
                          const char *name) {
    if (!*name || strlen(name) > LONGEST_NAME || strpbrk(name, ".:")) {
        return fh_fail_at(context, given->name,
                          "a point's name is one word of up to %d letters, as in Point.bow",
                          LONGEST_NAME);
    }
    const fh_field arm = FH_VECTOR(fh_attachment, arm, given->name, "m", "The point's place",
                                   .width = 3, .flags = FH_GEOMETRY);
    return fh_declare(context, &arm, point->arm);
}

/* Gives each point its arm and its name: first the user's, then the rest of the type's own. */
static fh_status list_points(fh_context *context, fh_attachments *points, const char **names) {
    points->count = 0;
    const fh_attribute *given;
    for (size_t i = 0; (given = fh_attribute_at(context, i)); i++) {
        const char *name = fh_name_after("Point.", given);
        if (name) {
            FH_TRY(read_arm(context, &points->each[points->count], given, name));
            names[points->count++] = name;
        }
    }
    for (size_t i = 0; i < points->own_count; i++) {
        char attribute[LONGEST_PORT];
        snprintf(attribute, sizeof attribute, "Point.%s", points->own[i].name);
        if (!fh_find_attribute(context, attribute)) {
            fh_vec3_to(points->each[points->count].arm, points->own[i].arm);
            names[points->count++] = points->own[i].name;
        }
    }
    if (points->count == 0) {
        names[points->count++] = "Point";
    }
    return FH_OK;
}

fh_status fh_create_attachments(fh_context *context, fh_attachments *points, fh_callback place,
                                fh_callback orient, const char *work_name, fh_callback move,
                                const char *reads) {
    size_t most = points->own_count + 1;
    const fh_attribute *given;
    for (size_t i = 0; (given = fh_attribute_at(context, i)); i++) {
        most += fh_name_after("Point.", given) != NULL;
    }
    points->each = fh_allocate(context, most, sizeof *points->each);
    const char **names = fh_allocate(context, most, sizeof *names);
    const size_t room = strlen(reads) + 1 + most * FH_LENGTH(loading_inputs) * LONGEST_PORT;
    char *all_reads = fh_allocate(context, room, 1);
    if (!points->each || !names || !all_reads) {
        return FH_FAIL;
    }
    FH_TRY(list_points(context, points, names));
    size_t used = (size_t)snprintf(all_reads, room, "%s", reads);
    for (size_t i = 0; i < points->count; i++) {
        FH_TRY(fh_declare_attachment(context, &points->each[i], names[i], place, orient));
        for (size_t k = 0; k < FH_LENGTH(loading_inputs); k++) {
            used += (size_t)snprintf(all_reads + used, room - used, ", %s_%s", loading_inputs[k],
                                     names[i]);
        }
    }
    const fh_field work =
        FH_WORK(work_name, "What follows from its loads", .compute = move, .reads = all_reads);
    return fh_declare(context, &work, NULL);
}

void fh_weigh_attachments(const fh_attachments *points, const fh_mat6 *inverse_mass,
                          fh_mat3 inertia) {
    for (const fh_attachment *each = points->each; each < points->each + points->count; each++) {
        each->inertia[0] = 1 / fh_compliance_at(inverse_mass, fh_vec3_from(each->arm));
        fh_mat3_to(each->inertia + 1, inertia);
    }
}

void fh_place_attachments(const fh_attachments *points, const fh_motion *body) {
    for (const fh_attachment *each = points->each; each < points->each + points->count; each++) {
        fh_vec3_to(each->position, fh_position_at(body, fh_vec3_from(each->arm)));
        fh_vec3_to(each->velocity, fh_velocity_at(body, fh_vec3_from(each->arm)));
    }
}

void fh_orient_attachments(const fh_attachments *points, const fh_motion *body, fh_quat attitude) {
    for (const fh_attachment *each = points->each; each < points->each + points->count; each++) {
        fh_quat_to(each->attitude, attitude);
        fh_vec3_to(each->angular_velocity, fh_apply(body->rotation, body->angular_velocity));
    }
}

static void add_frame_matrix(fh_mat6 *to, const fh_motion *body, fh_vec3 arm,
                             const double *values) {
    if (values) {
        const fh_mat6 in_world = fh_mat6_from(values);
        const fh_mat6 in_body = fh_mat6_in_body_axes(body, &in_world);
        fh_add_at_frame(to, arm, &in_body);
    }
}

/* A 6 x 6 mass, and what it takes to give it the point's centripetal acceleration. */
static void add_frame_mass(fh_dynamics *to, const fh_motion *body, fh_vec3 arm,
                           const double *values) {
    const fh_mat6 in_world = fh_mat6_from(values);
    const fh_mat6 mass = fh_mat6_in_body_axes(body, &in_world);
    const fh_vec3 outward = fh_cross(body->angular_velocity, fh_cross(arm, body->angular_velocity));
    fh_add_at_frame(&to->mass, arm, &mass);
    fh_add_force(to, arm, fh_apply(mass.linear, outward));
    to->load.angular = fh_plus(to->load.angular, fh_apply(mass.lower, outward));
}

void fh_add_attached_loads(const fh_attachments *points, const fh_motion *body, fh_dynamics *to) {
    for (const fh_attachment *each = points->each; each < points->each + points->count; each++) {
        const fh_vec3 arm = fh_vec3_from(each->arm);
        const fh_mat3 mass = fh_mat3_from(each->attached.mass);
        fh_add_force(to, arm, fh_row_times(fh_vec3_from(each->attached.force), body->rotation));
        if (fh_trace(mass) != 0) {
            fh_add_mass(to, arm, fh_in_body_axes(body, mass), body->angular_velocity);
        }
        if (each->moment) {
            to->load.angular =
                fh_plus(to->load.angular, fh_row_times(fh_vec3_from(each->moment), body->rotation));
        }
        if (each->mass) {
            add_frame_mass(to, body, arm, each->mass);
        }
    }
}

/* A pull F at an arm a resists a turn by F.a across the arm, as a pendulum's weight does. A push
 * upsets the body instead, and is left explicit. */
void fh_add_attached_resistance(const fh_attachments *points, const fh_motion *body,
                                fh_mat6 *damping, fh_mat6 *stiffness) {
    for (const fh_attachment *each = points->each; each < points->each + points->count; each++) {
        const fh_vec3 arm = fh_vec3_from(each->arm);
        const double swing =
            fh_dot(fh_vec3_from(each->attached.force), fh_apply(body->rotation, arm));
        if (swing > 0) {
            const fh_mat3 across =
                fh_mat3_plus(fh_diagonal(1), -1 / fh_dot(arm, arm), fh_outer(arm, arm));
            stiffness->angular = fh_mat3_plus(stiffness->angular, swing, across);
        }
        add_frame_matrix(damping, body, arm, each->damping);
        add_frame_matrix(stiffness, body, arm, each->stiffness);
    }
}

/* It allows for the elements' far ends moving too, as fh_body_mode does. */
fh_mode fh_attached_mode(const fh_attachments *points, const fh_mat6 *inverse_mass) {
    fh_mode mode = {0};
    for (const fh_attachment *each = points->each; each < points->each + points->count; each++) {
        const double compliance = fh_compliance_at(inverse_mass, fh_vec3_from(each->arm));
        mode.stiffness += 2 * compliance * fh_trace(fh_mat3_from(each->attached.stiffness));
        mode.damping += 2 * compliance * fh_trace(fh_mat3_from(each->attached.damping));
        if (each->rotational_stiffness) {
            mode.stiffness += *each->rotational_stiffness * fh_mat3_bound(inverse_mass->angular);
        }
    }
    return mode;
}

void fh_check_attachments(fh_context *context, const fh_attachments *points,
                          const fh_state *position, size_t width, double mass) {
    double force[3] = {0}, attached_mass[9] = {0}, strain = 0;
    for (const fh_attachment *each = points->each; each < points->each + points->count; each++) {
        fh_vec3_to(force, fh_plus(fh_vec3_from(force), fh_vec3_from(each->attached.force)));
        attached_mass[0] += fh_trace(fh_mat3_from(each->attached.mass));
        strain = fmax(strain, *each->attached.strain);
    }
    fh_check_placement(context,
                       &(fh_attached){.force = force, .mass = attached_mass, .strain = &strain},
                       position, width, mass);
}
