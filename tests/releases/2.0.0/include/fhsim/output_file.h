/* Writing a file without losing another. A writer replaces only files of its own kind, which it
 * knows by how they start. */
#ifndef FHSIM_OUTPUT_FILE_H
#define FHSIM_OUTPUT_FILE_H

#include <fhsim/host.h>

#include <stdio.h>

struct fh_file_kind {
    const char *name; /* For messages, such as "a results file". */
    /* How every such file starts, such as "Time;*\n;". A * stands for any bytes within a line and a
     * ? for any one byte, and a | parts alternatives. */
    const char *start;
};

/* As fh_output_path, and also refused if `path` holds anything but a file of this kind, an empty
 * file, a device or a pipe. `path` may be what an
 * FH_OUTPUT_FILE was given; call it then in `create` or `prepare`. `kind` must be static.
 *
 * The kernel locks the file against other runs: a plugin's during each run, and a host's from now
 * until fh_destroy. A file that is first claimed during a run is claimed for that run alone. */
static inline const char *fh_claim_output(fh_context *context, const char *path,
                                          const fh_file_kind *kind) {
    return context->host->claim_output(context, path, kind);
}

/* A file that is written whole. It is written beside its place and then renamed, so a failure
 * leaves the earlier file as it was, and a reader never sees half of it. It takes over the earlier
 * file's permissions. A link is followed, and a device or a pipe is written directly. */
typedef struct fh_draft {
    FILE *stream;     /* Write to this. */
    const char *path; /* The caller's own text. */
    char *target;     /* The path without links; null if the writing is direct. */
    char *temporary;
    bool replaces;
} fh_draft;

/* Refuses to replace another kind of file, unless `kind` is null. After a failure nothing is left
 * open. */
FH_SDK bool fh_draft_open(fh_draft *draft, const char *path, const fh_file_kind *kind,
                          fh_problem *why);

/* Puts the file in its place, unless any write to it has failed. Either way the draft is closed. */
FH_SDK bool fh_draft_finish(fh_draft *draft, fh_problem *why);

/* Closes the draft, if it is open, and leaves no trace of it. */
FH_SDK void fh_draft_discard(fh_draft *draft);

#endif
