/* Vectors, quaternions, and 3 x 3 and 6 x 6 matrices. All but the last are passed by value. */
#ifndef FHSIM_MECHANICS_ALGEBRA_H
#define FHSIM_MECHANICS_ALGEBRA_H

#include <math.h>
#include <stdbool.h>

#ifdef __cplusplus
#pragma GCC system_header /* Compound literals are an extension there. */
#endif

/* Unlike fmin and fmax it lets a NaN through, so that the run fails where it would have. */
static inline double fh_clamp(double value, double lowest, double highest) {
    if (value < lowest) {
        return lowest;
    }
    return value > highest ? highest : value;
}

static inline double fh_clamp_size(double value, double limit) {
    return fh_clamp(value, -limit, limit);
}

typedef struct fh_vec3 {
    double x, y, z;
} fh_vec3;

/* A 3 x 3 matrix, as its three rows. */
typedef struct fh_mat3 {
    fh_vec3 x, y, z;
} fh_mat3;

static inline fh_vec3 fh_vec3_from(const double values[3]) {
    return (fh_vec3){values[0], values[1], values[2]};
}

static inline void fh_vec3_to(double values[3], fh_vec3 a) {
    values[0] = a.x;
    values[1] = a.y;
    values[2] = a.z;
}

static inline fh_vec3 fh_plus(fh_vec3 a, fh_vec3 b) {
    return (fh_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline fh_vec3 fh_minus(fh_vec3 a, fh_vec3 b) {
    return (fh_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline fh_vec3 fh_scaled(double factor, fh_vec3 a) {
    return (fh_vec3){factor * a.x, factor * a.y, factor * a.z};
}

static inline double fh_dot(fh_vec3 a, fh_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double fh_length(fh_vec3 a) {
    return sqrt(fh_dot(a, a));
}

/* The unit vector along `a`, or zero if `a` has no length. */
static inline fh_vec3 fh_direction(fh_vec3 a) {
    return fh_scaled(1 / sqrt(fh_dot(a, a) + 1e-300), a);
}

static inline fh_mat3 fh_diagonal(double value) {
    return (fh_mat3){{value, 0, 0}, {0, value, 0}, {0, 0, value}};
}

static inline fh_mat3 fh_outer(fh_vec3 a, fh_vec3 b) {
    return (fh_mat3){fh_scaled(a.x, b), fh_scaled(a.y, b), fh_scaled(a.z, b)};
}

/* a + factor b */
static inline fh_mat3 fh_mat3_plus(fh_mat3 a, double factor, fh_mat3 b) {
    return (fh_mat3){fh_plus(a.x, fh_scaled(factor, b.x)), fh_plus(a.y, fh_scaled(factor, b.y)),
                     fh_plus(a.z, fh_scaled(factor, b.z))};
}

static inline fh_vec3 fh_apply(fh_mat3 a, fh_vec3 b) {
    return (fh_vec3){fh_dot(a.x, b), fh_dot(a.y, b), fh_dot(a.z, b)};
}

/* The row vector times the matrix, which is the transposed matrix times the vector. */
static inline fh_vec3 fh_row_times(fh_vec3 row, fh_mat3 a) {
    return fh_plus(fh_plus(fh_scaled(row.x, a.x), fh_scaled(row.y, a.y)), fh_scaled(row.z, a.z));
}

static inline fh_mat3 fh_product(fh_mat3 a, fh_mat3 b) {
    return (fh_mat3){fh_row_times(a.x, b), fh_row_times(a.y, b), fh_row_times(a.z, b)};
}

/* By elimination without pivoting, for matrices that are positive definite or nearly so. */
static inline fh_mat3 fh_inverse(fh_mat3 a) {
    const double first = 1 / a.x.x;
    const double yx = a.y.x * first;
    const double zx = a.z.x * first;
    const fh_vec3 y = fh_minus(a.y, fh_scaled(yx, a.x));
    const fh_vec3 z = fh_minus(a.z, fh_scaled(zx, a.x));
    const double second = 1 / y.y;
    const double zy = z.y * second;
    fh_mat3 result;
    result.z = fh_scaled(1 / (z.z - zy * y.z), (fh_vec3){zy * yx - zx, -zy, 1});
    result.y = fh_scaled(second, fh_minus((fh_vec3){-yx, 1, 0}, fh_scaled(y.z, result.z)));
    result.x = fh_scaled(first, fh_minus((fh_vec3){1, 0, 0}, fh_plus(fh_scaled(a.x.y, result.y),
                                                                     fh_scaled(a.x.z, result.z))));
    return result;
}

static inline fh_vec3 fh_cross(fh_vec3 a, fh_vec3 b) {
    return (fh_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline fh_mat3 fh_mat3_from(const double values[9]) {
    return (fh_mat3){fh_vec3_from(values), fh_vec3_from(values + 3), fh_vec3_from(values + 6)};
}

static inline void fh_mat3_to(double values[9], fh_mat3 a) {
    fh_vec3_to(values, a.x);
    fh_vec3_to(values + 3, a.y);
    fh_vec3_to(values + 6, a.z);
}

static inline fh_mat3 fh_mat3_scaled(double factor, fh_mat3 a) {
    return (fh_mat3){fh_scaled(factor, a.x), fh_scaled(factor, a.y), fh_scaled(factor, a.z)};
}

static inline fh_mat3 fh_transposed(fh_mat3 a) {
    return (fh_mat3){{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
}

/* The matrix of fh_cross(a, ...). */
static inline fh_mat3 fh_skew(fh_vec3 a) {
    return (fh_mat3){{0, -a.z, a.y}, {a.z, 0, -a.x}, {-a.y, a.x, 0}};
}

static inline double fh_trace(fh_mat3 a) {
    return a.x.x + a.y.y + a.z.z;
}

/* A bound on its eigenvalues: the largest sum of sizes in a row. */
static inline double fh_mat3_bound(fh_mat3 a) {
    return fmax(
        fabs(a.x.x) + fabs(a.x.y) + fabs(a.x.z),
        fmax(fabs(a.y.x) + fabs(a.y.y) + fabs(a.y.z), fabs(a.z.x) + fabs(a.z.y) + fabs(a.z.z)));
}

/* Sylvester's test, on the matrix's symmetric part. */
static inline bool fh_is_positive_definite(fh_mat3 a) {
    a = fh_mat3_plus(a, 1, fh_transposed(a));
    return a.x.x > 0 && fh_cross(a.x, a.y).z > 0 && fh_dot(fh_cross(a.x, a.y), a.z) > 0;
}

typedef struct fh_quat {
    double w;
    fh_vec3 v;
} fh_quat;

static inline fh_quat fh_quat_from(const double values[4]) {
    return (fh_quat){values[0], fh_vec3_from(values + 1)};
}

static inline void fh_quat_to(double values[4], fh_quat a) {
    values[0] = a.w;
    fh_vec3_to(values + 1, a.v);
}

static inline fh_quat fh_quat_product(fh_quat a, fh_quat b) {
    return (fh_quat){
        a.w * b.w - fh_dot(a.v, b.v),
        fh_plus(fh_plus(fh_scaled(a.w, b.v), fh_scaled(b.w, a.v)), fh_cross(a.v, b.v))};
}

static inline fh_quat fh_quat_conjugate(fh_quat a) {
    return (fh_quat){a.w, fh_scaled(-1, a.v)};
}

static inline double fh_quat_length(fh_quat a) {
    return sqrt(a.w * a.w + fh_dot(a.v, a.v));
}

static inline fh_quat fh_quat_scaled(double factor, fh_quat a) {
    return (fh_quat){factor * a.w, fh_scaled(factor, a.v)};
}

/* Of a unit quaternion. fh_apply with it turns a body's axes into the world's, and fh_row_times
 * back.
 */
static inline fh_mat3 fh_rotation_of(fh_quat a) {
    return fh_mat3_plus(
        fh_mat3_plus(fh_diagonal(a.w * a.w - fh_dot(a.v, a.v)), 2, fh_outer(a.v, a.v)), 2 * a.w,
        fh_skew(a.v));
}

static inline fh_mat3 fh_rotation_about_z(double angle) {
    const double cosine = cos(angle), sine = sin(angle);
    return (fh_mat3){{cosine, -sine, 0}, {sine, cosine, 0}, {0, 0, 1}};
}

/* A force and its moment about the origin, or a velocity and an angular velocity. */
typedef struct fh_vec6 {
    fh_vec3 linear, angular;
} fh_vec6;

/* A 6 x 6 matrix: [linear, upper; lower, angular]. */
typedef struct fh_mat6 {
    fh_mat3 linear, upper, lower, angular;
} fh_mat6;

static inline fh_vec6 fh_vec6_from(const double values[6]) {
    return (fh_vec6){fh_vec3_from(values), fh_vec3_from(values + 3)};
}

static inline void fh_vec6_to(double values[6], fh_vec6 a) {
    fh_vec3_to(values, a.linear);
    fh_vec3_to(values + 3, a.angular);
}

/* The 36 numbers go row after row. */
static inline fh_mat6 fh_mat6_from(const double values[36]) {
    const double *below = values + 18;
    return (fh_mat6){
        {fh_vec3_from(values), fh_vec3_from(values + 6), fh_vec3_from(values + 12)},
        {fh_vec3_from(values + 3), fh_vec3_from(values + 9), fh_vec3_from(values + 15)},
        {fh_vec3_from(below), fh_vec3_from(below + 6), fh_vec3_from(below + 12)},
        {fh_vec3_from(below + 3), fh_vec3_from(below + 9), fh_vec3_from(below + 15)}};
}

static inline void fh_mat6_to(double values[36], const fh_mat6 *a) {
    const fh_vec6 rows[6] = {{a->linear.x, a->upper.x},  {a->linear.y, a->upper.y},
                             {a->linear.z, a->upper.z},  {a->lower.x, a->angular.x},
                             {a->lower.y, a->angular.y}, {a->lower.z, a->angular.z}};
    for (int row = 0; row < 6; row++) {
        fh_vec6_to(values + 6 * row, rows[row]);
    }
}

/* a + factor b */
static inline fh_vec6 fh_vec6_plus(fh_vec6 a, double factor, fh_vec6 b) {
    return (fh_vec6){fh_plus(a.linear, fh_scaled(factor, b.linear)),
                     fh_plus(a.angular, fh_scaled(factor, b.angular))};
}

static inline fh_vec6 fh_mat6_apply(const fh_mat6 *a, fh_vec6 b) {
    return (fh_vec6){fh_plus(fh_apply(a->linear, b.linear), fh_apply(a->upper, b.angular)),
                     fh_plus(fh_apply(a->lower, b.linear), fh_apply(a->angular, b.angular))};
}

static inline void fh_mat6_add(fh_mat6 *to, double factor, const fh_mat6 *more) {
    to->linear = fh_mat3_plus(to->linear, factor, more->linear);
    to->upper = fh_mat3_plus(to->upper, factor, more->upper);
    to->lower = fh_mat3_plus(to->lower, factor, more->lower);
    to->angular = fh_mat3_plus(to->angular, factor, more->angular);
}

/* The Schur complement: what is left of the angular block once the translations are eliminated. */
static inline fh_mat3 fh_angular_complement(const fh_mat6 *a, fh_mat3 inverse_linear) {
    return fh_mat3_plus(a->angular, -1, fh_product(a->lower, fh_product(inverse_linear, a->upper)));
}

/* For a positive definite matrix. */
static inline fh_vec6 fh_mat6_solve(const fh_mat6 *a, fh_vec6 b) {
    const fh_mat3 yielding = fh_inverse(a->linear);
    const fh_vec3 angular =
        fh_apply(fh_inverse(fh_angular_complement(a, yielding)),
                 fh_minus(b.angular, fh_apply(a->lower, fh_apply(yielding, b.linear))));
    return (fh_vec6){fh_apply(yielding, fh_minus(b.linear, fh_apply(a->upper, angular))), angular};
}

static inline fh_mat6 fh_mat6_inverse(const fh_mat6 *a) {
    const fh_mat3 yielding = fh_inverse(a->linear);
    const fh_mat3 angular = fh_inverse(fh_angular_complement(a, yielding));
    const fh_mat3 lower =
        fh_product(angular, fh_mat3_plus(fh_diagonal(0), -1, fh_product(a->lower, yielding)));
    const fh_mat3 passed = fh_mat3_plus(fh_diagonal(0), -1, fh_product(yielding, a->upper));
    return (fh_mat6){fh_mat3_plus(yielding, 1, fh_product(passed, lower)),
                     fh_product(passed, angular), lower, angular};
}

#endif
