#include "../common/alpha.h"

typedef struct integrator {
    fh_stepper stepper;
    fh_accuracy accuracy;
    alpha alpha;
} integrator;

static fh_status prepare(fh_context *context) {
    integrator *self = context->self;
    FH_TRY(fh_stepper_prepare(context, &self->stepper));
    FH_TRY(fh_accuracy_prepare(context, &self->stepper, &self->accuracy));
    return prepare_alpha(context, &self->alpha, &self->stepper, &self->accuracy);
}

static fh_status step(fh_context *context, fh_stride *stride) {
    return alpha_step(context, &((integrator *)context->self)->alpha, stride);
}

static fh_status interpolate(fh_context *context, double time) {
    return alpha_interpolate(context, &((integrator *)context->self)->alpha, time);
}

static fh_status save(fh_context *context, const void **bytes, size_t *length) {
    integrator *self = context->self;
    return alpha_save(context, &self->alpha, bytes, length);
}

static fh_status restore(fh_context *context, const void *bytes, size_t length) {
    integrator *self = context->self;
    return alpha_restore(context, &self->alpha, bytes, length);
}

static const fh_field fields[] = {FH_STEP_CONTROL(integrator, stepper)};
static const fh_memory memory = {
    .size = sizeof memory, .save = save, .restore = restore, .is_cache = true};
static const fh_extension extensions[] = {FH_STEPPER_EXTENSION, {FH_MEMORY, &memory}};
static const fh_type type = {
    FH_TYPE(FH_INTEGRATOR, integrator, fields),
    FH_EXTENSIONS(extensions),
    .help = "For lines and bodies: the implicit generalized-alpha method, of order 2, with steps "
            "that follow the error in motions and tensions",
    .prepare = prepare,
    .step = step,
    .interpolate = interpolate,
};
FH_PLUGIN(&type)
