#include "forecast.h"

#include <fhsim/mechanics/structure.h>

#include <math.h>
#include <string.h>

/* Sigma points lie the root of this many standard deviations out, which matches the fourth moment
 * of a normal distribution along each axis (Julier and Uhlmann). */
static const double SIGMA_SPREAD = 3;

enum {
    /* Up to here sigma points cost no more runs than the default ensemble. */
    MOST_FOR_AUTO_UNSCENTED = 20,
    /* The memory of sigma points grows with the square of this, and their algebra with its cube. */
    MOST_FOR_UNSCENTED = 1000
};

static fh_context *inside(const forecast *self, size_t copy) {
    return self->model.calls.context_of(self->model.items[copy]);
}

/* A sum of unit quaternions is none. */
static void normalise_rotations(fh_context *model) {
    fh_context *object;
    for (size_t i = 0; (object = fh_object_at(model, i)); i++) {
        fh_state_role roles[FH_MAX_STATE_ROLES];
        const size_t count = fh_state_roles_of(object, roles);
        for (const fh_state_role *role = roles; role < roles + count; role++) {
            if (role->kind != FH_STATE_ROLE_ROTATION) {
                continue;
            }
            const size_t stride = role->state->stride;
            double *parts = role->state->value + role->first_component * stride;
            const double length =
                hypot(hypot(parts[0], parts[stride]), hypot(parts[2 * stride], parts[3 * stride]));
            for (size_t c = 0; c < 4 && length > 0; c++) {
                parts[c * stride] /= length;
            }
        }
    }
}

static double *state_of(const forecast *self, size_t copy, const quantity *of, size_t component) {
    return fh_system_of(inside(self, copy))->states + of->state->offset +
           component * of->state->stride;
}

/* From the point to a copy that is running. */
static fh_status write_point(const forecast *self, size_t copy) {
    const copies *model = &self->model;
    const layout *rows = &self->rows;
    memcpy(fh_system_of(inside(self, copy))->states, self->point,
           rows->continuous_rows * sizeof(double));
    normalise_rotations(inside(self, copy));
    for (const quantity *each = rows->quantities; each < rows->quantities + rows->quantity_count;
         each++) {
        const double *values = self->point + each->first_row;
        for (size_t c = 0; each->kind == DISCRETE_STATE && c < each->width; c++) {
            *state_of(self, copy, each, c) = values[c];
        }
        if (each->kind == UNKNOWN_INPUT) {
            FH_TRY(heed(model, copy, "Unknown",
                        model->calls.set_input(model->items[copy], each->called.path, values,
                                               each->width)));
        }
    }
    return announce_jump(model, copy);
}

/* From a copy to the point. */
static fh_status read_point(const forecast *self, size_t copy) {
    const copies *model = &self->model;
    const layout *rows = &self->rows;
    for (const quantity *each = rows->quantities; each < rows->quantities + rows->quantity_count;
         each++) {
        double *values = self->point + each->first_row;
        const char *path = each->called.path;
        if (each->kind == UNKNOWN_INPUT) {
            FH_TRY(
                heed(model, copy, NULL, model->calls.read_input(model->items[copy], path, values)));
        } else if (each->kind == DERIVED) {
            const double *found = NULL;
            size_t count = 0;
            FH_TRY(heed(model, copy, NULL,
                        model->calls.get(model->items[copy], path, &found, &count)));
            memcpy(values, found, each->width * sizeof *values);
        }
        for (size_t c = 0; each->kind == DISCRETE_STATE && c < each->width; c++) {
            values[c] = *state_of(self, copy, each, c);
        }
    }
    memcpy(self->point, fh_system_of(inside(self, copy))->states,
           rows->continuous_rows * sizeof(double));
    return FH_OK;
}

/* Takes one copy from the point to `time`, and leaves the result in the point. */
typedef fh_status (*passage)(const forecast *self, size_t copy, double time);

/* The model starts as it would with these constants, so its static equilibrium is the one that they
 * give. The other unknown states are then moved from there. */
static fh_status start_copy(const forecast *self, size_t copy, double time) {
    const copies *model = &self->model;
    const layout *rows = &self->rows;
    fh_simulation *run = model->items[copy];
    double *moves = self->point + rows->rows;
    for (size_t row = 0; row < rows->carried_rows; row++) {
        moves[row] = self->point[row] - self->nominal[row];
    }
    FH_TRY(rewind_copy(model, copy, time));
    for (const quantity *each = rows->quantities; each < rows->quantities + rows->quantity_count;
         each++) {
        const double *values = self->point + each->first_row;
        const char *path = each->called.path;
        if (each->kind == UNKNOWN_INPUT) {
            FH_TRY(heed(model, copy, NULL, model->calls.set_input(run, path, values, each->width)));
        } else if (each->kind == CONSTANT_STATE) {
            FH_TRY(heed(model, copy, NULL,
                        model->calls.set_initial_values(run, path, values, each->width, NULL)));
        }
    }
    FH_TRY(heed(model, copy, "Model", model->calls.start(run)));

    /* A constant is set once more, since a states file of the model's overrules initial values. */
    FH_TRY(read_point(self, copy));
    for (const quantity *each = rows->quantities; each < rows->quantities + rows->quantity_count;
         each++) {
        for (size_t c = 0; each->kind != DERIVED && c < each->width; c++) {
            const size_t row = row_of(each, c);
            const bool is_constant = each->kind == UNKNOWN_INPUT || each->kind == CONSTANT_STATE;
            self->point[row] = moves[row] + (is_constant ? self->nominal[row] : self->point[row]);
        }
    }
    FH_TRY(write_point(self, copy));
    return read_point(self, copy);
}

