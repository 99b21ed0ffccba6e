/* A rigid body with six degrees of freedom, which sums loads. docs/models/bodies.md gives its
 * equations. It brings its weight and inertia, attachment points, contact with the seabed, implicit
 * steps and statics, so a type only adds the loads that are its own:
 *
 *     typedef struct fish { fh_body body; double lift; } fish;
 *
 *     static fh_status create(fh_context *context) {
 *         FH_TRY(fh_body_create(context));
 *         FH_TRY(fh_body_add_feet(context, NULL, 0));
 *         return fh_body_add_load(context, &fin, context->self);
 *     }
 *     static const fh_field fields[] = {FH_BODY_FIELDS, FH_REAL(fish, lift, "Lift", ...)};
 *     static const fh_extension extensions[] = {FH_BODY_EXTENSIONS};
 *     static const fh_type type = {FH_TYPE(FH_SIMOBJECT, fish, fields), FH_EXTENSIONS(extensions),
 *                                  .create = create, FH_BODY_CALLBACKS};
 *
 * The type's struct must start with the fh_body. To load a body of another type, such as
 * Body/Rigid, write an object of its own with the end of <fhsim/mechanics/frame.h>.
 *
 * The quaternion is a position state with its rate as the velocity, so that integrators treat
 * turning as they do moving. Its length has no effect, and a slow spring holds it at 1. */
#ifndef FHSIM_MECHANICS_BODY_H
#define FHSIM_MECHANICS_BODY_H

#include <fhsim/mechanics/contact.h>
#include <fhsim/mechanics/frame.h>
#include <fhsim/mechanics/touch.h>
#include <fhsim/plugin.h>
#include <fhsim/sea_track.h>

/* What a load asks of its body. The arrays are the load's, and stay until it is next prepared. */
typedef struct fh_load_needs {
    size_t point_count;
    const fh_vec3 *points; /* In the body's axes: where it wants to know the water. */
    size_t extra_count;    /* Numbers that follow the waves and are costly; see find_extras. */
    double displaced;      /* The most water that it displaces, in kg. */
    fh_mode fastest;       /* A bound on the modes of its memory, for explicit steps. */
} fh_load_needs;

/* What a load is told. */
typedef struct fh_surroundings {
    const fh_motion *body;
    const fh_sea *sea;
    /* At the load's points: the position, velocity, acceleration, elevation and pressure. */
    fh_sea_query water;
    const double *extras;
    /* For `resist`: if above 0, it should give the most that it may come to in any attitude and at
     * any depth, while the water passes at this speed. Explicit steps are bounded by that. */
    double bounding_speed;
} fh_surroundings;

/* The water's motion at one of the load's points, in the world's axes. */
static inline fh_vec3 fh_water_velocity(const fh_surroundings *around, size_t point) {
    double *const *runs = around->water.velocity;
    const fh_vec3 velocity = {runs[0][point], runs[1][point], runs[2][point]};
    return velocity;
}

static inline fh_vec3 fh_water_acceleration(const fh_surroundings *around, size_t point) {
    double *const *runs = around->water.acceleration;
    const fh_vec3 acceleration = {runs[0][point], runs[1][point], runs[2][point]};
    return acceleration;
}

/* One kind of load. It needs `add` or `review`. All but `prepare`, `review` and `initialize` are
 * pure. They work in the body's axes about its origin. */
typedef struct fh_body_load {
    size_t size;
    fh_status (*prepare)(fh_context *context, void *self, const fh_sea *sea, fh_load_needs *needs);
    /* Adds its force and moment, and its added mass. */
    fh_status (*add)(fh_context *context, void *self, const fh_surroundings *around,
                     fh_dynamics *to);
    /* Adds how it resists a velocity and a displacement. An estimate will do, and only what is
     * stiff matters: the rest is stepped explicitly. It follows `add`, except when it is to give a
     * bound. */
    void (*resist)(const void *self, const fh_surroundings *around, fh_mat6 *damping,
                   fh_mat6 *stiffness);
    /* Its extras `ahead` seconds from now. They are interpolated as <fhsim/sea_track.h> says. */
    void (*find_extras)(fh_context *context, void *self, const fh_motion *body, double ahead,
                        double *extras);
    /* It may warn or refuse: once as <fhsim/ext/review.h> says, and then each time that the body's
     * extras are found anew. */
    void (*review)(fh_context *context, void *self, const fh_motion *body, bool is_start);

    /* The rest is for a load with fh_body_add_memory. This sets its first values, if not all are 0.
     */
    void (*initialize)(fh_context *context, void *self, const fh_motion *body);
    /* Writes its rates, after `add` and once the body's acceleration is known. */
    void (*follow)(void *self, fh_vec6 acceleration);
    /* These two step it implicitly, as <fhsim/ext/condensed.h> says. The first adds how its force
     * will differ from that of `add`: by `load`, less `mass` times the acceleration's change from
     * that of `follow`. The second is given that change, perhaps several times, and writes the
     * rates. */
    void (*condense)(void *self, const fh_implicit_step *step, fh_dynamics *to);
    void (*expand)(void *self, const fh_implicit_step *step, fh_vec6 change);
} fh_body_load;

