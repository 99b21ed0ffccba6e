/* A clump, joint or buoy that does not turn. */
#include "../common/wide_bodies.h"

#include <fhsim/appearance.h>
#include <fhsim/ext/modes.h>
#include <fhsim/ext/visuals.h>
#include <fhsim/mechanical.h>
#include <fhsim/mechanics/contact.h>
#include <fhsim/mechanics/touch.h>
#include <fhsim/plugin.h>
#include <fhsim/sea.h>
#include <fhsim/sea_track.h>

typedef struct point {
    double mass;
    double volume;
    double drag_area;
    double added_mass;
    double height;
    fh_appearance look;
    bool sphere;
    double friction;
    double footprint; /* The area that bears on the seabed. */
    fh_contact *contact;
    fh_barriers barriers;
    /* As the last evaluation left them. */
    fh_resistance resistance;
    fh_vec3 evaluated; /* Its acceleration. */
    const double *force;
    fh_attached attached;
    fh_state position;
    fh_state velocity;
    const fh_sea *sea;
    fh_track track;
} point;

static const double joint_diameter = 0.1; /* For the view, with neither mass nor volume. */

static double sphere_diameter(double volume) {
    return cbrt(6 * volume / M_PI);
}

/* The waves are taken at its top and its bottom. A top in the air gets the surface's motion, so
 * their mean is that over the wet part. */
static void locate(fh_context *context, double ahead, double *const position[3]) {
    const point *self = context->self;
    for (size_t c = 0; c < 3; c++) {
        const double centre = self->position.value[c] + ahead * self->velocity.value[c];
        const double half = c == 2 ? self->height / 2 : 0;
        position[c][0] = centre - half;
        position[c][1] = centre + half;
    }
}

static bool feels_waves(fh_context *context) {
    const point *self = context->self;
    return self->volume > 0 || self->drag_area > 0;
}

static fh_status create(fh_context *context) {
    point *self = context->self;
    self->sphere = isnan(self->height);
    if (self->sphere) {
        self->height = sphere_diameter(self->volume);
    }

    if (isnan(self->footprint)) {
        self->footprint = fh_steel_footprint(self->mass);
    }
    const fh_feet foot = {.count = 1,
                          .arms = &(fh_vec3){0, 0, 0},
                          .area = self->footprint,
                          .reach = sqrt(self->footprint / M_PI),
                          .friction = self->friction,
                          .mass = self->mass};
    FH_TRY(fh_contact_create(context, &foot, &self->contact));
    const fh_track_plan plan = {.count = feels_waves(context) ? 2 : 0,
                                .tracked =
                                    FH_TRACK_VELOCITY | FH_TRACK_ACCELERATION | FH_TRACK_ELEVATION,
                                .locate = locate};
    return fh_track_create(context, &self->track, &plan);
}

static fh_status prepare(fh_context *context) {
    point *self = context->self;
    fh_contact_prepare(self->contact, fh_sea_or_still(self->sea));
    FH_TRY(fh_find_barriers(context, &self->barriers));
    return fh_track_prepare(context, &self->track, self->sea);
}

typedef struct water {
    fh_vec3 flow; /* Past it. */
    fh_vec3 acceleration;
    double below; /* How far its centre is under the surface. */
} water;

static fh_status ask_sea(fh_context *context, water *found) {
    const point *self = context->self;
    const fh_sea *sea = fh_sea_or_still(self->sea);
    double velocity[3], depth;
    double acceleration[3] = {0};
    found->below = self->position.value[2];
    FH_TRY(fh_sea_at(sea, context, self->position.value, velocity, &depth));
    if ((sea->varies & FH_HAS_WAVES) && feels_waves(context)) {
        double runs[10][FH_PADDING] = {{0}};
        locate(context, 0, (double *const[]){runs[0], runs[1], runs[2]});
        const fh_sea_query query = {.size = sizeof query,
                                    .count = 2,
                                    .position = {runs[0], runs[1], runs[2]},
                                    .velocity = {runs[3], runs[4], runs[5]},
                                    .acceleration = {runs[6], runs[7], runs[8]},
                                    .elevation = runs[9]};
        FH_TRY(fh_track_ask(context, &self->track, &query));
        for (size_t c = 0; c < 3; c++) {
            velocity[c] = (query.velocity[c][0] + query.velocity[c][1]) / 2;
            acceleration[c] = (query.acceleration[c][0] + query.acceleration[c][1]) / 2;
        }
        found->below += query.elevation[0];
    }
    found->flow = fh_minus(fh_vec3_from(velocity), fh_vec3_from(self->velocity.value));
    found->acceleration = fh_vec3_from(acceleration);
    return FH_OK;
}

