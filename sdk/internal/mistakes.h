/* Tests for mistakes that users often make in a scenario. */
#ifndef FHSIM_INTERNAL_MISTAKES_H
#define FHSIM_INTERNAL_MISTAKES_H

#include <fhsim/base.h>

/* Whether `written` is so near `name` that it can hardly mean anything else: one letter is wrong,
 * missing, extra or swapped, or two in a name of eight letters or more. */
FH_SDK bool fh_is_misspelling(const char *written, const char *name);

/* Whether first:step:last was surely meant as first:last:step, as 0:100:1 is. It then gives one
 * value, or two that miss its end, and the other order would give more. */
FH_SDK bool fh_is_swapped_range(double first, double step, double last);

#endif