typedef struct fh_body {
    /* The kernel fills these, by FH_BODY_FIELDS. */
    double mass;
    fh_matrix given_inertia;
    double centre_of_mass[3];
    double friction;
    double initial_angles[3], initial_angular_velocity[3];
    const double *force, *torque, *body_force, *body_torque;
    double *angles, *angular_velocity, *world_angular_velocity;
    fh_state position, velocity, attitude, attitude_rate;
    const fh_sea *sea;

    /* A type may set this before `prepare`: its loads' points feel the current alone. */
    bool ignores_waves;

    /* From fh_body_create on. */
    fh_mat3 inertia;  /* About the centre of mass. */
    fh_mat6 dry_mass; /* About the origin. */
    fh_attachments points;
    struct fh_body_work *work; /* The SDK's own. */
} fh_body;

/* For `create`, first. */
FH_SDK fh_status fh_body_create(fh_context *context);

/* After it, any number of times. `load` and `self` must live as long as the object. */
FH_SDK fh_status fh_body_add_load(fh_context *context, const fh_body_load *load, void *self);

/* After it, up to four times: a load's own state of `width` numbers, such as the memory of the
 * waves that the body has made. It must be stable, and zero in any steady motion. Its errors show
 * in the body's motion, so it is not followed for its own sake, and Equilibrium leaves it at zero.
 */
FH_SDK fh_status fh_body_add_memory(fh_context *context, const char *name, size_t width,
                                    fh_state *state);

/* After it, once: the points by which the body stands on the seabed, unless the user gave Foot
 * attributes. With none, it gets four round its centre of mass. */
FH_SDK fh_status fh_body_add_feet(fh_context *context, const fh_vec3 *arms, size_t count);

/* Four feet round a point, about as far apart as the body is wide. */
FH_SDK void fh_body_feet_around(const fh_body *body, fh_vec3 centre, double most_spread,
                                fh_vec3 arms[4]);

FH_SDK fh_motion fh_body_motion(const fh_body *body);

/* The `self` of the first load of this kind, for an output of its own; or null. */
FH_SDK void *fh_body_load_of(const fh_context *context, const fh_body_load *kind);

/* A load's extras at the present time, for an output of its own. Null after a logged failure. */
FH_SDK const double *fh_body_extras(fh_context *context, const void *load_self);

/* Reads a parameter that is a diagonal of `size` numbers, or a whole matrix, into the upper left of
 * `square`. An absent one is zero. A `symmetric` one may be so to a few digits only. */
FH_SDK fh_status fh_read_square_matrix(fh_context *context, const char *name,
                                       const fh_matrix *given, size_t size, bool symmetric,
                                       fh_mat6 *square);

/* What the macros below name. A type with a `prepare` or `start` of its own calls these from it. */
FH_SDK fh_status fh_body_prepare(fh_context *context);
FH_SDK fh_status fh_body_initialize(fh_context *context);
FH_SDK fh_status fh_body_start(fh_context *context);
FH_SDK fh_status fh_body_report_attitude(fh_context *context);
FH_SDK const fh_time_events fh_body_time_events;
FH_SDK const fh_memory fh_body_memory;
FH_SDK const fh_review fh_body_review;
FH_SDK const fh_modes fh_body_modes;
FH_SDK const fh_condensed fh_body_condensed;
FH_SDK const fh_structure fh_body_structure;
FH_SDK const fh_relaxation fh_body_relaxation;
FH_SDK const fh_feels_waves fh_body_feels_waves;
FH_SDK const fh_solid fh_body_solid;

#define FH_BODY_MASS_FIELDS                                                                        \
    FH_REAL(fh_body, mass, "Mass", "kg", "The body's mass in air", .range = "> 0"),                \
        FH_MATRIX(fh_body, given_inertia, "Inertia", "kg m^2",                                     \
                  "The body's moments of inertia about its centre of mass",                        \
                  .width_from = "3, or 3 x 3"),                                                    \
        FH_VECTOR(fh_body, centre_of_mass, "CentreOfMass", "m",                                    \
                  "The centre of mass in the body's axes: forward, starboard and down",            \
                  .width = 3, .default_value = "0", .alias = "CenterOfMass")

#define FH_BODY_INPUT(member, title, units, words)                                                 \
    FH_INPUT(fh_body, member, title, units, words, .width = 3, .default_value = "0")
