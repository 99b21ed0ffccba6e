/* Lets a model with nets come nearly to rest before Newton's method takes over.
 *
 * From where it was cut, a net in a current folds, its collar buckles and its buoys go under, and
 * Newton's moves lead nowhere. Backward Euler steps follow the way that it would really go, damp
 * all else, and cost a hundredth of an iteration each. They are those of <fhsim/ext/condensed.h>,
 * with a guess of zero for every rate. What offers no such solve stays as it is. */
#include "problem.h"

#include <fhsim/wake.h>
#include <internal/joints/joints.h>

#include <stdlib.h>
#include <string.h>

static const double first_step = 1e-3; /* s */
static const double longest_step = 20;
static const double shortest_step = 1e-8; /* It is then left to Newton's method to say why. */

/* The part of its scale by which a step may move a state off its straight path. */
static const double most_bend = 2e-3;

/* It counts as at rest when no state has moved this part of its scale in a spell of steps. */
static const double resting_move = 0.01;

/* The part of that which a step aims at. One that has not found its side of every kink counts so.
 */
static const double aim = 0.7;

enum { SPELL = 25, MOST_STEPS = 1500 };

typedef struct settling {
    problem *of;
    joints joints;
    fh_implicit_step step;
    double *start;  /* The states before the step in hand, */
    double *passed; /* and before the spell. */
    double *kept, *keeping;
    size_t *first_kept; /* For each object, and past the last. */
    bool has_kept;
} settling;

bool has_unsettled_mesh(const problem *of) {
    for (const unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        if (each->kind == FH_STATE_ROLE_NODES && each->owner->relaxation.begin &&
            fh_extension_of(each->owner->object, FH_CONDENSED)) {
            return true;
        }
    }
    return false;
}

fh_status renew_wakes(const problem *of) {
    FH_TRY(fh_evaluate(of->context, fh_time(of->context), FH_INPUTS));
    for (int has_cast = 0; has_cast <= 1; has_cast++) {
        for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
            const fh_wake_source *table = fh_extension_of(each->object, FH_WAKE_SOURCE);
            if (table && table->cast && table->take_shelter) {
                if (has_cast) {
                    FH_TRY(table->take_shelter(each->object));
                } else {
                    FH_TRY(table->cast(each->object));
                }
            }
        }
    }
    return FH_OK;
}

static bool moves(const settling *self, const unknown *each) {
    return is_implicit(&self->joints.members[each->owner - self->of->parts]);
}

/* The velocity of a position, less that of its tow. */
static double speed_of(const settling *self, const unknown *each) {
    double tow[3];
    fh_vec3_to(tow, each->owner->velocity);
    const bool is_towed = is_length(each) || each->kind == FH_STATE_ROLE_SETTLED;
    return self->of->system->states[each->row] -
           (is_towed && each->component < 3 ? tow[each->component] : 0);
}

static fh_status solve(settling *self, bool *is_solved) {
    member *const members = self->joints.members, *const end = members + self->joints.member_count;
    for (member *each = members; each < end; each++) {
        const size_t first = self->first_kept[each - members];
        each->condensate.keeping = self->keeping + first;
        each->condensate.kept = self->has_kept ? self->kept + first : NULL;
        if (is_implicit(each)) {
            FH_TRY(each->table.condense(each->object, &self->step, &each->condensate));
        }
    }
    *is_solved = false;
    for (int round = 0; round < MOST_ROUNDS && !*is_solved; round++) {
        FH_TRY(solve_joints(&self->joints));
        *is_solved = true;
        for (member *each = members; each < end; each++) {
            *is_solved &= !is_implicit(each) || expand_member(each, &self->step);
        }
    }
    for (member *each = members; each < end; each++) {
        finish_member(each, &self->step);
    }
    return FH_OK;
}

