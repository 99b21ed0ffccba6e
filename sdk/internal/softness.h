/* How the softness of <fhsim/mechanics/relaxation.h> falls during a search. */
#ifndef FHSIM_INTERNAL_SOFTNESS_H
#define FHSIM_INTERNAL_SOFTNESS_H

#include <fhsim/base.h>

/* The softness to start a search with, the least, and the one that follows an iteration whose whole
 * move, of that `extent`, was taken. */
#define FH_FIRST_SOFTNESS 1.0
#define FH_LEAST_SOFTNESS 1e-16
FH_SDK double fh_next_softness(double softness, double extent);

#endif
