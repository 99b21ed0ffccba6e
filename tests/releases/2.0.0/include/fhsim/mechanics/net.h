/* The net: sheets of netting with their ropes, floats and weights, in the sea and on the seabed.
 * docs/models/nets.md gives its equations. It brings its rates, its implicit steps, its Jacobian,
 * its statics, its wake and its picture, so a type only says how the net is cut and rigged:
 *
 *     typedef struct curtain { fh_net net; fh_netting netting; } curtain;
 *
 *     static fh_status create(fh_context *context) {
 *         curtain *self = context->self;
 *         fh_sheet sheet = {.rows = 5, .columns = 9};
 *         FH_TRY(fh_net_add_sheet(context, &sheet, NULL));
 *         ... fh_net_cut() for each point, and fh_net_hold() for those that are held ...
 *         fh_net_weave(&self->net, &sheet, &self->netting);
 *         return fh_net_create(context, "");
 *     }
 *     static const fh_field fields[] = {..., FH_NET_FIELDS("Twines")};
 *     static const fh_type type = {FH_TYPE(FH_SIMOBJECT, curtain, fields), .create = create,
 *                                  FH_NET_CALLBACKS};
 *
 * The type's struct must start with the fh_net. A point is a node, with states of its own, until it
 * is held or tied. The functions that return nothing leave their failure to fh_net_create. */
#ifndef FHSIM_MECHANICS_NET_H
#define FHSIM_MECHANICS_NET_H

#include <fhsim/mechanical.h>
#include <fhsim/mechanics/algebra.h>
#include <fhsim/plugin.h>
#include <fhsim/sea.h>

/* The most points of a net. */
#define FH_MAX_NET_POINTS 400000

/* The states of some nodes, as repeated states of width 3. */
typedef struct fh_net_nodes {
    fh_state position, velocity;
} fh_net_nodes;

typedef struct fh_net {
    /* The kernel fills these, by FH_NET_FIELDS. */
    fh_net_nodes nodes;
    int load_model;
    double viscosity;
    double wake_factor; /* NaN for one that follows the solidity and the angle. */
    double friction;
    double *force, *twine_tension, *places, *tensions;
    const fh_sea *sea;

    /* A type may set these before fh_net_create. In a funnel, such as a trawl, the flow grazes the
     * netting, and what lies aft is in the fast water inside it and not in its wake. */
    bool ignores_own_wake;
    /* TwineTension is a mean over this width of a woven sheet, or over one cell if that is wider.
     */
    double tension_width;

    /* The SDK's own. */
    bool has_warned_of_solidity;
    struct fh_net_work *work;
} fh_net;

/* What a sheet is made of. SI units. */
typedef struct fh_netting {
    double solidity; /* With square meshes. */
    double twine_diameter;
    double bar_length; /* From knot to knot. */
    double modulus;    /* On the twine's whole circle. */
    double density;
    double added_mass; /* Over the displaced mass. */
    size_t strands;    /* Twines side by side in each bar; 0 means 1. */
    double knot;       /* A knot's diameter over its bar's; 0 for knotless netting. */
} fh_netting;

/* Points that are numbered from `first`, row after row. */
typedef struct fh_sheet {
    size_t rows, columns;
    bool is_ring; /* The last column joins the first. */
    size_t first;
    bool is_closed; /* To bodies and lines, a ring's last row is drawn to a point. */
} fh_sheet;

static inline size_t fh_sheet_point(const fh_sheet *sheet, size_t row, size_t column) {
    return sheet->first + row * sheet->columns + column % sheet->columns;
}

/* A rope, chain or pipe through points of the net. SI units. */
typedef struct fh_net_rope {
    double diameter; /* For drag. */
    double area;     /* The displaced volume for each length. */
    double mass_per_length;
    double axial_stiffness;
    double drag_across, drag_along, added_mass; /* As a strand's section has them. */

    /* The rest may be zero. */
    double bending_stiffness; /* With it, the rope is a pipe that was straight and can push. */
    double weight;            /* For each length in water. It takes the place of the mass. */
    double height;            /* Where the surface cuts it, if that is not the diameter. */
    double heave_damping;     /* The part of critical damping when it is half sunk. */
    double windage;           /* The drag area for each length of what it carries in the air. */
    bool feels_wind;
} fh_net_rope;

