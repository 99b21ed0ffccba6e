#include "alpha_loops.h"

#include <fhsim/wide.h>

/* A mesh's states fill whole vectors. A body's few take the scalar loops after them. */
static void predict(const alpha_arrays *arrays, const alpha_weights *weights, size_t first,
                    size_t end) {
    const alpha_arrays own = *arrays;
    const alpha_weights by = *weights;
    const size_t pairs = own.system->pair_count;
    const bool has_positions = first < 2 * pairs;
    double *states = own.system->states;
    size_t i = first;
    for (; i + FH_LANES <= end; i += FH_LANES) {
        const fh_wide value = fh_load(own.start + i), rate = fh_load(own.before + i),
                      lag = fh_load(own.lag + i);
        fh_store(states + i, value + (by.velocity_rate * rate + by.velocity_lag * lag));
        if (has_positions) {
            fh_store(states + i - pairs,
                     fh_load(own.start + i - pairs) +
                         (by.step * value + (by.position_rate * rate + by.position_lag * lag)));
        }
    }
    for (; i < end; i++) {
        const double value = own.start[i], rate = own.before[i], lag = own.lag[i];
        states[i] = value + (by.velocity_rate * rate + by.velocity_lag * lag);
        if (has_positions) {
            states[i - pairs] =
                own.start[i - pairs] +
                (by.step * value + (by.position_rate * rate + by.position_lag * lag));
        }
    }
}

static correction_sizes correct(const alpha_arrays *arrays, const alpha_weights *weights,
                                size_t first, size_t end) {
    const alpha_arrays own = *arrays;
    const alpha_weights by = *weights;
    const size_t pairs = own.system->pair_count;
    const bool has_positions = first < 2 * pairs;
    double *states = own.system->states;
    const double *rates = own.system->rates;
    fh_wide changes = fh_splat(0), speeds = fh_splat(0);
    size_t i = first;
    for (; i + FH_LANES <= end; i += FH_LANES) {
        const fh_wide rate = fh_load(rates + i), before = fh_load(own.before + i);
        const fh_wide lag = fh_load(own.lag + i), change = rate - before;
        const fh_wide miss = rate - by.rate_in_guess * before - by.lag_in_guess * lag;
        const fh_wide value = fh_load(states + i) + by.velocity_gain * miss;
        fh_store(own.after + i, rate);
        fh_store(own.change + i, by.change_in_lag * change + by.lag_in_lag * lag);
        fh_store(own.end + i, value);
        fh_store(states + i, value);
        if (has_positions) {
            const fh_wide position = fh_load(states + i - pairs) + by.position_gain * miss;
            fh_store(own.end + i - pairs, position);
            fh_store(states + i - pairs, position);
        }
        changes += fh_abs(change);
        speeds = fh_max(speeds, fh_abs(value));
    }
    correction_sizes sizes = {0, 0};
    if (i > first) {
        sizes = (correction_sizes){fh_total(changes), fh_largest(speeds)};
    }
    for (; i < end; i++) {
        const double change = rates[i] - own.before[i];
        const double miss =
            rates[i] - by.rate_in_guess * own.before[i] - by.lag_in_guess * own.lag[i];
        own.after[i] = rates[i];
        own.change[i] = by.change_in_lag * change + by.lag_in_lag * own.lag[i];
        own.end[i] = states[i] += by.velocity_gain * miss;
        if (has_positions) {
            own.end[i - pairs] = states[i - pairs] += by.position_gain * miss;
        }
        sizes.change += fabs(change);
    }
    return sizes;
}

static void scale(double *to, double factor, const double *from, size_t count) {
    size_t i = 0;
    for (; i + FH_LANES <= count; i += FH_LANES) {
        fh_store(to + i, factor * fh_load(from + i));
    }
    for (; i < count; i++) {
        to[i] = factor * from[i];
    }
}

static force_sizes measure_forces(const double *now, const double *kept, const double *earlier,
                                  double lag_scale, size_t count) {
    fh_wide kinks = fh_splat(0), sizes = fh_splat(0);
    for (size_t i = 0; i < count; i += FH_LANES) {
        const fh_wide force = fh_load(now + i), before = fh_load(kept + i);
        kinks = fh_max(kinks, fh_abs(force - before - lag_scale * (before - fh_load(earlier + i))));
        sizes = fh_max(sizes, fh_abs(force));
    }
    return (force_sizes){fh_largest(kinks), fh_largest(sizes)};
}

/* A parabola through both ends of the step that bends by the change of the rate. */
static inline fh_wide value_at(const alpha_arrays *own, size_t i, double part, double bow) {
    const fh_wide start = fh_load(own->start + i);
    return start + (part * (fh_load(own->end + i) - start) + bow / 2 * fh_load(own->change + i));
}

/* Positions follow Hermite's cubic, by the velocities at both ends. */
static void interpolate(const alpha_arrays *arrays, const fh_share *share, double step,
                        double part) {
    const alpha_arrays own = *arrays;
    const size_t pairs = own.system->pair_count;
    const fh_share range = *share;
    double *states = own.system->states;
    const double bow = step * part * (part - 1);
    for (size_t i = range.first_pair; i < range.end_pair; i += FH_LANES) {
        const fh_wide start = fh_load(own.start + i);
        const fh_wide slopes =
            (part - 1) * fh_load(own.start + pairs + i) + part * fh_load(own.end + pairs + i);
        fh_store(
            states + i,
            start + (part * part * (3 - 2 * part) * (fh_load(own.end + i) - start) + bow * slopes));
        fh_store(states + pairs + i, value_at(&own, pairs + i, part, bow));
    }
    for (size_t i = range.first_other; i < range.end_other; i += FH_LANES) {
        fh_store(states + i, value_at(&own, i, part, bow));
    }
}

const alpha_loops *FH_SIMD_NAME(alpha_loops_for)(void) {
    static const alpha_loops loops = {predict, correct, scale, measure_forces, interpolate};
    return &loops;
}
