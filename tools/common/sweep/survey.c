#include "survey.h"

#include <fhsim/ext/condensed.h>
#include <fhsim/mechanics/structure.h>
#include <fhsim/names.h>
#include <fhsim/numbers.h>
#include <fhsim/plugin.h>

#include <math.h>
#include <string.h>

/* A tenth of what GeneralizedAlpha holds by default. */
#define TIGHTER_TOLERANCE "1e-4"

enum { ANY_SIGNAL = FH_SIGNAL_PORT | FH_SIGNAL_STATE | FH_SIGNAL_INTERNAL };

size_t signal_of(fh_context *object, const char *name) {
    return fh_find_signal(object, object->name, name, ANY_SIGNAL);
}

const double *values_of(fh_simulation *model, const char *object, const char *name, size_t *count) {
    const double *values = NULL;
    if (fh_find_signal(fh_context_of(model), object, name, ANY_SIGNAL) == FH_NONE ||
        fh_get(model, path_of("%s.%s", object, name).text, &values, count) != FH_OK) {
        *count = 0;
        return NULL;
    }
    return values;
}

bool is_line(fh_context *object) {
    static const char *const needed[] = {"TensionA", "TensionB",  "Tension",  "ForceA",
                                         "ForceB",   "PositionA", "PositionB"};
    static const size_t widths[] = {1, 1, 0, 3, 3, 3, 3};
    for (size_t i = 0; i < FH_LENGTH(needed); i++) {
        const size_t index = signal_of(object, needed[i]);
        if (index == FH_NONE || (widths[i] && fh_signal_at(object, index)->width != widths[i])) {
            return false;
        }
    }
    return true;
}

const char *position_of_body(fh_context *object) {
    static const char *const names[] = {"Pos", "Pose"};
    for (size_t i = 0; i < FH_LENGTH(names) && fh_has_state_role(object, FH_STATE_ROLE_BODY); i++) {
        const size_t index = signal_of(object, names[i]);
        if (index != FH_NONE && fh_signal_at(object, index)->width >= 2) {
            return names[i];
        }
    }
    return NULL;
}

/* `absent` if the object has no such attribute, or it is no number. */
static double number_of(fh_context *object, const fh_attribute *given, double absent) {
    double value = 0;
    fh_problem problem;
    if (!given ||
        !fh_read_number(object, given->formula, strlen(given->formula), &value, &problem)) {
        return absent;
    }
    return value;
}

/* The section's own, or else the line's. Sections count from 1. */
static const fh_attribute *section_attribute(fh_context *line, size_t number, const char *name) {
    const path_text own =
        number > 1 ? path_of("Section%zu.%s", number, name) : path_of("Section.%s", name);
    const fh_attribute *found = fh_find_attribute(line, own.text);
    return found ? found : fh_find_attribute(line, name);
}

static double value_at(fh_simulation *model, fh_context *line, const char *name, size_t segment) {
    size_t count = 0;
    const double *values = values_of(model, line->name, name, &count);
    return segment < count ? values[segment] : NAN;
}

static json_t *describe_section(fh_simulation *model, fh_context *line, size_t number, size_t first,
                                size_t segments) {
    const double load = value_at(model, line, "BreakingLoad", first);
    const fh_attribute *type = section_attribute(line, number, "Type");
    const double size = number_of(line, section_attribute(line, number, "Size"), NAN);
    const double corrosion = number_of(line, section_attribute(line, number, "Corrosion"), NAN);
    return must(json_pack("{sI sI so* so* so* so*}", "number", (json_int_t)number, "segments",
                          (json_int_t)segments, "mbl", load > 0 ? json_real(load) : NULL, "type",
                          type ? json_string(type->text) : NULL, "size", json_real(size),
                          "corrosion", json_real(corrosion)));
}

json_t *list_sections(fh_simulation *model, fh_context *line) {
    const size_t segments = fh_signal_at(line, signal_of(line, "Tension"))->width;
    json_t *sections = must(json_array());
    for (size_t first = 0, next = 0; first < segments; first = next) {
        size_t count = 0;
        const double *numbers = values_of(model, line->name, "SectionNumber", &count);
        const bool is_known = count == segments;
        while (next < segments && (!is_known || numbers[next] == numbers[first])) {
            next++;
        }
        const size_t number = is_known ? (size_t)numbers[first] : 1;
        json_array_append_new(sections, describe_section(model, line, number, first, next - first));
    }
    return sections;
}

