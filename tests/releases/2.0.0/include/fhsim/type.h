/* A type is what a plugin offers: one SimObject, integrator, state provider, observer or solver.
 *
 * Every callback may be null, unless its kind needs it. All are called on the thread that drives
 * the simulation, one at a time for one instance; pure ones of different objects may run at once.
 * A callback that fails logs its reason first: `return fh_fail(context, ...)`. */
#ifndef FHSIM_TYPE_H
#define FHSIM_TYPE_H

#include <fhsim/field.h>

typedef enum fh_kind {
    FH_SIMOBJECT = 1,
    FH_INTEGRATOR, /* Advances the states by evaluating the model. */
    FH_PROVIDER,   /* Plays back signals that were computed elsewhere. No hook or event runs. */
    FH_OBSERVER,
    FH_SOLVER /* Changes the initial states as a whole, in `initialize`. */
} fh_kind;

/* An optional ability: a table from <fhsim/ext/...>, under a name that ends in its revision.
 * Names that start with "fh." are the SDK's, for services too, and their tables need `size` set. */
typedef struct fh_extension {
    const char *name;
    const void *table;
} fh_extension;

typedef struct fh_stride fh_stride;

typedef struct fh_type {
    size_t size;
    fh_kind kind;
    size_t self_size; /* The kernel allocates the plugin's struct, zeroed, as context->self. */
    const fh_field *fields;
    size_t field_count;
    size_t field_size;
    const char *name; /* Only in a library of several types. Otherwise the file's path names it. */
    const char *help; /* One line. */
    const fh_extension *extensions;
    size_t extension_count;

    /* Once, with the parameters set. The only place for fh_declare, fh_resize and fh_set_period. */
    fh_callback create;
    /* Once, last, even when `create` failed. */
    void (*destroy)(fh_context *context);
    /* The model is wired and services are bound. Check what is left to check, but create and
     * truncate nothing: the load may still fail. For a SimObject it comes whenever the model has
     * changed, before inputs and states hold values and after its services' providers. For an
     * integrator it comes whenever the states were replaced or moved, for a provider before each
     * run, and for an observer once. */
    fh_callback prepare;
    /* A run starts, or the object joins one. Inputs and states are readable. */
    fh_callback start;
    /* After each `start` that succeeded: the run ends, for any reason, or the object leaves it. */
    fh_callback end;

    /* SimObject. Writes the rate of each continuous state, unless a work has. Pure. */
    fh_callback derivatives;
    const char *derivatives_reads; /* As fh_field.reads. */
    /* SimObject. Sets initial states after the user's, and after the objects that feed it,
     * but before those that only react to its states, as lines do to a body's position.
     * fh_is_set tells which ones the user gave. Not called when a states file is loaded.
     * A solver's comes after all of those and straight after its `prepare`. It may use
     * <fhsim/provider.h> and <fhsim/jacobian.h> as an integrator does. */
    fh_callback initialize;
    const char *initialize_reads; /* As fh_field.reads. */
    /* SimObject. Before each step, and after each accepted step and once at the start; with
     * fh_set_period, at those times only. They may change the object's states, both discrete and
     * continuous. An object's hook runs after those of the objects that feed it; the
     * manual's page on events says where a feedback loop is cut. */
    fh_callback actuation;
    fh_callback sensing;

    /* Integrator and provider; both are required. See <fhsim/provider.h>. */
    fh_status (*step)(fh_context *context, fh_stride *stride);
    fh_status (*interpolate)(fh_context *context, double time);
} fh_type;

/* Null past the last. Use it, and not fields[index], on a type from another binary: a later
 * release's fields may be longer. */
static inline const fh_field *fh_field_at(const fh_type *type, size_t index) {
    if (index >= type->field_count) {
        return NULL;
    }
    return (const fh_field *)(const void *)((const char *)type->fields + index * type->field_size);
}

/* The first members of an fh_type: its kind, its struct and its array of fields. */
#define FH_TYPE(type_kind, T, field_array)                                                         \
    .size = sizeof(fh_type), .kind = (type_kind), .self_size = sizeof(T), .fields = (field_array), \
    .field_count = FH_LENGTH(field_array), .field_size = sizeof(fh_field)

#define FH_EXTENSIONS(array) .extensions = (array), .extension_count = FH_LENGTH(array)

/* What the one exported function returns. It and all that it points to are constant. */
typedef struct fh_plugin {
    size_t size;
    uint32_t abi_revision;
    const fh_type *const *types;
    size_t type_count;
} fh_plugin;

#define FH_PLUGIN_ENTRY "fh_plugin_entry"

/* Defines the entry function, given the address of each type: FH_PLUGIN(&type) */
#define FH_PLUGIN(...)                                                                             \
    FH_PLUGIN_EXPORT const fh_plugin *fh_plugin_entry(void);                                       \
    const fh_plugin *fh_plugin_entry(void) {                                                       \
        static const fh_type *const fh_types[] = {__VA_ARGS__};                                    \
        static const fh_plugin fh_entry = {sizeof(fh_plugin), FH_ABI_REVISION, fh_types,           \
                                           sizeof(fh_types) / sizeof(const fh_type *)};            \
        return &fh_entry;                                                                          \
    }

#endif
