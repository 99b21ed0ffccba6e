/* The objects that offer <fhsim/ext/condensed.h>, and the sparse system of their bodies. */
#ifndef INTERNAL_JOINTS_H
#define INTERNAL_JOINTS_H

#include <fhsim/ext/condensed.h>
#include <fhsim/jacobian.h>
#include <fhsim/stepping.h>

/* Solutions past a kink before the step counts as too long. */
enum { MOST_ROUNDS = 16 };

typedef struct member member;

/* A body's joint, or an element's end. */
typedef struct joint {
    const double *name;
    const member *body;   /* Null for an end that is on none. */
    const double *motion; /* The body's, for this joint. */
} joint;

/* One for each object, and then one for each of the elements' own joints, which is a body of three
 * degrees of freedom with no mass of its own. Only one thread touches it at a time, so it has its
 * own cache lines. */
struct member {
    _Alignas(64) fh_context *object;
    size_t object_index; /* For an own joint, that of its element. */
    fh_condensed table;  /* All zero if it is stepped explicitly. */
    fh_condensate condensate;
    joint *joints;
    size_t joint_count, own_joint_count;
    size_t unknowns;
    double *changes;
    size_t first_row, rows; /* A body's. Those past its unknowns are of the identity. */
    size_t *places; /* In the matrix: of a body's own block, or of one for each pair of ends. */

    /* A body's group. Its places go on with one for each partner's rows. */
    const char *group;
    size_t group_index, group_count;
    const member *
        *partners; /* Null for itself, and for one that is absent or stepped explicitly. */
};

static inline bool is_body(const member *of) {
    return of->table.freedoms > 0;
}

static inline bool is_implicit(const member *of) {
    return of->table.condense != NULL;
}

static inline bool is_element(const member *of) {
    return is_implicit(of) && !is_body(of);
}

static inline size_t end_width(const member *element) {
    return element->table.unknowns_per_end == 6 ? 6 : 3;
}

static inline bool has_end_on(const member *element, const member *body) {
    for (size_t i = 0; i < element->joint_count; i++) {
        if (element->joints[i].body == body) {
            return true;
        }
    }
    return false;
}

static inline size_t place_count(const member *of) {
    return is_body(of) ? 1 + of->group_count : of->joint_count * of->joint_count;
}

typedef struct joints {
    member *members;
    size_t member_count, all_count; /* Without and with those of the own joints. */
    bool has_finishers;
    fh_sparse matrix;
    double *solution;
    bool is_full; /* Otherwise it is laid out for block_lu.h. */
    size_t *scratch;
    fh_buffer buffers[7];
} joints;

/* Start from zero. `is_held` is null, or marks the objects that are to take no part. */
fh_status prepare_joints(fh_context *context, joints *self, const bool *is_held);
fh_status lay_out_joints(fh_context *context, joints *self); /* The last part of that. */

/* From the condensates of the members that are joined, finds their changes. FH_RETRY, with no
 * message, if the system is singular or not finite. */
fh_status solve_joints(joints *self);

/* Hands a member its changes. False if it has revised its condensate, for another round. */
static inline bool expand_member(member *own, const fh_implicit_step *step) {
    return !own->table.expand ||
           own->table.expand(own->object, step, own->changes, &own->condensate);
}

static inline void finish_member(member *own, const fh_implicit_step *step) {
    if (own->table.finish) {
        own->table.finish(own->object, step, own->changes, &own->condensate);
    }
}

#endif
