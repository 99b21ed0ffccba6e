/* The sea at an object's moving points, for a fraction of the cost of a query.
 *
 * Once in each fh_sea.sample_period, at a time event, the track sums the waves for the next such
 * time, where the points will then be. In between it follows a cubic through the last four sums.
 * The current and the seabed are always those of the points' true places. The sums are the object's
 * memory, so callbacks stay pure and a run that is saved and resumed goes on bit for bit.
 *
 *     create:       fh_track_create(context, &self->track, &(fh_track_plan){...})
 *     prepare:      fh_track_prepare(context, &self->track, sea)
 *     a work or the derivatives:  fh_track_ask(context, &self->track, &query)
 *
 *     FH_TRACK_CALLBACKS(net, track)
 *     static const fh_extension extensions[] = {FH_TRACK_EXTENSIONS, ...};
 *     static const fh_type type = {..., .start = track_start};
 *
 * An object with events or memory of its own calls the functions that the macro wraps. */
#ifndef FHSIM_SEA_TRACK_H
#define FHSIM_SEA_TRACK_H

#include <fhsim/ext/memory.h>
#include <fhsim/ext/time_events.h>
#include <fhsim/grid.h>
#include <fhsim/sea.h>

typedef enum fh_tracked {
    FH_TRACK_VELOCITY = 1 << 0,
    FH_TRACK_ACCELERATION = 1 << 1,
    FH_TRACK_ELEVATION = 1 << 2,
    FH_TRACK_PRESSURE = 1 << 3
} fh_tracked;

typedef struct fh_track_plan {
    size_t count;     /* Of points. */
    uint32_t tracked; /* fh_tracked bits: all that will be asked for. */
    /* Writes where the points will be in `ahead` seconds, which may be negative: their positions
     * plus `ahead` times their velocities. It may read states and inputs. */
    void (*locate)(fh_context *context, double ahead, double *const position[3]);
    /* Further numbers that follow the waves and are dear to compute, such as a drift load. */
    size_t extra_count;
    fh_status (*find_extras)(fh_context *context, double ahead, double *extras);
} fh_track_plan;

typedef void fh_track_blend(double *to, size_t count, const double *const sums[4],
                            const double weights[4], const double *base, double constant);

/* Its members are the SDK's. */
typedef struct fh_track {
    fh_track_plan plan;
    fh_context *owner;
    const fh_sea *sea;
    fh_track_blend *blend;
    fh_grid ticks;
    size_t run;    /* The points' count, padded. */
    size_t length; /* Of one sum. */
    size_t primed; /* The number of the run that the sums are from, or 0. */
    double *memory;
    double *places;
} fh_track;

FH_SDK fh_status fh_track_create(fh_context *context, fh_track *track, const fh_track_plan *plan);
FH_SDK fh_status fh_track_prepare(fh_context *context, fh_track *track, const fh_sea *sea);

/* As fh_sea.query, for the plan's points in their order, but that every array of the query must be
 * padded to FH_PADDING, and its padding may be written. It answers by a plain query where it has no
 * sums: before the run starts, without waves, and while balancing. Pure and thread-safe. */
FH_SDK fh_status fh_track_ask(fh_context *context, const fh_track *track,
                              const fh_sea_query *query);

/* The plan's further numbers, in the same way. `extras` is padded. */
FH_SDK fh_status fh_track_extras(fh_context *context, const fh_track *track, double *extras);

/* For fh_type.start, and again after a hook has made the points jump. */
FH_SDK fh_status fh_track_start(fh_context *context, fh_track *track);

/* For fh_time_events. Firing at another event's time does no harm. */
FH_SDK double fh_track_next(fh_context *context, const fh_track *track);
FH_SDK fh_status fh_track_fire(fh_context *context, fh_track *track);

/* For fh_memory. Sums that were saved in another sea are dropped. */
FH_SDK fh_status fh_track_save(const fh_track *track, const void **bytes, size_t *length);
FH_SDK fh_status fh_track_restore(fh_context *context, fh_track *track, const void *bytes,
                                  size_t length);

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a member name. */
/* Defines track_start, track_events and track_memory for the fh_track `m` of the struct T. */
#define FH_TRACK_CALLBACKS(T, m)                                                                   \
    static fh_status track_start(fh_context *context) {                                            \
        return fh_track_start(context, &((T *)context->self)->m);                                  \
    }                                                                                              \
    static double track_next(fh_context *context) {                                                \
        return fh_track_next(context, &((T *)context->self)->m);                                   \
    }                                                                                              \
    static fh_status track_fire(fh_context *context) {                                             \
        return fh_track_fire(context, &((T *)context->self)->m);                                   \
    }                                                                                              \
    static fh_status track_save(fh_context *context, const void **bytes, size_t *length) {         \
        return fh_track_save(&((T *)context->self)->m, bytes, length);                             \
    }                                                                                              \
    static fh_status track_restore(fh_context *context, const void *bytes, size_t length) {        \
        return fh_track_restore(context, &((T *)context->self)->m, bytes, length);                 \
    }                                                                                              \
    static const fh_time_events track_events = {sizeof(fh_time_events), track_next, track_fire,    \
                                                true, NULL};                                       \
    static const fh_memory track_memory = {.size = sizeof(fh_memory),                              \
                                           .save = track_save,                                     \
                                           .restore = track_restore,                               \
                                           .is_cache = true};
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
#define FH_TRACK_EXTENSIONS {FH_TIME_EVENTS, &track_events}, {FH_MEMORY, &track_memory}
/* clang-format on */

#endif
