/* The formulas of a step. The rates change from f to f + d, and `lag` is what earlier steps' d have
 * left, scaled to this step's length h:
 *
 *     velocity += h (f + velocity_lag lag + velocity_gain d)
 *     position += h velocity + h^2 (f/2 + position_lag lag + position_gain d)
 *     lag = (1 - lag_kept) d + lag_kept lag */
#include "alpha.h"

typedef struct coefficients {
    double velocity_lag, position_lag;
    double velocity_gain, position_gain;
    double lag_kept;
} coefficients;

/* The spectral radius at infinity is 1/2, so each step halves whatever is too fast to follow. */
static const coefficients usual = {-1.0 / 18, -1.0 / 54, 5.0 / 9, 8.0 / 27, 0};

/* The spectral radius at infinity is 0. After a snap that is over within one step, the usual
 * coefficients let a node rebound at up to 2.4 times its speed, and these at no more than its
 * speed. A fish farm has a hundred ropes and thousands of twines, of which some always snap, so
 * that its steps cannot follow them all. The price is errors some three times as large. */
static const coefficients damped = {-1.0 / 4, 0, 3.0 / 4, 1.0 / 2, 1.0 / 2};

/* The part of f that a net's guess is. Netting has next to no mass, so its accelerations are noisy
 * and its matrix is only approximate. With all of f, each error of the matrix would resist the rate
 * of the acceleration, and fine nets would gain energy. With none, it would act as a little more
 * mass, which is stable but an error of order 1. Nets of 20,000 nodes begin to rattle at 3/4. */
static const double NET_GUESS = 0.6;

/* What a much shorter step saw is mostly noise, so the lag is scaled up by no more than this. */
static const double MOST_LAG_SCALE = 2;

/* The guess is `rate_in_guess` times f. */
static alpha_weights implicit_weights(coefficients of, double step, double lag_scale,
                                      double rate_in_guess) {
    const double square = step * step, left_out = 1 - rate_in_guess;
    return (alpha_weights){.step = step,
                           .velocity_rate = (1 - left_out * of.velocity_gain) * step,
                           .position_rate = (0.5 - left_out * of.position_gain) * square,
                           .velocity_lag = of.velocity_lag * lag_scale * step,
                           .position_lag = of.position_lag * lag_scale * square,
                           .velocity_gain = of.velocity_gain * step,
                           .position_gain = of.position_gain * square,
                           .rate_in_guess = rate_in_guess,
                           .change_in_lag = 1 - of.lag_kept,
                           .lag_in_lag = of.lag_kept * lag_scale};
}

/* Objects that offer no solve take Beeman's step, which is of the same order. It takes the lag for
 * d when it predicts, and corrects no position. Its gain is for velocities; other states' is h/2.
 */
static alpha_weights explicit_weights(double step, double lag_scale) {
    return (alpha_weights){.step = step,
                           .velocity_rate = step,
                           .position_rate = step * step / 2,
                           .velocity_lag = lag_scale * step / 2,
                           .position_lag = lag_scale * step * step / 6,
                           .velocity_gain = step / 3,
                           .rate_in_guess = 1,
                           .lag_in_guess = lag_scale,
                           .change_in_lag = 1};
}

void alpha_set_schemes(alpha *self, double step, bool predicts) {
    const double lag_length = self->history.lag_length;
    const double lag_scale =
        step < MOST_LAG_SCALE * lag_length ? step / lag_length : MOST_LAG_SCALE;
    self->weights[EXPLICIT_SCHEME] = explicit_weights(step, lag_scale);
    self->weights[USUAL_SCHEME] = implicit_weights(usual, step, lag_scale, 1);
    if (self->has_nets) {
        self->weights[NETTED_SCHEME] = implicit_weights(damped, step, lag_scale, 1);
        self->weights[NET_SCHEME] = implicit_weights(damped, step, lag_scale, NET_GUESS);
    }
    for (size_t i = USUAL_SCHEME; i < (self->has_nets ? SCHEME_COUNT : NETTED_SCHEME); i++) {
        self->implicit[i] = (fh_implicit_step){
            .size = sizeof(fh_implicit_step),
            .velocity_gain = self->weights[i].velocity_gain,
            .position_gain = self->weights[i].position_gain,
            .rates = self->stepper->system->rates,
            .guesses = i == NET_SCHEME && predicts ? self->net_guesses : self->arrays.before};
    }
}
