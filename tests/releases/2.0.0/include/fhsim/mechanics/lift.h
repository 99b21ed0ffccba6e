/* A lifting surface, such as a fin, a rudder or a trawl door. docs/models/lift-and-thrust.md gives
 * its equations. Its lift and drag are quasi-steady, and come from a table against the angle of
 * attack, which a flat plate's coefficients continue round the whole circle. */
#ifndef FHSIM_MECHANICS_LIFT_H
#define FHSIM_MECHANICS_LIFT_H

#include <fhsim/declare.h>
#include <fhsim/mechanics/algebra.h>

/* A table of coefficients. */
typedef struct fh_polar {
    fh_matrix table;  /* Rows of the angle of attack, CL and CD, by rising angle. */
    const char *file; /* In place of `table`, which fh_read_polar then fills. */
    bool is_mirrored; /* From fh_read_polar: the table starts at 0 without lift. */
} fh_polar;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a member's name. */
#define FH_POLAR_FIELDS(T, m)                                                                      \
    FH_MATRIX(T, m.table, "Coefficients", "rad, 1, 1",                                             \
              "The lift and drag coefficients: rows of the angle of attack, CL and CD, by "        \
              "increasing angle",                                                                  \
              .width_from = "n x 3", .flags = FH_OPTIONAL),                                        \
        FH_INPUT_FILE(T, m.file, "CoefficientFile",                                                \
                      "In place of Coefficients: a file with the columns angle of attack, CL and " \
                      "CD. Its angles are in degrees unless its header says otherwise",            \
                      .flags = FH_OPTIONAL)
/* NOLINTEND(bugprone-macro-parentheses) */

/* For `create`: reads the file, if there is one, and checks the table, which may be empty. `name`
 * is the table's parameter, for messages. */
FH_SDK fh_status fh_read_polar(fh_context *context, fh_polar *polar, const char *name);

typedef struct fh_foil_coefficients {
    double lift, drag;
} fh_foil_coefficients;

/* For an angle of attack from -pi to pi. An empty table gives the flat plate's. */
FH_SDK fh_foil_coefficients fh_polar_at(const fh_polar *polar, double angle);

typedef struct fh_foil {
    const fh_polar *polar;
    double area;
    fh_vec3 forward; /* The unit vector along its chord, towards the leading edge. */
    fh_vec3 normal;  /* The unit vector across it, to which a positive angle of attack lifts. */
} fh_foil;

typedef struct fh_foil_load {
    double angle;      /* Of attack. */
    double lift, drag; /* Across the flow and along it, in N. */
    fh_vec3 force;
    /* Against the foil's velocity: the part of the force's partial derivatives that resists, which
     * is symmetric and never negative, as implicit steps want it. */
    fh_mat3 damping;
} fh_foil_load;

/* `flow` is the fluid's velocity past the foil, in the same axes as its vectors. */
FH_SDK fh_foil_load fh_load_on_foil(const fh_foil *foil, double density, fh_vec3 flow);

/* A bound on that damping in any direction, while the fluid passes at this speed. */
FH_SDK double fh_foil_damping_bound(const fh_foil *foil, double density, double speed);

/* The added mass of a flat rectangle that moves along its normal. */
FH_SDK double fh_plate_added_mass(double density, double length, double width);

/* The force on that mass, over the mass and along the `normal`, besides that of the plate's own
 * acceleration. The mass resists any change of the flow along the normal, also that from turning,
 * as in Theodorsen's theory. Without that term a plate that circles would gain energy. */
static inline double fh_plate_inflow_rate(fh_vec3 normal, fh_vec3 angular_velocity, fh_vec3 flow,
                                          fh_vec3 water_acceleration) {
    return fh_dot(normal, water_acceleration) + fh_dot(fh_cross(angular_velocity, normal), flow);
}

/* The submerged fraction of something of this height whose middle is `below` the surface. It has no
 * kinks. */
static inline double fh_submerged_fraction(double below, double height) {
    const double draught = fh_clamp(0.5 + below / height, 0, 1);
    return draught * draught * (3 - 2 * draught);
}

#endif
