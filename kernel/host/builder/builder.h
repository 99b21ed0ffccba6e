/* From what a user writes, names and values as text, to calls on the kernel. */
#ifndef KERNEL_HOST_BUILDER_BUILDER_H
#define KERNEL_HOST_BUILDER_BUILDER_H

#include "../parts.h"
#include <internal/text/values.h>

#include <fhsim/names.h>

/* What the user wrote of one instance. */
typedef struct writing {
    struct attribute *attributes;
    size_t count;
    name_map names;
    list missed;   /* Names that were asked for in `create`, for suggestions. */
    list geometry; /* The measures of its parameters. */
    list tunables;
    const fh_file_kind *output_kind; /* Of the files that its parameters name; null if unknown. */
} writing;

/* objects.c */
fh_status host_declare(fh_context *context, const fh_field *given, size_t field_size, void *member);
bool host_read_matrix(fh_context *context, const char *text, fh_matrix *matrix,
                      fh_problem *problem);

/* attributes.c */
const fh_attribute *host_find_attribute(fh_context *context, const char *name);
const fh_attribute *host_attribute_at(fh_context *context, size_t index);
fh_status take_attributes(fh_context *of, const fh_attribute *attributes, size_t count);
const fh_attribute *read_attribute(fh_context *of, const char *name); /* Null if it is absent. */
const fh_place *locate_attribute(fh_context *of, const char *name);   /* See host_calls. */

/* With `near_only`, before the plugin has had its turn: only those that look like a slip. */
void report_unread(fh_context *of, const fh_type *type, bool near_only);

/* An error that quotes the attribute, if there is one, and then says what is wrong with it. */
void report_attribute(fh_simulation *simulation, const char *owner, const fh_attribute *written,
                      const char *format, ...) FH_PRINTF(4, 5);
#define fail_on(simulation, written, ...)                                                          \
    (report_attribute(simulation, NULL, written, __VA_ARGS__), (fh_status)FH_FAIL)

/* Runs one of the builder's calls that take an attribute. */
typedef fh_status (*attribute_call)(fh_simulation *simulation, const fh_attribute *written);
fh_status call_with_attribute(fh_simulation *simulation, attribute_call work,
                              const fh_attribute *given);

/* parameters.c */
void *member_of(const fh_field *field, void *self);              /* Null if it has no effect. */
fh_matrix numbers_in(const fh_field *field, const void *member); /* With no rows if it has none. */
bool in_range(const fh_field *field, const double *values, size_t count, fh_problem *problem);
fh_status read_parameter(fh_context *of, const fh_field *field, void *member);

/* measures.c. Geometry is what saved states are only good for. Each measure of it is a name and
 * words, such as "PositionA" and "850 0 320". */
typedef struct measure {
    const char *name;
    const char *words;
} measure;
const char *words_for_parameter(arena *memory, const fh_field *field, const void *member);
fh_status list_geometry(const instance *of, arena *memory, list *measures);

/* settings.c */
fh_status settings_open(fh_simulation *simulation);

/* lookup.c: "obj" and "obj.Name", with an error about `written` if there is none. */
typedef struct shown {
    char text[200];
} shown;
shown show(span name); /* As a string, or the start of it. */
void suggest_objects(const fh_simulation *simulation, fh_suggestion *near);
instance *need_object(fh_simulation *simulation, span name, const fh_attribute *written);
fh_status need_port(fh_simulation *simulation, span name, unsigned roles,
                    const fh_attribute *written, target *found);

/* connectors.c. A port declares its place as "A.position", and any member stands for all of A. */
span connector_name(const port *of); /* Empty if it is in none. */
const char *member_name(const port *of);
bool share_connector(const port *first, const port *second);

/* connections.c */
fh_status add_constant(port *input, const fh_attribute *written, bool attached);
fh_status check_free(const port *input, bool attaching, const fh_attribute *written);

/* access.c and changes.c: fh_get and fh_set, from inside a call. */
fh_status get_signal(fh_simulation *simulation, const char *name, const double **values,
                     size_t *count);
fh_status set_named(fh_simulation *simulation, const char *name, const double *values,
                    size_t count);

/* tunables.c */
typedef struct tunable {
    instance *owner;
    const fh_field *field;
    void *member;
    double *values; /* Those that the object reads. */
    double *given;  /* What they go back to when the run is reset. */
    double *before; /* The last change, in case that is refused. */
    size_t count;
    bool overrules_files; /* It was set while stopped, and so for the next run. */
} tunable;
fh_status capture_tunables(instance *owner);                       /* After its `create`. */
tunable *find_tunable(const fh_simulation *simulation, span path); /* "obj.Name"; or null. */
bool has_parameter(const fh_context *object, span name);
bool differs(const tunable *of, const double *from);

/* Gives each the numbers that `saved` has under its name, or else its given ones. */
fh_status retune(instance *object, const name_map *saved);
void undo_retune(instance *object);

#endif
