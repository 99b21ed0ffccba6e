/* For an object with no states that is attached to a body's point, and offers a point of its own
 * elsewhere on that body, as LocalConnection does. It hands the loads and masses on by its ports.
 * With this extension, a body of <fhsim/mechanics/body.h> also counts that point among its own in
 * implicit steps, so that what is attached there is solved together with it. */
#ifndef FHSIM_MECHANICS_RIDER_H
#define FHSIM_MECHANICS_RIDER_H

#include <fhsim/context.h>

#define FH_RIDER "fh.rider/1"

typedef struct fh_seat {
    /* The ports `joint` of <fhsim/mechanical.h>: the input from its parent, and its own output. */
    const double *parent, *own;
    double arm[3]; /* From the parent's point to its own, in the body's axes. */
} fh_seat;

typedef struct fh_rider {
    size_t size;
    fh_seat (*seat)(fh_context *context); /* It may come before the rider's own `prepare`. */
} fh_rider;

#endif
