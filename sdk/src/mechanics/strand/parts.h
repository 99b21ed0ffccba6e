/* What the strand's sources share.
 *
 * Nodes count from 0 at end A to `segments` at end B, and the ends are nodes like any other, with
 * half a segment's length. Point j of a block is node j and the segment before it, so the first has
 * no segment. Points past the last have no length, weight or stiffness. */
#ifndef SDK_STRAND_PARTS_H
#define SDK_STRAND_PARTS_H

#include "../seabed.h"
#include "law.h"

#include <fhsim/ext/crossings.h>
#include <fhsim/ext/jacobian.h>
#include <fhsim/ext/visuals.h>
#include <fhsim/mechanics/frame.h>
#include <fhsim/mechanics/relaxation.h>
#include <fhsim/mechanics/strand.h>
#include <fhsim/mechanics/touch.h>
#include <fhsim/sea_track.h>

typedef struct coefficient_block {
    /* The segment. */
    lanes inverse_length; /* Unstretched; 0 where there is none, or it has parted. */
    lanes stiffness;      /* EA. With a law, its slope in the last evaluation. */
    lanes damping;

    /* The node. */
    lanes blur; /* Added to the squared chord between its neighbours, so that a fold has no tangent.
                 */
    lanes weight; /* Under water. */
    lanes dry_mass, added_across, added_along;
    lanes drag_across, drag_along; /* Force over speed squared. */
    lanes surface_reach;           /* Deeper than this it is all wet. */

    /* What only some strands use. */
    lanes length, diameter, displaced; /* The last is a mass. */
    lanes lean;                        /* Where its middle lies, as a part of that chord. */
    lanes slide;         /* How fast winches draw the material through it, towards end B. */
    lanes growth;        /* The rate at which they lengthen the segment, over its length. */
    lanes least_tension; /* Of the segment: minus its Euler load, or zero without bending. */
    lanes hinge;         /* The moment for each radian. */
    lanes3 clamp;        /* What a clamp adds to the turn of the direction at an end. */
} coefficient_block;

/* As the last evaluation left them. */
typedef struct force_block {
    /* The segment. */
    lanes3 direction;
    lanes span;  /* Its stretched length. */
    lanes trial; /* Its tension if it could not go slack. */
    lanes3 pull; /* On the node before it. */

    /* The node. */
    lanes3 velocity;
    lanes down; /* Its z. */
    lanes3 tangent;
    lanes3 force;
    lanes wet;                         /* The part of it that is. */
    lanes resist_across, resist_along; /* Drag over speed. */
    lanes afloat;                      /* The stiffness of its waterplane. */

    /* In an implicit step. */
    lanes assumed; /* Above 0 where the segment is taken to be taut. */
} force_block;

/* Runs of `runs`, for what other code needs as plain arrays. */
enum {
    RUN_PLACE = 0,
    RUN_FLOW = 3,
    RUN_SURGE = 6, /* The water's acceleration. */
    RUN_ELEVATION = 9,
    RUN_SCRATCH,
    RUN_STRAIN = RUN_SCRATCH + 3,
    RUN_STRAIN_RATE,
    RUN_TENSION,
    RUN_STIFFNESS,
    RUN_DAMPING,
    RUN_RELAXING, /* In an implicit step: what the laws' states add to the trial tension. */
    RUN_OPENING,  /* The change of the span's acceleration that the step found. */
    RUN_LENGTH,
    RUN_TWISTING, /* The derivative of the twist by each segment's span. */
    RUN_COUNT = RUN_TWISTING + 3
};

/* Asks for the weight and drag of the nodes alone, as the search for equilibrium needs them. */
typedef struct load_probe {
    double velocity[3];     /* Of every node. */
    double chord_change[3]; /* Added to each chord, in the node's lengths. */
    double chord_blur;      /* Shortens the tangents, in the node's lengths squared. */
    double surface_blur;    /* Added to the nodes' heights, in their lengths. */
    bool has_drag;
} load_probe;

/* A section, or the part of one between clumps. */
typedef struct piece {
    const fh_section *section;
    double start, length; /* As it was made, with nothing hauled in. */
    double in_section;    /* How far into its section it starts. */
    size_t first;         /* Its first node. */
    size_t segments;
    size_t given_segments; /* Before the mesh factor. */
    double paid_out;       /* Its length now. */
    bool is_graded;        /* The strand chooses its segments' lengths. */
} piece;

