/* What each command does. */
#include "../builder/builder.h"
#include "../files/files.h"
#include "../states/states.h"
#include "control.h"

#include <fhsim/names.h>
#include <internal/clock.h>

#include <math.h>
#include <sys/stat.h>

typedef struct request {
    const char *word;
    char *rest;
    fh_reply *reply;
} request;

static fh_status do_start(fh_simulation *simulation) {
    return start_run(simulation, false);
}

/* A script may ask for a pause in a run that nobody attends. */
static fh_status do_pause(fh_simulation *simulation) {
    if (!can_resume(simulation)) {
        return fail(simulation, NULL, "nothing could end a pause, so the run goes on");
    }
    return pause_run(simulation);
}

static fh_status do_step(fh_simulation *simulation) {
    if (is_stopped(simulation)) {
        FH_TRY(start_run(simulation, true));
    } else {
        FH_TRY(pause_run(simulation));
    }
    return is_stopped(simulation) ? FH_OK : run_steps(simulation, INFINITY, &(size_t){1});
}

/* Without real time there is no pacing to change, but a view may change its passes per frame. */
static fh_status do_pace(fh_simulation *simulation, const request *asked) {
    fh_run *run = &simulation->run;
    pacer *clock = &simulation->parts->pacer;
    if (!run->real_time) {
        bool is_taken = false;
        FH_TRY(publish_command(simulation, asked->word, &is_taken));
        return is_taken ? FH_OK
                        : fail(simulation, NULL,
                               "the run goes as fast as it can; `%s` needs real time", asked->word);
    }
    const double now = clock_seconds();
    const double reached = run->state == FH_RUNNING ? pacer_time_at(clock, now) : run->time;
    const double wanted = run->factor * (fh_same_name(asked->word, "faster") ? 2 : 0.5);
    run->factor = fmin(fmax(wanted, 0x1p-30), 0x1p30); /* A key held down must not overflow it. */
    pacer_anchor(clock, now, reached, run->factor);
    return FH_OK;
}

static fh_status do_get(fh_simulation *simulation, const request *asked) {
    return get_signal(simulation, asked->rest, &asked->reply->values, &asked->reply->value_count);
}

static fh_status do_set(fh_simulation *simulation, const request *asked) {
    char *numbers = asked->rest;
    const char *name = cut_word(&numbers);
    SCOPED arena memory = {0};
    fh_matrix values;
    fh_problem problem;
    if (!read_matrix(&memory, numbers, &values, &problem)) {
        return fail(simulation, NULL, "set %s: %s; write it as `set obj.Name 1,2,3`", name,
                    problem.text);
    }
    return set_named(simulation, name, values.values, values.rows * values.columns);
}

/* The cases of a sweep share a run directory, so each writes in its own output directory. A command
 * may come from afar, so it writes nowhere but below that, and follows no link out. */
static fh_status do_checkpoint(fh_simulation *simulation, const request *asked) {
    const parts *places = simulation->parts;
    const char *home = places->output_directory ? places->output_directory : places->run_directory;
    SCOPED arena memory = {0};
    const char *path = join_path(&memory, home, asked->rest);
    const char *folder = path ? real_folder(&memory, path) : NULL;
    FH_TRY(check_memory(simulation, &memory));
    const size_t length = strlen(home) - !*basename(home); /* A root ends in its slash. */
    if (!folder || strncmp(folder, home, length) != 0 ||
        (folder[length] != '/' && folder[length] != '\0')) {
        return fail(
            simulation, NULL,
            "a checkpoint goes into the run directory, %s, or a folder that exists below it", home);
    }
    struct stat info;
    if (lstat(path, &info) == 0 && !S_ISREG(info.st_mode)) {
        return fail(simulation, NULL,
                    "%s is there already and is not a states file; choose another name", path);
    }
    return save_states(simulation, path);
}

/* Each has one of the two functions, but for `status`: every reply holds the run. */
static const struct {
    const char *word;
    const char *argument;
    bool needs_step_end;
    fh_status (*act)(fh_simulation *simulation);
    fh_status (*answer)(fh_simulation *simulation, const request *asked);
} known[] = {
    {"start", NULL, false, .act = do_start},
    {"pause", NULL, true, .act = do_pause},
    {"step", NULL, true, .act = do_step},
    {"stop", NULL, true, .act = stop_run},
    {"quit", NULL, true, .act = finish_run},
    {"faster", NULL, false, .answer = do_pace},
    {"slower", NULL, false, .answer = do_pace},
    {.word = "status"},
    {"get", "obj.Signal", true, .answer = do_get},
    {"set", "obj.Name values", true, .answer = do_set},
    {"checkpoint", "FILE", true, .answer = do_checkpoint},
};

static fh_status carry_out(fh_simulation *simulation, const char *word, char *rest,
                           fh_reply *reply) {
    fh_suggestion near = {.wanted = word};
    for (size_t i = 0; i < FH_LENGTH(known); i++) {
        fh_suggest(&near, known[i].word);
        if (!fh_same_name(known[i].word, word)) {
            continue;
        }
        if (!known[i].argument != !*rest) {
            return fail(simulation, NULL, "write it as `%s%s%s`", known[i].word,
                        known[i].argument ? " " : "", known[i].argument ? known[i].argument : "");
        }
        if (known[i].needs_step_end) {
            FH_TRY(publish_held_step(simulation));
        }
        if (known[i].answer) {
            return known[i].answer(simulation, &(request){word, rest, reply});
        }
        return known[i].act ? known[i].act(simulation) : FH_OK;
    }
    bool is_taken = false;
    if (!*rest) {
        FH_TRY(publish_command(simulation, word, &is_taken));
    }
    return is_taken
               ? FH_OK
               : fail(simulation, NULL, "nothing in this run answers to the command '%.100s'%s",
                      word, near.hint);
}

fh_status obey_commands(fh_simulation *simulation) {
    return carry_out_commands(simulation, carry_out);
}
