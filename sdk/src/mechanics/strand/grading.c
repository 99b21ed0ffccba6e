/* The mesh that a strand chooses for itself. A function along it says how long a segment should be.
 * That is short at the ends, at a clamp and at the touchdown point, and grows steadily away from
 * them. Each segment then spans an equal part of the integral of its inverse (de Boor, 1973).
 *
 * The number of segments is fixed before the ends and the seabed are known. So it is that which the
 * function calls for without a touchdown point, and an allowance. */
#include "parts.h"

/* As parts of the strand's length: the longest segment, and the one at an end. */
static const double coarsest = 1.0 / 24;
static const double at_end = 1.0 / 100;

/* As parts of the length that hangs: the longest segment there, and the one at touchdown. The nodes
 * that land one by one are what a coarse mesh shows most. */
static const double while_hanging = 1.0 / 16;
static const double at_touchdown = 1.0 / 64;

/* A line under tension bends over a few diameters at a clamp. A cone's stiffness falls with the
 * fourth power of its diameter, so it needs many segments. */
static const double at_clamp = 1.0 / 3;
static const double in_stiffener = 1.0 / 20;

/* By how much of its length a segment is longer than the one before. */
static const double widening = 0.12;

/* For the touchdown point, in a section that is a quarter of the strand or more. */
static const double allowance = 32;

/* A clump that lands on the seabed sends short waves up the hanging strand, whose tension then
 * rings. That matters if its mass is between these parts of the strand's: a lighter one hardly
 * strikes, and under a heavier one the strand is a mere spring. */
static const double lightest_striker = 0.01, heaviest_striker = 1;

/* For those waves each piece gets this many segments more, times the root of its part of the
 * strand. The sea is not yet known, so neither is which side of the clump hangs, nor the water's
 * density. */
static const double struck_allowance = 128;
static const double usual_density = 1025; /* kg/m^3 */

/* The ringing lasts for seconds, so its errors count this many times while the touchdown point is
 * within that part of the hanging length from the clump. */
static const double struck_strictness = 10;
static const double striking_reach = 0.5;

/* The integral is taken in steps of this part of a segment. */
static const double fineness = 1.0 / 8;

typedef struct sizing {
    const fh_strand *strand;
    double length;
    const double *hanging;
    bool has_stiffeners;
} sizing;

static bool is_clamp(const double direction[3]) {
    return fh_length(fh_vec3_from(direction)) > 0;
}

static double size_by_end(const sizing *of, size_t end, double distance) {
    const strand_work *work = of->strand->work;
    const fh_section *held = &work->sections[end * (work->section_count - 1)];
    double size = at_end * of->length + 2 * widening * distance;
    if (is_clamp(end == 0 ? of->strand->clamp_a : of->strand->clamp_b) && !has_stiffener(held)) {
        size = fmin(size, at_clamp * held->diameter + widening * distance);
    }
    const double hanging = of->hanging[end];
    size = fmin(size, at_touchdown * hanging + widening * fabs(distance - hanging));
    return distance < hanging ? fmin(size, while_hanging * hanging) : size;
}

static double size_at(const sizing *of, double arc) {
    const strand_work *work = of->strand->work;
    double size = fmin(size_by_end(of, 0, arc), size_by_end(of, 1, fmax(of->length - arc, 0)));
    double start = 0;
    for (size_t i = 0; of->has_stiffeners && i < work->piece_count; i++) {
        const piece *each = &work->pieces[i];
        if (has_stiffener(each->section)) {
            const double distance = fmax(fmax(start - arc, arc - start - each->paid_out), 0);
            size = fmin(size, in_stiffener * each->section->length + widening * distance);
        }
        start += each->paid_out;
    }

    /* The floor keeps the steps of the integral from vanishing in the rounding of the arc. */
    return fh_clamp(size, 1e-9 * of->length, coarsest * of->length);
}

