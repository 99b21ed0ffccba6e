/* Threads, and the lock that they wait on. */
#ifndef SDK_INTERNAL_THREADS_THREADS_H
#define SDK_INTERNAL_THREADS_THREADS_H

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stddef.h>

/* That this process may run on. */
static inline size_t count_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

/* The thread gets no signals. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/* A recursive lock, and a way to sleep until woken. */
typedef struct monitor {
    pthread_mutex_t mutex;
    pthread_cond_t woken;
} monitor;

void monitor_open(monitor *lock);
void monitor_close(monitor *lock);
void monitor_lock(monitor *lock);
void monitor_unlock(monitor *lock);
void monitor_wake(monitor *lock);
void monitor_sleep(monitor *lock, double until); /* Locked once; `until` is by clock_seconds. */

#endif
