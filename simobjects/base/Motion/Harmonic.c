#include "../common/driven_frame.h"
#include "../common/timing.h"

#include <fhsim/children.h>
#include <fhsim/ext/rhythm.h>
#include <fhsim/ext/time_events.h>
#include <fhsim/ext/visuals.h>
#include <fhsim/mechanics/frame.h>
#include <fhsim/plugin.h>

typedef struct harmonic {
    double center[3], amplitude[3], period, ramp_time;
    double angles[3];
    fh_quat attitude;
    double *position, *velocity, *force, *moment;
    fh_attachments points;
} harmonic;

static fh_status outputs(fh_context *context) {
    const harmonic *self = context->self;
    const double time = fh_time(context);
    const double frequency = 2 * M_PI / self->period;

    double ramp = 1;
    double ramp_rate = 0;
    if (self->ramp_time > 0 && time < self->ramp_time) {
        const double angle = M_PI * fmax(time, 0) / self->ramp_time;
        ramp = (1 - cos(angle)) / 2;
        ramp_rate = M_PI / (2 * self->ramp_time) * sin(angle);
    }

    const double sine = sin(frequency * time);
    const double rate = ramp_rate * sine + ramp * frequency * cos(frequency * time);
    for (size_t axis = 0; axis < 3; axis++) {
        self->position[axis] = self->center[axis] + self->amplitude[axis] * ramp * sine;
        self->velocity[axis] = self->amplitude[axis] * rate;
    }
    if (self->points.count > 0) {
        const fh_motion frame = {.position = fh_vec3_from(self->position),
                                 .velocity = fh_vec3_from(self->velocity),
                                 .rotation = fh_rotation_of(self->attitude)};
        fh_place_attachments(&self->points, &frame);
        fh_orient_attachments(&self->points, &frame, self->attitude);
    }
    return FH_OK;
}

static fh_status sum_loads(fh_context *context) {
    const harmonic *self = context->self;
    sum_attached(&self->points, fh_rotation_of(self->attitude), self->force, self->moment);
    return FH_OK;
}

#define LOAD_FIELDS(...)                                                                           \
    FH_OUTPUT(harmonic, force, "Force", "N",                                                       \
              "With attachment points: the total force of all that is attached to them",           \
              .width = 3, __VA_ARGS__),                                                            \
        FH_OUTPUT(harmonic, moment, "Moment", "N m",                                               \
                  "With attachment points: the total moment about the origin of all that is "      \
                  "attached to them",                                                              \
                  .width = 3, __VA_ARGS__)

static fh_status declare_points(fh_context *context, harmonic *self) {
    static const fh_field loads[] = {LOAD_FIELDS(.reads = "Loads")};
    FH_TRY(fh_create_attachments(context, &self->points, outputs, outputs, "Loads", sum_loads, ""));
    FH_TRY(fh_declare(context, &loads[0], &self->force));
    return fh_declare(context, &loads[1], &self->moment);
}

/* The origin is a connector by its own ports, so only further points are declared. */
static fh_status create(fh_context *context) {
    harmonic *self = context->self;
    const double *angles = self->angles;
    const fh_quat roll = {cos(angles[0] / 2), {sin(angles[0] / 2), 0, 0}};
    const fh_quat pitch = {cos(angles[1] / 2), {0, sin(angles[1] / 2), 0}};
    const fh_quat yaw = {cos(angles[2] / 2), {0, 0, sin(angles[2] / 2)}};
    self->attitude = fh_quat_product(yaw, fh_quat_product(pitch, roll));
    const fh_attribute *given;
    for (size_t i = 0; (given = fh_attribute_at(context, i)); i++) {
        if (fh_name_after("Point.", given)) {
            return declare_points(context, self);
        }
    }
    return FH_OK;
}

/* The velocity has a kink where the ramp ends. */
static double next_event(fh_context *context) {
    const harmonic *self = context->self;
    return self->ramp_time > 0 ? upcoming(context, self->ramp_time) : INFINITY;
}

static double shortest_period(fh_context *context) {
    const harmonic *self = context->self;
    const bool moves =
        self->amplitude[0] != 0 || self->amplitude[1] != 0 || self->amplitude[2] != 0;
    return moves ? self->period : INFINITY;
}

/* A marker, which the view draws at its smallest. */
static fh_status describe(fh_context *context, fh_canvas *canvas) {
    (void)context;
    return fh_add_shape(
        canvas, FH_SHAPE(FH_SPHERE, .position = {.items = "Pos"}, .colour = {.items = "1, 1, 1"}));
}

static const fh_field fields[] = {
    FH_VECTOR(harmonic, center, "Center", "m", "The mean position of the motion", .width = 3,
              .flags = FH_GEOMETRY),
    FH_VECTOR(harmonic, amplitude, "Amplitude", "m",
              "The amplitude of the motion: its largest excursion from Center", .width = 3),
    FH_REAL(harmonic, period, "Period", "s", "The period of the motion", .range = "> 0"),
    FH_REAL(harmonic, ramp_time, "RampTime", "s",
            "The time at which the motion reaches its full amplitude", .default_value = "0",
            .range = ">= 0"),
    FH_ATTACHMENT_FIELDS,
    FH_VECTOR(harmonic, angles, "Angles", "rad",
              "The constant roll, pitch and yaw of the body that carries the attachment points",
              .width = 3, .default_value = "0", .flags = FH_GEOMETRY),
    FH_OUTPUT(harmonic, position, "Pos", "m",
              "The position of the driven point, or of the body's origin", .width = 3,
              .compute = outputs, .reads = "", .connector = FH_POINT_POSITION),
    FH_OUTPUT(harmonic, velocity, "Vel", "m/s", "The velocity: the exact time derivative of Pos",
              .width = 3, .compute = outputs, .reads = "", .connector = FH_POINT_VELOCITY),
    LOAD_FIELDS(.flags = FH_PATTERN),
};

static const fh_extension extensions[] = {FH_TIME_EVENTS_EXTENSION(next_event, NULL),
                                          FH_RHYTHM_EXTENSION(shortest_period),
                                          FH_VISUALS_EXTENSION(describe)};
static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, harmonic, fields), FH_EXTENSIONS(extensions),
    .help = "A point, or a body with several attachment points, in prescribed harmonic motion",
    .create = create};
FH_PLUGIN(&type)
