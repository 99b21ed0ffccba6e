#include "cod_end.h"

static const double catch_density = 1025;

/* C of a catch that has no end: 3 sqrt(3) / 2. */
static const double least_constant = 2.598076211353316;

typedef struct bag {
    double twine;  /* From the knot to the catch's front, over the radius of wide open meshes. */
    double volume; /* Over the cube of that radius. */
} bag;

/* Limp diamond netting round a catch has cos(slope) = C sin^2(t) cos(t), where t is the bars' angle
 * from the meridian (O'Neill and Priour, 2009). This integrates its derivative from the knot. Ahead
 * of the catch a long cod-end draws in to a narrow waist, which puts the front at C sin^2(t) = 1.
 */
static bag bag_of(double constant) {
    const double step = 0.002 / sqrt(constant);
    double angle = 0, slope = M_PI / 2;
    bag found = {0, 0};
    while (slope > 0 || constant * sin(angle) * sin(angle) > 1) {
        const double middle = angle + step / 2 * sin(slope);
        const double sine = sin(middle), cosine = cos(middle);
        const double turn = -step * constant * sine * (2 * cosine * cosine - sine * sine);
        found.twine += step;
        found.volume += step * M_PI * sine * sine * cosine * cos(slope + turn / 2);
        slope += turn;
        angle = middle + step / 2 * sin(slope);
    }
    return found;
}

/* How many meshes the catch blocks. Past the longest bag that can be told from an endless one, it
 * adds a cylinder with the bars at 54.7 degrees. */
static double meshes_in_catch(const fh_net_panel *netting, double mass) {
    const double radius = netting->aft * netting->mesh / (2 * M_PI);
    const double volume = mass / catch_density / pow(radius, 3);
    double longest = log(1e-3), shortest = log(1e4);
    bag found = {0, 0};
    for (int halvings = 0; halvings < 24; halvings++) {
        const double middle = (longest + shortest) / 2;
        found = bag_of(least_constant + exp(middle));
        if (found.volume > volume) {
            longest = middle;
        } else {
            shortest = middle;
        }
    }
    const double more = fmax(volume - found.volume, 0) / (M_PI * 2 / 3 / sqrt(3));
    return (found.twine + more) * radius / netting->mesh;
}

/* `behind` is how many meshes lie ahead of it. It starts a little slack, and closes at the end. */
static fh_status add_part(fh_context *context, cod_end *self, double behind, double meshes,
                          size_t cells, const char *attribute) {
    const fh_net_panel *whole = &self->netting;
    fh_net_panel *own = &self->parts[self->part_count++];
    const double taper = (whole->aft - whole->front) / whole->length;
    *own = *whole;
    own->front = whole->front + taper * behind;
    own->aft = own->front + taper * meshes;
    own->left_taper = -taper * meshes / 2;
    own->length = meshes;
    own->cells_along = cells;
    own->is_ring = true;
    FH_TRY(fh_net_add_panel(context, own, attribute));
    const fh_mat3 turned = fh_rotation_about_z(self->heading);
    const double opening = fmin(2 * M_PI * self->radius / (whole->front * whole->mesh), 0.9);
    for (size_t row = 0; row <= cells; row++) {
        const double along = behind + meshes * (double)row / (double)cells;
        const double left = (whole->length - along) * whole->mesh;
        const double radius = fmin(self->radius, left / 2);
        const double aft =
            along * whole->mesh * sqrt(1 - opening * opening) - (self->radius - radius) / 4;
        for (size_t column = 0; column < own->cells_across; column++) {
            const double round = 2 * M_PI * (double)column / (double)own->cells_across;
            const fh_vec3 offset = {-aft, radius * sin(round), -radius * cos(round)};
            fh_net_cut(context->self, fh_sheet_point(&own->sheet, row, column),
                       fh_plus(self->entry, fh_apply(turned, offset)));
        }
    }
    if (self->part_count > 1) {
        fh_net_edge edges[2];
        FH_TRY(fh_net_make_edge(context, &(fh_net_edge_piece){own - 1, FH_NET_AFT, 0, 1}, 1,
                                &edges[0]));
        FH_TRY(
            fh_net_make_edge(context, &(fh_net_edge_piece){own, FH_NET_FRONT, 0, 1}, 1, &edges[1]));
        fh_net_sew(context->self, &edges[0], &edges[1]);
    }
    return FH_OK;
}

static void fill(fh_net *net, const fh_net_panel *blocked, double mass) {
    const size_t count = blocked->sheet.rows * blocked->sheet.columns;
    const double share = mass / (double)count;
    const fh_net_lump fish = {share, share / catch_density, 0, cbrt(mass / catch_density)};
    for (size_t i = 0; i < count; i++) {
        fh_net_cover(net, blocked->sheet.first + i, 0, 0, 1);
        fh_net_add_lump(net, blocked->sheet.first + i, fish);
    }
}

fh_status add_cod_end(fh_context *context, cod_end *self, const char *attribute) {
    const fh_net_panel *whole = &self->netting;
    const double blocked = self->catch_mass > 0 ? meshes_in_catch(whole, self->catch_mass) : 0;
    if (blocked > 0.9 * whole->length) {
        return fh_fail_at(context, "Catch",
                          "a Catch of %g kg would fill %.0f meshes, and the cod-end is %g long",
                          self->catch_mass, blocked, whole->length);
    }
    const double neck = whole->length > 2.2 * blocked ? blocked : whole->length - blocked;
    const double plain = whole->length - blocked - neck;
    if (plain > 1e-6) {
        const double cells = fh_clamp(ceil(plain * whole->mesh / self->cell_length), 2, 2000);
        FH_TRY(add_part(context, self, 0, plain, (size_t)cells, attribute));
    }
    if (blocked > 0) {
        FH_TRY(add_part(context, self, plain, neck, (whole->cells_along + 1) / 2, attribute));
        FH_TRY(add_part(context, self, plain + neck, blocked, whole->cells_along, attribute));
        fill(context->self, &self->parts[self->part_count - 1], self->catch_mass);
    }
    fh_net_edge last;
    FH_TRY(fh_net_make_edge(
        context, &(fh_net_edge_piece){&self->parts[self->part_count - 1], FH_NET_AFT, 0, 1}, 1,
        &last));
    fh_net_gather_edge(context->self, &last);
    ((fh_net *)context->self)->ignores_own_wake = true;
    return FH_OK;
}

fh_vec3 tip_of_cod_end(const fh_net *net, const cod_end *self) {
    const fh_net_panel *last = &self->parts[self->part_count - 1];
    return fh_net_position(net, fh_sheet_point(&last->sheet, last->cells_along, 0));
}

/* From each row's girth, in the catch if there is one. */
double largest_radius(const fh_net *net, const cod_end *self) {
    const fh_sheet *sheet = &self->parts[self->part_count - 1].sheet;
    double largest = 0;
    for (size_t row = 0; row < sheet->rows; row++) {
        double girth = 0;
        for (size_t column = 0; column < sheet->columns; column++) {
            girth +=
                fh_length(fh_minus(fh_net_position(net, fh_sheet_point(sheet, row, column + 1)),
                                   fh_net_position(net, fh_sheet_point(sheet, row, column))));
        }
        largest = fmax(largest, girth / (2 * M_PI));
    }
    return largest;
}
