/* Bodies that share mass, as hulls do the water between them. They are solved together, in explicit
 * rates, in implicit steps and in statics, and the user wires nothing. */
#ifndef SDK_BODY_GROUP_H
#define SDK_BODY_GROUP_H

#include <fhsim/context.h>
#include <fhsim/mechanics/motion.h>

enum { FH_MOST_GROUP_BODIES = 12 };

/* One body's part in a group. All numbers are in each body's own `axes`, six for each body in turn,
 * and the arrays are the load's. Its own six are not read: it adds those to its body as any load
 * does. A body that the model lacks stands still. */
typedef struct fh_group {
    const char *name; /* The same for all its bodies. */
    size_t count, index;
    const double *mass; /* Symmetric, and the same for all its bodies from `prepare` on. */

    /* The load's `add` sets these. */
    fh_axes axes;
    const double *loads; /* On the others. */

    /* Its `condense`, if it has one, sets what fh_body_load.condense adds for its own body, for the
     * others. The matrix has a row of six for each of their loads. */
    const double *step_matrix, *step_loads;
} fh_group;

/* After fh_body_create, at most once. `group` must live as long as the object. */
fh_status fh_body_join_group(fh_context *context, fh_group *group);

#endif
