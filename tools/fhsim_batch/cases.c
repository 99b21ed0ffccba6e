/* The cases that --vary and --cases give. */
#include "cases.h"

#include <fhsim/csv.h>
#include <fhsim/numbers.h>
#include <fhsim/output_times.h>
#include <internal/dates.h>
#include <internal/mistakes.h>

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool combine_cases(json_t **cases, json_t *rows) {
    json_t *combined = must(json_array());
    bool sound = json_array_size(*cases) * json_array_size(rows) <= MOST_CASES ||
                 refuse("the sweep has more than the limit of %d cases; split it", MOST_CASES);
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(json_array_get(rows, 0), name, value) {
        if (json_object_get(json_array_get(*cases, 0), name)) {
            sound = refuse("the variable %s is varied twice; give all its values at once", name);
        }
    }
    for (size_t i = 0; sound && i < json_array_size(*cases); i++) {
        for (size_t j = 0; j < json_array_size(rows); j++) {
            json_t *both = must(json_copy(json_array_get(*cases, i)));
            json_object_update(both, json_array_get(rows, j));
            json_array_append_new(combined, both);
        }
    }
    json_decref(rows);
    json_decref(*cases);
    *cases = combined;
    return sound;
}

static bool is_control(char character) {
    return (unsigned char)character < ' ' || character == 0x7F;
}

/* False unless both are one line of UTF-8. */
static bool set_value(json_t *row, const char *name, const char *text) {
    for (const char *at = text; *at; at++) {
        if (is_control(*at)) {
            return false;
        }
    }
    return json_object_set_new(row, name, json_string(text)) == 0;
}

static bool add_value(json_t *rows, const char *name, const char *text) {
    json_t *row = must(json_object());
    json_array_append_new(rows, row);
    return set_value(row, name, text) ||
           refuse("a value of %s is not one line of UTF-8 text", name);
}

/* How many numbers `text` has if it is nothing but up to three, with colons between; else 0. */
static size_t scan_range(const char *text, double numbers[3]) {
    const char *end = text + strlen(text);
    for (size_t count = 1; count <= 3; count++) {
        text = fh_scan_number(text + strspn(text, " "), end, &numbers[count - 1]);
        text = text ? text + strspn(text, " ") : NULL;
        if (text == end) {
            return count;
        }
        if (!text || *text++ != ':') {
            break;
        }
    }
    return 0;
}

/* Each value is rounded to 15 digits of the range's size, so that 0:0.1:1 has 0.3 in it. */
static bool add_range(json_t *rows, const char *name, const char *text, const double range[3]) {
    if (fh_is_swapped_range(range[0], range[1], range[2])) {
        return refuse(
            "--vary %s: %s has a step of %g and ends at %g; the order is first:step:last, "
            "so write %.15g:%.15g:%.15g",
            name, text, range[1], range[2], range[0], range[2], range[1]);
    }
    const double steps = floor((range[2] - range[0]) / range[1] + 1e-9);
    if (!(steps >= 0) || !isfinite(steps) || !isfinite(range[1])) {
        return refuse("--vary %s: in %s the step does not lead from the first number to the last; "
                      "write first:step:last",
                      name, text);
    }
    if (steps >= MOST_CASES) {
        return refuse("--vary %s: %s has more than the limit of %d values", name, text, MOST_CASES);
    }
    const double size = fmax(fmax(fabs(range[0]), fabs(range[2])), 1e-300);
    const int decimals = (int)fmax(0, 14 - floor(log10(size)));
    for (size_t i = 0; i <= (size_t)steps; i++) {
        char value[400];
        snprintf(value, sizeof value, "%.*f", decimals, range[0] + (double)i * range[1]);
        snprintf(value, sizeof value, "%.15g", strtod(value, NULL) + 0.0);
        add_value(rows, name, value);
    }
    return true;
}

/* Such as 1-10, which a scenario would work out as -9. */
static bool is_dashed_range(const char *text) {
    const char *dash = text + strspn(text, "0123456789.");
    return dash > text && *dash == '-' && dash[1] && !dash[1 + strspn(dash + 1, "0123456789.")];
}

