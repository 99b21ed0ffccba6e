/* What the sources of a net share.
 *
 * While it runs, each point has a slot. The nodes come first, each group padded as its states are.
 * Then there is a slot for each holder, whose place is how far it has moved. Those are the roots.
 * The held and tied points follow, and each is a weighted sum of roots. */
#ifndef SDK_NET_PARTS_H
#define SDK_NET_PARTS_H

#include "../seabed.h"
#include "draft.h"
#include "elimination.h"

#include <fhsim/ext/jacobian.h>
#include <fhsim/ext/visuals.h>
#include <fhsim/mechanics/relaxation.h>
#include <fhsim/mechanics/strand.h>
#include <fhsim/mechanics/touch.h>
#include <fhsim/sea_track.h>
#include <fhsim/wake.h>

/* The time between the events at which it renews its wake and its contacts, in seconds. */
#define NET_TICK 0.5

/* Runs of numbers with one for each slot. A vector is three runs. */
enum {
    NET_PLACE = 0,
    NET_VELOCITY = 3,
    NET_FLOW = 6, /* The water's velocity, without wakes. */
    NET_FORCE = 9,
    NET_SCRATCH = 12,
    NET_ELEVATION = 18,
    NET_SAG, /* The summed depth of its four neighbours. */
    NET_MASS,
    NET_INVERSE_MASS,
    NET_WEIGHT, /* Of the twine in air, and of steel in water. */
    NET_BUOYANCY,
    NET_STIFFNESS,      /* A bound on that of a root's bars. */
    NET_CLOSED_COVER,   /* For the wake: NET_COVER as the meshes now are. */
    NET_DAMPING,        /* The drag's, in every direction, */
    NET_NORMAL_DAMPING, /* and what it has more along the normal. */
    NET_AREA,           /* From here on they are the patch's. */
    NET_COVER,
    NET_DIAMETER,
    NET_BAR_LENGTH,
    NET_KNOTS,
    NET_SKIRT,
    NET_CAUGHT,
    NET_TWINES,
    NET_RUNS = NET_TWINES + 4
};

/* The same for each bar. */
enum {
    BAR_LENGTH,
    BAR_STIFFNESS,
    BAR_PUSHES,
    BAR_TWISTED,   /* What a twist adds to the square of its length, */
    BAR_TWISTING,  /* and half the rate of that. */
    BAR_PULL,      /* The tension over the present length. */
    BAR_INVERSE,   /* One over that length. */
    BAR_STRETCH,   /* The pull if it could push, over the stiffness. */
    BAR_RATE,      /* Of its length, over that length. */
    BAR_ASPECT,    /* The width of the netting that it stands for, over its length; 0 for a rope. */
    BAR_TWINE,     /* EA of one of its twines. */
    BAR_TRIAL,     /* The rest are an implicit step's. Its stretch in the guess, */
    BAR_GAIN,      /* and what that gains for each unit of its span times the span's change. */
    BAR_ASSUMED,   /* Above 0 if it is taken to be taut at the end. */
    BAR_MISFIT,    /* The pull by which that law differs from the evaluation. */
    BAR_RESTRAINT, /* See step.simd.c. */
    BAR_EVEN,      /* Its block, as axial_block takes it. */
    BAR_ALONG,
    BAR_RUNS
};

typedef struct term {
    uint32_t index;
    /* Of a tied point's mass and drag, the part that this root takes. A cubic has weights below
     * zero, which would not do for that. */
    float share;
    double weight;
} term;

/* Lists of terms, one after the other. */
typedef struct term_lists {
    uint32_t *starts;
    term *terms;
} term_lists;

/* An unknown that a bar depends on, and its weights in the span and in the twist. */
typedef struct reached {
    uint32_t slot;
    double in_span, in_twist;
} reached;

/* A node whose mass is not the same in every direction, for its ropes or what is attached. */
typedef struct heavy_node {
    uint32_t slot;
    fh_mat3 mass;
} heavy_node;

/* What a bead resists motion with, as the last evaluation left it. */
typedef struct bead_resistance {
    fh_mat3 damping;
    double heave_stiffness;
} bead_resistance;

/* What changes at events only, and goes into a states file. */
typedef struct shelter {
    fh_wake wake;
    double has_drift; /* 1 once the wake's drift has a value. */
    /* Runs: what the wakes take from the flow at each slot, and the part of the stream that the
     * net's own leaves there. */
    double runs[];
} shelter;

enum { SHELTER_LOSS = 0, SHELTER_KEPT = 3, SHELTER_RUNS };

/* Forces on the nodes that add up to nothing. */
typedef struct imbalance {
    double part;         /* The sum of their sizes, over the net's load. */
    double acceleration; /* The greatest that one gives. */
} imbalance;

typedef struct fh_net_work net_work;