/* A float or weight at a point. */
typedef struct fh_net_lump {
    double mass, volume, drag_area;
    double diameter; /* Of one, for the surface. */
} fh_net_lump;

/* For `create`, in this order. First the points, whose states are among `nodes`, or for null among
 * the net's own. It fills in `first`. A rope that is not on a sheet is a sheet of one row. */
FH_SDK fh_status fh_net_add_sheet(fh_context *context, fh_sheet *sheet, fh_net_nodes *nodes);

/* Says where a point is at the start. */
FH_SDK void fh_net_cut(fh_net *net, size_t point, fh_vec3 place);
FH_SDK fh_vec3 fh_net_cut_position(const fh_net *net, size_t point);

/* Something that holds points, and gets their force in `end->force` if that is not null. They move
 * by the end's position less `origin`, and stay if it has none. An attachable one has all the ports
 * of an end, and makes its body's steps implicit. Gives its number. */
FH_SDK size_t fh_net_add_holder(fh_net *net, const fh_end *end, fh_vec3 origin, bool is_attachable);
/* The same for a holder that gets the ports of an end of this name, so that it attaches to a body.
 */
FH_SDK fh_status fh_net_add_end(fh_context *context, const char *name, fh_vec3 origin,
                                size_t *number);
FH_SDK void fh_net_hold(fh_net *net, size_t point, size_t number);

/* Sews a point to up to four others, so that it lies at their weighted mean. Where seams cross, a
 * tie that others already imply is left out. */
FH_SDK void fh_net_tie(fh_net *net, size_t point, size_t count, const size_t *others,
                       const double *weights);

/* Warns, at that attribute, of a solidity that the net's load model is not meant for. */
FH_SDK void fh_net_check_solidity(fh_context *context, const char *attribute, double solidity);

/* Fills a sheet with square meshes whose twines follow its rows and columns, unstretched as cut. If
 * its first row has been sewn to something, that takes the load along the row. */
FH_SDK void fh_net_weave(fh_net *net, const fh_sheet *sheet, const fh_netting *netting);

/* Changes the netting round a point, after it has been woven. `fouling` is added to its solidity,
 * `skirt` is the part that a sheet covers which lets no water through, and `caught` the part that a
 * catch presses on, from behind as the sheet is seen with its first row at the top. */
FH_SDK void fh_net_cover(fh_net *net, size_t point, double fouling, double skirt, double caught);

/* `lengths` are unstretched, from each point to the next, and from the last to the first in a ring.
 */
FH_SDK void fh_net_add_rope(fh_net *net, size_t count, const size_t *points, const double *lengths,
                            bool is_ring, const fh_net_rope *rope);
FH_SDK void fh_net_add_lump(fh_net *net, size_t point, fh_net_lump lump);

/* Steel of this weight in water, with no drag. */
FH_SDK void fh_net_add_weight(fh_net *net, size_t point, double weight);

/* A connector that lines attach to. On a tied point it is at the nearest node. */
FH_SDK fh_status fh_net_add_connector(fh_context *context, size_t point, const char *name);

/* Last. `reads` lists the inputs of fh_net_add_holder's ends. It declares the work "Motion". */
FH_SDK fh_status fh_net_create(fh_context *context, const char *reads);

/* From `prepare` on: its weight in water, without the lumps' and that of ropes with a mass. */
FH_SDK double fh_net_weight(const fh_net *net);

/* For `initialize`, before fh_net_initialize: starts a node this far from where it was cut. */
FH_SDK void fh_net_shift(fh_net *net, size_t point, fh_vec3 shift);
FH_SDK size_t fh_net_count_points(const fh_net *net);

/* For an output that reads "Motion". */
FH_SDK fh_vec3 fh_net_position(const fh_net *net, size_t point);
/* The pull of the netting and its load on a held or tied point, which it passes on. */
FH_SDK fh_vec3 fh_net_force_on(const fh_net *net, size_t point);

