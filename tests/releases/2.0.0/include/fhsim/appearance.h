/* How a body asks to be drawn. It has no effect on the motion. */
#ifndef FHSIM_APPEARANCE_H
#define FHSIM_APPEARANCE_H

#include <fhsim/declare.h>
#include <fhsim/ext/visuals.h>

typedef struct fh_appearance {
    const char *material, *mesh;
    fh_matrix scale;
} fh_appearance;

/* The fields that fill the member `look`. */
#define FH_APPEARANCE_FIELDS(T)                                                                    \
    FH_TEXT(T, look.material, "Material",                                                          \
            "The colour in the 3D view, such as Simple/Red or #ff8800", .flags = FH_OPTIONAL),     \
        FH_TEXT(                                                                                   \
            T, look.mesh, "Mesh",                                                                  \
            "The shape in the 3D view: Sphere, Box, Cylinder, Hull, or a GDF, STL or OBJ file",    \
            .flags = FH_OPTIONAL),                                                                 \
        FH_MATRIX(T, look.scale, "Scale", "", "The factor on the shape's size in the 3D view",     \
                  .default_value = "1", .range = "> 0", .width_from = "1 or 3")

/* Whether the user gave a known Material, whose red, green and blue are then in `colour`. */
FH_SDK bool fh_read_material(fh_context *context, const fh_appearance *look, double colour[3]);

/* Whether Mesh names a file, which then shows the whole body. */
FH_SDK bool fh_has_mesh_file(const fh_appearance *look);

/* Adds a body as the user wants it. `plain` is the body as the type would draw it: a position,
 * perhaps an attitude and a colour, a constant `extent`, and the kind FH_SPHERE, FH_BOX or
 * FH_CYLINDER; or FH_MESH with no points, for a ship's hull of that length, beam and depth. */
FH_SDK fh_status fh_draw_body(fh_context *context, fh_canvas *canvas, const fh_appearance *look,
                              const fh_shape *plain);

#endif
