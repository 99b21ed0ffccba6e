/* Gaussian elimination of the bodies' system when it is too large to keep full. Mass, damping and
 * stiffness make it definite, so no rows are exchanged and the pattern is fixed beforehand. That,
 * and working in 3 x 3 blocks, makes it three times as fast as KLU on the junctions of a fish farm.
 *
 * Rows and columns come in threes, each three rows have the same columns in rising order, and the
 * pattern holds all that the elimination fills in. */
#ifndef INTERNAL_JOINTS_BLOCK_LU_H
#define INTERNAL_JOINTS_BLOCK_LU_H

#include <fhsim/jacobian.h>

/* Two unknowns of a graph that are coupled, by their numbers. */
typedef struct coupling {
    size_t one, other;
} coupling;

typedef struct elimination_order {
    size_t *sequence; /* The unknowns, as they are eliminated. */
    /* Each two that are coupled at first or by the elimination, once. */
    coupling *couplings;
    size_t coupling_count;
} elimination_order;

/* Orders `count` unknowns by approximate minimum degree. `given` holds each coupling both ways
 * round, sorted, and perhaps more than once. False for want of memory. The caller frees
 * both arrays, even then. */
bool order_elimination(size_t count, const coupling *given, size_t given_count,
                       elimination_order *made);

/* Replaces `vector` with the solution, and the matrix's values with its factors. `scratch` has room
 * for the order. FH_RETRY if it is singular or not finite. */
fh_status solve_in_blocks(const fh_sparse *matrix, double *vector, size_t *scratch);

#endif
