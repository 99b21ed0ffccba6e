/* The log, the errors that a call leaves, and what a failed callback has to say. */
#include "bus.h"

#include <fhsim/names.h>
#include <fhsim/numbers.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Past a few screens, more messages only bury the first, which is usually the cause. */
enum { MOST_ERRORS = 50, MOST_WARNINGS = 200 };
enum { LONGEST_LINE = 4096, LONGEST_NAME = 100 };

typedef struct acceptance {
    const char *name;
    const char *object; /* Null for any. */
} acceptance;

typedef struct deferred_warning {
    fh_place place;
    const char *text;
} deferred_warning;

/* A message as it was logged. */
typedef struct message {
    fh_log_level level;
    const fh_place *place;
    const char *object; /* Whose it is; or "". */
    const char *text;
    const char *when; /* " (at t = 2 s)"; or "". */
    char name[LONGEST_NAME];
} message;

bool too_many_errors(const fh_simulation *simulation) {
    return simulation->messages.error_count >= MOST_ERRORS;
}

void clear_errors(fh_simulation *simulation) {
    messages *log = &simulation->messages;
    monitor_lock(&log->lock);
    if (!log->observer_failed) {
        log->errors[0] = '\0';
    }
    log->error_count = 0;
    monitor_unlock(&log->lock);
}

static const char *keep_text(fh_simulation *simulation, const char *text) {
    char *kept = text ? name_map_get(&simulation->texts, text) : NULL;
    if (text && (!kept || strcmp(kept, text) != 0)) {
        kept = arena_string(&simulation->memory, text);
        name_map_put(&simulation->memory, &simulation->texts, kept, kept);
    }
    return kept;
}

fh_place keep_place(fh_simulation *simulation, const fh_place *place) {
    return (fh_place){keep_text(simulation, place->file), place->line,
                      keep_text(simulation, place->element)};
}

static void deliver(fh_simulation *simulation, fh_log_level level, const char *line) {
    if (simulation->options.log) {
        simulation->options.log(level, line, simulation->options.user);
    }
    publish_log(simulation, level, line);
}

static void format_line(char *line, fh_log_level level, const fh_place *place, const char *text) {
    static const char *const labels[] = {"error", "warning", "info", "debug"};
    const char *label = labels[level - FH_LOG_ERROR];
    if (place && place->file && place->line > 0) {
        snprintf(line, LONGEST_LINE, "%s:%zu: %s: %s", place->file, place->line, label, text);
    } else if (place && place->file) {
        snprintf(line, LONGEST_LINE, "%s: %s: %s", place->file, label, text);
    } else {
        snprintf(line, LONGEST_LINE, "%s: %s", label, text);
    }
    /* Quoted text must neither break the line nor steer a terminal. */
    for (char *at = line; *at; at++) {
        if ((unsigned char)*at < ' ') {
            *at = ' ';
        }
    }
}

/* The lock is held. */
static void emit(fh_simulation *simulation, fh_log_level level, const fh_place *place,
                 const char *text, bool muted) {
    messages *log = &simulation->messages;
    char line[LONGEST_LINE];
    format_line(line, level, place, text);
    const bool is_error = level == FH_LOG_ERROR;
    const size_t most = is_error ? MOST_ERRORS : MOST_WARNINGS;
    size_t count = 0;
    if (is_error) {
        count = ++log->error_count;
    } else if (level == FH_LOG_WARNING && !log->shows_all_warnings) {
        count = ++log->warning_count;
    }
    if (count > most) {
        return;
    }
    if (is_error) {
        append(log->errors, "%s%s", *log->errors ? "\n" : "", line);
    }
    if (!muted || !is_error) {
        deliver(simulation, level, line);
    }
    if (count == most) {
        format_line(line, level, NULL,
                    is_error ? "further errors are not shown" : "further warnings are not shown");
        deliver(simulation, level, line);
    }
}

/* Moves "[name] " from the front of the text. A warning without one takes `usual_name`. */
static void take_name(message *of, const char *usual_name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789-";
    const size_t length = of->text[0] == '[' ? strspn(of->text + 1, letters) : 0;
    if (length > 0 && length < LONGEST_NAME && strncmp(of->text + 1 + length, "] ", 2) == 0) {
        memcpy(of->name, of->text + 1, length);
        of->text += length + 3;
    } else if (of->level == FH_LOG_WARNING) {
        snprintf(of->name, sizeof of->name, "%s", usual_name);
    }
}

static bool is_accepted(const messages *log, const message *given) {
    FOR_EACH (const acceptance, each, log->acceptances) {
        if (fh_same_name(each->name, given->name) &&
            (!each->object || fh_same_name(each->object, given->object))) {
            return true;
        }
    }
    return false;
}

/* Applies acceptances and --strict, and logs the line. Gives the level that it got. The lock is
 * held. */
