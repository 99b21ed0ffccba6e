/* The host: all that stands between the kernel and its users, from scenarios and files to commands.
 * This is what it keeps for one simulation. */
#ifndef KERNEL_HOST_PARTS_H
#define KERNEL_HOST_PARTS_H

#include "../kernel.h"
#include <internal/pacer.h>
#include <internal/text/buffer.h>

/* The text of a states file. */
typedef struct snapshot {
    char *text;
    size_t length;
    const char *path; /* Null for the one that carries a stopped run into the next. */
} snapshot;

typedef struct parts {
    const char *run_directory;
    const char *output_directory;
    const char *scenario_directory;
    list plugin_roots; /* Where plugins are looked for, in order. */
    name_map uses;     /* The file_use of each file that is read or written. */
    list outputs;
    list sources;
    list redirections;

    list variables; /* The scenario's. */
    instance *settings_reader;
    name_map failed_names; /* Of objects that the scenario could not make. */
    buffer reading;        /* What fh_get last gave. */

    snapshot resume;                    /* Where the next run begins. */
    snapshot copied;                    /* What fh_save_states_text last gave. */
    struct saved_object *saved_objects; /* One for each live object, while a snapshot is applied. */

    pacer pacer;
    size_t burst; /* Steps between two looks at the clock. */
    bool has_warned_of_passes;
} parts;

#endif
