/* Reading a states file, whose form is in writer.c. */
#include "reading.h"

#include <fhsim/ext/memory.h>
#include <fhsim/names.h>
#include <fhsim/numbers.h>

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The most states that a model may have take 25 bytes each, and so 1.25 GB. */
static const long most_bytes = 2000000000;

void drop_snapshot(snapshot *of) {
    free(of->text);
    *of = (snapshot){0};
}

fh_status read_states_file(fh_simulation *simulation, const char *path, snapshot *read) {
    FILE *file = fopen(path, "rbe");
    const long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length > most_bytes) {
        fclose(file);
        return fail(simulation, NULL, "%s is larger than the limit of 2 GB for a states file",
                    path);
    }
    char *text = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
    const bool is_read = text && fread(text, 1, (size_t)length, file) == (size_t)length;
    const int error = errno;
    if (file) {
        fclose(file);
    }
    if (!is_read) {
        free(text);
        return fail(simulation, NULL, "cannot read %s: %s", path, strerror(error));
    }
    *read = (snapshot){.text = text, .length = (size_t)length, .path = path};
    return FH_OK;
}

/* With its ending, which is LF, CR LF or CR. */
static size_t first_line_length(span text) {
    for (size_t i = 0; i + 1 < text.length; i++) {
        if (text.text[i] == '\n' || (text.text[i] == '\r' && text.text[i + 1] != '\n')) {
            return i + 1;
        }
    }
    return text.length;
}

/* False at the end of the file. Blank lines are passed over. */
static bool next_line(reader *from) {
    from->line = (span){"", 0};
    while (from->line.length == 0 && from->rest.length > 0) {
        const size_t length = first_line_length(from->rest);
        from->line = trimmed((span){from->rest.text, length});
        from->rest = (span){from->rest.text + length, from->rest.length - length};
        from->place.line++;
    }
    return from->line.length > 0;
}

static span next_word(reader *from) {
    return take_word(&from->line);
}

bool scan_word(span word, double *value) {
    const char *end = word.text + word.length;
    return word.length > 0 && fh_scan_number(word.text, end, value) == end && isfinite(*value);
}

static fh_status next_number(reader *from, double *value) {
    const span word = next_word(from);
    if (word.length == 0) {
        return refuse(from, "the line is cut short");
    }
    return scan_word(word, value)
               ? FH_OK
               : refuse(from, "'%.100s' is not a finite number", show(word).text);
}

static fh_status next_count(reader *from, const char *what, size_t *count) {
    double value = 0;
    FH_TRY(next_number(from, &value));
    if (value < 0 || value > 1e18 || value != floor(value)) {
        return refuse(from, "%s must be a whole number", what);
    }
    *count = (size_t)value;
    return FH_OK;
}

static fh_status end_line(reader *from) {
    if (from->line.length > 0) {
        return refuse(from, "'%.100s' is left over at the end of the line", show(from->line).text);
    }
    return FH_OK;
}

/* The rest of the line. */
static fh_status read_numbers(reader *from, size_t count, double **values) {
    *values = arena_take(from->memory, count, sizeof **values);
    FH_TRY(check_memory(from->simulation, from->memory));
    for (size_t i = 0; i < count; i++) {
        FH_TRY(next_number(from, &(*values)[i]));
    }
    return end_line(from);
}

/* Goes on to the next line, which must start with the label. */
static fh_status pass_label(reader *from, const char *label) {
    FH_TRY(end_line(from));
    next_line(from);
    if (is_same_word(next_word(from), whole(label))) {
        return FH_OK;
    }
    if (strcmp(label, STATES_HEADING) == 0) {
        return refuse(from, "this is not a states file: it does not start with '%s'", label);
    }
    return refuse(from, "a line that starts with '%s' is wanted here", label);
}

static fh_status read_heading(reader *from) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (from->rest.length >= 3 && memcmp(from->rest.text, byte_order_mark, 3) == 0) {
        from->rest = (span){from->rest.text + 3, from->rest.length - 3};
    }
    double version = 0;
    FH_TRY(pass_label(from, STATES_HEADING));
    FH_TRY(next_number(from, &version));
    if (version != 1 && version != STATES_VERSION) {
        return refuse(from,
                      "this states file is of version %s, and fhsim " FH_VERSION
                      " reads those up to %d; upgrade fhsim",
                      fh_show_number(version).text, STATES_VERSION);
    }
    FH_TRY(pass_label(from, "time"));
    FH_TRY(next_number(from, &from->time));
    FH_TRY(pass_label(from, "origin"));
    FH_TRY(next_number(from, &from->origin));
    FH_TRY(pass_label(from, "step"));
    FH_TRY(next_count(from, "the step", &from->step));
    return end_line(from);
}

