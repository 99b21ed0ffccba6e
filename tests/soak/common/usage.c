#include "usage.h"

#include "support/support.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static long value_after(const char *line, const char *label) {
    return strncmp(line, label, strlen(label)) == 0 ? strtol(line + strlen(label), NULL, 10) : 0;
}

bool measure_usage(pid_t process, usage *into) {
    char text[256];
    *into = (usage){0};
    snprintf(text, sizeof text, "/proc/%d/status", process);
    FILE *status = fopen(text, "re");
    if (!status) {
        return false;
    }
    while (fgets(text, sizeof text, status)) {
        into->of[MEMORY] += value_after(text, "RssAnon:") + value_after(text, "RssShmem:") +
                            value_after(text, "VmSwap:");
        into->of[THREADS] += value_after(text, "Threads:");
    }
    fclose(status);

    snprintf(text, sizeof text, "/proc/%d/fd", process);
    DIR *descriptors = opendir(text);
    if (!descriptors) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(descriptors));) {
        into->of[DESCRIPTORS] += entry->d_name[0] != '.';
    }
    closedir(descriptors);
    return into->of[MEMORY] > 0;
}

trend trend_of(const usage *samples, size_t count, int measure) {
    trend found = {0};
    for (size_t period = 0; period < PERIODS; period++) {
        long lowest = LONG_MAX;
        for (size_t i = count * period / PERIODS; i < count * (period + 1) / PERIODS; i++) {
            if (samples[i].of[measure] < lowest) {
                lowest = samples[i].of[measure];
            }
        }
        found.lowest[period] = lowest;
        if (period > 1 && lowest - found.lowest[1] > found.growth) {
            found.growth = lowest - found.lowest[1];
        }
    }
    return found;
}
