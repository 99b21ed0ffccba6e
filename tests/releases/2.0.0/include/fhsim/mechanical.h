/* The mechanical connector, by which <Attach> joins the end of a line or spring to a point.
 *
 *     point -> end    position[3], velocity[3], joint
 *     end -> point    force[3], on the point, without the end's own inertia
 *                     mass[9], damping[9], stiffness[9], symmetric 3x3 matrices
 *                     strain, of the element beside the point, if it is a line
 *
 * `mass` is what the end hangs on the point. `damping` and `stiffness` are those of the element
 * next to the point, as when it is taut. They only bound the step, and are not computed otherwise.
 * `joint` holds nothing: its address tells implicit steps which body an end is attached to.
 *
 * A driver marks two outputs with `.connector = FH_POINT_POSITION` and FH_POINT_VELOCITY. A body
 * marks its states so, adds FH_ATTACHED_FIELDS, and calls fh_accelerate and fh_body_mode. An end
 * is FH_END_FIELDS. */
#ifndef FHSIM_MECHANICAL_H
#define FHSIM_MECHANICAL_H

#include <fhsim/declare.h>
#include <fhsim/ext/condensed.h>
#include <fhsim/ext/modes.h>
#include <fhsim/ext/review.h>

#define FH_POINT_POSITION "Point.position"
#define FH_POINT_VELOCITY "Point.velocity"
#define FH_POINT_FORCE "Point.force"

/* A body's inputs: the sums over all that is attached to it. */
typedef struct fh_attached {
    const double *force;
    const double *mass;
    const double *damping;
    const double *stiffness;
    double *joint; /* An output. */
    const double *strain;
} fh_attached;

