/* The step settings, and the fixed-step clock. */
#include <fhsim/bus.h>
#include <fhsim/ext/rhythm.h>
#include <fhsim/numbers.h>
#include <fhsim/stepping.h>
#include <internal/sampling.h>

#include <float.h>
#include <string.h>

/* A limit this close to a tick, as a fraction of the step, stands in for the tick. Otherwise the
 * rounding of an event's time would leave a step of next to no length. */
static const double SLIVER = 1e-6;

void *fh_reserve(fh_context *context, fh_buffer *buffer, size_t count, size_t size) {
    if (buffer->memory && count <= buffer->bytes / size) {
        return memset(buffer->memory, 0, count * size);
    }
    /* Doubling bounds what a model that keeps growing leaves behind. */
    const size_t doubled = 2 * (buffer->bytes / size) + 1;
    const size_t items = count > doubled ? count : doubled;
    buffer->memory = fh_allocate(context, items, size);
    buffer->bytes = buffer->memory ? items * size : 0;
    return buffer->memory;
}

/* The nudge keeps a value such as 0.29, which is stored just below itself, from becoming 0.28. The
 * scale is a whole power of ten, as those are exact and their reciprocals are not. */
double fh_round_down(double value, int digits) {
    const double exponent = digits - 1 - floor(log10(value));
    const double scale = pow(10, fabs(exponent));
    const double nudged = value * (1 + 4 * DBL_EPSILON);
    if (!isfinite(scale)) {
        return value;
    }
    if (exponent > 0) {
        return floor(nudged * scale) / scale;
    }
    return floor(nudged / scale) * scale;
}

static void warn_of_idle_settings(fh_context *context, const fh_step_control *control) {
    if (isnan(control->step)) {
        if (!control->check_stability) {
            fh_warn_at(context, "StepControl.CheckStability",
                       "[no-effect] CheckStability has no effect without a fixed Step; remove it");
        }
        return;
    }
    const struct {
        const char *attribute;
        bool given;
    } settings[] = {{"StepControl.AbsTol", !isnan(control->absolute)},
                    {"StepControl.RelTol", !isnan(control->relative)},
                    {"StepControl.StepMin", !isnan(control->shortest)},
                    {"StepControl.StepMax", !isnan(control->longest)},
                    {"StepControl.Norm", control->norm >= 0}};
    for (size_t i = 0; i < FH_LENGTH(settings); i++) {
        if (settings[i].given) {
            fh_warn_at(context, settings[i].attribute,
                       "[no-effect] %s has no effect with a fixed Step; remove one of them",
                       strchr(settings[i].attribute, '.') + 1);
        }
    }
}

static double latest_time(const fh_run *run) {
    return fmax(fabs(run->time), isfinite(run->end_time) ? fabs(run->end_time) : 0);
}

/* Below 64 roundings of the time, a step's length is uncertain by over a per cent. */
static bool is_lost_in_rounding(const fh_run *run, double step) {
    return step < 64 * DBL_EPSILON * latest_time(run);
}

static fh_status check_settings(fh_context *context, const fh_step_control *control) {
    const bool fixed = !isnan(control->step);
    const double step = fixed ? control->step : control->longest;
    if (is_lost_in_rounding(context->run, step)) {
        return fh_fail_at(context, fixed ? "StepControl.Step" : "StepControl.StepMax",
                          "a step of %s s is lost in the rounding of the time %s s; lengthen it",
                          fh_show_number(step).text,
                          fh_show_number(latest_time(context->run)).text);
    }
    if (!fixed && control->shortest > control->longest) {
        return fh_fail_at(context, "StepControl.StepMin",
                          "StepMin, %s s, is above StepMax, %s s; lower it",
                          fh_show_number(control->shortest).text, fh_show_number(step).text);
    }
    if (!fixed && fmax(control->absolute, control->relative) == 0) {
        return fh_fail_at(context,
                          control->absolute == 0 ? "StepControl.AbsTol" : "StepControl.RelTol",
                          "no step is free of error; give AbsTol or RelTol above 0, or neither");
    }
    return FH_OK;
}

/* The default StepMax, which is short enough not to step over a source that wakes while the model
 * is at rest. It is 0.1 s, but gives a run at least 200 steps and forces no more than a million on
 * it. A periodic source shortens it further, to several steps in each period. */
