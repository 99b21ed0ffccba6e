#include "summary.h"

#include "../common/page.h"
#include "../common/sweep/record.h"

#include <fhsim/numbers.h>
#include <internal/replacing.h>

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The cells of a row that the Statistics observer writes, and those that the summary takes. */
enum { OBJECT, SIGNAL, MIN, TIME_OF_MIN, MAX, TIME_OF_MAX, MEAN, DEVIATION, KIND, CELL_COUNT };
static const struct {
    const char *name;
    size_t cell;
} statistics[] = {{"min", MIN}, {"max", MAX}, {"mean", MEAN}, {"deviation", DEVIATION}};
#define STATISTIC_COUNT FH_LENGTH(statistics)

/* Each signal's statistics, one signal after another. It ends with the last that the case has. */
typedef struct row {
    double *numbers;
    size_t count;
} row;

typedef struct collection {
    json_t *signals; /* {name, unit}, in the order in which the cases bring them. */
    json_t *places;  /* The index of each of those by its name. */
    json_t *cases;   /* {values, status, folder, message} */
    row *rows;
    size_t done;
} collection;

static void widen(row *self, size_t count) {
    if (count > self->count) {
        self->numbers = must(reallocarray(self->numbers, count, sizeof *self->numbers));
    }
    while (self->count < count) {
        self->numbers[self->count++] = NAN;
    }
}

/* FH_NONE if the name is not UTF-8. A state and a port of one name share their place. */
static size_t place_of(collection *all, const char *name, const char *unit) {
    if (!json_object_get(all->places, name)) {
        json_t *signal = json_pack("{ss ss}", "name", name, "unit", unit ? unit : "");
        if (!signal) {
            return FH_NONE;
        }
        json_object_set_new(all->places, name,
                            json_integer((json_int_t)json_array_size(all->signals)));
        json_array_append_new(all->signals, signal);
    }
    return (size_t)json_integer_value(json_object_get(all->places, name));
}

static bool read_signal(collection *all, row *into, char *line, const char *unit) {
    char *cells[CELL_COUNT];
    for (size_t i = 0; i < CELL_COUNT; i++) {
        cells[i] = strsep(&line, ";");
        if (!cells[i]) {
            return false;
        }
    }
    cells[SIGNAL][-1] = '.';
    const size_t place = place_of(all, cells[OBJECT], unit);
    if (place == FH_NONE) {
        return false;
    }
    widen(into, json_array_size(all->signals) * STATISTIC_COUNT);
    for (size_t i = 0; i < STATISTIC_COUNT; i++) {
        const char *text = cells[statistics[i].cell];
        const char *end = text + strlen(text);
        if (fh_scan_number(text, end, &into->numbers[place * STATISTIC_COUNT + i]) != end) {
            return false;
        }
    }
    return true;
}

static bool read_statistics(collection *all, row *into, const char *name, const json_t *units) {
    FILE *file = fopen(name, "rbe");
    if (!file) {
        return false;
    }
    char *line = NULL;
    size_t capacity = 0;
    bool sound = getline(&line, &capacity, file) > 0;
    for (size_t i = 0; sound && i < json_array_size(units); i++) {
        sound = getline(&line, &capacity, file) > 0 &&
                read_signal(all, into, line, json_string_value(json_array_get(units, i)));
    }
    free(line);
    fclose(file);
    return sound;
}

static void collect_case(collection *all, const sweep *of, size_t index) {
    const json_t *variables = json_array_get(of->cases, index);
    json_t *record = load_record(of, variables);
    const char *status = status_of(record);
    const path_text file = case_file(of, variables, STATISTICS_FILE);
    if (is_ok(record) &&
        !read_statistics(all, &all->rows[index], file.text, json_object_get(record, "units"))) {
        warnx("%s is damaged; remove it to run that case again", file.text);
        all->rows[index].count = 0;
        status = "missing";
    }
    all->done += strcmp(status, "ok") == 0;
    json_array_append_new(all->cases,
                          must(json_pack("{sO ss ss sO*}", "values", variables, "status", status,
                                         "folder", case_folder(variables).text, "message",
                                         json_object_get(record, "message"))));
    json_decref(record);
}

static void write_header(FILE *file, const collection *all, const json_t *variables) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)variables, name, value) {
        fputs(strcmp(name, "Status") == 0 || strcmp(name, "Folder") == 0 ? "$" : "", file);
        write_cell(file, name);
    }
    fputs("Status", file);
    for (size_t i = 0; i < json_array_size(all->signals) * STATISTIC_COUNT; i++) {
        fprintf(file, ";%s.%s", text_at(json_array_get(all->signals, i / STATISTIC_COUNT), "name"),
                statistics[i % STATISTIC_COUNT].name);
    }
    fputs(";Folder\n", file);
}

static void write_row(FILE *file, const json_t *described, const row *numbers) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(json_object_get(described, "values"), name, value) {
        write_cell(file, json_string_value(value));
    }
    fputs(text_at(described, "status"), file);
    for (size_t i = 0; i < numbers->count; i++) {
        fputc(';', file);
        fputs(isnan(numbers->numbers[i]) ? "" : fh_show_number(numbers->numbers[i]).text, file);
    }
    fprintf(file, ";%s\n", text_at(described, "folder"));
}

