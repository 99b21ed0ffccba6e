/* Reads a whole table of numbers by the words in its header, and converts their units.
 *
 *     static const fh_table_column columns[] = {
 *         {"wind speed|speed|wind|U", "m/s", .flags = FH_COLUMN_RISING},
 *         {"thrust|T", "N"}};
 *     fh_table *curve = fh_read_table(path, columns, FH_LENGTH(columns), &message);
 *
 * That takes "Thrust (kN);Wind [knots]" as well as two bare columns in m/s and N. The manual's page
 * on tables has the rules and the units. */
#ifndef FHSIM_TABLE_H
#define FHSIM_TABLE_H

#include <fhsim/attribute.h>

typedef enum fh_column_flag {
    FH_COLUMN_OPTIONAL = 1 << 0, /* It is NaN if absent. List it after those that are required. */
    FH_COLUMN_BY_NAME = 1 << 1,  /* It is optional, and has no place in the order of columns. */
    FH_COLUMN_RISING = 1 << 2,   /* Each value must be above the one before. */
    FH_COLUMN_GAPS = 1 << 3,     /* An empty cell or "nan" gives NaN, and is no error. */
    /* It is only recognised, so that a header with its name is not read by order. It is NaN. */
    FH_COLUMN_UNUSED = 1 << 4,
    /* Only on the last: it stands for all further columns of numbers, of which there is at least
     * one unless it is optional. Its `words` only name them in messages. */
    FH_COLUMN_OTHERS = 1 << 5
} fh_column_flag;

/* A column that the caller wants. Their order is that of a file whose header names none. */
typedef struct fh_table_column {
    /* Its names in a header, such as "frequency|f|omega [rad/s]", where the brackets replace
     * `assumed` for that name. Messages use the first. A name of one letter keeps its case. */
    const char *words;
    /* What the caller gets, such as "m", "rad/s" or "m^2 s/rad". With null the column may hold any
     * quantity, and comes in SI if its header has a unit that cannot be mistaken. */
    const char *unit;
    const char *assumed; /* The unit where the header states none; null for `unit`. */
    uint32_t flags;
} fh_table_column;

/* Where a column of the result came from. */
typedef struct fh_table_source {
    size_t column;    /* In the file, counted from 1; 0 if it is absent. */
    const char *name; /* In the header, or "". */
    double factor;    /* That the file's numbers were multiplied by. */
    bool is_assumed;  /* The header states no unit, or not whether its angle is a cycle. */
    bool is_named;    /* It was found by its name, and not by its place. */
} fh_table_source;

typedef struct fh_table {
    size_t rows;    /* At least 1. */
    size_t width;   /* One for each wanted column, but as many as there are for FH_COLUMN_OTHERS. */
    double *values; /* Row after row. The caller may change them. */
    size_t *lines;  /* Of each row in the file, for the caller's own messages. */
    fh_table_source *sources; /* For each column. */
} fh_table;

/* Null, with "path:line: column 3: what, and what to do" for the caller to log, if it fails. */
FH_SDK fh_table *fh_read_table(const char *path, const fh_table_column *columns, size_t count,
                               fh_problem *message);

/* Null is allowed. */
FH_SDK void fh_free_table(fh_table *table);

static inline double *fh_table_row(const fh_table *of, size_t row) {
    return of->values + row * of->width;
}

#endif
