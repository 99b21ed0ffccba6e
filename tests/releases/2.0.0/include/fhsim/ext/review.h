/* For a SimObject that can tell a mistake from how the model starts, such as a body that was given
 * no position. */
#ifndef FHSIM_EXT_REVIEW_H
#define FHSIM_EXT_REVIEW_H

#include <fhsim/context.h>

#define FH_REVIEW "fh.review/1"

typedef struct fh_review {
    size_t size;
    /* Comes once before a run that does not resume, after any <Equilibrium/> and before any file is
     * written. Inputs and states are readable. It may warn, or call fh_refuse. */
    fh_callback review;
} fh_review;

/* An entry for a type's array of extensions. */
/* clang-format off */
#define FH_REVIEW_EXTENSION(review) {FH_REVIEW, &(const fh_review){sizeof(fh_review), review}}
/* clang-format on */

#endif
