/* Forms and factors the equations of one iteration towards a strand's equilibrium. */
#include "statics.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Of the chord in the differences that give the drag's derivatives, in the node's lengths. */
static const double chord_change = 1e-7;

/* While a strand is laid, its segments on the seabed stretch this part of what they should. They
 * are then laid unstretched, and slide against their friction when they get their true stiffness.
 */
static const double laid_yielding = 1e-3;

/* The softness at which a strand that bends may bear the Euler load of its whole length. The limit
 * rises as the softness falls, so that the longest buckle forms first. */
static const double softness_of_buckling = 1e-3;

/* A shape that needs less restraint than this is neutral and not unstable, as a bow is that may
 * turn about its chord. */
static const double neutral_restraint = 1e-5;

/* The most that drag or buckling calls for. */
static const double greatest_restraint = 1;

static double length_of(const strand_work *work, size_t node) {
    return *AT_POINT(work->coefficients, node)->length;
}

static double per_length(const strand_work *work, size_t segment) {
    return *AT_POINT(work->coefficients, segment)->inverse_length;
}

/* The true equations' largest force on a free node, from the evaluation in hand. */
static void judge(const strand_work *work) {
    strand_statics *self = work->statics;
    double stiffest = 0;
    self->residual = 0;
    for (size_t j = 1; j < work->segments; j++) {
        const coefficient_block *own = AT_POINT(work->coefficients, j);
        const double force = fh_length(gather(AT_POINT(work->forces, j)->force, RUN));
        if (!self->nodes[j].is_pinned && !(force <= self->residual)) {
            self->residual = isfinite(force) ? force : INFINITY;
        }
        const double stiffness =
            (*own->stiffness + 16 * *own->hinge * *own->inverse_length) * *own->inverse_length +
            *AT_POINT(work->contacts, j)->stiffness;
        stiffest = fmax(stiffest, stiffness * (fh_length(self->nodes[j].position) + *own->length));
    }
    self->noise = 8 * DBL_EPSILON * stiffest;
}

/* The greatest of the weight, the drag across, and the forces that bend it at a clamp or buckle it.
 */
static double size_of_load(const fh_strand *strand) {
    const strand_work *work = strand->work;
    const double count = (double)work->segments;
    const double speed = fh_length(fh_vec3_from(uniform_current(strand))) +
                         fh_length(fh_vec3_from(work->statics->how.velocity));
    double largest = 0;
    for (size_t j = 0; j <= work->segments; j++) {
        const coefficient_block *own = AT_POINT(work->coefficients, j);
        const double dry =
            (1 - *AT_POINT(work->forces, j)->wet) * *own->displaced * work->sea->gravity;
        largest =
            fmax(largest,
                 fabs(*own->weight) + dry + (*own->drag_across + *own->drag_along) * speed * speed -
                     *own->least_tension / (count * count * count) + 1e-12 * *own->stiffness);
    }
    return largest;
}

static resting_place place_of(const strand_work *work, size_t j) {
    const strand_statics *self = work->statics;
    const double length = length_of(work, j);
    const double softness = self->rounding / self->load;
    return (resting_place){.position = self->nodes[j].position,
                           .tangent = gather(AT_POINT(work->forces, j)->tangent, RUN),
                           .velocity = fh_vec3_from(self->how.velocity),
                           .barrier = self->rounding * length * fmin(1, sqrt(softness)),
                           .blur = softness * length,
                           .is_sliding = self->how.stage != FH_STAGE_FRICTION};
}

/* Gives the inner unknowns values that suit the shape. */
static void guess_forces(const strand_work *work) {
    const strand_statics *self = work->statics;
    for (size_t j = 0; j <= work->segments; j++) {
        static_node *at = &self->nodes[j];
        const resting_place place = place_of(work, j);
        fh_begin_resting(&at->foot, AT_POINT(work->contacts, j), &place,
                         place.barrier / self->load);
        at->yielding = 1;
        if (j == 0 || per_length(work, j) == 0) {
            continue;
        }
        const fh_vec3 span = span_before(at);
        const double stretch = fh_length(span) * per_length(work, j);
        at->strain = fmax(stretch - 1, 0);
        const double tension = *AT_POINT(work->coefficients, j)->stiffness * at->strain;
        at->pull =
            fh_scaled((self->rounding + tension) * per_length(work, j) / fmax(stretch, 1), span);
        at->reach = fh_scaled(1 / soft_size(self, at), at->pull);
    }
}

