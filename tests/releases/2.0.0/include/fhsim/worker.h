/* Moves an observer's work to a thread of its own. The simulation's thread only copies each update
 * into a queue of fixed size. The worker gets every update, in order, and when it falls behind the
 * simulation waits. */
#ifndef FHSIM_WORKER_H
#define FHSIM_WORKER_H

#include <fhsim/context.h>

typedef struct fh_worker fh_worker;

/* The callbacks run on the worker's thread, with signals blocked, and may be null. Of the context
 * they may use `self`, the log and fh_post. One that fails logs why; then only `end` follows. */
typedef struct fh_worker_plan {
    size_t size;
    void *user;
    size_t width; /* The values in an update. */
    size_t depth; /* The updates that the queue holds. 0: about a megabyte of them. */
    /* The worker is woken when this many wait. 0: a quarter of the queue. 1 gives the least delay
     * and costs the simulation most. */
    size_t batch;
    double period; /* Wall seconds after which it takes what waits, and flushes. 0: 0.25. */

    fh_status (*start)(fh_context *context, void *user);
    fh_status (*process)(fh_context *context, double time, const double *values, void *user);
    /* Each `period` in which there were updates, also in a pause, and before `end`. */
    fh_status (*flush)(fh_context *context, void *user);
    fh_status (*end)(fh_context *context, void *user); /* After a `start` that succeeded. */
} fh_worker_plan;

/* Returns when `start` has. Null if it failed or no thread could be made, which has been logged. */
FH_SDK fh_worker *fh_worker_start(fh_context *context, const fh_worker_plan *plan);

/* Copies an update, from one thread only. Fails once a callback has, or if `worker` is null. */
FH_SDK fh_status fh_worker_push(fh_worker *worker, double time, const double *values);

/* Waits for the last update and `end`, and frees the worker. Fails if any callback did. Null is
 * allowed. */
FH_SDK fh_status fh_worker_stop(fh_worker *worker);

#endif
