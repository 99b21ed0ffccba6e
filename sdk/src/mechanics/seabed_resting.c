/* The law of seabed.h in the search for static equilibrium.
 *
 *     support gap = barrier,        gap = clearance + support / stiffness
 *     hold size = offset,           size = sqrt(offset^2 + blur^2)
 *
 * The offset is from where the point was laid. Keeping `hold` as an unknown inside the unit ball is
 * the device of Chan, Golub and Mulet (1999) for total variation. Any grip within the limit is an
 * equilibrium of the true law, so the blur need not vanish: it ends as the spring's own give. */
#include "seabed.h"

#include <fhsim/mechanics/relaxation.h>
#include <internal/softness.h>

/* One move leaves at least this part of a support, and of a gap. */
static const double least_kept = 0.01;

/* Keeping the hold this far inside the ball bounds the condition of the linear system. */
static const double ball_margin = 1e-10;

double fh_next_softness(double softness, double extent) {
    /* A small move shows that the solution hardly depends on the softness any more. */
    const double factor = extent < 0.01 ? 0.04 : 0.2;
    return fmax(factor * softness, FH_LEAST_SOFTNESS);
}

static bool can_touch(const contact_block *point) {
    return *point->stiffness > 0 && isfinite(*point->depth);
}

static double clearance_of(const contact_block *point, fh_vec3 position) {
    return (*point->depth - position.z) * point->normal[2 * RUN];
}

void fh_begin_resting(resting *self, const contact_block *point, const resting_place *at,
                      double least_gap) {
    *self = (resting){.anchor = at->position, .is_laid = self->is_laid};
    if (can_touch(point)) {
        self->gap = fmax(clearance_of(point, at->position), least_gap);
        self->support = at->barrier / self->gap;
    }
}

/* The friction for a grip, over that grip. */
static fh_mat3 friction_matrix(const contact_block *point, fh_vec3 tangent) {
    const double across = *point->root_across * *point->root_across;
    const double along = *point->root_along * *point->root_along;
    return fh_mat3_plus(fh_diagonal(across), along - across, fh_outer(tangent, tangent));
}

static void linearise_hold(resting *self, const contact_block *point, const resting_place *at) {
    const fh_mat3 in_plane = fh_mat3_plus(fh_diagonal(1), -1, fh_outer(self->normal, self->normal));
    if (fh_dot(at->velocity, at->velocity) > 0) {
        self->hold = self->next_hold = fh_direction(fh_apply(in_plane, at->velocity));
        return;
    }
    const fh_vec3 offset = fh_apply(in_plane, fh_minus(at->position, self->anchor));
    const double blur = at->blur + *point->friction * self->support / *point->stiffness;
    const double size = sqrt(fh_dot(offset, offset) + blur * blur);
    const fh_mat3 both =
        fh_mat3_plus(fh_outer(self->hold, offset), 1, fh_outer(offset, self->hold));
    self->next_hold = fh_scaled(1 / size, offset);
    self->hold_slope = fh_mat3_plus(fh_mat3_scaled(1 / size, in_plane), -0.5 / (size * size), both);
}

void fh_linearise_resting(resting *self, const contact_block *point, const resting_place *at) {
    self->force = self->next_hold = (fh_vec3){0, 0, 0};
    self->stiffness = self->hold_slope = fh_diagonal(0);
    if (!can_touch(point)) {
        return;
    }
    self->normal = gather(point->normal, RUN);
    self->clearance = clearance_of(point, at->position);
    const double give = self->gap + self->support / *point->stiffness;
    self->support_slope = self->support / give;
    self->next_support = (at->barrier + self->support * (self->gap - self->clearance)) / give;
    self->force = fh_scaled(-self->next_support, self->normal);
    self->stiffness = fh_mat3_scaled(self->support_slope, fh_outer(self->normal, self->normal));

    if (at->is_sliding && !self->is_laid) {
        self->anchor = at->position;
    } else if (*point->friction > 0) {
        /* friction (support hold), to first order in both. */
        linearise_hold(self, point, at);
        const fh_mat3 friction =
            fh_mat3_scaled(*point->friction, friction_matrix(point, at->tangent));
        const fh_vec3 grip = fh_plus(fh_scaled(self->support, self->next_hold),
                                     fh_scaled(self->next_support - self->support, self->hold));
        const fh_mat3 slope = fh_mat3_plus(fh_mat3_scaled(self->support, self->hold_slope),
                                           self->support_slope, fh_outer(self->hold, self->normal));
        self->force = fh_minus(self->force, fh_apply(friction, grip));
        self->stiffness = fh_mat3_plus(self->stiffness, 1, fh_product(friction, slope));
    }
}

bool fh_advance_resting(resting *self, const contact_block *point, fh_vec3 move, double part) {
    if (!can_touch(point)) {
        return true;
    }
    const fh_vec3 hold = fh_plus(self->next_hold, fh_apply(self->hold_slope, move));
    self->hold = fh_plus(self->hold, fh_scaled(part, fh_minus(hold, self->hold)));
    self->hold = fh_scaled(1 / fmax(fh_length(self->hold) * (1 + ball_margin), 1), self->hold);

    const double sinking = fh_dot(self->normal, move);
    double support = self->next_support + self->support_slope * sinking;
    double gap = self->clearance - sinking + support / *point->stiffness;
    support = self->support + part * (support - self->support);
    gap = self->gap + part * (gap - self->gap);
    self->support = fmax(support, least_kept * self->support);
    self->gap = fmax(gap, least_kept * self->gap);
    return support > 0 && gap > 0;
}

fh_vec3 fh_resting_shear(const resting *self, const contact_block *point) {
    if (!can_touch(point)) {
        return (fh_vec3){0, 0, 0};
    }
    return fh_scaled(*point->friction * self->support / *point->stiffness, self->hold);
}
