/* From an object's declarations to its ports and states. */
#include "state.h"
#include <internal/text/values.h>

#include <fhsim/names.h>

#include <string.h>

static unsigned roles_of(const fh_field *field) {
    if (field->kind == FH_FIELD_STATE || field->kind == FH_FIELD_DISCRETE) {
        return field->flags & FH_ALSO_OUTPUT ? STATES | OUTPUTS : STATES;
    }
    if (field->kind == FH_FIELD_WORK || field->kind == FH_FIELD_PROVIDES) {
        return WORKS;
    }
    return (field->kind == FH_FIELD_INPUT ? INPUTS : 0) |
           (field->kind == FH_FIELD_OUTPUT ? OUTPUTS : 0);
}

/* Files the port under its name and each of its aliases. */
static fh_status file_under(instance *of, name_map *names, port *added) {
    char *aliases = added->field->alias ? arena_string(&of->memory, added->field->alias) : NULL;
    for (const char *name = added->field->name; name; name = strsep(&aliases, "|")) {
        if (name_map_get(names, name)) {
            return fail_in(of, "'%s' is declared twice", name);
        }
        name_map_put(&of->memory, names, name, added);
    }
    return FH_OK;
}

static fh_status set_size(port *sized, size_t width, size_t items) {
    instance *of = sized->owner;
    fh_simulation *simulation = of->simulation;
    const size_t before = is_state(sized) ? sized->width * sized->items : 0;
    const size_t others = is_state(sized) ? simulation->state_count - before : 0;
    if (width == 0) {
        return fail_in(of, "%s must be at least 1 wide", sized->field->name);
    }
    if (items > (FH_MAX_STATES - others) / width) {
        return fail_in(of, "%s goes past the limit of 50 million %s", sized->field->name,
                       is_state(sized) ? "states" : "numbers in a port");
    }
    sized->width = width;
    sized->items = items;
    if (is_state(sized)) {
        of->state_count += width * items - before;
        simulation->state_count = others + width * items;
    }
    return FH_OK;
}

/* FH_NONE if `create` has to give it. */
static size_t declared_width(const instance *of, const fh_field *field) {
    if (!field->width_from) {
        return field->width ? field->width : 1;
    }
    for (size_t i = 0; i < of->type->field_count; i++) {
        const fh_field *count = &of->type->fields[i];
        if (count->kind == FH_FIELD_COUNT && !(count->flags & FH_PATTERN) &&
            !fh_has_no_effect(count) && fh_same_name(count->name, field->width_from)) {
            return *(const size_t *)((const char *)of->context.self + count->offset);
        }
    }
    return FH_NONE;
}

fh_status add_port(instance *of, const fh_field *field, void *member) {
    if (of->type->kind != FH_SIMOBJECT && field->kind != FH_FIELD_USES) {
        return fail_in(of, "its plugin declares '%s', but only a SimObject has ports and states",
                       field->name);
    }
    if (!list_add_new(&of->memory, &of->ports, port, .field = field, .owner = of, .member = member,
                      .roles = roles_of(field), .stride = 1, .state_signal = FH_NONE,
                      .port_signal = FH_NONE)) {
        return fail_memory(of->simulation);
    }
    port *added = of->ports.items[of->ports.count - 1];
    for (size_t i = 0; i < ROLE_COUNT; i++) {
        if (added->roles & 1U << i) {
            FH_TRY(file_under(of, &of->names[i], added));
        }
    }
    FH_TRY(check_memory(of->simulation, &of->memory));
    const size_t width = field->flags & FH_REPEATED ? FH_NONE : declared_width(of, field);
    return width == FH_NONE ? FH_OK : set_size(added, width, 1);
}

/* From the end, since a port is usually sized just after it is declared. */
port *port_of_member(const instance *of, const void *member) {
    for (size_t i = of->ports.count; i-- > 0;) {
        port *candidate = of->ports.items[i];
        if (candidate->member == member && candidate->field->kind < FH_FIELD_WORK) {
            return candidate;
        }
    }
    return NULL;
}

