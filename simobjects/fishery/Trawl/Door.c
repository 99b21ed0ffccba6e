/* A trawl door. Its axes start in its middle, with x along its length to the leading edge and z
 * down to the shoe.
 *
 * Makers publish lift and drag, but no moments, and the angle of attack is whatever the crew has
 * rigged. So the lines act at the centre of pressure, and a moment towards the trimmed attitude
 * stands for the bracket and the backstrops. Like their tensions, it grows with the speed squared.
 */
#include <fhsim/appearance.h>
#include <fhsim/ext/statics.h>
#include <fhsim/mechanics/body.h>
#include <fhsim/mechanics/lift.h>

enum { PORT, STARBOARD };

typedef struct door {
    fh_body body;
    int side;
    double area, aspect_ratio, volume, centre_of_pressure[3];
    fh_polar polar;
    bool drag_has_friction;
    double trim_angle, trim_heel, trim_stiffness;
    fh_appearance look;
    double *angle, *heel, *lift, *drag;

    double length, height, plate_inertia[3];
    fh_own_point points[4];
    fh_foil foil;
    fh_vec3 centre;               /* Of pressure. */
    fh_vec3 ahead, outward, down; /* In its own axes, when it is in trim. */
    double vane_arm;    /* The trim damps its turning as a vane this far behind it would. */
    double sensing_arm; /* The flow this far behind it sets its angle of attack. */
    fh_vec3 sizes;      /* The lever of its turning about each axis. */

    /* As the last evaluation left them. */
    fh_foil_load load;
    double density, speed; /* The density is less out of the water. */
} door;

static const double steel_density = 7850;

/* In parts of its height: the ballast in the shoe puts the centre of mass this far below the
 * middle, and the backstrops are this far above and below the centre of pressure. */
static const double ballast_depth = 0.15;
static const double backstrop_offset = 0.4;

/* The shoe is this part of its length, as the corners are rounded. */
static const double shoe_length = 0.7;

/* A thin wing's damping in pitch, over density / 2 x speed x area x chord^2 (Theodorsen, 1935). */
static const double turning_damping = M_PI / 8;

/* The drag of a plate that turns about its middle in still water: 1.2 x the mean of |x|^3. */
static const double turning_drag = 1.2 / 32;

/* Further from the table than this, the coefficients are mostly guessed. */
static const double table_margin = 5 * M_PI / 180;

/* This far out of trim, it has lost half of its spreading force. */
static const double fallen_heel = M_PI / 3;

static fh_status prepare(fh_context *context, void *user, const fh_sea *sea, fh_load_needs *needs) {
    (void)context;
    const door *self = user;
    *needs = (fh_load_needs){
        .point_count = 1, .points = &self->centre, .displaced = sea->water_density * self->volume};
    return FH_OK;
}

/* The moment for each radian out of trim. */
static double trim_moment(const door *self, double density, double speed) {
    return self->trim_stiffness * density / 2 * speed * speed * self->area * sqrt(self->area);
}

/* The moment against turning about each axis, over the angular velocity. */
static fh_mat3 turning_resistance(const door *self, double density, double speed, fh_vec3 turning) {
    double sizes[3], rates[3], each[3];
    fh_vec3_to(sizes, self->sizes);
    fh_vec3_to(rates, turning);
    for (size_t c = 0; c < 3; c++) {
        each[c] = density / 2 * self->area * sizes[c] * sizes[c] *
                  (turning_damping * speed + turning_drag * sizes[c] * fabs(rates[c]));
        each[c] += trim_moment(self, density, 1) * speed * self->vane_arm;
    }
    return (fh_mat3){{each[0], 0, 0}, {0, each[1], 0}, {0, 0, each[2]}};
}

