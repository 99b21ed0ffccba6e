/* A net in the search for static equilibrium; see <fhsim/mechanics/relaxation.h>.
 *
 * Its nodes stay unknowns of the whole system, since drag turns with the netting and couples them
 * in ways that only the whole Jacobian holds. Each bar's pull is an inner unknown, and the kink of
 * going slack is rounded off by a force s, as in a strand:
 *
 *     span = length reach + pull / stiffness,        reach = pull / sqrt(pull^2 + s^2)
 *
 * With its twist, a bar's span has six components, and so have its pull and its reach. */
#include "parts.h"

#include <stdlib.h>
#include <string.h>

/* Keeping the reach this far inside the ball bounds the condition of the linear system. */
static const double ball_margin = 1e-10;

/* For each unit of softness: the rounding force as a part of the load on a strip across the net,
 * and the blur of the surface as a part of its size. It has settled before the search, and needs
 * little.
 */
static const double first_rounding = 0.3, first_blur = 0.01;

/* The part of its weight in air that the barrier lifts a node with. Netting is light in water. */
static const double lifted_weight = 0.1;

/* The most that a pipe may turn in one move, in radians. Other bars may turn by 1. */
static const double most_turn = 0.3;

/* Drag has no energy, and where it outweighs the tension Newton's moves ripple. A tension that
 * resists moves only, as upwinding does, calms them. It starts as this part of the load on a strip,
 * and then follows the square of the last move. */
static const double first_restraint = 0.03, restraint_for_move = 0.15;

/* This much is left for a direction that nothing restores, such as a cod-end's turning. */
static const double least_restraint = 1e-5;

/* While the restraint is over this, it also takes away a pressed pipe's negative stiffness. */
static const double buckling_restraint = 0.003;

/* The softness does not fall while a move is larger than this, or the restraint this many times the
 * softness. */
static const double small_move = 0.3, most_restraint = 100;

/* A slack fold of fine netting can flap in a steady current, and then no search comes to rest. That
 * is taken to be so after some moves of this size, once the softness is this low, and while the
 * restraint bears no more than this part of the load. It then grows until it holds the folds still.
 * It is a force between nodes, so the net as a whole, and all that holds it, still come into
 * equilibrium. Coarse nets seldom flap and their moves are cheap, so the number of moves is a
 * budget over the number of nodes. */
static const double flapping_move = 0.05, flapping_softness = 1e-4, most_flapping = 0.03;
static const double flapping_budget = 6e4, least_flapping_moves = 10;
static const double holding_restraint = 30;

/* `even` times the identity, plus the outer products of two vectors with these weights. */
typedef struct low_rank {
    double even;
    fh_vec6 vectors[2];
    double first, mixed, second;
} low_rank;

typedef struct static_bar {
    fh_vec6 pull, reach;
    /* Linearised: the pull is next_pull + stiffness (the span less this one). */
    fh_vec6 span, next_pull;
    low_rank stiffness;
    double restraint;
    fh_vec6 change; /* Of the pull, in the whole move. */
} static_bar;

/* The same linear law with its restraint, for a bar between two points. Finite differences evaluate
 * it many times in an iteration. */
typedef struct plain_law {
    quad span, pull;
    block stiffness;
} plain_law;

typedef struct static_node {
    resting foot;
    fh_vec3 position, move;
} static_node;

typedef struct net_statics {
    static_bar *bars;
    plain_law *laws;
    static_node *nodes;
    fh_relaxation_step how;
    double rounding;  /* s, for each metre of width. */
    double load;      /* The size of the outer forces, for each square metre. */
    double restraint; /* A tension that resists moves only, as a part of the load times the size. */
    double opening;   /* What `measure` found last. */
    unsigned flaps;   /* The moves so far that were larger than `flapping_move`. */
    imbalance borne;  /* By the restraint, in the last move. */
    bool is_fresh;
} net_statics;

