/* What the user wrote, and where. These structs travel in arrays and never grow. */
#ifndef FHSIM_ATTRIBUTE_H
#define FHSIM_ATTRIBUTE_H

#include <fhsim/base.h>

/* All zero when the text came from a call and not from a file. */
typedef struct fh_place {
    const char *file;
    size_t line;
    const char *element; /* Such as "Contents/OBJECTS/Lib". */
} fh_place;

typedef struct fh_attribute {
    const char *name; /* An attribute of a child element is "Child.Name". */
    const char *text; /* With variables replaced. */
    /* The same for use as numbers: a variable that holds an expression is in brackets. A host may
     * leave it null, meaning `text`; a plugin always finds it set. */
    const char *formula;
    fh_place place;
} fh_attribute;

/* A scalar is 1 x 1 and a vector has one row. */
typedef struct fh_matrix {
    size_t rows;
    size_t columns;
    const double *values; /* Row after row. */
} fh_matrix;

/* Why something could not be read, for the caller to report. It has not been logged. */
typedef struct fh_problem {
    char text[1024];
} fh_problem;

#endif
