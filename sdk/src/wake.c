#include <fhsim/mechanics/algebra.h>
#include <fhsim/wake.h>

/* The part of the stream that a ray has lost at `along`. */
static double loss_of(const fh_wake *wake, const fh_wake_ray *ray, double along) {
    double kept = 1;
    for (size_t i = 0; i < FH_WAKE_CROSSINGS && ray->lost[i] > 0; i++) {
        const double behind = along - ray->at[i];
        if (behind > 0) {
            /* The inverse of the exponential's series, which falls nearly as fast and is cheap. */
            const double part = behind / wake->recovery;
            const double left = 1 / (1 + part * (1 + part * (0.5 + part * (1.0 / 6))));
            kept *= 1 - ray->lost[i] * left * (behind < wake->onset ? behind / wake->onset : 1);
        }
    }
    return 1 - kept;
}

/* Between the four nearest rays, so that it is continuous. */
static double loss_at(const fh_wake *wake, fh_vec3 place) {
    const fh_vec3 offset = fh_minus(place, fh_vec3_from(wake->origin));
    const double across = fh_dot(offset, fh_vec3_from(wake->axes[1]));
    if (!(across > 0 && across < FH_WAKE_RAYS - 1)) {
        return 0;
    }
    const double down = fh_dot(offset, fh_vec3_from(wake->axes[2]));
    const double along = fh_dot(offset, fh_vec3_from(wake->axes[0]));
    if (!(down > 0 && down < FH_WAKE_RAYS - 1 && along > 0)) {
        return 0;
    }
    const size_t column = (size_t)across, row = (size_t)down;
    const double right = across - (double)column, lower = down - (double)row;
    const fh_wake_ray *above = &wake->rays[row][column], *below = &wake->rays[row + 1][column];
    return (1 - lower) * ((1 - right) * loss_of(wake, above, along) +
                          right * loss_of(wake, above + 1, along)) +
           lower * ((1 - right) * loss_of(wake, below, along) +
                    right * loss_of(wake, below + 1, along));
}

void fh_slow_by_wakes(const fh_wake *const *wakes, size_t count, const fh_sea_query *query) {
    const bool has_choice = query->size > offsetof(fh_sea_query, ignores_wakes);
    if (has_choice && query->ignores_wakes) {
        return;
    }
    const fh_wake *own = has_choice ? query->own_wake : NULL;
    for (size_t i = 0; i < query->count; i++) {
        const fh_vec3 place = {query->position[0][i], query->position[1][i], query->position[2][i]};
        double kept = 1, losses = 0;
        fh_vec3 drifts = {0, 0, 0};
        for (size_t k = 0; k < count; k++) {
            if (wakes[k] == own) {
                continue;
            }
            const double loss = loss_at(wakes[k], place);
            if (loss > 0) {
                kept *= 1 - loss;
                losses += loss;
                drifts = fh_plus(drifts, fh_scaled(loss, fh_vec3_from(wakes[k]->drift)));
            }
        }
        if (losses > 0) {
            double added[3];
            fh_vec3_to(added, fh_scaled((1 - kept) / losses, drifts));
            for (size_t c = 0; c < 3; c++) {
                query->velocity[c][i] = kept * query->velocity[c][i] + added[c];
            }
        }
    }
}
