/* How a linearised strand answers to its inputs, in the search for static equilibrium. */
#include "statics.h"

#include <string.h>

/* A softer strand has a tension of its own from the rounding, and keeps its length. */
static const double softness_of_lengthening = 1e-4;

/* The most that the length changes at once, as a part of it. The search for it gives up beyond
 * these parts of the distance between the ends. */
static const double most_lengthening = 0.1;
static const double most_slack = 5, least_length = 1e-3;

/* Added to that distance, in metres, as ends that have no position yet both lie at the origin. */
static const double least_distance = 1;

/* The linearised force on a node before any move, once its segments have grown. */
static fh_vec3 grown_force(const strand_work *work, size_t j) {
    const static_node *at = &work->statics->nodes[j];
    fh_vec3 force = at->force;
    for (size_t side = j == 0; side <= (j < work->segments); side++) {
        const static_node *segment = at + side;
        if (segment->growth == 0) {
            continue;
        }
        const double share =
            segment_length(work, j + side) / (2 * *AT_POINT(work->coefficients, j)->length);
        const fh_vec3 slackening = fh_apply(segment->stiffness, segment->model_span);
        const fh_vec3 change =
            fh_plus(fh_scaled(share, at->line_load), fh_scaled(side ? -1 : 1, slackening));
        force = fh_plus(force, fh_scaled(segment->growth, change));
    }
    return force;
}

/* The same once the clamps have turned too. Each bends the hinge between its end and the next node.
 */
static fh_vec3 driving_force(const strand_work *work, size_t j) {
    const static_node *at = &work->statics->nodes[j];
    fh_vec3 force = fh_plus(grown_force(work, j), fh_apply(at->foot.stiffness, at->shift));
    for (size_t end = 0; work->is_clamped && end < 2; end++) {
        const size_t node = end * work->segments, next = end == 0 ? 1 : node - 1;
        if (j == node || j == next) {
            const coefficient_block *own = AT_POINT(work->coefficients, node);
            const fh_vec3 turn = fh_minus(fh_strand_clamp_now(work, end), gather(own->clamp, RUN));
            const double gain = *own->hinge / segment_length(work, end == 0 ? 1 : node);
            force = fh_plus(force, fh_scaled(j == node ? gain : -gain, turn));
        }
    }
    return force;
}

/* The linearised force on a pinned node, once the moves are known. */
static fh_vec3 force_on_pinned(const strand_work *work, size_t j) {
    const static_node *at = &work->statics->nodes[j];
    fh_vec3 force = fh_minus(driving_force(work, j), fh_apply(at->own, at->move));
    if (j > 0) {
        force = fh_minus(force, fh_apply(at->before, at[-1].move));
    }
    if (j > 1) {
        force = fh_minus(force, fh_scaled(at->far_before, at[-2].move));
    }
    if (j < work->segments) {
        force = fh_minus(force, fh_apply(at->after, at[1].move));
    }
    if (j + 1 < work->segments) {
        force = fh_minus(force, fh_scaled(at->far_after, at[2].move));
    }
    if (work->torsion) {
        force = fh_minus(force, fh_scaled(*work->torsion->torque, twisting_at(work, j)));
    }
    return force;
}

fh_vec3 fh_strand_change_of_pull(const static_node *at) {
    const fh_vec3 opening =
        fh_minus(fh_minus(at->move, at[-1].move), fh_scaled(at->growth, at->model_span));
    return fh_plus(at->pull_change, fh_apply(at->stiffness, opening));
}

static void find_growth(const strand_work *work, const double payments[PAYERS]) {
    for (const piece *each = work->pieces; each < work->pieces + work->piece_count; each++) {
        double added = 0;
        for (size_t payer = 0; payer < PAYERS; payer++) {
            added += work->paid_into[payer] == each ? payments[payer] - work->payments[payer] : 0;
        }
        for (size_t j = each->first + 1; j <= each->first + each->segments; j++) {
            work->statics->nodes[j].growth = added / each->paid_out;
        }
    }
}