static void end(fh_context *context) {
    net_work *work = work_of(context);
    if (work->statics) {
        free(work->statics->bars);
        free(work->statics->laws);
        free(work->statics->nodes);
        free(work->statics);
    }
    work->statics = NULL;
    work->is_linear = false;
    work->surface_blur = 0;
}

static fh_status begin(fh_context *context, bool *needs_laying) {
    net_work *work = work_of(context);
    net_statics *self = work->statics = calloc(1, sizeof *self);
    if (self) {
        *self = (net_statics){.bars = calloc(work->draft.bars.count + 1, sizeof *self->bars),
                              .laws = calloc(work->plain_bars + 1, sizeof *self->laws),
                              .nodes = calloc(work->node_slots + 1, sizeof *self->nodes),
                              .restraint = first_restraint,
                              .is_fresh = true};
    }
    if (!self || !self->bars || !self->laws || !self->nodes) {
        return fh_fail(context, "there is not enough memory to find the net's shape");
    }
    *needs_laying = false;
    fh_net_gather(work);
    fh_net_note_bodies(work);
    return FH_OK;
}

/* Its weight, and the drag if it faced the flow. */
static double size_of_load(const net_work *work, const fh_relaxation_step *how) {
    const fh_sea *sea = work->sea;
    const fh_vec3 flow = fh_minus(fh_vec3_from(sea->current), fh_vec3_from(how->velocity));
    double weight = fabs(work->weight), twine = 0;
    for (size_t slot = 0; slot < work->used_slots; slot++) {
        twine += 2 * net_run(work, NET_COVER)[slot] * net_run(work, NET_AREA)[slot];
    }
    const double least_acceleration = 1e-3;
    return (weight + sea->water_density / 2 * twine * fh_dot(flow, flow) +
            least_acceleration * work->mass) /
           (work->size * work->size);
}

/* A rope gathers the load of several cells. */
static double width_of(const net_work *work, const bar *own) {
    return own->width > 0 ? own->width : 10 * work->spacing;
}

static double rounding_of(const net_work *work, const bar *own) {
    return work->statics->rounding * (own->width > 0 ? own->width : work->spacing);
}

static double dot(fh_vec6 a, fh_vec6 b) {
    return fh_dot(a.linear, b.linear) + fh_dot(a.angular, b.angular);
}

static fh_vec6 scaled(double factor, fh_vec6 a) {
    return (fh_vec6){fh_scaled(factor, a.linear), fh_scaled(factor, a.angular)};
}

static fh_vec6 apply(const low_rank *matrix, fh_vec6 a) {
    const double one = dot(matrix->vectors[0], a), other = dot(matrix->vectors[1], a);
    const fh_vec6 sum = fh_vec6_plus(
        scaled(matrix->even, a), matrix->first * one + matrix->mixed * other, matrix->vectors[0]);
    return fh_vec6_plus(sum, matrix->mixed * one + matrix->second * other, matrix->vectors[1]);
}

/* Of a matrix with only the mixed products, by Woodbury's formula. */
static low_rank inverse_of(const low_rank *of) {
    const fh_vec6 *both = of->vectors;
    const double part = -of->mixed / of->even, kept = 1 - part * dot(both[0], both[1]);
    const double squares[2] = {dot(both[0], both[0]), dot(both[1], both[1])};
    const double scale = part / (of->even * (kept * kept - part * part * squares[0] * squares[1]));
    return (low_rank){1 / of->even,
                      {both[0], both[1]},
                      scale * part * squares[1],
                      scale * kept,
                      scale * part * squares[0]};
}

static double soft_size(fh_vec6 pull, double rounding) {
    return sqrt(dot(pull, pull) + rounding * rounding);
}

/* The derivative of the reach by the pull, after Chan, Golub and Mulet (1999). */
static low_rank reach_slope(const static_bar *at, double size) {
    return (low_rank){1 / size, {at->reach, at->pull}, 0, -0.5 / (size * size), 0};
}

