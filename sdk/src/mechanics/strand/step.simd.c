/* The strand's part of an implicit step; see <fhsim/ext/condensed.h>.
 *
 * The unknowns are the changes d of the nodes' accelerations. A taut segment resists them along its
 * direction by its stiffness and damping, and across it by its tension over its length. Drag, the
 * surface and the seabed act on one node each. That makes a block-tridiagonal system.
 *
 * Bending would reach two nodes each way. So a strand that bends has three more unknowns at each
 * node, its change of turn times the root of position_gain hinge, which keeps the system
 * tridiagonal and symmetric, though no longer definite.
 *
 * A segment's law is another on each side of going slack, so the system is solved again until each
 * segment and contact is on the side that was assumed. */
#include "nodes_wide.h"
#include "reduction.h"

/* A force on the wrong side of a kink does not count if it is under this part of the strand's
 * tension, or of a node's weight. */
static const double negligible_tension = 1e-4;
static const double negligible_weight = 1e-2;

junction_elimination FH_SIMD_NAME(fh_strand_eliminate_to_junctions);
junction_substitution FH_SIMD_NAME(fh_strand_substitute_from_junctions);

static const double origin[END_UNKNOWNS] = {0};

typedef struct job {
    const fh_strand *self;
    strand_work work; /* A copy, which the loops' stores cannot alias. */
    fh_implicit_step step;
    const double *kept;
    double *keeping;
    reduction chain;
} job;

FH_INLINE job job_of(const fh_strand *self, const fh_implicit_step *step, const fh_condensate *of,
                     int width) {
    const strand_work *work = self->work;
    return (job){self,
                 *work,
                 *step,
                 of->kept,
                 of->keeping ? of->keeping : work->own_keeping,
                 reduction_in(work->reduction, work->segments, width)};
}

/* The laws of FH_LANES segments. */
typedef struct segments {
    fh_wide3 direction;
    fh_wide trial, least;
    fh_wide evaluated;          /* The trial without what the law's states add in the step. */
    fh_wide stiffness, damping; /* Against their length and its rate. */
    fh_wide gain;               /* Of the trial, against the d along them. */
} segments;

FH_INLINE segments segments_at(const job *of, size_t i, int width) {
    const coefficient_block *own = AT_POINT(of->work.coefficients, i);
    const force_block *at = AT_POINT(of->work.forces, i);
    const bool has_law = of->work.has_law;
    const fh_wide per_length = fh_load(own->inverse_length);
    segments found = {
        .direction = fh_load3(at->direction, RUN),
        .trial = fh_load(at->trial),
        .least =
            width > 3 ? fh_load(own->least_tension) * fh_load(at->span) * per_length : fh_splat(0),
        .stiffness =
            per_length * fh_load(has_law ? run_of(&of->work, RUN_STIFFNESS) + i : own->stiffness),
        .damping =
            per_length * fh_load(has_law ? run_of(&of->work, RUN_DAMPING) + i : own->damping)};
    found.evaluated = found.trial;
    if (has_law) {
        found.trial += fh_load(run_of(&of->work, RUN_RELAXING) + i);
    }
    found.gain = of->step.position_gain * found.stiffness + of->step.velocity_gain * found.damping;
    return found;
}

/* The tension at the step's start. The guess at its end has the error of the guessed positions
 * times a great stiffness, so it is a poor guide to which segments are taut and how tight. */
FH_INLINE fh_wide known_tension(const job *of, size_t i) {
    return fh_load(of->kept ? of->kept + i : AT_POINT(of->work.forces, i)->trial);
}

FH_INLINE void make_assumptions(const job *of, int width) {
    for (size_t i = 0; i <= of->work.segments; i += FH_LANES) {
        const segments own = segments_at(of, i, width);
        fh_store(AT_POINT(of->work.forces, i)->assumed,
                 fh_max(known_tension(of, i), own.trial) - own.least);
        const double *supports = of->kept ? of->kept + kept_run(&of->work) + i : NULL;
        if (of->work.has_friction) {
            const fh_state shear = shear_from(&of->self->shear, i);
            assume_contact(AT_POINT(of->work.contacts, i), &of->step, supports, &shear);
        } else {
            assume_contact(AT_POINT(of->work.contacts, i), &of->step, supports, NULL);
        }
    }
}

