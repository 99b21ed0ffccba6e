/* The scene: every shape of <fhsim/ext/visuals.h> in a simulation, checked and bound to the columns
 * of one sample. For an observer that draws shapes or passes them on. Its memory is from
 * fh_allocate. It never changes, so any thread may read it. */
#ifndef FHSIM_SCENE_H
#define FHSIM_SCENE_H

#include <fhsim/ext/visuals.h>

/* The bindings of a shape, for code that treats them alike. */
typedef enum fh_role {
    FH_ROLE_POSITION,
    FH_ROLE_ATTITUDE,
    FH_ROLE_POINTS,
    FH_ROLE_INDICES,
    FH_ROLE_EXTENT,
    FH_ROLE_VALUES,
    FH_ROLE_COLOUR,
    FH_ROLE_GAPS,
    FH_ROLE_HIDDEN,
    FH_ROLE_COUNT
} fh_role;

/* The member's name: "position", ... */
FH_SDK const char *fh_role_name(fh_role role);

/* As with strchr, the result may be written to if the shape may. */
FH_SDK fh_binding *fh_binding_of(const fh_shape *shape, fh_role role);

/* "sphere", "box", ... "sea_surface", ... "colour_map"; null for a kind that there is not. */
FH_SDK const char *fh_shape_kind_name(fh_shape_kind kind);

/* Where each number of a binding comes from. */
typedef struct fh_bound {
    size_t count;
    const size_t *columns;   /* Of the sample; FH_NONE for a constant. Null if all are constant. */
    const double *constants; /* At the same places. */
    const char *unit;        /* Of its first signal, or "". */
} fh_bound;

typedef struct fh_scene_shape {
    fh_shape described; /* With `object` set. A provider can add it again as it is. */
    fh_bound bound[FH_ROLE_COUNT];
} fh_scene_shape;

typedef struct fh_scene {
    const fh_scene_shape *const *shapes;
    size_t shape_count;
    /* What the shapes need, each once, for fh_subscribe. Some may be FH_SIGNAL_INTERNAL. */
    const size_t *signals;
    size_t signal_count;
    size_t column_count;
} fh_scene;

/* In an observer's `prepare` or later. It asks each SimObject, and then the state provider, whose
 * shapes count for the objects that the model does not have. Null after logging an error. */
FH_SDK const fh_scene *fh_describe_scene(fh_context *context);

/* Writes the bound->count numbers. `sample` may be null if all are constant. */
FH_SDK void fh_read_bound(const fh_bound *bound, const double *sample, double *numbers);

#endif
