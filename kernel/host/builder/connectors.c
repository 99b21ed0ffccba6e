/* <Attach>: two named bundles of ports, whose members match by name. */
#include "builder.h"

#include <fhsim/names.h>

#include <stdio.h>
#include <string.h>

span connector_name(const port *of) {
    const char *path = of->field->connector ? of->field->connector : "";
    return (span){path, strcspn(path, ".")};
}

const char *member_name(const port *of) {
    return of->field->connector + connector_name(of).length + 1;
}

bool share_connector(const port *first, const port *second) {
    return first->field->connector && second->field->connector &&
           is_same_word(connector_name(first), connector_name(second));
}

/* The object's connector of that name; or without one its only, or else the one called Point. */
static const port *need_connector(const instance *owner, span wanted, const fh_attribute *written) {
    char names[400] = "";
    const port *last = NULL;
    FOR_EACH (const port, each, owner->ports) {
        if (!each->field->connector || (last && share_connector(last, each))) {
            continue;
        }
        last = each;
        if (is_same_word(wanted.text ? trimmed(wanted) : whole("Point"), connector_name(each))) {
            return each;
        }
        char listed[sizeof(shown) + 4];
        snprintf(listed, sizeof listed, " '%s'", show(connector_name(each)).text);
        if (!strstr(names, listed)) {
            append(names, "%s%s", *names ? "," : "", listed);
        }
    }
    const char *object = owner->context.name;
    if (!last) {
        (void)fail_on(owner->simulation, written,
                      "%s has no connector; wire its ports with <Connection>", object);
    } else if (wanted.text) {
        (void)fail_on(owner->simulation, written, "%s has no connector '%s'; it has%s", object,
                      show(trimmed(wanted)).text, names);
    } else if (strchr(names, ',')) {
        (void)fail_on(owner->simulation, written, "%s has the connectors%s; name one, as %s.%s",
                      object, names, object, show(connector_name(last)).text);
    } else {
        return last;
    }
    return NULL;
}

static port *output_for(const port *connector, const port *input) {
    FOR_EACH (port, each, connector->owner->ports) {
        if (is_output(each) && share_connector(connector, each) &&
            fh_same_name(member_name(each), member_name(input))) {
            return each;
        }
    }
    return NULL;
}

/* Counts, and checks or wires, the inputs of `to` that `from` has an output for. */
static fh_status feed(const port *to, const port *from, bool wires, const fh_attribute *written,
                      size_t *count) {
    FOR_EACH (port, input, to->owner->ports) {
        port *output =
            is_input(input) && share_connector(to, input) ? output_for(from, input) : NULL;
        if (!output) {
            continue;
        }
        if (output->width != input->width) {
            return fail_on(to->owner->simulation, written,
                           "the member '%s' is %zu wide in %s and %zu in %s", member_name(input),
                           input->width, to->owner->context.name, output->width,
                           from->owner->context.name);
        }
        if (wires) {
            FH_TRY(add_output_term(input, output, 0, true));
        } else {
            FH_TRY(check_free(input, true, written));
        }
        ++*count;
    }
    return FH_OK;
}

/* Nothing is wired unless all of it fits. */
static fh_status join(const port *first, const port *second, const fh_attribute *written) {
    size_t count = 0;
    FH_TRY(feed(first, second, false, written, &count));
    FH_TRY(feed(second, first, false, written, &count));
    if (count == 0) {
        return fail_on(first->owner->simulation, written,
                       "%s.%s and %s.%s do not fit: neither has an output for an input of the "
                       "other. Two line ends need a body between them, and two bodies a line",
                       first->owner->context.name, show(connector_name(first)).text,
                       second->owner->context.name, show(connector_name(second)).text);
    }
    FH_TRY(feed(first, second, true, written, &count));
    return feed(second, first, true, written, &count);
}

static fh_status fix(const port *end, const fh_attribute *written) {
    FOR_EACH (port, input, end->owner->ports) {
        if (is_input(input) && input->field->flags & FH_FIXED_POINT &&
            share_connector(end, input)) {
            FH_TRY(check_free(input, true, written));
            return add_constant(input, written, true);
        }
    }
    return fail_on(end->owner->simulation, written,
                   "%s.%s cannot be held at a fixed point; to place a body, use <InitialCondition>",
                   end->owner->context.name, show(connector_name(end)).text);
}

static bool is_point(fh_simulation *simulation, const char *text) {
    span rest = whole(text);
    const span first = take_item(&rest, '.');
    return !find_object(simulation, first) &&
           (strpbrk(text, ",;(") || first.length == 0 || strchr("0123456789+-", first.text[0]));
}

static fh_status attach(fh_simulation *simulation, const fh_attribute *written) {
    const size_t sides = is_point(simulation, written->text) ? 1 : 2;
    span names[] = {whole(written->name), whole(written->text)};
    const instance *owners[2] = {0};
    const port *ends[2] = {0};
    for (size_t i = 0; i < sides; i++) {
        owners[i] = need_object(simulation, take_item(&names[i], '.'), written);
        ends[i] = owners[i] ? need_connector(owners[i], names[i], written) : NULL;
    }
    if (ends[0] && ends[sides - 1] &&
        (sides == 1 ? fix(ends[0], written) : join(ends[0], ends[1], written)) == FH_OK) {
        return FH_OK;
    }
    for (size_t i = 0; i < sides && simulation->stage == MODEL_LOADING; i++) {
        for (size_t at = 0; owners[i] && at < owners[i]->ports.count; at++) {
            port *each = owners[i]->ports.items[at];
            each->excused |= each->field->connector != NULL;
        }
    }
    return FH_FAIL;
}

fh_status fh_attach(fh_simulation *simulation, const fh_attribute *attachment) {
    return call_with_attribute(simulation, attach, attachment);
}
