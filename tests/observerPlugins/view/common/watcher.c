#include "watcher.h"

static fh_status keep_sample(fh_context *context, const fh_event *event, void *user) {
    (void)context;
    watcher *self = user;
    ck_assert_uint_le(event->value_count, FH_LENGTH(self->sample));
    memcpy(self->sample, event->values, event->value_count * sizeof(double));
    self->time = event->time;
    self->samples++;
    return FH_OK;
}

static bool is_willing(void *user) {
    return ((watcher *)user)->is_willing;
}

const fh_scene *watch(fh_simulation *run, watcher *by, fh_times times) {
    const fh_scene *scene = fh_describe_scene(fh_context_of(run));
    ck_assert_msg(scene, "%s", logged());
    assert_ok(run, fh_subscribe(fh_context_of(run),
                                &(fh_subscription){.size = sizeof(fh_subscription),
                                                   .events = FH_EVENT_SAMPLE,
                                                   .receive = keep_sample,
                                                   .user = by,
                                                   .signals = scene->signals,
                                                   .signal_count = scene->signal_count,
                                                   .times = &times,
                                                   .time_count = 1,
                                                   .wants_step = is_willing}));
    return scene;
}
