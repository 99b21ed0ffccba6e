/* Running the built programs. */
#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

outcome run_shell(const char *format, ...) {
    char *command = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&command, format, arguments);
    va_end(arguments);
    keep(length < 0 ? NULL : command);

    const int status = system(text_of("(%s\n) >.stdout 2>.stderr </dev/null", command));
    const outcome result = {
        .status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
        .out = read_file(".stdout"),
        .err = read_file(".stderr"),
    };
    /* A sanitizer's exit status could pass for an expected failure. */
    if (strstr(result.err, "Sanitizer:") || strstr(result.err, ": runtime error: ")) {
        give_up("%s\n%s", command, result.err);
    }
    return result;
}

outcome expect(int status, const char *command) {
    const outcome result = run_shell("%s", command);
    if (result.status != status) {
        give_up("%.500s gave %d, not %d: %.3000s%.3000s", command, result.status, status,
                result.out, result.err);
    }
    return result;
}

/* A forked child inherits its parent's peak of memory, so the program `time` measures that. */
run_cost cost_of_running(const char *command) {
    const double before = children_seconds();
    const double start = wall_seconds();
    const outcome run = run_shell("exec /usr/bin/time -f %%M -o peak.txt %s 2>log.txt", command);
    const double elapsed = wall_seconds() - start;
    if (run.status != 0) {
        give_up("%s", read_file("log.txt"));
    }
    return (run_cost){children_seconds() - before, elapsed,
                      strtod(read_file("peak.txt"), NULL) / 1024};
}

table run_example(const char *name, const char *options) {
    expect(0, text_of("fhsim --strict '" SOURCE_DIR "/docs/examples/%s.xml' %s", name, options));
    return read_table(text_of("%s.csv", name));
}

outcome run_scenario(const char *xml, const char *options) {
    write_file("scenario.xml", xml);
    return run_shell("fhsim scenario.xml %s", options);
}

void use_fixture_plugins(void) {
    expect(0, "cp -rs '" BUILD_DIR "'/fixtures/* .");
}