/* Gives how far it bent the states' paths, over what is allowed. */
static fh_status attempt(settling *self, double step, double *bend) {
    const problem *of = self->of;
    double *states = of->system->states;
    const unknown *const end = of->unknowns + of->count;
    self->step.velocity_gain = step;
    self->step.position_gain = step * step;
    for (const unknown *each = of->unknowns; each < end; each++) {
        if (moves(self, each) && each->row != each->state) {
            states[each->state] += step * speed_of(self, each);
        }
    }
    bool is_solved = false;
    fh_status status = fh_evaluate(of->context, fh_time(of->context), FH_ACCELERATIONS);
    if (status == FH_OK) {
        status = solve(self, &is_solved);
    }
    *bend = status == FH_OK ? !is_solved * aim : INFINITY;
    for (const unknown *each = of->unknowns; status == FH_OK && each < end; each++) {
        if (!moves(self, each)) {
            continue;
        }
        const double change = step * of->system->rates[each->row];
        states[each->row] += change;
        if (each->row != each->state) {
            states[each->state] += step * change;
            const double own = fabs(step * change) / (most_bend * each->scale);
            *bend = own >= 0 ? fmax(*bend, own) : INFINITY;
        }
    }
    return status == FH_RETRY ? FH_OK : status;
}

static bool has_come_to_rest(const settling *self) {
    const problem *of = self->of;
    double furthest = 0;
    for (const unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        if (each->row != each->state) {
            furthest =
                fmax(furthest, fabs(of->system->states[each->state] - self->passed[each->state]) /
                                   each->scale);
        }
        self->passed[each->state] = of->system->states[each->state];
    }
    return furthest < resting_move;
}

static fh_status step_to_rest(settling *self) {
    problem *of = self->of;
    const size_t bytes = of->system->continuous_count * sizeof(double);
    double step = first_step;
    memcpy(self->passed, of->system->states, bytes);
    FH_TRY(renew_wakes(of));
    for (int count = 1; count <= MOST_STEPS; count++) {
        double bend;
        memcpy(self->start, of->system->states, bytes);
        FH_TRY(attempt(self, step, &bend));
        if (bend > 2) {
            memcpy(of->system->states, self->start, bytes);
        } else {
            memcpy(self->kept, self->keeping, self->first_kept[of->part_count] * sizeof(double));
            self->has_kept = true;
        }
        const double factor = fh_clamp(sqrt(aim / bend), 0.2, 1.5);
        step = fmin(factor * step, longest_step);
        if (step < shortest_step) {
            memcpy(of->system->states, self->passed, bytes);
            break;
        }
        if (count % SPELL == 0) {
            report_progress(of);
            FH_TRY(renew_wakes(of));
            if (has_come_to_rest(self) && count > SPELL) {
                break;
            }
        }
    }
    return FH_OK;
}

static fh_status allocate(settling *self) {
    const problem *of = self->of;
    bool *is_held = take(of, of->part_count, sizeof *is_held);
    self->first_kept = take(of, of->part_count + 1, sizeof *self->first_kept);
    fh_status status = is_held && self->first_kept ? FH_OK : FH_FAIL;
    for (size_t i = 0; status == FH_OK && i < of->part_count; i++) {
        is_held[i] = of->parts[i].is_held;
    }
    if (status == FH_OK) {
        status = prepare_joints(of->context, &self->joints, is_held);
    }
    free(is_held);
    FH_TRY(status);
    for (size_t i = 0; i < of->part_count; i++) {
        const member *each = &self->joints.members[i];
        size_t forces;
        const size_t count =
            each->table.count_kept ? each->table.count_kept(each->object, &forces) : 0;
        self->first_kept[i + 1] = self->first_kept[i] + (count / FH_PADDING + 1) * FH_PADDING;
    }
    const size_t states = of->system->continuous_count, kept = self->first_kept[of->part_count];
    self->start = take(of, 3 * states + 2 * kept, sizeof(double));
    if (!self->start) {
        return FH_FAIL;
    }
    self->passed = self->start + states;
    self->step =
        (fh_implicit_step){sizeof self->step, 0, 0, of->system->rates, self->passed + states};
    self->kept = self->start + 3 * states;
    self->keeping = self->kept + kept;
    return FH_OK;
}

fh_status let_settle(problem *of) {
    settling self = {.of = of};
    fh_status status = allocate(&self);
    if (status == FH_OK) {
        status = step_to_rest(&self);
    }
    free(self.first_kept);
    free(self.start);
    stop_moving(of);
    return status;
}
