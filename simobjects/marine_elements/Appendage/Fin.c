/* A fin, wing or rudder on any body. */
#include "../common/appendage.h"

#include <fhsim/appearance.h>
#include <fhsim/mechanics/lift.h>

enum { WING_ROWS = 21 };

typedef struct fin {
    appendage base;
    double span, chord, given_forward[3], given_normal[3], stall_angle;
    fh_polar polar;
    fh_appearance look;
    const double *angle;
    double *mass, *attack, *lift, *drag, *drawn;

    fh_vec3 forward, normal;
    double wing_table[WING_ROWS][3];
} fin;

/* The drag of a smooth section without lift, and the span efficiency of a plain wing. */
static const double section_drag = 0.01;
static const double span_efficiency = 0.9;

/* A level fin has no height to leave the water over, so it is given this part of its chord. */
static const double least_height = 0.2;

/* A symmetric wing up to its stall, with Helmbold's lift slope and Prandtl's induced drag. */
static void tabulate_wing(fin *self) {
    const double aspect = self->span / self->chord;
    const double slope = 2 * M_PI * aspect / (2 + sqrt(aspect * aspect + 4));
    for (size_t i = 0; i < WING_ROWS; i++) {
        double *row = self->wing_table[i];
        row[0] = self->stall_angle * (double)i / (WING_ROWS - 1);
        row[1] = slope * row[0];
        row[2] = section_drag + row[1] * row[1] / (M_PI * span_efficiency * aspect);
    }
    self->polar.table = (fh_matrix){WING_ROWS, 3, (const double *)self->wing_table};
}

static fh_status create(fh_context *context) {
    fin *self = context->self;
    FH_TRY(take_direction(context, "Forward", self->given_forward, &self->forward));
    FH_TRY(take_direction(context, "Normal", self->given_normal, &self->normal));
    const double skew = fh_dot(self->forward, self->normal);
    if (fabs(skew) > 0.02) {
        return fh_fail_at(context, "Normal",
                          "Normal must be at right angles to Forward, but is %.0f degrees from it; "
                          "to set the fin at an angle, give its input Angle",
                          acos(fh_clamp_size(skew, 1)) * 180 / M_PI);
    }
    self->normal = fh_direction(fh_minus(self->normal, fh_scaled(skew, self->forward)));
    if (self->polar.table.rows == 0 && !self->polar.file) {
        tabulate_wing(self);
    } else if (fh_find_attribute(context, "StallAngle")) {
        return fh_fail_at(context, "StallAngle",
                          "the table of coefficients says where it stalls; leave StallAngle out");
    }
    FH_TRY(fh_read_polar(context, &self->polar, "Coefficients"));
    return create_appendage(context);
}

/* In the world's axes, as Angle has turned it. */
static fh_foil foil_of(const fin *self, fh_mat3 rotation) {
    const fh_vec3 forward = fh_apply(rotation, self->forward),
                  normal = fh_apply(rotation, self->normal);
    const double cosine = cos(*self->angle), sine = sin(*self->angle);
    return (fh_foil){&self->polar, self->span * self->chord,
                     fh_plus(fh_scaled(cosine, forward), fh_scaled(sine, normal)),
                     fh_minus(fh_scaled(cosine, normal), fh_scaled(sine, forward))};
}

static fh_status find_load(fh_context *context) {
    const fin *self = context->self;
    inflow water;
    FH_TRY(find_inflow(context, &water));
    const fh_foil foil = foil_of(self, water.rotation);
    const double height = hypot(self->span * fh_cross(foil.forward, foil.normal).z,
                                self->chord * hypot(foil.forward.z, least_height * foil.normal.z));
    const double density = water.density * fh_submerged_fraction(water.below, height);
    const fh_foil_load load = fh_load_on_foil(&foil, density, water.flow);
    const double added = fh_plate_added_mass(density, self->chord, self->span);
    const double rate =
        fh_plate_inflow_rate(foil.normal, fh_vec3_from(self->base.mount.angular_velocity),
                             water.flow, water.acceleration);
    put_load(&self->base,
             (fh_vec6){.linear = fh_plus(load.force, fh_scaled(added * rate, foil.normal))},
             load.damping);
    fh_mat3_to(self->mass, fh_mat3_scaled(added, fh_outer(foil.normal, foil.normal)));
    *self->attack = load.angle;
    *self->lift = load.lift;
    *self->drag = load.drag;
    return FH_OK;
}

