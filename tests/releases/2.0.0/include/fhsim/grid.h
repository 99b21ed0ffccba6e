/* Evenly spaced times that do not drift, and that are what the user would write: the third tick of
 * 0.1 is 0.3. Steps, periods and output times share it, so that they meet exactly. */
#ifndef FHSIM_GRID_H
#define FHSIM_GRID_H

#include <fhsim/base.h>

#include <math.h>

/* Tick k is (origin + k * interval) / scale. Where it can be, scale is the power of ten that makes
 * the other two whole. */
typedef struct fh_grid {
    double origin;
    double interval;
    double scale;
} fh_grid;

/* `interval` is above zero, and both are finite. */
FH_SDK fh_grid fh_grid_of(double origin, double interval);

/* `index` is a whole number. */
static inline double fh_tick(const fh_grid *grid, double index) {
    return (grid->origin + index * grid->interval) / grid->scale;
}

/* The index of the first tick that is past `time` and not the same time. It may be negative. */
FH_SDK double fh_tick_after(const fh_grid *grid, double time);

/* Whether two times differ by rounding alone. An infinite time equals nothing. */
static inline bool fh_same_time(double first, double second) {
    return fabs(first - second) * 1e15 <= fabs(first) && isfinite(first);
}

/* Whether `when` is `now` or earlier, rounding aside. */
static inline bool fh_has_come(double when, double now) {
    return when <= now || fh_same_time(when, now);
}

#endif
