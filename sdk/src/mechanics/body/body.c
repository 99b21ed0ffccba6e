/* Setting a rigid body up, and its initial state. */
#include "../attachments.h"
#include "parts.h"

#include <fhsim/children.h>

#include <string.h>

/* A foot begins to feel the seabed at this part of the width that the body bears on. */
static const double foot_reach = 0.05;

fh_status fh_read_square_matrix(fh_context *context, const char *name, const fh_matrix *given,
                                size_t size, bool symmetric, fh_mat6 *square) {
    double entries[6][6] = {{0}};
    const size_t count = given->rows * given->columns;
    const bool is_whole = given->rows == size && given->columns == size;
    if (count > 0 && !is_whole && !(count == size && given->rows == 1)) {
        return fh_fail_at(context, name,
                          "%s is %zu x %zu; give the %zu numbers of its diagonal, or %zu x %zu "
                          "with ';' between the rows",
                          name, given->rows, given->columns, size, size, size);
    }
    for (size_t i = 0; i < count; i++) {
        entries[is_whole ? i / size : i][i % size] = given->values[i];
    }
    for (size_t row = 0; row < size; row++) {
        if (entries[row][row] < 0) {
            return fh_fail_at(context, name, "%s has %g on its diagonal, which cannot be below 0",
                              name, entries[row][row]);
        }

        /* Matrices from panel methods are symmetric only to a few digits. */
        for (size_t column = 0; symmetric && column < row; column++) {
            double *below = &entries[row][column], *above = &entries[column][row];
            if (fabs(*below - *above) > 0.02 * sqrt(entries[row][row] * entries[column][column])) {
                return fh_fail_at(
                    context, name,
                    "%s must be symmetric, but row %zu, column %zu is %g and its mirror image %g",
                    name, row + 1, column + 1, *below, *above);
            }
            *below = *above = (*below + *above) / 2;
        }
    }
    *square = fh_mat6_from((const double *)entries);
    return FH_OK;
}

static fh_status find_dry_mass(fh_context *context, fh_body *self) {
    fh_mat6 given;
    FH_TRY(fh_read_square_matrix(context, "Inertia", &self->given_inertia, 3, true, &given));
    self->inertia = given.linear;

    /* A flat body is on the limit, and rounded figures may pass it a little. */
    if (!fh_is_positive_definite(self->inertia) ||
        !fh_is_positive_definite(
            fh_mat3_plus(fh_diagonal(0.52 * fh_trace(self->inertia)), -1, self->inertia))) {
        return fh_fail_at(context, "Inertia",
                          "no body has this Inertia: each principal moment must be above 0, and at "
                          "most the sum of the other two");
    }
    self->dry_mass = (fh_mat6){.angular = self->inertia};
    fh_add_at_point(&self->dry_mass, fh_vec3_from(self->centre_of_mass), fh_diagonal(self->mass));
    self->work->size = 2 * sqrt(fh_mat3_bound(self->inertia) / self->mass);
    fh_fill_with_spheres(self);
    return FH_OK;
}

/* It stands on three or four feet at a time, which together bear as a Body/Point of its mass does.
 */
static fh_status create_contact(fh_context *context, const fh_vec3 *arms, size_t count) {
    const fh_body *self = context->self;
    const double footprint = fh_steel_footprint(self->mass);
    const fh_feet feet = {
        count,          arms,      footprint / fmin((double)count, 4), foot_reach * sqrt(footprint),
        self->friction, self->mass};
    return fh_contact_create(context, &feet, &self->work->contact);
}

void fh_body_feet_around(const fh_body *body, fh_vec3 centre, double most_spread, fh_vec3 arms[4]) {
    const double spread = fmin(sqrt(body->inertia.z.z / body->mass), most_spread);
    for (size_t i = 0; i < 4; i++) {
        arms[i] = fh_plus(centre, (fh_vec3){i % 2 ? spread : -spread, i / 2 ? spread : -spread, 0});
    }
}

fh_status fh_body_add_feet(fh_context *context, const fh_vec3 *own_arms, size_t own_count) {
    size_t room = 4, count = 0;
    const fh_attribute *given;
    for (size_t i = 0; (given = fh_attribute_at(context, i)); i++) {
        room += fh_name_after("Foot.", given) != NULL;
    }
    fh_vec3 *arms = fh_allocate(context, room, sizeof *arms);
    if (!arms) {
        return FH_FAIL;
    }
    for (size_t i = 0; (given = fh_attribute_at(context, i)); i++) {
        if (fh_name_after("Foot.", given)) {
            double arm[3];
            const fh_field field = {
                .kind = FH_FIELD_VECTOR, .name = given->name, .unit = "m", .width = 3};
            FH_TRY(fh_declare(context, &field, arm));
            arms[count++] = fh_vec3_from(arm);
        }
    }
    if (count > 0) {
        return create_contact(context, arms, count);
    }
    if (own_count > 0) {
        return create_contact(context, own_arms, own_count);
    }
    const fh_body *self = context->self;
    fh_body_feet_around(self, fh_vec3_from(self->centre_of_mass), INFINITY, arms);
    return create_contact(context, arms, 4);
}

