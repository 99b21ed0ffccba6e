/* A strand's outputs, from what its evaluation left. */
#include "parts.h"

/* What the seabed's friction takes from the force on a node. */
static fh_vec3 friction_at(const strand_work *work, size_t node) {
    if (!work->has_friction) {
        return (fh_vec3){0, 0, 0};
    }
    const contact_block *foot = AT_POINT(work->contacts, node);
    const fh_vec3 grip = gather(foot->grip, RUN);
    const fh_vec3 tangent = gather(AT_POINT(work->forces, node)->tangent, RUN);
    const double across = pow(*foot->root_across, 2), along = pow(*foot->root_along, 2);
    return fh_plus(fh_scaled(across, grip),
                   fh_scaled((along - across) * fh_dot(grip, tangent), tangent));
}

/* The force at an end as a load cell would show it. On the seabed, that bears whatever presses
 * down. The blow with which the end lands, and the friction of that blow, are no part of the line's
 * pull. */
fh_vec3 fh_strand_measured_force(const strand_work *work, size_t node) {
    const contact_block *foot = AT_POINT(work->contacts, node);
    const fh_vec3 force = gather(AT_POINT(work->forces, node)->force, RUN);
    if (*foot->trial <= OUT_OF_REACH) {
        return force;
    }
    const fh_vec3 normal = gather(foot->normal, RUN);
    const double support = fmax(*foot->trial, 0), blow = fmin(-fh_dot(force, normal), support);
    const fh_vec3 borne = fh_plus(force, fh_scaled(blow, normal));
    if (blow <= 0) {
        return borne;
    }
    return fh_plus(borne, fh_scaled(blow / support, friction_at(work, node)));
}

/* A body that holds an end gets all of the force on it, which it needs for its own motion. */
static fh_vec3 force_at(const strand_work *work, size_t end) {
    const size_t node = end * work->segments;
    if (work->is_fixed[end]) {
        return fh_strand_measured_force(work, node);
    }
    return gather(AT_POINT(work->forces, node)->force, RUN);
}

/* Inside a step the tensions are those that the integrator has interpolated. */
static strand_work *choose_tensions(fh_context *context) {
    strand_work *work = ((fh_strand *)context->self)->work;
    work->shown = fh_time(context) == work->interpolated_at ? work->interpolated : NULL;
    return work;
}

fh_status fh_strand_find_forces(fh_context *context) {
    fh_strand *self = context->self;
    strand_work *work = choose_tensions(context);
    if (fh_strand_is_linear(self)) {
        fh_strand_respond(self);
    } else {
        FH_TRY(fh_strand_follow_inputs(context));
        FH_TRY(fh_strand_ask_sea(context));
        work->find_forces(self);
        if (work->barriers.count > 0 && !work->statics) {
            fh_strand_add_touches(work);
        }
        if (work->is_clamped) {
            fh_strand_find_moments(self);
        }
    }
    fh_vec3_to(self->a.force, force_at(work, 0));
    fh_vec3_to(self->b.force, force_at(work, 1));
    return FH_OK;
}

fh_status fh_strand_derivatives(fh_context *context) {
    fh_strand *self = context->self;
    self->work->accelerate(self);
    if (self->work->has_attachments) {
        fh_strand_accelerate_connectors(self);
    }
    if (self->work->torsion) {
        fh_strand_follow_twist(self->work);
    }
    if (self->work->has_law_states) {
        fh_strand_write_law_rates(self->work);
    }
    return FH_OK;
}

/* With bending, the pull also has a shear force and a part of the hinges' along the segment. */
double fh_strand_segment_tension(const fh_strand *self, size_t segment) {
    const force_block *at = AT_POINT(self->work->forces, segment);
    return fh_dot(gather(at->pull, RUN), gather(at->direction, RUN)) + 0.0;
}

static double end_tension(const fh_strand *self, size_t end) {
    return fh_length(fh_strand_measured_force(self->work, end * self->work->segments));
}