/* What segments add to the system: a matrix between their two nodes, and a pull by which their
 * assumed law differs from the evaluation. */
typedef struct links {
    fh_wide_symmetric matrix;
    fh_wide3 pull;
} links;

FH_INLINE links links_at(const job *of, size_t i, int width) {
    const force_block *at = AT_POINT(of->work.forces, i);
    const segments own = segments_at(of, i, width);
    const fh_mask is_taut = fh_load(at->assumed) > 0;

    /* Compression lowers the stiffness across, which is left explicit to keep the step stable. */
    const fh_wide across = of->step.position_gain * fh_max(known_tension(of, i), fh_splat(0)) *
                           fh_load(AT_POINT(of->work.coefficients, i)->inverse_length);
    const fh_wide_symmetric matrix = {across,      fh_splat(0), across,
                                      fh_splat(0), fh_splat(0), across};
    return (links){
        fh_plus_outer(matrix, fh_where(is_taut, own.gain - across), own.direction),
        fh_scaled3(fh_choose(is_taut, own.trial, own.least) - fh_max(own.least, own.evaluated),
                   own.direction)};
}

FH_INLINE links links_after(const links *low, const links *high) {
    const fh_wide_symmetric *a = &low->matrix, *b = &high->matrix;
    return (links){{fh_lanes_after(a->xx, b->xx), fh_lanes_after(a->yx, b->yx),
                    fh_lanes_after(a->yy, b->yy), fh_lanes_after(a->zx, b->zx),
                    fh_lanes_after(a->zy, b->zy), fh_lanes_after(a->zz, b->zz)},
                   fh_after3(low->pull, high->pull)};
}

/* Adds the nodes' own terms: mass, drag, the surface and the seabed. An end's mass and force are in
 * its body's equation already. The slope of quadratic drag is twice the drag over the speed. */
FH_INLINE void add_nodes(const job *of, size_t i, fh_wide3 guess, fh_wide_symmetric *matrix,
                         fh_wide3 *load) {
    const coefficient_block *own = AT_POINT(of->work.coefficients, i);
    const force_block *at = AT_POINT(of->work.forces, i);
    const fh_wide numbers = node_numbers(i);
    const fh_mask is_inner = (numbers > 0) & (numbers < (double)(int64_t)of->work.segments);
    const fh_wide3 tangent = fh_load3(at->tangent, RUN);
    const fh_wide wet = fh_load(at->wet);
    fh_wide across = fh_where(is_inner, fh_load(own->dry_mass) + wet * fh_load(own->added_across));
    fh_wide along = fh_where(is_inner, fh_load(own->dry_mass) + wet * fh_load(own->added_along));
    *load = fh_plus3(*load, fh_minus3(fh_where3(is_inner, fh_load3(at->force, RUN)),
                                      by_direction(guess, tangent, across, along)));
    across += 2 * of->step.velocity_gain * fh_load(at->resist_across);
    along += 2 * of->step.velocity_gain * fh_load(at->resist_along);
    *matrix = fh_plus_outer(fh_plus_identity(*matrix, across), along - across, tangent);
    matrix->zz += of->step.position_gain * fh_load(at->afloat);
    const contact_block *feet = AT_POINT(of->work.contacts, i);
    if (is_in_reach(feet)) {
        add_contact(feet, &of->step, tangent, of->work.has_friction, matrix, load);
    }
}

