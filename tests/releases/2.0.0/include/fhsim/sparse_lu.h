/* Sparse linear systems, by SuiteSparse's KLU. A plugin that uses them links with -lklu.
 *
 * A factorization reuses the last one's order and memory. KLU allocates only the first time, when
 * an entry first differs from zero, and when the pivots have gone bad. */
#ifndef FHSIM_SPARSE_LU_H
#define FHSIM_SPARSE_LU_H

#include <fhsim/jacobian.h>

typedef enum fh_lu_flag {
    FH_LU_COMPLEX = 1 << 0, /* Each number is two doubles, as in a C `double complex`. */
    /* The rounding depends on no earlier factorization. Entries that stay zero then cost time. */
    FH_LU_REPEATABLE = 1 << 1
} fh_lu_flag;

/* Multiply-adds, in real numbers, as of the last factorization. */
typedef struct fh_algebra_work {
    double factor;
    double solve;
} fh_algebra_work;

/* Any square matrix. Its pattern outlives the result, which is null after a logged failure. */
typedef struct fh_lu fh_lu;
FH_SDK fh_lu *fh_lu_create(fh_context *context, const fh_sparse *matrix, uint32_t flags);

/* Takes the matrix's present values. FH_RETRY, with no message, if it is singular or not finite. */
FH_SDK fh_status fh_lu_factor(fh_lu *lu);

/* Replaces `vector`, the right-hand side, with the solution. */
FH_SDK void fh_lu_solve(fh_lu *lu, double *vector);
FH_SDK fh_algebra_work fh_lu_work(const fh_lu *lu);
FH_SDK void fh_lu_destroy(fh_lu *lu);

/* (shift I - J) x = b for the system's Jacobian J, as implicit steps and Newton's method need it.
 * Velocities are eliminated, which halves a mechanical model's matrix. An implicit Euler step has
 * the shift 1 / step, and a Newton step towards rest has 0. The functions work as those above. */
typedef struct fh_shifted fh_shifted;
FH_SDK fh_shifted *fh_shifted_create(fh_context *context, const fh_system_jacobian *jacobian,
                                     uint32_t flags);
FH_SDK fh_status fh_shifted_factor(fh_shifted *shifted, double shift, double imaginary_shift);

/* The vectors are laid out as fh_system.states; `imaginary` is null unless the system is complex.
 * Factor again after each update of the Jacobian. */
FH_SDK void fh_shifted_solve(fh_shifted *shifted, double *vector, double *imaginary);
FH_SDK fh_algebra_work fh_shifted_work(const fh_shifted *shifted);
FH_SDK void fh_shifted_destroy(fh_shifted *shifted);

#endif