static fh_status run_copy(const forecast *self, size_t copy, double time) {
    const copies *model = &self->model;
    FH_TRY(write_point(self, copy));
    const double *values = self->known;
    for (size_t i = 0; i < self->rows.known_count; values += self->rows.known[i++].width) {
        const known_input *input = &self->rows.known[i];
        FH_TRY(heed(model, copy, "Known",
                    model->calls.set_input(model->items[copy], input->path, values, input->width)));
    }
    FH_TRY(heed(model, copy, NULL, model->calls.advance_to(model->items[copy], time)));
    return read_point(self, copy);
}

static void store_point(forecast *self, size_t column) {
    for (size_t row = 0; row < self->belief.rows; row++) {
        spread_of(&self->belief, row)[column] = self->point[row];
    }
}

/* The columns hold the results of runs. This makes them differences from the result that is in the
 * point, and gives the mean that result plus `weight` times their sum. */
static fh_status measure_from_point(forecast *self, double weight) {
    belief *now = &self->belief;
    const layout *rows = &self->rows;
    for (size_t row = 0; row < now->rows; row++) {
        for (size_t j = 0; j < now->columns; j++) {
            spread_of(now, row)[j] -= self->point[row];
        }
    }
    for (const quantity *each = rows->quantities; each < rows->quantities + rows->quantity_count;
         each++) {
        for (size_t c = 0; each->kind == DERIVED && c < each->width; c++) {
            double *differences = spread_of(now, row_of(each, c));
            if (!isfinite(variance_of(now, row_of(each, c)))) {
                return fh_fail(self->model.owner,
                               "%s[%zu] in its model is not finite, so it cannot be estimated",
                               each->called.path, c);
            }

            /* An angle that is an output may have wrapped in some runs and not in others. */
            const bool is_angle = has_unit(each, c, "rad");
            for (size_t j = 0; is_angle && j < now->columns; j++) {
                differences[j] = remainder(differences[j], 2 * M_PI);
            }
        }
    }
    for (size_t row = 0; row < now->rows; row++) {
        double sum = 0;
        for (size_t j = 0; j < now->columns; j++) {
            sum += spread_of(now, row)[j];
        }
        now->mean[row] = self->point[row] + weight * sum;
    }
    return FH_OK;
}

/* The unscented transform, with the covariance taken about the central point, as in Julier, Uhlmann
 * and Durrant-Whyte (2000): no weight is then negative, however many states there are. Every point
 * starts with the central one's discrete states and memory, and that one runs last. */
static fh_status pass_sigma_points(forecast *self, passage pass, double time) {
    const copies *model = &self->model;
    belief *now = &self->belief;
    const size_t carried = self->rows.carried_rows;
    const char *saved = NULL;
    size_t length = 0;
    if (pass == run_copy) {
        FH_TRY(heed(model, 0, "Method",
                    model->calls.save_states_text(model->items[0], &saved, &length)));
    }
    now->columns = 2 * take_root(now, carried, self->work);
    for (size_t j = 0; j < now->columns; j++) {
        const double *axis = self->work + j / 2 * carried;
        const double reach = j % 2 ? -sqrt(SIGMA_SPREAD) : sqrt(SIGMA_SPREAD);
        for (size_t row = 0; row < carried; row++) {
            self->point[row] = now->mean[row] + reach * axis[row];
        }
        FH_TRY(pass(self, 0, time));
        store_point(self, j);
        if (saved) {
            FH_TRY(heed(model, 0, NULL,
                        model->calls.restore_states_text(model->items[0], saved, length)));
        }
    }
    memcpy(self->point, now->mean, carried * sizeof(double));
    FH_TRY(pass(self, 0, time));

    const double weight = 1 / (2 * SIGMA_SPREAD);
    FH_TRY(measure_from_point(self, weight));
    for (size_t row = 0; row < now->rows; row++) {
        for (size_t j = 0; j < now->columns; j++) {
            spread_of(now, row)[j] *= sqrt(weight);
        }
    }
    return FH_OK;
}

