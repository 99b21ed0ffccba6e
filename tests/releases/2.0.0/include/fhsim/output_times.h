/* The TOutput attribute: the times at which an observer wants samples.
 *
 *     (empty)   the start and every step      a:d:b   every d from a to b
 *     a:d       every d from a to the end     a::b    every step from a to b
 *     a:b       at a and b only               t1,t2   these times, or three-field ranges
 *
 * An empty a is the run's start, and an empty b or Inf its end. a:x has a step when a is 0 or x is
 * not above a. Each number may be arithmetic. */
#ifndef FHSIM_OUTPUT_TIMES_H
#define FHSIM_OUTPUT_TIMES_H

#include <fhsim/event.h>

/* Gives at least one range for fh_subscribe, in memory from fh_allocate; or null, after logging why
 * at the attribute TOutput. `text` may be null. */
FH_SDK const fh_times *fh_read_output_times(fh_context *context, const char *text, size_t *count);

#endif
