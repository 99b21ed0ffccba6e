/* From plugin files to their types, for tools that list or check them. */
#include "discovery.h"

#include <string.h>

/* `relative` is the path below the plugin folder. */
static plugin_name name_from(arena *memory, const char *relative, bool is_object) {
    char *name = without_ending(memory, relative);
    if (!is_object || !name) {
        return (plugin_name){name, name};
    }
    const char *library = strsep(&name, "/");
    return (plugin_name){library, name};
}

static fh_status list_folder(fh_simulation *simulation, const char *root, fh_kind kind,
                             fh_type_visitor visit, void *user) {
    SCOPED arena memory = {0};
    const char *folder = join_path(&memory, root, folder_for(kind));
    list paths = {0};
    list_plugin_files(&memory, folder, &paths);
    FOR_EACH (const char, relative, paths) {
        const char *path = join_path(&memory, folder, relative);
        const plugin_name called = name_from(&memory, relative, kind == FH_SIMOBJECT);
        FH_TRY(check_memory(simulation, &memory));
        list types = {0};
        registry_open(simulation, path, called, FH_LOG_WARNING, NULL, &types);
        FOR_EACH (const fh_type_info, info, types) {
            const fh_type_info *first =
                registry_get(simulation, info->type->kind, info->library, info->name);
            if (strcmp(first->path, path) == 0) {
                visit(info, user);
            }
        }
    }
    return check_memory(simulation, &memory);
}

static fh_status list_types(fh_simulation *simulation, fh_type_visitor visit, void *user) {
    static const fh_kind kinds[] = {FH_OBSERVER, FH_INTEGRATOR, FH_SIMOBJECT};
    if (!visit) {
        return fail(simulation, NULL, "fh_list_types needs a visitor");
    }
    FOR_EACH (const char, root, simulation->parts->plugin_roots) {
        for (size_t i = 0; i < FH_LENGTH(kinds) && is_marked(root); i++) {
            FH_TRY(list_folder(simulation, root, kinds[i], visit, user));
        }
    }
    return FH_OK;
}

fh_status fh_list_types(fh_simulation *simulation, fh_type_visitor visit, void *user) {
    return AS_CALL(simulation, list_types(simulation, visit, user));
}

static fh_status open_anywhere(fh_simulation *simulation, const char *given, fh_type_visitor visit,
                               void *user) {
    static const char folder[] = "/simobjects/";
    const char *path = given ? real_path(&simulation->memory, given) : NULL;
    if (!path) {
        FH_TRY(check_memory(simulation, &simulation->memory));
        return fail(simulation, NULL, "there is no file %s", given ? given : "");
    }
    const char *below = NULL;
    for (const char *at = path; (at = strstr(at, folder)); at++) {
        below = at + strlen(folder);
    }
    const plugin_name called =
        name_from(&simulation->memory, below ? below : strrchr(path, '/') + 1, below != NULL);
    FH_TRY(check_memory(simulation, &simulation->memory));
    list types = {0};
    FH_TRY(registry_open(simulation, path, called, FH_LOG_ERROR, NULL, &types));
    for (size_t i = 0; visit && i < types.count; i++) {
        visit(types.items[i], user);
    }
    return FH_OK;
}

fh_status fh_open_plugin(fh_simulation *simulation, const char *path, fh_type_visitor visit,
                         void *user) {
    return AS_CALL(simulation, open_anywhere(simulation, path, visit, user));
}