static bool write_summary(const collection *all, const sweep *of) {
    const path_text name = path_of("%s/" SUMMARY_FILE, of->directory.text);
    fh_draft draft;
    FILE *file = begin_file(&draft, name.text);
    if (!file) {
        return false;
    }
    write_header(file, all, json_array_get(of->cases, 0));
    for (size_t i = 0; i < json_array_size(all->cases); i++) {
        write_row(file, json_array_get(all->cases, i), &all->rows[i]);
    }
    return finish_file(&draft);
}

static bool write_report(const collection *all, const sweep *of) {
    const path_text name = path_of("%s/" REPORT_FILE, of->directory.text);
    page *report = page_begin("sweep", name.text);
    if (!report) {
        return false;
    }
    if (!page_add_json(report, "sweep",
                       json_pack("{ss ss? sO sO}", "scenario", basename(of->scenario.text), "skip",
                                 of->skip, "signals", all->signals, "cases", all->cases))) {
        page_discard(report);
        return false;
    }
    for (size_t i = 0; i < json_array_size(all->cases); i++) {
        page_add_numbers(report, 0, all->rows[i].numbers, all->rows[i].count);
    }
    return page_finish(report);
}

/* Whether there are finished cases that differ in this variable alone, and all such are alike. */
static bool has_no_effect(const collection *all, const char *name) {
    json_t *firsts = must(json_object());
    bool is_compared = false, is_alike = true;
    for (size_t i = 0; is_alike && i < json_array_size(all->cases); i++) {
        const json_t *own = json_array_get(all->cases, i);
        if (strcmp(text_at(own, "status"), "ok") != 0) {
            continue;
        }
        json_t *others = must(json_copy(json_object_get(own, "values")));
        json_object_del(others, name);
        const path_text key = case_folder(others);
        json_decref(others);
        if (!json_object_get(firsts, key.text)) {
            json_object_set_new(firsts, key.text, json_integer((json_int_t)i));
        }
        const size_t first = (size_t)json_integer_value(json_object_get(firsts, key.text));
        is_compared |= !json_equal(own, json_array_get(all->cases, first));
        is_alike = all->rows[i].count > 0 && memcmp(all->rows[i].numbers, all->rows[first].numbers,
                                                    all->rows[i].count * sizeof(double)) == 0;
    }
    json_decref(firsts);
    return is_compared && is_alike;
}

static void warn_of_idle_variables(const collection *all, const sweep *of) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(json_array_get(of->cases, 0), name, value) {
        if (has_no_effect(all, name)) {
            warnx("warning: %s changes nothing in the summary; check where the scenario uses $%s "
                  "[unused-variable]",
                  name, name);
        }
    }
}

static path_text aside(const sweep *of, const char *name) {
    return path_of("%s/.earlier-%s", of->directory.text, name);
}

static path_text in_place(const sweep *of, const char *name) {
    return path_of("%s/%s", of->directory.text, name);
}

bool may_summarize(const sweep *of) {
    static const fh_file_kind summary_kind = {"a sweep's summary", "*Status;*Folder\n"};
    fh_problem why;
    return (fh_may_replace(in_place(of, SUMMARY_FILE).text, &summary_kind, &why) &&
            fh_may_replace(in_place(of, REPORT_FILE).text, &page_kind, &why)) ||
           refuse("%s", why.text);
}

void withdraw_summary(const sweep *of) {
    rename(in_place(of, SUMMARY_FILE).text, aside(of, SUMMARY_FILE).text);
    rename(in_place(of, REPORT_FILE).text, aside(of, REPORT_FILE).text);
}

/* The file that was withdrawn comes back to be replaced, and so passes its permissions on. */
static bool write_anew(const collection *all, const sweep *of, const char *name,
                       bool (*write_file)(const collection *, const sweep *)) {
    const bool is_back = rename(aside(of, name).text, in_place(of, name).text) == 0;
    const bool is_written = write_file(all, of);
    if (is_back && !is_written) {
        rename(in_place(of, name).text, aside(of, name).text);
    }
    return is_written;
}

int summarize(const sweep *of) {
    const size_t count = json_array_size(of->cases);
    collection all = {must(json_array()), must(json_object()), must(json_array()),
                      must(calloc(count, sizeof(row))), 0};
    for (size_t i = 0; i < count; i++) {
        collect_case(&all, of, i);
    }
    for (size_t i = 0; i < count; i++) {
        widen(&all.rows[i], json_array_size(all.signals) * STATISTIC_COUNT);
    }
    warn_of_idle_variables(&all, of);
    const bool written = write_anew(&all, of, SUMMARY_FILE, write_summary) &&
                         write_anew(&all, of, REPORT_FILE, write_report);
    if (written) {
        printf("%zu of %zu cases are done. See " SUMMARY_FILE " and " REPORT_FILE " in %s\n",
               all.done, count, of->directory.text);
    }
    for (size_t i = 0; i < count; i++) {
        free(all.rows[i].numbers);
    }
    free(all.rows);
    json_decref(all.signals);
    json_decref(all.places);
    json_decref(all.cases);
    return written && all.done == count ? EXIT_DONE : EXIT_INCOMPLETE;
}
