/* A fender against the flat side of a hull. docs/models/joints.md gives its equations.
 *
 * The side, end B, is the link's base, and the fender's face, end A, rides on it. Its friction is
 * the seabed's: a spring and a damper in series with a slider (Xiong, Kikuuwe and Yamamoto, 2013).
 */
#include "../common/fender_curve.h"
#include "../common/link.h"

#include <fhsim/ext/crossings.h>
#include <fhsim/ext/visuals.h>
#include <fhsim/mechanics/structure.h>

/* The shear's damping over its stiffness, in seconds. It is short beside a hull's periods, and long
 * enough not to hold an explicit step. */
static const double shear_lag = 0.05;

/* Its load on the face, and how that changes. */
typedef struct response {
    push normal;
    fh_vec3 trial; /* The friction if it stuck. */
    bool slides;
    fh_vec3 grip;
    fh_mat3 grip_slope; /* Against the trial. */
} response;

typedef struct fender {
    link_ends ends;
    fender_curve curve;
    double given_normal[3], damping, friction, shear_stiffness;
    double *deflection, *load, *friction_load, *energy;
    fh_state shear; /* In the side's axes. */
    bool has_warned;

    /* As the last evaluation left them. */
    link_motion motion;
    fh_vec3 normal, force;

    response assumed; /* In an implicit step. */
} fender;

static double deflection_of(const fender *self, const link_motion *motion) {
    return -fh_dot(fh_apply(motion->axes, fh_vec3_from(self->given_normal)), motion->lever);
}

static fh_mat3 in_plane(fh_vec3 normal) {
    return fh_mat3_plus(fh_diagonal(1), -1, fh_outer(normal, normal));
}

/* The friction is that of a spring, `held`, beside a damper, cut down to what the slider bears. */
static response respond(const fender *self, double deflection, fh_vec3 velocity, fh_vec3 held,
                        double shear_damping) {
    const fender_row row = fender_curve_at(&self->curve, deflection);
    const fh_mat3 plane = in_plane(self->normal);
    response found = {
        .normal = damp_push(row.force, row.slope, self->damping, -fh_dot(self->normal, velocity)),
        .trial = fh_apply(plane, fh_plus(held, fh_scaled(shear_damping, velocity))),
        .grip_slope = plane};
    const double limit = self->friction * found.normal.force, size = fh_length(found.trial);
    found.grip = found.trial;
    found.slides = size >= limit;
    if (found.slides) {
        const fh_vec3 way = fh_direction(found.trial);
        found.grip = fh_scaled(limit, way);
        found.grip_slope = fh_mat3_scaled(limit > 0 ? limit / size : 0,
                                          fh_mat3_plus(plane, -1, fh_outer(way, way)));
    }
    return found;
}

static fh_vec3 force_of(const fender *self, const response *of) {
    return fh_minus(fh_scaled(of->normal.force, self->normal), of->grip);
}

/* While it sticks the shear follows the slip, and while it slides it relaxes to the limit. */
static void set_shear_rate(const fender *self, fh_vec3 grip, fh_vec3 held, double shear_damping) {
    fh_vec3_to(self->shear.rate,
               fh_row_times(fh_scaled(1 / shear_damping, fh_minus(grip, held)), self->motion.axes));
}

static fh_status find_loads(fh_context *context) {
    fender *self = context->self;
    self->motion = motion_of_link(&self->ends);
    self->normal = fh_apply(self->motion.axes, fh_vec3_from(self->given_normal));
    const double deflection = deflection_of(self, &self->motion);
    const double shear_damping = shear_lag * self->shear_stiffness;
    const fh_vec3 held = fh_scaled(self->shear_stiffness,
                                   fh_apply(self->motion.axes, fh_vec3_from(self->shear.value)));
    const response found =
        respond(self, deflection, self->motion.velocity.linear, held, shear_damping);
    set_shear_rate(self, found.grip, held, shear_damping);
    self->force = force_of(self, &found);
    set_link_load(&self->ends, self->motion.lever, (fh_vec6){.linear = self->force});
    *self->load = found.normal.force;
    *self->friction_load = fh_length(found.grip);
    return FH_OK;
}

static fh_status measure(fh_context *context) {
    const fender *self = context->self;
    const link_motion motion = motion_of_link(&self->ends);
    *self->deflection = deflection_of(self, &motion);
    *self->energy = fender_curve_at(&self->curve, *self->deflection).energy;
    return FH_OK;
}

