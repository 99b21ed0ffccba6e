/* A net's part of an implicit step; see <fhsim/ext/condensed.h>. */
#include "../seabed_wide.h"
#include "parts.h"
#include "solving.h"
#include "transposing.h"

/* The part of the unbalanced forces that the linear solution may leave. The next step sees them,
 * and with much more they would shorten it. */
static const double looseness = 0.04;

/* A support that is on the wrong side of zero by less than this part of the weight does not count.
 */
static const double negligible_weight = 0.01;

/* A slack bar starts to pull when it is this long from coming taut, in units of position_gain over
 * velocity_gain, which is about a step. Its node then glides in over a few steps, where a blow
 * within one would set it rattling. The lead vanishes with the step, and a taut bar has none. */
static const double lead_steps = 2;

/* Each twine resists its ends' accelerating apart, as a stiffness of this many times the netting's
 * mean tension would over position_gain. That is selective mass scaling, which vanishes as the step
 * squared. Where the netting is slack, it keeps a small cell from being thrown past the reach of
 * its linearisation. */
static const double restraint = 4;

/* A twine's tension in newtons that is too small to matter. */
static const double least_tension = 1e-3;

/* In newtons for each metre of width, by the stretches of the twines. */
static double mean_tension(const net_work *work, const double *stretches) {
    const size_t run = work->bar_run;
    fh_wide tensions = fh_splat(0), areas = fh_splat(0);
    for (size_t i = 0; i < work->draft.bars.count; i += FH_LANES) {
        const double *own = work->bar_runs + i;
        const fh_wide length = fh_load(own + BAR_LENGTH * run);
        const fh_wide aspect = fh_load(own + BAR_ASPECT * run);
        const fh_wide pull =
            fh_load(own + BAR_STIFFNESS * run) * fh_max(fh_load(stretches + i), fh_splat(0));
        tensions += fh_where(aspect > 0, pull * length * length);
        areas += aspect * length * length;
    }
    return fh_total(areas) > 0 ? fh_total(tensions) / fh_total(areas) : 0;
}

/* Chooses each bar's linear law. Along a bar its stiffness and damping resist, and across it its
 * tension. That is the last step's, since the guess holds its error times a great stiffness.
 *
 * A bar is taken to be taut if it was so after the last step or is in this one's guess. Some of a
 * net's many bars always cross their kink, so solving again for those would never end. One that is
 * wrongly taut lets go a step late, where one that was wrongly slack would overshoot. */
static void assume_bars(const net_work *work, const fh_implicit_step *step, const double *known) {
    const size_t run = work->bar_run;
    const double position_gain = step->position_gain, velocity_gain = step->velocity_gain;
    const double lead_time = lead_steps * position_gain / velocity_gain;
    const double restraining = position_gain * restraint * mean_tension(work, known);
    for (size_t i = 0; i < work->draft.bars.count; i += FH_LANES) {
        double *own = work->bar_runs + i;
        const fh_wide stiffness = fh_load(own + BAR_STIFFNESS * run);
        const fh_wide inverse = fh_load(own + BAR_INVERSE * run);
        const fh_wide stretch = fh_load(own + BAR_STRETCH * run), before = fh_load(known + i);
        const fh_mask pushes = fh_load(own + BAR_PUSHES * run) > 0;
        const fh_wide lead = fh_where(~pushes & (stretch < 0), fh_splat(lead_time));
        const fh_wide trial = stretch + lead * fh_load(own + BAR_RATE * run);
        const fh_wide gain =
            (position_gain + velocity_gain * (FH_AXIAL_DAMPING_TIME + lead)) * inverse * inverse;
        const fh_wide assumed = fh_choose(pushes, fh_splat(1), fh_max(trial, before));
        const fh_wide across = position_gain * stiffness * fh_max(before, fh_splat(0));
        fh_store(own + BAR_TRIAL * run, trial);
        fh_store(own + BAR_GAIN * run, gain);
        fh_store(own + BAR_ASSUMED * run, assumed);
        fh_store(own + BAR_MISFIT * run, stiffness * (fh_where(assumed > 0, trial) -
                                                      fh_where(pushes | (stretch > 0), stretch)));
        const fh_wide held = restraining * fh_load(own + BAR_ASPECT * run);
        fh_store(own + BAR_RESTRAINT * run, held);
        fh_store(own + BAR_EVEN * run, across + held);
        fh_store(own + BAR_ALONG * run,
                 fh_where(assumed > 0, gain * stiffness - across * inverse * inverse));
    }
}

