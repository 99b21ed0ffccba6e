#include "members.h"

#include "member_overlaps.h"
#include "wet_cylinder.h"

#include <fhsim/children.h>
#include <fhsim/instance.h>
#include <fhsim/log.h>

enum { ENDS = 2, MOST_STRIPS = 10000 };

static fh_status read_member(fh_context *context, const members *all, const char *name,
                             cylinder *read) {
    fh_matrix given;
    const fh_field field = {.kind = FH_FIELD_MATRIX, .name = name};
    FH_TRY(fh_declare(context, &field, &given));
    const size_t count = given.rows * given.columns;
    if (count != 7 && count != 9 && count != 11) {
        return fh_fail_at(context, name,
                          "%s has %zu numbers; give x,y,z of each end and the diameter, then "
                          "perhaps Cd and Ca, then perhaps CdEnd and CaEnd",
                          name, count);
    }
    const double *values = given.values;
    const fh_vec3 span = fh_minus(fh_vec3_from(values + 3), fh_vec3_from(values));
    *read = (cylinder){name,
                       fh_vec3_from(values),
                       fh_scaled(1 / fh_length(span), span),
                       fh_length(span),
                       values[6] / 2,
                       .coefficients = all->coefficients};
    if (!isnormal(read->length) || !(read->radius > 0)) {
        return fh_fail_at(context, name, "%s needs two different ends and a diameter above 0",
                          name);
    }
    morison *own = &read->coefficients;
    double *const coefficients[] = {&own->drag, &own->added_mass, &own->end_drag,
                                    &own->end_added_mass};
    for (size_t i = 7; i < count; i++) {
        *coefficients[i - 7] = values[i];
        if (!(values[i] >= 0)) {
            return fh_fail_at(context, name, "%s has a coefficient below 0", name);
        }
    }
    return FH_OK;
}

static fh_status read_members(fh_context *context, members *made) {
    size_t room = 1;
    const fh_attribute *given;
    for (size_t i = 0; (given = fh_attribute_at(context, i)); i++) {
        room += fh_name_after("Member.", given) != NULL;
    }
    made->each = fh_allocate(context, room, sizeof *made->each);
    if (!made->each) {
        return FH_FAIL;
    }
    for (size_t i = 0; (given = fh_attribute_at(context, i)); i++) {
        if (fh_name_after("Member.", given)) {
            FH_TRY(read_member(context, made, given->name, &made->each[made->count++]));
        }
    }
    for (size_t i = 0; i < made->count; i++) {
        find_exposed_faces(made, &made->each[i]);
    }
    return FH_OK;
}

/* A strip takes the water's motion at its middle. For a wave of number k that puts the inertia
 * force off by (k strip)^2 / 24, and the drag by four times as much: 0.3% and 1% at this length.
 * In an irregular sea those errors add as the waves' variances do. */
static double longest_strip_in(const fh_waves *waves) {
    double variance = 0, slope_variance = 0;
    for (size_t i = 0; i < waves->count; i++) {
        variance += pow(waves->amplitude[i], 2);
        slope_variance += pow(waves->amplitude[i] * waves->number[i], 2);
    }
    return slope_variance > 0 ? 0.25 * sqrt(variance / slope_variance) : INFINITY;
}

static double count_strips(const members *all, const cylinder *of, double longest) {
    if (!isnan(all->strip_length)) {
        return ceil(of->length / all->strip_length);
    }

    /* In still water the drag of a turning member needs a few, and 32 give it to 0.2%. */
    const double for_shape = fmin(fmax(ceil(of->length / of->radius), 4), 32);
    return fmax(for_shape, ceil(of->length / longest));
}

