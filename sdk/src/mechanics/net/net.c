/* A net's life cycle, its events and its memory. */
#include "parts.h"

#include <fhsim/ext/migration.h>
#include <fhsim/ext/statics.h>
#include <fhsim/mechanics/structure.h>
#include <fhsim/simd.h>

#include <string.h>

FH_SIMD_DECLARE(net_loop_table, fh_net_loops);
FH_SIMD_DECLARE(net_step_table, fh_net_step_loops);

/* At every other tick of this length, in seconds, all nets cast their wakes. At those between, each
 * takes its shelter from them, so the order of the objects does not matter. */
static const double wake_tick = NET_TICK;

/* The part of the way to the new shelter that is taken then. It rounds off the jump of a point that
 * passes behind another. */
static const double shelter_share = 0.5;

/* Its loads hardly change while it moves as a whole, so its scale does not shrink with its cells.
 */
static const double scale_in_sizes = 0.25;

static const double likely_slip = 0.5;   /* No twine bears this strain. */
static const double leeway_below = 0.25; /* m, for a sinker to settle in. */

static void locate(fh_context *context, double ahead, double *const position[3]) {
    net_work *work = work_of(context);
    fh_net_gather(work);
    for (size_t c = 0; c < 3; c++) {
        const double *now = net_run(work, NET_PLACE + c), *rate = net_run(work, NET_VELOCITY + c);
        for (size_t slot = 0; slot < work->used_slots; slot++) {
            position[c][slot] = now[slot] + ahead * rate[slot];
        }
    }
}

static size_t shelter_size(const net_work *work) {
    return sizeof(shelter) + SHELTER_RUNS * work->slots * sizeof(double);
}

fh_status fh_net_create(fh_context *context, const char *reads) {
    fh_net *net = context->self;
    net_work *work = net->work;
    if (!work || work->draft.has_failed) {
        return fh_fail(context, "there is not enough memory for the net");
    }
    fh_simd set;
    FH_TRY(fh_choose_simd(context, &set));
    work->loops = FH_SIMD_PICK(fh_net_loops, set)();
    work->step_loops = FH_SIMD_PICK(fh_net_step_loops, set)();
    FH_TRY(fh_net_lay_out(context, work));
    FH_TRY(fh_net_create_contact(context));
    FH_TRY(fh_resize(context, &net->places, 3 * work->draft.points.count, 1));
    FH_TRY(fh_resize(context, &net->tensions, work->draft.points.count, 1));
    work->has_friction = net->friction > 0 && work->node_slots > 0;
    if (work->has_friction) {
        const fh_field shear =
            FH_STATE(net_work, shear, "Shear", "m", "The seabed's give under each node", .width = 3,
                     .flags = FH_REPEATED | FH_HIDDEN);
        FH_TRY(fh_declare(context, &shear, &work->shear));
        FH_TRY(fh_resize(context, &work->shear, 3, work->node_slots));
    }
    FH_TRY(fh_net_declare_motion(context, reads));
    const fh_track_plan plan = {.count = work->used_slots,
                                .tracked = FH_TRACK_VELOCITY | FH_TRACK_ELEVATION,
                                .locate = locate,
                                .extra_count = 3 * padded(work->draft.beads.count),
                                .find_extras = fh_net_sum_waves_at_beads};
    return fh_track_create(context, &work->track, &plan);
}

fh_status fh_net_prepare(fh_context *context) {
    const fh_net *net = context->self;
    net_work *work = net->work;
    work->sea = fh_sea_or_still(net->sea);
    work->has_seabed = isfinite(work->sea->depth);
    memset(net_run(work, NET_ELEVATION), 0, work->slots * sizeof(double));
    memset(work->bead_flow, 0, 3 * padded(work->draft.beads.count) * sizeof(double));
    FH_TRY(fh_net_weigh(context, net));
    FH_TRY(fh_net_find_solids(context));
    return fh_track_prepare(context, &work->track, work->sea);
}

static void check_stretch(fh_context *context, const net_work *work) {
    double strain = 0;
    for (size_t i = 0; i < work->draft.bars.count; i++) {
        const bar *own = &work->draft.bars.each[i];
        const quad span = sum_of(&own->span, work->place);
        strain = fmax(strain, fh_length(vector_of(&span)) / own->length - 1);
    }
    if (strain > likely_slip) {
        fh_warn(context,
                "[starts-stretched] its twines start stretched by up to %.0f%%; check its size and "
                "position against what holds it, and the initial conditions",
                100 * strain);
    }
}