/* The rigging turns it into the flow as a vane would, and holds it upright. */
static void add_moments(const door *self, const fh_motion *body, fh_vec3 flow, fh_dynamics *to) {
    const double yaw = fh_dot(fh_cross(fh_direction(flow), self->ahead), self->down);
    const fh_vec3 out_of_trim =
        fh_plus(fh_scaled(yaw, self->down), fh_cross(self->down, body->rotation.z));
    const fh_vec3 turning = body->angular_velocity;
    const fh_vec3 trim = fh_scaled(trim_moment(self, self->density, self->speed), out_of_trim);
    const fh_mat3 resistance = turning_resistance(self, self->density, self->speed, turning);
    to->load.angular = fh_plus(to->load.angular, fh_minus(trim, fh_apply(resistance, turning)));
}

/* Buoyancy, the Froude-Krylov force and a flat plate's added mass. There is no Munk moment, since
 * the centre of pressure stands for all of the steady moment. */
static void add_inertia(const door *self, const fh_surroundings *around, fh_dynamics *to) {
    const fh_motion *body = around->body;
    const fh_vec3 water = fh_row_times(fh_water_acceleration(around, 0), body->rotation);
    const fh_vec3 felt = fh_minus(water, fh_scaled(around->sea->gravity, body->rotation.z));
    fh_add_force(to, fh_vec3_from(self->body.centre_of_mass),
                 fh_scaled(self->density * self->volume, felt));

    /* A long plate's added moment of inertia is its added mass times width^2 / 32. */
    const double added = fh_plate_added_mass(self->density, self->length, self->height);
    to->mass.linear.y.y += added;
    to->mass.angular.x.x += added * self->height * self->height / 32;
    to->mass.angular.z.z += added * self->length * self->length / 32;
    const fh_vec3 flow =
        fh_row_times(fh_minus(fh_water_velocity(around, 0), body->velocity), body->rotation);
    to->load.linear.y +=
        added * fh_plate_inflow_rate((fh_vec3){0, 1, 0}, body->angular_velocity, flow, water);
}

static fh_status add(fh_context *context, void *user, const fh_surroundings *around,
                     fh_dynamics *to) {
    (void)context;
    door *self = user;
    const fh_motion *body = around->body;
    const double below = fh_position_at(body, self->centre).z + *around->water.elevation;
    const fh_vec3 flow = fh_row_times(
        fh_minus(fh_water_velocity(around, 0), fh_velocity_at(body, self->centre)), body->rotation);
    self->density = around->sea->water_density * fh_submerged_fraction(below, self->height);
    self->speed = fh_length(flow);

    /* Its yaw rate changes the angle of attack, but not the direction of the lift and the drag. */
    const fh_mat3 turn =
        fh_rotation_about_z(atan2(self->sensing_arm * body->angular_velocity.z, self->speed));
    const fh_foil turned = {&self->polar, self->area, fh_apply(turn, self->foil.forward),
                            fh_apply(turn, self->foil.normal)};
    self->load = fh_load_on_foil(&turned, self->density, flow);
    fh_add_force(to, self->centre, self->load.force);
    add_moments(self, body, flow, to);
    add_inertia(self, around, to);
    return FH_OK;
}

static void resist(const void *user, const fh_surroundings *around, fh_mat6 *damping,
                   fh_mat6 *stiffness) {
    const door *self = user;
    double density = self->density, speed = self->speed;
    fh_mat3 of_foil = self->load.damping;
    if (around->bounding_speed > 0) {
        density = around->sea->water_density;
        speed = around->bounding_speed;
        of_foil = fh_mat3_scaled(fh_foil_damping_bound(&self->foil, density, speed),
                                 fh_outer(self->foil.normal, self->foil.normal));
    }
    fh_add_at_point(damping, self->centre, of_foil);
    damping->angular = fh_mat3_plus(
        damping->angular, 1,
        turning_resistance(self, density, speed, fh_scaled(2, around->body->angular_velocity)));
    stiffness->angular =
        fh_mat3_plus(stiffness->angular, 1, fh_diagonal(trim_moment(self, density, speed)));
}

