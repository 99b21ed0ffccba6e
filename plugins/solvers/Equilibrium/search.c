/* Newton's method, while the softness of the lines and contacts falls to nothing.
 *
 * Each unknown has a trust radius. It is held within that by a spring to where it stands, as in an
 * implicit step from rest (pseudo-transient continuation), which also makes free directions
 * regular. The radii grow while the system goes one way, and shrink when it turns back, as it does
 * over a kink such as the surface. A state with no declared role, such as a controller's, starts
 * with no limit. */
#include "problem.h"

#include <internal/clock.h>
#include <internal/softness.h>

static const double first_shift = 0.1; /* 1/s */
static const double smallest_shift = 1e-5;
static const double strongest_last_shift = 0.2;
static const double loosening = 4; /* Of the shift, in each iteration. */
static const double widening =
    1.5; /* Of a radius. It is slower than the halving, so that a cycle dies out. */
/* A buoy on slack rope can yet leap out of the water and creep back for ever. After so many turns
 * at one softness the search is taken to be in such a cycle, and the radii grow more slowly. */
enum { TURNS_OF_A_CYCLE = 30 };
static const double widening_in_a_cycle = 1.1;
static const double least_radius = 1e-12; /* In scales: the rounding of the states. */
static const double most_node_move =
    0.3; /* Of their spacing. With more, a ring passes through itself. */
static const double runaway_length = 1e7; /* m */

/* The softness from which lines that have been laid feel their friction. */
static const double friction_softness = 1e-4;

/* Wakes move in jumps as nodes pass behind each other, so they stay as they are from here on. */
static const double freezing_softness = 1e-7;

/* Within the tolerance it goes on for a few iterations, until it reaches this part of it. */
static const double final_aim = 1e-3;
enum {
    EXTRA_ITERATIONS = 6,
    MOST_IDLE_ITERATIONS = 15,
    USUAL_TIGHTENINGS = 6,
    MOST_TIGHTENINGS = 40
};

/* The square of a lock's frequency, in 1/s^2, and the limits of the shift that closes it. */
static const double lock_stiffness = 1e6;
static const double least_closing_shift = 1, most_closing_shift = 200;
enum { MOST_CLOSINGS = 50, MOST_LOCK_TIGHTENINGS = 8 };

/* In 1/s^2. An acceleration in a stiffer direction, as of a body with next to no inertia between
 * two clamps, tells only of a tiny gap. It restrains the body as that gap would at this stiffness.
 */
static const double rigid_stiffness = 1e8;

static const double seconds_between_reports = 2;

/* Tightens the springs until Newton's move is within every radius. An unknown that a stiff
 * neighbour drags along hardly heeds its own spring, so after a few tries the whole move is
 * shortened instead. */
static fh_status find_moves(problem *of, bool *is_restrained) {
    *is_restrained = false;
    for (int attempt = 0; attempt < MOST_TIGHTENINGS; attempt++) {
        const fh_status status = factor_restrained(of);
        if (status == FH_FAIL) {
            return status;
        }
        for (size_t u = 0; u < of->searched; u++) {
            of->moves[u] = takes_part(of, &of->unknowns[u]) ? of->unknowns[u].rate : 0;
        }
        if (status == FH_OK) {
            fh_lu_solve(of->lu, of->moves);
        }
        double furthest = 0;
        for (size_t u = 0; u < of->searched; u++) {
            unknown *each = &of->unknowns[u];
            const double over = status == FH_OK ? fabs(of->moves[u]) / each->radius : INFINITY;
            if (!(over <= 1)) {
                each->shift *= isfinite(over) ? fmax(2, 1.5 * sqrt(over)) : 10;
                furthest = isfinite(over) ? fmax(furthest, over) : INFINITY;
            }
        }
        if (furthest == 0) {
            return FH_OK;
        }
        *is_restrained = true;
        if (attempt >= USUAL_TIGHTENINGS && isfinite(furthest)) {
            for (size_t u = 0; u < of->searched; u++) {
                of->moves[u] /= furthest;
            }
            return FH_OK;
        }
    }
    return FH_RETRY;
}

/* A body that turns is coupled in all its degrees of freedom while it is out of equilibrium, and
 * would be sent far along one that is free. So its springs are no weaker than what is left of its
 * accelerations, as in Levenberg and Marquardt's method. */
static void restrain_turning_bodies(const problem *of) {
    const unknown *const end = of->unknowns + of->searched;
    for (part *each = of->parts; each < of->parts + of->part_count; each++) {
        each->least_shift = 0;
    }
    for (const unknown *each = of->unknowns; each < end; each++) {
        part *owner = each->owner;
        if (each->row != each->state &&
            (role_of(owner, FH_STATE_ROLE_ROTATION) || role_of(owner, FH_STATE_ROLE_ANGLE))) {
            const double left = fabs(each->rate) / fmax(each->stiffness / rigid_stiffness, 1);
            owner->least_shift = fmax(owner->least_shift, sqrt(left / each->radius));
        }
    }
    for (unknown *each = of->unknowns; each < end; each++) {
        each->shift = fmax(each->shift, each->owner->least_shift);
    }
}

