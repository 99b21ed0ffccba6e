/* For an observer that studies the model as a run begins, as <Modes/> does. */
#ifndef FHSIM_EXT_ANALYSIS_H
#define FHSIM_EXT_ANALYSIS_H

#include <fhsim/context.h>

#define FH_ANALYSIS "fh.analysis/1"

typedef struct fh_analysis {
    size_t size;
    /* Comes in each run but a playback, after the objects' `start` and before its own, with
     * fh_run.balancing set. It may use <fhsim/provider.h> and <fhsim/jacobian.h> as a solver does,
     * and change any state: the kernel puts them back. `solver` is null if the run has none. */
    fh_status (*analyse)(fh_context *context, fh_context *solver);
} fh_analysis;

/* clang-format off */
#define FH_ANALYSIS_EXTENSION(analyse) {FH_ANALYSIS, &(const fh_analysis){sizeof(fh_analysis), analyse}}
/* clang-format on */

/* What a solver may offer such an observer. */
#define FH_SOLVE_AGAIN "fh.solve_again/1"

typedef struct fh_solve_again {
    size_t size;
    /* Finds the equilibrium from the present states, quietly, with the object `held` left as it is.
     * It then calls `look` with `observer`, while driven ends still count as at rest. */
    fh_status (*solve)(fh_context *solver, const fh_context *held, fh_callback look,
                       fh_context *observer);
} fh_solve_again;

#endif
