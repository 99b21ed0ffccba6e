/* From an instance's attributes to the members of its struct. */
#include "../../loader/registry.h"
#include "../files/files.h"
#include "builder.h"

#include <fhsim/names.h>
#include <fhsim/numbers.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A range is a list of conditions, such as "> 0, <= 1". */
bool in_range(const fh_field *field, const double *values, size_t count, fh_problem *problem) {
    for (size_t i = 0; field->range && i < count; i++) {
        for (span rest = whole(field->range); rest.text;) {
            const span condition = take_item(&rest, ',');
            const char *sign = condition.text;
            const size_t signs = condition.length > 1 && sign[1] == '=' ? 2 : 1;
            double bound = 0;
            if (condition.length <= signs || (*sign != '<' && *sign != '>') ||
                !read_number(sign + signs, condition.length - signs, &bound, problem)) {
                return object_to(
                    problem,
                    "its plugin declares the range \"%s\", which is not of the form \"> 0, <= 1\"",
                    field->range);
            }
            const bool is_inside = *sign == '<' ? values[i] < bound : values[i] > bound;
            if (!is_inside && !(signs == 2 && values[i] == bound)) {
                return object_to(problem, "%s must be %.*s, not %s",
                                 count > 1 ? "each number" : "it", (int)condition.length, sign,
                                 fh_show_number(values[i]).text);
            }
        }
    }
    return true;
}

static bool read_real(const fh_field *field, const char *text, double *value, fh_problem *problem) {
    const span word = trimmed(whole(text));
    if (field->flags & FH_INFINITE && (fh_is_name(word.text, word.length, "Inf") ||
                                       fh_is_name(word.text, word.length, "(Inf)"))) {
        *value = INFINITY;
    } else if (!read_number(word.text, word.length, value, problem)) {
        return false;
    }
    return in_range(field, value, 1, problem);
}

static bool read_count(const fh_field *field, const char *text, size_t *count,
                       fh_problem *problem) {
    double value = 0;
    if (!read_real(field, text, &value, problem)) {
        return false;
    }
    if (value != floor(value) || value < 0 || value > 1e15) {
        return object_to(problem, "a whole number from 0 to 1e15 is wanted, not %s",
                         fh_show_number(value).text);
    }
    *count = (size_t)value;
    return true;
}

static bool read_choice(const fh_field *field, const char *text, int *choice, fh_problem *problem) {
    const shown given = show(trimmed(whole(text)));
    fh_suggestion near = {.wanted = given.text};
    *choice = 0;
    for (span rest = whole(field->choices); rest.text; ++*choice) {
        const shown name = show(take_item(&rest, '|'));
        if (fh_same_name(name.text, given.text)) {
            return true;
        }
        fh_suggest(&near, name.text);
    }
    return object_to(problem, "it must be one of %.150s%.80s", field->choices, near.hint);
}

static bool read_list(fh_context *of, const fh_field *field, const char *text, bool is_default,
                      double *member, fh_problem *problem) {
    const size_t width = field->width ? field->width : 1;
    const double *values =
        (is_default ? read_default : read_vector)(memory_of(of), text, width, problem);
    if (values) {
        memcpy(member, values, width * sizeof *values);
    }
    return values && in_range(field, values, width, problem);
}

static bool read_value(fh_context *of, const fh_field *field, const fh_attribute *written,
                       bool is_default, void *member, fh_problem *problem) {
    const fh_matrix *matrix = member;
    switch (field->kind) {
    case FH_FIELD_REAL:
        return read_real(field, written->formula, member, problem);
    case FH_FIELD_COUNT:
        return read_count(field, written->formula, member, problem);
    case FH_FIELD_SWITCH:
        return read_switch(written, member, problem);
    case FH_FIELD_CHOICE:
        return read_choice(field, written->text, member, problem);
    case FH_FIELD_VECTOR:
        return read_list(of, field, written->formula, is_default, member, problem);
    case FH_FIELD_MATRIX:
        return read_matrix(memory_of(of), written->formula, member, problem) &&
               in_range(field, matrix->values, matrix->rows * matrix->columns, problem);
    default:
        *(const char **)member = field->kind == FH_FIELD_FORMULA ? written->formula : written->text;
        return true;
    }
}