/* A line that may also part by its load is given no benefit of the doubt. */
bool is_to_be_lost(fh_context *line) {
    const double time = number_of(line, fh_find_attribute(line, "BreakTime"), NAN);
    return time <= line->run->start_time ||
           (!isnan(time) && !fh_find_attribute(line, "BreakTension"));
}

static bool is_one_of(const fh_attribute *given, const char *const *choices, size_t count) {
    const char *word = given ? given->text + strspn(given->text, " ") : "";
    for (size_t i = 0; i < count; i++) {
        if (fh_is_name(word, strcspn(word, " "), choices[i])) {
            return true;
        }
    }
    return false;
}

bool has_random_sea(fh_context *host) {
    static const char *const spectra[] = {"JONSWAP", "PM", "File", "NPD", "Davenport"};
    fh_context *each = NULL;
    for (size_t i = 0; (each = fh_object_at(host, i)) != NULL; i++) {
        if ((is_one_of(fh_find_attribute(each, "WaveSpectrum"), spectra, FH_LENGTH(spectra)) &&
             number_of(each, fh_find_attribute(each, "Hs"), 1) > 0) ||
            (is_one_of(fh_find_attribute(each, "WindSpectrum"), spectra, FH_LENGTH(spectra)) &&
             number_of(each, fh_find_attribute(each, "WindSpeed"), 0) > 0) ||
            number_of(each, fh_find_attribute(each, "SwellHs"), 0) > 0) {
            return true;
        }
    }
    return false;
}

static void set_value(json_t *settings, const char *owner, const char *name, const char *value) {
    json_object_set_new(settings, path_of("%s.%s", owner, name).text, json_string(value));
}

json_t *calm_settings(fh_context *host) {
    static const char *const left_out[] = {"Current",     "CurrentProfile", "WindSpeed",
                                           "WindProfile", "WindShear",      "WindSpectrum",
                                           "BreakTime",   "BreakSegment"};
    json_t *settings = must(json_object());
    fh_context *each = NULL;
    for (size_t i = 0; (each = fh_object_at(host, i)) != NULL; i++) {
        for (size_t k = 0; k < FH_LENGTH(left_out); k++) {
            if (fh_find_attribute(each, left_out[k])) {
                set_value(settings, each->name, left_out[k], "");
            }
        }
    }
    return settings;
}

/* An explicit method's stable step goes with the square of a segment's length where the damper sets
 * it, so a fixed step is quartered. */
static void tighten(json_t *settings, fh_context *integrator, bool has_net) {
    static const struct {
        const char *name;
        double divisor;
    } controls[] = {{"Step", 4}, {"RelTol", 10}, {"AbsTol", 10}};
    bool is_controlled = false;
    for (size_t i = 0; i < FH_LENGTH(controls); i++) {
        const path_text name = path_of("StepControl.%s", controls[i].name);
        const double given = number_of(integrator, fh_find_attribute(integrator, name.text), 0);
        if (given > 0) {
            set_value(settings, "StepControl", controls[i].name,
                      path_of("%.12g", given / controls[i].divisor).text);
            is_controlled = true;
        }
    }
    /* A tolerance would take a net from its own method to one that is far slower. */
    if (!is_controlled && !has_net) {
        set_value(settings, "StepControl", "RelTol", TIGHTER_TOLERANCE);
    }
}

json_t *finer_settings(fh_context *host, json_t *unrefined) {
    json_t *settings = must(json_object());
    bool has_net = false;
    fh_context *each = NULL;
    for (size_t i = 0; (each = fh_object_at(host, i)) != NULL; i++) {
        if (fh_same_name(each->type, "Cable/Line")) {
            const double factor = number_of(each, fh_find_attribute(each, "MeshFactor"), 1);
            set_value(settings, each->name, "MeshFactor", fh_show_number(2 * factor).text);
        } else if (fh_has_state_role(each, FH_STATE_ROLE_NODES)) {
            json_array_append_new(unrefined, json_string(each->name));
            has_net |= !fh_extension_of(each, FH_CONDENSED);
        }
    }
    tighten(settings, fh_provider_of(host), has_net);
    return settings;
}
