#include "hull.h"

#include "wet_cylinder.h"

static double sphere_diameter(const hull *of) {
    return cbrt(6 * of->volume / M_PI);
}

/* Without a waterplane, a hull leaves the water as a sphere of its volume would. */
static entrained wet_part_of(const hull *of, const fh_motion *body, double elevation) {
    if (of->waterplane_area > 0 || of->volume == 0) {
        return (entrained){1, 0};
    }
    const double depth = fh_position_at(body, fh_vec3_from(of->centre_of_buoyancy)).z + elevation;
    const double draught = fmin(fmax(0.5 + depth / sphere_diameter(of), 0), 1);
    return (entrained){draught * draught * (3 - 2 * draught),
                       6 * draught * (1 - draught) / sphere_diameter(of)};
}

/* The water's pressure pushes against `felt`: gravity less the water's own acceleration. */
static void add_buoyancy(const hull *of, const fh_motion *body, double density, fh_vec3 felt,
                         double elevation, fh_dynamics *to) {
    const double layer = fmax(of->waterplane_area * (body->position.z + elevation), -of->volume);
    fh_add_force(to, fh_vec3_from(of->centre_of_buoyancy), fh_scaled(-density * of->volume, felt));
    fh_add_force(to, (fh_vec3){0}, fh_scaled(-density * layer, felt));
    to->load.angular.x -= density * of->waterplane_inertia[0] * felt.y;
    to->load.angular.y += density * of->waterplane_inertia[1] * felt.x;
}

/* Kirchhoff's equations, for the motion through the water. */
static void add_added_mass(const hull *of, double wet, fh_vec6 through, fh_vec3 water_acceleration,
                           fh_dynamics *to) {
    const fh_vec6 momentum = fh_mat6_apply(&of->added_mass, through);
    const fh_vec6 carried = {fh_plus(water_acceleration, fh_cross(through.angular, through.linear)),
                             {0, 0, 0}};
    const fh_vec6 turning = {fh_cross(through.angular, momentum.linear),
                             fh_plus(fh_cross(through.angular, momentum.angular),
                                     fh_cross(through.linear, momentum.linear))};
    fh_mat6_add(&to->mass, wet, &of->added_mass);
    to->load = fh_vec6_plus(to->load, wet,
                            fh_vec6_plus(fh_mat6_apply(&of->added_mass, carried), -1, turning));
}

