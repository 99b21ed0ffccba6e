/* The shared objects in lib/fhsim/hydrodynamics/. They keep LAPACK, netCDF and Assimp out of every
 * plugin and every run that does not need them. Each exports one function, which logs its failure.
 */
#ifndef FHSIM_INTERNAL_MODULES_H
#define FHSIM_INTERNAL_MODULES_H

#include <fhsim/instance.h>
#include <fhsim/library.h>
#include <fhsim/log.h>
#include <internal/hydro_data.h>

/* Null after a logged failure. The caller closes the library. */
static inline fh_function fh_open_module(fh_context *context, const char *name, const char *entry,
                                         void **library) {
    const char *path = fh_find_file(context, "hydrodynamics", name);
    if (!path) {
        return NULL;
    }
    fh_problem problem = {"is not of this release"};
    *library = fh_library_open(path, &problem);
    const fh_function found = *library ? fh_library_function(*library, entry) : NULL;
    if (!found) {
        (void)fh_fail(context, "%s %s", path, problem.text);
    }
    return found;
}

/* In netcdf.so. It reads `data->path`, and leaves everything in Capytaine's axes. */
typedef fh_status hydro_netcdf_reader(fh_context *context, const char *attribute,
                                      fh_hydro_data *data);

/* In fit.so. */
typedef fh_status hydro_fitter(fh_context *context, const fh_hydro_data *data,
                               fh_radiation_fit *fit);

/* As a shape of <fhsim/ext/visuals.h> takes it. The arrays are from fh_allocate. */
typedef struct triangle_mesh {
    size_t point_count, triangle_count;
    double *points;  /* x, y and z of each. */
    double *corners; /* The three points of each triangle. */
} triangle_mesh;

/* The view places every triangle anew for each frame, and a stream carries them all as text. */
enum { MOST_TRIANGLES = 200000 };

/* In mesh.so. It reads a file of `size` bytes as "stl" or "obj", and leaves the points in the
 * file's axes. */
typedef fh_status mesh_reader(fh_context *context, const char *path, const char *format,
                              size_t size, triangle_mesh *mesh);

#endif
