/* Building a model by calls, as the scenario reader does. Everything passed in is copied, and a
 * call that fails changes nothing. Objects and their wiring may also change between two steps. */
#ifndef FHSIM_EMBED_BUILD_H
#define FHSIM_EMBED_BUILD_H

#include <fhsim/embed/simulation.h>
#include <fhsim/type.h>

#define FH_MAX_OBJECTS 100000
#define FH_MAX_STATES 50000000

typedef struct fh_definition {
    size_t size;
    fh_kind kind;
    const char *library; /* A SimObject's LibName. */
    const char *type;    /* "Body/Mass", "RK45", "FileOutput". */
    const char *name;    /* A SimObject's Name. */
    const fh_attribute *attributes;
    size_t attribute_count;
    fh_place place;
} fh_definition;

/* Adds a SimObject, an observer, the one integrator or provider, or the one solver. */
FH_API fh_status fh_add(fh_simulation *simulation, const fh_definition *definition);

/* Removes a SimObject, and the connections that it fed. */
FH_API fh_status fh_remove(fh_simulation *simulation, const char *object);

/* Each takes one attribute of the element of that name, with objects that are added already:
 * {.name = "mass.Force", .text = "a.Force + b.Force"}, {.name = "line.B", .text = "buoy"},
 * {.name = "mass.Pos", .text = "1, 0, 0"}. */
FH_API fh_status fh_connect(fh_simulation *simulation, const fh_attribute *connection);
FH_API fh_status fh_attach(fh_simulation *simulation, const fh_attribute *attachment);
FH_API fh_status fh_set_initial(fh_simulation *simulation, const fh_attribute *condition);

/* Takes every source off "obj.Input", so that it can be connected anew. */
FH_API fh_status fh_disconnect(fh_simulation *simulation, const char *input);

/* The same, but an input that adds up what is attached to it keeps those terms, and the hidden
 * members of a connector let go with the input. */
FH_API fh_status fh_release_input(fh_simulation *simulation, const char *input);

/* Start from {.size = sizeof(fh_input_info)}. */
typedef struct fh_input_info {
    size_t size;
    const char *object;
    const fh_field *field;
    const fh_field *rate; /* The input that is its rate, or null. */
    size_t width;
    bool has_value; /* It has a source or a default. */
} fh_input_info;

/* Looks "obj.Input" up, also in a model that is incomplete. */
FH_API fh_status fh_find_input(fh_simulation *simulation, const char *input, fh_input_info *info);

/* Writes what the sources that fh_release_input would take off give now: `width` numbers. */
FH_API fh_status fh_read_input(fh_simulation *simulation, const char *input, double *values);

/* fh_set_initial with numbers. `place` may be null. */
FH_API fh_status fh_set_initial_values(fh_simulation *simulation, const char *state,
                                       const double *values, size_t count, const fh_place *place);

/* Sets the kernel's own settings, which fh_settings_type lists, while stopped. `group` is "Timing",
 * "RunControl" or "Integrator". A later call overrides the attributes that it names. */
FH_API fh_status fh_configure(fh_simulation *simulation, const char *group,
                              const fh_attribute *attributes, size_t count);

#endif