static fh_status choose_longest(fh_context *context, fh_stepper *stepper) {
    double longest = fmin(stepper->duration / 200, fmax(0.1, stepper->duration / 1e6));
    fh_context *object = NULL;
    for (size_t i = 0; (object = fh_object_at(context, i)); i++) {
        const fh_rhythm *rhythm = fh_extension_of(object, FH_RHYTHM);
        const double period =
            rhythm && rhythm->shortest_period ? rhythm->shortest_period(object) : INFINITY;
        if (is_lost_in_rounding(context->run, period / FH_SAMPLES_IN_A_PERIOD)) {
            return fh_fail(
                context,
                "the period of '%s', %s s, is lost in the rounding of the time; lengthen it",
                object->name, fh_show_number(period).text);
        }
        longest = fmin(longest, period / FH_SAMPLES_IN_A_PERIOD);
    }
    stepper->longest = fmax(fh_round_down(longest, 1), stepper->control.shortest);
    return FH_OK;
}

fh_status fh_stepper_prepare(fh_context *context, fh_stepper *stepper) {
    const fh_step_control *control = &stepper->control;
    const fh_run *run = context->run;
    FH_TRY(check_settings(context, control));
    if (!stepper->checked_settings) {
        warn_of_idle_settings(context, control);
        stepper->checked_settings = true;
    }

    /* A tolerance that is left out must not undo the one that is given. */
    const double given = fmax(control->absolute, control->relative);
    stepper->has_tolerances = !isnan(given);
    stepper->absolute = isnan(control->absolute) ? fmin(given, 1e-6) : control->absolute;
    stepper->relative = isnan(control->relative) ? fmin(given, 1e-6) : control->relative;

    const double duration = run->end_time - run->start_time;
    stepper->duration = isfinite(duration) && duration > 0 ? duration : 3600;
    stepper->system = fh_system_of(context);

    /* With no states there is no error to control, so the steps are fixed at StepMax. */
    const bool idle = stepper->system->unpadded_count == 0 && !isinf(control->longest);
    stepper->fixed = !isnan(control->step) || idle;
    stepper->longest = !isnan(control->step) ? control->step : control->longest;
    if (isnan(stepper->longest)) {
        FH_TRY(choose_longest(context, stepper));
    }
    if (stepper->fixed) {
        stepper->grid = fh_grid_of(run->origin, stepper->longest);
    } else {
        stepper->longest = fmin(stepper->longest, stepper->duration);
    }
    stepper->reached = NAN;
    stepper->evaluations = 0;
    stepper->crawling = 0;
    stepper->retries = 0;
    stepper->tally.size = sizeof stepper->tally;
    stepper->tally.method = context->type;
    stepper->tally.holder = (fh_holder){
        isnan(control->step) ? FH_HELD_BY_STEP_MAX : FH_HELD_BY_FIXED_STEP, FH_NONE, NULL};
    stepper->tally.rejected_state = FH_NONE;
    return FH_OK;
}

static const fh_tally *tally_of(fh_context *context) {
    const fh_stepper *stepper = context->self;
    return &stepper->tally;
}

const fh_effort fh_stepper_effort = {sizeof(fh_effort), tally_of};

/* Each tick is computed from its index, so that rounding does not add up over the steps. */
fh_span fh_fixed_span(fh_stepper *stepper, const fh_stride *stride) {
    const double step = stepper->longest;
    const fh_grid *grid = &stepper->grid;

    /* After an event or a restart, the step may begin between two ticks. */
    bool whole = stride->from == stepper->reached;
    if (!whole) {
        stepper->index = fh_tick_after(grid, stride->from + SLIVER * step);
        whole = fh_same_time(fh_tick(grid, stepper->index - 1), stride->from);
    }

    /* The step ends at the next tick, or at the limit if that comes first. */
    double to = fh_tick(grid, stepper->index++);
    stepper->reached = to;
    if (stride->limit <= to + SLIVER * step || fh_same_time(to, stride->limit)) {
        whole = whole && fh_same_time(to, stride->limit);
        to = stride->limit;
    }
    return (fh_span){stride->from, to, whole ? step : to - stride->from};
}

/* Sixteen roundings of the time, so that the stages within a step still have times of their own.
 * Near zero the time resolves anything, so it is taken as a millisecond there, or less in a run
 * that is shorter than a second. */
double fh_shortest_step(const fh_stepper *stepper, double time) {
    const double resolved = 16 * DBL_EPSILON * fmax(fabs(time), 1e-3 * fmin(stepper->duration, 1));
    return fmax(stepper->control.shortest, resolved);
}