static fh_log_level judge_and_emit(fh_simulation *simulation, message given, const char *usual_name,
                                   bool muted) {
    take_name(&given, usual_name);
    const bool accepted =
        given.level <= FH_LOG_WARNING && is_accepted(&simulation->messages, &given);
    fh_log_level level = given.level > FH_LOG_DEBUG ? FH_LOG_DEBUG : given.level;
    if (accepted) {
        level = FH_LOG_INFO;
    } else if (level < FH_LOG_ERROR || (level == FH_LOG_WARNING && simulation->options.strict)) {
        level = FH_LOG_ERROR;
    }
    char text[LONGEST_LINE - 512];
    snprintf(text, sizeof text, "%.500s%s%.2500s%s", given.object, *given.object ? ": " : "",
             given.text, given.when);
    if (*given.name && (given.level <= FH_LOG_WARNING || strcmp(given.name, "progress") == 0)) {
        append(text, " [%s%s]", given.name, accepted ? ", accepted" : "");
    }
    emit(simulation, level, given.place, text, muted);
    return level;
}

fh_status accept_message(fh_simulation *simulation, const char *name, const char *object) {
    const acceptance kept = {keep_text(simulation, name), keep_text(simulation, object)};
    FH_TRY(check_memory(simulation, &simulation->memory));
    monitor_lock(&simulation->messages.lock);
    list_add_new(&simulation->memory, &simulation->messages.acceptances, acceptance, kept.name,
                 kept.object);
    monitor_unlock(&simulation->messages.lock);
    return check_memory(simulation, &simulation->memory);
}

/* False if the warning cannot wait, for lack of room. */
static bool defer(fh_simulation *simulation, const fh_place *place, const char *text) {
    list *waiting = &simulation->messages.deferred;
    const char *kept = waiting->count < MOST_WARNINGS ? keep_text(simulation, text) : NULL;
    return kept && list_add_new(&simulation->memory, waiting, deferred_warning,
                                keep_place(simulation, place ? place : &(fh_place){0}), kept);
}

void release_warnings(fh_simulation *simulation) {
    messages *log = &simulation->messages;
    log->defers_warnings = false;
    FOR_EACH (const deferred_warning, each, log->deferred) {
        report(simulation, FH_LOG_WARNING, &each->place, "%s", each->text);
    }
    log->deferred.count = 0;
}

void report(fh_simulation *simulation, fh_log_level level, const fh_place *place,
            const char *format, ...) {
    messages *log = &simulation->messages;
    char text[LONGEST_LINE - 1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (level == FH_LOG_WARNING && log->defers_warnings && defer(simulation, place, text)) {
        return;
    }
    monitor_lock(&log->lock);
    const message given = {.level = level, .place = place, .object = "", .text = text, .when = ""};
    judge_and_emit(simulation, given, "kernel", log->muted);
    monitor_unlock(&log->lock);
}

void host_log(fh_context *context, fh_log_level level, const char *name, const char *text) {
    const instance *of = instance_of(context);
    fh_simulation *simulation = of->simulation;
    messages *log = &simulation->messages;
    if (of->is_on_trial && level > FH_LOG_ERROR) {
        return;
    }
    const fh_place *place = simulation->above.locate(context, name);

    monitor_lock(&log->lock);
    /* Only the simulation's own thread and its team may read the run. */
    const bool on_driver =
        pthread_equal(log->driver, pthread_self()) || team_has_caller(simulation->threads.team);
    if (on_driver && log->holds_errors && level == FH_LOG_ERROR) {
        log->held_an_error = true;
        monitor_unlock(&log->lock);
        return;
    }
    const bool is_trouble = level <= FH_LOG_WARNING;
    char when[64] = "";
    if (on_driver && is_trouble && !is_stopped(simulation) && !is_creating(of)) {
        snprintf(when, sizeof when, " (at t = %s s)", fh_show_number(simulation->run.time).text);
    }
    const message given = {.level = level,
                           .place = is_trouble ? place : NULL,
                           .object = context->name,
                           .text = text,
                           .when = when};
    level = judge_and_emit(simulation, given, *context->type ? context->type : "host", false);
    const bool is_observing = of->type->kind == FH_OBSERVER && of->stage == INSTANCE_RUNNING;
    if (level == FH_LOG_ERROR && (!on_driver || is_observing)) {
        log->observer_failed = true;
    }
    monitor_unlock(&log->lock);
}

void host_retry(fh_context *context, const char *reason) {
    messages *log = &simulation_of(context)->messages;
    monitor_lock(&log->lock);
    log->retry_from = instance_of(context);
    snprintf(log->retry_reason, sizeof log->retry_reason, "%s", reason);
    monitor_unlock(&log->lock);
}

fh_status settle(fh_context *context, fh_status status) {
    instance *of = instance_of(context);
    messages *log = &of->simulation->messages;
    if (status == FH_OK) {
        return FH_OK;
    }
    if (status == FH_RETRY && log->retry_from) {
        instance *asker = log->retry_from;
        log->retry_from = NULL;
        return fail_in(asker, "%s", log->retry_reason);
    }
    return has_errors(of->simulation) ? FH_FAIL
                                      : fail_in(of, "its plugin failed without saying why");
}

fh_status call_plugin(instance *of, fh_callback callback) {
    return callback ? settle(&of->context, callback(&of->context)) : FH_OK;
}
