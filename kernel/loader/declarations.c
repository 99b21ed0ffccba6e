/* A plugin's tables are copied into this release's, which may be longer, and checked once. */
#include "../support/sized.h"
#include "registry.h"

#include <stdio.h>
#include <string.h>

static bool is_known_kind(const fh_field *field) {
    return (field->kind >= FH_FIELD_REAL && field->kind <= FH_FIELD_OUTPUT_FILE) ||
           (field->kind >= FH_FIELD_INPUT && field->kind <= FH_FIELD_PROVIDES);
}

size_t member_size(const fh_field *field) {
    static const size_t sizes[FH_FIELD_PROVIDES + 1] = {
        [FH_FIELD_REAL] = sizeof(double),    [FH_FIELD_SWITCH] = sizeof(bool),
        [FH_FIELD_CHOICE] = sizeof(int),     [FH_FIELD_MATRIX] = sizeof(fh_matrix),
        [FH_FIELD_STATE] = sizeof(fh_state), [FH_FIELD_DISCRETE] = sizeof(fh_state)};
    if (field->kind == FH_FIELD_VECTOR) {
        return sizeof(double) * (field->width ? field->width : 1);
    }
    if (field->kind == FH_FIELD_WORK) {
        return 0;
    }
    return sizes[field->kind] ? sizes[field->kind] : sizeof(void *);
}

bool widen_field(const fh_field *given, size_t size, fh_field *field, fh_problem *problem) {
    *field = (fh_field){0};
    memcpy(field, given, size < sizeof *field ? size : sizeof *field);
    field->unit = field->unit ? field->unit : "";
    field->help = field->help ? field->help : "";
    if (!field->name || !*field->name) {
        return object_to(problem, "a field has no name");
    }
    const uint32_t kind = field->kind;
    const uint32_t flags = field->flags;
    const bool is_state_field = kind == FH_FIELD_STATE || kind == FH_FIELD_DISCRETE;
    const bool is_numbers =
        kind == FH_FIELD_REAL || kind == FH_FIELD_VECTOR || kind == FH_FIELD_MATRIX;
    const struct {
        bool is_broken;
        const char *format;
    } rules[] = {
        {!is_known_kind(field), "the field '%s' is of no known kind"},
        {kind == FH_FIELD_CHOICE && !field->choices, "the choice '%s' has no choices"},
        {flags & FH_REPEATED && (!is_state_field || flags & FH_ALSO_OUTPUT),
         "'%s' is FH_REPEATED, which is for states that are not outputs"},
        {flags & FH_GEOMETRY && kind > FH_FIELD_CHOICE && kind != FH_FIELD_INPUT,
         "'%s' is FH_GEOMETRY, which is for numbers, switches, choices and inputs"},
        {flags & FH_TUNABLE && (!is_numbers || flags & FH_GEOMETRY),
         "'%s' is FH_TUNABLE, which is for reals, vectors and matrices that are no geometry"},
        {field->connector && !strchr(field->connector, '.'),
         "the connector of '%s' is not of the form \"A.position\""},
    };
    for (size_t i = 0; i < FH_LENGTH(rules); i++) {
        if (rules[i].is_broken) {
            return object_to(problem, rules[i].format, field->name);
        }
    }
    return true;
}

static bool check_callbacks(const fh_type *type, fh_problem *problem) {
    if (type->kind < FH_SIMOBJECT || type->kind > FH_SOLVER) {
        return object_to(problem, "its type is of no known kind");
    }
    const bool provides = type->kind == FH_INTEGRATOR || type->kind == FH_PROVIDER;
    if (provides && (!type->step || !type->interpolate)) {
        return object_to(problem, "an integrator or provider needs both step and interpolate");
    }
    if (type->kind == FH_SOLVER && !type->initialize) {
        return object_to(problem, "a solver needs initialize");
    }
    for (size_t i = 0; i < type->extension_count; i++) {
        if (!type->extensions || !type->extensions[i].name || !type->extensions[i].table) {
            return object_to(problem, "an extension lacks its name or its table");
        }
        const fh_extension *each = &type->extensions[i];
        if (is_standard(each->name) && !is_sized(each->table)) {
            return object_to(problem, "its table for %s does not have its size set", each->name);
        }
    }
    return true;
}

bool widen_type(arena *memory, const fh_type *given, fh_type *type, fh_problem *problem) {
    if (!given || given->size < offsetof(fh_type, name)) {
        return object_to(problem, "its type does not start with its size; use FH_TYPE");
    }
    *type = (fh_type){0};
    copy_sized(type, sizeof *type, given);
    type->help = type->help ? type->help : "";
    if (type->field_count && (!type->fields || type->field_size < offsetof(fh_field, unit))) {
        return object_to(problem, "its type lacks its fields or their size; use FH_TYPE");
    }
    fh_field *fields = arena_take(memory, type->field_count, sizeof *fields);
    if (!fields) {
        return object_to(problem, "out of memory");
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const void *field = (const char *)type->fields + i * type->field_size;
        if (!widen_field(field, type->field_size, &fields[i], problem)) {
            return false;
        }
        if (!(fields[i].flags & FH_PATTERN) && !fh_has_no_effect(&fields[i]) &&
            fields[i].offset + member_size(&fields[i]) > type->self_size) {
            return object_to(problem, "the field '%s' reaches past the end of its struct",
                             fields[i].name);
        }
    }
    type->size = sizeof *type;
    type->fields = fields;
    type->field_size = sizeof *fields;
    return check_callbacks(type, problem);
}
