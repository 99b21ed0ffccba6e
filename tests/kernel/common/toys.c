#include "toys.h"

#include <fhsim/ext/time_events.h>

typedef struct tide {
    double level;
} tide;

/* One struct serves them all. */
typedef struct toy {
    double number, period, fail_at, shared;
    size_t count;
    const char *fail_in;
    const double *in;
    double *out, *other;
    fh_state x, v;
    tide own_tide;
    const tide *used_tide;
} toy;

#define IN FH_INPUT(toy, in, "In", "", "An input", .default_value = "0")
#define X FH_STATE(toy, x, "X", "", "A state", .flags = FH_ALSO_OUTPUT)
#define NUMBER(name) FH_REAL(toy, number, name, "", "A number", .default_value = "1")
#define PERIOD FH_REAL(toy, period, "Period", "s", "The period", .flags = FH_OPTIONAL)
#define TYPE(title, ...)                                                                           \
    static const fh_type title = {FH_TYPE(FH_SIMOBJECT, toy, title##_fields), .name = #title,      \
                                  .help = #title, __VA_ARGS__}

static toy *self(const fh_context *context) {
    return context->self;
}

static fh_status lag(fh_context *context) {
    const toy *of = self(context);
    of->x.rate[0] = of->in[0] - of->number * of->x.value[0];
    return FH_OK;
}
static const fh_field Lag_fields[] = {NUMBER("Rate"), IN, X};
TYPE(Lag, .derivatives = lag);

static fh_status gain(fh_context *context) {
    note("%s ", context->name);
    self(context)->out[0] = self(context)->number * self(context)->in[0];
    return FH_OK;
}
static const fh_field Gain_fields[] = {NUMBER("K"), IN,
                                       FH_OUTPUT(toy, out, "Out", "", "K In", .compute = gain)};
TYPE(Gain, .create = NULL);

static fh_status pair_work(fh_context *context) {
    note("work ");
    self(context)->shared = 2 * self(context)->in[0];
    return FH_OK;
}
static fh_status pair_out(fh_context *context) {
    self(context)->out[0] = self(context)->shared + 1;
    return FH_OK;
}
static fh_status pair_other(fh_context *context) {
    self(context)->other[0] = self(context)->shared + 2;
    return FH_OK;
}
static fh_status pair_rate(fh_context *context) {
    self(context)->x.rate[0] = self(context)->shared;
    return FH_OK;
}
static const fh_field Pair_fields[] = {
    IN, X, FH_WORK("Twice", "2 In", .compute = pair_work),
    FH_OUTPUT(toy, out, "Out", "", "2 In + 1", .compute = pair_out, .reads = "Twice"),
    FH_OUTPUT(toy, other, "Other", "", "2 In + 2", .compute = pair_other, .reads = "Twice")};
TYPE(Pair, .derivatives = pair_rate);

static fh_status set_period(fh_context *context) {
    return isnan(self(context)->period) ? FH_OK : fh_set_period(context, self(context)->period);
}

static fh_status spy(fh_context *context, const char *hook) {
    const toy *of = self(context);
    note("%s.%s@%g ", context->name, hook, fh_time(context));
    return strcmp(of->fail_in, hook) == 0 && fh_time(context) >= of->fail_at && of->in[0] == 0
               ? fh_fail(context, "trouble in %s", hook)
               : FH_OK;
}
#define SPY(hook)                                                                                  \
    static fh_status spy_##hook(fh_context *context) {                                             \
        return spy(context, #hook);                                                                \
    }
SPY(start)
SPY(actuation)
SPY(sensing)
SPY(end)
static void spy_destroy(fh_context *context) {
    note("%s.destroy ", context->name);
}
static const fh_field Spy_fields[] = {
    PERIOD, FH_TEXT(toy, fail_in, "FailIn", "The hook that fails", .default_value = "none"),
    FH_REAL(toy, fail_at, "FailAt", "s", "From when", .default_value = "0"), IN,
    FH_OUTPUT(toy, out, "Out", "", "Zero", .reads = "")};
TYPE(Spy, .create = set_period, .start = spy_start, .actuation = spy_actuation,
     .sensing = spy_sensing, .end = spy_end, .destroy = spy_destroy);

static fh_status hold(fh_context *context) {
    self(context)->x.value[0] = self(context)->number * self(context)->in[0];
    return FH_OK;
}
static const fh_field Hold_fields[] = {
    PERIOD, NUMBER("K"), IN, FH_DISCRETE(toy, x, "Out", "", "K In, held", .flags = FH_ALSO_OUTPUT)};
TYPE(Hold, .create = set_period, .actuation = hold);

static fh_status follow(fh_context *context) {
    toy *of = self(context);
    of->x.value[0] = fh_is_set(context, &of->x, 0) ? of->x.value[0] : of->in[0] + 1;
    return FH_OK;
}
static const fh_field Follower_fields[] = {NUMBER("Rate"), IN, X};
TYPE(Follower, .initialize = follow, .derivatives = lag);

static double kick_next(fh_context *context) {
    return self(context)->v.value[0] == 0 ? self(context)->number : INFINITY;
}
static fh_status kick_fire(fh_context *context) {
    self(context)->v.value[0]++;
    return fh_raise(context, "kicked", NULL, 0);
}
static fh_status kick_rate(fh_context *context) {
    self(context)->x.rate[0] = self(context)->v.value[0];
    return FH_OK;
}
static const fh_time_events kick_events = {sizeof kick_events, kick_next, kick_fire, false, NULL};
static const fh_extension kick_extensions[] = {{FH_TIME_EVENTS, &kick_events}};
static const fh_field Kick_fields[] = {NUMBER("At"), IN, X, FH_DISCRETE(toy, v, "Level", "", "X'")};
TYPE(Kick, FH_EXTENSIONS(kick_extensions), .derivatives = kick_rate);

static fh_status nodes_create(fh_context *context) {
    toy *of = self(context);
    FH_TRY(fh_resize(context, &of->x, 3, of->count));
    return fh_resize(context, &of->v, 3, of->count);
}
static fh_status nodes_rates(fh_context *context) {
    const toy *of = self(context);
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t item = 0; item < of->count; item++) {
            of->v.rate[axis * of->v.stride + item] = (double)axis + 1;
        }
    }
    return FH_OK;
}
static const fh_field Nodes_fields[] = {
    FH_COUNT(toy, count, "Count", "How many"),
    FH_STATE(toy, x, "Position", "m", "Where", .width = 3, .flags = FH_REPEATED),
    FH_STATE(toy, v, "Velocity", "m/s", "How fast", .width = 3, .flags = FH_REPEATED,
             .rate_of = "Position")};
TYPE(Nodes, .create = nodes_create, .derivatives = nodes_rates);

static fh_status tide_update(fh_context *context) {
    self(context)->own_tide.level = 2 * fh_time(context);
    return FH_OK;
}
static const fh_field Tide_fields[] = {
    FH_PROVIDES(toy, own_tide, "toy.tide", "The tide", .compute = tide_update)};
TYPE(Tide, .create = NULL);

static fh_status float_out(fh_context *context) {
    const toy *of = self(context);
    of->out[0] = of->used_tide ? of->used_tide->level : -1;
    return FH_OK;
}
static const fh_field Float_fields[] = {
    FH_USES(toy, used_tide, "toy.tide", "The tide"),
    FH_OUTPUT(toy, out, "Out", "", "The level", .compute = float_out)};
TYPE(Float, .create = NULL);

void register_toys(fh_simulation *simulation) {
    const fh_type *const types[] = {&Lag,      &Gain, &Pair,  &Spy,  &Hold,
                                    &Follower, &Kick, &Nodes, &Tide, &Float};
    for (size_t i = 0; i < FH_LENGTH(types); i++) {
        if (fh_register_type(simulation, "toy", types[i]) != FH_OK) {
            give_up("%s", fh_error(simulation));
        }
    }
}
