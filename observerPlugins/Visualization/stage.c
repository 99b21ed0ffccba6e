#include "stage.h"

#include <fhsim/instance.h>
#include <fhsim/names.h>

#include <string.h>

/* Squares and sums of these still fit a float. */
static const double LARGEST = 1e15;

static bool are_drawable(const double *numbers, size_t count) {
    bool are = true;
    for (size_t i = 0; i < count; i++) {
        are &= fabs(numbers[i]) < LARGEST;
    }
    return are;
}

/* One of a colour map's two ranges of values, or null if it is left to the view. */
static const double *range_of_map(const actor *map, size_t pair) {
    const fh_bound *extent = &map->shape->bound[FH_ROLE_EXTENT];
    if (map->kind != FH_COLOUR_MAP || extent->columns) {
        return NULL;
    }
    return extent->constants[pair] < extent->constants[pair + 1] ? extent->constants + pair : NULL;
}

static bool is_same_range(const double *first, const double *second) {
    return first && second ? first[0] == second[0] && first[1] == second[1] : first == second;
}

/* Shapes share a legend only if they name the same quantity, so that a twine's few newtons are not
 * lost on the scale of the moorings. */
static legend *legend_for(stage *on, const actor *of) {
    const fh_scene_shape *shape = of->shape;
    const double *fixed = range_of_map(of, MAP_COLOURS);
    const char *unit = shape->bound[FH_ROLE_VALUES].unit;
    for (size_t i = 0; i < on->legend_count; i++) {
        if (!strcmp(on->legends[i].text, shape->described.text) &&
            !strcmp(on->legends[i].unit, unit) && is_same_range(on->legends[i].fixed, fixed)) {
            return &on->legends[i];
        }
    }
    on->legends[on->legend_count] =
        (legend){.text = shape->described.text, .unit = unit, .fixed = fixed};
    return &on->legends[on->legend_count++];
}

static size_t count_parts(const actor *of) {
    const size_t indices = of->counts[FH_ROLE_INDICES];
    if (of->kind == FH_POLYLINE) {
        return indices ? indices / 2 : of->point_count - 1;
    }
    return has_triangles(of) ? (indices ? indices : of->point_count) / 3 : 0;
}

size_t corner_of(const actor *of, size_t part, size_t corner) {
    const size_t index = part * (has_triangles(of) ? 3 : 2) + corner;
    if (of->counts[FH_ROLE_INDICES]) {
        return (size_t)of->numbers[FH_ROLE_INDICES][index];
    }
    return has_triangles(of) ? index : part + corner;
}

static fh_status chain_corners(actor *mesh, fh_context *context) {
    mesh->first_corner = fh_allocate(context, mesh->point_count, sizeof(size_t));
    mesh->next_corner = fh_allocate(context, 3 * mesh->part_count + 1, sizeof(size_t));
    mesh->normals = fh_allocate(context, mesh->part_count, sizeof(vec3s));
    FH_TRY(mesh->first_corner && mesh->next_corner && mesh->normals ? FH_OK : FH_FAIL);
    for (size_t corner = 0; corner < 3 * mesh->part_count; corner++) {
        size_t *first = &mesh->first_corner[corner_of(mesh, corner / 3, corner % 3)];
        mesh->next_corner[corner + 1] = *first;
        *first = corner + 1;
    }
    return FH_OK;
}

static fh_status cast(stage *on, fh_context *context, actor *made, const fh_scene_shape *shape) {
    *made = (actor){.shape = shape, .kind = shape->described.kind, .is_sound = true};
    for (fh_role role = 0; role < FH_ROLE_COUNT; role++) {
        const fh_bound *bound = &shape->bound[role];
        made->counts[role] = bound->count;
        if (bound->columns) {
            made->numbers[role] = fh_allocate(context, bound->count, sizeof(double));
            FH_TRY(made->numbers[role] ? FH_OK : FH_FAIL);
        } else {
            made->numbers[role] = (double *)bound->constants;
            made->is_sound &= are_drawable(bound->constants, bound->count);
        }
    }
    const size_t points = is_placed(made) ? made->counts[FH_ROLE_POINTS] / 3 : 0;
    made->point_count = points ? points : 1;
    made->part_count = count_parts(made);
    made->points = fh_allocate(context, made->point_count, sizeof *made->points);
    made->left_out = fh_allocate(context, made->part_count + 1, sizeof *made->left_out);
    if (made->part_count && made->counts[FH_ROLE_VALUES]) {
        made->legend = legend_for(on, made);
    }
    FH_TRY(made->points && made->left_out ? FH_OK : FH_FAIL);
    return made->kind == FH_MESH ? chain_corners(made, context) : FH_OK;
}

