/* The strand's one force kernel, FH_LANES nodes at a time. It is split into short passes, because
 * the processor overlaps the iterations of a short loop, and a line of 40 segments has only six. */
#include "nodes_wide.h"

/* Added to a segment's squared length, so that nodes which coincide do not divide by zero. */
static const double least_square = 1e-100;

/* Sets the pull of segments whose tension, if they could not go slack, is `trial`. One with bending
 * stiffness bears compression until it would buckle between its own two nodes. */
FH_INLINE void pull_segments(const strand_work *work, size_t i, fh_wide trial, fh_wide3 direction,
                             fh_wide stretch) {
    force_block *to = AT_POINT(work->forces, i);
    const fh_wide least = work->bends
                              ? fh_load(AT_POINT(work->coefficients, i)->least_tension) * stretch
                              : fh_splat(0);
    const fh_wide tension = work->shown ? fh_load(work->shown + i) : fh_max(least, trial);
    fh_store(to->trial, trial);
    fh_store3(to->pull, RUN, fh_scaled3(tension, direction));
}

/* Measures each segment, and finds its tension as that of a linear material. */
FH_INLINE void measure_segments(const fh_strand *self, const strand_work *work) {
    node_reader positions = {self->position.value, self->position.stride, work->segments,
                             fh_splat3(self->a.position)};
    node_reader velocities = {self->velocity.value, self->velocity.stride, work->segments,
                              fh_splat3(self->a.velocity)};
    const bool has_winch = is_hauled(work);
    fh_wide3 last_position = positions.last, last_velocity = velocities.last;
    for (size_t i = 0; i <= work->segments; i += FH_LANES) {
        const coefficient_block *own = AT_POINT(work->coefficients, i);
        force_block *to = AT_POINT(work->forces, i);
        const fh_wide3 position = read_nodes(&positions, i, self->b.position);
        const fh_wide3 velocity = read_nodes(&velocities, i, self->b.velocity);
        const fh_wide3 span = fh_minus3(position, fh_before3(last_position, position));
        const fh_wide3 parting = fh_minus3(velocity, fh_before3(last_velocity, velocity));
        last_position = position;
        last_velocity = velocity;

        const fh_wide per_length = fh_load(own->inverse_length);
        const fh_wide square = fh_square3(span, fh_splat(least_square));
        const fh_wide inverse = fh_where(per_length > 0, fh_inverse_sqrt(square));
        const fh_wide3 direction = fh_scaled3(inverse, span);
        const fh_wide stretch = square * inverse * per_length;
        fh_wide rate = fh_dot3(direction, parting) * per_length;
        if (has_winch) {
            rate -= fh_load(own->growth) * stretch;
        }
        const fh_wide trial =
            fh_load(own->stiffness) * (stretch - 1) + fh_load(own->damping) * rate;
        fh_store3(to->direction, RUN, direction);
        fh_store(to->span, square * inverse);
        fh_store3(to->velocity, RUN, velocity);
        fh_store(to->down, position.z);
        if (work->has_law) {
            fh_store(run_of(work, RUN_STRAIN) + i, stretch - 1);
            fh_store(run_of(work, RUN_STRAIN_RATE) + i, rate);
            fh_store(run_of(work, RUN_TENSION) + i, trial);
            fh_store(run_of(work, RUN_STIFFNESS) + i, fh_load(own->stiffness));
            fh_store(run_of(work, RUN_DAMPING) + i, fh_load(own->damping));
        } else {
            pull_segments(work, i, trial, direction, stretch);
        }
    }
}

FH_INLINE void take_tensions_from_laws(const strand_work *work) {
    for (size_t i = 0; i <= work->segments; i += FH_LANES) {
        const fh_mask exists = fh_load(AT_POINT(work->coefficients, i)->inverse_length) > 0;
        pull_segments(work, i, fh_where(exists, fh_load(run_of(work, RUN_TENSION) + i)),
                      fh_load3(AT_POINT(work->forces, i)->direction, RUN),
                      fh_load(run_of(work, RUN_STRAIN) + i) + 1);
    }
}

FH_INLINE fh_wide3 span_at(const strand_work *work, size_t i) {
    const force_block *at = AT_POINT(work->forces, i);
    return fh_scaled3(fh_load(at->span), fh_load3(at->direction, RUN));
}

/* Bending has the energy hinge |u' - u|^2 / 2 at each node, where u and u' are the spans on each
 * side over their unstretched lengths. That is quadratic in the positions, so its stiffness matrix
 * is constant (Bergou and others, 2006). The moment is hinge sin(turn). */
