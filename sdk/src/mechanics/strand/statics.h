/* A strand in the search for static equilibrium; see <fhsim/mechanics/relaxation.h>.
 *
 * Each segment's pull is an unknown, and the kink of going slack is rounded off by a force s:
 *
 *     span = length reach + stretch,        reach = pull / sqrt(pull^2 + s^2)
 *
 * Keeping `reach` as a further unknown inside the unit ball is the device of Chan, Golub and Mulet
 * (1999). All but the positions are eliminated segment by segment, which leaves one band matrix.
 * Weight and drag come from the force kernel, and their derivatives from its differences. */
#ifndef SDK_STRAND_STATICS_H
#define SDK_STRAND_STATICS_H

#include "band.h"
#include "parts.h"

/* A node, and the segment before it. */
typedef struct static_node {
    bool is_pinned;
    fh_vec3 position;
    resting foot;

    fh_vec3 pull, reach;
    double strain;      /* About which a material law is linearised. */
    double compression; /* That the segment may bear so far. `pull` is the true pull plus this. */
    double yielding;    /* Multiplies its stretch. */

    /* Linearised: the pull changes by pull_change + stiffness (the change of the span). */
    fh_vec3 pull_change;
    fh_mat3 stiffness;
    fh_vec3 model_span;
    double growth; /* The part by which the inputs have lengthened the segment since. */

    /* The force on the node is `force`, less these matrices times the moves of the node before, of
     * itself and of the node after, and these numbers times those of the next two. */
    fh_vec3 force;
    fh_vec3 line_load; /* The weight and drag that grow with its length; none at a clump. */
    fh_mat3 before, own, after;
    double far_before, far_after;
    fh_vec3 move, last_move;
    fh_vec3 answered;  /* Where a pinned one was when the moves were found. */
    fh_vec3 shift;     /* Of where it was laid, had the strand been laid with its new length. */
    fh_vec3 by_torque; /* How far each unit of torque moves it back. */
} static_node;

/* What a linearised strand answers to, beside where its ends and its attached clumps are. */
enum { INPUT_ATTITUDES = PAYERS, INPUT_COUNT = INPUT_ATTITUDES + 8 };

typedef struct strand_statics {
    static_node *nodes;
    band matrix;
    double *solution;
    fh_relaxation_step how;
    double load;             /* The size of the outer forces on one node. */
    double rounding;         /* s: the force that rounds off the kinks. */
    double restraint;        /* Holds the nodes back, as a part of load / length. */
    double compression_part; /* Of their Euler loads that the segments may bear so far. */
    bool is_fresh;           /* The inner unknowns have no values yet. */
    bool is_linear;
    bool is_unstable;             /* The matrix was definite only with more restraint. */
    double answered[INPUT_COUNT]; /* The inputs that the moves are for. */

    fh_quat attitudes[2]; /* Of the clamps, where it was linearised. */
    double twist;         /* After the moves. */
    double lengthening;   /* That goes with the moves, towards a pretension. */

    /* Of the true equations, where it was last linearised. */
    double residual; /* The largest force on a free node. */
    double noise;    /* How much of that the rounding of the positions may cause. */
} strand_statics;

/* linearise.c */
fh_status fh_strand_linearise(fh_context *context, const fh_relaxation_step *how);

/* statics.c. Only nodes that the user placed are pinned with `keeps_given`, besides the ends. */
fh_status fh_strand_begin_statics(fh_context *context, bool keeps_given);

/* response.c. The first follows the factoring, in a strand that twists. */
void fh_strand_linearise_torsion(const strand_work *work);
fh_vec3 fh_strand_change_of_pull(const static_node *at);

static inline fh_vec3 span_before(const static_node *at) {
    return fh_minus(at->position, at[-1].position);
}

static inline double soft_size(const strand_statics *of, const static_node *at) {
    return sqrt(fh_dot(at->pull, at->pull) + of->rounding * of->rounding);
}

/* The derivative of a segment's reach by its pull. */
static inline fh_mat3 reach_slope(const static_node *at, double size) {
    const fh_mat3 both =
        fh_mat3_plus(fh_outer(at->reach, at->pull), 1, fh_outer(at->pull, at->reach));
    return fh_mat3_plus(fh_diagonal(1 / size), -0.5 / (size * size), both);
}

#endif
