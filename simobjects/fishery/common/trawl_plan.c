#include "trawl_plan.h"

#include <fhsim/children.h>

/* It starts with its meshes this far open across, and a little slack along. */
static const double start_width = 0.3, start_length = 0.92;

/* The upper and lower faces start bulged by this part of their half width, so that a trawl of two
 * panels is not flat. */
static const double start_bulge = 0.15;

/* Meshes close as they are towed, so a cell has this many times its length of stretched width. */
static const double cell_aspect = 3;

/* In a trawl of two panels this part of the shorter wing is not sewn, and forks into two tips. */
static const double fork_share = 0.15;

/* Along its upper face, round its cod-end and along its catch, with a MeshFactor of 1. */
static const double usual_cells = 20;
enum { COD_END_CELLS = 12, CATCH_CELLS = 6 };

static double stretched(const fh_net_panel *panel, double meshes) {
    return panel->mesh * meshes;
}

static size_t count_cells(double length, double cell, double least) {
    return (size_t)fh_clamp(round(length / cell), least, 2000);
}

static double length_of(const strip *panels) {
    double sum = 0;
    for (size_t i = 0; i < panels->count; i++) {
        sum += stretched(&panels->panels[i], panels->panels[i].length);
    }
    return sum;
}

/* Sorts the rows into faces. A wing's taper is at first that of its outer edge. */
static fh_status take_row(fh_context *context, trawl_plan *self, size_t index) {
    static const size_t face_of[] = {TOP, BOTTOM, STARBOARD};
    const planned_panel *row = &self->rows[index];
    const fh_attribute_name place = fh_attribute_of_child("Panel", index, "Place");
    fh_net_panel own = row->panel;
    fh_net_copy_twine(&own, &self->twine);
    own.aft = isnan(own.aft) ? own.front : own.aft;
    own.left_taper = (own.front - own.aft) / 2;
    const bool is_wing = row->place >= UPPER_WING && row->place <= SIDE_WING;
    if (is_wing != (row->cut != NULL) || (is_wing && !fh_net_read_cut(row->cut, &own.left_taper))) {
        return fh_fail_at(context, place.text,
                          "a wing needs the Cut of its outer edge, such as 1N2B, 1T4B, AB or AN, "
                          "and other panels take none, as they taper alike on both sides");
    }
    if (row->place == COD_END) {
        if (self->bag.netting.length > 0) {
            return fh_fail_at(context, place.text, "a trawl has one CodEnd");
        }
        self->bag.netting = own;
        return FH_OK;
    }
    face *to = &self->faces[face_of[row->place % UPPER_WING]];
    strip *panels = is_wing ? &to->wings[0] : &to->body;
    if (panels->count == MOST_PANELS) {
        return fh_fail_at(context, place.text,
                          "it has more than the limit of %d panels in one place", MOST_PANELS);
    }
    own.left_taper *= is_wing ? own.length : 1;
    panels->panels[panels->count++] = own;
    return FH_OK;
}

static void divide_panel(fh_net_panel *panel, size_t columns, double cell_size) {
    panel->cells_across = columns;
    panel->cells_along = count_cells(stretched(panel, panel->length), cell_size, 1);
}

/* A face has the same columns all along, so that its seams match. Of the counts near what the cell
 * size asks for, it takes the one whose columns end nearest to where the wings do. */