static void assume(net_work *work, const fh_implicit_step *step, const double *kept) {
    assume_bars(work, step, kept ? kept + work->node_slots : bar_run(work, BAR_STRETCH));
    for (size_t i = 0; i < work->node_slots; i += FH_LANES) {
        const fh_state shear = shear_from(&work->shear, i);
        assume_contact(AT_POINT(work->contacts, i), step, kept ? kept + i : NULL,
                       work->has_friction ? &shear : NULL);
    }
}

/* The diagonal's mass and drag. A tied point's go to its roots. */
static void start_matrix(const net_work *work, const fh_implicit_step *step) {
    block *blocks = work->system.blocks;
    const double *mass = net_run(work, NET_MASS), *damping = net_run(work, NET_DAMPING);
    const double *normal_damping = net_run(work, NET_NORMAL_DAMPING);
    const double gain = step->velocity_gain;
    const quad *normal = work->normal;
    for (size_t slot = 0, count = work->used_slots; slot < count; slot++) {
        blocks[slot] =
            axial_block((slot < work->node_slots ? mass[slot] : 0) + gain * damping[slot],
                        gain * normal_damping[slot], &normal[slot]);
    }
    for (const heavy_node *own = work->heavy; own < work->heavy + work->heavy_count; own++) {
        const block more =
            symmetric_block(fh_mat3_plus(own->mass, -mass[own->slot], fh_diagonal(1)));
        add_block(&blocks[own->slot], 1, &more);
    }
    for (size_t i = 0; i < work->draft.beads.count; i++) {
        block *own = &blocks[work->draft.beads.each[i].point];
        const block resistance = symmetric_block(work->resistances[i].damping);
        add_block(own, gain, &resistance);
        own->columns[2][2] += step->position_gain * work->resistances[i].heave_stiffness;
    }
    fh_net_resist_pushes(work, step);
    for (size_t slot = work->root_slots; slot < work->used_slots; slot++) {
        const term_range roots = roots_of(work, slot, &(term){0});
        for (const term *root = roots.first; root < roots.end; root++) {
            add_block(&blocks[root->index], root->share, &blocks[slot]);
        }
    }
    memset(blocks + work->slots, 0, work->system.entry_count * sizeof(block));
}

FH_INLINE void add_to_entries(block *blocks, term_lists entries, size_t index, const block *own) {
    const term *end = entries.terms + entries.starts[index + 1];
    for (const term *entry = entries.terms + entries.starts[index]; entry < end; entry++) {
        add_block(&blocks[entry->index], entry->weight, own);
    }
}

/* The derivative of a bar's length by an unknown, times the length. */
FH_INLINE quad gradient_of(const net_work *work, size_t index, const reached *unknown) {
    return unknown->in_span * work->spans[index] + unknown->in_twist * work->twists[index];
}

static void add_twisted_bar(const net_work *work, size_t index) {
    const double even = bar_run(work, BAR_EVEN)[index], along = bar_run(work, BAR_ALONG)[index];
    const reached *unknowns = work->reaches + work->reach_starts[index];
    const size_t count = work->reach_starts[index + 1] - work->reach_starts[index];
    const term *entry = work->entries.terms + work->entries.starts[index];
    quad *gradients = work->gradients;
    block *blocks = work->system.blocks;
    for (size_t row = 0; row < count; row++) {
        gradients[row] = gradient_of(work, index, &unknowns[row]);
        const quad scaled = along * gradients[row];
        for (size_t column = 0; column <= row; column++, entry++) {
            const double *other = (const double *)&gradients[column];
            const double diagonal = even * entry->weight;
            quad *to = blocks[entry->index].columns;
            to[0] += scaled * other[0] + diagonal * (quad){1, 0, 0, 0};
            to[1] += scaled * other[1] + diagonal * (quad){0, 1, 0, 0};
            to[2] += scaled * other[2] + diagonal * (quad){0, 0, 1, 0};
        }
    }
}

