/* A named clump is a point connector, to which the ends of other lines attach. An implicit step
 * solves for it as for a body; see junctions.simd.c. */
#include "../attachments.h"
#include "parts.h"

#include <fhsim/names.h>

#include <string.h>

enum { LONGEST_NAME = 64 };

static fh_status place(fh_context *context) {
    const fh_strand *self = context->self;
    const strand_work *work = self->work;
    for (const placed_clump *each = work->clumps; each < work->clumps + work->clump_count; each++) {
        if (each->given.name) {
            fh_vec3_to(each->point.position, node_position(self, each->node));
            fh_vec3_to(each->point.velocity,
                       gather(self->velocity.value + each->node - 1, self->velocity.stride));
        }
    }
    return FH_OK;
}

static fh_status check_name(fh_context *context, const placed_clump *own) {
    const strand_work *work = ((const fh_strand *)context->self)->work;
    const char *name = own->given.name;
    if (!*name || strlen(name) > LONGEST_NAME || strpbrk(name, ".:, ") ||
        (*name >= '0' && *name <= '9') || fh_same_name(name, "A") || fh_same_name(name, "B")) {
        return fh_fail(context,
                       "'%.100s' cannot name a clump; use one word of up to %d letters that starts "
                       "with no digit, and is not A or B",
                       name, LONGEST_NAME);
    }
    if (own->node == 0 || own->node == work->segments) {
        return fh_fail(
            context,
            "the clump '%s' is at an end, and cannot be a connector; attach to what holds "
            "that end",
            name);
    }
    for (const placed_clump *other = work->clumps; other < own; other++) {
        if (other->given.name &&
            (other->node == own->node || fh_same_name(other->given.name, name))) {
            return fh_fail(context,
                           "the clumps '%s' and '%s' have the same %s; one connector takes any "
                           "number of ends",
                           other->given.name, name, other->node == own->node ? "place" : "name");
        }
    }
    return FH_OK;
}

fh_status fh_strand_declare_connectors(fh_context *context) {
    const strand_work *work = ((const fh_strand *)context->self)->work;
    for (placed_clump *each = work->clumps; each < work->clumps + work->clump_count; each++) {
        if (each->given.name) {
            FH_TRY(check_name(context, each));
            FH_TRY(fh_declare_attachment(context, &each->point, each->given.name, place, NULL));
        }
    }
    return FH_OK;
}

void fh_strand_prepare_connectors(fh_context *context) {
    strand_work *work = ((const fh_strand *)context->self)->work;
    size_t count = 0;
    for (placed_clump *each = work->clumps; each < work->clumps + work->clump_count; each++) {
        each->is_attached =
            each->given.name && !fh_is_constant(context, &each->point.attached.force);
        if (each->is_attached && count++ < MOST_JUNCTIONS) {
            work->junctions[count - 1] = each;
        }
    }
    work->has_attachments = count > 0;
    work->junction_count = count <= MOST_JUNCTIONS ? count : 0;
}

void fh_strand_accelerate_connectors(const fh_strand *self) {
    const strand_work *work = self->work;
    for (const placed_clump *each = work->clumps; each < work->clumps + work->clump_count; each++) {
        if (each->is_attached) {
            const fh_attached *attached = &each->point.attached;
            const fh_mat3 mass =
                fh_mat3_plus(node_mass(work, each->node), 1, fh_mat3_from(attached->mass));
            const fh_vec3 force = fh_plus(gather(AT_POINT(work->forces, each->node)->force, RUN),
                                          fh_vec3_from(attached->force));
            scatter(self->velocity.rate + each->node - 1, self->velocity.stride,
                    fh_apply(fh_inverse(mass), force));
        }
    }
}

fh_mode fh_strand_attached_mode(const strand_work *work) {
    fh_mode bound = {0, 0};
    for (const placed_clump *each = work->clumps; each < work->clumps + work->clump_count; each++) {
        if (each->is_attached) {
            const double mass = *AT_POINT(work->coefficients, each->node)->dry_mass;
            const fh_mode own = fh_body_mode(&each->point.attached, mass, 0, 0);
            bound =
                (fh_mode){fmax(bound.stiffness, own.stiffness), fmax(bound.damping, own.damping)};
        }
    }
    return bound;
}