/* Doors are rigged near their greatest lift, which gives the widest spread for their size. */
static double angle_of_most_lift(const fh_matrix *table) {
    const double *best = table->values;
    for (const double *row = best; row < table->values + 3 * table->rows; row += 3) {
        best = row[1] > best[1] ? row : best;
    }
    return best[0];
}

static fh_status set_trim(fh_context *context, door *self) {
    FH_TRY(fh_read_polar(context, &self->polar, "Coefficients"));
    if (self->polar.table.rows == 0) {
        return fh_fail(context, "it needs Coefficients, such as \"rad(30), 1.2, 0.77; rad(35), "
                                "1.04, 0.79\", or else a CoefficientFile");
    }
    if (isnan(self->trim_angle)) {
        self->trim_angle = angle_of_most_lift(&self->polar.table);
    }
    if (self->trim_angle < 0 || fh_polar_at(&self->polar, self->trim_angle).lift <= 0) {
        return fh_fail(context, "it would not spread the trawl; give the angles of attack and CL "
                                "as positive for either Side");
    }
    const double out = self->side == STARBOARD ? 1 : -1;
    const double cosine = cos(self->trim_angle), sine = sin(self->trim_angle);
    self->foil = (fh_foil){&self->polar, self->area, {1, 0, 0}, {0, out, 0}};
    self->ahead = (fh_vec3){cosine, -out * sine, 0};
    self->outward = (fh_vec3){sine, out * cosine, 0};
    self->down = fh_plus(fh_scaled(sin(self->trim_heel), self->outward),
                         (fh_vec3){0, 0, cos(self->trim_heel)});
    return FH_OK;
}

static fh_status set_friction(fh_context *context, door *self) {
    if (!self->drag_has_friction) {
        return FH_OK;
    }
    if (fh_find_attribute(context, "Friction") && self->body.friction > 0) {
        return fh_fail_at(context, "Friction",
                          "the CD of a bottom door already holds its friction on the seabed, which "
                          "would count twice; leave Friction out, or set DragHasFriction=\"false\" "
                          "if the coefficients were measured clear of the bottom");
    }
    self->body.friction = 0;
    return FH_OK;
}

static fh_status create_body(fh_context *context, door *self) {
    fh_body *body = &self->body;
    const double roll = body->mass * self->height * self->height / 12,
                 yaw = body->mass * self->length * self->length / 12;
    if (body->given_inertia.rows == 0) {
        fh_vec3_to(self->plate_inertia, (fh_vec3){roll, roll + yaw, yaw});
        body->given_inertia = (fh_matrix){1, 3, self->plate_inertia};
    }
    if (isnan(body->centre_of_mass[0])) {
        fh_vec3_to(body->centre_of_mass, (fh_vec3){0, 0, ballast_depth * self->height});
    }
    const fh_vec3 offset = {0, 0, backstrop_offset * self->height};
    self->points[0] = (fh_own_point){"warp", self->centre};
    self->points[1] = (fh_own_point){"sweep", self->centre};
    self->points[2] = (fh_own_point){"upper", fh_minus(self->centre, offset)};
    self->points[3] = (fh_own_point){"lower", fh_plus(self->centre, offset)};
    body->points = (fh_attachments){.own_count = FH_LENGTH(self->points), .own = self->points};
    return fh_body_create(context);
}

static void set_arms(door *self) {
    /* A door that spins about its mass or its added mass makes a flow at its centre of pressure,
     * from which the trim could spin it faster. An arm over root 2 times that radius prevents it.
     */
    const fh_vec3 from_mass = fh_minus(self->centre, fh_vec3_from(self->body.centre_of_mass));
    self->vane_arm = 1.5 * fmax(fh_length(from_mass), fh_length(self->centre));

    /* A thin wing's lift follows the flow half a chord behind its centre of pressure. A trimmed
     * door's follows it where the trim and the damping together keep the angle steady. Otherwise a
     * door whose lift falls with the angle would gallop. */
    self->sensing_arm = self->length / 2;
    if (self->trim_stiffness > 0) {
        const double damping = turning_resistance(self, 1, 1, (fh_vec3){0, 0, 0}).z.z;
        self->sensing_arm = fmin(damping / trim_moment(self, 1, 1), self->length);
    }
}

