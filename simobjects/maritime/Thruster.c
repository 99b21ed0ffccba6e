/* One thruster, or all of a vessel's, with lag and limits. */
#include "common/thrusters.h"

#include <fhsim/ext/modes.h>
#include <fhsim/ext/visuals.h>
#include <fhsim/mechanics/algebra.h>
#include <fhsim/plugin.h>

#include <stdio.h>

typedef struct bank {
    thrusters all;
    fh_matrix time_constants, top_rates;
    const double *command, *pose;
    double *force, *thrust, *arrows;
    fh_state speed;
} bank;

static fh_status create(fh_context *context) {
    bank *self = context->self;
    FH_TRY(create_thrusters(context, &self->all));
    FH_TRY(check_one_each(context, &self->all, "TimeConstant", &self->time_constants));
    if (self->top_rates.rows) {
        FH_TRY(check_one_each(context, &self->all, "MaxRate", &self->top_rates));
    }
    FH_TRY(fh_resize(context, &self->command, self->all.count, 1));
    FH_TRY(fh_resize(context, &self->thrust, self->all.count, 1));
    FH_TRY(fh_resize(context, &self->arrows, 2 * self->all.count, 1));
    return fh_resize(context, &self->speed, self->all.count, 1);
}

static fh_status push(fh_context *context) {
    const bank *self = context->self;
    fh_vec3 load = {0};
    for (size_t i = 0; i < self->all.count; i++) {
        const double speed = self->speed.value[i];
        self->thrust[i] = self->all.each[i].coefficient * speed * fabs(speed);
        const fh_vec3 own = fh_scaled(self->thrust[i], self->all.each[i].unit_load);
        self->arrows[2 * i] = own.x;
        self->arrows[2 * i + 1] = own.y;
        load = fh_plus(load, own);
    }
    fh_vec3_to(self->force, load);
    return FH_OK;
}

static fh_status derivatives(fh_context *context) {
    const bank *self = context->self;
    for (size_t i = 0; i < self->all.count; i++) {
        const double wanted = fh_clamp_size(self->command[i], self->all.each[i].top_speed);
        self->speed.rate[i] =
            fh_clamp_size((wanted - self->speed.value[i]) / item_of(&self->time_constants, i),
                          self->top_rates.rows ? item_of(&self->top_rates, i) : INFINITY);
    }
    return FH_OK;
}

static size_t fastest(fh_context *context, fh_mode modes[FH_MAX_MODES]) {
    const bank *self = context->self;
    modes[0] = (fh_mode){0};
    for (size_t i = 0; i < self->all.count; i++) {
        modes[0].damping = fmax(modes[0].damping, 1 / item_of(&self->time_constants, i));
    }
    return 1;
}

/* An arrow for each, above the deck. */
static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const bank *self = context->self;
    double reach = 1, total = 0;
    for (size_t i = 0; i < self->all.count; i++) {
        const thruster *each = &self->all.each[i];
        reach = fmax(reach, fabs(self->all.positions.values[2 * i]));
        total += each->coefficient * each->top_speed * each->top_speed;
    }
    for (size_t i = 0; self->pose && i < self->all.count; i++) {
        const double *place = self->all.positions.values + 2 * i;
        char items[80];
        snprintf(items, sizeof items, "Arrows[%zu], Arrows[%zu], 0", 2 * i, 2 * i + 1);
        FH_TRY(fh_add_shape(canvas, FH_SHAPE(FH_ARROW, .position = {.items = "Pose[0], Pose[1], 0"},
                                             .attitude = {.items = "Pose[2]"},
                                             .points = FH_NUMBERS(place[0], place[1], -reach / 5),
                                             .values = {.items = items},
                                             .extent = FH_NUMBERS(20 * reach / total))));
    }
    return FH_OK;
}

static const fh_field fields[] = {
    THRUSTER_FIELDS(bank, all),
    FH_MATRIX(bank, time_constants, "TimeConstant", "s",
              "The time constant with which each thruster's speed n follows Command",
              .default_value = "1", .range = "> 0", .width_from = "1, or one each"),
    FH_MATRIX(bank, top_rates, "MaxRate", "1/s",
              "The greatest rate of change of each thruster's speed n; no limit if absent",
              .range = "> 0", .width_from = "1, or one each", .flags = FH_OPTIONAL),
    FH_INPUT(bank, command, "Command", "", "The commanded speed n of each thruster",
             .width_from = "rows of Position"),
    FH_INPUT(bank, pose, "Pose", "m, m, rad",
             "The vessel's position and heading, with which the 3D view draws the thrusts",
             .width = 3, .flags = FH_OPTIONAL),
    FH_OUTPUT(bank, force, "Force", "N, N, N m",
              "The total load of all the thrusters in surge, sway and yaw", .width = 3,
              .compute = push, .reads = ""),
    FH_OUTPUT(bank, thrust, "Thrust", "N", "The thrust of each thruster",
              .width_from = "rows of Position", .compute = push, .reads = ""),
    FH_OUTPUT(bank, arrows, "Arrows", "N", "Each thrust, forward and to starboard",
              .width_from = "twice the rows of Position", .flags = FH_HIDDEN, .compute = push,
              .reads = ""),
    FH_STATE(bank, speed, "Speed", "", "The speed n of each thruster",
             .width_from = "rows of Position", .flags = FH_ALSO_OUTPUT),
};

static const fh_extension extensions[] = {FH_MODES_EXTENSION(fastest),
                                          FH_VISUALS_EXTENSION(describe)};

static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, bank, fields),
    FH_EXTENSIONS(extensions),
    .help = "One or more thrusters, with lag and limits",
    .create = create,
    .derivatives = derivatives,
    .derivatives_reads = "Command",
};
FH_PLUGIN(&type)
