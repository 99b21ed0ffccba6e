/* The first guess for bodies that were given no position. Each element between two connectors
 * counts as a spring of no length, weaker the further it reaches, so joints fall in proportion
 * along the straight way between the points that are known. */
#include "problem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SWEEPS = 2000 };
static const double near_enough = 1e-3; /* m */

typedef struct body {
    double *position; /* Null unless it is to be placed. */
    size_t axes;      /* A body that turns is taken for a floater, and stays at its depth. */
    double move[3];
    double pull[3];
    double weight;
} body;

typedef struct end {
    body *on;
    const double *position;
} end;

typedef struct spring {
    end ends[2];
    double weight;
} spring;

static body body_of(const part *owner) {
    const fh_state_role *role = role_of(owner, FH_STATE_ROLE_BODY);
    if (!role || owner->is_held || fh_is_set(owner->object, role->state, 0)) {
        return (body){0};
    }
    double *position = role->state->value + role->first_component;
    for (size_t c = 0; c < role->component_count; c++) {
        if (position[c] != 0) {
            return (body){0}; /* It has placed itself. */
        }
    }
    const bool turns =
        role_of(owner, FH_STATE_ROLE_ROTATION) || role_of(owner, FH_STATE_ROLE_ANGLE);
    return (body){.position = position, .axes = turns || role->component_count < 3 ? 2 : 3};
}

/* Joins each end of an element to the one before. Gives the count of springs. */
static size_t list_springs(const problem *of, body *bodies, spring *springs) {
    size_t count = 0;
    for (const part *each = of->parts; each < of->parts + of->part_count; each++) {
        end before = {0};
        for (size_t i = each->first_port; i < each->end_port; i++) {
            const fh_port *port = of->outline->ports[i];
            if (!is_member(port, "position")) {
                continue;
            }
            const size_t source = port->term_count == 1
                                      ? of->outline->tasks[port->terms[0].task]->object_index
                                      : of->part_count;
            const end next = {&bodies[source], port->values};
            if (before.on && before.on != next.on) {
                const double reach = each->statics.reach ? each->statics.reach(each->object) : 1;
                springs[count++] = (spring){{before, next}, 1 / fmax(reach, near_enough)};
            }
            before = next;
        }
    }
    return count;
}

static void pull_on(const end *near, const end *far, double weight) {
    for (size_t c = 0; c < 3; c++) {
        near->on->pull[c] += weight * (far->position[c] + far->on->move[c] - near->position[c]);
    }
    near->on->weight += weight;
}

/* Moves each body most of the way to the mean of its neighbours, and gives the largest move. */
static double sweep(body *bodies, size_t body_count, const spring *springs, size_t spring_count) {
    for (body *each = bodies; each <= bodies + body_count; each++) {
        each->weight = each->pull[0] = each->pull[1] = each->pull[2] = 0;
    }
    for (const spring *each = springs; each < springs + spring_count; each++) {
        pull_on(&each->ends[0], &each->ends[1], each->weight);
        pull_on(&each->ends[1], &each->ends[0], each->weight);
    }
    double largest = 0;
    for (body *each = bodies; each < bodies + body_count; each++) {
        for (size_t c = 0; c < each->axes && each->weight > 0; c++) {
            const double change = 0.9 * (each->pull[c] / each->weight - each->move[c]);
            each->move[c] += change;
            largest = fmax(largest, fabs(change));
        }
    }
    return largest;
}

static void place(problem *of, body *bodies, spring *springs) {
    for (size_t i = 0; i < of->part_count; i++) {
        bodies[i] = body_of(&of->parts[i]);
    }
    const size_t count = list_springs(of, bodies, springs);
    size_t sweeps = 0;
    while (sweep(bodies, of->part_count, springs, count) > near_enough && sweeps < MOST_SWEEPS) {
        sweeps++;
    }
    for (const body *each = bodies; each < bodies + of->part_count; each++) {
        of->placed += each->position && each->weight > 0;
        if (each->position) {
            memcpy(each->position, each->move, each->axes * sizeof(double));
        }
    }
}

/* The body past the last stands for every fixed point. */
fh_status place_bodies(problem *of) {
    FH_TRY(fh_evaluate(of->context, fh_time(of->context), FH_INPUTS));
    body *bodies = take(of, of->part_count + 1, sizeof *bodies);
    spring *springs = bodies ? take(of, of->outline->port_count, sizeof *springs) : NULL;
    const fh_status status = springs ? FH_OK : FH_FAIL;
    if (springs) {
        place(of, bodies, springs);
    }
    free(bodies);
    free(springs);
    return status;
}