static fh_status create(fh_context *context) {
    static const fh_body_load load = {sizeof load, prepare, add, .resist = resist};
    door *self = context->self;
    self->height = sqrt(self->area * self->aspect_ratio);
    self->length = self->area / self->height;
    self->sizes = (fh_vec3){self->height, sqrt(self->area), self->length};
    self->centre = fh_vec3_from(self->centre_of_pressure);
    if (isnan(self->volume)) {
        self->volume = self->body.mass / steel_density;
    }
    FH_TRY(set_trim(context, self));
    FH_TRY(set_friction(context, self));
    FH_TRY(create_body(context, self));
    set_arms(self);

    /* It runs on the ends of its shoe, and has those of its upper edge to lie on when it falls. */
    const double x = shoe_length * self->length / 2, z = self->height / 2;
    const fh_vec3 feet[] = {{x, 0, z}, {-x, 0, z}, {x, 0, -z}, {-x, 0, -z}};
    FH_TRY(fh_body_add_feet(context, feet, FH_LENGTH(feet)));
    return fh_body_add_load(context, &load, self);
}

/* Unless it is told otherwise, it starts at its trim angle to its way through the water. */
static fh_status initialize(fh_context *context) {
    door *self = context->self;
    fh_body *body = &self->body;
    if (!fh_find_attribute(context, "InitialAngles")) {
        double current[3], depth;
        FH_TRY(
            fh_sea_at(fh_sea_or_still(body->sea), context, body->position.value, current, &depth));
        const fh_vec3 way = fh_minus(fh_vec3_from(body->velocity.value), fh_vec3_from(current));
        body->initial_angles[2] = atan2(way.y, way.x) + self->foil.normal.y * self->trim_angle;
    }
    return fh_body_initialize(context);
}

static double heel_of(const door *self) {
    const fh_vec3 down = fh_body_motion(&self->body).rotation.z;
    return atan2(fh_dot(down, self->outward), down.z);
}

static fh_status report(fh_context *context) {
    const door *self = context->self;
    *self->angle = self->load.angle;
    *self->heel = heel_of(self);
    *self->lift = self->load.lift;
    *self->drag = self->load.drag;
    return FH_OK;
}

static fh_status review_equilibrium(fh_context *context) {
    const door *self = context->self;
    const fh_matrix *table = &self->polar.table;
    const double first = table->values[0], last = table->values[3 * (table->rows - 1)];
    const double angle = self->load.angle, degree = M_PI / 180;
    if (self->load.drag == 0) {
        return FH_OK;
    }
    if (fabs(heel_of(self) - self->trim_heel) > fallen_heel) {
        fh_warn(context,
                "[fallen-door] it has fallen over, to a heel of %.0f degrees; tow faster, or check "
                "its rigging",
                heel_of(self) / degree);
    } else if (angle < first - table_margin || angle > last + table_margin) {
        fh_warn(context,
                "[outside-table] it tows at an angle of attack of %.0f degrees, but its "
                "coefficients are given from %.0f to %.0f; check its rigging and the speed",
                angle / degree, first / degree, last / degree);
    }
    return FH_OK;
}

/* The port door is red and the starboard door green, as a ship's lights are. */
static fh_status describe(fh_context *context, fh_canvas *canvas) {
    static const double colours[2][3] = {{0.8, 0.2, 0.15}, {0.2, 0.6, 0.3}};
    const door *self = context->self;
    return fh_draw_body(
        context, canvas, &self->look,
        FH_SHAPE(FH_BOX, .position = {.items = "Pos"}, .attitude = {.items = "Quaternion"},
                 .extent = FH_NUMBERS(self->length, self->length / 20, self->height),
                 .colour = {NULL, colours[self->side], 3}));
}

