/* Plugins that use what this release adds to the ABI. They link no helper library, so built with
 * this folder's headers they hold nothing of a later release. */
#include <fhsim/ext/analysis.h>
#include <fhsim/ext/migration.h>
#include <fhsim/ext/review.h>
#include <fhsim/mechanics/frame.h>
#include <fhsim/mechanics/structure.h>
#include <fhsim/output_file.h>
#include <fhsim/plugin.h>
#include <fhsim/wake.h>

/* A tank that fills at a steady rate, and knows the level of all tanks together. */
typedef struct tank {
    double rate, height;
    fh_state level;
    const double *levels;
    double *share, *total;
} tank;

static fh_status join_tanks(fh_context *context) {
    tank *self = context->self;
    FH_TRY(fh_join_channel(context, &self->share, "levels"));
    return fh_join_channel(context, &self->levels, "levels");
}

static fh_status fill(fh_context *context) {
    const tank *self = context->self;
    self->level.rate[0] = self->rate;
    return FH_OK;
}

static fh_status share_level(fh_context *context) {
    const tank *self = context->self;
    self->share[0] = self->level.value[0];
    return FH_OK;
}

static fh_status find_total(fh_context *context) {
    const tank *self = context->self;
    self->total[0] = self->levels[0];
    return FH_OK;
}

static fh_status review_level(fh_context *context) {
    const tank *self = context->self;
    if (self->level.value[0] > self->height) {
        context->host->log(context, FH_LOG_ERROR, NULL, "[overfull] it starts above its Height");
    }
    return FH_OK;
}

static fh_status level_from_feet(fh_context *context, const fh_former *former) {
    ((const tank *)context->self)->level.value[0] = 0.3048 * former->states[0].values[0];
    return FH_OK;
}

static const fh_field tank_fields[] = {
    FH_REAL(tank, rate, "Rate", "m/s", "How fast it fills", .flags = FH_TUNABLE),
    FH_REAL(tank, height, "Height", "m", "Its height", .default_value = "9", .flags = FH_GEOMETRY),
    FH_NO_EFFECT(REAL, "Width", "m", "The rate is given as that of the level"),
    FH_STATE(tank, level, "Level", "m", "Its level"),
    FH_OUTPUT(tank, share, "Share", "m", "Its level, for the other tanks", .flags = FH_HIDDEN,
              .compute = share_level, .reads = ""),
    FH_INPUT(tank, levels, "Levels", "m", "The sum of all shares", .flags = FH_HIDDEN | FH_SUMMED,
             .default_value = "0"),
    FH_OUTPUT(tank, total, "Total", "m", "The level of all tanks", .compute = find_total)};
static const fh_revision revisions[] = {{.added = "Level", .removed = "Feet"}};
static const fh_migration migration = {sizeof migration, FH_REVISIONS(revisions),
                                       .migrate = level_from_feet};
static const fh_extension tank_extensions[] = {FH_REVIEW_EXTENSION(review_level),
                                               {FH_MIGRATION, &migration}};
static const fh_type tank_type = {FH_TYPE(FH_SIMOBJECT, tank, tank_fields),
                                  FH_EXTENSIONS(tank_extensions),
                                  .name = "Tank",
                                  .help = "A tank that fills",
                                  .create = join_tanks,
                                  .derivatives = fill};

/* A motor on a body's frame, whose moment about the vertical is 6 N m less 3 N m s times the speed.
 */
typedef struct motor {
    fh_frame_end end;
} motor;

static fh_status drive(fh_context *context) {
    const fh_frame_end *end = &((const motor *)context->self)->end;
    const fh_mat6 damping = {.angular.z.z = 3};
    fh_vec3_to(end->force, (fh_vec3){0, 0, 0});
    fh_vec3_to(end->moment, (fh_vec3){0, 0, 6 - 3 * end->angular_velocity[2]});
    fh_mat6_to(end->damping, &damping);
    return FH_OK;
}

static const fh_field motor_fields[] = {
    FH_FRAME_END_FIELDS(motor, end, "Mount", drive),
    FH_FRAME_MATRIX(motor, end, "Mount", "Damping", damping, drive)};
