/* Takes down a net's points, ties and ropes. */
#include "parts.h"

#include <stdlib.h>

/* A share of a tie below this is rounding, as where two seams end at the same knot. */
static const double least_weight = 1e-9;

/* The room doubles whenever the count reaches a power of two. */
void *fh_net_grow(draft *of, void *items, size_t count, size_t size) {
    if (count & (count - 1)) {
        return items;
    }
    void *grown = realloc(items, (count ? 2 * count : 1) * size);
    of->has_failed |= !grown;
    return grown;
}

static fh_status find_group(fh_context *context, draft *of, fh_net_nodes *nodes, size_t *group) {
    for (*group = 0; *group < of->group_count; ++*group) {
        if (of->groups[*group] == nodes) {
            return FH_OK;
        }
    }
    if (of->group_count == MOST_GROUPS) {
        return fh_fail(context, "its plugin gives a net over %d sets of nodes", MOST_GROUPS);
    }
    of->groups[of->group_count++] = nodes;
    return FH_OK;
}

fh_status fh_net_add_sheet(fh_context *context, fh_sheet *sheet, fh_net_nodes *nodes) {
    fh_net *net = context->self;
    if (!net->work) {
        net->work = fh_allocate(context, 1, sizeof *net->work);
        if (!net->work) {
            return FH_FAIL;
        }
        net->work->draft.groups[net->work->draft.group_count++] = &net->nodes;
    }
    draft *of = &net->work->draft;
    size_t group;
    FH_TRY(find_group(context, of, nodes ? nodes : &net->nodes, &group));
    sheet->first = of->points.count;
    const double count = (double)sheet->rows * (double)sheet->columns + (double)sheet->first;
    if (count > FH_MAX_NET_POINTS) {
        return fh_fail(context, "it would have %.0f nodes, and a net may have %d; use fewer cells",
                       count, FH_MAX_NET_POINTS);
    }
    for (uint32_t point = (uint32_t)sheet->first; point < (uint32_t)count; point++) {
        APPEND(of, points,
               (net_point){.group = group,
                           .holder = FH_NONE,
                           .patch = {.neighbours = {point, point, point, point}, .bar_length = 1}});
    }
    if (of->has_failed) {
        return fh_fail(context, "there is not enough memory for the net");
    }
    return FH_OK;
}

void fh_net_cut(fh_net *net, size_t point, fh_vec3 place) {
    net->work->draft.points.each[point].cut = place;
}

fh_vec3 fh_net_cut_position(const fh_net *net, size_t point) {
    return net->work->draft.points.each[point].cut;
}

void fh_net_shift(fh_net *net, size_t point, fh_vec3 shift) {
    net->work->draft.points.each[point].shift = shift;
}

size_t fh_net_count_points(const fh_net *net) {
    return net->work->draft.points.count;
}

size_t fh_net_add_holder(fh_net *net, const fh_end *end, fh_vec3 origin, bool is_attachable) {
    draft *of = &net->work->draft;
    APPEND(of, holders, (holder){end, origin, is_attachable, NULL});
    return of->holders.count - 1;
}

void fh_net_visit_roots(const draft *of, size_t point, double weight, root_visitor *visit,
                        void *user) {
    const blend *tie = &of->points.each[point].tie;
    if (tie->count == 0) {
        visit(user, point, weight);
    }
    for (size_t i = 0; i < tie->count; i++) {
        fh_net_visit_roots(of, tie->points[i], weight * tie->weights[i], visit, user);
    }
}

static void keep_largest(void *user, size_t root, double weight) {
    term *largest = user;
    if (weight > largest->weight) {
        *largest = (term){(uint32_t)root, 0, weight};
    }
}

static term largest_root(const draft *of, size_t point) {
    term largest = {(uint32_t)point, 0, 0};
    fh_net_visit_roots(of, point, 1, keep_largest, &largest);
    return largest;
}

size_t fh_net_nearest_root(const draft *of, size_t point) {
    return largest_root(of, point).index;
}

void fh_net_hold(fh_net *net, size_t point, size_t number) {
    draft *of = &net->work->draft;
    net_point *own = &of->points.each[fh_net_nearest_root(of, point)];
    if (own->holder == FH_NONE) {
        own->group = FH_NONE;
        own->holder = number;
    }
}

static void note_match(void *user, size_t root, double weight) {
    term *sought = user;
    sought->weight += root == sought->index ? fabs(weight) : 0;
}

/* Ties the node that the point is, or is sewn to alone. False if there is none, or if the tie would
 * come back to it. */
