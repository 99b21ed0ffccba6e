/* The files that a run writes: who writes each, what it may replace, and the locks that keep two
 * runs from writing one file. */
#include "files.h"

#include <internal/platform/lock.h>
#include <internal/platform/paths.h>
#include <internal/replacing.h>

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* Room for the comments that may stand above a scenario's root. */
enum { SCENARIO_START = 1 << 14 };

/* The error that creating or replacing the file would give, or 0. */
static int obstacle_to(char *path) {
    if (is_directory(path)) {
        return EISDIR;
    }
    if (access(path, F_OK) == 0) {
        return access(path, W_OK) == 0 ? 0 : errno;
    }
    if (errno != ENOENT) {
        return errno;
    }
    char *name = basename(path);
    const char first = *name;
    *name = '\0';
    const int error = access(path, W_OK) == 0 ? 0 : errno;
    *name = first;
    return error;
}

/* Whether XML starts here whose root is <Contents>. Leaving out the zeros reads UTF-16 too. */
static bool is_scenario(const char *path) {
    struct stat info;
    const int file = stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0
                         ? open(path, O_RDONLY | O_CLOEXEC)
                         : -1;
    if (file < 0) {
        return false;
    }
    char text[SCENARIO_START + 1];
    const ssize_t count = read(file, text, SCENARIO_START);
    close(file);
    size_t length = 0;
    for (ssize_t i = 0; i < count; i++) {
        text[length] = text[i];
        length += text[i] != '\0';
    }
    text[length] = '\0';
    const char *tag = text + strspn(text, "\xEF\xBB\xBF\xFE\xFF \t\r\n");
    for (tag = *tag == '<' ? tag : NULL; tag; tag = strchr(tag + 1, '<')) {
        if (strncasecmp(tag, "<Contents", strlen("<Contents")) == 0) {
            return true;
        }
    }
    return false;
}

static fh_status check_earlier_file(const file_use *use, const fh_place *place) {
    fh_simulation *simulation = simulation_of(use->writer);
    if (is_scenario(use->path)) {
        return fail(simulation, place,
                    "%s is a scenario, and %s would overwrite it; give the output another name",
                    use->path, writer_name(use->writer));
    }
    fh_problem why;
    if (use->kind && !fh_may_replace(use->path, use->kind, &why)) {
        return fail(simulation, place, "%s", why.text);
    }
    return FH_OK;
}

/* The lock is a hidden file beside the output, which itself may be absent or be renamed over. Where
 * that file cannot be made, the run does without. */
static fh_status lock(fh_simulation *simulation, arena *memory, file_use *use,
                      const fh_place *place) {
    if (use->is_locked || !use->real_path) {
        return FH_OK;
    }
    if (!use->lock_path) {
        const char *name = basename(use->real_path);
        use->lock_path = arena_print(memory, "%.*s.%s.fhsim-lock", (int)(name - use->real_path),
                                     use->real_path, name);
    }
    FH_TRY(check_memory(simulation, memory));
    use->lock = os_take_lock(use->lock_path);
    use->is_locked = use->lock >= 0;
    if (!use->is_locked && errno == EWOULDBLOCK) {
        return fail(simulation, place,
                    "%s is in use by another run; wait for its end, or choose another name",
                    use->real_path);
    }
    return FH_OK;
}

static void unlock(file_use *use) {
    if (use->is_locked) {
        os_drop_lock(use->lock, use->lock_path);
    }
    use->is_locked = false;
}

static void give_back(file_use *use) {
    unlock(use);
    use->writer = NULL;
    use->kind = NULL;
    use->is_for_one_run = false;
}

static bool is_hosts(const file_use *use) {
    return use->writer == fh_context_of(simulation_of(use->writer));
}

/* What a writer of no stated kind finds at its path may be its own work or anything else. */
static fh_status keep_unknown_file(const file_use *use) {
    fh_simulation *simulation = simulation_of(use->writer);
    fh_problem why;
    bool is_kept = false;
    if (!use->kind && !fh_keep_original(use->path, &is_kept, &why)) {
        return fail(simulation, &instance_of(use->writer)->place, "%s", why.text);
    }
    if (is_kept) {
        report(simulation, FH_LOG_INFO, &instance_of(use->writer)->place,
               "%s does not say what kind of file it writes, so the earlier one is kept as %s.orig",
               writer_name(use->writer), use->path);
    }
    return FH_OK;
}

/* No subscriber hears of the start before this, so no file is touched before the run has every
 * lock. The files are checked again, since a host may start a run long after it was loaded. */
