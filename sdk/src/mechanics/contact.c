/* A body's feet on the seabed: from the body's motion to theirs, and from their loads to the
 * body's. */
#include "feet.h"

#include <fhsim/plugin.h>
#include <fhsim/simd.h>

#include <float.h>

FH_SIMD_DECLARE(feet_table, fh_feet_loops);

/* In the search for equilibrium: the height at which a foot carries the body's weight while the
 * softness is 1, and how near the seabed the user must have put a body for it to count as laid. */
static const double soft_height = 1;
static const double laid_height = 0.25;

double fh_steel_footprint(double mass) {
    const double diameter = cbrt(6 * mass / (7850 * M_PI));
    return M_PI * diameter * diameter / 4;
}

fh_status fh_contact_create(fh_context *context, const fh_feet *feet, fh_contact **made) {
    fh_simd set;
    FH_TRY(fh_choose_simd(context, &set));
    const size_t blocks = count_blocks(feet->count);
    fh_contact *self = *made = fh_allocate(context, 1, sizeof *self);
    fh_vec3 *arms = fh_allocate(context, feet->count, sizeof *arms);
    if (!self || !arms) {
        return FH_FAIL;
    }
    *self =
        (fh_contact){.feet = *feet,
                     .loops = FH_SIMD_PICK(fh_feet_loops, set)(),
                     .has_friction = feet->friction > 0 && feet->area > 0,
                     .blocks = fh_allocate(context, blocks + 1, sizeof(contact_block)),
                     .run = blocks * RUN,
                     .runs = fh_allocate(context, (FEET_RUNS + 1) * blocks * RUN, sizeof(double)),
                     .statics = fh_allocate(context, feet->count, sizeof(static_foot))};
    if (!self->blocks || !self->runs || !self->statics) {
        return FH_FAIL;
    }
    self->own_keeping = feet_run(self, FEET_RUNS);
    self->feet.arms = arms;
    for (size_t i = 0; i < feet->count; i++) {
        arms[i] = feet->arms[i];
        self->radius = fmax(self->radius, fh_length(arms[i]));
    }
    if (!self->has_friction) {
        return FH_OK;
    }
    const fh_field shear =
        FH_STATE(fh_contact, shear, "Shear", "m", "The seabed's give under each foot", .width = 3,
                 .flags = FH_REPEATED | FH_HIDDEN);
    FH_TRY(fh_declare(context, &shear, &self->shear));
    return fh_resize(context, &self->shear, 3, feet->count);
}

void fh_contact_prepare(fh_contact *self, const fh_sea *sea) {
    const fh_feet *feet = &self->feet;
    const bearing foot = {feet->area, feet->mass / (double)feet->count, feet->reach, feet->friction,
                          feet->friction};
    self->sea = sea;
    for (size_t i = 0; i < self->run; i++) {
        fh_set_bearing(AT_POINT(self->blocks, i), sea, i < feet->count ? foot : (bearing){0});
    }
}

static fh_vec3 foot_at(const fh_contact *self, size_t run, size_t foot) {
    return gather(feet_run(self, run) + foot, self->run);
}

static fh_vec3 lever_of(const fh_contact *self, size_t foot) {
    return fh_minus(foot_at(self, FEET_PLACE, foot), self->origin);
}

static void add_force(fh_vec6 *to, fh_vec3 lever, fh_vec3 force) {
    *to = fh_vec6_plus(*to, 1, (fh_vec6){force, fh_cross(lever, force)});
}

static fh_status place_feet(fh_context *context, fh_contact *self, const fh_motion *body) {
    self->origin = body->position;
    for (size_t i = 0; i < self->feet.count; i++) {
        scatter(feet_run(self, FEET_PLACE) + i, self->run,
                fh_position_at(body, self->feet.arms[i]));
        scatter(feet_run(self, FEET_VELOCITY) + i, self->run,
                fh_velocity_at(body, self->feet.arms[i]));
    }
    if (!(self->sea->varies & FH_DEPTH_VARIES)) {
        return FH_OK;
    }
    return fh_survey_seabed(context, self->sea, self->blocks, self->feet.count,
                            feet_run(self, FEET_PLACE), self->run, feet_run(self, FEET_MATRIX));
}

static fh_vec6 linear_load(const fh_contact *self, const fh_motion *body) {
    fh_vec6 load = {0};
    for (size_t i = 0; i < self->feet.count; i++) {
        const static_foot *foot = &self->statics[i];
        const fh_vec3 position = fh_position_at(body, self->feet.arms[i]);
        add_force(&load, fh_minus(position, body->position),
                  fh_minus(foot->own.force,
                           fh_apply(foot->own.stiffness, fh_minus(position, foot->position))));
    }
    return load;
}

fh_status fh_contact_find(fh_context *context, fh_contact *self, const fh_motion *body,
                          fh_vec6 *load) {
    if (self->is_linear) {
        *load = linear_load(self, body);
        return FH_OK;
    }

    /* Feet that are all far above the shallowest seabed need not be placed. */
    const bool may_touch = body->position.z + self->radius + self->feet.reach > self->sea->depth;
    if (may_touch) {
        FH_TRY(place_feet(context, self, body));
    }
    for (size_t i = 0; !may_touch && i < self->feet.count; i++) {
        feet_run(self, FEET_PLACE + 2)[i] = -DBL_MAX;
    }
    self->is_near = self->loops->find(self);
    *load = (fh_vec6){0};
    for (size_t i = 0; self->is_near && i < self->feet.count; i++) {
        add_force(load, lever_of(self, i), foot_at(self, FEET_FORCE, i));
    }
    return FH_OK;
}

