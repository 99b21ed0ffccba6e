/* The panels of a Net/Netting, and how its other children name their edges. */
#ifndef MARINE_ELEMENTS_EDGES_H
#define MARINE_ELEMENTS_EDGES_H

#include <fhsim/mechanics/net_plan.h>

typedef struct named_panel {
    fh_net_panel panel;
    const char *name;
    const char *cut;
    int shape;
    fh_matrix corners;
} named_panel;

typedef struct panel_list {
    named_panel *each;
    size_t count;
} panel_list;

/* Gives null after a logged failure at `attribute`. */
const fh_net_panel *find_panel(fh_context *context, const panel_list *panels, const char *attribute,
                               const char *name, size_t length);

/* Reads pieces with commas between them, such as "-wing.Right, belly.Front[47:79]". A minus runs a
 * piece backwards, and the brackets take a part of it in meshes. */
fh_status read_edge(fh_context *context, const panel_list *panels, const char *attribute,
                    const char *text, fh_net_edge *edge);

#endif
