/* A fibre rope is a slow spring with a damper beside it, in series with a fast spring and its own
 * damper. The state z is the slow one's strain, and its tension Tm serves as the mean tension:
 *
 *     tension = Tm + slow damping z'  =  the fast spring's tension + fast damping (strain' - z')
 *
 * The viscoelastic law and Syrope are both in the form that MoorDyn gives them. Its manual cites
 * Hall, Duong and Lozon (2023) for the first. */
#include "rope_laws.h"

enum { SLOW_STRAIN, HIGHEST_MEAN };

/* A value, and its partial derivative by z. */
typedef struct sloped {
    double value, slope;
} sloped;

/* What a law makes of z and the strain. */
typedef struct springs {
    sloped mean;      /* Tm */
    sloped excess;    /* The fast spring's tension, less Tm. */
    double stiffness; /* The partial derivative of that by the strain. */
} springs;

/* A slack rope carries nothing, however far its ends have come together, so then the slow spring
 * only draws its own damper back. */
static void balance_springs(const rope_law *law, const fh_segments *segments, size_t i,
                            springs at) {
    const fh_law_state *slow = &segments->states[SLOW_STRAIN];
    const double per_damping = 1 / (law->slow_damping + law->fast_damping);
    const double share = law->slow_damping * per_damping;
    const double drive = at.excess.value + law->fast_damping * segments->strain_rate[i];
    segments->tension[i] = at.mean.value + share * drive;
    segments->stiffness[i] = share * at.stiffness;
    segments->damping[i] = share * law->fast_damping;
    if (segments->tension[i] < 0) {
        slow->rate[i] = -at.mean.value / law->slow_damping;
        slow->rate_by_state[i] = -at.mean.slope / law->slow_damping;
        return;
    }
    slow->rate[i] = per_damping * drive;
    slow->rate_by_state[i] = per_damping * at.excess.slope;
    slow->rate_by_strain[i] = per_damping * at.stiffness;
    slow->rate_by_strain_rate[i] = per_damping * law->fast_damping;
    slow->tension_by_state[i] = at.mean.slope + share * at.excess.slope;
}

/* The same at rest, for a segment that is `strain` past going slack, which is negative. */
static void rest_slack(const rope_law *law, const fh_segments *segments, size_t i, double stiffness,
                       double strain) {
    segments->stiffness[i] =
        stiffness * law->slow_damping / (law->slow_damping + law->fast_damping);
    segments->tension[i] = segments->stiffness[i] * strain;
}

/* The fast spring has Kd = alpha + beta Tm, and the two in series have Ks, so z = Tm (1 / Ks - 1 /
 * Kd). That is a quadratic equation in Kd. */
static springs viscoelastic_springs(const rope_law *law, double strain, double z) {
    const double alpha = law->dynamic_stiffness, beta = law->dynamic_slope,
                 ks = law->static_stiffness;
    sloped fast = {law->least_dynamic_stiffness, 0};
    const double slow_stiffness = fast.value * ks / (fast.value - ks);
    sloped mean = {slow_stiffness * z, slow_stiffness};
    if (beta > 0 && alpha + beta * mean.value > fast.value) {
        const double b = alpha + ks * (1 + beta * z), root = sqrt(b * b - 4 * alpha * ks);
        fast = (sloped){(b + root) / 2, ks * beta * (1 + b / root) / 2};
        mean = (sloped){fast.value * ks * z / (fast.value - ks), fast.slope / beta};
    }
    return (springs){mean,
                     {fast.value * (strain - z) - mean.value,
                      fast.slope * (strain - z) - fast.value - mean.slope},
                     fast.value};
}

void viscoelastic_law(const void *material, const fh_segments *segments) {
    const rope_law *law = material;
    const fh_law_state *slow = &segments->states[SLOW_STRAIN];
    for (size_t i = 0; i < segments->count; i++) {
        const double strain = segments->strain[i];
        if (!segments->is_static) {
            balance_springs(law, segments, i, viscoelastic_springs(law, strain, slow->value[i]));
        } else if (strain < 0) {
            rest_slack(law, segments, i, law->least_dynamic_stiffness, strain);
            slow->at_rest[i] = 0;
        } else {
            const double tension = law->static_stiffness * strain;
            segments->tension[i] = tension;
            segments->stiffness[i] = law->static_stiffness;
            slow->at_rest[i] =
                strain - tension / fmax(law->dynamic_stiffness + law->dynamic_slope * tension,
                                        law->least_dynamic_stiffness);
        }
    }
}

/* A point of the table, and what each column changes by over the piece that it lies on. */
typedef struct curve_point {
    curve_row at, step;
} curve_point;

static inline double cell_of(const curve_row *row, size_t column) {
    return *(const double *)(const void *)((const char *)row + column);
}

/* The table is straight between its rows. Its first slope goes on backwards, and its last one
 * forwards. `column` is the offset of the member that is known. */
