/* Linear stability analysis on the modes that the objects declare.
 *
 * A mode is the test equation x'' + damping x' + stiffness x = 0. One step multiplies its amplitude
 * by the method's stability function of the step times the mode's eigenvalue, and the step is
 * stable while that factor stays within 1 (Hairer and Wanner, Solving Ordinary Differential
 * Equations II, section IV.2). */
#include <fhsim/mechanics/structure.h>
#include <fhsim/numbers.h>
#include <fhsim/stability.h>

#include <complex.h>
#include <float.h>
#include <string.h>

/* Euler's and Heun's methods make an undamped mode grow at any step, so a strict bound would leave
 * them none. A mode may grow by this fraction over the whole run. */
static const double GROWTH_OVER_RUN = 0.01;

/* Slower growth than this, for each radian of an oscillation, is inaccuracy and not instability,
 * and so gets a warning in place of an error. Euler's method has it at 0.1 rad in a step. */
static const double CREEP_PER_RADIAN = 0.05;

/* Keeps the declared modes that can limit a step: those that are finite and not zero. */
static void read_modes(fh_part *part) {
    const fh_modes *table = fh_extension_of(part->object, FH_MODES);
    fh_mode given[FH_MAX_MODES] = {{0}};
    const size_t count = table && table->fastest ? table->fastest(part->object, given) : 0;
    part->mode_count = 0;
    for (size_t i = 0; i < count && i < FH_MAX_MODES; i++) {
        const fh_mode mode = {fmax(given[i].stiffness, 0), fmax(given[i].damping, 0)};
        if (isnormal(mode.stiffness + mode.damping)) {
            part->modes[part->mode_count++] = mode;
        }
    }
}

static bool is_state(const fh_signal *signal) {
    return signal->offset != FH_NONE;
}

bool fh_next_part(fh_context *context, fh_part *part) {
    part->object = fh_object_at(context, part->next_object++);
    if (!part->object) {
        return false;
    }
    read_modes(part);

    /* States are listed in the order of their objects. */
    const fh_system *system = fh_system_of(context);
    const fh_signal *signal = fh_signal_at(context, part->end_signal);
    while (signal && !is_state(signal)) {
        signal = fh_signal_at(context, ++part->end_signal);
    }
    part->first_signal = part->end_signal;
    bool paired = false;
    bool continuous = false;
    while (signal && is_state(signal) && strcmp(signal->object, part->object->name) == 0) {
        const bool position = signal->offset < system->pair_count;
        paired |= position;
        continuous |= signal->offset < system->continuous_count;
        signal = fh_signal_at(context, ++part->end_signal);
    }
    part->first_order = continuous && !paired;
    part->meshed = paired && fh_has_state_role(part->object, FH_STATE_ROLE_NODES);
    return true;
}

/* The root of s^2 + damping s + stiffness that is furthest from zero. */
static double complex fastest_root(fh_mode mode) {
    const double half = mode.damping / 2;
    return -half - csqrt(half * half - mode.stiffness);
}

/* |R(z)| at z = step * eigenvalue, by Horner's rule. */
double fh_polynomial_growth(const double *coefficients, size_t count, fh_mode mode, double step) {
    const double complex z = step * fastest_root(mode);
    double complex value = 0;
    while (count > 0) {
        value = value * z + coefficients[--count];
    }
    return cabs(value);
}

/* One mode under one method. */
typedef struct trial {
    const fh_stability *stability;
    fh_mode mode;
    bool first_order;
    double duration;
} trial;

static double growth_at(const trial *of, double step) {
    return of->stability->growth(of->stability->method, of->mode, of->first_order, step);
}

/* Each step gets its share of the growth that the run allows, and a few roundings. */
static bool is_stable(const trial *of, double step) {
    const double steps = fmax(of->duration / step, 1);
    return growth_at(of, step) <= 1 + GROWTH_OVER_RUN / steps + 4 * DBL_EPSILON;
}

static double longest_stable(const trial *of) {
    const double time_scale = 1 / cabs(fastest_root(of->mode));

    /* Bracket the first unstable step. It grows slowly, so as not to jump over an unstable band. A
     * method that is stable at a thousand times the mode's time scale is so at any step. */
    double stable = 0;
    double unstable = time_scale / 2;
    while (is_stable(of, unstable)) {
        if (unstable > 1e3 * time_scale) {
            return INFINITY;
        }
        stable = unstable;
        unstable *= 1.25;
    }

    /* Bisect the bracket. */
    for (int halvings = 0; halvings < 100 && unstable - stable > 1e-9 * unstable; halvings++) {
        const double middle = (stable + unstable) / 2;
        if (is_stable(of, middle)) {
            stable = middle;
        } else {
            unstable = middle;
        }
    }
    return stable;
}

