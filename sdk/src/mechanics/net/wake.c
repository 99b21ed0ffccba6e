/* A net's wake, and the shelter that its own points have from all wakes.
 *
 * The stream is the current less the net's own slow motion. Each triangle of netting is projected
 * along it, and slows every ray of <fhsim/wake.h> and every point of the net that lies behind. */
#include "parts.h"

#include <string.h>

enum { RAYS = FH_WAKE_RAYS, BINS = RAYS * RAYS };

/* A wake has lost 1/e of its strength after this many of its widths, as in Cheng's fit. */
static const double recovery_widths = 50;

/* The part of the stream that passes a skirt or a catch. */
static const double behind_a_sheet = 0.2;

/* Each casting moves the drift this part of the way to the net's velocity, which averages over the
 * waves. */
static const double drift_share = 0.1;

/* A stream that is slower than this, in m/s, has no direction to speak of. */
static const double least_stream = 1e-6;

/* Keeps rays off the edges that two triangles share, where a symmetric net would put them. */
static const double jitter[2] = {1.2345e-7, 0.7654e-7};

/* The first of each bin's points, and then each point's next. */
size_t fh_net_count_bins(const net_work *work) {
    return BINS + work->slots;
}

/* Two vectors of the scratch runs: each point, and the middle of its patch, in the wake's axes. */
enum { PROJECTED = NET_SCRATCH, SAMPLED = NET_SCRATCH + 3 };

static fh_vec3 projected(const net_work *work, size_t run, size_t slot) {
    return gather(net_run(work, run) + slot, work->slots);
}

/* A point on the netting's border would be half in and half out of the shelter of a like border, so
 * each is judged a little way towards its neighbours. */
static fh_vec3 middle_of_patch(const net_work *work, size_t run, size_t slot) {
    fh_vec3 sum = fh_scaled(0.5, projected(work, run, slot));
    for (size_t side = 0; side < SIDES; side++) {
        sum = fh_plus(sum, fh_scaled(0.125, projected(work, run, work->neighbours[slot][side])));
    }
    return sum;
}

/* The forces' runs are free outside an evaluation. */
enum { MIDDLE = NET_FORCE };

static void find_middles(const net_work *work) {
    for (size_t slot = 0; slot < work->used_slots; slot++) {
        scatter(net_run(work, MIDDLE) + slot, work->slots, middle_of_patch(work, NET_PLACE, slot));
    }
}

static fh_status ask_current(fh_context *context, const net_work *work, size_t run,
                             bool ignores_wakes) {
    fh_sea_query query = {.size = sizeof query,
                          .count = work->used_slots,
                          .part = FH_CALM_SEA,
                          .ignores_wakes = ignores_wakes,
                          .own_wake = &work->shelter->wake};
    for (size_t c = 0; c < 3; c++) {
        query.position[c] = net_run(work, MIDDLE + c);
        query.velocity[c] = net_run(work, run + c);
    }
    return work->sea->query(work->sea, context, &query);
}

static fh_vec3 mean_over_netting(const net_work *work, size_t run) {
    fh_vec3 sum = {0, 0, 0};
    double area = 1e-300;
    for (size_t slot = 0; slot < work->used_slots; slot++) {
        const double own = net_run(work, NET_AREA)[slot];
        sum = fh_plus(sum, fh_scaled(own, projected(work, run, slot)));
        area += own;
    }
    return fh_scaled(1 / area, sum);
}

/* Lays the rays over the net as it is seen along the stream, with one to spare on each side. */
static void aim_rays(const net_work *work, fh_vec3 along) {
    fh_wake *wake = &work->shelter->wake;
    const fh_vec3 upright = fabs(along.z) < 0.9 ? (fh_vec3){0, 0, 1} : (fh_vec3){1, 0, 0};
    const fh_vec3 across = fh_direction(fh_cross(upright, along));
    const fh_vec3 axes[3] = {along, across, fh_cross(along, across)};
    fh_vec3 origin = {0, 0, 0};
    double widest = 0;
    for (size_t c = 0; c < 3; c++) {
        double *run = net_run(work, PROJECTED + c);
        double least = INFINITY, most = -INFINITY;
        for (size_t slot = 0; slot < work->used_slots; slot++) {
            run[slot] = fh_dot(axes[c], vector_of(&work->place[slot]));
            if (net_run(work, NET_AREA)[slot] > 0) {
                least = run[slot] < least ? run[slot] : least;
                most = run[slot] > most ? run[slot] : most;
            }
        }
        const double spacing = c == 0 ? 1 : (most - least + 1e-6 * work->size) / (RAYS - 2);
        const double first = c == 0 ? least : least - spacing / 2;
        for (size_t slot = 0; slot < work->used_slots; slot++) {
            run[slot] = (run[slot] - first) / spacing;
        }
        origin = fh_plus(origin, fh_scaled(first, axes[c]));
        fh_vec3_to(wake->axes[c], fh_scaled(1 / spacing, axes[c]));
        widest = c == 0 ? 0 : fmax(widest, most - least);
    }
    fh_vec3_to(wake->origin, origin);
    wake->onset = widest / RAYS + 1e-6 * work->size;
    wake->recovery = recovery_widths * RAYS * wake->onset;
}

