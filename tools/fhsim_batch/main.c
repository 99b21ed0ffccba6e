/* fhsim_batch runs a scenario for many values of its variables, and sums the results up. */
#include "../common/sweep/folders.h"
#include "../common/sweep/local.h"
#include "../common/sweep/pool.h"
#include "lost_lines.h"
#include "options.h"
#include "slurm.h"
#include "summary.h"

#include <internal/clock.h>
#include <internal/platform/child.h>
#include <internal/platform/paths.h>
#include <internal/threads/threads.h>

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* It marks a folder as a sweep's, and is locked by the sweep at work there and by its cases. */
#define LOCK_FILE ".fhsim_batch"

/* How long the cases of a sweep that was just killed may take to die. */
static const double lock_seconds = 2;

static bool is_utf8(const char *text) {
    json_t *string = json_string(text);
    const bool valid = string != NULL;
    json_decref(string);
    return valid;
}

/* Links are kept, since includes start from the folder that the scenario was named in. */
static bool find_scenario(sweep *plan, const char *name) {
    path_text here;
    if (!getcwd(here.text, sizeof here.text)) {
        warn("cannot find the current directory");
        return false;
    }
    while (strncmp(name, "./", 2) == 0 && name[2] != '/') {
        name += 2;
    }
    plan->scenario =
        os_root_length(name) > 0 ? path_of("%s", name) : path_of("%s/%s", here.text, name);
    const path_text with_ending = path_of("%s.xml", plan->scenario.text);
    struct stat info;
    if ((stat(plan->scenario.text, &info) != 0 || S_ISDIR(info.st_mode)) &&
        access(with_ending.text, F_OK) == 0) {
        plan->scenario = with_ending;
    }
    if (access(plan->scenario.text, R_OK) != 0) {
        warn("cannot read %s", name);
        return false;
    }
    if (!is_utf8(plan->scenario.text) || (plan->select && !is_utf8(plan->select))) {
        warnx("the scenario's path and --select must be UTF-8");
        return false;
    }
    return true;
}

static bool make_folders(const char *name) {
    path_text part = path_of("%s/", name);
    for (char *slash = strchr(os_forward_slashes(part.text) + os_root_length(part.text), '/');
         slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(part.text, F_OK) != 0 && mkdir(part.text, 0777) != 0 && errno != EEXIST) {
            warn("cannot make the folder %s", part.text);
            return false;
        }
        *slash = '/';
    }
    return true;
}

static bool holds(const char *folder, const char *name) {
    return access(path_of("%s/%s", folder, name).text, F_OK) == 0;
}

/* The lock lasts as long as the process. A file system that has no locks does without. */
static bool take_folder(const char *folder) {
    static const char *const written[] = {SUMMARY_FILE, REPORT_FILE, PLAN_FILE, "cases", "slurm"};
    for (size_t i = 0; i < FH_LENGTH(written) && !holds(folder, LOCK_FILE); i++) {
        if (holds(folder, written[i])) {
            warnx("%s/%s is not from a sweep and would be overwritten; give --out another folder",
                  folder, written[i]);
            return false;
        }
    }
    if (!make_folders(folder)) {
        return false;
    }
    const int lock =
        open(path_of("%s/" LOCK_FILE, folder).text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        warn("cannot write in %s", folder);
        return false;
    }
    const double deadline = clock_seconds() + lock_seconds;
    while (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (clock_seconds() > deadline) {
            warnx("another fhsim_batch is at work in %s", folder);
            return false;
        }
        pause_for(0.01);
    }
    return make_folders(path_of("%s/cases", folder).text);
}

/* It is saved before any case runs, so that it names those that a killed sweep leaves undone. A
 * case finds its inputs from the directory that the sweep was started in. */
static bool save_plan(const sweep *plan) {
    char *launch = getcwd(NULL, 0);
    const char *fhsim_dir = getenv("FHSIM_DIR");
    json_t *saved = json_pack("{ss so* so* ss* ss* sO}", "scenario", plan->scenario.text, "launch",
                              json_string(launch), "FHSIM_DIR", json_string(fhsim_dir), "select",
                              plan->select, "skip", plan->skip, "cases", plan->cases);
    const bool is_saved = save_json(saved, path_of("%s/" PLAN_FILE, plan->directory.text).text);
    json_decref(saved);
    free(launch);
    return is_saved;
}

static int run_sweep(sweep *plan, const options *given) {
    if (!await_earlier_job(plan, given->quiet)) {
        return EXIT_INCOMPLETE;
    }
    const bool may_run =
        check_owner(plan) && may_summarize(plan) && (!given->loses_lines || add_lost_lines(plan));
    json_t *pending = may_run ? find_pending(plan, given->quiet) : NULL;
    if (!pending) {
        return EXIT_BAD_INPUT;
    }

    withdraw_summary(plan);
    if (!save_plan(plan)) {
        json_decref(pending);
        return EXIT_INCOMPLETE;
    }
    bool waited = true;
    if (!given->slurm) {
        run_locally(plan, pending, given->quiet);
    } else if (json_array_size(pending) > 0) {
        waited = run_on_slurm(plan, pending, given);
    }
    json_decref(pending);
    const int status = summarize(plan);
    return waited ? status : EXIT_INCOMPLETE;
}

static int carry_out(sweep *plan, const options *given) {
    os_defer_endings();
    if (!given->task && (!find_scenario(plan, given->scenario) || !take_folder(given->out))) {
        return EXIT_BAD_INPUT;
    }
    if (!realpath(given->out, plan->directory.text)) {
        warn("cannot find %s", given->out);
        return EXIT_BAD_INPUT;
    }
    const int status = given->task ? run_task(plan, given->task) : run_sweep(plan, given);
    return interruption() ? 128 + interruption() : status;
}

int main(int count, char **arguments) {
    resume_job();
    options given = {0};
    sweep plan = {.stall = 600,
                  .workers = count_cores(),
                  .cases = must(json_pack("[{}]")),
                  .digests = must(json_object())};
    int status = EXIT_BAD_INPUT;
    if (read_options(&given, &plan, count, arguments)) {
        status = given.answered ? EXIT_DONE : carry_out(&plan, &given);
    }
    free(given.sbatch);
    json_decref(plan.cases);
    json_decref(plan.digests);
    return status;
}
