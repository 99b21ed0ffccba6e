/* One step of the generalized-alpha method, whatever its error. Each stage is shared among the
 * threads by objects, and hands back only what does not depend on how they were shared. */
#include "alpha.h"

#include <string.h>

/* The error that is assumed of a solution which has not found its side of every kink. */
static const double UNSETTLED_RATIO = 2;

static void guess_net_rates(const alpha *self, state_range range) {
    const double part = self->weights[NET_SCHEME].rate_in_guess;
    self->loops->scale(self->net_guesses + range.first, part, self->arrays.before + range.first,
                       range.end - range.first);
}

static fh_status predict(const fh_share *share, void *user) {
    const alpha *self = user;
    for (size_t i = share->first_object; i < share->end_object; i++) {
        const alpha_part *part = &self->parts[i];
        const alpha_weights *by = weights_of(self, i);
        if (part->scheme == NET_SCHEME) {
            guess_net_rates(self, part->velocities);
            guess_net_rates(self, part->others);
        }
        if (part->velocities.first < part->velocities.end) {
            self->loops->predict(&self->arrays, by, part->velocities.first, part->velocities.end);
        }
        if (part->others.first < part->others.end) {
            self->loops->predict(&self->arrays, by, part->others.first, part->others.end);
        }
    }
    return FH_OK;
}

static void expand(alpha *self, size_t object) {
    alpha_part *part = &self->parts[object];
    part->rounds++;
    part->is_settled = expand_member(&self->joints.members[object], &self->implicit[part->scheme]);
}

/* An object that is joined to no body is taken to the end while it is in the cache. */
static fh_status condense(const fh_share *share, void *user) {
    alpha *self = user;
    for (size_t i = share->first_object; i < share->end_object; i++) {
        member *own = &self->joints.members[i];
        alpha_part *part = &self->parts[i];
        part->rounds = 0;
        part->is_settled = !is_implicit(own);
        if (!is_implicit(own)) {
            continue;
        }
        own->condensate.keeping = self->keeping + part->first_kept;
        own->condensate.kept = self->history.steps > 0 ? self->kept + part->first_kept : NULL;
        FH_TRY(own->table.condense(own->object, &self->implicit[part->scheme], &own->condensate));
        if (!own->condensate.is_joined) {
            while (!part->is_settled && part->rounds < MOST_ROUNDS) {
                expand(self, i);
            }
            finish_member(own, &self->implicit[part->scheme]);
            if (self->span.length > 0) {
                alpha_correct(self, i);
            }
        }
    }
    return FH_OK;
}

static fh_status expand_joined(const fh_share *share, void *user) {
    alpha *self = user;
    for (size_t i = share->first_object; i < share->end_object; i++) {
        if (self->joints.members[i].condensate.is_joined) {
            expand(self, i);
        }
    }
    return FH_OK;
}

static fh_status finish_joined(const fh_share *share, void *user) {
    alpha *self = user;
    for (size_t i = share->first_object; i < share->end_object; i++) {
        if (self->joints.members[i].condensate.is_joined) {
            finish_member(&self->joints.members[i], &self->implicit[self->parts[i].scheme]);
        }
    }
    return FH_OK;
}

/* A singular system leaves the bodies unsettled. */
static fh_status solve(fh_context *context, alpha *self) {
    FH_TRY(fh_in_parallel(context, condense, self));
    bool is_settled = self->joints.matrix.order == 0;
    for (unsigned round = 0; round < MOST_ROUNDS && !is_settled; round++) {
        const fh_status status = solve_joints(&self->joints);
        if (status != FH_OK) {
            return status == FH_RETRY ? FH_OK : status;
        }
        FH_TRY(fh_in_parallel(context, expand_joined, self));
        is_settled = true;
        for (size_t i = 0; i < self->joints.member_count; i++) {
            is_settled &=
                self->parts[i].is_settled || !self->joints.members[i].condensate.is_joined;
        }
    }
    if (!self->joints.has_finishers) {
        return FH_OK;
    }
    return fh_in_parallel(context, finish_joined, self);
}

static void pass_lock_changes(const alpha *self) {
    const member *members = self->joints.members;
    for (size_t i = 0; i < self->joints.member_count; i++) {
        self->parts[i].lock_change = 0;
    }
    for (const member *each = members; each < members + self->joints.member_count; each++) {
        for (size_t end = 0; each->condensate.lock_change > 0 && end < each->joint_count; end++) {
            if (each->joints[end].body) {
                alpha_part *body = &self->parts[each->joints[end].body->object_index];
                body->lock_change = fmax(body->lock_change, each->condensate.lock_change);
            }
        }
    }
}

/* On one thread, as a block's differences change outputs that another block may read. */
static fh_status solve_blocks(const alpha *self) {
    for (size_t i = 0; i < self->joints.member_count; i++) {
        if (self->scales[i].is_stiff > 0) {
            FH_TRY(alpha_solve_block(self, &self->parts[i]));
        }
    }
    return FH_OK;
}