static void add_bars(const net_work *work, const fh_implicit_step *step) {
    const draft *of = &work->draft;
    const double *even = bar_run(work, BAR_EVEN), *along = bar_run(work, BAR_ALONG);
    const term_lists entries = work->entries;
    block *blocks = work->system.blocks;
    const quad *spans = work->spans;
    for (size_t i = 0, count = work->plain_bars; i < count; i++) {
        const block own = axial_block(even[i], along[i], &spans[i]);
        add_to_entries(blocks, entries, i, &own);
    }
    for (size_t i = work->plain_bars; i < of->bars.count; i++) {
        add_twisted_bar(work, i);
    }
    const double gain = step->position_gain + step->velocity_gain * FH_AXIAL_DAMPING_TIME;
    for (size_t i = 0; i < of->springs.count; i++) {
        const block own = axial_block(gain * of->springs.each[i].stiffness, 0, spans);
        add_to_entries(blocks, entries, of->bars.count + i, &own);
    }
}

/* The forces that the guessed accelerations leave unbalanced. `guesses` gets those of every slot.
 */
static void find_loads(const net_work *work, const fh_implicit_step *step, quad *guesses) {
    quad *loads = work->system.forward;
    for (size_t group = 0; group < work->draft.group_count; group++) {
        const fh_state *velocity = &work->draft.groups[group]->velocity;
        const double *given = fh_guess_of(step, velocity);
        const size_t first = work->group_starts[group];
        for (size_t i = 0; i < work->group_sizes[group]; i += FH_LANES) {
            const fh_wide3 guess = fh_load3(given + i, velocity->stride);
            store_quads(guesses + first + i, guess);
            store_quads(loads + first + i,
                        fh_plus_scaled3(load_quads(work->force + first + i),
                                        -fh_load(net_run(work, NET_MASS) + first + i), guess));
        }
    }
    for (const heavy_node *own = work->heavy; own < work->heavy + work->heavy_count; own++) {
        loads[own->slot] =
            work->force[own->slot] - quad_of(fh_apply(own->mass, vector_of(&guesses[own->slot])));
    }
    memset(loads + work->node_slots, 0, (work->used_slots - work->node_slots) * sizeof(quad));
    memset(guesses + work->node_slots, 0, work->draft.holders.count * sizeof(quad));
    follow_roots(work, guesses);
}

/* Adds each bar's misfit, and its restraint of the guessed accelerations. */
static void add_assumptions(const net_work *work, const quad *guesses) {
    const double *misfits = bar_run(work, BAR_MISFIT), *restraints = bar_run(work, BAR_RESTRAINT);
    const quad *spans = work->spans;
    quad *loads = work->system.forward;
    const uint32_t *ends = work->bar_ends[0];
    for (size_t i = 0, count = work->plain_bars; i < count; i++, ends += 2) {
        const uint32_t from = ends[0], to = ends[1];
        const quad pull = misfits[i] * spans[i] + restraints[i] * (guesses[to] - guesses[from]);
        loads[from] += pull;
        loads[to] -= pull;
    }
    for (size_t i = work->plain_bars; i < work->draft.bars.count; i++) {
        const bar *own = &work->draft.bars.each[i];
        pull_on_bar(own, misfits[i] * spans[i] + restraints[i] * sum_of(&own->span, guesses),
                    misfits[i] * work->twists[i] + restraints[i] * twist_of(own, guesses), loads);
    }
    pass_to_roots(work, loads);
}

static void add_seabed(const net_work *work, const fh_implicit_step *step) {
    for (size_t i = 0; i < work->node_slots; i += FH_LANES) {
        const contact_block *at = AT_POINT(work->contacts, i);
        if (!is_in_reach(at)) {
            continue;
        }
        fh_wide_symmetric m = {0};
        fh_wide3 load = load_quads(work->system.forward + i);
        add_contact(at, step, fh_zero3(), work->has_friction, &m, &load);
        store_quads(work->system.forward + i, load);
        for (int k = 0; k < FH_LANES; k++) {
            const block more = {{{m.xx[k], m.yx[k], m.zx[k], 0},
                                 {m.yx[k], m.yy[k], m.zy[k], 0},
                                 {m.zx[k], m.zy[k], m.zz[k], 0}}};
            add_block(&work->system.blocks[i + (size_t)k], 1, &more);
        }
    }
}

