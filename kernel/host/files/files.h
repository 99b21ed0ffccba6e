/* The run directory, which files a run reads and writes, and the record of its sources. */
#ifndef KERNEL_HOST_FILES_FILES_H
#define KERNEL_HOST_FILES_FILES_H

#include "../parts.h"

#include <fhsim/output_file.h>
#include <internal/paths/paths.h>

#define MARKER_FILE "FHSIM_DIR_IDENTIFIER"

/* It is filed under its real path and under its inode, so that no link disguises it. */
typedef struct file_use {
    const char *real_path; /* Null for a device. */
    bool is_read;

    /* For an output. */
    const char *path;
    const fh_context *writer;
    const fh_file_kind *kind; /* Null if the writer has not said. */
    bool is_for_one_run;
    const char *lock_path;
    bool is_locked;
    int lock;
} file_use;

/* files.c */
fh_status choose_directories(fh_simulation *simulation); /* That of the run, and of its outputs. */
bool is_marked(const char *directory);

/* An existing file's full path, in the run directory or else beside the scenario; or null. One
 * that is_planted does not hide one beside the scenario. */
fh_status files_locate(fh_simulation *simulation, const char *path, const char **full);

/* As fh_input_path. */
fh_status files_input(fh_simulation *simulation, const char *request, const fh_place *place,
                      const char **full);
const char *host_input_path(fh_context *context, const char *path);

/* The same for a file that is found already, at the absolute path `full`. */
fh_status files_found(fh_simulation *simulation, fh_source_kind kind, const char *request,
                      const char *full, const fh_place *place);

/* Finds or makes the record of a file that need not exist yet, in a directory that does. */
file_use *use_of(fh_simulation *simulation, const char *path);
const char *writer_name(const fh_context *writer);
fh_status refuse_overwriting(const fh_context *writer, const char *path, const fh_place *place);

/* outputs.c */
fh_status follow_run_with_files(fh_simulation *simulation);

/* As fh_claim_output; `kind` may be null. */
fh_status files_output(const fh_context *writer, const char *path, const fh_file_kind *kind,
                       const fh_place *place, const char **claimed);
const char *host_claim_output(fh_context *context, const char *path, const fh_file_kind *kind);
const char *host_output_path(fh_context *context, const char *path);
void files_release(const fh_context *writer);

/* For a file that is written at once and not claimed. Fails if another run writes it, or if this
 * one does as another kind. */
fh_status files_check_unused(fh_simulation *simulation, arena *memory, const char *path,
                             const fh_file_kind *kind);

/* sources.c. `redirected` gives the path that the host has chosen, or null. */
const char *redirected(const fh_simulation *simulation, fh_source_kind kind, const char *request);
fh_status note_source(fh_simulation *simulation, fh_source_kind kind, const char *request,
                      const char *path);

#endif
