/* What the rigid body's sources share. */
#ifndef SDK_BODY_PARTS_H
#define SDK_BODY_PARTS_H

#include "group.h"

#include <fhsim/mechanics/body.h>
#include <fhsim/mechanics/rider.h>

/* How a body's states stand for its motion. Accelerations are in its own axes, and those functions
 * that have one come after an evaluation. */
typedef struct body_states {
    fh_motion (*motion)(const fh_body *self);
    fh_quat (*attitude)(const fh_body *self);
    void (*accelerate)(const fh_body *self, fh_vec6 acceleration); /* Writes the rates. */
    fh_vec6 (*beyond_guess)(const fh_body *self, const fh_implicit_step *step);
    void (*change_guess)(const fh_body *self, const fh_implicit_step *step, fh_vec6 by);
    fh_callback initialize;
    size_t (*list_roles)(const fh_body *self, fh_state_role *roles); /* The position's first. */
    fh_mode own_mode; /* Of whatever keeps the states consistent. */
} body_states;

typedef struct rider {
    fh_context *object;
    fh_vec3 arm;
} rider;

typedef struct load_entry {
    fh_body_load table;
    void *self;
    fh_load_needs needs;
    fh_surroundings around; /* Its part of the body's water and extras. */
    double *extras;
    struct load_entry *next;
} load_entry;

/* The spheres by which it touches netting: a grid along its axes, about its centre of mass. */
typedef struct body_filling {
    size_t counts[3];
    double spreads[3]; /* To the outermost centres. */
    double radius;
} body_filling;

enum { MOST_MEMORIES = 4 };

typedef struct fh_body_work {
    const body_states *states;
    bool is_level; /* It does not heave, roll or pitch. */
    rider *riders;
    size_t rider_count, rider_room;

    load_entry *loads;
    fh_contact *contact;
    body_filling filling;
    fh_barriers barriers;
    const fh_sea *sea;
    fh_track track;
    fh_sea_query water; /* At all the loads' points. */
    double *places[3];
    double *extras;
    size_t extra_count;
    double size; /* Twice its largest radius of gyration. */

    fh_state_role memories[MOST_MEMORIES];
    size_t memory_count;
    bool has_review;

    const fh_group *group; /* Null if it is in none. */
    double *share;         /* An output, and the sum of the group's. */
    const double *shared;
    double *group_equation;

    /* As the last evaluation left them. */
    fh_motion motion;
    fh_dynamics dynamics;

    /* The equation of the implicit step in hand, without the seabed. */
    fh_mat6 matrix;
    fh_vec6 load;
    fh_vec6 beyond; /* The evaluation's acceleration, less the guess. */
} body_work;

static inline fh_quat fh_attitude_by_angles(fh_vec3 angles) {
    const fh_quat roll = {cos(angles.x / 2), {sin(angles.x / 2), 0, 0}};
    const fh_quat pitch = {cos(angles.y / 2), {0, sin(angles.y / 2), 0}};
    const fh_quat yaw = {cos(angles.z / 2), {0, 0, sin(angles.z / 2)}};
    return fh_quat_product(yaw, fh_quat_product(pitch, roll));
}

/* body.c */
fh_status fh_body_create_with(fh_context *context, const body_states *states, const char *reads);

/* free_states.c */
FH_SDK const body_states fh_free_states;

/* riders.c */
fh_status fh_find_riders(fh_context *context);
const double *fh_body_joint(const fh_body *self, size_t index); /* Null past the last. */
fh_vec3 fh_body_joint_arm(const fh_body *self, size_t index);

/* dynamics.c */
void fh_hold_level(fh_mat6 *matrix, double diagonal);
void fh_hold_equation_level(fh_mat6 *matrix, fh_vec6 *load);
fh_status fh_body_sum_loads(fh_context *context);
fh_status fh_body_move(fh_context *context);
fh_status fh_body_place(fh_context *context);
fh_status fh_body_orient(fh_context *context);
void fh_body_locate(fh_context *context, double ahead, double *const position[3]);
fh_status fh_body_find_extras(fh_context *context, double ahead, double *extras);

/* solving.c. It is zero in the directions that a level body does not move in. */
fh_mat6 fh_invert_body_mass(const body_work *work, fh_mat6 mass);

/* solid.c. The sums are in the body's axes. */
void fh_fill_with_spheres(const fh_body *self);
void fh_add_touch_loads(const fh_body *self, const fh_motion *body, fh_dynamics *to);
void fh_add_touch_resistance(const fh_body *self, const fh_motion *body, fh_mat6 *damping,
                             fh_mat6 *stiffness);

/* group.c */
fh_status fh_declare_group_ports(fh_context *context, body_work *work);
const char *fh_body_group(fh_context *context, size_t *index, size_t *count);
fh_status fh_check_group(fh_context *context, const fh_group *group);
void fh_tell_group(const body_work *work);
fh_vec6 fh_solve_group(const body_work *work);
void fh_condense_group(const body_work *work, fh_condensate *into);

#endif