static bool add_item(json_t *rows, const char *name, const char *text, bool quoted) {
    if (!quoted && is_dashed_range(text)) {
        return refuse("--vary %s: %s could be a range or a difference; write first:step:last, or "
                      "\"%s\" as it is",
                      name, text, text);
    }
    double range[3];
    switch (quoted ? 0 : scan_range(text, range)) {
    case 3:
        return add_range(rows, name, text, range);
    case 2:
        return refuse("--vary %s: %s lacks its step; write first:step:last, or \"%s\" for the text",
                      name, text, text);
    default:
        return *text || quoted ? add_value(rows, name, text)
                               : refuse("--vary %s: a value is missing", name);
    }
}

/* Copies what stands between the quotes, and gives what follows them; or null if they are open. */
static const char *take_quoted(const char *at, char *item) {
    for (at++; *at && (*at != '"' || at[1] == '"'); at++) {
        at += *at == '"';
        *item++ = *at;
    }
    *item = '\0';
    return *at ? at + 1 + strspn(at + 1, " ") : NULL;
}

/* A comma in brackets, as in atan2(1, 2), ends nothing. */
static const char *take_plain(const char *at, char *item) {
    size_t length = 0;
    size_t depth = 0;
    for (; *at && (*at != ',' || depth > 0); at++) {
        depth += *at == '(' || *at == '{';
        depth -= depth > 0 && (*at == ')' || *at == '}');
        item[length++] = *at;
    }
    while (length > 0 && item[length - 1] == ' ') {
        length--;
    }
    item[length] = '\0';
    return depth == 0 ? at : NULL;
}

static bool add_items(json_t *rows, const char *name, const char *at, char *item) {
    do {
        at += strspn(at, " ");
        const bool quoted = *at == '"';
        at = quoted ? take_quoted(at, item) : take_plain(at, item);
        if (!at || (*at && *at != ',')) {
            return refuse("--vary %s: a quote or a bracket is left open, or text follows a quote; "
                          "put the whole value in double quotes, and double those inside it",
                          name);
        }
        if (!add_item(rows, name, item, quoted)) {
            return false;
        }
    } while (*at++);
    return true;
}

bool vary_cases(json_t **cases, const char *option, bool is_list) {
    const size_t length = strcspn(option, "= ");
    if (length == 0 || option[length] != '=') {
        return refuse("%s with no space before the =, not '%s'",
                      is_list ? "--vary takes Name=values" : "-D takes Name=value", option);
    }
    char *name = must(strndup(option, length));
    char *item = must(malloc(strlen(option)));
    json_t *rows = must(json_array());
    const char *values = option + length + 1;
    const bool read = is_list ? add_items(rows, name, values, item) : add_value(rows, name, values);
    free(item);
    free(name);
    return combine_cases(cases, rows) && read;
}

static bool is_date(const char *text) {
    return length_of_date(text, strlen(text)) > 0;
}

/* Whether the text has this shape, in which 9 stands for one or more digits. */
static bool has_shape(const char *text, const char *shape) {
    for (; *shape; shape++) {
        const size_t length = *shape == '9' ? strspn(text, "0123456789") : *text == *shape;
        if (length == 0) {
            return false;
        }
        text += length;
    }
    return *text == '\0';
}

/* As 1,234.5 and 1,000,000, which would be vectors. 100,200,300 is likelier to be one. */
static bool has_thousands_marks(const char *text) {
    text += *text == '-';
    const char *mark = strchr(text, ',');
    if (!mark || mark - text > 7 || *text == '0') {
        return false;
    }
    if (has_shape(text, "9.9,9")) {
        return mark - strchr(text, '.') == 4;
    }
    const bool is_group = strspn(mark + 1, "0123456789") == 3;
    return is_group &&
           (has_shape(text, "9,9.9") ||
            (strstr(text, ",0") && (has_shape(text, "9,9,9") || has_shape(text, "9,9,9.9"))));
}

/* Why a cell that a spreadsheet may have rewritten cannot be trusted; or null. These are the forms
 * that a scenario would take without complaint, as arithmetic or as a vector. */
