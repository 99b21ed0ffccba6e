/* The fhsim program: a host of libfhsim that runs one scenario. */
#include "describe.h"
#include "messages.h"
#include "options.h"
#include "run.h"
#include "signals.h"

#include <internal/platform/terminal.h>

#include <stdio.h>

static int use_simulation(const options *given) {
    /* A check passes a scenario that pauses, since the run may well have a terminal. */
    const bool attended = given->task != TASK_RUN || os_is_attended();
    fh_simulation *simulation =
        fh_create(&(fh_options){.size = sizeof(fh_options),
                                .log = log_line,
                                .strict = given->strict,
                                .has_console = true,
                                .unattended = !attended,
                                .flags = given->task == TASK_CHECK ? FH_CHECK_ONLY : 0});
    if (!simulation) {
        return EXIT_BAD_INPUT;
    }
    const int status = given->scenario ? run_scenario_file(simulation, given, attended)
                                       : show_types(simulation, given);
    fh_destroy(simulation);
    return status;
}

static int carry_out(const options *given) {
    if (given->task == TASK_HELP) {
        print_help();
        return EXIT_DONE;
    }
    if (given->task == TASK_VERSION) {
        printf("fhsim %s\n", fh_version());
        return EXIT_DONE;
    }
    /* A listing has nothing to lose, so a closed pipe ends it as it does any other program. */
    if (given->scenario) {
        catch_signals();
    }
    return messages_begin(given) ? use_simulation(given) : EXIT_RUN_FAILED;
}

int main(int count, char **arguments) {
    options given;
    const int status = read_options(&given, count, arguments) ? carry_out(&given) : EXIT_BAD_INPUT;
    free_options(&given);
    messages_end();
    return status == EXIT_DONE && lines_logged(FH_LOG_ERROR) > 0 ? EXIT_RUN_FAILED : status;
}
