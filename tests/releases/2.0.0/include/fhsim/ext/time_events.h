/* For a SimObject that jumps or kinks at known times. Steps end exactly there. */
#ifndef FHSIM_EXT_TIME_EVENTS_H
#define FHSIM_EXT_TIME_EVENTS_H

#include <fhsim/context.h>

#define FH_TIME_EVENTS "fh.time_events/1"

typedef struct fh_time_events {
    size_t size;
    /* The first event after fh_time, or INFINITY. Pure; it reads parameters and states. It is asked
     * at the start, and again after the object's own events and hooks. */
    double (*next)(fh_context *context);
    /* At that time, before the object's sensing and before samples. It may read inputs and change
     * states. Null if the outputs need only fh_run.step_start. */
    fh_callback fire;
    /* Its events only renew its memory, and make no state, output or rate jump. */
    bool is_smooth;
    /* May be null. It follows when all objects' events and sensing at that time are done, and may
     * run at once with other objects'. It reads states and inputs, and renews only memory that no
     * other object reads, as for a costly sum. */
    fh_callback renew;
} fh_time_events;

/* An entry for a type's array of extensions. */
/* clang-format off */
#define FH_TIME_EVENTS_EXTENSION(next, fire) \
    {FH_TIME_EVENTS, &(const fh_time_events){sizeof(fh_time_events), next, fire, false, NULL}}
/* clang-format on */

#endif
