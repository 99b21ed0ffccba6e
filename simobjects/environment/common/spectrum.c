/* The random phase model of an irregular sea. The spectrum is cut into bands, and each band becomes
 * one wave with the band's variance, a random phase and a single direction. */
#include "spectrum.h"

#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <internal/random_bits.h>

#include <math.h>
#include <stdlib.h>

enum {
    /* Over a decade of frequency the rows lie 0.06% apart, far closer than a peak is wide. */
    TABULATED_ROWS = 4000,
    /* Over half a turn. Ten make the standard deviation of the narrowest spreading, cos^1000. */
    SPREADING_STEPS = 1000
};

fh_status add_row(fh_context *context, spectrum *to, double frequency, double density) {
    /* The room doubles whenever the count reaches a power of two. */
    if ((to->rows & (to->rows - 1)) == 0) {
        double(*grown)[2] = realloc(to->row, (2 * to->rows + 1) * sizeof *grown);
        if (!grown) {
            return fh_fail(context, "out of memory for a spectrum of %zu rows", to->rows);
        }
        to->row = grown;
    }
    to->row[to->rows][0] = frequency;
    to->row[to->rows++][1] = density;
    return FH_OK;
}

/* The rows are evenly spaced in the logarithm of the frequency. */
fh_status tabulate(fh_context *context, spectrum *to, density_function *density,
                   const void *parameters, double lowest, double highest) {
    for (int i = 0; i <= TABULATED_ROWS; i++) {
        const double frequency = lowest * pow(highest / lowest, (double)i / TABULATED_ROWS);
        FH_TRY(add_row(context, to, frequency, density(frequency, parameters)));
    }
    return FH_OK;
}

fh_status allocate_components(fh_context *context, components *made, size_t count) {
    double **const runs[] = {&made->amplitude, &made->frequency, &made->intrinsic,
                             &made->phase,     &made->number,    &made->least_number,
                             &made->direction, &made->north,     &made->east,
                             &made->bottom,    &made->of_motion, &made->of_head};
    made->rough.count = (count + ROUGH_PADDING - 1) / ROUGH_PADDING * ROUGH_PADDING;
    for (size_t i = 0; i < FH_LENGTH(runs); i++) {
        *runs[i] = fh_allocate(context, made->rough.count, sizeof(double));
        if (!*runs[i]) {
            return FH_FAIL;
        }
    }
    made->count = count;
    return FH_OK;
}

fh_status make_rough_copy(fh_context *context, components *of) {
    rough_components *rough = &of->rough;
    const struct {
        float **to;
        const double *from;
    } runs[] = {{&rough->amplitude, of->amplitude}, {&rough->intrinsic, of->intrinsic},
                {&rough->number, of->number},       {&rough->least_number, of->least_number},
                {&rough->north, of->north},         {&rough->east, of->east},
                {&rough->of_motion, of->of_motion}, {&rough->of_head, of->of_head},
                {&rough->turns_north, of->north},   {&rough->turns_east, of->east}};
    for (size_t run = 0; run < FH_LENGTH(runs); run++) {
        float *to = *runs[run].to = fh_allocate(context, rough->count, sizeof(float));
        if (!to) {
            return FH_FAIL;
        }
        for (size_t i = 0; i < of->count; i++) {
            to[i] = (float)runs[run].from[i];
        }
    }
    for (size_t i = 0; i < of->count; i++) {
        rough->turns_north[i] = (float)(of->north[i] * of->number[i] / (2 * M_PI));
        rough->turns_east[i] = (float)(of->east[i] * of->number[i] / (2 * M_PI));
    }
    return FH_OK;
}

/* The spectral moment m0 for order 0, and m2 for order 1. */
double variance_of(const components *of, int order) {
    double sum = 0;
    for (size_t i = 0; i < of->count; i++) {
        sum += pow(of->amplitude[i] * pow(of->frequency[i], order), 2) / 2;
    }
    return sum;
}

