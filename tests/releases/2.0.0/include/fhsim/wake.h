/* The shelter that an object gives to all that lies behind it. The sea's provider finds the objects
 * that offer this extension, and slows the current in every query by their wakes.
 *
 * A wake is a square bundle of rays along the stream, each with the places where it passes through
 * the object. The object changes it only in hooks, events and the search for equilibrium. */
#ifndef FHSIM_WAKE_H
#define FHSIM_WAKE_H

#include <fhsim/sea.h>

#define FH_WAKE_SOURCE "fh.wake_source/1"

#define FH_WAKE_RAYS 24     /* Along each side. Those round the border pass through nothing. */
#define FH_WAKE_CROSSINGS 3 /* That a ray tells apart. */

typedef struct fh_wake_ray {
    double at[FH_WAKE_CROSSINGS];   /* How far along the stream each crossing is. */
    double lost[FH_WAKE_CROSSINGS]; /* The part of the stream that it takes away; 0 for none. */
} fh_wake_ray;

struct fh_wake {
    /* A place p lies at the dot product of each axis with p - origin. The first is a unit vector
     * along the stream, and the others count rays. They are zero while there is no wake. */
    double origin[3];
    double axes[3][3];
    double drift[3]; /* The object's own velocity, which water that it stops takes on. */
    double onset;    /* The distance behind a crossing over which its loss sets in. */
    double recovery; /* The distance in which a loss falls by the factor e. */
    fh_wake_ray rays[FH_WAKE_RAYS][FH_WAKE_RAYS];
};

typedef struct fh_wake_source {
    size_t size;
    /* From the end of `create` on. The address stays the same. */
    const fh_wake *(*wake)(fh_context *context);
    /* Both may be null. The search for equilibrium has every object cast its wake for the states as
     * they are, and then has each take in the others' if it keeps a copy. Inputs are readable. */
    fh_callback cast, take_shelter;
} fh_wake_source;

/* For a provider: slows the current that it has written to the query's velocities. The parts of the
 * stream that each wake leaves are multiplied, so their order does not matter. */
FH_SDK void fh_slow_by_wakes(const fh_wake *const *wakes, size_t count, const fh_sea_query *query);

#endif
