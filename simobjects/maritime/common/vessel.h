/* What the vessels share. A type gives its mass and loads in the level plane, where a vector is
 * surge, sway and yaw. The type's struct starts with a vessel named `vessel`. */
#ifndef MARITIME_VESSEL_H
#define MARITIME_VESSEL_H

#include "seakeeping.h"

#include <fhsim/appearance.h>
#include <fhsim/mechanics/ship.h>
#include <fhsim/mechanics/weather.h>

/* The type's own loads, given the vessel's velocity and the current, both in its axes. Its mass
 * times the rate of that velocity is their sum. */
typedef fh_status vessel_loads(fh_context *context, fh_vec3 velocity, fh_vec3 current,
                               fh_vec3 *load);

typedef struct vessel {
    fh_ship ship;

    /* The type sets these, by `prepare` at the latest. */
    vessel_loads *find_loads;
    /* A bound on the modes of those loads, in 1/s. */
    double (*fastest_rate)(const struct vessel *self, const fh_sea *sea);
    fh_mat3 mass;    /* With the added mass of slow motions. */
    fh_mat3 damping; /* As far as it may be stiff. */
    double size[3];  /* Length, beam and depth, for the view. */
    double current_depth;

    seakeeping seakeeping;
    fh_weather weather;
    fh_appearance look;
    const double *force;
} vessel;

#define VESSEL_FIELDS                                                                              \
    SEAKEEPING_FIELDS(vessel, seakeeping),                                                         \
        FH_WEATHER_FIELDS(vessel, weather, report_vessel_weather), FH_APPEARANCE_FIELDS(vessel),   \
        FH_INPUT(vessel, force, "Force", "N, N, N m",                                              \
                 "An external load in surge, sway and yaw, in the body's axes", .width = 3,        \
                 .default_value = "0"),                                                            \
        FH_SHIP_FIELDS

/* The members of its fh_type, but for `help`, `create` and `prepare`. */
#define VESSEL_TYPE(T, fields)                                                                     \
    FH_TYPE(FH_SIMOBJECT, T, fields), FH_EXTENSIONS(vessel_extensions), FH_BODY_BARE_CALLBACKS

extern const fh_extension vessel_extensions[10];

/* `reads` lists the inputs that the loads need, with "Force". */
fh_status create_vessel(fh_context *context, const char *reads);
fh_status prepare_vessel(fh_context *context);
fh_status report_vessel_weather(fh_context *context);

#endif
