/* The table of an observer that <Plugin library="..." config="..."/> loads, for code in the shape
 * of FhSim's observer plugins. An observer with an element of its own is an fh_type instead.
 *
 * Every callback may be null, and one that fails logs why: `return fh_fail(context, ...)`. */
#ifndef FHSIM_OBSERVER_H
#define FHSIM_OBSERVER_H

#include <fhsim/input_reader.h>
#include <fhsim/output_view.h>
#include <fhsim/plugin.h>

/* The library owns the table, and keeps it as it is from CreateObserver on. */
typedef struct fh_observer {
    size_t size;
    void *self; /* Handed to each callback. */

    /* Once, after CreateObserver and on its thread: reads further attributes of the element. The
     * caller finishes the reading. Create and truncate nothing here: the load may still fail. */
    fh_status (*configure)(fh_context *context, void *self, fh_reader *reader);

    /* On the simulation's thread, for each run. `view` names the columns of `values`, and lives as
     * long as the observer. `values` holds for the call only. */
    fh_status (*simulation_start)(fh_context *context, void *self, const fh_output_view *view);
    /* After that: how many updates may wait for `process`. 0: about a megabyte of them. */
    size_t (*required_buffer_depth)(void *self);
    /* At the start and after each step, or at TOutput. The simulation waits for it. */
    fh_status (*update)(fh_context *context, void *self, double time, const double *values);
    /* After each step. True ends the run there, as a success. */
    bool (*wants_stop)(void *self);
    /* After each `simulation_start` that succeeded, when the worker has ended. */
    fh_status (*simulation_end)(fh_context *context, void *self);

    /* With any of these, each run has a worker of <fhsim/worker.h>, and they are called on its
     * thread. `process` gets every update, in order; when the queue is full the simulation waits.
     */
    fh_status (*worker_start)(fh_context *context, void *self);
    fh_status (*process)(fh_context *context, void *self, double time, const double *values);
    fh_status (*worker_end)(fh_context *context, void *self);

    /* Last, on the thread that destroys the simulation, unless there is a DestroyObserver. */
    void (*destroy)(void *self);
} fh_observer;

/* The library defines this. It is called once for each <Plugin>, on the thread that builds the run.
 * `config` is never null, and holds for the call only. A null result fails the load. */
FH_PLUGIN_EXPORT fh_observer *CreateObserver(const char *config);

/* The library may define this, to be called in place of `destroy`. */
FH_PLUGIN_EXPORT void DestroyObserver(fh_observer *observer);

#endif