static void bin_points(const net_work *work) {
    for (uint32_t slot = 0; slot < work->used_slots; slot++) {
        const fh_vec3 sample =
            fh_plus(middle_of_patch(work, PROJECTED, slot), (fh_vec3){0, jitter[0], jitter[1]});
        scatter(net_run(work, SAMPLED) + slot, work->slots, sample);
        if (sample.y > 0 && sample.y < RAYS && sample.z > 0 && sample.z < RAYS) {
            uint32_t *first = &work->bins[(size_t)sample.z * RAYS + (size_t)sample.y];
            work->bins[BINS + slot] = *first;
            *first = slot;
        }
    }
}

typedef struct triangle {
    const uint32_t *cell; /* The slots of the four corners of the cell that it is half of. */
    fh_vec3 corner, sides[2];
    double inverse_area;
    double lost;
} triangle;

/* How far along the stream a ray passes through it, or NaN. */
static double crossing_of(const triangle *of, double across, double down) {
    const double y = across - of->corner.y, z = down - of->corner.z;
    const double first = (y * of->sides[1].z - z * of->sides[1].y) * of->inverse_area;
    const double second = (z * of->sides[0].y - y * of->sides[0].z) * of->inverse_area;
    if (first >= 0 && second >= 0 && first + second <= 1) {
        return of->corner.x + first * of->sides[0].x + second * of->sides[1].x;
    }
    return NAN;
}

/* With no room left, a crossing joins the nearest. */
static void add_crossing(fh_wake_ray *ray, double at, double lost) {
    size_t nearest = 0;
    for (size_t i = 0; i < FH_WAKE_CROSSINGS; i++) {
        if (ray->lost[i] == 0) {
            ray->at[i] = at;
            ray->lost[i] = lost;
            return;
        }
        nearest = fabs(ray->at[i] - at) < fabs(ray->at[nearest] - at) ? i : nearest;
    }
    ray->lost[nearest] += (1 - ray->lost[nearest]) * lost;
}

static void shade_bin(const net_work *work, const triangle *of, size_t row, size_t column) {
    fh_wake *wake = &work->shelter->wake;
    const double at = crossing_of(of, (double)column + jitter[0], (double)row + jitter[1]);
    if (!isnan(at)) {
        add_crossing(&wake->rays[row][column], at, of->lost);
    }

    /* Within a cell, a point is behind its own netting only by how that is divided. */
    const double least_gap = work->spacing;
    const uint32_t *cell = of->cell;
    for (uint32_t slot = work->bins[row * RAYS + column]; slot != UINT32_MAX;
         slot = work->bins[BINS + slot]) {
        const fh_vec3 sample = projected(work, SAMPLED, slot);
        if (sample.x - crossing_of(of, sample.y, sample.z) > least_gap && slot != cell[0] &&
            slot != cell[1] && slot != cell[2] && slot != cell[3]) {
            shelter_run(work, SHELTER_KEPT)[slot] *= 1 - of->lost;
        }
    }
}

static size_t bin_at(double place) {
    return place > 0 ? (size_t)(place < RAYS - 1 ? place : RAYS - 1) : 0;
}

static void shade(const net_work *work, const uint32_t cell[4], size_t half, double lost) {
    const fh_vec3 corner = projected(work, PROJECTED, cell[3 * half]);
    const fh_vec3 one = projected(work, PROJECTED, cell[1]);
    const fh_vec3 other = projected(work, PROJECTED, cell[2]);
    triangle own = {cell, corner, {fh_minus(one, corner), fh_minus(other, corner)}, 0, lost};
    own.inverse_area = 1 / fh_cross(own.sides[0], own.sides[1]).x;
    const size_t first_column = bin_at(fmin(corner.y, fmin(one.y, other.y)));
    const size_t last_column = bin_at(fmax(corner.y, fmax(one.y, other.y)));
    const size_t last_row = bin_at(fmax(corner.z, fmax(one.z, other.z)));
    for (size_t row = bin_at(fmin(corner.z, fmin(one.z, other.z))); row <= last_row; row++) {
        for (size_t column = first_column; column <= last_column; column++) {
            shade_bin(work, &own, row, column);
        }
    }
}