static const char *find_doubt(const char *text) {
    if (is_date(text)) {
        return NULL; /* It may be meant as text, and arithmetic refuses it. */
    }
    if (has_shape(text, "9-9-9") || has_shape(text, "9/9/9") ||
        (has_shape(text, "9/9") && ((text[0] == '0' && text[1] != '/') || strstr(text, "/0")))) {
        return "could be a date; format the cell as a number, or put a formula in brackets";
    }
    if (is_dashed_range(text) || has_shape(text, "9 - 9")) {
        return "could be a range, a date or a difference; give each value a row, put a difference "
               "in brackets, or write a label as 4 to 6";
    }
    if (has_thousands_marks(text)) {
        return "could have thousands marks; remove them, or put a space after each comma of a "
               "vector";
    }
    const char *last = text + strlen(text) - 1;
    if (*text == '#' && (*last == '!' || *last == '?' || *last == '#' || !strcmp(text, "#N/A"))) {
        return "is a spreadsheet's error; mend the cell";
    }
    return NULL;
}

/* A spreadsheet turns 1.5 or 4-6 into a date, and leaves the cells around it as they were. */
static bool check_dates(const fh_csv *csv, const char *file, const char **cells,
                        const json_t *first_row, size_t first_line) {
    for (size_t i = 0; i < fh_csv_columns(csv); i++) {
        const char *first = json_string_value(json_object_get(first_row, fh_csv_name(csv, 0, i)));
        if (first && is_date(first) != is_date(cells[i])) {
            const bool is_first = is_date(first);
            return refuse("%s:%zu: column %zu: '%s' is a date, but '%s' on line %zu is not; if a "
                          "spreadsheet has made it of a number, format the column as numbers",
                          file, is_first ? first_line : fh_csv_line(csv), i + 1,
                          is_first ? first : cells[i], is_first ? cells[i] : first,
                          is_first ? fh_csv_line(csv) : first_line);
        }
    }
    return true;
}

static bool check_values(const fh_csv *csv, const char *file, const char **cells) {
    for (size_t i = 0; i < fh_csv_columns(csv); i++) {
        const char *doubt = find_doubt(cells[i]);
        if (doubt) {
            return refuse("%s:%zu: column %zu: '%s' %s", file, fh_csv_line(csv), i + 1, cells[i],
                          doubt);
        }
    }
    return true;
}

static bool add_row(json_t *rows, const fh_csv *csv, const char *file, const char **cells) {
    json_t *row = must(json_object());
    json_array_append_new(rows, row);
    for (size_t i = 0; i < fh_csv_columns(csv); i++) {
        const char *name = fh_csv_name(csv, 0, i);
        if (!*name) {
            continue; /* It is the index that pandas and R write. */
        }
        if (json_object_get(row, name)) {
            return refuse("%s: two columns are named %s", file, name);
        }
        if (!set_value(row, name, cells[i])) {
            return refuse("%s:%zu: column %zu: this is not UTF-8, or has a tab or another control "
                          "character; save plain text as CSV UTF-8",
                          file, fh_csv_line(csv), i + 1);
        }
    }
    return true;
}

bool tabulate_cases(json_t **cases, const char *file) {
    fh_problem message;
    fh_csv *csv = fh_csv_open_text(file, &message);
    if (!csv) {
        return refuse("%s", message.text);
    }
    const char **cells = must(calloc(fh_csv_columns(csv), sizeof *cells));
    json_t *rows = must(json_array());
    fh_csv_result result;
    size_t first_line = 0;
    while ((result = fh_csv_read_text(csv, cells, &message)) == FH_CSV_ROW) {
        first_line = first_line ? first_line : fh_csv_line(csv);
        if (!add_row(rows, csv, file, cells) ||
            !check_dates(csv, file, cells, json_array_get(rows, 0), first_line) ||
            !check_values(csv, file, cells) || json_array_size(rows) > MOST_CASES) {
            break;
        }
    }
    if (result == FH_CSV_ERROR) {
        warnx("%s", message.text);
    }
    free(cells);
    fh_csv_close(csv);
    return combine_cases(cases, rows) && result == FH_CSV_END;
}
