/* The radiation's memory, and the filter that parts the slow motions from the waves'.
 *
 * Both are sets of poles that the acceleration drives. So their states are zero at rest and at any
 * steady velocity, whatever the position, the heading and the current. */
#include "load.h"

#include <string.h>

/* The default SlowPeriod, in mean wave periods. The filter then passes 6% of a wave's motion. */
static const double SLOW_PERIODS = 6;

/* The states of some poles, `width` for each. */
typedef struct bank {
    const fh_pole *poles;
    size_t order, width, first;
} bank;

static bank radiation_of(const hydro_load *load) {
    return (bank){load->fit.poles, load->fit.order, 6, 0};
}

static bank filter_of(const hydro_load *load) {
    return (bank){load->filter, FILTER_POLES, FILTER_WIDTH, 6 * load->fit.order};
}

fh_status fh_create_memory(fh_context *context, hydro_load *load) {
    const size_t modes = load->data.modes,
                 count = 6 * load->fit.order + FILTER_POLES * FILTER_WIDTH;
    load->added_mass = fh_allocate(context, modes * modes, sizeof(double));
    load->by_state = fh_allocate(context, 6 * load->fit.order * modes + FH_PADDING, sizeof(double));
    load->by_pole = fh_allocate(context, 6 * load->fit.order * modes + FH_PADDING, sizeof(double));
    load->free_changes = fh_allocate(context, count, sizeof(double));
    load->weights = fh_allocate(context, 2 * load->fit.order + FILTER_POLES, sizeof(double));
    load->loads = fh_allocate(context, modes, sizeof(double));
    load->step_loads = fh_allocate(context, modes, sizeof(double));
    load->step_matrix = fh_allocate(context, 6 * modes, sizeof(double));
    if (!load->added_mass || !load->by_state || !load->by_pole || !load->free_changes ||
        !load->weights || !load->loads || !load->step_loads || !load->step_matrix) {
        return FH_FAIL;
    }
    load->of_drives = load->weights + load->fit.order;
    load->group = (fh_group){.count = modes / 6,
                             .index = load->first_mode / 6,
                             .mass = load->added_mass,
                             .loads = load->loads,
                             .step_matrix = load->step_matrix,
                             .step_loads = load->step_loads};
    return fh_body_add_memory(context, "Memory", count, &load->memory);
}

static fh_mat6 own_block(const hydro_load *load, const double *rows, size_t stride) {
    double entries[36];
    for (size_t row = 0; row < 6; row++) {
        memcpy(entries + 6 * row, rows + (load->first_mode + row) * stride, 6 * sizeof(double));
    }
    return fh_mat6_from(entries);
}

/* The slow motion is the motion through (1 + 2s) / (1 + 2s + 2s^2 + s^3), with s over the filter's
 * frequency. That is Butterworth's third order, with the lead that leaves a steady drift no lag. In
 * calm water nothing reads the filter, and it only has to be slow. */
static void place_filter(hydro_load *load) {
    double frequency = has_waves(load) ? fh_mean_frequency(&load->sea->waves) / SLOW_PERIODS
                                       : load->data.frequencies[0];
    frequency = isnan(load->given->slow_period) ? frequency : 2 * M_PI / load->given->slow_period;
    load->filter[0] = (fh_pole){-frequency, 0, 1, 0};
    load->filter[1] = (fh_pole){-frequency / 2, frequency * sqrt(3) / 2, 1, 2};
    load->filter[2] = (fh_pole){-frequency / 2, -frequency * sqrt(3) / 2, 0, 1};
}

fh_mode fh_prepare_memory(hydro_load *load) {
    const size_t modes = load->data.modes;
    const double density = load->sea->water_density;
    for (size_t i = 0; i < modes * modes; i++) {
        load->added_mass[i] = density * load->fit.infinite_added_mass[i];
    }
    load->own_mass = own_block(load, load->added_mass + load->first_mode, modes);
    for (size_t i = 0; i < 6 * load->fit.order * modes; i++) {
        const size_t pole = i / modes / 6, state = i / modes % 6, mode = i % modes;
        const double residue =
            density * load->fit.residues[(pole * modes + load->first_mode + state) * modes + mode];
        load->by_state[i] = -residue;
        load->by_pole[(pole * modes + mode) * 6 + state] = residue;
    }
    place_filter(load);
    fh_mode bound = {pow(load->filter[0].decay, 2), -load->filter[0].decay};
    for (const fh_pole *pole = load->fit.poles; pole < load->fit.poles + load->fit.order; pole++) {
        bound.stiffness =
            fmax(bound.stiffness,
                 pole->swing != 0 ? pole->decay * pole->decay + pole->swing * pole->swing : 0);
        bound.damping = fmax(bound.damping, pole->swing != 0 ? -2 * pole->decay : -pole->decay);
    }
    return bound;
}