fh_status follow_run_with_files(fh_simulation *simulation) {
    const fh_run *run = &simulation->run;
    FOR_EACH (file_use, use, simulation->parts->outputs) {
        if (!use->writer || is_hosts(use)) {
            continue;
        }
        if (run->state == FH_STARTING) {
            FH_TRY(lock(simulation, &simulation->memory, use, &instance_of(use->writer)->place));
            FH_TRY(check_earlier_file(use, &instance_of(use->writer)->place));
        } else if (run->state == FH_STOPPED) {
            (use->is_for_one_run ? give_back : unlock)(use);
        }
    }
    FOR_EACH (file_use, use, simulation->parts->outputs) {
        if (use->writer && !is_hosts(use) && run->state == FH_STARTING && run->number == 1) {
            FH_TRY(keep_unknown_file(use));
        }
    }
    return FH_OK;
}

/* A host writes when it likes, and a plugin during a run. */
static fh_status take_at_once(file_use *use, bool is_new, const fh_place *place) {
    fh_simulation *simulation = simulation_of(use->writer);
    if (is_hosts(use)) {
        return use->kind ? lock(simulation, &simulation->memory, use, place) : FH_OK;
    }
    if (!is_new || is_stopped(simulation)) {
        return FH_OK;
    }
    use->is_for_one_run = true;
    FH_TRY(lock(simulation, &simulation->memory, use, place));
    return keep_unknown_file(use);
}

static char *place_output(fh_simulation *simulation, const char *path) {
    arena *memory = &simulation->memory;
    const char *outputs = simulation->parts->output_directory;
    char *full = join_path(memory, simulation->parts->run_directory, path);
    struct stat info;
    if (!outputs || !full || (stat(full, &info) == 0 && S_ISCHR(info.st_mode))) {
        return full;
    }
    char *name =
        os_forward_slashes(arena_string(memory, os_root_length(path) > 0 ? basename(path) : path));
    while (name && (strncmp(name, "./", 2) == 0 || strncmp(name, "../", 3) == 0)) {
        name = strchr(name, '/') + 1;
    }
    for (char *slash = name; slash && (slash = strchr(slash, '/')) != NULL;) {
        *slash = '_';
    }
    return name ? join_path(memory, outputs, name) : NULL;
}

fh_status files_output(const fh_context *writer, const char *path, const fh_file_kind *kind,
                       const fh_place *place, const char **claimed) {
    fh_simulation *simulation = simulation_of(writer);
    if (!*path) {
        return fail(simulation, place, "a file name is blank");
    }
    char *full = place_output(simulation, path);
    const int obstacle = full ? obstacle_to(full) : 0;
    if (obstacle) {
        return fail(simulation, place, "cannot write %s: %s", full,
                    obstacle == ENOENT ? "its folder does not exist" : strerror(obstacle));
    }
    file_use *use = full ? use_of(simulation, full) : NULL;
    if (!use || (!use->path && !list_add(&simulation->memory, &simulation->parts->outputs, use))) {
        return fail_memory(simulation);
    }
    use->path = use->path ? use->path : full;
    if (use->is_read) {
        return refuse_overwriting(writer, full, place);
    }
    if (use->writer && use->writer != writer) {
        return fail(simulation, place, "both %s and %s would write %s; give each its own file",
                    writer_name(use->writer), writer_name(writer), full);
    }
    const bool is_new = !use->writer;
    use->writer = writer;
    use->kind = kind ? kind : use->kind;
    use->path = *claimed = full;
    if (check_earlier_file(use, place) == FH_OK && take_at_once(use, is_new, place) == FH_OK) {
        return FH_OK;
    }
    if (is_new) {
        give_back(use);
    }
    return FH_FAIL;
}

fh_status files_check_unused(fh_simulation *simulation, arena *memory, const char *path,
                             const fh_file_kind *kind) {
    file_use wanted = {.real_path = real_name(memory, path)};
    FH_TRY(check_memory(simulation, memory));
    FOR_EACH (const file_use, use, simulation->parts->outputs) {
        if (use->writer && use->real_path && wanted.real_path &&
            strcmp(use->real_path, wanted.real_path) == 0) {
            if (use->kind != kind) {
                return fail(simulation, NULL, "%s is written by %s; choose another name", path,
                            writer_name(use->writer));
            }
            wanted.real_path = use->is_locked ? NULL : wanted.real_path;
        }
    }
    FH_TRY(lock(simulation, memory, &wanted, NULL));
    unlock(&wanted);
    return FH_OK;
}

void files_release(const fh_context *writer) {
    FOR_EACH (file_use, use, simulation_of(writer)->parts->outputs) {
        if (use->writer == writer) {
            give_back(use);
        }
    }
}

const char *host_claim_output(fh_context *context, const char *path, const fh_file_kind *kind) {
    const fh_place *place = &instance_of(context)->place;
    const char *full = NULL;
    return files_output(context, path ? path : "", kind, place, &full) == FH_OK ? full : NULL;
}

const char *host_output_path(fh_context *context, const char *path) {
    return host_claim_output(context, path, NULL);
}
