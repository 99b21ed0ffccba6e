/* For a SimObject that jumps or kinks when its states reach a condition, such as a ball that meets
 * the floor. A guard is a number that is not negative until then. Under any integrator, the step
 * ends where a guard turns negative, and the object may then change its states.
 *
 * A guard that is negative waits until it has been above zero, so one that should act in both
 * directions is two guards, g and -g. A guard that crosses without end fails the run. */
#ifndef FHSIM_EXT_CROSSINGS_H
#define FHSIM_EXT_CROSSINGS_H

#include <fhsim/context.h>

#define FH_CROSSINGS "fh.crossings/1"

typedef struct fh_crossings {
    size_t size;
    size_t (*count)(fh_context *context); /* Of guards; it is fixed when `create` returns. */
    /* Writes each guard's value. Pure; it reads the time, inputs, works and states. */
    fh_status (*guards)(fh_context *context, double *values);
    /* Guard number `index` has just turned negative. It comes before time events, sensing and
     * samples, and may read inputs, change states and raise events. May be null. */
    fh_status (*cross)(fh_context *context, size_t index);
} fh_crossings;

#endif