/* A body may have been under way for ever, but one that heaves, rolls or pitches has just been
 * struck. */
void fh_initialize_memory(fh_context *context, void *self, const fh_motion *body) {
    const hydro_load *load = self;
    if (fh_is_set(context, &load->memory, 0)) {
        return;
    }
    const fh_vec3 turning = fh_row_times(fh_apply(body->rotation, body->angular_velocity),
                                         fh_rotation_about_z(fh_heading_of(body)));
    const double blow[6] = {0, 0, fh_velocity_at(body, load->pivot).z, turning.x, turning.y, 0};
    for (size_t i = 0; i < 6 * load->fit.order; i++) {
        load->memory.value[i] = load->fit.poles[i / 6].gain * blow[i % 6];
    }
}

/* What the filter takes out of north, east or the heading, `ahead` seconds from now. By partial
 * fractions that is (first - second - sqrt 3 third) over the frequency, and its rate follows from
 * theirs. */
static double fast_part(const hydro_load *load, size_t which, double ahead) {
    const double *states = load->memory.value + filter_of(load).first + which;
    const double first = states[0], second = states[FILTER_WIDTH], third = states[2 * FILTER_WIDTH];
    return (first - second - sqrt(3) * third) / -load->filter[0].decay +
           ahead * (2 * second - first);
}

pose fh_slow_pose(const hydro_load *load, const fh_motion *body, double ahead) {
    const fh_vec3 arm = load->pivot;
    const fh_vec3 place =
        fh_plus(fh_position_at(body, arm), fh_scaled(ahead, fh_velocity_at(body, arm)));
    const double heading =
        fh_heading_of(body) + ahead * fh_dot(body->rotation.z, body->angular_velocity);
    return (pose){{place.x - fast_part(load, 0, ahead), place.y - fast_part(load, 1, ahead), 0},
                  heading - fast_part(load, 2, ahead)};
}

/* The coefficients hold in level axes. In waves those follow the slow heading, since a second-order
 * load already has what the waves' own yaw does to a first-order one. */
void fh_add_radiation(hydro_load *load, const fh_motion *body, fh_dynamics *to) {
    const double heading = fh_heading_of(body) - (has_waves(load) ? fast_part(load, 2, 0) : 0);
    fh_axes *axes = &load->group.axes;
    *axes = (fh_axes){fh_product(fh_rotation_about_z(-heading), body->rotation),
                      fh_files_origin(load, body)};
    load->rotation = body->rotation;
    load->centripetal =
        fh_cross(body->angular_velocity, fh_cross(body->angular_velocity, load->pivot));
    const size_t modes = load->data.modes;
    load->combine(load->loads, modes, load->by_state, modes, load->memory.value,
                  6 * load->fit.order);
    const fh_vec3 inward = fh_apply(axes->rotation, load->centripetal);
    for (size_t mode = 0; mode < modes; mode++) {
        load->loads[mode] -=
            fh_dot(fh_vec3_from(load->added_mass + mode * modes + load->first_mode), inward);
    }
    to->load = fh_vec6_plus(to->load, 1,
                            fh_load_from_axes(axes, fh_vec6_from(load->loads + load->first_mode)));
    fh_add_matrix_from_axes(axes, &load->own_mass, &to->mass);
}

/* Sets a row of six for each mode to the sum of the residues, each times the weight of its pole. */
static fh_mat6 sum_residues(const hydro_load *load, double *rows) {
    const size_t width = 6 * load->data.modes;
    load->combine(rows, width, load->by_pole, width, load->weights, load->fit.order);
    return own_block(load, rows, 6);
}

/* Against quick motions the memory is a spring, whose stiffness is the impulse response at time 0.
 */
void fh_bound_radiation(const hydro_load *load, fh_mat6 *stiffness) {
    for (size_t k = 0; k < load->fit.order; k++) {
        const fh_pole *pole = &load->fit.poles[k];
        load->weights[k] =
            pole->decay * pole->gain + pole->swing * load->fit.poles[pole->partner].gain;
    }
    double rows[6 * FH_MOST_HYDRO_MODES];
    const fh_mat6 own = sum_residues(load, rows);
    fh_add_matrix_from_axes(&(fh_axes){fh_diagonal(1), fh_vec3_from(load->given->origin)}, &own,
                            stiffness);
}

/* What drives the two banks: the files' origin's six accelerations in the level axes, and the
 * pivot's north, east and yaw. */
