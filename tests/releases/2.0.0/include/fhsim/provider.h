/* For integrators and state providers, which move the simulation on through two callbacks.
 *
 * step(context, stride) takes one accepted step and leaves its end in fh_system.states. It returns
 * FH_RETRY only to pass on a retry that it cannot heed; that ends the run with the object's reason.
 *
 * interpolate(context, time) overwrites fh_system.states with those at a time in the last step. It
 * must work from its own copies, as the kernel uses the states and rates for sampling. Afterwards
 * the kernel puts the step's end back; a provider is also called for that time. */
#ifndef FHSIM_PROVIDER_H
#define FHSIM_PROVIDER_H

#include <fhsim/host.h>

/* The state vector: [ positions | velocities | other continuous states | discrete states ].
 * The velocity of states[i] is states[pair_count + i]. Each part is aligned and padded to
 * FH_PADDING with states that stay zero. It holds until the next `prepare`. */
struct fh_system {
    size_t size;
    double *states;
    double *rates; /* Of the continuous states, as of the last evaluation by anyone. */
    size_t pair_count;
    size_t continuous_count;
    size_t total_count;
    size_t unpadded_count; /* Continuous states that are not padding, for norms. */
};

typedef enum fh_outcome {
    FH_ADVANCED,
    FH_IDLE, /* A provider has nothing new yet. */
    FH_ENDED /* A provider has nothing more, and took no step. */
} fh_outcome;

typedef struct fh_stride {
    size_t size;
    double from;
    double limit; /* The next event or the run's end. Land exactly on it or before it. */
    bool changed; /* States or inputs changed since the last step: rates kept from it are void. */
    /* Set by `step`: */
    double to; /* Past `from`; a provider may repeat a time. */
    fh_outcome outcome;
    bool finite; /* The states are known to be finite, so the kernel need not look. */
    /* Set with `changed`, by the kernel: all that changed are smooth time events. It lies last so
     * that older plugins find the other members. */
    uint64_t is_smooth;
} fh_stride;

typedef enum fh_evaluation {
    FH_RATES,         /* All of fh_system.rates. */
    FH_ACCELERATIONS, /* All but those of the positions, which equal the velocities. */
    FH_INPUTS,        /* Every input of every object, as their extensions need. */
    FH_BALANCE        /* As FH_ACCELERATIONS, with fh_run.balancing set. */
} fh_evaluation;

static inline const fh_system *fh_system_of(fh_context *context) {
    return context->host->system_of(context);
}

/* Evaluates the model at `time` and fh_system.states. */
static inline fh_status fh_evaluate(fh_context *context, double time, fh_evaluation what) {
    return context->host->evaluate(context, time, what);
}

#define FH_MAX_SHARES 64

/* One thread's part of the model. Each range is from `first` up to `end`. Those of the states are
 * whole runs of FH_PADDING, and hold the share's objects' states but for a few at each end. */
struct fh_share {
    size_t size;
    size_t index; /* Below FH_MAX_SHARES. */
    size_t first_object, end_object;
    size_t first_pair, end_pair; /* Positions, and their velocities. */
    size_t first_other, end_other;
};

/* Calls `work` for shares that together cover the model once, and gives the gravest status. In
 * `step` and `interpolate` the calls may run at once, each on the thread that evaluates those
 * objects, so that their states stay in its cache. The shares differ from call to call, so no
 * result may depend on them: take a maximum over shares, but no sum. `work` may call pure
 * extensions of its own objects and log, but not evaluate. */
static inline fh_status fh_in_parallel(fh_context *context, fh_share_work work, void *user) {
    return context->host->in_parallel(context, work, user);
}

/* The rest is for a provider's `prepare`, which also leaves the first snapshot in place. `values`
 * is the provider's, lives as long as it does, and is kept up by `step` and `interpolate`. */

/* Adds a signal that no object has, or renews its `values` in a later run. `signal` is copied. */
static inline fh_status fh_add_signal(fh_context *context, const fh_signal *signal,
                                      const double *values) {
    return context->host->add_signal(context, signal, values);
}

/* Observers get `values` for this port, which is then not computed for them. */
static inline fh_status fh_replace_signal(fh_context *context, size_t index, const double *values) {
    return context->host->replace_signal(context, index, values);
}

/* The first snapshot's time. Until then run->start_time is the user's TStart, or -INFINITY. */
static inline void fh_set_start_time(fh_context *context, double time) {
    context->host->set_start_time(context, time);
}

#endif
