/* Balls that bounce off each other and off the walls of a box, by linear springs. */
#include "../common/channels.h"

#include <fhsim/appearance.h>
#include <fhsim/ext/modes.h>
#include <fhsim/ext/review.h>
#include <fhsim/mechanics/algebra.h>

#include <stdio.h>

typedef struct balls {
    size_t count;
    double gravity, sizes[3];
    fh_matrix stiffnesses, radii, masses;
    fh_appearance look;
    const double *box_position, *box_angles;
    double *force;
    fh_state position, velocity;
} balls;

/* A ball touches at most twelve others of its size. */
enum { MOST_NEIGHBOURS = 12 };

static fh_status create(fh_context *context) {
    balls *self = context->self;
    FH_TRY(spread_over(context, "Stiffnesses", &self->stiffnesses, "Count", self->count));
    FH_TRY(spread_over(context, "Radii", &self->radii, "Count", self->count));
    FH_TRY(spread_over(context, "Masses", &self->masses, "Count", self->count));
    FH_TRY(fh_resize(context, &self->position, 3 * self->count, 1));
    return fh_resize(context, &self->velocity, 3 * self->count, 1);
}

static fh_vec3 place_of(const balls *self, size_t ball) {
    return fh_vec3_from(self->position.value + 3 * ball);
}

static fh_mat3 box_rotation(const balls *self) {
    fh_quat attitude = {.w = 1};
    for (size_t axis = 0; axis < 3; axis++) {
        double about[3] = {0};
        about[axis] = sin(self->box_angles[axis] / 2);
        attitude = fh_quat_product((fh_quat){cos(self->box_angles[axis] / 2), fh_vec3_from(about)},
                                   attitude);
    }
    return fh_rotation_of(attitude);
}

/* How far the ball has gone into the walls, in the world's axes. */
static fh_vec3 into_walls(const balls *self, fh_mat3 rotation, size_t ball) {
    double inside[3], beyond[3];
    fh_vec3_to(
        inside,
        fh_row_times(fh_minus(place_of(self, ball), fh_vec3_from(self->box_position)), rotation));
    for (size_t c = 0; c < 3; c++) {
        const double room = self->sizes[c] / 2 - self->radii.values[ball];
        beyond[c] = fmax(inside[c] - room, 0) + fmin(inside[c] + room, 0);
    }
    return fh_apply(rotation, fh_vec3_from(beyond));
}

static double overlap_of(const balls *self, size_t first, size_t second) {
    return self->radii.values[first] + self->radii.values[second] -
           fh_length(fh_minus(place_of(self, first), place_of(self, second)));
}

static void push(const balls *self, size_t ball, fh_vec3 force) {
    double *rate = self->velocity.rate + 3 * ball;
    fh_vec3_to(rate, fh_plus(fh_vec3_from(rate), fh_scaled(1 / self->masses.values[ball], force)));
}

/* Two balls' springs are in series. */
static fh_status derivatives(fh_context *context) {
    const balls *self = context->self;
    const double *stiffness = self->stiffnesses.values;
    const fh_mat3 rotation = box_rotation(self);
    for (size_t i = 0; i < self->count; i++) {
        fh_vec3_to(self->velocity.rate + 3 * i, (fh_vec3){0, 0, self->gravity});
        push(self, i, fh_scaled(-stiffness[i], into_walls(self, rotation, i)));
        for (size_t j = 0; j < i; j++) {
            const double overlap = overlap_of(self, i, j);
            if (overlap > 0) {
                const fh_vec3 force =
                    fh_scaled(overlap / (1 / stiffness[i] + 1 / stiffness[j]),
                              fh_direction(fh_minus(place_of(self, i), place_of(self, j))));
                push(self, i, force);
                push(self, j, fh_scaled(-1, force));
            }
        }
    }
    return FH_OK;
}

static fh_status report_force(fh_context *context) {
    const balls *self = context->self;
    const fh_mat3 rotation = box_rotation(self);
    fh_vec3 total = {0, 0, 0};
    for (size_t i = 0; i < self->count; i++) {
        total =
            fh_plus(total, fh_scaled(self->stiffnesses.values[i], into_walls(self, rotation, i)));
    }
    fh_vec3_to(self->force, total);
    return FH_OK;
}

