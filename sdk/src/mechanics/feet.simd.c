/* The seabed's law for a body's feet. They have no tangent, and one coefficient of friction. */
#include "feet.h"
#include "seabed_wide.h"

/* A support that is on the wrong side of zero by less than this part of the weight does not count.
 */
static const double negligible_weight = 1e-3;

static bool find(fh_contact *self) {
    bool is_near = false;
    for (size_t i = 0; i < self->feet.count; i += FH_LANES) {
        contact_block *at = AT_POINT(self->blocks, i);
        const fh_state shear = shear_from(&self->shear, i);
        const fh_wide below = fh_load(feet_run(self, FEET_PLACE + 2) + i) - fh_load(at->depth);
        fh_store3(feet_run(self, FEET_FORCE) + i, self->run,
                  seabed_force(at, below, fh_load3(feet_run(self, FEET_VELOCITY) + i, self->run),
                               fh_zero3(), self->has_friction ? &shear : NULL));
        is_near |= is_in_reach(at);
    }
    return is_near;
}

static void assume(fh_contact *self, const fh_implicit_step *step, const double *kept) {
    for (size_t i = 0; i < self->feet.count; i += FH_LANES) {
        const fh_state shear = shear_from(&self->shear, i);
        assume_contact(AT_POINT(self->blocks, i), step, kept ? kept + i : NULL,
                       self->has_friction ? &shear : NULL);
    }
}

static void linearise(const fh_contact *self, const fh_implicit_step *step) {
    for (size_t i = 0; i < self->feet.count; i += FH_LANES) {
        const contact_block *at = AT_POINT(self->blocks, i);
        fh_wide_symmetric matrix = {0};
        fh_wide3 load = fh_zero3();
        if (is_in_reach(at)) {
            add_contact(at, step, fh_zero3(), self->has_friction, &matrix, &load);
        }
        fh_store3(feet_run(self, FEET_FORCE) + i, self->run, load);
        fh_store3(feet_run(self, FEET_MATRIX) + i, self->run,
                  (fh_wide3){matrix.xx, matrix.yx, matrix.yy});
        fh_store3(feet_run(self, FEET_MATRIX + 3) + i, self->run,
                  (fh_wide3){matrix.zx, matrix.zy, matrix.zz});
    }
}

static bool revise(fh_contact *self, const fh_implicit_step *step, double *keeping) {
    const fh_wide negligible = fh_splat(negligible_weight * self->feet.mass * self->sea->gravity);
    bool is_revised = false;
    for (size_t i = 0; i < self->feet.count; i += FH_LANES) {
        const fh_state shear = shear_from(&self->shear, i);
        is_revised |= revise_contact(AT_POINT(self->blocks, i), step,
                                     fh_load3(feet_run(self, FEET_FORCE) + i, self->run),
                                     negligible, keeping + i, self->has_friction ? &shear : NULL);
    }
    return is_revised;
}

feet_table FH_SIMD_NAME(fh_feet_loops);

const feet_loops *FH_SIMD_NAME(fh_feet_loops)(void) {
    static const feet_loops loops = {find, assume, linearise, revise};
    return &loops;
}