/* What the macros below name. */
FH_SDK fh_status fh_net_prepare(fh_context *context);
FH_SDK fh_status fh_net_initialize(fh_context *context);
/* The same, but that the whole net is first moved with its first holder. */
FH_SDK fh_status fh_net_initialize_at_end(fh_context *context);
FH_SDK fh_status fh_net_start(fh_context *context);
FH_SDK void fh_net_destroy(fh_context *context);
FH_SDK fh_status fh_net_find_force(fh_context *context);
FH_SDK fh_status fh_net_find_holder_forces(fh_context *context);
FH_SDK fh_status fh_net_find_tensions(fh_context *context);
FH_SDK fh_status fh_net_find_positions(fh_context *context);
FH_SDK const fh_extension fh_net_extensions[14];

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names. */
/* The states `prefix`Position and `prefix`Velocity of the fh_net_nodes `m`. */
#define FH_NET_NODE_FIELDS(T, m, prefix, which)                                                    \
    FH_STATE(T, m.position, prefix "Position", "m", "The position of each " which, .width = 3,     \
             .flags = FH_REPEATED),                                                                \
        FH_STATE(T, m.velocity, prefix "Velocity", "m/s", "The velocity of each " which,           \
                 .width = 3, .flags = FH_REPEATED, .rate_of = prefix "Position")
/* NOLINTEND(bugprone-macro-parentheses) */

#define FH_NET_FIELDS(usual_model)                                                                 \
    FH_CHOICE(fh_net, load_model, "LoadModel", "The model of the netting's drag and lift",         \
              .choices = "Loland|Aarsnes|KristiansenFaltinsen|Twines",                             \
              .default_value = (usual_model)),                                                     \
        FH_REAL(fh_net, viscosity, "Viscosity", "m^2/s",                                           \
                "The water's kinematic viscosity, for KristiansenFaltinsen",                       \
                .default_value = "1.19e-6", .range = "> 0, < 1e-4"),                               \
        FH_REAL(fh_net, wake_factor, "WakeFactor", "",                                             \
                "The current behind the netting over that in front; by default it follows the "    \
                "solidity and the angle of the flow",                                              \
                .range = "> 0, <= 1", .flags = FH_OPTIONAL),                                       \
        FH_REAL(fh_net, friction, "Friction", "", "The coefficient of friction on the seabed",     \
                .default_value = "0.5", .range = ">= 0"),                                          \
        FH_OUTPUT(fh_net, force, "Force", "N",                                                     \
                  "The total hydrodynamic load on the net, without buoyancy", .width = 3,          \
                  .compute = fh_net_find_force, .reads = "Motion"),                                \
        FH_OUTPUT(fh_net, twine_tension, "TwineTension", "N", "The largest tension in one twine",  \
                  .compute = fh_net_find_tensions, .reads = "Motion"),                             \
        FH_OUTPUT(fh_net, places, "Nodes", "m", "The positions of all points, held ones too",      \
                  .width_from = "three for each point", .flags = FH_HIDDEN,                        \
                  .compute = fh_net_find_positions, .reads = "Motion"),                            \
        FH_OUTPUT(fh_net, tensions, "NodeTensions", "N", "The tension in one twine at each point", \
                  .width_from = "one for each point", .flags = FH_HIDDEN,                          \
                  .compute = fh_net_find_tensions, .reads = "Motion"),                             \
        FH_NET_NODE_FIELDS(fh_net, nodes, "", "free node of the netting, row after row"),          \
        FH_USES(fh_net, sea, FH_SEA, "The environment that gives the water and the seabed")

/* All but `create`, `prepare` and `initialize`, and then with the last two. */
#define FH_NET_BARE_CALLBACKS                                                                      \
    .start = fh_net_start, .destroy = fh_net_destroy, .derivatives_reads = "Motion",               \
    FH_EXTENSIONS(fh_net_extensions)
#define FH_NET_CALLBACKS                                                                           \
    .prepare = fh_net_prepare, .initialize = fh_net_initialize, FH_NET_BARE_CALLBACKS

#endif
