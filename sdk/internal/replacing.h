/* How the kernel and the programs keep a file of another kind from being replaced. */
#ifndef FHSIM_INTERNAL_REPLACING_H
#define FHSIM_INTERNAL_REPLACING_H

#include <fhsim/output_file.h>

/* Whether there is nothing at `path` but a file of this kind, an empty file, a device or a pipe. */
FH_SDK bool fh_may_replace(const char *path, const fh_file_kind *kind, fh_problem *why);

/* For a file whose kind cannot be told: copies it to PATH.orig, unless that name is taken. Sets
 * `is_kept` if it has made a copy, which it does not for a file that is absent or empty. */
FH_SDK bool fh_keep_original(const char *path, bool *is_kept, fh_problem *why);

#endif
