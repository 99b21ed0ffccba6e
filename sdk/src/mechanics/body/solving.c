/* What integrators and the search for equilibrium ask of a rigid body. */
#include "../attachments.h"
#include "parts.h"

/* The damping and stiffness of the loads and of what is attached, in the body's axes. */
static void sum_resistance(const fh_body *self, const fh_motion *body, double bounding_speed,
                           fh_mat6 *damping, fh_mat6 *stiffness) {
    for (const load_entry *each = self->work->loads; each; each = each->next) {
        if (each->table.resist) {
            fh_surroundings around = each->around;
            around.body = body;
            around.bounding_speed = bounding_speed;
            each->table.resist(each->self, &around, damping, stiffness);
        }
    }
    fh_add_attached_resistance(&self->points, body, damping, stiffness);
    if (self->work->barriers.touch_count > 0 && bounding_speed == 0) {
        fh_add_touch_resistance(self, body, damping, stiffness);
    }

    /* Its weight swings it as a pendulum's does, when the centre of mass is below the origin. */
    const fh_vec3 centre = fh_vec3_from(self->centre_of_mass);
    const double below = bounding_speed > 0 ? fh_length(centre) : fh_dot(centre, body->rotation.z);
    const fh_mat3 level =
        fh_mat3_plus(fh_diagonal(1), -1, fh_outer(body->rotation.z, body->rotation.z));
    stiffness->angular = fh_mat3_plus(
        stiffness->angular, self->mass * self->work->sea->gravity * fmax(below, 0), level);
}

/* The trace of the mass's inverse times a definite matrix bounds the eigenvalues of that product.
 */
static double trace_of_product(const fh_mat6 *a, const fh_mat6 *b) {
    return fh_trace(fh_product(a->linear, b->linear)) + fh_trace(fh_product(a->upper, b->lower)) +
           fh_trace(fh_product(a->lower, b->upper)) + fh_trace(fh_product(a->angular, b->angular));
}

fh_mat6 fh_invert_body_mass(const body_work *work, fh_mat6 mass) {
    if (work->is_level) {
        fh_hold_level(&mass, 1);
    }
    fh_mat6 inverse = fh_mat6_inverse(&mass);
    if (work->is_level) {
        fh_hold_level(&inverse, 0);
    }
    return inverse;
}

static size_t fastest(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    const fh_body *self = context->self;
    const body_work *work = self->work;
    const fh_motion body = fh_body_motion(self);
    const double speed = fh_length(fh_minus(body.velocity, fh_vec3_from(work->sea->current))) +
                         work->sea->wave_speed;
    fh_mat6 damping = {0}, stiffness = {0};
    sum_resistance(self, &body, speed + 1e-9, &damping, &stiffness);

    /* The seabed counts only once the body is near it, or no floater could take a long explicit
     * step. */
    fh_vec6 support;
    if (fh_contact_find(context, work->contact, &body, &support) == FH_OK) {
        fh_mat6 in_world[2] = {0};
        fh_contact_bound(work->contact, &in_world[0], &in_world[1]);
        const fh_mat6 in_body[2] = {fh_mat6_in_body_axes(&body, &in_world[0]),
                                    fh_mat6_in_body_axes(&body, &in_world[1])};
        fh_mat6_add(&damping, 1, &in_body[0]);
        fh_mat6_add(&stiffness, 1, &in_body[1]);
    }

    /* It has only its dry mass when it is thrown out of the water. */
    fh_dynamics least = {.mass = self->dry_mass};
    fh_add_attached_loads(&self->points, &body, &least);
    const fh_mat6 inverse = fh_invert_body_mass(work, least.mass);
    modes[0] = fh_attached_mode(&self->points, &inverse);
    modes[0].stiffness += trace_of_product(&inverse, &stiffness) +
                          fh_dot(body.angular_velocity, body.angular_velocity);
    modes[0].damping += trace_of_product(&inverse, &damping);
    modes[1] = work->states->own_mode;
    for (const load_entry *each = work->loads; each; each = each->next) {
        modes[1] = (fh_mode){fmax(modes[1].stiffness, each->needs.fastest.stiffness),
                             fmax(modes[1].damping, each->needs.fastest.damping)};
    }
    return 2;
}

/* The unknowns of an implicit step are the changes of the origin's acceleration and of the angular
 * acceleration, both in the body's axes. */

static const double *joint_at(fh_context *context, size_t index) {
    return fh_body_joint(context->self, index);
}

/* Three rows of six. Nothing moves with a degree of freedom that is held. */
static void write_rows(const body_work *work, double *rows, fh_mat3 left, fh_mat3 right) {
    if (work->is_level) {
        left = fh_product(left, (fh_mat3){.x.x = 1, .y.y = 1});
        right = fh_product(right, (fh_mat3){.z.z = 1});
    }
    fh_vec6_to(rows, (fh_vec6){left.x, right.x});
    fh_vec6_to(rows + 6, (fh_vec6){left.y, right.y});
    fh_vec6_to(rows + 12, (fh_vec6){left.z, right.z});
}

