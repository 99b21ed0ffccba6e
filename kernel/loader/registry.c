/* The types that a simulation has loaded. */
#include "registry.h"

#include <stdio.h>

enum { LONGEST_KEY = 8192 };

static void make_key(char *key, fh_kind kind, const char *library, const char *name) {
    snprintf(key, LONGEST_KEY, "%d:%s:%s", (int)kind, kind == FH_SIMOBJECT ? library : "", name);
}

const fh_type_info *registry_get(fh_simulation *simulation, fh_kind kind, const char *library,
                                 const char *name) {
    char key[LONGEST_KEY];
    make_key(key, kind, library, name);
    return name_map_get(&simulation->type_names, key);
}

static fh_type_info *add_type(fh_simulation *simulation, const fh_type *given, const char *path,
                              plugin_name called, fh_problem *problem) {
    arena *memory = &simulation->memory;
    *problem = (fh_problem){"out of memory"};
    fh_type *type = arena_take(memory, 1, sizeof *type);
    if (!type || !widen_type(memory, given, type, problem)) {
        return NULL;
    }
    const char *name = called.name ? called.name : type->name;
    if (!name) {
        *problem = (fh_problem){"a type has no name. Name it, or build it as "
                                "simobjects/<LibName>/<Type>" FH_LIBRARY_ENDING};
        return NULL;
    }
    const fh_type_info made = {
        .size = sizeof made,
        .library = arena_string(memory, type->kind == FH_SIMOBJECT ? called.library : ""),
        .name = arena_string(memory, name),
        .path = arena_string(memory, path),
        .type = type};
    fh_type_info *info = arena_copy(memory, &made, 1, sizeof made);
    char key[LONGEST_KEY];
    make_key(key, type->kind, called.library, name);

    /* The first of a name hides the later ones, but for those that a host registers. */
    if (!memory->exhausted && !(*path && name_map_get(&simulation->type_names, key))) {
        name_map_put(memory, &simulation->type_names, arena_string(memory, key), info);
    }
    return memory->exhausted ? NULL : info;
}

/* Lowers a warning's `level` for a library that has another use. */
static bool open_plugin(fh_simulation *simulation, const char *path, const fh_plugin **opened,
                        fh_problem *problem, fh_log_level *level) {
    void *library = fh_library_open(path, problem);
    if (!library) {
        return false;
    }
    if (!list_add(&simulation->memory, &simulation->libraries, library)) {
        fh_library_close(library);
        return object_to(problem, "does not load: out of memory");
    }
    const fh_plugin *(*describe)(void) =
        (const fh_plugin *(*)(void))fh_library_function(library, FH_PLUGIN_ENTRY);
    const fh_plugin *plugin = *opened = describe ? describe() : NULL;
    if (!plugin && fh_library_function(library, "CreateObserver")) {
        *level = *level == FH_LOG_ERROR ? FH_LOG_ERROR : FH_LOG_INFO;
        return object_to(problem, "exports CreateObserver, so a scenario loads it with <Plugin "
                                  "library=\"...\"/> and not by its name");
    }
    if (!plugin || plugin->size < offsetof(fh_plugin, type_count) + sizeof plugin->type_count) {
        return object_to(problem, "is a shared library, but not an fhsim plugin: it does not "
                                  "export " FH_PLUGIN_ENTRY ", which FH_PLUGIN defines");
    }
    if (plugin->abi_revision > FH_ABI_REVISION) {
        return object_to(problem,
                         "needs ABI revision %u, and fhsim " FH_VERSION
                         " has %d; upgrade fhsim, or rebuild the plugin with this SDK",
                         (unsigned)plugin->abi_revision, FH_ABI_REVISION);
    }
    return (plugin->type_count > 0 && plugin->types) || object_to(problem, "offers no type");
}

fh_status registry_open(fh_simulation *simulation, const char *path, plugin_name called,
                        fh_log_level level, const fh_place *place, list *found) {
    fh_problem problem;
    const fh_plugin *plugin = NULL;
    const bool is_open = open_plugin(simulation, path, &plugin, &problem, &level);
    /* A listing only warns of a plugin that it cannot open. */
    const char *warning = level == FH_LOG_WARNING ? "[unsound-plugin] " : "";
    if (!is_open) {
        report(simulation, level, place, "%s%s %s", warning, path, problem.text);
        return FH_FAIL;
    }
    report(simulation, FH_LOG_DEBUG, NULL, "loaded %s", path);
    if (plugin->type_count > 1) {
        called.name = NULL;
    }
    for (size_t i = 0; i < plugin->type_count; i++) {
        fh_type_info *added = add_type(simulation, plugin->types[i], path, called, &problem);
        if (!added) {
            report(simulation, level, place, "%s%s is not a sound plugin: %s", warning, path,
                   problem.text);
            return FH_FAIL;
        }
        FH_TRY(add_to(simulation, &simulation->memory, found, added));
    }
    return FH_OK;
}

void registry_close(fh_simulation *simulation) {
    FOR_EACH (void, library, simulation->libraries) {
        fh_library_close(library);
    }
}

static fh_status register_type(fh_simulation *simulation, const char *library,
                               const fh_type *type) {
    fh_problem problem;
    if (!add_type(simulation, type, "", (plugin_name){library ? library : "", NULL}, &problem)) {
        return fail(simulation, NULL, "cannot register the type: %s", problem.text);
    }
    return FH_OK;
}

fh_status fh_register_type(fh_simulation *simulation, const char *library, const fh_type *type) {
    return AS_CALL(simulation, register_type(simulation, library, type));
}
