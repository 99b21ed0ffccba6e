/* The modes' shapes, as a results file in which one mode after the other swings twice. */
#include "modes.h"

#include <fhsim/numbers.h>

enum { SECONDS_OF_A_MODE = 10, SWINGS = 2, ROWS_OF_A_MODE = 40 };

/* A shape is scaled so that nothing moves or turns further than this: a part of the model's
 * extent, and radians. Both are plain to see, and small enough to look linear. */
static const double most_move = 0.025, most_turn = 0.2;

/* The diagonal of the box round all bodies and nodes, and at least the largest body's size. */
static double extent_of(const study *of) {
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    double size = 0;
    const size_t pairs = of->system->pair_count;
    for (size_t i = 0; i < of->order; i++) {
        const state_note *note = &of->states[i];
        const size_t axis = note->component - note->role.first_component;
        if ((note->role.kind == FH_STATE_ROLE_BODY || note->role.kind == FH_STATE_ROLE_NODES) &&
            axis < 3 && (i < pairs || i >= 2 * pairs)) {
            low[axis] = fmin(low[axis], of->system->states[i]);
            high[axis] = fmax(high[axis], of->system->states[i]);
            size = fmax(size, note->role.scale);
        }
    }
    double square = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        square += high[axis] > low[axis] ? pow(high[axis] - low[axis], 2) : 0;
    }
    size = fmax(size, sqrt(square));
    return size > 0 ? size : 1;
}

/* What the shape is multiplied by, so that its largest movement is real and as large as it may be.
 */
static double complex scale_of(const study *of, const double complex *shape, double extent) {
    size_t pivot = 0;
    double largest = 0;
    for (size_t i = 0; i < of->order; i++) {
        const fh_state_role_kind kind = of->states[i].role.kind;
        const bool is_turn = kind == FH_STATE_ROLE_ROTATION || kind == FH_STATE_ROLE_ANGLE;
        double size = movement_of(of, shape, i) / (is_turn ? most_turn : most_move * extent);
        if (!kind && i >= 2 * of->system->pair_count) {
            size = 1e-3 * cabs(shape[i]); /* So a mode with no motion in it has a size too. */
        }
        if (size > largest) {
            largest = size;
            pivot = i;
        }
    }
    return conj(shape[pivot]) / cabs(shape[pivot]) / largest;
}

static fh_status write_row(const study *of, const fh_output_view *view, results_file *file,
                           double time, const double complex *shape, double complex factor) {
    file->end = fh_write_number(file->end, time);
    for (size_t i = 0; i < view->signal_count; i++) {
        const fh_signal *signal = fh_signal_at(of->context, view->indices[i]);
        for (size_t c = 0; c < view->signals[i]->width; c++) {
            const size_t state = signal->offset + c * signal->stride;
            double value = of->start[view->first_columns[i] + c];
            if (signal->kind == FH_SIGNAL_STATE && shape && state < of->order) {
                value += creal(factor * shape[state]);
            }
            results_add_text(file, ";");
            file->end = fh_write_number(file->end, value);
        }
    }
    return results_end_line(file);
}

fh_status write_shapes(const study *of, const fh_output_view *view, results_file *file) {
    const double extent = extent_of(of);
    results_add_header(file, view);
    for (size_t k = 0; k < of->found; k++) {
        const double complex *shape = of->modes[k].shape;
        const double complex scale = scale_of(of, shape, extent);
        for (size_t row = 0; row < ROWS_OF_A_MODE; row++) {
            const double part = (double)row / ROWS_OF_A_MODE, angle = 2 * M_PI * SWINGS * part;
            FH_TRY(write_row(of, view, file, SECONDS_OF_A_MODE * ((double)k + part), shape,
                             scale * (sin(angle) - I * cos(angle))));
        }
    }
    return write_row(of, view, file, SECONDS_OF_A_MODE * (double)of->found, NULL, 0);
}
