/* What a net shows an implicit integrator: an element whose joints are its connectors and the ends
 * of its attachable holders. */
#include "parts.h"

/* Each revision of the seabed's contacts costs a factorization. After this many in a step, what is
 * still on the wrong side is left to the next step. */
enum { MOST_REVISIONS = 2 };

static const double *joint(fh_context *context, size_t index) {
    const net_work *work = work_of(context);
    const draft *of = &work->draft;
    if (index >= work->joint_count) {
        return NULL;
    }
    if (index < of->connectors.count) {
        return of->connectors.each[index].ports->attached.joint;
    }
    return of->holders.each[work->joint_slots[index] - work->node_slots].end->joint;
}

static size_t count_own_joints(fh_context *context) {
    return work_of(context)->draft.connectors.count;
}

static void write_condensate(const net_work *work, fh_condensate *into) {
    const elimination *system = &work->system;
    const size_t order = 3 * work->joint_count;
    for (size_t column = 0; column < work->joint_count; column++) {
        const pivot *own = &system->pivots[system->inner_count + column];
        fh_vec3_to(into->load + 3 * column, vector_of(&system->forward[own->slot]));
        for (size_t row = column; row < work->joint_count; row++) {
            const size_t number =
                row == column ? own->slot : system->slots + own->first + (row - column - 1);
            for (size_t c = 0; c < 3; c++) {
                for (size_t r = 0; r < 3; r++) {
                    into->matrix[(3 * row + r) * order + 3 * column + c] =
                        into->matrix[(3 * column + c) * order + 3 * row + r] =
                            system->blocks[number].columns[c][r];
                }
            }
        }
    }
}

static fh_status condense(fh_context *context, const fh_implicit_step *step, fh_condensate *into) {
    net_work *work = work_of(context);
    work->revisions = 0;
    work->is_expanded = false;
    work->step_loops->assume(work, step, into->kept);
    work->step_loops->condense(work, step);
    write_condensate(work, into);
    return FH_OK;
}

static bool solve_inside(net_work *work, const fh_implicit_step *step, const double *changes,
                         fh_condensate *into) {
    for (size_t i = 0; i < work->joint_count; i++) {
        work->system.solution[work->joint_slots[i]] = quad_of(fh_vec3_from(changes + 3 * i));
    }
    return work->step_loops->expand(work, step, into->keeping);
}

/* Only the seabed makes it revise, so a net that is clear of it waits for the last round. */
static bool expand(fh_context *context, const fh_implicit_step *step, const double *changes,
                   fh_condensate *into) {
    net_work *work = work_of(context);
    work->is_expanded = work->is_near_seabed && work->revisions < MOST_REVISIONS;
    if (!work->is_expanded || !solve_inside(work, step, changes, into)) {
        return true;
    }
    work->revisions++;
    work->is_expanded = false;
    work->step_loops->condense(work, step);
    write_condensate(work, into);
    return false;
}

static void finish(fh_context *context, const fh_implicit_step *step, const double *changes,
                   fh_condensate *into) {
    net_work *work = work_of(context);
    if (!work->is_expanded) {
        (void)solve_inside(work, step, changes, into);
    }
    work->step_loops->find_stretches(work, into);
}

/* It keeps the seabed's supports and the bars' stretches. Its twines' tensions follow from its
 * motion and its lines'. */
static size_t count_kept(fh_context *context, size_t *forces) {
    *forces = 0;
    return work_of(context)->node_slots + work_of(context)->bar_run;
}

const fh_condensed fh_net_condensed = {.size = sizeof(fh_condensed),
                                       .joint = joint,
                                       .condense = condense,
                                       .expand = expand,
                                       .count_kept = count_kept,
                                       .count_own_joints = count_own_joints,
                                       .finish = finish};
