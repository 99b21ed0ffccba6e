/* libfhsim put together: the kernel, and the host above it. */
#include "../support/sized.h"
#include "builder/builder.h"
#include "checks/checks.h"
#include "control/control.h"
#include "discovery/discovery.h"
#include "states/states.h"

#include <stdlib.h>

static fh_status follow_run(fh_simulation *simulation) {
    follow_run_with_pace(simulation);
    return follow_run_with_files(simulation);
}

/* The host's part of the table that plugins call through. */
static void add_functions(fh_host *table) {
    table->find_attribute = host_find_attribute;
    table->attribute_at = host_attribute_at;
    table->declare = host_declare;
    table->read_number = read_number;
    table->read_matrix = host_read_matrix;
    table->input_path = host_input_path;
    table->output_path = host_output_path;
    table->claim_output = host_claim_output;
    table->find_file = host_find_file;
}

static const host_calls above = {.locate = locate_attribute,
                                 .release = files_release,
                                 .follow_run = follow_run,
                                 .check_wiring = check_reactions,
                                 .set_initial_states = set_initial_states,
                                 .restore_states = restore_states,
                                 .complete_start = complete_start,
                                 .keep_states = keep_states};

fh_simulation *fh_create(const fh_options *options) {
    fh_options given = {0};
    if (options && !copy_sized(&given, sizeof given, options)) {
        if (options->log) { /* Every release has had this member. */
            options->log(FH_LOG_ERROR, "error: fh_create needs options with their size set",
                         options->user);
        }
        return NULL;
    }
    parts *all = calloc(1, sizeof *all);
    fh_simulation *simulation = all ? open_simulation(&given, &above) : NULL;
    if (!simulation) {
        free(all);
        if (given.log) {
            given.log(FH_LOG_ERROR, "error: out of memory", given.user);
        }
        return NULL;
    }
    simulation->parts = all;
    add_functions(&simulation->table);
    if (settings_open(simulation) != FH_OK || choose_directories(simulation) != FH_OK ||
        find_plugin_roots(simulation) != FH_OK) {
        fh_destroy(simulation);
        return NULL;
    }
    return simulation;
}

void fh_destroy(fh_simulation *simulation) {
    if (!enter(simulation)) {
        return;
    }
    parts *all = simulation->parts;
    end_simulation(simulation);
    destroy_instance(all->settings_reader);
    registry_close(simulation);
    free(all->reading.bytes);
    free(all->resume.text);
    free(all->copied.text);
    free_simulation(simulation);
    free(all);
}

const char *fh_version(void) {
    return FH_VERSION;
}
