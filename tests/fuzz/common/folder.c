#include "folder.h"

#include <stdio.h>
#include <stdlib.h>

void enter_folder(void (*set_up)(void)) {
    static bool has_folder = false;
    if (has_folder) {
        return;
    }
    has_folder = true;
    enter_scratch();
    atexit(leave_scratch);
    if (set_up) {
        set_up();
    }
}

/* The name that a line "@@ NAME" at this place gives, or null. */
static const char *name_at(const uint8_t *at, size_t left, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(names[i]);
        if (left >= length + 4 && memcmp(at, "@@ ", 3) == 0 &&
            memcmp(at + 3, names[i], length) == 0 && at[length + 3] == '\n') {
            return names[i];
        }
    }
    return NULL;
}

void write_files(const uint8_t *data, size_t size, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        remove(names[i]);
    }
    const char *name = names[0];
    size_t start = 0;
    for (size_t at = 0; at <= size; at++) {
        const char *next = at < size && data[at] == '@' && at >= start
                               ? name_at(data + at, size - at, names, count)
                               : NULL;
        if ((next && at > 0) || at == size) {
            write_bytes(name, data + start, at - start);
        }
        if (next) {
            name = next;
            start = at + strlen(next) + 4;
        }
    }
}

static void count_errors(fh_log_level level, const char *line, void *user) {
    *(size_t *)user += level == FH_LOG_ERROR;
    if (level <= FH_LOG_WARNING) {
        fprintf(stderr, "%s\n", line);
    }
}

void run_or_refuse(const char *xml, double until) {
    size_t errors = 0;
    fh_simulation *simulation = fh_create(&(fh_options){
        .size = sizeof(fh_options), .run_directory = ".", .log = count_errors, .user = &errors});
    const bool has_run =
        fh_load_text(simulation, xml, NULL) == FH_OK && fh_advance_to(simulation, until) == FH_OK;
    if (has_run != (errors == 0)) {
        abort();
    }
    fh_destroy(simulation);
}

fh_simulation *load_or_abort(const char *xml) {
    fh_simulation *simulation = fh_create(NULL);
    if (fh_load_text(simulation, xml, NULL) != FH_OK || fh_prepare(simulation) != FH_OK) {
        fprintf(stderr, "%s\n", fh_error(simulation));
        abort();
    }
    return simulation;
}

void write_filter_model(void) {
    write_file("mass.xml", "<Contents><OBJECTS>" BASE(
                               "Body/Mass", "mass",
                               "Mass='1'") "</OBJECTS><INTERCONNECTIONS><Connection "
                                           "mass.Force='0,0,0'/></INTERCONNECTIONS></Contents>");
}

bool leaves_the_folder(const uint8_t *data, size_t size) {
    static const char *const signs[] = {"../",  "..\\", "/dev", "/proc",
                                        "/sys", "/lib", "/usr", "/tmp"};
    for (size_t index = 0; index < FH_LENGTH(signs); index++) {
        if (memmem(data, size, signs[index], strlen(signs[index]))) {
            return true;
        }
    }
    return false;
}
