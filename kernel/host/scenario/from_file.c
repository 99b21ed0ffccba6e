/* <FromFile>: initial states from raw doubles. It takes neither variables nor arithmetic. */
#include "scenario.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

typedef struct raw_file {
    FILE *stream;
    const char *name;
    const char *object;
    size_t used; /* Bytes. */
} raw_file;

typedef struct state_range {
    fh_attribute name;
    size_t dimension;
    size_t start;
    size_t end;
} state_range;

/* Reads digits and the spaces around them, which `ending` must follow. */
static bool read_whole(const char **next, char ending, size_t *value) {
    const char *digit = *next + strspn(*next, " ");
    const char *first = digit;
    for (*value = 0; is_digit(*digit) && *value <= FH_MAX_STATES; digit++) {
        *value = *value * 10 + (size_t)(*digit - '0');
    }
    const char *end = digit + strspn(digit, " ");
    *next = end + (*end != '\0');
    return digit > first && *value <= FH_MAX_STATES && *end == ending;
}

static bool refuse_value(reader *from, const fh_attribute *attribute, const char *wanted) {
    complain(from, &attribute->place, "%s=\"%.*s\" of <State> must be %s%s", attribute->name,
             excerpt(attribute->text), attribute->text, wanted,
             strpbrk(attribute->text, "$+*/(") ? "; <FromFile> takes no variables or arithmetic"
                                               : "");
    return false;
}

static bool read_range(reader *from, xml_element *element, arena *memory, state_range *range) {
    if (!is_element(element, "State")) {
        refuse_element(from, element);
        return false;
    }
    record attributes = record_as_written(from, element, memory);
    range->name = take_required(from, &attributes, "Name");
    const fh_attribute dimension = take_required(from, &attributes, "Dimension");
    const fh_attribute bounds = take_required(from, &attributes, "Range");
    warn_of_rest(from, &attributes, (const char *const[]){"Name", "Dimension", "Range", NULL});
    refuse_children(from, element);

    bool valid = range->name.text && dimension.text && bounds.text;
    const char *next = dimension.text;
    if (next && (!read_whole(&next, '\0', &range->dimension) || range->dimension == 0)) {
        valid = refuse_value(from, &dimension, "a whole number from 1 to 50 million");
    }
    next = bounds.text;
    if (next && (!read_whole(&next, ',', &range->start) || !read_whole(&next, '\0', &range->end) ||
                 range->end < range->start)) {
        valid =
            refuse_value(from, &bounds, "\"start,end\", two rising whole numbers to 50 million");
    }
    return valid;
}

static bool read_state(reader *from, raw_file *file, const char *state, double *values,
                       const state_range *range) {
    const fh_place *place = &range->name.place;
    const size_t bytes = range->dimension * sizeof *values;
    const size_t count = fread(values, 1, bytes, file->stream);
    file->used += count;
    if (ferror(file->stream)) {
        complain(from, place, "cannot read '%s': %s", file->name, strerror(errno));
        return false;
    }
    if (count < bytes) {
        complain(from, place,
                 "'%s' ends after %zu bytes, at the state %s; check Dimension and Range",
                 file->name, file->used, state);
        return false;
    }
    for (size_t index = 0; index < range->dimension; index++) {
        if (!isfinite(values[index])) {
            complain(from, place, "'%s' holds a value that is not finite for the state %s",
                     file->name, state);
            return false;
        }
    }
    return fh_set_initial_values(from->log.simulation, state, values, range->dimension, place) ==
           FH_OK;
}

static bool read_states(reader *from, raw_file *file, const state_range *range) {
    SCOPED arena memory = {0};
    const size_t size = strlen(file->object) + strlen(range->name.text) + sizeof "._50000000";
    char *state = arena_take(&memory, size, 1);
    double *values = arena_take(&memory, range->dimension, sizeof *values);
    bool read = allocated(from, state && values);
    for (size_t index = range->start; read && index < range->end; index++) {
        snprintf(state, size, "%s.%s_%zu", file->object, range->name.text, index);
        read = read_state(from, file, state, values, range);
    }
    return read;
}

static FILE *open_file(reader *from, const fh_attribute *name) {
    const char *path = NULL;
    const bool is_found =
        files_input(from->log.simulation, name->text, &name->place, &path) == FH_OK;
    FILE *stream = is_found ? fopen(path, "rb") : NULL;
    if (is_found && !stream) {
        complain(from, &name->place, "cannot read '%s': %s", path, strerror(errno));
    } else if (!is_found && strchr(name->text, '$')) {
        warn(
            from, &name->place,
            "[variable-in-from-file] variables are not replaced in <FromFile>; write the name out");
    }
    return stream;
}

void read_from_file(reader *from, xml_element *element, arena *memory) {
    record attributes = record_as_written(from, element, memory);
    const fh_attribute object = take_required(from, &attributes, "SimObjectName");
    const fh_attribute name = take_required(from, &attributes, "FileName");
    warn_of_rest(from, &attributes, (const char *const[]){"SimObjectName", "FileName", NULL});
    raw_file file = {name.text ? open_file(from, &name) : NULL, name.text, object.text, 0};

    /* After an error the place in the file is lost, but the other children are still checked. */
    bool reading = file.stream && object.text;
    for (xml_element *child = element->children; child && goes_on(from); child = child->next) {
        state_range range;
        reading =
            read_range(from, child, memory, &range) && reading && read_states(from, &file, &range);
    }
    if (reading && fgetc(file.stream) != EOF) {
        warn(from, &name.place,
             "[bytes-left-over] '%s' has bytes left over after the %zu that were read; check "
             "Dimension and Range",
             name.text, file.used);
    }
    if (file.stream) {
        fclose(file.stream);
    }
}