FH_INLINE void bend_segments(const strand_work *work) {
    fh_wide3 last_bend = fh_zero3();
    fh_wide3 unit = fh_scaled3(fh_load(work->coefficients->inverse_length), span_at(work, 0));
    for (size_t i = 0; i <= work->segments; i += FH_LANES) {
        const coefficient_block *own = AT_POINT(work->coefficients, i);
        const fh_wide3 next =
            fh_scaled3(fh_load(AT_POINT(work->coefficients, i + FH_LANES)->inverse_length),
                       span_at(work, i + FH_LANES));
        const fh_wide3 turn =
            fh_plus3(fh_minus3(fh_after3(unit, next), unit), fh_load3(own->clamp, RUN));
        const fh_wide3 bend = fh_scaled3(fh_load(own->hinge), turn);
        double *pull = AT_POINT(work->forces, i)->pull;
        fh_store3(pull, RUN,
                  fh_plus_scaled3(fh_load3(pull, RUN), fh_load(own->inverse_length),
                                  fh_minus3(fh_before3(last_bend, bend), bend)));
        last_bend = bend;
        unit = next;
    }
}

/* FH_LANES nodes, and the loads on them so far. */
typedef struct nodes {
    const coefficient_block *own;
    force_block *at;
    fh_wide3 chord; /* From the node before to the node after. */
    fh_wide3 tangent;
    fh_wide3 velocity; /* Of the material, which a winch draws through them. */
    fh_wide wet;
    fh_wide3 force;
} nodes;

/* A node is a cylinder that is wet in proportion to how much of its height is under the surface.
 * It rises by half of the chord between its neighbours. Its tangent would not do, since that swings
 * from level to upright at the least move where slack lies folded in the surface. */
FH_INLINE void add_weight(const strand_work *work, size_t i, double blur, nodes *of) {
    fh_wide below = fh_load(of->at->down);
    if (work->sea->varies & FH_HAS_WAVES) {
        below += fh_load(run_of(work, RUN_ELEVATION) + i);
    }
    fh_wide afloat = fh_splat(0);
    of->wet = fh_splat(1);
    of->force.z += fh_load(of->own->weight);
    const fh_mask is_shallow = below < (1 + blur) * fh_load(of->own->surface_reach);
    if (fh_any(is_shallow)) {
        const fh_wide length = fh_load(of->own->length), diameter = fh_load(of->own->diameter);
        const fh_wide rise = 0.25 * of->chord.z * of->chord.z; /* Squared. */
        const fh_wide level = fh_max(fh_splat(0), 1 - rise / (length * length));
        const fh_wide height = fh_sqrt(rise + diameter * diameter * level) + blur * length;
        const fh_wide part = (below + fh_load(of->own->lean) * of->chord.z) / height;
        const fh_wide buoyancy = work->sea->gravity * fh_load(of->own->displaced);
        of->wet =
            fh_choose(is_shallow, fh_min(fh_splat(1), fh_max(fh_splat(0), 0.5 + part)), of->wet);
        of->force.z += (1 - of->wet) * buoyancy;
        afloat = fh_where(is_shallow & (fh_abs(part) < 0.5), buoyancy / height);
    }
    fh_store(of->at->wet, of->wet);
    fh_store(of->at->afloat, afloat);
}

/* Morison's drag and inertia, across and along the tangent. */
FH_INLINE void add_water(const fh_strand *self, const strand_work *work, size_t i, nodes *of) {
    const fh_wide3 water = work->sea->varies & (FH_FLOW_VARIES | FH_HAS_WAVES)
                               ? fh_load3(run_of(work, RUN_FLOW) + i, work->run)
                               : fh_splat3(uniform_current(self));
    const fh_wide3 flow = fh_minus3(water, of->velocity);
    fh_wide along = fh_dot3(flow, of->tangent);
    const fh_wide3 across = fh_plus_scaled3(flow, -along, of->tangent);
    const fh_wide resist_across =
        of->wet * fh_load(of->own->drag_across) * fh_sqrt(fh_dot3(across, across));
    const fh_wide resist_along = of->wet * fh_load(of->own->drag_along) * fh_abs(along);
    fh_store(of->at->resist_across, resist_across);
    fh_store(of->at->resist_along, resist_along);
    along *= resist_along;
    if (work->sea->varies & FH_HAS_WAVES) {
        const fh_wide3 surge =
            fh_scaled3(of->wet, fh_load3(run_of(work, RUN_SURGE) + i, work->run));
        const fh_wide added = fh_load(of->own->added_across);
        of->force = fh_plus_scaled3(of->force, fh_load(of->own->displaced) + added, surge);
        along += (fh_load(of->own->added_along) - added) * fh_dot3(surge, of->tangent);
    }
    of->force = fh_plus_scaled3(of->force, along, of->tangent);
    of->force = fh_plus_scaled3(of->force, resist_across, across);
}

FH_INLINE nodes nodes_at(const strand_work *work, size_t i) {
    const fh_wide3 span = span_at(work, i);
    return (nodes){.own = AT_POINT(work->coefficients, i),
                   .at = AT_POINT(work->forces, i),
                   .chord = fh_plus3(span, fh_after3(span, span_at(work, i + FH_LANES)))};
}

FH_INLINE void find_tangents(const strand_work *work) {
    for (size_t i = 0; i <= work->segments; i += FH_LANES) {
        const nodes each = nodes_at(work, i);
        const fh_wide square = fh_square3(each.chord, fh_load(each.own->blur));
        fh_store3(each.at->tangent, RUN, fh_scaled3(fh_inverse_sqrt(square), each.chord));
    }
}

