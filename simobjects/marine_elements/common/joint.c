/* Putting a joint together, and keeping it so. */
#include "joint.h"

/* Points that were placed within this many metres of each other count as meeting. */
static const double most_misfit = 1e-3;

/* Ends that start at velocities which differ by more than this, in m/s or rad/s, jerk the joint. */
static const double most_mismatch = 0.01;

/* No load on a body that can move needs a lock to be stiffened by more. */
static const double most_stiffening = 1e10;

fh_status create_joint(fh_context *context, joint_kind kind) {
    joint *self = context->self;
    self->kind = kind;
    if (kind != HINGE && kind != SLIDER) {
        return FH_OK;
    }
    FH_TRY(normalise_direction(context, "Axis", self->axis));
    const bool has_stop = !isnan(self->lower_stop) || !isnan(self->upper_stop);
    if (has_stop && isnan(self->stop_stiffness)) {
        return fh_fail(context, "an end stop needs a StopStiffness, since the load of a blow "
                                "depends on it");
    }
    if (!has_stop && (!isnan(self->stop_stiffness) || self->stop_damping > 0)) {
        return fh_fail(context, "it has no end stop for StopStiffness or StopDamping to act at; "
                                "give LowerStop or UpperStop");
    }
    if (self->lower_stop > self->upper_stop) {
        return fh_fail_at(context, "LowerStop", "LowerStop is %g, which is above UpperStop, %g",
                          self->lower_stop, self->upper_stop);
    }
    self->stop_stiffness = has_stop ? self->stop_stiffness : 0;
    return FH_OK;
}

/* Takes that much of the gap into the assembly, so that it no longer loads the locks. */
static void take_up_gap(const joint *self, const link_motion *link, fh_vec6 gap) {
    double *offset = self->assembly.value + ASSEMBLY_OFFSET;
    double *attitude = self->assembly.value + ASSEMBLY_ATTITUDE;
    fh_vec3_to(offset, fh_plus(fh_vec3_from(offset), fh_row_times(gap.linear, link->axes)));
    if (self->kind == HINGE) {
        /* The tilt is of B's axis, so it is turned back through the hinge's angle. */
        const double half = motion_of_joint(self).position / 2;
        const fh_quat twist = {cos(half), fh_scaled(sin(half), fh_vec3_from(self->axis))};
        gap.angular = fh_row_times(fh_row_times(gap.angular, link->axes), fh_rotation_of(twist));
    } else {
        gap.angular = fh_row_times(gap.angular, link->axes);
    }
    const fh_quat turned =
        fh_quat_product((fh_quat){1, fh_scaled(0.5, gap.angular)}, fh_quat_from(attitude));
    fh_quat_to(attitude, fh_quat_scaled(1 / fh_quat_length(turned), turned));
}

/* The bodies are joined in the attitudes that they start in. A hinge splits that turn into a twist
 * about its axis, which is its first angle, and the rest. */
fh_status initialize_joint(fh_context *context) {
    joint *self = context->self;
    self->is_balanced = context->run->balancing;
    double *assembly = self->assembly.value;
    fh_quat attitude =
        fh_quat_product(fh_quat_conjugate(fh_quat_from(self->ends.base.frame.attitude)),
                        fh_quat_from(self->ends.rider.frame.attitude));
    double angle = 0;
    if (self->kind == HINGE) {
        const fh_vec3 axis = fh_vec3_from(self->axis);
        const double along = fh_dot(attitude.v, axis);

        /* A body that is turned end over end has no twist, only the rounding of one. */
        angle =
            hypot(along, attitude.w) < 1e-3 ? 0 : remainder(2 * atan2(along, attitude.w), 2 * M_PI);
        attitude =
            fh_quat_product((fh_quat){cos(angle / 2), fh_scaled(-sin(angle / 2), axis)}, attitude);
    }
    fh_vec3_to(assembly + ASSEMBLY_OFFSET, (fh_vec3){0, 0, 0});
    fh_quat_to(assembly + ASSEMBLY_ATTITUDE, attitude);
    assembly[ASSEMBLY_STIFFENING + LINEAR] = assembly[ASSEMBLY_STIFFENING + ANGULAR] = 1;
    assembly[ASSEMBLY_ANGLE] = angle;
    self->loose_gap[LINEAR] = self->loose_gap[ANGULAR] = 0;

    /* The rounding of typed positions would be a large load. Equilibrium closes a wider gap. */
    const joint_motion motion = motion_of_joint(self);
    if (!self->is_balanced || fh_length(motion.gap.linear) <= most_misfit) {
        take_up_gap(self, &motion.link, (fh_vec6){.linear = motion.gap.linear});
    }
    return FH_OK;
}

