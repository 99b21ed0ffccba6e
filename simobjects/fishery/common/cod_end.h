/* A cod-end: a tube of diamond netting that is tied shut, with a catch in it. */
#ifndef FISHERY_COD_END_H
#define FISHERY_COD_END_H

#include <fhsim/mechanics/net_plan.h>

/* The plain tube, the neck ahead of the catch, and what the catch blocks. */
enum { COD_END_PARTS = 3 };

typedef struct cod_end {
    fh_net_panel netting; /* The whole. Its `cells_along` are those of the catch. */
    double catch_mass;

    /* It starts as a tube from a circle round `entry`, against the way of `heading`. */
    fh_vec3 entry;
    double radius, heading;
    double cell_length; /* In the plain tube, stretched. */

    /* add_cod_end fills these in. The first panel's front edge is the entry, clockwise as seen from
     * behind, from the top. */
    fh_net_panel parts[COD_END_PARTS];
    size_t part_count;
} cod_end;

/* `attribute` is the place of a message about its netting. */
fh_status add_cod_end(fh_context *context, cod_end *self, const char *attribute);

/* For outputs that read "Motion". */
fh_vec3 tip_of_cod_end(const fh_net *net, const cod_end *self);
double largest_radius(const fh_net *net, const cod_end *self);

#define CATCH_FIELD(T, m)                                                                          \
    FH_REAL(T, m.catch_mass, "Catch", "kg",                                                        \
            "The mass of the catch in the cod-end, which is as dense as sea water",                \
            .default_value = "0", .range = ">= 0", .flags = FH_GEOMETRY)

#endif
