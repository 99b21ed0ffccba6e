/* Three-vectors and symmetric matrices for FH_LANES points at a time, for *.simd.c files. In memory
 * each component is a run of its own, `stride` numbers after the one before. */
#ifndef SDK_MECHANICS_WIDE_ALGEBRA_H
#define SDK_MECHANICS_WIDE_ALGEBRA_H

#include <fhsim/wide.h>

/* A wide value that is passed to a function goes through memory, unless the call is inlined. */
#define FH_INLINE static inline __attribute__((always_inline))

/* With `low` and `high` as one run of numbers: those at its even places, and at its odd places. */
static inline fh_wide fh_evens(fh_wide low, fh_wide high) {
#if FH_LANES == 8
    return __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
#elif FH_LANES == 4
    return __builtin_shufflevector(low, high, 0, 2, 4, 6);
#else
    return __builtin_shufflevector(low, high, 0, 2);
#endif
}

static inline fh_wide fh_odds(fh_wide low, fh_wide high) {
#if FH_LANES == 8
    return __builtin_shufflevector(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
#elif FH_LANES == 4
    return __builtin_shufflevector(low, high, 1, 3, 5, 7);
#else
    return __builtin_shufflevector(low, high, 1, 3);
#endif
}

/* The inverse: the two halves of the run in which `evens` and `odds` take turns. */
static inline fh_wide fh_woven_low(fh_wide evens, fh_wide odds) {
#if FH_LANES == 8
    return __builtin_shufflevector(evens, odds, 0, 8, 1, 9, 2, 10, 3, 11);
#elif FH_LANES == 4
    return __builtin_shufflevector(evens, odds, 0, 4, 1, 5);
#else
    return __builtin_shufflevector(evens, odds, 0, 2);
#endif
}

static inline fh_wide fh_woven_high(fh_wide evens, fh_wide odds) {
#if FH_LANES == 8
    return __builtin_shufflevector(evens, odds, 4, 12, 5, 13, 6, 14, 7, 15);
#elif FH_LANES == 4
    return __builtin_shufflevector(evens, odds, 2, 6, 3, 7);
#else
    return __builtin_shufflevector(evens, odds, 1, 3);
#endif
}

typedef struct fh_wide3 {
    fh_wide x, y, z;
} fh_wide3;

FH_INLINE fh_wide3 fh_load3(const double *from, size_t stride) {
    return (fh_wide3){fh_load(from), fh_load(from + stride), fh_load(from + 2 * stride)};
}

FH_INLINE void fh_store3(double *to, size_t stride, fh_wide3 a) {
    fh_store(to, a.x);
    fh_store(to + stride, a.y);
    fh_store(to + 2 * stride, a.z);
}

FH_INLINE fh_wide3 fh_splat3(const double from[3]) {
    return (fh_wide3){fh_splat(from[0]), fh_splat(from[1]), fh_splat(from[2])};
}

FH_INLINE fh_wide3 fh_zero3(void) {
    return (fh_wide3){fh_splat(0), fh_splat(0), fh_splat(0)};
}

FH_INLINE fh_wide3 fh_plus3(fh_wide3 a, fh_wide3 b) {
    return (fh_wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

FH_INLINE fh_wide3 fh_minus3(fh_wide3 a, fh_wide3 b) {
    return (fh_wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

FH_INLINE fh_wide3 fh_scaled3(fh_wide factor, fh_wide3 a) {
    return (fh_wide3){factor * a.x, factor * a.y, factor * a.z};
}

/* a + factor b */
FH_INLINE fh_wide3 fh_plus_scaled3(fh_wide3 a, fh_wide factor, fh_wide3 b) {
    return (fh_wide3){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

FH_INLINE fh_wide fh_dot3(fh_wide3 a, fh_wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The squared length plus `least`, which keeps a zero vector from dividing by zero. */
FH_INLINE fh_wide fh_square3(fh_wide3 a, fh_wide least) {
    return least + a.x * a.x + a.y * a.y + a.z * a.z;
}

/* The part of `a` that is normal to the unit vector `axis`. */
FH_INLINE fh_wide3 fh_across3(fh_wide3 a, fh_wide3 axis) {
    return fh_plus_scaled3(a, -fh_dot3(a, axis), axis);
}

FH_INLINE fh_wide3 fh_where3(fh_mask mask, fh_wide3 a) {
    return (fh_wide3){fh_where(mask, a.x), fh_where(mask, a.y), fh_where(mask, a.z)};
}

FH_INLINE fh_wide3 fh_choose3(fh_mask mask, fh_wide3 set, fh_wide3 clear) {
    return (fh_wide3){fh_choose(mask, set.x, clear.x), fh_choose(mask, set.y, clear.y),
                      fh_choose(mask, set.z, clear.z)};
}

/* As fh_lanes_before and fh_lanes_after. */
FH_INLINE fh_wide3 fh_before3(fh_wide3 low, fh_wide3 high) {
    return (fh_wide3){fh_lanes_before(low.x, high.x), fh_lanes_before(low.y, high.y),
                      fh_lanes_before(low.z, high.z)};
}

FH_INLINE fh_wide3 fh_after3(fh_wide3 low, fh_wide3 high) {
    return (fh_wide3){fh_lanes_after(low.x, high.x), fh_lanes_after(low.y, high.y),
                      fh_lanes_after(low.z, high.z)};
}

typedef struct fh_wide_symmetric {
    fh_wide xx, yx, yy, zx, zy, zz;
} fh_wide_symmetric;

/* `matrix` plus `factor` times the identity. */
FH_INLINE fh_wide_symmetric fh_plus_identity(fh_wide_symmetric matrix, fh_wide factor) {
    matrix.xx += factor;
    matrix.yy += factor;
    matrix.zz += factor;
    return matrix;
}

/* `matrix` plus `factor` times the outer product of `a` with itself. */
FH_INLINE fh_wide_symmetric fh_plus_outer(fh_wide_symmetric matrix, fh_wide factor, fh_wide3 a) {
    const fh_wide3 b = fh_scaled3(factor, a);
    return (fh_wide_symmetric){matrix.xx + b.x * a.x, matrix.yx + b.y * a.x, matrix.yy + b.y * a.y,
                               matrix.zx + b.z * a.x, matrix.zy + b.z * a.y, matrix.zz + b.z * a.z};
}

#endif
