/* The list of the spheres that may reach a net before its next tick, and the side that each is on.
 */
#include <internal/hash.h>

/* It comes second, since its type `block` would be shadowed there. */
#include "contact.h"

#include <fhsim/bus.h>

#include <string.h>

/* A sphere is paired with the nearest sheets only, which is enough for a corner of a trawl. */
enum { MOST_SHEETS = 4 };

/* The skin is this thick, in metres, but at most this part of the size of a model net. */
static const double thickest_skin = 0.1, skin_in_sizes = 0.02;

/* A sphere is listed if it is within what it travels in two ticks, in seconds, and a margin in
 * metres for an acceleration of 8 m/s^2 over one. */
static const double look_ahead = 2 * NET_TICK, margin = 1;

/* Within this many skins along it, a line cannot get clear of the net that it is attached to. */
static const double held_skins = 5;

/* A sphere with less than this part of its reach left is pressed too hard to be without a side. */
static const double pressed = 0.3;

static size_t size_with(const net_work *work, size_t pairings) {
    return sizeof(contact_memory) + work->draft.holders.count * sizeof(fh_point_motion) +
           pairings * sizeof(pairing);
}

static bool has_joint(fh_context *context, const double *joint) {
    const double *own;
    for (size_t i = 0; (own = fh_net_condensed.joint(context, i)); i++) {
        if (own == joint) {
            return true;
        }
    }
    return false;
}

/* Leaves out a body that holds the net, and the spheres beside an end of a line that does. */
static void leave_out_held(fh_context *context, near_solid *solid) {
    const fh_condensed *joints = fh_extension_of(solid->object, FH_CONDENSED);
    const fh_spheres *of = &solid->spheres;
    size_t held = of->count;
    if (of->spacing > 0) {
        const double length = of->radius + held_skins * work_of(context)->contact->skin;
        held = (size_t)fmin(length / of->spacing, (double)of->count);
    }
    const double *joint;
    for (size_t i = 0; joints && (joint = joints->joint(solid->object, i)); i++) {
        if (has_joint(context, joint)) {
            solid->is_fast[i > 0] = true;
            if (i == 0) {
                solid->first_sphere = held;
            } else {
                solid->end_sphere = of->count - held;
            }
        }
    }
}

/* Makes a list the net's own, without whatever in it fits no solid or sheet. */
static void adopt(const net_work *work, const pairing *list, size_t count) {
    const net_contact *contact = work->contact;
    size_t kept = 0;
    for (size_t i = 0; i < contact->solid_count; i++) {
        near_solid *solid = &contact->solids[i];
        solid->first_pairing = kept;
        for (size_t k = 0; k < count && kept < contact->room; k++) {
            const pairing *own = &list[k];
            if (own->solid == solid->hash && own->sphere < solid->spheres.count &&
                own->sheet < work->draft.sheets.count &&
                isfinite(own->spot[0] + own->spot[1] + own->side + own->reach +
                         fh_dot(own->axes[0], own->axes[1]))) {
                contact->pairings[kept++] = *own;
            }
        }
        solid->end_pairing = kept;
    }
    contact->memory->count = kept;
}

/* The list so far is left in `next`. */
static fh_status make_room(fh_context *context, const net_work *work, size_t room) {
    net_contact *contact = work->contact;
    const net_contact old = *contact;
    if (!old.memory || room > old.room) {
        contact_memory *memory = fh_allocate(context, size_with(work, room), 1);
        pairing *next = fh_allocate(context, room + 1, sizeof *next);
        push *pushes = fh_allocate(context, room + 1, sizeof *pushes);
        if (!memory || !next || !pushes) {
            return FH_FAIL;
        }
        contact->memory = memory;
        contact->next = next;
        contact->pushes = pushes;
        contact->push_count = 0;
        contact->holders = (fh_point_motion *)(memory + 1);
        contact->pairings = (pairing *)(contact->holders + work->draft.holders.count);
        contact->room = room;
    }
    if (old.memory) {
        memmove(contact->memory, old.memory, size_with(work, 0));
        memcpy(contact->next, old.pairings, old.memory->count * sizeof(pairing));
    }
    return FH_OK;
}

