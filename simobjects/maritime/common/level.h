/* Between a body's six degrees of freedom and the level ones: surge, sway and yaw. */
#ifndef MARITIME_LEVEL_H
#define MARITIME_LEVEL_H

#include <fhsim/mechanics/motion.h>

static inline fh_vec3 level_part(fh_vec6 of) {
    return (fh_vec3){of.linear.x, of.linear.y, of.angular.z};
}

static inline fh_vec6 whole_vector(fh_vec3 of) {
    return (fh_vec6){{of.x, of.y, 0}, {0, 0, of.z}};
}

static inline fh_mat3 level_matrix(const fh_mat6 *of) {
    return (fh_mat3){level_part((fh_vec6){of->linear.x, of->upper.x}),
                     level_part((fh_vec6){of->linear.y, of->upper.y}),
                     level_part((fh_vec6){of->lower.z, of->angular.z})};
}

static inline fh_mat6 whole_matrix(fh_mat3 of) {
    return (fh_mat6){.linear = {{of.x.x, of.x.y, 0}, {of.y.x, of.y.y, 0}, {0, 0, 0}},
                     .upper = {.x.z = of.x.z, .y.z = of.y.z},
                     .lower.z = {of.z.x, of.z.y, 0},
                     .angular.z.z = of.z.z};
}

/* The acceleration that a steady surge, sway and yaw rate have, as the axes turn. */
static inline fh_vec3 turning_acceleration(fh_vec3 velocity) {
    return (fh_vec3){-velocity.z * velocity.y, velocity.z * velocity.x, 0};
}

#endif
