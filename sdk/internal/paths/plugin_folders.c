/* The plugin folders as files. */
#include "paths.h"

#include <fhsim/library.h>
#include <fhsim/names.h>
#include <internal/platform/paths.h>

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEEPEST_FOLDER = 8 }; /* Also ends a circle of links. */

const char *folder_for(fh_kind kind) {
    if (kind == FH_SIMOBJECT) {
        return "simobjects";
    }
    return kind == FH_OBSERVER ? "observerPlugins" : "plugins";
}

bool has_plugin_ending(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && fh_same_name(dot, FH_LIBRARY_ENDING);
}

char *without_ending(arena *memory, const char *path) {
    return arena_text(memory, path,
                      strlen(path) - (has_plugin_ending(path) ? strlen(FH_LIBRARY_ENDING) : 0));
}

static DIR *open_folder(arena *memory, const char *directory) {
    DIR *entries = opendir(directory);
    memory->exhausted |= !entries && errno == ENOMEM;
    return entries;
}

/* Of entries that differ only in case, the exact one, or else the first in byte order. Where the
 * system finds any spelling the folder is always read, since a plugin's own spelling is its name.
 */
static const char *entry_in_any_case(arena *memory, const char *directory, const char *name) {
    const char *given = join_path(memory, directory, name);
    const bool exists = given && access(given, F_OK) == 0;
    if (!given || (exists && !os_ignores_case())) {
        return given;
    }
    DIR *entries = open_folder(memory, directory);
    const char *spelt = NULL;
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        const char *next = entry->d_name;
        if (fh_same_name(next, name) && (!spelt || strcmp(next, name) == 0 ||
                                         (strcmp(spelt, name) != 0 && strcmp(next, spelt) < 0))) {
            spelt = arena_string(memory, next);
        }
    }
    if (entries) {
        closedir(entries);
    }
    return spelt ? join_path(memory, directory, spelt) : exists ? given : NULL;
}

const char *find_in_any_case(arena *memory, const char *directory, const char *path) {
    char *rest = path ? os_forward_slashes(arena_string(memory, path)) : NULL;
    if (!rest) {
        return NULL;
    }
    const size_t root = os_root_length(rest);
    directory = root > 0 ? arena_text(memory, rest, root) : directory;
    rest += root;
    for (const char *name; directory && (name = strsep(&rest, "/"));) {
        directory = *name ? entry_in_any_case(memory, directory, name) : directory;
    }
    return directory;
}

static void collect(arena *memory, const char *directory, size_t skipped, int depth, list *paths) {
    DIR *entries = depth < DEEPEST_FOLDER ? open_folder(memory, directory) : NULL;
    if (!entries) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(entries));) {
        char *path = join_path(memory, directory, entry->d_name);
        if (!path || entry->d_name[0] == '.') {
            continue;
        }
        if (is_directory(path)) {
            collect(memory, path, skipped, depth + 1, paths);
        } else if (has_plugin_ending(path)) {
            list_add(memory, paths, path + skipped);
        }
    }
    closedir(entries);
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

void list_plugin_files(arena *memory, const char *directory, list *paths) {
    if (directory) {
        collect(memory, directory, strlen(directory) + 1, 0, paths);
    }
    if (paths->count > 1) {
        qsort(paths->items, paths->count, sizeof *paths->items, compare_paths);
    }
}
