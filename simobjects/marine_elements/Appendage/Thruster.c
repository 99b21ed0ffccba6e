/* A propeller on any body, which is told the thrust that it should give in still water. */
#include "../common/appendage.h"

#include <fhsim/ext/visuals.h>
#include <fhsim/mechanics/lift.h>

typedef struct thruster {
    appendage base;
    double diameter, most_ahead, most_astern, given_direction[3], time_constant;
    double thrust_coefficient, idle_advance, torque_ratio;
    const double *command, *azimuth;
    double *thrust;
    fh_state bollard;

    fh_vec3 direction;
} thruster;

/* The shaft's speed is the root of the thrust. Below this part of MaxThrust the root is rounded
 * off, so that its slope stays finite for Newton's method. */
static const double rounded_part = 1e-4;

static fh_status create(fh_context *context) {
    thruster *self = context->self;
    if (isnan(self->most_astern)) {
        self->most_astern = self->most_ahead;
    }
    FH_TRY(take_direction(context, "Direction", self->given_direction, &self->direction));
    return create_appendage(context);
}

/* KT falls in a straight line with the advance ratio J = Va / (n D), from KT0 to nothing at J0. So
 *
 *     thrust = density D^4 KT0 |n| (n - Va / (J0 D)) = bollard thrust - damping Va
 *
 * which also serves astern and against the flow (Blanke, 1981). */
static fh_status find_load(fh_context *context) {
    const thruster *self = context->self;
    inflow water;
    FH_TRY(find_inflow(context, &water));
    const fh_vec3 axis =
        fh_apply(water.rotation, fh_apply(fh_rotation_about_z(*self->azimuth), self->direction));
    const double bollard = *self->bollard.value,
                 wet = fh_submerged_fraction(water.below, self->diameter);
    const double root = fabs(bollard) / sqrt(fabs(bollard) + rounded_part * self->most_ahead);
    const double damping = wet * root * sqrt(water.density * self->thrust_coefficient) *
                           self->diameter / self->idle_advance;
    *self->thrust = wet * bollard + damping * fh_dot(water.flow, axis);
    const fh_vec3 force = fh_scaled(*self->thrust, axis);
    put_load(&self->base, (fh_vec6){force, fh_scaled(-self->torque_ratio * self->diameter, force)},
             fh_mat3_scaled(damping, fh_outer(axis, axis)));
    return FH_OK;
}

static fh_status derivatives(fh_context *context) {
    const thruster *self = context->self;
    const double wanted = fh_clamp(*self->command, -self->most_astern, self->most_ahead);
    *self->bollard.rate = (wanted - *self->bollard.value) / self->time_constant;
    return FH_OK;
}

static size_t fastest(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    modes[0] = (fh_mode){0, 1 / ((const thruster *)context->self)->time_constant};
    return 1;
}

/* Its arrow is five diameters long at full thrust. */
static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const thruster *self = context->self;
    FH_TRY(fh_add_shape(canvas, FH_SHAPE(FH_SPHERE, .position = {.items = "PositionMount"},
                                         .extent = FH_NUMBERS(self->diameter),
                                         .colour = FH_NUMBERS(0.2, 0.2, 0.22))));
    return fh_add_shape(canvas,
                        FH_SHAPE(FH_ARROW, .position = {.items = "PositionMount"},
                                 .values = {.items = "ForceMount"},
                                 .extent = FH_NUMBERS(5 * self->diameter / self->most_ahead)));
}

static const fh_field fields[] = {
    FH_REAL(thruster, diameter, "Diameter", "m", "The diameter of the propeller", .range = "> 0"),
    FH_REAL(thruster, most_ahead, "MaxThrust", "N", "The thruster's bollard pull", .range = "> 0"),
    FH_REAL(thruster, most_astern, "MaxReverseThrust", "N",
            "The thruster's bollard pull astern; by default MaxThrust", .range = ">= 0",
            .flags = FH_OPTIONAL),
    FH_VECTOR(thruster, given_direction, "Direction", "",
              "The direction of the thrust on the body, in the body's axes", .width = 3,
              .default_value = "1, 0, 0"),
    FH_REAL(thruster, time_constant, "TimeConstant", "s",
            "The time constant with which the thrust follows Command", .default_value = "0.5",
            .range = "> 0"),
    FH_REAL(thruster, thrust_coefficient, "KT0", "",
            "The thrust coefficient in still water; 0 for a thrust that the inflow does not change",
            .default_value = "0.45", .range = ">= 0"),
    FH_REAL(thruster, idle_advance, "J0", "", "The advance ratio at which the thrust falls to zero",
            .default_value = "1.05", .range = "> 0"),
    FH_REAL(thruster, torque_ratio, "TorqueRatio", "",
            "The shaft's torque over thrust x Diameter: about 0.15 for a right-handed propeller, "
            "and -0.15 for a left-handed one",
            .default_value = "0"),
    FH_INPUT(thruster, command, "Command", "N",
             "The thrust that is demanded, as it would be in still water"),
    FH_INPUT(thruster, azimuth, "Azimuth", "rad",
             "The azimuth angle: how far Direction is turned to starboard, about the body's z axis",
             .default_value = "0"),
    APPENDAGE_FIELDS(find_load),
    FH_OUTPUT(thruster, thrust, "Thrust", "N", "The thrust that is delivered in the present inflow",
              .compute = find_load),
    FH_STATE(thruster, bollard, "BollardThrust", "N",
             "The thrust that would be delivered in still water, which follows Command"),
};

FH_TRACK_CALLBACKS(appendage, track)

static const fh_extension extensions[] = {FH_TRACK_EXTENSIONS, FH_FEELS_WAVES_EXTENSION(NULL),
                                          FH_MODES_EXTENSION(fastest),
                                          FH_VISUALS_EXTENSION(describe)};
static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, thruster, fields),
    FH_EXTENSIONS(extensions),
    .help = "A thruster at an attachment point of a body, in any direction",
    .create = create,
    .prepare = prepare_appendage,
    .start = track_start,
    .derivatives = derivatives,
    .derivatives_reads = "Command",
};
FH_PLUGIN(&type)
