/* The rates, their partial derivatives, and one move of the whole system. */
#include "problem.h"

#include <internal/random_bits.h>

#include <float.h>
#include <stdlib.h>

/* Of a finite difference. The usual sizes would make a lightly loaded twine slack, so a model with
 * such a mesh gets a smaller change, and more rounding in its derivatives. */
static const double relative_change = 2e-12;
static const double least_change = 1e-7, least_change_in_a_mesh = 1e-9;

/* A rate is known to this many roundings of the states that it depends on. A state that runs away
 * must not loosen that, so its size counts only up to `most_growth` past its first. */
static const double roundings = 16;
static const double most_growth = 1e4;

/* With so many, under one row in a million is shaken by less than its rounding in all of them. */
enum { SHAKES = 6 };

fh_status begin_relaxing(problem *of) {
    FH_TRY(fh_evaluate(of->context, fh_time(of->context), FH_INPUTS));
    for (part *each = of->parts; each < of->parts + of->part_count; each++) {
        if (each->relaxation.begin && !each->is_held) {
            bool needs_laying = false;
            each->is_relaxing = true;
            FH_TRY(each->relaxation.begin(each->object, &needs_laying));
            of->needs_laying |= needs_laying;
        }
    }
    return FH_OK;
}

void end_relaxing(problem *of) {
    for (part *each = of->parts; each < of->parts + of->part_count; each++) {
        if (each->is_relaxing) {
            each->relaxation.end(each->object);
            each->is_relaxing = false;
        }
        if (is_softened(each)) {
            (void)each->statics.soften(each->object, 0);
        }
    }
}

fh_status linearise_parts(const problem *of) {
    FH_TRY(fh_evaluate(of->context, fh_time(of->context), FH_INPUTS));
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        if (is_softened(each) && !of->solves_downstream) {
            const double softness = of->how.softness;
            FH_TRY(each->statics.soften(each->object, softness < LAID_SOFTNESS ? 0 : softness));
        }
        if (each->is_relaxing) {
            fh_relaxation_step how = of->how;
            fh_vec3_to(how.velocity, each->velocity);
            FH_TRY(each->relaxation.linearise(each->object, &how));
        } else if (each->statics.settle && !each->is_held && !of->solves_downstream) {
            FH_TRY(each->statics.settle(each->object));
        }
    }
    return FH_OK;
}

fh_status make_equations(problem *of) {
    const fh_sparse *slopes = &of->jacobian->matrix;
    const size_t count = of->searched, most = slopes->starts[slopes->order] + count;
    of->pattern = take(of, count + 1 + most, sizeof(size_t));
    of->moves = of->pattern ? take(of, count + most, sizeof(double)) : NULL;
    if (!of->moves) {
        return FH_FAIL;
    }
    size_t *starts = of->pattern, *columns = starts + count + 1, used = 0;
    for (size_t u = 0; u < count; u++) {
        const size_t row = of->unknowns[u].row;
        columns[used++] = u;
        for (size_t i = slopes->starts[row]; i < slopes->starts[row + 1]; i++) {
            const size_t column = of->unknown_of[slopes->columns[i]];
            if (column != FH_NONE && column != u) {
                columns[used++] = column;
            }
        }
        starts[u + 1] = used;
    }
    of->matrix = (fh_sparse){count, starts, columns, of->moves + count};
    of->lu = fh_lu_create(of->context, &of->matrix, 0);
    return of->lu ? FH_OK : FH_FAIL;
}

fh_status find_slopes(const problem *of) {
    of->jacobian->relative_change = relative_change;
    of->jacobian->skips_velocities = true;
    double change = least_change;
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        change = role_of(each, FH_STATE_ROLE_NODES) && !each->is_relaxing ? least_change_in_a_mesh
                                                                          : change;
    }
    return fh_system_jacobian_update(of->jacobian, fh_time(of->context), change);
}

static double size_of(const problem *of, const unknown *each, size_t state) {
    const double size = fabs(of->system->states[state]);
    return each && is_length(each) ? fmin(size, fabs(each->origin) + most_growth) : size;
}

static double rounding_of(const problem *of, size_t row) {
    const fh_sparse *slopes = &of->jacobian->matrix;
    double sum = 0;
    for (size_t i = slopes->starts[row]; i < slopes->starts[row + 1]; i++) {
        const size_t u = of->unknown_of[slopes->columns[i]];
        sum += fabs(slopes->values[i]) *
               size_of(of, u == FH_NONE ? NULL : &of->unknowns[u], slopes->columns[i]);
    }
    return roundings * DBL_EPSILON * sum;
}

static double stiffness_of(const problem *of, const unknown *each) {
    const fh_sparse *slopes = &of->jacobian->matrix;
    for (size_t i = slopes->starts[each->row]; i < slopes->starts[each->row + 1]; i++) {
        if (slopes->columns[i] == each->state) {
            return fabs(slopes->values[i]);
        }
    }
    return 0;
}

