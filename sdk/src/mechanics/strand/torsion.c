/* Torsion between two clamps. A wave of twist runs along a line much faster than it bends, so the
 * torque is the same all along (Bergou and others, 2008). The twist is the angle from a mark on
 * clamp A, carried along the segments without turning about them, to a mark on clamp B. Its
 * derivatives give the moments on the clamps, and the forces with which a twisted line coils. */
#include "parts.h"

/* Added to 1 + the cosine between two segments, so that a fold does not divide by zero. */
static const double least_opening = 1e-9;

/* In which the guide catches up with the twist, in seconds: long beside any step. */
static const double guide_time = 10;

fh_status fh_strand_declare_torsion(fh_context *context) {
    strand_work *work = ((const fh_strand *)context->self)->work;
    bool twists = work->clamps[0].exists && work->clamps[1].exists;
    for (size_t i = 0; i < work->section_count; i++) {
        twists &= work->sections[i].torsional_stiffness > 0;
    }
    if (!twists) {
        return FH_OK;
    }
    torsion *own = work->torsion = fh_allocate(context, 1, sizeof *own);
    if (!own) {
        return FH_FAIL;
    }
    const fh_field fields[] = {
        FH_STATE(torsion, guide, "Turns", "rad", "Its twist, near enough to count the whole turns",
                 .flags = FH_HIDDEN),
        FH_DISCRETE(torsion, offset, "Untwisted", "rad",
                    "The angle between its clamps as it was laid", .flags = FH_HIDDEN),
        FH_OUTPUT(torsion, torque, "Torque", "N m", "The torque in it")};
    for (size_t i = 0; i < FH_LENGTH(fields); i++) {
        FH_TRY(fh_declare(context, &fields[i], (char *)own + fields[i].offset));
    }
    return FH_OK;
}

/* Towards end B: of clamp A at 0, of each segment, and of clamp B after the last. */
static fh_vec3 direction_at(const strand_work *work, size_t index) {
    if (index == 0) {
        return fh_scaled(-1, fh_strand_clamp_now(work, 0));
    }
    if (index > work->segments) {
        return fh_strand_clamp_now(work, 1);
    }
    return gather(AT_POINT(work->forces, index)->direction, RUN);
}

static fh_vec3 mark_of(const clamp *own) {
    return fh_apply(fh_rotation_of(fh_quat_from(own->attitude)), own->across);
}

/* Gives the angle between the marks, and leaves its derivatives. At each node they are half of the
 * curvature binormal, by the directions on both sides. */
static double measure_angle(const strand_work *work) {
    fh_vec3 mark = mark_of(&work->clamps[0]), along = direction_at(work, 0), last_half = {0, 0, 0};
    for (size_t node = 0; node <= work->segments; node++) {
        const fh_vec3 next = direction_at(work, node + 1);
        const double inverse = 1 / (1 + fh_dot(along, next) + least_opening);
        const fh_vec3 half = fh_scaled(inverse, fh_cross(along, next));
        mark = fh_minus(mark, fh_scaled(inverse * fh_dot(mark, next), fh_plus(along, next)));
        if (node == 0) {
            work->torsion->by_turn[0] = fh_minus(fh_cross(along, half), along);
        } else {
            const double span = *AT_POINT(work->forces, node)->span;
            scatter(run_of(work, RUN_TWISTING) + node, work->run,
                    fh_scaled(span > 0 ? 1 / span : 0, fh_plus(last_half, half)));
        }
        last_half = half;
        along = next;
    }
    work->torsion->by_turn[1] = fh_plus(fh_cross(along, last_half), along);
    const fh_vec3 far = mark_of(&work->clamps[1]);
    return atan2(fh_dot(fh_cross(mark, far), along), fh_dot(mark, far));
}

void fh_strand_twist(const strand_work *work) {
    torsion *own = work->torsion;
    const double guide = *own->guide.value;
    own->twist = guide + remainder(measure_angle(work) - *own->offset.value - guide, 2 * M_PI);
    *own->torque = own->is_released ? 0 : own->stiffness * own->twist;
    for (size_t node = 0; node <= work->segments; node++) {
        double *force = AT_POINT(work->forces, node)->force;
        scatter(force, RUN,
                fh_minus(gather(force, RUN), fh_scaled(*own->torque, twisting_at(work, node))));
    }
}

void fh_strand_untwist(const fh_strand *self) {
    const strand_work *work = self->work;
    *work->torsion->offset.value = measure_angle(work);
    *work->torsion->guide.value = 0;
}

void fh_strand_follow_twist(const strand_work *work) {
    const torsion *own = work->torsion;
    *own->guide.rate = (own->twist - *own->guide.value) / guide_time;
    for (size_t end = 0; end < 2; end++) {
        *own->guide.rate +=
            fh_dot(own->by_turn[end], fh_vec3_from(work->clamps[end].angular_velocity));
    }
}

/* To first order: what the clamps' turns since they had these attitudes add to the twist. */
double fh_strand_twist_by_clamps(const strand_work *work, const fh_quat before[2]) {
    double sum = 0;
    for (size_t end = 0; end < 2; end++) {
        double turn[4];
        fh_quat_to(turn, fh_quat_product(fh_quat_from(work->clamps[end].attitude),
                                         fh_quat_conjugate(before[end])));
        sum += copysign(2, turn[0]) * fh_dot(work->torsion->by_turn[end], fh_vec3_from(turn + 1));
    }
    return sum;
}
