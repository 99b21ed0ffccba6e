/* Gives a net's points their slots, and allocates what it runs with. */
#include "parts.h"

#include <string.h>

/* The roots of the slot in hand, as they are listed. */
typedef struct tie_lister {
    net_work *work;
    size_t first, count;
    fh_vec3 offset;
} tie_lister;

static void count_root(void *user, size_t root, double weight) {
    (void)root;
    (void)weight;
    ++*(size_t *)user;
}

static void list_root(void *user, size_t root, double weight) {
    tie_lister *self = user;
    const net_work *work = self->work;
    const net_point *own = &work->draft.points.each[root];
    uint32_t slot = work->slot_of[root];
    if (own->holder != FH_NONE) {
        slot = (uint32_t)(work->node_slots + own->holder);
        self->offset = fh_plus(self->offset, fh_scaled(weight, own->cut));
    }
    for (term *each = work->ties.terms + self->first; each < work->ties.terms + self->count;
         each++) {
        if (each->index == slot) {
            each->weight += weight;
            return;
        }
    }
    work->ties.terms[self->count++] = (term){slot, 0, weight};
}

static void share_out(term *roots, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += fabs(roots[i].weight);
    }
    for (size_t i = 0; i < count; i++) {
        roots[i].share = (float)(fabs(roots[i].weight) / sum);
    }
}

static fh_status list_ties(fh_context *context, net_work *work) {
    const draft *of = &work->draft;
    const size_t count = work->used_slots - work->root_slots;
    size_t terms = 0;
    for (size_t point = 0; point < of->points.count; point++) {
        if (of->points.each[point].group == FH_NONE) {
            fh_net_visit_roots(of, point, 1, count_root, &terms);
        }
    }
    work->ties = (term_lists){fh_allocate(context, count + 1, sizeof(uint32_t)),
                              fh_allocate(context, terms + 1, sizeof(term))};
    work->offsets = fh_allocate(context, count + 1, sizeof(quad));
    if (!work->ties.starts || !work->ties.terms || !work->offsets) {
        return FH_FAIL;
    }
    tie_lister lister = {.work = work};
    for (size_t point = 0, next = 0; point < of->points.count; point++) {
        if (of->points.each[point].group == FH_NONE) {
            lister = (tie_lister){work, lister.count, lister.count, {0, 0, 0}};
            fh_net_visit_roots(of, point, 1, list_root, &lister);
            share_out(work->ties.terms + lister.first, lister.count - lister.first);
            work->offsets[next] = quad_of(lister.offset);
            work->ties.starts[++next] = (uint32_t)lister.count;
        }
    }
    return FH_OK;
}

static fh_status give_slots(fh_context *context, net_work *work) {
    const draft *of = &work->draft;
    work->slot_of = fh_allocate(context, of->points.count, sizeof *work->slot_of);
    if (!work->slot_of) {
        return FH_FAIL;
    }
    for (size_t group = 0; group < of->group_count; group++) {
        size_t next = work->group_starts[group];
        for (size_t point = 0; point < of->points.count; point++) {
            if (of->points.each[point].group == group) {
                work->slot_of[point] = (uint32_t)next++;
            }
        }
        work->group_sizes[group] = next - work->group_starts[group];
        work->node_slots = work->group_starts[group + 1] = padded(next);
        FH_TRY(fh_resize(context, &of->groups[group]->position, 3, work->group_sizes[group]));
        FH_TRY(fh_resize(context, &of->groups[group]->velocity, 3, work->group_sizes[group]));
    }
    work->used_slots = work->root_slots = work->node_slots + of->holders.count;
    for (size_t point = 0; point < of->points.count; point++) {
        if (of->points.each[point].group == FH_NONE) {
            work->slot_of[point] = (uint32_t)work->used_slots++;
        }
    }
    /* An odd count of cache lines keeps the runs from all falling into the same sets. */
    work->slots = padded(work->used_slots) | FH_PADDING;
    work->bar_run = padded(of->bars.count) | FH_PADDING;
    return list_ties(context, work);
}

static size_t bead_run(const net_work *work) {
    return padded(work->draft.beads.count);
}

static fh_status allocate(fh_context *context, net_work *work) {
    const draft *of = &work->draft;
    quad **const vectors[] = {&work->place,  &work->velocity, &work->force,
                              &work->across, &work->down,     &work->normal};
    quad *memory =
        fh_allocate(context, FH_LENGTH(vectors) * work->slots + 3 * work->bar_run, sizeof(quad));
    work->runs = fh_allocate(context, NET_RUNS * work->slots, sizeof(double));
    work->bar_runs = fh_allocate(context, BAR_RUNS * work->bar_run, sizeof(double));
    work->neighbours = fh_allocate(context, work->slots, sizeof *work->neighbours);
    work->bar_ends = fh_allocate(context, work->bar_run, sizeof *work->bar_ends);
    work->heavy =
        fh_allocate(context, of->beads.count + of->connectors.count + 1, sizeof *work->heavy);
    work->heavy_of = fh_allocate(context, work->slots, sizeof *work->heavy_of);
    work->joint_slots =
        fh_allocate(context, of->connectors.count + of->holders.count + 1, sizeof(uint32_t));
    work->contacts =
        fh_allocate(context, count_blocks(work->node_slots) + 1, sizeof(contact_block));
    work->bead_flow = fh_allocate(context, 6 * bead_run(work) + 1, sizeof(double));
    work->resistances = fh_allocate(context, of->beads.count + 1, sizeof *work->resistances);
    work->shelter =
        fh_allocate(context, sizeof(shelter) + SHELTER_RUNS * work->slots * sizeof(double), 1);
    work->bins = fh_allocate(context, fh_net_count_bins(work), sizeof *work->bins);
    if (!memory || !work->runs || !work->bar_runs || !work->neighbours || !work->bar_ends ||
        !work->heavy || !work->heavy_of || !work->joint_slots || !work->contacts ||
        !work->bead_flow || !work->resistances || !work->shelter || !work->bins) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < FH_LENGTH(vectors); i++) {
        *vectors[i] = memory + i * work->slots;
    }
    work->spans = memory + FH_LENGTH(vectors) * work->slots;
    work->span_rates = work->spans + work->bar_run;
    work->twists = work->span_rates + work->bar_run;
    memset(work->heavy_of, 0xff, work->slots * sizeof *work->heavy_of);
    return FH_OK;
}

