/* The forces in a whole net. What joins points is done a point at a time, in quads, and the rest
 * FH_LANES at a time. Slots and bars that are only padding have no area or stiffness. */
#include "../seabed_wide.h"
#include "parts.h"
#include "screens.h"
#include "transposing.h"

static void gather_states(net_work *work) {
    const size_t slots = work->slots;
    double *places = net_run(work, NET_PLACE), *velocities = net_run(work, NET_VELOCITY);
    for (size_t group = 0; group < work->draft.group_count; group++) {
        const fh_net_nodes nodes = *work->draft.groups[group];
        const size_t first = work->group_starts[group], count = work->group_sizes[group];
        for (size_t i = 0; i < count; i += FH_LANES) {
            const fh_wide3 place = fh_load3(nodes.position.value + i, nodes.position.stride);
            const fh_wide3 velocity = fh_load3(nodes.velocity.value + i, nodes.velocity.stride);
            fh_store3(places + first + i, slots, place);
            fh_store3(velocities + first + i, slots, velocity);
            store_quads(work->place + first + i, place);
            store_quads(work->velocity + first + i, velocity);
        }
    }
}

FH_INLINE fh_wide3 wide_cross(fh_wide3 a, fh_wide3 b) {
    return (fh_wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

FH_INLINE fh_wide3 wide_direction(fh_wide3 a) {
    return fh_scaled3(fh_inverse_sqrt(fh_square3(a, fh_splat(TINY))), a);
}

static void find_patch_spans(const net_work *work) {
    const quad *place = work->place;
    quad *across = work->across, *down = work->down;
    double *sag = net_run(work, NET_SAG);
    const uint32_t *near = work->neighbours[0];
    for (size_t slot = 0, count = work->used_slots; slot < count; slot++, near += SIDES) {
        const quad left = place[near[LEFT]], right = place[near[RIGHT]];
        const quad above = place[near[ABOVE]], below = place[near[BELOW]];
        across[slot] = right - left;
        down[slot] = below - above;
        sag[slot] = ((left + right) + (above + below))[2];
    }
}

/* The part of a patch that is under water. */
FH_INLINE fh_wide wet_part_of(const double *own, size_t run, fh_wide3 across, fh_wide3 down) {
    const fh_wide middle = fh_load(own + NET_SAG * run) * 0.25 + fh_load(own + NET_ELEVATION * run);
    const fh_wide height = (fh_abs(across.z) + fh_abs(down.z)) * 0.5;
    const fh_wide least = fh_load(own + NET_BAR_LENGTH * run);
    if (!fh_any(middle < height + least)) {
        return fh_splat(1);
    }
    return wide_clamp(0.5 + middle / fh_max(height, least), 0, 1);
}

FH_INLINE void find_twines(const double *own, size_t run, fh_wide3 across, fh_wide3 down,
                           fh_wide3 twines[2]) {
    for (size_t family = 0; family < 2; family++) {
        const double *multiples = own + (NET_TWINES + 2 * family) * run;
        twines[family] = wide_direction(fh_plus_scaled3(fh_scaled3(fh_load(multiples), across),
                                                        fh_load(multiples + run), down));
    }
}

/* The twines cover more as the angle between them closes. */
FH_INLINE fh_wide closed_cover(fh_wide cover, const fh_wide3 twines[2]) {
    const fh_wide cosine = fh_dot3(twines[0], twines[1]);
    return fh_min(cover * fh_inverse_sqrt(fh_max(1 - cosine * cosine, fh_splat(TINY))),
                  fh_max(cover, fh_splat(MOST_COVER)));
}

static void close_meshes(net_work *work) {
    find_patch_spans(work);
    for (size_t i = 0; i < work->used_slots; i += FH_LANES) {
        fh_wide3 twines[2];
        find_twines(work->runs + i, work->slots, load_quads(work->across + i),
                    load_quads(work->down + i), twines);
        fh_store(net_run(work, NET_CLOSED_COVER) + i,
                 closed_cover(fh_load(net_run(work, NET_COVER) + i), twines));
    }
}

FH_INLINE void add_load(screen_load *to, fh_wide factor, screen_load more) {
    to->force = fh_plus_scaled3(to->force, factor, more.force);
    to->damping += factor * more.damping;
    to->normal_damping += factor * more.normal_damping;
}

/* Gives the drag and lift on the patches from slot `i`. */
FH_INLINE fh_wide3 load_patches(const net_work *work, const fh_net *net, double density, size_t i) {
    const size_t run = work->slots;
    double *own = work->runs + i;
    const fh_wide3 across = load_quads(work->across + i), down = load_quads(work->down + i);
    const fh_wide3 outline = wide_cross(across, down); /* Four times the area. */
    const fh_wide square = fh_square3(outline, fh_splat(TINY)), inverse = fh_inverse_sqrt(square);
    flow_past flow = {.normal = fh_scaled3(inverse, outline)};
    flow.velocity = fh_minus3(
        fh_minus3(fh_load3(own + NET_FLOW * run, run), fh_load3(own + NET_VELOCITY * run, run)),
        fh_load3(shelter_run(work, SHELTER_LOSS) + i, run));
    const fh_wide speeds = fh_square3(flow.velocity, fh_splat(TINY));
    const fh_wide slowness = fh_inverse_sqrt(speeds);
    flow.speed = speeds * slowness;
    flow.cosine = fh_dot3(flow.normal, flow.velocity) * slowness;

    fh_wide3 twines[2];
    find_twines(own, run, across, down, twines);
    const fh_wide wet = wet_part_of(own, run, across, down), cover = fh_load(own + NET_COVER * run);
    const fh_wide on_outline = density / 8 * wet * square * inverse;
    screen_load load = {fh_zero3(), fh_splat(0), fh_splat(0)};
    fh_wide open = fh_splat(1);
    if (work->has_covers) {
        const fh_wide skirt = fh_load(own + NET_SKIRT * run);
        const fh_wide caught = fh_load(own + NET_CAUGHT * run);
        const fh_wide3 stream =
            fh_minus3(fh_plus3(flow.velocity, fh_load3(own + NET_VELOCITY * run, run)),
                      fh_splat3(work->shelter->wake.drift));
        add_load(&load, on_outline * skirt, load_skirt(&flow));
        add_load(&load, on_outline * caught, load_catch(&flow, stream));
        open = fh_max(1 - skirt - caught, fh_splat(0));
    }
    if (net->load_model == FH_TWINES) {
        add_load(&load, density / 2 * wet * open * cover * fh_load(own + NET_AREA * run),
                 load_twines(&flow, twines, fh_load(own + NET_KNOTS * run)));
    } else {
        const fh_wide closed = closed_cover(cover, twines);
        add_load(&load, on_outline * open,
                 load_screen(net, &flow, closed * (2 - closed), fh_load(own + NET_DIAMETER * run)));
    }

    fh_wide3 force = load.force;
    force.z += fh_load(own + NET_WEIGHT * run) - wet * fh_load(own + NET_BUOYANCY * run);
    fh_store3(own + NET_FORCE * run, run, force);
    fh_store(own + NET_DAMPING * run, load.damping);
    fh_store(own + NET_NORMAL_DAMPING * run, load.normal_damping);
    store_quads(work->normal + i, flow.normal);
    return load.force;
}

static bool load_seabed(const net_work *work) {
    const size_t run = work->slots;
    bool is_near = false;
    for (size_t i = 0; i < work->node_slots; i += FH_LANES) {
        contact_block *at = AT_POINT(work->contacts, i);
        const fh_state shear = shear_from(&work->shear, i);
        const fh_wide3 force =
            seabed_force(at, fh_load(net_run(work, NET_PLACE + 2) + i) - fh_load(at->depth),
                         fh_load3(net_run(work, NET_VELOCITY) + i, run), fh_zero3(),
                         work->has_friction ? &shear : NULL);
        if (is_in_reach(at)) {
            double *total = net_run(work, NET_FORCE) + i;
            fh_store3(total, run, fh_plus3(fh_load3(total, run), force));
            is_near = true;
        }
    }
    return is_near;
}

/* Starts each point's force with its weight, the flow's load and the seabed's. */
static void load_netting(net_work *work, const fh_net *net) {
    const fh_net given = *net;
    const double density = work->sea->water_density;
    find_patch_spans(work);
    fh_wide3 total = fh_zero3();
    for (size_t i = 0; i < work->used_slots; i += FH_LANES) {
        total = fh_plus3(total, load_patches(work, &given, density, i));
    }
    work->load = (fh_vec3){fh_total(total.x), fh_total(total.y), fh_total(total.z)};
    work->is_near_seabed = !work->is_linear && load_seabed(work);
    for (size_t i = 0; i < work->used_slots; i += FH_LANES) {
        store_quads(work->force + i, fh_load3(net_run(work, NET_FORCE) + i, work->slots));
    }
}

static void find_bar_spans(const net_work *work) {
    const quad *place = work->place, *velocity = work->velocity;
    quad *spans = work->spans, *rates = work->span_rates;
    const uint32_t *ends = work->bar_ends[0];
    for (size_t i = 0, count = work->plain_bars; i < count; i++, ends += 2) {
        const uint32_t from = ends[0], to = ends[1];
        spans[i] = place[to] - place[from];
        rates[i] = velocity[to] - velocity[from];
    }
    for (size_t i = work->plain_bars; i < work->draft.bars.count; i++) {
        spans[i] = sum_of(&work->draft.bars.each[i].span, place);
        rates[i] = sum_of(&work->draft.bars.each[i].span, velocity);
        const quad twist = work->twists[i] = twist_of(&work->draft.bars.each[i], place);
        const quad square = twist * twist,
                   rate = twist * twist_of(&work->draft.bars.each[i], velocity);
        bar_run(work, BAR_TWISTED)[i] = square[0] + square[1] + square[2];
        bar_run(work, BAR_TWISTING)[i] = rate[0] + rate[1] + rate[2];
    }
}

static void find_pulls(const net_work *work) {
    const size_t run = work->bar_run;
    for (size_t i = 0, count = work->draft.bars.count; i < count; i += FH_LANES) {
        double *own = work->bar_runs + i;
        const fh_wide3 span = load_quads(work->spans + i), rate = load_quads(work->span_rates + i);
        const fh_wide inverse =
            fh_inverse_sqrt(fh_square3(span, TINY + fh_load(own + BAR_TWISTED * run)));
        const fh_wide lengthening = fh_dot3(span, rate) + fh_load(own + BAR_TWISTING * run);
        const fh_wide relative = lengthening * inverse * inverse;
        const fh_wide stretch =
            1 - inverse * fh_load(own + BAR_LENGTH * run) + FH_AXIAL_DAMPING_TIME * relative;
        const fh_wide taut = fh_max(fh_splat(0), stretch);
        fh_store(own + BAR_PULL * run,
                 fh_load(own + BAR_STIFFNESS * run) *
                     fh_choose(fh_load(own + BAR_PUSHES * run) > 0, stretch, taut));
        fh_store(own + BAR_INVERSE * run, inverse);
        fh_store(own + BAR_STRETCH * run, stretch);
        fh_store(own + BAR_RATE * run, relative);
    }
}

static void pull_bars(net_work *work) {
    const draft *of = &work->draft;
    find_bar_spans(work);
    find_pulls(work);
    const double *pulls = bar_run(work, BAR_PULL);
    const quad *spans = work->spans;
    quad *force = work->force;
    const uint32_t *ends = work->bar_ends[0];
    for (size_t i = 0, count = work->plain_bars; i < count; i++, ends += 2) {
        const uint32_t from = ends[0], to = ends[1];
        const quad pull = pulls[i] * spans[i];
        force[from] += pull;
        force[to] -= pull;
    }
    for (size_t i = work->plain_bars; i < of->bars.count; i++) {
        pull_on_bar(&of->bars.each[i], pulls[i] * spans[i], pulls[i] * work->twists[i], force);
    }
    for (size_t i = 0; i < of->springs.count; i++) {
        const spring *own = &of->springs.each[i];
        const quad span = sum_of(&own->span, work->place) +
                          FH_AXIAL_DAMPING_TIME * sum_of(&own->span, work->velocity);
        pull_on(&own->span, own->stiffness * span, force);
    }
}

static void accelerate(net_work *work) {
    for (size_t group = 0; group < work->draft.group_count; group++) {
        const fh_state velocity = work->draft.groups[group]->velocity;
        const size_t first = work->group_starts[group];
        for (size_t i = 0; i < work->group_sizes[group]; i += FH_LANES) {
            fh_store3(velocity.rate + i, velocity.stride,
                      fh_scaled3(fh_load(net_run(work, NET_INVERSE_MASS) + first + i),
                                 load_quads(work->force + first + i)));
        }
    }
}

net_loop_table FH_SIMD_NAME(fh_net_loops);

const net_loops *FH_SIMD_NAME(fh_net_loops)(void) {
    static const net_loops loops = {gather_states, load_netting, pull_bars, accelerate,
                                    close_meshes};
    return &loops;
}