static const fh_type motor_type = {FH_TYPE(FH_SIMOBJECT, motor, motor_fields), .name = "Motor",
                                   .help = "Turns a body about the vertical"};

/* A screen at x = 0 that takes a quarter of a northward current, and measures it 5 m behind. */
typedef struct screen {
    const fh_sea *sea;
    double *current;
    fh_wake wake;
} screen;

static fh_status cast_wake(fh_context *context) {
    fh_wake *wake = &((screen *)context->self)->wake;
    *wake = (fh_wake){.origin = {0, -12, -2},
                      .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                      .onset = 1,
                      .recovery = 1e12};
    for (size_t row = 1; row + 1 < FH_WAKE_RAYS; row++) {
        for (size_t column = 1; column + 1 < FH_WAKE_RAYS; column++) {
            wake->rays[row][column].lost[0] = 0.25;
        }
    }
    return FH_OK;
}

static const fh_wake *wake_of(fh_context *context) {
    return &((const screen *)context->self)->wake;
}

static fh_status measure_current(fh_context *context) {
    const screen *self = context->self;
    _Alignas(64) const double position[3][FH_PADDING] = {{5}, {0}, {10}};
    _Alignas(64) double velocity[3][FH_PADDING];
    const fh_sea_query query = {.size = sizeof query,
                                .count = 1,
                                .position = {position[0], position[1], position[2]},
                                .velocity = {velocity[0], velocity[1], velocity[2]}};
    FH_TRY(self->sea->query(self->sea, context, &query));
    self->current[0] = velocity[0][0];
    return FH_OK;
}

static const fh_field screen_fields[] = {FH_USES(screen, sea, FH_SEA, "For the current"),
                                         FH_OUTPUT(screen, current, "Current", "m/s",
                                                   "The current behind it",
                                                   .compute = measure_current)};
static const fh_wake_source wake_source = {sizeof wake_source, .wake = wake_of};
static const fh_extension screen_extensions[] = {{FH_WAKE_SOURCE, &wake_source}};
static const fh_type screen_type = {FH_TYPE(FH_SIMOBJECT, screen, screen_fields),
                                    FH_EXTENSIONS(screen_extensions), .name = "Screen",
                                    .help = "Slows the current", .create = cast_wake};

/* An observer that lists the objects that can rotate, in a file of its own kind. */
typedef struct census {
    const char *path;
} census;

static fh_status claim_list(fh_context *context) {
    static const fh_file_kind kind = {"a list of bodies", "Bodies\n"};
    census *self = context->self;
    self->path = fh_claim_output(context, self->path, &kind);
    return self->path ? FH_OK : FH_FAIL;
}

static fh_status list_bodies(fh_context *context, fh_context *solver) {
    (void)solver;
    FILE *file = fopen(((const census *)context->self)->path, "w");
    if (!file) {
        return FH_FAIL;
    }
    fputs("Bodies\n", file);
    fh_context *object;
    for (size_t i = 0; (object = fh_object_at(context, i)); i++) {
        const fh_structure *structure = fh_extension_of(object, FH_STRUCTURE);
        fh_state_role roles[FH_MAX_STATE_ROLES];
        const size_t count = structure ? structure->list_roles(object, roles) : 0;
        for (size_t k = 0; k < count; k++) {
            if (roles[k].kind == FH_STATE_ROLE_ROTATION) {
                fprintf(file, "%s %zu\n", object->name, roles[k].component_count);
            }
        }
    }
    return fclose(file) == 0 ? FH_OK : FH_FAIL;
}

static const fh_field census_fields[] = {FH_OUTPUT_FILE(census, path, "outputFile", "The list")};
static const fh_extension census_extensions[] = {FH_ANALYSIS_EXTENSION(list_bodies)};
static const fh_type census_type = {FH_TYPE(FH_OBSERVER, census, census_fields),
                                    FH_EXTENSIONS(census_extensions), .name = "Census",
                                    .help = "Lists the bodies", .prepare = claim_list};

FH_PLUGIN(&tank_type, &motor_type, &screen_type, &census_type)
