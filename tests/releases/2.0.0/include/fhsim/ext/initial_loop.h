/* For a SimObject whose initial states follow from its inputs, while those may follow from its
 * states: a winch that starts in equilibrium with the line that hangs from it.
 *
 * Where its `initialize` would be part of such a loop, these take its place, and the kernel
 * initializes the rest of the loop again and again until nothing changes. The other objects'
 * warnings are shown from the last round only. All three are required. */
#ifndef FHSIM_EXT_INITIAL_LOOP_H
#define FHSIM_EXT_INITIAL_LOOP_H

#include <fhsim/context.h>

#define FH_INITIAL_LOOP "fh.initial_loop/1"

typedef struct fh_initial_loop {
    size_t size;
    /* First: guesses its states and outputs. The inputs are not readable yet. */
    fh_callback guess;
    /* After each round: takes the inputs in, and sets *has_changed to ask for another round. */
    fh_status (*revise)(fh_context *context, bool *has_changed);
    /* After a round that changed nothing: ends its initialization, unless it has already. If that
     * changes its states or outputs, it sets *has_changed, and the rounds go on. */
    fh_status (*conclude)(fh_context *context, bool *has_changed);
} fh_initial_loop;

#endif
