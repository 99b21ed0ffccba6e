/* Contact between netting and what cannot pass through it; see docs/models/net-contact.md.
 *
 * A solid offers itself as spheres. A barrier, such as a net, finds the solids of the model, and
 * bears the forces of those that press on it. A solid asks the barriers for the same forces, and
 * bears their opposite. Both follow from the states alone, so neither waits for the other, and any
 * thread may ask. The strand and the rigid body do all this by themselves. */
#ifndef FHSIM_MECHANICS_TOUCH_H
#define FHSIM_MECHANICS_TOUCH_H

#include <fhsim/ext/condensed.h>
#include <fhsim/mechanics/algebra.h>

#define FH_SOLID "fh.solid/1"
#define FH_BARRIER "fh.barrier/1"

typedef struct fh_spheres {
    size_t count;
    double radius, mass; /* Of each. The mass sets how stiff the contact is. */
    double spacing;      /* Along a line, in whose order they are; 0 for a body. */
} fh_spheres;

typedef struct fh_point_motion {
    fh_vec3 position, velocity;
} fh_point_motion;

typedef struct fh_solid {
    size_t size;
    fh_spheres (*spheres)(fh_context *context); /* The same from the end of `create` on. */
    /* It reads the object's states, and neither its inputs nor what an evaluation has left. */
    fh_point_motion (*locate)(fh_context *context, size_t sphere);

    /* The rest is a line's, for a barrier's review of how the run starts; null for a body. The
     * first gives the position of end 0 or 1. The second puts all spheres at these positions, but
     * gives false and changes nothing if the user has placed one elsewhere. */
    fh_vec3 (*end)(fh_context *context, size_t end);
    bool (*lay)(fh_context *context, const fh_vec3 *positions);
} fh_solid;

/* A push on a sphere, through its centre and in the world's axes. */
typedef struct fh_touch {
    size_t size;
    size_t sphere;
    fh_vec3 direction;
    double force;
    double stiffness, damping; /* Its derivatives against a move and a speed in that direction. */
} fh_touch;

static inline fh_vec3 fh_touch_force(const fh_touch *of) {
    return fh_scaled(of->force, of->direction);
}

/* What it adds to the matrix of an implicit step. */
static inline fh_mat3 fh_touch_matrix(const fh_touch *of, const fh_implicit_step *step) {
    const double gain = step->position_gain * of->stiffness + step->velocity_gain * of->damping;
    return fh_outer(fh_scaled(gain, of->direction), of->direction);
}

typedef void fh_touch_visitor(void *user, const fh_touch *touch);

typedef struct fh_barrier {
    size_t size;
    /* Pure. Calls `visit` for each push that it gives that solid in the evaluation in hand. */
    void (*touch)(fh_context *context, const fh_context *solid, fh_touch_visitor *visit,
                  void *user);
} fh_barrier;

/* What a solid keeps. Start from zero. */
typedef struct fh_barriers {
    const fh_context *solid;
    struct fh_offer *each;
    size_t count, room;
    fh_touch *touches; /* As the last evaluation left them. */
    size_t touch_count, touch_room;
} fh_barriers;

/* For `prepare`. An object that does not offer FH_SOLID finds none. */
FH_SDK fh_status fh_find_barriers(fh_context *context, fh_barriers *found);

/* For an evaluation: visits the pushes of all barriers, in the order of their names. */
FH_SDK void fh_touch_barriers(fh_barriers *all, fh_touch_visitor *visit, void *user);

/* For an implicit step: visits them again, up to four for each sphere. It must not ask anew, since
 * the integrator may by then have moved a barrier's states on. */
FH_SDK void fh_recall_touches(const fh_barriers *all, fh_touch_visitor *visit, void *user);

#endif
