/* Objects, ports and states by the names that users write. */
#include "builder.h"

#include <fhsim/names.h>

#include <stdio.h>
#include <string.h>

shown show(span name) {
    shown copy;
    snprintf(copy.text, sizeof copy.text, "%.*s",
             (int)(name.length < sizeof copy.text ? name.length : sizeof copy.text), name.text);
    return copy;
}

void suggest_objects(const fh_simulation *simulation, fh_suggestion *near) {
    FOR_EACH (const instance, object, simulation->objects) {
        if (!object->edit.removed) {
            fh_suggest(near, object->context.name);
        }
    }
}

instance *need_object(fh_simulation *simulation, span name, const fh_attribute *written) {
    fh_context *found = find_object(simulation, name);
    if (!found && !too_many_errors(simulation) &&
        !name_map_find(&simulation->parts->failed_names, name.text, name.length)) {
        const shown wanted = show(name);
        fh_suggestion near = {.wanted = wanted.text};
        suggest_objects(simulation, &near);
        (void)fail_on(simulation, written, "there is no object '%s'%s", wanted.text, near.hint);
    }
    return instance_of(found);
}

static const char *role_name(unsigned roles) {
    static const char *const names[] = {[INPUTS] = "input",
                                        [OUTPUTS] = "output",
                                        [STATES] = "state",
                                        [INPUTS | STATES] = "input, state or tunable parameter"};
    return roles < FH_LENGTH(names) && names[roles] ? names[roles] : "signal";
}

/* About a port that has the wanted name, but another role. */
static const char *aside_on(const port *other) {
    if (!other) {
        return "";
    }
    if (is_input(other)) {
        return " (that is an input)";
    }
    return is_output(other) ? " (that is an output)" : " (that is a state)";
}

static fh_status explain_missing(const instance *of, span name, unsigned roles,
                                 const fh_attribute *written) {
    const shown wanted = show(name);
    const port *repeated = roles & STATES ? find_item(&of->context, name).port : NULL;
    if (repeated) {
        return fail_on(of->simulation, written,
                       "%.200s has no state '%s': it has %zu states %s_i, counted from 0",
                       of->context.name, wanted.text, repeated->items, repeated->field->name);
    }
    fh_suggestion near = {.wanted = wanted.text};
    char names[300] = "";
    FOR_EACH (const port, each, of->ports) {
        if (each->roles & roles && !(each->field->flags & FH_HIDDEN)) {
            fh_suggest(&near, each->field->name);
            append(names, "%s%s", *names ? ", " : "", each->field->name);
        }
    }
    FOR_EACH (const tunable, each, of->writing->tunables) {
        if (roles == (INPUTS | STATES)) { /* The roles that `set` reaches. */
            fh_suggest(&near, each->field->name);
            append(names, "%s%s", *names ? ", " : "", each->field->name);
        }
    }
    const port *other = find_port(&of->context, name, INPUTS | OUTPUTS | STATES).port;
    const bool lists = other || !*near.hint;
    const char *listed = *names ? names : "none";
    return fail_on(of->simulation, written, "%.200s has no %s '%s'%s%s%s", of->context.name,
                   role_name(roles), wanted.text, aside_on(other), lists ? "; it has " : near.hint,
                   lists ? listed : "");
}

fh_status need_port(fh_simulation *simulation, span name, unsigned roles,
                    const fh_attribute *written, target *found) {
    span rest = name;
    const span object = take_item(&rest, '.');
    if (!rest.text) {
        return fail_on(simulation, written,
                       "'%s' is not of the form object.Name, which names %s %s", show(name).text,
                       strchr("io", *role_name(roles)) ? "an" : "a", role_name(roles));
    }
    const instance *of = need_object(simulation, object, written);
    if (!of) {
        return FH_FAIL;
    }
    *found = find_port(&of->context, trimmed(rest), roles);
    return found->port ? FH_OK : explain_missing(of, trimmed(rest), roles, written);
}