fh_status host_resize(fh_context *context, const void *member, size_t width, size_t items) {
    instance *of = instance_of(context);
    port *sized = port_of_member(of, member);
    if (!is_creating(of) || !sized || (items != 1 && !(sized->field->flags & FH_REPEATED))) {
        return fail_in(of, "fh_resize is for `create`, and takes the address of a port's or "
                           "state's member; only FH_REPEATED has several items");
    }
    return set_size(sized, width, items);
}

static port *find_whole(const instance *of, span name, unsigned roles) {
    port *found = NULL;
    for (size_t i = 0; i < ROLE_COUNT && !found; i++) {
        found = roles & 1U << i ? name_map_find(&of->names[i], name.text, name.length) : NULL;
    }
    return found;
}

static fh_status pair_up(port *velocity) {
    instance *of = velocity->owner;
    const fh_field *field = velocity->field;
    port *position = find_whole(of, whole(field->rate_of), is_input(velocity) ? INPUTS : STATES);
    if (!position || position == velocity || position->field->kind != field->kind ||
        field->kind == FH_FIELD_DISCRETE || position->partner || velocity->partner ||
        position->width != velocity->width || position->items != velocity->items ||
        (position->field->flags ^ field->flags) & FH_REPEATED) {
        return fail_in(of,
                       "its plugin declares %s the rate of '%s', which must be unpaired, and of "
                       "the same kind and size",
                       field->name, field->rate_of);
    }
    velocity->partner = position;
    position->partner = velocity;
    return FH_OK;
}

static fh_status give_storage(port *to) {
    instance *of = to->owner;
    fh_problem problem;
    if (to->field->default_value &&
        !(to->fallback.given =
              read_default(&of->memory, to->field->default_value, to->width, &problem))) {
        return fail_in(of, "the default of %s: %s", to->field->name, problem.text);
    }
    if (is_input(to) && to->fallback.given) {
        to->fallback.constant =
            arena_copy(&of->memory, to->fallback.given, to->width, sizeof(double));
    } else if (to->field->kind == FH_FIELD_OUTPUT) {
        to->values = (to->width < FH_PADDING ? arena_take : arena_take_padded)(
            &of->memory, to->width, sizeof(double));
        *(double **)to->member = to->values;
    }
    return check_memory(of->simulation, &of->memory);
}

fh_status finish_ports(instance *of) {
    bool has_works = false;
    FOR_EACH (port, each, of->ports) {
        has_works |= is_work(each);
        if (each->width == 0) {
            return fail_in(of, "its plugin does not size %s: call fh_resize in `create`",
                           each->field->name);
        }
    }
    if (has_continuous_states(of) && !of->type->derivatives && !has_works) {
        return fail_in(of, "its plugin declares continuous states, but no `derivatives`");
    }
    FOR_EACH (port, each, of->ports) {
        if (each->field->rate_of) {
            FH_TRY(pair_up(each));
        }
        FH_TRY(give_storage(each));
    }
    return FH_OK;
}

target find_item(const fh_context *context, span name) {
    size_t start = name.length;
    while (start > 0 && name.text[start - 1] >= '0' && name.text[start - 1] <= '9') {
        start--;
    }
    if (start < 2 || start == name.length || name.length - start > 15 ||
        name.text[start - 1] != '_') {
        return (target){NULL, FH_NONE};
    }
    port *state = find_whole(instance_of(context), (span){name.text, start - 1}, STATES);
    size_t item = 0;
    for (size_t i = start; i < name.length; i++) {
        item = 10 * item + (size_t)(name.text[i] - '0');
    }
    return (target){state && state->field->flags & FH_REPEATED ? state : NULL, item};
}

target find_port(const fh_context *context, span name, unsigned roles) {
    port *found = find_whole(instance_of(context), name, roles);
    const target item = !found && roles & STATES ? find_item(context, name) : (target){0};
    return item.port && item.item < item.port->items ? item : (target){found, FH_NONE};
}