static bool try_to_tie(const draft *of, size_t point, const blend *to) {
    const term root = largest_root(of, point);
    net_point *own = &of->points.each[root.index];
    term found = {root.index, 0, 0};
    for (size_t i = 0; i < to->count; i++) {
        fh_net_visit_roots(of, to->points[i], 1, note_match, &found);
    }
    if (fabs(root.weight - 1) > least_weight || own->group == FH_NONE || found.weight > 0) {
        return false;
    }
    own->group = FH_NONE;
    own->tie = *to;
    return true;
}

void fh_net_tie(fh_net *net, size_t point, size_t count, const size_t *others,
                const double *weights) {
    blend to = {0};
    for (size_t i = 0; i < count && i < MOST_TERMS; i++) {
        if (fabs(weights[i]) > least_weight) {
            to.points[to.count] = (uint32_t)others[i];
            to.weights[to.count++] = weights[i];
        }
    }
    if (to.count == 1) {
        to.weights[0] = 1;
    }
    if (!try_to_tie(&net->work->draft, point, &to) && to.count == 1) {
        (void)try_to_tie(&net->work->draft, to.points[0], &(blend){1, {(uint32_t)point}, {1}});
    }
}

static bead bead_of(const fh_net_rope *rope, double length) {
    const double height = rope->height > 0 ? rope->height : rope->diameter;
    return (bead){.mass = rope->mass_per_length * length,
                  .weight = rope->weight * length,
                  .volume = rope->area * length,
                  .added_mass = rope->added_mass,
                  .radius = height / 2,
                  .area_across = rope->drag_across * rope->diameter * length,
                  .area_along = rope->drag_along * M_PI * rope->diameter * length,
                  .windage = rope->windage * length,
                  .dry_area = rope->drag_across * height * length,
                  .heave_damping = rope->heave_damping,
                  .feels_wind = rope->feels_wind};
}

/* The change of direction at a point is this sum, and its energy EI / (2 length) times its square.
 */
static spring hinge_at(const size_t points[3], const double lengths[2], double bending_stiffness) {
    const double before = 1 / lengths[0], after = 1 / lengths[1];
    return (spring){{3,
                     {(uint32_t)points[0], (uint32_t)points[1], (uint32_t)points[2]},
                     {before, -before - after, after}},
                    2 * bending_stiffness / (lengths[0] + lengths[1])};
}

void fh_net_add_rope(fh_net *net, size_t count, const size_t *points, const double *lengths,
                     bool is_ring, const fh_net_rope *rope) {
    draft *of = &net->work->draft;
    for (size_t i = 0; i < count; i++) {
        const bool has_before = is_ring || i > 0, has_after = is_ring || i + 1 < count;
        const size_t last = has_before ? (i + count - 1) % count : i;
        const size_t near[3] = {points[last], points[i], points[has_after ? (i + 1) % count : i]};
        const double beside[2] = {has_before ? lengths[last] : 0, has_after ? lengths[i] : 0};
        bead own = bead_of(rope, (beside[0] + beside[1]) / 2);
        own.before = (uint32_t)near[0];
        own.point = (uint32_t)near[1];
        own.after = (uint32_t)near[2];
        APPEND(of, beads, own);
        if (beside[1] > 0) {
            APPEND(of, bars,
                   (bar){.span = span_between(near[1], near[2]),
                         .length = beside[1],
                         .stiffness = rope->axial_stiffness / beside[1],
                         .diameter = rope->diameter,
                         .pushes = rope->bending_stiffness > 0,
                         .beside = (uint32_t)of->bars.count});
        }
        if (rope->bending_stiffness > 0 && beside[0] > 0 && beside[1] > 0) {
            APPEND(of, springs, hinge_at(near, beside, rope->bending_stiffness));
        }
    }
}

void fh_net_add_lump(fh_net *net, size_t point, fh_net_lump lump) {
    const double of_a_sphere = 0.5;
    APPEND(&net->work->draft, beads,
           (bead){.point = (uint32_t)point,
                  .before = (uint32_t)point,
                  .after = (uint32_t)point,
                  .mass = lump.mass,
                  .volume = lump.volume,
                  .added_mass = of_a_sphere,
                  .radius = lump.diameter / 2,
                  .area_across = lump.drag_area});
}

void fh_net_add_weight(fh_net *net, size_t point, double weight) {
    net->work->draft.points.each[point].steel_weight += weight;
}

void fh_net_destroy(fh_context *context) {
    const net_work *work = work_of(context);
    if (work) {
        const draft *of = &work->draft;
        void *const lists[] = {of->points.each, of->bars.each,       of->springs.each,
                               of->beads.each,  of->connectors.each, of->holders.each,
                               of->sheets.each};
        for (size_t i = 0; i < FH_LENGTH(lists); i++) {
            free(lists[i]);
        }
    }
}
