/* For an integrator that tells what its steps cost and what holds them back, as Diagnostics shows.
 * One that is built on <fhsim/stepping.h> offers it with FH_STEPPER_EXTENSION. */
#ifndef FHSIM_EXT_EFFORT_H
#define FHSIM_EXT_EFFORT_H

#include <fhsim/context.h>

#define FH_EFFORT "fh.effort/1"

/* What limited a step. */
typedef enum fh_hold {
    FH_HELD_BY_ERROR,
    FH_HELD_BY_STABILITY,
    FH_HELD_BY_MOTION,      /* Of a mesh as a whole. */
    FH_HELD_BY_CONVERGENCE, /* Of an implicit method's iterations. */
    FH_HELD_BY_STEP_MAX,
    FH_HELD_BY_FIXED_STEP,
    FH_HELD_BY_EVENT, /* Or by the end of the run. */
    FH_HELD_BY_GROWTH /* It is still growing from a short one. */
} fh_hold;

typedef struct fh_holder {
    fh_hold cause;
    size_t state;       /* An index in fh_system.states, or FH_NONE. */
    const char *object; /* Where no one state is the cause; or null. */
} fh_holder;

typedef struct fh_tally {
    size_t size;
    /* Counts since the integrator was made. */
    uint64_t evaluations;
    uint64_t rejections;
    uint64_t jacobians;
    uint64_t factorizations;
    const char *method;    /* That took the last step; it lives as long as the integrator. */
    fh_holder holder;      /* Of the last step. */
    size_t rejected_state; /* The one at fault in the last rejection, or FH_NONE. */
} fh_tally;

typedef struct fh_effort {
    size_t size;
    /* Between steps. The result holds until the integrator's next callback. */
    const fh_tally *(*tally)(fh_context *context);
} fh_effort;

#endif
