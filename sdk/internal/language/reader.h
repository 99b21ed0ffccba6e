/* The scenario language as text: files and their includes, variables, repeats, presets and
 * overrides, down to lists of attributes. It knows no model. Each part reports its errors and goes
 * on. */
#ifndef SDK_INTERNAL_LANGUAGE_READER_H
#define SDK_INTERNAL_LANGUAGE_READER_H

#include "unread.h"
#include "xml.h"

#include <fhsim/embed/build.h>
#include <fhsim/embed/load.h>
#include <fhsim/names.h>
#include <internal/containers/name_map.h>
#include <internal/text/arithmetic.h>

typedef enum section {
    VARIABLES,
    OBJECTS,
    INTERCONNECTIONS,
    INITIALIZATION,
    SIMULATION,
    INTEGRATION,
    OBSERVERS,
    SECTION_COUNT
} section;

/* The counter of a <Repeat>, and those of the <Repeat> elements around it. */
typedef struct counter {
    const char *name;
    int64_t value;
    const struct counter *outer;
} counter;

/* An element as it reads once variables are replaced. */
typedef struct record {
    xml_element *element;
    arena *memory;
    fh_attribute *attributes;
    size_t count;
    size_t capacity;
    bool broken; /* An attribute could not be expanded, and is left out. */
} record;

/* What the reader asks of its user, and tells it. Each is handed log.simulation. */
typedef struct reader_calls {
    /* The file to read for an <Include>, in place of the one that it names; or null. */
    const char *(*redirect)(const fh_simulation *simulation, fh_source_kind kind,
                            const char *request);
    /* A file is about to be read. A failure stops the reader. */
    fh_status (*note_file)(fh_simulation *simulation, fh_source_kind kind, const char *request,
                           const char *path, const fh_place *place);
    /* A copy that outlives the reader, in which it marks later uses. Null without memory. */
    fh_variable_info *(*note_variable)(fh_simulation *simulation, fh_variable_info variable);
} reader_calls;

typedef struct reader {
    reporter log;
    reader_calls calls;
    fh_overrides overrides;
    arena memory;
    list sections[SECTION_COUNT]; /* The elements of each name, from all files. */
    list acceptances;             /* The <Accept> elements. */
    name_map files;
    name_map variables;
    list variable_list;
    name_map presets;
    list preset_names;
    name_map applied; /* The overrides of attributes that have found their owner. */

    const counter *counters;
    struct gathering *listing; /* What takes the children of a <Repeat> inside an object. */
    size_t variable_depth;
    size_t variable_uses;
    size_t file_bytes;
    size_t expanded_bytes;
    size_t object_count;
    bool quiet;   /* In a dry run, only a limit that is passed is reported. */
    bool stopped; /* Nothing more can be learnt. */
    bool wired;   /* No connection has been passed over. */
} reader;

#define complain(from, place, ...) tell((from)->log, FH_LOG_ERROR, place, __VA_ARGS__)
#define warn(from, place, ...) tell((from)->log, FH_LOG_WARNING, place, __VA_ARGS__)
#define halt(from, place, ...) ((from)->stopped = true, complain(from, place, __VA_ARGS__))

static inline bool goes_on(const reader *from) {
    return !from->stopped && !from->log.too_many_errors(from->log.simulation);
}

/* Gives `succeeded`, and stops the reader if an allocation did not. */
static inline bool allocated(reader *from, bool succeeded) {
    if (!succeeded && !from->stopped) {
        halt(from, NULL, "out of memory");
    }
    return succeeded;
}

static inline bool is_element(const xml_element *element, const char *name) {
    return fh_same_name(element->name, name);
}

/* sections.c: sorts the sections of the scenario and of what it includes. */
void collect_file(reader *from, const char *path);
void collect_text(reader *from, const char *xml, const char *folder); /* Of its includes. */
bool belongs_elsewhere(const xml_element *element);
void refuse_element(reader *from, xml_element *element);
void refuse_children(reader *from, const xml_element *element);

/* variables.c */
typedef struct expansion {
    const char *text;
    const char *formula;
} expansion;

void define_plain_variables(reader *from, const xml_element *variables);
void finish_variables(reader *from);
bool check_variable_name(reader *from, const fh_attribute *name);
bool is_variable(const reader *from, const char *name, size_t length);
bool variable_value(reader *from, const char *name, size_t length, const fh_place *place,
                    arena *memory, expansion *value);
/* A key under which a name_map tells letter cases apart. `key` holds 2 * length + 1 bytes. */
const char *exact_key(char *key, const char *name, size_t length);

/* overrides.c. `owner` is the name of an object or a preset, or null if it has none. */
void override_attributes(reader *from, record *to, const char *owner);
void override_step_control(reader *from, record *to);
/* Refuses those that found no owner. `suggest` offers the names of the objects. */
void check_overrides(reader *from, void (*suggest)(const fh_simulation *, fh_suggestion *));

/* substitute.c: replaces the variables in `raw`, which may come back as it is. */
bool substitute(reader *from, const char *raw, const fh_place *place, arena *memory,
                expansion *result);
const char *number_text(arena *memory, double value);

/* record.c */
const fh_place *place_of(reader *from, xml_element *element);
record record_as_written(reader *from, xml_element *element, arena *memory);
record record_of(reader *from, xml_element *element, arena *memory);
/* With the attributes of its children too, as "Child.Name". */
record record_with_children(reader *from, xml_element *element, arena *memory);
/* Of an attribute such as "Section2.Length": which list its element is in, from 1. Otherwise 0. */
size_t list_of(const char *attribute);
void add_attribute(reader *from, record *to, fh_attribute attribute);
/* Removes the attribute and gives it, trimmed. Its `text` is null if it is absent. */
fh_attribute take(reader *from, record *source, const char *name);
fh_attribute take_required(reader *from, record *source, const char *name);
/* Warns of the attributes that are left, and refuses a misspelt one. `known` ends with null. */
void warn_of_rest(reader *from, const record *source, const char *const *known);
bool evaluate(reader *from, const fh_attribute *attribute, double *value);

/* repeat.c: `memory` is freed after each visit. */
typedef void (*visitor)(reader *from, xml_element *element, arena *memory);
void visit_element(reader *from, xml_element *element, visitor visit);
void visit_section(reader *from, section which, visitor visit);

/* size.c: the limits on what a scenario expands to. */
enum { ROUND_BYTES = 16 }; /* What a round of a <Repeat> counts for, even an empty one. */
bool spend(reader *from, size_t bytes, const fh_place *place);
bool has_room_for(reader *from, const xml_element *repeat, double count);
size_t written_size(const xml_element *element);
void measure_variables(reader *from, xml_element *repeat);
void measure_scenario(reader *from);

/* presets.c */
void define_presets(reader *from);
void apply_preset(reader *from, record *to);
size_t preset_size(const reader *from, const char *name);

#endif
