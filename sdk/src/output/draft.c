/* Files that are written whole: beside their place, and then renamed. */
#include <fhsim/output_file.h>
#include <internal/replacing.h>

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static bool give_up(fh_draft *draft, fh_problem *why) {
    snprintf(why->text, sizeof why->text, "cannot write %s: %s", draft->path,
             errno == ENOMEM ? "out of memory" : strerror(errno));
    fh_draft_discard(draft);
    return false;
}

/* A rename would cut /dev/stdout off from the file that a shell has opened for it. */
static bool names_descriptor(const char *path) {
    return strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
           strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0;
}

/* The name is random, since another run may write in the same folder, also from another machine. */
static bool choose_names(fh_draft *draft) {
    char real[PATH_MAX];
    const char *target = draft->replaces ? realpath(draft->path, real) : draft->path;
    uint64_t chance = 0;
    if (!target || getentropy(&chance, sizeof chance) != 0 || !(draft->target = strdup(target))) {
        return false;
    }
    if (asprintf(&draft->temporary, "%.*s.fhsim-%" PRIx64 ".part", (int)(basename(target) - target),
                 target, chance) < 0) {
        draft->temporary = NULL;
    }
    return draft->temporary != NULL;
}

/* Until it has the permissions of `like`, which may be null, only its owner can open it. A group
 * that cannot be taken over must not pass its rights to this user's own group. */
static bool create_like(fh_draft *draft, const struct stat *like) {
    const int descriptor =
        open(draft->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, like ? 0600 : 0666);
    if (descriptor < 0) {
        return false;
    }
    if (like) {
        const bool keeps_group = fchown(descriptor, like->st_uid, like->st_gid) == 0 ||
                                 fchown(descriptor, (uid_t)-1, like->st_gid) == 0;
        fchmod(descriptor, like->st_mode & (keeps_group ? 0777U : 0707U));
    }
    draft->stream = fdopen(descriptor, "wb");
    if (!draft->stream) {
        close(descriptor);
    }
    return draft->stream != NULL;
}

static bool open_directly(fh_draft *draft, fh_problem *why) {
    fh_draft_discard(draft);
    draft->stream = fopen(draft->path, "wbe");
    return draft->stream || give_up(draft, why);
}

bool fh_draft_open(fh_draft *draft, const char *path, const fh_file_kind *kind, fh_problem *why) {
    *draft = (fh_draft){.path = path};
    if (kind && !fh_may_replace(path, kind, why)) {
        return false;
    }
    struct stat earlier;
    draft->replaces = lstat(path, &earlier) == 0;
    if (draft->replaces &&
        (stat(path, &earlier) != 0 || !S_ISREG(earlier.st_mode) || names_descriptor(path))) {
        return open_directly(draft, why);
    }
    /* A rename would replace a file that its owner has made read-only. */
    if ((draft->replaces && access(path, W_OK) != 0) || !choose_names(draft)) {
        return give_up(draft, why);
    }
    if (create_like(draft, draft->replaces ? &earlier : NULL)) {
        return true;
    }
    /* A file that can be written may lie in a folder that cannot. */
    return errno == EACCES && draft->replaces ? open_directly(draft, why) : give_up(draft, why);
}

bool fh_draft_finish(fh_draft *draft, fh_problem *why) {
    /* The earlier file goes only once the new one would outlast a power cut. */
    if (fflush(draft->stream) != 0 || ferror(draft->stream) ||
        (draft->replaces && fsync(fileno(draft->stream)) != 0)) {
        return give_up(draft, why);
    }
    FILE *stream = draft->stream;
    draft->stream = NULL;
    if (fclose(stream) != 0 || (draft->target && rename(draft->temporary, draft->target) != 0)) {
        return give_up(draft, why);
    }
    fh_draft_discard(draft);
    return true;
}

void fh_draft_discard(fh_draft *draft) {
    if (draft->stream) {
        fclose(draft->stream);
    }
    if (draft->temporary) {
        remove(draft->temporary);
    }
    free(draft->temporary);
    free(draft->target);
    draft->stream = NULL;
    draft->temporary = draft->target = NULL;
    draft->replaces = false;
}

static bool copy_into(FILE *to, const char *path) {
    FILE *from = fopen(path, "rbe");
    if (!from) {
        return false;
    }
    char block[1 << 16];
    while (!feof(from) && !ferror(from) && !ferror(to)) {
        fwrite(block, 1, fread(block, 1, sizeof block, from), to);
    }
    const bool is_read = !ferror(from);
    fclose(from);
    return is_read;
}

bool fh_keep_original(const char *path, bool *is_kept, fh_problem *why) {
    char name[PATH_MAX + sizeof ".orig"];
    snprintf(name, sizeof name, "%s.orig", path);
    struct stat original;
    *is_kept = false;
    if (stat(path, &original) != 0 || !S_ISREG(original.st_mode) || original.st_size == 0 ||
        names_descriptor(path) || lstat(name, &(struct stat){0}) == 0) {
        return true;
    }
    fh_draft copy = {.path = name};
    if (!choose_names(&copy) || !create_like(&copy, &original) || !copy_into(copy.stream, path)) {
        return give_up(&copy, why);
    }
    *is_kept = fh_draft_finish(&copy, why);
    return *is_kept;
}
