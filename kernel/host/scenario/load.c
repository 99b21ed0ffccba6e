/* Loading a scenario, stage by stage. */
#include "../../support/sized.h"
#include "scenario.h"

static bool has_whole_variables(const fh_overrides *given) {
    for (size_t i = 0; i < given->variable_count; i++) {
        if (!given->variables || !given->variables[i].name || !given->variables[i].value) {
            return false;
        }
    }
    return true;
}

static fh_variable_info *note_variable(fh_simulation *simulation, fh_variable_info variable) {
    arena *memory = &simulation->memory;
    variable.name = arena_string(memory, variable.name);
    variable.text = arena_string(memory, variable.text);
    fh_variable_info *kept = arena_copy(memory, &variable, 1, sizeof variable);
    return !memory->exhausted && list_add(memory, &simulation->parts->variables, kept) ? kept
                                                                                       : NULL;
}

const fh_variable_info *fh_variable_at(const fh_simulation *simulation, size_t index) {
    return simulation ? list_at(&simulation->parts->variables, index) : NULL;
}

static fh_status begin_loading(fh_simulation *simulation) {
    if (simulation->has_scenario || !is_stopped(simulation)) {
        return fail(simulation, NULL,
                    "a simulation loads one scenario, before it runs; make another with fh_create");
    }
    simulation->has_scenario = true;
    simulation->stage = MODEL_LOADING;
    return FH_OK;
}

static fh_status load(fh_simulation *simulation, const char *path, const char *xml,
                      const fh_overrides *overrides) {
    static void (*const stages[])(reader *) = {
        finish_variables, add_acceptances,        measure_scenario, define_presets, add_objects,
        add_connections,  add_initial_conditions, add_provider,     add_observers,
    };

    FH_TRY(AS_CALL(simulation, begin_loading(simulation)));
    scenario all = {.text = {.log = {simulation, report, too_many_errors},
                             .calls = {redirected, files_found, note_variable}}};
    reader *from = &all.text;
    simulation->messages.defers_warnings = true;
    if (overrides && !(copy_sized(&from->overrides, sizeof from->overrides, overrides) &&
                       has_whole_variables(&from->overrides))) {
        halt(from, NULL, "the overrides need their size set, and each variable a name and a value");
    } else if (path) {
        simulation->parts->scenario_directory = real_folder(&simulation->memory, path);
        allocated(from, !simulation->memory.exhausted);
        collect_file(from, path);
    } else if (xml) {
        collect_text(from, xml, fh_run_directory(simulation));
    } else {
        halt(from, NULL, "the scenario to load is null");
    }
    for (size_t index = 0; index < FH_LENGTH(stages) && goes_on(from); index++) {
        stages[index](from);
    }
    /* An object that has failed was not offered its overrides, and may be the one accepted. */
    if (goes_on(from) && simulation->messages.error_count == 0) {
        check_acceptances(from);
        check_overrides(from, suggest_objects);
    }
    release_warnings(simulation);
    arena_free(&from->memory);
    if (!has_errors(simulation)) {
        simulation->stage = MODEL_CHANGED;
        return FH_OK;
    }
    /* Show the inputs that have no source too, unless a host that owns the run may feed them. */
    if (from->wired && !from->overrides.model_only) {
        check_inputs(simulation);
    }
    simulation->stage = MODEL_REFUSED;
    return FH_FAIL;
}

fh_status fh_load_file(fh_simulation *simulation, const char *path, const fh_overrides *overrides) {
    return load(simulation, path, NULL, overrides);
}

fh_status fh_load_text(fh_simulation *simulation, const char *xml, const fh_overrides *overrides) {
    return load(simulation, NULL, xml, overrides);
}
