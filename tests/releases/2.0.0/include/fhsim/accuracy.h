/* Error control for variable steps: what error a state may have, and what to say when no step is
 * short enough.
 *
 * Given tolerances allow AbsTol + RelTol |y| in a step. With none, errors are measured against the
 * range that each state has covered, so that neither its unit nor its offset matters. */
#ifndef FHSIM_ACCURACY_H
#define FHSIM_ACCURACY_H

#include <fhsim/stability.h>

/* A line or net. Its fastest modes come from its division into nodes and need only stay stable, so
 * its states share one scale. A junction that is as quick as the nodes is a mesh without nodes. */
typedef struct fh_mesh {
    bool has_nodes;
    double widest; /* The largest range of its velocities. */
    double total;  /* The sum of their ranges. */
} fh_mesh;

/* The arrays have an item for each continuous state. */
typedef struct fh_accuracy {
    double *low; /* The range so far. */
    double *high;
    double *memory;  /* Seconds for which an error lingers, by the object's declared damping. */
    size_t *mesh_of; /* An index in `meshes`, or 0 for none. */
    fh_mesh *meshes; /* From 1 up to and including `mesh_count`. */
    size_t mesh_count;
    fh_buffer buffers[3];
} fh_accuracy;

/* For `prepare`, after fh_stepper_prepare. It evaluates the inputs. */
FH_SDK fh_status fh_accuracy_prepare(fh_context *context, const fh_stepper *stepper,
                                     fh_accuracy *accuracy);

/* Widens the ranges to hold the system's states. */
FH_SDK void fh_track_ranges(const fh_stepper *stepper, fh_accuracy *accuracy);

typedef struct fh_error_size {
    double ratio; /* To what is allowed, so 1 or less passes. INFINITY if anything is not finite. */
    size_t worst; /* The index of the state that is furthest out. */
} fh_error_size;

/* Weighs the `errors` of a step from `start` to the system's states. */
FH_SDK fh_error_size fh_weigh_errors(const fh_stepper *stepper, const fh_accuracy *accuracy,
                                     fh_span span, const double *start, const double *errors);

/* For a method that weighs errors itself: one over what a step like `span` may be off by. */
FH_SDK void fh_find_weights(const fh_stepper *stepper, const fh_accuracy *accuracy, fh_span span,
                            const double *states, double *weights);

/* For fh_system_jacobian_update: a change that is small for the smallest state that matters. */
FH_SDK double fh_least_change(const fh_stepper *stepper);

/* The absolute error that is too small to matter in a step. It is larger in one so short that only
 * a jump in the rates can have caused it, which lets the step pass the jump. */
FH_SDK double fh_negligible_error(fh_span span);

typedef struct fh_state_name {
    char text[256];
} fh_state_name;

/* Such as "line.Velocity_7[2]". */
FH_SDK fh_state_name fh_name_state(fh_context *context, size_t index);

/* Logs that the shortest step was too long, and gives FH_FAIL. */
FH_SDK fh_status fh_fail_collapsed(fh_context *context, const fh_stepper *stepper, fh_span span,
                                   fh_error_size error);

/* The first state whose rate in fh_system.rates is not finite, or FH_NONE; and a failure that names
 * it. */
FH_SDK size_t fh_broken_rate(const fh_system *system);
FH_SDK fh_status fh_check_rates(fh_context *context, const fh_stepper *stepper);

/* After a step that did not pass, with the objects' `status`: whether no shorter one can help. That
 * is also so when retries hold the states against a wall, where only steps too short to move them
 * pass. `wanted` is what was given to fh_variable_span. */
FH_SDK bool fh_is_hopeless(fh_stepper *stepper, fh_span span, double wanted, fh_status status);

/* After a rejected step: counts it, and warns, once, if the run has long gone at a pace that will
 * not finish. `worst` may be FH_NONE. */
FH_SDK void fh_watch_pace(fh_context *context, fh_stepper *stepper, fh_span span, size_t worst);

/* After a variable step that passed: notes what limited it, and watches the pace. `wanted` is
 * what was given to fh_variable_span, and `holder` the method's own reason for that. */
FH_SDK void fh_note_step(fh_context *context, fh_stepper *stepper, const fh_stride *stride,
                         double wanted, fh_holder holder);

#endif
