/* A sheet as a surface that solids touch.
 *
 * Each cell is bilinear, and its normal is interpolated between those at its corners, as in Phong's
 * shading. So the push turns smoothly as a sphere slides from cell to cell, also in the pocket that
 * it makes. In a tight pocket a sphere has many nearest points, and a push that jumped between them
 * would chatter. So the centre is projected along an axis that only slowly follows the normal.
 *
 * Other threads call this while the net evaluates itself, so it reads no scratch. */
#include "contact.h"

/* A walk goes a cell in each round, and then converges in a few. */
enum { MOST_ROUNDS = 16 };

/* In cells: a move that ends the walk, and how far the spot keeps from an edge, which may have no
 * length, as at the tip of a cone. */
static const double settled = 1e-7, inset = 1e-6;

/* How much of the normal is added to the axis. It bounds the angle between the two. */
static const double normal_share = 0.1;

/* A sphere that is this many reaches away need only be placed within a cell. */
static const double well_clear = 3;

/* A holder's position is an input, so it is taken to move on as it did at the last tick. */
static fh_point_motion root_at(const net_work *work, double time, size_t root) {
    size_t item;
    const fh_net_nodes *nodes = nodes_at(work, root, &item);
    if (nodes) {
        return (fh_point_motion){gather(nodes->position.value + item, nodes->position.stride),
                                 gather(nodes->velocity.value + item, nodes->velocity.stride)};
    }
    const fh_point_motion then = work->contact->holders[root - work->node_slots];
    const double since = time - work->contact->memory->time;
    return (fh_point_motion){fh_plus(then.position, fh_scaled(since, then.velocity)),
                             then.velocity};
}

static fh_point_motion slot_at(const net_work *work, double time, size_t slot) {
    if (slot < work->root_slots) {
        return root_at(work, time, slot);
    }
    fh_point_motion sum = {.position = vector_of(&work->offsets[slot - work->root_slots])};
    const term_range roots = roots_of(work, slot, &(term){0});
    for (const term *root = roots.first; root < roots.end; root++) {
        const fh_point_motion own = root_at(work, time, root->index);
        sum.position = fh_plus(sum.position, fh_scaled(root->weight, own.position));
        sum.velocity = fh_plus(sum.velocity, fh_scaled(root->weight, own.velocity));
    }
    return sum;
}

typedef struct cell {
    size_t column, row;
    uint32_t slots[4];
    bool has_tip[2]; /* Its upper and its lower side. */
    fh_vec3 places[4], velocities[4], normals[4];
} cell;

/* All of the last row of a closed sheet lies at its middle, since so small a ring may crumple. */
static fh_point_motion point_at(const net_work *work, double time, const fh_sheet *sheet,
                                size_t row, size_t column) {
    if (!sheet->is_closed || row + 1 < sheet->rows) {
        return slot_at(work, time, work->slot_of[fh_sheet_point(sheet, row, column)]);
    }
    const double share = 1 / (double)sheet->columns;
    fh_point_motion mean = {0};
    for (size_t i = 0; i < sheet->columns; i++) {
        const fh_point_motion own =
            slot_at(work, time, work->slot_of[fh_sheet_point(sheet, row, i)]);
        mean.position = fh_plus(mean.position, fh_scaled(share, own.position));
        mean.velocity = fh_plus(mean.velocity, fh_scaled(share, own.velocity));
    }
    return mean;
}

static fh_vec3 place_of(const net_work *work, double time, const fh_sheet *sheet, size_t row,
                        size_t column) {
    return point_at(work, time, sheet, row, column).position;
}

/* Whether the first or last row of a ring is drawn together to a point, as at the tip of a cone. */
static bool is_tip(const net_work *work, double time, const fh_sheet *sheet, size_t row) {
    if (!sheet->is_ring || (row > 0 && row + 1 < sheet->rows)) {
        return false;
    }
    const fh_vec3 width = fh_minus(place_of(work, time, sheet, row, 0),
                                   place_of(work, time, sheet, row, sheet->columns / 2));
    return fh_length(width) < inset * work->spacing;
}

/* It is the mean of those of the triangles that meet there. */
static fh_vec3 normal_at_tip(const net_work *work, double time, const fh_sheet *sheet, size_t row) {
    const size_t beside = row > 0 ? row - 1 : 1;
    const fh_vec3 tip = place_of(work, time, sheet, row, 0);
    fh_vec3 sum = {0, 0, 0};
    fh_vec3 last = fh_minus(place_of(work, time, sheet, beside, 0), tip);
    for (size_t column = 1; column <= sheet->columns; column++) {
        const fh_vec3 next = fh_minus(place_of(work, time, sheet, beside, column), tip);
        sum = fh_plus(sum, row > 0 ? fh_cross(last, next) : fh_cross(next, last));
        last = next;
    }
    return fh_direction(sum);
}

