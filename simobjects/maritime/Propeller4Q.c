/* FhSim's propeller in four quadrants, from curves against the advance angle as the Wageningen
 * series gives them (van Lammeren, van Manen and Oosterveld, 1969). */
#include "common/frames.h"

#include <fhsim/appearance.h>
#include <fhsim/mechanics/lift.h>
#include <fhsim/plugin.h>
#include <fhsim/sea.h>

enum { PITCH, ANGLE, THRUST, TORQUE, COLUMNS };

typedef struct propeller {
    double diameter;
    fh_matrix table;
    fh_appearance look;
    const fh_sea *sea;
    const double *attitude, *turns, *pitch, *position, *velocity;
    double *angle, *thrust_coefficient, *torque_coefficient, *advance, *blade_speed;
    double *shaft_torque, *power, *force, *torque, *body_force, *body_torque;
} propeller;

/* The rows of one pitch ratio. */
typedef struct curve {
    const double *first, *last;
} curve;

/* With a wider gap between two rows, a quadrant would be a guess. */
static const double widest_gap = M_PI / 2 * (1 + 1e-3);

static const double *end_of(const propeller *self) {
    return self->table.values + COLUMNS * self->table.rows;
}

static curve curve_from(const propeller *self, const double *first) {
    const double *last = first;
    while (last + COLUMNS < end_of(self) && last[COLUMNS + PITCH] == first[PITCH]) {
        last += COLUMNS;
    }
    return (curve){first, last};
}

static fh_status check_curve(fh_context *context, curve of) {
    if (of.last[ANGLE] - of.first[ANGLE] > 2 * M_PI * (1 + 1e-3)) {
        return fh_fail_at(
            context, "Coefficients",
            "the angles for the pitch ratio %g span more than a turn; write 30 degrees as rad(30)",
            of.first[PITCH]);
    }
    for (const double *row = of.first; row <= of.last; row += COLUMNS) {
        const double next = row < of.last ? row[COLUMNS + ANGLE] : of.first[ANGLE] + 2 * M_PI;
        if ((row < of.last && next <= row[ANGLE]) || next - row[ANGLE] > widest_gap) {
            return fh_fail_at(context, "Coefficients",
                              "for the pitch ratio %g the angle %g is followed by %g; the angles "
                              "must rise round the whole circle, at most pi/2 apart",
                              row[PITCH], row[ANGLE], next);
        }
    }
    return FH_OK;
}

static fh_status create(fh_context *context) {
    const propeller *self = context->self;
    if (self->table.columns != COLUMNS) {
        return fh_fail_at(
            context, "Coefficients",
            "Coefficients needs rows of the pitch ratio, the advance angle, Ct and Cq");
    }
    for (const double *row = self->table.values; row < end_of(self);) {
        const curve each = curve_from(self, row);
        FH_TRY(check_curve(context, each));
        row = each.last + COLUMNS;
        if (row < end_of(self) && row[PITCH] < each.first[PITCH]) {
            return fh_fail_at(context, "Coefficients",
                              "the pitch ratios of Coefficients must rise");
        }
    }
    return FH_OK;
}

/* Adds a part of the curve's Ct and Cq. Its last row joins its first. */
static void add_curve(const propeller *self, curve of, double part) {
    const double turns = floor((*self->angle - of.first[ANGLE]) / (2 * M_PI));
    const double angle = *self->angle - 2 * M_PI * turns;
    const double *row = of.first;
    while (row < of.last && row[COLUMNS + ANGLE] < angle) {
        row += COLUMNS;
    }
    const double *next = row < of.last ? row + COLUMNS : of.first;
    const double gap = next[ANGLE] - row[ANGLE] + (row < of.last ? 0 : 2 * M_PI);
    const double along = gap > 0 ? (angle - row[ANGLE]) / gap : 0;
    *self->thrust_coefficient += part * (row[THRUST] + along * (next[THRUST] - row[THRUST]));
    *self->torque_coefficient += part * (row[TORQUE] + along * (next[TORQUE] - row[TORQUE]));
}

static fh_status find_coefficients(fh_context *context, const propeller *self) {
    const double pitch = *self->pitch, least = self->table.values[PITCH],
                 most = end_of(self)[PITCH - COLUMNS];
    if (!(fabs(fh_clamp(pitch, least, most) - pitch) < 1e-6)) {
        return fh_retry(context, "PD is %g, but Coefficients has pitch ratios from %g to %g", pitch,
                        least, most);
    }
    curve below = curve_from(self, self->table.values), above = below;
    while (above.first[PITCH] < fmin(pitch, most)) {
        below = above;
        above = curve_from(self, below.last + COLUMNS);
    }
    const double gap = above.first[PITCH] - below.first[PITCH];
    const double part = gap > 0 ? (pitch - below.first[PITCH]) / gap : 0;
    *self->thrust_coefficient = *self->torque_coefficient = 0;
    add_curve(self, below, 1 - part);
    add_curve(self, above, part);
    return FH_OK;
}

