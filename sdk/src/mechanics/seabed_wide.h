/* The law of seabed.h for FH_LANES points at a time: its force, and its part in an implicit step.
 */
#ifndef SDK_MECHANICS_SEABED_WIDE_H
#define SDK_MECHANICS_SEABED_WIDE_H

#include "seabed.h"
#include "wide_algebra.h"

#include <fhsim/ext/condensed.h>

/* Added to a squared force, so that a zero one has a direction of zero. */
#define LEAST_SQUARE 1e-100

/* A shear that has relaxed to less than this counts as none, before it is subnormal and slow. */
#define LEAST_SHEAR 1e-30

/* Scales the part of `a` along the tangent by `along`, and the rest by `across`. */
FH_INLINE fh_wide3 by_direction(fh_wide3 a, fh_wide3 tangent, fh_wide across, fh_wide along) {
    return fh_plus_scaled3(fh_scaled3(across, a), (along - across) * fh_dot3(a, tangent), tangent);
}

/* The friction that a grip gives, where it may differ along and across the tangent. */
FH_INLINE fh_wide3 friction_of(const contact_block *at, fh_wide3 grip, fh_wide3 tangent) {
    const fh_wide across = fh_load(at->root_across), along = fh_load(at->root_along);
    return by_direction(grip, tangent, across * across, along * along);
}

FH_INLINE fh_wide3 cut_down(fh_wide3 trial, fh_wide limit) {
    const fh_wide inverse = fh_inverse_sqrt(fh_square3(trial, fh_splat(LEAST_SQUARE)));
    return fh_scaled3(fh_min(limit * inverse, fh_splat(1)), trial);
}

FH_INLINE fh_wide3 flushed(fh_wide3 shear) {
    return (fh_wide3){fh_where(fh_abs(shear.x) > LEAST_SHEAR, shear.x),
                      fh_where(fh_abs(shear.y) > LEAST_SHEAR, shear.y),
                      fh_where(fh_abs(shear.z) > LEAST_SHEAR, shear.z)};
}

/* The shear's state from a point on. Without friction it has none. */
FH_INLINE fh_state shear_from(const fh_state *shear, size_t first) {
    if (!shear->value) {
        return *shear;
    }
    return (fh_state){shear->value + first, shear->rate + first, shear->stride};
}

/* Whether the last evaluation found any of these points near the seabed. */
FH_INLINE bool is_in_reach(const contact_block *at) {
    return fh_any(fh_load(at->trial) > OUT_OF_REACH);
}

/* The seabed's force on points that are `below` its level, which is negative above it. `shear` is
 * null without friction, and otherwise a state that starts at the first of these points. */
FH_INLINE fh_wide3 seabed_force(contact_block *at, fh_wide below, fh_wide3 velocity,
                                fh_wide3 tangent, const fh_state *shear) {
    const fh_mask is_near = below > -fh_load(at->reach);
    const fh_wide stiffness = fh_load(at->stiffness);
    fh_wide3 force = fh_zero3(), grip = fh_zero3();
    fh_wide trial = fh_splat(OUT_OF_REACH);
    const fh_wide3 strained =
        shear ? fh_scaled3(stiffness, flushed(fh_load3(shear->value, shear->stride))) : fh_zero3();
    if (fh_any(is_near)) {
        const fh_wide3 normal = fh_load3(at->normal, RUN);
        const fh_wide sinking = fh_dot3(velocity, normal);
        trial = fh_choose(is_near, stiffness * below * normal.z + fh_load(at->damping) * sinking,
                          trial);
        const fh_wide support = fh_max(fh_splat(0), trial);
        force = fh_scaled3(-support, normal);
        if (shear) {
            const fh_wide3 slip = fh_plus_scaled3(velocity, -sinking, normal);
            grip = cut_down(
                fh_plus_scaled3(fh_across3(strained, normal), fh_load(at->shear_damping), slip),
                fh_load(at->friction) * support);
            force = fh_minus3(force, friction_of(at, grip, tangent));
            fh_store3(at->slip, RUN, slip);
            fh_store3(at->grip, RUN, grip);
        }
    }
    fh_store(at->trial, trial);
    if (shear) {
        fh_store3(shear->rate, shear->stride,
                  fh_scaled3(1 / fh_load(at->shear_damping), fh_minus3(grip, strained)));
    }
    return force;
}

