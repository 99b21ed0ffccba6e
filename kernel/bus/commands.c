/* Commands: queued from any thread, and carried out between two steps. */
#include "bus.h"

#include <fhsim/names.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_QUEUED = 1024 }; /* Bounds the memory that a client can fill during one long step. */

typedef struct command {
    struct command *next;
    const instance *asker; /* It outlives `reply`, which is null once it has been called. */
    fh_reply_callback reply;
    void *user;
    char text[];
} command;

/* The link to the first command whose answer `asker` waits for, or else the one at the end. */
static command **find_link(command_queue *queue, const instance *asker) {
    command **link = &queue->first;
    while (*link && !((*link)->asker == asker && (*link)->reply)) {
        link = &(*link)->next;
    }
    return link;
}

fh_status host_post(fh_context *context, const char *text, fh_reply_callback reply, void *user) {
    const instance *asker = instance_of(context);
    command_queue *queue = &asker->simulation->commands;
    text = text ? text : "";
    const size_t size = strlen(text) + 1;
    command *added = malloc(sizeof *added + size);
    monitor_lock(&queue->lock);
    const bool is_closed = queue->closed || asker->is_leaving;
    if (added && !is_closed && queue->count < MOST_QUEUED) {
        *added = (command){.asker = asker, .reply = reply, .user = user};
        memcpy(added->text, text, size);
        *find_link(queue, NULL) = added;
        queue->count++;
        monitor_wake(&queue->lock);
        monitor_unlock(&queue->lock);
        return FH_OK;
    }
    monitor_unlock(&queue->lock);
    if (!is_closed) {
        fh_warn(context, "[command-dropped] the command '%.100s' is dropped: %s", text,
                added ? "too many are waiting" : "out of memory");
    }
    free(added);
    return FH_FAIL;
}

void fh_interrupt(fh_simulation *simulation) {
    if (simulation) {
        simulation->commands.interrupted = true;
    }
}

bool host_is_asked_to_end(fh_context *context) {
    command_queue *queue = &simulation_of(context)->commands;
    bool is_asked = queue->interrupted;
    monitor_lock(&queue->lock);
    for (const command *each = queue->first; each && !is_asked; each = each->next) {
        const span text = trimmed(whole(each->text));
        is_asked = fh_is_name(text.text, text.length, "stop") ||
                   fh_is_name(text.text, text.length, "quit");
    }
    monitor_unlock(&queue->lock);
    return is_asked;
}

/* The first whose answer `asker` waits for, or with null the first of all. */
static command *take_command(command_queue *queue, const instance *asker) {
    monitor_lock(&queue->lock);
    command **link = asker ? find_link(queue, asker) : &queue->first;
    command *found = *link;
    if (found) {
        *link = found->next;
        queue->count--;
    }
    monitor_unlock(&queue->lock);
    return found;
}

/* The asker hears of a refused command. Only one that made the run fail is a failure here. */
static fh_status answer(fh_simulation *simulation, command *next, interpreter carry_out) {
    static const char label[] = "error: ";
    messages *log = &simulation->messages;
    fh_reply reply = {.size = sizeof reply, .run = &simulation->run};
    char *rest = next->text;
    const char *word = cut_word(&rest);
    const size_t failures = simulation->failed_runs;
    log->muted = true;
    simulation->commands.in_hand = next;
    reply.status = carry_out(simulation, word, rest, &reply);
    simulation->commands.in_hand = NULL;
    log->muted = false;

    char message[2048];
    monitor_lock(&log->lock);
    const size_t skipped = strncmp(log->errors, label, strlen(label)) == 0 ? strlen(label) : 0;
    snprintf(message, sizeof message, "%.2000s",
             reply.status == FH_OK ? "" : log->errors + skipped);
    monitor_unlock(&log->lock);
    reply.message = message;
    const bool is_fatal = simulation->failed_runs > failures;
    if (reply.status != FH_OK && (is_fatal || !next->reply)) {
        report(simulation, is_fatal ? FH_LOG_ERROR : FH_LOG_WARNING, NULL, "%s%s: %s",
               is_fatal ? "" : "[command-failed] ", word, message);
    }
    if (reply.status != FH_OK && !is_fatal) {
        clear_errors(simulation);
    }
    if (next->reply) {
        next->reply(&reply, next->user);
    }
    return is_fatal ? FH_FAIL : FH_OK;
}

/* Those that come meanwhile wait, so that a flood of commands cannot starve the run. */
fh_status carry_out_commands(fh_simulation *simulation, interpreter carry_out) {
    for (size_t left = simulation->commands.count; left > 0; left--) {
        command *next = take_command(&simulation->commands, NULL);
        const fh_status status = next ? answer(simulation, next, carry_out) : FH_OK;
        free(next);
        FH_TRY(status);
    }
    return FH_OK;
}

void wait_for_command(fh_simulation *simulation, double until) {
    command_queue *queue = &simulation->commands;
    monitor_lock(&queue->lock);
    if (!queue->first) {
        monitor_sleep(&queue->lock, until);
    }
    monitor_unlock(&queue->lock);
}

static void refuse(fh_simulation *simulation, command *asked, const char *why) {
    const fh_reply reply = {
        .size = sizeof reply, .status = FH_FAIL, .message = why, .run = &simulation->run};
    if (asked->reply) {
        asked->reply(&reply, asked->user);
        asked->reply = NULL;
    }
}

void withdraw_commands(fh_simulation *simulation, instance *asker) {
    const char *why = asker ? "the object that asked has been removed" : "the simulation has ended";
    command_queue *queue = &simulation->commands;
    monitor_lock(&queue->lock);
    *(asker ? &asker->is_leaving : &queue->closed) = true;
    monitor_unlock(&queue->lock);
    if (queue->in_hand && queue->in_hand->asker == asker) {
        refuse(simulation, queue->in_hand, why);
    }
    for (command *next; (next = take_command(queue, asker)); free(next)) {
        refuse(simulation, next, why);
    }
}