static fh_vec3 sizes_of(fh_vec3 a) {
    return (fh_vec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

static fh_vec3 times_each(fh_vec3 a, fh_vec3 b) {
    return (fh_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* The matrix times |v| v of each degree of freedom. */
static fh_vec6 drag_of(const fh_mat6 *coefficients, fh_vec6 speed) {
    return fh_mat6_apply(coefficients,
                         (fh_vec6){times_each(sizes_of(speed.linear), speed.linear),
                                   times_each(sizes_of(speed.angular), speed.angular)});
}

/* The water at the centre of buoyancy, in the world's axes. Without a volume it feels no waves. */
typedef struct hull_water {
    fh_vec3 current, velocity, acceleration;
    double elevation;
} hull_water;

static fh_status find_water(fh_context *context, const hull *of, const fh_surroundings *around,
                            hull_water *found) {
    double centre[3], current[3], depth;
    fh_vec3_to(centre, fh_position_at(around->body, of->centre));
    FH_TRY(fh_sea_at(around->sea, context, centre, current, &depth));
    *found = (hull_water){.current = fh_vec3_from(current), .velocity = fh_vec3_from(current)};
    const fh_sea_query *water = &around->water;
    if (water->count > 0) {
        found->velocity = fh_water_velocity(around, 0);
        found->acceleration = fh_water_acceleration(around, 0);
        found->elevation = *water->elevation;
    }
    return FH_OK;
}

static fh_status add(fh_context *context, void *self, const fh_surroundings *around,
                     fh_dynamics *to) {
    hull *of = self;
    const fh_motion *body = around->body;
    const fh_sea *sea = around->sea;
    hull_water water;
    FH_TRY(find_water(context, of, around, &water));
    const fh_vec3 turning = body->angular_velocity;
    const fh_vec3 acceleration = fh_row_times(water.acceleration, body->rotation);
    const fh_vec6 past = {fh_row_times(fh_minus(body->velocity, water.current), body->rotation),
                          turning};
    of->through =
        (fh_vec6){fh_row_times(fh_minus(body->velocity, water.velocity), body->rotation), turning};
    const entrained part = wet_part_of(of, body, water.elevation);
    of->wet = part.length;

    /* The added mass that it takes on as it goes in must be brought to its velocity. */
    const double sinking = fh_velocity_at(body, of->centre).z - water.velocity.z;
    of->entry_rate = part.growth * fmax(sinking, 0);
    if (of->volume > 0) {
        const fh_vec3 felt = fh_minus(fh_scaled(sea->gravity, body->rotation.z), acceleration);
        add_buoyancy(of, body, of->wet * sea->water_density, felt, water.elevation, to);
    }
    if (of->has_added_mass) {
        add_added_mass(of, of->wet, of->through, acceleration, to);
        to->load =
            fh_vec6_plus(to->load, -of->entry_rate, fh_mat6_apply(&of->added_mass, of->through));
    }
    const fh_vec6 drag = drag_of(&of->drag, of->through);
    to->load =
        fh_vec6_plus(to->load, -of->wet, fh_vec6_plus(drag, 1, fh_mat6_apply(&of->damping, past)));
    return FH_OK;
}

static void add_drag_slopes(fh_mat3 *to, double wet, const fh_mat3 *coefficients, fh_vec3 speed) {
    to->x.x += 2 * wet * coefficients->x.x * fabs(speed.x);
    to->y.y += 2 * wet * coefficients->y.y * fabs(speed.y);
    to->z.z += 2 * wet * coefficients->z.z * fabs(speed.z);
}

static void resist(const void *self, const fh_surroundings *around, fh_mat6 *damping,
                   fh_mat6 *stiffness) {
    const hull *of = self;
    const double speed = around->bounding_speed,
                 turning = fh_length(around->body->angular_velocity);
    const double wet = speed > 0 ? 1 : of->wet;
    const fh_vec6 through =
        speed > 0 ? (fh_vec6){{speed, speed, speed}, {turning, turning, turning}} : of->through;
    fh_mat6_add(damping, wet, &of->damping);
    if (speed == 0 && of->entry_rate > 0) {
        fh_mat6_add(damping, 2 * of->entry_rate, &of->added_mass);
    }
    add_drag_slopes(&damping->linear, wet, &of->drag.linear, through.linear);
    add_drag_slopes(&damping->angular, wet, &of->drag.angular, through.angular);

    /* The hydrostatic stiffness. Without a waterplane it is the sphere's while that breaks the
     * surface. */
    const double weight = around->sea->water_density * around->sea->gravity;
    const fh_vec3 down = around->body->rotation.z;
    double area = of->waterplane_area;
    if (area == 0 && of->volume > 0 && (speed > 0 || (wet > 0 && wet < 1))) {
        area = 1.5 * of->volume / sphere_diameter(of);
    }
    stiffness->linear = fh_mat3_plus(stiffness->linear, weight * area, fh_outer(down, down));
    const double munk = fh_trace(of->added_mass.linear) * speed * speed;
    const double righting = wet * weight * of->volume * fmax(-fh_dot(of->centre, down), 0) + munk;
    stiffness->angular.x.x += righting + weight * of->waterplane_inertia[0];
    stiffness->angular.y.y += righting + weight * of->waterplane_inertia[1];
}

static fh_status prepare(fh_context *context, void *self, const fh_sea *sea, fh_load_needs *needs) {
    (void)context;
    const hull *of = self;
    *needs = (fh_load_needs){
        .point_count = 1, .points = &of->centre, .displaced = sea->water_density * of->volume};
    return FH_OK;
}

static fh_status check_particulars(fh_context *context, const hull *of) {
    if (of->volume == 0 && of->waterplane_area > 0) {
        return fh_fail_at(context, "WaterplaneArea",
                          "a WaterplaneArea needs the Volume that lies below it");
    }
    if (of->waterplane_area == 0 && of->waterplane_inertia[0] + of->waterplane_inertia[1] > 0) {
        return fh_fail_at(context, "WaterplaneInertia",
                          "a WaterplaneInertia needs a WaterplaneArea");
    }
    fh_mat6 mass = ((const fh_body *)context->self)->dry_mass;
    fh_mat6_add(&mass, 1, &of->added_mass);
    if (!fh_is_positive_definite(mass.linear) ||
        !fh_is_positive_definite(fh_angular_complement(&mass, fh_inverse(mass.linear)))) {
        return fh_fail_at(
            context, "AddedMass",
            "with this AddedMass some motion has no inertia; check the terms off its diagonal");
    }
    return FH_OK;
}

/* Six numbers are the diagonal, however they are laid out. */
static fh_status read_drag(fh_context *context, hull *of) {
    fh_matrix given = of->given_drag;
    if (!fh_find_attribute(context, "QuadraticDamping")) {
        return FH_OK;
    }
    if (given.rows * given.columns == 6) {
        given = (fh_matrix){1, 6, given.values};
    }
    return fh_read_square_matrix(context, "QuadraticDamping", &given, 6, false, &of->drag);
}

fh_status add_hull(fh_context *context, hull *of) {
    static const fh_body_load with_volume = {sizeof(fh_body_load), prepare, add, .resist = resist};
    static const fh_body_load without = {sizeof(fh_body_load), .add = add, .resist = resist};
    FH_TRY(fh_read_square_matrix(context, "AddedMass", &of->given_added_mass, 6, true,
                                 &of->added_mass));
    FH_TRY(fh_read_square_matrix(context, "LinearDamping", &of->given_damping, 6, false,
                                 &of->damping));
    FH_TRY(read_drag(context, of));
    of->has_added_mass = of->given_added_mass.rows > 0;
    of->centre = fh_vec3_from(of->centre_of_buoyancy);
    FH_TRY(check_particulars(context, of));
    if (of->volume > 0) {
        return fh_body_add_load(context, &with_volume, of);
    }
    const bool has_drag = of->given_drag.rows * of->given_drag.columns > 1;
    if (of->has_added_mass || of->given_damping.rows > 0 || has_drag) {
        return fh_body_add_load(context, &without, of);
    }
    return FH_OK;
}
