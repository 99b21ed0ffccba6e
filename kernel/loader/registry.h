/* The loader: it opens plugins, checks what they declare, and keeps their types by name. */
#ifndef KERNEL_LOADER_REGISTRY_H
#define KERNEL_LOADER_REGISTRY_H

#include "../kernel.h"

#include <fhsim/library.h>

/* What a plugin's path says of it. A null name means a library of several named types. */
typedef struct plugin_name {
    const char *library;
    const char *name;
} plugin_name;

/* registry.c */
const fh_type_info *registry_get(fh_simulation *simulation, fh_kind kind, const char *library,
                                 const char *name);

/* Adds the plugin's types to the registry and to `found`. Trouble is reported at `level`. */
fh_status registry_open(fh_simulation *simulation, const char *path, plugin_name called,
                        fh_log_level level, const fh_place *place, list *found);
void registry_close(fh_simulation *simulation);

/* declarations.c: a plugin's tables, copied into this release's and checked. */
bool widen_field(const fh_field *given, size_t size, fh_field *field, fh_problem *problem);
size_t member_size(const fh_field *field); /* Of the member that it fills. */
bool widen_type(arena *memory, const fh_type *given, fh_type *type, fh_problem *problem);

#endif