/* The ends count too: a hanging line is tightest at its top, half a segment past the last one's
 * middle. */
double fh_strand_greatest_tension(const fh_strand *self) {
    double greatest = fmax(end_tension(self, 0), end_tension(self, 1));
    for (size_t segment = 1; segment <= self->work->segments; segment++) {
        const double tension = fh_strand_segment_tension(self, segment);
        greatest = tension > greatest ? tension : greatest;
    }
    return greatest;
}

fh_status fh_strand_find_max_tension(fh_context *context) {
    const fh_strand *self = context->self;
    *self->max_tension = fh_strand_greatest_tension(self);
    return FH_OK;
}

fh_status fh_strand_take_inputs(fh_context *context) {
    if (fh_strand_is_linear(context->self)) {
        return FH_OK;
    }
    return fh_strand_follow_inputs(context);
}

/* An observer may want these after every step. They need neither the sea nor the loads on the
 * nodes, which are most of an evaluation, so they do not wait for one. */
void fh_strand_find_pulls(fh_context *context) {
    fh_strand *self = context->self;
    strand_work *work = choose_tensions(context);
    if (fh_strand_is_linear(self)) {
        fh_strand_respond(self);
    } else {
        work->find_pulls(self);
    }
}

fh_status fh_strand_find_tensions(fh_context *context) {
    const fh_strand *self = context->self;
    fh_strand_find_pulls(context);
    for (size_t segment = 1; segment <= self->work->segments; segment++) {
        self->tension[segment - 1] = fh_strand_segment_tension(self, segment);
    }
    return FH_OK;
}

fh_status fh_strand_find_end_tensions(fh_context *context) {
    const fh_strand *self = context->self;
    *self->tension_a = end_tension(self, 0);
    *self->tension_b = end_tension(self, 1);
    return FH_OK;
}

static void fill_axial(double matrix[9], fh_vec3 axis, double along, double across) {
    fh_mat3_to(matrix, fh_mat3_plus(fh_diagonal(across), along - across, fh_outer(axis, axis)));
}

fh_status fh_strand_find_mass_a(fh_context *context) {
    const fh_strand *self = context->self;
    fh_mat3_to(self->a.mass, node_mass(self->work, 0));
    return FH_OK;
}

fh_status fh_strand_find_mass_b(fh_context *context) {
    const fh_strand *self = context->self;
    fh_mat3_to(self->b.mass, node_mass(self->work, self->work->segments));
    return FH_OK;
}

/* A body doubles these for the far node's motion, so the seabed under the end counts by half. */
static void find_bounds(const strand_work *work, size_t node, size_t segment, const fh_end *end) {
    const coefficient_block *own = AT_POINT(work->coefficients, segment);
    const contact_block *foot = AT_POINT(work->contacts, node);
    const fh_vec3 axis = gather(AT_POINT(work->forces, segment)->direction, RUN);
    const double per_length = *own->inverse_length;
    const double hinges = *own->hinge + *AT_POINT(work->coefficients, segment - 1)->hinge;
    const double rubs = isfinite(work->sea->depth) && *foot->friction > 0 ? 0.5 : 0;
    fill_axial(end->damping, axis, *own->damping * per_length + rubs * *foot->shear_damping, 0);
    fill_axial(end->stiffness, axis,
               (*own->stiffness + 4 * hinges * per_length) * per_length + rubs * *foot->stiffness,
               0);
}

static double strain_of(const strand_work *work, size_t segment) {
    return fmax(*AT_POINT(work->forces, segment)->span *
                        *AT_POINT(work->coefficients, segment)->inverse_length -
                    1,
                0);
}

fh_status fh_strand_find_bounds(fh_context *context) {
    const fh_strand *self = context->self;
    const size_t last = self->work->segments;
    find_bounds(self->work, 0, 1, &self->a);
    find_bounds(self->work, last, last, &self->b);
    *self->strain_a = strain_of(self->work, 1);
    *self->strain_b = strain_of(self->work, last);
    return FH_OK;
}
