#include "folder.h"

#include <getopt.h>
#include <signal.h>
#include <stdio.h>

int program_main(int count, char **arguments);

int run_program(const char *command) {
    char text[256], *arguments[16] = {0};
    int count = 0;
    snprintf(text, sizeof text, "%s", command);
    for (char *rest = text; rest && count + 1 < (int)FH_LENGTH(arguments);) {
        arguments[count++] = strsep(&rest, " ");
    }
    sigset_t blocked;
    sigprocmask(SIG_SETMASK, NULL, &blocked);
    optind = 0;
    const int status = program_main(count, arguments);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    return status;
}
