/* Between FH_LANES quads in memory and wide vectors, for *.simd.c files. */
#ifndef SDK_NET_TRANSPOSING_H
#define SDK_NET_TRANSPOSING_H

#include "../wide_algebra.h"
#include "quads.h"

FH_INLINE fh_wide3 load_quads(const quad *from) {
    const double *numbers = (const double *)from;
    const fh_wide a = fh_load(numbers), b = fh_load(numbers + FH_LANES);
    const fh_wide c = fh_load(numbers + 2 * FH_LANES), d = fh_load(numbers + 3 * FH_LANES);
    const fh_wide low = fh_evens(a, b), high = fh_evens(c, d);
    return (fh_wide3){fh_evens(low, high), fh_evens(fh_odds(a, b), fh_odds(c, d)),
                      fh_odds(low, high)};
}

FH_INLINE void store_quads(quad *to, fh_wide3 a) {
    double *numbers = (double *)to;
    const fh_wide low = fh_woven_low(a.x, a.z), high = fh_woven_high(a.x, a.z);
    const fh_wide low_y = fh_woven_low(a.y, fh_splat(0)), high_y = fh_woven_high(a.y, fh_splat(0));
    fh_store(numbers, fh_woven_low(low, low_y));
    fh_store(numbers + FH_LANES, fh_woven_high(low, low_y));
    fh_store(numbers + 2 * FH_LANES, fh_woven_low(high, high_y));
    fh_store(numbers + 3 * FH_LANES, fh_woven_high(high, high_y));
}

#endif
