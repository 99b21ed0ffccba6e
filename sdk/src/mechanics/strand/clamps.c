/* A strand's clamps. Each turns with what holds its end, and hands that its moment, by the members
 * of <fhsim/mechanics/frame.h>. */
#include "parts.h"

static fh_status find_stiffness(fh_context *context) {
    const strand_work *work = ((const fh_strand *)context->self)->work;
    for (size_t end = 0; end < 2; end++) {
        if (work->clamps[end].exists) {
            /* The hinge also joins the turn to the next node, which doubles Gershgorin's bound. */
            *work->clamps[end].stiffness =
                2 * *AT_POINT(work->coefficients, end * work->segments)->hinge +
                (work->torsion ? work->torsion->stiffness : 0);
        }
    }
    return FH_OK;
}

#define CLAMP_PORTS(end)                                                                           \
    {                                                                                              \
        FH_INPUT(clamp, attitude, "Attitude" end, "", "The attitude of what holds end " end,       \
                 .width = 4, .default_value = "1, 0, 0, 0", .flags = FH_HIDDEN,                    \
                 .connector = end ".attitude"),                                                    \
            FH_INPUT(clamp, angular_velocity, "AngularVelocity" end, "rad/s",                      \
                     "The angular velocity of what holds end " end, .width = 3,                    \
                     .default_value = "0", .flags = FH_HIDDEN,                                     \
                     .connector = end ".angular_velocity"),                                        \
            FH_OUTPUT(clamp, moment, "Moment" end, "N m",                                          \
                      "The moment on what end " end " is attached to", .width = 3,                 \
                      .connector = end ".moment"),                                                 \
            FH_OUTPUT(clamp, stiffness, "RotationalStiffness" end, "N m/rad",                      \
                      "The stiffness against turning that end " end " adds to its body",           \
                      .flags = FH_HIDDEN, .compute = find_stiffness, .reads = "Inputs",            \
                      .connector = end ".rotational_stiffness")                                    \
    }

/* A hinged end has only the attitude, which the strand's start names, and nothing feeds it. */
static fh_status declare_clamp(fh_context *context, clamp *own, fh_vec3 direction,
                               const fh_field *ports, size_t count) {
    own->exists = fh_dot(direction, direction) > 0;
    if (!own->exists) {
        fh_field attitude = ports[0];
        attitude.connector = NULL;
        return fh_declare(context, &attitude, &own->attitude);
    }
    own->direction = fh_direction(direction);
    const fh_vec3 other = fabs(own->direction.x) < 0.5 ? (fh_vec3){1, 0, 0} : (fh_vec3){0, 1, 0};
    own->across = fh_direction(fh_cross(own->direction, other));
    for (size_t i = 0; i < count; i++) {
        FH_TRY(fh_declare(context, &ports[i], (char *)own + ports[i].offset));
    }
    return FH_OK;
}

fh_status fh_strand_declare_clamps(fh_context *context) {
    const fh_strand *self = context->self;
    strand_work *work = self->work;
    const fh_field of_a[] = CLAMP_PORTS("A"), of_b[] = CLAMP_PORTS("B");
    clamp *clamps = work->clamps = fh_allocate(context, 2, sizeof *clamps);
    if (!clamps) {
        return FH_FAIL;
    }
    FH_TRY(declare_clamp(context, &clamps[0], fh_vec3_from(self->clamp_a), of_a, FH_LENGTH(of_a)));
    FH_TRY(declare_clamp(context, &clamps[1], fh_vec3_from(self->clamp_b), of_b, FH_LENGTH(of_b)));
    work->is_clamped = clamps[0].exists || clamps[1].exists;
    return FH_OK;
}

fh_vec3 fh_strand_clamp_now(const strand_work *work, size_t end) {
    const clamp *own = &work->clamps[end];
    if (!own->exists) {
        return (fh_vec3){0, 0, 0};
    }
    const fh_mat3 rotation = fh_rotation_of(fh_quat_from(own->attitude));
    return fh_scaled(-1, fh_direction(fh_apply(rotation, own->direction)));
}

void fh_strand_turn_clamps(const strand_work *work) {
    for (size_t end = 0; end < 2; end++) {
        scatter(AT_POINT(work->coefficients, end * work->segments)->clamp, RUN,
                fh_strand_clamp_now(work, end));
    }
}

void fh_strand_find_moment(const strand_work *work, size_t end, fh_vec3 span) {
    const double hinge = *AT_POINT(work->coefficients, end * work->segments)->hinge;
    const double length = segment_length(work, end == 0 ? 1 : work->segments);
    fh_vec3 moment = fh_scaled(hinge / length, fh_cross(span, fh_strand_clamp_now(work, end)));
    if (work->torsion) {
        moment = fh_minus(moment, fh_scaled(*work->torsion->torque, work->torsion->by_turn[end]));
    }
    fh_vec3_to(work->clamps[end].moment, moment);
}

void fh_strand_find_moments(const fh_strand *self) {
    const strand_work *work = self->work;
    for (size_t end = 0; end < 2; end++) {
        const size_t node = end * work->segments, next = end == 0 ? 1 : node - 1;
        if (work->clamps[end].exists) {
            fh_strand_find_moment(work, end,
                                  fh_minus(node_position(self, next), node_position(self, node)));
        }
    }
}
