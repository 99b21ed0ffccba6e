/* Lines and bodies that start through netting. A line hangs itself, and a static equilibrium is
 * found, as if no net were there. A bight that goes through and comes back is laid against the
 * netting, and what cannot be is warned of. */
#include "contact.h"

#include <stdlib.h>

/* Laying a bight back may lengthen a segment by this part, which is only rounding. */
static const double most_stretch = 1e-9;

/* The part of the skin that a bight is laid from the netting, if the whole would stretch it. */
static const double close_lay = 0.05;

/* A line's points from end to end. */
typedef struct path {
    size_t count;
    fh_vec3 *given, *laid;
    bool *is_through; /* Each point: whether it is on the other side from the first. */
    bool is_fast[2];  /* Each end: whether it is attached to the net, or to what holds it. */
    fh_vec3 crossing; /* One of the places where it goes through. */
} path;

/* Moeller and Trumbore's test. Gives the part of `span` at which it meets the triangle, or NaN. */
static double crossing_of(fh_vec3 from, fh_vec3 span, const fh_vec3 corners[3]) {
    const fh_vec3 one = fh_minus(corners[1], corners[0]), other = fh_minus(corners[2], corners[0]);
    const fh_vec3 offset = fh_minus(from, corners[0]), normal = fh_cross(one, other);
    const fh_vec3 turned = fh_cross(offset, span);
    const double volume = -fh_dot(span, normal);
    const double u = fh_dot(other, turned) / volume, v = -fh_dot(one, turned) / volume;
    const double part = fh_dot(offset, normal) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 && part >= 0 && part <= 1 ? part : NAN;
}

/* Whether the segment before a point ends on the other side of a sheet. A crossing within half a
 * cell of an attached end is where that is made fast. One on a side of two triangles counts once.
 */
static bool crosses(const net_work *work, const fh_sheet *sheet, path *line, size_t point) {
    const fh_vec3 from = line->given[point - 1], span = fh_minus(line->given[point], from);
    const size_t across = sheet->columns - !sheet->is_ring;
    const double skin = work->contact->skin, same_part = 1e-6;
    const double fast[2] = {line->is_fast[0] ? fmax(skin, work->spacing / 2) : close_lay * skin,
                            line->is_fast[1] ? fmax(skin, work->spacing / 2) : close_lay * skin};
    double last = -1;
    bool is_odd = false;
    for (size_t triangle = 0; triangle < 2 * across * (sheet->rows - 1); triangle++) {
        const size_t row = triangle / 2 / across, column = triangle / 2 % across;
        const size_t half = triangle % 2;
        const size_t points[3] = {fh_sheet_point(sheet, row + half, column + half),
                                  fh_sheet_point(sheet, row, column + 1),
                                  fh_sheet_point(sheet, row + 1, column)};
        fh_vec3 corners[3];
        for (size_t i = 0; i < 3; i++) {
            corners[i] = vector_of(&work->place[work->slot_of[points[i]]]);
        }
        const double part = crossing_of(from, span, corners);
        const fh_vec3 place = fh_plus(from, fh_scaled(part, span));
        if (fabs(part - last) > same_part && fh_length(fh_minus(place, line->given[0])) > fast[0] &&
            fh_length(fh_minus(place, line->given[line->count - 1])) > fast[1]) {
            is_odd = !is_odd;
            last = part;
            line->crossing = place;
        }
    }
    return is_odd;
}

static bool find_sides(const net_work *work, const bounds *box, const fh_sheet *sheet, path *line) {
    bool is_threaded = false;
    for (size_t i = 1; i < line->count; i++) {
        const double length = fh_length(fh_minus(line->given[i], line->given[i - 1]));
        const bool is_near = is_near_bounds(box, line->given[i], length);
        line->is_through[i] = line->is_through[i - 1] != (is_near && crosses(work, sheet, line, i));
        is_threaded |= line->is_through[i];
    }
    return is_threaded;
}

/* Moves each point that is through to the nearest place that is `clearance` on the right side, and
 * gives whether the line can lie so. */
static bool lay_back(const net_work *work, size_t sheet, double clearance, const path *line) {
    line->laid[0] = line->given[0];
    for (size_t i = 1; i < line->count; i++) {
        line->laid[i] = line->given[i];
        if (line->is_through[i]) {
            pairing own = {.sheet = (uint32_t)sheet};
            fh_net_start_near(work, line->given[i], &own);
            const meeting at = fh_net_meet(work, work->contact->memory->time, &own, line->given[i]);
            if (at.is_beyond || i + 1 == line->count) {
                return false;
            }
            line->laid[i] = fh_minus(line->given[i], fh_scaled(at.gap + clearance, at.direction));
        }
        if (fh_length(fh_minus(line->laid[i], line->laid[i - 1])) >
            (1 + most_stretch) * fh_length(fh_minus(line->given[i], line->given[i - 1]))) {
            return false;
        }
    }
    return true;
}