static inline curve_point look_up(const rope_law *law, size_t column, double value) {
    const curve_row *low = law->rows;
    for (size_t pieces = law->row_count - 1; pieces > 1;) {
        const size_t half = pieces / 2;
        low += value > cell_of(low + half, column) ? half : 0;
        pieces -= half;
    }
    const curve_row step = {low[1].strain - low->strain, low[1].tension - low->tension,
                            low[1].slow_strain - low->slow_strain};
    const double part = (value - cell_of(low, column)) / cell_of(&step, column);
    return (curve_point){{low->strain + part * step.strain, low->tension + part * step.tension,
                          low->slow_strain + part * step.slow_strain},
                         step};
}

void follow_table(const void *material, const fh_segments *segments) {
    for (size_t i = 0; i < segments->count; i++) {
        const curve_point found =
            look_up(material, offsetof(curve_row, strain), segments->strain[i]);
        segments->stiffness[i] = found.step.tension / found.step.strain;
        segments->tension[i] = found.at.tension + segments->damping[i] * segments->strain_rate[i];
    }
}

static double fast_stiffness(const rope_law *law, double tension) {
    return law->dynamic_stiffness + law->dynamic_slope * tension;
}

double fast_strain(const rope_law *law, double tension) {
    const double linear = tension / law->dynamic_stiffness, beta = law->dynamic_slope;
    return beta > 0 ? log1p(beta * linear) / beta : linear;
}

/* Syrope's working curve, from no tension at its part 0 to the table's point `top` at 1. */
typedef struct working_curve {
    curve_point top;
    double slack_strain, range;
    double top_fast_strain;
} working_curve;

static working_curve working_curve_of(const rope_law *law, double highest) {
    const curve_point top = look_up(law, offsetof(curve_row, tension), fmax(highest, 0));
    double range = (1 - law->permanent_set) * top.at.strain;
    if (!isnan(law->working_stiffness)) {
        range = fmin(top.at.tension / law->working_stiffness, top.at.strain);
    }
    return (working_curve){top, top.at.strain - range, range, fast_strain(law, top.at.tension)};
}

double starting_slack_strain(const rope_law *law) {
    return law->working_curve < 0 ? 0 : working_curve_of(law, law->highest_tension).slack_strain;
}

/* The tension at a part of the curve, and its derivative by that part. */
static sloped working_tension(const rope_law *law, const working_curve *curve, double part) {
    const double top = curve->top.at.tension, bend = law->working_shape;
    if (law->working_curve == EXPONENTIAL_CURVE && bend > 0) {
        const double scale = top / expm1(bend), grown = expm1(bend * part);
        return (sloped){scale * grown, scale * bend * (grown + 1)};
    }
    return (sloped){top * part * (bend * part + 1 - bend), top * (2 * bend * part + 1 - bend)};
}

static double steepness_at(const rope_law *law, const working_curve *curve, double part) {
    return curve->range > 0 ? working_tension(law, curve, part).slope / curve->range : 0;
}

double steepest_working_slope(const rope_law *law) {
    const working_curve curve =
        working_curve_of(law, fmax(law->rows[law->row_count - 1].tension, law->highest_tension));
    return law->working_curve < 0 ? 0 : steepness_at(law, &curve, 1);
}

/* Where the working curve is steeper than the fast spring, z would fall as the tension rises, and
 * so could not tell the tension. The rope would also give out energy in each cycle. There z is made
 * to rise by this part of the strain, and the fast spring to be this part stiffer than the curve.
 */
static const double least_rise = 0.01;

/* z at a part of the curve that has this tension, and its derivative by that part. */
static sloped working_slow_strain(const rope_law *law, const working_curve *curve, double part,
                                  sloped tension) {
    const double top = curve->top.at.slow_strain, rise = least_rise * curve->range;
    const double at_no_tension = top - curve->range + curve->top_fast_strain;
    const double own = at_no_tension + part * curve->range - fast_strain(law, tension.value);
    const double lowest = fmin(at_no_tension, top - 2 * rise) + part * rise,
                 highest = top - (1 - part) * rise;
    if (own < lowest || own > highest) {
        return (sloped){fh_clamp(own, lowest, highest), rise};
    }
    return (sloped){own,
                    fmax(curve->range - tension.slope / fast_stiffness(law, tension.value), rise)};
}

/* The part of the curve that z lies at, by Newton's method within a bracket; or 0 below it. */
static double find_part(const rope_law *law, const working_curve *curve, double z, sloped *tension,
                        double *slope) {
    enum { MOST_ITERATIONS = 60 };
    const double bottom = working_slow_strain(law, curve, 0, (sloped){0, 0}).value;
    double low = 0, high = 1, part = fmax((z - bottom) / (curve->top.at.slow_strain - bottom), 0);
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        *tension = working_tension(law, curve, part);
        const sloped found = working_slow_strain(law, curve, part, *tension);
        const double move = z > bottom ? (z - found.value) / found.slope : 0;
        *slope = found.slope;
        if (fabs(move) < 1e-8) { /* What this last move leaves is its square. */
            tension->value += move * tension->slope;
            return part + move;
        }
        *(move > 0 ? &low : &high) = part;
        part = part + move > low && part + move < high ? part + move : (low + high) / 2;
    }
    return part;
}

