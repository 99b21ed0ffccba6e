/* The model as the scheduler sees it: what is computed, in which order, and what feeds each input.
 * It is for code that works on one object at a time, such as <fhsim/jacobian.h>. */
#ifndef FHSIM_OUTLINE_H
#define FHSIM_OUTLINE_H

#include <fhsim/host.h>

/* A pure computation: an output's or a work's, an input's sum, or an object's derivatives. */
typedef struct fh_task {
    size_t size;
    fh_context *object;
    size_t object_index; /* As for fh_object_at. */
    fh_callback call;    /* Null if there is nothing to compute. */
    fh_context *argument;
    const size_t *needs; /* Earlier tasks. Only inputs and services need another object's. */
    size_t need_count;
    bool is_input;
    bool gives_rates;
} fh_task;

/* As many numbers of an output or a state as the input is wide. */
typedef struct fh_term {
    size_t task;
    const double *values;
} fh_term;

/* Any field that is not a parameter. */
typedef struct fh_port {
    size_t size;
    const fh_field *field;
    void *member;
    double *values; /* Component c of item i is values[c * stride + i]. Null for an absent input. */
    size_t width;
    size_t items;
    size_t stride;
    size_t task;          /* The one that brings it up to date. */
    const fh_term *terms; /* What an input adds up, but for constants. */
    size_t term_count;
} fh_port;

struct fh_outline {
    size_t size;
    const fh_task *const *tasks;
    size_t task_count;
    const fh_port *const *ports; /* In the order of their objects, which is that of fh_object_at. */
    size_t port_count;
};

/* From an integrator's `prepare` until the model changes. Null after a logged failure. */
static inline const fh_outline *fh_outline_of(fh_context *context) {
    return context->host->outline_of(context);
}

#endif
