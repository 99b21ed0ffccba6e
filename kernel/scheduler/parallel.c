/* Running the shares on the team, while the trials find that it pays. No result depends on whether
 * or how that is done, so here, and only here, the clock may choose. */
#include "graph.h"

#include <internal/clock.h>

#include <string.h>

static fh_status run_share_of_phase(const void *plans, size_t share) {
    const plan *mine = ((plan *const *)plans)[share];
    for (size_t i = 0; i < mine->count; i++) {
        FH_TRY(mine->tasks[i].call(mine->tasks[i].context));
    }
    return FH_OK;
}

bool try_phases(fh_simulation *simulation, const plan *whole) {
    const schedule *graph = &simulation->schedule;
    messages *log = &simulation->messages;
    fh_status status = FH_OK;
    simulation->threads.is_busy = log->holds_errors = true;
    for (size_t phase = 0; phase < whole->phase_count && status == FH_OK; phase++) {
        plan *const *plans = whole->phases + phase * graph->share_count;
        size_t busy = 0;
        size_t last = 0;
        for (size_t share = 0; share < graph->share_count; share++) {
            busy += plans[share]->count > 0;
            last = plans[share]->count > 0 ? share : last;
        }
        status = busy > 1 ? team_run(simulation->threads.team, run_share_of_phase, plans)
                          : run_share_of_phase(plans, last);
    }
    simulation->threads.is_busy = log->holds_errors = false;
    const bool went_well = status == FH_OK && !log->held_an_error;
    log->held_an_error = false;
    return went_well;
}

typedef struct shared_work {
    fh_share_work work;
    void *user;
    const fh_share *shares;
} shared_work;

static fh_status run_share_of_work(const void *user, size_t share) {
    const shared_work *job = user;
    return job->work(&job->shares[share], job->user);
}

fh_status host_in_parallel(fh_context *context, fh_share_work work, void *user) {
    fh_simulation *simulation = simulation_of(context);
    const fh_system *system = &simulation->system;
    if (!simulation->threads.at_work || simulation->threads.is_busy) {
        const fh_share all = {.size = sizeof all,
                              .end_object = simulation->live.count,
                              .end_pair = system->pair_count,
                              .first_other = 2 * system->pair_count,
                              .end_other = system->continuous_count};
        return work(&all, user);
    }
    const shared_work job = {work, user, simulation->schedule.shares};
    simulation->threads.is_busy = true;
    const fh_status status = team_run(simulation->threads.team, run_share_of_work, &job);
    simulation->threads.is_busy = false;
    return status;
}

/* Any thread may be logging. */
static void set_team(fh_simulation *simulation, team *workers) {
    monitor_lock(&simulation->messages.lock);
    simulation->threads.team = workers;
    monitor_unlock(&simulation->messages.lock);
}

fh_status step_with_threads(fh_simulation *simulation) {
    threads *of = &simulation->threads;
    instance *provider = simulation->provider;
    if (of->trials.untimed > 0) {
        of->trials.untimed--;
        return provider->type->step(&provider->context, &simulation->stride);
    }
    const double began = clock_seconds();
    of->at_work = trials_use_threads(&of->trials);
    const fh_status status = provider->type->step(&provider->context, &simulation->stride);
    of->at_work = false;
    trials_note_step(&of->trials, clock_seconds() - began);
    if (of->trials.on_trial && !of->team) {
        set_team(simulation, team_start(simulation->schedule.share_count));
        of->trials.on_trial = of->team != NULL;
    }
    return status;
}

fh_status interpolate_with_threads(fh_simulation *simulation, double time) {
    instance *provider = simulation->provider;
    simulation->threads.at_work = trials_use_threads(&simulation->threads.trials);
    const fh_status status = provider->type->interpolate(&provider->context, time);
    simulation->threads.at_work = false;
    return status;
}

fh_status share_between_steps(fh_simulation *simulation, fh_share_work work, void *user) {
    simulation->threads.at_work = trials_use_threads(&simulation->threads.trials);
    const fh_status status = host_in_parallel(&simulation->host.context, work, user);
    simulation->threads.at_work = false;
    return status;
}

typedef struct copy {
    const fh_system *system;
    double *to;
    const double *from;
} copy;

static void copy_range(const copy *job, size_t first, size_t end) {
    memcpy(job->to + first, job->from + first, (end - first) * sizeof(double));
}

static fh_status copy_share(const fh_share *share, void *user) {
    const copy *job = user;
    const size_t pairs = job->system->pair_count;
    copy_range(job, share->first_pair, share->end_pair);
    copy_range(job, pairs + share->first_pair, pairs + share->end_pair);
    copy_range(job, share->first_other, share->end_other);
    return FH_OK;
}

/* Each thread copies its own, which then stay in its cache. */
void copy_states(fh_simulation *simulation, double *to, const double *from) {
    copy job = {.system = &simulation->system, .from = from};
    job.to = to;
    (void)share_between_steps(simulation, copy_share, &job);
    copy_range(&job, job.system->continuous_count, job.system->total_count);
}

void stop_threads(fh_simulation *simulation) {
    team *workers = simulation->threads.team;
    set_team(simulation, NULL);
    team_stop(workers);
    simulation->threads = (threads){0};
}