static void divide_face(face *own, double cell_size) {
    const fh_net_panel *first = &own->body.panels[0];
    const size_t wanted = count_cells(stretched(first, first->front), cell_aspect * cell_size, 2);
    size_t columns = wanted, wing_columns = 0;
    if (own->wings[0].count > 0) {
        const fh_net_panel *root = &own->wings[0].panels[own->wings[0].count - 1];
        const double share = fmin(stretched(root, root->aft) / stretched(first, first->front), 0.5);
        double least = INFINITY;
        for (size_t count = wanted; count <= wanted + 3; count++) {
            const double cells =
                fh_clamp(round(share * (double)count), 1, floor((double)count / 2));
            const double miss = fabs(cells / (double)count - share);
            if (miss < least - 0.005) {
                least = miss;
                columns = count;
                wing_columns = (size_t)cells;
            }
        }
    }
    own->wing_share = (double)wing_columns / (double)columns;
    for (size_t i = 0; i < own->body.count; i++) {
        divide_panel(&own->body.panels[i], columns, cell_size);
    }
    own->wings[1].count = own->wings[0].count;
    for (size_t i = 0; i < own->wings[0].count; i++) {
        fh_net_panel *mirrored = &own->wings[1].panels[i];
        divide_panel(&own->wings[0].panels[i], wing_columns, cell_size);
        *mirrored = own->wings[0].panels[i];
        mirrored->left_taper = mirrored->front - mirrored->aft - mirrored->left_taper;
    }
}

/* The stretched half width of a face, at a stretched distance ahead of the cod-end. */
static double half_width(const face *own, double station) {
    double width = 0;
    for (size_t i = own->body.count; i-- > 0 && station >= 0;) {
        const fh_net_panel *panel = &own->body.panels[i];
        const double length = stretched(panel, panel->length), part = fmin(station / length, 1);
        width = stretched(panel, panel->aft + part * (panel->front - panel->aft)) / 2;
        station -= length;
    }
    for (size_t i = own->wings[0].count; i-- > 0 && station > 0;) {
        const fh_net_panel *panel = &own->wings[0].panels[i];
        const double length = stretched(panel, panel->length);
        width += fmin(station / length, 1) * stretched(panel, panel->left_taper);
        station -= length;
    }
    return width;
}

static double length_of_face(const face *own) {
    return length_of(&own->body) + length_of(&own->wings[0]);
}

/* `across` goes from -1 at the face's left edge to 1 at its right. */
static fh_vec3 place_on(const trawl_plan *self, size_t which, double station, double across) {
    const face *faces = self->faces;
    const double width =
        start_width * (half_width(&faces[TOP], station) + half_width(&faces[BOTTOM], station)) / 2;
    const double height = start_width * half_width(&faces[STARBOARD], station);
    const double bulged = height + start_bulge * width * (1 - across * across);
    const double sides[FACES][2] = {{across * width, -bulged},
                                    {width, across * height},
                                    {-across * width, bulged},
                                    {-width, -across * height}};
    const double behind =
        fmax(length_of_face(&faces[TOP]), length_of_face(&faces[BOTTOM])) - station;
    const fh_vec3 offset = {-start_length * behind, sides[which][0], sides[which][1]};
    return fh_plus(fh_vec3_from(self->position),
                   fh_apply(fh_rotation_about_z(self->heading), offset));
}

/* `side` is 0 for the body, and -1 or 1 for the left or the right wing. */
static void cut_panel(fh_net *net, const trawl_plan *self, size_t which, const fh_net_panel *panel,
                      double front_station, double side) {
    for (size_t row = 0; row <= panel->cells_along; row++) {
        const double aft = (double)row / (double)panel->cells_along;
        const double station = fmax(front_station - aft * stretched(panel, panel->length), 0);
        const double width = stretched(panel, panel->front + aft * (panel->aft - panel->front)) /
                             half_width(&self->faces[which], station);
        for (size_t column = 0; column <= panel->cells_across; column++) {
            const double right = (double)column / (double)panel->cells_across;
            const double across = side == 0 ? 2 * right - 1 : side + width * (right - (side > 0));
            fh_net_cut(net, fh_sheet_point(&panel->sheet, row, column),
                       place_on(self, which, station, fh_clamp_size(across, 1)));
        }
    }
}

static fh_status sew_pieces(fh_context *context, fh_net_edge_piece one, fh_net_edge_piece other) {
    fh_net_edge edges[2];
    FH_TRY(fh_net_make_edge(context, &one, 1, &edges[0]));
    FH_TRY(fh_net_make_edge(context, &other, 1, &edges[1]));
    fh_net_sew(context->self, &edges[0], &edges[1]);
    return FH_OK;
}

