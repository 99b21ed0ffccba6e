/* Everything that one simulation owns. The kernel has no other mutable state. */
#ifndef KERNEL_SIMULATION_H
#define KERNEL_SIMULATION_H

#include "model.h"
#include <fhsim/outline.h>
#include <internal/crossings/guards.h>
#include <internal/threads/team.h>
#include <internal/threads/threads.h>
#include <internal/threads/trials.h>

#include <stdatomic.h>

/* What the kernel asks of the host above it. */
typedef struct host_calls {
    /* The place of an attribute, which may be null, or else of the instance. On any thread. */
    const fh_place *(*locate)(fh_context *context, const char *attribute);
    void (*release)(const fh_context *destroyed);
    fh_status (*follow_run)(
        fh_simulation *simulation); /* Its state is new, and not yet published. */
    fh_status (*check_wiring)(fh_simulation *simulation); /* Once the graph is built. */
    /* Fills the vector for the next run, and sets run.resumed if the states were saved ones. */
    fh_status (*set_initial_states)(fh_simulation *simulation);
    /* The objects have started: saved states overrule what `start` has set. */
    fh_status (*restore_states)(fh_simulation *simulation);
    fh_status (*complete_start)(fh_simulation *simulation); /* Before the observers start. */
    fh_status (*keep_states)(fh_simulation *simulation);    /* A run has ended well. */
} host_calls;

/* Each stage holds all that the one before does. A change sends the model back with fall_back. */
typedef enum model_stage {
    MODEL_REFUSED,   /* Its scenario did not load, and it will never run. */
    MODEL_LOADING,   /* A scenario is being read, and errors add up over the calls. */
    MODEL_CHANGED,   /* Objects or connections are new or gone. */
    MODEL_ASSEMBLED, /* The vector and the schedule match the model. */
    MODEL_READY,   /* The states are those to go on from, and the provider is prepared for them. */
    MODEL_MID_STEP /* A step is computed, but not all of it is published. */
} model_stage;

/* What a run can do with its provider. state/instance.c declares them for each kind. */
typedef struct abilities {
    bool drives_objects; /* They are initialized and started, run their hooks, and may change. */
    bool resumes;        /* It can go on from states that were saved, set, or left by an error. */
    bool shares_work;    /* Its evaluations can be divided among threads. */
    bool sets_times;     /* It gives the run's span and instants, may repeat one, and may wait. */
    bool has_gaps;       /* A NaN is a missing value, and no error. */
} abilities;

typedef enum settings_group { TIMING, INTEGRATOR, RUN_CONTROL, GROUP_COUNT } settings_group;

typedef struct run_settings {
    double start_time; /* NaN if not given. */
    double end_time;
    size_t threads;
    const char *initial_states;
    const char *final_states;
    bool real_time;
    double factor;
    bool catch_up;
    double pause_at;
    bool pause_on_error;
    bool start_paused;
    bool reset_on_stop;
    bool remove_new_objects;
    fh_place places[GROUP_COUNT];
} run_settings;

typedef struct messages {
    monitor lock;
    pthread_t driver; /* The thread of the latest call. */
    char errors[16384];
    atomic_size_t error_count;   /* In this call, or in this load. */
    atomic_bool observer_failed; /* Possibly on its own thread, between two calls. */
    size_t warning_count;
    /* A slip inside a <Repeat> could warn 100,000 times, so only a run's warnings have no limit. */
    atomic_bool shows_all_warnings;
    bool muted;        /* The kernel's errors go into a command's reply, and not to the log. */
    bool holds_errors; /* An object's errors are only noted. */
    bool held_an_error;
    bool is_publishing;
    instance
        *retry_from; /* The last to ask for a shorter step. Its reason is shown if none helps. */
    char retry_reason[512];
    list acceptances;
    bool defers_warnings; /* Until the scenario's acceptances are known. */
    list deferred;
} messages;

/* The graph and the flat lists sorted from it. Rebuilt whenever the model changes. */
typedef struct schedule {
    arena memory;
    node *unused_nodes; /* Room for all that the graph can need. */
    list nodes;
    list order;    /* The nodes of the latest walk, each after those that it needs. */
    uint64_t mark; /* On each node of that walk. */
    bool has_loop;
    const plan *rates;
    const plan *inputs;
    size_t share_count; /* 0 without threads. */
    fh_share shares[FH_MAX_SHARES];
    const plan *actuation;
    const plan *sensing;
    const plan *guards;
    const plan *crossings;
    guard_search search;
    fh_outline outline; /* Its size is 0 until it is asked for. */
    list timed;         /* Objects with hooks or time events. */
    bool hooks_every_step;
    bool actuation_due, renewal_due;
    double next_event;
    bool guess_has_changed; /* In this round of initialization.c. */
} schedule;

typedef struct threads {
    team *team;   /* Changed under the lock of the messages. */
    bool at_work; /* In the step in hand. */
    bool is_busy;
    trials trials;
} threads;

typedef struct catalogue {
    list signals;
    list recorded; /* The provider's own signals, in the order that it adds them. */
    size_t recorded_seen;
    name_map recorded_names;
} catalogue;

typedef struct bus {
    list subscribers; /* Changed under the lock of the messages, as any thread may be logging. */
    list samplers;
    double next_sample; /* This and the next two sum the samplers up, so most steps pass them by. */
    bool samples_every_step;
    bool samples_both_sides;
} bus;

typedef struct command_queue {
    monitor lock;
    struct command *first;
    struct command *in_hand; /* The simulation's thread alone uses this one. */
    atomic_size_t count;
    bool closed;
    atomic_bool interrupted;
} command_queue;

struct fh_simulation {
    arena memory;
    fh_options options;
    host_calls above;
    struct parts *parts; /* The host's own. */
    fh_host table;
    fh_run run;
    run_settings settings;
    messages messages;
    list libraries; /* The loader's, with the types in them. */
    name_map type_names;
    name_map texts; /* Names of files and elements, kept once. */

    /* The model. */
    model_stage stage;
    bool has_scenario;
    instance host;
    list objects; /* With those that are removed but may come back. */
    list live;    /* Without them, as of the last assembly. */
    list ports;   /* All those of the live objects. */
    name_map object_names;
    list plugins; /* The observers, the provider and the solver. */
    list observers;
    instance *provider;
    abilities abilities; /* An integrator's until there is a provider. */
    instance *solver;
    size_t state_count;

    /* The state vector. */
    arena vector_memory;
    fh_system system;
    double *spare;       /* Holds the states while they are overwritten. */
    bool holds_last_run; /* Its end, until the next is prepared. */
    catalogue catalogue;

    schedule schedule;
    threads threads;
    bus bus;
    command_queue commands;

    /* The run. */
    fh_stride stride;
    bool had_smooth_event; /* Since the last step. */
    size_t failed_runs;
    double pause_at; /* NaN once that pause has been taken. */
    bool paused_by_error;
    bool finished;
    bool busy; /* Inside a call of the embedding API. */
};

static inline bool is_stopped(const fh_simulation *simulation) {
    return simulation->run.state == FH_STOPPED;
}

static inline void fall_back(fh_simulation *simulation, model_stage to) {
    if (simulation->stage > to) {
        simulation->stage = to;
    }
}

#endif
