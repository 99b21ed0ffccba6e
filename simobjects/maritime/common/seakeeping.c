/* A type's mass and loads hold for slow motions in the level plane, and the files for small motions
 * at any frequency. So the hull gets the files' loads, and a constant added mass that makes its
 * slow mass up to the type's. In calm water it then manoeuvres as the type does. */
#include "seakeeping.h"

#include "level.h"

/* Measured added masses and those of a panel method seldom differ by more than a tenth of the whole
 * mass, and a slip in a unit or a file makes them differ by far more than this part. */
static const double MOST_DISAGREEMENT = 0.25;

fh_status check_with_hydrodynamics(fh_context *context, const seakeeping *of, const char *name,
                                   double value) {
    if (is_level(of) && !isnan(value)) {
        return fh_fail_at(context, name, "%s needs Hydrodynamics, the files of a panel method",
                          name);
    }
    if (!is_level(of) && isnan(value)) {
        return fh_fail_at(context, "Hydrodynamics",
                          "with Hydrodynamics the vessel heaves, rolls and pitches, and needs %s",
                          name);
    }
    return FH_OK;
}

fh_status create_seakeeping(fh_context *context, seakeeping *of) {
    FH_TRY(check_with_hydrodynamics(context, of, "CentreOfMassDepth", of->centre_of_mass_depth));
    FH_TRY(check_with_hydrodynamics(context, of, "RollRadius", of->roll_radius));
    FH_TRY(check_with_hydrodynamics(context, of, "PitchRadius", of->pitch_radius));
    FH_TRY(check_with_hydrodynamics(context, of, "RollDamping", of->roll_damping));
    return fh_body_add_hydrodynamics(context, &of->flow, &(fh_displacement){.volume = of->volume});
}

static void check_agreement(fh_context *context, fh_mat3 given, fh_mat3 of_hull) {
    static const char *const names[3][2] = {{"surge", "kg"}, {"sway", "kg"}, {"yaw", "kg m^2"}};
    const double own[3] = {given.x.x, given.y.y, given.z.z};
    const double hulls[3] = {of_hull.x.x, of_hull.y.y, of_hull.z.z};
    for (size_t i = 0; i < 3; i++) {
        if (fabs(own[i] - hulls[i]) > MOST_DISAGREEMENT * hulls[i]) {
            fh_refuse_at(context, "Hydrodynamics",
                         "[masses-disagree] in %s the vessel has %.4g %s with its added mass, but "
                         "Volume, PitchRadius and the files give %.4g; check that they are for one "
                         "ship at one draught",
                         names[i][0], own[i], names[i][1], hulls[i]);
            return;
        }
    }
}

fh_status prepare_seakeeping(fh_context *context, seakeeping *of, fh_mat3 mass) {
    fh_body *hull = context->self;
    const double density = fh_sea_or_still(hull->sea)->water_density;
    if (!(density > 0)) {
        return fh_fail(context, "it needs a WaterDensity above 0");
    }
    const fh_vec3 centre = {of->centre_of_mass, 0, of->centre_of_mass_depth};
    hull->mass = density * of->volume;
    fh_vec3_to(hull->centre_of_mass, centre);

    /* A slender hull has the same inertia in yaw as in pitch. */
    const double lengthwise = hull->mass * of->pitch_radius * of->pitch_radius;
    hull->inertia = (fh_mat3){.x.x = hull->mass * of->roll_radius * of->roll_radius,
                              .y.y = lengthwise,
                              .z.z = lengthwise};
    hull->dry_mass = (fh_mat6){.angular = hull->inertia};
    fh_add_at_point(&hull->dry_mass, centre, fh_diagonal(hull->mass));

    of->slow_mass = fh_low_frequency_added_mass(&of->flow, density);
    const fh_mat3 of_hull =
        fh_mat3_plus(level_matrix(&hull->dry_mass), 1, level_matrix(&of->slow_mass));
    check_agreement(context, mass, of_hull);
    of->made_up = whole_matrix(fh_mat3_plus(mass, -1, of_hull));
    fh_mat6_add(&of->slow_mass, 1, &of->made_up);
    return FH_OK;
}

/* The type's load has all that turning does, to the added mass too. So what the hull's equation has
 * of that is taken out. The load acts at half the draught, which heels the ship in a turn. */
void add_manoeuvring(const seakeeping *of, const fh_body *hull, const fh_motion *body,
                     fh_vec3 velocity, fh_vec3 load, fh_dynamics *to) {
    fh_axes level = {fh_product(fh_rotation_about_z(-fh_heading_of(body)), body->rotation),
                     {0, 0, 0}};
    const fh_vec6 turning = whole_vector(turning_acceleration(velocity));
    fh_add_matrix_from_axes(&level, &of->made_up, &to->mass);
    to->load = fh_vec6_plus(to->load, 1,
                            fh_load_from_axes(&level, fh_mat6_apply(&of->slow_mass, turning)));

    load = fh_plus(load, level_part(fh_mat6_apply(&hull->dry_mass, turning)));
    load.x -= hull->mass * of->centre_of_mass * velocity.z * velocity.z;
    level.arm.z = of->draught / 2;
    to->load = fh_vec6_plus(to->load, 1, fh_load_from_axes(&level, whole_vector(load)));
    to->load.angular.x -= of->roll_damping * body->angular_velocity.x;
}
