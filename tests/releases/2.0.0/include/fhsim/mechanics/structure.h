/* Declared structure: a SimObject says what its states are, so that no solver has to guess.
 *
 * Equilibrium limits its moves by the scales, places a body that was given no position, and gives a
 * towed model its velocity. Integrators follow a body closely, but a mesh only as a whole. States
 * that are not listed are plain numbers, and are measured against their own size. */
#ifndef FHSIM_MECHANICS_STRUCTURE_H
#define FHSIM_MECHANICS_STRUCTURE_H

#include <fhsim/context.h>
#include <fhsim/field.h>

#define FH_STRUCTURE "fh.structure/1"
#define FH_MAX_STATE_ROLES 8

typedef enum fh_state_role_kind {
    FH_STATE_ROLE_NODES = 1, /* The positions of a mesh, such as a line's or a net's. */
    FH_STATE_ROLE_BODY,      /* The position of a body: north, east and perhaps down. */
    FH_STATE_ROLE_ROTATION,  /* A body's attitude, as a quaternion w, x, y, z. */
    FH_STATE_ROLE_ANGLE,     /* Angles in radians, such as a vessel's heading. */
    FH_STATE_ROLE_SETTLED,   /* States that the object's own fh_relaxation brings to equilibrium. */
    /* The memory of past motion. It is zero in equilibrium, and its errors show in the motion. */
    FH_STATE_ROLE_MEMORY
} fh_state_role_kind;

/* Some components of a state. A position's role is also that of its velocity. */
typedef struct fh_state_role {
    fh_state_role_kind kind;
    const fh_state *state;
    size_t first_component;
    size_t component_count;
    /* How far it can move before its forces are quite different: the spacing of the nodes, or the
     * size of the body, in metres. Zero leaves it to the solver. */
    double scale;
} fh_state_role;

typedef struct fh_structure {
    size_t size;
    /* Gives the number of roles. It is called after `prepare`, and reads parameters only. */
    size_t (*list_roles)(fh_context *context, fh_state_role roles[FH_MAX_STATE_ROLES]);
} fh_structure;

/* clang-format off */
#define FH_STRUCTURE_EXTENSION(list_roles) \
    {FH_STRUCTURE, &(const fh_structure){sizeof(fh_structure), list_roles}}
/* clang-format on */

/* The roles that any object declares; none if it lacks the extension. */
FH_SDK size_t fh_state_roles_of(fh_context *object, fh_state_role roles[FH_MAX_STATE_ROLES]);

/* Whether one of them is of this kind. */
FH_SDK bool fh_has_state_role(fh_context *object, fh_state_role_kind kind);

#endif
