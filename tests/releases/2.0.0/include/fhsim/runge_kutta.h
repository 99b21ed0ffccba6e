/* Explicit Runge-Kutta methods from their tableau, with fixed and variable steps, dense output and
 * the stability check. A whole integrator is:
 *
 *     static const fh_tableau midpoint = {
 *         .name = "Midpoint", .order = 2, .stages = 2,
 *         .nodes = {0, 0.5}, .matrix = {{0}, {0.5}}, .weights = {0, 1},
 *         .dense = {{1, -1}, {0, 1}}};
 *     FH_RUNGE_KUTTA_PLUGIN(midpoint, "The explicit midpoint method")
 */
#ifndef FHSIM_RUNGE_KUTTA_H
#define FHSIM_RUNGE_KUTTA_H

#include <fhsim/accuracy.h>

#define FH_MAX_STAGES 16
#define FH_MAX_DENSE_DEGREE 8

typedef struct fh_tableau {
    const char *name;
    int order;
    size_t stages;
    double nodes[FH_MAX_STAGES];                 /* c */
    double matrix[FH_MAX_STAGES][FH_MAX_STAGES]; /* a, below the diagonal */
    double weights[FH_MAX_STAGES];               /* b */
    /* Each stage's weight at a part t of the step, as the coefficients of t, t^2, ... */
    double dense[FH_MAX_STAGES][FH_MAX_DENSE_DEGREE];
    /* b less the weights of an embedded method one order lower. With none, a variable step is
     * checked against two half steps. */
    double errors[FH_MAX_STAGES];
} fh_tableau;

/* The driver's memory. Start from zero. */
typedef struct fh_runge_kutta {
    const fh_tableau *tableau;
    fh_stepper *stepper;
    fh_accuracy *accuracy;
    bool embedded;
    bool ends_on_stage;               /* The last stage is the step's end. */
    double *rates[FH_MAX_STAGES + 1]; /* Of each stage, then of the step's end. */
    double *start;
    double *middle;
    double *errors;
    bool knows_end_rates;
    fh_span span;        /* The last step. */
    fh_step_limit limit; /* The stable step. */
    double wanted;       /* The next variable step. */
    double last_ratio;
    uint64_t next_survey; /* The count of evaluations at which `limit` is renewed. */
    fh_buffer buffer;
} fh_runge_kutta;

FH_SDK fh_stability fh_tableau_stability(const fh_tableau *tableau);

/* For `prepare`, with a stepper and an accuracy that are prepared and outlive the driver. */
FH_SDK fh_status fh_runge_kutta_prepare(fh_context *context, fh_runge_kutta *driver,
                                        const fh_tableau *tableau, fh_stepper *stepper,
                                        fh_accuracy *accuracy);

/* Advances the system's states over `span`, whatever the error. `changed` is as in fh_stride. */
FH_SDK fh_status fh_runge_kutta_advance(fh_context *context, fh_runge_kutta *driver, fh_span span,
                                        bool changed);

/* The two callbacks of <fhsim/provider.h>. */
FH_SDK fh_status fh_runge_kutta_step(fh_context *context, fh_runge_kutta *driver,
                                     fh_stride *stride);
FH_SDK void fh_runge_kutta_interpolate(const fh_runge_kutta *driver, double time);

/* An integrator that is one tableau and no more. */
typedef struct fh_tableau_integrator {
    fh_stepper stepper;
    fh_accuracy accuracy;
    fh_runge_kutta driver;
} fh_tableau_integrator;

FH_SDK fh_status fh_tableau_prepare(fh_context *context, const fh_tableau *tableau);
FH_SDK fh_status fh_tableau_step(fh_context *context, fh_stride *stride);
FH_SDK fh_status fh_tableau_interpolate(fh_context *context, double time);

#define FH_RUNGE_KUTTA_PLUGIN(tableau, help_line)                                                  \
    static fh_status fh_prepare_this(fh_context *context) {                                        \
        return fh_tableau_prepare(context, &(tableau));                                            \
    }                                                                                              \
    static const fh_field fh_these_fields[] = {FH_STEP_CONTROL(fh_tableau_integrator, stepper)};   \
    static const fh_extension fh_these_extensions[] = {FH_STEPPER_EXTENSION};                      \
    static const fh_type fh_this_type = {                                                          \
        FH_TYPE(FH_INTEGRATOR, fh_tableau_integrator, fh_these_fields),                            \
        FH_EXTENSIONS(fh_these_extensions),                                                        \
        .help = (help_line),                                                                       \
        .prepare = fh_prepare_this,                                                                \
        .step = fh_tableau_step,                                                                   \
        .interpolate = fh_tableau_interpolate};                                                    \
    FH_PLUGIN(&fh_this_type)

#endif
