/* For a SimObject that knows how its results depend on their causes, which makes implicit steps
 * and statics cheaper. Results are its outputs and rates, and causes its inputs and continuous
 * states. Each is named by where it lies:
 *
 *     static fh_status blocks(fh_context *context, fh_blocks *to) {
 *         const spring *self = context->self;
 *         fh_add_block(to, fh_vector(self->force, 3), fh_vector(self->position, 3), stiffness);
 *         fh_add_block(to, fh_vector(self->force, 3), fh_vector(self->velocity, 3), NULL);
 *         return FH_OK;
 *     }
 *
 * A result that no block names depends on all states and on the inputs that it reads, and so does
 * every result of an object without this extension. */
#ifndef FHSIM_EXT_JACOBIAN_H
#define FHSIM_EXT_JACOBIAN_H

#include <fhsim/context.h>
#include <fhsim/field.h>

#define FH_JACOBIAN "fh.jacobian/1"

/* The numbers first[0], first[stride], ... With no `first`, as for an absent input, it is empty. */
typedef struct fh_slice {
    const double *first;
    size_t count;
    size_t stride;
} fh_slice;

static inline fh_slice fh_vector(const double *first, size_t count) {
    const fh_slice slice = {first, count, 1};
    return slice;
}

/* One item of a repeated state, and its rates. */
static inline fh_slice fh_item(const fh_state *state, size_t item, size_t width) {
    const fh_slice slice = {state->value + item, width, state->stride};
    return slice;
}

static inline fh_slice fh_item_rates(const fh_state *state, size_t item, size_t width) {
    const fh_slice slice = {state->rate + item, width, state->stride};
    return slice;
}

typedef struct fh_blocks fh_blocks;
struct fh_blocks {
    size_t size;
    void (*add)(fh_blocks *blocks, fh_slice results, fh_slice causes, const double *slopes);
};

/* Says that `results` depend on `causes`. `slopes` holds the partial derivatives, a row for each
 * result; null leaves them to finite differences. Blocks that overlap add up, and an entry that any
 * of them leaves to differences is found so. With no causes, it names results that have none. */
static inline void fh_add_block(fh_blocks *blocks, fh_slice results, fh_slice causes,
                                const double *slopes) {
    blocks->add(blocks, results, causes, slopes);
}

typedef struct fh_jacobian {
    size_t size;
    /* Adds every block that is ever other than zero, and the same ones each time. Pure; it reads
     * inputs and states. If no block has slopes, it is asked only once after each `prepare`. The
     * rates of positions are the kernel's, and need no block. */
    fh_status (*blocks)(fh_context *context, fh_blocks *blocks);
} fh_jacobian;

#endif
