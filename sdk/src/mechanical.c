#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <fhsim/mechanical.h>

#include <math.h>

void fh_axial_matrix(double matrix[9], const double axis[3], double along, double across) {
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            matrix[3 * row + column] = (along - across) * axis[row] * axis[column];
        }
        matrix[4 * row] += across;
    }
}

fh_status fh_accelerate(fh_context *context, const fh_attached *attached, double mass,
                        const double force[3], double acceleration[3]) {
    const double *added = attached->mass;
    double total[3];
    for (size_t c = 0; c < 3; c++) {
        total[c] = attached->force[c] + (force ? force[c] : 0);
    }

    /* Factor the symmetric matrix as L D L'. */
    const double first = mass + added[0];
    const double yx = added[3] / first;
    const double zx = added[6] / first;
    const double second = mass + added[4] - yx * added[3];
    const double zy = (added[7] - zx * added[3]) / second;
    const double third = mass + added[8] - zx * added[6] - zy * zy * second;
    const double least = 1e-14 * (mass + added[0] + added[4] + added[8]);
    if (first <= least || second <= least || third <= least) {
        return fh_fail(context, "it has no mass, and nothing attached to it gives it any; "
                                "give it a Mass above 0, or attach a line");
    }

    total[1] -= yx * total[0];
    total[2] -= zx * total[0] + zy * total[1];
    acceleration[2] = total[2] / third;
    acceleration[1] = total[1] / second - zy * acceleration[2];
    acceleration[0] = total[0] / first - yx * acceleration[1] - zx * acceleration[2];
    return FH_OK;
}

/* Taut lines that balance each other, or hold a floater down, pull with less than its weight in
 * all. A long line that only hangs may pull far harder than that, but is hardly stretched. */
static const double flinging_acceleration = 100; /* m/s^2 */
static const double gross_strain = 0.01;

void fh_check_placement(fh_context *context, const fh_attached *attached, const fh_state *position,
                        size_t width, double mass) {
    bool is_unplaced = !fh_is_set(context, position, 0);
    for (size_t c = 0; c < width; c++) {
        is_unplaced &= position->value[c] == 0;
    }
    const double *force = attached->force;
    const double pull = sqrt(force[0] * force[0] + force[1] * force[1] + force[2] * force[2]);
    const double total = mass + (attached->mass[0] + attached->mass[4] + attached->mass[8]) / 3;
    if (is_unplaced && *attached->strain > gross_strain && pull > flinging_acceleration * total) {
        fh_refuse(context,
                  "[no-position] it was given no position, so it starts at the origin, where its "
                  "lines are "
                  "stretched and pull on it with %.3g kN; give its position in an "
                  "<InitialCondition>, or let <Equilibrium/> place it",
                  pull / 1000);
    }
}

void fh_condense_point(const fh_attached *attached, const fh_state *velocity, fh_resistance own,
                       const fh_implicit_step *step, fh_condensate *into) {
    const double *guess = fh_guess_of(step, velocity);
    for (size_t row = 0; row < 3; row++) {
        into->load[row] = 0;
        for (size_t column = 0; column < 3; column++) {
            const double mass = attached->mass[3 * row + column] + (row == column ? own.mass : 0);
            into->matrix[3 * row + column] = mass;
            into->load[row] += mass * (velocity->rate[column] - guess[column]);
        }
        into->matrix[4 * row] += step->velocity_gain * own.damping;
        into->motions[4 * row] = 1;
    }
    const double carried = attached->mass[0] + attached->mass[4] + attached->mass[8];
    into->carried_fraction = carried / (carried + 3 * own.mass);
    into->matrix[8] +=
        step->velocity_gain * own.heave_damping + step->position_gain * own.heave_stiffness;
}

void fh_expand_point(const fh_state *velocity, const fh_implicit_step *step,
                     const double changes[3]) {
    const double *guess = fh_guess_of(step, velocity);
    for (size_t c = 0; c < 3; c++) {
        velocity->rate[c] = guess[c] + changes[c];
    }
}

/* The eigenvalues of a symmetric matrix, least first, from the roots of its cubic. */
static void eigenvalues(const double m[9], double values[3]) {
    const double mean = (m[0] + m[4] + m[8]) / 3;
    const double x = m[0] - mean;
    const double y = m[4] - mean;
    const double z = m[8] - mean;
    const double spread =
        sqrt((x * x + y * y + z * z) / 6 + (m[1] * m[1] + m[2] * m[2] + m[5] * m[5]) / 3);
    const double determinant =
        x * y * z + 2 * m[1] * m[2] * m[5] - x * m[5] * m[5] - y * m[2] * m[2] - z * m[1] * m[1];
    const double cube = 2 * spread * spread * spread;
    const double angle = acos(cube > 0 ? fmax(-1, fmin(1, determinant / cube)) : 1) / 3;
    values[0] = mean + 2 * spread * cos(angle + acos(-0.5));
    values[2] = mean + 2 * spread * cos(angle);
    values[1] = 3 * mean - values[0] - values[2];
}

/* The most that the matrix gives in one direction, should its elements all turn that way. */
static double aligned(const double matrix[9]) {
    double values[3];
    eigenvalues(matrix, values);
    return fmax(values[0], 0) + fmax(values[1], 0) + fmax(values[2], 0);
}

fh_mode fh_body_mode(const fh_attached *attached, double mass, double damping, double stiffness) {
    double masses[3];
    eigenvalues(attached->mass, masses);
    const double least = mass + masses[0];
    if (!(least > 0)) {
        return (fh_mode){0}; /* fh_accelerate reports it. */
    }
    return (fh_mode){.stiffness = (stiffness + 2 * aligned(attached->stiffness)) / least,
                     .damping = (damping + 2 * aligned(attached->damping)) / least};
}