fh_status make_stage(stage *made, fh_context *context, const fh_scene *scene) {
    made->actors = fh_allocate(context, scene->shape_count + 1, sizeof *made->actors);
    made->legends = fh_allocate(context, scene->shape_count + 1, sizeof *made->legends);
    FH_TRY(made->actors && made->legends ? FH_OK : FH_FAIL);
    const char *object = "";
    for (; made->actor_count < scene->shape_count; made->actor_count++) {
        actor *each = &made->actors[made->actor_count];
        FH_TRY(cast(made, context, each, scene->shapes[made->actor_count]));
        each->leads = is_placed(each) && strcmp(object, each->shape->described.object) != 0;
        object = each->leads ? each->shape->described.object : object;
        made->object_count += each->leads && each->kind != FH_READOUT;
    }
    clear_stage(made);
    return FH_OK;
}

void fix_colours(stage *on, const double range[2]) {
    legend *chosen = on->legends;
    for (size_t i = 0; i < on->legend_count; i++) {
        if (!strcmp(on->legends[i].text, "Tension")) {
            chosen = &on->legends[i];
        }
    }
    chosen->fixed = range;
}

void clear_stage(stage *of) {
    of->visited = empty_box();
    for (size_t i = 0; i < of->legend_count; i++) {
        of->legends[i].least = INFINITY;
        of->legends[i].most = -INFINITY;
    }
    for (size_t i = 0; i < of->actor_count; i++) {
        of->actors[i].longest = 0;
    }
}

static bool read_numbers(actor *of, const double *sample) {
    const bool is_written = of->kind == FH_READOUT || of->kind == FH_PANEL; /* Even as nan. */
    bool is_sound = of->is_sound;
    for (fh_role role = 0; role < FH_ROLE_COUNT; role++) {
        if (of->shape->bound[role].columns) {
            fh_read_bound(&of->shape->bound[role], sample, of->numbers[role]);
            is_sound &= (is_written && role == FH_ROLE_VALUES) ||
                        are_drawable(of->numbers[role], of->counts[role]);
        }
    }
    return is_sound && !(of->counts[FH_ROLE_HIDDEN] && of->numbers[FH_ROLE_HIDDEN][0] != 0);
}

static mat3s read_attitude(const double *given, size_t count) {
    if (count == 4) {
        const versors turn = {{(float)given[1], (float)given[2], (float)given[3], (float)given[0]}};
        return glms_quat_mat3(glms_quat_normalize(turn));
    }
    const vec3s angles = count == 3 ? xyz((float)given[0], (float)given[1], (float)given[2])
                                    : xyz(0, 0, count ? (float)given[0] : 0);
    return glms_mat4_pick3(glms_euler_zyx(angles));
}

/* A turn in floats is good for a body's own small numbers, but not for map coordinates. */
static void place_points(stage *on, actor *of) {
    static const double zero[3] = {0};
    const double *position = of->counts[FH_ROLE_POSITION] ? of->numbers[FH_ROLE_POSITION] : zero;
    const double *local = of->counts[FH_ROLE_POINTS] ? of->numbers[FH_ROLE_POINTS] : zero;
    const float reach = of->kind <= FH_CYLINDER ? glms_vec3_max(of->extent) / 2 : 0;
    of->bounds = empty_box();
    for (size_t i = 0; i < of->point_count; i++, local += 3) {
        double world[3];
        for (size_t axis = 0; axis < 3; axis++) {
            world[axis] = position[axis] + of->turn.raw[0][axis] * local[0] +
                          of->turn.raw[1][axis] * local[1] + of->turn.raw[2][axis] * local[2];
        }
        if (!on->has_origin) {
            on->has_origin = true;
            on->origin[0] = 1e3 * round(world[0] / 1e3);
            on->origin[1] = 1e3 * round(world[1] / 1e3);
        }
        of->points[i] = xyz((float)(world[0] - on->origin[0]), (float)(world[1] - on->origin[1]),
                            (float)world[2]);
        of->bounds = joined(of->bounds, (box){of->points[i], of->points[i]});
    }

    /* A solid takes the room of its turned box. */
    for (size_t axis = 0; reach > 0 && axis < 3; axis++) {
        const vec3s half =
            glms_vec3_abs(glms_vec3_scale(of->turn.col[axis], of->extent.raw[axis] / 2));
        of->bounds =
            (box){glms_vec3_sub(of->bounds.low, half), glms_vec3_add(of->bounds.high, half)};
    }
}

static vec4s usual_colour(fh_shape_kind kind) {
    switch (kind) {
    case FH_POLYLINE:
    case FH_LABEL:
        return rgba(.86F, .88F, .9F, 1);
    case FH_READOUT:
    case FH_PANEL:
        return rgba(1, .95F, .75F, 1);
    case FH_ARROW:
        return rgba(1, .35F, .6F, 1);
    default:
        return rgba(1, .72F, .16F, 1);
    }
}

