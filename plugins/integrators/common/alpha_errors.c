/* What error a step of the generalized-alpha method may have. Each measure is a second difference
 * in time, so it grows as the step squared: for a motion at w rad/s it is (w h)^2 / 2 of the range.
 */
#include "alpha.h"

#include <fhsim/mechanics/algebra.h>

#include <float.h>

/* The part of its range that a body's velocity may be off by. */
static const double MOTION_SHARE = 3e-3;

/* A body that its lines can jerk about, such as a buoy, turns millimetres of error into the time
 * and speed of the next snap. Its share is up to ten times smaller, from when their ends are this
 * part of its mass. A point body always counts as such. */
static const double LIGHT_SHARE = 3e-4;
static const double LIGHT_BODY = 3e-3;

/* A junction is all the mass of the lines that meet there, and rings with their nodes. */
static const double JUNCTION_SHARE = 1e-2;

/* The same for the mean over a mesh's nodes, against their top speed. */
static const double MESH_SHARE = 2e-2;

/* In a model with fewer nodes than this, each heavy node strikes the next as a body would, and its
 * peaks depend on every blow before. All its shares are smaller in proportion, which costs little
 * as its steps are cheap. */
static const double FINE_MESH = 40;
static const double LEAST_PROPORTION = 0.25;

/* A peak of the forces that falls between two steps is missed by an eighth of this. */
static const double FORCE_SHARE = 0.12;

/* What one linear solve may leave out of the forces. */
static const double RESIDUAL_SHARE = 3e-3;

/* The phase of a motion drifts by (w h)^2 / 8 for each radian, and may lose this much while the
 * motion lasts. */
static const double PHASE_ERROR = 0.006;

/* The part of the least force that matters, such as a node's weight, which is added to the range.
 */
static const double LEAST_RANGE = 0.1;

/* The range of the forces counts as at least this part of their size. */
static const double RESTING_FORCE = 0.005;

/* A direction that a joint locks has hardly any range, and would hold the step by itself. So the
 * change of a body's acceleration may be this part of what the change of its locks' force would
 * give it. In a free direction the two are alike. */
static const double LOCKED_SHARE = 0.01;

/* What is joined to a net is damped by its drag, and forgets an error within a wave. A fish farm
 * has a hundred ropes, of which some slack one always rattles and jerks a net, so there the steps
 * follow only the loads that count. A line's forces are measured against a range to which a part of
 * the greatest in the whole structure is added, and its nodes are not followed. A body's share
 * grows by MOTION_SHARE, and its inertial force may be off by as much as that part allows a line's
 * tension.
 *
 * These shares are for a model with CROWDED meshes or more. In a smaller one the steps are cheap
 * and mostly calm, and all shares of what is joined to a net fall as the root of the number. */
static const double CROWDED = 144;
static const double NET_SHARE = 6e-2;
static const double NETTED_RANGE = 0.3;
static const double NETTED_RESIDUAL_SHARE = 0.1;

/* A mesh or junction that moves less than this, in m/s, is as good as at rest. */
static const double RESTING_SPEED = 0.01;

static double larger(double first, double second) {
    return first > second ? first : second;
}

/* A ratio that is not a number counts as infinite. */
static void note_error(alpha_part *part, double ratio, size_t state) {
    ratio = ratio < INFINITY ? ratio : INFINITY;
    part->error.worst = ratio > part->error.ratio ? state : part->error.worst;
    part->error.ratio = larger(ratio, part->error.ratio);
}

/* A node that lands makes its mesh's error jump for a step, and among many meshes one is always
 * landing. So their share grows with their number, as the greatest of that many samples does. */
void alpha_set_shares(alpha *self) {
    double nodes = 0, meshes = 0;
    for (size_t i = 0; i < self->joints.member_count; i++) {
        nodes += self->parts[i].node_count;
        meshes += self->parts[i].node_count > 0;
    }
    if (meshes > 0) {
        self->tolerance *= fmax(fmin(nodes / FINE_MESH, 1), LEAST_PROPORTION);
    }
    self->mesh_share = MESH_SHARE * fmin(sqrt(sqrt(meshes)), 3);
    for (alpha_part *part = self->parts; part < self->parts + self->joints.member_count; part++) {
        part->tolerance = self->tolerance;
        if (is_netted(part)) {
            /* These bounds also keep twines from snapping too hard, so no RelTol widens them. */
            part->tolerance = fmin(self->tolerance, 1) * sqrt(fmin(meshes, CROWDED) / CROWDED);
        }
    }
}