/* Column j is member j's distance from the mean, over the root of one less than their number. */
static fh_status pass_members(forecast *self, passage pass, double time) {
    belief *now = &self->belief;
    const double reach = sqrt((double)now->columns - 1);
    for (size_t j = 0; j < now->columns; j++) {
        for (size_t row = 0; row < self->rows.carried_rows; row++) {
            self->point[row] = now->mean[row] + reach * spread_of(now, row)[j];
        }
        FH_TRY(pass(self, j, time));
        store_point(self, j);
    }
    FH_TRY(measure_from_point(self, 1 / (double)now->columns));
    for (size_t row = 0; row < now->rows; row++) {
        const double shift = now->mean[row] - self->point[row];
        for (size_t j = 0; j < now->columns; j++) {
            spread_of(now, row)[j] = (spread_of(now, row)[j] - shift) / reach;
        }
    }
    return FH_OK;
}

static fh_status carry(forecast *self, const causes *added, double scale, passage pass,
                       double time) {
    if (self->method == UNSCENTED) {
        append_causes(&self->belief, added, scale);
        return pass_sigma_points(self, pass, time);
    }
    scatter_causes(&self->belief, added, scale, &self->random, self->work);
    return pass_members(self, pass, time);
}

void clear_forecast(forecast *self) {
    belief *now = &self->belief;
    self->random = self->seed;
    now->columns = self->method == ENSEMBLE ? self->members : 0;
    memcpy(now->mean, self->nominal, now->rows * sizeof(double));
    memset(now->spread, 0, now->rows * now->capacity * sizeof(double));
}

fh_status begin_forecast(forecast *self, double time) {
    clear_forecast(self);
    return carry(self, &self->rows.initial, 1, start_copy, time);
}

/* The noise enters before the run and not after it. A stiff model has then settled by the time that
 * it is measured, and one pass serves both states and outputs. */
fh_status advance_forecast(forecast *self, double from, double to) {
    return carry(self, &self->rows.noise, sqrt(to - from), run_copy, to);
}

static fh_status choose_method(fh_context *context, forecast *self) {
    const size_t dimension = self->rows.dimension;
    if (self->method == BY_SIZE) {
        const bool wants_ensemble =
            fh_find_attribute(context, "Members") || !isnan(first_member_number(&self->model));
        self->method = wants_ensemble || dimension > MOST_FOR_AUTO_UNSCENTED ? ENSEMBLE : UNSCENTED;
    }
    if (self->method == ENSEMBLE) {
        fh_info(context, "estimating %zu numbers by an ensemble of %zu", dimension, self->members);
        const size_t causes_count = self->rows.noise.count > self->rows.initial.count
                                        ? self->rows.noise.count
                                        : self->rows.initial.count;
        if (self->members < 2 * (causes_count + 1)) {
            fh_warn_at(context, "Members",
                       "[few-members] %zu members cannot span %zu unknown numbers, so the standard "
                       "deviations will be too small; give at least %zu",
                       self->members, causes_count, 2 * (causes_count + 1));
        }
        return load_more_copies(&self->model, self->members);
    }
    if (dimension > MOST_FOR_UNSCENTED) {
        return fh_fail_at(context, "Method",
                          "its model has %zu numbers to estimate, and the limit for Unscented is "
                          "%d; use Ensemble",
                          dimension, MOST_FOR_UNSCENTED);
    }
    fh_info(context, "estimating %zu numbers by sigma points", dimension);
    return FH_OK;
}

fh_status create_forecast(fh_context *context, forecast *self) {
    const layout *rows = &self->rows;
    FH_TRY(load_first_copy(context, &self->model, self->members));
    FH_TRY(lay_out(context, &self->model, &self->rows));
    FH_TRY(choose_method(context, self));

    const bool is_ensemble = self->method == ENSEMBLE;
    const size_t capacity =
        is_ensemble ? self->members : 2 * rows->dimension + rows->initial.count + rows->noise.count;
    const size_t work = is_ensemble ? capacity * capacity : rows->dimension * rows->carried_rows;
    self->belief = (belief){.rows = rows->rows,
                            .capacity = capacity,
                            .mean = fh_allocate(context, rows->rows, sizeof(double)),
                            .spread = fh_allocate(context, rows->rows * capacity, sizeof(double)),
                            .scratch = fh_allocate(context, capacity, sizeof(double))};
    self->known = fh_allocate(context, rows->known_width + 1, sizeof(double));
    self->nominal = fh_allocate(context, rows->rows, sizeof(double));
    self->point = fh_allocate(context, 2 * rows->rows, sizeof(double));
    self->work = fh_allocate(context, work, sizeof(double));
    if (!self->belief.mean || !self->belief.spread || !self->belief.scratch || !self->known ||
        !self->nominal || !self->point || !self->work) {
        return FH_FAIL;
    }
    FH_TRY(heed(&self->model, 0, "Model", self->model.calls.prepare(self->model.items[0])));
    FH_TRY(read_point(self, 0));
    memcpy(self->nominal, self->point, rows->rows * sizeof(double));
    clear_forecast(self);
    return FH_OK;
}
