#include "every_step.h"

#include <fhsim/ext/rhythm.h>
#include <fhsim/numbers.h>
#include <fhsim/plugin.h>
#include <internal/sampling.h>

#include <math.h>
#include <string.h>

/* The longest step that the user allows, or 0 if the choice is the integrator's. */
static double given_step(fh_context *context) {
    static const char *const names[] = {"StepControl.Step", "StepControl.StepMax"};
    fh_context *provider = fh_provider_of(context);
    for (size_t i = 0; provider && i < FH_LENGTH(names); i++) {
        const fh_attribute *given = fh_find_attribute(provider, names[i]);
        double step;
        fh_problem problem;
        if (given) {
            return fh_read_number(context, given->formula, strlen(given->formula), &step, &problem)
                       ? step
                       : INFINITY;
        }
    }
    return 0;
}

/* An integrator keeps its own steps short beside the sources' periods. Between longer ones of the
 * user's, the peaks need samples at this interval; it is 0 if they need none. */
static double interval_for_peaks(fh_context *context) {
    double interval = INFINITY;
    fh_context *object;
    for (size_t i = 0; (object = fh_object_at(context, i)); i++) {
        const fh_rhythm *rhythm = fh_extension_of(object, FH_RHYTHM);
        if (rhythm && rhythm->shortest_period) {
            interval = fmin(interval, rhythm->shortest_period(object) / FH_SAMPLES_IN_A_PERIOD);
        }
    }
    return interval < given_step(context) ? interval : 0;
}

const fh_output_view *observe_every_step(fh_context *context, const char *select, double from,
                                         sample_receiver receive, void *user) {
    if (from > context->run->end_time) {
        fh_log(context, FH_LOG_ERROR, "From", "From, %s s, is after the run's end, %s s",
               fh_show_number(from).text, fh_show_number(context->run->end_time).text);
        return NULL;
    }
    const fh_output_view *view = fh_select(context, select);
    if (!view) {
        return NULL;
    }

    const double first = isnan(from) ? -INFINITY : from;
    fh_times times[3] = {{first, 0, INFINITY}};
    size_t count = 1;
    if (!isnan(from)) {
        times[count++] = (fh_times){from, 0, from};
    }
    const double interval = interval_for_peaks(context);
    if (interval > 0) {
        times[count++] = (fh_times){first, interval, INFINITY};
    }
    /* A jump that was seen from one side would count as a slope. */
    const fh_subscription wish = {.size = sizeof wish,
                                  .events = FH_EVENT_SAMPLE,
                                  .receive = receive,
                                  .user = user,
                                  .signals = view->indices,
                                  .signal_count = view->signal_count,
                                  .times = times,
                                  .time_count = count,
                                  .wants_both_sides = true};
    return fh_subscribe(context, &wish) == FH_OK ? view : NULL;
}
