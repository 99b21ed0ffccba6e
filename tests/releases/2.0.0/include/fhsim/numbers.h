/* Numbers to and from text: exact, fast, and the same in every locale. */
#ifndef FHSIM_NUMBERS_H
#define FHSIM_NUMBERS_H

#include <fhsim/base.h>

#define FH_NUMBER_SIZE 32

/* Writes the shortest text that reads back exactly, with no terminator, and returns its end. `text`
 * has room for FH_NUMBER_SIZE bytes. */
FH_SDK char *fh_write_number(char *text, double value);

/* Reads the number at `text` and returns its end, or null if there is none or a double cannot hold
 * it. A leading + is taken, a leading space is not, and so are "inf" and "nan". */
FH_SDK const char *fh_scan_number(const char *text, const char *end, double *value);

typedef struct fh_number_text {
    char text[FH_NUMBER_SIZE];
} fh_number_text;

/* For messages: fh_fail(context, "%s is too long", fh_show_number(step).text) */
FH_SDK fh_number_text fh_show_number(double value);

#endif