typedef struct placed_clump {
    fh_clump given; /* With `at` from end A. */
    size_t node;
    double height;
    fh_attachment point; /* If it has a name. */
    bool is_attached;    /* Something is, to that. */
    bool strikes;        /* It would set the strand ringing if it landed. */
} placed_clump;

/* An end that is held to a direction, which turns with the body there. */
typedef struct clamp {
    bool exists;
    fh_vec3 direction,
        across; /* Into the strand and at a right angle to that, in the body's axes. */
    const double *attitude, *angular_velocity;
    double *moment;
    double *stiffness; /* A bound on that against turning, for explicit steps. */
} clamp;

typedef struct torsion {
    fh_state guide;  /* Follows the twist closely enough to tell its whole turns. */
    fh_state offset; /* The angle between the clamps at which there is no twist. */
    double *torque;
    double stiffness; /* Of the whole strand, for each radian. */
    bool is_released; /* While the strand hangs itself between its ends. */

    /* As the last evaluation left them. The first is the twist's derivative by each clamp's turn.
     */
    fh_vec3 by_turn[2];
    double twist;
} torsion;

/* What changes the length of a piece: the winch at each end works on the piece beside it, and the
 * search for a pretension on its own. */
enum { WINCH_A, WINCH_B, PRETENSION, PAYERS };

/* What a strand settles as the run starts, and keeps in discrete states. */
typedef struct layout {
    /* With a mesh of its own choice: each segment's part of its piece, after a checksum of those
     * that tells of a change. All are zero for equal segments. */
    fh_state shares;
    double hanging[2]; /* The lengths from each end to the seabed that they were chosen for. */
    double checksum;   /* That the coefficients are for. */

    fh_state found_length; /* With a pretension; zero before there is one. */
    size_t upper_end;      /* Where that holds. */
    const fh_section *open_section;

    bool is_graded;
    bool is_open;    /* The search for the whole system's equilibrium may still change the mesh. */
    bool needs_mesh; /* At the next `begin`. */
    bool seeks_length;
} layout;

typedef struct fh_strand_work strand_work;

/* In an implicit step, the most that the two ends have: their moves, their turns and their bends.
 */
enum { END_UNKNOWNS = 18 };

/* The loops that are compiled for each instruction set. */
/* The most attached clumps that are solved implicitly. Their matrix is full, so with many more it
 * would cost more than the short steps that it saves. */
enum { MOST_JUNCTIONS = 32 };

/* junctions.simd.c. The first follows the assembly of the nodes, and the second gives their
 * unknowns. */
typedef void junction_elimination(const struct fh_strand_work *work, fh_condensate *into);
typedef void junction_substitution(const struct fh_strand_work *work, const double *changes);

typedef void strand_loop(fh_strand *self);
typedef void probe_loop(fh_strand *self, const load_probe *probe);
typedef void condense_loop(fh_strand *self, const fh_implicit_step *step, fh_condensate *into);
typedef bool expand_loop(fh_strand *self, const fh_implicit_step *step, const double *changes,
                         fh_condensate *into);

struct fh_strand_work {
    fh_section *sections;
    size_t section_count;
    strand_laws *laws;
    double *section_numbers, *breaking_loads; /* Hidden outputs, with a number for each segment. */
    piece *pieces;
    size_t piece_count;
    placed_clump *clumps; /* From end A. */
    size_t clump_count;
    bool is_struck; /* One of them strikes. */
    size_t segments, given_segments;
    double length; /* With nothing hauled in. */
    piece *paid_into[PAYERS];
    layout *layout;   /* Or null. */
    clamp *clamps;    /* Two. */
    torsion *torsion; /* Or null. */
    bool is_clamped;
    bool turns;           /* A clamp is on something that can turn. */
    bool has_attachments; /* On its clumps. */
    bool bends, has_law, has_law_states, has_friction, can_break;
    const fh_sea *sea;
    fh_sea calm;      /* What that is, if it ignores the waves. */
    bool is_fixed[2]; /* Each end. */