void fh_strand_linearise_torsion(const strand_work *work) {
    strand_statics *self = work->statics;
    for (size_t j = 0; j <= work->segments; j++) {
        fh_vec3_to(self->solution + 3 * j,
                   fh_scaled(!self->nodes[j].is_pinned, twisting_at(work, j)));
    }
    solve_band(&self->matrix, self->solution);
    for (size_t j = 0; j <= work->segments; j++) {
        self->nodes[j].by_torque = fh_vec3_from(self->solution + 3 * j);
    }
    for (size_t end = 0; end < 2; end++) {
        self->attitudes[end] = fh_quat_from(work->clamps[end].attitude);
    }
}

/* The torque joins all nodes, by a matrix of rank one. So it is found after the moves that there
 * would be without it, by the formula of Sherman and Morrison. */
static void add_torque(const strand_work *work) {
    strand_statics *self = work->statics;
    const torsion *own = work->torsion;
    const double stiffness = own->is_released ? 0 : own->stiffness;
    double twist = own->twist + fh_strand_twist_by_clamps(work, self->attitudes), giving = 0;
    for (size_t j = 0; j <= work->segments; j++) {
        twist += fh_dot(twisting_at(work, j), self->nodes[j].move);
        giving += fh_dot(twisting_at(work, j), self->nodes[j].by_torque);
    }
    self->twist = twist / (1 + stiffness * giving);
    *own->torque = stiffness * self->twist;
    for (static_node *at = self->nodes; at <= self->nodes + work->segments; at++) {
        at->move = fh_minus(at->move, fh_scaled(*own->torque, at->by_torque));
    }
}

static fh_vec3 pinned_move(const fh_strand *strand, size_t j) {
    return fh_minus(node_position(strand, j), strand->work->statics->nodes[j].position);
}

static void find_moves(const fh_strand *strand) {
    const strand_work *work = strand->work;
    const strand_statics *self = work->statics;
    for (size_t j = 0; j <= work->segments; j++) {
        fh_vec3_to(self->solution + 3 * j,
                   self->nodes[j].is_pinned ? pinned_move(strand, j) : driving_force(work, j));
    }
    solve_band(&self->matrix, self->solution);
    for (size_t j = 0; j <= work->segments; j++) {
        self->nodes[j].move = fh_vec3_from(self->solution + 3 * j);
        self->nodes[j].answered = node_position(strand, j);
    }
    if (work->torsion) {
        add_torque(work);
    }
}

/* Friction holds each node to where it was laid. A longer strand would have been laid further from
 * its lower end, or else the new length would be left as strain in what lies on the seabed. */
static void shift_laid_places(const strand_work *work, double lengthening) {
    const piece *open = work->paid_into[PRETENSION];
    const double from_a = work->layout->upper_end == 1 ? 0 : -lengthening;
    double added = 0;
    for (size_t j = 0; j <= work->segments; j++) {
        static_node *at = &work->statics->nodes[j];
        if (j > open->first && j <= open->first + open->segments) {
            added += lengthening * segment_length(work, j) / open->paid_out;
        }
        const fh_vec3 tangent = gather(AT_POINT(work->forces, j)->tangent, RUN);
        const fh_vec3 along =
            fh_minus(tangent, fh_scaled(fh_dot(tangent, at->foot.normal), at->foot.normal));
        at->shift = fh_scaled(from_a + added, along);
    }
}

/* The tension at the upper end after Newton's move, to first order. */
static double tension_with(const fh_strand *strand, const double payments[PAYERS],
                           double lengthening) {
    const strand_work *work = strand->work;
    const double changed[PAYERS] = {payments[WINCH_A], payments[WINCH_B],
                                    payments[PRETENSION] + lengthening};
    find_growth(work, changed);
    shift_laid_places(work, lengthening);
    find_moves(strand);
    const size_t end = work->layout->upper_end * work->segments;
    return fh_dot(force_on_pinned(work, end), fh_direction(work->statics->nodes[end].force));
}

