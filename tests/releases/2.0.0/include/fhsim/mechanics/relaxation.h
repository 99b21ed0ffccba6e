/* How strands and contacts take part in the search for static equilibrium.
 *
 * Newton's method on positions alone stalls on a mooring: a segment is either very stiff or has no
 * stiffness at all, and so is the seabed. So these objects round off their kinks by a `softness`
 * that falls towards zero, and carry their inner forces as unknowns of their own, as a primal-dual
 * interior-point method does. One iteration of the whole system goes so:
 *
 *     linearise   the object's outputs and rates become linear in its inputs and states
 *                 (the solver finds Newton's move for the bodies, makes it, and evaluates)
 *     measure     the object says how far that takes its inner unknowns
 *                 (the solver takes a part of the move)
 *     advance     the object takes the same part, and is its true self again
 *
 * A type that is built on the strand or the body offers this without further code. */
#ifndef FHSIM_MECHANICS_RELAXATION_H
#define FHSIM_MECHANICS_RELAXATION_H

#include <fhsim/context.h>
#include <fhsim/field.h>

#define FH_RELAXATION "fh.relaxation/1"

/* Friction holds things to where they were laid, so the search first finds that without it. */
typedef enum fh_relaxation_stage {
    FH_STAGE_SLIDING, /* Nothing has friction, but a body that the user put on the seabed. */
    FH_STAGE_LAYING,  /* The same, and lines feel no current and lie unstretched on the seabed. */
    FH_STAGE_FRICTION
} fh_relaxation_stage;

typedef struct fh_relaxation_step {
    size_t size;
    double softness; /* At most 1, where the kinks are as round as the object's whole load. */
    fh_relaxation_stage stage;
    double velocity[3]; /* Of a steady tow; else zero. */
    double shift;       /* Inner masses are held back at least as in an implicit step of 1 / shift
                           seconds. */
} fh_relaxation_step;

typedef struct fh_relaxation {
    size_t size;
    /* Starts from the present states and inputs. It sets `needs_laying` if FH_STAGE_SLIDING will
     * not do.
     */
    fh_status (*begin)(fh_context *context, bool *needs_laying);
    fh_status (*linearise)(fh_context *context, const fh_relaxation_step *how);
    /* The largest inner move, where 1 is as far as the linearisation can be trusted. */
    double (*measure)(fh_context *context);
    /* False if the object fell short of that part, so that the softness should not fall yet. */
    bool (*advance)(fh_context *context, double part);
    void (*end)(fh_context *context); /* Once after each `begin`, even one that failed. */

    /* The rest may be null. After `begin`: whether it leaves this item of a settled state to the
     * solver, as it does a node that something is attached to. The item is then an input to it. */
    bool (*is_junction)(fh_context *context, const fh_state *state, size_t item);
    /* Whether it is to adjust itself to the model, as a line finds its length from a pretension. A
     * search then comes first in which the floaters keep their stations and attitudes. */
    bool (*adjusts)(fh_context *context);
    /* After a search that succeeded, with the true model evaluated: whether it should be begun anew
     * from there, as a line with a better mesh. That is granted a few times. */
    bool (*repeats)(fh_context *context);
    /* After the last of those searches, even if it failed. It ends the adjusting, and fails if that
     * fell short. `is_last` is false if the floaters are yet to be let go. */
    fh_status (*conclude)(fh_context *context, bool is_last);
    /* After `linearise`: what its states' tolerance is multiplied by. Light netting in a current
     * has loads of hundreds of times its weight, and their balance is judged beside those. */
    double (*tolerance_factor)(fh_context *context);
} fh_relaxation;

#endif