static void read_look(actor *of) {
    const size_t extents = of->counts[FH_ROLE_EXTENT];
    for (size_t axis = 0; axis < 3; axis++) {
        of->extent.raw[axis] =
            extents ? fabsf((float)of->numbers[FH_ROLE_EXTENT][axis % extents]) : 0;
    }
    of->colour = usual_colour(of->kind);
    for (size_t i = 0; i < of->counts[FH_ROLE_COLOUR]; i++) {
        of->colour.raw[i] = glm_clamp_zo((float)of->numbers[FH_ROLE_COLOUR][i]);
    }
    memset(of->left_out, 0, of->part_count);
    for (size_t i = 0; i < of->counts[FH_ROLE_GAPS]; i++) {
        const double gap = of->numbers[FH_ROLE_GAPS][i];
        if (gap >= 1 && gap <= (double)of->part_count) {
            of->left_out[(size_t)gap - 1] = true;
        }
    }
}

static void widen_ranges(actor *of) {
    const double *values = of->numbers[FH_ROLE_VALUES];
    for (size_t i = 0; of->legend && i < of->counts[FH_ROLE_VALUES]; i++) {
        of->legend->least = fmin(of->legend->least, values[i]);
        of->legend->most = fmax(of->legend->most, values[i]);
    }
    if (of->kind == FH_ARROW) {
        of->longest = fmaxf(of->longest, (float)hypot(hypot(values[0], values[1]), values[2]));
    }
}

/* The scale of a force starts at zero. Otherwise a line whose tension hardly varies would run from
 * blue to red, and look slack at one end. */
static void round_legend(legend *of) {
    const double *fixed = of->fixed;
    const double lowest = strcmp(of->unit, "N") == 0 ? fmin(of->least, 0) : of->least;
    const double least = fixed ? fixed[0] : lowest;
    const double most = fixed ? fixed[1] : of->most;
    const double size = fmax(fabs(least), fabs(most));
    const double span = fixed ? most - least : fmax(most - least, size > 1e-9 ? size / 100 : 1);
    of->step = round_step(span / 3);
    of->low = fixed ? least : of->step * floor(least / of->step);
    of->high = fixed ? most : fmax(of->step * ceil(most / of->step), of->low + of->step);
}

void set_stage(stage *of, double time, const double *sample) {
    of->time = time;
    of->surface = of->seabed = NULL;
    for (size_t i = 0; i < of->actor_count; i++) {
        actor *each = &of->actors[i];
        each->is_shown = read_numbers(each, sample);
        if (!each->is_shown) {
            continue;
        }
        read_look(each);
        each->turn = read_attitude(each->numbers[FH_ROLE_ATTITUDE], each->counts[FH_ROLE_ATTITUDE]);
        if (is_placed(each)) {
            place_points(of, each);
            widen_ranges(each);
            of->visited = joined(of->visited, each->bounds);
        } else if (each->kind == FH_SEABED) {
            of->seabed = each;
        } else if (each->kind == FH_SEA_SURFACE) {
            of->surface = each;
        }
    }
    for (size_t i = 0; i < of->legend_count; i++) {
        if (of->legends[i].least <= of->legends[i].most) {
            round_legend(&of->legends[i]);
        }
    }
}

box bounds_of(const stage *on, const char *object) {
    box all = empty_box();
    for (size_t i = 0; i < on->actor_count; i++) {
        const actor *each = &on->actors[i];
        if (each->is_shown && is_placed(each) &&
            fh_same_name(each->shape->described.object, object)) {
            all = joined(all, each->bounds);
        }
    }
    return all;
}

/* From blue to red, and bright all along so that it shows against deep water. */
vec4s colour_at(float fraction) {
    static const vec4s stops[] = {{{.25F, .42F, 1, 1}},   {{.1F, .82F, .95F, 1}},
                                  {{.35F, .95F, .4F, 1}}, {{1, .9F, .15F, 1}},
                                  {{1, .52F, .1F, 1}},    {{1, .13F, .13F, 1}}};
    const size_t last = FH_LENGTH(stops) - 1;
    const float place = glm_clamp_zo(fraction) * (float)last;
    const size_t below = place < (float)last ? (size_t)place : last - 1;
    return glms_vec4_lerp(stops[below], stops[below + 1], place - (float)below);
}

vec4s colour_of_value(const actor *of, size_t index) {
    const legend *scale = of->legend;
    if (!scale) {
        return of->colour;
    }
    const double value = of->numbers[FH_ROLE_VALUES][index];
    const float fraction = (float)((value - scale->low) / (scale->high - scale->low));
    vec4s colour = colour_at(fraction);
    colour.w = of->colour.w;
    if (of->kind == FH_COLOUR_MAP) {
        const double *opacities = of->numbers[FH_ROLE_EXTENT] + MAP_OPACITIES;
        const double *visible = range_of_map(of, MAP_VISIBLE);
        colour.w = glm_lerpc((float)opacities[0], (float)opacities[1], fraction);
        if (visible && (value < visible[0] || value > visible[1])) {
            colour.w = 0;
        }
    }
    return colour;
}
