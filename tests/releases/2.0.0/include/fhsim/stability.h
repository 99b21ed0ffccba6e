/* How long a step an explicit method can take, from the modes that the objects declare. */
#ifndef FHSIM_STABILITY_H
#define FHSIM_STABILITY_H

#include <fhsim/ext/modes.h>
#include <fhsim/stepping.h>

/* An object as an integrator sees it. */
typedef struct fh_part {
    fh_context *object;
    size_t next_object;
    size_t first_signal; /* Its states are the signals from here up to `end_signal`. */
    size_t end_signal;
    bool first_order; /* It has continuous states, and none is a position or a velocity. */
    bool meshed;      /* It declares nodes, as a line does; see <fhsim/mechanics/structure.h>. */
    fh_mode modes[FH_MAX_MODES];
    size_t mode_count;
} fh_part;

/* Moves a part that began as zero on to the next object; false after the last. Call fh_evaluate
 * with FH_INPUTS before the first. */
FH_SDK bool fh_next_part(fh_context *context, fh_part *part);

/* A method's stability function. */
typedef struct fh_stability {
    const char *name;
    /* The factor by which one step multiplies the mode's amplitude. */
    double (*growth)(const void *method, fh_mode mode, bool first_order, double step);
    const void *method;
} fh_stability;

/* The factor for a method that multiplies y' = s y by a polynomial in s * step, given from its
 * constant term up. */
FH_SDK double fh_polynomial_growth(const double *coefficients, size_t count, fh_mode mode,
                                   double step);

typedef struct fh_step_limit {
    double step;        /* INFINITY if nothing limits it. */
    const char *object; /* The one that does, or null. */
} fh_step_limit;

/* The longest step at which no declared mode grows by 1% over the run. It evaluates the inputs. */
FH_SDK fh_status fh_stable_step(fh_context *context, const fh_stepper *stepper,
                                const fh_stability *stability, double time, fh_step_limit *limit);

/* Lowers `limit` to the same for one part, whose modes the method may have changed. */
FH_SDK void fh_limit_step(const fh_stepper *stepper, const fh_stability *stability,
                          const fh_part *part, fh_step_limit *limit);

/* For `prepare`: refuses a fixed step that is unstable, and names one that works. A short step that
 * only lets an undamped mode creep up, as Euler's always does, gets a warning. */
FH_SDK fh_status fh_check_stability(fh_context *context, fh_stepper *stepper,
                                    const fh_stability *stability);

#endif
