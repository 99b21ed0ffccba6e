/* The times that one subscriber wants, merged and in order. */
#ifndef KERNEL_SUPPORT_TIMETABLE_H
#define KERNEL_SUPPORT_TIMETABLE_H

#include <internal/containers/arena.h>

#include <fhsim/event.h>

typedef struct timetable {
    struct ticking *heap; /* The ranges with times of their own, the soonest first. */
    size_t count;
    fh_times *windows; /* Those that take every step. */
    size_t window_count;
    bool takes_all_steps; /* One of them has no bounds. */
    bool wants_end;
} timetable;

/* It is left empty if `memory` runs out. */
void timetable_make(timetable *table, arena *memory, const fh_times *times, size_t count);

/* Starts over at `now`, in a run that began at `start`. */
void timetable_seek(timetable *table, double start, double now, bool includes_now);

double timetable_next(const timetable *table); /* Or INFINITY. */

/* Moves past `time`. False if an interval is too short to get there. */
bool timetable_pass(timetable *table, double time);

bool timetable_takes_step(const timetable *table, double time);

#endif
