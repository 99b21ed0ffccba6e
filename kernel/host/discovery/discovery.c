/* From a type's name to its plugin: the path is the name. */
#include "discovery.h"

#include <fhsim/names.h>
#include <internal/language/equivalents.h>
#include <internal/platform/paths.h>

#include <stdio.h>
#include <string.h>

static const char library_prefix[] = "fhsim_";

typedef struct search {
    fh_simulation *simulation;
    const fh_definition *wanted;
    const char *library; /* Without the prefix. */
    arena *memory;
    const fh_type_info *found;
    fh_suggestion near_type;
    fh_suggestion near_library;
    const char *other_library; /* One that has a type of this name. */
    bool library_exists;
} search;

static void add_root(fh_simulation *simulation, char *path) {
    FOR_EACH (const char, root, simulation->parts->plugin_roots) {
        if (path && strcmp(root, path) == 0) {
            return;
        }
    }
    list_add(&simulation->memory, &simulation->parts->plugin_roots, path);
}

/* The installation is found from the executable and, for a host elsewhere, from this library. A
 * playpen is its own installation, and on Windows this library lies beside the programs. */
fh_status find_plugin_roots(fh_simulation *simulation) {
    arena *memory = &simulation->memory;
    const char *here = simulation->parts->run_directory;
    if (is_planted(here, "simobjects") || is_planted(here, "plugins") ||
        is_planted(here, "observerPlugins")) {
        report(simulation, FH_LOG_INFO, NULL,
               "another user has put a plugin folder in %s, so no plugin is taken from there",
               here);
    } else {
        add_root(simulation, arena_string(memory, here));
    }
    const char *executable = executable_directory(memory);
    const char *kernel = kernel_directory(memory);
    const char *const bases[] = {executable, executable, kernel, kernel};
    const char *const steps[] = {".", "../lib/fhsim", "fhsim", "../lib/fhsim"};
    for (size_t i = 0; i < FH_LENGTH(bases); i++) {
        const char *path = bases[i] ? join_path(memory, bases[i], steps[i]) : NULL;
        if (path && is_marked(path)) {
            add_root(simulation, real_path(memory, path));
        }
    }
    return check_memory(simulation, memory);
}

static const char *kind_name(fh_kind kind) {
    static const char *const names[] = {"SimObject", "integrator", "state provider", "observer",
                                        "solver"};
    return names[kind - FH_SIMOBJECT];
}

static fh_status try_file(search *for_type, const char *path, plugin_name called) {
    const fh_definition *wanted = for_type->wanted;
    list types = {0};
    FH_TRY(check_memory(for_type->simulation, for_type->memory)); /* It may not be the first. */
    FH_TRY(registry_open(for_type->simulation, path, called, FH_LOG_ERROR, &wanted->place, &types));
    FOR_EACH (const fh_type_info, info, types) {
        fh_suggest(&for_type->near_type, info->name);
        if (!fh_same_name(info->name, wanted->type)) {
            continue;
        }
        if (info->type->kind != wanted->kind) {
            return fail(for_type->simulation, &wanted->place,
                        "'%s' (%s) is a plugin of the kind '%s', and is used as '%s'", info->name,
                        path, kind_name(info->type->kind), kind_name(wanted->kind));
        }
        for_type->found = info;
    }
    for_type->library_exists = true;
    return FH_OK;
}

/* Tries directory/<Type>.so. */
static fh_status try_folder(search *for_type, const char *directory, const char *library) {
    arena *memory = for_type->memory;
    const char *type = for_type->wanted->type;
    const char *path =
        find_in_any_case(memory, directory, arena_print(memory, "%s" FH_LIBRARY_ENDING, type));
    if (!path || for_type->found || os_root_length(type) > 0) {
        return FH_OK;
    }
    return try_file(for_type, path,
                    (plugin_name){library, without_ending(memory, path + strlen(directory) + 1)});
}

/* Tries the library as a folder of types, and as one file of many. */
static fh_status try_library(search *for_type, const char *directory, const char *library) {
    arena *memory = for_type->memory;
    const char *folder = find_in_any_case(memory, directory, library);
    const char *file = has_plugin_ending(library)
                           ? folder
                           : find_in_any_case(memory, directory,
                                              arena_print(memory, "%s" FH_LIBRARY_ENDING, library));
    if (folder && folder != file) {
        const char *spelt = basename(folder);
        for_type->library_exists = true;
        FH_TRY(try_folder(for_type, folder,
                          fh_same_name(spelt, for_type->library) ? spelt : for_type->library));
    }
    return file && !for_type->found
               ? try_file(for_type, file, (plugin_name){for_type->library, NULL})
               : FH_OK;
}

static bool is_path(const char *library) {
    return basename(library) != library || has_plugin_ending(library);
}

static fh_status try_everywhere(search *for_type) {
    const fh_definition *wanted = for_type->wanted;
    const parts *places = for_type->simulation->parts;
    if (wanted->kind == FH_SIMOBJECT && is_path(wanted->library)) {
        FH_TRY(try_library(for_type, places->run_directory, wanted->library));
        FH_TRY(try_library(for_type, places->scenario_directory, wanted->library));
    }
    FOR_EACH (const char, root, for_type->simulation->parts->plugin_roots) {
        const char *folder = join_path(for_type->memory, root, folder_for(wanted->kind));
        if (wanted->kind != FH_SIMOBJECT) {
            FH_TRY(try_folder(for_type, folder, ""));
        } else {
            FH_TRY(try_library(for_type, folder, for_type->library));
            if (for_type->library != wanted->library) {
                FH_TRY(try_library(for_type, folder, wanted->library));
            }
        }
    }
    return FH_OK;
}

