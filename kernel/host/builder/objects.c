/* Adding and removing instances, and what a plugin declares as it is made. */
#include "../../support/sized.h"
#include "../discovery/discovery.h"
#include "builder.h"

/* In bytes of UTF-8, or 0 for no letter. Every character from U+00C0 up counts as one, but for the
 * signs and spaces among them: U+00D7, U+00F7, U+2000 to U+2FFF, and all from U+F000. */
static size_t letter_length(const unsigned char *text) {
    if ((text[0] >= '0' && text[0] <= '9') ||
        ((text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z') || text[0] == '_') {
        return 1;
    }
    const bool is_sign =
        text[0] == 0xC3 ? text[1] == 0x97 || text[1] == 0xB7 : text[0] == 0xE2 || text[0] >= 0xEF;
    if (text[0] < 0xC3 || is_sign || (text[1] & 0xC0) != 0x80) {
        return 0;
    }
    if (text[0] < 0xE0) {
        return 2;
    }
    return (text[2] & 0xC0) == 0x80 ? 3 : 0;
}

static bool is_object_name(const char *name) {
    const char *at = name;
    while (*at) {
        const bool is_inner_dash = *at == '-' && at > name && at[1];
        const size_t length = is_inner_dash ? 1 : letter_length((const unsigned char *)at);
        if (length == 0) {
            return false;
        }
        at += length;
    }
    return at > name;
}

static fh_status check_name(fh_simulation *simulation, const char *name, const fh_place *place) {
    if (!name || !is_object_name(name)) {
        return fail(simulation, place,
                    "'%.200s' cannot name an object; use letters, digits, _ and, between them, -",
                    name ? name : "");
    }
    const fh_context *other = find_object(simulation, whole(name));
    if (other && instance_of(other)->place.file) {
        return fail(simulation, place,
                    "the name '%.200s' is taken by the object at %s:%zu; give each its own", name,
                    instance_of(other)->place.file, instance_of(other)->place.line);
    }
    if (other) {
        return fail(simulation, place, "the name '%.200s' is taken; give each object its own",
                    name);
    }
    return FH_OK;
}

/* Reads every parameter, so that all their errors are shown, and only then calls the plugin. */
static fh_status create(instance *made, const fh_definition *wanted) {
    const fh_type *type = made->type;
    fh_context *context = &made->context;
    const size_t errors = made->simulation->messages.error_count;
    FH_TRY(take_attributes(context, wanted->attributes, wanted->attribute_count));
    fh_status status = FH_OK;
    for (size_t i = 0; i < type->field_count; i++) {
        const fh_field *field = &type->fields[i];
        if (is_parameter(field) && !(field->flags & FH_PATTERN)) {
            status = worst(status, read_parameter(context, field, member_of(field, context->self)));
        }
    }
    if (status != FH_OK) {
        report_unread(context, type, true);
        return status;
    }
    FH_TRY(create_instance(made));
    FH_TRY(capture_tunables(made));
    report_unread(context, type, false);
    return made->simulation->messages.error_count == errors ? enrol_instance(made) : FH_FAIL;
}

static fh_status add(fh_simulation *simulation, const fh_definition *definition) {
    fh_definition wanted = {0};
    if (!copy_sized(&wanted, sizeof wanted, definition)) {
        return fail(simulation, NULL, "fh_add needs a definition with its size set");
    }
    if (wanted.kind == FH_SIMOBJECT) {
        FH_TRY(check_name(simulation, wanted.name, &wanted.place));
    }
    FH_TRY(check_room_for(simulation, wanted.kind, &wanted.place));
    const fh_type_info *info = NULL;
    FH_TRY(discovery_find(simulation, &wanted, &info));
    instance *made = open_instance(simulation, info, wanted.name, &wanted.place);
    if (!made || create(made, &wanted) != FH_OK) {
        destroy_instance(made);
        return FH_FAIL;
    }
    if (attach_channels(made) != FH_OK) {
        remove_object(made);
        return FH_FAIL;
    }
    return check_memory(simulation, &simulation->memory);
}

fh_status fh_add(fh_simulation *simulation, const fh_definition *definition) {
    return BETWEEN_STEPS(simulation, add(simulation, definition));
}

fh_status fh_remove(fh_simulation *simulation, const char *object) {
    if (!enter_between_steps(simulation)) {
        return FH_FAIL;
    }
    instance *found = need_object(simulation, whole(object ? object : ""), NULL);
    return leave(simulation, found ? remove_object(found) : FH_FAIL);
}

/* What a plugin declares in `create` need not outlive the call. */
static const fh_field *keep_field(arena *memory, fh_field field) {
    const char **const texts[] = {&field.name,       &field.unit,          &field.help,
                                  &field.width_from, &field.default_value, &field.range,
                                  &field.choices,    &field.alias,         &field.reads,
                                  &field.rate_of,    &field.connector};
    for (size_t i = 0; i < FH_LENGTH(texts); i++) {
        *texts[i] = *texts[i] ? arena_string(memory, *texts[i]) : NULL;
    }
    return arena_copy(memory, &field, 1, sizeof field);
}

fh_status host_declare(fh_context *context, const fh_field *given, size_t field_size,
                       void *member) {
    if (!is_creating(instance_of(context))) {
        return fh_fail(context, "fh_declare is for `create` only");
    }
    if (!given) {
        return fh_fail(context, "fh_declare needs a field");
    }
    fh_field widened;
    fh_problem problem;
    if (!widen_field(given, field_size, &widened, &problem)) {
        return fh_fail(context, "%s", problem.text);
    }
    const fh_field *field = keep_field(memory_of(context), widened);
    FH_TRY(check_memory(simulation_of(context), memory_of(context)));
    if (!member && field->kind != FH_FIELD_WORK && !fh_has_no_effect(field)) {
        return fh_fail(context, "fh_declare needs a member for '%s'", field->name);
    }
    if (!is_parameter(field)) {
        return add_port(instance_of(context), field, member);
    }
    fh_find_attribute(context, field->name);
    return read_parameter(context, field, member);
}

bool host_read_matrix(fh_context *context, const char *text, fh_matrix *matrix,
                      fh_problem *problem) {
    const bool is_read = read_matrix(memory_of(context), text ? text : "", matrix, problem);
    /* A plugin may pass over a text that is wrong, but this one may be right. */
    if (!is_read && memory_of(context)->exhausted) {
        fh_log(context, FH_LOG_ERROR, NULL, "out of memory");
    }
    return is_read;
}
