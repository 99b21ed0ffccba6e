/* The states of a body that may turn any way: a position and a quaternion, each with its rate. */
#include "parts.h"

/* The spring on the quaternion's length is critically damped, at this many rad/s. */
#define LENGTH_RATE 0.25

static fh_quat unit_attitude(const fh_body *self) {
    const fh_quat attitude = fh_quat_from(self->attitude.value);
    return fh_quat_scaled(1 / fh_quat_length(attitude), attitude);
}

static fh_motion motion(const fh_body *self) {
    const fh_quat attitude = fh_quat_from(self->attitude.value);
    const double inverse_length = 1 / fh_quat_length(attitude);
    const fh_quat unit = fh_quat_scaled(inverse_length, attitude);
    const fh_vec3 half =
        fh_quat_product(fh_quat_conjugate(unit), fh_quat_from(self->attitude_rate.value)).v;
    return (fh_motion){fh_vec3_from(self->position.value), fh_vec3_from(self->velocity.value),
                       fh_rotation_of(unit), fh_scaled(2 * inverse_length, half)};
}

/* The attitude's is the second derivative of its length times a unit quaternion. */
static void accelerate(const fh_body *self, fh_vec6 acceleration) {
    const fh_motion *body = &self->work->motion;
    fh_vec3_to(self->velocity.rate, fh_apply(body->rotation, acceleration.linear));
    const fh_vec3 turning = body->angular_velocity;
    const double length = fh_quat_length(fh_quat_from(self->attitude.value));
    const fh_quat unit = unit_attitude(self);
    const double growth =
        fh_quat_product(fh_quat_conjugate(unit), fh_quat_from(self->attitude_rate.value)).w;
    const fh_quat local = {
        -LENGTH_RATE * (2 * growth + LENGTH_RATE * (length - 1)) -
            length * fh_dot(turning, turning) / 4,
        fh_plus(fh_scaled(growth, turning), fh_scaled(length / 2, acceleration.angular))};
    fh_quat_to(self->attitude_rate.rate, fh_quat_product(unit, local));
}

/* The quaternion's acceleration beyond the guess, over the quaternion. Twice its vector part is an
 * angular acceleration. */
static fh_quat turn_beyond_guess(const fh_body *self, const fh_implicit_step *step) {
    const fh_quat attitude = fh_quat_from(self->attitude.value);
    const fh_quat rate = fh_quat_from(self->attitude_rate.rate);
    const fh_quat guess = fh_quat_from(fh_guess_of(step, &self->attitude_rate));
    return fh_quat_scaled(1 / (attitude.w * attitude.w + fh_dot(attitude.v, attitude.v)),
                          fh_quat_product(fh_quat_conjugate(attitude),
                                          (fh_quat){rate.w - guess.w, fh_minus(rate.v, guess.v)}));
}

static fh_vec6 beyond_guess(const fh_body *self, const fh_implicit_step *step) {
    const fh_vec3 linear = fh_minus(fh_vec3_from(self->velocity.rate),
                                    fh_vec3_from(fh_guess_of(step, &self->velocity)));
    return (fh_vec6){fh_row_times(linear, self->work->motion.rotation),
                     fh_scaled(2, turn_beyond_guess(self, step).v)};
}

static void change_guess(const fh_body *self, const fh_implicit_step *step, fh_vec6 by) {
    fh_vec3_to(self->velocity.rate, fh_plus(fh_vec3_from(fh_guess_of(step, &self->velocity)),
                                            fh_apply(self->work->motion.rotation, by.linear)));
    const fh_quat guess = fh_quat_from(fh_guess_of(step, &self->attitude_rate));
    const fh_quat change =
        fh_quat_product(fh_quat_from(self->attitude.value),
                        (fh_quat){turn_beyond_guess(self, step).w, fh_scaled(0.5, by.angular)});
    fh_quat_to(self->attitude_rate.rate, (fh_quat){guess.w + change.w, fh_plus(guess.v, change.v)});
}

static fh_status initialize(fh_context *context) {
    const fh_body *self = context->self;
    fh_quat attitude = fh_quat_from(self->attitude.value);
    if (!fh_is_set(context, &self->attitude, 0)) {
        attitude = fh_attitude_by_angles(fh_vec3_from(self->initial_angles));
    }
    const double length = fh_quat_length(attitude);
    if (fabs(length - 1) > 0.02) {
        return fh_fail(context,
                       "its Quaternion has the length %g and not 1; it is w, x, y, z, and level is "
                       "1,0,0,0. For roll, pitch and yaw, give the parameter InitialAngles",
                       length);
    }
    attitude = fh_quat_scaled(1 / length, attitude);
    fh_quat_to(self->attitude.value, attitude);
    if (!fh_is_set(context, &self->attitude_rate, 0)) {
        const fh_vec3 half = fh_scaled(0.5, fh_vec3_from(self->initial_angular_velocity));
        fh_quat_to(self->attitude_rate.value, fh_quat_product(attitude, (fh_quat){0, half}));
    }
    return FH_OK;
}

static size_t list_roles(const fh_body *self, fh_state_role *roles) {
    roles[0] = (fh_state_role){FH_STATE_ROLE_BODY, &self->position, 0, 3, self->work->size};
    roles[1] = (fh_state_role){FH_STATE_ROLE_ROTATION, &self->attitude, 0, 4, 0};
    return 2;
}

const body_states fh_free_states = {
    motion,       unit_attitude, accelerate, beyond_guess,
    change_guess, initialize,    list_roles, {LENGTH_RATE * LENGTH_RATE, 2 * LENGTH_RATE}};
