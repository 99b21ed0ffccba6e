/* The system's sparse Jacobian: the partial derivative of each rate by each continuous state.
 *
 * Each object is differentiated alone, by its <fhsim/ext/jacobian.h> blocks and coloured finite
 * differences, and the chain rule joins them through the ports. So the cost is linear in the number
 * of objects, even where they all hang on one body. Services count as constant. */
#ifndef FHSIM_JACOBIAN_H
#define FHSIM_JACOBIAN_H

#include <fhsim/provider.h>

/* The most entries that one object may leave undeclared, which is 2,000 states' worth. */
#define FH_MAX_UNDECLARED_SLOPES 4000000

/* A square matrix by rows: row i has the entries from starts[i] up to starts[i + 1]. */
typedef struct fh_sparse {
    size_t order;
    const size_t *starts;
    const size_t *columns;
    double *values;
} fh_sparse;

typedef struct fh_system_jacobian {
    fh_sparse matrix;     /* Rows and columns are those of fh_system.states. */
    const bool *is_state; /* False for padding, whose rows and columns are empty. */
    /* Rough figures from the model's size, for choices that must not depend on the clock. */
    double cost;            /* Of an update, in evaluations of the model. */
    double evaluation_work; /* The multiply-adds of sparse algebra that take as long as one. */
    /* Differences move a state by this part of its size. It starts as 1.5e-8. Less keeps them on
     * one side of a kink that lies near, at the price of more rounding. */
    double relative_change;
    bool skips_velocities;  /* If set, the velocities' columns may be left out, to save time. */
    const bool *is_skipped; /* Null, or for each state whether its column may be left out too. */
} fh_system_jacobian;

/* Finds the pattern. For the integrator, from `prepare` on; it evaluates the inputs. The result
 * holds until the model changes. */
FH_SDK fh_status fh_system_jacobian_create(fh_context *context, fh_system_jacobian **made);

/* The same, but a matrix that is too dense is no error: `made` is then null, and `too_dense` the
 * name of the object at fault. */
FH_SDK fh_status fh_system_jacobian_try_create(fh_context *context, fh_system_jacobian **made,
                                               const char **too_dense);

/* Finds the values at `time` and fh_system.states, whose rates it leaves in fh_system.rates.
 * Differences move a state by `relative_change`, and at least by `least_change`; 1e-8 suits states
 * of order one. It allocates nothing, and the values depend on no earlier update. */
FH_SDK fh_status fh_system_jacobian_update(fh_system_jacobian *jacobian, double time,
                                           double least_change);

/* Null is allowed. */
FH_SDK void fh_system_jacobian_destroy(fh_system_jacobian *jacobian);

/* Compares what `object` declares, in its blocks and in its fields' `reads`, with differences at
 * the present states. `context` is the host's, or the integrator's between steps. `fault` gets the
 * first that differs, or "" if none does; FH_FAIL means that it could not be compared. */
FH_SDK fh_status fh_check_jacobian(fh_context *context, const fh_context *object,
                                   fh_problem *fault);

#endif
