/* A strand against netting. Each inner node is a sphere, and the ends go with what holds them. */
#include "parts.h"

/* All have the greatest diameter and the mean mass. */
static fh_spheres spheres(fh_context *context) {
    const strand_work *work = ((const fh_strand *)context->self)->work;
    double diameter = 0, mass = 0;
    for (const piece *each = work->pieces; each < work->pieces + work->piece_count; each++) {
        diameter = fmax(diameter, each->section->diameter);
        mass += each->length * each->section->mass_per_length;
    }
    const double count = (double)work->segments;
    return (fh_spheres){work->segments - 1, diameter / 2, mass / count, work->length / count};
}

static fh_point_motion locate(fh_context *context, size_t sphere) {
    const fh_strand *self = context->self;
    return (fh_point_motion){gather(self->position.value + sphere, self->position.stride),
                             gather(self->velocity.value + sphere, self->velocity.stride)};
}

static fh_vec3 locate_end(fh_context *context, size_t end) {
    const fh_strand *self = context->self;
    return node_position(self, end * self->work->segments);
}

static bool lay(fh_context *context, const fh_vec3 *positions) {
    const fh_strand *self = context->self;
    const size_t count = self->work->segments - 1;
    for (size_t i = 0; i < count; i++) {
        if (fh_is_set(context, &self->position, i) &&
            fh_length(fh_minus(positions[i], node_position(self, i + 1))) > 0) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        scatter(self->position.value + i, self->position.stride, positions[i]);
    }
    return true;
}

const fh_solid fh_strand_solid = {sizeof(fh_solid), spheres, locate, locate_end, lay};

static void add_force(void *user, const fh_touch *touch) {
    const strand_work *work = user;
    double *force = AT_POINT(work->forces, touch->sphere + 1)->force;
    scatter(force, RUN, fh_plus(gather(force, RUN), fh_touch_force(touch)));
}

void fh_strand_add_touches(strand_work *work) {
    fh_touch_barriers(&work->barriers, add_force, work);
}
