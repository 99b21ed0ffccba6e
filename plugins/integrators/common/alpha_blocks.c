/* Stiff blocks: objects with a few first-order states and no solve of their own, such as a quick
 * filter on a line's tension. Explicit steps would hold the whole model to their time constant. So
 * each is differentiated by its own states, with its inputs held, and solves
 *
 *     (I - velocity_gain J) d = rate - guess */
#include "alpha.h"

#include <string.h>

/* A block is stiff if the longest step is more than this many of its time constants. */
static const double STIFF_STEPS = 0.5;

/* The change of a state in a difference, as a part of its size and range: the root of the machine's
 * precision. */
static const double RELATIVE_CHANGE = 1.5e-8;

typedef double block_matrix[MOST_BLOCK_STATES][MOST_BLOCK_STATES + 1];

static size_t order_of(const alpha_part *part) {
    return part->others.end - part->others.first;
}

static fh_status find_own_rates(const alpha *self, const alpha_part *part) {
    for (size_t i = part->first_task; i < part->end_task; i++) {
        FH_TRY(self->own_tasks[i]->call(self->own_tasks[i]->argument));
    }
    return FH_OK;
}

/* Fills the square of `slopes`, after an evaluation, and leaves the object as it found it. */
static fh_status differentiate(const alpha *self, const alpha_part *part, block_matrix slopes) {
    const size_t order = order_of(part), first = part->others.first;
    double *states = self->stepper->system->states + first;
    const double *rates = self->stepper->system->rates + first;
    double before[MOST_BLOCK_STATES];
    memcpy(before, rates, order * sizeof(double));
    for (size_t column = 0; column < order; column++) {
        const double value = states[column];
        const double range =
            self->accuracy->high[first + column] - self->accuracy->low[first + column];
        states[column] += RELATIVE_CHANGE * (fabs(value) + range > 0 ? fabs(value) + range : 1);
        const double change = states[column] - value;
        const fh_status status = find_own_rates(self, part);
        states[column] = value;
        FH_TRY(status);
        for (size_t row = 0; row < order; row++) {
            slopes[row][column] = (rates[row] - before[row]) / change;
        }
    }
    return find_own_rates(self, part);
}

fh_status alpha_judge_block(const alpha *self, alpha_part *part) {
    block_matrix slopes;
    const fh_status status = differentiate(self, part, slopes);
    double quickest = 0; /* The largest sum of a row bounds the eigenvalues. */
    for (size_t row = 0; status == FH_OK && row < order_of(part); row++) {
        double sum = 0;
        for (size_t column = 0; column < order_of(part); column++) {
            sum += fabs(slopes[row][column]);
        }
        quickest = fmax(quickest, sum);
    }
    part->scales->is_stiff = quickest * self->stepper->longest > STIFF_STEPS;
    return status == FH_RETRY ? FH_OK : status;
}

/* Gaussian elimination with partial pivoting. The last column becomes the solution. */
static void solve(size_t order, block_matrix rows) {
    for (size_t k = 0; k < order; k++) {
        size_t best = k;
        for (size_t row = k + 1; row < order; row++) {
            best = fabs(rows[row][k]) > fabs(rows[best][k]) ? row : best;
        }
        const double inverse = 1 / rows[best][k];
        for (size_t column = k; column <= order; column++) {
            const double entry = rows[best][column];
            rows[best][column] = rows[k][column];
            rows[k][column] = entry * inverse;
        }
        for (size_t row = 0; row < order; row++) {
            const double ratio = row == k ? 0 : rows[row][k];
            for (size_t column = k; column <= order; column++) {
                rows[row][column] -= ratio * rows[k][column];
            }
        }
    }
}

fh_status alpha_solve_block(const alpha *self, alpha_part *part) {
    const size_t order = order_of(part);
    double *rates = self->stepper->system->rates + part->others.first;
    const double *guesses = self->arrays.before + part->others.first;
    block_matrix system, rows;
    FH_TRY(differentiate(self, part, system));
    for (size_t row = 0; row < order; row++) {
        for (size_t column = 0; column < order; column++) {
            system[row][column] =
                (row == column) - self->weights[USUAL_SCHEME].velocity_gain * system[row][column];
        }
        system[row][order] = rates[row] - guesses[row];
    }
    memcpy(rows, system, order * sizeof *rows);
    solve(order, rows);
    for (size_t row = 0; row < order; row++) {
        rates[row] = guesses[row] + rows[row][order];
        system[row][order] = rows[row][order];
    }

    /* What follows its input at once carries no error on, however that input moves. Solving once
     * more takes that part out of the estimate (Shampine, 1982). */
    solve(order, system);
    for (size_t row = 0; row < order; row++) {
        self->lasting[part->first_lasting + row] = system[row][order];
    }
    return FH_OK;
}
