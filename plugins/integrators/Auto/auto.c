#include "auto.h"

#include <fhsim/numbers.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void announce(fh_context *context, automatic *self, const char *format, ...) {
    char text[sizeof self->announced] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (strcmp(text, self->announced) != 0) {
        memcpy(self->announced, text, sizeof text);
        fh_info(context, "%s", text);
    }
}

/* Below this tolerance a method of order 2 needs more steps than one of order 5. */
static const double TIGHT_TOLERANCE = 1e-6;

/* The whole rule. */
static fh_status prepare(fh_context *context) {
    automatic *self = context->self;
    const fh_stepper *stepper = &self->stepper;
    FH_TRY(fh_stepper_prepare(context, &self->stepper));
    FH_TRY(fh_accuracy_prepare(context, stepper, &self->accuracy));
    const bool is_tight = !stepper->fixed && stepper->has_tolerances &&
                          !(stepper->control.relative >= TIGHT_TOLERANCE);
    if (alpha_suits(context) && !is_tight) {
        self->method = GENERALIZED_ALPHA;
        announce(context, self, "using " ALPHA_NAME ", as the model has lines, nets or joints");
        return prepare_alpha(context, &self->alpha, &self->stepper, &self->accuracy);
    }
    FH_TRY(fh_runge_kutta_prepare(context, &self->runge_kutta, &dormand_prince, &self->stepper,
                                  &self->accuracy));
    if (stepper->fixed) {
        return choose_fixed(context, self);
    }
    self->method = RUNGE_KUTTA;
    announce(context, self,
             stepper->has_tolerances ? "using RK45 at the given tolerances"
                                     : "using RK45, with the error held to each state's range");
    return prepare_switching(context, &self->switching, &self->runge_kutta);
}

static fh_status step(fh_context *context, fh_stride *stride) {
    automatic *self = context->self;
    if (self->method == GENERALIZED_ALPHA) {
        return alpha_step(context, &self->alpha, stride);
    }
    if (self->stepper.fixed) {
        return fixed_step(context, self, stride);
    }
    return switching_step(context, &self->switching, stride);
}

static fh_status interpolate(fh_context *context, double time) {
    automatic *self = context->self;
    switch (self->method) {
    case RUNGE_KUTTA:
        if (self->stepper.fixed) {
            fh_runge_kutta_interpolate(&self->runge_kutta, time);
        } else {
            switching_interpolate(&self->switching, time);
        }
        break;
    case GENERALIZED_ALPHA:
        return alpha_interpolate(context, &self->alpha, time);
    case SEMI_IMPLICIT:
        semi_implicit_interpolate(&self->semi_implicit, time);
        break;
    }
    return FH_OK;
}

static fh_status save(fh_context *context, const void **bytes, size_t *length) {
    automatic *self = context->self;
    if (self->method != GENERALIZED_ALPHA) {
        *bytes = "";
        *length = 0;
        return FH_OK;
    }
    return alpha_save(context, &self->alpha, bytes, length);
}

static fh_status restore(fh_context *context, const void *bytes, size_t length) {
    automatic *self = context->self;
    if (self->method != GENERALIZED_ALPHA) {
        return FH_OK;
    }
    return alpha_restore(context, &self->alpha, bytes, length);
}

static void destroy(fh_context *context) {
    automatic *self = context->self;
    release_switching(&self->switching);
}

static const fh_field fields[] = {FH_STEP_CONTROL(automatic, stepper)};
static const fh_memory memory = {
    .size = sizeof memory, .save = save, .restore = restore, .is_cache = true};
static const fh_extension extensions[] = {FH_STEPPER_EXTENSION, {FH_MEMORY, &memory}};
static const fh_type type = {
    FH_TYPE(FH_INTEGRATOR, automatic, fields),
    FH_EXTENSIONS(extensions),
    .help = "Chooses the integration method and the step, and controls the error",
    .prepare = prepare,
    .step = step,
    .interpolate = interpolate,
    .destroy = destroy};
FH_PLUGIN(&type)