/* Cuts the members into the strips that this sea needs. */
static fh_status cut_strips(fh_context *context, members *of, const fh_sea *sea) {
    double longest = of->body->ignores_waves ? INFINITY : longest_strip_in(&sea->waves);
    if (sea->varies & FH_FLOW_VARIES) {
        longest = fmin(longest, 2.5); /* It gives the drag of a surface layer 20 m deep to 0.4%. */
    }
    of->point_count = 0;
    for (cylinder *each = of->each; each < of->each + of->count; each++) {
        const double strips = count_strips(of, each, longest);
        if (strips > MOST_STRIPS) {
            return fh_fail_at(context, isnan(of->strip_length) ? each->attribute : "StripLength",
                              "%s would have over %d strips; lengthen them with StripLength",
                              each->attribute, MOST_STRIPS);
        }
        if (each->strips != (size_t)strips) {
            each->shares = fh_allocate(context, (size_t)strips, sizeof *each->shares);
            each->strips = each->shares ? (size_t)strips : 0;
            if (!each->shares) {
                return FH_FAIL;
            }
            FH_TRY(find_strip_shares(context, of, each));
        }
        each->first_point = of->point_count;
        of->point_count += ENDS + each->strips;
    }
    return FH_OK;
}

/* The part that counts of all that comes of the water which they displace. */
static double displacing(const members *all) {
    return all->has_drag_only ? 0 : 1;
}

static fh_status prepare(fh_context *context, void *self, const fh_sea *sea, fh_load_needs *needs) {
    members *of = self;
    const size_t room = of->point_count;
    FH_TRY(cut_strips(context, of, sea));
    if (of->point_count > room || !of->points) {
        of->points = fh_allocate(context, of->point_count, sizeof *of->points);
    }
    if (!of->points) {
        return FH_FAIL;
    }
    *needs = (fh_load_needs){.point_count = of->point_count, .points = of->points};
    for (const cylinder *each = of->each; each < of->each + of->count; each++) {
        const double strip = each->length / (double)each->strips;
        for (size_t i = 0; i < ENDS + each->strips; i++) {
            const double distance = i < ENDS ? (double)i * each->length : ((double)i - 1.5) * strip;
            of->points[each->first_point + i] = point_along(each, distance);
        }
        needs->displaced +=
            displacing(of) * sea->water_density * M_PI * each->radius * each->radius * each->length;
    }
    return FH_OK;
}

/* A member as it lies now, in the world's axes. */
typedef struct placed {
    cylinder *of;
    const fh_sea *sea;
    const fh_sea_query *water;
    fh_vec3 axis;
    fh_vec3 velocity, swing; /* Of its start, and what each metre along it adds. */
    bool is_plain;
    double displacing;
    double area;  /* Of the water that it displaces. */
    double reach; /* How far a cross-section reaches up and down. */
} placed;

static fh_vec3 vector_at(double *const runs[3], size_t point) {
    return (fh_vec3){runs[0][point], runs[1][point], runs[2][point]};
}

static double depth_at(const fh_sea_query *water, size_t point) {
    return water->position[2][point] + water->elevation[point];
}

static fh_vec3 flow_at(const placed *now, size_t point, double distance) {
    return fh_minus(vector_at(now->water->velocity, point),
                    fh_plus(now->velocity, fh_scaled(distance, now->swing)));
}

/* Sums over the strips, of something and of its moments along the member. */
typedef struct strip_sums {
    fh_vec3 force, moment;
    double wet[2];   /* The length that displaces water. */
    double added[3]; /* The length that has added mass. */
    double across;
    double ceded; /* The force along it, for each kg/m, on what other members count. */
} strip_sums;

