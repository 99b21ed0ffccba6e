#include "trial.h"

#include <fhsim/plugin.h>

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A dataset at the limits takes a small part of these. The wall time only ends a child that waits
 * for a lock which another thread of the host held at the fork. */
enum { PROCESSOR_SECONDS = 10, WALL_SECONDS = 120, MORE_GIGABYTES = 2 };

/* It lies in memory that the two processes share. */
typedef struct verdict {
    bool has_ended, is_sound;
    char error[2048]; /* The last that was logged. */
} verdict;

static void keep_error(fh_context *context, fh_log_level level, const char *attribute,
                       const char *text) {
    (void)attribute;
    verdict *into = context->self;
    if (level == FH_LOG_ERROR) {
        snprintf(into->error, sizeof into->error, "%s", text);
    }
}

static void limit_memory(void) {
    char pages[32];
    FILE *sizes = fopen("/proc/self/statm", "re");
    if (sizes && fgets(pages, sizeof pages, sizes)) {
        const rlim_t most =
            strtoul(pages, NULL, 10) * (rlim_t)getpagesize() + ((rlim_t)MORE_GIGABYTES << 30);
        setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
    }
    if (sizes) {
        fclose(sizes);
    }
}

/* Its crash is silent, and reaches none of the host's handlers. */
static void confine_child(void) {
    static const int endings[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
    sigset_t none;
    sigemptyset(&none);
    for (size_t i = 0; i < FH_LENGTH(endings); i++) {
        signal(endings[i], SIG_DFL);
    }
    sigprocmask(SIG_SETMASK, &none, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){PROCESSOR_SECONDS, PROCESSOR_SECONDS});
    limit_memory();
    alarm(WALL_SECONDS);
    close(STDERR_FILENO);
}

static fh_status report(const dataset *file, const verdict *found) {
    if (!found->has_ended) {
        return fail_dataset(
            file, "%s",
            "it is damaged, so that the NetCDF library cannot read it; copy or export it again");
    }
    if (!found->is_sound) {
        return fh_fail_at(file->context, file->attribute, "%s", found->error);
    }
    return FH_OK;
}

fh_status try_in_child(const dataset *file, fh_status (*read)(void *user), void *user) {
    verdict *found =
        mmap(NULL, sizeof *found, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (found == MAP_FAILED) {
        return fh_fail(file->context, "out of memory for %s", file->path);
    }
    *found = (verdict){.error = "out of memory"}; /* The kernel logs that one itself. */
    const pid_t child = fork();
    if (child == 0) {
        fh_host quiet = *file->context->host;
        quiet.log = keep_error;
        file->context->host = &quiet;
        file->context->self = found;
        confine_child();
        found->is_sound = read(user) == FH_OK;
        found->has_ended = true;
        _exit(0);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }

    /* Where the host may start no process, the file is read without a trial. */
    const fh_status status = child > 0 ? report(file, found) : FH_OK;
    munmap(found, sizeof *found);
    return status;
}
