/* Making and freeing a simulation. */
#ifndef FHSIM_EMBED_SIMULATION_H
#define FHSIM_EMBED_SIMULATION_H

#include <fhsim/event.h>

typedef struct fh_simulation fh_simulation;

typedef enum fh_option_flag {
    /* The host will not run the model, so fh_prepare leaves out the search for equilibrium. */
    FH_CHECK_ONLY = 1 << 0,
    /* Its inputs and states are made up, so objects do not review them for mistakes. */
    FH_NO_REVIEW = 1 << 1
} fh_option_flag;

/* Start from {.size = sizeof(fh_options)}: zero is the default of every other member. */
typedef struct fh_options {
    size_t size;
    /* Null: the first of the current directory, $FHSIM_DIR and the executable's directory that
     * holds a file FHSIM_DIR_IDENTIFIER; else the current directory. */
    const char *run_directory;
    /* Gets each message as a whole line, one at a time, on the thread that logged it. */
    void (*log)(fh_log_level level, const char *line, void *user);
    void *user;
    bool strict;      /* Warnings are errors. */
    bool has_console; /* Plugins may write to standard output. */
    bool unattended;  /* The host sends no commands, so it cannot end a pause. */
    /* If not null, every file that the run writes goes directly into this directory, which must
     * exist: /data/a.csv as a.csv, and out/a.csv as out_a.csv. A device keeps its path. */
    const char *output_directory;
    uint64_t flags; /* fh_option_flag bits. */
} fh_options;

/* `options` may be null, and is copied. Gives null, after a line to `log`, if it lacks its size or
 * there is no memory or directory. */
FH_API fh_simulation *fh_create(const fh_options *options);

/* Stops a run that is going on. Null is allowed. */
FH_API void fh_destroy(fh_simulation *simulation);

/* The errors of the last call that failed, a line each. It holds until the next call. */
FH_API const char *fh_error(const fh_simulation *simulation);

/* The host's own context, for <fhsim/bus.h> and the SDK's helpers: it lists signals, subscribes and
 * posts as a plugin does. Its `run` gives the time and the run state. */
FH_API fh_context *fh_context_of(fh_simulation *simulation);

/* The context of an observer, in the order of adding; null past the last. */
FH_API fh_context *fh_observer_at(fh_simulation *simulation, size_t index);

/* Absolute. The library never changes directory. */
FH_API const char *fh_run_directory(const fh_simulation *simulation);

/* FH_VERSION of the library in use. */
FH_API const char *fh_version(void);

#endif
