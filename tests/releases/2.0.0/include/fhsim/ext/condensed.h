/* For a SimObject that can solve its own part of an implicit step faster than a general method can.
 * An element, such as a line, eliminates its inner states, which leaves a small matrix on its ends.
 * The integrator joins those to the bodies' matrices, solves for the bodies alone, and hands the
 * answer back. So steps are implicit across joints, and it need not know what any object is.
 *
 * The integrator guesses the accelerations at the step's end, moves the states to match, and
 * evaluates the model there. A change d of the guess would move the velocities by velocity_gain d,
 * and the positions by position_gain d. With its mass M, damping C and stiffness K, an object
 * solves
 *
 *     (M + velocity_gain C + position_gain K) d = M (rate - guess) + change of the attached forces
 *
 * and replaces its rates by guess + d. C and K need hold only what is stiff. Whatever they leave
 * out is treated explicitly and to the same order. A state that is neither a position nor a
 * velocity moves as a velocity does, by velocity_gain times the change of its rate from the guess.
 *
 * The strand and the body of <fhsim/mechanics/...> offer all this, and <fhsim/mechanical.h> has it
 * for a body that is a point. */
#ifndef FHSIM_EXT_CONDENSED_H
#define FHSIM_EXT_CONDENSED_H

#include <fhsim/ext/modes.h>
#include <fhsim/field.h>

#define FH_CONDENSED "fh.condensed/1"

typedef struct fh_implicit_step {
    size_t size;
    double velocity_gain; /* s */
    double position_gain; /* s^2; 0 in a step that leaves all stiffness explicit. */
    const double *rates;  /* For fh_guess_of. */
    const double *guesses;
} fh_implicit_step;

/* The guessed rates of a state that is no position, laid out as its `rate` is. */
static inline const double *fh_guess_of(const fh_implicit_step *step, const fh_state *velocity) {
    return step->guesses + (velocity->rate - step->rates);
}

/* An object's n unknowns are a body's degrees of freedom, or `unknowns_per_end` for each end of an
 * element: the changes of their accelerations. The arrays are the integrator's. They start as zero,
 * and keep what the object wrote last. Matrices go row after row. */
typedef struct fh_condensate {
    size_t size;
    bool is_joined; /* An element with no end on such a body may leave the arrays alone. */
    /* An element's forces on its joints change by load - matrix d. For a body they are the two
     * sides of the equation above, without the attached forces but with the attached masses. */
    double *matrix; /* n by n */
    double *load;
    /* A body's: for each joint, the 3 by n matrix that gives its velocity from its unknowns. */
    double *motions;
    fh_mode remainder; /* A bound on the modes that C and K leave out. It limits the next step. */
    /* The size of an element's inner forces, for the control of the error. If it keeps no forces,
     * this is the one that is followed; otherwise it is the least that matters. */
    double force;
    /* How far the forces that the solution's states give may be from those that it found. */
    double force_change;

    /* A body's: the 3 by n matrix that gives its angular velocity, about north, east and down. */
    double *angular_motion;
    /* A body's: the fraction of its mass that is the attached ends'. A junction, which is all
     * theirs, moves as their nodes do and is followed no more closely. */
    double carried_fraction;
    /* The numbers that the object keeps from step to step. `expand` writes `keeping`, and after a
     * step that passes it becomes `kept`. That is null when there was no such step. Both are padded
     * to FH_PADDING. */
    const double *kept;
    double *keeping;

    /* A body's in a group, where each body has six coordinates of the group's. The first is the 6
     * by n matrix that gives its own. The others have six rows for each body of the group, and add
     * to that body's equation as `matrix` and `load` do to its own, whose rows here are not read.
     */
    double *group_motion, *group_matrix, *group_load;

    /* An element's that locks some of its bodies' directions: by how much the locks' force changes
     * in a step. What little they give under that is not followed. `expand` writes it. */
    double lock_change;

    /* Above 1, its errors count so many times, as while a blow has set it ringing. */
    double error_weight;
} fh_condensate;

/* Only `expand` may be null. The callbacks are pure, and those of different objects may run at
 * once. `condense` comes straight after an evaluation, so it may read what `derivatives` read and
 * left in scratch memory. */
typedef struct fh_condensed {
    size_t size;
    size_t freedoms; /* Of a body; 0 for an element. */
    /* The port `joint` of each mechanical connector in turn, and null past the last. An end belongs
     * to the body that gives the same address. Any other end moves as it is told. */
    const double *(*joint)(fh_context *context, size_t index);
    fh_status (*condense)(fh_context *context, const fh_implicit_step *step, fh_condensate *into);
    /* Given the n unknowns, writes the rates and gives true. If the answer lies past a kink, as
     * when a segment goes slack, an element instead revises `into` for that side and gives false.
     * Then it, and all that it is joined to, are called again. Null if it has no states. */
    bool (*expand)(fh_context *context, const fh_implicit_step *step, const double *changes,
                   fh_condensate *into);

    /* The rest may be zero. An element's ends have 3 unknowns each, or 6 if they turn with their
     * bodies: then the last three are about north, east and down. */
    size_t unknowns_per_end;
    /* Gives how many numbers it keeps. The first `forces` of them, such as a line's tensions, are
     * what users read, and the steps are kept short enough to follow them. */
    size_t (*count_kept)(fh_context *context, size_t *forces);
    /* Inside a step the states are interpolated, and a stiff element would make a large force of
     * their small error. So it is given its forces, interpolated too, for its outputs at that
     * time. Null, before the next step, takes them back. */
    void (*show_forces)(fh_context *context, double time, const double *forces);
    /* For a body that shares mass with others: the name that they all give, its place among them,
     * and their number. Otherwise it gives null. */
    const char *(*group)(fh_context *context, size_t *index, size_t *count);
    /* An element that others attach to, as lines do to a net, lists those connectors first among
     * its joints and gives their number here. Its matrix and load there are the two sides of the
     * equation above, as a body's are. */
    size_t (*count_own_joints)(fh_context *context);
    /* Comes once after the last round of `expand`, with the same arguments. An element that is
     * costly to expand can leave its rates until then. */
    void (*finish)(fh_context *context, const fh_implicit_step *step, const double *changes,
                   fh_condensate *into);
    /* For an element whose `unknowns_per_end` is 6 in some objects only: whether it is in this one.
     */
    bool (*ends_rotate)(fh_context *context);
} fh_condensed;

#endif