/* Its corners, with the point at a quarter of the chord from the leading edge. */
static fh_status find_corners(fh_context *context) {
    const fin *self = context->self;
    const fh_foil foil = foil_of(self, fh_diagonal(1));
    const fh_vec3 along = fh_cross(foil.forward, foil.normal);
    for (size_t i = 0; i < 4; i++) {
        fh_vec3_to(self->drawn + 3 * i,
                   fh_plus(fh_scaled(self->chord * (i % 2 ? 0.25 : -0.75), foil.forward),
                           fh_scaled(self->span * (i / 2 ? 0.5 : -0.5), along)));
    }
    return FH_OK;
}

static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const fin *self = context->self;
    double colour[3];
    const bool is_coloured = fh_read_material(context, &self->look, colour);
    return fh_add_shape(canvas, FH_SHAPE(FH_MESH, .position = {.items = "PositionMount"},
                                         .attitude = {.items = "AttitudeMount"},
                                         .points = {.items = "Corners"},
                                         .indices = FH_NUMBERS(0, 1, 3, 0, 3, 2),
                                         .colour = {NULL, colour, is_coloured ? 3 : 0}));
}

static const fh_field fields[] = {
    FH_REAL(fin, span, "Span", "m", "The fin's span, from tip to tip", .range = "> 0"),
    FH_REAL(fin, chord, "Chord", "m", "The fin's mean chord; its area is Span x Chord",
            .range = "> 0"),
    FH_VECTOR(fin, given_normal, "Normal", "",
              "The direction in the body's axes in which a positive Angle lifts: 0, 1, 0 for an "
              "upright fin, and 0, 0, 1 for a level one",
              .width = 3),
    FH_VECTOR(fin, given_forward, "Forward", "",
              "The direction in the body's axes in which the leading edge points when Angle is 0",
              .width = 3, .default_value = "1, 0, 0"),
    FH_POLAR_FIELDS(fin, polar),
    FH_REAL(fin, stall_angle, "StallAngle", "rad",
            "The angle of attack at which the fin stalls. Without a table of coefficients it is a "
            "symmetric wing, whose lift grows up to this angle",
            .default_value = "rad(20)", .range = "> 0, < 1"),
    FH_TEXT(fin, look.material, "Material",
            "The colour in the 3D view, such as Simple/Red or #ff8800", .flags = FH_OPTIONAL),
    FH_INPUT(fin, angle, "Angle", "rad",
             "The fin's deflection: how far its leading edge is turned towards Normal",
             .default_value = "0"),
    APPENDAGE_FIELDS(find_load),
    FH_OUTPUT(fin, mass, "MassMount", "kg", "Its added mass", .width = 9, .flags = FH_HIDDEN,
              .compute = find_load, .connector = "Mount.mass"),
    FH_OUTPUT(fin, attack, "AngleOfAttack", "rad", "The angle between the fin's chord and the flow",
              .compute = find_load),
    FH_OUTPUT(fin, lift, "Lift", "N", "The lift force, normal to the flow", .compute = find_load),
    FH_OUTPUT(fin, drag, "Drag", "N", "The drag force, along the flow", .compute = find_load),
    FH_OUTPUT(fin, drawn, "Corners", "m", "Its corners, for the view", .width = 12,
              .flags = FH_HIDDEN, .compute = find_corners, .reads = "Angle"),
};

FH_TRACK_CALLBACKS(appendage, track)

static const fh_extension extensions[] = {FH_TRACK_EXTENSIONS, FH_FEELS_WAVES_EXTENSION(NULL),
                                          FH_VISUALS_EXTENSION(describe)};
static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, fin, fields),
    FH_EXTENSIONS(extensions),
    .help = "A fin, wing or rudder at an attachment point of a body",
    .create = create,
    .prepare = prepare_appendage,
    .start = track_start,
};
FH_PLUGIN(&type)