/* The less an object is damped, the longer its errors add up, and the smaller they must be. */
static double share_of_range(const alpha *self, size_t state, double lightness) {
    const double share = LIGHT_SHARE * LIGHT_BODY /
                         fh_clamp(lightness, LIGHT_BODY * LIGHT_SHARE / MOTION_SHARE, LIGHT_BODY);
    const double drift = 8 * PHASE_ERROR * self->span.length,
                 memory = self->accuracy->memory[state];
    if (drift * drift >= 8 * share * share * share * memory * memory) {
        return share;
    }
    const double radians = cbrt(drift / memory);
    return larger(radians * radians / 2, 1e-9);
}

/* The change of a velocity's rate that a force gives. A quaternion, of width 4, goes by the body's
 * radius of gyration. */
static double change_by_force(double force, const member *body, size_t width) {
    if (force == 0 || !is_body(body)) {
        return 0;
    }
    const double *mass = body->condensate.matrix;
    const double turning = width == 4 ? mass[body->unknowns * body->unknowns - 1] : mass[0];
    return force / sqrt(mass[0] * turning);
}

/* The components of a velocity share the widest of their ranges. Other states have their own.
 * `changes` are those of the range's rates. */
static void weigh_states(const alpha *self, alpha_part *part, state_range range,
                         const double *changes, const member *of) {
    const double carried = of->condensate.carried_fraction;
    const double lightness = of->table.freedoms == 3 && carried > 0 ? LIGHT_BODY : carried;
    double *lows = self->accuracy->low, *highs = self->accuracy->high;
    double junction = JUNCTION_SHARE * carried * carried;
    double slight_force = LOCKED_SHARE * part->lock_change;
    if (is_netted(part)) {
        junction = MOTION_SHARE;
        slight_force += FORCE_SHARE * self->netted_range;
    }
    const double share =
        part->tolerance * (share_of_range(self, range.first, lightness) + junction);
    const double least = self->least_error + part->tolerance * junction * RESTING_SPEED;
    for (size_t first = range.first, end; first < range.end; first = end) {
        end = self->vector_ends[first] > first ? self->vector_ends[first] : first + 1;
        double width = 0, size = 0, change = 0, sum = 0;
        for (size_t i = first; i < end; i++) {
            const double value = self->arrays.start[i];
            const double low = value < lows[i] ? value : lows[i], high = larger(highs[i], value);
            lows[i] = low;
            highs[i] = high;
            width = larger(width, high - low);
            size = larger(size, fabs(value));
            change = larger(change, fabs(changes[i - range.first]));
            sum += changes[i - range.first];
        }
        change += 0 * sum; /* So that what is not finite shows. */
        const double slight =
            part->tolerance * self->span.length * change_by_force(slight_force, of, end - first);
        note_error(part,
                   self->span.length * change /
                       (share * width + least + slight + 4 * DBL_EPSILON * size),
                   first);
    }
}

/* Users read an element's forces, so those are followed, against the range of the greatest of them.
 * A vibration of short stiff segments that is small beside that range is not, and fades. */
static void weigh_forces(const alpha *self, alpha_part *part, const member *of) {
    double *now = self->keeping + part->first_kept;
    const fh_condensate *found = &of->condensate;
    if (!of->table.count_kept) {
        now[0] = found->force;
    }
    const double steps = self->history.steps;
    const double *kept = steps > 0 ? self->kept + part->first_kept : now;
    const double *earlier = steps > 1 ? self->earlier + part->first_kept : kept;
    const double stretch = self->span.length / self->history.lag_length;
    const force_sizes sizes =
        self->loops->measure_forces(now, kept, earlier, stretch, part->force_count);
    alpha_scales *reached = &part->reached;
    reached->peak_force = larger(reached->peak_force, sizes.greatest);
    reached->low_force = sizes.greatest < reached->low_force ? sizes.greatest : reached->low_force;
    const double range = reached->peak_force - (1 - RESTING_FORCE) * reached->low_force +
                         (of->table.count_kept ? LEAST_RANGE * found->force : DBL_MIN) +
                         (is_netted(part) ? self->netted_range : 0);
    const double kink = sizes.kink * 2 * stretch / (1 + stretch);
    note_error(
        part,
        larger(kink / FORCE_SHARE,
               found->force_change / (is_netted(part) ? NETTED_RESIDUAL_SHARE : RESIDUAL_SHARE)) /
            (part->tolerance * range),
        FH_NONE);
}