/* Leaves each segment's tension and stiffness at its `strain` in the runs. */
static void ask_materials(const strand_work *work) {
    for (size_t j = 1; j <= work->segments; j++) {
        const double stiffness = *AT_POINT(work->coefficients, j)->stiffness;
        const double strain = work->has_law ? work->statics->nodes[j].strain : 0;
        run_of(work, RUN_STRAIN)[j] = strain;
        run_of(work, RUN_STRAIN_RATE)[j] = 0;
        run_of(work, RUN_TENSION)[j] = stiffness * strain;
        run_of(work, RUN_STIFFNESS)[j] = stiffness;
    }
    fh_strand_apply_laws(work, true);
}

/* A segment that bends has the true pull `pull - compression span / length`. That is a rope under
 * the further tension `compression`, beside a spring that pushes. */
static void allow_compression(const strand_work *work, size_t j) {
    static_node *at = &work->statics->nodes[j];
    const double allowed =
        -*AT_POINT(work->coefficients, j)->least_tension * work->statics->compression_part;
    if (allowed != at->compression) {
        at->pull = fh_plus(at->pull, fh_scaled((allowed - at->compression) * per_length(work, j),
                                               span_before(at)));
        at->compression = allowed;
    }
}

static void linearise_segment(const strand_work *work, size_t j) {
    const strand_statics *self = work->statics;
    static_node *at = &self->nodes[j];
    if (per_length(work, j) == 0) {
        return;
    }
    allow_compression(work, j);

    /* The strain at which the material's tangent gives the rope's tension. */
    const double length = 1 / per_length(work, j);
    const double tension = fh_length(at->pull);
    const double slope = run_of(work, RUN_STIFFNESS)[j];
    const double unstrained = run_of(work, RUN_TENSION)[j] - slope * run_of(work, RUN_STRAIN)[j];
    at->strain = (tension - at->compression - unstrained) / (slope + at->compression);
    const double along = at->yielding * length / (slope + at->compression);

    /* The rope's length with no tension, and its further stretch for each newton. */
    const double least_strain =
        fh_strand_slack_strain(work, j) -
        at->compression / (*AT_POINT(work->coefficients, j)->stiffness + at->compression);
    const double relaxed = length * (1 + at->yielding * least_strain);
    double across = along;
    if (work->has_law && tension > 0 && at->strain > least_strain) {
        across = fh_clamp(at->yielding * length * (at->strain - least_strain) / tension,
                          1e-3 * along, 1e3 * along);
    }

    const double size = soft_size(self, at);
    const fh_vec3 direction = fh_direction(at->pull);
    const fh_mat3 give =
        fh_mat3_plus(fh_diagonal(across), along - across, fh_outer(direction, direction));
    at->stiffness = fh_inverse(fh_mat3_plus(give, relaxed, reach_slope(at, size)));
    at->model_span = fh_scaled(relaxed / size + across, at->pull);
    at->pull_change = fh_apply(at->stiffness, fh_minus(span_before(at), at->model_span));
}

static fh_vec3 probed_force(const strand_work *work, size_t j) {
    return gather(AT_POINT(work->forces, j)->force, RUN);
}

/* The stiffness of the surface. A node that would float is drawn to its waterline by the secant,
 * since the tangent is level on both sides of it. */
static double surface_stiffness(const strand_work *work, size_t j) {
    const coefficient_block *own = AT_POINT(work->coefficients, j);
    const force_block *at = AT_POINT(work->forces, j);
    if (*at->afloat > 0 || *own->weight >= 0 || isinf(*own->surface_reach)) {
        return *at->afloat;
    }
    const double lift = *own->weight + (1 - *at->wet) * *own->displaced * work->sea->gravity;
    return fabs(lift) / (fabs(*at->down) + *own->diameter);
}

/* Starts each node's equation with its weight and drag. Those depend on the chord between its
 * neighbours. While the strand is soft its tangents are shortened, which makes the drag nearly the
 * same in any direction. */
