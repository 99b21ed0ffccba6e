/* One wide type over all instruction sets, for *.simd.c files. It needs GCC or Clang. */
#ifndef FHSIM_WIDE_H
#define FHSIM_WIDE_H

#include <fhsim/simd.h>

#include <math.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define FH_LANES 8
#elif defined(__AVX2__)
#define FH_LANES 4
#else
#define FH_LANES 2
#endif

/* The arithmetic operators work lane by lane, and take a double on either side. */
typedef double fh_wide __attribute__((vector_size(FH_LANES * sizeof(double))));

static inline fh_wide fh_load(const double *from) {
    fh_wide value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void fh_store(double *to, fh_wide value) {
    memcpy(to, &value, sizeof value);
}

/* What a comparison of two fh_wide gives: in each lane, all bits or none. */
typedef __typeof__(fh_load(NULL) > 0) fh_mask;

static inline fh_wide fh_splat(double value) {
    const fh_wide zero = {0};
    return value - zero;
}

/* 0, 1, 2, ... */
static inline fh_wide fh_lane_numbers(void) {
    static const double numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return fh_load(numbers);
}

/* `value` where the mask is set, and zero elsewhere. */
static inline fh_wide fh_where(fh_mask mask, fh_wide value) {
    return (fh_wide)(mask & (fh_mask)value);
}

static inline fh_wide fh_choose(fh_mask mask, fh_wide set, fh_wide clear) {
    return (fh_wide)((mask & (fh_mask)set) | (~mask & (fh_mask)clear));
}

/* Whether the mask is set in any lane. */
static inline bool fh_any(fh_mask mask) {
#if FH_LANES == 8
    return _mm512_movepi64_mask((__m512i)mask) != 0;
#elif FH_LANES == 4
    return _mm256_movemask_pd((__m256d)mask) != 0;
#else
    return (mask[0] | mask[1]) != 0;
#endif
}

static inline fh_wide fh_abs(fh_wide value) {
    return (fh_wide)(~(fh_mask)fh_splat(-0.0) & (fh_mask)value);
}

/* `b`, if either is NaN. */
static inline fh_wide fh_max(fh_wide a, fh_wide b) {
#if FH_LANES == 8
    return _mm512_max_pd(a, b);
#elif FH_LANES == 4
    return _mm256_max_pd(a, b);
#elif defined(__SSE2__)
    return _mm_max_pd(a, b);
#else
    return fh_choose(a > b, a, b);
#endif
}

/* `b`, if either is NaN. */
static inline fh_wide fh_min(fh_wide a, fh_wide b) {
#if FH_LANES == 8
    return _mm512_min_pd(a, b);
#elif FH_LANES == 4
    return _mm256_min_pd(a, b);
#elif defined(__SSE2__)
    return _mm_min_pd(a, b);
#else
    return fh_choose(a < b, a, b);
#endif
}

/* The largest of the lanes, and their sum. */
static inline double fh_largest(fh_wide value) {
#if FH_LANES == 8
    return _mm512_reduce_max_pd(value);
#else
    double largest = value[0];
    for (int lane = 1; lane < FH_LANES; lane++) {
        largest = value[lane] > largest ? value[lane] : largest;
    }
    return largest;
#endif
}

static inline double fh_total(fh_wide value) {
#if FH_LANES == 8
    return _mm512_reduce_add_pd(value);
#elif FH_LANES == 4
    return (value[0] + value[2]) + (value[1] + value[3]);
#else
    return value[0] + value[1];
#endif
}

static inline fh_wide fh_sqrt(fh_wide value) {
#if FH_LANES == 8
    return _mm512_sqrt_pd(value);
#elif FH_LANES == 4
    return _mm256_sqrt_pd(value);
#elif defined(__SSE2__)
    return _mm_sqrt_pd(value);
#else
    const fh_wide root = {sqrt(value[0]), sqrt(value[1])};
    return root;
#endif
}

/* 1 / sqrt(value), to two units in the last place, for finite values above zero. */
static inline fh_wide fh_inverse_sqrt(fh_wide value) {
#if FH_LANES == 8
    /* The estimate has 14 bits, and four terms of the series for (1 - error)^(-1/2) the rest. */
    const fh_wide estimate = _mm512_rsqrt14_pd(value);
    const fh_wide error = 1 - value * estimate * estimate;
    return estimate + estimate * error * (0.5 + error * (0.375 + error * 0.3125));
#else
    return fh_sqrt(value) * (1 / value); /* The two run side by side. */
#endif
}

/* With `low` and `high` as one run of numbers, these give the lanes one before `high`'s and one
 * after `low`'s. An unaligned load would too, but it stalls on numbers that were just stored. */
static inline fh_wide fh_lanes_before(fh_wide low, fh_wide high) {
#if FH_LANES == 8
    return (fh_wide)_mm512_alignr_epi64((__m512i)high, (__m512i)low, 7);
#elif FH_LANES == 4
    return _mm256_shuffle_pd(_mm256_permute2f128_pd(low, high, 0x21), high, 5);
#else
    const fh_wide between = {low[1], high[0]};
    return between;
#endif
}

static inline fh_wide fh_lanes_after(fh_wide low, fh_wide high) {
#if FH_LANES == 8
    return (fh_wide)_mm512_alignr_epi64((__m512i)high, (__m512i)low, 1);
#elif FH_LANES == 4
    return _mm256_shuffle_pd(low, _mm256_permute2f128_pd(low, high, 0x21), 5);
#else
    return fh_lanes_before(low, high);
#endif
}

#endif
