/* A publisher and a subscriber run live while other subscribers come and go and commands arrive.
 * Neither may grow. A third process leaks on purpose, and must be found out. */
#include "common/usage.h"
#include "support/processes.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PUBLISHER, SUBSCRIBER, LEAKER, WATCHED };
enum { ROUND_SECONDS = 2, ALLOWED_KB = 256, ROWS_A_SECOND = 50, FRAMES_A_SECOND = 10 };

/* The warm-up covers a few turns of Mesa's buffer; see settle_malloc. */
enum { WARM_UP_FRAMES = 6000, FEWEST_SECONDS = PERIODS * WARM_UP_FRAMES / FRAMES_A_SECOND };

static const long allowed_growth[MEASURES] = {[MEMORY] = ALLOWED_KB};
static const char *const measure_names[MEASURES] = {"memory, kB", "threads", "descriptors"};

static void *idle(void *unused) {
    pause();
    return unused;
}

/* In each period it loses a thread, a descriptor and half of the memory that is allowed in all. */
static process start_leaker(double seconds) {
    const pid_t id = fork();
    if (id < 0) {
        give_up("cannot fork");
    }
    if (id > 0) {
        return (process){id, "leaker"};
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t kilobytes = 0;; kilobytes++) {
        pthread_t thread;
        if (kilobytes % (ALLOWED_KB / 2) == 0 &&
            (pthread_create(&thread, NULL, idle, NULL) != 0 || dup(STDERR_FILENO) < 0)) {
            give_up("cannot leak");
        }
        text_of("%1000s", "");
        usleep((useconds_t)(1e6 * seconds / PERIODS / (ALLOWED_KB / 2.0)));
    }
}

/* Some rounds pause the run or change its pace, and each leaves it running in real time. */
static size_t give_commands(size_t round) {
    static const struct {
        const char *words[3];
        int status;
    } rounds[] = {
        {{"status", "get buoy.Pos"}, 0},
        {{"set buoy.Force 2000,0,0", "get rope.TensionB"}, 0},
        {{"pause", "step", "start"}, 0},
        {{"checkpoint now.state"}, 0},
        {{"faster", "slower"}, 0},
        {{"set buoy.Force 0,0,0"}, 0},
        {{"get buoy.Nothing", "set buoy.Force 1,2"}, 1},
    };
    const size_t which = round % FH_LENGTH(rounds);
    size_t given = 0;
    for (; given < 3 && rounds[which].words[given]; given++) {
        command("publisher", rounds[which].words[given], rounds[which].status);
    }
    return given;
}

/* A subscriber that joins, and then leaves politely, is killed, or stalls and is killed. */
static void visit(const char *endpoint, size_t round) {
    unlink("visit.csv");
    const process visitor = spawn_scenario(
        "visitor",
        text_of("<Contents><SIMULATION><Network endpoint='%s' timeout='60000' dataTimeout='60000'/>"
                "</SIMULATION><OBSERVERS><FileOutput outputFile='visit.csv'/></OBSERVERS>"
                "</Contents>",
                endpoint));
    for (usage held; !file_exists("visit.csv"); nap()) {
        if (!measure_usage(visitor.id, &held)) {
            give_up("a visitor could not join:\n%s", read_file("visitor.err"));
        }
    }
    if (round % 3 == 2) {
        kill(visitor.id, SIGSTOP);
    }
    usleep(1000000);
    const int ending = round % 3 == 0 ? SIGINT : SIGKILL;
    kill(visitor.id, ending);
    finish(visitor, 128 + ending);
}

/* Gives their number. They would fill most of a gigabyte an hour. */
static size_t remove_pictures(const char *pattern) {
    return count_of(run_shell("rm -fv %s", pattern).out, "\n");
}

/* Gives how many of its measures grew by more than is allowed. */
static int report(const char *name, const usage *samples, size_t count) {
    int growing = 0;
    for (int measure = 0; measure < MEASURES; measure++) {
        const trend found = trend_of(samples, count, measure);
        const bool grows = found.growth > allowed_growth[measure];
        printf("  %-11s %-12s", measure == 0 ? name : "", measure_names[measure]);
        for (size_t period = 0; period < PERIODS; period++) {
            printf(" %7ld", found.lowest[period]);
        }
        printf("   %+6ld  %s\n", found.growth, grows ? "GROWS" : "flat");
        growing += grows;
    }
    return growing;
}

