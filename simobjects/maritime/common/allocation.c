/* Least squares with bounds, by Newton's method on its three multipliers. Thruster i then runs at
 * the part fh_clamp(column_i . multipliers) of its limit. The answer is unique and continuous in
 * the demand, also where that cannot be met, so an integrator meets no jump. */
#include "thrusters.h"

#include <fhsim/mechanics/algebra.h>

enum { MOST_PASSES = 40, HALVINGS = 50 };

/* What a residual costs is the inverse of this, beside the thrusts. */
static const double softness = 1e-7;

/* A missed moment counts this many times as much as a missed force, so heading is held longest. */
static const double yaw_priority = 3;

/* Loads are measured by what all the thrusters can give together. */
typedef struct problem {
    const thrusters *of;
    fh_mat3 scale;
    fh_vec3 wanted;
} problem;

static double limit_of(const thruster *of) {
    return of->coefficient * of->top_speed * of->top_speed;
}

static problem pose_problem(const thrusters *of, fh_vec3 wanted) {
    double force = 0, moment = 0;
    for (size_t i = 0; i < of->count; i++) {
        force += limit_of(&of->each[i]);
        moment += limit_of(&of->each[i]) * fabs(of->each[i].unit_load.z);
    }
    const fh_mat3 scale = {{1 / force, 0, 0}, {0, 1 / force, 0}, {0, 0, yaw_priority / moment}};
    return (problem){of, scale, fh_apply(scale, wanted)};
}

static fh_vec3 column_of(const problem *posed, size_t index) {
    const thruster *each = &posed->of->each[index];
    return fh_scaled(limit_of(each), fh_apply(posed->scale, each->unit_load));
}

static fh_vec3 shortfall(const problem *posed, fh_vec3 multipliers) {
    fh_vec3 left = fh_minus(posed->wanted, fh_scaled(softness, multipliers));
    for (size_t i = 0; i < posed->of->count; i++) {
        const fh_vec3 column = column_of(posed, i);
        left = fh_minus(left, fh_scaled(fh_clamp_size(fh_dot(column, multipliers), 1), column));
    }
    return left;
}

/* From the thrusters that are not at their limits. */
static fh_mat3 slopes(const problem *posed, fh_vec3 multipliers) {
    fh_mat3 sum = fh_diagonal(softness);
    for (size_t i = 0; i < posed->of->count; i++) {
        const fh_vec3 column = column_of(posed, i);
        sum = fh_mat3_plus(sum, fabs(fh_dot(column, multipliers)) < 1, fh_outer(column, column));
    }
    return sum;
}

/* The shortfall along a step only falls, so halving finds where it ends. */
static double best_part(const problem *posed, fh_vec3 from, fh_vec3 step) {
    double low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        *(fh_dot(shortfall(posed, fh_plus(from, fh_scaled(middle, step))), step) > 0 ? &low
                                                                                     : &high) =
            middle;
    }
    return high;
}

bool can_hold_station(const thrusters *of) {
    const problem posed = pose_problem(of, (fh_vec3){0});
    const fh_mat3 all = slopes(&posed, (fh_vec3){0});
    return fh_trace(fh_inverse(all)) < 1e-2 / softness;
}

fh_vec3 allocate_thrust(const thrusters *of, fh_vec3 wanted, double *thrusts) {
    const problem posed = pose_problem(of, wanted);
    const double enough = 1e-9 * fh_length(posed.wanted);
    fh_vec3 multipliers = {0}, left = posed.wanted;
    for (int pass = 0; pass < MOST_PASSES && fh_length(left) > enough; pass++) {
        const fh_vec3 step = fh_apply(fh_inverse(slopes(&posed, multipliers)), left);
        const bool is_done = fh_length(shortfall(&posed, fh_plus(multipliers, step))) <= enough;
        multipliers = fh_plus(multipliers,
                              fh_scaled(is_done ? 1 : best_part(&posed, multipliers, step), step));
        left = shortfall(&posed, multipliers);
    }
    fh_vec3 load = {0};
    for (size_t i = 0; i < of->count; i++) {
        thrusts[i] =
            limit_of(&of->each[i]) * fh_clamp_size(fh_dot(column_of(&posed, i), multipliers), 1);
        load = fh_plus(load, fh_scaled(thrusts[i], of->each[i].unit_load));
    }
    return load;
}
