/* Panels that are counted in meshes, and what is sewn along their edges. */
#include "draft.h"

#include <fhsim/mechanics/net_plan.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The drag coefficient of a float or a weight, as of a rough sphere below the drag crisis. */
static const double ball_drag = 0.5;

/* A rope takes up a diamond cut as it lies with the bars at 30 degrees to the length. */
static const double mounted_width = 0.5, mounted_length = 0.866;

fh_status fh_net_add_panel(fh_context *context, fh_net_panel *panel, const char *attribute) {
    const double bar_length = panel->mesh / 2;
    const double cover = (double)panel->strands * panel->twine_diameter / bar_length;
    if (cover > 0.36) {
        return fh_fail_at(context, attribute,
                          "twine of %g m would all but close a mesh of %g m; both are in metres",
                          panel->twine_diameter, panel->mesh);
    }
    const fh_netting netting = {.solidity = cover * (2 - cover),
                                .twine_diameter = panel->twine_diameter,
                                .bar_length = bar_length,
                                .modulus = panel->modulus,
                                .density = panel->density,
                                .added_mass = 1,
                                .strands = panel->strands,
                                .knot = panel->knot};
    fh_net_check_solidity(context, attribute, netting.solidity);

    /* An open mesh takes a bar each way if it is square, and its diagonal if it is a diamond. */
    const double pitch = panel->is_square ? bar_length : M_SQRT2 * bar_length;
    const double left = pitch * panel->left_taper, length = pitch * panel->length;
    const fh_net_plan plan = {
        {{0, 0}, {pitch * panel->front, 0}, {left, length}, {left + pitch * panel->aft, length}},
        !panel->is_square};
    panel->sheet = (fh_sheet){.rows = panel->cells_along + 1,
                              .columns = panel->cells_across + !panel->is_ring,
                              .is_ring = panel->is_ring};
    FH_TRY(fh_net_add_sheet(context, &panel->sheet, NULL));
    fh_net_weave_plan(context->self, &panel->sheet, &netting, &plan);
    return FH_OK;
}

/* A point goes a mesh along, a mesh cut goes one across, and a bar half of each. */
bool fh_net_read_cut(const char *text, double *slope) {
    double across = 0, along = 0;
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        const size_t digits = strspn(text, "0123456789");
        const bool is_all = digits == 0 && toupper((unsigned char)*text) == 'A';
        const double count = is_all ? 1 : (double)strtoul(text, NULL, 10);
        text += is_all ? 1 : digits;
        const int kind = toupper((unsigned char)*text);
        if (count == 0 || kind == 0 || !strchr("NPTMB", kind)) {
            return false;
        }
        const double part_across = kind == 'B' ? 0.5 : kind == 'T' || kind == 'M';
        across += count * part_across;
        along += count * (1 - part_across);
        text++;
    }
    *slope = across / along;
    return along > 0;
}

static size_t nearest(double part, size_t cells) {
    return (size_t)lround(fh_clamp(part, 0, 1) * (double)cells);
}

size_t fh_net_panel_point(const fh_net_panel *panel, double across, double along) {
    const double part = along / panel->length;
    const double width = panel->front + part * (panel->aft - panel->front);
    return fh_sheet_point(&panel->sheet, nearest(part, panel->cells_along),
                          nearest(across / width, panel->cells_across));
}

static bool runs_across(const fh_net_edge_piece *piece) {
    return piece->side == FH_NET_FRONT || piece->side == FH_NET_AFT;
}

static size_t cells_of(const fh_net_edge_piece *piece) {
    return runs_across(piece) ? piece->panel->cells_across : piece->panel->cells_along;
}

static size_t point_of(const fh_net_edge_piece *piece, size_t index) {
    const fh_net_panel *panel = piece->panel;
    if (runs_across(piece)) {
        return fh_sheet_point(&panel->sheet, piece->side == FH_NET_AFT ? panel->cells_along : 0,
                              index);
    }
    return fh_sheet_point(&panel->sheet, index,
                          piece->side == FH_NET_RIGHT ? panel->cells_across : 0);
}

/* The two measures of fh_net_edge for a whole side. */
static void measure_side(const fh_net_edge_piece *piece, double *meshes, double *metres) {
    const fh_net_panel *panel = piece->panel;
    double across = panel->left_taper, along = panel->length;
    if (runs_across(piece)) {
        across = piece->side == FH_NET_FRONT ? panel->front : panel->aft;
        along = 0;
    } else if (piece->side == FH_NET_RIGHT) {
        across += panel->aft - panel->front;
    }
    const double size = panel->is_square ? panel->mesh / 2 : panel->mesh;
    *meshes = size * (runs_across(piece) ? across : along);
    *metres = size * (panel->is_square ? hypot(across, along)
                                       : hypot(mounted_width * across, mounted_length * along));
}