/* The rows and columns of the three further unknowns of bending. */
FH_INLINE void add_bending(const job *of, size_t i, fh_wide *to) {
    const coefficient_block *own = AT_POINT(of->work.coefficients, i);
    const coefficient_block *next = AT_POINT(of->work.coefficients, i + FH_LANES);
    const fh_wide before = fh_load(own->inverse_length);
    const fh_wide after = fh_lanes_after(before, fh_load(next->inverse_length));
    const fh_wide root = fh_sqrt(of->step.position_gain * fh_load(own->hinge));
    const fh_wide next_root =
        fh_sqrt(of->step.position_gain * fh_lanes_after(fh_load(own->hinge), fh_load(next->hinge)));
    EACH(row, 3) {
        EACH(column, 3) {
            const double same = row == column;
            to[OWN(3 + row, column)] = -same * root * (before + after);
            to[LINK(6, 3 + row, column)] = same * root * after;
            to[LINK(6, row, 3 + column)] = same * next_root * after;
            to[LINK(6, 3 + row, 3 + column)] = fh_splat(0);
        }
        EACH(column, row + 1) {
            to[OWN(3 + row, 3 + column)] = fh_splat(row == column ? -1 : 0);
        }
        to[LOAD(6, 3 + row)] = fh_splat(0);
    }
}

/* Adds the force and the mass of what is attached to its clumps. */
static void add_attachments(const job *of, int width) {
    const fh_state *velocity = &of->self->velocity;
    const placed_clump *const end = of->work.clumps + of->work.clump_count;
    for (const placed_clump *each = of->work.clumps; each < end; each++) {
        if (!each->is_attached) {
            continue;
        }
        const fh_attached *attached = &each->point.attached;
        const double *guess = fh_guess_of(&of->step, velocity) + each->node - 1;
        fh_wide *to = of->chain.nodes + each->node / FH_LANES * (size_t)NODE_SIZE(width);
        const size_t lane = each->node % FH_LANES;
        for (int row = 0; row < 3; row++) {
            const double *masses = attached->mass + 3 * row;
            to[LOAD(width, row)][lane] +=
                attached->force[row] -
                fh_dot(fh_vec3_from(masses), gather(guess, velocity->stride));
            for (int column = 0; column <= row; column++) {
                to[OWN(row, column)][lane] += masses[column];
            }
        }
    }
}

/* Adds how netting resists a node that presses on it. */
static void add_touch(void *user, const fh_touch *touch) {
    const job *of = user;
    const size_t node = touch->sphere + 1, size = (size_t)NODE_SIZE(of->work.bends ? 6 : 3);
    fh_wide *to = of->chain.nodes + node / FH_LANES * size;
    double matrix[9];
    fh_mat3_to(matrix, fh_touch_matrix(touch, &of->step));
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column <= row; column++) {
            to[OWN(row, column)][node % FH_LANES] += matrix[3 * row + column];
        }
    }
}

FH_INLINE void assemble(const job *of, int width) {
    const size_t count = of->work.segments;
    const fh_state *velocity = &of->self->velocity;
    node_reader guesses = {count > 1 ? fh_guess_of(&of->step, velocity) : NULL, velocity->stride,
                           count, fh_zero3()};
    links before = links_at(of, 0, width);
    fh_wide *to = of->chain.nodes;
    for (size_t i = 0; i <= count; i += FH_LANES, to += NODE_SIZE(width)) {
        const links next = i + FH_LANES <= count ? links_at(of, i + FH_LANES, width) : (links){0};
        const links after = links_after(&before, &next);
        const fh_wide_symmetric *a = &before.matrix, *b = &after.matrix;
        fh_wide_symmetric own = {a->xx + b->xx, a->yx + b->yx, a->yy + b->yy,
                                 a->zx + b->zx, a->zy + b->zy, a->zz + b->zz};
        fh_wide3 load = fh_minus3(after.pull, before.pull);
        add_nodes(of, i, read_nodes(&guesses, i, origin), &own, &load);

        const fh_wide entries[] = {own.xx, own.yx, own.yy, own.zx, own.zy, own.zz};
        const fh_wide link[] = {-b->xx, -b->yx, -b->yy, -b->zx, -b->zy, -b->zz};
        EACH(row, 3) {
            EACH(column, row + 1) {
                to[OWN(row, column)] = entries[OWN(row, column)];
                to[LINK(width, row, column)] = to[LINK(width, column, row)] =
                    link[OWN(row, column)];
            }
        }
        to[LOAD(width, 0)] = load.x;
        to[LOAD(width, 1)] = load.y;
        to[LOAD(width, 2)] = load.z;
        if (width > 3) {
            add_bending(of, i, to);
        }
        before = next;
    }
    if (of->work.has_attachments) {
        add_attachments(of, width);
    }
    if (of->work.barriers.touch_count > 0) {
        fh_recall_touches(&of->work.barriers, add_touch, (void *)of);
    }
}

