/* Watching the simulation and talking to it. Call these on the simulation's thread, from `prepare`
 * onwards, unless a comment says otherwise. */
#ifndef FHSIM_BUS_H
#define FHSIM_BUS_H

#include <fhsim/host.h>

/* Null past the last. */
static inline const fh_signal *fh_signal_at(fh_context *context, size_t index) {
    return context->host->signal_at(context, index);
}

/* The index of the signal that has one of the `kind` bits, a port before a state; or FH_NONE. */
static inline size_t fh_find_signal(fh_context *context, const char *object, const char *name,
                                    uint32_t kind) {
    return context->host->find_signal(context, object, name, kind);
}

/* The context of a SimObject, to pass to its extensions; null past the last. */
static inline fh_context *fh_object_at(fh_context *context, size_t index) {
    return context->host->object_at(context, index);
}

/* The context of the integrator or provider, for the same purpose; null if there is none yet. */
static inline fh_context *fh_provider_of(fh_context *context) {
    return context->host->provider_of(context);
}

/* The table that the type of `owner` offers under `name`, or null. `owner` may be null. The table
 * is as its plugin was built: check `size` before reading a member that a later release added. */
static inline const void *fh_extension_of(fh_context *owner, const char *name) {
    return owner ? owner->host->extension_of(owner, name) : NULL;
}

/* The subscription is copied and lasts as long as the instance, over all its runs. One that has no
 * signals may be made in `create`. */
static inline fh_status fh_subscribe(fh_context *context, const fh_subscription *subscription) {
    return context->host->subscribe(context, subscription);
}

/* Tells subscribers that something happened, such as "broke". From hooks and events only. */
static inline fh_status fh_raise(fh_context *context, const char *text, const double *values,
                                 size_t count) {
    return context->host->raise(context, text, values, count);
}

/* Queues a command, such as "pause" or "get buoy.Pos", from any thread. It is carried out between
 * two steps, and `reply` is then called on the simulation's thread, exactly once and before the
 * asker's `destroy`. With no `reply`, a refusal is logged as a warning. FH_FAIL means that it was
 * not queued, and no reply comes. */
static inline fh_status fh_post(fh_context *context, const char *command, fh_reply_callback reply,
                                void *user) {
    return context->host->post(context, command, reply, user);
}

/* For a plugin that waits for the outside world, from any thread: the host has interrupted the run,
 * or `stop` or `quit` is queued, and neither can take effect until the plugin returns. */
static inline bool fh_is_asked_to_end(fh_context *context) {
    return context->host->is_asked_to_end(context);
}

/* In `create`: this instance posts a user's commands, so a pause can end, and `stop` leaves the
 * program waiting for another `start`. */
static inline void fh_take_control(fh_context *context) {
    context->host->take_control(context);
}

#endif