#define FH_BODY_OUTPUT(member, title, units, words)                                                \
    FH_OUTPUT(fh_body, member, title, units, words, .width = 3,                                    \
              .compute = fh_body_report_attitude, .reads = "")

#define FH_BODY_MOTION_FIELDS                                                                      \
    FH_ATTACHMENT_FIELDS,                                                                          \
        {.kind = FH_FIELD_VECTOR,                                                                  \
         .name = "Foot.name",                                                                      \
         .unit = "m",                                                                              \
         .width = 3,                                                                               \
         .help = "A point in the body's axes by which it stands on the seabed, in place of its "   \
                 "own contact points; there may be any number",                                    \
         .flags = FH_PATTERN | FH_OPTIONAL},                                                       \
        FH_FRICTION_FIELD(fh_body, friction),                                                      \
        FH_VECTOR(fh_body, initial_angles, "InitialAngles", "rad",                                 \
                  "The body's initial roll, pitch and yaw, unless Quaternion is set", .width = 3,  \
                  .default_value = "0"),                                                           \
        FH_VECTOR(fh_body, initial_angular_velocity, "InitialOmega", "rad/s",                      \
                  "The body's initial angular velocity, unless QuaternionRate is set", .width = 3, \
                  .default_value = "0"),                                                           \
        FH_BODY_INPUT(force, "Force", "N",                                                         \
                      "An external force at the body's origin: north, east and down"),             \
        FH_BODY_INPUT(torque, "Torque", "N m",                                                     \
                      "An external moment on the body, about north, east and down"),               \
        FH_BODY_INPUT(body_force, "BodyForce", "N",                                                \
                      "An external force at the body's origin, in the body's axes"),               \
        FH_BODY_INPUT(body_torque, "BodyTorque", "N m",                                            \
                      "An external moment on the body, in the body's axes"),                       \
        FH_BODY_OUTPUT(angles, "Angles", "rad", "The body's roll, pitch and yaw"),                 \
        FH_BODY_OUTPUT(angular_velocity, "Omega", "rad/s",                                         \
                       "The body's angular velocity, in its own axes"),                            \
        FH_BODY_OUTPUT(world_angular_velocity, "OmegaNED", "rad/s",                                \
                       "The body's angular velocity about north, east and down"),                  \
        FH_STATE(fh_body, position, "Pos", "m",                                                    \
                 "The position of the body's origin: north, east and down", .width = 3,            \
                 .flags = FH_ALSO_OUTPUT),                                                         \
        FH_STATE(fh_body, velocity, "Vel", "m/s",                                                  \
                 "The velocity of the body's origin: north, east and down", .width = 3,            \
                 .flags = FH_ALSO_OUTPUT, .rate_of = "Pos"),                                       \
        FH_STATE(fh_body, attitude, "Quaternion", "",                                              \
                 "The body's attitude as a quaternion w, x, y, z, which turns its axes into "      \
                 "north, east and down",                                                           \
                 .width = 4, .default_value = "1, 0, 0, 0", .flags = FH_ALSO_OUTPUT),              \
        FH_STATE(fh_body, attitude_rate, "QuaternionRate", "1/s",                                  \
                 "The time derivative of the attitude quaternion", .width = 4,                     \
                 .rate_of = "Quaternion"),                                                         \
        FH_USES(fh_body, sea, FH_SEA,                                                              \
                "The environment that gives the water, the seabed and the wind")

#define FH_BODY_FIELDS FH_BODY_MASS_FIELDS, FH_BODY_MOTION_FIELDS

/* clang-format off */
#define FH_BODY_SOLVING_EXTENSIONS \
    {FH_TIME_EVENTS, &fh_body_time_events}, {FH_MEMORY, &fh_body_memory}, {FH_MODES, &fh_body_modes}, \
    {FH_CONDENSED, &fh_body_condensed}, {FH_STRUCTURE, &fh_body_structure}, \
    {FH_REVIEW, &fh_body_review}, {FH_FEELS_WAVES, &fh_body_feels_waves}
#define FH_BODY_EXTENSIONS FH_BODY_SOLVING_EXTENSIONS, \
    {FH_MIGRATION, &fh_contact_migration}, {FH_RELAXATION, &fh_body_relaxation}, \
    {FH_SOLID, &fh_body_solid}
/* clang-format on */

/* All but `create` and `prepare`, and then with `prepare`. */
#define FH_BODY_BARE_CALLBACKS                                                                     \
    .start = fh_body_start, .derivatives_reads = "Motion", .initialize = fh_body_initialize,       \
    .initialize_reads = ""
#define FH_BODY_CALLBACKS .prepare = fh_body_prepare, FH_BODY_BARE_CALLBACKS

#endif