static fh_vec3 normal_at(const net_work *work, double time, const fh_sheet *sheet, size_t row,
                         size_t column) {
    const size_t left = column + sheet->columns - (sheet->is_ring || column > 0);
    const size_t right = column + (sheet->is_ring || column + 1 < sheet->columns);
    const size_t above = row - (row > 0), below = row + (row + 1 < sheet->rows);
    return fh_direction(fh_cross(
        fh_minus(place_of(work, time, sheet, row, right), place_of(work, time, sheet, row, left)),
        fh_minus(place_of(work, time, sheet, below, column),
                 place_of(work, time, sheet, above, column))));
}

static void read_cell(const net_work *work, double time, const fh_sheet *sheet, cell *to) {
    for (size_t side = 0; side < 2; side++) {
        to->has_tip[side] = is_tip(work, time, sheet, to->row + side);
    }
    for (size_t corner = 0; corner < 4; corner++) {
        const size_t row = to->row + corner / 2, column = to->column + corner % 2;
        to->slots[corner] = work->slot_of[fh_sheet_point(sheet, row, column)];
        const fh_point_motion own = point_at(work, time, sheet, row, column);
        to->places[corner] = own.position;
        to->velocities[corner] = own.velocity;
        if (!to->has_tip[corner / 2]) {
            to->normals[corner] = normal_at(work, time, sheet, row, column);
        } else if (corner % 2 == 0) {
            to->normals[corner] = to->normals[corner + 1] = normal_at_tip(work, time, sheet, row);
        }
    }
}

static fh_vec3 blended(const fh_vec3 corners[4], const double weights[4]) {
    fh_vec3 sum = {0, 0, 0};
    for (size_t corner = 0; corner < 4; corner++) {
        sum = fh_plus(sum, fh_scaled(weights[corner], corners[corner]));
    }
    return sum;
}

/* Brings a spot onto the sheet, and gives whether it was past an edge. */
static bool confine(const fh_sheet *sheet, double spot[2]) {
    const double given[2] = {spot[0], spot[1]}, columns = (double)sheet->columns;
    spot[1] = fmin(fmax(spot[1], inset), (double)sheet->rows - 1 - inset);
    if (sheet->is_ring) {
        spot[0] = fmax(fmod(fmod(spot[0], columns) + columns, columns), 0);
        return spot[1] != given[1];
    }
    spot[0] = fmin(fmax(spot[0], inset), columns - 1 - inset);
    return spot[0] != given[0] || spot[1] != given[1];
}

/* Splits the offset from the spot along the two tangents and an axis, by Cramer's rule, and
 * gives the first two parts. */
static void find_move(const cell *in, double u, double v, fh_vec3 axis, fh_vec3 offset,
                      double move[2]) {
    const fh_vec3 across = blended(in->places, (const double[]){v - 1, 1 - v, -v, v});
    const fh_vec3 down = blended(in->places, (const double[]){u - 1, -u, 1 - u, u});
    const double volume = fh_dot(fh_cross(across, down), axis);
    move[0] = move[1] = 0;
    if (isnormal(volume) && isfinite(fh_dot(offset, offset))) {
        move[0] = fh_dot(fh_cross(offset, down), axis) / volume;
        move[1] = fh_dot(fh_cross(across, offset), axis) / volume;
    }
}

/* Moves a spot by up to a cell, and gives whether an edge stopped it. A tip is no edge: beside one
 * the row and the column are polar coordinates, and a straight move may pass over it. */
static bool take_move(const fh_sheet *sheet, const cell *in, const double move[2], double spot[2]) {
    if (!in->has_tip[0] && !in->has_tip[1]) {
        spot[0] += fh_clamp_size(move[0], 1);
        spot[1] += fh_clamp_size(move[1], 1);
        return confine(sheet, spot);
    }
    const double tip = (double)(in->row + in->has_tip[1]), outwards = in->has_tip[1] ? -1 : 1;
    const double angle = 2 * M_PI / (double)sheet->columns, radius = outwards * (spot[1] - tip);
    const double along = radius + outwards * move[1], across = radius * angle * move[0];
    spot[0] += atan2(across, along) / angle;
    spot[1] = tip + outwards * fmin(hypot(across, along), radius + 1);
    return confine(sheet, spot) && fabs(spot[1] - tip) > 2 * inset;
}