/* The damper may double the spring's stiffness. */
static fh_status bound(fh_context *context) {
    const fender *self = context->self;
    const double shear = self->friction > 0 ? self->shear_stiffness : 0;
    const double stiffness = 2 * last_row_of(&self->curve)->slope + shear;
    set_link_bounds(&self->ends.base, stiffness, self->damping + shear_lag * shear);
    set_link_bounds(&self->ends.rider, stiffness, self->damping + shear_lag * shear);
    return FH_OK;
}

/* In a step the shear is that for no rate, plus velocity_gain times its rate. So the spring holds
 * the first, and the second adds to the damper. */
static fh_vec3 held_in(const fender *self, const fh_implicit_step *step) {
    const fh_vec3 relaxed =
        fh_minus(fh_vec3_from(self->shear.value),
                 fh_scaled(step->velocity_gain, fh_vec3_from(fh_guess_of(step, &self->shear))));
    return fh_scaled(self->shear_stiffness, fh_apply(self->motion.axes, relaxed));
}

static double shear_damping_in(const fender *self, const fh_implicit_step *step) {
    return (shear_lag + step->velocity_gain) * self->shear_stiffness;
}

static response respond_in(const fender *self, const fh_implicit_step *step, fh_vec3 change) {
    return respond(self,
                   deflection_of(self, &self->motion) -
                       step->position_gain * fh_dot(self->normal, change),
                   fh_plus(self->motion.velocity.linear, fh_scaled(step->velocity_gain, change)),
                   held_in(self, step), shear_damping_in(self, step));
}

/* The assumed response is that at `change`. Where the curve falls, its slope is left explicit. */
static void write_equation(const fender *self, const fh_implicit_step *step, fh_vec3 change,
                           fh_condensate *into) {
    const push *normal = &self->assumed.normal;
    const double along =
        step->position_gain * fmax(normal->stiffness, 0) + step->velocity_gain * normal->damping;
    const link_slopes slopes = {
        .linear = fh_mat3_plus(fh_mat3_scaled(along, fh_outer(self->normal, self->normal)),
                               step->velocity_gain * shear_damping_in(self, step),
                               self->assumed.grip_slope)};
    const fh_vec3 at_guess =
        fh_plus(force_of(self, &self->assumed), fh_apply(slopes.linear, change));
    condense_link(self->motion.lever, &slopes, (fh_vec6){.linear = fh_minus(at_guess, self->force)},
                  into);
}

static fh_status condense(fh_context *context, const fh_implicit_step *step, fh_condensate *into) {
    fender *self = context->self;
    const fh_vec3 none = {0, 0, 0};
    self->assumed = respond_in(self, step, none);
    write_equation(self, step, none, into);
    return FH_OK;
}

static bool expand(fh_context *context, const fh_implicit_step *step, const double *changes,
                   fh_condensate *into) {
    fender *self = context->self;
    const fh_vec3 change = relative_change(self->motion.lever, changes).linear;
    response found = respond_in(self, step, change);
    set_shear_rate(self, found.grip, held_in(self, step), shear_damping_in(self, step));

    /* A slider that would turn back has stuck on the way. */
    if (found.slides && self->assumed.slides && fh_dot(found.grip, self->assumed.grip) < 0) {
        found = (response){found.normal, found.trial, false, found.trial, in_plane(self->normal)};
    }
    if (found.normal.piece == self->assumed.normal.piece && found.slides == self->assumed.slides) {
        return true;
    }
    self->assumed = found;
    write_equation(self, step, change, into);
    return false;
}

static fh_status create(fh_context *context) {
    fender *self = context->self;
    FH_TRY(normalise_direction(context, "Normal", self->given_normal));
    FH_TRY(create_fender_curve(context, &self->curve));
    if (isnan(self->shear_stiffness)) {
        self->shear_stiffness = self->curve.secant;
    }
    return FH_OK;
}

static fh_status start(fh_context *context) {
    ((fender *)context->self)->has_warned = false;
    return FH_OK;
}

static size_t count_guards(fh_context *context) {
    (void)context;
    return 1;
}

/* How far it is from the end of its curve. */
static fh_status find_guards(fh_context *context, double *values) {
    const fender *self = context->self;
    const link_motion motion = motion_of_link(&self->ends);
    values[0] = last_row_of(&self->curve)->deflection - deflection_of(self, &motion);
    return FH_OK;
}

static fh_status pass_the_end(fh_context *context, size_t index) {
    fender *self = context->self;
    (void)index;
    if (!self->has_warned) {
        self->has_warned = true;
        fh_warn(context,
                "[fender-overloaded] it is pressed past the end of its curve, at %g m, and goes on "
                "by the curve's steepest slope; extend the curve, or choose a larger fender",
                last_row_of(&self->curve)->deflection);
    }
    return FH_OK;
}