static void condense(net_work *work, const fh_implicit_step *step) {
    start_matrix(work, step);
    add_bars(work, step);
    find_loads(work, step, work->system.direction);
    add_assumptions(work, work->system.direction);
    if (work->is_near_seabed) {
        add_seabed(work, step);
    }
    work->load_size =
        size_of(work->system.forward, net_run(work, NET_INVERSE_MASS), work->node_slots);
    factor(&work->system);
    substitute_forward(&work->system, work->system.forward);
}

static bool revise_seabed(const net_work *work, const fh_implicit_step *step, double *keeping) {
    bool is_revised = false;
    for (size_t i = 0; i < work->node_slots; i += FH_LANES) {
        const fh_state shear = shear_from(&work->shear, i);
        const fh_wide negligible =
            negligible_weight * work->sea->gravity * fh_load(net_run(work, NET_MASS) + i);
        is_revised |=
            revise_contact(AT_POINT(work->contacts, i), step, load_quads(work->system.solution + i),
                           negligible, keeping + i, work->has_friction ? &shear : NULL);
    }
    return is_revised;
}

static bool expand(net_work *work, const fh_implicit_step *step, double *keeping) {
    const elimination *system = &work->system;
    substitute_back(system, system->forward, system->solution, system->residual);
    if (system->loose_count > 0) {
        refine(system, net_run(work, NET_INVERSE_MASS), work->node_slots,
               looseness * looseness * work->load_size);
    }
    for (size_t group = 0; group < work->draft.group_count; group++) {
        const fh_state *velocity = &work->draft.groups[group]->velocity;
        const double *guess = fh_guess_of(step, velocity);
        const quad *changes = system->solution + work->group_starts[group];
        for (size_t i = 0; i < work->group_sizes[group]; i += FH_LANES) {
            fh_store3(velocity->rate + i, velocity->stride,
                      fh_plus3(fh_load3(guess + i, velocity->stride), load_quads(changes + i)));
        }
    }
    return revise_seabed(work, step, keeping);
}

/* Each bar's span times the solution's change of it, and likewise for its twist. */
static void find_openings(const net_work *work, double *openings) {
    quad *changes = work->system.solution;
    follow_roots(work, changes);
    const uint32_t *ends = work->bar_ends[0];
    for (size_t i = 0, count = work->plain_bars; i < count; i++, ends += 2) {
        const quad parts = work->spans[i] * (changes[ends[1]] - changes[ends[0]]);
        openings[i] = parts[0] + parts[1] + parts[2];
    }
    for (size_t i = work->plain_bars; i < work->draft.bars.count; i++) {
        const bar *own = &work->draft.bars.each[i];
        const quad parts =
            work->spans[i] * sum_of(&own->span, changes) + work->twists[i] * twist_of(own, changes);
        openings[i] = parts[0] + parts[1] + parts[2];
    }
}

/* Keeps the stretches that the solution gives. The integrator is told the greatest tension in a
 * twine that was taken to be taut, and the greatest in one that was not. */
static void find_stretches(net_work *work, fh_condensate *into) {
    const size_t run = work->bar_run;
    double *stretches = into->keeping + work->node_slots;
    fh_wide foreseen = fh_splat(0), unforeseen = fh_splat(0);
    find_openings(work, stretches);
    for (size_t i = 0; i < work->draft.bars.count; i += FH_LANES) {
        const double *own = work->bar_runs + i;
        const fh_wide trial = fh_load(own + BAR_TRIAL * run);
        const fh_wide stretch = trial + fh_load(own + BAR_GAIN * run) * fh_load(stretches + i);
        const fh_mask is_taut = fh_load(own + BAR_ASSUMED * run) > 0;
        const fh_wide tension = stretch * fh_load(own + BAR_TWINE * run);
        foreseen = fh_max(foreseen, fh_where(is_taut, tension));
        unforeseen = fh_max(unforeseen, fh_where(~is_taut, tension));
        fh_store(stretches + i, stretch);
    }
    into->force = fmax(fh_largest(foreseen), least_tension);
    into->force_change = fh_largest(unforeseen);
}

net_step_table FH_SIMD_NAME(fh_net_step_loops);

const net_step_loops *FH_SIMD_NAME(fh_net_step_loops)(void) {
    static const net_step_loops loops = {assume, condense, expand, find_stretches};
    return &loops;
}