static fh_vec6 span_of(const net_work *work, const bar *own) {
    const quad span = sum_of(&own->span, work->place), twist = twist_of(own, work->place);
    return (fh_vec6){vector_of(&span), vector_of(&twist)};
}

/* A pipe has no kink. Its tension is an unknown so that a turn, which stretches it to second order,
 * does not stiffen it in the next iteration. */
static void linearise_pipe(const net_statics *self, const bar *own, static_bar *at) {
    const double length = sqrt(dot(at->span, at->span));
    const fh_vec6 axis = scaled(1 / length, at->span);
    at->next_pull = scaled(own->stiffness * (length - own->length), axis);
    if (self->is_fresh) {
        at->pull = at->next_pull;
    }
    const double across = dot(at->pull, axis) / length;
    at->restraint += fmin(self->restraint / buckling_restraint, 1) * fmax(-across, 0);
    at->stiffness = (low_rank){across, {axis, axis}, own->stiffness - across, 0, 0};
}

static void linearise_bar(const net_work *work, size_t index) {
    const bar *own = &work->draft.bars.each[index];
    const net_statics *self = work->statics;
    static_bar *at = &self->bars[index];
    const double rounding = rounding_of(work, own);
    at->span = span_of(work, own);
    at->restraint = self->restraint * self->load * work->size * width_of(work, own) / own->length;
    if (own->pushes) {
        linearise_pipe(self, own, at);
        return;
    }
    if (self->is_fresh) {
        const double length = fmax(sqrt(dot(at->span, at->span)), own->length);
        at->pull = scaled((rounding + own->stiffness * (length - own->length)) / length, at->span);
        at->reach = scaled(1 / soft_size(at->pull, rounding), at->pull);
    }
    const double size = soft_size(at->pull, rounding);
    low_rank give = reach_slope(at, size);
    give.even = own->length * give.even + 1 / own->stiffness;
    give.mixed *= own->length;
    at->stiffness = inverse_of(&give);
    const fh_vec6 misfit = fh_vec6_plus(at->span, -give.even, at->pull);
    at->next_pull = fh_vec6_plus(at->pull, 1, apply(&at->stiffness, misfit));
}

static plain_law plain_law_of(const static_bar *at) {
    plain_law made = {.span = quad_of(at->span.linear), .pull = quad_of(at->next_pull.linear)};
    for (size_t c = 0; c < 3; c++) {
        const fh_vec6 unit = {.linear = {c == 0, c == 1, c == 2}};
        made.stiffness.columns[c] =
            quad_of(fh_vec6_plus(apply(&at->stiffness, unit), at->restraint, unit).linear);
    }
    return made;
}

static void linearise_foot(const net_work *work, size_t slot) {
    const net_statics *self = work->statics;
    static_node *at = &self->nodes[slot];
    const contact_block *point = AT_POINT(work->contacts, slot);
    const double softness = self->how.softness;
    const double weight =
        net_run(work, NET_MASS)[slot] * fmax(work->sea->gravity, 1) * lifted_weight;
    at->position = vector_of(&work->place[slot]);
    const resting_place place = {.position = at->position,
                                 .velocity = fh_vec3_from(self->how.velocity),
                                 .barrier = softness * sqrt(softness) * weight * work->size,
                                 .blur = softness * work->size,
                                 .is_sliding = self->how.stage != FH_STAGE_FRICTION};
    if (self->is_fresh) {
        fh_begin_resting(&at->foot, point, &place, place.barrier / weight);
    }
    fh_linearise_resting(&at->foot, point, &place);
}

