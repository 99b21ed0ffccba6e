/* A context is one instance's view of its simulation. The kernel owns it, and it lives from
 * `create` to `destroy`. */
#ifndef FHSIM_CONTEXT_H
#define FHSIM_CONTEXT_H

#include <fhsim/base.h>

typedef enum fh_run_state {
    FH_STOPPED,
    FH_STARTING,
    FH_RUNNING,
    FH_PAUSING,
    FH_PAUSED,
    FH_RESUMING,
    FH_STOPPING
} fh_run_state;

/* The run as it stands. Read it on the simulation's thread only. */
typedef struct fh_run {
    size_t size;
    double time; /* Of the evaluation, hook or sample in hand. */
    /* Where the current step began; between steps, the same as `time`. An output that jumps at a
     * time event chooses its side by this, so that no step sees both sides. */
    double step_start;
    double start_time;
    double end_time; /* May be infinite. */
    double origin;   /* Fixed steps and periods count from here. A states file keeps it. */
    uint64_t step_index;
    size_t number; /* 1 for the first run, 2 after a stop and a start, ... */
    fh_run_state state;
    bool resumed;     /* It began from saved states, not from the initial conditions. */
    bool has_console; /* The host lets plugins write to standard output. */
    bool real_time;
    double factor;     /* Of real time; `faster` and `slower` double and halve it. */
    uint64_t overruns; /* Steps that ended too late for real time. */
    bool failed;       /* From FH_STOPPING until the next start: an error ended the run. */
    bool balancing;    /* A static equilibrium is being sought: the sea has no waves. */
} fh_run;

typedef struct fh_host fh_host;

struct fh_context {
    size_t size;
    const fh_host *host;
    void *self; /* The plugin's own struct. */
    const fh_run *run;
    const char *name; /* A SimObject's Name; otherwise the same as `type`. */
    const char *type; /* Such as "Body/Mass" or "FileOutput". */
};

static inline double fh_time(const fh_context *context) {
    return context->run->time;
}

/* "stopped", "starting", ... */
FH_SDK const char *fh_run_state_name(fh_run_state state);

#endif
