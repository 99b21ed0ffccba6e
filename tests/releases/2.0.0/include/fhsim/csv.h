/* Reads a table of numbers row by row, in constant memory and in any locale.
 *
 * It takes files as people and spreadsheets save them: a BOM, any line ends, quotes, semicolons,
 * tabs or commas between cells, decimal commas, blank rows, empty cells at the end of a row, and a
 * title above zero, one or two header rows. What could be read in two ways is an error.
 *
 * To read a whole table by the names and units in its header, use <fhsim/table.h>.
 *
 * A `message` is "path:line: column 3: what, and what to do", for the caller to log. */
#ifndef FHSIM_CSV_H
#define FHSIM_CSV_H

#include <fhsim/attribute.h>

typedef struct fh_csv fh_csv;

typedef enum fh_csv_flag {
    /* A program wrote the file: cells may be nan or inf, and the last row may be cut short. */
    FH_CSV_RECORDED = 1 << 0
} fh_csv_flag;

typedef enum fh_csv_result {
    FH_CSV_ROW,
    FH_CSV_END,  /* The message is "", or with FH_CSV_RECORDED a warning about the last row. */
    FH_CSV_ERROR /* The message says why. Read no further. */
} fh_csv_result;

/* Reads up to the first row of numbers. Null, with a message, if that fails or there is none. */
FH_SDK fh_csv *fh_csv_open(const char *path, uint32_t flags, fh_problem *message);

/* Null is allowed. */
FH_SDK void fh_csv_close(fh_csv *csv);

FH_SDK size_t fh_csv_columns(const fh_csv *csv);     /* At least 1. */
FH_SDK size_t fh_csv_header_rows(const fh_csv *csv); /* 0, 1 or 2. */

/* A header cell, without its quotes; "" if there is none. It lives as long as `csv`. */
FH_SDK const char *fh_csv_name(const fh_csv *csv, size_t header_row, size_t column);

/* Fills `values` with the next row's fh_csv_columns numbers. It allocates nothing. */
FH_SDK fh_csv_result fh_csv_read(fh_csv *csv, double *values, fh_problem *message);

/* The line of the row last read, counted from 1, for the caller's own messages. */
FH_SDK size_t fh_csv_line(const fh_csv *csv);

/* The same for a results file, as FileOutput writes it. Opening also checks that the header names
 * the time and then each column's object and signal, and reading that the time never goes back. */
enum { FH_CSV_OBJECT_ROW, FH_CSV_SIGNAL_ROW };
FH_SDK fh_csv *fh_csv_open_results(const char *path, fh_problem *message);
FH_SDK fh_csv_result fh_csv_read_results(fh_csv *csv, double *values, fh_problem *message);

/* Takes the units of an open results file from `path`, which is mostly its own with this ending.
 * An absent or empty file gives none. So does one that cannot be read or was written for other
 * results; that gives false and a message, and the results can still be read. */
#define FH_UNITS_ENDING ".units"
FH_SDK bool fh_csv_read_units(fh_csv *csv, const char *path, fh_problem *message);

/* "" for the time, and for a column with no known unit. It lives as long as `csv`. */
FH_SDK const char *fh_csv_unit(const fh_csv *csv, size_t column);

/* Opening and reading a table whose cells may be any text, under one header row of identifiers;
 * lines above that row are a title, and a first column without a name is an index. A number comes
 * with a decimal point, however it was written. The cells hold until the next call. */
FH_SDK fh_csv *fh_csv_open_text(const char *path, fh_problem *message);
FH_SDK fh_csv_result fh_csv_read_text(fh_csv *csv, const char **cells, fh_problem *message);

/* One line of a file that has a layout of its own, with spaces or tabs between its words. It holds
 * until the next call. */
typedef struct fh_csv_words {
    size_t count; /* At least 1: blank lines are passed over. */
    const char *const *texts;
    const double *numbers; /* NaN for a word that is no finite number. */
} fh_csv_words;

/* The same for such a file. Opening reads nothing. */
FH_SDK fh_csv *fh_csv_open_words(const char *path, fh_problem *message);
FH_SDK fh_csv_result fh_csv_read_words(fh_csv *csv, fh_csv_words *line, fh_problem *message);

#endif
