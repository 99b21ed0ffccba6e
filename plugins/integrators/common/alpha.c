/* The choice of the generalized-alpha method's steps. */
#include "alpha.h"

#include "sums.h"

#include <fhsim/numbers.h>

#include <string.h>

enum { SURVEY_INTERVAL = 4096 }; /* Steps between two looks at the declared modes. */

static const double PART_OF_STABLE_STEP = 0.8;

/* The RelTol that gives the errors which the method allows by default. */
static const double USUAL_TOLERANCE = 1e-3;

/* The part of the allowed error that a step aims at. */
static const double AIM = 0.4;

/* A fixed step is warned of when its error is this many times what is allowed, in so many steps. */
static const double COARSE_RATIO = 30;
enum { COARSE_STEPS = 10 };

/* Until then the ranges that errors are measured against are still growing from nothing. */
enum { STARTING_STEPS = 100 };

/* A line snaps when a tension rises in one step by this part of the greatest in it. A wave load
 * does not, with six steps or more to its period. */
static const double SNAP_SHARE = 0.5;

bool alpha_suits(fh_context *context) {
    fh_context *object = NULL;
    for (size_t i = 0; (object = fh_object_at(context, i)); i++) {
        const fh_condensed *table = fh_extension_of(object, FH_CONDENSED);
        if (table && table->size > offsetof(fh_condensed, count_kept) && table->count_kept &&
            table->freedoms == 0) {
            return true;
        }
    }
    return false;
}

static double lesser(double first, double second) {
    return second < first ? second : first;
}

static fh_status judge_blocks(fh_context *context, alpha *self, double time) {
    bool has_rates = false;
    for (alpha_part *part = self->parts; part < self->parts + self->joints.member_count; part++) {
        if (part->first_task == part->end_task) {
            continue;
        }
        if (!has_rates) {
            FH_TRY(fh_evaluate(context, time, FH_ACCELERATIONS));
            has_rates = true;
        }
        FH_TRY(alpha_judge_block(self, part));
    }
    return FH_OK;
}

/* Finds the stiff blocks, and the stable step of the objects that are stepped explicitly. */
static fh_status survey(fh_context *context, alpha *self, double time) {
    self->history.next_survey = self->history.steps + SURVEY_INTERVAL;
    self->history.declared_step = INFINITY;
    FH_TRY(judge_blocks(context, self, time));
    FH_TRY(fh_evaluate(context, time, FH_INPUTS));
    for (size_t i = 0; i < self->joints.member_count; i++) {
        const member *each = &self->joints.members[i];
        const fh_modes *table = is_solved(self, i) ? NULL : fh_extension_of(each->object, FH_MODES);
        fh_mode modes[FH_MAX_MODES] = {{0}};
        const size_t count = table && table->fastest ? table->fastest(each->object, modes) : 0;
        for (size_t k = 0; k < count && k < FH_MAX_MODES; k++) {
            const double step = PART_OF_STABLE_STEP / alpha_least_rate(modes[k]);
            if (step > 0 && step < self->history.declared_step) {
                self->history.declared_step = step;
                self->declared_by = each->object->name;
            }
        }
    }
    return FH_OK;
}

/* The step that it takes when the error is no concern. */
static double full_step(const alpha *self) {
    return lesser(self->stepper->longest,
                  lesser(self->history.declared_step, self->history.remainder_step));
}

static fh_status check_fixed_step(fh_context *context, const alpha *self) {
    const double stable = self->history.declared_step / PART_OF_STABLE_STEP;
    if (self->stepper->fixed && self->stepper->control.check_stability &&
        self->stepper->longest > stable) {
        return fh_fail_at(context, "StepControl.Step",
                          "a step of %s s is unstable for '%s', which " ALPHA_NAME
                          " steps explicitly; use "
                          "Step=\"%s\" or leave it out",
                          fh_show_number(self->stepper->longest).text, self->declared_by,
                          fh_show_number(fh_round_down(self->history.declared_step, 2)).text);
    }
    return FH_OK;
}

static void show_forces(alpha *self, double time, const double *forces) {
    for (size_t i = 0; i < self->joints.member_count; i++) {
        const member *each = &self->joints.members[i];
        if (each->table.show_forces) {
            each->table.show_forces(each->object, time,
                                    forces ? forces + self->parts[i].first_kept : NULL);
        }
    }
    self->is_showing = forces != NULL;
}

