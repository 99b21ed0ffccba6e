/* <Equilibrium/>: moves the whole system to static equilibrium before the run. */
#include "problem.h"

#include <fhsim/ext/analysis.h>
#include <internal/softness.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The lines already hang between their ends, so the search need not begin at its softest. */
static const double first_softness = 1e-2;

typedef struct equilibrium {
    double tolerance;
    size_t most_iterations;
    const char *held;
} equilibrium;

typedef struct phrase {
    char text[400];
} phrase;

/* Such as "the acceleration of buoy.Pos[2] is 9.81". */
static phrase describe_rate(const unknown *of) {
    const fh_field *field = of->port->field;
    char item[32] = "", component[32] = "";
    if (field->flags & FH_REPEATED) {
        snprintf(item, sizeof item, "_%zu", of->item);
    }
    if (of->port->width > 1) {
        snprintf(component, sizeof component, "[%zu]", of->component);
    }
    const bool is_rate = of->row == of->state;
    phrase made;
    snprintf(made.text, sizeof made.text, "the %s of %.100s.%.100s%s%s is %.3g%s",
             is_rate ? "rate" : "acceleration", of->owner->object->name, field->name, item,
             component, of->rate,
             !is_length(of) ? ""
             : is_rate      ? " m/s"
                            : " m/s^2");
    return made;
}

static fh_status refuse(const problem *of, const unknown *worst) {
    const char *name = worst->owner->object->name;
    return fh_fail(
        of->context,
        "found no static equilibrium in %zu iterations. '%s' is furthest from it: %s. "
        "%s, or leave it as it is with Hold=\"%s\"",
        of->iterations, name, describe_rate(worst).text,
        of->runaway ? "It moves off without end: check its weight, its buoyancy and what holds it"
                    : "Check that it can be at rest, start it nearer to there, raise MaxIterations",
        name);
}

static fh_status check_result(problem *of) {
    const unknown *worst;
    double excess;
    FH_TRY(judge(of, &worst, &excess));
    if (excess > 1 || of->runaway) {
        return refuse(of, of->runaway ? of->runaway : worst);
    }
    return FH_OK;
}

static void report(const problem *of) {
    if (of->count == 0) {
        fh_info(of->context, "there are no states to bring to equilibrium");
        return;
    }
    const unknown *worst = of->unknowns;
    for (const unknown *each = of->unknowns; each < of->unknowns + of->count; each++) {
        worst = fabs(each->rate) > fabs(worst->rate) ? each : worst;
    }
    char placed[64] = "";
    if (of->placed > 0) {
        snprintf(placed, sizeof placed, ", with %zu %s placed", of->placed,
                 of->placed == 1 ? "body" : "bodies");
    }
    fh_info(of->context, "in equilibrium after %zu iteration%s%s; the largest residual: %s",
            of->iterations, of->iterations == 1 ? "" : "s", placed, describe_rate(worst).text);
}

static fh_status review(const problem *of) {
    report(of);
    warn_of_overturned(of);
    FH_TRY(fh_evaluate(of->context, fh_time(of->context), FH_INPUTS));
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        if (each->statics.review) {
            FH_TRY(each->statics.review(each->object));
        }
    }
    return FH_OK;
}

static fh_status begin(problem *of, fh_relaxation_stage stage) {
    FH_TRY(begin_relaxing(of));
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        of->has_soft_mesh |= is_softened(each);
        of->is_soft |= each->is_relaxing || is_softened(each);
    }
    of->how =
        (fh_relaxation_step){.size = sizeof of->how, .softness = first_softness, .stage = stage};
    if (!of->is_soft) {
        of->how =
            (fh_relaxation_step){sizeof of->how, FH_LEAST_SOFTNESS, FH_STAGE_FRICTION, {0}, 0};
    } else if (of->needs_laying && stage == FH_STAGE_SLIDING) {
        of->how.stage = FH_STAGE_LAYING;
    }
    return FH_OK;
}

/* The Jacobian's pattern is that of the linearised objects. */
static fh_status set_up(problem *of) {
    const char *too_dense = NULL;
    FH_TRY(place_bodies(of));
    FH_TRY(find_downstream(of));
    FH_TRY(begin(of, FH_STAGE_SLIDING));
    FH_TRY(linearise_parts(of));
    FH_TRY(fh_system_jacobian_try_create(of->context, &of->jacobian, &too_dense));
    if (too_dense) {
        return fh_fail(of->context,
                       "'%s' couples too many states for a Jacobian; have its plugin declare its "
                       "sparsity with <fhsim/ext/jacobian.h>",
                       too_dense);
    }
    FH_TRY(hold_pure_integrators(of));
    FH_TRY(list_unknowns(of));
    return make_equations(of);
}

/* Where only friction holds something, it slides off without end while it is being laid. Then all
 * is taken to have been laid as it starts. */
static fh_status search_once(problem *of) {
    if (has_unsettled_mesh(of)) {
        end_relaxing(of);
        FH_TRY(let_settle(of));
        FH_TRY(begin(of, FH_STAGE_SLIDING));
    }
    FH_TRY(search_from_start(of));
    if (of->runaway && of->how.stage != FH_STAGE_FRICTION) {
        of->runaway = NULL;
        for (const unknown *each = of->unknowns; each < of->unknowns + of->count; each++) {
            of->system->states[each->state] = each->origin;
        }
        end_relaxing(of);
        FH_TRY(begin(of, FH_STAGE_FRICTION));
        FH_TRY(search_from_start(of));
    }
    return FH_OK;
}