static fh_status review(fh_context *context) {
    const fender *self = context->self;
    const link_motion motion = motion_of_link(&self->ends);
    const double deflection = deflection_of(self, &motion);
    if (deflection > last_row_of(&self->curve)->deflection) {
        fh_refuse(context,
                  "[fender-overloaded] it starts pressed in by %.3g m, past the end of its curve; "
                  "check where its ends are, and that Normal points from B's side towards it",
                  deflection);
    }
    return FH_OK;
}

static size_t fastest(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    (void)context;
    modes[0] = (fh_mode){.damping = 1 / shear_lag};
    return 1;
}

/* The shear's errors are measured against the fender's stroke. */
static size_t list_roles(fh_context *context, fh_state_role roles[FH_MAX_STATE_ROLES]) {
    const fender *self = context->self;
    roles[0] = (fh_state_role){FH_STATE_ROLE_SETTLED, &self->shear, 0, 3,
                               last_row_of(&self->curve)->deflection};
    return 1;
}

static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const fender *self = context->self;
    return fh_add_shape(canvas,
                        FH_SHAPE(FH_SPHERE, .position = {.items = "PositionA"},
                                 .extent = FH_NUMBERS(2 * last_row_of(&self->curve)->deflection),
                                 .colour = {.items = "0.1, 0.1, 0.1"}));
}

static const fh_field fields[] = {
    FH_VECTOR(fender, given_normal, "Normal", "",
              "The normal of the flat side through B, pointing towards the fender, in B's axes",
              .width = 3, .flags = FH_GEOMETRY),
    FH_MATRIX(fender, curve.deflections, "Deflections", "m",
              "In place of File: the increasing deflections of the fender's force-deflection curve",
              .flags = FH_OPTIONAL),
    FH_MATRIX(fender, curve.forces, "Forces", "N",
              "In place of File: the fender's reaction force at each of Deflections",
              .flags = FH_OPTIONAL),
    FH_INPUT_FILE(fender, curve.file, "File",
                  "A file of the fender's curve, with the deflection and the force",
                  .flags = FH_OPTIONAL),
    FH_REAL(fender, damping, "Damping", "N s/m", "The damping of the fender's deflection",
            .default_value = "0", .range = ">= 0"),
    FH_REAL(fender, friction, "Friction", "",
            "The coefficient of friction between the fender and the side", .default_value = "0.5",
            .range = ">= 0"),
    FH_REAL(fender, shear_stiffness, "ShearStiffness", "N/m",
            "The fender's shear stiffness along the side while it sticks; by default the curve's "
            "greatest ratio of force to deflection",
            .range = "> 0", .flags = FH_OPTIONAL),
    FH_OUTPUT(fender, deflection, "Deflection", "m",
              "The fender's compression; when negative, the gap to the side", .compute = measure,
              .reads = LINK_MOTION_READS),
    FH_OUTPUT(fender, energy, "Energy", "J",
              "The energy that the fender has absorbed: the area under its curve up to Deflection",
              .compute = measure, .reads = LINK_MOTION_READS),
    FH_OUTPUT(fender, load, "Load", "N", "The fender's reaction force, normal to the side",
              .compute = find_loads),
    FH_OUTPUT(fender, friction_load, "FrictionLoad", "N",
              "The magnitude of the friction force along the side", .compute = find_loads),
    FH_STATE(fender, shear, "Shear", "m",
             "The fender's shear deflection along the side, in B's axes", .width = 3,
             .flags = FH_HIDDEN),
    LINK_END_FIELDS(fender, ends.rider, "A", find_loads, bound),
    LINK_END_FIELDS(fender, ends.base, "B", find_loads, bound),
};

static const fh_condensed condensed = {.size = sizeof(fh_condensed),
                                       .joint = joint_of_link,
                                       .condense = condense,
                                       .expand = expand,
                                       .unknowns_per_end = 6};
static const fh_crossings crossings = {sizeof(fh_crossings), count_guards, find_guards,
                                       pass_the_end};
static const fh_extension extensions[] = {
    {FH_CONDENSED, &condensed},  {FH_CROSSINGS, &crossings},
    FH_MODES_EXTENSION(fastest), FH_STRUCTURE_EXTENSION(list_roles),
    FH_REVIEW_EXTENSION(review), FH_VISUALS_EXTENSION(describe)};
static const fh_type type = {FH_TYPE(FH_SIMOBJECT, fender, fields),
                             FH_EXTENSIONS(extensions),
                             .help =
                                 "A fender at A that bears on a flat side through B, with friction",
                             .create = create,
                             .start = start,
                             .derivatives = find_loads};
FH_PLUGIN(&type)
