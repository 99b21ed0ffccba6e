#include "threads.h"

#include <math.h>
#include <signal.h>
#include <time.h>

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void monitor_open(monitor *lock) {
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&lock->mutex, &recursive);
    pthread_mutexattr_destroy(&recursive);

    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&lock->woken, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

void monitor_close(monitor *lock) {
    pthread_cond_destroy(&lock->woken);
    pthread_mutex_destroy(&lock->mutex);
}

void monitor_lock(monitor *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void monitor_unlock(monitor *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

void monitor_wake(monitor *lock) {
    pthread_cond_signal(&lock->woken);
}

void monitor_sleep(monitor *lock, double until) {
    const double bounded = fmin(until, 1e15);
    const struct timespec deadline = {(time_t)bounded, (long)(1e9 * (bounded - floor(bounded)))};
    pthread_cond_timedwait(&lock->woken, &lock->mutex, &deadline);
}