/* Whether the last move overshot, and this one goes back on it and is not much shorter. */
static bool goes_back(const problem *of) {
    double agreement = 0, square = 0, last_square = 0, work = 0;
    for (size_t u = 0; u < of->searched; u++) {
        const unknown *each = &of->unknowns[u];
        const double move = of->moves[u] / each->scale, last = each->last_move / each->scale;
        agreement += move * last;
        work += each->rate / each->scale * last;
        square += move * move;
        last_square += last * last;
    }
    return agreement < 0 && work < 0 && 4 * square > last_square;
}

/* Gives the largest move, over its scale. `last_extent` is the same of the move before. */
static double adjust_radii(problem *of, double last_extent) {
    const bool shrinks = goes_back(of);
    of->turns += shrinks;
    double extent = 0;
    for (size_t u = 0; u < of->searched; u++) {
        unknown *each = &of->unknowns[u];
        const double move = of->moves[u];
        if (shrinks) {
            each->radius = each->scale * fmax(last_extent / 2, least_radius);
        } else if (each->radius < each->scale ||
                   (!is_angle(each) && 4 * fabs(move) > each->radius)) {
            each->radius *= of->turns < TURNS_OF_A_CYCLE ? widening : widening_in_a_cycle;
        }
        if (each->kind == FH_STATE_ROLE_NODES) {
            each->radius = fmin(each->radius, most_node_move * each->scale);
        }
        each->last_move = move;
        each->borne = restraint_of(each) * fabs(move);
        extent = fmax(extent, fabs(move) / each->scale);
        if (is_length(each) &&
            fabs(of->system->states[each->state] - each->origin) > runaway_length) {
            of->runaway = each;
        }
    }
    return extent;
}

static void loosen_springs(const problem *of, double least_shift) {
    for (unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        each->shift = fmax(each->shift / loosening, least_shift);
    }
}

static void harden(problem *of, double extent) {
    fh_relaxation_step *how = &of->how;
    how->softness = fh_next_softness(how->softness, extent);
    of->turns = 0;
    if (how->softness < LAID_SOFTNESS && how->stage != FH_STAGE_FRICTION) {
        how->softness = how->stage == FH_STAGE_LAYING ? friction_softness : how->softness;
        how->stage = FH_STAGE_FRICTION;
    }
}

/* Whether the largest rate is still a lock's. One of another load hardly falls in such short steps,
 * and is about what it was before the move. */
static bool is_closing(const problem *of, double rate, double last_rate) {
    if (rate < final_aim * of->tolerance) {
        return false;
    }
    const double least_fall = rate > of->closed_rate ? 0.95 : 0.5;
    return rate < least_fall * last_rate || rate > lock_stiffness / 100;
}

/* A body that turns leaves its tangent, which opens its joints by the square of the move. Their
 * stiff locks answer with loads that would swamp the next move. So steps from rest that are too
 * short for any other load close them first, which projects the bodies back onto their joints.
 * It leaves the system linearised. */
static fh_status close_locks(problem *of) {
    unknown *const end = of->unknowns + of->searched;
    for (unknown *each = of->unknowns; each < end; each++) {
        each->own_shift = each->shift;
        each->own_radius = each->radius;
        each->radius = each->kind ? fmax(each->radius, each->scale / 4) : each->radius;
    }

    /* Another load's rate r moves a body by r / shift^2, whose square must not load the locks with
     * as much. A longer step than need be closes those between unequal bodies too. */
    const double shift = fh_clamp(sqrt(sqrt(lock_stiffness * of->closed_rate)), least_closing_shift,
                                  most_closing_shift);
    double last = INFINITY;
    for (int round = 0;; round++) {
        FH_TRY(linearise(of));
        double largest = 0, extent;
        for (unknown *each = of->unknowns; each < end; each++) {
            each->shift = shift;
            largest = fmax(largest, each->kind ? fabs(each->rate) / each->scale : 0);
        }
        if (round == MOST_CLOSINGS || !is_closing(of, largest, last)) {
            of->closed_rate = fmin(largest, last);
            break;
        }
        last = largest;
        bool is_restrained, is_whole;
        restrain_turning_bodies(of);
        const fh_status status = find_moves(of, &is_restrained);
        if (status == FH_FAIL) {
            return status;
        }
        for (size_t u = 0; status == FH_RETRY && u < of->searched; u++) {
            of->moves[u] = 0;
        }
        FH_TRY(make_moves(of, &extent, &is_whole));
    }
    for (unknown *each = of->unknowns; each < end; each++) {
        each->shift = each->own_shift;
        each->radius = each->own_radius;
    }
    return FH_OK;
}