fh_status review_joint(fh_context *context) {
    const joint *self = context->self;
    const joint_motion motion = motion_of_joint(self);
    const fh_vec3 misfit =
        fh_minus((fh_vec3){0, 0, 0},
                 fh_apply(motion.link.axes, fh_vec3_from(self->assembly.value + ASSEMBLY_OFFSET)));
    if (fh_length(misfit) > most_misfit) {
        fh_refuse(context,
                  "[joint-apart] its end B starts %.3g m from %s; move that body by %.4f, %.4f, "
                  "%.4f, or leave it free for <Equilibrium/> to place",
                  fh_length(misfit), self->kind == SLIDER ? "the axis through A" : "end A",
                  misfit.x, misfit.y, misfit.z);
    }
    const double speed = fh_length(fh_apply(motion.locked.linear, motion.link.velocity.linear));
    const double turning = fh_length(fh_apply(motion.locked.angular, motion.link.velocity.angular));
    if (fmax(speed, turning) > most_mismatch) {
        fh_warn(context,
                "[joint-jerked] its ends start at velocities that differ by %.3g %s where it is "
                "locked, so its first loads are those of a blow; give the bodies velocities that "
                "agree, or start a driven end from rest",
                fmax(speed, turning), speed > turning ? "m/s" : "rad/s");
    }
    const double past =
        fmax(self->lower_stop - motion.position, motion.position - self->upper_stop);
    if (self->stop_stiffness > 0 && past > most_misfit && !self->is_balanced) {
        fh_warn(context,
                "[past-the-stop] its Position starts at %.4g, which is %.3g past an end stop; "
                "check the stops and where the bodies start",
                motion.position, past);
    }
    return FH_OK;
}

enum { ANGLE_GUARD = 2, GUARDS };

static size_t count_guards(fh_context *context) {
    (void)context;
    return GUARDS;
}

static fh_status find_guards(fh_context *context, double *values) {
    const joint *self = context->self;
    const joint_motion motion = motion_of_joint(self);
    fh_vec6 give = give_of(context, &motion);
    for (int half = LINEAR; half <= ANGULAR; half++) {
        values[half] = 1 - fh_length(*half_of(&give, half)) / MOST_PLAY;
    }
    values[ANGLE_GUARD] =
        self->kind == HINGE
            ? M_PI / 2 - fabs(motion.position - self->assembly.value[ASSEMBLY_ANGLE])
            : 1;
    return FH_OK;
}

/* A light body may carry a heavy load, which its own mass does not foretell. So a lock that has
 * used up its play becomes stiffer, and keeps so much of its gap that its load does not jump. */
static fh_status cross(fh_context *context, size_t index) {
    const joint *self = context->self;
    const joint_motion motion = motion_of_joint(self);
    if (index == ANGLE_GUARD) {
        self->assembly.value[ASSEMBLY_ANGLE] = motion.position;
        return FH_OK;
    }
    const int half = (int)index;
    if (self->assembly.value[ASSEMBLY_STIFFENING + half] > most_stiffening) {
        return fh_fail(context,
                       "its ends are %s by what cannot give way; free the direction in which "
                       "they are driven, as with a slider or a ball joint",
                       half == LINEAR ? "pulled apart" : "turned against each other");
    }
    fh_vec6 gap = {0}, give = give_of(context, &motion);
    *half_of(&gap, half) = fh_scaled(1 - 1.0 / STIFFENING, *half_of(&give, half));
    take_up_gap(self, &motion.link, gap);
    self->assembly.value[ASSEMBLY_STIFFENING + half] *= STIFFENING;
    return FH_OK;
}

