/* For a type whose states or memory have changed since states files were written with it. It lists
 * its changes, and an older file may then differ from the model in those ways and no other:
 *
 *     static const fh_revision revisions[] = {{.added = "Anchor", .memory_changed = true}};
 *     static const fh_migration migration = {sizeof migration, FH_REVISIONS(revisions), migrate};
 *
 * A type's revision is the number of its changes, and so 0 without this extension. A states file
 * records it; those of release 1.0.0 count as 0. */
#ifndef FHSIM_EXT_MIGRATION_H
#define FHSIM_EXT_MIGRATION_H

#include <fhsim/context.h>

#define FH_MIGRATION "fh.migration/1"

/* A state that was renamed is both removed and added, and so is one with a new size or meaning. */
typedef struct fh_revision {
    const char *added;   /* States that came with this change, such as "Anchor, Slip"; or null. */
    const char *removed; /* States that went. */
    /* The memory came, went or has another form. `restore` then does not get an older file's, and
     * the object has the memory that `start` gave it. */
    bool memory_changed;
} fh_revision;

typedef struct fh_former_state {
    const char *name;
    size_t width;
    size_t items;
    const double *values; /* Item after item. */
} fh_former_state;

/* What an older file holds of an object and the model has no place for. It comes from a file: check
 * it. It holds for the call only. */
typedef struct fh_former {
    size_t size;
    size_t revision;
    const fh_former_state *states;
    size_t state_count;
    const void *memory; /* Null unless it has changed, the file has one, and `start` has come. */
    size_t memory_length;
} fh_former;

typedef struct fh_migration {
    size_t size;
    const fh_revision *revisions; /* The oldest first. */
    size_t revision_count;
    /* Sets the added states, which hold their defaults, and perhaps the memory. The other states
     * are restored by then and the inputs are readable, as for `initialize`. It comes when the file
     * is read, and again after `start`. May be null. */
    fh_status (*migrate)(fh_context *context, const fh_former *former);
} fh_migration;

#define FH_REVISIONS(array) (array), FH_LENGTH(array)

#endif