meeting fh_net_meet(const net_work *work, double time, const pairing *from, fh_vec3 centre) {
    const fh_sheet *sheet = &work->draft.sheets.each[from->sheet];
    meeting found = {0};
    cell in = {.row = FH_NONE};
    const double turned = fh_clamp((time - work->contact->memory->time) / NET_TICK, 0, 1);
    const fh_vec3 axis =
        fh_plus(fh_scaled(1 - turned, from->axes[0]), fh_scaled(turned, from->axes[1]));
    fh_vec3 normal = {0, 0, 0}, along = {0, 0, 0}, offset = {0, 0, 0};
    double next[2] = {from->spot[0], from->spot[1]};
    (void)confine(sheet, next);
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        const size_t column = (size_t)next[0], row = (size_t)next[1];
        if (column != in.column || row != in.row) {
            in.column = column;
            in.row = row;
            read_cell(work, time, sheet, &in);
        }
        const double u = next[0] - (double)column, v = next[1] - (double)row;
        found = (meeting){.spot = {next[0], next[1]},
                          .to.slots = {in.slots[0], in.slots[1], in.slots[2], in.slots[3]},
                          .to.weights = {(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v}};
        normal = fh_direction(blended(in.normals, found.to.weights));
        offset = fh_minus(centre, blended(in.places, found.to.weights));
        found.height = fh_dot(offset, normal);

        double move[2];
        along = fh_dot(axis, normal) > 0 ? fh_plus(axis, fh_scaled(normal_share, normal)) : normal;
        find_move(&in, u, v, along, offset, move);
        found.is_beyond = take_move(sheet, &in, move, next);
        const double moved = fabs(next[0] - found.spot[0]) + fabs(next[1] - found.spot[1]);
        const bool is_clear =
            from->side * found.height > well_clear * (from->reach + work->contact->skin);
        if (!(moved > settled) || (is_clear && moved < 1)) {
            break;
        }
    }
    found.velocity = blended(in.velocities, found.to.weights);

    if (sheet->is_closed && in.row + 2 == sheet->rows) {
        found.to.ring = work->slot_of + fh_sheet_point(sheet, in.row + 1, 0);
        found.to.ring_size = sheet->columns;
    }

    /* An edge is round, so past it the push turns outwards. Elsewhere nothing is left aside. */
    const fh_vec3 aside = fh_minus(offset, fh_scaled(found.height / fh_dot(along, normal), along));
    const fh_vec3 away = fh_plus(aside, fh_scaled(found.height, normal));
    found.normal = normal;
    if (found.is_beyond || from->side == 0) {
        found.gap = fh_length(away);
        found.direction = fh_direction(away);
    } else {
        found.gap = from->side * found.height;
        found.direction = fh_scaled(from->side, normal);
    }
    return found;
}

bounds fh_net_bounds(const net_work *work) {
    double least[3] = {INFINITY, INFINITY, INFINITY}, most[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t slot = 0; slot < work->used_slots; slot++) {
        for (size_t c = 0; c < 3 && net_run(work, NET_AREA)[slot] > 0; c++) {
            const double own = work->place[slot][c];
            least[c] = own < least[c] ? own : least[c];
            most[c] = own > most[c] ? own : most[c];
        }
    }
    return (bounds){fh_vec3_from(least), fh_vec3_from(most)};
}

void fh_net_start_near(const net_work *work, fh_vec3 centre, pairing *own) {
    const fh_sheet *sheet = &work->draft.sheets.each[own->sheet];
    double least = INFINITY;
    for (size_t row = 0; row < sheet->rows; row++) {
        const uint32_t *slots = work->slot_of + fh_sheet_point(sheet, row, 0);
        for (size_t column = 0; column < sheet->columns; column++) {
            const fh_vec3 offset = fh_minus(vector_of(&work->place[slots[column]]), centre);
            if (fh_dot(offset, offset) < least) {
                least = fh_dot(offset, offset);
                own->spot[0] = (double)column;
                own->spot[1] = (double)row;
            }
        }
    }
}

void fh_net_note_holders(const net_work *work, double time) {
    const net_contact *contact = work->contact;
    contact->memory->time = time;
    for (size_t i = 0; i < work->draft.holders.count; i++) {
        const size_t slot = work->node_slots + i;
        contact->holders[i] =
            (fh_point_motion){vector_of(&work->place[slot]), vector_of(&work->velocity[slot])};
    }
}