    /* What the coefficients are for. */
    double payments[PAYERS]; /* The length that each has added. */
    double paid_out;
    double hauling[2];
    size_t broken;    /* From 1, or 0. */
    fh_mode modes[3]; /* Along it, on the seabed, and of its drag for each m/s. */
    double sinking_speed;
    double least_force; /* That matters in it: the greatest weight of a node. */

    size_t run; /* The nodes' count, padded, and one block more. */
    coefficient_block *coefficients;
    force_block *forces;
    contact_block *contacts;
    double *runs;
    fh_track track;
    fh_barriers barriers;

    strand_loop *find_pulls, *find_forces, *accelerate;
    probe_loop *probe_loads;
    condense_loop *condense;
    expand_loop *expand;
    double *reduction; /* Of an implicit step's equations. */
    size_t reduction_size;
    const placed_clump **junctions; /* The attached clumps, or none if they are too many. */
    size_t junction_count;
    double *spans, *junction_rows; /* As `reduction` and `end_rows`, where there are any. */
    bool is_settled;               /* The last step of a strand that is joined to no body. */
    double *end_rows;              /* The same, of the two ends. */
    double *own_keeping;           /* For an integrator that keeps nothing. */
    const double *interpolated;    /* See fh_condensed.show_forces. */
    double interpolated_at;
    const double *shown; /* The tensions that the evaluation in hand is to give; or null. */

    struct strand_statics *statics; /* During the search for equilibrium. */
};

static inline double *run_of(const strand_work *work, size_t run) {
    return work->runs + run * work->run;
}

static inline size_t node_count(const strand_work *work) {
    return work->segments + 1;
}

/* What an implicit step keeps is a run of tensions, and a run of supports. */
static inline size_t kept_run(const strand_work *work) {
    return count_blocks(node_count(work)) * RUN;
}

static inline fh_vec3 node_position(const fh_strand *self, size_t node) {
    if (node == 0 || node == self->work->segments) {
        return fh_vec3_from(node == 0 ? self->a.position : self->b.position);
    }
    return gather(self->position.value + node - 1, self->position.stride);
}

/* With its added mass, which is another along the tangent than across it. */
static inline fh_mat3 node_mass(const strand_work *work, size_t node) {
    const coefficient_block *own = AT_POINT(work->coefficients, node);
    const force_block *at = AT_POINT(work->forces, node);
    const fh_vec3 tangent = gather(at->tangent, RUN);
    const double across = *own->dry_mass + *at->wet * *own->added_across;
    const double along = *own->dry_mass + *at->wet * *own->added_along;
    return fh_mat3_plus(fh_diagonal(across), along - across, fh_outer(tangent, tangent));
}

/* The derivative of the twist by a node's position. */
static inline fh_vec3 twisting_at(const strand_work *work, size_t node) {
    const double *spans = run_of(work, RUN_TWISTING) + node;
    return fh_minus(gather(spans, work->run), gather(spans + 1, work->run));
}

/* The current, where the sea does not vary. */
static inline const double *uniform_current(const fh_strand *self) {
    return self->current ? self->current : self->work->sea->current;
}

static inline bool is_graded(const strand_work *work) {
    return work->layout && work->layout->is_graded;
}

static inline bool has_pretension(const strand_work *work) {
    return work->layout && work->layout->open_section;
}

static inline bool has_stiffener(const fh_section *of) {
    return of->stiffener.diameters[0] > 0;
}

static inline bool are_same(const double *first, const double *second, size_t count) {
    bool are = true;
    for (size_t i = 0; i < count; i++) {
        are &= first[i] == second[i];
    }
    return are;
}

static inline bool is_hauled(const strand_work *work) {
    return work->hauling[0] != 0 || work->hauling[1] != 0;
}

/* The unstretched length of the segment before a node, also if it has parted. */
static inline double segment_length(const strand_work *work, size_t segment) {
    return run_of(work, RUN_LENGTH)[segment];
}

/* mesh.c. Divides the sections into pieces and segments, with a node at each clump. */
fh_status fh_strand_divide(fh_context *context);

/* grading.c. How many segments a piece of its own choice gets; and their lengths, for a strand that
 * hangs by these lengths from its ends to the seabed, or by INFINITY. */