/* The part of its volume that is under the surface. */
static double submerged(const point *self, double z) {
    if (fabs(z) >= self->height / 2) {
        return z >= 0;
    }
    const double draught = 0.5 + z / self->height;
    return self->sphere ? draught * draught * (3 - 2 * draught) : draught;
}

static double waterplane_area(const point *self, double z) {
    if (fabs(z) >= self->height / 2) {
        return 0;
    }
    const double draught = 0.5 + z / self->height;
    return self->volume / self->height * (self->sphere ? 6 * draught * (1 - draught) : 1);
}

static fh_motion motion_of(const point *self) {
    return (fh_motion){fh_vec3_from(self->position.value),
                       fh_vec3_from(self->velocity.value),
                       fh_diagonal(1),
                       {0, 0, 0}};
}

/* It meets netting as a sphere of its volume. */
static fh_spheres as_sphere(fh_context *context) {
    const point *self = context->self;
    const double displaced = fh_sea_or_still(NULL)->water_density * self->volume;
    return (fh_spheres){1, sphere_diameter(self->volume) / 2,
                        self->mass + self->added_mass * displaced, 0};
}

static fh_point_motion locate_sphere(fh_context *context, size_t sphere) {
    (void)sphere;
    const fh_motion motion = motion_of(context->self);
    return (fh_point_motion){motion.position, motion.velocity};
}

static void add_push(void *force, const fh_touch *touch) {
    fh_vec3_to(force, fh_plus(fh_vec3_from(force), fh_touch_force(touch)));
}

typedef struct equation {
    const fh_implicit_step *step;
    double *matrix;
} equation;

static void resist_push(void *user, const fh_touch *touch) {
    const equation *to = user;
    fh_mat3_to(to->matrix,
               fh_mat3_plus(fh_mat3_from(to->matrix), 1, fh_touch_matrix(touch, to->step)));
}

static fh_status derivatives(fh_context *context) {
    point *self = context->self;
    const fh_sea *sea = fh_sea_or_still(self->sea);
    const fh_motion motion = motion_of(self);
    water around;
    fh_vec6 seabed;
    FH_TRY(ask_sea(context, &around));
    FH_TRY(fh_contact_find(context, self->contact, &motion, &seabed));

    const double density = sea->water_density * submerged(self, around.below);
    const double waterplane = sea->water_density * waterplane_area(self, around.below);

    /* The added mass that it takes on as it goes in must be brought to its velocity. */
    const double slamming = self->added_mass * waterplane * fmax(-around.flow.z, 0);
    self->resistance = (fh_resistance){
        .mass = self->mass + self->added_mass * density * self->volume,
        .damping = density * self->drag_area * fh_length(around.flow) + 2 * slamming,
        .heave_stiffness = sea->gravity * waterplane};
    const fh_vec3 drag = fh_scaled(self->resistance.damping / 2, around.flow);
    const fh_vec3 surge =
        fh_scaled(density * self->volume * (1 + self->added_mass), around.acceleration);
    double force[3];
    fh_vec3_to(force,
               fh_plus(fh_plus(fh_vec3_from(self->force), seabed.linear), fh_plus(drag, surge)));
    force[2] += (self->mass - density * self->volume) * sea->gravity;
    if (self->barriers.count > 0) {
        fh_touch_barriers(&self->barriers, add_push, force);
    }
    return fh_accelerate(context, &self->attached, self->resistance.mass, force,
                         self->velocity.rate);
}