/* Suggests from a file's name alone: a run opens only the plugins that it names. */
static void consider(search *for_type, const char *path) {
    char *name = without_ending(for_type->memory, path);
    const char *library = name && for_type->wanted->kind == FH_SIMOBJECT ? strsep(&name, "/") : "";
    fh_suggest(&for_type->near_library, library);
    if (name && fh_same_name(library, for_type->library)) {
        fh_suggest(&for_type->near_type, name);
    } else if (name && fh_same_name(name, for_type->wanted->type)) {
        for_type->other_library = library;
    }
}

static fh_status report_missing(search *for_type) {
    const fh_definition *wanted = for_type->wanted;
    const bool is_object = wanted->kind == FH_SIMOBJECT;
    arena *memory = for_type->memory;
    char places[4096] = "";
    if (is_object && is_path(wanted->library)) {
        append(places, "%s", for_type->simulation->parts->run_directory);
    }
    FOR_EACH (const char, root, for_type->simulation->parts->plugin_roots) {
        const char *folder = join_path(memory, root, folder_for(wanted->kind));
        list paths = {0};
        list_plugin_files(memory, folder, &paths);
        FOR_EACH (const char, path, paths) {
            consider(for_type, path);
        }
        append(places, "%s%s", *places ? " and " : "", folder ? folder : "");
    }
    const char *hint = !is_object || for_type->library_exists ? for_type->near_type.hint
                                                              : for_type->near_library.hint;
    if (is_object && nearest_equivalent(wanted->type)) {
        hint = nearest_equivalent(wanted->type);
    }
    if (for_type->other_library) {
        hint = arena_print(memory, "; did you mean LibName '%s'?", for_type->other_library);
    }
    const char *library = is_object ? for_type->library : "";
    const char *slash = is_object ? "/" : "";
    FH_TRY(check_memory(for_type->simulation, memory));
    return fail(for_type->simulation, &wanted->place,
                "there is no %s '%.200s%s%.200s': looked for %.200s%s%.200s" FH_LIBRARY_ENDING
                " in %s%s",
                kind_name(wanted->kind), library, slash, wanted->type, library, slash, wanted->type,
                places, hint);
}

fh_status discovery_find(fh_simulation *simulation, const fh_definition *wanted,
                         const fh_type_info **found) {
    if (wanted->kind < FH_SIMOBJECT || wanted->kind > FH_SOLVER || !wanted->type ||
        (wanted->kind == FH_SIMOBJECT && !wanted->library)) {
        return fail(simulation, &wanted->place,
                    "a plugin is named by its kind and type, and a SimObject by its library too");
    }
    const char *library = wanted->kind == FH_SIMOBJECT ? wanted->library : "";
    const size_t prefix = sizeof library_prefix - 1;
    if (strlen(library) > prefix && fh_is_name(library, prefix, library_prefix) &&
        !is_path(library)) {
        library += prefix;
    }
    SCOPED arena memory = {0};
    search for_type = {simulation,
                       wanted,
                       library,
                       &memory,
                       .found = registry_get(simulation, wanted->kind, library, wanted->type),
                       .near_type.wanted = wanted->type,
                       .near_library.wanted = library};
    char request[8192];
    snprintf(request, sizeof request, "%s:%s:%s", folder_for(wanted->kind), library, wanted->type);
    const char *chosen = redirected(simulation, FH_SOURCE_PLUGIN, request);
    if (!for_type.found && chosen) {
        FH_TRY(try_file(&for_type, chosen, (plugin_name){library, wanted->type}));
    } else if (!for_type.found) {
        FH_TRY(try_everywhere(&for_type));
    }
    if (!for_type.found) {
        return report_missing(&for_type);
    }
    *found = for_type.found;
    const char *path = for_type.found->path; /* Empty for a type that the host has registered. */
    return *path ? note_source(simulation, FH_SOURCE_PLUGIN, request, path) : FH_OK;
}

const fh_type_info *fh_find_type(fh_simulation *simulation, fh_kind kind, const char *library,
                                 const char *name) {
    const fh_definition wanted = {.kind = kind, .library = library, .type = name};
    const fh_type_info *info = NULL;
    return AS_CALL(simulation, discovery_find(simulation, &wanted, &info)) == FH_OK ? info : NULL;
}

static fh_status find_file(instance *asker, const char *folder, const char *name,
                           const char **path) {
    fh_simulation *simulation = asker->simulation;
    arena *memory = &asker->memory;
    if (!folder || !name) {
        return fail_in(asker, "fh_find_file needs a folder and a name");
    }
    const char *file =
        has_plugin_ending(name) ? name : arena_print(memory, "%s" FH_LIBRARY_ENDING, name);
    const char *request = arena_print(memory, "%s:%s", folder, name);
    FH_TRY(check_memory(simulation, memory));
    if (redirected(simulation, FH_SOURCE_DATA, request)) {
        return files_input(simulation, request, &asker->place, path);
    }
    char places[2048] = "";
    FOR_EACH (const char, root, simulation->parts->plugin_roots) {
        const char *directory = join_path(memory, root, folder);
        *path = find_in_any_case(memory, directory, file);
        *path = *path ? *path : find_in_any_case(memory, directory, name);
        FH_TRY(check_memory(simulation, memory));
        if (*path && !is_directory(*path)) {
            return files_found(simulation, FH_SOURCE_DATA, request, *path, &asker->place);
        }
        append(places, "%s%s/%s", *places ? " or " : "", root, folder);
    }
    return fail_in(asker, "there is no file '%s' in %s", name, places);
}

const char *host_find_file(fh_context *context, const char *folder, const char *name) {
    const char *path = NULL;
    return find_file(instance_of(context), folder, name, &path) == FH_OK ? path : NULL;
}
