/* The output view: the signals that a Select expression picks, laid out as the flat columns of a
 * sample. Make it in an observer's `prepare`, or with a host's context after fh_prepare. Its memory
 * is from fh_allocate. It never changes, so any thread may read it.
 *
 *     objects:all   object.NAME:ports   objects.TYPE:states   object.NAME:state.SIGNAL
 *     union(A, B, ...)   intersect(A, B)   minus(A, B) */
#ifndef FHSIM_OUTPUT_VIEW_H
#define FHSIM_OUTPUT_VIEW_H

#include <fhsim/declare.h>
#include <fhsim/event.h>

#define FH_MAX_SELECT_DEPTH 64

typedef struct fh_output_view {
    size_t size;
    size_t column_count; /* The numbers in a sample; its time is not one of them. */
    size_t signal_count; /* The length of the next three, which are in catalogue order. */
    const fh_signal *const *signals; /* As they were when the view was made. */
    const size_t *indices;           /* Their numbers for fh_signal_at and fh_subscribe. */
    const size_t *first_columns;
    const fh_times *times; /* Of fh_observe. */
    size_t time_count;
} fh_output_view;

/* A null or empty `select` is objects:all. A name that matches nothing is a warning. Gives null
 * after logging an error, at the attribute Select. */
FH_SDK const fh_output_view *fh_select(fh_context *context, const char *select);

/* Selects, and subscribes `receive` to samples of those columns at `times`, a TOutput text. */
FH_SDK const fh_output_view *fh_observe(fh_context *context, const char *select, const char *times,
                                        fh_status (*receive)(fh_context *context,
                                                             const fh_event *event, void *user),
                                        void *user);

/* The first column of the signal that has one of the `kind` bits, a port before a state; or
 * FH_NONE. It searches the whole view, so keep the answer. */
FH_SDK size_t fh_find_column(const fh_output_view *view, const char *object, const char *name,
                             uint32_t kind);

/* The signal that a column is part of; null past the last. `component` may be null. */
FH_SDK const fh_signal *fh_column_signal(const fh_output_view *view, size_t column,
                                         size_t *component);

typedef enum fh_label_part { FH_LABEL_OBJECT, FH_LABEL_SIGNAL, FH_LABEL_UNIT } fh_label_part;

/* Writes a column's header cell, such as "mass", "Pos_0" or "m", and returns its length as snprintf
 * does. The cell is plain text to a spreadsheet: separators, quotes, control characters and outer
 * spaces become _, and what would start a formula gets a ' before it. Of a signal in "N, N, N m"
 * each column has its own unit, and a column with no known unit has "-". */
FH_SDK size_t fh_column_label(const fh_output_view *view, size_t column, fh_label_part part,
                              char *text, size_t size);

/* The two attributes as fields, for members of type const char *. */
#define FH_SELECT(T, member)                                                                       \
    FH_TEXT(T, member, "Select", "The signals to include, such as object.buoy:ports",              \
            .default_value = "objects:all")
#define FH_OUTPUT_TIMES(T, member)                                                                 \
    FH_FORMULA(T, member, "TOutput", "s",                                                          \
               "The output times, such as 0:0.1:60; every step if absent", .flags = FH_OPTIONAL)

#endif
