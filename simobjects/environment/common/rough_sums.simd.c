/* The sums of sums.simd.c in single precision, to about 1e-5 of the waves' height. Twice the lanes
 * and shorter series make them over three times as fast. Angles are in turns. */
#include "sums.h"

#include <fhsim/wide.h>

typedef float lanes __attribute__((vector_size(sizeof(fh_wide))));
typedef uint32_t lane_bits __attribute__((vector_size(sizeof(fh_wide))));
typedef float half_lanes __attribute__((vector_size(sizeof(fh_wide) / 2)));
enum { LANES = 2 * FH_LANES };

/* A wave that has died away by 2^-faded, which is 4e-6, is left out. */
static const float faded = 18;

/* Adding this rounds to a whole number, which is then in the low bits. */
static const float rounder = 0x1.8p23F;

static inline lanes load(const float *from) {
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void store(float *to, lanes value) {
    memcpy(to, &value, sizeof value);
}

/* In fours, as a sum from lane to lane would wait for each addition. */
static inline double total(lanes value) {
    typedef float four __attribute__((vector_size(4 * sizeof(float))));
    four parts[LANES / 4];
    memcpy(parts, &value, sizeof parts);
    four sum = parts[0];
#pragma GCC unroll 4
    for (int i = 1; i < LANES / 4; i++) {
        sum += parts[i];
    }
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

/* The next three are least-squares fits at Chebyshev's points from -1/2 to 1/2, good to 7e-6. */
static inline lanes cosine_of(lanes turns) {
    const lanes x = turns * turns;
    return 0.99999923F +
           x * (-19.738981F +
                x * (64.928658F + x * (-85.271622F + x * (58.790493F + x * -21.071106F))));
}

static inline lanes sine_of(lanes turns) {
    const lanes x = turns * turns;
    return turns *
           (6.2830539F + x * (-41.331123F + x * (81.365501F + x * (-74.470978F + x * 32.768902F))));
}

static inline lanes two_to_the(lanes x) {
    return 1.0000001F +
           x * (0.69312102F + x * (0.24022107F + x * (0.055922035F + x * 0.0096760374F)));
}

/* 2^x for x <= 0. It stops falling where denormal numbers would slow the sums. The bits of negative
 * numbers grow with their size, so one comparison of whole numbers finds that. */
static inline lanes decay(lanes x) {
    const lane_bits floor = (lane_bits)(-60 - (lanes){0});
    lane_bits bits = (lane_bits)x;
    for (int lane = 0; lane < LANES; lane++) {
        bits[lane] = bits[lane] < floor[lane] ? bits[lane] : floor[lane];
    }
    const lanes power = (lanes)bits, rounded = power + rounder;
    return (lanes)((lane_bits)two_to_the(power - (rounded - rounder)) + ((lane_bits)rounded << 23));
}

/* The angles at one place. Only this needs double precision, since times and places are large. */
static void find_angles(const components *waves, double north, double east, double time,
                        float *angles) {
    const components of = *waves;
    for (size_t i = 0; i < of.rough.count; i += FH_LANES) {
        const fh_wide along = north * fh_load(of.north + i) + east * fh_load(of.east + i);
        const fh_wide turns = (fh_load(of.phase + i) - time * fh_load(of.frequency + i) +
                               along * fh_load(of.number + i)) *
                              (0.5 / M_PI);
        const half_lanes part =
            __builtin_convertvector(turns - ((turns + 0x1.8p52) - 0x1.8p52), half_lanes);
        memcpy(angles + i, &part, sizeof part);
    }
}

/* Each wave at one point: its angle, and its amplitude times the cosine of that. */
typedef struct phases {
    _Alignas(lanes) float angles[MOST_WAVES], cosines[MOST_WAVES];
} phases;

/* Gives the elevation at a point that lies `north` and `east` of where `base` holds. */
static double find_phases(const rough_components *waves, const float *base, float north, float east,
                          phases *found) {
    const rough_components of = *waves;
    lanes sum = {0};
    for (size_t i = 0; i < of.count; i += LANES) {
        const lanes turns =
            load(base + i) + north * load(of.turns_north + i) + east * load(of.turns_east + i);
        const lanes angle = turns - ((turns + rounder) - rounder);
        const lanes cosine = load(of.amplitude + i) * cosine_of(angle);
        store(found->angles + i, angle);
        store(found->cosines + i, cosine);
        sum += cosine;
    }
    return total(sum);
}

static inline void add(double *const to[3], size_t point, double ramp, lanes north, lanes east,
                       lanes down) {
    if (to[0]) {
        to[0][point] += ramp * total(north);
        to[1][point] += ramp * total(east);
        to[2][point] += ramp * total(down);
    }
}

/* `has_more` is a constant in each call, so that the one for netting leaves out the sums of the
 * acceleration and the pressure. */
static inline __attribute__((always_inline)) void add_motion(const components *waves,
                                                             const fh_sea_query *query,
                                                             size_t point, double z, double ramp,
                                                             const phases *at, bool has_more) {
    const rough_components of = waves->rough;
    const float down = (float)(z * M_LOG2E), image_down = (float)((2 * waves->depth - z) * M_LOG2E);
    lanes u = {0}, v = {0}, w = {0}, du = {0}, dv = {0}, dw = {0}, pressure = {0};
    for (size_t i = 0; i < of.count && of.least_number[i] * down < faded; i += LANES) {
        const lanes direct = decay(-down * load(of.number + i));
        const lanes cosine = load(at->cosines + i);
        const lanes sine = load(of.amplitude + i) * sine_of(load(at->angles + i));
        const lanes frequency = load(of.intrinsic + i);

        /* cosh and sinh are a wave from above and its image in the seabed, if that is near. */
        lanes level = direct * frequency, upright = level, head = direct;
        if (of.least_number[i] * image_down < faded) {
            const lanes image = decay(-image_down * load(of.number + i));
            level = (direct + image) * load(of.of_motion + i);
            upright = (direct - image) * load(of.of_motion + i);
            head = (direct + image) * load(of.of_head + i);
        }
        const lanes speed = level * cosine, acceleration = level * (frequency * sine);
        u += speed * load(of.north + i);
        v += speed * load(of.east + i);
        w -= upright * sine;
        du += acceleration * load(of.north + i);
        dv += acceleration * load(of.east + i);
        dw += upright * (frequency * cosine);
        pressure += head * cosine;
    }
    add(query->velocity, point, ramp, u, v, w);
    if (has_more) {
        add(query->acceleration, point, ramp, du, dv, dw);
    }
    if (has_more && query->pressure) {
        query->pressure[point] += ramp * waves->weight * total(pressure);
    }
}

void FH_SIMD_NAME(add_rough_waves)(const components *waves, const fh_sea_query *query, double time,
                                   double ramp) {
    _Alignas(lanes) float base[MOST_WAVES];
    phases at;
    const bool wants_more = query->acceleration[0] || query->pressure;

    /* Within this many metres of the base, a wave of 1 rad/m keeps its angle to 1e-4 rad. */
    const double near = 1000;
    double north = INFINITY, east = INFINITY;
    for (size_t point = 0; point < query->count; point++) {
        const double x = query->position[0][point], y = query->position[1][point];
        if (!(fabs(x - north) + fabs(y - east) < near)) {
            north = x;
            east = y;
            find_angles(waves, north, east, time, base);
        }
        const double elevation =
            ramp * find_phases(&waves->rough, base, (float)(x - north), (float)(y - east), &at);
        if (query->elevation) {
            query->elevation[point] += elevation;
        }
        const double z = stretched(query->position[2][point], elevation, waves->depth);
        if (wants_more) {
            add_motion(waves, query, point, z, ramp, &at, true);
        } else if (query->velocity[0]) {
            add_motion(waves, query, point, z, ramp, &at, false);
        }
    }
}