fh_status prepare_alpha(fh_context *context, alpha *self, fh_stepper *stepper,
                        fh_accuracy *accuracy) {
    fh_simd set = FH_SIMD_BASELINE;
    FH_TRY(fh_choose_simd(context, &set));
    const alpha last = *self;
    *self = (alpha){.stepper = stepper,
                    .accuracy = accuracy,
                    .loops = FH_SIMD_PICK(alpha_loops_for, set)(),
                    .joints = last.joints,
                    .tolerance = 1,
                    .history.remainder_step = INFINITY,
                    .saved = last.saved,
                    .has_warned = last.has_warned};
    memcpy(self->buffers, last.buffers, sizeof self->buffers);
    if (stepper->has_tolerances && !stepper->fixed) {
        const double given =
            stepper->control.relative > 0 ? stepper->control.relative : stepper->absolute;
        self->tolerance = given / USUAL_TOLERANCE;
    }
    FH_TRY(prepare_joints(context, &self->joints, NULL));
    show_forces(self, 0, NULL);
    FH_TRY(alpha_find_parts(context, self));
    FH_TRY(shorten_memory_of_sums(context, accuracy));
    FH_TRY(survey(context, self, fh_time(context)));
    return check_fixed_step(context, self);
}

static void swap(double **first, double **second) {
    double *const kept = *first;
    *first = *second;
    *second = kept;
}

/* The end of the last step becomes the start of this one. */
static fh_status begin(fh_context *context, alpha *self, const fh_stride *stride) {
    const fh_system *system = self->stepper->system;
    alpha_history *history = &self->history;
    if (self->is_showing) {
        show_forces(self, stride->from, NULL);
    }
    swap(&self->arrays.start, &self->arrays.end);
    swap(&self->arrays.before, &self->arrays.after);
    swap(&self->arrays.lag, &self->arrays.change);
    swap(&self->earlier, &self->kept);
    swap(&self->kept, &self->keeping);
    if (history->steps == 0) {
        history->wanted = history->lag_length = lesser(full_step(self), 1e-3) / 10;
    }
    const size_t bytes = system->continuous_count * sizeof(double);
    const bool carries_on =
        self->is_restored && memcmp(self->arrays.start, system->states, bytes) == 0;
    if (self->is_restored) {
        alpha_find_netted_range(self);
    }
    self->is_restored = false;
    if (history->steps == 0 || (stride->changed && !stride->is_smooth && !carries_on)) {
        memcpy(self->arrays.start, system->states, bytes);
        FH_TRY(alpha_renew_rates(context, self, stride->from));
    }
    if (history->steps >= history->next_survey) {
        return survey(context, self, stride->from);
    }
    return FH_OK;
}

static fh_holder holder_of(const alpha *self, const alpha_outcome *outcome) {
    const alpha_history *history = &self->history;
    if (history->wanted >= history->declared_step) {
        return (fh_holder){FH_HELD_BY_STABILITY, FH_NONE, self->declared_by};
    }
    if (history->wanted >= history->remainder_step) {
        return (fh_holder){FH_HELD_BY_STABILITY, FH_NONE, self->remainder_by};
    }
    if (outcome->ratio < AIM / 10) {
        return (fh_holder){FH_HELD_BY_GROWTH, FH_NONE, NULL};
    }
    return (fh_holder){FH_HELD_BY_ERROR, self->parts[outcome->object].error.worst,
                       self->joints.members[outcome->object].object->name};
}

/* Contact and slack make the error jump about, so the step follows it only halfway. */
static void plan_next(alpha *self, const alpha_outcome *outcome) {
    alpha_history *history = &self->history;
    const double most = outcome->ratio < AIM / 100 ? 2 : 1.2;
    const double factor = sqrt(sqrt(AIM / outcome->ratio));

    /* Steps that divide the time to an event evenly are shorter than was wanted. The limit is on
     * the growth of what is wanted, which could otherwise never pass to one step fewer. */
    const double next =
        lesser(factor * self->span.length, most * fmax(history->wanted, self->span.length));
    history->wanted = factor < 1 || next > history->wanted ? next : history->wanted;
}

static fh_error_size error_of(const alpha *self, fh_status status, const alpha_outcome *outcome) {
    return (fh_error_size){outcome->ratio,
                           status == FH_OK ? alpha_worst_state(self, &self->parts[outcome->object])
                                           : FH_NONE};
}

static fh_status take_variable_step(fh_context *context, alpha *self, const fh_stride *stride,
                                    alpha_outcome *outcome) {
    fh_stepper *stepper = self->stepper;
    alpha_history *history = &self->history;
    const double shortest = fh_shortest_step(stepper, stride->from);
    for (;;) {
        history->wanted = lesser(history->wanted, full_step(self));
        history->wanted = history->wanted > shortest ? history->wanted : shortest;
        self->span = fh_variable_span(stride, history->wanted);
        *outcome = (alpha_outcome){.ratio = INFINITY};
        const fh_status status = alpha_attempt(context, self, outcome);
        if (status == FH_OK && outcome->ratio <= 1) {
            fh_note_step(context, stepper, stride, history->wanted, holder_of(self, outcome));
            plan_next(self, outcome);
            return FH_OK;
        }
        const fh_error_size error = error_of(self, status, outcome);
        if (fh_is_hopeless(stepper, self->span, history->wanted, status)) {
            return status == FH_OK ? fh_fail_collapsed(context, stepper, self->span, error)
                                   : status;
        }
        fh_watch_pace(context, stepper, self->span, error.worst);
        history->wanted = self->span.length * fmax(0.2, sqrt(AIM / outcome->ratio));
    }
}