/* The length is one more unknown, and the pretension its equation. Where more length would not
 * lower the tension, as in a deep loop, the length still moves the way that would in a tighter
 * line. */
static void find_length(const fh_strand *strand, const double payments[PAYERS]) {
    const strand_work *work = strand->work;
    const double length = work->paid_into[PRETENSION]->paid_out;
    const double tension = tension_with(strand, payments, 0);
    const double slope = (tension_with(strand, payments, length) - tension) / length;
    const double wanted =
        (tension - strand->pretension) / fmax(-slope, 0.1 * strand->pretension / work->paid_out);
    const double distance =
        least_distance +
        fh_length(fh_minus(node_position(strand, work->segments), node_position(strand, 0)));
    const bool is_stopped =
        wanted > 0 ? work->paid_out > most_slack * distance : length < least_length * distance;
    work->statics->lengthening = is_stopped ? 0 : fh_clamp_size(wanted, most_lengthening * length);
    (void)tension_with(strand, payments, work->statics->lengthening);
}

static bool has_answered(const fh_strand *strand, size_t j) {
    const fh_vec3 now = node_position(strand, j), then = strand->work->statics->nodes[j].answered;
    return now.x == then.x && now.y == then.y && now.z == then.z;
}

static bool is_answered(const fh_strand *strand, const double inputs[INPUT_COUNT]) {
    const strand_work *work = strand->work;
    bool is = are_same(inputs, work->statics->answered, INPUT_COUNT) && has_answered(strand, 0) &&
              has_answered(strand, work->segments);
    for (size_t i = 0; work->has_attachments && i < work->clump_count; i++) {
        is &= has_answered(strand, work->clumps[i].node);
    }
    return is;
}

static void find_moments(const strand_work *work) {
    for (size_t end = 0; end < 2; end++) {
        const static_node *at = &work->statics->nodes[end * work->segments];
        const static_node *next = end == 0 ? at + 1 : at - 1;
        if (work->clamps[end].exists) {
            const fh_vec3 span =
                fh_plus(fh_minus(next->position, at->position), fh_minus(next->move, at->move));
            fh_strand_find_moment(work, end, span);
        }
    }
}

/* The outputs become those that Newton's move would give, were the inputs as they now are. */
void fh_strand_respond(fh_strand *strand) {
    const strand_work *work = strand->work;
    strand_statics *self = work->statics;
    double inputs[INPUT_COUNT];
    fh_strand_read_payments(strand, inputs);
    memcpy(inputs + INPUT_ATTITUDES, work->clamps[0].attitude, 4 * sizeof(double));
    memcpy(inputs + INPUT_ATTITUDES + 4, work->clamps[1].attitude, 4 * sizeof(double));
    if (is_answered(strand, inputs)) {
        return;
    }
    memcpy(self->answered, inputs, sizeof inputs);
    if (work->layout && work->layout->seeks_length &&
        self->how.softness < softness_of_lengthening) {
        find_length(strand, inputs);
    } else {
        self->lengthening = 0;
        find_growth(work, inputs);
        find_moves(strand);
    }
    for (size_t j = 0; j <= work->segments; j++) {
        const static_node *at = &self->nodes[j];
        force_block *to = AT_POINT(work->forces, j);
        if (j > 0) {
            const double pushing =
                at->compression * *AT_POINT(work->coefficients, j)->inverse_length;
            const fh_vec3 pull = fh_plus(at->pull, fh_strand_change_of_pull(at));
            scatter(to->pull, RUN, fh_minus(pull, fh_scaled(pushing, span_before(at))));
        }
        if (at->is_pinned) {
            scatter(to->force, RUN, force_on_pinned(work, j));
        }
    }
    find_moments(work);
}
