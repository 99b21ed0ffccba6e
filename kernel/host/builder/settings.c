/* The kernel's own parameters, declared and read as a plugin's are. */
#include "../states/states.h"
#include "builder.h"

#include <fhsim/names.h>

static const fh_field timing_fields[] = {
    FH_REAL(run_settings, start_time, "TStart", "s",
            "When the run starts; if absent, 0 or the time in the states file",
            .flags = FH_OPTIONAL),
    FH_REAL(run_settings, end_time, "TEnd", "s",
            "When the run ends; Inf runs until stopped. Only a state provider can do without",
            .flags = FH_OPTIONAL | FH_INFINITE),
};

static const fh_field integrator_fields[] = {
    FH_COUNT(run_settings, threads, "NumCores",
             "The most threads to use, where they pay; 0 for all cores", .default_value = "1"),
    FH_INPUT_FILE(run_settings, initial_states, "InitialStatesFile",
                  "A states file to start from, in place of the initial conditions",
                  .flags = FH_OPTIONAL),
    FH_OUTPUT_FILE(run_settings, final_states, "FinalStatesFile",
                   "A states file to write when the run ends or is stopped", .flags = FH_OPTIONAL),
};

static const fh_field control_fields[] = {
    FH_SWITCH(run_settings, real_time, "RealTime", "Simulated time follows the clock",
              .default_value = "false"),
    FH_REAL(run_settings, factor, "Factor", "", "Simulated seconds per second of real time",
            .default_value = "1", .range = "> 0"),
    FH_SWITCH(run_settings, catch_up, "CatchUp", "Make up lost real time, instead of letting it go",
              .default_value = "false"),
    FH_REAL(run_settings, pause_at, "PauseAt", "s",
            "Pause after the first step that ends at or past this time", .flags = FH_OPTIONAL),
    FH_SWITCH(run_settings, pause_on_error, "PauseOnError",
              "An object's error pauses the run instead of ending it", .default_value = "false"),
    FH_SWITCH(run_settings, start_paused, "StartPaused", "Wait for a command before the first step",
              .default_value = "false"),
    FH_SWITCH(run_settings, reset_on_stop, "ResetOnStop",
              "A start after a stop begins from the initial state", .default_value = "true"),
    FH_SWITCH(run_settings, remove_new_objects, "RemoveNewObjects",
              "A stop undoes the changes made to the model during the run",
              .default_value = "true"),
};

static const fh_type groups[GROUP_COUNT] = {
    [TIMING] = {FH_TYPE(0, run_settings, timing_fields), .name = "Timing",
                .help = "The span of the run"},
    [INTEGRATOR] = {FH_TYPE(0, run_settings, integrator_fields), .name = "Integrator",
                    .help = "What every integration method takes"},
    [RUN_CONTROL] = {FH_TYPE(0, run_settings, control_fields), .name = "RunControl",
                     .help = "Real time, pauses and restarts"},
};

const fh_type *fh_settings_type(const char *group) {
    for (size_t i = 0; group && i < FH_LENGTH(groups); i++) {
        if (fh_same_name(groups[i].name, group)) {
            return &groups[i];
        }
    }
    return NULL;
}

/* Reads the attributes that are given or, with `all`, every field. */
static fh_status read_group(fh_simulation *simulation, const fh_type *group, bool all,
                            const fh_attribute *attributes, size_t count) {
    fh_context *reader = &simulation->parts->settings_reader->context;
    reader->name = reader->type = group->name;
    FH_TRY(take_attributes(reader, attributes, count));
    instance_of(reader)->writing->output_kind = &states_kind;
    run_settings changed = simulation->settings;
    if (count > 0 && attributes[0].place.file) {
        changed.places[group - groups] = keep_place(simulation, &attributes[0].place);
    }
    fh_status status = FH_OK;
    for (size_t i = 0; i < group->field_count; i++) {
        const fh_field *field = &group->fields[i];
        if (all || read_attribute(reader, field->name)) {
            status = worst(status, read_parameter(reader, field, member_of(field, &changed)));
        }
    }
    report_unread(reader, group, false);
    reader->name = "FinalStatesFile"; /* The only file that it writes. */
    FH_TRY(status);
    fall_back(simulation,
              changed.threads == simulation->settings.threads ? MODEL_ASSEMBLED : MODEL_CHANGED);
    simulation->settings = changed;
    return FH_OK;
}

fh_status settings_open(fh_simulation *simulation) {
    const fh_type_info info = {.name = "", .type = groups};
    instance *reader = open_instance(simulation, &info, NULL, &(fh_place){0});
    simulation->parts->settings_reader = reader;
    for (size_t i = 0; reader && i < FH_LENGTH(groups); i++) {
        FH_TRY(read_group(simulation, &groups[i], true, NULL, 0));
    }
    return reader ? FH_OK : FH_FAIL;
}

static fh_status configure(fh_simulation *simulation, const char *name,
                           const fh_attribute *attributes, size_t count) {
    const fh_type *group = fh_settings_type(name);
    if (!group) {
        return fail(simulation, NULL,
                    "the groups of settings are Timing, Integrator and RunControl");
    }
    if (!is_stopped(simulation)) {
        return fail(simulation, NULL, "%s cannot change during a run; stop it first", group->name);
    }
    return read_group(simulation, group, false, attributes, count);
}

fh_status fh_configure(fh_simulation *simulation, const char *group, const fh_attribute *attributes,
                       size_t count) {
    return AS_CALL(simulation, configure(simulation, group, attributes, count));
}
