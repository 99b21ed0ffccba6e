/* The generalized-alpha method (Chung and Hulbert, 1993) for models whose lines and bodies solve
 * their own part of a step. It is of order 2, and damps what is too fast to follow. The equations
 * of motion hold at the step's end, as Arnold and Bruls (2007) have it.
 *
 * A step guesses the rates at its end, evaluates the model once, and has the objects find how far
 * the true rates are from the guess. alpha_schemes.c has the formulas. */
#ifndef INTEGRATORS_ALPHA_H
#define INTEGRATORS_ALPHA_H

#include "alpha_loops.h"
#include <internal/joints/joints.h>

#include <fhsim/accuracy.h>
#include <fhsim/ext/memory.h>
#include <fhsim/outline.h>

#define ALPHA_NAME "GeneralizedAlpha"

/* The most states of an object that may be stepped as a stiff block. */
enum { MOST_BLOCK_STATES = 16 };

/* How a part is stepped; see alpha_schemes.c. */
typedef enum alpha_scheme {
    EXPLICIT_SCHEME,
    USUAL_SCHEME,
    NETTED_SCHEME, /* For all that is joined to a net, through any others. */
    NET_SCHEME,
    SCHEME_COUNT
} alpha_scheme;

typedef struct state_range {
    size_t first, end;
} state_range;

/* What is remembered of a part from step to step, beside its states' arrays. */
typedef struct alpha_scales {
    double top_speed;             /* Of a mesh's nodes, so far. */
    double peak_force, low_force; /* The most and the least that its greatest force has been. */
    double is_stiff;              /* 1 for a stiff block; see alpha_blocks.c. */
} alpha_scales;

/* An object's states, and what the last attempt made of them. */
typedef struct alpha_part {
    _Alignas(64) state_range velocities;
    state_range others;
    state_range weighed; /* The others, less the memories that they start or end with. */
    double node_count;   /* Above 0 if it is a mesh, whose velocities are judged by their mean. */
    alpha_scheme scheme; /* But a stiff block takes the usual one. */
    double tolerance;    /* Multiplies every error that it is allowed. */
    size_t kept_count, force_count;
    size_t first_kept;           /* In the arrays of what is kept. */
    size_t first_task, end_task; /* Of `own_tasks`, if it may be a stiff block. */
    size_t first_lasting;
    alpha_scales *scales;
    alpha_scales reached; /* The same with the last attempt. */

    double lock_change; /* For a body, the largest of the elements on it. */
    fh_error_size error;
    unsigned rounds; /* Of `expand`. */
    bool is_settled;
} alpha_part;

/* What an attempt made of some objects, or of all. */
typedef struct alpha_outcome {
    _Alignas(64) bool is_filled;
    double ratio; /* The largest error, to what is allowed. */
    double squares;
    size_t object;
    double least_rate; /* One over the stable step of the remainders. */
    size_t limiting_object;
} alpha_outcome;

/* The numbers that carry the method from one step to the next, and go into a states file. */
typedef struct alpha_history {
    double steps;      /* Since the rates were last taken from an evaluation alone. */
    double lag_length; /* Of the last step. */
    double wanted;     /* The next. */
    double remainder_step;
    double declared_step;
    double next_survey; /* A count of steps. */
} alpha_history;

typedef struct alpha {
    fh_stepper *stepper;
    fh_accuracy *accuracy;
    const alpha_loops *loops;
    joints joints;
    alpha_part *parts;       /* One for each object. */
    alpha_scales *scales;    /* Likewise. */
    alpha_outcome *outcomes; /* One for each share. */
    size_t *vector_ends; /* For each state, the end of the velocity that it is a component of. */
    bool has_locks;      /* An element has ends that turn, and so may lock them. */
    bool has_nets;
    bool reads_elements;       /* An explicit rate depends on an element's forces. */
    const fh_task **own_tasks; /* Those that give each block's rates from its inputs. */
    double *lasting;           /* The part of each stiff block's change that counts as error. */
    double mesh_share;         /* Of its top speed, that a mesh's nodes may be off by. */
    double netted_range;       /* Is added to the range of each force that is joined to a net. */
    double tolerance;          /* RelTol over the usual one. */

    alpha_history history;
    alpha_arrays arrays;
    size_t kept_count;
    double *keeping, *kept, *earlier,
        *shown; /* What the objects keep, at three times and between. */

    double *net_guesses; /* Laid out as the states are. */

    fh_span span;
    alpha_weights weights[SCHEME_COUNT];
    fh_implicit_step implicit[SCHEME_COUNT];
    double least_error;                     /* That matters in this step. */
    const char *declared_by, *remainder_by; /* The objects behind the two stable steps. */
    bool is_showing;
    bool is_restored; /* The next step carries on from a states file. */
    unsigned coarse_steps;
    bool has_warned;
    fh_buffer buffers[7], saved;
} alpha;

/* Whether any element has inner forces for the method to follow. Otherwise it has little to gain.
 */
bool alpha_suits(fh_context *context);

/* Start from zero. */
fh_status prepare_alpha(fh_context *context, alpha *self, fh_stepper *stepper,
                        fh_accuracy *accuracy);
fh_status alpha_step(fh_context *context, alpha *self, fh_stride *stride);
fh_status alpha_interpolate(fh_context *context, alpha *self, double time);

/* A mode that is left explicit is stable while h^2 stiffness / 1.69 + h damping < 1. This gives one
 * over that h. */
static inline double alpha_least_rate(fh_mode mode) {
    return (mode.damping + sqrt(mode.damping * mode.damping + 4 / 1.69 * mode.stiffness)) / 2;
}

/* Whether its rates come from a solve. */
static inline bool is_solved(const alpha *self, size_t object) {
    return is_implicit(&self->joints.members[object]) || self->scales[object].is_stiff > 0;
}

static inline bool is_netted(const alpha_part *part) {
    return part->scheme >= NETTED_SCHEME;
}

static inline const alpha_weights *weights_of(const alpha *self, size_t object) {
    return &self->weights[self->scales[object].is_stiff > 0 ? USUAL_SCHEME
                                                            : self->parts[object].scheme];
}

/* alpha_schemes.c. Fills `weights` and `implicit` for a step of this length. Unless it `predicts`,
 * the guess is the known rates in every scheme. */
void alpha_set_schemes(alpha *self, double step, bool predicts);

/* alpha_memory.c. The two halves of <fhsim/ext/memory.h>. */
fh_status alpha_save(fh_context *context, alpha *self, const void **bytes, size_t *length);
fh_status alpha_restore(fh_context *context, alpha *self, const void *bytes, size_t length);

/* alpha_blocks.c. Both follow an evaluation. The first says whether the part is a stiff block. */
fh_status alpha_judge_block(const alpha *self, alpha_part *part);
fh_status alpha_solve_block(const alpha *self, alpha_part *part);

/* alpha_parts.c */
fh_status alpha_find_parts(fh_context *context, alpha *self);

/* alpha_errors.c. Completes the step for an object whose rates are final, and weighs its error. */
void alpha_set_shares(alpha *self);
void alpha_correct(const alpha *self, size_t object);
void alpha_accept(alpha *self); /* After a step that passed. */
void alpha_find_netted_range(alpha *self);
size_t alpha_worst_state(const alpha *self, const alpha_part *part);

/* alpha_attempt.c. Takes the step `span`, whatever its error. */
fh_status alpha_attempt(fh_context *context, alpha *self, alpha_outcome *outcome);
/* After a jump: brings the rates at the step's start up to date. */
fh_status alpha_renew_rates(fh_context *context, alpha *self, double time);

#endif
