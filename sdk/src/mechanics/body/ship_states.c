/* A ship's states. Its six coordinates are north, east and down, and roll, pitch and heading. */
#include "parts.h"

#include <fhsim/mechanics/ship.h>

/* Vel and PoseRate have the same accelerations, but an integrator's errors differ between them. Vel
 * closes the gap at this many 1/s, which is too slow to limit any step. */
static const double FOLLOWING_RATE = 0.05;

enum { HEAVE, ROLL, PITCH };

static const fh_ship *ship_of(const fh_body *body) {
    return (const fh_ship *)body;
}

static fh_vec6 join_coordinates(const double pose[3], const double upright[3]) {
    return (fh_vec6){{pose[0], pose[1], upright[HEAVE]}, {upright[ROLL], upright[PITCH], pose[2]}};
}

static fh_vec6 values_of(const fh_ship *self, const fh_state *pose, const fh_state states[3]) {
    double upright[3] = {0};
    for (size_t i = 0; i < 3 && !self->body.work->is_level; i++) {
        upright[i] = *states[i].value;
    }
    return join_coordinates(pose->value, upright);
}

/* With null `step` the accelerations of the evaluation, and otherwise those that it guessed. */
static fh_vec6 accelerations_of(const fh_ship *self, const fh_implicit_step *step) {
    double upright[3] = {0};
    for (size_t i = 0; i < 3 && !self->body.work->is_level; i++) {
        const fh_state *state = &self->upright_rates[i];
        upright[i] = step ? *fh_guess_of(step, state) : *state->rate;
    }
    return join_coordinates(step ? fh_guess_of(step, &self->pose_rate) : self->pose_rate.rate,
                            upright);
}

static fh_vec3 in_heading_axes(const fh_ship *self, const double north_east_yaw[3]) {
    return fh_row_times(fh_vec3_from(north_east_yaw), fh_rotation_about_z(self->pose.value[2]));
}

fh_vec3 fh_ship_velocity(const fh_ship *ship) {
    return in_heading_axes(ship, ship->pose_rate.value);
}

static void write_accelerations(const fh_ship *self, fh_vec6 of) {
    fh_vec3_to(self->pose_rate.rate, (fh_vec3){of.linear.x, of.linear.y, of.angular.z});
    const double upright[3] = {of.linear.z, of.angular.x, of.angular.y};
    for (size_t i = 0; i < 3 && !self->body.work->is_level; i++) {
        *self->upright_rates[i].rate = upright[i];
    }
    const fh_vec3 velocity = fh_ship_velocity(self);
    const fh_vec3 turning = {velocity.z * velocity.y, -velocity.z * velocity.x, 0};
    const fh_vec3 gap = fh_minus(velocity, fh_vec3_from(self->velocity.value));
    fh_vec3_to(self->velocity.rate,
               fh_plus(fh_plus(in_heading_axes(self, self->pose_rate.rate), turning),
                       fh_scaled(FOLLOWING_RATE, gap)));
}

/* Turns the rates of roll, pitch and heading into the angular velocity in the body's axes. */
static fh_mat3 turning_by_angles(const fh_ship *self) {
    if (self->body.work->is_level) {
        return fh_diagonal(1);
    }
    const double roll = *self->upright[ROLL].value, pitch = *self->upright[PITCH].value;
    return (fh_mat3){{1, 0, -sin(pitch)},
                     {0, cos(roll), cos(pitch) * sin(roll)},
                     {0, -sin(roll), cos(pitch) * cos(roll)}};
}

static fh_quat attitude(const fh_body *body) {
    const fh_ship *self = ship_of(body);
    return fh_attitude_by_angles(values_of(self, &self->pose, self->upright).angular);
}

static fh_motion motion(const fh_body *body) {
    const fh_ship *self = ship_of(body);
    const fh_vec6 place = values_of(self, &self->pose, self->upright);
    const fh_vec6 rates = values_of(self, &self->pose_rate, self->upright_rates);
    if (body->work->is_level) {
        return (fh_motion){place.linear, rates.linear, fh_rotation_about_z(place.angular.z),
                           rates.angular};
    }
    return (fh_motion){place.linear, rates.linear, fh_rotation_of(attitude(body)),
                       fh_apply(turning_by_angles(self), rates.angular)};
}

/* The angles' rates alone give an angular acceleration, as the axis of the heading carries that of
 * the pitch round, and both carry that of the roll. */