/* The zero-crossing period, Tz = 2 pi sqrt(m0 / m2). */
double mean_period_of(const components *of) {
    if (of->count == 0) {
        return INFINITY;
    }
    return 2 * M_PI * sqrt(variance_of(of, 0) / variance_of(of, 1));
}

/* Uniform from 0 up to 1, from the 53 bits that a double holds. */
static double next_fraction(uint64_t *stream) {
    return (double)(next_bits(stream) >> 11) * 0x1p-53;
}

/* A walk up the spectrum, measured by the integral of the density's square root. Bands that are
 * equal by that measure are narrow at the peak, and yet do not lump the tail into one wave. */
typedef struct walk {
    const spectrum *along;
    size_t row;
    double measure, variance; /* Up to that row. */
} walk;

static double measure_after(const spectrum *of, size_t row) {
    const double *low = of->row[row], *high = of->row[row + 1];
    return (high[0] - low[0]) * sqrt((low[1] + high[1]) / 2);
}

/* The integral of the density, which is linear between two rows, over `part` of that interval. */
static double variance_between(const double low[2], const double high[2], double part) {
    return (high[0] - low[0]) * part * (low[1] + (high[1] - low[1]) * part / 2);
}

/* Gives the frequency at `measure`, and the variance below it. */
static double walk_to(walk *at, double measure, double *variance) {
    const spectrum *of = at->along;
    while (at->row + 2 < of->rows && at->measure + measure_after(of, at->row) < measure) {
        at->measure += measure_after(of, at->row);
        at->variance += variance_between(of->row[at->row], of->row[at->row + 1], 1);
        at->row++;
    }
    const double *low = of->row[at->row], *high = of->row[at->row + 1];
    const double span = measure_after(of, at->row);
    const double part = span > 0 ? fmin((measure - at->measure) / span, 1) : 0;
    *variance = at->variance + variance_between(low, high, part);
    return low[0] + part * (high[0] - low[0]);
}

/* Each frequency lies at random in its band, so no two have a common period. */
void draw_components(components *drawn, const spectrum *from, uint64_t seed) {
    double band = 0;
    for (size_t row = 0; row + 1 < from->rows; row++) {
        band += measure_after(from, row) / (double)drawn->count;
    }
    walk at = {.along = from};
    double below = 0;
    for (size_t i = 0; i < drawn->count; i++) {
        double variance;
        drawn->frequency[i] =
            walk_to(&at, band * ((double)i + 1 - next_fraction(&seed)), &variance);
        drawn->phase[i] = 2 * M_PI * next_fraction(&seed);
        walk_to(&at, band * ((double)i + 1), &variance);
        /* A wave of amplitude a has the variance a^2 / 2. */
        drawn->amplitude[i] = sqrt(2 * fmax(variance - below, 0));
        below = variance;
    }
}

/* Steps of the golden ratio through the distribution spread every part of the spectrum evenly. */
void spread_components(components *drawn, double mean, double exponent, uint64_t seed) {
    /* The cumulative distribution of cos^n within a quarter turn of the mean, by the midpoint rule.
     */
    double below[SPREADING_STEPS + 1] = {0};
    for (int step = 0; step < SPREADING_STEPS; step++) {
        below[step + 1] = below[step] + pow(sin(M_PI * (step + 0.5) / SPREADING_STEPS), exponent);
    }

    /* Inverse transform sampling: each wave takes the direction at its place in that distribution.
     */
    const double first = next_fraction(&seed);
    for (size_t i = 0; i < drawn->count; i++) {
        const double wanted =
            fmod(first + (double)i * 0.6180339887498949, 1) * below[SPREADING_STEPS];
        int step = 0;
        while (step + 1 < SPREADING_STEPS && below[step + 1] <= wanted) {
            step++;
        }
        const double steps = step + (wanted - below[step]) / (below[step + 1] - below[step]);
        drawn->direction[i] = mean + (exponent > 0 ? M_PI * (steps / SPREADING_STEPS - 0.5) : 0);
        drawn->north[i] = cos(drawn->direction[i]);
        drawn->east[i] = sin(drawn->direction[i]);
    }
}