static void place_patches(net_work *work) {
    for (uint32_t slot = 0; slot < work->slots; slot++) {
        for (size_t side = 0; side < SIDES; side++) {
            work->neighbours[slot][side] = slot;
        }
        net_run(work, NET_BAR_LENGTH)[slot] = 1;
    }
    for (size_t point = 0; point < work->draft.points.count; point++) {
        const patch *own = &work->draft.points.each[point].patch;
        const size_t slot = work->slot_of[point];
        for (size_t side = 0; side < SIDES; side++) {
            work->neighbours[slot][side] = work->slot_of[own->neighbours[side]];
        }
        const double numbers[] = {own->area,         own->cover,        own->twine_diameter,
                                  own->bar_length,   own->knots,        own->skirt,
                                  own->caught,       own->twines[0][0], own->twines[0][1],
                                  own->twines[1][0], own->twines[1][1]};
        for (size_t i = 0; i < FH_LENGTH(numbers); i++) {
            net_run(work, NET_AREA + i)[slot] = numbers[i];
        }
        work->has_covers |= own->skirt > 0 || own->caught > 0;
    }
}

static void renumber(const net_work *work, blend *span) {
    for (size_t i = 0; i < span->count; i++) {
        span->points[i] = work->slot_of[span->points[i]];
    }
}

/* The loops have a short way for the bars up to the first that is a cell's. */
static void place_bars(net_work *work) {
    const draft *of = &work->draft;
    work->plain_bars = of->bars.count;
    for (size_t i = 0; i < of->bars.count; i++) {
        bar *own = &of->bars.each[i];
        renumber(work, &own->span);
        if (own->span.count > 2 && i < work->plain_bars) {
            work->plain_bars = i;
        }
        memcpy(work->bar_ends[i], own->span.points, sizeof work->bar_ends[i]);
        bar_run(work, BAR_LENGTH)[i] = own->length;
        bar_run(work, BAR_STIFFNESS)[i] = own->stiffness;
        bar_run(work, BAR_PUSHES)[i] = own->pushes;
        bar_run(work, BAR_ASPECT)[i] = own->width / own->length;
        bar_run(work, BAR_TWINE)[i] = own->twine_stiffness;
    }
    for (size_t i = 0; i < of->springs.count; i++) {
        renumber(work, &of->springs.each[i].span);
    }
}

static uint32_t make_heavy(net_work *work, uint32_t slot) {
    if (slot < work->node_slots && work->heavy_of[slot] == UINT32_MAX) {
        work->heavy_of[slot] = (uint32_t)work->heavy_count;
        work->heavy[work->heavy_count++].slot = slot;
    }
    return work->heavy_of[slot];
}

static void place_beads(net_work *work) {
    const draft *of = &work->draft;
    for (bead *own = of->beads.each; own && own < of->beads.each + of->beads.count; own++) {
        own->heavy = make_heavy(work, work->slot_of[fh_net_nearest_root(of, own->point)]);
        own->point = work->slot_of[own->point];
        own->before = work->slot_of[own->before];
        own->after = work->slot_of[own->after];
        work->feels_wind |= own->feels_wind;
    }
}

static fh_status place_joints(fh_context *context, net_work *work) {
    const draft *of = &work->draft;
    for (size_t i = 0; i < of->connectors.count; i++) {
        connector *own = &of->connectors.each[i];
        own->slot = work->slot_of[fh_net_nearest_root(of, own->point)];
        if (own->slot >= work->node_slots) {
            return fh_fail(context, "its point '%s' is held, so nothing can be attached there",
                           own->name);
        }
        for (size_t k = 0; k < i; k++) {
            if (of->connectors.each[k].slot == own->slot) {
                return fh_fail(context,
                               "its points '%s' and '%s' fall on the same node; attach both lines "
                               "to one of them, or make the cells smaller",
                               of->connectors.each[k].name, own->name);
            }
        }
        (void)make_heavy(work, own->slot);
        work->joint_slots[work->joint_count++] = own->slot;
    }
    for (size_t i = 0; i < of->holders.count; i++) {
        if (of->holders.each[i].is_attachable) {
            work->joint_slots[work->joint_count++] = (uint32_t)(work->node_slots + i);
        }
    }
    return FH_OK;
}

static void measure(net_work *work) {
    const draft *of = &work->draft;
    double area = 0;
    for (size_t point = 0; point < of->points.count; point++) {
        area += of->points.each[point].patch.area;
    }
    work->size = sqrt(area);
    work->spacing = sqrt(area / (double)of->points.count);
    for (size_t i = 0; i < of->bars.count; i++) {
        work->size = fmax(work->size, of->bars.each[i].length);
    }
}

fh_status fh_net_lay_out(fh_context *context, net_work *work) {
    FH_TRY(give_slots(context, work));
    FH_TRY(allocate(context, work));
    place_patches(work);
    place_bars(work);
    place_beads(work);
    measure(work);
    FH_TRY(place_joints(context, work));
    return fh_net_plan_system(context, work);
}
