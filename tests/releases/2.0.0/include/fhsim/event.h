/* The event bus: the signals that can be watched, the events, and subscriptions to them. */
#ifndef FHSIM_EVENT_H
#define FHSIM_EVENT_H

#include <fhsim/context.h>

/* Bits. A recorded column that could be either has both; a removed object's signal has neither,
 * and samples as NaN. */
typedef enum fh_signal_kind {
    FH_SIGNAL_STATE = 1,
    FH_SIGNAL_PORT = 2,
    /* An input or a hidden output or state, which is no column of the results. The first two join
     * the signals when fh_find_signal is first asked for them. */
    FH_SIGNAL_INTERNAL = 4
} fh_signal_kind;

/* A state or an output. Signals are numbered in the order of a results file: states, then ports.
 * A signal keeps its number, and this struct its address, as long as the simulation lives. */
typedef struct fh_signal {
    size_t size;
    const char *object;
    const char *type; /* The object's; "" when it is not known. */
    const char *name; /* "Pos", or "Position_7" for an item of a repeated state. */
    const char *unit;
    uint32_t kind;
    size_t width;
    /* Component c of a state is fh_system.states[offset + c * stride]; else offset is FH_NONE. */
    size_t offset;
    size_t stride;
} fh_signal;

typedef enum fh_log_level {
    FH_LOG_ERROR = 1, /* Also fails the load or the run. */
    FH_LOG_WARNING,
    FH_LOG_INFO,
    FH_LOG_DEBUG
} fh_log_level;

typedef enum fh_event_type {
    FH_EVENT_RUN_STATE = 1 << 0, /* `run_state` was entered. */
    FH_EVENT_SAMPLE = 1 << 1,    /* `values` holds the subscription's signals, one after another. */
    FH_EVENT_OBJECT = 1 << 2,    /* The object `source` raised `text`, with `values`. */
    /* `text` is a whole line, with its place and `level`. It comes on the thread that logged it,
     * one at a time, and has no `time`. */
    FH_EVENT_LOG = 1 << 3,
    FH_EVENT_COMMAND = 1 << 4, /* `text` is the subscription's `command`. */
    FH_EVENT_MODEL =
        1 << 5 /* Objects were added or removed; contexts from fh_object_at are void. */
} fh_event_type;

/* It and all that it points to hold for the call only. */
typedef struct fh_event {
    size_t size;
    fh_event_type type;
    double time;
    fh_run_state run_state;
    fh_log_level level;
    const char *source;
    const char *text;
    const double *values;
    size_t value_count;
} fh_event;

/* From `first` to `last`, both included: every `interval`, or with interval 0 at the run's start
 * and after every step. One time alone has first == last. -INFINITY and INFINITY are the run's
 * start and end. Times that several ranges share give one sample. */
typedef struct fh_times {
    double first;
    double interval;
    double last;
} fh_times;

typedef struct fh_subscription {
    size_t size;
    uint32_t events; /* fh_event_type bits. */
    /* Called on the simulation's thread, and cannot change the solution. Failure ends the run. */
    fh_status (*receive)(fh_context *context, const fh_event *event, void *user);
    void *user;
    const size_t *signals; /* For samples. Only these are computed, and only at `times`. */
    size_t signal_count;
    const fh_times *times; /* With none there are no samples. */
    size_t time_count;
    const char *command; /* For commands: the word that this subscriber answers to. */
    /* May be null. Asked before each sample that a range of interval 0 gives: a step that it
     * declines costs nothing, and is sampled only if the run pauses or ends there. */
    bool (*wants_step)(void *user);
    /* A range of interval 0 also gives the values just before the events and hooks at a step's end,
     * and just after actuation or a changed input. Several samples then have the same time. */
    bool wants_both_sides;
} fh_subscription;

/* The answer to a command. It and all that it points to hold for the call only. */
typedef struct fh_reply {
    size_t size;
    fh_status status;
    const char *message; /* Why it failed; else "". */
    const fh_run *run;
    const double *values; /* For `get`. */
    size_t value_count;
} fh_reply;

typedef void (*fh_reply_callback)(const fh_reply *reply, void *user);

#endif
