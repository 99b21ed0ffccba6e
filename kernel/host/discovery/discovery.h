/* From the names that users write to plugin files, for the loader to open. */
#ifndef KERNEL_HOST_DISCOVERY_DISCOVERY_H
#define KERNEL_HOST_DISCOVERY_DISCOVERY_H

#include "../../loader/registry.h"
#include "../files/files.h"

/* discovery.c */
fh_status find_plugin_roots(fh_simulation *simulation);
fh_status discovery_find(fh_simulation *simulation, const fh_definition *wanted,
                         const fh_type_info **found);
const char *host_find_file(fh_context *context, const char *folder, const char *name);

#endif
