/* A simulation's life, and the guard around each call into it. */
#include "kernel.h"
#include "scheduler/graph.h"

#include <stdlib.h>

static const fh_type host_type = {.size = sizeof(fh_type)};

static void *host_allocate(fh_context *context, size_t count, size_t size) {
    arena *memory = memory_of(context);
    const bool was_exhausted = memory->exhausted;
    void *block = arena_take_padded(memory, count, size);
    memory->exhausted = was_exhausted; /* The plugin hears of it, and may do with less. */
    if (!block) {
        fh_log(context, FH_LOG_ERROR, NULL, "out of memory for %zu items of %zu bytes", count,
               size);
    }
    return block;
}

static fh_context *host_object_at(fh_context *context, size_t index) {
    return list_at(&simulation_of(context)->live, index);
}

static fh_context *host_provider_of(fh_context *context) {
    return (fh_context *)simulation_of(context)->provider;
}

static void host_take_control(fh_context *context) {
    instance_of(context)->in_control = true;
}

static const fh_system *host_system_of(fh_context *context) {
    return &simulation_of(context)->system;
}

static void host_set_start_time(fh_context *context, double time) {
    fh_simulation *simulation = simulation_of(context);
    if (instance_of(context)->type->kind == FH_PROVIDER && is_stopped(simulation)) {
        fh_run *run = &simulation->run;
        run->start_time = run->origin = run->time = run->step_start = time;
    }
}

/* The kernel's part of the table that plugins call through. The host adds its own. */
static const fh_host host_table = {
    .size = sizeof(fh_host),
    .log = host_log,
    .retry = host_retry,
    .allocate = host_allocate,
    .resize = host_resize,
    .set_period = host_set_period,
    .is_set = host_is_set,
    .is_constant = host_is_constant,
    .signal_at = host_signal_at,
    .find_signal = host_find_signal,
    .object_at = host_object_at,
    .provider_of = host_provider_of,
    .extension_of = host_extension_of,
    .subscribe = host_subscribe,
    .raise = host_raise,
    .post = host_post,
    .is_asked_to_end = host_is_asked_to_end,
    .take_control = host_take_control,
    .system_of = host_system_of,
    .evaluate = host_evaluate,
    .in_parallel = host_in_parallel,
    .add_signal = host_add_signal,
    .replace_signal = host_replace_signal,
    .set_start_time = host_set_start_time,
    .outline_of = host_outline_of,
    .join_channel = host_join_channel,
};

bool enter(fh_simulation *simulation) {
    if (!simulation) {
        return false;
    }
    if (simulation->busy) {
        report(simulation, FH_LOG_ERROR, NULL,
               "the embedding API was called from a callback; use fh_post there");
        return false;
    }
    messages *log = &simulation->messages;
    if (!pthread_equal(log->driver, pthread_self())) {
        monitor_lock(&log->lock);
        log->driver = pthread_self();
        monitor_unlock(&log->lock);
    }
    if (simulation->stage != MODEL_LOADING && log->error_count > 0) {
        clear_errors(simulation);
    }
    simulation->busy = true;
    return true;
}

bool enter_between_steps(fh_simulation *simulation) {
    if (!enter(simulation)) {
        return false;
    }
    simulation->busy = publish_held_step(simulation) == FH_OK;
    return simulation->busy;
}

/* An error that was logged and then passed over, or a strict warning, fails the call too. */
fh_status leave(fh_simulation *simulation, fh_status status) {
    simulation->busy = false;
    const bool has_erred =
        simulation->stage != MODEL_LOADING && simulation->messages.error_count > 0;
    return status == FH_OK && !has_erred ? FH_OK : FH_FAIL;
}

fh_simulation *open_simulation(const fh_options *options, const host_calls *above) {
    fh_simulation *simulation = calloc(1, sizeof *simulation);
    if (!simulation) {
        return NULL;
    }
    simulation->options = *options;
    simulation->above = *above;
    simulation->table = host_table;
    simulation->run =
        (fh_run){.size = sizeof(fh_run), .has_console = options->has_console, .factor = 1};
    simulation->host = (instance){
        .context = {sizeof(fh_context), &simulation->table, NULL, &simulation->run, "", ""},
        .simulation = simulation,
        .type = &host_type,
        .stage = INSTANCE_ENROLLED};
    simulation->stage = MODEL_CHANGED;
    simulation->abilities = abilities_of(FH_INTEGRATOR);
    simulation->messages.driver = pthread_self();
    monitor_open(&simulation->messages.lock);
    monitor_open(&simulation->commands.lock);
    return simulation;
}

void end_simulation(fh_simulation *simulation) {
    publish_held_step(simulation);
    stop_run(simulation);
    stop_threads(simulation);
    withdraw_commands(simulation, NULL);
    FOR_EACH (instance, plugin, simulation->plugins) {
        if (plugin->type->kind == FH_OBSERVER) {
            destroy_instance(plugin);
        }
    }
    destroy_instance(simulation->provider);
    destroy_instance(simulation->solver);
    while (simulation->objects.count > 0) {
        destroy_instance(simulation->objects.items[--simulation->objects.count]);
    }
    destroy_instance(&simulation->host);
}

void free_simulation(fh_simulation *simulation) {
    arena_free(&simulation->schedule.memory);
    arena_free(&simulation->vector_memory);
    arena_free(&simulation->memory);
    monitor_close(&simulation->commands.lock);
    monitor_close(&simulation->messages.lock);
    free(simulation);
}

const char *fh_error(const fh_simulation *simulation) {
    return simulation ? simulation->messages.errors : "error: there is no simulation";
}

fh_context *fh_context_of(fh_simulation *simulation) {
    return simulation ? &simulation->host.context : NULL;
}

fh_context *fh_observer_at(fh_simulation *simulation, size_t index) {
    return simulation ? list_at(&simulation->observers, index) : NULL;
}
