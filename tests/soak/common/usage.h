/* What a process holds, and whether that grows. */
#ifndef TESTS_SOAK_USAGE_H
#define TESTS_SOAK_USAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* Memory is in kB: what is resident or swapped out, less the files that the system can drop. */
enum { MEMORY, THREADS, DESCRIPTORS, MEASURES };

typedef struct usage {
    long of[MEASURES];
} usage;

/* False if the process has ended. */
bool measure_usage(pid_t process, usage *into);

/* The samples are cut into this many periods. The first is the warm-up. */
enum { PERIODS = 6 };

typedef struct trend {
    long lowest[PERIODS]; /* A frame in hand adds megabytes for a moment, but a leak lifts these. */
    long growth;          /* From the first period after the warm-up to the highest. */
} trend;

trend trend_of(const usage *samples, size_t count, int measure);

#endif