static fh_status find_load(fh_context *context) {
    const propeller *self = context->self;
    const fh_sea *sea = fh_sea_or_still(self->sea);
    fh_quat attitude;
    fh_sea_point water;
    FH_TRY(take_attitude(context, "QuaternionNED", self->attitude, &attitude));
    FH_TRY(fh_sea_point_at(sea, context, self->position, &water));
    const fh_vec3 shaft = fh_apply(fh_rotation_of(attitude), (fh_vec3){1, 0, 0});
    const double turns = *self->turns / 60;

    /* The blade's section at 0.7 of the radius stands for the whole. */
    *self->advance =
        fh_dot(fh_minus(fh_vec3_from(self->velocity), fh_vec3_from(water.velocity)), shaft);
    *self->blade_speed = 0.7 * M_PI * turns * self->diameter;
    *self->angle = atan2(*self->advance, *self->blade_speed);
    FH_TRY(find_coefficients(context, self));
    const double density =
        sea->water_density *
        fh_submerged_fraction(self->position[2] + water.elevation, self->diameter);
    const double scale = density * (pow(*self->advance, 2) + pow(*self->blade_speed, 2)) * M_PI *
                         self->diameter * self->diameter / 8;
    const double thrust = *self->thrust_coefficient * scale;
    *self->shaft_torque = *self->torque_coefficient * scale * self->diameter;
    *self->power = 2 * M_PI * turns * *self->shaft_torque;
    fh_vec3_to(self->body_force, (fh_vec3){thrust, 0, 0});
    fh_vec3_to(self->body_torque, (fh_vec3){-*self->shaft_torque, 0, 0});
    fh_vec3_to(self->force, fh_scaled(thrust, shaft));
    fh_vec3_to(self->torque, fh_scaled(-*self->shaft_torque, shaft));
    return FH_OK;
}

static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const propeller *self = context->self;
    return fh_draw_body(
        context, canvas, &self->look,
        FH_SHAPE(FH_SPHERE, .position = {.items = "PositionNED"},
                 .attitude = {.items = "QuaternionNED"},
                 .extent = FH_NUMBERS(self->diameter / 5, self->diameter, self->diameter)));
}

#define RESULT(member, ...) FH_OUTPUT(propeller, member, __VA_ARGS__, .compute = find_load)

static const fh_field fields[] = {
    FH_REAL(propeller, diameter, "Diameter", "m", "The propeller's diameter", .range = "> 0"),
    FH_MATRIX(propeller, table, "Coefficients", "1, rad, 1, 1",
              "The four-quadrant coefficients: rows of the pitch ratio, the advance angle, Ct and "
              "Cq, with a whole turn of angles for each pitch ratio",
              .width_from = "n x 4"),
    FH_APPEARANCE_FIELDS(propeller),
    FH_INPUT(propeller, turns, "RPM", "1/min",
             "The propeller's rotational speed, clockwise as seen from astern"),
    FH_INPUT(propeller, pitch, "PD", "",
             "The pitch ratio: the propeller's pitch over its diameter"),
    FH_INPUT(propeller, position, "PositionNED", "m", "The position of the propeller's hub",
             .width = 3),
    FH_INPUT(propeller, velocity, "VelocityNED", "m/s", "The velocity of the propeller's hub",
             .width = 3),
    FH_INPUT(propeller, attitude, "QuaternionNED", "",
             "The propeller's attitude as a quaternion w, x, y, z; the shaft is along x",
             .width = 4),
    RESULT(angle, "BetaH", "rad", "The advance angle, from -pi to pi", .alias = "BetaT|BetaQ"),
    RESULT(thrust_coefficient, "Ct", "", "The thrust coefficient"),
    RESULT(torque_coefficient, "Cq", "", "The torque coefficient"),
    RESULT(advance, "Us", "m/s",
           "The advance speed: the propeller's speed through the water along the shaft"),
    RESULT(blade_speed, "Rs", "m/s", "The tangential speed of the blades at 0.7 of the radius"),
    RESULT(shaft_torque, "ShaftTorqueBody", "N m", "The torque that the shaft must give"),
    RESULT(power, "ShaftPower", "W", "The power that the shaft must give"),
    RESULT(force, "ForceNED", "N", "The propeller's thrust on the vessel: north, east and down",
           .width = 3),
    RESULT(torque, "TorqueNED", "N m",
           "The shaft's reaction torque on the vessel, about north, east and down", .width = 3),
    RESULT(body_force, "ForceBody", "N",
           "The propeller's thrust on the vessel, in the propeller's axes", .width = 3),
    RESULT(body_torque, "TorqueBody", "N m",
           "The shaft's reaction torque on the vessel, in the propeller's axes", .width = 3),
    FH_USES(propeller, sea, FH_SEA, "The environment that gives the water"),
};

static const fh_extension extensions[] = {FH_FEELS_WAVES_EXTENSION(NULL),
                                          FH_VISUALS_EXTENSION(describe)};
static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, propeller, fields), FH_EXTENSIONS(extensions),
    .help = "A propeller with four-quadrant coefficients, which is connected port by port",
    .create = create};
FH_PLUGIN(&type)
