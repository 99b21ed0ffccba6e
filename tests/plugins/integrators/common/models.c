#include "models.h"

#include <fhsim/ext/modes.h>
#include <fhsim/ext/time_events.h>

unsigned long evaluations;
unsigned long retries;

typedef struct oscillator {
    double stiffness, damping, center, drive, wall, wall_stiffness;
    bool declare;
    fh_state position, velocity;
} oscillator;

static fh_status oscillate(fh_context *context) {
    const oscillator *self = context->self;
    const double x = *self->position.value;
    *self->velocity.rate =
        self->drive * cos(fh_time(context)) - self->stiffness * (x - self->center) -
        self->damping * *self->velocity.value - self->wall_stiffness * fmax(x - self->wall, 0);
    evaluations++;
    return FH_OK;
}

static size_t oscillator_modes(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    const oscillator *self = context->self;
    modes[0] = (fh_mode){self->stiffness, self->damping};
    return self->declare ? 1 : 0;
}

static const fh_field oscillator_fields[] = {
    FH_REAL(oscillator, stiffness, "Stiffness", "1/s^2", "k", .default_value = "1"),
    FH_REAL(oscillator, damping, "Damping", "1/s", "c", .default_value = "0"),
    FH_REAL(oscillator, center, "Center", "m", "Its rest", .default_value = "0"),
    FH_REAL(oscillator, drive, "Drive", "m/s^2", "Of cos(t)", .default_value = "0"),
    FH_REAL(oscillator, wall, "Wall", "m", "Where it is", .default_value = "0"),
    FH_REAL(oscillator, wall_stiffness, "WallStiffness", "1/s^2", "k", .default_value = "0"),
    FH_SWITCH(oscillator, declare, "Declare", "Declare the mode", .default_value = "0"),
    FH_STATE(oscillator, position, "X", "m", "Position", .width = 1),
    FH_STATE(oscillator, velocity, "V", "m/s", "Velocity", .rate_of = "X"),
};
static const fh_extension oscillator_extensions[] = {
    {FH_MODES, &(const fh_modes){sizeof(fh_modes), oscillator_modes}}};
static const fh_type oscillator_type = {FH_TYPE(FH_SIMOBJECT, oscillator, oscillator_fields),
                                        FH_EXTENSIONS(oscillator_extensions), .name = "Oscillator",
                                        .help = "A mass on a spring", .derivatives = oscillate};

typedef enum kind {
    ROTATION,
    LAG,
    RICCATI,
    POLE,
    ROOT,
    DRAIN,
    PULSE,
    JUMP,
    CHATTER,
    VAN_DER_POL,
    FADING
} kind;

typedef struct equation {
    int kind;
    double rate, at, floor;
    bool declare;
    fh_state y;
} equation;

static fh_status solve(fh_context *context) {
    const equation *self = context->self;
    const double t = fh_time(context);
    const double *y = self->y.value;
    double *rate = self->y.rate;
    evaluations++;
    rate[0] = 0;
    switch ((kind)self->kind) {
    case ROTATION: /* (cos, sin) of Rate t */
        rate[0] = -self->rate * y[1];
        rate[1] = self->rate * y[0];
        break;
    case LAG: /* sin t */
        rate[1] = cos(t) + self->rate * (sin(t) - y[1]);
        break;
    case RICCATI: /* 1 / (1 + t^2) */
        rate[1] = -2 * t * y[1] * y[1];
        break;
    case POLE: /* 1 / (1 - t) */
        rate[1] = y[1] * y[1];
        break;
    case ROOT: /* Not a number past At. */
        rate[1] = sqrt(self->at - t);
        break;
    case DRAIN: /* exp(-Rate t), less At t; it cannot be evaluated below Floor. */
        if (y[1] < self->floor) {
            retries++;
            return fh_retry(context, "the tank is empty");
        }
        rate[1] = -self->rate * y[1] - self->at;
        break;
    case PULSE: /* Rises smoothly by 1 in the half second after At. */
        rate[1] =
            t > self->at && t < self->at + 0.5 ? 4 * pow(sin(2 * M_PI * (t - self->at)), 2) : 0;
        break;
    case JUMP: /* Rate (t - At) from At on, with no event. */
        rate[1] = t > self->at ? self->rate : 0;
        break;
    case CHATTER: /* Dry friction. */
        rate[1] = y[1] > 0 ? -1 : 1;
        break;
    case VAN_DER_POL:
        rate[0] = y[1];
        rate[1] = self->rate * (1 - y[0] * y[0]) * y[1] - y[0];
        break;
    case FADING: /* sin t, by a lag that is stiff until At and then lets go. */
        rate[1] = cos(t) + (t < self->at ? self->rate : 0) * (sin(t) - y[1]);
        break;
    }
    return FH_OK;
}