fh_status linearise(problem *of) {
    FH_TRY(linearise_parts(of));
    FH_TRY(find_slopes(of));
    for (unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        each->rate = of->system->rates[each->row] - each->target;
        each->rounding = rounding_of(of, each->row);
        each->stiffness = stiffness_of(of, each);
    }
    return FH_OK;
}

/* An unknown that takes no part keeps a row of the identity. */
static void fill_row(const problem *of, size_t u) {
    const fh_sparse *slopes = &of->jacobian->matrix;
    const unknown *own = &of->unknowns[u];
    const double weight = takes_part(of, own);
    double *diagonal = of->matrix.values + of->matrix.starts[u], *next = diagonal + 1;
    *diagonal = takes_part(of, own) ? restraint_of(own) : 1;
    for (size_t i = slopes->starts[own->row]; i < slopes->starts[own->row + 1]; i++) {
        const size_t column = of->unknown_of[slopes->columns[i]];
        if (column == u) {
            *diagonal -= weight * slopes->values[i];
        } else if (column != FH_NONE) {
            *next++ = -weight * slopes->values[i];
        }
    }
}

fh_status factor_restrained(const problem *of) {
    for (size_t u = 0; u < of->searched; u++) {
        fill_row(of, u);
    }
    return fh_lu_factor(of->lu);
}

static void shift_states(const problem *of, double share) {
    for (size_t u = 0; u < of->searched; u++) {
        of->system->states[of->unknowns[u].state] += share * of->moves[u];
    }
}

fh_status make_moves(problem *of, double *extent, bool *is_whole) {
    shift_states(of, 1);
    FH_TRY(fh_evaluate(of->context, fh_time(of->context), FH_INPUTS));
    *extent = 0;
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        *extent = fmax(*extent, each->is_relaxing ? each->relaxation.measure(each->object) : 0);
    }
    const double share = fmin(1, 1 / *extent);
    *is_whole = share == 1;
    if (!*is_whole) {
        shift_states(of, share - 1);
    }
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        *is_whole &= !each->is_relaxing || each->relaxation.advance(each->object, share);
    }
    for (size_t u = 0; u < of->searched; u++) {
        of->moves[u] *= share;
    }
    return FH_OK;
}

/* The linearised objects are softer than the true ones. So the true rates' rounding is measured,
 * row by row: every position is shaken at random by up to twice its own, and the rates are watched.
 * One stiff direction, such as the turning of a light body between clamps, then excuses no other.
 */
static fh_status measure_rounding(const problem *of) {
    double *states = of->system->states, size = 1;
    unknown *const end = of->unknowns + of->count;
    for (unknown *each = of->unknowns; each < end; each++) {
        size = is_length(each) ? fmax(size, size_of(of, each, each->state)) : size;
        each->unshaken = states[each->state];
        each->true_rounding = 0;
    }
    uint64_t stream = 0;
    fh_status status = FH_OK;
    for (int shake = 0; shake < SHAKES && status == FH_OK; shake++) {
        for (const unknown *each = of->unknowns; each < end; each++) {
            const double drawn = (double)(int64_t)next_bits(&stream) / 0x1p63;
            const double reach = is_length(each) ? size : each->row != each->state;
            states[each->state] = each->unshaken + drawn * 2 * roundings * DBL_EPSILON * reach;
        }
        status = fh_evaluate(of->context, fh_time(of->context), FH_RATES);
        for (unknown *each = of->unknowns; each < end; each++) {
            const double rate = of->system->rates[each->row] - each->target;
            each->true_rounding = fmax(each->true_rounding, fabs(rate - each->rate));
        }
    }
    for (const unknown *each = of->unknowns; each < end; each++) {
        states[each->state] = each->unshaken;
    }
    FH_TRY(status);
    return fh_evaluate(of->context, fh_time(of->context), FH_RATES);
}

/* Bodies that are stiffly joined have much rounding in each row, which could hide a load on them
 * all. But the search's springs bear such a load, and no part of the rounding. */
static double residual_of(const unknown *each) {
    if (!isfinite(each->rate)) {
        return INFINITY;
    }
    const double size = fabs(each->rate);
    return fmax(size - each->rounding - each->true_rounding, fmin(size, each->borne));
}

static double tolerance_of(const problem *of, const part *owner) {
    if (owner->is_relaxing && owner->relaxation.tolerance_factor) {
        return of->tolerance * owner->relaxation.tolerance_factor(owner->object);
    }
    return of->tolerance;
}

fh_status judge(problem *of, const unknown **worst, double *excess) {
    FH_TRY(fh_evaluate(of->context, fh_time(of->context), FH_INPUTS));
    FH_TRY(fh_evaluate(of->context, fh_time(of->context), FH_RATES));
    for (unknown *each = of->unknowns; each < of->unknowns + of->count; each++) {
        each->rate = of->system->rates[each->row] - each->target;
    }
    FH_TRY(measure_rounding(of));
    *worst = NULL;
    *excess = 0;
    for (const unknown *each = of->unknowns; each < of->unknowns + of->count; each++) {
        const double own = residual_of(each) / tolerance_of(of, each->owner);
        if (takes_part(of, each) && own > *excess) {
            *excess = own;
            *worst = each;
        }
    }
    return FH_OK;
}
