/* A net's masses and weights in the sea that it lies in, and the modes that bound explicit steps.
 */
#include "parts.h"

#include <string.h>

static const double steel_density = 7850;

/* A node bears on the seabed with a square metre for each tonne. On its own area, light netting
 * would bounce too fast for any explicit step. */
static const double bearing_mass = 1000;

/* The height in metres above the seabed from which a node feels its damper. */
static const double seabed_reach = 0.05;

/* Across the net only tension gives stiffness: the twines' own, times a strain of at most this. */
static const double large_strain = 0.1;

static void weigh_points(net_work *work) {
    const draft *of = &work->draft;
    const fh_sea *sea = work->sea;
    const double steel_mass =
        (steel_density + sea->water_density / 2) /
        ((steel_density - sea->water_density) * fh_sea_or_still(NULL)->gravity);
    double *mass = net_run(work, NET_MASS);
    memset(mass, 0, work->slots * sizeof *mass);
    work->weight = 0;
    for (size_t point = 0; point < of->points.count; point++) {
        const net_point *own = &of->points.each[point];
        const size_t slot = work->slot_of[point];
        mass[slot] =
            own->mass + sea->water_density * own->added_volume + steel_mass * own->steel_weight;
        net_run(work, NET_WEIGHT)[slot] = own->mass * sea->gravity + own->steel_weight;
        net_run(work, NET_BUOYANCY)[slot] = own->volume * sea->water_density * sea->gravity;
        work->weight += net_run(work, NET_WEIGHT)[slot] - net_run(work, NET_BUOYANCY)[slot];
    }
    for (size_t i = 0; i < of->beads.count; i++) {
        bead *own = &of->beads.each[i];
        if (own->weight != 0) {
            own->mass =
                own->weight / fh_sea_or_still(NULL)->gravity + sea->water_density * own->volume;
            work->weight += own->weight;
        }
        mass[own->point] += own->mass;
    }
    work->mass = 0;
    for (size_t slot = 0; slot < work->used_slots; slot++) {
        work->mass += mass[slot];
    }
    for (size_t slot = work->root_slots; slot < work->used_slots; slot++) {
        const term_range roots = roots_of(work, slot, &(term){0});
        for (const term *root = roots.first; root < roots.end; root++) {
            mass[root->index] += root->share * mass[slot];
        }
    }
}

/* By Gershgorin's theorem, a bound on each root's stiffness against all others. */
static void add_stiffness(const net_work *work, const blend *span, double stiffness, double *sums) {
    double total = 0;
    for (size_t i = 0; i < span->count; i++) {
        total += fabs(span->weights[i]);
    }
    for (size_t i = 0; i < span->count; i++) {
        term own;
        const term_range roots = roots_of(work, span->points[i], &own);
        for (const term *root = roots.first; root < roots.end; root++) {
            sums[root->index] += stiffness * total * fabs(span->weights[i] * root->weight);
        }
    }
}

static void bound_stiffness(const net_work *work) {
    const draft *of = &work->draft;
    double *sums = net_run(work, NET_STIFFNESS);
    memset(sums, 0, work->slots * sizeof *sums);
    for (size_t i = 0; i < of->bars.count; i++) {
        add_stiffness(work, &of->bars.each[i].span, of->bars.each[i].stiffness, sums);
    }
    for (size_t i = 0; i < of->springs.count; i++) {
        add_stiffness(work, &of->springs.each[i].span, of->springs.each[i].stiffness, sums);
    }
}

static void fill_ends(const net_work *work) {
    for (size_t i = 0; i < work->draft.holders.count; i++) {
        const fh_end *end = work->draft.holders.each[i].end;
        const size_t slot = work->node_slots + i;
        for (size_t c = 0; c < 3 && end->mass; c++) {
            end->mass[4 * c] = net_run(work, NET_MASS)[slot];
            end->stiffness[4 * c] = net_run(work, NET_STIFFNESS)[slot] / 6;
            end->damping[4 * c] = FH_AXIAL_DAMPING_TIME * end->stiffness[4 * c];
        }
    }
}