/* `curved` is the strain that the static curve has at the mean tension, and `steepness` the
 * working curve's slope there, or at its top for a mean tension past that. */
static springs syrope_springs(const rope_law *law, double strain, sloped mean, sloped curved,
                              double steepness) {
    const double stiffness =
        fmax(fast_stiffness(law, fmax(mean.value, 0)), (1 + least_rise) * steepness);
    const double beyond = strain - curved.value;
    return (springs){
        mean,
        {stiffness * beyond, law->dynamic_slope * mean.slope * beyond - stiffness * curved.slope},
        stiffness};
}

static springs springs_on_table(const rope_law *law, double strain, double z, double steepness) {
    const curve_point found = look_up(law, offsetof(curve_row, slow_strain), z);
    return syrope_springs(
        law, strain, (sloped){found.at.tension, found.step.tension / found.step.slow_strain},
        (sloped){found.at.strain, found.step.strain / found.step.slow_strain}, steepness);
}

/* The highest mean tension follows z while that rises past its mark. A ratchet would have a jump in
 * its rate, so this one closes the last of the gap over `ratchet_time`. */
static void step_syrope(const rope_law *law, const fh_segments *segments, size_t i) {
    const fh_law_state *slow = &segments->states[SLOW_STRAIN],
                       *highest = &segments->states[HIGHEST_MEAN];
    const double z = slow->value[i], strain = segments->strain[i];
    const working_curve curve = working_curve_of(law, highest->value[i]);
    const double gap = curve.top.at.slow_strain - z;
    if (gap > 0 && curve.range > 0) {
        sloped tension;
        double slope;
        const double part = find_part(law, &curve, z, &tension, &slope);
        balance_springs(
            law, segments, i,
            syrope_springs(law, strain, (sloped){tension.value, tension.slope / slope},
                           (sloped){curve.slack_strain + part * curve.range, curve.range / slope},
                           tension.slope / curve.range));
    } else {
        const double steepness = steepness_at(law, &curve, 1);
        balance_springs(law, segments, i, springs_on_table(law, strain, z, steepness));
    }
    const double rise = slow->rate[i] - gap / law->ratchet_time;
    if (rise > 0) {
        highest->rate[i] = rise * curve.top.step.tension / curve.top.step.slow_strain;
        highest->rate_by_state[i] = -1 / law->ratchet_time;
    }
}

static void rest_syrope(const rope_law *law, const fh_segments *segments, size_t i) {
    const bool has_curve = law->working_curve >= 0;
    const working_curve curve = working_curve_of(law, has_curve ? law->highest_tension : 0);
    const double strain = segments->strain[i];
    double *z = &segments->states[SLOW_STRAIN].at_rest[i];
    if (strain >= curve.top.at.strain) {
        const curve_point found = look_up(law, offsetof(curve_row, strain), strain);
        segments->tension[i] = found.at.tension;
        segments->stiffness[i] = found.step.tension / found.step.strain;
        *z = found.at.slow_strain;
    } else if (strain >= curve.slack_strain) {
        const double part = (strain - curve.slack_strain) / curve.range;
        const sloped tension = working_tension(law, &curve, part);
        segments->tension[i] = tension.value;

        /* A parabola may start level, and the search needs a slope. */
        segments->stiffness[i] = fmax(tension.slope, 1e-4 * curve.top.at.tension) / curve.range;
        *z = working_slow_strain(law, &curve, part, tension).value;
    } else {
        const double steepness = steepness_at(law, &curve, 0);
        rest_slack(law, segments, i, fmax(law->dynamic_stiffness, (1 + least_rise) * steepness),
                   strain - curve.slack_strain);
        *z = working_slow_strain(law, &curve, 0, (sloped){0, 0}).value;
    }
    if (has_curve) {
        segments->states[HIGHEST_MEAN].at_rest[i] =
            fmax(law->highest_tension, segments->tension[i]);
    }
}

/* Without a working curve the rope comes back along its table. */
void syrope_law(const void *material, const fh_segments *segments) {
    const rope_law *law = material;
    for (size_t i = 0; i < segments->count; i++) {
        if (segments->is_static) {
            rest_syrope(law, segments, i);
        } else if (law->working_curve >= 0) {
            step_syrope(law, segments, i);
        } else {
            balance_springs(law, segments, i,
                            springs_on_table(law, segments->strain[i],
                                             segments->states[SLOW_STRAIN].value[i], 0));
        }
    }
}
