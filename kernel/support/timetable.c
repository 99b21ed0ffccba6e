#include "timetable.h"

#include <fhsim/grid.h>

typedef struct ticking {
    fh_times range;
    fh_grid grid;
    double next;
} ticking;

static bool is_before(double first, double second) {
    return !fh_has_come(second, first);
}

void timetable_make(timetable *table, arena *memory, const fh_times *times, size_t count) {
    *table = (timetable){.heap = arena_take(memory, count, sizeof(ticking)),
                         .windows = arena_take(memory, count, sizeof(fh_times))};
    for (size_t i = 0; table->heap && table->windows && i < count; i++) {
        if (times[i].first == INFINITY) {
            table->wants_end = true;
        } else if (times[i].interval == 0 && times[i].first != times[i].last) {
            table->windows[table->window_count++] = times[i];
            table->takes_all_steps |= times[i].first == -INFINITY && times[i].last == INFINITY;
        } else {
            table->heap[table->count++] = (ticking){.range = times[i], .next = INFINITY};
        }
    }
}

/* Restores a binary heap below `at`, so that the soonest range stays first. */
static void sift_down(timetable *table, size_t at) {
    ticking *heap = table->heap;
    for (size_t child = 2 * at + 1; child < table->count; at = child, child = 2 * at + 1) {
        child += child + 1 < table->count && heap[child + 1].next < heap[child].next;
        if (heap[at].next <= heap[child].next) {
            break;
        }
        const ticking moved = heap[at];
        heap[at] = heap[child];
        heap[child] = moved;
    }
}

static void move_to(ticking *of, double now, bool includes_now) {
    double index = fmax(fh_tick_after(&of->grid, now), 0);
    index -= includes_now && index > 0 && fh_same_time(fh_tick(&of->grid, index - 1), now);
    of->next = fh_tick(&of->grid, index);
    if (is_before(of->range.last, of->next)) {
        of->next = INFINITY;
    }
}

void timetable_seek(timetable *table, double start, double now, bool includes_now) {
    for (size_t i = 0; i < table->count; i++) {
        ticking *each = &table->heap[i];
        const double first = each->range.first == -INFINITY ? start : each->range.first;
        if (each->range.interval > 0) {
            each->grid = fh_grid_of(first, each->range.interval);
            move_to(each, now, includes_now);
        } else {
            const bool is_ahead = includes_now ? !is_before(first, now) : is_before(now, first);
            each->next = is_ahead ? first : INFINITY;
        }
    }
    for (size_t i = table->count / 2; i-- > 0;) {
        sift_down(table, i);
    }
}

double timetable_next(const timetable *table) {
    return table->count > 0 ? table->heap[0].next : INFINITY;
}

bool timetable_pass(timetable *table, double time) {
    while (!is_before(time, timetable_next(table))) {
        ticking *soonest = &table->heap[0];
        soonest->next = INFINITY;
        if (soonest->range.interval > 0) {
            move_to(soonest, time, false);
        }
        if (!is_before(time, soonest->next)) {
            return false;
        }
        sift_down(table, 0);
    }
    return true;
}

bool timetable_takes_step(const timetable *table, double time) {
    for (size_t i = 0; i < table->window_count; i++) {
        if (!is_before(time, table->windows[i].first) && !is_before(table->windows[i].last, time)) {
            return true;
        }
    }
    return false;
}
