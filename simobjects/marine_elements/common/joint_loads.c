/* A joint's loads, in an evaluation and in an implicit step. */
#include "joint.h"

/* The bodies would ring on a lock at this many rad/s. So it gives 0.01 mm under their weight, and
 * an explicit step is about a millisecond. */
static const double lock_frequency = 1000;

/* Its damping over its stiffness, in seconds. That is half the critical damping. */
static const double lock_lag = 1e-3;

/* A change of its load matters if it would accelerate the bodies by this, in m/s^2. */
static const double least_acceleration = 0.1;

/* What an implicit step keeps: the reaction, the axial load, and past their padding the
 * change of the reaction. */
enum { KEPT_AXIAL = 6, FORCE_COUNT, KEPT_CHANGE = FH_PADDING, KEPT_COUNT };

/* Two masses in series, as they resist a load between them. Zero stands for one that does not move,
 * or for a point, which does not tell. Then the joint counts on 1 kg until it is loaded. */
static double in_series(double one, double other) {
    if (one > 0 && other > 0) {
        return one * other / (one + other);
    }
    return one + other > 0 ? one + other : 1;
}

static double mass_of(const joint *self) {
    return in_series(*self->ends.base.inertia, *self->ends.rider.inertia);
}

static fh_mat3 own_inertia(const link_end *end) {
    return fh_mat3_from(end->inertia + 1);
}

static fh_mat3 inertia_at(const link_end *end) {
    const fh_mat3 axes = fh_rotation_of(fh_quat_from(end->frame.attitude));
    return fh_product(axes, fh_product(own_inertia(end), fh_transposed(axes)));
}

/* The same for their moments of inertia, which in a slender body differ a hundredfold. */
static fh_mat3 inertia_of(const joint *self) {
    const link_end *base = &self->ends.base, *rider = &self->ends.rider;
    if (*base->inertia > 0 && *rider->inertia > 0) {
        return fh_inverse(
            fh_mat3_plus(fh_inverse(inertia_at(base)), 1, fh_inverse(inertia_at(rider))));
    }
    if (*base->inertia > 0 || *rider->inertia > 0) {
        return inertia_at(*base->inertia > 0 ? base : rider);
    }
    return fh_diagonal(1);
}

/* A moment over this moves the bodies about as much as a force of that size does. */
static double radius_of(const joint *self) {
    return sqrt(in_series(fh_trace(own_inertia(&self->ends.base)) / 3,
                          fh_trace(own_inertia(&self->ends.rider)) / 3) /
                mass_of(self));
}

static link_slopes whole_stiffness(const joint *self) {
    const double *stiffening = self->assembly.value + ASSEMBLY_STIFFENING;
    const double square = lock_frequency * lock_frequency;
    return (link_slopes){fh_diagonal(square * stiffening[LINEAR] * mass_of(self)),
                         fh_mat3_scaled(square * stiffening[ANGULAR], inertia_of(self))};
}

link_slopes lock_stiffness(const joint *self, const joint_motion *motion) {
    const link_slopes whole = whole_stiffness(self), *locked = &motion->locked;
    return (link_slopes){fh_mat3_scaled(whole.linear.x.x, locked->linear),
                         fh_product(locked->angular, fh_product(whole.angular, locked->angular))};
}

joint_motion motion_of_joint(const joint *self) {
    const double *assembly = self->assembly.value;
    const link_motion link = motion_of_link(&self->ends);
    const fh_vec3 own_axis = fh_vec3_from(self->axis), axis = fh_apply(link.axes, own_axis);
    const fh_mat3 across = fh_mat3_plus(fh_diagonal(1), -1, fh_outer(axis, axis));

    /* How B has moved and turned since it was put together; the turn is in A's axes. */
    const fh_vec3 shift =
        fh_minus(link.lever, fh_apply(link.axes, fh_vec3_from(assembly + ASSEMBLY_OFFSET)));
    const fh_quat turn =
        fh_quat_product(fh_quat_product(fh_quat_conjugate(link.attitude),
                                        fh_quat_from(self->ends.rider.frame.attitude)),
                        fh_quat_conjugate(fh_quat_from(assembly + ASSEMBLY_ATTITUDE)));
    joint_motion found = {
        .link = link,
        .axis = axis,
        .locked = {fh_diagonal(1), fh_diagonal(1)},
        .gap = {shift, fh_apply(link.axes, fh_scaled(copysign(2, turn.w), turn.v))}};
    if (self->kind == BALL_JOINT) {
        found.locked.angular = fh_diagonal(0);
        found.gap.angular = (fh_vec3){0, 0, 0};
    } else if (self->kind == SLIDER) {
        found.locked.linear = across;
        found.gap.linear = fh_apply(across, shift);
        found.position = fh_dot(axis, shift);
        found.velocity = fh_dot(axis, link.velocity.linear);
    } else if (self->kind == HINGE) {
        const double near = assembly[ASSEMBLY_ANGLE];
        found.locked.angular = across;
        found.gap.angular =
            fh_apply(link.axes, fh_cross(own_axis, fh_apply(fh_rotation_of(turn), own_axis)));
        found.position =
            near + remainder(2 * atan2(fh_dot(turn.v, own_axis), turn.w) - near, 2 * M_PI);
        found.velocity = fh_dot(axis, link.velocity.angular);
    }
    return found;
}