/* Null if the model has no such object. */
static saved_object *find_saved(const reader *from, span name) {
    const fh_context *object = find_object(from->simulation, name);
    return object ? saved_of(object) : NULL;
}

static fh_status read_revision(reader *from) {
    saved_object *saved = find_saved(from, next_word(from));
    size_t revision = 0;
    FH_TRY(next_count(from, "a revision", &revision));
    if (!saved) {
        return FH_OK;
    }
    if (saved->states.count > 0 || saved->memory.text) {
        return refuse(from, "the revision of %s must come before its states", saved->object->name);
    }
    if (revision > revision_of(saved->object)) {
        return refuse(from,
                      "%s was saved at revision %zu of its states, and this %s knows those up to "
                      "%zu; upgrade its plugin, or use the type that it was saved with",
                      saved->object->name, revision, saved->object->type,
                      revision_of(saved->object));
    }
    saved->revision = revision;
    return end_line(from);
}

/* A run that begins from the file has compared its geometry when it was prepared. */
static fh_status read_geometry(reader *from) {
    span name = next_word(from);
    saved_object *saved = find_saved(from, take_item(&name, '.'));
    if (!saved || !name.text || from->simulation->run.state == FH_STARTING) {
        return FH_OK;
    }
    return check_geometry(from, saved, name, from->line);
}

static fh_status read_tuned(reader *from) {
    const span path = next_word(from);
    const tunable *found = find_tunable(from->simulation, path);
    if (!found) {
        return refuse(from, "the model has no tunable parameter %.100s" SAME_MODEL,
                      show(path).text);
    }
    double *values = NULL;
    FH_TRY(read_numbers(from, found->count, &values));
    fh_problem problem;
    if (!in_range(found->field, values, found->count, &problem)) {
        return refuse(from, "%.100s: %s", show(path).text, problem.text);
    }
    const fh_run_state state = from->simulation->run.state;
    if (found->overrules_files && (state == FH_STOPPED || state == FH_STARTING)) {
        return FH_OK;
    }
    if (state == FH_STOPPED && memcmp(values, found->given, found->count * sizeof *values) != 0) {
        report(
            from->simulation, FH_LOG_WARNING, &from->place,
            "[tuned-in-states-file] %.100s was changed in the run that saved this file, and that "
            "value overrules the scenario's; delete this line to use the scenario's",
            show(path).text);
    }
    name_map_put(from->memory, &saved_of(&found->owner->context)->parameters, found->field->name,
                 values);
    return FH_OK;
}

/* Reads the values of a state whose name and size are known. */
static fh_status keep_state(reader *from, saved_object *of, fh_former_state state, bool is_former) {
    FH_TRY(check_memory(from->simulation, from->memory));
    if (name_map_get(&of->states, state.name)) {
        return refuse(from, "%s.%.100s stands twice in this file", of->object->name, state.name);
    }
    /* Only the line's length bounds the size that the file gives a former state. */
    if (is_former && (state.width == 0 || state.items > from->line.length / state.width)) {
        return refuse(from, "the line is cut short");
    }
    double *values = NULL;
    FH_TRY(read_numbers(from, state.width * state.items, &values));
    state.values = values;
    fh_former_state *kept = arena_copy(from->memory, &state, 1, sizeof state);
    name_map_put(from->memory, &of->states, state.name, kept);
    list_add(from->memory, is_former ? &of->former_states : &from->states, kept);
    return FH_OK;
}

/* A state that the type has removed is kept for its migration, and one that it has added since
 * cannot be in the file. */
