#include "files.h"

#include <internal/platform/paths.h>

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_marked(const char *directory) {
    char path[PATH_MAX + sizeof MARKER_FILE];
    snprintf(path, sizeof path, "%s/" MARKER_FILE, directory);
    return access(path, F_OK) == 0;
}

static const char *first_marked(fh_simulation *simulation, const char *launch) {
    const char *variable = getenv("FHSIM_DIR");
    const struct {
        const char *role;
        const char *path;
    } places[] = {
        {"the launch directory", launch},
        {"FHSIM_DIR", variable && *variable ? variable : NULL},
        {"the executable's directory", executable_directory(&simulation->memory)},
    };
    for (size_t i = 0; i < FH_LENGTH(places); i++) {
        const bool marked = places[i].path && is_marked(places[i].path);
        report(simulation, FH_LOG_DEBUG, NULL, "%s, %s, %s " MARKER_FILE, places[i].role,
               places[i].path ? places[i].path : "not set", marked ? "holds" : "has no");
        if (marked) {
            return places[i].path;
        }
    }
    report(simulation, FH_LOG_INFO, NULL,
           "no " MARKER_FILE " found, so the run directory is the launch directory, %s", launch);
    return launch;
}

static fh_status need_directory(fh_simulation *simulation, const char *use, const char *given,
                                const char **path) {
    *path = real_path(&simulation->memory, given);
    FH_TRY(check_memory(simulation, &simulation->memory));
    if (!*path || !is_directory(*path)) {
        return fail(simulation, NULL, "the %s directory %s is not a directory", use, given);
    }
    return FH_OK;
}

fh_status choose_directories(fh_simulation *simulation) {
    parts *places = simulation->parts;
    const char *chosen = simulation->options.run_directory;
    if (!chosen) {
        const char *launch = real_path(&simulation->memory, ".");
        if (!launch) {
            return fail(simulation, NULL, "cannot find the current directory: %s", strerror(errno));
        }
        chosen = first_marked(simulation, launch);
    }
    FH_TRY(need_directory(simulation, "run", chosen, &places->run_directory));
    report(simulation, FH_LOG_DEBUG, NULL, "the run directory is %s", places->run_directory);
    const char *outputs = simulation->options.output_directory;
    return outputs ? need_directory(simulation, "output", outputs, &places->output_directory)
                   : FH_OK;
}

file_use *use_of(fh_simulation *simulation, const char *path) {
    arena *memory = &simulation->memory;
    name_map *uses = &simulation->parts->uses;
    struct stat info;
    const bool exists = stat(path, &info) == 0;
    if (exists && S_ISCHR(info.st_mode)) {
        return arena_take(memory, 1, sizeof(file_use)); /* Anyone may share /dev/null. */
    }
    const char *real = real_name(memory, path);
    const char *inode =
        exists ? arena_print(memory, "%jx:%jx", (uintmax_t)info.st_dev, (uintmax_t)info.st_ino)
               : real;
    const char *name = real ? real : inode; /* A shell's pipe has no path. */
    if (!name || !inode || memory->exhausted) {
        return NULL;
    }
    file_use *use = name_map_get(uses, inode);
    use = use ? use : name_map_get(uses, name);
    use = use ? use : arena_copy(memory, &(file_use){.real_path = real}, 1, sizeof *use);
    name_map_put(memory, uses, inode, use);
    name_map_put(memory, uses, name, use);
    return memory->exhausted ? NULL : use;
}

fh_status files_locate(fh_simulation *simulation, const char *path, const char **full) {
    const char *const directories[] = {simulation->parts->run_directory,
                                       simulation->parts->scenario_directory};
    *full = NULL;
    for (size_t i = 0; i < FH_LENGTH(directories) && directories[i]; i++) {
        const char *joined = join_path(&simulation->memory, directories[i], path);
        FH_TRY(check_memory(simulation, &simulation->memory));
        if (access(joined, F_OK) == 0) {
            *full = joined;
            if (!is_planted(directories[i], path)) {
                break;
            }
        }
    }
    return FH_OK;
}

const char *writer_name(const fh_context *writer) {
    return *writer->name ? writer->name : "the program";
}

fh_status refuse_overwriting(const fh_context *writer, const char *path, const fh_place *place) {
    return fail(
        simulation_of(writer), place,
        "%s is an input of this run, and %s would overwrite it; give the output another name", path,
        writer_name(writer));
}

fh_status files_found(fh_simulation *simulation, fh_source_kind kind, const char *request,
                      const char *full, const fh_place *place) {
    if (is_directory(full) || access(full, R_OK) != 0) {
        return fail(simulation, place, "cannot read %s: %s", full,
                    strerror(is_directory(full) ? EISDIR : EACCES));
    }
    file_use *use = use_of(simulation, full);
    if (!use) {
        return fail_memory(simulation);
    }
    if (use->writer) {
        return refuse_overwriting(use->writer, full, place);
    }
    use->is_read = true;
    return note_source(simulation, kind, request, full);
}

fh_status files_input(fh_simulation *simulation, const char *request, const fh_place *place,
                      const char **full) {
    const char *chosen = redirected(simulation, FH_SOURCE_DATA, request);
    const char *path = chosen ? chosen : request;
    if (!*path) {
        return fail(simulation, place, "a file name is blank");
    }
    FH_TRY(files_locate(simulation, path, full));
    if (*full) {
        return files_found(simulation, FH_SOURCE_DATA, request, *full, place);
    }
    if (os_root_length(path) > 0) {
        return fail(simulation, place, "there is no file %s", path);
    }
    const char *here = simulation->parts->run_directory;
    const char *beside = simulation->parts->scenario_directory;
    const bool two = beside && strcmp(beside, here) != 0;
    return fail(simulation, place, "there is no file '%s' in %s%s%s", path, here, two ? " or " : "",
                two ? beside : "");
}

const char *host_input_path(fh_context *context, const char *path) {
    const instance *of = instance_of(context);
    const char *full = NULL;
    return files_input(of->simulation, path ? path : "", &of->place, &full) == FH_OK ? full : NULL;
}

const char *fh_run_directory(const fh_simulation *simulation) {
    return simulation ? simulation->parts->run_directory : NULL;
}
