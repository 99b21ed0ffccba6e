/* Where a strand's nodes start, and what looks like a slip there. */
#include "statics.h"

#include <fhsim/numbers.h>
#include <internal/softness.h>

#include <stdlib.h>
#include <string.h>

/* Forces as parts of one node's load. The search stops at `exact`, or at the rounding error of the
 * positions. Slack that streams in a current without axial drag has no tension at all, and may be
 * reached only to within `near`. */
static const double exact = 1e-8;
static const double near = 1e-3;

/* The softness at which the strand counts as laid, and that from which friction then takes over. */
static const double laid_softness = 1e-7;
static const double friction_softness = 1e-4;

enum { MOST_ITERATIONS = 1500 };

/* To three digits, for a message. */
static fh_number_text rounded(double value) {
    const double unit = pow(10, 2 - floor(log10(fabs(value))));
    const double shown =
        unit < 1 ? round(value * unit) * round(1 / unit) : round(value * unit) / unit;
    return fh_show_number(isfinite(shown) ? shown : value);
}

/* Lays the free nodes on straight lines between the pinned ones, each at its share of the length.
 */
static void lay_straight(const fh_strand *self) {
    const strand_work *work = self->work;
    double *arcs = run_of(work, RUN_SCRATCH);
    arcs[0] = 0;
    for (size_t j = 1; j <= work->segments; j++) {
        arcs[j] = arcs[j - 1] + segment_length(work, j);
    }
    size_t from = 0;
    for (size_t to = 1; to <= work->segments; to++) {
        if (!work->statics->nodes[to].is_pinned) {
            continue;
        }
        const fh_vec3 start = node_position(self, from);
        const fh_vec3 chord = fh_minus(node_position(self, to), start);
        for (size_t j = from + 1; j < to; j++) {
            const double part = (arcs[j] - arcs[from]) / (arcs[to] - arcs[from]);
            scatter(self->position.value + j - 1, self->position.stride,
                    fh_plus(start, fh_scaled(part, chord)));
        }
        from = to;
    }
}

static bool has_its_length(const fh_strand *self) {
    const layout *own = self->work->layout;
    if (!own || !own->seeks_length) {
        return true;
    }
    const double tension = fh_length(fh_vec3_from(own->upper_end ? self->b.force : self->a.force));
    return fabs(tension - self->pretension) < 1e-6 * self->pretension;
}

/* The search of <fhsim/mechanics/relaxation.h>, for a strand whose ends stay where they are. */
static fh_status search(fh_context *context, bool is_rough) {
    const fh_strand *self = context->self;
    const strand_statics *statics = self->work->statics;
    const bool rubs = self->work->has_friction && isfinite(self->work->sea->depth);
    fh_relaxation_step how = {.size = sizeof how,
                              .softness = FH_FIRST_SOFTNESS,
                              .stage = rubs ? FH_STAGE_LAYING : FH_STAGE_FRICTION};
    FH_TRY(fh_strand_follow_inputs(context));
    lay_straight(self);
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        FH_TRY(fh_strand_linearise(context, &how));

        /* A straight column is in equilibrium under any load, so it must first be able to buckle.
         */
        const bool is_stable =
            !statics->is_unstable && (!self->work->bends || statics->compression_part == 1);
        if (how.stage != FH_STAGE_LAYING && is_stable && iteration > 0 && has_its_length(self) &&
            statics->residual <= exact * statics->load + statics->noise) {
            break;
        }
        const double extent = fh_strand_relaxation.measure(context);
        if (!isfinite(extent)) {
            break;
        }
        const double part = fmin(1, 1 / extent);
        if (fh_strand_relaxation.advance(context, part) && part == 1) {
            how.softness = fh_next_softness(how.softness, extent);
        }
        if (how.softness < laid_softness && is_rough) {
            return FH_OK;
        }
        if (how.softness < laid_softness && how.stage == FH_STAGE_LAYING) {
            how = (fh_relaxation_step){
                .size = sizeof how, .softness = friction_softness, .stage = FH_STAGE_FRICTION};
        }
    }
    if (!isfinite(statics->residual)) {
        return fh_fail(context, "the forces in it are not finite at the start; check PositionA, "
                                "PositionB and the parameters");
    }
    if (!is_rough && has_its_length(self) &&
        statics->residual > near * statics->load + statics->noise) {
        fh_warn(
            context,
            "[no-equilibrium] found no static equilibrium: up to %s N is left on a node, so the "
            "line will move at first; let it settle before using the results, or give it less "
            "slack or some drag along its length",
            rounded(statics->residual).text);
    }
    return FH_OK;
}

