/* A cross-section's wet part depends only on u, its depth over its reach. Along the cylinder u is
 * linear, so the integrals over the cross-sections that the surface cuts have closed forms. */
#include "wet_cylinder.h"

#include <fhsim/mechanics/algebra.h>

#include <math.h>

wet_part wet_disc(double depth, double reach) {
    if (fabs(depth) >= reach) {
        return (wet_part){.length = depth > 0};
    }
    const double u = depth / reach;
    const double c = sqrt(1 - u * u);
    return (wet_part){.length = 0.5 + (asin(u) + u * c) / M_PI,
                      .across = 2 * c * c * c / (3 * M_PI)};
}

/* The integrals over u of wet_disc's length, of u times that, and of its moment. */
static wet_part integrals(double u) {
    const double c = sqrt(1 - u * u), angle = asin(u);
    return (wet_part){u / 2 + (u * angle + c - c * c * c / 3) / M_PI,
                      u * u / 4 + ((4 * u * u - 1) * angle + u * c * (1 + 2 * u * u)) / (8 * M_PI),
                      (u * c * (5 - 2 * u * u) + 3 * angle) / (12 * M_PI)};
}

/* The mean of wet_disc from u = low to high, with `along` about the middle and over the span. */
static wet_part mean_between(double low, double high) {
    const double span = high - low, middle = (low + high) / 2;
    if (span < 1e-3) {
        wet_part mean = wet_disc(middle, 1);
        mean.along = span * sqrt(1 - middle * middle) / (6 * M_PI);
        return mean;
    }
    const wet_part from = integrals(low), to = integrals(high);
    const double length = (to.length - from.length) / span;
    return (wet_part){length, ((to.along - from.along) / span - middle * length) / span,
                      (to.across - from.across) / span};
}

/* Going down the axis from its middle, it is dry up to `first`, cut up to `last`, and then wet. */
static inline void find_cut(double depth, double reach, double fall, double half, double *first,
                            double *last) {
    *first = fall > 0 ? fh_clamp_size((-reach - depth) / fall, half) : -half;
    *last = fall > 0 ? fh_clamp_size((reach - depth) / fall, half) : half;
}

wet_part wet_cylinder(double depth, double reach, double dip, double length) {
    const double half = length / 2, fall = fabs(dip);
    if (fabs(depth) >= reach + fall * half) {
        return (wet_part){.length = depth > 0 ? length : 0};
    }

    double first, last;
    find_cut(depth, reach, fall, half, &first, &last);
    const double cut = last - first;
    wet_part wet = {.length = half - last, .along = (half * half - last * last) / 2};
    if (cut > 0) {
        const wet_part mean = mean_between(fh_clamp_size((depth + fall * first) / reach, 1),
                                           fh_clamp_size((depth + fall * last) / reach, 1));
        wet.length += cut * mean.length;
        wet.along += cut * (cut * mean.along + (first + last) / 2 * mean.length);
        wet.across = cut * mean.across;
    }
    wet.along *= copysign(1, dip);
    return wet;
}

/* A cross-section that is wet up to a part x of its diameter has a part f(x) of its added mass,
 * where f' = A / (1 + 19 x) + B x + C x^2. For Ca = 1 the slamming coefficient is f' pi / 2. So A
 * gives the 5.15 that Campbell and Weynberg (1980) measured at first contact, and the first term
 * falls off as their fit does. B and C make f a half at x = 1/2, as potential flow has it, and 1 at
 * x = 1. */
static const double ENTRY_A = 5.15 * 2 / M_PI, ENTRY_B = 0.541914287813, ENTRY_C = 0.636320670907;

static entrained entry_at(double x) {
    return (entrained){ENTRY_A * log1p(19 * x) / 19 + x * x * (ENTRY_B / 2 + ENTRY_C * x / 3),
                       ENTRY_A / (1 + 19 * x) + x * (ENTRY_B + ENTRY_C * x)};
}

/* The integral of f from 0 to x. */
static double entry_integral(double x) {
    return ENTRY_A * ((1 + 19 * x) * log1p(19 * x) - 19 * x) / (19 * 19) +
           x * x * x * (ENTRY_B / 6 + ENTRY_C * x / 12);
}

entrained entrained_by_cylinder(double depth, double reach, double dip, double length) {
    const double half = length / 2, fall = fabs(dip);
    if (fabs(depth) >= reach + fall * half) {
        return (entrained){.length = depth > 0 ? length : 0};
    }
    double first, last;
    find_cut(depth, reach, fall, half, &first, &last);
    const double cut = last - first;
    if (!(cut > 0)) {
        return (entrained){half - last, 1 / fall};
    }
    const double low = fh_clamp(0.5 + (depth + fall * first) / (2 * reach), 0, 1);
    const double high = fh_clamp(0.5 + (depth + fall * last) / (2 * reach), 0, 1);
    entrained mean = entry_at((low + high) / 2);
    if (high - low > 1e-5) {
        mean = (entrained){(entry_integral(high) - entry_integral(low)) / (high - low),
                           (entry_at(high).length - entry_at(low).length) / (high - low)};
    }
    return (entrained){half - last + cut * mean.length, cut * mean.growth / (2 * reach)};
}

entrained entrained_by_disc(double depth, double reach) {
    const double u = fh_clamp_size(depth / reach, 1);
    return (entrained){wet_disc(depth, reach).length, 2 * sqrt(1 - u * u) / (M_PI * reach)};
}