static strip_sums sum_strips(const placed *now) {
    cylinder *of = now->of;
    of->resistance[0] = of->resistance[1] = of->resistance[2] = of->waterplane[0] =
        of->waterplane[1] = 0;
    const double strip = of->length / (double)of->strips;
    const double displaced = now->sea->water_density * now->area;
    const double added_mass = displaced * of->coefficients.added_mass;
    const double drag = now->sea->water_density * of->radius * of->coefficients.drag;
    const double half_height = now->reach + fabs(now->axis.z) * strip / 2;
    strip_sums sums = {0};
    for (size_t i = 0; i < of->strips; i++) {
        const size_t point = of->first_point + ENDS + i;
        const double depth = depth_at(now->water, point);
        const double share = of->shares[i];
        double distance = ((double)i + 0.5) * strip, length = strip;
        entrained water = {strip, 0};
        if (depth < half_height) {
            const wet_part part = wet_cylinder(depth, now->reach, now->axis.z, strip);
            if (!(part.length > 0)) {
                continue;
            }
            water = now->is_plain || added_mass == 0
                        ? (entrained){part.length, 0}
                        : entrained_by_cylinder(depth, now->reach, now->axis.z, strip);
            length = part.length;
            distance += part.along / length;
            sums.across += share * part.across;
            const double cut = share * now->area * strip / (2 * half_height);
            of->waterplane[0] += cut;
            of->waterplane[1] += cut * distance;
        }
        const double wet = share * length, added = share * water.length;
        const fh_vec3 acceleration = vector_at(now->water->acceleration, point);
        if (share < 1) {
            sums.ceded += (length - wet) *
                          (fh_dot(acceleration, now->axis) - now->sea->gravity * now->axis.z);
        }
        const fh_vec3 flow = across(now->axis, flow_at(now, point, distance));

        /* Slamming, by von Karman's momentum theory: the water that a strip takes on as it goes in
         * must be brought to its velocity. Only the flow across it strikes it, so the waves do not
         * slam an upright pile. On the way out it sheds the water, and gets nothing back. */
        const double slamming = share * added_mass * water.growth * fmax(-flow.z, 0);
        const double resistance = wet * drag * fh_length(flow) + slamming;
        const fh_vec3 force =
            fh_plus(fh_scaled(resistance, flow),
                    fh_scaled(wet * displaced + added * added_mass, acceleration));
        of->resistance[0] += 2 * resistance;
        of->resistance[1] += 2 * resistance * distance;
        of->resistance[2] += 2 * resistance * distance * distance;
        sums.force = fh_plus(sums.force, force);
        sums.moment = fh_plus(sums.moment, fh_scaled(distance, force));
        sums.wet[0] += wet;
        sums.wet[1] += wet * distance;
        sums.added[0] += added;
        sums.added[1] += added * distance;
        sums.added[2] += added * (distance * distance + length * length / 12);
    }
    return sums;
}

/* Everything across the member, and the moment of its buoyancy. */
static void add_side_loads(const placed *now, const fh_motion *body, fh_dynamics *to) {
    const cylinder *of = now->of;
    strip_sums sums = sum_strips(now);
    const double displaced = now->sea->water_density * now->area;

    /* The pressure on its ends acts as on the whole member, with what other members count. */
    if (sums.ceded != 0) {
        fh_add_force(to, of->start, fh_scaled(-displaced * sums.ceded, of->axis));
    }
    if (sums.wet[0] == 0) {
        return;
    }
    const double lift = displaced * now->sea->gravity;
    sums.force.z -= lift * sums.wet[0];
    sums.moment.z -= lift * sums.wet[1];

    /* Where the surface cuts it, the buoyancy acts below the axis. */
    if (now->reach > 0) {
        sums.moment.z += lift * sums.across * now->axis.z * of->radius * of->radius / now->reach;
    }
    fh_add_force(to, of->start, fh_row_times(across(now->axis, sums.force), body->rotation));

    /* The added mass, as a point at its centre and a thin rod about that. */
    const double per_length = displaced * of->coefficients.added_mass;
    const double centre = sums.added[0] > 0 ? sums.added[1] / sums.added[0] : 0;
    const double rod = per_length * (sums.added[2] - centre * sums.added[1]);
    const fh_mat3 normal = fh_mat3_plus(fh_diagonal(1), -1, fh_outer(of->axis, of->axis));
    fh_add_mass(to, point_along(of, centre),
                fh_mat3_plus(fh_diagonal(0), per_length * sums.added[0], normal),
                body->angular_velocity);
    to->mass.angular = fh_mat3_plus(to->mass.angular, rod, normal);
    const fh_vec3 moment =
        fh_minus(fh_row_times(sums.moment, body->rotation),
                 fh_scaled(rod * fh_dot(body->angular_velocity, of->axis), body->angular_velocity));
    to->load.angular = fh_plus(to->load.angular, fh_cross(of->axis, moment));
}

