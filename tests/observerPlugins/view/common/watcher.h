/* Takes the samples of a scene, as a view would. */
#ifndef TESTS_VIEW_WATCHER_H
#define TESTS_VIEW_WATCHER_H

#include "support/support.h"

#include <fhsim/scene.h>

typedef struct watcher {
    double sample[1024];
    double time;
    size_t samples;
    bool is_willing; /* To take the next step that is offered. */
} watcher;

/* Gives the run's scene. The watcher keeps the last sample of these times. */
const fh_scene *watch(fh_simulation *run, watcher *by, fh_times times);
#define EVERY_STEP ((fh_times){-INFINITY, 0, INFINITY})

#endif