/* Whether a line snapped in the last attempt, with more error than is allowed. Some of a net's
 * twines snap in every step, so there any such error counts. */
static bool misses_snap(const alpha *self) {
    for (size_t i = 0; i < self->joints.member_count; i++) {
        const alpha_part *part = &self->parts[i];
        if (part->error.ratio <= 1) {
            continue;
        }
        if (part->scheme == NET_SCHEME) {
            return true;
        }
        if (part->node_count == 0 || self->history.steps == 0) {
            continue;
        }
        double rise = 0, greatest = 0;
        for (size_t k = part->first_kept; k < part->first_kept + part->force_count; k++) {
            rise = fmax(rise, self->keeping[k] - self->kept[k]);
            greatest = fmax(greatest, self->keeping[k]);
        }
        if (rise > SNAP_SHARE * greatest + self->joints.members[i].condensate.force) {
            return true;
        }
    }
    return false;
}

static void count_coarse_step(fh_context *context, alpha *self, const alpha_outcome *outcome,
                              const char *how) {
    if (++self->coarse_steps == COARSE_STEPS && !self->has_warned) {
        self->has_warned = true;
        fh_warn_at(context, "StepControl.Step",
                   "[step-too-long] a step of %s s is too long to follow '%s' %s; shorten Step or "
                   "remove it",
                   fh_show_number(self->stepper->longest).text,
                   self->joints.members[outcome->object].object->name, how);
    }
}

/* The method carries 4/9 of a step's acceleration on into the next. After a snap that is over
 * within the step, the nodes would so rebound at up to 2.4 times their speed, and the line would
 * gain energy without bound. So from such a snap the error divides the fixed steps, until it allows
 * half of one again. */
static fh_status take_fixed_step(fh_context *context, alpha *self, const fh_stride *stride,
                                 alpha_outcome *outcome) {
    alpha_history *history = &self->history;
    const fh_span whole = self->span = fh_fixed_span(self->stepper, stride);
    if (history->steps == 0 || history->wanted >= full_step(self) / 2) {
        FH_TRY(alpha_attempt(context, self, outcome));
        if (!isfinite(outcome->ratio)) {
            return fh_fail(context,
                           "%s is not finite; shorten Step or remove it, and check that object's "
                           "parameters and inputs",
                           fh_name_state(context, error_of(self, FH_OK, outcome).worst).text);
        }
        if (!misses_snap(self)) {
            history->wanted = self->stepper->longest;
            if (outcome->ratio > COARSE_RATIO && history->steps > STARTING_STEPS) {
                count_coarse_step(context, self, outcome, "closely");
            }
            return FH_OK;
        }
        history->wanted = whole.length / 4;
    }
    fh_stride rest = *stride;
    rest.limit = whole.to;
    FH_TRY(take_variable_step(context, self, &rest, outcome));
    if (!self->has_nets) {
        count_coarse_step(context, self, outcome, "after a snap, so shorter ones are taken");
    } else if (history->steps > STARTING_STEPS) {
        count_coarse_step(context, self, outcome, "closely, so shorter ones are taken");
    }
    return FH_OK;
}

fh_status alpha_step(fh_context *context, alpha *self, fh_stride *stride) {
    alpha_outcome outcome;
    FH_TRY(begin(context, self, stride));
    if (self->stepper->fixed) {
        FH_TRY(take_fixed_step(context, self, stride, &outcome));
    } else {
        FH_TRY(take_variable_step(context, self, stride, &outcome));
    }
    alpha_accept(self);
    self->history.steps++;
    self->history.lag_length = self->span.length;
    self->history.remainder_step = 1 / outcome.least_rate;
    self->remainder_by = self->joints.members[outcome.limiting_object].object->name;
    self->stepper->tally.method = ALPHA_NAME;
    stride->to = self->span.to;
    stride->outcome = FH_ADVANCED;
    stride->finite = true;
    return FH_OK;
}

typedef struct sampling {
    const alpha *of;
    double part;
} sampling;

static fh_status interpolate_share(const fh_share *share, void *user) {
    const sampling *wanted = user;
    wanted->of->loops->interpolate(&wanted->of->arrays, share, wanted->of->span.length,
                                   wanted->part);
    return FH_OK;
}

/* The forces are straight between the ends of the step. The first has no start to go by. */
fh_status alpha_interpolate(fh_context *context, alpha *self, double time) {
    const double part = (time - self->span.from) / self->span.length;
    if (self->history.steps > 1) {
        for (const alpha_part *each = self->parts; each < self->parts + self->joints.member_count;
             each++) {
            for (size_t i = each->first_kept; i < each->first_kept + each->force_count; i++) {
                self->shown[i] = self->kept[i] + part * (self->keeping[i] - self->kept[i]);
            }
        }
        show_forces(self, time, self->shown);
    }
    return fh_in_parallel(context, interpolate_share, &(sampling){self, part});
}
