/* Potential flow as a load on any body of <fhsim/mechanics/body.h>: hydrostatics, radiation, and
 * wave loads of the first and second order. docs/models/hydrodynamics.md gives its equations.
 *
 *     typedef struct ship { fh_body body; fh_hydrodynamics flow; double volume; } ship;
 *
 *     static const fh_field fields[] = {FH_BODY_FIELDS, FH_HYDRODYNAMICS_FIELDS(ship, flow), ...};
 *
 *     // In `create`, after fh_body_create:
 *     const fh_displacement at_rest = {.volume = self->volume};
 *     FH_TRY(fh_body_add_hydrodynamics(context, &self->flow, &at_rest));
 *
 * If the type sets fh_body.ignores_waves, the first-order loads are left out. */
#ifndef FHSIM_MECHANICS_HYDRODYNAMICS_H
#define FHSIM_MECHANICS_HYDRODYNAMICS_H

#include <fhsim/mechanics/body.h>

typedef struct fh_hydrodynamics {
    /* The kernel fills these, by FH_HYDRODYNAMICS_FIELDS. */
    const char *files;
    size_t body_number;
    double origin[3], position[3], heading;
    double scale, wamit_length;
    bool stiffness_has_weight, is_round, has_drift_damping;
    int second_order, loads_at;
    double slow_period;

    struct fh_hydro_load *load; /* The SDK's own. */
} fh_hydrodynamics;

/* What the files do not say of the hull at rest. */
typedef struct fh_displacement {
    double volume;
    /* The centre of buoyancy, in the body's axes. Null takes it from the files' stiffness. */
    const double *centre;
    /* The type has a heave stiffness of its own, so files without hydrostatics are accepted. */
    bool has_own_stiffness;
} fh_displacement;

/* Reads and fits the files, and adds the load. Without the attribute Hydrodynamics it only checks
 * that none of the others is given. */
FH_SDK fh_status fh_body_add_hydrodynamics(fh_context *context, fh_hydrodynamics *flow,
                                           const fh_displacement *at_rest);

static inline bool fh_has_hydrodynamics(const fh_hydrodynamics *flow) {
    return flow->files != NULL;
}

/* After that: fails if the files have drift loads, and the type's DriftCoefficients are given too.
 */
FH_SDK fh_status fh_check_drift_counts_once(fh_context *context, const fh_hydrodynamics *flow);

/* After that too: the added mass of very slow motions, about the body's origin. */
FH_SDK fh_mat6 fh_low_frequency_added_mass(const fh_hydrodynamics *flow, double water_density);

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a member name. */
#define FH_HYDRODYNAMICS_PORT(port_kind, title, units, words, count)                               \
    {                                                                                              \
        .kind = FH_FIELD_##port_kind, .name = title, .unit = units,                                \
        .help = "With Hydrodynamics: " words, count, .flags = FH_PATTERN                           \
    }

#define FH_HYDRODYNAMICS_FIELDS(T, m)                                                              \
    FH_TEXT(T, m.files, "Hydrodynamics",                                                           \
            "The hydrodynamic coefficients from a panel method: WAMIT's files without their "      \
            "extension, or Capytaine's .nc file",                                                  \
            .flags = FH_OPTIONAL),                                                                 \
        FH_COUNT(T, m.body_number, "HydrodynamicsBody",                                            \
                 "The number of this body in the hydrodynamic files; bodies of one set of files "  \
                 "are coupled",                                                                    \
                 .default_value = "1", .range = ">= 1"),                                           \
        FH_VECTOR(                                                                                 \
            T, m.origin, "HydrodynamicsOrigin", "m",                                               \
            "The point that the moments in the hydrodynamic files are about, in the body's axes",  \
            .width = 3, .default_value = "0"),                                                     \
        FH_VECTOR(T, m.position, "HydrodynamicsPosition", "m",                                     \
                  "Where the body's origin lay in the panel method's run: north, east and down "   \
                  "from its global origin in the surface",                                         \
                  .width = 3, .default_value = "0"),                                               \
        FH_REAL(T, m.heading, "HydrodynamicsHeading", "rad",                                       \
                "The body's yaw in the panel method's run, if the files' loads are in the body's " \
                "own axes",                                                                        \
                .default_value = "0"),                                                             \
        FH_REAL(T, m.scale, "HydrodynamicsScale", "",                                              \
                "The body's size over its size in the hydrodynamic files, which are scaled by "    \
                "Froude's law",                                                                    \
                .default_value = "1", .range = ">= 1e-6, <= 1e6"),                                 \
        FH_REAL(T, m.wamit_length, "WamitLength", "m",                                             \
                "The reference length ULEN of WAMIT's files", .default_value = "1",                \
                .range = ">= 1e-6, <= 1e6"),                                                       \
        FH_SWITCH(T, m.stiffness_has_weight, "StiffnessHasWeight",                                 \
                  "Whether the hydrostatic stiffness in the files includes the terms of the "      \
                  "body's weight; required for WAMIT's files, and true for Capytaine's",           \
                  .flags = FH_OPTIONAL),                                                           \
        FH_CHOICE(T, m.second_order, "SecondOrder",                                                \
                  "The model of the second-order, slowly varying wave loads; by default the best " \
                  "that the hydrodynamic files allow",                                             \
                  .choices = "None|Newman|QTF", .flags = FH_OPTIONAL),                             \
        FH_SWITCH(T, m.has_drift_damping, "WaveDriftDamping",                                      \
                  "Whether the wave drift load changes with the body's velocity and the current; " \
                  "by default it does, unless WaveLoadsAt is Rest",                                \
                  .flags = FH_OPTIONAL),                                                           \
        FH_SWITCH(T, m.is_round, "RoundBody",                                                      \
                  "Whether the body is axisymmetric, so that wave loads which the files lack for " \
                  "a heading are the nearest heading's, turned with the waves",                    \
                  .default_value = "false"),                                                       \
        FH_CHOICE(T, m.loads_at, "WaveLoadsAt",                                                    \
                  "Where the wave loads are evaluated. Slow: at the low-frequency position and "   \
                  "heading. Rest: where the body lay in the panel method's run",                   \
                  .choices = "Slow|Rest", .default_value = "Slow"),                                \
        FH_REAL(T, m.slow_period, "SlowPeriod", "s",                                               \
                "The period above which a motion counts as low-frequency; by default six mean "    \
                "wave periods",                                                                    \
                .range = ">= 1e-3", .flags = FH_OPTIONAL),                                         \
        FH_HYDRODYNAMICS_PORT(OUTPUT, "WaveLoad", "N, N, N, N m, N m, N m",                        \
                              "the first-order wave force and moment, in north, east and down",    \
                              .width = 6),                                                         \
        FH_HYDRODYNAMICS_PORT(OUTPUT, "SecondOrderLoad", "N, N, N, N m, N m, N m",                 \
                              "the second-order wave force and moment, in north, east and down",   \
                              .width = 6),                                                         \
        FH_HYDRODYNAMICS_PORT(                                                                     \
            STATE, "Memory", "",                                                                   \
            "the states of the radiation memory, and of the filter for the low-frequency motions", \
            .width_from = "by the fit")
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
