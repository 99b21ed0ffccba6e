/* A rigid body against netting. Its shape is not known, so it is taken as the even box that has its
 * inertia, and that is filled with one layer of spheres as thick as itself. */
#include "parts.h"

/* A slender body has gaps between its spheres, so that its cost is bounded. */
enum { MOST_IN_A_ROW = 8 };

/* The square of the least side, as a part of the sum of the squares, for a body that is flat. */
static const double least_spread = 0.005;

void fh_fill_with_spheres(const fh_body *self) {
    const double moments[3] = {self->inertia.x.x, self->inertia.y.y, self->inertia.z.z};
    const double sum = fh_trace(self->inertia);
    body_filling *filling = &self->work->filling;
    double halves[3];
    filling->radius = INFINITY;
    for (size_t c = 0; c < 3; c++) {
        halves[c] = sqrt(1.5 * fmax(sum - 2 * moments[c], least_spread * sum) / self->mass);
        filling->radius = fmin(filling->radius, halves[c]);
    }
    for (size_t c = 0; c < 3; c++) {
        /* A side that is within a tenth of a whole number of spheres gets no further one. */
        filling->counts[c] = (size_t)fmin(ceil(halves[c] / filling->radius - 0.1), MOST_IN_A_ROW);
        filling->spreads[c] = halves[c] - filling->radius;
    }
}

static fh_vec3 arm_of(const fh_body *self, size_t sphere) {
    const body_filling *filling = &self->work->filling;
    double arm[3];
    for (size_t c = 0; c < 3; c++) {
        const size_t count = filling->counts[c];
        arm[c] = self->centre_of_mass[c];
        if (count > 1) {
            arm[c] +=
                filling->spreads[c] * (2 * (double)(sphere % count) / (double)(count - 1) - 1);
            sphere /= count;
        }
    }
    return fh_vec3_from(arm);
}

static fh_spheres spheres(fh_context *context) {
    const fh_body *self = context->self;
    const body_filling *filling = &self->work->filling;
    const size_t count = filling->counts[0] * filling->counts[1] * filling->counts[2];
    return (fh_spheres){count, filling->radius, self->mass / fmax((double)count, 1), 0};
}

static fh_point_motion locate(fh_context *context, size_t sphere) {
    const fh_motion body = fh_body_motion(context->self);
    const fh_vec3 arm = arm_of(context->self, sphere);
    return (fh_point_motion){fh_position_at(&body, arm), fh_velocity_at(&body, arm)};
}

const fh_solid fh_body_solid = {sizeof(fh_solid), spheres, locate, NULL, NULL};

typedef struct sums {
    const fh_body *self;
    const fh_motion *body;
    fh_dynamics *dynamics;
    fh_mat6 *damping, *stiffness;
} sums;

static void add_force(void *user, const fh_touch *touch) {
    const sums *to = user;
    fh_add_force(to->dynamics, arm_of(to->self, touch->sphere),
                 fh_row_times(fh_touch_force(touch), to->body->rotation));
}

static void add_resistance(void *user, const fh_touch *touch) {
    const sums *to = user;
    const fh_vec3 arm = arm_of(to->self, touch->sphere);
    const fh_vec3 direction = fh_row_times(touch->direction, to->body->rotation);
    fh_add_at_point(to->damping, arm, fh_outer(fh_scaled(touch->damping, direction), direction));
    fh_add_at_point(to->stiffness, arm,
                    fh_outer(fh_scaled(touch->stiffness, direction), direction));
}

void fh_add_touch_loads(const fh_body *self, const fh_motion *body, fh_dynamics *to) {
    fh_touch_barriers(&self->work->barriers, add_force, &(sums){self, body, to, NULL, NULL});
}

void fh_add_touch_resistance(const fh_body *self, const fh_motion *body, fh_mat6 *damping,
                             fh_mat6 *stiffness) {
    fh_recall_touches(&self->work->barriers, add_resistance,
                      &(sums){self, body, NULL, damping, stiffness});
}