/* The loops that are compiled for each instruction set. */
typedef struct net_loops {
    void (*gather)(net_work *work);
    void (*load_netting)(net_work *work, const fh_net *net);
    void (*pull_bars)(net_work *work);
    void (*accelerate)(net_work *work);
    void (*close_meshes)(net_work *work); /* Fills NET_CLOSED_COVER. */
} net_loops;

typedef struct net_step_loops {
    void (*assume)(net_work *work, const fh_implicit_step *step, const double *kept);
    void (*condense)(net_work *work, const fh_implicit_step *step);
    /* For the joints' changes in the system's solution. Gives whether a contact was revised. */
    bool (*expand)(net_work *work, const fh_implicit_step *step, double *keeping);
    void (*find_stretches)(net_work *work, fh_condensate *into); /* After the last of those. */
} net_step_loops;

typedef const net_loops *net_loop_table(void);
typedef const net_step_loops *net_step_table(void);

struct fh_net_work {
    draft draft; /* After layout.c, the bars, springs and beads hold slots for points. */
    const net_loops *loops;
    const net_step_loops *step_loops;

    uint32_t *slot_of; /* For each point. */
    size_t group_starts[MOST_GROUPS + 1];
    size_t group_sizes[MOST_GROUPS];
    size_t node_slots, root_slots, used_slots, slots;
    term_lists ties; /* The roots of each slot after theirs, */
    quad *offsets;   /* and what is added to their sum. */
    uint32_t (*neighbours)[SIDES];
    uint32_t (*bar_ends)[2];
    size_t plain_bars, bar_run; /* The bars that join two points come first. */
    heavy_node *heavy;
    size_t heavy_count;
    uint32_t *heavy_of;    /* For each node's slot, or UINT32_MAX. */
    uint32_t *joint_slots; /* The connectors', and then the attachable holders'. */
    size_t joint_count;
    /* The blocks that each bar, and then each spring, adds to. They are in the order of the pairs
     * of its unknowns, which `reaches` lists as they are eliminated. */
    term_lists entries;
    uint32_t *reach_starts;
    reached *reaches;
    quad *gradients; /* Room for the longest of those lists. */
    elimination system;
    double size, spacing; /* Across the whole net, and between its nodes. */
    bool has_covers, feels_wind;

    const fh_sea *sea;
    fh_track track;
    fh_state shear;
    bool has_friction, has_seabed;
    contact_block *contacts;
    double weight, mass;
    shelter *shelter;
    bool has_shelter;            /* The search for equilibrium has taken it. */
    uint32_t *bins;              /* For casting the wake. */
    struct net_contact *contact; /* With bodies and lines. */
    unsigned char *saved;
    size_t saved_size;

    /* As the last evaluation left them. */
    double *runs, *bar_runs;
    quad *place, *velocity, *force, *across, *down, *normal, *spans, *span_rates, *twists;
    double *bead_flow; /* The water's acceleration at each bead, as three runs. */
    bead_resistance *resistances;
    fh_vec3 load;
    bool is_near_seabed;

    /* In an implicit step. */
    double load_size;
    unsigned revisions;
    bool is_expanded;

    struct net_statics *statics; /* Null outside the search for equilibrium. */
    bool is_linear;
    imbalance flapping;  /* What the search has left in slack folds. */
    double surface_blur; /* Is added to the radius at which the surface cuts a bead. */
};

static inline double *net_run(const net_work *work, size_t run) {
    return work->runs + run * work->slots;
}

static inline double *bar_run(const net_work *work, size_t run) {
    return work->bar_runs + run * work->bar_run;
}

static inline double *shelter_run(const net_work *work, size_t run) {
    return work->shelter->runs + run * work->slots;
}

static inline size_t padded(size_t count) {
    return (count + FH_PADDING - 1) / FH_PADDING * FH_PADDING;
}

static inline net_work *work_of(const fh_context *context) {
    return ((const fh_net *)context->self)->work;
}

/* The roots of a slot. `own` is room for a slot that is one itself. */
typedef struct term_range {
    const term *first, *end;
} term_range;

static inline term_range roots_of(const net_work *work, size_t slot, term *own) {
    if (slot < work->root_slots) {
        *own = (term){(uint32_t)slot, 1, 1};
        return (term_range){own, own + 1};
    }
    const uint32_t *starts = work->ties.starts + (slot - work->root_slots);
    return (term_range){work->ties.terms + starts[0], work->ties.terms + starts[1]};
}

/* Gives each held and tied point the weighted sum of its roots' values. */
QUAD_INLINE void follow_roots(const net_work *work, quad *values) {
    for (size_t slot = work->root_slots; slot < work->used_slots; slot++) {
        const term_range roots = roots_of(work, slot, &(term){0});
        quad sum = {0};
        for (const term *root = roots.first; root < roots.end; root++) {
            sum += root->weight * values[root->index];
        }
        values[slot] = sum;
    }
}