fh_status fh_body_create_with(fh_context *context, const body_states *states, const char *reads) {
    fh_body *self = context->self;
    self->work = fh_allocate(context, 1, sizeof *self->work);
    if (!self->work) {
        return FH_FAIL;
    }
    self->work->states = states;

    /* The loads come apart from the motion, since a group's bodies need each other's. */
    FH_TRY(fh_create_attachments(context, &self->points, fh_body_place, fh_body_orient, "Loads",
                                 fh_body_sum_loads, reads));
    FH_TRY(fh_declare_group_ports(context, self->work));
    const fh_field motion =
        FH_WORK("Motion", "The rates", .compute = fh_body_move, .reads = "Loads, GroupSum");
    return fh_declare(context, &motion, NULL);
}

fh_status fh_body_create(fh_context *context) {
    FH_TRY(fh_body_create_with(context, &fh_free_states, "Force, Torque, BodyForce, BodyTorque"));
    return find_dry_mass(context, context->self);
}

fh_status fh_body_add_memory(fh_context *context, const char *name, size_t width, fh_state *state) {
    body_work *work = ((const fh_body *)context->self)->work;
    if (work->memory_count == MOST_MEMORIES) {
        return fh_fail(context, "its plugin adds more than %d memories", MOST_MEMORIES);
    }
    work->memories[work->memory_count++] =
        (fh_state_role){FH_STATE_ROLE_MEMORY, state, 0, width, 0};
    return fh_declare(context,
                      &(fh_field){.kind = FH_FIELD_STATE,
                                  .name = name,
                                  .unit = "",
                                  .help = "The memory states of one of the body's loads",
                                  .width = width},
                      state);
}

void *fh_body_load_of(const fh_context *context, const fh_body_load *kind) {
    const load_entry *each = ((const fh_body *)context->self)->work->loads;
    while (each && each->table.add != kind->add) {
        each = each->next;
    }
    return each ? each->self : NULL;
}

fh_status fh_body_add_load(fh_context *context, const fh_body_load *load, void *load_self) {
    load_entry **last = &((fh_body *)context->self)->work->loads;
    while (*last) {
        last = &(*last)->next;
    }
    if (!load->add && !load->review) {
        return fh_fail(context, "its plugin adds a load that has no function `add`");
    }
    *last = fh_allocate(context, 1, sizeof **last);
    if (!*last) {
        return FH_FAIL;
    }
    (*last)->table = *load;
    (*last)->self = load_self;
    ((fh_body *)context->self)->work->has_review |= load->review && load->find_extras;
    return FH_OK;
}

static fh_status allocate_water(fh_context *context, size_t point_count, size_t extra_count) {
    const fh_body *self = context->self;
    body_work *work = self->work;
    fh_sea_query *water = &work->water;
    *water = (fh_sea_query){.size = sizeof *water,
                            .count = point_count,
                            .part = self->ignores_waves ? FH_CALM_SEA : FH_WHOLE_SEA};
    double **const runs[] = {work->places,        work->places + 1,        work->places + 2,
                             water->velocity,     water->velocity + 1,     water->velocity + 2,
                             water->acceleration, water->acceleration + 1, water->acceleration + 2,
                             &water->elevation,   &water->pressure};
    for (size_t i = 0; i < FH_LENGTH(runs); i++) {
        *runs[i] = fh_allocate(context, point_count + 1, sizeof(double));
        if (!*runs[i]) {
            return FH_FAIL;
        }
    }
    for (size_t c = 0; c < 3; c++) {
        water->position[c] = work->places[c];
    }
    work->extra_count = extra_count;
    work->extras = fh_allocate(context, extra_count + 1, sizeof(double));
    const fh_track_plan plan = {.count = self->ignores_waves ? 0 : point_count,
                                .tracked = FH_TRACK_VELOCITY | FH_TRACK_ACCELERATION |
                                           FH_TRACK_ELEVATION | FH_TRACK_PRESSURE,
                                .locate = fh_body_locate,
                                .extra_count = extra_count,
                                .find_extras = fh_body_find_extras};
    if (!work->extras) {
        return FH_FAIL;
    }
    return fh_track_create(context, &work->track, &plan);
}

/* Gives each load its own part of the water and of the extras. */
static void share_water(body_work *work) {
    size_t point = 0, extra = 0;
    for (load_entry *each = work->loads; each; each = each->next) {
        fh_sea_query *own = &each->around.water;
        each->extras = work->extras + extra;
        each->around = (fh_surroundings){&work->motion, work->sea, work->water, each->extras, 0};
        own->count = each->needs.point_count;
        for (size_t c = 0; c < 3; c++) {
            own->position[c] += point;
            own->velocity[c] += point;
            own->acceleration[c] += point;
        }
        own->elevation += point;
        own->pressure += point;
        point += each->needs.point_count;
        extra += each->needs.extra_count;
    }
}