static fh_status read_state(reader *from) {
    const span path = next_word(from);
    span name = path;
    saved_object *saved = find_saved(from, take_item(&name, '.'));
    fh_former_state state = {0};
    FH_TRY(next_count(from, "a state's width", &state.width));
    FH_TRY(next_count(from, "a state's count of items", &state.items));
    const history past = saved && name.text ? history_of(saved, name) : (history){0};
    if (past.was_removed) {
        state.name = arena_text(from->memory, name.text, name.length);
        return keep_state(from, saved, state, true);
    }
    const target named = saved && name.text && !past.was_added
                             ? find_port(saved->object, name, STATES)
                             : (target){0};
    const port *found = named.item == FH_NONE ? named.port : NULL;
    if (found && state.width == found->width && state.items == found->items) {
        state.name = found->field->name;
        return keep_state(from, saved, state, false);
    }
    if (from->is_lenient) {
        return FH_OK;
    }
    if (!found) {
        return refuse(from, "the model has no state %.100s" SAME_MODEL, show(path).text);
    }
    return refuse(from, "%.100s is %zu by %zu here, and %zu by %zu in the model" SAME_MODEL,
                  show(path).text, state.items, state.width, found->items, found->width);
}

/* The rest of the line. */
static fh_status read_bytes(reader *from, const char *owner, span *read) {
    const span digits = from->line;
    unsigned char *bytes = arena_take(from->memory, digits.length / 2, 1);
    FH_TRY(check_memory(from->simulation, from->memory));
    for (size_t i = 0; i < digits.length; i++) {
        const char digit = digits.text[i];
        if (!isxdigit((unsigned char)digit) || digits.length % 2 != 0) {
            return refuse(from, "the memory of %s is not pairs of hexadecimal digits", owner);
        }
        const int value = is_digit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10;
        bytes[i / 2] = (unsigned char)(16 * bytes[i / 2] + value);
    }
    *read = (span){(const char *)bytes, digits.length / 2};
    return FH_OK;
}

static fh_status read_memory(reader *from) {
    const span name = next_word(from);
    saved_object *saved = find_saved(from, name);
    const fh_memory *memory = saved ? fh_extension_of(saved->object, FH_MEMORY) : NULL;
    const bool is_wanted = (memory && memory->restore) || (saved && has_memory_changed(saved));
    if (!is_wanted && from->is_lenient) {
        return FH_OK;
    }
    if (!is_wanted) {
        return refuse(from, "the model has no object %.100s with a memory" SAME_MODEL,
                      show(name).text);
    }
    if (saved->memory.text) {
        return refuse(from, "%.100s stands twice in this file", show(name).text);
    }
    return read_bytes(from, saved->object->name, &saved->memory);
}

/* The memory of another method is passed over, since the states are sound without it. */
static fh_status read_integrator(reader *from) {
    fh_context *integrator = &from->simulation->provider->context;
    const fh_memory *memory = fh_extension_of(integrator, FH_MEMORY);
    const span name = next_word(from);
    size_t revision = 0;
    FH_TRY(next_count(from, "a revision", &revision));
    if (!memory || !memory->restore || revision != revision_of(integrator) ||
        !fh_is_name(name.text, name.length, integrator->name)) {
        return FH_OK;
    }
    return read_bytes(from, integrator->name, &from->integrator_memory);
}

/* From one run to the next only states and memories are carried: parameters keep their values, the
 * types are today's, and the integrator starts anew. */
static fh_status read_line(reader *from, span word) {
    static const struct {
        const char *word;
        fh_status (*read)(reader *from);
        bool is_carried;
    } kinds[] = {{"state", read_state, true},        {"memory", read_memory, true},
                 {"geometry", read_geometry, false}, {"parameter", read_tuned, false},
                 {"revision", read_revision, false}, {"integrator", read_integrator, false}};
    for (size_t i = 0; i < FH_LENGTH(kinds); i++) {
        if (fh_is_name(word.text, word.length, kinds[i].word)) {
            return kinds[i].is_carried || !from->is_lenient ? kinds[i].read(from) : FH_OK;
        }
    }
    return refuse(from,
                  "a line starts with 'state', 'memory', 'geometry', 'parameter', 'revision', "
                  "'integrator' or 'end', not '%.100s'",
                  show(word).text);
}

fh_status read_all(reader *from) {
    FH_TRY(read_heading(from));
    while (next_line(from)) {
        const span word = next_word(from);
        if (fh_is_name(word.text, word.length, "end")) {
            FH_TRY(end_line(from));
            return next_line(from) ? refuse(from, "there is text after 'end'") : FH_OK;
        }
        FH_TRY(read_line(from, word));
        FH_TRY(check_memory(from->simulation, from->memory));
    }
    return refuse(from, "the file is cut short: it lacks its last line, 'end'");
}
