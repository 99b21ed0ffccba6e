/* A strand's moves in the search for static equilibrium. */
#include "statics.h"

#include <internal/softness.h>

#include <stdlib.h>

/* Keeping the reach this far inside the ball bounds the condition of the linear system. */
static const double ball_margin = 1e-10;

/* The strand stays as soft as it is while its length changes by more than this part. */
static const double settled_length = 1e-3;

/* A slack heap that the current pushes along the seabed goes round in cycles of several moves. So
 * at the end of a search the restraint falls by only this factor in each, and outlasts such a
 * cycle. */
static const double last_fading = 1.2;

static void end(fh_context *context) {
    strand_work *work = ((fh_strand *)context->self)->work;
    if (work->statics) {
        free(work->statics->nodes);
        free(work->statics->solution);
        free(work->statics);
        work->statics = NULL;
    }
}

fh_status fh_strand_begin_statics(fh_context *context, bool keeps_given) {
    fh_strand *strand = context->self;
    strand_work *work = strand->work;
    const size_t order = 3 * node_count(work), reach = work->bends ? 6 : 5;
    strand_statics *self = work->statics = calloc(1, sizeof *self);
    if (self) {
        self->nodes = calloc(node_count(work), sizeof *self->nodes);
        self->solution = calloc(order * (2 * reach + 2), sizeof(double));
    }
    if (!self || !self->nodes || !self->solution) {
        return fh_fail(context, "there is not enough memory to find the line's shape");
    }
    self->matrix = (band){order, reach, self->solution + order};
    self->is_fresh = true;
    for (size_t j = 0; j <= work->segments; j++) {
        self->nodes[j].is_pinned = j == 0 || j == work->segments ||
                                   (keeps_given && fh_is_set(context, &strand->position, j - 1));
    }
    return FH_OK;
}

/* It first hangs itself between its ends, which gives the search a shape to start from. */
static fh_status begin(fh_context *context, bool *needs_laying) {
    const strand_work *work = ((fh_strand *)context->self)->work;
    *needs_laying = work->has_friction && isfinite(work->sea->depth);
    FH_TRY(fh_strand_hang(context, false));
    FH_TRY(fh_strand_find_forces(context));
    fh_strand_break_at_start(context);
    FH_TRY(fh_strand_begin_statics(context, false));
    for (const placed_clump *each = work->clumps; each < work->clumps + work->clump_count; each++) {
        work->statics->nodes[each->node].is_pinned |= each->is_attached;
    }
    return FH_OK;
}

/* A clump that something is attached to is a junction, which the whole system's search moves. */
static bool is_junction(fh_context *context, const fh_state *state, size_t item) {
    const fh_strand *strand = context->self;
    return state == &strand->position && strand->work->statics->nodes[item + 1].is_pinned;
}

bool fh_strand_is_linear(const fh_strand *self) {
    return self->work->statics && self->work->statics->is_linear;
}

/* The largest change of a span, in its own lengths. A loose piece must not move off either. */
static double measure(fh_context *context) {
    fh_strand *strand = context->self;
    const strand_work *work = strand->work;
    fh_strand_respond(strand);
    const static_node *nodes = work->statics->nodes;
    double largest = 0;
    for (size_t j = 1; j <= work->segments; j++) {
        const double opening = fh_length(fh_minus(nodes[j].move, nodes[j - 1].move)) *
                               *AT_POINT(work->coefficients, j)->inverse_length;
        const double extent = fmax(opening, fh_length(nodes[j].move) / work->paid_out);
        largest = opening + extent >= 0 ? fmax(largest, extent) : INFINITY;
    }
    return largest;
}

static void advance_segment(const strand_statics *self, static_node *at, double part) {
    const double size = soft_size(self, at);
    const fh_vec3 change = fh_strand_change_of_pull(at);
    const fh_vec3 reach =
        fh_plus(fh_scaled(1 / size, at->pull), fh_apply(reach_slope(at, size), change));
    at->reach = fh_plus(at->reach, fh_scaled(part, fh_minus(reach, at->reach)));
    at->reach = fh_scaled(1 / fmax(fh_length(at->reach) * (1 + ball_margin), 1), at->reach);
    at->pull = fh_plus(at->pull, fh_scaled(part, change));
}

/* Weight and the seabed have a convex energy, and Newton's method needs no help. Drag has none, and
 * where it outweighs the tension the moves may go back and forth. Restraint then holds the nodes
 * back as viscosity would, until the moves agree again. */
static void adjust_restraint(const strand_work *work) {
    strand_statics *self = work->statics;
    double agreement = 0, square = 0, last_square = 0;
    for (size_t j = 1; j < work->segments; j++) {
        static_node *at = &self->nodes[j];
        agreement += fh_dot(at->move, at->last_move);
        square += fh_dot(at->move, at->move);
        last_square += fh_dot(at->last_move, at->last_move);
        at->last_move = at->move;
    }
    const bool goes_back =
        agreement < -0.5 * sqrt(square * last_square) && 4 * square > last_square;
    const double fading = self->how.softness > FH_LEAST_SOFTNESS ? 4 : last_fading;
    self->restraint = goes_back ? fmax(8 * self->restraint, 1e-3) : self->restraint / fading;
}

static bool advance(fh_context *context, double part) {
    const fh_strand *strand = context->self;
    const strand_work *work = strand->work;
    strand_statics *self = work->statics;
    bool is_whole = true;
    for (size_t j = 0; j <= work->segments; j++) {
        static_node *at = &self->nodes[j];
        const contact_block *point = AT_POINT(work->contacts, j);
        if (j > 0) {
            advance_segment(self, at, part);
        }
        is_whole &= fh_advance_resting(&at->foot, point, fh_minus(at->move, at->shift), part) ||
                    at->is_pinned;
        at->foot.anchor = fh_plus(at->foot.anchor, fh_scaled(part, at->shift));
        at->shift = (fh_vec3){0, 0, 0};
        if (!at->is_pinned) {
            scatter(strand->position.value + j - 1, strand->position.stride,
                    fh_plus(at->position, fh_scaled(part, at->move)));
        }
        if (work->has_friction) {
            scatter(strand->shear.value + j, strand->shear.stride,
                    fh_resting_shear(&at->foot, point));
        }
    }
    if (work->torsion) {
        const torsion *own = work->torsion;
        *own->guide.value = own->twist + part * (self->twist - own->twist);
    }
    if (self->lengthening != 0) {
        *work->layout->found_length.value += part * self->lengthening;
        is_whole &= fabs(self->lengthening) < settled_length * work->paid_out;
    }
    adjust_restraint(work);
    self->is_linear = false;
    return is_whole;
}

const fh_relaxation fh_strand_relaxation = {sizeof(fh_relaxation),
                                            begin,
                                            fh_strand_linearise,
                                            measure,
                                            advance,
                                            end,
                                            is_junction,
                                            fh_strand_adjusts,
                                            fh_strand_repeats,
                                            .conclude = fh_strand_conclude};
