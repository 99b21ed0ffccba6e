/* FhSim 2's <Engine>, which sets the timing, the integrator and a results file all in one. */
#include "scenario.h"

#include <fhsim/numbers.h>
#include <fhsim/output_times.h>
#include <internal/mistakes.h>

#include <math.h>

static const char *const known[] = {
    "TOutput", "IntegratorMethod",           "stepsize", "HMin",       "HMax",      "AbsTol",
    "RelTol",  "UseRSSNormInsteadOfInfNorm", "NumCores", "FileOutput", "LogStates", NULL};

static fh_attribute renamed(fh_attribute attribute, const char *name) {
    attribute.name = name;
    return attribute;
}

static fh_attribute with_text(fh_attribute attribute, const char *text) {
    attribute.text = attribute.formula = text;
    return attribute;
}

static bool switch_or(reader *from, const fh_attribute *attribute, bool otherwise) {
    bool is_on = otherwise;
    fh_problem problem;
    if (attribute->text && !read_switch(attribute, &is_on, &problem)) {
        complain(from, &attribute->place, "%s=\"%.*s\" of <Engine> must be 1, 0, true or false",
                 attribute->name, excerpt(attribute->text), attribute->text);
        return otherwise;
    }
    return is_on;
}

/* A swapped range would end the run after what was meant as one step. An empty first field is 0,
 * and one that is no number is reported later. A refusal that is accepted gives true. */
static bool check_order(reader *from, const fh_attribute *times, const span fields[3]) {
    const size_t errors = from->log.simulation->messages.error_count;
    double values[3] = {0};
    fh_problem problem;
    for (size_t i = 0; i < FH_LENGTH(values); i++) {
        arithmetic_evaluate(fields[i].text, fields[i].length, &values[i], &problem);
    }
    if (fh_is_swapped_range(values[0], values[1], values[2])) {
        complain(
            from, &times->place,
            "[swapped-range] TOutput=\"%.*s\" of <Engine> has a step of %s and ends at %s; the "
            "order is start:step:end",
            excerpt(times->text), times->text, fh_show_number(values[1]).text,
            fh_show_number(values[2]).text);
    }
    return from->log.simulation->messages.error_count == errors;
}

/* The run goes from the first field of TOutput to the last. */
static bool set_timing(reader *from, const fh_attribute *times, arena *memory) {
    span first = {0};
    span last = {0};
    bool valid = true;
    for (span items = whole(times->formula); items.text;) {
        span fields[3];
        size_t count = 0;
        for (span item = take_item(&items, ','); item.text; count++) {
            last = fields[count % 3] = take_item(&item, ':');
            first = first.text ? first : last;
        }
        if (count == 3 && !check_order(from, times, fields)) {
            return false;
        }
        valid &= count == 1 || count == 3;
    }
    if (!valid || last.text == first.text || last.length == 0) {
        complain(from, &times->place,
                 "TOutput=\"%.*s\" of <Engine> must list times and start:step:end ranges from the "
                 "start of the run to its end, as in \"0, 0:0.1:10, 30\"",
                 excerpt(times->text), times->text);
        return false;
    }
    const fh_attribute timing[] = {
        with_text(renamed(*times, "TEnd"), arena_text(memory, last.text, last.length)),
        with_text(renamed(*times, "TStart"), arena_text(memory, first.text, first.length))};
    return allocated(from, !memory->exhausted) &&
           fh_configure(from->log.simulation, "Timing", timing, first.length > 0 ? 2 : 1) == FH_OK;
}

static const char *read_method(reader *from, const fh_attribute *method) {
    double number = 0;
    fh_problem problem;
    if (!method->text ||
        !arithmetic_evaluate(method->formula, strlen(method->formula), &number, &problem)) {
        return method->text ? method->text : "Auto";
    }
    if (number == 0 || number == 2) {
        return number == 0 ? "Euler" : "RK45";
    }
    warn(from, &method->place,
         "[unknown-method-number] IntegratorMethod=\"%s\" is not 0 (Euler) or 2 (RK45), so Auto is "
         "used; name a method to choose another",
         method->text);
    return "Auto";
}

