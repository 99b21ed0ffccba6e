/* What tests and benchmarks share. Each test runs in its own process and its own empty folder.
 * Whatever these functions return is freed when the test ends, and they fail it on any trouble. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <fhsim/ext/effort.h>
#include <fhsim/fhsim.h>

#include <check.h>
#include <math.h>
#include <string.h>

/* Each test program defines this. */
void add_tests(TCase *tests);

/* Ends this test, which the summary counts as skipped, and not as passed. It is for something that
 * the machine lacks. What is installed and does not work is a failure. */
_Noreturn void skip_test(const char *format, ...) FH_PRINTF(1, 2);
void skip_without(const char *path); /* Skips the test unless that file exists. */

#define assert_contains(text, part) assert_contains_at(__FILE__, __LINE__, text, part, true)
#define assert_lacks(text, part) assert_contains_at(__FILE__, __LINE__, text, part, false)
void assert_contains_at(const char *file, int line, const char *text, const char *part,
                        bool wanted);

/* Files. A benchmark calls enter_scratch and leave_scratch itself. */
void enter_scratch(void);
void leave_scratch(void);
void *keep(void *allocated); /* Frees it in leave_scratch. */
void write_bytes(const char *path, const void *bytes, size_t length);
void write_file(const char *path, const char *text);
char *read_file(const char *path);
bool file_exists(const char *path);
_Noreturn void give_up(const char *format, ...) FH_PRINTF(1, 2);

/* Text. */
char *text_of(const char *format, ...) FH_PRINTF(1, 2);
const char *or_else(const char *text, const char *fallback); /* `fallback` for null. */
size_t count_of(const char *text, const char *part);
char *replaced(const char *text, const char *old, const char *new); /* Everywhere; at least once. */
double number_after(const char *text, const char *label);
void use_norwegian_locale(void); /* Gives this process a decimal comma. */

/* Timing. */
double wall_seconds(void);
double process_seconds(void);                /* Processor time, of all threads. */
double thread_seconds(void);                 /* Of this one. */
double children_seconds(void);               /* Of the programs that have ended. */
double median(double *values, size_t count); /* It sorts them. */

/* Programs. The command goes to sh, with this build's bin/ first on the PATH. */
typedef struct outcome {
    int status; /* 128 + the signal, if one ended it. */
    char *out;
    char *err;
} outcome;
outcome run_shell(const char *format, ...) FH_PRINTF(1, 2);
/* The same, for a command that must give `status`. */
outcome expect(int status, const char *command);
/* What one program takes to run to its end, which must be a success. It logs to log.txt. */
typedef struct run_cost {
    double processor_seconds;
    double wall_seconds;
    double megabytes; /* The peak of resident memory. */
} run_cost;
run_cost cost_of_running(const char *command);
/* Writes `xml` to scenario.xml and runs `fhsim scenario.xml OPTIONS`. */
outcome run_scenario(const char *xml, const char *options);
/* Copies the plugins of tests/fixtures into the test's folder, which is its run directory. */
void use_fixture_plugins(void);

/* For a results file that a test expects to be left alone. */
#define EARLIER_RESULTS "Time;earlier\n;Out_0\n0;1\n"

/* Results files, and reference files with one header row. */
typedef struct table {
    size_t rows;
    size_t columns;
    char **labels;  /* "Time", "mass.Pos_0", ... */
    double *values; /* Row after row. */
} table;
table read_table(const char *path);
size_t column_of(const table *from, const char *label); /* The first of that label. */
double cell(const table *from, size_t row, const char *label);
/* Runs docs/examples/NAME.xml with --strict, and reads NAME.csv. */
table run_example(const char *name, const char *options);

/* Simulations in this process. They are destroyed when the test ends. */
fh_simulation *new_simulation(void);
fh_simulation *load_scenario(const char *xml); /* Loaded and prepared. */
const char *load_errors(const char *xml);      /* Of a scenario that must not load and prepare. */
const char *logged(void);                      /* Every line that these simulations logged. */
double value_of(fh_simulation *simulation, const char *signal, size_t index);
const fh_tally *effort_of(fh_simulation *simulation); /* What its integrator reports. */
void destroy_simulations(void);
#define assert_ok(simulation, call)                                                                \
    ck_assert_msg((call) == FH_OK, "%s: %.3000s", #call, fh_error(simulation))

#endif