static fh_status add_strip(fh_context *context, const trawl_plan *self, size_t which, strip *panels,
                           double station, double side) {
    for (fh_net_panel *own = panels->panels; own < panels->panels + panels->count; own++) {
        FH_TRY(fh_net_add_panel(context, own, "Panel.Twine"));
        cut_panel(context->self, self, which, own, station, side);
        station -= stretched(own, own->length);
        if (own > panels->panels) {
            FH_TRY(sew_pieces(context, (fh_net_edge_piece){own - 1, FH_NET_AFT, 0, 1},
                              (fh_net_edge_piece){own, FH_NET_FRONT, 0, 1}));
        }
    }
    return FH_OK;
}

static fh_status add_face(fh_context *context, trawl_plan *self, size_t which) {
    face *own = &self->faces[which];
    FH_TRY(add_strip(context, self, which, &own->body, length_of(&own->body), 0));
    for (size_t i = 0; i < 2 && own->wings[i].count > 0; i++) {
        strip *wing = &own->wings[i];
        const double from = i ? 1 - own->wing_share : 0;
        FH_TRY(add_strip(context, self, which, wing, length_of_face(own), i ? 1 : -1));
        FH_TRY(sew_pieces(
            context,
            (fh_net_edge_piece){own->body.panels, FH_NET_FRONT, from, from + own->wing_share},
            (fh_net_edge_piece){&wing->panels[wing->count - 1], FH_NET_AFT, 0, 1}));
        fh_net_edge tip;
        FH_TRY(fh_net_make_edge(
            context, &(fh_net_edge_piece){wing->panels, FH_NET_FRONT, i == 1, i == 0}, 1, &tip));
        fh_net_gather_edge(context->self, &tip);
    }
    return FH_OK;
}

/* A face's left or right edge from the cod-end forwards, as far as a stretched length. */
static fh_status make_selvedge(fh_context *context, const face *own, fh_net_side side,
                               double length, fh_net_edge *edge) {
    const strip *const strips[] = {&own->body, &own->wings[side == FH_NET_RIGHT]};
    fh_net_edge_piece pieces[2 * MOST_PANELS];
    size_t count = 0;
    for (size_t k = 0; k < 2; k++) {
        for (size_t i = strips[k]->count; i-- > 0 && length > 0;) {
            const fh_net_panel *panel = &strips[k]->panels[i];
            const double whole = stretched(panel, panel->length);
            pieces[count++] = (fh_net_edge_piece){panel, side, 1, 1 - fmin(length / whole, 1)};
            length -= whole;
        }
    }
    return fh_net_make_edge(context, pieces, count, edge);
}

/* Two faces that are about as long are sewn from end to end. Otherwise the longer one overhangs.
 * The seam stops short of the tips by `fork`. */
static fh_status sew_faces(fh_context *context, const face *left, const face *right, double fork) {
    const double shorter = fmin(length_of_face(left), length_of_face(right));
    const double longer = fmax(length_of_face(left), length_of_face(right));
    const double length = fork == 0 && longer < 1.05 * shorter ? INFINITY : shorter - fork;
    fh_net_edge edges[2];
    FH_TRY(make_selvedge(context, left, FH_NET_RIGHT, length, &edges[0]));
    FH_TRY(make_selvedge(context, right, FH_NET_LEFT, length, &edges[1]));
    fh_net_sew(context->self, &edges[0], &edges[1]);
    return FH_OK;
}

