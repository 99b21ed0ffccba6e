/* An autopilot: a PID controller and the steering gear that follows it. */
#include <fhsim/ext/modes.h>
#include <fhsim/ext/visuals.h>
#include <fhsim/mechanics/algebra.h>
#include <fhsim/plugin.h>

#include <math.h>

typedef struct autopilot {
    double kp, ki, kd, top_angle, top_rate, time_constant;
    const double *setpoint, *pose, *velocity;
    fh_state rudder, integral;
} autopilot;

static fh_status derivatives(fh_context *context) {
    const autopilot *self = context->self;
    const double error = remainder(*self->setpoint - self->pose[2], 2 * M_PI);
    const double wanted = self->kp * error - self->kd * self->velocity[2] + *self->integral.value;
    const double ordered = fh_clamp_size(wanted, self->top_angle);
    *self->rudder.rate =
        fh_clamp_size((ordered - *self->rudder.value) / self->time_constant, self->top_rate);

    /* The integral rests while the order is past the limit, so that it cannot wind up. */
    *self->integral.rate =
        self->ki * error * fmax(1 - 20 * fabs(wanted - ordered) / self->top_angle, 0);
    return FH_OK;
}

static size_t fastest(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    const autopilot *self = context->self;
    modes[0] = (fh_mode){.damping = 1 / self->time_constant};
    return 1;
}

static fh_status describe(fh_context *context, fh_canvas *canvas) {
    (void)context;
    return fh_add_shape(canvas,
                        FH_SHAPE(FH_ARROW, .position = {.items = "Pose[0], Pose[1], 0"},
                                 .attitude = {.items = "Setpoint"}, .values = FH_NUMBERS(1, 0, 0),
                                 .colour = FH_NUMBERS(0.25, 0.7, 0.3)));
}

static const fh_field fields[] = {
    FH_REAL(autopilot, kp, "Kp", "", "The proportional gain: rudder angle over heading error",
            .range = "> 0", .flags = FH_TUNABLE),
    FH_REAL(autopilot, kd, "Kd", "s", "The derivative gain: rudder angle against the rate of turn",
            .default_value = "0", .range = ">= 0", .flags = FH_TUNABLE),
    FH_REAL(autopilot, ki, "Ki", "1/s",
            "The integral gain: rudder angle over the integral of the heading error",
            .default_value = "0", .range = ">= 0", .flags = FH_TUNABLE),
    FH_REAL(autopilot, top_angle, "MaxRudder", "rad", "The greatest rudder angle, to either side",
            .default_value = "rad(35)", .range = "> 0, <= 1.571", .flags = FH_TUNABLE),
    FH_REAL(autopilot, top_rate, "RudderRate", "rad/s",
            "The greatest rate at which the steering gear turns the rudder",
            .default_value = "rad(2.32)", .range = "> 0", .flags = FH_TUNABLE),
    FH_REAL(autopilot, time_constant, "TimeConstant", "s", "The time constant of the steering gear",
            .default_value = "1", .range = "> 0", .flags = FH_TUNABLE),
    FH_INPUT(autopilot, setpoint, "Setpoint", "rad",
             "The heading to steer to; the vessel turns the shorter way"),
    FH_INPUT(autopilot, pose, "Pose", "m, m, rad",
             "The vessel's position north and east, and its heading", .width = 3),
    FH_INPUT(autopilot, velocity, "Vel", "m/s, m/s, rad/s",
             "The vessel's surge and sway velocities, and its yaw rate", .width = 3),
    FH_STATE(autopilot, rudder, "Rudder", "rad",
             "The rudder angle; a positive angle turns the vessel to starboard",
             .flags = FH_ALSO_OUTPUT),
    FH_STATE(autopilot, integral, "Integral", "rad", "The integral term of the rudder angle"),
};

static const fh_extension extensions[] = {FH_MODES_EXTENSION(fastest),
                                          FH_VISUALS_EXTENSION(describe)};

static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, autopilot, fields),
    FH_EXTENSIONS(extensions),
    .help = "An autopilot that steers a vessel to a heading",
    .derivatives = derivatives,
};
FH_PLUGIN(&type)