#define REPORTED(member, title, units, words)                                                      \
    FH_OUTPUT(door, member, title, units, words, .compute = report, .reads = "Loads")

static const fh_field fields[] = {
    FH_CHOICE(door, side, "Side", "The side of the trawl that the door spreads, looking ahead",
              .choices = "Port|Starboard"),
    FH_REAL(door, area, "Area", "m^2",
            "The door's projected area, which the lift and drag coefficients refer to",
            .range = "> 0"),
    FH_REAL(door, body.mass, "Mass", "kg", "The door's mass in air", .range = "> 0"),
    FH_POLAR_FIELDS(door, polar),
    FH_SWITCH(door, drag_has_friction, "DragHasFriction",
              "Whether CD was measured on the seabed, and so includes the friction. Seabed "
              "friction acts only if it does not",
              .default_value = "true"),
    FH_REAL(door, aspect_ratio, "AspectRatio", "",
            "The door's height over its length; the default is a bottom door's",
            .default_value = "0.65", .range = "> 0"),
    FH_REAL(door, volume, "Volume", "m^3",
            "The volume that the door displaces; by default as if it were all steel",
            .range = ">= 0", .flags = FH_OPTIONAL),
    FH_REAL(door, trim_angle, "TrimAngle", "rad",
            "The angle of attack that the door is rigged for; by default that of the greatest CL",
            .range = "> 0, < 1.5", .flags = FH_OPTIONAL),
    FH_REAL(door, trim_heel, "TrimHeel", "rad",
            "The heel that the door is rigged for. Above 0 its top leans outwards, and it dives",
            .default_value = "0", .range = "> -1.5, < 1.5"),
    FH_REAL(door, trim_stiffness, "TrimStiffness", "1/rad",
            "The stiffness of the moment that holds the door in trim, over dynamic pressure x "
            "Area^1.5. With 0, its attachment points alone set its attitude",
            .default_value = "3", .range = ">= 0"),
    FH_VECTOR(door, centre_of_pressure, "CentreOfPressure", "m",
              "The point at which the lift and drag act, from the door's centre", .width = 3,
              .default_value = "0", .alias = "CenterOfPressure"),
    FH_VECTOR(
        door, body.centre_of_mass, "CentreOfMass", "m",
        "The centre of mass, from the door's centre; by default 0.15 of its height below that",
        .width = 3, .flags = FH_OPTIONAL, .alias = "CenterOfMass"),
    FH_MATRIX(
        door, body.given_inertia, "Inertia", "kg m^2",
        "The door's moments of inertia about its centre of mass; by default a uniform plate's",
        .width_from = "3, or 3 x 3", .flags = FH_OPTIONAL),
    FH_APPEARANCE_FIELDS(door),
    FH_BODY_MOTION_FIELDS,
    REPORTED(angle, "AngleOfAttack", "rad", "The angle between the door's length and the flow"),
    REPORTED(heel, "Heel", "rad",
             "The door's heel about the towing direction; positive with the top outwards"),
    REPORTED(lift, "Lift", "N", "The lift force on the door, normal to the flow"),
    REPORTED(drag, "Drag", "N", "The drag force on the door, along the flow"),
};

static const fh_statics statics = {sizeof statics, .review = review_equilibrium};
static const fh_extension extensions[] = {
    FH_BODY_EXTENSIONS, FH_VISUALS_EXTENSION(describe), {FH_STATICS, &statics}};

static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, door, fields),
    FH_EXTENSIONS(extensions),
    .help = "A trawl door with the connectors warp, sweep, upper and lower, from a table of lift "
            "and drag",
    .create = create,
    .prepare = fh_body_prepare,
    .start = fh_body_start,
    .derivatives_reads = "Motion",
    .initialize = initialize,
    .initialize_reads = "",
};
FH_PLUGIN(&type)