void report_progress(problem *of) {
    const double now = clock_seconds();
    if (now > of->next_report && of->next_report > 0) {
        double largest = 0;
        for (const unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
            largest = fmax(largest, fabs(each->rate));
        }
        fh_info(
            of->context,
            "[progress] iteration %zu of at most %zu, with accelerations of up to %.2g m/s^2 left",
            of->iterations, of->most_iterations, largest);
    }
    if (now > of->next_report) {
        of->next_report = now + seconds_between_reports;
    }
}

/* The end of a search. */
typedef struct finish {
    double least_excess;
    size_t idle_iterations; /* Since that was last halved. */
} finish;

/* Rounding drives a free direction on for ever, as a line that may swing about its anchor, and the
 * stretch of each move is then left as a residual. Stronger springs stop that. Where they do not
 * help, the search has stuck at a kink, and goes back to a softer model. */
static void watch_finish(problem *of, finish *self, double excess) {
    if (excess < self->least_excess / 2) {
        *self = (finish){excess, 0};
    } else if (++self->idle_iterations == MOST_IDLE_ITERATIONS) {
        *self = (finish){excess, 0};
        of->how.shift = fmax(10 * of->how.shift, 10 * smallest_shift);
        if (of->how.shift > strongest_last_shift) {
            *self = (finish){INFINITY, 0};
            of->how.shift = 0;
            of->how.softness = of->is_soft ? friction_softness : of->how.softness;
        }
    }
}

/* `least_iterations` are made even if the states are in equilibrium already. */
static fh_status iterate(problem *of, double least_shift, size_t least_iterations) {
    const size_t first = of->iterations;
    size_t last = of->most_iterations;
    double last_extent = 0;
    finish ending = {INFINITY, 0};
    of->how.shift = 0;
    of->closed_rate = INFINITY;
    for (unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        each->radius = each->kind ? each->scale : INFINITY;
        each->last_move = 0;
        each->shift = fmax(first_shift, least_shift);
    }
    while (of->iterations < last && !of->runaway) {
        of->iterations++;
        report_progress(of);
        if (of->how.softness > freezing_softness && !of->solves_downstream) {
            FH_TRY(renew_wakes(of));
        }
        bool is_restrained, is_whole;
        double inner;
        if (of->has_locks && !of->solves_downstream) {
            FH_TRY(close_locks(of));
        } else {
            FH_TRY(linearise(of));
        }
        restrain_turning_bodies(of);
        const fh_status status = find_moves(of, &is_restrained);
        if (status != FH_OK) {
            return status == FH_RETRY ? FH_OK : status;
        }
        FH_TRY(make_moves(of, &inner, &is_whole));
        const double outer = adjust_radii(of, last_extent);
        const double extent = fmax(inner, outer);
        least_shift /= outer < last_extent && !is_restrained ? 2 : 1;
        last_extent = outer;
        loosen_springs(of, fmax(fmax(least_shift, of->how.shift), smallest_shift));
        if (is_whole && outer < (is_restrained ? 0.2 : 1) * (of->has_soft_mesh ? 0.1 : 1)) {
            harden(of, extent);
        }
        if (of->how.stage == FH_STAGE_FRICTION && of->how.softness < LAID_SOFTNESS &&
            of->iterations >= first + least_iterations) {
            const unknown *worst;
            double excess;
            FH_TRY(judge(of, &worst, &excess));
            if (excess <= final_aim || (excess <= 1 && of->iterations >= last)) {
                return FH_OK;
            }
            if (excess > 1) {
                last = of->most_iterations;
                watch_finish(of, &ending, excess);
            } else if (last == of->most_iterations) {
                last = of->iterations + EXTRA_ITERATIONS;
            }
        }
    }
    return FH_OK;
}

fh_status search_from_start(problem *of) {
    return iterate(of, 0, 0);
}

fh_status search_on(problem *of, double least_shift) {
    return iterate(of, least_shift, EXTRA_ITERATIONS);
}

fh_status tighten_locks(problem *of) {
    for (int round = 0; of->has_locks && round < MOST_LOCK_TIGHTENINGS; round++) {
        bool has_changed = false;
        FH_TRY(fh_evaluate(of->context, fh_time(of->context), FH_INPUTS));
        for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
            has_changed |= each->statics.tighten && each->statics.tighten(each->object);
        }
        if (!has_changed) {
            break;
        }
        FH_TRY(search_on(of, 0));
    }
    return FH_OK;
}