/* The integrator would report a mistake under its own name for the setting. */
static bool check_setting(reader *from, const fh_attribute *setting) {
    const bool is_longest = fh_same_name(setting->name, "HMax");
    double value = INFINITY;
    if (!(is_longest && fh_same_name(setting->text, "Inf")) && !evaluate(from, setting, &value)) {
        return false;
    }
    const bool sound = is_longest ? value > 0 : value >= 0;
    if (!sound) {
        complain(from, &setting->place, "%s=\"%.*s\" of <Engine> must be %s", setting->name,
                 excerpt(setting->text), setting->text,
                 is_longest ? "above 0, or left out" : "0 or more");
    }
    return sound;
}

/* A fixed step leaves the settings of a variable one unused. */
static void set_integrator(reader *from, record *engine) {
    static const char *const variable_step[][2] = {{"HMin", "StepControl.StepMin"},
                                                   {"HMax", "StepControl.StepMax"},
                                                   {"AbsTol", "StepControl.AbsTol"},
                                                   {"RelTol", "StepControl.RelTol"}};
    record settings = {.element = engine->element, .memory = engine->memory};
    const fh_attribute step = take(from, engine, "stepsize");
    double size = 0;
    settings.broken =
        (step.text && !(check_setting(from, &step) && evaluate(from, &step, &size))) ||
        engine->broken;
    if (size != 0) {
        add_attribute(from, &settings, renamed(step, "StepControl.Step"));
    }
    for (size_t index = 0; index < FH_LENGTH(variable_step); index++) {
        const fh_attribute setting = take(from, engine, variable_step[index][0]);
        if (setting.text && size == 0) {
            settings.broken |= !check_setting(from, &setting);
            add_attribute(from, &settings, renamed(setting, variable_step[index][1]));
        }
    }
    const fh_attribute norm = take(from, engine, "UseRSSNormInsteadOfInfNorm");
    const bool is_rss = switch_or(from, &norm, false);
    if (norm.text && size == 0) {
        add_attribute(from, &settings,
                      with_text(renamed(norm, "StepControl.Norm"), is_rss ? "rss" : "max"));
    }
    const fh_attribute cores = take(from, engine, "NumCores");
    if (cores.text) {
        add_attribute(from, &settings, cores);
    }
    const fh_attribute method = take(from, engine, "IntegratorMethod");
    add_integrator(from, read_method(from, &method), &settings);
}

static void plan_output(reader *from, record *engine, const fh_attribute *times, bool timed) {
    fh_attribute select = renamed(take(from, engine, "FileOutput"), "Select");
    const fh_attribute log_states = take(from, engine, "LogStates");
    const bool logs_states = switch_or(from, &log_states, true);
    if (from->sections[OBSERVERS].count > 0 && (select.text || !logs_states)) {
        warn(from, select.text ? &select.place : &log_states.place,
             "[no-effect] <OBSERVERS> decides what is written, so FileOutput and LogStates of "
             "<Engine> are unused; give a <FileOutput> there a Select");
    }
    const char *columns = select.text && select.text[0] ? select.text : "objects:all";
    if (!logs_states) {
        columns = arena_print(&from->memory, "minus(%s, objects:states)", columns);
    }
    record *output = &scenario_of(from)->engine_output;
    *output = (record){
        .element = engine->element, .memory = &from->memory, .broken = engine->broken || !timed};
    if (allocated(from, columns)) {
        add_attribute(from, output, *times);
        add_attribute(from, output, with_text(select, columns));
    }
}

void read_engine(reader *from, xml_element *element, arena *memory) {
    if (!is_element(element, "Engine")) {
        refuse_element(from, element);
    } else if (claim(from, &scenario_of(from)->provider, element)) {
        record engine = record_of(from, element, &from->memory);
        const fh_attribute times = take_required(from, &engine, "TOutput");
        const bool timed = times.text && set_timing(from, &times, memory);
        set_integrator(from, &engine);
        plan_output(from, &engine, &times, timed);
        warn_of_rest(from, &engine, known);
        refuse_children(from, element);
    }
}