fh_status fh_net_weigh(fh_context *context, const fh_net *net) {
    net_work *work = net->work;
    weigh_points(work);
    bound_stiffness(work);
    fill_ends(work);
    bool is_sound = isfinite(work->weight) && isnormal(work->size);
    for (size_t slot = 0; slot < work->node_slots; slot++) {
        size_t item;
        bearing foot = {0};
        if (nodes_at(work, slot, &item)) {
            const double mass = net_run(work, NET_MASS)[slot];
            foot = (bearing){mass / bearing_mass, mass, seabed_reach, net->friction, net->friction};
            net_run(work, NET_INVERSE_MASS)[slot] = 1 / mass;
            is_sound &=
                isnormal(mass) && isfinite(pow(net_run(work, NET_STIFFNESS)[slot] / mass, 2));
        }
        fh_set_bearing(AT_POINT(work->contacts, slot), work->sea, foot);
    }
    if (!is_sound) {
        return fh_fail(context, "its size, mass or stiffness is too large or too small to compute "
                                "with; check that the parameters are in SI units");
    }
    return FH_OK;
}

double fh_net_weight(const fh_net *net) {
    return net->work->weight;
}

/* The flow that it is held against, that which it has now, or that in which it would sink. */
static double fastest_flow(const net_work *work, double drag_area) {
    const fh_sea *sea = work->sea;
    const fh_vec3 current = fh_vec3_from(sea->current);
    double speed = sqrt(2 * fabs(work->weight) / (sea->water_density * drag_area + 1e-300));
    for (size_t slot = 0; slot < work->used_slots; slot++) {
        const fh_vec3 flow = fh_minus(current, vector_of(&work->velocity[slot]));
        speed = fmax(speed, fh_length(flow) + sea->wave_speed);
    }
    return speed;
}

/* About the most that any of the models gives for a patch that faces the flow. */
static double drag_area_at(const net_work *work, size_t slot) {
    const double open = pow(1 - net_run(work, NET_COVER)[slot], 2);
    const double sealed = net_run(work, NET_SKIRT)[slot] + net_run(work, NET_CAUGHT)[slot];
    return net_run(work, NET_AREA)[slot] * (0.65 * (1 / (open * open) - 1) + 1.4 * sealed);
}

size_t fh_net_find_modes(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    net_work *work = work_of(context);
    const fh_sea *sea = work->sea;
    fh_net_gather(work);
    double fastest = 0, drag_area = 0, drag_rate = 0;
    for (size_t slot = 0; slot < work->used_slots; slot++) {
        const double inverse_mass = net_run(work, NET_INVERSE_MASS)[slot];
        fastest = fmax(fastest, net_run(work, NET_STIFFNESS)[slot] * inverse_mass);
        drag_area += drag_area_at(work, slot);
        drag_rate = fmax(drag_rate, sea->water_density * drag_area_at(work, slot) * inverse_mass);
    }
    if (fastest == 0) {
        return 0;
    }

    /* Neighbours that move against each other along the twines, and across the net. */
    const double drag = drag_rate * fastest_flow(work, drag_area);
    const double on_seabed = work->has_seabed / bearing_mass;
    modes[0] = (fh_mode){fastest, FH_AXIAL_DAMPING_TIME * fastest + drag / 2};
    modes[1] = (fh_mode){large_strain * fastest + on_seabed * sea->seabed_stiffness,
                         drag + on_seabed * sea->seabed_damping};
    modes[2] = (fh_mode){0, 0};
    for (size_t i = 0; i < work->draft.connectors.count; i++) {
        const connector *own = &work->draft.connectors.each[i];
        const double stiffness = net_run(work, NET_STIFFNESS)[own->slot];
        const fh_mode moored =
            fh_body_mode(&own->ports->attached, net_run(work, NET_MASS)[own->slot],
                         FH_AXIAL_DAMPING_TIME * stiffness, stiffness);
        modes[2] = (fh_mode){fmax(modes[2].stiffness, moored.stiffness),
                             fmax(modes[2].damping, moored.damping)};
    }
    return 3;
}
