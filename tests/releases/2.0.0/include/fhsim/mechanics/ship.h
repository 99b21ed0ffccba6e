/* A body of <fhsim/mechanics/body.h> that has a ship's states in place of a quaternion: Pose, which
 * is north, east and heading, and Vel, which is surge, sway and yaw rate. It is held level in the
 * surface, or also has the states Heave, Roll and Pitch. It takes the same loads as any body, and
 * has no feet.
 *
 *     typedef struct ferry { fh_ship ship; ... } ferry;
 *
 *     create:   fh_ship_create(context, is_level, "Rudder"), and then fh_body_add_load
 *     prepare:  set the body's mass, centre_of_mass, inertia and dry_mass; then fh_body_prepare
 *
 *     static const fh_field fields[] = {FH_SHIP_FIELDS, ...};
 *     static const fh_extension extensions[] = {FH_SHIP_EXTENSIONS};
 *     static const fh_type type = {..., FH_BODY_BARE_CALLBACKS};
 *
 * An implicit step must move a body's position together with its velocity, and Vel is not the rate
 * of Pose. So the hidden state PoseRate is, and it is the one that loads see. Vel gives it its
 * first value, and from then on follows it. */
#ifndef FHSIM_MECHANICS_SHIP_H
#define FHSIM_MECHANICS_SHIP_H

#include <fhsim/mechanics/body.h>

typedef struct fh_ship {
    fh_body body;
    fh_state pose, pose_rate, velocity;
    fh_state upright[3], upright_rates[3]; /* Heave, roll and pitch, unless it is level. */
    double beam;                           /* The type sets this, as the scale of its moves. */
} fh_ship;

/* For `create`, first. `reads` lists the inputs that its loads need, and has at least one. */
FH_SDK fh_status fh_ship_create(fh_context *context, bool is_level, const char *reads);

/* Surge, sway and yaw rate over the ground, in level axes that follow the heading. */
FH_SDK fh_vec3 fh_ship_velocity(const fh_ship *ship);

/* For a type whose states in release 1.0.0 were Pose and Vel. */
FH_SDK const fh_migration fh_ship_migration;

#define FH_SHIP_STATE(title, units, words)                                                         \
    {                                                                                              \
        .kind = FH_FIELD_STATE, .name = (title), .unit = (units), .help = (words),                 \
        .flags = FH_PATTERN | FH_ALSO_OUTPUT                                                       \
    }

#define FH_SHIP_FIELDS                                                                             \
    FH_ATTACHMENT_FIELDS,                                                                          \
        FH_STATE(fh_ship, pose, "Pose", "m, m, rad",                                               \
                 "The vessel's position north and east, and its heading", .width = 3,              \
                 .flags = FH_ALSO_OUTPUT),                                                         \
        FH_STATE(fh_ship, velocity, "Vel", "m/s, m/s, rad/s",                                      \
                 "The vessel's surge and sway velocities over ground, and its yaw rate",           \
                 .width = 3, .flags = FH_ALSO_OUTPUT),                                             \
        FH_STATE(fh_ship, pose_rate, "PoseRate", "m/s, m/s, rad/s",                                \
                 "The vessel's velocity north and east, and the rate of its heading", .width = 3,  \
                 .flags = FH_HIDDEN, .rate_of = "Pose"),                                           \
        FH_SHIP_STATE(                                                                             \
            "Heave", "m",                                                                          \
            "The heave of the vessel's origin, positive downwards, unless it is held level"),      \
        FH_SHIP_STATE("Roll", "rad",                                                               \
                      "The roll angle, positive with the starboard side down, unless the vessel "  \
                      "is held level"),                                                            \
        FH_SHIP_STATE(                                                                             \
            "Pitch", "rad",                                                                        \
            "The pitch angle, positive with the bow up, unless the vessel is held level"),         \
        FH_SHIP_STATE("HeaveRate", "m/s", "The heave velocity, positive downwards"),               \
        FH_SHIP_STATE("RollRate", "rad/s", "The time derivative of the roll angle"),               \
        FH_SHIP_STATE("PitchRate", "rad/s", "The time derivative of the pitch angle"),             \
        FH_USES(fh_body, sea, FH_SEA,                                                              \
                "The environment that gives the current, the wind and the waves")

/* clang-format off */
#define FH_SHIP_EXTENSIONS FH_BODY_SOLVING_EXTENSIONS, {FH_MIGRATION, &fh_ship_migration}
/* clang-format on */

#endif
