/* Any bytes as a set of WAMIT's files or as Capytaine's move a hull, and as a GDF, STL or OBJ file
 * give it a shape. Or else they give an error. */
#include "common/folder.h"

#include <fhsim/scene.h>

#include <stdlib.h>

static const char *const names[] = {"hull.1",   "hull.hst", "hull.3",   "hull.8",   "hull.9",
                                    "hull.12d", "hull.nc",  "hull.gdf", "hull.stl", "hull.obj"};

/* Assimp loses the part in hand when it refuses a file. No code of ours calls `new`. */
FH_PLUGIN_EXPORT const char *suppressions(void) __asm__("__lsan_default_suppressions");
const char *suppressions(void) {
    return "leak:operator new";
}

static void draw(const char *xml) {
    fh_simulation *simulation = load_or_abort(xml);
    if (!fh_describe_scene(fh_context_of(simulation)) && fh_error(simulation)[0] == '\0') {
        abort();
    }
    fh_destroy(simulation);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enter_folder(NULL);
    if (leaves_the_folder(data, size)) {
        return -1;
    }
    write_files(data, size, names, FH_LENGTH(names));
    if (file_exists("hull.gdf")) {
        draw(IN_WAVES(HULL("Mesh='hull.gdf'"), ""));
    } else if (file_exists("hull.stl")) {
        draw(IN_WAVES(HULL("Mesh='hull.stl'"), ""));
    } else if (file_exists("hull.obj")) {
        draw(IN_WAVES(HULL("Mesh='hull.obj'"), ""));
    } else if (file_exists("hull.nc")) {
        run_or_refuse(IN_WAVES(HULL("Hydrodynamics='hull.nc'"), ""), 0.2);
    } else {
        run_or_refuse(IN_WAVES(HULL("Hydrodynamics='hull' StiffnessHasWeight='true'"), ""), 0.2);
    }
    return 0;
}