fh_status fh_net_make_edge(fh_context *context, const fh_net_edge_piece *pieces, size_t count,
                           fh_net_edge *edge) {
    size_t room = 1;
    for (size_t i = 0; i < count; i++) {
        room += cells_of(&pieces[i]) + 1;
    }
    *edge = (fh_net_edge){0, fh_allocate(context, room, sizeof(size_t)),
                          fh_allocate(context, room, sizeof(double)),
                          fh_allocate(context, room, sizeof(double))};
    if (!edge->points || !edge->meshes || !edge->metres) {
        return FH_FAIL;
    }
    double meshes = 0, metres = 0;
    for (const fh_net_edge_piece *piece = pieces; piece < pieces + count; piece++) {
        const size_t cells = cells_of(piece);
        const size_t first = nearest(piece->from, cells), last = nearest(piece->to, cells);
        double side_meshes, side_metres;
        measure_side(piece, &side_meshes, &side_metres);
        for (size_t index = first;; index += last > first ? 1 : SIZE_MAX) {
            edge->points[edge->count] = point_of(piece, index);
            edge->meshes[edge->count] = meshes;
            edge->metres[edge->count++] = metres;
            if (index == last) {
                break;
            }
            meshes += side_meshes / (double)cells;
            metres += side_metres / (double)cells;
        }
    }
    return FH_OK;
}

void fh_net_sew(fh_net *net, const fh_net_edge *one, const fh_net_edge *other) {
    const fh_net_edge *carrier = other->count < one->count ? other : one;
    const fh_net_edge *carried = carrier == one ? other : one;
    const double *along = carrier->meshes;
    const double total = carried->meshes[carried->count - 1];
    const double scale = total > 0 ? along[carrier->count - 1] / total : 0;
    size_t before = 0;
    for (size_t i = 0; i < carried->count; i++) {
        const double place = scale * carried->meshes[i];
        while (before + 2 < carrier->count && along[before + 1] <= place) {
            before++;
        }
        const size_t after = before + (carrier->count > 1);
        const double span = along[after] - along[before];
        const double part = span > 0 ? fh_clamp((place - along[before]) / span, 0, 1) : 0;
        fh_net_tie(net, carried->points[i], 2,
                   (const size_t[]){carrier->points[before], carrier->points[after]},
                   (const double[]){1 - part, part});
    }
}

void fh_net_gather_edge(fh_net *net, const fh_net_edge *edge) {
    for (size_t i = 1; i < edge->count; i++) {
        fh_net_tie(net, edge->points[i], 1, edge->points, (const double[]){1});
    }
}

/* Where two pieces meet, their points are tied together, and the rope passes through the first. */
fh_status fh_net_mount(fh_context *context, const fh_net_edge *edge, double length,
                       const fh_net_rope *rope) {
    size_t *points = fh_allocate(context, edge->count, sizeof *points);
    double *lengths = fh_allocate(context, edge->count, sizeof *lengths);
    if (!points || !lengths) {
        return FH_FAIL;
    }
    size_t count = 1;
    points[0] = edge->points[0];
    for (size_t i = 1; i < edge->count; i++) {
        const double piece = edge->metres[i] - edge->metres[i - 1];
        if (piece > 0) {
            lengths[count - 1] = length * piece / edge->metres[edge->count - 1];
            points[count++] = edge->points[i];
        } else {
            fh_net_tie(context->self, edge->points[i], 1, &edge->points[i - 1],
                       (const double[]){1});
        }
    }
    fh_net_add_rope(context->self, count, points, lengths, false, rope);
    return FH_OK;
}

void fh_net_spread_lumps(fh_net *net, const fh_net_edge *edge, fh_net_lump all) {
    const size_t last = edge->count - 1;
    const double total = edge->metres[last];
    for (size_t i = 0; i <= last; i++) {
        const double reach = edge->metres[i + (i < last)] - edge->metres[i - (i > 0)];
        const double part = total > 0 ? reach / (2 * total) : 1 / (double)edge->count;
        fh_net_add_lump(
            net, edge->points[i],
            (fh_net_lump){part * all.mass, part * all.volume, part * all.drag_area, all.diameter});
    }
}

fh_net_lump fh_net_balls(double count, double diameter, double mass) {
    const double section = M_PI * diameter * diameter / 4;
    return (fh_net_lump){count * mass, count * section * diameter * 2 / 3,
                         count * ball_drag * section, diameter};
}
