/* For a SimObject whose outputs swing with time, whatever the states do. Steps that happen to match
 * its period would see a constant, and no error estimate would tell. So the default StepMax is kept
 * to a small part of the period. The kernel takes no part: integrators ask the objects. */
#ifndef FHSIM_EXT_RHYTHM_H
#define FHSIM_EXT_RHYTHM_H

#include <fhsim/context.h>

#define FH_RHYTHM "fh.rhythm/1"

typedef struct fh_rhythm {
    size_t size;
    /* In seconds, or INFINITY. It reads parameters, not inputs or states. */
    double (*shortest_period)(fh_context *context);
} fh_rhythm;

/* An entry for a type's array of extensions. */
/* clang-format off */
#define FH_RHYTHM_EXTENSION(shortest_period) \
    {FH_RHYTHM, &(const fh_rhythm){sizeof(fh_rhythm), shortest_period}}
/* clang-format on */

#endif