/* A process that did nothing would be flat too. */
static void check_outputs(double seconds, const size_t *pictures) {
    const table sent = read_table("sent.csv");
    const table received = read_table("received.csv");
    printf("%zu rows written and %zu received; %zu and %zu pictures\n", sent.rows, received.rows,
           pictures[PUBLISHER], pictures[SUBSCRIBER]);
    fflush(stdout);
    if (fmin((double)sent.rows, (double)received.rows) < 0.9 * ROWS_A_SECOND * seconds ||
        fmin((double)pictures[PUBLISHER], (double)pictures[SUBSCRIBER]) <
            0.9 * FRAMES_A_SECOND * seconds) {
        give_up("that is too few for %.0f s", seconds);
    }
    if (cell(&sent, sent.rows - 1, "rope.TensionB_0") !=
        cell(&received, received.rows - 1, "rope.TensionB_0")) {
        give_up("the subscriber's last row is not the publisher's");
    }
}

/* The programs run from a copy, so that the tree can be rebuilt meanwhile. */
static void copy_the_build(void) {
    const outcome copied = run_shell("mkdir copy && cp -a '%s/bin' '%s/lib' copy && "
                                     "cp '%s'/tests/soak/*.xml .",
                                     BUILD_DIR, BUILD_DIR, SOURCE_DIR);
    if (copied.status != 0) {
        give_up("%s", copied.err);
    }
    setenv("PATH", text_of("%s/copy/bin:%s", (char *)keep(getcwd(NULL, 0)), getenv("PATH")), 1);
}

/* Mesa replaces a buffer of 1 MB every 1,400 frames or so. At some turn, which may come at any
 * time, the new one fits no hole in the heap, and malloc keeps a megabyte more. With a fixed
 * threshold malloc maps such a block by itself, and gives back what is freed. Perturbing makes all
 * of a block resident. */
static void settle_malloc(void) {
    setenv("MALLOC_MMAP_THRESHOLD_", "524288", 1);
    setenv("MALLOC_PERTURB_", "165", 1);
}

int main(int count, char **arguments) {
    char *rest = NULL;
    const double seconds = count == 2 ? 60 * strtod(arguments[1], &rest) : 0;
    if (!(seconds >= FEWEST_SECONDS && seconds <= 86400) || *rest) {
        give_up("MINUTES must be a number from %d to 1440", FEWEST_SECONDS / 60);
    }
    enter_scratch();
    copy_the_build();
    settle_malloc();
    const char *endpoint = loopback(free_port());
    const process watched[WATCHED] = {
        spawn("publisher", text_of("fhsim publisher.xml -D Stream=%s", endpoint)),
        spawn("subscriber", text_of("fhsim subscriber.xml -D Stream=%s", endpoint)),
        start_leaker(seconds)};
    printf("Soaking for %g minutes in %s\n", seconds / 60, (char *)keep(getcwd(NULL, 0)));
    fflush(stdout);

    const size_t most = (size_t)(seconds / ROUND_SECONDS) + 1;
    usage *samples = keep(calloc(WATCHED * most, sizeof *samples));
    size_t rounds = 0;
    size_t commands = 0;
    size_t pictures[WATCHED] = {0};
    for (const double start = wall_seconds(); wall_seconds() < start + seconds; rounds++) {
        visit(endpoint, rounds);
        commands += give_commands(rounds);
        pictures[PUBLISHER] += remove_pictures("sent*.png");
        pictures[SUBSCRIBER] += remove_pictures("received*.png");
        do {
            nap();
        } while (wall_seconds() < start + ROUND_SECONDS * (double)(rounds + 1));
        for (size_t i = 0; i < WATCHED; i++) {
            if (!measure_usage(watched[i].id, &samples[i * most + rounds])) {
                give_up("the %s ended early; see %s.err", watched[i].name, watched[i].name);
            }
        }
    }
    command("publisher", "quit", 0);
    fputs(finish(watched[PUBLISHER], 0), stderr);
    fputs(finish(watched[SUBSCRIBER], 0), stderr);
    kill(watched[LEAKER].id, SIGKILL);
    waitpid(watched[LEAKER].id, NULL, 0);

    printf("%zu visitors and %zu commands. The lowest in each sixth of the time, and the growth\n"
           "after the first, of which %d kB is allowed:\n",
           rounds, commands, ALLOWED_KB);
    int growing[WATCHED];
    for (size_t i = 0; i < WATCHED; i++) {
        growing[i] = report(watched[i].name, samples + i * most, rounds);
    }
    fflush(stdout);
    if (growing[LEAKER] != MEASURES) {
        give_up("the leaks that were made on purpose went unseen");
    }
    if (growing[PUBLISHER] + growing[SUBSCRIBER] > 0) {
        give_up("fhsim grows");
    }
    check_outputs(seconds, pictures);
    leave_scratch();
    return 0;
}
