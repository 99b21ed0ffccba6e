/* Looking at plugins without running them, and adding types that the host itself holds. */
#ifndef FHSIM_EMBED_PLUGINS_H
#define FHSIM_EMBED_PLUGINS_H

#include <fhsim/embed/simulation.h>
#include <fhsim/type.h>

/* It lives as long as the simulation. */
typedef struct fh_type_info {
    size_t size;
    const char *library; /* "" unless it is a SimObject. */
    const char *name;    /* As its plugin spells it. */
    const char *path;    /* "" for a registered type. */
    const fh_type *type; /* Widened to the library's release: read its fields by fh_field_at. */
} fh_type_info;

/* Null, with the reason in fh_error, if it cannot be loaded. */
FH_API const fh_type_info *fh_find_type(fh_simulation *simulation, fh_kind kind,
                                        const char *library, const char *name);

typedef void (*fh_type_visitor)(const fh_type_info *info, void *user);

/* Visits each type in the marked directories, sorted by path. A file that does not load gets a
 * warning, and one that an earlier directory hides is left out. */
FH_API fh_status fh_list_types(fh_simulation *simulation, fh_type_visitor visit, void *user);

/* Loads the plugin at `path`, wherever it lies, and visits its types. From then on fh_add finds
 * them by the library and name that the visitor saw. */
FH_API fh_status fh_open_plugin(fh_simulation *simulation, const char *path, fh_type_visitor visit,
                                void *user);

/* `type` has a name and outlives the simulation. It hides a plugin of that name. */
FH_API fh_status fh_register_type(fh_simulation *simulation, const char *library,
                                  const fh_type *type);

/* The fields of a group of fh_configure, for fh_field_at; or null. */
FH_API const fh_type *fh_settings_type(const char *group);

#endif
