#include "saving.h"

#include <fhsim/output_file.h>
#include <internal/hash.h>
#include <internal/replacing.h>

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SEAL_START "<!-- fhsim_import replaces this file only until it is edited. Its checksum: "

static const fh_file_kind import_kind = {"an unedited import", "<!-- Imported from "};

typedef struct seal {
    char text[sizeof SEAL_START + 32];
} seal;

static seal seal_for(uint64_t hash) {
    seal made;
    snprintf(made.text, sizeof made.text, SEAL_START "%016" PRIx64 " -->\n", hash);
    return made;
}

typedef enum condition { UNSEALED, INTACT, EDITED } condition;

/* It is intact if its last line is the seal of all before it. */
static condition condition_of(FILE *file) {
    condition found = UNSEALED;
    uint64_t hash = FIRST_HASH;
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0;) {
        if (found != UNSEALED || strstr(line, SEAL_START)) {
            found = strcmp(line, seal_for(hash).text) == 0 ? INTACT : EDITED;
        }
        hash = hash_bytes(hash, line, (size_t)length);
    }
    free(line);
    return feof(file) ? found : EDITED;
}

/* An import without a seal, as those of release 1.0.0 are, may have been edited or not. */
static int make_way(const char *path) {
    fh_problem why;
    if (!fh_may_replace(path, &import_kind, &why)) {
        warnx("%s", why.text);
        return BAD_INPUT;
    }
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0) {
        return DONE;
    }
    FILE *file = fopen(path, "rbe");
    const condition found = file ? condition_of(file) : EDITED;
    if (file) {
        fclose(file);
    }
    bool is_kept = false;
    if (found == UNSEALED && !fh_keep_original(path, &is_kept, &why)) {
        warnx("%s", why.text);
        return NOT_WRITTEN;
    }
    if (is_kept) {
        warnx("warning: the earlier %s may hold edits, and is kept as %s.orig [kept-original]",
              path, path);
    } else if (found != INTACT) {
        warnx("%s %s been edited since it was imported; choose another name, or remove it", path,
              found == EDITED ? "has" : "may have");
        return BAD_INPUT;
    }
    return DONE;
}

int save_scenario(const char *text, const char *path) {
    const int status = path ? make_way(path) : DONE;
    if (status != DONE) {
        return status;
    }
    fh_draft draft = {.stream = stdout, .path = "the scenario"};
    fh_problem why;
    if (!path || fh_draft_open(&draft, path, NULL, &why)) {
        fputs(text, draft.stream);
        fputs(seal_for(hash_bytes(FIRST_HASH, text, strlen(text))).text, draft.stream);
        if (fh_draft_finish(&draft, &why)) {
            return DONE;
        }
    }
    warnx("%s", why.text);
    return NOT_WRITTEN;
}
