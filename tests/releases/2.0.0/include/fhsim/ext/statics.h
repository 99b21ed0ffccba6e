/* For a SimObject that can help to find the static equilibrium. An object needs none of this:
 * without it, its states are unknowns of the whole system's Newton iteration. Each member may be
 * null, and fh_run.balancing is set in every call. */
#ifndef FHSIM_EXT_STATICS_H
#define FHSIM_EXT_STATICS_H

#include <fhsim/context.h>

#define FH_STATICS "fh.statics/1"

typedef struct fh_statics {
    size_t size;
    /* Moves all its continuous states to their own equilibrium for the present inputs, whatever
     * the user gave. It comes after each trial move of the rest of the system, with the velocities
     * at zero and the states moved to first order. The inputs may be far-fetched: it then does its
     * best and warns of nothing. Any residual that it leaves, Newton's method takes up last. */
    fh_callback settle;
    /* About how far apart its ends lie, in metres, for the first guess at where a junction is. */
    double (*reach)(fh_context *context);
    /* Once, in equilibrium, to warn of a likely mistake. Inputs and states are readable. */
    fh_callback review;
    /* Makes what is stiff give way: its own weight and drag should stretch it by about the further
     * part `softness` of its size. It comes in each iteration, with a softness that falls
     * from 0.01, and always last with 0, which restores the object exactly. */
    fh_status (*soften)(fh_context *context, double softness);
    /* For an element that locks directions with stiff springs, as a joint does. The search then
     * closes the gaps that each move opens, before it makes the next. This comes in equilibrium,
     * with the inputs readable, and gives true if it has changed itself so that the search must go
     * on. */
    bool (*tighten)(fh_context *context);
} fh_statics;

#endif