static fh_status review(fh_context *context) {
    const fh_net *net = context->self;
    fh_net_gather(net->work);
    check_stretch(context, net->work);
    FH_TRY(fh_net_clear_lines(context));
    double lowest = -INFINITY, buried = 0;
    for (size_t point = 0; point < net->work->draft.points.count; point++) {
        double place[3], current[3], seabed;
        fh_vec3_to(place, fh_net_position(net, point));
        FH_TRY(fh_sea_at(net->work->sea, context, place, current, &seabed));
        lowest = fmax(lowest, place[2]);
        buried = fmax(buried, place[2] - seabed);
    }
    if (net->work->flapping.part > 0) {
        fh_warn(
            context,
            "[flapping] slack folds of it flap in the flow, so it has no exact equilibrium. It is "
            "in equilibrium as a whole, with %.2g%% of its load left unbalanced between nodes",
            100 * net->work->flapping.part);
    }
    if (lowest < 0) {
        fh_warn(context,
                "[in-the-air] it starts in the air; z points down, so a depth is positive");
    }
    if (buried > leeway_below) {
        fh_warn(context,
                "[under-the-seabed] it starts up to %.3g m under the seabed, which pushes it up "
                "very hard; raise it, or change the Depth",
                buried);
    }
    return FH_OK;
}

static fh_status cast_afresh(fh_context *context) {
    net_work *work = work_of(context);
    memset(work->shelter, 0, shelter_size(work));
    fh_net_gather(work);
    return fh_net_cast_wake(context, context->self);
}

fh_status fh_net_initialize(fh_context *context) {
    net_work *work = work_of(context);
    for (size_t point = 0; point < work->draft.points.count; point++) {
        size_t item;
        const fh_net_nodes *nodes = nodes_at(work, work->slot_of[point], &item);
        if (nodes && !fh_is_set(context, &nodes->position, item)) {
            scatter(
                nodes->position.value + item, nodes->position.stride,
                fh_plus(work->draft.points.each[point].cut, work->draft.points.each[point].shift));
        }
    }
    work->has_shelter = false;
    work->flapping = (imbalance){0, 0};
    fh_net_forget_pairings(work);
    FH_TRY(cast_afresh(context));
    return fh_net_take_shelter(context, work, 1, true);
}

fh_status fh_net_initialize_at_end(fh_context *context) {
    const draft *of = &work_of(context)->draft;
    const holder *first = of->holders.each;
    for (size_t point = 0; first && first->end->position && point < of->points.count; point++) {
        of->points.each[point].shift = fh_minus(fh_vec3_from(first->end->position), first->origin);
    }
    return fh_net_initialize(context);
}

/* An equilibrium holds for the shelter that it was found with. A states file that has none gets
 * that of the other nets from the first ticks. */
fh_status fh_net_start(fh_context *context) {
    net_work *work = work_of(context);
    if (context->run->resumed) {
        FH_TRY(cast_afresh(context));
    }
    if (context->run->resumed || !work->has_shelter) {
        fh_net_gather(work);
        FH_TRY(fh_net_take_shelter(context, work, 1, false));
    }
    fh_net_gather(work);
    fh_net_forget_pairings(work);
    fh_net_pair(context);
    return fh_track_start(context, &work->track);
}

static double next_event(fh_context *context) {
    const fh_grid ticks = fh_grid_of(0, wake_tick);
    return fmin(fh_tick(&ticks, fh_tick_after(&ticks, fh_time(context))),
                fh_track_next(context, &work_of(context)->track));
}

static fh_status fire(fh_context *context) {
    net_work *work = work_of(context);
    const double tick = round(fh_time(context) / wake_tick);
    if (fh_same_time(tick * wake_tick, fh_time(context))) {
        fh_net_gather(work);
        fh_net_pair(context);
        if (fmod(tick, 2) == 0) {
            FH_TRY(fh_net_cast_wake(context, context->self));
        } else {
            FH_TRY(fh_net_take_shelter(context, work, shelter_share, false));
        }
    }
    return FH_OK;
}

static fh_status sum_waves(fh_context *context) {
    return fh_track_fire(context, &work_of(context)->track);
}