static sizing sizing_of(const fh_strand *self, const double hanging[2]) {
    sizing made = {.strand = self, .hanging = hanging};
    for (size_t i = 0; i < self->work->piece_count; i++) {
        made.length += self->work->pieces[i].paid_out;
        made.has_stiffeners |= has_stiffener(self->work->pieces[i].section);
    }
    return made;
}

/* One step of the integral: from `arc`, at which `passed` segments lie behind, to `next`. */
typedef struct stride {
    double arc, next;
    double passed;
    double size;
} stride;

static stride stride_from(const sizing *of, double arc, double passed, double end) {
    const double next = fmin(arc + fineness * size_at(of, arc), end);
    return (stride){arc, next, passed, size_at(of, (arc + next) / 2)};
}

static double passed_after(stride at) {
    return at.passed + (at.next - at.arc) / at.size;
}

/* Goes on to the step in which `count` segments are passed, or to the last before `end`. */
static stride walk(const sizing *of, stride at, double end, double count) {
    while (at.next < end && passed_after(at) < count) {
        at = stride_from(of, at.next, passed_after(at), end);
    }
    return at;
}

static double count_between(const sizing *of, double start, double end) {
    return passed_after(walk(of, stride_from(of, start, 0, end), end, INFINITY));
}

void fh_strand_find_strikers(strand_work *work) {
    double mass = 0;
    for (const piece *each = work->pieces; each < work->pieces + work->piece_count; each++) {
        mass += each->length * each->section->mass_per_length;
    }
    for (placed_clump *each = work->clumps; each < work->clumps + work->clump_count; each++) {
        const double own = each->given.mass;
        each->strikes = is_graded(work) && own > usual_density * each->given.volume &&
                        own > lightest_striker * mass && own < heaviest_striker * mass;
        work->is_struck |= each->strikes;
    }
}

double fh_strand_error_weight(const strand_work *work) {
    for (size_t end = 0; end < 2; end++) {
        const double hanging = fh_strand_hanging_length(work, end);
        const bool lands =
            hanging < work->paid_out - segment_length(work, end == 0 ? work->segments : 1) / 4;
        double arc = 0;
        size_t node = 0;
        for (const placed_clump *each = work->clumps;
             lands && each < work->clumps + work->clump_count; each++) {
            while (node < each->node) {
                arc += segment_length(work, ++node);
            }
            const double distance = end == 0 ? arc : work->paid_out - arc;
            if (each->strikes && fabs(distance - hanging) < striking_reach * hanging) {
                return struck_strictness;
            }
        }
    }
    return 1;
}

double fh_strand_choose_count(const fh_strand *self, const piece *of) {
    const sizing rule = sizing_of(self, (const double[]){INFINITY, INFINITY});
    const double needed = count_between(&rule, of->start, of->start + of->length);
    if (has_stiffener(of->section)) {
        return ceil(needed);
    }
    const double further = allowance * fmin(1, sqrt(4 * of->section->length / rule.length));
    const double struck =
        self->work->is_struck ? struck_allowance * sqrt(of->length / rule.length) : 0;
    return ceil(needed + further * of->length / of->section->length + struck);
}

void fh_strand_grade(const fh_strand *self, const double hanging[2]) {
    const strand_work *work = self->work;
    const sizing rule = sizing_of(self, hanging);
    double *shares = work->layout->shares.value;
    double start = 0, checksum = 0;
    for (const piece *each = work->pieces; each < work->pieces + work->piece_count; each++) {
        const double end = start + each->paid_out;
        const double part = count_between(&rule, start, end) / (double)each->segments;
        stride at = stride_from(&rule, start, 0, end);
        double arc = start;
        for (size_t i = 1; each->is_graded && i <= each->segments; i++) {
            const double from = arc, count = (double)i * part;
            at = walk(&rule, at, end, count);
            arc = at.arc + (count - at.passed) * at.size;
            shares[each->first + i] = (arc - from) / each->paid_out;
            checksum += sqrt((double)i) * shares[each->first + i];
        }
        start = end;
    }
    shares[0] = checksum;
    work->layout->hanging[0] = hanging[0];
    work->layout->hanging[1] = hanging[1];
}
