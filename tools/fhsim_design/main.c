/* fhsim_design checks a mooring against a design rule, from the results of a sweep. */
#include "conclusion.h"
#include "material.h"
#include "options.h"

#include "../common/page.h"
#include "../common/sweep/pool.h"

#include <internal/platform/child.h>
#include <internal/replacing.h>

#include <getopt.h>
#include <math.h>
#include <stdlib.h>

/* The three hours that the rules' storms last, and a usual service life. */
static const double DEFAULT_STORM = 10800;
static const double DEFAULT_LIFE = 25;

static design new_design(void) {
    design made = {.basis = {.settings = must(json_array()),
                             .seed_names = must(json_array()),
                             .storm = DEFAULT_STORM,
                             .life = DEFAULT_LIFE,
                             .offset = NAN,
                             .total = NAN,
                             .reruns = true},
                   .worst_places = must(json_object()),
                   .line_places = must(json_object()),
                   .bodies = must(json_object()),
                   .names = must(json_object()),
                   .unfinished = must(json_array()),
                   .reruns = must(json_array())};
    for (size_t i = 0; i < FH_LENGTH(made.remarks); i++) {
        made.remarks[i] = must(json_object());
    }
    return made;
}

static void free_line(line_summary *line) {
    for (size_t state = 0; state < STATE_COUNT; state++) {
        json_decref(line->profiles[state].described);
        free(line->profiles[state].points);
    }
    json_decref(line->described);
    json_decref(line->fatigued);
    free(line->wear);
}

static void free_design(design *self) {
    for (size_t i = 0; i < self->condition_count; i++) {
        json_decref(self->conditions[i].cases);
        json_decref(self->conditions[i].label);
    }
    for (size_t i = 0; i < self->worst_count; i++) {
        free(self->worst[i].maxima);
    }
    for (size_t i = 0; i < self->line_count; i++) {
        free_line(&self->lines[i]);
    }
    for (size_t i = 0; i < self->folder_count; i++) {
        close_folder(&self->folders[i]);
    }
    free(self->conditions);
    free(self->worst);
    free(self->lines);
    free(self->folders);
    json_t *const owned[] = {self->basis.rule.row,
                             self->basis.settings,
                             self->basis.seed_names,
                             self->worst_places,
                             self->line_places,
                             self->bodies,
                             self->names,
                             self->unfinished,
                             self->reruns,
                             self->remarks[FAILURE],
                             self->remarks[DOUBT],
                             self->remarks[NOTE]};
    for (size_t i = 0; i < FH_LENGTH(owned); i++) {
        json_decref(owned[i]);
    }
}

static bool are_seeds_varied(const design *self) {
    for (size_t i = 0; i < json_array_size(self->basis.seed_names); i++) {
        const char *name = json_string_value(json_array_get(self->basis.seed_names, i));
        bool is_varied = false;
        for (size_t k = 0; k < self->folder_count; k++) {
            is_varied |= json_object_get(self->folders[k].varied, name) != NULL;
        }
        if (!is_varied) {
            return refuse("--seed %s: the sweep has no variable of that name", name);
        }
    }
    return true;
}

static bool open_folders(design *self, char **paths, size_t count) {
    self->folders = must(calloc(count, sizeof *self->folders));
    self->folder_count = count;
    for (size_t i = 0; i < count; i++) {
        if (!open_folder(self, &self->folders[i], paths[i])) {
            return false;
        }
    }
    return are_seeds_varied(self);
}

static bool assess(design *self) {
    write_header(self->table);
    for (size_t i = 0; i < self->condition_count; i++) {
        check_condition(self, &self->conditions[i]);
        if (i % 256 == 0) {
            pause_for(0); /* It takes in a signal. */
        }
        if (interruption()) {
            return false;
        }
    }
    if (self->line_count == 0 && json_array_size(self->unfinished) == 0) {
        return refuse("the sweep has recorded no line, so there is no mooring to check");
    }
    /* Where cases are missing, so may be the lines that a --set is for. */
    if ((json_array_size(self->unfinished) == 0 && !are_settings_used(&self->basis)) ||
        !check_fatigue(self)) {
        return false;
    }
    conclude(self);
    rerun_governing_cases(self);
    write_verdict(self);
    return !interruption();
}

static int check_design(design *self) {
    const char *directory = self->folders[0].sweep.directory.text;
    const path_text page_path = path_of("%s/" PAGE_FILE, directory);
    const path_text table_path = path_of("%s/" TABLE_FILE, directory);
    fh_problem why;
    fh_draft table;
    os_defer_endings();
    if (!fh_may_replace(page_path.text, &page_kind, &why) ||
        !fh_draft_open(&table, table_path.text, &table_kind, &why)) {
        warnx("%s", why.text);
        return EXIT_BAD_INPUT;
    }
    self->table = table.stream;
    if (!assess(self) || !write_page(self, page_path.text) || !finish_file(&table)) {
        fh_draft_discard(&table);
        return interruption() ? 128 + interruption() : EXIT_BAD_INPUT;
    }
    print_verdict(self);
    return (int)verdict_of(self);
}

int main(int count, char **arguments) {
    resume_job();
    design self = new_design();
    const request asked = read_options(&self.basis, count, arguments);
    int status = asked == ANSWERED ? EXIT_DONE : EXIT_BAD_INPUT;
    if (asked == TO_CHECK && open_folders(&self, arguments + optind, (size_t)(count - optind))) {
        status = check_design(&self);
    }
    free_design(&self);
    return status;
}
