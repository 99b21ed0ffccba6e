#include "paths.h"

#include <internal/platform/paths.h>

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *join_path(arena *memory, const char *directory, const char *path) {
    return os_forward_slashes(
        os_root_length(path) > 0
            ? arena_string(memory, path)
            : arena_print(memory, "%s%s%s", directory, *basename(directory) ? "/" : "", path));
}

bool is_directory(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool is_planted(const char *directory, const char *path) {
    enum { OPEN_TO_ALL = 01002 }; /* Sticky and writable by others, as /tmp is. */
    while (strncmp(path, "./", 2) == 0) {
        path += 2;
    }
    char first[PATH_MAX];
    snprintf(first, sizeof first, "%s/%.*s", directory, (int)strcspn(path, "/"), path);
    struct stat folder;
    struct stat entry;
    return stat(directory, &folder) == 0 && (folder.st_mode & OPEN_TO_ALL) == OPEN_TO_ALL &&
           lstat(first, &entry) == 0 && entry.st_uid != geteuid() && entry.st_uid != folder.st_uid;
}

char *real_path(arena *memory, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_string(memory, resolved) : NULL;
}

char *real_folder(arena *memory, const char *path) {
    const size_t length = (size_t)(basename(path) - path);
    const char *folder = length > 0 ? arena_text(memory, path, length) : ".";
    return folder ? real_path(memory, folder) : NULL;
}

char *real_name(arena *memory, const char *path) {
    struct stat info;
    if (stat(path, &info) == 0) {
        return real_path(memory, path);
    }
    const char *folder = real_folder(memory, path);
    return folder ? join_path(memory, folder, basename(path)) : NULL;
}

static char *directory_of(arena *memory, const char *file) {
    char *path = real_path(memory, file);
    if (path) {
        const size_t length = (size_t)(basename(path) - path);
        path[length - (length > os_root_length(path))] = '\0';
    }
    return path;
}

char *executable_directory(arena *memory) {
    return directory_of(memory, "/proc/self/exe");
}

char *kernel_directory(arena *memory) {
    static const char in_this_library = 0;
    Dl_info info;
    return dladdr(&in_this_library, &info) ? directory_of(memory, info.dli_fname) : NULL;
}