/* Its entry starts at the upper face's left edge, which is where the faces' ring does. */
static fh_status add_bag(fh_context *context, trawl_plan *self) {
    cod_end *bag = &self->bag;
    fh_net_edge_piece ends[FACES];
    size_t count = 0;
    for (const face *own = self->faces; own < self->faces + FACES; own++) {
        if (own->body.count > 0) {
            ends[count++] =
                (fh_net_edge_piece){&own->body.panels[own->body.count - 1], FH_NET_AFT, 0, 1};
        }
    }
    const double refinement = fmax(self->mesh_factor, 2.0 / 3);
    bag->netting.cells_across = 4 * (size_t)fmin(round(refinement * COD_END_CELLS / 4), 100);
    bag->netting.cells_along = (size_t)fmin(round(refinement * CATCH_CELLS), 400);
    bag->entry = fh_scaled(0.5, fh_plus(place_on(self, TOP, 0, 0), place_on(self, BOTTOM, 0, 0)));
    bag->radius = 0.6 * start_width * stretched(&bag->netting, bag->netting.front) / (2 * M_PI);
    bag->heading = self->heading;
    FH_TRY(add_cod_end(context, bag, "Panel.Twine"));
    const fh_net_edge_piece entry[2] = {{bag->parts, FH_NET_FRONT, 0.75, 1},
                                        {bag->parts, FH_NET_FRONT, 0, 0.75}};
    fh_net_edge edges[2];
    FH_TRY(fh_net_make_edge(context, ends, count, &edges[0]));
    FH_TRY(fh_net_make_edge(context, entry, 2, &edges[1]));
    fh_net_sew(context->self, &edges[0], &edges[1]);
    return FH_OK;
}

static fh_status check_places(fh_context *context, const trawl_plan *self) {
    const face *faces = self->faces;
    if (!faces[TOP].body.count || !faces[BOTTOM].body.count || !faces[TOP].wings[0].count ||
        !faces[BOTTOM].wings[0].count || self->bag.netting.length == 0) {
        return fh_fail(context, "it needs a <Panel> inside it for each Place of UpperWing, Upper, "
                                "LowerWing, Lower and CodEnd");
    }
    if (faces[STARBOARD].wings[0].count && !faces[STARBOARD].body.count) {
        return fh_fail(context, "its SideWing needs a Side behind it");
    }
    return FH_OK;
}

fh_status add_trawl_plan(fh_context *context, trawl_plan *self) {
    face *faces = self->faces;
    for (size_t i = 0; i < self->row_count; i++) {
        FH_TRY(take_row(context, self, i));
    }
    FH_TRY(check_places(context, self));

    const double cell_size = length_of_face(&faces[TOP]) / (usual_cells * self->mesh_factor);
    faces[PORT] = faces[STARBOARD];
    const size_t step = faces[STARBOARD].body.count > 0 ? 1 : 2;
    for (size_t i = 0; i < FACES; i += step) {
        divide_face(&faces[i], cell_size);
    }
    for (size_t i = 0; i < FACES; i += step) {
        FH_TRY(add_face(context, self, i));
    }
    const double wing = fmin(length_of(&faces[TOP].wings[0]), length_of(&faces[BOTTOM].wings[0]));
    const double fork = step == 2 ? fmax(fork_share * wing, cell_size) : 0;
    for (size_t i = 0; i < FACES; i += step) {
        FH_TRY(sew_faces(context, &faces[i], &faces[(i + step) % FACES], fork));
    }
    for (size_t i = 0; i < 2; i++) {
        self->tips[0][i] = faces[TOP].wings[i].panels[0].sheet.first;
        self->tips[1][i] = faces[BOTTOM].wings[1 - i].panels[0].sheet.first;
    }
    self->bag.cell_length = cell_size;
    return add_bag(context, self);
}

fh_status make_mouth_edge(fh_context *context, const face *of, int which, fh_net_edge *edge) {
    if (which == BOSOM) {
        const fh_net_edge_piece piece = {of->body.panels, FH_NET_FRONT, of->wing_share,
                                         1 - of->wing_share};
        return fh_net_make_edge(context, &piece, 1, edge);
    }
    const strip *wing = &of->wings[which == RIGHT_WING];
    fh_net_edge_piece pieces[MOST_PANELS];
    for (size_t i = 0; i < wing->count; i++) {
        pieces[i] = (fh_net_edge_piece){&wing->panels[i],
                                        which == LEFT_WING ? FH_NET_RIGHT : FH_NET_LEFT, 0, 1};
    }
    return fh_net_make_edge(context, pieces, wing->count, edge);
}
