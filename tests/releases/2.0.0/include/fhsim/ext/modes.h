/* For a SimObject that knows how stiff it is. From its fastest modes each explicit method works out
 * its own longest stable step. The kernel takes no part: integrators ask the objects. */
#ifndef FHSIM_EXT_MODES_H
#define FHSIM_EXT_MODES_H

#include <fhsim/context.h>

#define FH_MODES "fh.modes/1"
#define FH_MAX_MODES 8

/* x'' + damping x' + stiffness x = 0, per unit mass. A first-order lag has only damping, 1/T. */
typedef struct fh_mode {
    double stiffness; /* 1/s^2 */
    double damping;   /* 1/s */
} fh_mode;

typedef struct fh_modes {
    size_t size;
    /* Gives bounds on the modes, with those that may wake later (a line that touches down), and
     * returns their number. Pure. It may read inputs: call fh_evaluate with FH_INPUTS first. */
    size_t (*fastest)(fh_context *context, fh_mode modes[FH_MAX_MODES]);
} fh_modes;

/* An entry for a type's array of extensions. */
/* clang-format off */
#define FH_MODES_EXTENSION(fastest) {FH_MODES, &(const fh_modes){sizeof(fh_modes), fastest}}
/* clang-format on */

#endif