static void linearise_loads(fh_strand *strand) {
    const strand_work *work = strand->work;
    const strand_statics *self = work->statics;
    const double softness = self->how.softness;
    load_probe probe = {.chord_blur = fmin(1, 1e4 * softness),
                        .surface_blur = fmin(1, self->rounding / self->load),
                        .has_drag = self->how.stage != FH_STAGE_LAYING};
    memcpy(probe.velocity, self->how.velocity, sizeof probe.velocity);
    work->probe_loads(strand, &probe);
    for (size_t j = 0; j <= work->segments; j++) {
        static_node *at = &self->nodes[j];
        at->force = at->line_load = probed_force(work, j);
        at->own = at->before = at->after = fh_diagonal(0);
        at->own.z.z = surface_stiffness(work, j);
        at->far_before = at->far_after = 0;
    }
    for (size_t i = 0; i < work->clump_count; i++) {
        self->nodes[work->clumps[i].node].line_load = (fh_vec3){0, 0, 0};
    }
    for (size_t c = 0; c < 3; c++) {
        probe.chord_change[c] = chord_change;
        work->probe_loads(strand, &probe);
        probe.chord_change[c] = 0;
        const fh_vec3 axis = {c == 0, c == 1, c == 2};
        for (size_t j = 0; j <= work->segments; j++) {
            static_node *at = &self->nodes[j];
            const fh_mat3 slope = fh_outer(fh_minus(probed_force(work, j), at->force), axis);
            const double scale = 1 / (chord_change * length_of(work, j));
            const bool has_before = per_length(work, j) > 0,
                       has_after = per_length(work, j + 1) > 0;
            fh_mat3 *from = has_before ? &at->before : &at->own,
                    *to = has_after ? &at->after : &at->own;
            *from = fh_mat3_plus(*from, scale, slope);
            *to = fh_mat3_plus(*to, -scale, slope);
        }
    }
}

static void add_segment(const strand_work *work, size_t j) {
    const strand_statics *self = work->statics;
    static_node *at = &self->nodes[j], *before = at - 1;
    if (per_length(work, j) == 0) {
        return;
    }
    const double pushing = at->compression * per_length(work, j);
    const fh_vec3 pull =
        fh_minus(fh_plus(at->pull, at->pull_change), fh_scaled(pushing, span_before(at)));
    const fh_mat3 stiffness = fh_mat3_plus(at->stiffness, -pushing, fh_diagonal(1));
    before->force = fh_plus(before->force, pull);
    before->own = fh_mat3_plus(before->own, 1, stiffness);
    before->after = fh_mat3_plus(before->after, -1, stiffness);
    at->force = fh_minus(at->force, pull);
    at->own = fh_mat3_plus(at->own, 1, stiffness);
    at->before = fh_mat3_plus(at->before, -1, stiffness);
}

static void add_identity(fh_mat3 *to, double factor) {
    *to = fh_mat3_plus(*to, factor, fh_diagonal(1));
}

/* The hinge at node j, whose turn is a x[j-1] + b x[j] + c x[j+1] and its clamp's part. */
static void add_hinge(const strand_work *work, size_t j) {
    const coefficient_block *own = AT_POINT(work->coefficients, j);
    static_node *at = &work->statics->nodes[j];
    const double hinge = *own->hinge, a = per_length(work, j), c = per_length(work, j + 1),
                 b = -a - c;
    fh_vec3 turn = gather(own->clamp, RUN);
    turn = a > 0 ? fh_minus(turn, fh_scaled(a, span_before(at))) : turn;
    turn = c > 0 ? fh_plus(turn, fh_scaled(c, span_before(at + 1))) : turn;
    at->force = fh_minus(at->force, fh_scaled(hinge * b, turn));
    add_identity(&at->own, hinge * b * b);
    add_identity(&at->before, hinge * a * b);
    add_identity(&at->after, hinge * b * c);
    if (a > 0) {
        at[-1].force = fh_minus(at[-1].force, fh_scaled(hinge * a, turn));
        add_identity(&at[-1].own, hinge * a * a);
        add_identity(&at[-1].after, hinge * a * b);
        at[-1].far_after += hinge * a * c;
    }
    if (c > 0) {
        at[1].force = fh_minus(at[1].force, fh_scaled(hinge * c, turn));
        add_identity(&at[1].own, hinge * c * c);
        add_identity(&at[1].before, hinge * b * c);
        at[1].far_before += hinge * a * c;
    }
}

static void put_block(const band *to, size_t row, size_t column, fh_mat3 block) {
    fh_vec3_to(band_row(to, 3 * row) + 3 * column, block.x);
    fh_vec3_to(band_row(to, 3 * row + 1) + 3 * column, block.y);
    fh_vec3_to(band_row(to, 3 * row + 2) + 3 * column, block.z);
}

/* Pinned nodes keep a row of the identity, and their moves go to the right-hand side. */
static bool factor(const strand_work *work, double restraint, bool may_be_indefinite) {
    const strand_statics *self = work->statics;
    const band *matrix = &self->matrix;
    memset(matrix->values, 0, matrix->order * (2 * matrix->reach + 1) * sizeof(double));
    for (size_t j = 0; j <= work->segments; j++) {
        const static_node *at = &self->nodes[j];
        if (at->is_pinned) {
            put_block(matrix, j, j, fh_diagonal(1));
            continue;
        }
        const double holding =
            restraint * self->load / length_of(work, j) +
            self->how.shift * self->how.shift * *AT_POINT(work->coefficients, j)->dry_mass;
        put_block(matrix, j, j, fh_mat3_plus(at->own, holding, fh_diagonal(1)));
        put_block(matrix, j, j - 1, at->before);
        put_block(matrix, j, j + 1, at->after);
        for (size_t c = 0; work->bends && c < 3; c++) {
            double *entries = band_row(matrix, 3 * j + c) + 3 * j + c;
            entries[-6] = at->far_before;
            entries[6] = at->far_after;
        }
    }
    return factor_band(matrix, may_be_indefinite);
}