/* The equations of the two ends, with the load as a last column. The unknowns that the integrator
 * sees come first: those of end A and then of B, each with its turn if it has one. Then come, with
 * bending, the further three of each. */
typedef double end_equations[END_UNKNOWNS][END_UNKNOWNS + 1];

enum { LOAD_COLUMN = END_UNKNOWNS };

FH_INLINE int count_seen(const job *of, int width) {
    return width > 3 && of->work.turns ? 12 : 6;
}

FH_INLINE int place_of(int end, int unknown, int seen) {
    return unknown < 3 ? seen / 2 * end + unknown : seen + 3 * end + unknown - 3;
}

FH_INLINE void spread_ends(const chain_ends *ends, int width, int seen, end_equations to) {
    EACH(row, width) {
        const int a = place_of(0, row, seen), b = place_of(1, row, seen);
        EACH(column, width) {
            const int entry = row > column ? OWN(row, column) : OWN(column, row);
            to[a][place_of(0, column, seen)] = ends->first[entry];
            to[b][place_of(1, column, seen)] = ends->last[entry];
            to[a][place_of(1, column, seen)] = ends->first[LINK(width, row, column)];
            to[b][place_of(0, column, seen)] = ends->first[LINK(width, column, row)];
        }
        to[a][LOAD_COLUMN] = ends->first[LOAD(width, row)];
        to[b][LOAD_COLUMN] = ends->last[LOAD(width, row)];
    }
}

/* The rows and columns of the clamps' turns. A turn d changes the bend at its end by d x clamp, and
 * the twist by its part along the strand. */
static void add_turns(const job *of, end_equations to) {
    const torsion *twisted = of->work.torsion;
    memset(to, 0, sizeof(end_equations));
    for (int end = 0; end < 2; end++) {
        const coefficient_block *own =
            AT_POINT(of->work.coefficients, (size_t)end * of->work.segments);
        const double root = sqrt(of->step.position_gain * *own->hinge);
        double bending[9];
        fh_mat3_to(bending, fh_skew(fh_scaled(-root, gather(own->clamp, RUN))));
        for (int i = 0; i < 9; i++) {
            const int bend = place_of(end, 3 + i / 3, 12), turn = 6 * end + 3 + i % 3;
            to[bend][turn] = to[turn][bend] = bending[i];
        }
        for (int far = 0; twisted && far < 2; far++) {
            double twisting[9];
            fh_mat3_to(twisting, fh_outer(twisted->by_turn[end], twisted->by_turn[far]));
            for (int i = 0; i < 9; i++) {
                to[6 * end + 3 + i / 3][6 * far + 3 + i % 3] =
                    of->step.position_gain * twisted->stiffness * twisting[i];
            }
        }
    }
}

/* Forms the system and reduces it to the ends. With bending, their further unknowns are eliminated
 * too, and the rows that give them back are kept after the factors. */
FH_INLINE void eliminate(const job *of, int width, fh_condensate *into) {
    assemble(of, width);
    if (into->is_joined && of->work.junction_count > 0) {
        if (of->work.turns) {
            add_turns(of, (void *)of->work.end_rows);
        }
        FH_SIMD_NAME(fh_strand_eliminate_to_junctions)(of->self->work, into);
        return;
    }
    if (!into->is_joined && width == 3) {
        reduce_chain(&of->chain, width, NULL);
        return;
    }
    chain_ends ends;
    reduce_chain(&of->chain, width, &ends);
    const int seen = count_seen(of, width);
    double(*rows)[END_UNKNOWNS + 1] = (void *)of->work.end_rows;
    if (seen > 6) {
        add_turns(of, rows);
    }
    spread_ends(&ends, width, seen, rows);
    for (int k = seen + 2 * (width - 3) - 1; k >= seen; k--) {
        const double inverse = 1 / rows[k][k];
        for (int row = 0; row < k; row++) {
            const double ratio = rows[row][k] * inverse;
            for (int column = 0; column < k; column++) {
                rows[row][column] -= ratio * rows[k][column];
            }
            rows[row][LOAD_COLUMN] -= ratio * rows[k][LOAD_COLUMN];
        }
    }
    for (int row = 0; row < seen; row++) {
        for (int column = 0; column < seen; column++) {
            into->matrix[seen * row + column] = rows[row][column];
        }
        into->load[row] = rows[row][LOAD_COLUMN];
    }
}

