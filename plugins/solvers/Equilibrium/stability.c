/* Whether the equilibrium is stable, judged by the stiffness.
 *
 * A disturbance is taken through a linearised implicit step from rest again and again (inverse
 * iteration). That multiplies a mode with the acceleration k x by shift^2 / (shift^2 - k), which is
 * over 1 only for an unstable one, and most for a shift just above its rate of growth. So a ladder
 * of shifts is tried, from the top. The system is then pushed along the mode, and searched on from
 * there.
 */
#include "problem.h"

/* The ladder, in 1/s. Its foot is a motion that takes three hours to grow e-fold. */
static const double top_shift = 100;
enum { RUNGS = 21, ROUNDS = 30 };

static const double least_growth = 1.1;

/* A mode that still changes its shape oscillates, and its damping is not known here. */
static const double most_change = 0.02;

/* Of the push, in the unknowns' scales. If the search then ends within twice that, the direction is
 * free and not unstable: the growth that was seen was the error of the finite differences. */
static const double push = 0.05;

/* The disturbance is `last_move`, and is scaled to a largest move of 1 scale. Gives by how much it
 * grew, or 0 if it changed its shape. */
static double disturb(const problem *of) {
    for (size_t u = 0; u < of->searched; u++) {
        of->moves[u] = restraint_of(&of->unknowns[u]) * of->unknowns[u].last_move;
    }
    fh_lu_solve(of->lu, of->moves);
    double growth = 0, change = 0;
    for (size_t u = 0; u < of->searched; u++) {
        growth = fmax(growth, fabs(of->moves[u]) / of->unknowns[u].scale);
    }
    for (size_t u = 0; u < of->searched && growth > 0; u++) {
        unknown *each = &of->unknowns[u];
        change = fmax(change, fabs(of->moves[u] / growth - each->last_move) / each->scale);
        each->last_move = of->moves[u] / growth;
    }
    return change < most_change ? growth : 0;
}

static bool is_disturbed(const problem *of, const unknown *each) {
    return takes_part(of, each) && (each->kind == FH_STATE_ROLE_BODY || is_angle(each) ||
                                    (each->kind == 0 && each->row != each->state));
}

/* Leaves the mode in `last_move`, and gives the shift that found it; or 0 if there is none. */
static fh_status find_unstable_mode(problem *of, double *found) {
    *found = 0;
    for (int rung = 0; rung < RUNGS && *found == 0; rung++) {
        const double shift = ldexp(top_shift, -rung);
        for (size_t u = 0; u < of->searched; u++) {
            unknown *each = &of->unknowns[u];
            each->shift = shift;
            each->last_move = is_disturbed(of, each) ? each->scale * sin((double)u + 1) : 0;
        }
        const fh_status status = factor_restrained(of);
        if (status == FH_FAIL) {
            return status;
        }
        double growth = 0;
        for (size_t round = 0; status == FH_OK && round < ROUNDS; round++) {
            growth = disturb(of);
        }
        *found = growth > least_growth ? shift : 0;
    }
    return FH_OK;
}

/* The unknown that has moved furthest from where it was kept, and how far in its scales. */
static const unknown *furthest_moved(const problem *of, double *distance) {
    const unknown *found = NULL;
    *distance = 0;
    for (const unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        const double own = fabs(of->system->states[each->state] - each->kept) / each->scale;
        if (own >= *distance && is_disturbed(of, each)) {
            *distance = own;
            found = each;
        }
    }
    return found;
}

/* Linearises where the states are, and leaves them there. */
static fh_status look_for_instability(problem *of, double *shift) {
    FH_TRY(linearise(of));
    FH_TRY(find_unstable_mode(of, shift));
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        if (each->is_relaxing) {
            (void)each->relaxation.measure(each->object);
            (void)each->relaxation.advance(each->object, 0);
        }
    }
    return FH_OK;
}

fh_status find_stable_state(problem *of, const unknown **unstable) {
    size_t bodies = 0;
    for (const unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        bodies += is_disturbed(of, each);
    }
    *unstable = NULL;
    for (size_t attempt = 0; attempt < bodies + 2 && bodies > 0; attempt++) {
        double shift, distance, excess;
        FH_TRY(look_for_instability(of, &shift));
        if (shift == 0) {
            *unstable = NULL;
            return FH_OK;
        }
        for (unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
            each->kept = of->system->states[each->state];
            of->system->states[each->state] += push * each->last_move;
        }
        *unstable = furthest_moved(of, &distance);
        FH_TRY(search_on(of, shift));
        const unknown *worst;
        FH_TRY(judge(of, &worst, &excess));
        if (excess > 1 || of->runaway) {
            return FH_OK;
        }
        (void)furthest_moved(of, &distance);
        if (distance < 2 * push) {
            for (const unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
                of->system->states[each->state] =
                    distance > push / 2 ? each->kept : of->system->states[each->state];
            }
            *unstable = NULL;
            return search_on(of, 0);
        }
    }
    return FH_OK;
}

/* The way down in the axes of a body whose attitude w, x, y, z was, or is, in these four unknowns.
 */
static fh_vec3 way_down(const problem *of, const unknown *attitude, bool at_first) {
    double values[4];
    for (size_t c = 0; c < 4; c++) {
        values[c] = at_first ? attitude[c].origin : of->system->states[attitude[c].state];
    }
    return fh_rotation_of(fh_quat_from(values)).z;
}

void warn_of_overturned(const problem *of) {
    /* A spar that lies down on the water has turned just a quarter, and is no surprise. */
    static const double least_cosine = -0.2;
    for (const unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        if (each->kind == FH_STATE_ROLE_ROTATION && each->component == 0 &&
            fh_dot(way_down(of, each, true), way_down(of, each, false)) < least_cosine) {
            fh_warn(each->owner->object,
                    "[overturned] its stable equilibrium is upside down from how it started; check "
                    "its centre of mass, its stability and where it is held");
        }
    }
}
