/* Turns a sea state into linear wave components: draws or reads them, gives each its wave number,
 * and checks that such waves can exist. */
#include "dispersion.h"
#include "wave_list.h"
#include "weather.h"

#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <internal/random_bits.h>

#include <math.h>
#include <stdlib.h>

#define FOR(spectrum) (1U << (spectrum))
#define FOR_FORMULAS (FOR(JONSWAP) | FOR(PIERSON_MOSKOWITZ))
#define FOR_FILES (FOR(FROM_FILE) | FOR(FROM_LIST) | FOR(FROM_RECORD))
#define FOR_SPECTRA (FOR_FORMULAS | FOR(FROM_FILE))

static const char *const spectrum_names[] = {"None", "Regular",    "JONSWAP",  "PM",
                                             "File", "Components", "Elevation"};

static const struct {
    const char *name;
    unsigned used_by;
    bool is_required;
} parameters[] = {
    {"WaveHeight", FOR(REGULAR), true},
    {"WavePeriod", FOR(REGULAR), true},
    {"Hs", FOR_FORMULAS, true},
    {"Tp", FOR_FORMULAS, true},
    {"Gamma", FOR(JONSWAP), false},
    {"WaveFile", FOR_FILES, true},
    {"ShortestWavePeriod", FOR(FROM_RECORD), false},
    {"WaveRecord", FOR(FROM_FILE), false},
    {"WaveSpreading", FOR_SPECTRA, false},
};

static fh_status check_spreading(fh_context *context, const char *name, double spreading) {
    if (spreading > 0 && spreading < 1) {
        return fh_fail_at(context, name,
                          "%s is the n of cos^n, not an angle; give about 2 for a wind sea, 10 for "
                          "swell, or 0 for long crests",
                          name);
    }
    return FH_OK;
}

static fh_status check_swell(fh_context *context, const wave_system *swell) {
    static const char *const names[] = {"SwellTp", "SwellGamma", "SwellDirection",
                                        "SwellSpreading"};
    for (size_t i = 0; i < FH_LENGTH(names); i++) {
        if (fh_find_attribute(context, names[i]) && !fh_find_attribute(context, "SwellHs")) {
            return fh_fail_at(context, names[i], "%s needs SwellHs", names[i]);
        }
    }
    if (swell->significant_height > 0 && isnan(swell->peak_period)) {
        return fh_fail_at(context, "SwellHs", "SwellHs needs SwellTp");
    }
    return check_spreading(context, "SwellSpreading", swell->spreading);
}

fh_status check_wave_parameters(fh_context *context, const sea_state *given) {
    const char *chosen = spectrum_names[given->spectrum];
    fh_status status = FH_OK;
    for (size_t i = 0; i < FH_LENGTH(parameters); i++) {
        const char *name = parameters[i].name;
        const bool is_used = parameters[i].used_by & FOR(given->spectrum);
        const bool is_given = fh_find_attribute(context, name) != NULL;
        if (is_given && !is_used) {
            fh_warn_at(context, name, "[no-effect] %s has no effect with WaveSpectrum=\"%s\"", name,
                       chosen);
        } else if (!is_given && is_used && parameters[i].is_required) {
            status =
                fh_fail_at(context, "WaveSpectrum", "WaveSpectrum=\"%s\" needs %s", chosen, name);
        }
    }
    FH_TRY(check_spreading(context, "WaveSpreading", given->main.spreading));
    FH_TRY(check_swell(context, &given->swell));
    return status;
}

/* The JONSWAP spectrum (Hasselmann and others, 1973) in terms of Hs and Tp: Pierson and Moskowitz's
 * shape times a peak enhancement, whose width is 0.07 below the peak and 0.09 above it. The factor
 * 1 - 0.287 ln(gamma) keeps the variance near Hs^2 / 16 for a gamma from 1 to 7. */
static double jonswap(double frequency, const void *system) {
    const wave_system *given = system;
    const double peak = 2 * M_PI / given->peak_period;
    const double fourth = pow(peak / frequency, 4);
    const double off = (frequency - peak) / ((frequency <= peak ? 0.07 : 0.09) * peak);
    return (1 - 0.287 * log(given->peakedness)) * 5 / 16 * pow(given->significant_height, 2) *
           fourth / frequency * exp(-1.25 * fourth) * pow(given->peakedness, exp(-off * off / 2));
}

/* The random streams of the gusts lie between these. */
enum { MAIN_STREAMS = 0, SWELL_STREAMS = 3 };

static fh_status draw_formula(fh_context *context, const wave_system *system, size_t count,
                              uint64_t seed, uint64_t stream, components *waves) {
    FH_TRY(allocate_components(context, waves, count));
    spectrum table = {0};

    /* Below half the peak frequency there is next to no variance, and above five times it 0.2%. */
    const double peak = 2 * M_PI / system->peak_period;
    const fh_status status = tabulate(context, &table, jonswap, system, peak / 2, 5 * peak);
    if (status == FH_OK) {
        draw_components(waves, &table, mix_bits(seed, stream));
        spread_components(waves, system->direction, system->spreading, mix_bits(seed, stream + 1));
    }
    free(table.row);
    return status;
}