fh_status fh_strand_search(fh_context *context, bool keeps_given, bool is_rough) {
    fh_strand *self = context->self;
    torsion *twisted = self->work->torsion;
    if (twisted) {
        twisted->is_released = true;
    }
    fh_status status = fh_strand_begin_statics(context, keeps_given);
    if (status == FH_OK) {
        status = search(context, is_rough);
    }
    if (status == FH_OK && self->work->has_law_states) {
        status = fh_strand_find_forces(context); /* It brings them to rest after the last move. */
    }
    fh_strand_relaxation.end(context);
    if (twisted) {
        self->work->find_pulls(self);
        fh_strand_untwist(self);
        twisted->is_released = false;
    }
    return status;
}

/* The shape is that of the strand at rest, so meanwhile its velocities are read from zeros. */
fh_status fh_strand_hang(fh_context *context, bool keeps_given) {
    fh_strand *self = context->self;
    double *zeros = calloc(3 * self->work->run, sizeof(double));
    if (!zeros) {
        return fh_fail(context, "there is not enough memory to find the line's shape");
    }
    const fh_strand moving = *self;
    self->velocity.value = zeros;
    self->a.velocity = self->b.velocity = self->winches[0].speed = self->winches[1].speed = zeros;
    const fh_status status = fh_strand_lay_out(context, keeps_given);
    *self = moving;
    free(zeros);
    return status;
}

/* How far past the surface or the seabed an end may lie unremarked: a deck stands high, and a clump
 * sinks in. */
static const double allowed_above = 15;
static const double allowed_below = 0.25;

static fh_status check_end(fh_context *context, const fh_end *end, const char *name) {
    const fh_strand *self = context->self;
    double flow[3];
    double depth;
    FH_TRY(fh_sea_at(self->work->sea, context, end->position, flow, &depth));
    const double z = end->position[2];
    if (z < -allowed_above) {
        fh_warn(context,
                "[in-the-air] end %s is in the air, %s m above the surface; z points down, so a "
                "depth is positive",
                name, rounded(-z).text);
    } else if (z > depth + allowed_below) {
        fh_warn(context,
                "[under-the-seabed] end %s is %s m under the seabed, which pushes it up very hard; "
                "put it at z = %s, or change the Depth",
                name, rounded(z - depth).text, fh_show_number(depth).text);
    }
    return FH_OK;
}

fh_status fh_strand_initialize(fh_context *context) {
    const fh_strand *self = context->self;
    if (!self->own_sea) {
        FH_TRY(check_end(context, &self->a, "A"));
        FH_TRY(check_end(context, &self->b, "B"));
    }
    layout *own = self->work->layout;
    if (own) {
        own->needs_mesh = own->is_graded;
        own->seeks_length = has_pretension(self->work);
    }
    fh_strand_keep_given_law_states(context, false);
    FH_TRY(fh_strand_hang(context, true));
    fh_strand_keep_given_law_states(context, true);

    /* Bodies may have had no position yet, so a search of the whole system starts afresh. */
    if (own) {
        own->is_open = context->run->balancing;
        own->needs_mesh = own->is_graded && own->is_open;
    }
    return FH_OK;
}

/* Beyond this strain no mooring line holds, and an end or the length is likely wrong. */
static const double likely_slip = 0.5;

fh_status fh_strand_review(fh_context *context) {
    const fh_strand *self = context->self;
    const strand_work *work = self->work;
    FH_TRY(fh_strand_follow_inputs(context));
    const double distance =
        fh_length(fh_minus(fh_vec3_from(self->b.position), fh_vec3_from(self->a.position)));
    if (!self->own_sea && work->broken == 0 && distance > (1 + likely_slip) * work->paid_out) {
        fh_refuse(context,
                  "[starts-stretched] it is %s m long, but its ends start %s m apart; check its "
                  "length, and that the bodies at its ends have an initial Pos",
                  fh_show_number(work->paid_out).text, rounded(distance).text);
    }
    return FH_OK;
}
