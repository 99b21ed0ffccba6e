/* The loops of the generalized-alpha method, for each instruction set. */
#ifndef INTEGRATORS_ALPHA_LOOPS_H
#define INTEGRATORS_ALPHA_LOOPS_H

#include <fhsim/provider.h>
#include <fhsim/simd.h>

/* Each is laid out as the states are. */
typedef struct alpha_arrays {
    const fh_system *system;
    double *start, *end;    /* The states. */
    double *before, *after; /* The rates. */
    double *lag, *change;   /* The lag that this step takes from the last, and hands to the next. */
} alpha_arrays;

/* How a step moves the states. The prediction has a weight for each of the known rate and the lag,
 * and the correction a gain for how far the final rate is from the guess. */
typedef struct alpha_weights {
    double step;
    double velocity_rate, position_rate;
    double velocity_lag, position_lag;
    double velocity_gain, position_gain;
    double rate_in_guess, lag_in_guess; /* The guess is the sum of these parts. */
    double change_in_lag, lag_in_lag;   /* So is the next step's lag. */
} alpha_weights;

typedef struct correction_sizes {
    double change; /* The sum of the changes' sizes. */
    double top_speed;
} correction_sizes;

typedef struct force_sizes {
    double kink; /* The largest difference from what a straight line through the last two gives. */
    double greatest;
} force_sizes;

/* The states from `first` up to `end` are velocities, whose positions follow, or other states. */
typedef struct alpha_loops {
    void (*predict)(const alpha_arrays *arrays, const alpha_weights *by, size_t first, size_t end);
    correction_sizes (*correct)(const alpha_arrays *arrays, const alpha_weights *by, size_t first,
                                size_t end);
    void (*scale)(double *to, double factor, const double *from, size_t count);
    force_sizes (*measure_forces)(const double *now, const double *kept, const double *earlier,
                                  double lag_scale, size_t count);
    void (*interpolate)(const alpha_arrays *arrays, const fh_share *share, double step,
                        double part);
} alpha_loops;

typedef const alpha_loops *loop_table(void);
FH_SIMD_DECLARE(loop_table, alpha_loops_for);

#endif