static void accelerate(const fh_body *body, fh_vec6 acceleration) {
    const fh_ship *self = ship_of(body);
    const fh_mat3 turning = turning_by_angles(self), axes = fh_transposed(turning);
    const fh_vec3 rates = values_of(self, &self->pose_rate, self->upright_rates).angular;
    const fh_vec3 rolling = fh_scaled(rates.x, axes.x), pitching = fh_scaled(rates.y, axes.y),
                  yawing = fh_scaled(rates.z, axes.z);
    const fh_vec3 carried =
        fh_plus(fh_cross(yawing, pitching), fh_cross(fh_plus(yawing, pitching), rolling));
    write_accelerations(
        self, (fh_vec6){fh_apply(body->work->motion.rotation, acceleration.linear),
                        fh_apply(fh_inverse(turning), fh_minus(acceleration.angular, carried))});
}

static fh_vec6 beyond_guess(const fh_body *body, const fh_implicit_step *step) {
    const fh_ship *self = ship_of(body);
    const fh_vec6 beyond =
        fh_vec6_plus(accelerations_of(self, NULL), -1, accelerations_of(self, step));
    return (fh_vec6){fh_row_times(beyond.linear, body->work->motion.rotation),
                     fh_apply(turning_by_angles(self), beyond.angular)};
}

static void change_guess(const fh_body *body, const fh_implicit_step *step, fh_vec6 by) {
    const fh_ship *self = ship_of(body);
    const fh_vec6 change = {fh_apply(body->work->motion.rotation, by.linear),
                            fh_apply(fh_inverse(turning_by_angles(self)), by.angular)};
    write_accelerations(self, fh_vec6_plus(accelerations_of(self, step), 1, change));
}

static void take_velocity(const fh_ship *self) {
    fh_vec3_to(self->pose_rate.value, fh_apply(fh_rotation_about_z(self->pose.value[2]),
                                               fh_vec3_from(self->velocity.value)));
}

static fh_status initialize(fh_context *context) {
    take_velocity(context->self);
    return FH_OK;
}

static fh_status migrate(fh_context *context, const fh_former *former) {
    (void)former;
    return initialize(context);
}

static size_t list_roles(const fh_body *body, fh_state_role *roles) {
    const fh_ship *self = ship_of(body);
    roles[0] = (fh_state_role){FH_STATE_ROLE_BODY, &self->pose, 0, 2, self->beam};
    roles[1] = (fh_state_role){FH_STATE_ROLE_ANGLE, &self->pose, 2, 1, 0};
    if (body->work->is_level) {
        return 2;
    }
    roles[2] = (fh_state_role){FH_STATE_ROLE_ANGLE, &self->upright[ROLL], 0, 1, 0};
    roles[3] = (fh_state_role){FH_STATE_ROLE_ANGLE, &self->upright[PITCH], 0, 1, 0};
    return 4;
}

static fh_status declare_upright_states(fh_context *context, fh_ship *self) {
    static const char *const names[3][4] = {{"Heave", "m", "HeaveRate", "m/s"},
                                            {"Roll", "rad", "RollRate", "rad/s"},
                                            {"Pitch", "rad", "PitchRate", "rad/s"}};
    for (size_t i = 0; i < 3; i++) {
        fh_field field = {.kind = FH_FIELD_STATE,
                          .name = names[i][0],
                          .unit = names[i][1],
                          .help = "The state of the hull's motion",
                          .flags = FH_ALSO_OUTPUT};
        FH_TRY(fh_declare(context, &field, &self->upright[i]));
        field.name = names[i][2];
        field.unit = names[i][3];
        field.rate_of = names[i][0];
        FH_TRY(fh_declare(context, &field, &self->upright_rates[i]));
    }
    return FH_OK;
}

fh_status fh_ship_create(fh_context *context, bool is_level, const char *reads) {
    static const body_states states = {motion,       attitude,   accelerate, beyond_guess,
                                       change_guess, initialize, list_roles, {0, FOLLOWING_RATE}};
    fh_ship *self = context->self;
    FH_TRY(fh_body_create_with(context, &states, reads));
    self->body.work->is_level = is_level;
    FH_TRY(fh_contact_create(context, &(fh_feet){0}, &self->body.work->contact));
    if (is_level) {
        return FH_OK;
    }
    return declare_upright_states(context, self);
}

static const fh_revision revisions[] = {{.added = "PoseRate"}};
const fh_migration fh_ship_migration = {sizeof(fh_migration), FH_REVISIONS(revisions), migrate};
