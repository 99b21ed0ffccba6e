/* What every integrator shares: the <StepControl> settings and the choice of where a step ends.
 * An integrator holds an fh_stepper, and lists FH_STEP_CONTROL among its fields. */
#ifndef FHSIM_STEPPING_H
#define FHSIM_STEPPING_H

#include <fhsim/ext/effort.h>
#include <fhsim/grid.h>
#include <fhsim/plugin.h>

typedef enum fh_norm { FH_NORM_MAX, FH_NORM_RSS } fh_norm;

/* As the user gave them: an absent number is NaN, and an absent norm -1. */
typedef struct fh_step_control {
    double step;
    double absolute;
    double relative;
    double shortest;
    double longest;
    int norm;
    bool check_stability;
} fh_step_control;

/* The fields, for a struct T with an fh_stepper named `member`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a member name. */
#define FH_STEP_CONTROL(T, member)                                                                 \
    FH_REAL(T, member.control.step, "StepControl.Step", "s",                                       \
            "The fixed time step; if absent, the step varies to control the error",                \
            .range = "> 0", .flags = FH_OPTIONAL),                                                 \
        FH_REAL(T, member.control.absolute, "StepControl.AbsTol", "",                              \
                "The absolute error allowed in a step; if neither tolerance is given, it follows " \
                "the range of each state",                                                         \
                .range = ">= 0", .flags = FH_OPTIONAL),                                            \
        FH_REAL(T, member.control.relative, "StepControl.RelTol", "",                              \
                "The relative error allowed in a step, as a fraction of the state's size, which "  \
                "adds to AbsTol",                                                                  \
                .range = ">= 0, < 1", .flags = FH_OPTIONAL),                                       \
        FH_REAL(T, member.control.shortest, "StepControl.StepMin", "s",                            \
                "The shortest variable step, below which the run fails; if absent, the shortest "  \
                "that the time can resolve",                                                       \
                .range = ">= 0", .flags = FH_OPTIONAL),                                            \
        FH_REAL(T, member.control.longest, "StepControl.StepMax", "s",                             \
                "The longest variable step; if absent 0.1 s, kept within 1e-6 to 1/200 of the "    \
                "run's duration",                                                                  \
                .range = "> 0", .flags = FH_OPTIONAL | FH_INFINITE),                               \
        FH_CHOICE(T, member.control.norm, "StepControl.Norm",                                      \
                  "How the errors of the states combine: the largest (if absent), or the root of " \
                  "the sum of squares",                                                            \
                  .choices = "max|rss", .flags = FH_OPTIONAL),                                     \
        FH_SWITCH(                                                                                 \
            T, member.control.check_stability, "StepControl.CheckStability",                       \
            "Whether to refuse a fixed step at which an object would be numerically unstable",     \
            .default_value = "true")
/* NOLINTEND(bugprone-macro-parentheses) */

/* All but `control` is set by fh_stepper_prepare. */
typedef struct fh_stepper {
    fh_step_control control;
    const fh_system *system;
    bool fixed;          /* Step is given, or there is nothing to integrate. */
    bool has_tolerances; /* The user gave one or both. */
    double absolute;     /* The tolerances in force, if so. */
    double relative;
    double longest;  /* The fixed step, or the bound on a variable one. */
    double duration; /* Of the run; an hour if it has no end. */
    /* The work since `prepare`: evaluations, and an implicit method's algebra at their worth. */
    uint64_t evaluations;
    uint64_t crawling; /* Very short steps in a row. */
    uint64_t retries;  /* Those asked for at about the time `retried_at`. */
    double retried_at;
    fh_tally tally;

    /* The fixed-step clock: tick `index` is next, if the last step ended on `reached`. */
    fh_grid grid;
    double index;
    double reached;

    /* What has been said, so that it is said once. */
    bool checked_settings;
    bool warned_of_growth;
    bool warned_of_crawl;
} fh_stepper;

/* One step. `length` is to - from, but free of their rounding where the step is a whole one. */
typedef struct fh_span {
    double from;
    double to;
    double length;
} fh_span;

/* First in each `prepare`: checks the settings, warns of idle ones, and resets the stepper. */
FH_SDK fh_status fh_stepper_prepare(fh_context *context, fh_stepper *stepper);

/* The next fixed step. Steps lie on a grid from the run's origin; one that meets stride->limit ends
 * there, and the next returns to the grid. */
FH_SDK fh_span fh_fixed_span(fh_stepper *stepper, const fh_stride *stride);

/* A variable step of at most `wanted`. The last few before stride->limit share the way evenly. */
static inline fh_span fh_variable_span(const fh_stride *stride, double wanted) {
    const double left = stride->limit - stride->from;
    double to = stride->from + wanted;
    if (left < 16 * wanted) {
        const double count = ceil(left / wanted - 1e-9);
        to = count > 1 ? stride->from + left / count : stride->limit;
    }
    const fh_span span = {stride->from, to, to - stride->from};
    return span;
}

/* The shortest variable step at `time`. */
FH_SDK double fh_shortest_step(const fh_stepper *stepper, double time);

static inline fh_status fh_evaluate_counted(fh_context *context, fh_stepper *stepper, double time,
                                            fh_evaluation what) {
    stepper->evaluations++;
    stepper->tally.evaluations++;
    return fh_evaluate(context, time, what);
}

/* An fh_extension for an integrator whose struct starts with its fh_stepper. */
FH_SDK const fh_effort fh_stepper_effort;
#define FH_STEPPER_EXTENSION                                                                       \
    { FH_EFFORT, &fh_stepper_effort }

/* Memory for a `prepare` that may come many times. Start from zero. */
typedef struct fh_buffer {
    void *memory;
    size_t bytes;
} fh_buffer;

/* As fh_allocate, but it zeroes and reuses what the buffer has if that is enough. */
FH_SDK void *fh_reserve(fh_context *context, fh_buffer *buffer, size_t count, size_t size);

/* `value`, above zero, rounded down to so many significant digits. */
FH_SDK double fh_round_down(double value, int digits);

#endif