FH_INLINE void substitute(const job *of, int width, const double *changes) {
    const int seen = count_seen(of, width);
    double known[END_UNKNOWNS], ends[2][MOST_WIDTH];
    memcpy(known, changes, (size_t)seen * sizeof(double));
    const double(*rows)[END_UNKNOWNS + 1] = (const void *)of->work.end_rows;
    for (int k = seen; k < seen + 2 * (width - 3); k++) {
        double rest = rows[k][LOAD_COLUMN];
        for (int column = 0; column < k; column++) {
            rest -= rows[k][column] * known[column];
        }
        known[k] = rest / rows[k][k];
    }
    EACH(i, width) {
        ends[0][i] = known[place_of(0, i, seen)];
        ends[1][i] = known[place_of(1, i, seen)];
    }
    substitute_chain(&of->chain, width, ends[0], ends[1]);
}

FH_INLINE fh_wide3 change_at(const job *of, size_t i, int width) {
    const fh_wide *at = of->chain.unknowns + i / FH_LANES * (size_t)width;
    return (fh_wide3){at[0], at[1], at[2]};
}

/* Finds the tensions and supports that the solution gives, and revises the assumptions that it
 * contradicts. Gives whether there were any. */
FH_INLINE bool revise(const job *of, int width, fh_condensate *into) {
    const fh_wide floor = fh_splat(negligible_weight * of->work.least_force);
    const double position_gain = of->step.position_gain;
    fh_mask crosses = floor < 0;
    bool is_revised = false;
    fh_wide left_out = fh_splat(0);
    fh_wide3 last_change = change_at(of, 0, width), last_velocity = fh_zero3();
    for (size_t i = 0; i <= of->work.segments; i += FH_LANES) {
        force_block *at = AT_POINT(of->work.forces, i);
        const segments own = segments_at(of, i, width);
        const fh_wide3 change = change_at(of, i, width);
        const fh_wide3 parting = fh_minus3(change, fh_before3(last_change, change));
        const fh_wide opening = fh_dot3(parting, own.direction);
        const fh_wide excess = own.trial + own.gain * opening - own.least;
        const fh_wide assumed = fh_load(at->assumed);
        const fh_wide negligible = floor + negligible_tension * fh_abs(known_tension(of, i));
        const fh_mask is_wrong = fh_choose(assumed > 0, -excess, excess) > negligible;
        fh_store(at->assumed, fh_choose(is_wrong, excess, assumed));
        fh_store(of->keeping + i, own.least + fh_max(excess, fh_splat(0)));
        crosses |= is_wrong;
        if (of->work.has_law) {
            fh_store(run_of(&of->work, RUN_OPENING) + i, opening);
        }

        /* The solution turns the segment a little, which lengthens it to second order and turns
         * some of its nodes' velocity apart into its direction. */
        const fh_wide3 velocity = fh_load3(at->velocity, RUN);
        const fh_wide3 across = fh_plus_scaled3(parting, -opening, own.direction);
        const fh_wide square = fh_dot3(across, across);
        const fh_wide sweep =
            fh_dot3(across, fh_minus3(velocity, fh_before3(last_velocity, velocity)));
        const fh_wide error =
            position_gain * fh_load(AT_POINT(of->work.coefficients, i)->inverse_length) *
            ((own.gain - position_gain / 2 * own.stiffness) * square + own.damping * sweep);
        left_out = fh_max(left_out, fh_min(fh_abs(error), excess + fh_abs(error)));
        last_change = change;
        last_velocity = velocity;

        contact_block *feet = AT_POINT(of->work.contacts, i);
        double *supports = of->keeping + kept_run(&of->work) + i;
        if (of->work.has_friction) {
            const fh_state shear = shear_from(&of->self->shear, i);
            is_revised |= revise_contact(feet, &of->step, change, negligible, supports, &shear);
        } else {
            is_revised |= revise_contact(feet, &of->step, change, negligible, supports, NULL);
        }
    }
    into->force_change = fh_largest(left_out);
    return is_revised || fh_any(crosses);
}

