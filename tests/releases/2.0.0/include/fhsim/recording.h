/* For a provider that plays back rows computed elsewhere. It says what a row holds and how to get
 * the next; the recording matches that to the model, keeps to the run's times, and interpolates
 * linearly between two rows. A failure has been logged. */
#ifndef FHSIM_RECORDING_H
#define FHSIM_RECORDING_H

#include <fhsim/provider.h>

typedef struct fh_recording fh_recording;

typedef struct fh_recording_plan {
    size_t size;
    const char *name; /* For messages: a file or an endpoint. */
    /* In the order of a row. Object, name and width must be set; type and unit may be null. A kind
     * of 0 is worked out: of two like-named signals the first is the state, states come before
     * ports, and what is still open is both. An internal signal is only added, for shapes. */
    const fh_signal *signals;
    size_t signal_count;
    /* Fills `row` with a time, never below the one before, and then every signal's values. With
     * FH_IDLE or FH_ENDED as its outcome, `row` is ignored. */
    fh_status (*read)(fh_context *context, double *row, fh_outcome *outcome);
} fh_recording_plan;

/* Once, in the first `prepare`; `source` is copied, to memory from fh_allocate. Each state of the
 * model is filled from the signal of its name, which must be there. A recorded port replaces the
 * computed one, and all other signals are added in their order. Null on failure. */
FH_SDK fh_recording *fh_recording_create(fh_context *context, const fh_recording_plan *source);

/* In every `prepare`: reads up to the run's start, waiting through FH_IDLE, and sets the start time
 * and the first snapshot. It is an error if the rows end before that. */
FH_SDK fh_status fh_recording_begin(fh_recording *recording);

/* The provider's `step` and `interpolate`. A step goes to the next row, or to the stride's limit
 * if that comes first. Discrete states keep their value until the next row. */
FH_SDK fh_status fh_recording_step(fh_recording *recording, fh_stride *stride);
FH_SDK fh_status fh_recording_interpolate(fh_recording *recording, double time);

#endif