/* The shelter, the pairings with solids, and then the track's sums. */
static fh_status save(fh_context *context, const void **bytes, size_t *length) {
    net_work *work = work_of(context);
    const void *sums;
    FH_TRY(fh_track_save(&work->track, &sums, length));
    size_t paired;
    const void *pairings = fh_net_save_pairings(work, &paired);
    const size_t own = shelter_size(work) + paired;
    if (work->saved_size < own + *length) {
        work->saved_size = own + *length;
        work->saved = fh_allocate(context, work->saved_size, 1);
    }
    if (!work->saved) {
        work->saved_size = 0;
        return FH_FAIL;
    }
    memcpy(work->saved, work->shelter, own - paired);
    memcpy(work->saved + own - paired, pairings, paired);
    memcpy(work->saved + own, sums, *length);
    *bytes = work->saved;
    *length += own;
    return FH_OK;
}

static fh_status restore(fh_context *context, const void *bytes, size_t length) {
    net_work *work = work_of(context);
    const size_t own = shelter_size(work);
    for (size_t at = 0; at < own; at += sizeof(double)) {
        double number = NAN;
        if (length >= own) {
            memcpy(&number, (const char *)bytes + at, sizeof number);
        }
        if (!isfinite(number)) {
            return fh_fail(context, "the states file holds no wake that fits this net");
        }
    }
    memcpy(work->shelter, bytes, own);
    const char *rest = (const char *)bytes + own;
    size_t paired = 0;
    FH_TRY(fh_net_restore_pairings(context, rest, length - own, &paired));
    return fh_track_restore(context, &work->track, rest + paired, length - own - paired);
}

static size_t list_roles(fh_context *context, fh_state_role roles[FH_MAX_STATE_ROLES]) {
    const net_work *work = work_of(context);
    size_t count = 0;
    for (size_t i = 0; i < work->draft.group_count; i++) {
        roles[count++] = (fh_state_role){FH_STATE_ROLE_NODES, &work->draft.groups[i]->position, 0,
                                         3, scale_in_sizes * work->size};
    }
    roles[count] = (fh_state_role){FH_STATE_ROLE_SETTLED, &work->shear, 0, 3, SHEAR_SCALE};
    return count + work->has_friction;
}

static bool feels_wind(fh_context *context) {
    return work_of(context)->feels_wind;
}

static const fh_wake *wake_of(fh_context *context) {
    return &work_of(context)->shelter->wake;
}

static fh_status cast(fh_context *context) {
    fh_net_gather(work_of(context));
    return fh_net_cast_wake(context, context->self);
}

static fh_status take_shelter(fh_context *context) {
    net_work *work = work_of(context);
    const double part = work->has_shelter ? shelter_share : 1;
    work->has_shelter = true;
    fh_net_gather(work);
    return fh_net_take_shelter(context, work, part, false);
}

static const fh_time_events events = {sizeof events, next_event, fire, true, sum_waves};
static const fh_memory memory = {
    .size = sizeof memory, .save = save, .restore = restore, .is_cache = true};
/* Of the two types that are older than this layer, Net/Cage has also gained a sinker tube. */
static const fh_revision revisions[] = {
    {.added = "Shear, SinkerTubePosition, SinkerTubeVelocity", .memory_changed = true}};
static const fh_migration migration = {sizeof migration, FH_REVISIONS(revisions), NULL};
static const fh_jacobian jacobian = {sizeof jacobian, fh_net_add_blocks};
static const fh_wake_source waking = {sizeof waking, wake_of, cast, take_shelter};

const fh_extension fh_net_extensions[] = {{FH_TIME_EVENTS, &events},
                                          {FH_MEMORY, &memory},
                                          {FH_MIGRATION, &migration},
                                          {FH_JACOBIAN, &jacobian},
                                          {FH_WAKE_SOURCE, &waking},
                                          {FH_BARRIER, &fh_net_barrier},
                                          {FH_CONDENSED, &fh_net_condensed},
                                          {FH_RELAXATION, &fh_net_relaxation},
                                          FH_FEELS_WAVES_EXTENSION(NULL),
                                          FH_FEELS_WIND_EXTENSION(feels_wind),
                                          FH_MODES_EXTENSION(fh_net_find_modes),
                                          FH_STRUCTURE_EXTENSION(list_roles),
                                          FH_REVIEW_EXTENSION(review),
                                          FH_VISUALS_EXTENSION(fh_net_describe)};