const fh_crossings joint_crossings = {sizeof(fh_crossings), count_guards, find_guards, cross};

static void begin_loading(fh_context *context, const double *loads) {
    joint *self = context->self;
    const joint_motion motion = motion_of_joint(self);
    self->trial = loads;
    self->first_locked = motion.locked;
    self->first_stiffness = lock_stiffness(self, &motion);
}

static void find_locked_velocities(fh_context *context, double *velocities) {
    const joint *self = context->self;
    const joint_motion motion = motion_of_joint(self);
    fh_vec6_to(velocities, apply_slopes(&self->first_locked,
                                        apply_slopes(&motion.locked, motion.link.velocity)));
}

static void apply_stiffness(fh_context *context, const double *gaps, double *loads) {
    const joint *self = context->self;
    fh_vec6_to(loads, apply_slopes(&self->first_stiffness, fh_vec6_from(gaps)));
}

/* The bodies stay where they are, so the assembly moves to open the gap that gives the load. Half
 * the play is left for the loads of the run. */
static void end_loading(fh_context *context) {
    joint *self = context->self;
    const joint_motion motion = motion_of_joint(self);
    fh_vec6 give = give_of(context, &motion);
    for (int half = LINEAR; half <= ANGULAR; half++) {
        double *stiffening = self->assembly.value + ASSEMBLY_STIFFENING + half;
        fh_vec3 *own = half_of(&give, half);
        while (fh_length(*own) > MOST_PLAY / 2 && *stiffening < most_stiffening) {
            *own = fh_scaled(1.0 / STIFFENING, *own);
            *stiffening *= STIFFENING;
        }
    }
    take_up_gap(self, &motion.link, fh_vec6_plus(motion.gap, -1, give));
    self->trial = NULL;
}

const fh_locks joint_locks = {sizeof(fh_locks), 6,          begin_loading, find_locked_velocities,
                              apply_stiffness,  end_loading};

/* Its ends meet, so they weigh far more than any line in the first guess at a body's position. */
static double reach(fh_context *context) {
    (void)context;
    return 0.01;
}

static fh_status follow_angle(fh_context *context) {
    const joint *self = context->self;
    self->assembly.value[ASSEMBLY_ANGLE] = motion_of_joint(self).position;
    return FH_OK;
}

/* Half the play is left for the loads of the run. A gap that a stiffer lock does not close is no
 * load but a misfit, between bodies that are held or in a loop, and is left for the review. */
static bool tighten(fh_context *context) {
    joint *self = context->self;
    joint_motion motion = motion_of_joint(self);
    bool has_changed = false;
    for (int half = LINEAR; half <= ANGULAR; half++) {
        double *stiffening = self->assembly.value + ASSEMBLY_STIFFENING + half;
        const double gap = fh_length(*half_of(&motion.gap, half));
        if (gap <= MOST_PLAY / 2) {
            self->loose_gap[half] = 0;
            continue;
        }
        if (self->loose_gap[half] > 0 && gap > 0.9 * self->loose_gap[half]) {
            fh_vec6 misfit = {0};
            *half_of(&misfit, half) = *half_of(&motion.gap, half);
            take_up_gap(self, &motion.link, misfit);
            *stiffening = 1;
            self->loose_gap[half] = 0;
        } else {
            *stiffening *=
                pow(STIFFENING, fmin(ceil(log(2 * gap / MOST_PLAY) / log(STIFFENING)), 3));
            self->loose_gap[half] = gap;
        }
        has_changed = true;
    }
    return has_changed;
}

const fh_statics joint_statics = {
    .size = sizeof(fh_statics), .settle = follow_angle, .reach = reach, .tighten = tighten};

fh_status describe_joint(fh_context *context, fh_canvas *canvas) {
    if (((const joint *)context->self)->kind == SLIDER) {
        FH_TRY(fh_add_shape(canvas,
                            FH_SHAPE(FH_POLYLINE, .points = {.items = "PositionA, PositionB"})));
    }
    return fh_add_shape(canvas, FH_SHAPE(FH_SPHERE, .position = {.items = "PositionB"}));
}
