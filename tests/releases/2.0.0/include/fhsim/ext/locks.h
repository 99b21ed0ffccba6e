/* For a SimObject that locks directions with stiff springs, as a joint does. Springs that started
 * unloaded would ring, and overshoot their loads. So in a run that does not resume, after
 * the objects' `start`, the host finds the loads of all such objects together: those with which
 * nothing accelerates in a locked direction. */
#ifndef FHSIM_EXT_LOCKS_H
#define FHSIM_EXT_LOCKS_H

#include <fhsim/context.h>

#define FH_LOCKS "fh.locks/1"

/* Each array has `count` numbers. A load and the velocity at the same index give a power. */
typedef struct fh_locks {
    size_t size;
    size_t count;
    /* With the inputs readable. Until `end`, its locks give their springs' loads, without their
     * dampers', plus whatever `loads` then holds. */
    void (*begin)(fh_context *context, const double *loads);
    /* With the inputs readable: the velocities in the directions that were locked at `begin`. */
    void (*find_velocities)(fh_context *context, double *velocities);
    /* The loads that its springs would give against a gap of `gaps`, with their sign reversed. */
    void (*apply_stiffness)(fh_context *context, const double *gaps, double *loads);
    /* With the inputs as at `begin`, unless the model has failed. It makes `loads` its springs'. */
    void (*end)(fh_context *context);
} fh_locks;

#endif