void fh_limit_step(const fh_stepper *stepper, const fh_stability *stability, const fh_part *part,
                   fh_step_limit *limit) {
    for (size_t i = 0; i < part->mode_count; i++) {
        const trial mode = {stability, part->modes[i], part->first_order, stepper->duration};
        /* One test saves the search for a mode that is stable at the limit so far. */
        if (limit->object && is_stable(&mode, limit->step)) {
            continue;
        }
        const double step = longest_stable(&mode);
        if (step < limit->step) {
            *limit = (fh_step_limit){step, part->object->name};
        }
    }
}

fh_status fh_stable_step(fh_context *context, const fh_stepper *stepper,
                         const fh_stability *stability, double time, fh_step_limit *limit) {
    FH_TRY(fh_evaluate(context, time, FH_INPUTS));
    *limit = (fh_step_limit){INFINITY, NULL};
    for (fh_part part = {0}; fh_next_part(context, &part);) {
        fh_limit_step(stepper, stability, &part, limit);
    }
    return FH_OK;
}

/* Whether the step follows the mode closely, so that it would grow only slowly with no damping. */
static bool only_creeps(const trial *of, double step) {
    const double frequency = cabs(fastest_root(of->mode));
    const trial undamped = {of->stability, {frequency * frequency, 0}, of->first_order, 0};
    const double radians = frequency * step;
    return radians <= 1 && log(growth_at(&undamped, step)) <= CREEP_PER_RADIAN * radians;
}

/* The object whose mode grows most at this step, among those that do more than creep if any do. */
typedef struct offender {
    const char *object;
    double growth;
    bool creeps;
} offender;

static bool is_worse(offender found, offender worst) {
    if (found.creeps != worst.creeps) {
        return worst.creeps;
    }
    return found.growth > worst.growth;
}

static offender find_offender(fh_context *context, const fh_stepper *stepper,
                              const fh_stability *stability) {
    offender worst = {NULL, 0, true};
    for (fh_part part = {0}; fh_next_part(context, &part);) {
        for (size_t i = 0; i < part.mode_count; i++) {
            const trial mode = {stability, part.modes[i], part.first_order, stepper->duration};
            if (!is_stable(&mode, stepper->longest)) {
                const offender found = {part.object->name, growth_at(&mode, stepper->longest),
                                        only_creeps(&mode, stepper->longest)};
                if (is_worse(found, worst)) {
                    worst = found;
                }
            }
        }
    }
    return worst;
}

fh_status fh_check_stability(fh_context *context, fh_stepper *stepper,
                             const fh_stability *stability) {
    const double step = stepper->control.step;
    if (isnan(step) || !stepper->control.check_stability) {
        return FH_OK;
    }
    fh_step_limit limit;
    FH_TRY(fh_stable_step(context, stepper, stability, fh_time(context), &limit));
    const offender worst = find_offender(context, stepper, stability);
    if (!worst.object) {
        return FH_OK;
    }

    /* The advice leaves a margin, as the modes change when the model moves. */
    const fh_number_text works = fh_show_number(fh_round_down(0.8 * limit.step, 2));
    if (!worst.creeps) {
        return fh_fail_at(context, "StepControl.Step",
                          "a step of %s s is too long for '%s', where %s is unstable; use "
                          "Step=\"%s\" or remove Step (CheckStability=\"false\" runs it anyway)",
                          fh_show_number(step).text, worst.object, stability->name, works.text);
    }
    if (!stepper->warned_of_growth) {
        stepper->warned_of_growth = true;
        const double per_step = log(worst.growth);
        fh_warn_at(context, "StepControl.Step",
                   "[growing-oscillation] at this step %s makes an oscillation of '%s' grow by 1%% "
                   "every %s s; use Step=\"%s\" or Method=\"Auto\"",
                   stability->name, worst.object,
                   fh_show_number(fh_round_down(step * log(1.01) / per_step, 2)).text, works.text);
    }
    return FH_OK;
}