/* Where the matrix is not definite, Newton's method would make for an unstable equilibrium. Enough
 * restraint turns it away from there, given a push to start it. */
static fh_status factor_restrained(fh_context *context, const strand_work *work) {
    strand_statics *self = work->statics;
    self->is_unstable = false;
    const double usual = self->restraint;
    const bool is_gripped = work->has_friction && self->how.stage == FH_STAGE_FRICTION;
    while (!factor(work, self->restraint, false)) {
        /* Friction's dependence on the support can make a pivot negative in a stable shape. */
        if (is_gripped && self->restraint > greatest_restraint && factor(work, usual, true)) {
            self->restraint = usual;
            self->is_unstable = false;
            return FH_OK;
        }
        self->is_unstable = true;
        self->restraint = fmax(4 * self->restraint, 1e-9);
        if (!isfinite(self->restraint)) {
            return fh_fail(context,
                           "the forces in it are not finite at the start; check PositionA, "
                           "PositionB and the parameters");
        }
    }
    self->is_unstable &= self->restraint > neutral_restraint;
    for (size_t j = 1; self->is_unstable && work->bends && j < work->segments; j++) {
        const double push =
            1e-4 * self->restraint * self->load * sin(M_PI * (double)j / (double)work->segments);
        self->nodes[j].force =
            fh_plus(self->nodes[j].force, fh_scaled(push, (fh_vec3){0.6, 0.7, -0.4}));
    }
    return FH_OK;
}

/* It is done when the softness changes, so that each stage of the search has fixed equations. */
static void stiffen_laid_segments(const strand_work *work) {
    const strand_statics *self = work->statics;
    for (size_t j = 1; j <= work->segments; j++) {
        static_node *at = &self->nodes[j];
        const double weight = (*AT_POINT(work->coefficients, j - 1)->weight +
                               *AT_POINT(work->coefficients, j)->weight) /
                              2;
        const bool is_laid = self->how.stage == FH_STAGE_LAYING && work->has_friction &&
                             weight > 0 && at[-1].foot.support + at->foot.support > weight / 2;
        at->yielding = is_laid ? laid_yielding : 1;
    }
}

fh_status fh_strand_linearise(fh_context *context, const fh_relaxation_step *how) {
    fh_strand *strand = context->self;
    const strand_work *work = strand->work;
    strand_statics *self = work->statics;
    self->is_linear = false;
    FH_TRY(fh_strand_find_forces(context));
    for (size_t j = 0; j <= work->segments; j++) {
        self->nodes[j].position = node_position(strand, j);
    }
    judge(work);

    const bool is_new_stage = how->softness != self->how.softness || how->stage != self->how.stage;
    self->how = *how;
    if (strand->starts_sliding) {
        self->how.stage = FH_STAGE_SLIDING;
    }
    if (self->is_fresh) {
        self->load = size_of_load(strand);
    }
    self->rounding = how->softness * self->load * (double)work->segments;
    const double count = (double)work->segments;
    self->compression_part = fmin(1, softness_of_buckling / (how->softness * count * count));
    if (self->is_fresh) {
        guess_forces(work);
    } else if (is_new_stage) {
        stiffen_laid_segments(work);
    }
    self->is_fresh = false;

    ask_materials(work);
    for (size_t j = 0; j <= work->segments; j++) {
        const resting_place place = place_of(work, j);
        fh_linearise_resting(&self->nodes[j].foot, AT_POINT(work->contacts, j), &place);
        if (j > 0) {
            linearise_segment(work, j);
        }
    }
    linearise_loads(strand);
    for (size_t j = 0; j <= work->segments; j++) {
        static_node *at = &self->nodes[j];
        at->force = fh_plus(at->force, at->foot.force);
        at->own = fh_mat3_plus(at->own, 1, at->foot.stiffness);
        add_segment(work, j);
        if (work->bends) {
            add_hinge(work, j);
        }
    }
    FH_TRY(factor_restrained(context, work));
    if (work->torsion) {
        fh_strand_linearise_torsion(work);
    }
    self->answered[0] = NAN;
    self->is_linear = true;
    return FH_OK;
}
