/* The problem of static equilibrium. Velocities are zero, or those of a steady tow. Each position's
 * equation is that its acceleration vanishes, and every other continuous state's that its rate
 * does.
 *
 * Lines and contacts keep their own unknowns, by <fhsim/mechanics/relaxation.h>, so the system that
 * is solved here is only that of the bodies, nets and controllers. */
#ifndef EQUILIBRIUM_PROBLEM_H
#define EQUILIBRIUM_PROBLEM_H

#include <fhsim/ext/statics.h>
#include <fhsim/mechanics/algebra.h>
#include <fhsim/mechanics/relaxation.h>
#include <fhsim/mechanics/structure.h>
#include <fhsim/outline.h>
#include <fhsim/plugin.h>
#include <fhsim/sparse_lu.h>

/* The softness at which things count as laid, and as hard. */
#define LAID_SOFTNESS 1e-7

typedef struct part {
    fh_context *object;
    fh_statics statics; /* Zeroed if it offers none, as is the relaxation. */
    fh_relaxation relaxation;
    fh_state_role roles[FH_MAX_STATE_ROLES];
    size_t role_count;
    size_t first_port;
    size_t end_port;
    bool is_held;
    bool is_relaxing;   /* Between its `begin` and its `end`. */
    bool is_downstream; /* Nothing mechanical depends on its states. */
    struct part *group; /* Towards the one that stands for all that it is attached to. */
    fh_vec3 velocity;   /* Of its tow. */
    double least_shift; /* Of its unknowns, in this iteration. */
} part;

/* Every continuous state but the velocities. Those that their objects settle are only judged. */
typedef struct unknown {
    size_t state;
    size_t row; /* Of its equation, in fh_system.rates. */
    const fh_port *port;
    size_t item;
    size_t component;
    part *owner;
    fh_state_role_kind kind; /* Or 0. */
    double scale;            /* Of a move that changes its forces much. */
    double target; /* Of its rate: the tow's velocity, for a position that has no velocity state. */
    double origin; /* Where the search began. */
    double kept;   /* Where it last ended. */
    bool is_station; /* A floater's attitude, or its place in the level plane. */

    double rate;
    double stiffness;     /* The size of the rate's partial derivative by its own state. */
    double rounding;      /* Of the rate, in the linearised model */
    double true_rounding; /* and in the true one. */
    double unshaken;      /* The state, while that is measured. */
    double borne;         /* The part of the rate that its spring bore in the last move. */
    double shift;         /* It is held back as in an implicit step of 1 / shift seconds. */
    double radius;        /* The furthest that it may move at once. */
    double last_move;
    double own_shift, own_radius; /* Kept while the locks are closed. */
} unknown;

typedef struct problem {
    fh_context *context;
    const fh_system *system;
    const fh_outline *outline;
    double tolerance;
    size_t most_iterations;
    size_t iterations;
    size_t turns; /* How often the search has gone back since it last hardened. */
    size_t placed;
    const unknown *runaway; /* One that has moved off without end. */
    double next_report;     /* On the wall clock. */

    part *parts;
    size_t part_count;
    unknown *unknowns; /* The `searched` ones come first. */
    size_t searched, count;
    size_t *unknown_of; /* For each continuous state; FH_NONE unless it is searched. */
    bool *is_settled;   /* For each, whether its object settles it. */
    double *zeros;      /* What velocity inputs point to meanwhile. */

    fh_relaxation_step how;
    bool is_soft;       /* Some object heeds the softness. */
    bool has_soft_mesh; /* One keeps no inner forces, and must be nearer to rest before it hardens.
                         */
    bool needs_laying;
    bool keeps_stations;    /* While objects adjust themselves. */
    bool has_locks;         /* Some object offers `tighten`. */
    double closed_rate;     /* The largest that was left when they were last closed, in scales. */
    bool solves_downstream; /* The search is of those states alone, and nothing is relaxed. */
    fh_system_jacobian *jacobian;
    fh_sparse matrix; /* Each row starts with its diagonal. */
    size_t *pattern;
    fh_lu *lu;
    double *moves;
} problem;

/* Zeroed memory for free(), or null after a logged failure. */
void *take(const problem *of, size_t count, size_t size);

static inline part *part_of(const problem *of, const fh_port *port) {
    return &of->parts[of->outline->tasks[port->task]->object_index];
}

static inline bool is_position(const problem *of, const fh_port *port) {
    return port->field->kind == FH_FIELD_STATE && port->items > 0 &&
           port->values < of->system->states + of->system->pair_count;
}

static inline bool is_angle(const unknown *each) {
    return each->kind == FH_STATE_ROLE_ROTATION || each->kind == FH_STATE_ROLE_ANGLE;
}

static inline bool is_length(const unknown *each) {
    return each->kind == FH_STATE_ROLE_BODY || each->kind == FH_STATE_ROLE_NODES;
}

static inline bool is_softened(const part *object) {
    return object->statics.soften && !object->is_held;
}

static inline bool takes_part(const problem *of, const unknown *each) {
    return each->owner->is_downstream == of->solves_downstream &&
           !(of->keeps_stations && each->is_station);
}

/* survey.c */
fh_status find_parts(problem *of);
fh_status hold_named(problem *of, const char *names);
bool is_member(const fh_port *port, const char *member); /* An input of a connector. */
const fh_state_role *role_of(const part *owner, fh_state_role_kind kind);
fh_status find_downstream(problem *of);
fh_status hold_pure_integrators(problem *of);
fh_status list_unknowns(problem *of);

/* motion.c: brings everything to rest, or to the velocity of its tow, and gives driven ends their
 * own motion back. */
fh_status set_motion(problem *of);
void stop_moving(const problem *of); /* Gives the velocities those values again. */
void release_motion(const problem *of);

/* placement.c: gives each body with no position one among what it is attached to. */
fh_status place_bodies(problem *of);

/* equations.c */
fh_status begin_relaxing(problem *of);
void end_relaxing(problem *of);
fh_status linearise_parts(const problem *of);
fh_status make_equations(problem *of);
fh_status find_slopes(const problem *of);
fh_status linearise(problem *of);
/* Newton's matrix with each unknown's shift. FH_RETRY if it is singular. */
fh_status factor_restrained(const problem *of);
/* Makes `part` of the moves. `extent` is that of the whole of them, inside the objects. */
fh_status make_moves(problem *of, double *extent, bool *is_whole);
/* Evaluates the true model. `excess` is by how many tolerances the worst unknown is out. */
fh_status judge(problem *of, const unknown **worst, double *excess);

static inline double restraint_of(const unknown *each) {
    return each->row == each->state ? each->shift : each->shift * each->shift;
}

/* settling.c */
bool has_unsettled_mesh(const problem *of); /* One whose nodes are searched, and that can step. */
fh_status let_settle(problem *of);
fh_status renew_wakes(const problem *of);

void report_progress(problem *of);

/* search.c. Both leave the states in equilibrium or as near as they came. */
fh_status search_from_start(problem *of);
/* Goes on from where the states are, for at least a few iterations. While the moves grow, no shift
 * falls below `least_shift`, which lets them leave an unstable equilibrium. */
fh_status search_on(problem *of, double least_shift);

/* Has the locks make themselves as stiff as their loads need, and searches on until they are. */
fh_status tighten_locks(problem *of);

/* stability.c: leaves an unstable equilibrium for a stable one. `unstable` is null, or what would
 * still move away. */
fh_status find_stable_state(problem *of, const unknown **unstable);
void warn_of_overturned(const problem *of);

#endif
