#include "loading.h"

#include <fhsim/names.h>

#include <stdlib.h>
#include <string.h>

/* A BreakTime before any run's start. */
#define LONG_AGO "-1e30"

/* A dollar sign that starts no variable is doubled, and so stays a dollar sign. */
static char *as_scenario_text(const char *value) {
    char *text = must(calloc(2 * strlen(value) + 1, 1));
    for (char *to = text; *value; value++) {
        const char next = value[1];
        const bool name =
            next == '_' || next == '{' || ((next | 0x20) >= 'a' && (next | 0x20) <= 'z');
        *to++ = *value;
        if (*value == '$' && !name) {
            *to++ = '$';
            value += next == '$';
        }
    }
    return text;
}

static bool load_with(fh_simulation *simulation, const sweep *of, const json_t *variables,
                      bool model_only) {
    fh_variable *list = must(calloc(json_object_size(variables) + 1, sizeof *list));
    fh_overrides overrides = {
        .size = sizeof overrides, .variables = list, .model_only = model_only};
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)variables, name, value) {
        list[overrides.variable_count++] =
            (fh_variable){name, as_scenario_text(json_string_value(value))};
    }
    const bool loaded = fh_load_file(simulation, of->scenario.text, &overrides) == FH_OK;
    for (size_t i = 0; i < overrides.variable_count; i++) {
        free((char *)list[i].value);
    }
    free(list);
    return loaded;
}

static void ignore_message(fh_log_level level, const char *line, void *user) {
    (void)level;
    (void)line;
    (void)user;
}

static fh_simulation *create_silent(uint64_t flags) {
    return must(fh_create(&(fh_options){
        .size = sizeof(fh_options), .log = ignore_message, .unattended = true, .flags = flags}));
}

/* The case's values as the scenario takes them. The two names that mean something to the sweep
 * itself do so unless the scenario has a <Var> of that name. */
static json_t *translate(const sweep *of, const json_t *variables) {
    json_t *given = must(json_copy((json_t *)variables));
    json_object_del(given, PROBABILITY);
    json_object_del(given, LOST_LINE);
    if (json_object_size(given) == json_object_size(variables)) {
        return given;
    }
    fh_simulation *probe = create_silent(FH_CHECK_ONLY);
    load_with(probe, of, given, true);
    const fh_variable_info *each = NULL;
    for (size_t i = 0; (each = fh_variable_at(probe, i)) != NULL; i++) {
        if (json_object_get(variables, each->name)) {
            json_object_set(given, each->name, json_object_get(variables, each->name));
        }
    }
    fh_destroy(probe);

    const char *lost = json_string_value(json_object_get(variables, LOST_LINE));
    if (lost && !json_object_get(given, LOST_LINE) && !fh_same_name(lost, NO_LINE)) {
        json_object_set_new(given, path_of("%s.BreakTime", lost).text, json_string(LONG_AGO));
    }
    return given;
}

bool load_case(fh_simulation *simulation, const sweep *of, const json_t *variables) {
    json_t *given = translate(of, variables);
    const bool loaded = load_with(simulation, of, given, false);
    json_decref(given);
    return loaded;
}

fh_simulation *prepare_model(const sweep *of, const json_t *variables, uint64_t flags) {
    json_t *given = translate(of, variables);
    fh_simulation *model = create_silent(flags);
    const bool is_ready = load_with(model, of, given, true) && fh_prepare(model) == FH_OK;
    json_decref(given);
    if (!is_ready) {
        fh_destroy(model);
        return NULL;
    }
    return model;
}