static void read_path(const near_solid *solid, const path *line) {
    line->given[0] = solid->table->end(solid->object, 0);
    for (size_t i = 0; i < solid->spheres.count; i++) {
        line->given[i + 1] = solid->table->locate(solid->object, i).position;
    }
    line->given[line->count - 1] = solid->table->end(solid->object, 1);
}

static void clear_line(fh_context *context, const bounds *box, const near_solid *solid,
                       path *line) {
    const net_work *work = work_of(context);
    const double skin = work->contact->skin;
    const char *name = solid->object->name;
    for (size_t k = 0; k < work->draft.sheets.count; k++) {
        read_path(solid, line);
        if (!find_sides(work, box, &work->draft.sheets.each[k], line)) {
            continue;
        }
        const bool fits = lay_back(work, k, solid->spheres.radius + skin, line) ||
                          lay_back(work, k, close_lay * skin, line);
        if (!fits || !solid->table->lay(solid->object, line->laid + 1)) {
            fh_warn(context,
                    "[through-netting] the line '%s' starts through its netting at %.3g, %.3g, "
                    "%.3g, and stays caught there. Initial shapes and <Equilibrium/> ignore "
                    "contact; start the line clear of the net, and let the run bring them together",
                    name, line->crossing.x, line->crossing.y, line->crossing.z);
            return;
        }
        if (work->has_shelter) { /* Only the search for equilibrium has taken that so far. */
            fh_warn(context,
                    "[through-netting] the static equilibrium ignores contact, and has the line "
                    "'%s' through its netting. The line starts against the netting instead, so "
                    "let the run settle",
                    name);
        }
    }
}

static bool is_free_body(const near_solid *solid) {
    return !solid->table->end && solid->first_sphere < solid->end_sphere;
}

static fh_vec3 centre_of(const near_solid *body) {
    return body->table->locate(body->object, body->first_sphere).position;
}

void fh_net_note_bodies(const net_work *work) {
    for (size_t i = 0; i < work->contact->solid_count; i++) {
        near_solid *body = &work->contact->solids[i];
        if (!is_free_body(body) || body->has_start) {
            continue;
        }
        const fh_vec3 centre = centre_of(body);
        for (size_t point = 0; point < work->draft.points.count; point++) {
            const size_t slot = work->slot_of[point];
            const fh_vec3 offset = fh_minus(centre, vector_of(&work->place[slot]));
            if (point == 0 || fh_length(offset) < fh_length(body->start_offset)) {
                body->start_slot = slot;
                body->start_offset = offset;
            }
        }
        body->has_start = true;
    }
}

/* The net has moved too, so the body's way is taken from where it started beside the netting. */
static void check_body(fh_context *context, near_solid *body) {
    const net_work *work = work_of(context);
    fh_vec3 ends[2] = {fh_plus(vector_of(&work->place[body->start_slot]), body->start_offset),
                       centre_of(body)};
    path way = {.count = 2, .given = ends};
    body->has_start = false;
    for (size_t k = 0; k < work->draft.sheets.count; k++) {
        if (crosses(work, &work->draft.sheets.each[k], &way, 1)) {
            fh_warn(context,
                    "[through-netting] the static equilibrium ignores contact, and has taken '%s' "
                    "through its netting. Name it in the Hold of <Equilibrium/>, and let the run "
                    "bring it to the netting",
                    body->object->name);
            return;
        }
    }
}

fh_status fh_net_clear_lines(fh_context *context) {
    const net_work *work = work_of(context);
    const bounds box = fh_net_bounds(work);
    fh_net_note_holders(work, fh_time(context));
    for (size_t i = 0; i < work->contact->solid_count; i++) {
        near_solid *solid = &work->contact->solids[i];
        if (solid->has_start) {
            check_body(context, solid);
        }
        if (!solid->table->end || !solid->table->lay) {
            continue;
        }
        const size_t count = solid->spheres.count + 2;
        fh_vec3 *points = calloc(2 * count, sizeof *points);
        bool *sides = calloc(count, sizeof *sides);
        const bool has_memory = points && sides;
        if (has_memory) {
            clear_line(context, &box, solid,
                       &(path){count, points, points + count, sides,
                               .is_fast = {solid->is_fast[0], solid->is_fast[1]}});
        }
        free(points);
        free(sides);
        if (!has_memory) {
            return fh_fail(context, "there is not enough memory to place lines against the net");
        }
    }
    return FH_OK;
}