/* Everything along the member, which acts on its ends. The pressure there is exact, where a sum of
 * buoyancy and the water's acceleration would be a small difference of large numbers. */
static void add_end_loads(const placed *now, size_t end, const fh_motion *body, fh_dynamics *to) {
    const cylinder *of = now->of;
    const size_t point = of->first_point + end;
    const double density = now->sea->water_density, weight = density * now->sea->gravity;
    const double depth = depth_at(now->water, point);
    const wet_part disc = wet_disc(depth, now->reach);
    const double pressure =
        disc.length * (weight * now->water->position[2][point] + now->water->pressure[point]) +
        disc.across * weight * now->reach;
    fh_add_force(to, of->start, fh_scaled(now->area * (end ? -pressure : pressure), of->axis));
    const face *exposed = &of->faces[end];
    if (exposed->area == 0) {
        return;
    }

    /* A level end takes on its drag and added mass over a short way, so that they do not jump. */
    const entrained water =
        entrained_by_disc(depth, fmax(now->reach, fmin(of->radius, of->length) / 20));
    const double added_mass =
        now->displacing * density * of->coefficients.end_added_mass * exposed->volume;
    const double added = water.length * added_mass;
    const double flow = fh_dot(
        fh_minus(vector_at(now->water->velocity, point), fh_velocity_at(body, exposed->centre)),
        now->axis);
    const double drag = water.length * density * of->coefficients.end_drag * exposed->area / 2;
    const double slamming =
        now->is_plain ? 0 : added_mass * water.growth * fmax(-flow * now->axis.z, 0);
    now->of->end_resistance[end] = 2 * (drag * fabs(flow) + slamming);
    const double force = of->end_resistance[end] * flow / 2 +
                         added * fh_dot(vector_at(now->water->acceleration, point), now->axis);
    fh_add_force(to, exposed->centre, fh_scaled(force, of->axis));
    if (added > 0) {
        fh_add_mass(to, exposed->centre, fh_outer(fh_scaled(added, of->axis), of->axis),
                    body->angular_velocity);
    }
}

static fh_status add(fh_context *context, void *self, const fh_surroundings *around,
                     fh_dynamics *to) {
    (void)context;
    const members *all = self;
    const fh_motion *body = around->body;
    for (cylinder *each = all->each; each < all->each + all->count; each++) {
        const fh_vec3 axis = fh_apply(body->rotation, each->axis);
        const placed now = {
            .of = each,
            .sea = around->sea,
            .water = &around->water,
            .axis = axis,
            .velocity = fh_velocity_at(body, each->start),
            .swing = fh_apply(body->rotation, fh_cross(body->angular_velocity, each->axis)),
            .is_plain = all->are_plain,
            .displacing = displacing(all),
            .area = displacing(all) * M_PI * each->radius * each->radius,
            .reach = each->radius * sqrt(axis.x * axis.x + axis.y * axis.y)};
        add_side_loads(&now, body, to);
        add_end_loads(&now, 0, body, to);
        add_end_loads(&now, 1, body, to);
    }
    return FH_OK;
}

/* Adds a resistance along one direction at a point. */
static void add_along(fh_mat6 *to, fh_vec3 arm, fh_vec3 direction, double size) {
    const fh_vec3 turn = fh_cross(arm, direction);
    to->linear = fh_mat3_plus(to->linear, size, fh_outer(direction, direction));
    to->upper = fh_mat3_plus(to->upper, size, fh_outer(direction, turn));
    to->lower = fh_mat3_plus(to->lower, size, fh_outer(turn, direction));
    to->angular = fh_mat3_plus(to->angular, size, fh_outer(turn, turn));
}