double fh_strand_choose_count(const fh_strand *self, const piece *of);
void fh_strand_grade(const fh_strand *self, const double hanging[2]);
/* Before the counts, for clumps that may strike the seabed; and fh_condensate's strictness then. */
void fh_strand_find_strikers(strand_work *work);
double fh_strand_error_weight(const strand_work *work);

/* clumps.c. The first adds them to the nodes' coefficients. The second adds to the nodes' forces
 * what is left: their drag, and their own way through the surface. `probe` may be null. */
void fh_strand_add_clumps(strand_work *work);
void fh_strand_load_clumps(const fh_strand *self, const load_probe *probe);

/* connectors.c. The named clumps, and what is attached to them. */
fh_status fh_strand_declare_connectors(fh_context *context);
void fh_strand_prepare_connectors(fh_context *context);
void fh_strand_accelerate_connectors(const fh_strand *self);
fh_mode fh_strand_attached_mode(const strand_work *work);

/* solid.c. It adds the pushes of netting to the nodes' forces. */
void fh_strand_add_touches(strand_work *work);
extern const fh_solid fh_strand_solid;

/* clamps.c */
fh_status fh_strand_declare_clamps(fh_context *context);
fh_vec3 fh_strand_clamp_now(const strand_work *work, size_t end); /* As coefficient_block.clamp. */
void fh_strand_turn_clamps(const strand_work *work);
/* Fills a clamp's moment, given its segment's span away from it. */
void fh_strand_find_moment(const strand_work *work, size_t end, fh_vec3 span);
void fh_strand_find_moments(const fh_strand *self);

/* torsion.c. `twist` ends an evaluation, and adds to the nodes' forces. */
fh_status fh_strand_declare_torsion(fh_context *context);
void fh_strand_twist(const strand_work *work);
void fh_strand_untwist(const fh_strand *self); /* Makes the shape as it stands free of twist. */
void fh_strand_follow_twist(const strand_work *work);
double fh_strand_twist_by_clamps(const strand_work *work, const fh_quat before[2]);

/* coefficients.c. A section as it is at a part of its length, with its stiffener in it. */
fh_section fh_strand_section_at(const fh_section *whole, double part);

/* Brings them up to date with the winches and a break. */
void fh_strand_read_payments(const fh_strand *self, double payments[PAYERS]);
void fh_strand_fill_coefficients(fh_strand *self);
fh_status fh_strand_follow_inputs(fh_context *context);
size_t fh_strand_modes(fh_context *context, fh_mode modes[FH_MAX_MODES]);

/* sea.c */
fh_status fh_strand_create_track(fh_context *context);
fh_status fh_strand_ask_sea(fh_context *context);

/* outputs.c */
void fh_strand_find_pulls(fh_context *context); /* All that the segments' tensions need. */
fh_vec3 fh_strand_measured_force(const strand_work *work, size_t node);
double fh_strand_segment_tension(const fh_strand *self, size_t segment); /* From 1. */
double fh_strand_greatest_tension(const fh_strand *self);

/* profile.c. From end 0 or 1 to where it first meets the seabed, in the evaluation in hand. */
double fh_strand_hanging_length(const strand_work *work, size_t end);

/* breaking.c */
void fh_strand_break_at_start(fh_context *context);
extern const fh_crossings fh_strand_crossings;

/* picture.c */
fh_status fh_strand_describe(fh_context *context, fh_canvas *canvas);

/* jacobian.c */
fh_status fh_strand_blocks(fh_context *context, fh_blocks *blocks);

/* statics.c */
extern const fh_relaxation fh_strand_relaxation;
bool fh_strand_is_linear(const fh_strand *self);

/* response.c. The evaluation, while it is linear. */
void fh_strand_respond(fh_strand *strand);

/* start.c */
fh_status fh_strand_search(fh_context *context, bool keeps_given, bool is_rough);
fh_status fh_strand_hang(fh_context *context, bool keeps_given);
fh_status fh_strand_review(fh_context *context);

/* layout.c. `lay_out` is the search, with the choice of a mesh and of a length where they are due.
 * The last three are members of fh_relaxation. */
fh_status fh_strand_declare_layout(fh_context *context);
fh_status fh_strand_lay_out(fh_context *context, bool keeps_given);
bool fh_strand_adjusts(fh_context *context);
bool fh_strand_repeats(fh_context *context);
fh_status fh_strand_conclude(fh_context *context, bool is_last);

#endif
