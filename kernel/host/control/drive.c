/* The host's ways to drive a run: by steps, to a time, or in slices of a main loop. */
#include "control.h"

#include <fhsim/grid.h>
#include <fhsim/numbers.h>
#include <internal/clock.h>

static const double burst_seconds = 1e-3; /* Between two looks at the clock. */

void anchor_pace(fh_simulation *simulation) {
    const fh_run *run = &simulation->run;
    pacer_anchor(&simulation->parts->pacer, clock_seconds(), run->time, run->factor);
}

void follow_run_with_pace(fh_simulation *simulation) {
    if (simulation->run.state == FH_STARTING) {
        simulation->parts->pacer = (pacer){.catch_up = simulation->settings.catch_up};
    } else if (simulation->run.state == FH_RUNNING) {
        anchor_pace(simulation);
    }
}

fh_status fh_prepare(fh_simulation *simulation) {
    return BETWEEN_STEPS(simulation, is_stopped(simulation) ? prepare_run(simulation)
                                                            : bring_current(simulation));
}

fh_status fh_start(fh_simulation *simulation) {
    return AS_CALL(simulation, start_run(simulation, false));
}

fh_status fh_pause(fh_simulation *simulation) {
    return BETWEEN_STEPS(simulation, pause_run(simulation));
}

fh_status fh_stop(fh_simulation *simulation) {
    return BETWEEN_STEPS(simulation, stop_run(simulation));
}

/* Starts the first run. A later one has to be asked for. */
static fh_status get_going(fh_simulation *simulation) {
    if (is_stopped(simulation) && simulation->run.number > 0) {
        return fail(simulation, NULL, "the run has ended; fh_start begins another");
    }
    if (is_stopped(simulation)) {
        FH_TRY(start_run(simulation, false));
    }
    return obey_commands(simulation);
}

static void judge_pace(fh_simulation *simulation) {
    const double time = simulation->run.time;
    const fh_stride *stride = &simulation->stride;
    pacer *clock = &simulation->parts->pacer;
    const pace kept =
        pacer_step_done(clock, clock_seconds(), time - (stride->to - stride->from), time);
    simulation->run.overruns += kept != PACE_KEPT;
    if (kept == PACE_LOST && !clock->has_warned) {
        clock->has_warned = true;
        report(simulation, FH_LOG_WARNING, NULL,
               "[behind-real-time] the run cannot keep real time at t = %s s; lower the factor or "
               "lighten the model",
               fh_show_number(time).text);
    }
}

static fh_status step(fh_simulation *simulation) {
    FH_TRY(get_going(simulation));
    if (is_stopped(simulation)) {
        return FH_OK;
    }
    FH_TRY(run_steps(simulation, INFINITY, &(size_t){1}));
    if (simulation->run.real_time && simulation->run.state == FH_RUNNING) {
        judge_pace(simulation);
    }
    return obey_commands(simulation);
}

fh_status fh_step(fh_simulation *simulation) {
    return AS_CALL(simulation, step(simulation));
}

static fh_status advance_to(fh_simulation *simulation, double time) {
    const fh_run *run = &simulation->run;
    if (isnan(time)) {
        return fail(simulation, NULL, "the time to advance to is not a number");
    }
    FH_TRY(get_going(simulation));
    if (run->state == FH_PAUSED) {
        return fail(simulation, NULL, "the run is paused; fh_start resumes it");
    }
    if (!fh_has_come(run->time, time)) {
        return fail(simulation, NULL, "the run is at %s s, already past %s s",
                    fh_show_number(run->time).text, fh_show_number(time).text);
    }
    while (run->state == FH_RUNNING && !fh_has_come(time, run->time)) {
        FH_TRY(run_steps(simulation, time, &(size_t){SIZE_MAX}));
        FH_TRY(obey_commands(simulation));
    }
    return FH_OK;
}

fh_status fh_advance_to(fh_simulation *simulation, double time) {
    return BETWEEN_STEPS(simulation, advance_to(simulation, time));
}

double fh_seconds_until_due(fh_simulation *simulation) {
    if (!simulation || !simulation->run.real_time || simulation->run.state != FH_RUNNING) {
        return 0;
    }
    return fmax(pacer_due(&simulation->parts->pacer, simulation->run.time) - clock_seconds(), 0);
}

/* A step is computed ahead, and its samples and its end are published as the clock reaches them. */
static fh_status serve_in_real_time(fh_simulation *simulation, double deadline) {
    const pacer *clock = &simulation->parts->pacer;
    if (simulation->stage != MODEL_MID_STEP) {
        return run_step(simulation, INFINITY, -INFINITY);
    }
    const double next = fmin(simulation->bus.next_sample, simulation->stride.to);
    const double due = pacer_due(clock, next);
    const double now = clock_seconds();
    if (now < due) {
        wait_for_command(simulation, fmin(due, deadline));
        return FH_OK;
    }
    FH_TRY(run_step(simulation, INFINITY, fmax(next, pacer_time_at(clock, now))));
    if (simulation->stage != MODEL_MID_STEP && simulation->run.state == FH_RUNNING) {
        judge_pace(simulation);
    }
    return FH_OK;
}

/* The clock decides only how many steps go by between two looks at it, never a result. */
static fh_status serve_at_full_speed(fh_simulation *simulation) {
    const double began = clock_seconds();
    size_t *burst = &simulation->parts->burst;
    const size_t most = *burst > 0 ? *burst : 1;
    size_t left = most;
    FH_TRY(run_steps(simulation, INFINITY, &left));
    const double taken = (double)(most - left);
    const double fitting = taken * burst_seconds / fmax(clock_seconds() - began, 1e-9);
    /* A burst at most doubles, in case steps get dearer. A recording may wait in any step. */
    *burst = simulation->abilities.sets_times ? 1 : (size_t)fmin(fitting, 2 * taken);
    return FH_OK;
}

/* While it is not running: waits for a command, unless an observer has failed meanwhile. */
static fh_status stand_by(fh_simulation *simulation, double until) {
    if (simulation->messages.observer_failed) {
        simulation->finished = true;
        return is_stopped(simulation) ? FH_FAIL : fail_run(simulation);
    }
    if (!simulation->finished) {
        wait_for_command(simulation, until);
    }
    return FH_OK;
}

static fh_status serve(fh_simulation *simulation, double seconds) {
    const double deadline = clock_seconds() + seconds;
    if (simulation->run.number == 0 && !fh_is_finished(simulation) &&
        start_run(simulation, false) != FH_OK) {
        finish_run(simulation);
        return FH_FAIL;
    }
    do {
        FH_TRY(obey_commands(simulation));
        fh_status status = FH_OK;
        if (simulation->run.state == FH_RUNNING) {
            status = simulation->run.real_time ? serve_in_real_time(simulation, deadline)
                                               : serve_at_full_speed(simulation);
        } else {
            status = stand_by(simulation, deadline);
        }
        if (status != FH_OK && !simulation->paused_by_error) {
            return FH_FAIL;
        }
        if (status != FH_OK) {
            clear_errors(simulation);
            report(simulation, FH_LOG_INFO, NULL,
                   "paused by that error; `start` goes on and `quit` ends the run");
        }
    } while (!fh_is_finished(simulation) && clock_seconds() < deadline);
    return FH_OK;
}

fh_status fh_serve(fh_simulation *simulation, double seconds) {
    return AS_CALL(simulation, serve(simulation, seconds));
}
