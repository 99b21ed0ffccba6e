/* What the sources of a net's contact with solids share; see <fhsim/mechanics/touch.h>. */
#ifndef SDK_NET_CONTACT_H
#define SDK_NET_CONTACT_H

#include "../offers.h"
#include "parts.h"

/* A sphere and a sheet that it may reach before the next tick. */
typedef struct pairing {
    uint64_t solid; /* The hash of its name, which holds when objects come and go. */
    uint32_t sphere, sheet;
    double spot[2]; /* The column and the row under it, with their fractions. */
    double side;    /* 1 or -1 along the sheet's normal; 0 while it may go round an edge. */
    double reach;   /* The gap at which the push begins. */
    /* The sphere is projected onto the sheet along an axis that turns from the first of these to
     * the second in a tick. With zeros it is projected along the normal. */
    fh_vec3 axes[2];
} pairing;

/* What changes at ticks only, and goes into a states file. */
typedef struct contact_memory {
    double time;
    uint64_t count;
    /* Then come an fh_point_motion for each holder, and the pairings in the order of the solids. */
} contact_memory;

typedef struct near_solid {
    fh_context *object;
    const fh_solid *table;
    uint64_t hash;
    fh_spheres spheres;
    size_t first_sphere, end_sphere; /* The others are held at the net, and do not touch it. */
    bool is_fast[2];                 /* A line's ends. */
    size_t first_pairing, end_pairing;
    /* A body's first sphere before the search for equilibrium: the nearest slot, and the way from
     * there. */
    bool has_start;
    size_t start_slot;
    fh_vec3 start_offset;
} near_solid;

/* The slots that bear a push. */
typedef struct bearers {
    uint32_t slots[4]; /* The corners of a cell, */
    double weights[4]; /* and their shares. */
    /* At the tip of a closed sheet: the slots that divide the last two shares evenly; or null. */
    const uint32_t *ring;
    size_t ring_size;
} bearers;

typedef struct push {
    fh_touch touch;
    bearers to;
} push;

typedef struct net_contact {
    fh_offer *offers;
    near_solid *solids;
    size_t solid_count, solid_room;
    contact_memory *memory;
    fh_point_motion *holders; /* These two lie in the memory. */
    pairing *pairings;
    pairing *next; /* The list that is being made. */
    size_t room;   /* Of each list. */
    push *pushes;  /* As the last evaluation left them, with the same room. */
    size_t push_count;
    double skin; /* The thickness of the soft layer on each side of the netting. */
    double mass; /* Of a mean point. */
} net_contact;

/* Where a sphere's centre is over a sheet. */
typedef struct meeting {
    double spot[2];
    bearers to;
    double height; /* Along the sheet's normal. */
    double gap;    /* The distance, which is below zero if it has sunk through from its side. */
    fh_vec3 normal;
    fh_vec3 direction; /* In which the gap grows. */
    fh_vec3 velocity;  /* Of the netting. */
    bool is_beyond;    /* It is past an edge. */
} meeting;

/* surface.c. It walks from the pairing's spot, and reads only states and the contact's memory. */
meeting fh_net_meet(const net_work *work, double time, const pairing *from, fh_vec3 centre);

/* A box with its sides north, east and down. */
typedef struct bounds {
    fh_vec3 least, most;
} bounds;

/* These three of the same file come after fh_net_gather. The second sets the spot to the nearest
 * point of the pairing's sheet, and the third puts the holders' motion in the memory. */
bounds fh_net_bounds(const net_work *work);
void fh_net_start_near(const net_work *work, fh_vec3 centre, pairing *own);
void fh_net_note_holders(const net_work *work, double time);

static inline bool is_near_bounds(const bounds *box, fh_vec3 place, double margin) {
    return place.x > box->least.x - margin && place.x < box->most.x + margin &&
           place.y > box->least.y - margin && place.y < box->most.y + margin &&
           place.z > box->least.z - margin && place.z < box->most.z + margin;
}

#endif