bool fh_contact_is_near(const fh_contact *self) {
    return self->is_near;
}

void fh_contact_bound(const fh_contact *self, fh_mat6 *damping, fh_mat6 *stiffness) {
    for (size_t i = 0; self->is_near && i < self->feet.count; i++) {
        const contact_block *foot = AT_POINT(self->blocks, i);
        if (*foot->trial > OUT_OF_REACH) {
            fh_add_at_point(damping, lever_of(self, i), fh_diagonal(*foot->shear_damping));
            fh_add_at_point(stiffness, lever_of(self, i), fh_diagonal(*foot->stiffness));
        }
    }
}

size_t fh_contact_kept(const fh_contact *self) {
    return self->run;
}

void fh_contact_assume(fh_contact *self, const fh_implicit_step *step, const double *kept) {
    self->loops->assume(self, step, kept);
}

void fh_contact_add(const fh_contact *self, const fh_implicit_step *step, fh_mat6 *matrix,
                    fh_vec6 *load) {
    if (!self->is_near) {
        return;
    }
    self->loops->linearise(self, step);
    for (size_t i = 0; i < self->feet.count; i++) {
        const fh_vec3 upper = foot_at(self, FEET_MATRIX, i),
                      last = foot_at(self, FEET_MATRIX + 3, i);
        if (*AT_POINT(self->blocks, i)->trial > OUT_OF_REACH) {
            add_force(load, lever_of(self, i), foot_at(self, FEET_FORCE, i));
            fh_add_at_point(
                matrix, lever_of(self, i),
                (fh_mat3){{upper.x, upper.y, last.x}, {upper.y, upper.z, last.y}, last});
        }
    }
}

bool fh_contact_revise(fh_contact *self, const fh_implicit_step *step, fh_vec6 change,
                       double *keeping) {
    for (size_t i = 0; self->is_near && i < self->feet.count; i++) {
        scatter(feet_run(self, FEET_FORCE) + i, self->run,
                fh_plus(change.linear, fh_cross(change.angular, lever_of(self, i))));
    }
    return self->loops->revise(self, step, keeping ? keeping : self->own_keeping);
}

size_t fh_contact_role(const fh_contact *self, fh_state_role *role) {
    *role = (fh_state_role){FH_STATE_ROLE_SETTLED, &self->shear, 0, 3, SHEAR_SCALE};
    return self->has_friction;
}

void fh_contact_begin(fh_contact *self, bool is_placed) {
    self->is_placed = is_placed;
    self->is_fresh = true;
}

static bool starts_on_seabed(const fh_contact *self) {
    bool touches = false;
    for (size_t i = 0; i < self->feet.count; i++) {
        touches |= foot_at(self, FEET_PLACE, i).z > *AT_POINT(self->blocks, i)->depth - laid_height;
    }
    return touches;
}

fh_status fh_contact_linearise(fh_context *context, fh_contact *self, const fh_motion *body,
                               const fh_relaxation_step *how) {
    FH_TRY(place_feet(context, self, body));
    const double weight = self->feet.mass * fmax(self->sea->gravity, 1) / (double)self->feet.count;
    const bool is_laid = self->is_fresh && self->is_placed && starts_on_seabed(self);
    for (size_t i = 0; i < self->feet.count; i++) {
        static_foot *foot = &self->statics[i];
        const contact_block *point = AT_POINT(self->blocks, i);
        foot->position = foot_at(self, FEET_PLACE, i);
        const resting_place place = {.position = foot->position,
                                     .velocity = fh_vec3_from(how->velocity),
                                     .barrier =
                                         how->softness * sqrt(how->softness) * weight * soft_height,
                                     .blur = how->softness * soft_height,
                                     .is_sliding = how->stage != FH_STAGE_FRICTION};
        if (self->is_fresh) {
            foot->own.is_laid = is_laid;
            fh_begin_resting(&foot->own, point, &place, place.barrier / weight);
        }
        fh_linearise_resting(&foot->own, point, &place);
    }
    self->is_fresh = false;
    self->is_linear = true;
    return FH_OK;
}

void fh_contact_measure(fh_contact *self, const fh_motion *body) {
    for (size_t i = 0; i < self->feet.count; i++) {
        self->statics[i].move =
            fh_minus(fh_position_at(body, self->feet.arms[i]), self->statics[i].position);
    }
}

bool fh_contact_advance(fh_contact *self, double part) {
    bool is_whole = true;
    for (size_t i = 0; i < self->feet.count; i++) {
        static_foot *foot = &self->statics[i];
        const contact_block *point = AT_POINT(self->blocks, i);
        is_whole &= fh_advance_resting(&foot->own, point, foot->move, part);
        if (self->has_friction) {
            scatter(self->shear.value + i, self->shear.stride, fh_resting_shear(&foot->own, point));
        }
    }
    self->is_linear = false;
    return is_whole;
}

void fh_contact_end(fh_contact *self) {
    self->is_linear = false;
}

static const fh_revision revisions[] = {{.added = "Shear"}};
const fh_migration fh_contact_migration = {sizeof(fh_migration), FH_REVISIONS(revisions), NULL};
