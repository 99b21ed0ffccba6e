/* The frame connector: the point connector of <fhsim/mechanical.h> with further members.
 *
 *     body -> end    attitude[4]             a unit quaternion w, x, y, z
 *                    angular_velocity[3]
 *                    inertia[10]             the least mass that a force at the point meets, and
 *                                            then the moments of inertia in the body's own axes;
 *                                            zero for a frame that is driven
 *     end -> body    moment[3]               about the point
 *                    mass6[36]               about the point, without the end's `mass`
 *                    damping6[36], stiffness6[36]
 *                    rotational_stiffness       of a clamp; it only bounds explicit steps
 *
 * All but `inertia` are in north, east and down. damping6 and stiffness6 are the partial
 * derivatives of the force and moment against the water or the ground, with the sign that resists,
 * and implicit steps use them.
 *
 * Members match by name, and each of these may be absent on either side. So a line attaches to a
 * body's frame, and a frame end attaches to a point or to the ground, which does not turn. */
#ifndef FHSIM_MECHANICS_FRAME_H
#define FHSIM_MECHANICS_FRAME_H

#include <fhsim/mechanical.h>
#include <fhsim/mechanics/motion.h>

#ifdef __cplusplus
#pragma GCC system_header /* Compound literals are an extension there. */
#endif

/* The end of something that rides on a body and loads it, such as a thruster or a fin. */
typedef struct fh_frame_end {
    const double *position, *velocity, *attitude, *angular_velocity;
    double *force, *moment;
    double *mass, *damping, *stiffness; /* 6 x 6, row after row. */
} fh_frame_end;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names. */
/* The ports of the fh_frame_end `m`, whose connector `end` is a literal such as "Mount". The
 * function `find_load` fills the force and the moment. */
#define FH_FRAME_END_FIELDS(T, m, end, find_load)                                                  \
    FH_INPUT(T, m.position, "Position" end, "m", "The position of the connector " end, .width = 3, \
             .flags = FH_FIXED_POINT, .connector = end ".position"),                               \
        FH_INPUT(T, m.velocity, "Velocity" end, "m/s", "The velocity of the connector " end,       \
                 .width = 3, .default_value = "0", .rate_of = "Position" end,                      \
                 .connector = end ".velocity"),                                                    \
        FH_INPUT(T, m.attitude, "Attitude" end, "", "The attitude of " end, .width = 4,            \
                 .default_value = "1, 0, 0, 0", .flags = FH_HIDDEN, .connector = end ".attitude"), \
        FH_INPUT(T, m.angular_velocity, "AngularVelocity" end, "rad/s",                            \
                 "The angular velocity of " end, .width = 3, .default_value = "0",                 \
                 .flags = FH_HIDDEN, .connector = end ".angular_velocity"),                        \
        FH_OUTPUT(T, m.force, "Force" end, "N",                                                    \
                  "The force on what the connector " end " is attached to", .width = 3,            \
                  .compute = find_load, .connector = end ".force"),                                \
        FH_OUTPUT(T, m.moment, "Moment" end, "N m",                                                \
                  "The moment on what the connector " end " is attached to", .width = 3,           \
                  .compute = find_load, .connector = end ".moment")

/* One of its matrices, which `find_matrices` fills: ("Mass", mass), ("Damping", damping) or
 * ("Stiffness", stiffness) as `title` and `role`. */
#define FH_FRAME_MATRIX(T, m, end, title, role, find_matrices)                                     \
    FH_OUTPUT(T, m.role, title end, "", "The 6 x 6 " #role " that " end " adds to its body",       \
              .width = 36, .flags = FH_HIDDEN, .compute = find_matrices,                           \
              .connector = end "." #role "6")
/* NOLINTEND(bugprone-macro-parentheses) */

/* The end as a body whose origin is at the point. */
static inline fh_motion fh_frame_motion(const fh_frame_end *end) {
    const fh_mat3 rotation = fh_rotation_of(fh_quat_from(end->attitude));
    return (fh_motion){fh_vec3_from(end->position), fh_vec3_from(end->velocity), rotation,
                       fh_row_times(fh_vec3_from(end->angular_velocity), rotation)};
}

/* A body's side of the connector. An input that nothing feeds is null, but for those of `attached`.
 */
typedef struct fh_attachment {
    double arm[3];
    double *position, *velocity, *attitude, *angular_velocity, *inertia;
    fh_attached attached;
    const double *moment, *mass, *damping, *stiffness, *rotational_stiffness;
} fh_attachment;

/* An attachment point that a type always has. The attribute Point.name moves it. */
typedef struct fh_own_point {
    const char *name;
    fh_vec3 arm;
} fh_own_point;

/* The attachment points that a body gets from attributes such as Point.bow="x,y,z". */
typedef struct fh_attachments {
    size_t count;
    fh_attachment *each;
    /* A type may set these before the points are created. */
    size_t own_count;
    const fh_own_point *own;
} fh_attachments;

#define FH_ATTACHMENT_FIELDS                                                                       \
    {                                                                                              \
        .kind = FH_FIELD_VECTOR, .name = "Point.name", .unit = "m", .width = 3,                    \
        .help = "An attachment point `name` at this position in the body's axes; there may be "    \
                "any number. With none, the origin is the one connector",                          \
        .flags = FH_GEOMETRY | FH_PATTERN | FH_OPTIONAL                                            \
    }

/* In `create`: a connector for every Point attribute. The point `bow` gets the ports Position_bow,
 * AttachedForce_bow and so on. `place` fills their positions and velocities, and `orient` the rest.
 * It also declares the work `work_name`, done by `move`, which reads what is attached and the
 * inputs in `reads`. */
FH_SDK fh_status fh_create_attachments(fh_context *context, fh_attachments *points,
                                       fh_callback place, fh_callback orient, const char *work_name,
                                       fh_callback move, const char *reads);

FH_SDK void fh_place_attachments(const fh_attachments *points, const fh_motion *body);
FH_SDK void fh_orient_attachments(const fh_attachments *points, const fh_motion *body,
                                  fh_quat attitude);

/* The forces, moments and masses of what is attached. */
FH_SDK void fh_add_attached_loads(const fh_attachments *points, const fh_motion *body,
                                  fh_dynamics *to);

/* Their 6 x 6 damping and stiffness, and the stiffness that their pulls give against turning. */
FH_SDK void fh_add_attached_resistance(const fh_attachments *points, const fh_motion *body,
                                       fh_mat6 *damping, fh_mat6 *stiffness);

#endif
