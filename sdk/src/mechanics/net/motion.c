/* One evaluation of a net: from its states to its rates. */
#include "parts.h"

#include <string.h>

static void set_point(const net_work *work, size_t slot, quad place, quad velocity) {
    work->place[slot] = place;
    work->velocity[slot] = velocity;
    scatter(net_run(work, NET_PLACE) + slot, work->slots, vector_of(&place));
    scatter(net_run(work, NET_VELOCITY) + slot, work->slots, vector_of(&velocity));
}

void fh_net_gather(net_work *work) {
    const draft *of = &work->draft;
    work->loops->gather(work);
    for (size_t i = 0; i < of->holders.count; i++) {
        const holder *own = &of->holders.each[i];
        quad move = {0}, velocity = {0};
        if (own->end->position) {
            move = quad_of(fh_minus(fh_vec3_from(own->end->position), own->origin));
            velocity = quad_of(fh_vec3_from(own->end->velocity));
        }
        set_point(work, work->node_slots + i, move, velocity);
    }
    for (size_t slot = work->root_slots; slot < work->used_slots; slot++) {
        quad place = work->offsets[slot - work->root_slots], velocity = {0};
        const term_range roots = roots_of(work, slot, &(term){0});
        for (const term *root = roots.first; root < roots.end; root++) {
            place += root->weight * work->place[root->index];
            velocity += root->weight * work->velocity[root->index];
        }
        set_point(work, slot, place, velocity);
    }
}

fh_status fh_net_survey_seabed(fh_context *context, const net_work *work) {
    for (size_t i = 0; i < work->draft.group_count && work->sea->varies & FH_DEPTH_VARIES; i++) {
        const size_t first = work->group_starts[i];
        FH_TRY(fh_survey_seabed(context, work->sea, AT_POINT(work->contacts, first),
                                work->group_sizes[i], net_run(work, NET_PLACE) + first, work->slots,
                                net_run(work, NET_SCRATCH)));
    }
    return FH_OK;
}

/* The wakes change slowly, so the net keeps what they take from the flow, and does not ask. */
static fh_status ask_sea(fh_context *context, const net_work *work) {
    fh_sea_query query = {.size = sizeof query, .count = work->used_slots, .ignores_wakes = true};
    if (work->sea->varies & FH_HAS_WAVES) {
        query.elevation = net_run(work, NET_ELEVATION);
    }
    for (size_t c = 0; c < 3; c++) {
        query.position[c] = net_run(work, NET_PLACE + c);
        query.velocity[c] = net_run(work, NET_FLOW + c);
    }
    return fh_track_ask(context, &work->track, &query);
}

static void add_attached(const net_work *work) {
    for (size_t i = 0; i < work->draft.connectors.count; i++) {
        const connector *own = &work->draft.connectors.each[i];
        heavy_node *node = &work->heavy[work->heavy_of[own->slot]];
        work->force[own->slot] += quad_of(fh_vec3_from(own->ports->attached.force));
        node->mass = fh_mat3_plus(node->mass, 1, fh_mat3_from(own->ports->attached.mass));
    }
}

static void accelerate_heavy_nodes(const net_work *work) {
    for (const heavy_node *own = work->heavy; own < work->heavy + work->heavy_count; own++) {
        size_t item;
        const fh_state *velocity = &nodes_at(work, own->slot, &item)->velocity;
        scatter(velocity->rate + item, velocity->stride,
                fh_apply(fh_inverse(own->mass), vector_of(&work->force[own->slot])));
    }
}

fh_status fh_net_move(fh_context *context) {
    const fh_net *net = context->self;
    net_work *work = net->work;
    fh_net_gather(work);
    FH_TRY(ask_sea(context, work));
    if (!work->is_linear) {
        FH_TRY(fh_net_survey_seabed(context, work));
    }
    work->loops->load_netting(work, net);
    if (work->is_linear) {
        fh_net_respond(work);
    } else {
        work->loops->pull_bars(work);
    }
    for (heavy_node *own = work->heavy; own < work->heavy + work->heavy_count; own++) {
        own->mass = fh_diagonal(net_run(work, NET_MASS)[own->slot]);
    }
    FH_TRY(fh_net_load_beads(context, work));
    fh_net_add_pushes(context);
    pass_to_roots(work, work->force);
    add_attached(work);
    work->loops->accelerate(work);
    accelerate_heavy_nodes(work);
    return FH_OK;
}
