/* Sums over wave and gust components, compiled for each instruction set. */
#ifndef ENVIRONMENT_SUMS_H
#define ENVIRONMENT_SUMS_H

#include <fhsim/sea.h>
#include <fhsim/simd.h>

/* MOST_WAVES holds a record of nine hours in a storm. It is a multiple of ROUGH_PADDING, the floats
 * in the widest register. */
enum { MOST_WAVES = 16000, ROUGH_PADDING = 2 * FH_PADDING };

/* Copies in single precision. `count` includes the padding. */
typedef struct rough_components {
    size_t count;
    float *amplitude, *intrinsic, *number, *least_number, *north, *east, *of_motion, *of_head;
    float *turns_north, *turns_east; /* Of the angle, in a metre. */
} rough_components;

/* Runs of numbers, by rising frequency and padded with zeros. Gusts have no wave number. */
typedef struct components {
    size_t count;
    double *amplitude, *phase;
    double *frequency, *intrinsic; /* At a fixed point, and drifting with the current. */
    double *number, *direction;
    double *least_number; /* Of this wave and the later ones; a current upsets their order. */
    double *north, *east; /* The direction's cosine and sine. */
    double *bottom;       /* exp(-2 number depth) */
    double *of_motion;    /* intrinsic / (1 - bottom) */
    double *of_head;      /* 1 / (1 + bottom) */
    double depth;
    double weight; /* Of the water: density times gravity. */
    rough_components rough;
} components;

/* The mean square of the sum's derivative of this order, at a fixed point. */
double variance_of(const components *of, int order);

/* Between the sum's upward crossings of zero; INFINITY if there are no components. */
double mean_period_of(const components *of);

/* Wheeler's stretching: the depth in still water that stands for z. The surface maps to 0, and the
 * seabed to itself. */
static inline double stretched(double z, double elevation, double depth) {
    const double below = z + elevation;
    const double column = 1 + elevation / depth;
    if (below <= 0) {
        return 0;
    }
    if (below >= depth * column) {
        return depth;
    }
    return below / column;
}

/* Adds the waves at `time`, times `ramp`, to the query's answers. */
typedef void wave_adder(const components *waves, const fh_sea_query *query, double time,
                        double ramp);

/* As fh_sea.phasors; returns the sum of the cosines. */
typedef double phasor_finder(const components *waves, const double place[2], double time,
                             double ramp, double *cosines, double *sines);

FH_SIMD_DECLARE(wave_adder, add_waves);
FH_SIMD_DECLARE(wave_adder, add_rough_waves);
FH_SIMD_DECLARE(phasor_finder, find_phasors);

#endif
