/* Wind, current and slow-drift loads from tables. A load is surge, sway and yaw, in level axes that
 * follow the heading. A table's angle is where the wind, current or wave travels towards, from the
 * bow. */
#ifndef FHSIM_MECHANICS_WEATHER_H
#define FHSIM_MECHANICS_WEATHER_H

#include <fhsim/mechanics/body.h>

/* The given rows are a block for each angle, and in it a row for each period. */
typedef struct fh_load_table {
    fh_matrix given;
    size_t angles, periods;
    bool is_mirrored;
} fh_load_table;

typedef struct fh_weather {
    fh_load_table wind, current, drift;
    double wind_centre[3], current_centre[3];
    const fh_sea *sea;
    double *wind_load, *current_load, *drift_load; /* Outputs. */
    double current_damping;                        /* As the last evaluation left it. */
    /* For each wave, the drift table at its period: a load for each angle. A round body's one load
     * is turned with the wave, to north and east. */
    fh_vec3 *wave_loads;
    double *phasors;
    size_t phasor_room;
} fh_weather;

/* The fields that fill the fh_weather `m`; `report` computes its outputs. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FH_WEATHER_FIELDS(T, m, report)                                                            \
    FH_MATRIX(T, m.wind.given, "WindCoefficients", "rad, m^2, m^2, m^3",                           \
              "The wind load coefficients: rows of angle, X, Y and N, each the load over the "     \
              "wind's dynamic pressure",                                                           \
              .flags = FH_OPTIONAL),                                                               \
        FH_MATRIX(T, m.drift.given, "DriftCoefficients", "rad, s, N/m^2, N/m^2, N/m",              \
                  "The mean wave drift coefficients: rows of angle, period, X, Y and N, each the " \
                  "mean load over the wave amplitude squared",                                     \
                  .flags = FH_OPTIONAL),                                                           \
        FH_VECTOR(T, m.wind_centre, "WindCentre", "m",                                             \
                  "The point of the body at which the wind force acts", .width = 3,                \
                  .default_value = "0", .alias = "WindCenter"),                                    \
        FH_OUTPUT(T, m.wind_load, "WindLoad", "N, N, N m", "The wind load in surge, sway and yaw", \
                  .width = 3, .compute = report, .reads = ""),                                     \
        FH_OUTPUT(T, m.drift_load, "DriftLoad", "N, N, N m",                                       \
                  "The wave drift load from DriftCoefficients, in surge, sway and yaw",            \
                  .width = 3, .compute = report, .reads = "")

/* For a type that has no model of its own for the current's load. */
#define FH_CURRENT_FIELDS(T, m)                                                                    \
    FH_MATRIX(T, m.current.given, "CurrentCoefficients", "rad, m^2, m^2, m^3",                     \
              "The current load coefficients: rows of angle, X, Y and N, each the load over the "  \
              "current's dynamic pressure",                                                        \
              .flags = FH_OPTIONAL),                                                               \
        FH_VECTOR(T, m.current_centre, "CurrentCentre", "m",                                       \
                  "The point of the body at which the current is evaluated and its force acts",    \
                  .width = 3, .default_value = "0", .alias = "CurrentCenter"),                     \
    {                                                                                              \
        .kind = FH_FIELD_OUTPUT, .name = "CurrentLoad", .unit = "N, N, N m",                       \
        .help = "With CurrentCoefficients: the current load in surge, sway and yaw", .width = 3,   \
        .flags = FH_PATTERN                                                                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* For a type's `create`: checks the tables. */
FH_SDK fh_status fh_weather_create(fh_context *context, fh_weather *loads);

/* For a type that is built on <fhsim/mechanics/body.h>: after that, adds those that have tables.
 * Its `report` calls fh_report_body_weather. */
FH_SDK fh_status fh_body_add_weather(fh_context *context, fh_weather *loads);
FH_SDK fh_status fh_report_body_weather(fh_context *context, const fh_weather *loads);

static inline bool fh_has_drift(const fh_weather *loads) {
    return loads->drift.angles > 0;
}

static inline bool fh_has_windage(const fh_weather *loads) {
    return loads->wind.angles > 0;
}

#endif