/* The part of the stream that a cell takes away, by Cheng's 0.38 S / (cos t + 0.05). Its solidity
 * grows as its outline shrinks from that with open meshes. */
static double loss_in(const fh_net *net, const uint32_t cell[4], fh_vec3 along) {
    const net_work *work = net->work;
    const quad diagonals[2] = {work->place[cell[3]] - work->place[cell[0]],
                               work->place[cell[2]] - work->place[cell[1]]};
    const fh_vec3 outline = fh_cross(vector_of(&diagonals[0]), vector_of(&diagonals[1]));
    double solidity = 0, sealed = 0;
    for (size_t corner = 0; corner < 4; corner++) {
        const double cover = net_run(work, NET_CLOSED_COVER)[cell[corner]];
        solidity += cover * (2 - cover) / 4;
        sealed +=
            (net_run(work, NET_SKIRT)[cell[corner]] + net_run(work, NET_CAUGHT)[cell[corner]]) / 4;
    }
    const double cosine = fabs(fh_dot(fh_direction(outline), along));
    const double lost =
        isnan(net->wake_factor) ? fmin(0.38 * solidity / (cosine + 0.05), 1) : 1 - net->wake_factor;
    return lost + sealed * fmax(1 - behind_a_sheet - lost, 0);
}

static void shade_sheet(const fh_net *net, const fh_sheet *sheet, fh_vec3 along) {
    const net_work *work = net->work;
    for (size_t row = 0; row + 1 < sheet->rows; row++) {
        for (size_t column = 0; column < sheet->columns - !sheet->is_ring; column++) {
            uint32_t cell[4];
            for (size_t corner = 0; corner < 4; corner++) {
                cell[corner] =
                    work->slot_of[fh_sheet_point(sheet, row + corner / 2, column + corner % 2)];
            }
            const double lost = loss_in(net, cell, along);
            for (size_t half = 0; half < 2 && lost > 0; half++) {
                shade(work, cell, half, lost);
            }
        }
    }
}

fh_status fh_net_cast_wake(fh_context *context, const fh_net *net) {
    net_work *work = net->work;
    shelter *own = work->shelter;
    const double part = own->has_drift > 0 && !context->run->balancing ? drift_share : 1;
    const fh_vec3 last = fh_vec3_from(own->wake.drift);
    const fh_vec3 drift =
        fh_plus(last, fh_scaled(part, fh_minus(mean_over_netting(work, NET_VELOCITY), last)));
    own->wake = (fh_wake){.drift = {drift.x, drift.y, drift.z}};
    own->has_drift = 1;
    for (size_t slot = 0; slot < work->slots; slot++) {
        shelter_run(work, SHELTER_KEPT)[slot] = 1;
    }
    find_middles(work);
    FH_TRY(ask_current(context, work, NET_SCRATCH, true));
    const fh_vec3 stream = fh_minus(mean_over_netting(work, NET_SCRATCH), drift);
    if (!(fh_length(stream) > least_stream) || work->draft.sheets.count == 0) {
        return FH_OK;
    }
    work->loops->close_meshes(work);
    aim_rays(work, fh_direction(stream));
    memset(work->bins, 0xff, BINS * sizeof *work->bins);
    if (!net->ignores_own_wake) {
        bin_points(work);
    }
    for (size_t i = 0; i < work->draft.sheets.count; i++) {
        shade_sheet(net, &work->draft.sheets.each[i], fh_direction(stream));
    }
    return FH_OK;
}

fh_status fh_net_take_shelter(fh_context *context, const net_work *work, double part,
                              bool is_alone) {
    enum { OPEN = NET_SCRATCH, BEHIND_OTHERS = NET_SCRATCH + 3 };
    find_middles(work);
    FH_TRY(ask_current(context, work, OPEN, true));
    FH_TRY(ask_current(context, work, BEHIND_OTHERS, is_alone));
    const double *kept = shelter_run(work, SHELTER_KEPT), *drift = work->shelter->wake.drift;
    for (size_t c = 0; c < 3; c++) {
        double *loss = shelter_run(work, SHELTER_LOSS + c);
        for (size_t slot = 0; slot < work->used_slots; slot++) {
            const double flow =
                drift[c] + kept[slot] * (net_run(work, BEHIND_OTHERS + c)[slot] - drift[c]);
            loss[slot] += part * (net_run(work, OPEN + c)[slot] - flow - loss[slot]);
        }
    }
    return FH_OK;
}