static fh_status draw_measured(fh_context *context, const sea_state *given, uint64_t seed,
                               components *waves) {
    FH_TRY(allocate_components(context, waves, given->count));
    spectrum table = {0};
    fh_status status = read_wave_file(context, given->file, given->record, &table);
    if (status == FH_OK) {
        const uint64_t of_directions = mix_bits(seed, MAIN_STREAMS + 1);
        draw_components(waves, &table, mix_bits(seed, MAIN_STREAMS));
        spread_components(waves, given->main.direction, given->main.spreading, of_directions);
        status = follow_buoy(context, given->file, given->record, &table, of_directions, waves);
    }
    free(table.row);
    return status;
}

static fh_status find_main_waves(fh_context *context, sea_state *given, uint64_t seed,
                                 components *waves) {
    wave_system system = given->main;
    switch (given->spectrum) {
    case REGULAR: {
        wave only = {2 * M_PI / given->period, given->height / 2, 0, system.direction};
        if (given->height > 0) {
            return take_waves(context, &only, 1, waves);
        }
        return FH_OK;
    }
    case JONSWAP:
    case PIERSON_MOSKOWITZ:
        if (system.significant_height == 0) {
            return FH_OK;
        }
        if (given->spectrum == PIERSON_MOSKOWITZ) {
            system.peakedness = 1;
        }
        return draw_formula(context, &system, given->count, seed, MAIN_STREAMS, waves);
    case FROM_FILE:
        return draw_measured(context, given, seed, waves);
    case FROM_LIST:
        return read_wave_list(context, given->file, system.direction, waves);
    case FROM_RECORD:
        return read_wave_record(context, given->file, system.direction, given->shortest_period,
                                waves, given->record_times);
    default:
        return FH_OK;
    }
}

static fh_status find_waves(fh_context *context, sea_state *given, uint64_t seed,
                            components *waves) {
    FH_TRY(find_main_waves(context, given, seed, waves));
    const bool has_swell = given->swell.significant_height > 0;
    if (given->count < 30 &&
        (has_swell || (waves->count > 0 && FOR(given->spectrum) & FOR_SPECTRA))) {
        fh_warn_at(context, "WaveComponents",
                   "[few-wave-components] with only %zu components the same wave groups come again "
                   "and again; leave WaveComponents out",
                   given->count);
    }
    if (!has_swell) {
        return FH_OK;
    }
    wave_system system = given->swell;
    if (isnan(system.direction)) {
        system.direction = given->main.direction;
    }
    components swell = {0};
    FH_TRY(draw_formula(context, &system, given->count, seed, SWELL_STREAMS, &swell));
    return merge_waves(context, waves, &swell);
}

/* The current's part along the wave's direction, which gives its Doppler shift. */
static double current_along(const sea_state *given, const components *waves, size_t i) {
    if (given->on_current == SUPERPOSED) {
        return 0;
    }
    return given->current[0] * waves->north[i] + given->current[1] * waves->east[i];
}

/* Sets each wave's length, and what follows from it. */
static fh_status disperse_waves(fh_context *context, const sea_state *given, double gravity,
                                components *waves) {
    double blocked = 0, least = INFINITY;
    for (size_t i = waves->count; i-- > 0;) {
        const double current = current_along(given, waves, i);
        /* No wave is faster than sqrt(g h), the speed of the longest. */
        if (-current >= sqrt(gravity * waves->depth)) {
            return fh_fail_at(context, "WaveSpectrum",
                              "no wave can travel against a current of %.3g m/s in a depth of %.3g "
                              "m; check the current and Depth",
                              -current, waves->depth);
        }
        const dispersion found = disperse(waves->frequency[i], current, waves->depth, gravity);
        const double kh = found.number * waves->depth;
        least = fmin(least, found.number);
        waves->number[i] = found.number;
        waves->least_number[i] = least;
        waves->intrinsic[i] = found.intrinsic;
        /* Past this kh the wave has died away at the seabed, and needs no image in it. */
        waves->bottom[i] = kh < 25 ? exp(-2 * kh) : 0;
        waves->of_motion[i] = found.intrinsic / -expm1(-2 * kh);
        waves->of_head[i] = 1 / (1 + waves->bottom[i]);
        if (found.is_blocked) {
            blocked += pow(waves->amplitude[i], 2) / 2;
        }
    }

    /* Any opposing current blocks the far tail of a spectrum, which is not worth a warning. */
    if (blocked > 0.05 * variance_of(waves, 0)) {
        fh_warn_at(context, "WaveSpectrum",
                   "[blocked-waves] waves with %.0f%% of the variance are too short to travel "
                   "against the current, and are given the shortest length that can; check the "
                   "period and the directions, which are where waves and current travel towards",
                   100 * blocked / variance_of(waves, 0));
    }
    return FH_OK;
}

