/* <SIMULATION>: the kernel's settings, and the one integrator or provider. */
#include "scenario.h"

#include <fhsim/embed/plugins.h>

bool claim(reader *from, const xml_element **slot, xml_element *element) {
    const xml_element *first = *slot;
    if (first) {
        complain(from, place_of(from, element),
                 "a scenario takes one %s, and <%s> at %s:%zu came first; remove one",
                 slot == &scenario_of(from)->provider ? "integrator or provider" : "such element",
                 first->name, first->place.file, first->place.line);
        return false;
    }
    *slot = element;
    return true;
}

void add_integrator(reader *from, const char *method, record *settings) {
    const fh_type *group = fh_settings_type("Integrator"); /* Those that are the kernel's. */
    for (size_t index = 0; index < group->field_count; index++) {
        const fh_attribute setting = take(from, settings, group->fields[index].name);
        if (setting.text &&
            !(from->overrides.model_only && fh_same_name(setting.name, "FinalStatesFile"))) {
            fh_configure(from->log.simulation, "Integrator", &setting, 1);
        }
    }
    override_step_control(from, settings);
    const size_t length = strlen(method);
    if (length > 2 && fh_same_name(method + length - 2, "_i")) {
        method = arena_text(settings->memory, method, length - 2);
    }
    if (allocated(from, method)) {
        add_plugin(from, FH_INTEGRATOR, length ? method : "Auto", settings);
    }
}

static void configure(reader *from, xml_element *element, arena *memory, const char *group) {
    record settings = record_of(from, element, memory);
    override_attributes(from, &settings, group);
    refuse_children(from, element);
    if (!settings.broken) {
        fh_configure(from->log.simulation, group, settings.attributes, settings.count);
    }
}

/* Any other name is a plugin's, unless there is none and the name is nearly one of ours. */
static void add_named_provider(reader *from, xml_element *element, arena *memory) {
    fh_suggestion suggestion = {.wanted = element->name};
    fh_suggest(&suggestion, "Timing");
    fh_suggest(&suggestion, "RunControl");
    fh_suggest(&suggestion, "Integrator");
    if (suggestion.hint[0] &&
        !fh_find_type(from->log.simulation, FH_PROVIDER, NULL, element->name)) {
        refuse_element(from, element);
    } else if (from->overrides.model_only) {
        halt(from, place_of(from, element),
             "<%s> plays back a run, and here a model is needed; use an <Integrator>",
             element->name);
    } else if (claim(from, &scenario_of(from)->provider, element)) {
        const record attributes = record_with_children(from, element, memory);
        add_plugin(from, FH_PROVIDER, element->name, &attributes);
    }
}

static void add_diagnostics(reader *from, const xml_element *integrator, arena *memory) {
    for (xml_element *child = integrator->children; child; child = child->next) {
        if (is_element(child, "Diagnostics") && !from->overrides.model_only) {
            const record attributes = record_with_children(from, child, memory);
            add_plugin(from, FH_OBSERVER, "Diagnostics", &attributes);
        }
    }
}

static void read_setting(reader *from, xml_element *element, arena *memory) {
    if (is_element(element, "Timing")) {
        if (claim(from, &scenario_of(from)->timing, element)) {
            configure(from, element, memory, "Timing");
        }
    } else if (is_element(element, "RunControl")) {
        if (claim(from, &scenario_of(from)->run_control, element) && !from->overrides.model_only) {
            configure(from, element, memory, "RunControl");
        }
    } else if (is_element(element, "Integrator")) {
        if (claim(from, &scenario_of(from)->provider, element)) {
            record settings = record_with_children(from, element, memory);
            const char *method = take(from, &settings, "Method").text;
            add_integrator(from, method ? method : "", &settings);
            add_diagnostics(from, element, memory);
        }
    } else if (belongs_elsewhere(element)) {
        refuse_element(from, element);
    } else {
        add_named_provider(from, element, memory);
    }
}

void add_provider(reader *from) {
    const list *modern = &from->sections[SIMULATION];
    const list *old = &from->sections[INTEGRATION];
    if (modern->count > 0 && old->count > 0) {
        complain(from, place_of(from, old->items[0]),
                 "<INTEGRATION> stands in place of <SIMULATION>; remove one of them");
    }
    if (modern->count > 0) {
        visit_section(from, SIMULATION, read_setting);
        if (!scenario_of(from)->provider && goes_on(from)) {
            add_integrator(from, "",
                           &(record){.element = modern->items[0], .memory = &from->memory});
        }
    } else if (old->count > 0) {
        visit_section(from, INTEGRATION, read_engine);
        if (!scenario_of(from)->provider) {
            complain(from, place_of(from, old->items[0]), "<INTEGRATION> needs an <Engine>");
        }
    }
}