FH_INLINE void load_nodes(const fh_strand *self, const strand_work *work, bool has_friction) {
    const bool has_winch = is_hauled(work);
    for (size_t i = 0; i <= work->segments; i += FH_LANES) {
        nodes each = nodes_at(work, i);
        each.tangent = fh_load3(each.at->tangent, RUN);
        each.velocity = fh_load3(each.at->velocity, RUN);
        if (has_winch) {
            each.velocity = fh_plus_scaled3(each.velocity, fh_load(each.own->slide), each.tangent);
        }
        const fh_wide3 pull = fh_load3(each.at->pull, RUN);
        const fh_wide3 next = fh_load3(AT_POINT(work->forces, i + FH_LANES)->pull, RUN);
        contact_block *feet = AT_POINT(work->contacts, i);
        const fh_state shear = has_friction ? shear_from(&self->shear, i) : self->shear;
        each.force =
            fh_plus3(fh_minus3(fh_after3(pull, next), pull),
                     seabed_force(feet, fh_load(each.at->down) - fh_load(feet->depth),
                                  each.velocity, each.tangent, has_friction ? &shear : NULL));
        add_weight(work, i, 0, &each);
        add_water(self, work, i, &each);
        fh_store3(each.at->force, RUN, each.force);
    }
}

FH_INLINE void find_pulls(fh_strand *given, const fh_strand *self, const strand_work *work) {
    measure_segments(self, work);
    if (work->has_law) {
        fh_strand_apply_laws(given->work, false);
        take_tensions_from_laws(work);
    }
    if (work->bends) {
        bend_segments(work);
    }
}

strand_loop FH_SIMD_NAME(fh_strand_pull_loop), FH_SIMD_NAME(fh_strand_force_loop),
    FH_SIMD_NAME(fh_strand_rate_loop);
probe_loop FH_SIMD_NAME(fh_strand_probe_loop);

/* The first part of an evaluation, which is all that the segments' tensions need. */
void FH_SIMD_NAME(fh_strand_pull_loop)(fh_strand *given) {
    const fh_strand self = *given;
    const strand_work work = *given->work;
    find_pulls(given, &self, &work);
}

void FH_SIMD_NAME(fh_strand_force_loop)(fh_strand *given) {
    /* The loops read copies, which their stores cannot alias. */
    const fh_strand self = *given;
    const strand_work work = *given->work;
    find_pulls(given, &self, &work);
    find_tangents(&work);
    if (work.has_friction) {
        load_nodes(&self, &work, true);
    } else {
        load_nodes(&self, &work, false);
    }
    if (work.torsion) {
        fh_strand_twist(given->work);
    }
    if (work.clump_count > 0) {
        fh_strand_load_clumps(given, NULL);
    }
}

/* Leaves each node's weight and drag in its `force`, after an evaluation has measured the spans. */
void FH_SIMD_NAME(fh_strand_probe_loop)(fh_strand *self, const load_probe *probe) {
    const strand_work *work = self->work;
    for (size_t i = 0; i <= work->segments; i += FH_LANES) {
        nodes each = nodes_at(work, i);
        const fh_wide length = fh_load(each.own->length);
        each.chord = fh_plus_scaled3(each.chord, length, fh_splat3(probe->chord_change));
        const fh_wide blur = fh_load(each.own->blur) + probe->chord_blur * length * length;
        each.tangent = fh_scaled3(fh_inverse_sqrt(fh_square3(each.chord, blur)), each.chord);
        each.velocity = fh_splat3(probe->velocity);
        add_weight(work, i, probe->surface_blur, &each);
        if (probe->has_drag) {
            add_water(self, work, i, &each);
        }
        fh_store3(each.at->force, RUN, each.force);
    }
    fh_strand_load_clumps(self, probe);
}

/* The mass is another along the tangent than across it, and so is its inverse. */
FH_INLINE fh_wide3 acceleration_at(const strand_work *work, size_t i) {
    const coefficient_block *own = AT_POINT(work->coefficients, i);
    const force_block *at = AT_POINT(work->forces, i);
    const fh_wide across = fh_load(own->dry_mass) + fh_load(at->wet) * fh_load(own->added_across);
    const fh_wide along = fh_load(own->dry_mass) + fh_load(at->wet) * fh_load(own->added_along);
    const fh_wide inverse = 1 / (across * along);
    return by_direction(fh_load3(at->force, RUN), fh_load3(at->tangent, RUN), along * inverse,
                        across * inverse);
}

void FH_SIMD_NAME(fh_strand_rate_loop)(fh_strand *self) {
    const strand_work *work = self->work;
    const fh_state velocity = self->velocity;
    const size_t segments = work->segments;
    fh_wide3 low = acceleration_at(work, 0);
    for (size_t i = 0; i + 1 < segments; i += FH_LANES) {
        const fh_wide3 high = i + FH_LANES < segments ? acceleration_at(work, i + FH_LANES) : low;
        write_nodes(velocity.rate, velocity.stride, segments, i, low, high);
        low = high;
    }
}