/* Miche's breaking limit, height / length = 0.142 tanh kh, on a regular wave or on the significant
 * one. That meets the current along each component, weighted by their variances. */
static fh_status check_breaking(fh_context *context, const sea_state *given, double height,
                                double period, const components *waves, double gravity) {
    double current = 0;
    for (size_t i = 0; i < waves->count; i++) {
        current += pow(waves->amplitude[i], 2) / 2 * current_along(given, waves, i);
    }
    current /= variance_of(waves, 0);
    const double number = disperse(2 * M_PI / period, current, waves->depth, gravity).number;
    const double highest = 0.142 * tanh(number * waves->depth) * 2 * M_PI / number;
    if (height <= highest) {
        return FH_OK;
    }
    const char *attribute = "Hs";
    if (FOR(given->spectrum) & FOR_FILES) {
        attribute = "WaveFile";
    } else if (given->spectrum == REGULAR) {
        attribute = "WaveHeight";
    } else if (given->spectrum == NO_WAVES) {
        attribute = "SwellHs";
    }
    return fh_fail_at(context, attribute,
                      "waves %.3g m high cannot exist with a period of %.3g s in this depth%s: "
                      "they break at %.3g m; check the height, the period and Depth",
                      height, period, current < 0 ? " and against this current" : "", highest);
}

/* The longest of 1, 1.5, 2, 2.5 and 5 times a power of ten that fits, since usual steps divide
 * those. */
static double rounded_down(double period) {
    const double scale = pow(10, 1 - floor(log10(period)));
    const double tens = period * scale * (1 + 1e-9);
    static const double choices[] = {50, 25, 20, 15};
    for (size_t i = 0; i < FH_LENGTH(choices); i++) {
        if (tens >= choices[i]) {
            return choices[i] / scale;
        }
    }
    return 10 / scale;
}

/* A point that drifts with the current meets the waves at their intrinsic frequencies. */
static void choose_sample_period(fh_context *context, const sea_state *given,
                                 const components *waves, fh_sea *sea) {
    double highest = 0, variance = 0, rate_variance = 0;
    for (size_t i = 0; i < waves->count; i++) {
        const double frequency = fmax(waves->frequency[i], waves->intrinsic[i]);
        highest = fmax(highest, frequency);
        variance += pow(waves->amplitude[i], 2);
        rate_variance += pow(waves->amplitude[i] * frequency, 2);
    }
    const double shortest = 2 * M_PI / highest;
    const double mean_period = 2 * M_PI * sqrt(variance / rate_variance);

    /* A track lays a cubic through the sums. Its error goes as the fourth power of the interval,
     * and is under 2% of the shortest wave at 8 sums in a period, and under 0.01% of a typical one
     * at 30. */
    const double sound = rounded_down(fmin(shortest / 8, mean_period / 30));
    sea->sample_period = isnan(given->sample_period) ? sound : given->sample_period;
    if (sea->sample_period > 2 * sound) {
        fh_warn_at(context, "WaveStep",
                   "[long-wave-step] WaveStep is too long for these waves, and loads will be wrong "
                   "by several per cent or more; leave it out to get %g s",
                   sound);
    }
}

fh_status make_waves(fh_context *context, sea_state *given, double depth, uint64_t seed,
                     components *waves, fh_sea *sea) {
    FH_TRY(find_waves(context, given, seed, waves));
    if (waves->count == 0) {
        return FH_OK;
    }
    if (sea->gravity == 0) {
        return fh_fail_at(context, "Gravity", "waves need a Gravity above 0");
    }
    waves->depth = depth;
    waves->weight = sea->water_density * sea->gravity;
    FH_TRY(disperse_waves(context, given, sea->gravity, waves));
    double speed_variance = 0, amplitude_sum = 0, speed_sum = 0;
    for (size_t i = 0; i < waves->count; i++) {
        const double speed =
            waves->amplitude[i] * waves->intrinsic[i] / tanh(waves->number[i] * depth);
        speed_variance += speed * speed / 2;
        amplitude_sum += waves->amplitude[i];
        speed_sum += speed;
    }

    const double deviation = sqrt(variance_of(waves, 0));
    const double mean_period = mean_period_of(waves);
    if (!isnormal(mean_period) || !isnormal(speed_variance)) {
        return fh_fail(context, "its waves are too large or too small to compute with; check that "
                                "the parameters are in SI units");
    }

    /* The significant height is four standard deviations, which a crest hardly ever passes. A few
     * waves can do no more than add up. */
    FH_TRY(check_breaking(context, given, fmin(2 * amplitude_sum, 4 * deviation), mean_period,
                          waves, sea->gravity));
    sea->varies |= FH_HAS_WAVES;
    sea->crest = fmin(amplitude_sum, 4 * deviation);
    sea->wave_speed = fmin(speed_sum, 4 * sqrt(speed_variance));
    sea->waves = (fh_waves){waves->count,  waves->amplitude, waves->frequency,
                            waves->number, waves->direction, waves->phase};
    choose_sample_period(context, given, waves, sea);
    return make_rough_copy(context, waves);
}