static bool is_shown(const fh_context *context) {
    const joint *self = context->self;
    return self->shown && self->shown_at == fh_time(context);
}

static fh_vec6 reaction_of(const fh_context *context, const joint_motion *motion) {
    const joint *self = context->self;
    if (is_shown(context)) {
        const fh_vec6 shown = fh_vec6_from(self->shown);
        return (fh_vec6){
            fh_apply(motion->locked.linear, shown.linear),
            fh_apply(motion->locked.angular, fh_scaled(radius_of(self), shown.angular))};
    }
    const link_slopes stiffness = lock_stiffness(self, motion);
    if (self->trial) {
        return fh_vec6_plus(fh_vec6_from(self->trial), -1, apply_slopes(&stiffness, motion->gap));
    }
    const fh_vec6 strain = fh_vec6_plus(motion->gap, lock_lag, motion->link.velocity);
    return fh_vec6_plus((fh_vec6){0}, -1, apply_slopes(&stiffness, strain));
}

/* The free directions are given some stiffness, and have no reaction, so that it can be solved for.
 */
fh_vec6 give_of(const fh_context *context, const joint_motion *motion) {
    const joint *self = context->self;
    const fh_vec6 reaction = reaction_of(context, motion);
    const link_slopes whole = whole_stiffness(self);
    const fh_mat3 turning =
        fh_mat3_plus(lock_stiffness(self, motion).angular, fh_trace(whole.angular),
                     fh_mat3_plus(fh_diagonal(1), -1, motion->locked.angular));
    return (fh_vec6){fh_scaled(-1 / whole.linear.x.x, reaction.linear),
                     fh_scaled(-1, fh_apply(fh_inverse(turning), reaction.angular))};
}

static axial_load find_axial_load(const joint *self, double position, double velocity) {
    axial_load found = {self->stiffness * (position - self->neutral) + self->damping * velocity,
                        self->stiffness, self->damping, 0};
    for (int side = -1; self->stop_stiffness > 0 && side <= 1; side += 2) {
        const double depth = side * (position - (side < 0 ? self->lower_stop : self->upper_stop));
        if (depth > 0) {
            const push stop = damp_push(self->stop_stiffness * depth, self->stop_stiffness,
                                        self->stop_damping, side * velocity);
            found = (axial_load){found.load + side * stop.force, found.stiffness + stop.stiffness,
                                 found.damping + stop.damping, side * stop.piece};
        }
    }
    return found;
}

static bool has_axis(const joint *self) {
    return self->kind == HINGE || self->kind == SLIDER;
}

static int free_half(const joint *self) {
    return self->kind == HINGE ? ANGULAR : LINEAR;
}

static double axial_scale(const joint *self) {
    return self->kind == HINGE ? radius_of(self) : 1;
}

fh_status find_joint_loads(fh_context *context) {
    joint *self = context->self;
    self->motion = motion_of_joint(self);
    fh_vec6 load = self->reaction = reaction_of(context, &self->motion);
    if (has_axis(self)) {
        self->axial = find_axial_load(self, self->motion.position, self->motion.velocity);
        if (is_shown(context)) {
            self->axial.load = axial_scale(self) * self->shown[KEPT_AXIAL];
        }
        *self->load = 0 + self->axial.load - *self->drive;
        *self->power = 0 + *self->load * self->motion.velocity;
        fh_vec3 *along = half_of(&load, free_half(self));
        *along = fh_minus(*along, fh_scaled(*self->load, self->motion.axis));
    }
    set_link_load(&self->ends, self->motion.link.lever, load);
    return FH_OK;
}

fh_status report_joint_motion(fh_context *context) {
    const joint *self = context->self;
    const joint_motion motion = motion_of_joint(self);
    *self->position = motion.position;
    *self->velocity = motion.velocity;
    return FH_OK;
}

/* A bound on the squares of the frequencies at which a body would turn against these. */
static double turning_bound(const link_end *end, fh_mat3 stiffness) {
    return fh_mat3_bound(fh_product(fh_inverse(inertia_at(end)), stiffness));
}

static link_slopes add_along_axis(const joint *self, link_slopes slopes, fh_vec3 axis,
                                  double value) {
    fh_mat3 *along = free_half(self) == LINEAR ? &slopes.linear : &slopes.angular;
    *along = fh_mat3_plus(*along, value, fh_outer(axis, axis));
    return slopes;
}

static link_slopes scaled_slopes(double factor, link_slopes slopes) {
    return (link_slopes){fh_mat3_scaled(factor, slopes.linear),
                         fh_mat3_scaled(factor, slopes.angular)};
}