/* An end's inputs and outputs. */
typedef struct fh_end {
    const double *position;
    const double *velocity;
    const double *joint;
    double *force;
    double *mass;
    double *damping;
    double *stiffness;
} fh_end;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names. */
#define FH_ATTACHED_INPUT(T, m, title, units, count, role)                                         \
    FH_INPUT(T, m.role, title, units, "The " #role " of all that is attached", .width = count,     \
             .default_value = "0", .flags = FH_HIDDEN | FH_SUMMED, .connector = "Point." #role)

/* For a body whose own input fills m.force, with FH_SUMMED and FH_POINT_FORCE. */
#define FH_ATTACHED_MATRICES(T, m)                                                                 \
    FH_ATTACHED_INPUT(T, m, "AttachedMass", "kg", 9, mass),                                        \
        FH_ATTACHED_INPUT(T, m, "AttachedDamping", "N s/m", 9, damping),                           \
        FH_ATTACHED_INPUT(T, m, "AttachedStiffness", "N/m", 9, stiffness),                         \
        FH_ATTACHED_INPUT(T, m, "AttachedStrain", "", 1, strain),                                  \
        FH_OUTPUT(T, m.joint, "Joint", "", "Names this body to what is attached",                  \
                  .flags = FH_HIDDEN, .reads = "", .connector = "Point.joint")

/* The hidden inputs that fill the fh_attached `m`. */
#define FH_ATTACHED_FIELDS(T, m)                                                                   \
    FH_ATTACHED_INPUT(T, m, "AttachedForce", "N", 3, force), FH_ATTACHED_MATRICES(T, m)

/* What fh_accelerate reads of those, for fh_type.derivatives_reads. */
#define FH_ATTACHED_READS "AttachedForce, AttachedMass"

/* One hidden output of the fh_end `m`, whose connector `end` is a literal such as "A". */
#define FH_END_MATRIX(T, m, end, title, units, role, function)                                     \
    FH_OUTPUT(T, m.role, title end, units, "The " #role " that end " end " adds to its point",     \
              .width = 9, .flags = FH_HIDDEN, .compute = function, .connector = end "." #role)

/* The hidden input of the fh_end `m`. */
#define FH_END_JOINT(T, m, end)                                                                    \
    FH_INPUT(T, m.joint, "Joint" end, "", "Names the body that end " end " is attached to",        \
             .default_value = "0", .flags = FH_HIDDEN, .connector = end ".joint")

/* The hidden ports alone, for an end that names its other ports itself. `find_mass` fills m.mass,
 * and `find_bounds` m.damping and m.stiffness; null leaves them as `prepare` did, at first zero. */
#define FH_END_MATRICES(T, m, end, find_mass, find_bounds)                                         \
    FH_END_MATRIX(T, m, end, "Mass", "kg", mass, find_mass),                                       \
        FH_END_MATRIX(T, m, end, "Damping", "N s/m", damping, find_bounds),                        \
        FH_END_MATRIX(T, m, end, "Stiffness", "N/m", stiffness, find_bounds),                      \
        FH_END_JOINT(T, m, end)

/* A whole end: for "A", the ports PositionA, VelocityA and ForceA, and the hidden ports. */
#define FH_END_FIELDS(T, m, end, find_force, find_mass, find_bounds)                               \
    FH_INPUT(T, m.position, "Position" end, "m", "The position of end " end, .width = 3,           \
             .flags = FH_FIXED_POINT, .connector = end ".position"),                               \
        FH_INPUT(T, m.velocity, "Velocity" end, "m/s", "The velocity of end " end, .width = 3,     \
                 .default_value = "0", .rate_of = "Position" end, .connector = end ".velocity"),   \
        FH_OUTPUT(T, m.force, "Force" end, "N", "The force on what end " end " is attached to",    \
                  .width = 3, .compute = find_force, .connector = end ".force"),                   \
        FH_END_MATRICES(T, m, end, find_mass, find_bounds)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Sets `matrix` to `along` in the direction of the unit vector `axis`, and `across` normal to it.
 */
FH_SDK void fh_axial_matrix(double matrix[9], const double axis[3], double along, double across);

/* Solves (mass I + attached mass) acceleration = force + attached force, where `mass` and `force`
 * are the body's own; `force` may be null. It fails if the total has no mass in some direction. */
FH_SDK fh_status fh_accelerate(fh_context *context, const fh_attached *attached, double mass,
                               const double force[3], double acceleration[3]);

/* A bound on the body's fastest mode, given its own mass and its own damping and stiffness against
 * the ground. It allows for the far ends of the attached elements moving too, and for their
 * turning. A massless junction of two equal lines gets the lines' own mode. */
FH_SDK fh_mode fh_body_mode(const fh_attached *attached, double mass, double damping,
                            double stiffness);

/* For a body's <fhsim/ext/review.h>. A body that was given no position lies at the origin. This
 * refuses that if it stretches a line so that the body would be flung away. `mass` is its own and
 * that of the water which it can displace, and the first `width` components of `position` are its
 * place. */
FH_SDK void fh_check_placement(fh_context *context, const fh_attached *attached,
                               const fh_state *position, size_t width, double mass);

/* What a point body resists motion with by itself: in every direction, and further along z. */
typedef struct fh_resistance {
    double mass;
    double damping;
    double heave_damping;
    double heave_stiffness;
} fh_resistance;

/* The two halves of <fhsim/ext/condensed.h> for a body with three degrees of freedom. */
FH_SDK void fh_condense_point(const fh_attached *attached, const fh_state *velocity,
                              fh_resistance own, const fh_implicit_step *step, fh_condensate *into);
FH_SDK void fh_expand_point(const fh_state *velocity, const fh_implicit_step *step,
                            const double changes[3]);

/* Defines the fh_condensed `name`, for a struct T with the members `attached` and `velocity`, given
 * a function fh_status (fh_context *, fh_resistance *) that fills in what is not zero. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FH_CONDENSED_POINT(name, T, find_resistance)                                               \
    static const double *name##_joint(fh_context *context, size_t index) {                         \
        return index == 0 ? ((const T *)context->self)->attached.joint : NULL;                     \
    }                                                                                              \
    static fh_status name##_condense(fh_context *context, const fh_implicit_step *step,            \
                                     fh_condensate *into) {                                        \
        const T *self = (const T *)context->self;                                                  \
        fh_resistance own = {0, 0, 0, 0};                                                          \
        FH_TRY(find_resistance(context, &own));                                                    \
        fh_condense_point(&self->attached, &self->velocity, own, step, into);                      \
        return FH_OK;                                                                              \
    }                                                                                              \
    static bool name##_expand(fh_context *context, const fh_implicit_step *step,                   \
                              const double *changes, fh_condensate *into) {                        \
        (void)into;                                                                                \
        fh_expand_point(&((const T *)context->self)->velocity, step, changes);                     \
        return true;                                                                               \
    }                                                                                              \
    static const fh_condensed name = {sizeof(fh_condensed), 3, name##_joint, name##_condense,      \
                                      .expand = name##_expand}
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