static void find_drives(const hydro_load *load, fh_vec6 acceleration, double level[6],
                        double slow[FILTER_WIDTH]) {
    fh_vec6_to(level, fh_acceleration_in_axes(&load->group.axes, acceleration));
    const fh_vec6 in_world =
        fh_acceleration_in_axes(&(fh_axes){load->rotation, load->pivot}, acceleration);
    fh_vec3_to(slow, (fh_vec3){in_world.linear.x, in_world.linear.y, in_world.angular.z});
}

static inline void drive_bank(const hydro_load *load, bank of, const double *restrict drives) {
    const double *restrict states = load->memory.value + of.first;
    double *restrict rates = load->memory.rate + of.first;
    for (size_t k = 0; k < of.order; k++) {
        const fh_pole pole = of.poles[k];
#pragma GCC unroll 6
        for (size_t i = 0; i < of.width; i++) {
            rates[k * of.width + i] = pole.decay * states[k * of.width + i] +
                                      pole.swing * states[pole.partner * of.width + i] +
                                      pole.gain * drives[i];
        }
    }
}

void fh_follow_memory(void *self, fh_vec6 acceleration) {
    const hydro_load *load = self;
    double level[6], slow[FILTER_WIDTH];
    acceleration.linear = fh_plus(acceleration.linear, load->centripetal);
    find_drives(load, acceleration, level, slow);
    drive_bank(load, radiation_of(load), level);
    drive_bank(load, filter_of(load), slow);
}

/* In an implicit step with the gain c, a pole's rates change by d, where
 *
 *     (1 - c decay) d - c swing (the partner's d) = rate - guess + gain (the acceleration's change)
 *
 * This solves for d without that change. It leaves in `of_drives` how each pole's rates change with
 * the acceleration. */
static inline void condense_bank(const hydro_load *load, bank of, const fh_implicit_step *step,
                                 double *of_drives) {
    const double *restrict rates = load->memory.rate + of.first;
    const double *restrict guesses = fh_guess_of(step, &load->memory) + of.first;
    double *restrict changes = load->free_changes + of.first;
    for (size_t k = 0; k < of.order; k++) {
        const fh_pole *pole = &of.poles[k];
        const double held = 1 - step->velocity_gain * pole->decay,
                     swung = step->velocity_gain * pole->swing;
        const double inverse = 1 / (held * held + swung * swung), of_own = inverse * held,
                     of_partner = inverse * swung;
        const size_t own = k * of.width, partner = pole->partner * of.width;
#pragma GCC unroll 6
        for (size_t i = 0; i < of.width; i++) {
            changes[own + i] = of_own * (rates[own + i] - guesses[own + i]) +
                               of_partner * (rates[partner + i] - guesses[partner + i]);
        }
        of_drives[k] = of_own * pole->gain + of_partner * of.poles[pole->partner].gain;
    }
}

void fh_condense_memory(void *self, const fh_implicit_step *step, fh_dynamics *to) {
    const hydro_load *load = self;
    const size_t modes = load->data.modes, order = load->fit.order;
    condense_bank(load, radiation_of(load), step, load->of_drives);
    condense_bank(load, filter_of(load), step, load->of_drives + order);
    load->combine(load->step_loads, modes, load->by_state, modes, load->free_changes, 6 * order);
    for (size_t mode = 0; mode < modes; mode++) {
        load->step_loads[mode] *= step->velocity_gain;
    }
    for (size_t k = 0; k < order; k++) {
        load->weights[k] = step->velocity_gain * load->of_drives[k];
    }
    const fh_mat6 own = sum_residues(load, load->step_matrix);
    fh_add_matrix_from_axes(&load->group.axes, &own, &to->mass);
    to->load = fh_vec6_plus(
        to->load, 1,
        fh_load_from_axes(&load->group.axes, fh_vec6_from(load->step_loads + load->first_mode)));
}

static inline void expand_bank(const hydro_load *load, bank of, const fh_implicit_step *step,
                               const double *of_drives, const double *restrict drives) {
    double *restrict rates = load->memory.rate + of.first;
    const double *restrict guesses = fh_guess_of(step, &load->memory) + of.first;
    const double *restrict changes = load->free_changes + of.first;
    for (size_t k = 0; k < of.order; k++) {
        const double of_drive = of_drives[k];
#pragma GCC unroll 6
        for (size_t i = 0; i < of.width; i++) {
            rates[k * of.width + i] =
                guesses[k * of.width + i] + changes[k * of.width + i] + of_drive * drives[i];
        }
    }
}

void fh_expand_memory(void *self, const fh_implicit_step *step, fh_vec6 change) {
    const hydro_load *load = self;
    double level[6], slow[FILTER_WIDTH];
    find_drives(load, change, level, slow);
    expand_bank(load, radiation_of(load), step, load->of_drives, level);
    expand_bank(load, filter_of(load), step, load->of_drives + load->fit.order, slow);
}
