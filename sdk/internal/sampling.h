/* How densely steps and samples follow the period of <fhsim/ext/rhythm.h>. */
#ifndef FHSIM_INTERNAL_SAMPLING_H
#define FHSIM_INTERNAL_SAMPLING_H

/* A crest then lies within 0.5% of a sample or of a step's end. */
#define FH_SAMPLES_IN_A_PERIOD 32

#endif