/* Adds the force on each held and tied point to its roots. */
QUAD_INLINE void pass_to_roots(const net_work *work, quad *forces) {
    for (size_t slot = work->root_slots; slot < work->used_slots; slot++) {
        const term_range roots = roots_of(work, slot, &(term){0});
        for (const term *root = roots.first; root < roots.end; root++) {
            forces[root->index] += root->weight * forces[slot];
        }
    }
}

/* The states of a node's slot, and its item there; null for padding and for any other slot. */
static inline const fh_net_nodes *nodes_at(const net_work *work, size_t slot, size_t *item) {
    *item = 0;
    for (size_t i = 0; i < work->draft.group_count; i++) {
        *item = slot - work->group_starts[i];
        if (*item < work->group_sizes[i]) {
            return work->draft.groups[i];
        }
    }
    return NULL;
}

QUAD_INLINE quad sum_of(const blend *of, const quad *values) {
    quad sum = {0};
    for (size_t i = 0; i < of->count; i++) {
        sum += of->weights[i] * values[of->points[i]];
    }
    return sum;
}

QUAD_INLINE quad twist_of(const bar *of, const quad *values) {
    quad sum = {0};
    for (size_t i = 0; i < of->span.count; i++) {
        sum += of->twist[i] * values[of->span.points[i]];
    }
    return sum;
}

QUAD_INLINE void pull_on_bar(const bar *of, quad along, quad twisting, quad *forces) {
    for (size_t i = 0; i < of->span.count; i++) {
        forces[of->span.points[i]] -= of->span.weights[i] * along + of->twist[i] * twisting;
    }
}

/* Adds the forces of something that pulls its span shorter. */
QUAD_INLINE void pull_on(const blend *of, quad pull, quad *forces) {
    for (size_t i = 0; i < of->count; i++) {
        forces[of->points[i]] -= of->weights[i] * pull;
    }
}

static inline double tension_of(const net_work *work, size_t index) {
    return bar_run(work, BAR_PULL)[index] / bar_run(work, BAR_INVERSE)[index];
}

/* layout.c: gives the draft its slots, and allocates. */
fh_status fh_net_lay_out(fh_context *context, net_work *work);

/* pattern.c: plans the linear system. */
fh_status fh_net_plan_system(fh_context *context, net_work *work);

/* ports.c */
fh_status fh_net_declare_motion(fh_context *context, const char *reads);

/* motion.c */
fh_status fh_net_move(fh_context *context);
void fh_net_gather(net_work *work);
fh_status fh_net_survey_seabed(fh_context *context, const net_work *work);

/* beads.c */
fh_status fh_net_load_beads(fh_context *context, net_work *work);
fh_status fh_net_sum_waves_at_beads(fh_context *context, double ahead, double *accelerations);

/* wake.c. The first needs the places, and the second every net's first, unless it `is_alone` and
 * ignores theirs. `part` is how far the shelter moves towards what is found. */
fh_status fh_net_cast_wake(fh_context *context, const fh_net *net);
fh_status fh_net_take_shelter(fh_context *context, const net_work *work, double part,
                              bool is_alone);
size_t fh_net_count_bins(const net_work *work);

/* statics.c. They take the place of the bars', springs' and seabed's laws while `is_linear`. */
void fh_net_respond(net_work *work);
extern const fh_relaxation fh_net_relaxation;

/* pairing.c. `pair` is for the ticks, after fh_net_gather. `used` is how many bytes were its own.
 */
fh_status fh_net_create_contact(fh_context *context);
fh_status fh_net_find_solids(fh_context *context);
void fh_net_pair(fh_context *context);
void fh_net_forget_pairings(const net_work *work);
const void *fh_net_save_pairings(const net_work *work, size_t *length);
fh_status fh_net_restore_pairings(fh_context *context, const char *bytes, size_t length,
                                  size_t *used);

/* pushing.c. They add to the force and to the diagonal block of each slot. */
void fh_net_add_pushes(fh_context *context);
void fh_net_resist_pushes(const net_work *work, const fh_implicit_step *step);
extern const fh_barrier fh_net_barrier;

/* threading.c. Both come after fh_net_gather, and the first before a search for equilibrium. */
void fh_net_note_bodies(const net_work *work);
fh_status fh_net_clear_lines(fh_context *context);

/* step.c */
extern const fh_condensed fh_net_condensed;

/* masses.c */
fh_status fh_net_weigh(fh_context *context, const fh_net *net);
size_t fh_net_find_modes(fh_context *context, fh_mode modes[FH_MAX_MODES]);

/* outputs.c */
fh_status fh_net_describe(fh_context *context, fh_canvas *canvas);

/* jacobian.c */
fh_status fh_net_add_blocks(fh_context *context, fh_blocks *blocks);

#endif
