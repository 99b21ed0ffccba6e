/* For a SimObject that asks the view for pictures. It is no shape, since shapes may come over a
 * network, and what comes from there must not name a file to write. */
#ifndef FHSIM_EXT_SHOT_H
#define FHSIM_EXT_SHOT_H

#include <fhsim/context.h>
#include <fhsim/event.h>

#define FH_SHOT "fh.shot/1"

typedef struct fh_shot {
    size_t size;
    /* Gives the times of the pictures, and the file's name as the view's `record` takes it. A view
     * asks once, after the type's `prepare`, and so binds itself to take them. */
    const char *(*order)(fh_context *context, fh_times *times);
} fh_shot;

#endif