static fh_status begin_anew(problem *of) {
    end_relaxing(of);
    return begin(of, FH_STAGE_SLIDING);
}

static bool is_to_repeat(const problem *of) {
    bool repeats = false;
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        repeats |=
            each->is_relaxing && each->relaxation.repeats && each->relaxation.repeats(each->object);
    }
    return repeats;
}

/* Searches until no object asks for another search, as a line does whose mesh has proved poor. */
static fh_status search_to_conclusion(problem *of) {
    enum { MOST_SEARCHES = 3 };
    for (int count = 1;; count++) {
        const unknown *worst;
        double excess;
        FH_TRY(search_once(of));
        FH_TRY(judge(of, &worst, &excess));
        if (count == MOST_SEARCHES || excess > 1 || of->runaway || !is_to_repeat(of)) {
            break;
        }
        FH_TRY(begin_anew(of));
    }
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        if (each->is_relaxing && each->relaxation.conclude) {
            FH_TRY(each->relaxation.conclude(each->object, !of->keeps_stations));
        }
    }
    return check_result(of);
}

static bool has_stations_to_keep(const problem *of) {
    bool adjusts = false, has_floater = false;
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        adjusts |=
            each->is_relaxing && each->relaxation.adjusts && each->relaxation.adjusts(each->object);
    }
    for (const unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        has_floater |= each->is_station;
    }
    return adjusts && has_floater;
}

static fh_status search_mechanics(problem *of) {
    of->keeps_stations = has_stations_to_keep(of);
    if (of->keeps_stations) {
        FH_TRY(search_to_conclusion(of));
        of->keeps_stations = false;
        FH_TRY(begin_anew(of));
    }
    FH_TRY(search_to_conclusion(of));
    const unknown *unstable;
    FH_TRY(find_stable_state(of, &unstable));
    if (unstable) {
        const char *name = unstable->owner->object->name;
        return fh_fail(of->context,
                       "the equilibrium that it found is unstable: '%s' would move away from it at "
                       "the least push, and no stable one lies that way. Check its centre of mass "
                       "and where it is held, or leave it as it is with Hold=\"%s\"",
                       name, name);
    }
    FH_TRY(tighten_locks(of));
    return check_result(of);
}

/* States that feed nothing back, such as a filter's of a tension, follow once the rest is known. */
static fh_status search_downstream(problem *of) {
    end_relaxing(of);
    of->solves_downstream = true;
    for (const unknown *each = of->unknowns; each < of->unknowns + of->searched; each++) {
        if (each->owner->is_downstream) {
            FH_TRY(search_from_start(of));
            return check_result(of);
        }
    }
    return FH_OK;
}

static fh_status solve(problem *of) {
    FH_TRY(set_motion(of));
    FH_TRY(set_up(of));
    FH_TRY(search_mechanics(of));
    return search_downstream(of);
}

static void release(problem *of) {
    fh_lu_destroy(of->lu);
    fh_system_jacobian_destroy(of->jacobian);
    void *const blocks[] = {of->parts, of->unknowns, of->unknown_of, of->is_settled,
                            of->zeros, of->pattern,  of->moves};
    for (size_t i = 0; i < FH_LENGTH(blocks); i++) {
        free(blocks[i]);
    }
}

/* It checks the names even when the search is left out, as by --check. */
static fh_status prepare(fh_context *context) {
    return hold_named(&(problem){.context = context}, ((const equilibrium *)context->self)->held);
}

/* Nothing is kept from one run to the next, so each finds the same bits. */
static fh_status solve_holding(fh_context *context, const fh_context *held, fh_callback look,
                               fh_context *observer) {
    const equilibrium *self = context->self;
    problem whole = {.context = context,
                     .system = fh_system_of(context),
                     .outline = fh_outline_of(context),
                     .tolerance = self->tolerance,
                     .most_iterations = self->most_iterations};
    fh_status status = whole.outline ? find_parts(&whole) : FH_FAIL;
    if (status == FH_OK) {
        status = hold_named(&whole, self->held);
    }
    if (status == FH_OK) {
        for (part *each = whole.parts; each < whole.parts + whole.part_count; each++) {
            each->is_held |= each->object == held;
        }
        status = solve(&whole);
        if (status == FH_OK) {
            status = look ? look(observer) : review(&whole);
        }
        end_relaxing(&whole);
        release_motion(&whole);
    }
    release(&whole);
    return status;
}

static fh_status initialize(fh_context *context) {
    return solve_holding(context, NULL, NULL, NULL);
}

static const fh_solve_again again = {sizeof again, solve_holding};
static const fh_extension extensions[] = {{FH_SOLVE_AGAIN, &again}};

static const fh_field fields[] = {
    FH_REAL(equilibrium, tolerance, "Tolerance", "m/s^2",
            "The largest acceleration that may remain at static equilibrium; for other states, the "
            "largest rate of change",
            .default_value = "1e-6", .range = "> 0"),
    FH_COUNT(
        equilibrium, most_iterations, "MaxIterations",
        "The greatest number of iterations, after which the search for static equilibrium fails",
        .default_value = "2000", .range = ">= 1"),
    FH_TEXT(equilibrium, held, "Hold",
            "The objects that keep their initial states, with commas between their names; none if "
            "absent",
            .flags = FH_OPTIONAL),
};

static const fh_type type = {
    FH_TYPE(FH_SOLVER, equilibrium, fields),
    .help =
        "Moves the whole system to static equilibrium at the start, in current and without waves",
    .prepare = prepare,
    .initialize = initialize,
    FH_EXTENSIONS(extensions),
};
FH_PLUGIN(&type)