/* A body knows only the stiffness at its point, so that against turning counts as one there which
 * gives it the same frequency. `lever` is that by which the force turns it too. */
static double bound_at(const link_end *end, link_slopes slopes, fh_vec3 lever) {
    const fh_mat3 skew = fh_skew(lever);
    const fh_mat3 turning =
        fh_mat3_plus(slopes.angular, -1, fh_product(skew, fh_product(slopes.linear, skew)));
    return fh_mat3_bound(slopes.linear) +
           (*end->inertia > 0 ? *end->inertia * turning_bound(end, turning) : 0);
}

fh_status bound_joint(fh_context *context) {
    const joint *self = context->self;
    const joint_motion motion = motion_of_joint(self);
    const link_slopes locks = lock_stiffness(self, &motion);
    const link_slopes stiffness =
        add_along_axis(self, locks, motion.axis, self->stiffness + 2 * self->stop_stiffness);
    const link_slopes damping = add_along_axis(self, scaled_slopes(lock_lag, locks), motion.axis,
                                               self->damping + self->stop_damping);
    const link_end *base = &self->ends.base, *rider = &self->ends.rider;
    const fh_vec3 lever = motion.link.lever, none = {0, 0, 0};
    set_link_bounds(base, bound_at(base, stiffness, lever), bound_at(base, damping, lever));
    set_link_bounds(rider, bound_at(rider, stiffness, none), bound_at(rider, damping, none));
    return FH_OK;
}

static double gain_of(const fh_implicit_step *step, double stiffness, double damping) {
    return step->position_gain * stiffness + step->velocity_gain * damping;
}

static void write_equation(const joint *self, const fh_implicit_step *step, fh_condensate *into) {
    const fh_vec3 axis = self->motion.axis;
    const link_slopes slopes =
        add_along_axis(self, self->lock_slopes, axis,
                       gain_of(step, self->assumed.stiffness, self->assumed.damping));
    fh_vec6 change = {0};
    *half_of(&change, free_half(self)) = fh_scaled(self->axial.load - self->assumed.load, axis);
    condense_link(self->motion.link.lever, &slopes, change, into);
}

static fh_status condense(fh_context *context, const fh_implicit_step *step, fh_condensate *into) {
    joint *self = context->self;
    self->assumed = self->axial;
    self->lock_slopes =
        scaled_slopes(gain_of(step, 1, lock_lag), lock_stiffness(self, &self->motion));
    write_equation(self, step, into);
    into->force = least_acceleration * mass_of(self);
    return FH_OK;
}

/* It fades over some ten steps, since the change in one is zero at each peak of the load. */
static void note_change(fh_condensate *into) {
    double change = 0;
    for (size_t i = 0; into->kept && i < KEPT_AXIAL; i++) {
        change = fmax(change, fabs(into->keeping[i] - into->kept[i]));
    }
    into->lock_change = fmax(change, into->kept ? 0.9 * into->kept[KEPT_CHANGE] : 0);
    into->keeping[KEPT_CHANGE] = into->lock_change;
}

static bool expand(fh_context *context, const fh_implicit_step *step, const double *changes,
                   fh_condensate *into) {
    joint *self = context->self;
    fh_vec6 move = relative_change(self->motion.link.lever, changes);
    const double along = fh_dot(self->motion.axis, *half_of(&move, free_half(self)));
    const axial_load found =
        find_axial_load(self, self->motion.position + step->position_gain * along,
                        self->motion.velocity + step->velocity_gain * along);
    if (into->keeping) {
        const link_slopes slopes = self->lock_slopes;
        const fh_vec3 moment =
            fh_minus(self->reaction.angular, fh_apply(slopes.angular, move.angular));
        fh_vec3_to(into->keeping,
                   fh_minus(self->reaction.linear, fh_apply(slopes.linear, move.linear)));
        fh_vec3_to(into->keeping + 3, fh_scaled(1 / radius_of(self), moment));
        into->keeping[KEPT_AXIAL] = found.load / axial_scale(self);
        note_change(into);
    }
    if (found.piece == self->assumed.piece) {
        return true;
    }

    /* It has met a stop or left it, so that piece of the law is continued back to the guess. */
    self->assumed = found;
    self->assumed.load -= gain_of(step, found.stiffness, found.damping) * along;
    write_equation(self, step, into);
    return false;
}

static size_t count_kept(fh_context *context, size_t *forces) {
    (void)context;
    *forces = FORCE_COUNT;
    return KEPT_COUNT;
}

static void show_forces(fh_context *context, double time, const double *forces) {
    joint *self = context->self;
    self->shown = forces;
    self->shown_at = time;
}

const fh_condensed joint_condensed = {.size = sizeof(fh_condensed),
                                      .joint = joint_of_link,
                                      .condense = condense,
                                      .expand = expand,
                                      .unknowns_per_end = 6,
                                      .count_kept = count_kept,
                                      .show_forces = show_forces};
