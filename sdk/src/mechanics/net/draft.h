/* A net as its type describes it in `create`, by the numbers of its points. */
#ifndef SDK_NET_DRAFT_H
#define SDK_NET_DRAFT_H

#include <fhsim/mechanics/frame.h>
#include <fhsim/mechanics/net.h>

enum { MOST_TERMS = 4, MOST_GROUPS = 4 };
enum { LEFT, RIGHT, ABOVE, BELOW, SIDES };

/* The choices of LoadModel. */
enum { FH_LOLAND, FH_AARSNES, FH_KRISTIANSEN_FALTINSEN, FH_TWINES };

/* A sheet as it lies flat with its meshes open to squares: the corners, in metres across and along,
 * of the first row and then of the last. */
typedef struct fh_net_plan {
    double corners[4][2];
    bool is_diamond; /* The twines run at 45 degrees there. */
} fh_net_plan;

/* A weighted sum of points. With weights that add up to zero it is a vector, such as a twine's. */
typedef struct blend {
    uint32_t count;
    uint32_t points[MOST_TERMS];
    double weights[MOST_TERMS];
} blend;

/* The netting round a point, halfway to its neighbours. */
typedef struct patch {
    uint32_t neighbours[SIDES]; /* The point itself where it has none. */
    double twines[2][2];        /* The direction of each family, from the spans across and down. */
    double area;                /* With square meshes. */
    double cover;               /* The twine's diameter over its bar, for that solidity. */
    double twine_diameter, bar_length;
    double knots; /* Their drag area, over the projected area of one family of twines. */
    double skirt, caught;
} patch;

typedef struct net_point {
    fh_vec3 cut, shift;
    size_t group;  /* FH_NONE if it is held or tied. */
    size_t holder; /* Or FH_NONE. */
    blend tie;
    patch patch;
    double mass;         /* Of twine. */
    double volume;       /* Likewise. */
    double added_volume; /* The twine's added mass, over the water's density. */
    double steel_weight;
} net_point;

/* Twines side by side, or a piece of rope. Its tension is stiffness (present length - length). In a
 * cell of a plan, the square of the present length is that of the span plus that of the twist. */
typedef struct bar {
    blend span;
    double twist[MOST_TERMS]; /* Weights of the same points. */
    double length, stiffness;
    double twine_stiffness; /* EA of one twine; 0 for a rope. */
    double diameter;        /* Of a rope, to draw it. */
    bool pushes;
    double width;    /* Of the netting that it stands for, */
    uint32_t beside; /* and the bar for the next such strip; itself if there is none. */
} bar;

/* A spring of no length, which bends a pipe. */
typedef struct spring {
    blend span;
    double stiffness;
} spring;

/* A point's share of a rope, or a lump. */
typedef struct bead {
    uint32_t point, before, after; /* Those two give its direction; a lump has none. */
    double mass, volume, added_mass, radius;
    double weight; /* In water. If it is not zero, the mass follows from it. */
    double area_across, area_along, windage; /* Drag coefficient times area. */
    double dry_area;                         /* The same for the wind, when it is all dry. */
    double heave_damping;
    bool feels_wind;
    uint32_t heavy; /* See parts.h. */
} bead;

typedef struct holder {
    const fh_end *end;
    fh_vec3 origin;
    bool is_attachable;
    const char *name; /* Of an end whose ports the net has declared; or null. */
} holder;

typedef struct connector {
    fh_attachment *ports;
    const char *name;
    size_t point;
    uint32_t slot;
} connector;

/* An array that grows, on the C library's heap. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *each; /* NOLINT(bugprone-macro-parentheses) */                                       \
        size_t count;                                                                              \
    }

typedef struct draft {
    LIST_OF(net_point) points;
    LIST_OF(bar) bars;
    LIST_OF(spring) springs;
    LIST_OF(bead) beads;
    LIST_OF(holder) holders;
    LIST_OF(connector) connectors;
    LIST_OF(fh_sheet) sheets; /* Those that were woven. */
    fh_net_nodes *groups[MOST_GROUPS];
    size_t group_count;
    bool has_failed; /* For want of memory. */
} draft;

/* Makes room for one more item, or gives null and marks the draft. */
void *fh_net_grow(draft *of, void *items, size_t count, size_t size);

#define APPEND(of, list, ...)                                                                      \
    do {                                                                                           \
        void *grown = fh_net_grow(of, (of)->list.each, (of)->list.count, sizeof *(of)->list.each); \
        if (grown) {                                                                               \
            (of)->list.each = grown;                                                               \
            (of)->list.each[(of)->list.count++] = (__VA_ARGS__);                                   \
        }                                                                                          \
    } while (0)

static inline blend span_between(size_t from, size_t to) {
    return (blend){2, {(uint32_t)from, (uint32_t)to}, {-1, 1}};
}

/* Calls `visit` for each node or held point that a point comes down to, with its share. */
typedef void root_visitor(void *user, size_t root, double weight);
void fh_net_visit_roots(const draft *of, size_t point, double weight, root_visitor *visit,
                        void *user);

/* The one of those with the largest share. */
size_t fh_net_nearest_root(const draft *of, size_t point);

/* Fills a sheet with the netting of a plan, however it was cut. */
void fh_net_weave_plan(fh_net *net, const fh_sheet *sheet, const fh_netting *netting,
                       const fh_net_plan *plan);

#endif