/* A mean of squares would be ruled by each node that lands on the seabed. */
static void weigh_nodes(const alpha *self, alpha_part *part, const member *of,
                        correction_sizes sizes) {
    part->reached.top_speed = larger(part->reached.top_speed, sizes.top_speed);
    const double share = part->scheme == NET_SCHEME ? NET_SHARE : self->mesh_share;
    const double allowed =
        share * (part->tolerance * part->reached.top_speed + self->tolerance * RESTING_SPEED);
    const bool is_followed = part->scheme != NETTED_SCHEME;
    note_error(part, is_followed * self->span.length * sizes.change / (part->node_count * allowed),
               FH_NONE);

    /* In a fine net a few twines that snap too hard are lost in the mean, but not in its outputs.
     */
    if (part->scheme == NET_SCHEME) {
        part->reached.peak_force = larger(part->reached.peak_force, of->condensate.force);
        note_error(part, of->condensate.force_change / (part->reached.peak_force + DBL_MIN),
                   FH_NONE);
    }
}

void alpha_correct(const alpha *self, size_t object) {
    alpha_part *part = &self->parts[object];
    const member *own = &self->joints.members[object];
    part->error = (fh_error_size){0, FH_NONE};
    part->reached = *part->scales;
    const state_range velocities = part->velocities, others = part->others;
    if (velocities.first < velocities.end) {
        const correction_sizes sizes = self->loops->correct(&self->arrays, weights_of(self, object),
                                                            velocities.first, velocities.end);
        if (part->node_count > 0) {
            weigh_nodes(self, part, own, sizes);
        } else {
            weigh_states(self, part, velocities, self->arrays.change + velocities.first, own);
        }
    }
    if (others.first < others.end) {
        alpha_weights by = *weights_of(self, object);
        if (!is_solved(self, object)) {
            by.velocity_gain = by.step / 2;
        }
        const correction_sizes sizes =
            self->loops->correct(&self->arrays, &by, others.first, others.end);
        if (part->node_count > 0 && is_implicit(own)) {
            note_error(part, 0 * sizes.change, FH_NONE); /* They show in its forces. */
        } else if (part->scales->is_stiff > 0) {
            weigh_states(self, part, others, self->lasting + part->first_lasting, own);
        } else if (part->weighed.first < part->weighed.end) {
            weigh_states(self, part, part->weighed, self->arrays.change + part->weighed.first, own);
        }
    }
    if (part->force_count > 0) {
        weigh_forces(self, part, own);
    }
}

void alpha_accept(alpha *self) {
    for (alpha_part *part = self->parts; part < self->parts + self->joints.member_count; part++) {
        *part->scales = part->reached;
    }
    alpha_find_netted_range(self);
}

void alpha_find_netted_range(alpha *self) {
    double greatest = 0;
    for (size_t i = 0; self->has_nets && i < self->joints.member_count; i++) {
        if (self->parts[i].scheme == NETTED_SCHEME) {
            greatest = larger(greatest, self->scales[i].peak_force);
        }
    }
    self->netted_range = NETTED_RANGE * greatest;
}

size_t alpha_worst_state(const alpha *self, const alpha_part *part) {
    state_range among = part->velocities;
    if (part->error.worst != FH_NONE) {
        among = (state_range){part->error.worst, self->vector_ends[part->error.worst]};
    } else if (among.first == among.end) {
        return FH_NONE;
    }
    const double *change = self->arrays.change;
    size_t worst = among.first;
    for (size_t i = worst; i < among.end && isfinite(change[worst]); i++) {
        worst = fabs(change[i]) <= fabs(change[worst]) ? worst : i;
    }
    return worst;
}