/* The drag across is taken as a point at its centre and a thin rod about that. */
static void add_slopes(const cylinder *of, const fh_surroundings *around, fh_mat6 *damping,
                       fh_mat6 *stiffness) {
    if (of->resistance[0] > 0) {
        const double centre = of->resistance[1] / of->resistance[0];
        const fh_mat3 normal = fh_mat3_plus(fh_diagonal(1), -1, fh_outer(of->axis, of->axis));
        fh_add_at_point(damping, point_along(of, centre),
                        fh_mat3_scaled(of->resistance[0], normal));
        damping->angular =
            fh_mat3_plus(damping->angular, of->resistance[2] - centre * of->resistance[1], normal);
    }
    for (size_t end = 0; end < ENDS; end++) {
        if (of->end_resistance[end] > 0) {
            add_along(damping, of->faces[end].centre, of->axis, of->end_resistance[end]);
        }
    }
    if (of->waterplane[0] > 0) {
        add_along(stiffness, point_along(of, of->waterplane[1] / of->waterplane[0]),
                  around->body->rotation.z,
                  around->sea->water_density * around->sea->gravity * of->waterplane[0]);
    }
}

/* The most that a member can resist: lying in the surface, with all its drag. Simpson's rule
 * spreads that along it. Whatever feels drag across is wet, and so is slowed by its added mass too.
 */
static void add_bounds(const members *all, const cylinder *of, const fh_surroundings *around,
                       fh_mat6 *damping, fh_mat6 *stiffness) {
    const double density = around->sea->water_density;
    const double side = 2 * of->radius * of->length, end = M_PI * of->radius * of->radius;
    const double added = displacing(all) * density * of->coefficients.added_mass * end * of->length;
    const double drag =
        density * around->bounding_speed *
        (side * of->coefficients.drag * all->body->mass / fmax(all->body->mass, added) +
         (of->faces[0].area + of->faces[1].area) * of->coefficients.end_drag);
    for (int i = 0; i <= 2; i++) {
        const fh_vec3 arm = point_along(of, i * of->length / 2);
        const double share = i == 1 ? 4.0 / 6 : 1.0 / 6;
        add_along(stiffness, arm, normal_to(of->axis),
                  displacing(all) * share * density * around->sea->gravity * (side + end));
        add_along(damping, arm, normal_to(of->axis), share * drag);
    }
}

static void resist(const void *self, const fh_surroundings *around, fh_mat6 *damping,
                   fh_mat6 *stiffness) {
    const members *all = self;
    for (const cylinder *each = all->each; each < all->each + all->count; each++) {
        if (around->bounding_speed > 0) {
            add_bounds(all, each, around, damping, stiffness);
        } else {
            add_slopes(each, around, damping, stiffness);
        }
    }
}

void list_member_feet(const members *all, fh_vec3 *arms) {
    for (const cylinder *each = all->each; each < all->each + all->count; each++) {
        const fh_vec3 first = fh_scaled(each->radius, normal_to(each->axis));
        const fh_vec3 second = fh_cross(each->axis, first);
        for (size_t i = 0; i < FEET_OF_A_MEMBER; i++) {
            const size_t corner = i / 2;
            const double angle = 4 * M_PI * (double)corner / FEET_OF_A_MEMBER;
            const fh_vec3 rim =
                fh_plus(fh_scaled(cos(angle), first), fh_scaled(sin(angle), second));
            *arms++ = fh_plus(point_along(each, i % 2 ? each->length : 0), rim);
        }
    }
}

fh_status add_members(fh_context *context, members *all) {
    static const fh_body_load load = {sizeof(fh_body_load), prepare, add, .resist = resist};
    all->body = context->self;
    FH_TRY(read_members(context, all));
    if (all->count > 0) {
        return fh_body_add_load(context, &load, all);
    }
    return FH_OK;
}