fh_status fh_net_create_contact(fh_context *context) {
    net_work *work = work_of(context);
    work->contact = fh_allocate(context, 1, sizeof *work->contact);
    if (!work->contact) {
        return FH_FAIL;
    }
    work->contact->skin = fmin(thickest_skin, skin_in_sizes * work->size);
    return make_room(context, work, 0);
}

fh_status fh_net_find_solids(fh_context *context) {
    const net_work *work = work_of(context);
    net_contact *contact = work->contact;
    contact->mass = 0;
    for (size_t slot = 0; slot < work->root_slots; slot++) {
        contact->mass += net_run(work, NET_MASS)[slot] / (double)work->draft.points.count;
    }
    size_t count, spheres = 0;
    const size_t old_room = contact->solid_room;
    contact->solid_count = 0;
    FH_TRY(fh_list_offers(context, FH_SOLID, &contact->offers, &count, &contact->solid_room));
    if (contact->solid_room > old_room) {
        contact->solids = fh_allocate(context, count, sizeof *contact->solids);
    }
    if (count > 0 && !contact->solids) {
        contact->solid_room = 0;
        return FH_FAIL;
    }
    for (size_t i = 0; i < count; i++) {
        fh_context *object = contact->offers[i].object;
        near_solid *own = &contact->solids[i];
        *own = (near_solid){.object = object,
                            .table = contact->offers[i].table,
                            .hash = hash_bytes(FIRST_HASH, object->name, strlen(object->name))};
        own->spheres = own->table->spheres(object);
        own->end_sphere = own->spheres.count;
        leave_out_held(context, own);
        spheres += own->spheres.count;
    }
    const size_t sheets = work->draft.sheets.count;
    FH_TRY(make_room(context, work, spheres * (sheets < MOST_SHEETS ? sheets : MOST_SHEETS)));
    contact->solid_count = count;
    adopt(work, contact->next, contact->memory->count);
    return FH_OK;
}

/* Renews a pairing, and gives its gap, or INFINITY if it is not needed. One that touches keeps its
 * spot and side. A new one reaches no further than its gap, and that grows only as the gap does, so
 * no push jumps at a tick or kicks what starts against the netting. */
static double renew(const net_work *work, const near_solid *solid, fh_point_motion centre,
                    const pairing *old, pairing *own) {
    const double time = work->contact->memory->time;
    const double whole_reach = solid->spheres.radius + work->contact->skin;
    meeting at = {0};
    if (old) {
        *own = *old;
        own->axes[0] = old->axes[1];
        at = fh_net_meet(work, time, own, centre.position);
    }
    if (!old || at.gap >= old->reach) {
        own->side = 0;
        own->axes[0] = own->axes[1] = (fh_vec3){0, 0, 0};
        fh_net_start_near(work, centre.position, own);
        at = fh_net_meet(work, time, own, centre.position);
        own->reach = fmin(at.gap, whole_reach);
        own->axes[0] = at.normal;
    }
    own->axes[1] = at.normal;
    const fh_vec3 travel = fh_scaled(look_ahead, fh_minus(centre.velocity, at.velocity));
    if (!(at.gap < whole_reach + margin + fh_length(travel))) {
        return INFINITY;
    }
    memcpy(own->spot, at.spot, sizeof own->spot);
    if (own->side == 0 || at.is_beyond) {
        own->side = copysign(1, at.height);
    }
    if (at.gap > pressed * own->reach &&
        (at.is_beyond ||
         fh_net_meet(work, time, own, fh_plus(centre.position, travel)).is_beyond)) {
        own->side = 0;
    }
    return at.gap;
}

