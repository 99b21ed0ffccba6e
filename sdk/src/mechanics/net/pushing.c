/* The forces between a net and the spheres that it has listed. Both sides compute them here. */
#include "contact.h"

/* The push is mass x this x (d^2 + d^4), for a depth d in skins and the lesser of the two masses.
 * The square sets in without a kink, and stops 2 m/s within a skin of 0.1 m. The fourth power lets
 * light netting bear a heavy body within a few skins. In m/s^2. */
static const double firmness = 40;

/* Hunt and Crossley's damping: an approach at this speed, in m/s, doubles the push. */
static const double doubling_speed = 0.5;

/* A replay has no ticks, so a list that is older than this, in seconds, is void. */
static const double longest_life = 1.5 * NET_TICK;

typedef void push_visitor(void *user, const fh_touch *touch, const meeting *at);

static void visit_pushes(const fh_context *context, const near_solid *solid, push_visitor *visit,
                         void *user) {
    const net_work *work = work_of(context);
    const net_contact *contact = work->contact;
    for (size_t i = solid->first_pairing; i < solid->end_pairing; i++) {
        const pairing *own = &contact->pairings[i];
        const fh_point_motion centre = solid->table->locate(solid->object, own->sphere);
        const meeting at = fh_net_meet(work, fh_time(context), own, centre.position);
        const double depth = (own->reach - at.gap) / contact->skin;
        const double approach = fh_dot(fh_minus(at.velocity, centre.velocity), at.direction);
        const double factor = 1 + approach / doubling_speed;
        if (depth > 0 && factor > 0) {
            const double unit = firmness * fmin(contact->mass, solid->spheres.mass);
            const double square = depth * depth, elastic = unit * square * (1 + square);
            const double slope = unit * depth * (2 + 4 * square) / contact->skin;
            visit(user,
                  &(fh_touch){sizeof(fh_touch), own->sphere, at.direction, factor * elastic,
                              factor * slope, elastic / doubling_speed},
                  &at);
        }
    }
}

static bool has_pairings(const fh_context *context) {
    const contact_memory *memory = work_of(context)->contact->memory;
    return memory->count > 0 && !context->run->balancing &&
           fabs(fh_time(context) - memory->time) < longest_life;
}

static size_t count_bearers(const bearers *of) {
    return of->ring ? 2 + of->ring_size : 4;
}

static term bearer_at(const bearers *of, size_t index) {
    if (of->ring && index >= 2) {
        return (term){.index = of->ring[index - 2],
                      .weight = (of->weights[2] + of->weights[3]) / (double)of->ring_size};
    }
    return (term){.index = of->slots[index], .weight = of->weights[index]};
}

static void add_force(void *user, const fh_touch *touch, const meeting *at) {
    const net_work *work = user;
    work->contact->pushes[work->contact->push_count++] = (push){*touch, at->to};
    for (size_t i = 0; i < count_bearers(&at->to); i++) {
        const term own = bearer_at(&at->to, i);
        work->force[own.index] -= own.weight * quad_of(fh_touch_force(touch));
    }
}

void fh_net_add_pushes(fh_context *context) {
    net_work *work = work_of(context);
    work->contact->push_count = 0;
    if (!has_pairings(context)) {
        return;
    }
    for (size_t i = 0; i < work->contact->solid_count; i++) {
        visit_pushes(context, &work->contact->solids[i], add_force, work);
    }
}

/* Each corner takes the sum of its row, so the pattern of the matrix stays as it is. */
void fh_net_resist_pushes(const net_work *work, const fh_implicit_step *step) {
    for (size_t i = 0; i < work->contact->push_count; i++) {
        const push *own = &work->contact->pushes[i];
        const block matrix = symmetric_block(fh_touch_matrix(&own->touch, step));
        for (size_t k = 0; k < count_bearers(&own->to); k++) {
            const term bearer = bearer_at(&own->to, k);
            add_block(&work->system.blocks[bearer.index], bearer.weight, &matrix);
        }
    }
}

typedef struct asker {
    fh_touch_visitor *visit;
    void *user;
} asker;

static void pass_on(void *user, const fh_touch *touch, const meeting *at) {
    (void)at;
    const asker *to = user;
    to->visit(to->user, touch);
}

static void touch_solid(fh_context *context, const fh_context *solid, fh_touch_visitor *visit,
                        void *user) {
    const net_contact *contact = work_of(context)->contact;
    if (!contact || !has_pairings(context)) {
        return;
    }
    for (size_t i = 0; i < contact->solid_count; i++) {
        if (contact->solids[i].object == solid) {
            visit_pushes(context, &contact->solids[i], pass_on, &(asker){visit, user});
        }
    }
}

const fh_barrier fh_net_barrier = {sizeof(fh_barrier), touch_solid};
