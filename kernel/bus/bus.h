/* The event bus: messages and events go out to subscribers, and commands come back. */
#ifndef KERNEL_BUS_BUS_H
#define KERNEL_BUS_BUS_H

#include "../simulation.h"
#include "../support/timetable.h"

/* messages.c: "file:line: error: what, and what to do". */

/* `place` may be null. An error is also kept for fh_error. The text of a warning, and of an error
 * that a scenario may accept, starts with its name, as <fhsim/log.h> says. */
void report(fh_simulation *simulation, fh_log_level level, const fh_place *place,
            const char *format, ...) FH_PRINTF(4, 5);

#define fail(simulation, place, ...)                                                               \
    (report(simulation, FH_LOG_ERROR, place, __VA_ARGS__), (fh_status)FH_FAIL)
#define fail_memory(simulation) fail(simulation, NULL, "out of memory")

/* An error that starts with the instance's place and name. */
#define fail_in(of, ...) fh_fail(&(of)->context, __VA_ARGS__)

/* Code that only fills lists and maps does not check each addition. It ends with this, as does a
 * search in which a null may mean that memory ran out. */
static inline fh_status check_memory(fh_simulation *simulation, const arena *memory) {
    return memory->exhausted ? fail_memory(simulation) : FH_OK;
}

/* list_add, with the error. */
static inline fh_status add_to(fh_simulation *simulation, arena *memory, list *to, void *item) {
    return list_add(memory, to, item) ? FH_OK : fail_memory(simulation);
}

/* For work that goes on after a failure. */
static inline fh_status worst(fh_status first, fh_status second) {
    return first != FH_OK ? first : second;
}

static inline bool has_errors(const fh_simulation *simulation) {
    return simulation->messages.error_count > 0 || simulation->messages.observer_failed;
}

/* The user has been shown enough errors: stop looking for more. */
bool too_many_errors(const fh_simulation *simulation);
void clear_errors(fh_simulation *simulation);

/* The message of this name, on that object or with a null `object` on any, becomes a note. */
fh_status accept_message(fh_simulation *simulation, const char *name, const char *object);
void release_warnings(fh_simulation *simulation); /* Ends messages.defers_warnings. */

/* A copy that lives as long as the simulation. Without memory, it loses its names. */
fh_place keep_place(fh_simulation *simulation, const fh_place *place);

/* Turns what a callback returned into FH_OK or an FH_FAIL that has its message. */
fh_status settle(fh_context *context, fh_status status);
fh_status call_plugin(instance *of, fh_callback callback); /* Which may be null; and settles. */

void host_log(fh_context *context, fh_log_level level, const char *name, const char *text);
void host_retry(fh_context *context, const char *reason);

/* events.c */

typedef struct subscriber {
    fh_subscription wish;
    instance *owner;

    /* For one that wants samples, which the scheduler takes. */
    list signals;
    const plan *plan; /* Computes them; null until it is next needed. */
    double *values;
    size_t value_count;
    timetable times;
    double last_time;
    bool declined; /* The last step. */
} subscriber;

fh_status enlist(const subscriber *added); /* A copy of it. */
void unsubscribe(const instance *owner);
void forget_sampling_plans(fh_simulation *simulation);
fh_status deliver_event(const subscriber *to, fh_event *event);

/* Every subscriber gets the event, even after one has failed. */
fh_status publish(fh_simulation *simulation, fh_event event);
void publish_log(fh_simulation *simulation, fh_log_level level, const char *line);

/* Sets `is_taken` if a subscriber answers to the word. */
fh_status publish_command(fh_simulation *simulation, const char *word, bool *is_taken);
fh_status host_raise(fh_context *context, const char *text, const double *values, size_t count);

/* commands.c: a word, and the rest of the line. */

typedef fh_status (*interpreter)(fh_simulation *simulation, const char *word, char *rest,
                                 fh_reply *reply);
fh_status carry_out_commands(fh_simulation *simulation, interpreter carry_out);
void wait_for_command(fh_simulation *simulation, double until);

/* Answers one that is about to be destroyed now, or with null everyone, and takes no more. */
void withdraw_commands(fh_simulation *simulation, instance *asker);
fh_status host_post(fh_context *context, const char *text, fh_reply_callback reply, void *user);
bool host_is_asked_to_end(fh_context *context);

#endif