/* A level body has no inertia in roll and pitch, and gives that of its yaw for them. */
static void weigh_points(const fh_body *self) {
    const fh_mat6 inverse = fh_invert_body_mass(self->work, self->dry_mass);
    fh_weigh_attachments(&self->points, &inverse,
                         self->work->is_level ? fh_diagonal(1 / inverse.angular.z.z)
                                              : fh_inverse(inverse.angular));
}

fh_status fh_body_prepare(fh_context *context) {
    const fh_body *self = context->self;
    body_work *work = self->work;
    if (!work || !work->contact) {
        return fh_fail(context,
                       "its plugin must call fh_body_create and fh_body_add_feet in `create`");
    }
    if (work->group) {
        FH_TRY(fh_check_group(context, work->group));
    }
    FH_TRY(fh_find_riders(context));
    FH_TRY(fh_find_barriers(context, &work->barriers));
    work->sea = fh_sea_or_still(self->sea);
    size_t point_count = 0, extra_count = 0;
    for (load_entry *each = work->loads; each; each = each->next) {
        each->needs = (fh_load_needs){0};
        if (each->table.prepare) {
            FH_TRY(each->table.prepare(context, each->self, work->sea, &each->needs));
        }
        point_count += each->needs.point_count;
        extra_count += each->needs.extra_count;
    }
    if (!work->extras || point_count != work->water.count || extra_count != work->extra_count) {
        FH_TRY(allocate_water(context, point_count, extra_count));
    }
    share_water(work);
    fh_contact_prepare(work->contact, work->sea);
    weigh_points(self);
    return fh_track_prepare(context, &work->track, work->sea);
}

fh_status fh_body_initialize(fh_context *context) {
    const fh_body *self = context->self;
    FH_TRY(self->work->states->initialize(context));
    const fh_motion body = fh_body_motion(self);
    for (const load_entry *each = self->work->loads; each; each = each->next) {
        if (each->table.initialize) {
            each->table.initialize(context, each->self, &body);
        }
    }
    return FH_OK;
}

static void review_loads(fh_context *context, bool is_start) {
    const fh_body *self = context->self;
    for (const load_entry *each = self->work->loads; each; each = each->next) {
        if (each->table.review) {
            const fh_motion body = fh_body_motion(self);
            each->table.review(context, each->self, &body, is_start);
        }
    }
}

static fh_status review(fh_context *context) {
    const fh_body *self = context->self;
    double mass = self->mass;
    for (const load_entry *each = self->work->loads; each; each = each->next) {
        mass += each->needs.displaced;
    }
    fh_state_role roles[FH_MAX_STATE_ROLES];
    self->work->states->list_roles(self, roles);
    fh_check_attachments(context, &self->points, roles->state, roles->component_count, mass);
    review_loads(context, true);
    return FH_OK;
}

const fh_review fh_body_review = {sizeof(fh_review), review};

fh_status fh_body_start(fh_context *context) {
    return fh_track_start(context, &((const fh_body *)context->self)->work->track);
}

static fh_track *track_of(const fh_context *context) {
    return &((const fh_body *)context->self)->work->track;
}

/* Where the sea has the extras found in every evaluation, the loads are reviewed once a second. */
static double next_tick(fh_context *context) {
    const body_work *work = ((const fh_body *)context->self)->work;
    if (work->has_review && work->sea->waves.count > 0 && work->sea->sample_period == 0) {
        return floor(fh_time(context) + 1e-6) + 1;
    }
    return fh_track_next(context, track_of(context));
}

static fh_status tick(fh_context *context) {
    review_loads(context, false);
    return fh_track_fire(context, track_of(context));
}

static fh_status save(fh_context *context, const void **bytes, size_t *length) {
    return fh_track_save(track_of(context), bytes, length);
}

static fh_status restore(fh_context *context, const void *bytes, size_t length) {
    return fh_track_restore(context, track_of(context), bytes, length);
}

/* The sea asks before its users are prepared, so this goes by what the loads could ask for. */
static bool feels_waves(fh_context *context) {
    const fh_body *self = context->self;
    bool feels = false;
    for (const load_entry *each = self->work->loads; each; each = each->next) {
        feels |= each->table.find_extras || (each->table.prepare && !self->ignores_waves);
    }
    return feels;
}

const fh_time_events fh_body_time_events = {sizeof(fh_time_events), next_tick, tick, true, NULL};
const fh_memory fh_body_memory = {
    .size = sizeof(fh_memory), .save = save, .restore = restore, .is_cache = true};
const fh_feels_waves fh_body_feels_waves = {sizeof(fh_feels_waves), feels_waves};
