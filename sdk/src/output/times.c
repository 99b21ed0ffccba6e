#include <fhsim/output_times.h>
#include <internal/mistakes.h>

#include "text.h"

#include <fhsim/grid.h>
#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <fhsim/numbers.h>

#include <math.h>

#define refuse(context, ...) fh_fail_at(context, "TOutput", __VA_ARGS__)

/* Takes what stands before the next `mark` outside brackets. `rest->text` is null after the last.
 */
static piece take_until(piece *rest, char mark) {
    const piece whole = *rest;
    size_t length = 0;
    for (long depth = 0; length < whole.length && (depth > 0 || whole.text[length] != mark);
         length++) {
        depth += (whole.text[length] == '(') - (whole.text[length] == ')');
    }
    *rest = length < whole.length ? (piece){whole.text + length + 1, whole.length - length - 1}
                                  : (piece){0};
    return trimmed(whole.text, length);
}

static bool means_end(piece field) {
    return field.length == 0 || is_word(field, "Inf");
}

/* An empty field leaves `value` as it is. */
static fh_status read_field(fh_context *context, piece field, double *value) {
    fh_problem problem;
    if (is_word(field, "Inf")) {
        return refuse(context, "in TOutput, Inf may stand only last in a range, as in 0:0.1:Inf");
    }
    if (field.length > 0 && !fh_read_number(context, field.text, field.length, value, &problem)) {
        return refuse(context, "cannot read '%.*s' in TOutput: %s", shown(field), field.text,
                      problem.text);
    }
    return FH_OK;
}

static fh_status check_step(fh_context *context, piece item, const fh_times *range) {
    if (range->interval <= 0) {
        return refuse(context,
                      "the step of TOutput '%.*s' is %s; make it above 0, or write a::b for every "
                      "step",
                      shown(item), item.text, fh_show_number(range->interval).text);
    }

    /* Near zero any step moves the time on, so the far end decides; a second on, if there is none.
     */
    const double first = fmax(range->first, context->run->start_time);
    const double last = fmin(range->last, context->run->end_time);
    const double near = isfinite(first) ? fabs(first) : 0;
    const double far = isfinite(last) ? fmax(near, fabs(last)) : near + 1;
    if (fh_same_time(far, far + range->interval)) {
        return refuse(context,
                      "the step of TOutput '%.*s' is too short to move its time on; lengthen it",
                      shown(item), item.text);
    }
    return FH_OK;
}

static bool is_whole(double count) {
    return fabs(count - round(count)) < 1e-9;
}

bool fh_is_swapped_range(double first, double step, double last) {
    const double steps = (last - first) / step, swapped_steps = (step - first) / last;
    if (!isfinite(steps) || !isfinite(swapped_steps) || step * last <= 0) {
        return false;
    }
    const bool falls_short = steps < 2 - 1e-9 && fabs(steps - 1) > 1e-9;
    return falls_short && swapped_steps > fmax(steps, 0.5) &&
           (swapped_steps >= 2 || is_whole(swapped_steps));
}

static fh_status read_range(fh_context *context, piece item, const piece *fields, fh_times *range) {
    *range = (fh_times){-INFINITY, 0, INFINITY};
    FH_TRY(read_field(context, fields[0], &range->first));
    FH_TRY(read_field(context, fields[1], &range->interval));
    if (!means_end(fields[2])) {
        FH_TRY(read_field(context, fields[2], &range->last));
    }
    if (fields[1].length > 0) {
        FH_TRY(check_step(context, item, range));
    }
    const double first = isfinite(range->first) ? range->first : 0;
    if (fields[1].length > 0 && fh_is_swapped_range(first, range->interval, range->last)) {
        fh_refuse_at(context, "TOutput",
                     "[swapped-range] TOutput '%.*s' has a step of %s and ends at %s; the order is "
                     "start:step:end, so write '%.*s:%.*s:%.*s'",
                     shown(item), item.text, fh_show_number(range->interval).text,
                     fh_show_number(range->last).text, shown(fields[0]), fields[0].text,
                     shown(fields[2]), fields[2].text, shown(fields[1]), fields[1].text);
    } else if (range->last < range->first) {
        fh_warn_at(context, "TOutput",
                   "[empty-output-times] TOutput '%.*s' ends before it begins and gives no rows; "
                   "the order is start:step:end",
                   shown(item), item.text);
    }
    return FH_OK;
}

/* a:x is either every x from a, or the two times. An empty a is read as 0 is. */
static fh_status read_pair(fh_context *context, piece item, const piece *fields, fh_times *ranges,
                           size_t *count) {
    double first = -INFINITY;
    double second = INFINITY;
    FH_TRY(read_field(context, fields[0], &first));
    if (!means_end(fields[1])) {
        FH_TRY(read_field(context, fields[1], &second));
    }
    const double origin = isfinite(first) ? first : 0;
    const bool stepped = isfinite(second) && (origin == 0 || second <= first);
    if (stepped) {
        ranges[(*count)++] = (fh_times){first, second, INFINITY};
        FH_TRY(check_step(context, item, ranges));
    } else {
        ranges[(*count)++] = (fh_times){first, 0, first};
        ranges[(*count)++] = (fh_times){second, 0, second};
    }
    if (isfinite(second) && second > origin && !(origin == 0 && second < 1)) {
        const fh_number_text a = fh_show_number(origin);
        const fh_number_text x = fh_show_number(second);
        fh_warn_at(context, "TOutput",
                   "[ambiguous-output-times] TOutput '%.*s' is read as %s; write '%s:%s:' for a "
                   "row every %s s, or '%s,%s' for those two times",
                   shown(item), item.text, stepped ? "a start and a step" : "two times",
                   isfinite(first) ? a.text : "", x.text, x.text, a.text, x.text);
    }
    return FH_OK;
}

static fh_status read_item(fh_context *context, piece item, bool alone, fh_times *ranges,
                           size_t *count) {
    piece fields[3];
    size_t field_count = 0;
    piece rest = item;
    do {
        fields[field_count++] = take_until(&rest, ':');
    } while (rest.text && field_count < 3);

    if (rest.text) {
        return refuse(context, "TOutput '%.*s' has more than the three fields start:step:end",
                      shown(item), item.text);
    }
    if (item.length == 0) {
        return refuse(context, "TOutput has an empty item; remove the extra comma");
    }
    if (field_count == 2 && !alone) {
        return refuse(context,
                      "'%.*s' in a TOutput list must be a time or start:step:end; decimals take a "
                      "point, not a comma",
                      shown(item), item.text);
    }
    if (field_count == 2) {
        return read_pair(context, item, fields, ranges, count);
    }
    fh_times *range = &ranges[(*count)++];
    if (field_count == 3) {
        return read_range(context, item, fields, range);
    }
    FH_TRY(read_field(context, item, &range->first));
    range->last = range->first;
    return FH_OK;
}

const fh_times *fh_read_output_times(fh_context *context, const char *text, size_t *count) {
    piece rest = text ? trimmed(text, strlen(text)) : (piece){0};
    rest = rest.length > 0 ? rest : piece_of("::");
    size_t items = 0;
    for (piece counted = rest; counted.text; items++) {
        take_until(&counted, ',');
    }
    *count = 0;
    fh_times *ranges = fh_allocate(context, items + 1, sizeof *ranges);
    while (ranges && rest.text) {
        if (read_item(context, take_until(&rest, ','), items == 1, ranges, count) != FH_OK) {
            return NULL;
        }
    }
    return ranges;
}
