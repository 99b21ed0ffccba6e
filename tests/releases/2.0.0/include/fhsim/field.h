/* A field declares one parameter, port or state, once. Parsing, range checks, suggestions,
 * --describe, the XSD and the model reference all come from it.
 *
 * Each field names a member of the plugin's own struct, which the kernel fills in: parameters
 * before `create`, the rest before `prepare`. The kernel may move ports and states between two
 * callbacks, so read their pointers from the struct each time and keep no copy. */
#ifndef FHSIM_FIELD_H
#define FHSIM_FIELD_H

#include <fhsim/attribute.h>

/* The comment gives the member's type. The kernel owns all text and arrays. */
typedef enum fh_field_kind {
    FH_FIELD_REAL = 1,    /* double */
    FH_FIELD_COUNT,       /* size_t */
    FH_FIELD_SWITCH,      /* bool */
    FH_FIELD_VECTOR,      /* double[width] */
    FH_FIELD_MATRIX,      /* fh_matrix, of any shape */
    FH_FIELD_CHOICE,      /* int: the index in `choices` */
    FH_FIELD_TEXT,        /* const char * */
    FH_FIELD_FORMULA,     /* const char *: text whose parts go to fh_read_number */
    FH_FIELD_INPUT_FILE,  /* const char *: as from fh_input_path */
    FH_FIELD_OUTPUT_FILE, /* const char *: as from fh_output_path */

    FH_FIELD_INPUT = 32, /* const double * */
    FH_FIELD_OUTPUT,     /* double * */
    FH_FIELD_STATE,      /* fh_state */
    FH_FIELD_DISCRETE,   /* fh_state without rates; only hooks and events change it */
    FH_FIELD_WORK,       /* No member: a computation that outputs and derivatives share. */
    FH_FIELD_USES,       /* const T *: the service of this name, or null if nothing provides it */
    FH_FIELD_PROVIDES    /* T: the service's table. `compute` updates it before any user runs. */
} fh_field_kind;

typedef enum fh_field_flag {
    /* May be absent though it has no default. A real or vector is then NaN, a count FH_NONE, a
     * choice -1, a matrix empty, and a text or input null. `help` says what that means. */
    FH_OPTIONAL = 1 << 0,
    FH_ALSO_OUTPUT = 1 << 1, /* A state that is also an output of the same name, at no cost. */
    FH_REPEATED = 1 << 2,    /* States Name_0, Name_1, ...; `create` counts them by fh_resize. */
    FH_HIDDEN = 1 << 3,      /* A port or state for the model's own use, which is no column. */
    FH_SUMMED = 1 << 4,      /* An input that adds up everything attached to it. */
    FH_FIXED_POINT = 1 << 5, /* The input that takes the numbers in <Attach line.A="1,2,3"/>. */
    FH_PATTERN = 1 << 6,     /* Only documents fields that `create` adds with fh_declare. */
    FH_INFINITE = 1 << 7,    /* A real that may be given as Inf. */
    /* An input that `actuation` only takes in and holds, as in co-simulation. The outputs change in
     * `sensing`, which does not read it. That settles the order of hooks in a feedback loop. */
    FH_HELD = 1 << 8,
    /* Saved states fit one value of it only, as a line's nodes fit its Length, so a states file
     * with another is refused. For a parameter that is no text, or an input, whose constant or
     * body counts. FH_FIXED_POINT implies it. */
    FH_GEOMETRY = 1 << 9,
    /* A real, vector or matrix that a host may overwrite between two steps, as `create` left it.
     * The type's `prepare` then runs again, to check it and to renew what follows from it. If that
     * fails, the old numbers come back. It cannot be FH_GEOMETRY too. */
    FH_TUNABLE = 1 << 10
} fh_field_flag;

/* A view of the state vector. Component c of item i is value[c * stride + i]; a state that is not
 * FH_REPEATED has one item and stride 1. A repeated state's runs are aligned and padded to
 * FH_PADDING; the padding may be read, and stays zero in both `value` and `rate`. */
typedef struct fh_state {
    double *value;
    double *rate;
    size_t stride;
} fh_state;

typedef struct fh_field {
    fh_field_kind kind;
    size_t offset; /* Of the member in the plugin's struct; FH_NONE from FH_NO_EFFECT. */
    const char *name;
    const char *unit; /* SI; "" for none. A parameter in "rad" is warned of above 2 pi. */
    const char *help; /* One line. */
    size_t width;     /* Numbers in a vector, port or state. 0 means 1. */
    /* The count parameter that gives the width; or, where `create` calls fh_resize, a few words
     * for the manual, such as "rows of A". */
    const char *width_from;
    /* As a user would write it. Null: a parameter or input is required, and a state is zero. One
     * number serves every component. */
    const char *default_value;
    const char *range;   /* Such as "> 0" or ">= 0, <= 1"; it holds for every number. */
    const char *choices; /* Such as "linear|hold|cubic". */
    const char *alias; /* Another name that is accepted. A port or state may have several: "a|b". */
    uint32_t flags;
    /* Fills an output, or does a work's or service's computation. It is pure: it writes only
     * outputs, rates and scratch memory. Outputs that share a function get one call between them.
     * An output without one is filled by a work that it reads, or is constant from `prepare`. */
    fh_callback compute;
    /* The inputs and works that `compute` reads, such as "PosA, PosB". Null means all of them. */
    const char *reads;
    /* On a state: it is the velocity of that position state, whose rate the kernel then supplies.
     * On an input: leaving it at its default is an error when that other input moves. */
    const char *rate_of;
    const char *connector; /* "A.position": this port is the member `position` of connector A. */
} fh_field;

/* Whether it is a parameter that is only kept so that stored scenarios load. */
static inline bool fh_has_no_effect(const fh_field *field) {
    return field->kind < FH_FIELD_INPUT && field->offset == FH_NONE;
}

#endif
