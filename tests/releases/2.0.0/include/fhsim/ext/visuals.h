/* For a SimObject that can be seen. It describes its shapes once, as data bound to its signals by
 * name, and contains no drawing code. A state provider may offer the same for the objects whose
 * signals it plays back. <fhsim/scene.h> is the other side, for observers.
 *
 *     static fh_status describe(fh_context *context, fh_canvas *canvas) {
 *         const ball *self = context->self;
 *         return fh_add_shape(canvas, FH_SHAPE(FH_SPHERE, .position = {.items = "Pos"},
 *                                              .extent = FH_NUMBERS(2 * self->radius)));
 *     }
 *     static const fh_visuals visuals = {sizeof(fh_visuals), describe};
 *     static const fh_extension extensions[] = {{FH_VISUALS, &visuals}};
 *
 * Lengths are in metres, and the axes north, east and down. */
#ifndef FHSIM_EXT_VISUALS_H
#define FHSIM_EXT_VISUALS_H

#include <fhsim/context.h>

#define FH_VISUALS "fh.visuals/1"

/* A list of numbers: those that `items` names, and then the constant `numbers`. All zero is empty.
 * Commas part the items, and each is one of:
 *
 *     Pos          an output, state or input of the object, even a hidden one; sought in that order
 *     Pose[2]      one number of it
 *     Position_*   Position_0, Position_1, ... as far as they go, which may be none
 *     -1.5         a constant */
typedef struct fh_binding {
    const char *items;
    const double *numbers;
    size_t count;
} fh_binding;

/* A binding to constants: FH_NUMBERS(length, width, 2). C only. */
#define FH_NUMBERS(...)                                                                            \
    { NULL, (const double[]){__VA_ARGS__}, FH_LENGTH(((const double[]){__VA_ARGS__})) }

typedef enum fh_shape_kind {
    /* Solids, one around each of `points`, or around the origin. `extent` is the full size along x,
     * y and z, or one number for all. A cylinder's axis is z. None is drawn too small to see. */
    FH_SPHERE = 1,
    FH_BOX,
    FH_CYLINDER,
    /* Segments through `points` in turn, or between each pair of `indices`: a line, the twines of a
     * net, the members of a frame. `extent` is their diameter. `values`, one for each segment or
     * else each point, colour them. */
    FH_POLYLINE,
    /* A triangle for each three `indices`, or else each three `points`. `values`, one for each
     * point, colour it. */
    FH_MESH,
    /* From the first of `points`, or the origin, along the three `values`, which `attitude` turns.
     * `extent` is the metres drawn for each unit; without it the view chooses. */
    FH_ARROW,
    /* `text` and then any `values`, at the first of `points`, or the origin. */
    FH_LABEL,
    /* The surface. `values` holds five numbers for each wave component: a, omega, kx, ky and phase.
     * The elevation, upwards, is R(t) times the sum of a cos(kx x + ky y - omega t + phase).
     * `extent` is the length T of a ramp, and perhaps its start t0: R = (1 - cos(pi (t - t0) / T))
     * / 2 until it ends, and then 1. */
    FH_SEA_SURFACE,
    /* Level, at the depth of `position`; or a grid of `points`, row after row, with `extent` of
     * them in a row. The rows run straight north or east, and need not be evenly spaced. */
    FH_SEABED,
    /* As a label, but `values` fill the places in `text`, which <fhsim/readout.h> describes.
     * `extent` is the size of the text, 1 as usual. */
    FH_READOUT,
    /* The same on the screen, with new lines between rows and tabs between a row's label, numbers
     * and unit. `position` is its left and top: shares of the picture, or above 1 pixels. */
    FH_PANEL,
    /* A camera that the view can look through, along x of `attitude` and with z down. It is at
     * `position`, or as far behind it as one of `values` says. `extent` is the angle from the top
     * of the picture to its bottom. If `text` names an object, all this is in the axes of that
     * object's first shape. */
    FH_CAMERA,
    /* A mesh that shows `values` and can be seen through. `extent` holds three pairs: the values
     * drawn blue and red, the least and most that are drawn at all, and the opacity of blue and of
     * red. Two equal values leave that range to the view. */
    FH_COLOUR_MAP
} fh_shape_kind;

/* Whatever is left out is empty. A shape is not drawn while one of its numbers is not finite. */
typedef struct fh_shape {
    size_t size;
    fh_shape_kind kind;
    const char *object; /* Whose signals are meant. A SimObject leaves it null. */
    const char *text;   /* A label's; otherwise what `values` are, for the legend: "Tension". */

    fh_binding position; /* Of the origin of `points`. */
    /* A quaternion w, x, y, z that turns `points` into the world's axes; or roll, pitch and yaw; or
     * a heading alone. */
    fh_binding attitude;
    fh_binding points;  /* x, y and z of each. */
    fh_binding indices; /* Of points, from 0. Constant. */
    fh_binding extent;
    fh_binding values;
    fh_binding colour; /* Red, green, blue and perhaps opacity, 0 to 1; else the view chooses. */
    /* The segments or triangles that are left out, as where a line has broken. They count from 1,
     * so that a state of 0 leaves out nothing. */
    fh_binding gaps;
    fh_binding hidden; /* It is not drawn while this is not zero. */
} fh_shape;

/* The address of a shape of this kind, with any further members. C only. */
#define FH_SHAPE(...) (&(const fh_shape){.size = sizeof(fh_shape), .kind = __VA_ARGS__})

typedef struct fh_canvas fh_canvas;
struct fh_canvas {
    size_t size;
    fh_status (*add)(fh_canvas *canvas, const fh_shape *shape);
};

/* Copies the shape and all that it points to. It fails, with the reason logged, if a signal does
 * not exist or a list has a length or an index that the kind cannot use. */
static inline fh_status fh_add_shape(fh_canvas *canvas, const fh_shape *shape) {
    return canvas->add(canvas, shape);
}

typedef struct fh_visuals {
    size_t size;
    /* Adds the shapes. It comes after the type's `prepare`, once for each observer that asks and so
     * never in a run that nobody watches. It reads parameters, not inputs or states. `canvas` holds
     * for the call only. */
    fh_status (*describe)(fh_context *context, fh_canvas *canvas);
} fh_visuals;

/* An entry for a type's array of extensions. */
/* clang-format off */
#define FH_VISUALS_EXTENSION(describe) {FH_VISUALS, &(const fh_visuals){sizeof(fh_visuals), describe}}
/* clang-format on */

#endif