static fh_status linearise(fh_context *context, const fh_relaxation_step *how) {
    net_work *work = work_of(context);
    net_statics *self = work->statics;
    const draft *of = &work->draft;
    fh_net_gather(work);
    FH_TRY(fh_net_survey_seabed(context, work));
    self->how = *how;
    self->load = size_of_load(work, how);
    self->rounding = first_rounding * how->softness * self->load * work->size;
    work->surface_blur = first_blur * how->softness * work->size;
    for (size_t i = 0; i < of->bars.count; i++) {
        linearise_bar(work, i);
    }
    for (size_t i = 0; i < work->plain_bars; i++) {
        self->laws[i] = plain_law_of(&self->bars[i]);
    }
    size_t item;
    for (size_t slot = 0; slot < work->node_slots; slot++) {
        if (nodes_at(work, slot, &item)) {
            linearise_foot(work, slot);
        }
    }
    self->is_fresh = false;
    work->is_linear = true;
    return FH_OK;
}

static fh_vec6 opening_of(const net_work *work, size_t index) {
    return fh_vec6_plus(span_of(work, &work->draft.bars.each[index]), -1,
                        work->statics->bars[index].span);
}

static fh_vec6 linear_pull(const static_bar *at, fh_vec6 opening) {
    return fh_vec6_plus(at->next_pull, 1, apply(&at->stiffness, opening));
}

void fh_net_respond(net_work *work) {
    const draft *of = &work->draft;
    for (size_t i = 0; i < work->plain_bars; i++) {
        const plain_law *law = &work->statics->laws[i];
        const uint32_t from = work->bar_ends[i][0], to = work->bar_ends[i][1];
        const quad opening = work->place[to] - work->place[from] - law->span;
        const quad pull = law->pull + block_times(&law->stiffness, &opening);
        work->force[from] += pull;
        work->force[to] -= pull;
    }
    for (size_t i = work->plain_bars; i < of->bars.count; i++) {
        const static_bar *at = &work->statics->bars[i];
        const fh_vec6 opening = opening_of(work, i);
        const fh_vec6 pull = fh_vec6_plus(linear_pull(at, opening), at->restraint, opening);
        pull_on_bar(&of->bars.each[i], quad_of(pull.linear), quad_of(pull.angular), work->force);
    }
    for (size_t i = 0; i < of->springs.count; i++) {
        const spring *own = &of->springs.each[i];
        pull_on(&own->span, own->stiffness * sum_of(&own->span, work->place), work->force);
    }
    for (size_t slot = 0; slot < work->node_slots; slot++) {
        const static_node *at = &work->statics->nodes[slot];
        const fh_vec3 move = fh_minus(vector_of(&work->place[slot]), at->position);
        work->force[slot] += quad_of(fh_minus(at->foot.force, fh_apply(at->foot.stiffness, move)));
    }
}

static void weigh_restraint(const net_work *work) {
    net_statics *self = work->statics;
    quad *forces = work->system.direction;
    memset(forces, 0, work->slots * sizeof *forces);
    for (size_t i = 0; i < work->draft.bars.count; i++) {
        const fh_vec6 pull = scaled(self->bars[i].restraint, opening_of(work, i));
        pull_on_bar(&work->draft.bars.each[i], quad_of(pull.linear), quad_of(pull.angular), forces);
    }
    pass_to_roots(work, forces);
    self->borne = (imbalance){0, 0};
    for (size_t slot = 0; slot < work->node_slots; slot++) {
        const double size = fh_length(vector_of(&forces[slot]));
        self->borne.part += size / (self->load * work->size * work->size);
        self->borne.acceleration =
            fmax(self->borne.acceleration, size * net_run(work, NET_INVERSE_MASS)[slot]);
    }
}

static double measure(fh_context *context) {
    net_work *work = work_of(context);
    net_statics *self = work->statics;
    fh_net_gather(work);
    double largest = 0;
    for (size_t i = 0; i < work->draft.bars.count; i++) {
        const bar *own = &work->draft.bars.each[i];
        static_bar *at = &self->bars[i];
        const double allowed = (own->pushes ? most_turn : 1) * fmax(own->length, work->spacing);
        const fh_vec6 move = scaled(1 / allowed, opening_of(work, i));
        const double opening = sqrt(dot(move, move));
        largest = opening >= 0 ? fmax(largest, opening) : INFINITY;
        at->change = fh_vec6_plus(linear_pull(at, opening_of(work, i)), -1, at->pull);
    }
    for (size_t slot = 0; slot < work->node_slots; slot++) {
        self->nodes[slot].move =
            fh_minus(vector_of(&work->place[slot]), self->nodes[slot].position);
    }
    self->opening = largest;
    if (self->how.softness < flapping_softness) {
        weigh_restraint(work);
    }
    return largest;
}