static void write_equation(const body_work *work, const fh_implicit_step *step,
                           fh_condensate *into) {
    fh_mat6 matrix = work->matrix;
    fh_vec6 load = work->load;
    if (fh_contact_is_near(work->contact)) {
        fh_mat6 in_world = {0};
        fh_vec6 more = {0};
        fh_contact_add(work->contact, step, &in_world, &more);
        const fh_mat6 in_body = fh_mat6_in_body_axes(&work->motion, &in_world);
        fh_mat6_add(&matrix, 1, &in_body);
        load = fh_vec6_plus(load, 1,
                            (fh_vec6){fh_row_times(more.linear, work->motion.rotation),
                                      fh_row_times(more.angular, work->motion.rotation)});
    }
    if (work->is_level) {
        fh_hold_equation_level(&matrix, &load);
    }
    fh_mat6_to(into->matrix, &matrix);
    fh_vec6_to(into->load, load);
}

static fh_status condense(fh_context *context, const fh_implicit_step *step, fh_condensate *into) {
    const fh_body *self = context->self;
    body_work *work = self->work;
    const fh_mat3 rotation = work->motion.rotation;
    work->beyond = work->states->beyond_guess(self, step);
    fh_dynamics stepped = {.mass = work->dynamics.mass};
    for (const load_entry *each = work->loads; each; each = each->next) {
        if (each->table.condense) {
            each->table.condense(each->self, step, &stepped);
        }
    }
    work->load = fh_vec6_plus(stepped.load, 1, fh_mat6_apply(&stepped.mass, work->beyond));
    if (work->group) {
        fh_condense_group(work, into);
    }

    fh_mat6 damping = {0}, stiffness = {0};
    sum_resistance(self, &work->motion, 0, &damping, &stiffness);
    work->matrix = stepped.mass;
    fh_mat6_add(&work->matrix, step->velocity_gain, &damping);
    fh_mat6_add(&work->matrix, step->position_gain, &stiffness);
    fh_contact_assume(work->contact, step, into->kept);
    write_equation(work, step, into);

    into->carried_fraction = 0;
    for (size_t i = 0; i < self->points.count; i++) {
        into->carried_fraction += fh_trace(fh_mat3_from(self->points.each[i].attached.mass)) /
                                  fh_trace(stepped.mass.linear);
    }
    for (size_t i = 0; i < self->points.count + work->rider_count; i++) {
        const fh_mat3 lever = fh_skew(fh_body_joint_arm(self, i));
        write_rows(work, into->motions + 18 * i, rotation,
                   fh_product(rotation, fh_transposed(lever)));
    }
    write_rows(work, into->angular_motion, fh_diagonal(0), rotation);
    into->remainder =
        (fh_mode){fh_dot(work->motion.angular_velocity, work->motion.angular_velocity),
                  work->states->own_mode.damping};
    return FH_OK;
}

static bool expand(fh_context *context, const fh_implicit_step *step, const double *changes,
                   fh_condensate *into) {
    const fh_body *self = context->self;
    const body_work *work = self->work;
    const fh_vec6 own = fh_vec6_from(changes);
    const fh_vec6 in_world = {fh_apply(work->motion.rotation, own.linear),
                              fh_apply(work->motion.rotation, own.angular)};
    work->states->change_guess(self, step, own);
    for (const load_entry *each = work->loads; each; each = each->next) {
        if (each->table.expand) {
            each->table.expand(each->self, step, fh_vec6_plus(own, -1, work->beyond));
        }
    }
    if (fh_contact_revise(work->contact, step, in_world, into->keeping)) {
        write_equation(work, step, into);
        return false;
    }
    return true;
}

static size_t count_kept(fh_context *context, size_t *forces) {
    *forces = 0;
    return fh_contact_kept(((const fh_body *)context->self)->work->contact);
}

static size_t list_roles(fh_context *context, fh_state_role roles[FH_MAX_STATE_ROLES]) {
    const fh_body *self = context->self;
    size_t count = self->work->states->list_roles(self, roles);
    count += fh_contact_role(self->work->contact, &roles[count]);
    for (size_t i = 0; i < self->work->memory_count; i++) {
        roles[count++] = self->work->memories[i];
    }
    return count;
}

const fh_modes fh_body_modes = {sizeof(fh_modes), fastest};
const fh_condensed fh_body_condensed = {.size = sizeof(fh_condensed),
                                        .freedoms = 6,
                                        .joint = joint_at,
                                        .condense = condense,
                                        .expand = expand,
                                        .count_kept = count_kept,
                                        .group = fh_body_group};
const fh_structure fh_body_structure = {sizeof(fh_structure), list_roles};
FH_CONTACT_RELAXATION(fh_body_relaxation, fh_body, work->contact, position, fh_body_motion);