static const double *joint(fh_context *context, size_t index) {
    return index == 0 ? ((const point *)context->self)->attached.joint : NULL;
}

/* The step's equation, under the contact's present assumptions. It reads the evaluation's rates. */
static void write_equation(const point *self, const fh_implicit_step *step, fh_condensate *into) {
    fh_condense_point(&self->attached, &self->velocity, self->resistance, step, into);
    if (self->barriers.touch_count > 0) {
        fh_recall_touches(&self->barriers, resist_push, &(equation){step, into->matrix});
    }
    if (fh_contact_is_near(self->contact)) {
        fh_mat6 matrix = {.linear = fh_mat3_from(into->matrix)};
        fh_vec6 load = {.linear = fh_vec3_from(into->load)};
        fh_contact_add(self->contact, step, &matrix, &load);
        fh_mat3_to(into->matrix, matrix.linear);
        fh_vec3_to(into->load, load.linear);
    }
}

static fh_status condense(fh_context *context, const fh_implicit_step *step, fh_condensate *into) {
    point *self = context->self;
    self->evaluated = fh_vec3_from(self->velocity.rate);
    fh_contact_assume(self->contact, step, into->kept);
    write_equation(self, step, into);
    return FH_OK;
}

static bool expand(fh_context *context, const fh_implicit_step *step, const double *changes,
                   fh_condensate *into) {
    const point *self = context->self;
    const bool is_revised = fh_contact_revise(
        self->contact, step, (fh_vec6){.linear = fh_vec3_from(changes)}, into->keeping);
    if (is_revised) {
        fh_vec3_to(self->velocity.rate, self->evaluated);
        write_equation(self, step, into);
    }
    fh_expand_point(&self->velocity, step, changes);
    return !is_revised;
}

static fh_contact *contact_of(const fh_context *context) {
    return ((const point *)context->self)->contact;
}

static size_t count_kept(fh_context *context, size_t *forces) {
    *forces = 0;
    return fh_contact_kept(contact_of(context));
}

static size_t list_roles(fh_context *context, fh_state_role roles[FH_MAX_STATE_ROLES]) {
    const point *self = context->self;
    roles[0] = (fh_state_role){FH_STATE_ROLE_BODY, &self->position, 0, 3, self->height};
    return 1 + fh_contact_role(self->contact, &roles[1]);
}

static size_t fastest(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    const point *self = context->self;
    const fh_sea *sea = fh_sea_or_still(self->sea);
    const double displaced = sea->water_density * self->volume;
    const double wet_mass = self->mass + self->added_mass * displaced;

    /* Drag, at its speed through the water now and that at which it would sink or rise freely. */
    const double drag = sea->water_density * self->drag_area / 2;
    const double speed =
        fh_length(fh_minus(fh_vec3_from(sea->current), fh_vec3_from(self->velocity.value))) +
        sea->wave_speed;
    const double damping =
        2 * (drag * speed + sqrt(drag * fabs(self->mass - displaced) * sea->gravity));

    /* At the surface, where it may have lost its added mass, and on the seabed. */
    const double waterplane = sea->water_density * sea->gravity * waterplane_area(self, 0);
    const double contact = isfinite(sea->depth) ? self->footprint : 0;
    modes[0] = fh_body_mode(&self->attached, self->mass, 0, waterplane);
    modes[1] = fh_body_mode(&self->attached, wet_mass, damping + contact * sea->seabed_damping,
                            contact * sea->seabed_stiffness);
    return 2;
}

/* One that displaces nothing is drawn as the steel ball that it stands on the seabed as. */
static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const point *self = context->self;
    const bool upright = !self->sphere && self->volume > 0;
    const double section = upright ? self->volume / self->height : self->footprint;
    const double width = self->volume > 0 && !upright ? self->height : sqrt(4 * section / M_PI);
    const double drawn = width > 0 ? width : joint_diameter;
    return fh_draw_body(
        context, canvas, &self->look,
        FH_SHAPE(upright ? FH_CYLINDER : FH_SPHERE, .position = {.items = "Pos"},
                 .extent = FH_NUMBERS(drawn, drawn, upright ? self->height : drawn)));
}

