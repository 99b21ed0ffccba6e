/* Paths and folders on disk. Results lie in an arena, and are null if that has run out. */
#ifndef SDK_INTERNAL_PATHS_PATHS_H
#define SDK_INTERNAL_PATHS_PATHS_H

#include <fhsim/type.h>
#include <internal/containers/arena.h>

/* paths.c. Joining gives `path` itself if it is absolute. Each result has forward slashes. */
char *join_path(arena *memory, const char *directory, const char *path);
bool is_directory(const char *path);

/* Whether another user has put the first name of `path` there, in a directory such as /tmp. */
bool is_planted(const char *directory, const char *path);

/* Absolute, without links; null if it does not exist. */
char *real_path(arena *memory, const char *path);
char *real_name(arena *memory, const char *path);   /* The same, if only its folder need exist. */
char *real_folder(arena *memory, const char *path); /* The same for that folder. */
char *executable_directory(arena *memory);
char *kernel_directory(arena *memory);

/* plugin_folders.c: the plugin folders as files, in any letter case. */
const char *folder_for(fh_kind kind);
bool has_plugin_ending(const char *path);
char *without_ending(arena *memory, const char *path);

/* The full path as the disk spells it, or null. `path` starts from `directory`, or is absolute. */
const char *find_in_any_case(arena *memory, const char *directory, const char *path);

/* Adds, sorted, the path below `directory` of each plugin file. */
void list_plugin_files(arena *memory, const char *directory, list *paths);

#endif
