/* The panels of a trawl of two or four sides: how they lie at the start, and how they are sewn. */
#ifndef FISHERY_TRAWL_PLAN_H
#define FISHERY_TRAWL_PLAN_H

#include "cod_end.h"

enum { UPPER, LOWER, SIDE, UPPER_WING, LOWER_WING, SIDE_WING, COD_END };
#define TRAWL_PLACES "Upper|Lower|Side|UpperWing|LowerWing|SideWing|CodEnd"

/* Of one place. */
enum { MOST_PANELS = 32 };

/* A row of the plan. */
typedef struct planned_panel {
    fh_net_panel panel;
    int place;
    const char *cut;
} planned_panel;

/* Panels that follow each other, from the front. */
typedef struct strip {
    fh_net_panel panels[MOST_PANELS];
    size_t count;
} strip;

/* One of the four faces. They go clockwise as seen from behind, from the top, and so do the columns
 * of each. */
enum { TOP, STARBOARD, BOTTOM, PORT, FACES };
typedef struct face {
    strip body;
    strip wings[2];    /* The left and the right. */
    double wing_share; /* The part of the body's front edge that each takes. */
} face;

typedef struct trawl_plan {
    planned_panel *rows;
    size_t row_count;
    fh_net_panel twine;
    double mesh_factor;
    double position[3], heading; /* Of the middle between the wings' tips. */
    cod_end bag;

    face faces[FACES];
    size_t tips[2][2]; /* The points at the tips: upper and lower, port and starboard. */
} trawl_plan;

/* Adds all the panels and sews them. */
fh_status add_trawl_plan(fh_context *context, trawl_plan *self);

/* The free edge of a face that a rope is mounted on: its left wing, its bosom or its right wing. */
enum { LEFT_WING, BOSOM, RIGHT_WING };
fh_status make_mouth_edge(fh_context *context, const face *of, int which, fh_net_edge *edge);

#endif