/* Writes a sphere's pairings to `list`, and gives their number. */
static size_t pair_sphere(const net_work *work, const near_solid *solid, size_t sphere,
                          fh_point_motion centre, pairing *list) {
    const pairing *olds = work->contact->pairings;
    double gaps[MOST_SHEETS] = {0};
    size_t count = 0;
    for (size_t sheet = 0; sheet < work->draft.sheets.count; sheet++) {
        const fh_sheet *of = &work->draft.sheets.each[sheet];
        if (of->rows < 2 || of->columns < 2) {
            continue;
        }
        const pairing *old = NULL;
        for (size_t i = solid->first_pairing; i < solid->end_pairing; i++) {
            old = olds[i].sphere == sphere && olds[i].sheet == sheet ? &olds[i] : old;
        }
        pairing own = {.solid = solid->hash, .sphere = (uint32_t)sphere, .sheet = (uint32_t)sheet};
        const double gap = renew(work, solid, centre, old, &own);
        size_t place = count;
        if (count == MOST_SHEETS) {
            place = 0;
            for (size_t i = 1; i < count; i++) {
                place = gaps[i] > gaps[place] ? i : place;
            }
        }
        if (gap < (place < count ? gaps[place] : INFINITY)) {
            list[place] = own;
            gaps[place] = gap;
            count += place == count;
        }
    }
    return count;
}

static bool is_listed(const net_contact *contact, const near_solid *solid, size_t sphere) {
    for (size_t i = solid->first_pairing; i < solid->end_pairing; i++) {
        if (contact->pairings[i].sphere == sphere) {
            return true;
        }
    }
    return false;
}

void fh_net_pair(fh_context *context) {
    const net_work *work = work_of(context);
    const net_contact *contact = work->contact;
    fh_net_note_holders(work, fh_time(context));
    if (contact->room == 0) {
        return;
    }
    double square = 0;
    for (size_t slot = 0; slot < work->used_slots; slot++) {
        const fh_vec3 velocity = vector_of(&work->velocity[slot]);
        square = fh_dot(velocity, velocity) > square ? fh_dot(velocity, velocity) : square;
    }
    const bounds box = fh_net_bounds(work);
    const double round_the_net = contact->skin + margin + look_ahead * sqrt(square);
    size_t count = 0;
    for (size_t i = 0; i < contact->solid_count; i++) {
        const near_solid *solid = &contact->solids[i];
        for (size_t sphere = solid->first_sphere; sphere < solid->end_sphere; sphere++) {
            const fh_point_motion centre = solid->table->locate(solid->object, sphere);
            const double own = solid->spheres.radius + look_ahead * fh_length(centre.velocity);
            if (is_near_bounds(&box, centre.position, round_the_net + own) ||
                is_listed(contact, solid, sphere)) {
                count += pair_sphere(work, solid, sphere, centre, contact->next + count);
            }
        }
    }
    adopt(work, contact->next, count);
}

void fh_net_forget_pairings(const net_work *work) {
    adopt(work, work->contact->next, 0);
}

const void *fh_net_save_pairings(const net_work *work, size_t *length) {
    *length = size_with(work, work->contact->memory->count);
    return work->contact->memory;
}

/* A file from a model with more solids may list more than there is room for. */
fh_status fh_net_restore_pairings(fh_context *context, const char *bytes, size_t length,
                                  size_t *used) {
    const net_work *work = work_of(context);
    const size_t head = size_with(work, 0);
    contact_memory found = {0};
    if (length >= head) {
        memcpy(&found, bytes, sizeof found);
    }
    if (length < head || found.count > (length - head) / sizeof(pairing)) {
        return fh_fail(context, "the states file holds no contacts that fit this net");
    }
    FH_TRY(make_room(context, work, found.count));
    memcpy(work->contact->memory, bytes, head);
    memcpy(work->contact->next, bytes + head, found.count * sizeof(pairing));
    adopt(work, work->contact->next, found.count);
    *used = size_with(work, found.count);
    return FH_OK;
}
