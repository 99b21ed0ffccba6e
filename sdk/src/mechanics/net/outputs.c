/* What a net tells observers: its outputs and its picture. */
#include "parts.h"

#include <stdlib.h>

fh_vec3 fh_net_position(const fh_net *net, size_t point) {
    return vector_of(&net->work->place[net->work->slot_of[point]]);
}

fh_vec3 fh_net_force_on(const fh_net *net, size_t point) {
    return vector_of(&net->work->force[net->work->slot_of[point]]);
}

/* As a part of "Motion" it would be differentiated with the rates, and it depends on every node. */
fh_status fh_net_find_force(fh_context *context) {
    const fh_net *net = context->self;
    fh_vec3_to(net->force, net->work->load);
    return FH_OK;
}

fh_status fh_net_find_holder_forces(fh_context *context) {
    const net_work *work = work_of(context);
    for (size_t i = 0; i < work->draft.holders.count; i++) {
        double *force = work->draft.holders.each[i].end->force;
        if (force) {
            fh_vec3_to(force, vector_of(&work->force[work->node_slots + i]));
        }
    }
    return FH_OK;
}

fh_status fh_net_find_positions(fh_context *context) {
    const fh_net *net = context->self;
    for (size_t point = 0; point < net->work->draft.points.count; point++) {
        fh_vec3_to(net->places + 3 * point, fh_net_position(net, point));
    }
    return FH_OK;
}

static double in_one_twine(const net_work *work, size_t index) {
    const bar *own = &work->draft.bars.each[index];
    return tension_of(work, index) * own->twine_stiffness / (own->stiffness * own->length);
}

/* A weight that hangs in one point loads ever fewer twines as the cells shrink. The mean over a
 * fixed width, from this bar on, does not depend on the cells. */
static double mean_beside(const fh_net *net, size_t index) {
    const bar *bars = net->work->draft.bars.each;
    double sum = 0, width = 0;
    const size_t first = index;
    do {
        const double wanted = fmax(net->tension_width, bars[first].width);
        const double part = fmin(bars[index].width, wanted - width);
        sum += part * in_one_twine(net->work, index);
        width += part;
        if (width >= wanted || bars[index].beside == index) {
            /* A strip on the border is half as wide, and is complete. */
            return sum / (bars[index].beside == index ? fmax(width, wanted / 2) : width);
        }
        index = bars[index].beside;
    } while (index != first);
    return sum / width;
}

fh_status fh_net_find_tensions(fh_context *context) {
    const fh_net *net = context->self;
    const net_work *work = net->work;
    double *at_slots = net_run(work, NET_SCRATCH);
    for (size_t slot = 0; slot < work->used_slots; slot++) {
        at_slots[slot] = 0;
    }
    *net->twine_tension = 0;
    for (size_t i = 0; i < work->draft.bars.count; i++) {
        const bar *own = &work->draft.bars.each[i];
        const double tension = own->twine_stiffness > 0 ? in_one_twine(work, i) : 0;
        if (tension > 0) {
            *net->twine_tension = fmax(*net->twine_tension, mean_beside(net, i));
        }
        for (size_t k = 0; k < own->span.count; k++) {
            at_slots[own->span.points[k]] = fmax(at_slots[own->span.points[k]], tension);
        }
    }
    for (size_t point = 0; point < work->draft.points.count; point++) {
        net->tensions[point] = at_slots[work->slot_of[point]];
    }
    return FH_OK;
}

/* The grid of the cells, as pairs of points. Gives how many numbers that is. */
static size_t list_grid(const draft *of, double *pairs) {
    size_t used = 0;
    for (size_t point = 0; point < of->points.count; point++) {
        const uint32_t *near = of->points.each[point].patch.neighbours;
        const size_t onward[2] = {near[RIGHT], near[BELOW]};
        for (size_t i = 0; i < 2; i++) {
            if (onward[i] != point) {
                pairs[used++] = (double)point;
                pairs[used++] = (double)onward[i];
            }
        }
    }
    return used;
}

/* Each run of bars of one diameter is a shape. */
static fh_status draw_ropes(const net_work *work, fh_canvas *canvas, const double *point_of,
                            double *pairs) {
    const draft *of = &work->draft;
    size_t used = 0;
    for (size_t i = 0; i < of->bars.count; i++) {
        const bar *own = &of->bars.each[i];
        if (own->diameter == 0) {
            continue;
        }
        pairs[used++] = point_of[own->span.points[0]];
        pairs[used++] = point_of[own->span.points[1]];
        if (i + 1 == of->bars.count || own[1].diameter != own->diameter) {
            FH_TRY(fh_add_shape(canvas, FH_SHAPE(FH_POLYLINE, .points = {.items = "Nodes"},
                                                 .indices = {NULL, pairs, used},
                                                 .extent = FH_NUMBERS(own->diameter),
                                                 .colour = FH_NUMBERS(0.95, 0.75, 0.2))));
            used = 0;
        }
    }
    return FH_OK;
}

/* A line of the grid between two points of one holder is its collar or frame. That has no size of
 * its own, and a tenth of a cell is about that of a real one. */
static fh_status draw_frames(const net_work *work, fh_canvas *canvas, double *pairs, size_t count) {
    const net_point *points = work->draft.points.each;
    size_t used = 0;
    for (size_t i = 0; i < count; i += 2) {
        const size_t held_by = points[(size_t)pairs[i]].holder;
        if (held_by != FH_NONE && held_by == points[(size_t)pairs[i + 1]].holder) {
            pairs[used++] = pairs[i];
            pairs[used++] = pairs[i + 1];
        }
    }
    if (used == 0) {
        return FH_OK;
    }
    return fh_add_shape(canvas, FH_SHAPE(FH_POLYLINE, .points = {.items = "Nodes"},
                                         .indices = {NULL, pairs, used},
                                         .extent = FH_NUMBERS(0.1 * work->spacing),
                                         .colour = FH_NUMBERS(0.95, 0.75, 0.2)));
}

static fh_status draw(const net_work *work, fh_canvas *canvas, double *point_of, double *pairs) {
    const draft *of = &work->draft;
    for (size_t point = 0; point < of->points.count; point++) {
        point_of[work->slot_of[point]] = (double)point;
    }

    /* A line of the grid stands for many twines, and is drawn wide enough to be seen from afar. */
    const double width = 0.03 * work->spacing;
    const size_t used = list_grid(of, pairs);
    if (used > 0) {
        FH_TRY(fh_add_shape(
            canvas, FH_SHAPE(FH_POLYLINE, .text = "Twine tension", .points = {.items = "Nodes"},
                             .indices = {NULL, pairs, used}, .values = {.items = "NodeTensions"},
                             .extent = FH_NUMBERS(width))));
    }
    FH_TRY(draw_frames(work, canvas, pairs, used));
    return draw_ropes(work, canvas, point_of, pairs);
}

fh_status fh_net_describe(fh_context *context, fh_canvas *canvas) {
    const net_work *work = work_of(context);
    double *numbers = calloc(5 * work->slots + 2 * work->draft.bars.count, sizeof(double));
    if (!numbers) {
        return fh_fail(context, "there is not enough memory to draw the net");
    }
    const fh_status status = draw(work, canvas, numbers, numbers + work->slots);
    free(numbers);
    return status;
}