/* An implicit step. A change d of a point's acceleration changes the support's trial by
 * normal_gain n.d. The shear is eliminated, which leaves the slider's trial as
 *
 *     stiffness relaxed + shear_gain (slip + velocity_gain d)
 *
 * Each point is assumed to touch or not and to stick or slide, and the step is solved again where
 * the answer says otherwise: a semi-smooth Newton method. */

FH_INLINE fh_wide normal_gain(const contact_block *at, const fh_implicit_step *step) {
    return step->position_gain * fh_load(at->stiffness) +
           step->velocity_gain * fh_load(at->damping);
}

FH_INLINE fh_wide shear_gain(const contact_block *at, const fh_implicit_step *step) {
    return fh_load(at->shear_damping) + step->velocity_gain * fh_load(at->stiffness);
}

/* The slider's trial if the acceleration is as guessed. */
FH_INLINE fh_wide3 guessed_trial(const contact_block *at, const fh_implicit_step *step) {
    const fh_wide3 strained = fh_scaled3(fh_load(at->stiffness), fh_load3(at->relaxed, RUN));
    return fh_plus_scaled3(fh_across3(strained, fh_load3(at->normal, RUN)), shear_gain(at, step),
                           fh_load3(at->slip, RUN));
}

/* Makes the first assumptions. `kept` is the support at the step's start, or null. The guess at the
 * step's end holds the damper's share of its error, so friction takes its limit from that. */
FH_INLINE void assume_contact(contact_block *at, const fh_implicit_step *step, const double *kept,
                              const fh_state *shear) {
    if (shear) {
        const fh_wide3 relaxed =
            fh_plus_scaled3(fh_load3(shear->value, shear->stride), fh_splat(-step->velocity_gain),
                            fh_load3(fh_guess_of(step, shear), shear->stride));
        fh_store3(at->relaxed, RUN, flushed(relaxed));
    }
    if (!is_in_reach(at)) {
        return;
    }
    const fh_wide trial = fh_load(at->trial);
    /* GCC 12 crashes under ThreadSanitizer if this is the same comparison as in is_in_reach. */
    const fh_wide before =
        fh_choose(trial <= OUT_OF_REACH, fh_splat(0), fh_load(kept ? kept : at->trial));
    fh_store(at->assumed, fh_max(before, trial));
    if (shear) {
        fh_store(at->limit, fh_load(at->friction) * fh_max(before, fh_splat(0)));
        fh_store3(at->reference, RUN, guessed_trial(at, step));
    }
}

/* The slider about its reference: grip = limit direction + slope (trial across direction). Where it
 * sticks, the direction is zero and the slope 1. */
typedef struct slider {
    fh_wide3 direction;
    fh_wide slope;
    fh_wide limit;
} slider;

FH_INLINE slider slider_at(const contact_block *at) {
    const fh_wide limit = fh_where(fh_load(at->assumed) > 0, fh_load(at->limit));
    const fh_wide3 reference = fh_load3(at->reference, RUN);
    const fh_wide inverse = fh_inverse_sqrt(fh_square3(reference, fh_splat(LEAST_SQUARE)));
    const fh_wide slope = fh_min(limit * inverse, fh_splat(1));
    return (slider){fh_scaled3(fh_where(slope < 1, inverse), reference), slope, limit};
}

FH_INLINE fh_wide3 linear_grip(const slider *of, fh_wide3 trial) {
    return fh_plus_scaled3(fh_scaled3(of->limit, of->direction), of->slope,
                           fh_across3(trial, of->direction));
}

/* Under the assumptions, the force is the evaluation's plus `load` less `matrix` d. This adds to
 * both, for points that are in reach. */
