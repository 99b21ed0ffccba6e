/* The scene at one time: each shape with its numbers read and its points placed. */
#ifndef VIEW_STAGE_H
#define VIEW_STAGE_H

#include "geometry.h"

#include <fhsim/scene.h>

/* The range of one quantity, over all shapes that show it and all frames so far. */
typedef struct legend {
    const char *text;
    const char *unit;
    const double *fixed; /* The values drawn blue and red, or null for those so far. */
    double least, most;
    double low, high, step; /* The ends of the colour bar, and its ticks. */
} legend;

typedef struct actor {
    const fh_scene_shape *shape;
    fh_shape_kind kind;
    double *numbers[FH_ROLE_COUNT];
    size_t counts[FH_ROLE_COUNT];
    bool is_sound; /* Its constants are finite. */
    bool is_shown;
    bool leads;    /* The first shape of its object. */
    vec3s *points; /* At least one, in the stage's axes. */
    size_t point_count;
    size_t part_count; /* Segments or triangles. */
    bool *left_out;
    /* A mesh's corners, 3 x triangle + corner + 1, are chained by the point that they share. */
    size_t *first_corner, *next_corner;
    vec3s *normals; /* Of its triangles. */
    mat3s turn;
    vec3s extent;
    vec4s colour;
    legend *legend;
    float longest; /* Of an arrow's values so far. */
    box bounds;
    const struct actor *carrier; /* The body that a camera rides on, or null. */
} actor;

typedef struct stage {
    actor *actors;
    size_t actor_count;
    size_t object_count;
    legend *legends;
    size_t legend_count;
    const actor *surface, *seabed;
    double time;
    /* North and east of the stage's axes, so that floats serve for map coordinates too. */
    double origin[2];
    bool has_origin;
    box visited; /* All the room that shapes have taken. */
} stage;

/* Takes its memory from the context. */
fh_status make_stage(stage *made, fh_context *context, const fh_scene *scene);

/* Fixes the range of the lines' tension or, where none is shown, of the first legend. */
void fix_colours(stage *on, const double range[2]);

/* Forgets the ranges and the room visited. */
void clear_stage(stage *of);
void set_stage(stage *of, double time, const double *sample);

/* Corner `corner` of a segment or triangle, as an index of `points`. */
size_t corner_of(const actor *of, size_t part, size_t corner);

/* Where the object's shapes are now; empty if it has none to show. */
box bounds_of(const stage *on, const char *object);

/* Whether it takes room in the scene, as the sea, a panel and a camera do not. */
static inline bool is_placed(const actor *of) {
    return of->kind != FH_SEA_SURFACE && of->kind != FH_SEABED && of->kind != FH_PANEL &&
           of->kind != FH_CAMERA;
}

static inline bool has_triangles(const actor *of) {
    return of->kind == FH_MESH || of->kind == FH_COLOUR_MAP;
}

/* Where each pair is in a colour map's extent. */
enum { MAP_COLOURS = 0, MAP_VISIBLE = 2, MAP_OPACITIES = 4 };

vec4s colour_at(float fraction);
vec4s colour_of_value(const actor *of, size_t index);

#endif
