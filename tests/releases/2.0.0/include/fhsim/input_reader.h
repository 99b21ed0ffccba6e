/* The input reader: typed getters for attributes that are not declared as fields. Use it in
 * `create`; numbers may be arithmetic, and a child element's attribute is "Child.Name".
 *
 *     fh_reader reader = {context};
 *     fh_reader_real(&reader, "Scale", "1", &self->scale);
 *     if (fh_reader_integer(&reader, "Digits", NULL, &self->digits) == FH_BAD) {
 *         fh_warn(context, "%s; using 6", reader.error.problem.text);
 *         fh_reader_recover(&reader);
 *         self->digits = 6;
 *     }
 *     return fh_reader_finish(&reader);
 *
 * `fallback` is the default as a user would write it; null makes the attribute required. A getter
 * writes its result only when it gives FH_GIVEN or FH_DEFAULTED. */
#ifndef FHSIM_INPUT_READER_H
#define FHSIM_INPUT_READER_H

#include <fhsim/attribute.h>
#include <fhsim/context.h>

typedef enum fh_reading {
    FH_GIVEN,
    FH_DEFAULTED, /* Absent. An info line has named the default. */
    FH_MISSING,   /* Absent, and required. The error has been logged, and the load fails. */
    FH_BAD /* See fh_reader.error. The next getter logs it, unless fh_reader_recover comes first. */
} fh_reading;

typedef struct fh_input_error {
    fh_attribute attribute; /* Name, text, file, line and element path. No name: no error. */
    fh_problem problem;
} fh_input_error;

/* Start from {context}. */
typedef struct fh_reader {
    fh_context *context;
    fh_input_error error;
    bool failed;
} fh_reader;

FH_SDK fh_reading fh_reader_real(fh_reader *reader, const char *name, const char *fallback,
                                 double *value);
FH_SDK fh_reading fh_reader_integer(fh_reader *reader, const char *name, const char *fallback,
                                    int *value);
/* true, false, 1 or 0. */
FH_SDK fh_reading fh_reader_switch(fh_reader *reader, const char *name, const char *fallback,
                                   bool *value);
/* Exactly `count` numbers; a matrix comes row after row. */
FH_SDK fh_reading fh_reader_reals(fh_reader *reader, const char *name, const char *fallback,
                                  double *values, size_t count);
FH_SDK fh_reading fh_reader_integers(fh_reader *reader, const char *name, const char *fallback,
                                     int *values, size_t count);
/* The text is the kernel's, and lives until after `destroy`; or it is `fallback`. */
FH_SDK fh_reading fh_reader_text(fh_reader *reader, const char *name, const char *fallback,
                                 const char **text);

/* These two never fail or log. An absent attribute gives null, and it or a blank one 0 items. */
FH_SDK const char *fh_reader_raw_text(fh_reader *reader, const char *name);
FH_SDK size_t fh_reader_item_count(fh_reader *reader, const char *name);

/* Drops reader->error: the plugin has dealt with the bad value. */
FH_SDK void fh_reader_recover(fh_reader *reader);

/* Logs an error that is still held, and fails if a value was missing, or bad and not recovered. */
FH_SDK fh_status fh_reader_finish(fh_reader *reader);

#endif