FH_INLINE void add_contact(const contact_block *at, const fh_implicit_step *step, fh_wide3 tangent,
                           bool has_friction, fh_wide_symmetric *matrix, fh_wide3 *load) {
    const fh_mask touches = fh_load(at->assumed) > 0;
    const fh_wide trial = fh_load(at->trial);
    const fh_wide3 normal = fh_load3(at->normal, RUN);
    fh_wide along_normal = fh_where(touches, normal_gain(at, step));
    *load = fh_plus_scaled3(*load, fh_max(fh_splat(0), trial) - fh_where(touches, trial), normal);
    if (has_friction) {
        const slider own = slider_at(at);
        const fh_wide3 change =
            fh_minus3(fh_load3(at->grip, RUN), linear_grip(&own, guessed_trial(at, step)));
        *load = fh_plus3(*load, friction_of(at, change, tangent));

        /* Where the two coefficients differ, the true matrix is not symmetric. This one is, and is
         * the same for a point that sticks or slides along either axis. */
        const fh_wide gain = own.slope * step->velocity_gain * shear_gain(at, step);
        const fh_wide across = fh_load(at->root_across), along = fh_load(at->root_along);
        *matrix = fh_plus_identity(*matrix, gain * across * across);
        *matrix = fh_plus_outer(*matrix, gain * (along * along - across * across), tangent);
        *matrix =
            fh_plus_outer(*matrix, -gain, by_direction(own.direction, tangent, across, along));
        along_normal -= gain * across * across;
    }
    *matrix = fh_plus_outer(*matrix, along_normal, normal);
}

/* A grip may be off by this part of its limit. The next step sees the error and takes it back. */
#define GRIP_TOLERANCE 0.01

/* Given d, writes the support to `keeping` and the shear's rate, and revises the assumptions that
 * are wrong by more than the force `negligible`. Gives whether any were. */
FH_INLINE bool revise_contact(contact_block *at, const fh_implicit_step *step, fh_wide3 change,
                              fh_wide negligible, double *keeping, const fh_state *shear) {
    fh_wide support = fh_splat(0);
    fh_wide3 grip = fh_zero3();
    bool is_revised = false;
    if (is_in_reach(at)) {
        const fh_wide3 normal = fh_load3(at->normal, RUN);
        const fh_wide assumed = fh_load(at->assumed);
        const fh_wide trial = fh_load(at->trial) + normal_gain(at, step) * fh_dot3(normal, change);
        const fh_mask crosses = fh_choose(assumed > 0, -trial, trial) > negligible;
        support = fh_max(trial, fh_splat(0));
        fh_mask wrong = crosses;
        if (shear) {
            const slider own = slider_at(at);
            const fh_wide3 pulled =
                fh_plus_scaled3(guessed_trial(at, step), step->velocity_gain * shear_gain(at, step),
                                fh_across3(change, normal));
            grip = cut_down(pulled, own.limit);
            const fh_wide3 error = fh_minus3(grip, linear_grip(&own, pulled));
            const fh_wide allowed = GRIP_TOLERANCE * own.limit + negligible;
            const fh_mask is_off = fh_dot3(error, error) > allowed * allowed;

            /* A point that turned about may have stuck on the way, so that is tried first. */
            const fh_wide3 next = fh_where3(fh_dot3(pulled, own.direction) >= 0, pulled);
            fh_store3(at->reference, RUN, fh_choose3(is_off, next, fh_load3(at->reference, RUN)));
            wrong |= is_off;
        }
        fh_store(at->assumed, fh_choose(crosses, trial, assumed));
        is_revised = fh_any(wrong);
    }
    fh_store(keeping, support);
    if (shear) {
        const fh_wide3 unmet =
            fh_plus_scaled3(grip, -fh_load(at->stiffness), fh_load3(at->relaxed, RUN));
        fh_store3(shear->rate, shear->stride, fh_scaled3(1 / shear_gain(at, step), unmet));
    }
    return is_revised;
}

#endif