fh_matrix numbers_in(const fh_field *field, const void *member) {
    if (field->kind == FH_FIELD_MATRIX) {
        return *(const fh_matrix *)member;
    }
    const size_t width = field->kind == FH_FIELD_VECTOR && field->width ? field->width : 1;
    return (fh_matrix){field->kind == FH_FIELD_REAL || field->kind == FH_FIELD_VECTOR, width,
                       member};
}

static void leave_absent(const fh_field *field, void *member) {
    memset(member, 0, member_size(field));
    if (field->kind == FH_FIELD_REAL || field->kind == FH_FIELD_VECTOR) {
        for (size_t i = 0; i < numbers_in(field, member).columns; i++) {
            ((double *)member)[i] = NAN;
        }
    } else if (field->kind == FH_FIELD_COUNT) {
        *(size_t *)member = FH_NONE;
    } else if (field->kind == FH_FIELD_CHOICE) {
        *(int *)member = -1;
    }
}

static void warn_of_degrees(fh_context *of, const fh_field *field, const char *name,
                            const void *member) {
    const fh_matrix numbers = numbers_in(field, member);
    for (size_t i = 0; strcmp(field->unit, "rad") == 0 && i < numbers.rows * numbers.columns; i++) {
        if (fabs(numbers.values[i]) > 2 * M_PI * (1 + 1e-3)) {
            const fh_number_text angle = fh_show_number(numbers.values[i]);
            fh_warn_at(of, name,
                       "[angle-in-degrees] %s is %s radians, more than a whole turn; for degrees "
                       "write rad(%s)",
                       name, angle.text, angle.text);
            return;
        }
    }
}

void *member_of(const fh_field *field, void *self) {
    return fh_has_no_effect(field) ? NULL : (char *)self + field->offset;
}

static fh_status fill_member(fh_context *of, const fh_field *field, void *member) {
    fh_simulation *simulation = simulation_of(of);
    const fh_attribute *named = read_attribute(of, field->name);
    const fh_attribute *aliased = read_attribute(of, field->alias);
    if (named && aliased) {
        return fh_fail_at(of, field->alias, "%s is another name for %s; give only one",
                          field->alias, field->name);
    }
    const fh_attribute fallback = {field->name, field->default_value, field->default_value,
                                   instance_of(of)->place};
    const fh_attribute *given = named ? named : aliased;
    const fh_attribute *written = given ? given : &fallback;
    const bool is_idle = fh_has_no_effect(field);
    if (is_idle && !given) {
        return FH_OK;
    }
    if (is_idle) { /* Its value is still checked, in a member that nobody sees. */
        member = arena_take(memory_of(of), 1, member_size(field));
        FH_TRY(check_memory(simulation, memory_of(of)));
    } else if (!written->text) {
        leave_absent(field, member);
        return field->flags & FH_OPTIONAL
                   ? FH_OK
                   : fh_fail(of, "the parameter %s is missing (%s%s%s)", field->name, field->help,
                             *field->unit ? ", in " : "", field->unit);
    } else if (field->kind == FH_FIELD_INPUT_FILE) {
        return files_input(simulation, written->text, &written->place, member);
    } else if (field->kind == FH_FIELD_OUTPUT_FILE) {
        return files_output(of, written->text, instance_of(of)->writing->output_kind,
                            &written->place, member);
    }
    fh_problem problem;
    if (!read_value(of, field, written, !given, member, &problem)) {
        report_attribute(simulation, of->name, written, "%s", problem.text);
        return FH_FAIL;
    }
    if (is_idle) {
        fh_log(of, FH_LOG_INFO, written->name, "%s has no effect (%s)", written->name, field->help);
    } else {
        warn_of_degrees(of, field, written->name, member);
    }
    return FH_OK;
}

fh_status read_parameter(fh_context *of, const fh_field *field, void *member) {
    instance *owner = instance_of(of);
    arena *memory = &owner->memory;
    FH_TRY(fill_member(of, field, member));
    if (field->flags & FH_GEOMETRY && !fh_has_no_effect(field)) {
        list_add_new(memory, &owner->writing->geometry, measure, field->name,
                     words_for_parameter(memory, field, member));
    } else if (field->flags & FH_TUNABLE && !fh_has_no_effect(field)) {
        list_add_new(memory, &owner->writing->tunables, tunable, .owner = owner, .field = field,
                     .member = member);
    }
    return check_memory(owner->simulation, memory);
}
