#include "block_lu.h"

#include <suitesparse/klu.h>

#include <math.h>
#include <stdlib.h>

/* Gives the unknown of each rank, as KLU's analysis has it. */
static bool find_sequence(size_t count, const coupling *given, size_t given_count, size_t *to) {
    int *starts = calloc(count + 1 + given_count, sizeof *starts);
    if (!starts) {
        return false;
    }
    int *others = starts + count + 1, kept = 0;
    const coupling *next = given;
    for (size_t one = 0; one < count; starts[++one] = kept) {
        for (; next < given + given_count && next->one == one; next++) {
            if (kept == starts[one] || others[kept - 1] != (int)next->other) {
                others[kept++] = (int)next->other;
            }
        }
    }
    klu_common common;
    klu_defaults(&common);
    common.btf = 0;
    klu_symbolic *analysis = klu_analyze((int)count, starts, others, &common);
    const bool has_analysis = analysis != NULL;
    for (size_t rank = 0; has_analysis && rank < count; rank++) {
        to[rank] = (size_t)analysis->P[rank];
    }
    klu_free_symbolic(&analysis, &common);
    free(starts);
    return has_analysis;
}

static bool add_coupling(elimination_order *made, coupling added) {
    const size_t count = made->coupling_count;
    if ((count & (count - 1)) == 0) {
        coupling *grown = realloc(made->couplings, (2 * count + 1) * sizeof *grown);
        if (!grown) {
            return false;
        }
        made->couplings = grown;
    }
    made->couplings[made->coupling_count++] = added;
    return true;
}

/* A row of the factors reaches each unknown on the paths up the elimination tree from those that it
 * is coupled to (Liu, 1986). The tree is built on the way. */
bool order_elimination(size_t count, const coupling *given, size_t given_count,
                       elimination_order *made) {
    *made = (elimination_order){.sequence = calloc(5 * count + 1, sizeof(size_t))};
    if (!made->sequence) {
        return false;
    }
    size_t *sequence = made->sequence, *ranks = sequence + count, *firsts = ranks + count;
    size_t *parents = firsts + count, *visitors = parents + count;
    if (!find_sequence(count, given, given_count, sequence)) {
        return false;
    }
    for (size_t i = given_count; i-- > 0;) {
        firsts[given[i].one] = i;
    }
    for (size_t rank = 0; rank < count; rank++) {
        ranks[sequence[rank]] = rank;
    }
    for (size_t rank = 0; rank < count; rank++) {
        const size_t own = sequence[rank];
        parents[own] = FH_NONE;
        visitors[own] = own;
        for (size_t i = firsts[own]; i < given_count && given[i].one == own; i++) {
            for (size_t at = given[i].other; ranks[at] < rank && visitors[at] != own;
                 at = parents[at]) {
                visitors[at] = own;
                parents[at] = parents[at] == FH_NONE ? own : parents[at];
                if (!add_coupling(made, (coupling){own, at})) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Three rows of the matrix. */
typedef struct band {
    double *rows[3];
    const size_t *columns;
    size_t length;
} band;

static inline band band_at(const fh_sparse *matrix, size_t row) {
    const size_t first = matrix->starts[row], length = matrix->starts[row + 1] - first;
    double *values = matrix->values + first;
    return (band){{values, values + length, values + 2 * length}, matrix->columns + first, length};
}

/* Takes from a band the multiple of an earlier one that clears its block at `entry`. The earlier
 * one's diagonal block, at `diagonal`, is the identity. `entry_of` has the band's place for each
 * column. */
static inline void clear_block(band own, size_t entry, band pivots, size_t diagonal,
                               const size_t *entry_of) {
    double ratios[3][3];
    for (size_t i = 0; i < 9; i++) {
        ratios[i / 3][i % 3] = own.rows[i / 3][entry + i % 3];
    }
    for (size_t from = diagonal + 3; from < pivots.length; from += 3) {
        const size_t to = entry_of[pivots.columns[from]];
#pragma GCC unroll 3
        for (size_t c = 0; c < 3; c++) {
            const double x = pivots.rows[0][from + c], y = pivots.rows[1][from + c],
                         z = pivots.rows[2][from + c];
#pragma GCC unroll 3
            for (size_t r = 0; r < 3; r++) {
                own.rows[r][to + c] -= ratios[r][0] * x + ratios[r][1] * y + ratios[r][2] * z;
            }
        }
    }
}

/* Gauss-Jordan elimination within a band, which makes its diagonal block the identity. */
static inline bool normalise(band own, size_t diagonal, double values[3]) {
    for (size_t k = 0; k < 3; k++) {
        const size_t next = (k + 1) % 3, last = (k + 2) % 3;
        const double inverse = 1 / own.rows[k][diagonal + k];
        const double ratios[2] = {own.rows[next][diagonal + k], own.rows[last][diagonal + k]};
        if (!isfinite(inverse) || inverse == 0) {
            return false;
        }
        for (size_t i = diagonal + k + 1; i < own.length; i++) {
            const double entry = own.rows[k][i] *= inverse;
            own.rows[next][i] -= ratios[0] * entry;
            own.rows[last][i] -= ratios[1] * entry;
        }
        values[k] *= inverse;
        values[next] -= ratios[0] * values[k];
        values[last] -= ratios[1] * values[k];
    }
    return true;
}

static inline void subtract_block(band own, size_t entry, const double *vector, double values[3]) {
    const double *known = vector + own.columns[entry];
    for (size_t r = 0; r < 3; r++) {
        const double *entries = own.rows[r] + entry;
        values[r] -= entries[0] * known[0] + entries[1] * known[1] + entries[2] * known[2];
    }
}

/* For each first column of three, `scratch` has its place in the band in hand, and in the next
 * number its own band's diagonal. */
fh_status solve_in_blocks(const fh_sparse *matrix, double *vector, size_t *scratch) {
    for (size_t row = 0; row < matrix->order; row += 3) {
        const band own = band_at(matrix, row);
        for (size_t entry = 0; entry < own.length; entry += 3) {
            scratch[own.columns[entry]] = entry;
        }
        const size_t diagonal = scratch[row + 1] = scratch[row];
        for (size_t entry = 0; entry < diagonal; entry += 3) {
            const size_t column = own.columns[entry];
            clear_block(own, entry, band_at(matrix, column), scratch[column + 1], scratch);
            subtract_block(own, entry, vector, vector + row);
        }
        if (!normalise(own, diagonal, vector + row)) {
            return FH_RETRY;
        }
    }
    for (size_t row = matrix->order; row > 0; row -= 3) {
        const band own = band_at(matrix, row - 3);
        for (size_t entry = scratch[row - 2] + 3; entry < own.length; entry += 3) {
            subtract_block(own, entry, vector, vector + row - 3);
        }
    }
    return FH_OK;
}
