/* For a SimObject with memory that does not fit in discrete states, such as a script's tables. It
 * changes only in hooks and events, and `start` resets it. If its form changes, see
 * <fhsim/ext/migration.h>.
 *
 * An integrator may offer it too, for what it carries from step to step. Its `restore` comes after
 * the `prepare` for the restored states, and only if the file is from the same method and revision
 * and has the same states in the same order. Otherwise it starts afresh, as does every run from a
 * file without its memory. */
#ifndef FHSIM_EXT_MEMORY_H
#define FHSIM_EXT_MEMORY_H

#include <fhsim/context.h>

#define FH_MEMORY "fh.memory/1"

/* With both callbacks null, saving the states is refused in this object's name. */
typedef struct fh_memory {
    size_t size;
    /* The bytes stay the object's, and hold until its next callback. */
    fh_status (*save)(fh_context *context, const void **bytes, size_t *length);
    /* After `start`, and after its services' providers are restored. The bytes come from a file:
     * check them. They hold for the call only. */
    fh_status (*restore)(fh_context *context, const void *bytes, size_t length);
    /* May be null. False, from the end of `create` on, refuses for this instance alone. */
    bool (*can_save)(fh_context *context);
    /* The outputs are sound without it, as in a replay, and a states file may lack it. */
    bool is_cache;
} fh_memory;

/* Whether the object of `context`, which offers `memory`, lets its states be saved. */
static inline bool fh_can_save(const fh_memory *memory, fh_context *context) {
    return memory->save && memory->restore && (!memory->can_save || memory->can_save(context));
}

#endif