FH_INLINE void write_rates(const job *of, int width) {
    const fh_state velocity = of->self->velocity;
    const size_t count = of->work.segments;
    for (size_t i = 0; i + 1 < count; i += FH_LANES) {
        write_nodes(velocity.rate, velocity.stride, count, i, change_at(of, i, width),
                    change_at(of, i + FH_LANES, width));
        fh_store3(velocity.rate + i, velocity.stride,
                  fh_plus3(fh_load3(velocity.rate + i, velocity.stride),
                           fh_load3(fh_guess_of(&of->step, &velocity) + i, velocity.stride)));
    }
}

/* These two are not inlined, so that the long code of each width stands once. */
__attribute__((noinline)) static void eliminate_plain(const job *of, fh_condensate *into) {
    eliminate(of, 3, into);
}

__attribute__((noinline)) static void eliminate_bending(const job *of, fh_condensate *into) {
    eliminate(of, 6, into);
}

FH_INLINE bool expand(const job *of, int width, const double *changes, fh_condensate *into) {
    if (into->is_joined && of->work.junction_count > 0) {
        FH_SIMD_NAME(fh_strand_substitute_from_junctions)(of->self->work, changes);
    } else {
        substitute(of, width, changes);
    }
    const bool is_revised = revise(of, width, into);
    write_rates(of, width);
    if (is_revised) {
        (width > 3 ? eliminate_bending : eliminate_plain)(of, into);
    }
    return !is_revised;
}

__attribute__((noinline)) static bool expand_plain(const job *of, const double *changes,
                                                   fh_condensate *into) {
    return expand(of, 3, changes, into);
}

__attribute__((noinline)) static bool expand_bending(const job *of, const double *changes,
                                                     fh_condensate *into) {
    return expand(of, 6, changes, into);
}

/* A strand that is joined to no body is solved at once. A short one then needs no factors of its
 * own, so many strands in turn use the same few kilobytes of the stack, which stay in the cache. */
FH_INLINE void condense(fh_strand *self, const fh_implicit_step *step, fh_condensate *into,
                        int width) {
    enum { SHARED_SIZE = 6144, MOST_ROUNDS = 16 };
    _Alignas(64) double shared[SHARED_SIZE];
    job own = job_of(self, step, into, width);
    if (!into->is_joined && own.work.reduction_size <= SHARED_SIZE) {
        own.chain = reduction_in(shared, own.work.segments, width);
    }
    make_assumptions(&own, width);
    (width > 3 ? eliminate_bending : eliminate_plain)(&own, into);
    self->work->is_settled = false;
    for (int round = 0; !into->is_joined && !self->work->is_settled && round < MOST_ROUNDS;
         round++) {
        self->work->is_settled = (width > 3 ? expand_bending : expand_plain)(&own, origin, into);
    }
}

condense_loop FH_SIMD_NAME(fh_strand_condense_loop);
expand_loop FH_SIMD_NAME(fh_strand_expand_loop);

void FH_SIMD_NAME(fh_strand_condense_loop)(fh_strand *self, const fh_implicit_step *step,
                                           fh_condensate *into) {
    if (self->work->bends) {
        condense(self, step, into, 6);
    } else {
        condense(self, step, into, 3);
    }
}

bool FH_SIMD_NAME(fh_strand_expand_loop)(fh_strand *self, const fh_implicit_step *step,
                                         const double *changes, fh_condensate *into) {
    if (!into->is_joined) {
        return self->work->is_settled;
    }
    const job own = job_of(self, step, into, self->work->bends ? 6 : 3);
    return (self->work->bends ? expand_bending : expand_plain)(&own, changes, into);
}