static const fh_field fields[] = {
    FH_REAL(point, mass, "Mass", "kg", "The body's mass in air; it may be 0 if a line is attached",
            .range = ">= 0"),
    FH_REAL(point, volume, "Volume", "m^3", "The volume that the body displaces when submerged",
            .default_value = "0", .range = ">= 0"),
    FH_REAL(point, drag_area, "CdA", "m^2", "The drag coefficient times the projected area",
            .default_value = "0", .range = ">= 0"),
    FH_REAL(point, added_mass, "Ca", "",
            "The added mass coefficient: the added mass over the displaced mass",
            .default_value = "0", .range = ">= 0"),
    FH_REAL(
        point, height, "Height", "m",
        "The height of the body as an upright cylinder at the surface; by default it is a sphere",
        .range = "> 0", .flags = FH_OPTIONAL),
    FH_REAL(point, footprint, "Footprint", "m^2",
            "The area that bears on the seabed; by default that of a steel ball. With 0, only the "
            "attached lines bear the body",
            .range = ">= 0", .flags = FH_OPTIONAL),
    FH_FRICTION_FIELD(point, friction),
    FH_APPEARANCE_FIELDS(point),
    FH_INPUT(point, force, "Force", "N", "An external force on the body", .width = 3,
             .default_value = "0"),
    FH_ATTACHED_FIELDS(point, attached),
    FH_STATE(point, position, "Pos", "m", "The position of the body's centre", .width = 3,
             .flags = FH_ALSO_OUTPUT, .connector = FH_POINT_POSITION),
    FH_STATE(point, velocity, "Vel", "m/s", "The body's velocity", .width = 3,
             .flags = FH_ALSO_OUTPUT, .rate_of = "Pos", .connector = FH_POINT_VELOCITY),
    FH_USES(point, sea, FH_SEA, "The environment that gives the water and the seabed"),
};

FH_TRACK_CALLBACKS(point, track)

static fh_status review(fh_context *context) {
    const point *self = context->self;
    const fh_sea *sea = fh_sea_or_still(self->sea);
    const double displaced = sea->water_density * self->volume;
    fh_check_placement(context, &self->attached, &self->position, 3, self->mass + displaced);
    const obstacle whole = {
        "Volume", self->sphere ? self->height : sqrt(4 * self->volume / (M_PI * self->height)),
        self->position.value[2] - self->height / 2};
    refuse_if_wide(
        context, sea, whole,
        "make it a Body/Rigid, and give it the files of a panel method as Hydrodynamics");
    return FH_OK;
}

FH_CONTACT_RELAXATION(relaxation, point, contact, position, motion_of);
static const fh_condensed condensed = {.size = sizeof condensed,
                                       .freedoms = 3,
                                       .joint = joint,
                                       .condense = condense,
                                       .expand = expand,
                                       .count_kept = count_kept};
static const fh_solid solid = {sizeof solid, as_sphere, locate_sphere, NULL, NULL};
static const fh_extension extensions[] = {FH_TRACK_EXTENSIONS,
                                          FH_FEELS_WAVES_EXTENSION(feels_waves),
                                          {FH_CONDENSED, &condensed},
                                          {FH_RELAXATION, &relaxation},
                                          {FH_SOLID, &solid},
                                          FH_STRUCTURE_EXTENSION(list_roles),
                                          FH_MODES_EXTENSION(fastest),
                                          FH_REVIEW_EXTENSION(review),
                                          {FH_MIGRATION, &fh_contact_migration},
                                          FH_VISUALS_EXTENSION(describe)};

static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, point, fields),
    FH_EXTENSIONS(extensions),
    .help = "A clump weight, buoy or junction of lines, which floats in the waves and rests on the "
            "seabed",
    .create = create,
    .prepare = prepare,
    .start = track_start,
    .derivatives = derivatives,
    .derivatives_reads = "Force, " FH_ATTACHED_READS,
};
FH_PLUGIN(&type)
