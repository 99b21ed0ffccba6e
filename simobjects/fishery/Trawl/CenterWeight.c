/* The clump between the two nets of a twin trawl, with FhSim's ports. It is a ball on which all
 * acts at its centre, so it never turns. */
#include <fhsim/appearance.h>
#include <fhsim/mechanics/body.h>
#include <fhsim/mechanics/lift.h>

typedef struct weight {
    fh_body body;
    double density, drag_coefficient;
    fh_appearance look;
    const double *pulls[3];

    double volume, diameter, moments[3], total_pull[3];
    double damping; /* Of its drag, in the last evaluation. */
} weight;

static const fh_vec3 centre = {0, 0, 0};

static fh_status prepare(fh_context *context, void *user, const fh_sea *sea, fh_load_needs *needs) {
    (void)context;
    *needs = (fh_load_needs){.point_count = 1,
                             .points = &centre,
                             .displaced = sea->water_density * ((const weight *)user)->volume};
    return FH_OK;
}

static double drag_over_speed(const weight *self, double density, double speed) {
    return density / 2 * self->drag_coefficient * M_PI / 4 * self->diameter * self->diameter *
           speed;
}

/* Buoyancy, drag, and a ball's added mass of half the water that it displaces. */
static fh_status add(fh_context *context, void *user, const fh_surroundings *around,
                     fh_dynamics *to) {
    (void)context;
    weight *self = user;
    const fh_motion *body = around->body;
    const double density =
        around->sea->water_density *
        fh_submerged_fraction(body->position.z + *around->water.elevation, self->diameter);
    const fh_vec3 flow = fh_minus(fh_water_velocity(around, 0), body->velocity);
    fh_vec3 pressing = fh_scaled(1.5, fh_water_acceleration(around, 0));
    pressing.z -= around->sea->gravity;
    self->damping = drag_over_speed(self, density, fh_length(flow));
    const fh_vec3 force =
        fh_plus(fh_scaled(density * self->volume, pressing), fh_scaled(self->damping, flow));
    fh_add_force(to, centre, fh_row_times(force, body->rotation));
    fh_add_at_point(&to->mass, centre, fh_diagonal(density * self->volume / 2));
    return FH_OK;
}

static void resist(const void *user, const fh_surroundings *around, fh_mat6 *damping,
                   fh_mat6 *stiffness) {
    (void)stiffness;
    const weight *self = user;
    const double most = drag_over_speed(self, around->sea->water_density, around->bounding_speed);
    fh_add_at_point(damping, centre, fh_diagonal(2 * fmax(self->damping, most)));
}

static fh_status sum_pulls(fh_context *context) {
    weight *self = context->self;
    for (size_t c = 0; c < 3; c++) {
        self->total_pull[c] = self->pulls[0][c] + self->pulls[1][c] + self->pulls[2][c];
    }
    return FH_OK;
}

static fh_status create(fh_context *context) {
    static const fh_body_load load = {sizeof load, prepare, add, .resist = resist};
    weight *self = context->self;
    self->volume = self->body.mass / self->density;
    self->diameter = cbrt(6 * self->volume / M_PI);
    for (size_t c = 0; c < 3; c++) {
        self->moments[c] = self->body.mass * self->diameter * self->diameter / 10;
    }
    self->body.given_inertia = (fh_matrix){1, 3, self->moments};
    self->body.force = self->total_pull;
    FH_TRY(fh_body_create(context));
    FH_TRY(fh_body_add_feet(context, &centre, 1));
    return fh_body_add_load(context, &load, self);
}

static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const weight *self = context->self;
    return fh_draw_body(
        context, canvas, &self->look,
        FH_SHAPE(FH_SPHERE, .position = {.items = "Pos"}, .extent = FH_NUMBERS(self->diameter)));
}

#define PULL(index, name)                                                                          \
    FH_INPUT(weight, pulls[index], name, "N", "An external force on the weight", .width = 3,       \
             .default_value = "0")
#define UNUSED(member, name)                                                                       \
    FH_INPUT(fh_body, member, name, "", "Every body has it", .width = 3, .default_value = "0",     \
             .flags = FH_HIDDEN)

static const fh_field fields[] = {
    FH_REAL(fh_body, mass, "Mass", "kg", "The weight's mass in air", .range = "> 0"),
    FH_REAL(weight, density, "Density", "kg/m^3", "The weight's density, which gives its size",
            .range = "> 0"),
    FH_REAL(weight, drag_coefficient, "Cd", "",
            "The drag coefficient, on the weight's cross-section", .default_value = "0.5",
            .range = ">= 0"),
    FH_FRICTION_FIELD(fh_body, friction),
    FH_APPEARANCE_FIELDS(weight),
    PULL(0, "Force1"),
    PULL(1, "Force2"),
    PULL(2, "Force3"),
    FH_WORK("Force", "Their sum", .compute = sum_pulls, .reads = "Force1, Force2, Force3"),
    UNUSED(torque, "Torque"),
    UNUSED(body_force, "BodyForce"),
    UNUSED(body_torque, "BodyTorque"),
    FH_STATE(fh_body, position, "Pos", "m", "The position of the weight's centre", .width = 3,
             .flags = FH_ALSO_OUTPUT),
    FH_STATE(fh_body, velocity, "Vel", "m/s", "The weight's velocity", .width = 3,
             .flags = FH_ALSO_OUTPUT, .rate_of = "Pos"),
    FH_STATE(fh_body, attitude, "Quaternion", "",
             "The weight's attitude as a quaternion w, x, y, z", .width = 4,
             .default_value = "1, 0, 0, 0", .flags = FH_HIDDEN),
    FH_STATE(fh_body, attitude_rate, "QuaternionRate", "1/s",
             "The time derivative of the attitude quaternion", .width = 4, .flags = FH_HIDDEN,
             .rate_of = "Quaternion"),
    FH_USES(fh_body, sea, FH_SEA, "The environment that gives the water and the seabed"),
};

static const fh_extension extensions[] = {FH_BODY_EXTENSIONS, FH_VISUALS_EXTENSION(describe)};
static const fh_type type = {FH_TYPE(FH_SIMOBJECT, weight, fields), FH_EXTENSIONS(extensions),
                             .help = "The clump weight of a twin trawl, as a ball",
                             .create = create, FH_BODY_CALLBACKS};
FH_PLUGIN(&type)
