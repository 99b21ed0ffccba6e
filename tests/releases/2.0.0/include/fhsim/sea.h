/* The sea: a service that one object provides and any may ask. z is down, from the still surface.
 *
 *     FH_USES(buoy, sea, FH_SEA, "The water that it floats in"),
 *     const fh_sea *sea = fh_sea_or_still(self->sea);
 *
 * The provider fills in its table in `create`, and the numbers in it then stay as they are.
 * Queries change nothing, and any thread may make them. A query sums every wave at every point; an
 * object with many points asks through <fhsim/sea_track.h> instead. */
#ifndef FHSIM_SEA_H
#define FHSIM_SEA_H

#include <fhsim/context.h>

#define FH_SEA "fh.sea/1"

/* What differs from place to place or in time. Whatever does not can be read from the table, with
 * no query. */
typedef enum fh_sea_variation {
    FH_FLOW_VARIES = 1 << 0, /* The current does, with depth or behind nets. */
    FH_DEPTH_VARIES = 1 << 1,
    FH_HAS_WAVES = 1 << 2
} fh_sea_variation;

typedef enum fh_sea_part {
    FH_WHOLE_SEA,
    FH_CALM_SEA,   /* The current, the mean wind and the seabed. */
    FH_WAVES_ALONE /* What waves and gusts add to that. It leaves `depth` alone. */
} fh_sea_part;

typedef struct fh_wake fh_wake; /* See <fhsim/wake.h>. */

/* Many points, as one array of `count` numbers for each component. The asker owns the arrays, and
 * leaves null the answers that it does not want; of a vector it wants all three or none.
 *
 * A point in the air gets the water's motion at the surface below it, so that nothing jumps: weigh
 * a load by how much is wet. While fh_run.balancing there are no waves or gusts. */
typedef struct fh_sea_query {
    size_t size;
    size_t count;
    const double *position[3];
    double *velocity[3];     /* Of the water. */
    double *depth;           /* Of the seabed. */
    double *elevation;       /* Of the surface, upwards: a point is wet where z + elevation > 0. */
    double *acceleration[3]; /* As seen when drifting with the current. */
    double *pressure;        /* What the waves add to density * gravity * z. */
    double *wind[3];         /* The air's velocity at the point's height. */
    fh_sea_part part;
    double ahead; /* Seconds after the time of the evaluation in hand. */
    /* An error of 1e-5 of the waves' motion will do, and it need not be smooth. That is faster. */
    bool may_be_rough;
    const fh_wake *own_wake; /* One that the current is not to be slowed by; or null. */
    bool ignores_wakes;      /* Nor by any other. */
} fh_sea_query;

/* The waves, by rising frequency. Wave i lifts the surface by amplitude cos(angle), where
 * angle = number (x cos direction + y sin direction) - frequency t + phase.
 *
 * The frequency is that at a fixed point, and the number allows for the current. The water moves
 * with the intrinsic frequency, sqrt(gravity number tanh(number depth)); a query gives that motion.
 */
typedef struct fh_waves {
    size_t count;            /* The arrays are padded with zeros to FH_PADDING. */
    const double *amplitude; /* Once the ramp is over. */
    const double *frequency; /* rad/s */
    const double *number;    /* rad/m */
    const double *direction; /* Towards; from north. */
    const double *phase;
} fh_waves;

typedef struct fh_sea fh_sea;
struct fh_sea {
    size_t size;
    const void *self; /* The provider's own. */
    /* A failure, or a retry off the edge of the seabed's grid, is logged in the asker's name. */
    fh_status (*query)(const fh_sea *sea, fh_context *asker, const fh_sea_query *query);
    uint32_t varies; /* fh_sea_variation bits. */
    double water_density;
    double gravity;
    double current[3];       /* If it varies, the strongest. */
    double depth;            /* If it varies, the least. INFINITY for no seabed. */
    double seabed_stiffness; /* Pa/m: the pressure for each metre sunk in. */
    double seabed_damping;   /* Pa s/m */
    double air_density;
    double wind[3]; /* The mean, 10 m above the sea. */

    /* The rest is zero without FH_HAS_WAVES. */
    double crest;         /* A height that the surface hardly ever passes. */
    double wave_speed;    /* The same for the speed that waves give the water. */
    double sample_period; /* How often a track sums the waves; 0 for in every evaluation. */
    fh_waves waves;
    /* Each wave's amplitude times the cosine and the sine of its angle at (north, east), with the
     * ramp. The two arrays are padded to FH_PADDING. */
    void (*phasors)(const fh_sea *sea, fh_context *asker, const double place[2], double ahead,
                    double *cosines, double *sines);
};

/* An extension, by which an object says that it is moved by waves or reports them. The provider
 * warns of waves that no object feels. */
#define FH_FEELS_WAVES "fh.feels_waves/1"
typedef struct fh_feels_waves {
    size_t size;
    bool (*feels)(fh_context *context); /* From its parameters alone. Null means always. */
} fh_feels_waves;

/* The same for the wind, with the same table. */
#define FH_FEELS_WIND "fh.feels_wind/1"

/* `sea`, or for null the default: still, bottomless sea water. A provider starts from a copy of the
 * default, whose query answers with the `current`, `wind` and `depth` of the table that it gets. */
FH_SDK const fh_sea *fh_sea_or_still(const fh_sea *sea);

/* Fills `calm` as the same sea without its waves and gusts, and gives it. It refers to `sea`. */
FH_SDK const fh_sea *fh_without_waves(const fh_sea *sea, fh_sea *calm);

/* The current and the seabed's depth at one point, without waves. */
FH_SDK fh_status fh_sea_at(const fh_sea *sea, fh_context *asker, const double position[3],
                           double velocity[3], double *depth);

/* Everything at one point. */
typedef struct fh_sea_point {
    double velocity[3];
    double acceleration[3];
    double wind[3];
    double elevation;
    double pressure;
    double depth;
} fh_sea_point;

FH_SDK fh_status fh_sea_point_at(const fh_sea *sea, fh_context *asker, const double position[3],
                                 fh_sea_point *answer);

/* Entries for a type's array of extensions. */
/* clang-format off */
#define FH_FEELS_WAVES_EXTENSION(feels) \
    {FH_FEELS_WAVES, &(const fh_feels_waves){sizeof(fh_feels_waves), feels}}
#define FH_FEELS_WIND_EXTENSION(feels) \
    {FH_FEELS_WIND, &(const fh_feels_waves){sizeof(fh_feels_waves), feels}}
/* clang-format on */

#endif
