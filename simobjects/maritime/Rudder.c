/* FhSim's rudder, which is wired port by port. */
#include "common/frames.h"

#include <fhsim/appearance.h>
#include <fhsim/mechanics/lift.h>
#include <fhsim/plugin.h>
#include <fhsim/sea.h>

enum { SLICES = 21 };

typedef struct rudder {
    double height, chord, area;
    int kind;
    fh_matrix angles, lifts, drags;
    fh_appearance look;
    const fh_sea *sea;
    const double *angle, *position, *velocity, *attitude;
    double *force, *turned;

    fh_polar polar;
} rudder;

static size_t length_of(const fh_matrix *list) {
    return list->rows * list->columns;
}

static fh_status create(fh_context *context) {
    rudder *self = context->self;
    const size_t count = length_of(&self->angles);
    if (count < 2 || length_of(&self->lifts) != count || length_of(&self->drags) != count) {
        return fh_fail_at(
            context, "Alfa",
            "Alfa, Cl and Cd have %zu, %zu and %zu numbers, and need the same two or more", count,
            length_of(&self->lifts), length_of(&self->drags));
    }
    double *rows = fh_allocate(context, 3 * count, sizeof *rows);
    if (!rows) {
        return FH_FAIL;
    }

    /* FhSim's manual gives no unit. A curve in degrees reaches past 3.2, and none in radians does.
     */
    const double widest = fmax(-self->angles.values[0], self->angles.values[count - 1]);
    const double unit = widest > 3.2 ? M_PI / 180 : 1;
    for (size_t i = 0; i < count; i++) {
        fh_vec3_to(rows + 3 * i, (fh_vec3){unit * self->angles.values[i], self->lifts.values[i],
                                           self->drags.values[i]});
    }
    if (isnan(self->area)) {
        self->area = self->height * self->chord;
    }
    self->polar.table = (fh_matrix){count, 3, rows};
    return fh_read_polar(context, &self->polar, "Alfa");
}

/* Each slice along the stock takes the water at its own middle. */
static fh_status find_force(fh_context *context) {
    const rudder *self = context->self;
    const fh_sea *sea = fh_sea_or_still(self->sea);
    fh_quat attitude;
    FH_TRY(take_attitude(context, "QuaternionNED", self->attitude, &attitude));
    const fh_quat about_stock = {cos(*self->angle / 2), {0, 0, sin(*self->angle / 2)}};
    fh_quat_to(self->turned, fh_quat_product(attitude, about_stock));
    const fh_mat3 axes = fh_transposed(fh_rotation_of(fh_quat_from(self->turned)));
    const double slice = self->height / SLICES;
    double place[3][SLICES], water[3][SLICES], elevation[SLICES];
    for (size_t i = 0; i < SLICES; i++) {
        const fh_vec3 middle =
            fh_plus(fh_vec3_from(self->position),
                    fh_scaled(slice * ((double)i + 0.5) - self->height / 2, axes.z));
        place[0][i] = middle.x;
        place[1][i] = middle.y;
        place[2][i] = middle.z;
    }
    const fh_sea_query query = {.size = sizeof query,
                                .count = SLICES,
                                .position = {place[0], place[1], place[2]},
                                .velocity = {water[0], water[1], water[2]},
                                .elevation = elevation};
    FH_TRY(sea->query(sea, context, &query));
    const fh_foil foil = {&self->polar, self->area / SLICES, axes.x, axes.y};
    fh_vec3 total = {0, 0, 0};
    for (size_t i = 0; i < SLICES; i++) {
        const fh_vec3 flow = fh_minus((fh_vec3){water[0][i], water[1][i], water[2][i]},
                                      fh_vec3_from(self->velocity));
        const double density =
            sea->water_density * fh_submerged_fraction(place[2][i] + elevation[i], slice);
        total = fh_plus(total, fh_load_on_foil(&foil, density, flow).force);
    }
    fh_vec3_to(self->force, total);
    return FH_OK;
}

static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const rudder *self = context->self;
    return fh_draw_body(context, canvas, &self->look,
                        FH_SHAPE(FH_BOX, .position = {.items = "PositionNED"},
                                 .attitude = {.items = "Turned"},
                                 .extent = FH_NUMBERS(self->chord, self->chord / 8, self->height)));
}

static const fh_field fields[] = {
    FH_REAL(rudder, height, "Height", "m", "The rudder's span, along the stock", .range = "> 0"),
    FH_REAL(rudder, chord, "Chord", "m", "The rudder's chord", .range = "> 0"),
    FH_REAL(rudder, area, "Area", "m^2",
            "The area that Cl and Cd refer to; by default Height x Chord", .range = "> 0",
            .flags = FH_OPTIONAL),
    FH_CHOICE(rudder, kind, "RudderType",
              "The kind of rudder model: its coefficients are given as curves", .choices = "Curve",
              .default_value = "Curve"),
    FH_MATRIX(rudder, angles, "Alfa", "",
              "The increasing angles of attack for Cl and Cd: in degrees if they reach past 3.2, "
              "and otherwise in radians",
              .width_from = "n"),
    FH_MATRIX(rudder, lifts, "Cl", "", "The lift coefficient at each angle of Alfa",
              .width_from = "n"),
    FH_MATRIX(rudder, drags, "Cd", "", "The drag coefficient at each angle of Alfa",
              .width_from = "n", .range = ">= 0"),
    FH_APPEARANCE_FIELDS(rudder),
    FH_INPUT(rudder, angle, "RudderAngleBODY", "rad",
             "The rudder angle: how far the leading edge is turned to starboard"),
    FH_INPUT(rudder, position, "PositionNED", "m", "The position of the rudder's centre",
             .width = 3),
    FH_INPUT(rudder, velocity, "VelocityNED", "m/s", "The velocity of the rudder's centre",
             .width = 3),
    FH_INPUT(rudder, attitude, "QuaternionNED", "",
             "The vessel's attitude as a quaternion w, x, y, z", .width = 4),
    FH_OUTPUT(rudder, turned, "Turned", "", "Its own attitude", .width = 4, .flags = FH_HIDDEN,
              .compute = find_force),
    FH_OUTPUT(rudder, force, "ForceNED", "N",
              "The rudder's force on the vessel: north, east and down", .width = 3,
              .compute = find_force),
    FH_USES(rudder, sea, FH_SEA, "The environment that gives the water"),
};

static const fh_extension extensions[] = {FH_FEELS_WAVES_EXTENSION(NULL),
                                          FH_VISUALS_EXTENSION(describe)};
static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, rudder, fields), FH_EXTENSIONS(extensions),
    .help = "A rudder with curves of lift and drag, which is connected port by port",
    .create = create};
FH_PLUGIN(&type)