static void advance_bar(const net_work *work, size_t index, double part) {
    const bar *own = &work->draft.bars.each[index];
    static_bar *at = &work->statics->bars[index];
    if (!own->pushes) {
        const double size = soft_size(at->pull, rounding_of(work, own));
        const low_rank slope = reach_slope(at, size);
        const fh_vec6 reach = fh_vec6_plus(apply(&slope, at->change), 1 / size, at->pull);
        at->reach = fh_vec6_plus(scaled(1 - part, at->reach), part, reach);
        const double length = sqrt(dot(at->reach, at->reach));
        at->reach = scaled(1 / fmax(length * (1 + ball_margin), 1), at->reach);
    }
    at->pull = fh_vec6_plus(at->pull, part, at->change);
}

/* Gives whether it is holding flapping folds. */
static bool adjust_restraint(const net_work *work, double move) {
    net_statics *self = work->statics;
    const bool is_near = self->how.softness < flapping_softness && self->borne.part < most_flapping;
    self->flaps += is_near && move > flapping_move;
    if (is_near &&
        self->flaps >= fmax(flapping_budget / (double)work->node_slots, least_flapping_moves)) {
        self->restraint = fmin(4 * self->restraint, holding_restraint);
        return true;
    }
    self->restraint = fmax(self->restraint * (move > 0.5 ? 3 : 0.4),
                           fmax(restraint_for_move * move * move, least_restraint));
    return false;
}

static bool advance(fh_context *context, double part) {
    net_work *work = work_of(context);
    net_statics *self = work->statics;
    const double move = fmin(self->opening, 2);
    const bool is_holding = adjust_restraint(work, move);
    if (part > 0) { /* A test of stability makes no move, and leaves the forces as they were. */
        work->flapping = self->restraint == holding_restraint ? self->borne : (imbalance){0, 0};
    }
    bool is_whole =
        move < small_move &&
        (is_holding || self->restraint < most_restraint * fmax(self->how.softness, 1e-3));
    size_t item;
    for (size_t i = 0; i < work->draft.bars.count; i++) {
        advance_bar(work, i, part);
    }
    for (size_t slot = 0; slot < work->node_slots; slot++) {
        if (!nodes_at(work, slot, &item)) {
            continue;
        }
        static_node *at = &self->nodes[slot];
        const contact_block *point = AT_POINT(work->contacts, slot);
        is_whole &= fh_advance_resting(&at->foot, point, at->move, part);
        if (work->has_friction) {
            scatter(work->shear.value + slot, work->shear.stride,
                    fh_resting_shear(&at->foot, point));
        }
    }
    work->is_linear = false;
    work->surface_blur = 0;
    return is_whole;
}

/* The usual tolerance then leaves a ten-thousandth of the load on a node. */
static double tolerance_factor(fh_context *context) {
    const net_work *work = work_of(context);
    const double as_usual = 0.01; /* m/s^2 */
    if (work->flapping.part > 0) {
        /* What is left is then the search's final aim, a thousandth of the default Tolerance. */
        return fmax(2 * work->flapping.acceleration / 1e-9, 1);
    }
    return fmax(work->statics->load * work->size * work->size / work->mass / as_usual, 1);
}

const fh_relaxation fh_net_relaxation = {sizeof(fh_relaxation),
                                         begin,
                                         linearise,
                                         measure,
                                         advance,
                                         .end = end,
                                         .tolerance_factor = tolerance_factor};
