/* Netting as a net plan gives it: tapered panels that are counted in meshes, and the seams, ropes,
 * floats and weights along their edges. It builds the net of <fhsim/mechanics/net.h>.
 *
 * A panel is seen with its front edge at the top of the plan. Its rows go from front to aft, and
 * its columns from left to right. */
#ifndef FHSIM_MECHANICS_NET_PLAN_H
#define FHSIM_MECHANICS_NET_PLAN_H

#include <fhsim/mechanics/net.h>

typedef struct fh_net_panel {
    double mesh; /* The stretched mesh, which is two bars. */
    double twine_diameter;
    size_t strands;
    double modulus, density, knot; /* As in fh_netting. */
    double front, aft, length;     /* In meshes. */
    double left_taper; /* The meshes by which the left edge has moved right at the aft edge. */
    bool is_square;
    bool is_ring;
    size_t cells_across, cells_along;
    fh_sheet sheet; /* fh_net_add_panel fills it in. */
} fh_net_panel;

/* Adds its points and its netting. The caller then says where each point is, by fh_net_cut.
 * `attribute` is the place of a message about its twine. */
FH_SDK fh_status fh_net_add_panel(fh_context *context, fh_net_panel *panel, const char *attribute);

/* The meshes across for each mesh along of a cut such as "1N2B", "1T4B", "AB" or "AN", where P may
 * stand for N and M for T. False if it is no such cut. */
FH_SDK bool fh_net_read_cut(const char *text, double *slope);

/* The point that is nearest to a knot, which is counted in meshes from the left and the front. */
FH_SDK size_t fh_net_panel_point(const fh_net_panel *panel, double across, double along);

typedef enum fh_net_side { FH_NET_FRONT, FH_NET_AFT, FH_NET_LEFT, FH_NET_RIGHT } fh_net_side;

/* A stretch of one side, between two parts of the way along it. It may run backwards. */
typedef struct fh_net_edge_piece {
    const fh_net_panel *panel;
    fh_net_side side;
    double from, to;
} fh_net_edge_piece;

/* Points one after the other, and how far along each is in stretched metres. */
typedef struct fh_net_edge {
    size_t count;
    size_t *points;
    double *meshes; /* By the count of meshes, as a seam is sewn. */
    double *metres; /* By the length of the cut with half open meshes, as a rope is mounted. */
} fh_net_edge;

/* Joins pieces into an edge. Each starts and ends at its nearest points. */
FH_SDK fh_status fh_net_make_edge(fh_context *context, const fh_net_edge_piece *pieces,
                                  size_t count, fh_net_edge *edge);

/* Sews two edges together evenly, start to start. The one with fewer points carries the other. */
FH_SDK void fh_net_sew(fh_net *net, const fh_net_edge *one, const fh_net_edge *other);

/* Draws an edge together in one knot. */
FH_SDK void fh_net_gather_edge(fh_net *net, const fh_net_edge *edge);

/* Mounts the edge evenly on a rope of this unstretched length. */
FH_SDK fh_status fh_net_mount(fh_context *context, const fh_net_edge *edge, double length,
                              const fh_net_rope *rope);

/* Shares floats or weights evenly along the edge. `all` is their sum, with the diameter of one. */
FH_SDK void fh_net_spread_lumps(fh_net *net, const fh_net_edge *edge, fh_net_lump all);

/* So many balls of this diameter and mass. */
FH_SDK fh_net_lump fh_net_balls(double count, double diameter, double mass);

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a member's name. */
/* The attributes of a <Panel> that say what it is made of, for the fh_net_panel `m`. */
#define FH_NET_PANEL_FIELDS(T, m)                                                                  \
    FH_REAL(T, m.mesh, "Panel.Mesh", "m",                                                          \
            "The panel's stretched mesh size, from knot to opposite knot", .range = "> 0, <= 100", \
            .flags = FH_PATTERN | FH_GEOMETRY),                                                    \
        FH_REAL(T, m.twine_diameter, "Panel.Twine", "m", "The diameter of the panel's twine",      \
                .range = "> 0, <= 0.1", .flags = FH_PATTERN),                                      \
        FH_COUNT(T, m.strands, "Panel.Strands",                                                    \
                 "The number of twines in each bar of the panel: 2 for double twine",              \
                 .default_value = "1", .range = ">= 1, <= 4", .flags = FH_PATTERN),                \
        FH_REAL(T, m.front, "Panel.Front", "",                                                     \
                "The number of meshes across the panel's front edge", .range = ">= 1, <= 1e6",     \
                .flags = FH_PATTERN | FH_GEOMETRY),                                                \
        FH_REAL(T, m.aft, "Panel.Aft", "",                                                         \
                "The number of meshes across the panel's aft edge; by default as Front",           \
                .range = ">= 1, <= 1e6", .flags = FH_PATTERN | FH_GEOMETRY | FH_OPTIONAL),         \
        FH_REAL(T, m.length, "Panel.Long", "",                                                     \
                "The number of meshes from the panel's front edge to its aft edge",                \
                .range = ">= 0.5, <= 1e6", .flags = FH_PATTERN | FH_GEOMETRY)

/* The twine of all the panels, for the fh_net_panel `m`. The defaults are knotted polyethylene's.
 */
#define FH_NET_TWINE_FIELDS(T, m)                                                                  \
    FH_REAL(T, m.modulus, "Modulus", "Pa",                                                         \
            "The twine's modulus of elasticity, on its whole circle", .default_value = "1e9",      \
            .range = ">= 1e4"),                                                                    \
        FH_REAL(T, m.density, "Density", "kg/m^3", "The density of the twine",                     \
                .default_value = "950", .range = ">= 100"),                                        \
        FH_REAL(T, m.knot, "Knot", "", "The diameter of a knot over the twine's; 0 for knotless",  \
                .default_value = "3", .range = ">= 0, <= 10")
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void fh_net_copy_twine(fh_net_panel *to, const fh_net_panel *from) {
    to->modulus = from->modulus;
    to->density = from->density;
    to->knot = from->knot;
}

#endif