/* Walls at right angles do not add up. Each neighbour, which moves too, adds up to twice the
 * ball's own spring. */
static size_t fastest(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    const balls *self = context->self;
    const double springs = 1 + 2 * fmin((double)self->count - 1, MOST_NEIGHBOURS);
    modes[0] = (fh_mode){0};
    for (size_t i = 0; i < self->count; i++) {
        modes[0].stiffness = fmax(modes[0].stiffness,
                                  springs * self->stiffnesses.values[i] / self->masses.values[i]);
    }
    return 1;
}

/* A spring that starts squeezed by half a radius would fling the ball about. */
static fh_status review(fh_context *context) {
    const balls *self = context->self;
    for (size_t i = 0; i < self->count; i++) {
        double squeeze = fh_length(into_walls(self, box_rotation(self), i));
        for (size_t j = 0; j < i; j++) {
            squeeze = fmax(squeeze, overlap_of(self, i, j));
        }
        if (squeeze > self->radii.values[i] / 2) {
            fh_refuse(context,
                      "[starts-squeezed] ball %zu starts %.3g m into a wall or another ball; give "
                      "Pos a free place inside the box for each",
                      i + 1, squeeze);
            break;
        }
    }
    return FH_OK;
}

static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const balls *self = context->self;
    for (size_t i = 0; i < self->count; i++) {
        char items[100];
        snprintf(items, sizeof items, "Pos[%zu], Pos[%zu], Pos[%zu]", 3 * i, 3 * i + 1, 3 * i + 2);
        FH_TRY(fh_draw_body(context, canvas, &self->look,
                            FH_SHAPE(FH_SPHERE, .position = {.items = items},
                                     .extent = FH_NUMBERS(2 * self->radii.values[i]))));
    }
    return FH_OK;
}

#define PER_BALL(member, name, unit, words)                                                        \
    FH_MATRIX(balls, member, name, unit, words, .range = "> 0", .width_from = "1 or Count")

static const fh_field fields[] = {
    FH_COUNT(balls, count, "Count", "The number of balls", .default_value = "1",
             .range = ">= 1, <= 1000"),
    FH_REAL(balls, gravity, "Gravity", "m/s^2", "The acceleration of gravity, along z"),
    PER_BALL(stiffnesses, "Stiffnesses", "N/m", "Each ball's stiffness against a wall"),
    PER_BALL(radii, "Radii", "m", "Each ball's radius"),
    PER_BALL(masses, "Masses", "kg", "Each ball's mass"),
    FH_VECTOR(balls, sizes, "BoxDimensions", "m", "The box's length, width and height", .width = 3,
              .range = "> 0"),
    FH_APPEARANCE_FIELDS(balls),
    FH_INPUT(balls, box_position, "BoxPos", "m", "The position of the centre of the box",
             .width = 3),
    FH_INPUT(balls, box_angles, "BoxRot", "rad", "The box's roll, pitch and yaw", .width = 3,
             .default_value = "0"),
    FH_OUTPUT(balls, force, "ForceOut", "N", "The total force of the balls on the box", .width = 3,
              .compute = report_force),
    FH_STATE(balls, position, "Pos", "m", "The position of each ball in turn",
             .width_from = "3 x Count", .flags = FH_ALSO_OUTPUT),
    FH_STATE(balls, velocity, "Vel", "m/s", "The velocity of each ball in turn",
             .width_from = "3 x Count", .flags = FH_ALSO_OUTPUT, .rate_of = "Pos"),
};

static const fh_extension extensions[] = {FH_MODES_EXTENSION(fastest), FH_REVIEW_EXTENSION(review),
                                          FH_VISUALS_EXTENSION(describe)};
static const fh_type type = {FH_TYPE(FH_SIMOBJECT, balls, fields), FH_EXTENSIONS(extensions),
                             .help = "Balls that bounce in a box", .create = create,
                             .derivatives = derivatives};
FH_PLUGIN(&type)
