/* A rigid body's motion, and its equation as the loads are gathered. The body's axes are forward,
 * starboard and down, and the world's are north, east and down. */
#ifndef FHSIM_MECHANICS_MOTION_H
#define FHSIM_MECHANICS_MOTION_H

#include <fhsim/mechanics/algebra.h>

#ifdef __cplusplus
#pragma GCC system_header /* Compound literals are an extension there. */
#endif

typedef struct fh_motion {
    fh_vec3 position, velocity; /* Of its origin, in the world's axes. */
    fh_mat3 rotation;         /* fh_apply turns its axes into the world's, and fh_row_times back. */
    fh_vec3 angular_velocity; /* In its own axes. */
} fh_motion;

static inline double fh_heading_of(const fh_motion *body) {
    return atan2(body->rotation.y.x, body->rotation.x.x);
}

/* Roll and pitch, and 0. */
static inline fh_vec3 fh_tilt_of(const fh_motion *body) {
    const fh_vec3 down = body->rotation.z;
    return (fh_vec3){atan2(down.y, down.z), atan2(-down.x, sqrt(down.y * down.y + down.z * down.z)),
                     0};
}

/* The moment, in the body's axes, that does the work of these on its roll, pitch and yaw. The
 * angles fail with the bow straight up, so the moment stops growing 6 degrees from there. */
static inline fh_vec3 fh_moment_on_angles(const fh_motion *body, fh_vec3 on) {
    const fh_vec3 down = body->rotation.z;
    const double inverse = 1 / sqrt(fmax(down.y * down.y + down.z * down.z, 0.01));
    const double turning = (on.z - down.x * on.x) * inverse;
    return (fh_vec3){on.x, inverse * (down.y * turning + down.z * on.y),
                     inverse * (down.z * turning - down.y * on.y)};
}

/* In the world's axes, for the point that lies at `arm` in the body's. */
static inline fh_vec3 fh_position_at(const fh_motion *of, fh_vec3 arm) {
    return fh_plus(of->position, fh_apply(of->rotation, arm));
}

static inline fh_vec3 fh_velocity_at(const fh_motion *of, fh_vec3 arm) {
    return fh_plus(of->velocity, fh_apply(of->rotation, fh_cross(of->angular_velocity, arm)));
}

/* A matrix in the world's axes, as the body's axes see it. */
static inline fh_mat3 fh_in_body_axes(const fh_motion *of, fh_mat3 matrix) {
    return fh_product(fh_transposed(of->rotation), fh_product(matrix, of->rotation));
}

static inline fh_mat6 fh_mat6_in_body_axes(const fh_motion *of, const fh_mat6 *matrix) {
    return (fh_mat6){fh_in_body_axes(of, matrix->linear), fh_in_body_axes(of, matrix->upper),
                     fh_in_body_axes(of, matrix->lower), fh_in_body_axes(of, matrix->angular)};
}

/* Adds to a 6 x 6 matrix about the origin a mass, damping or stiffness of the point at `arm`. */
static inline void fh_add_at_point(fh_mat6 *to, fh_vec3 arm, fh_mat3 matrix) {
    const fh_mat3 lever = fh_skew(arm), back = fh_transposed(lever);
    const fh_mat3 lower = fh_product(lever, matrix);
    const fh_mat6 more = {matrix, fh_product(matrix, back), lower, fh_product(lower, back)};
    fh_mat6_add(to, 1, &more);
}

/* The same for a 6 x 6 matrix about that point. */
static inline void fh_add_at_frame(fh_mat6 *to, fh_vec3 arm, const fh_mat6 *matrix) {
    const fh_mat3 lever = fh_skew(arm);
    const fh_mat3 turned = fh_product(matrix->lower, fh_transposed(lever));
    const fh_mat6 more = {fh_diagonal(0), matrix->upper, matrix->lower,
                          fh_mat3_plus(fh_mat3_plus(matrix->angular, 1, turned), 1,
                                       fh_product(lever, matrix->upper))};
    fh_add_at_point(to, arm, matrix->linear);
    fh_mat6_add(to, 1, &more);
}

/* Axes that ride on a body at a point, and need not turn as it does. */
typedef struct fh_axes {
    fh_mat3 rotation; /* fh_apply turns the body's axes into these. */
    fh_vec3 arm;
} fh_axes;

/* A body's acceleration in them, without the centripetal one. */
static inline fh_vec6 fh_acceleration_in_axes(const fh_axes *axes, fh_vec6 of_body) {
    return (fh_vec6){
        fh_apply(axes->rotation, fh_plus(of_body.linear, fh_cross(of_body.angular, axes->arm))),
        fh_apply(axes->rotation, of_body.angular)};
}

/* A load in them, as one in the body's axes about its origin. */
static inline fh_vec6 fh_load_from_axes(const fh_axes *axes, fh_vec6 load) {
    const fh_vec3 force = fh_row_times(load.linear, axes->rotation);
    return (fh_vec6){
        force, fh_plus(fh_row_times(load.angular, axes->rotation), fh_cross(axes->arm, force))};
}

/* The same for a mass, a damping or a stiffness. */
static inline void fh_add_matrix_from_axes(const fh_axes *axes, const fh_mat6 *matrix,
                                           fh_mat6 *to) {
    const fh_motion within = {{0, 0, 0}, {0, 0, 0}, axes->rotation, {0, 0, 0}};
    const fh_mat6 turned = fh_mat6_in_body_axes(&within, matrix);
    if (fh_dot(axes->arm, axes->arm) == 0) {
        fh_mat6_add(to, 1, &turned);
    } else {
        fh_add_at_frame(to, axes->arm, &turned);
    }
}

/* A bound on the acceleration of the point at `arm` for each newton on it, given the inverse of the
 * body's mass matrix. */
static inline double fh_compliance_at(const fh_mat6 *inverse_mass, fh_vec3 arm) {
    const fh_mat3 lever = fh_skew(arm);
    const fh_mat3 linear =
        fh_mat3_plus(inverse_mass->linear, 1, fh_product(inverse_mass->upper, lever));
    const fh_mat3 angular =
        fh_mat3_plus(inverse_mass->lower, 1, fh_product(inverse_mass->angular, lever));
    return fh_mat3_bound(fh_mat3_plus(linear, -1, fh_product(lever, angular)));
}

/* mass (the origin's acceleration, the angular acceleration) = load, in the body's axes. */
typedef struct fh_dynamics {
    fh_mat6 mass;
    fh_vec6 load;
} fh_dynamics;

static inline void fh_add_force(fh_dynamics *to, fh_vec3 arm, fh_vec3 force) {
    to->load = fh_vec6_plus(to->load, 1, (fh_vec6){force, fh_cross(arm, force)});
}

/* A symmetric mass at `arm`, and the centripetal force that keeps it turning with the body. */
static inline void fh_add_mass(fh_dynamics *to, fh_vec3 arm, fh_mat3 mass,
                               fh_vec3 angular_velocity) {
    fh_add_at_point(&to->mass, arm, mass);
    fh_add_force(to, arm,
                 fh_apply(mass, fh_cross(angular_velocity, fh_cross(arm, angular_velocity))));
}

#endif