static fh_status correct_joined(const fh_share *share, void *user) {
    const alpha *self = user;
    for (size_t i = share->first_object; i < share->end_object; i++) {
        if (self->joints.members[i].condensate.is_joined) {
            alpha_correct(self, i);
        }
    }
    return FH_OK;
}

/* Of two that are equal, the earlier object's is kept. */
static void merge(alpha_outcome *into, const alpha_outcome *next) {
    if (next->ratio > into->ratio) {
        into->ratio = next->ratio;
        into->object = next->object;
    }
    if (next->least_rate > into->least_rate) {
        into->least_rate = next->least_rate;
        into->limiting_object = next->limiting_object;
    }
}

/* Corrects what is left, and sums up. */
static fh_status finish(const fh_share *share, void *user) {
    alpha *self = user;
    alpha_outcome found = {.is_filled = true};
    for (size_t i = share->first_object; i < share->end_object; i++) {
        const member *own = &self->joints.members[i];
        const alpha_part *part = &self->parts[i];
        if (!is_implicit(own) || (own->condensate.is_joined && !self->reads_elements)) {
            alpha_correct(self, i);
        }
        alpha_outcome next = {.ratio = part->error.ratio, .object = i, .limiting_object = i};
        if (own->condensate.error_weight > 1 && !self->stepper->fixed) {
            next.ratio *= own->condensate.error_weight;
        }
        if (!part->is_settled && next.ratio < UNSETTLED_RATIO) {
            next.ratio = UNSETTLED_RATIO;
        }
        if (own->condensate.remainder.stiffness + own->condensate.remainder.damping > 0) {
            next.least_rate = alpha_least_rate(own->condensate.remainder);
        }
        merge(&found, &next);
    }
    self->outcomes[share->index] = found;
    return FH_OK;
}

static alpha_outcome gather(alpha *self) {
    alpha_outcome found = {0};
    for (size_t i = 0; i < FH_MAX_SHARES && self->outcomes[i].is_filled; i++) {
        merge(&found, &self->outcomes[i]);
        self->outcomes[i].is_filled = false;
    }
    if (self->stepper->control.norm == FH_NORM_RSS && isfinite(found.ratio)) {
        double squares = 0;
        for (size_t i = 0; i < self->joints.member_count; i++) {
            squares += self->parts[i].error.ratio * self->parts[i].error.ratio;
        }
        found.ratio = fmax(found.ratio, fmin(sqrt(squares), 1e100));
    }
    return found;
}

fh_status alpha_attempt(fh_context *context, alpha *self, alpha_outcome *outcome) {
    self->least_error = 100 * fh_negligible_error(self->span) +
                        (self->stepper->has_tolerances ? self->stepper->absolute : 0);
    alpha_set_schemes(self, self->span.length, true);
    FH_TRY(fh_in_parallel(context, predict, self));
    FH_TRY(fh_evaluate_counted(context, self->stepper, self->span.to, FH_ACCELERATIONS));
    FH_TRY(solve(context, self));
    self->stepper->tally.factorizations++;
    if (self->has_locks) {
        pass_lock_changes(self);
    }

    /* An element's forces at the guessed states hold the guess's error times its stiffness.
     * Whatever reads them gets its rates from the corrected states. */
    if (self->reads_elements) {
        FH_TRY(fh_in_parallel(context, correct_joined, self));
        FH_TRY(fh_evaluate_counted(context, self->stepper, self->span.to, FH_ACCELERATIONS));
    }
    FH_TRY(solve_blocks(self));
    FH_TRY(fh_in_parallel(context, finish, self));
    *outcome = gather(self);
    return FH_OK;
}

static void take_rates(const alpha *self, state_range range) {
    memcpy(self->arrays.before + range.first, self->stepper->system->rates + range.first,
           (range.end - range.first) * sizeof(double));
}

/* An evaluation's accelerations hold the small error of the states times the stiffness, and a step
 * that began with them would ring. So the change from the known ones goes through a step's solve,
 * which passes a real jump in a load and damps the rest. */
fh_status alpha_renew_rates(fh_context *context, alpha *self, double time) {
    FH_TRY(fh_evaluate_counted(context, self->stepper, time, FH_ACCELERATIONS));
    if (self->history.steps > 0) {
        self->span = (fh_span){time, time, 0};
        alpha_set_schemes(self, self->history.lag_length, false);
        FH_TRY(solve(context, self));
        FH_TRY(solve_blocks(self));
    }
    for (size_t i = 0; i < self->joints.member_count; i++) {
        take_rates(self, self->parts[i].velocities);
        take_rates(self, self->parts[i].others);
    }
    return FH_OK;
}