static size_t equation_modes(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    const equation *self = context->self;
    modes[0] =
        self->kind == ROTATION ? (fh_mode){self->rate * self->rate, 0} : (fh_mode){0, self->rate};
    return self->declare ? 1 : 0;
}

static const fh_field equation_fields[] = {
    FH_CHOICE(equation, kind, "Kind", "Which",
              .choices =
                  "rotation|lag|riccati|pole|root|drain|pulse|jump|chatter|vanderpol|fading"),
    FH_REAL(equation, rate, "Rate", "1/s", "How fast", .default_value = "1"),
    FH_REAL(equation, at, "At", "s", "When", .default_value = "0"),
    FH_REAL(equation, floor, "Floor", "", "Of a tank", .default_value = "0"),
    FH_SWITCH(equation, declare, "Declare", "Declare the mode", .default_value = "0"),
    FH_STATE(equation, y, "Y", "", "The states", .width = 2),
};
static const fh_extension equation_extensions[] = {
    {FH_MODES, &(const fh_modes){sizeof(fh_modes), equation_modes}}};
static const fh_type equation_type = {FH_TYPE(FH_SIMOBJECT, equation, equation_fields),
                                      FH_EXTENSIONS(equation_extensions), .name = "Equation",
                                      .help = "First-order equations", .derivatives = solve};

typedef struct orbit {
    fh_state position, velocity;
} orbit;

static fh_status attract(fh_context *context) {
    const orbit *self = context->self;
    const double moon = 0.012277471;
    const double earth = 1 - moon;
    const double x = self->position.value[0];
    const double y = self->position.value[1];
    const double to_earth = earth / pow(hypot(x + moon, y), 3);
    const double to_moon = moon / pow(hypot(x - earth, y), 3);
    self->velocity.rate[0] =
        x + 2 * self->velocity.value[1] - to_earth * (x + moon) - to_moon * (x - earth);
    self->velocity.rate[1] = y - 2 * self->velocity.value[0] - (to_earth + to_moon) * y;
    evaluations++;
    return FH_OK;
}

static const fh_field orbit_fields[] = {
    FH_STATE(orbit, position, "X", "", "Position", .width = 2),
    FH_STATE(orbit, velocity, "V", "", "Velocity", .width = 2, .rate_of = "X"),
};
static const fh_type orbit_type = {FH_TYPE(FH_SIMOBJECT, orbit, orbit_fields), .name = "Orbit",
                                   .help = "Arenstorf's orbit", .derivatives = attract};

typedef struct reactor {
    fh_state y;
} reactor;

static fh_status react(fh_context *context) {
    const reactor *self = context->self;
    const double *y = self->y.value;
    self->y.rate[0] = -0.04 * y[0] + 1e4 * y[1] * y[2];
    self->y.rate[2] = 3e7 * y[1] * y[1];
    self->y.rate[1] = -self->y.rate[0] - self->y.rate[2];
    evaluations++;
    return FH_OK;
}

static const fh_field reactor_fields[] = {FH_STATE(reactor, y, "Y", "", "Amounts", .width = 3)};
static const fh_type reactor_type = {FH_TYPE(FH_SIMOBJECT, reactor, reactor_fields),
                                     .name = "Reactor", .help = "Robertson's reactions",
                                     .derivatives = react};

typedef struct switcher {
    double at;
    fh_state y;
} switcher;

static fh_status rise_or_fall(fh_context *context) {
    const switcher *self = context->self;
    *self->y.rate = context->run->step_start < self->at ? 1 : -1;
    return FH_OK;
}

static double next_switch(fh_context *context) {
    const switcher *self = context->self;
    return fh_time(context) < self->at ? self->at : INFINITY;
}

static const fh_field switch_fields[] = {
    FH_REAL(switcher, at, "At", "s", "When", .default_value = "1"),
    FH_STATE(switcher, y, "Y", "", "The state", .width = 1),
};
static const fh_extension switch_extensions[] = {
    {FH_TIME_EVENTS,
     &(const fh_time_events){sizeof(fh_time_events), next_switch, NULL, false, NULL}}};
static const fh_type switch_type = {FH_TYPE(FH_SIMOBJECT, switcher, switch_fields),
                                    FH_EXTENSIONS(switch_extensions), .name = "Switch",
                                    .help = "Turns at an event", .derivatives = rise_or_fall};

void register_models(fh_simulation *simulation) {
    const fh_type *types[] = {&oscillator_type, &equation_type, &orbit_type, &reactor_type,
                              &switch_type};
    for (size_t i = 0; i < FH_LENGTH(types); i++) {
        assert_ok(simulation, fh_register_type(simulation, "test", types[i]));
    }
}
