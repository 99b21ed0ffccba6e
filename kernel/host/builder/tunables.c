/* The parameters that are marked FH_TUNABLE: where their numbers lie, and what they go back to. */
#include "builder.h"

fh_status capture_tunables(instance *owner) {
    FOR_EACH (tunable, each, owner->writing->tunables) {
        const fh_matrix numbers = numbers_in(each->field, each->member);
        each->count = numbers.rows * numbers.columns;
        each->given = arena_copy(&owner->memory, numbers.values, each->count, sizeof(double));
        each->before = arena_take(&owner->memory, each->count, sizeof(double));
        each->values = each->member;
        if (each->field->kind == FH_FIELD_MATRIX) {
            /* `create` may have pointed it at numbers that are shared, or constant. */
            each->values = arena_copy(&owner->memory, numbers.values, each->count, sizeof(double));
            ((fh_matrix *)each->member)->values = each->values;
        }
    }
    return check_memory(owner->simulation, &owner->memory);
}

static bool is_called(const fh_field *field, span name) {
    return fh_is_name(name.text, name.length, field->name) ||
           (field->alias && fh_is_name(name.text, name.length, field->alias));
}

bool has_parameter(const fh_context *object, span name) {
    const fh_type *type = instance_of(object)->type;
    for (size_t i = 0; i < type->field_count; i++) {
        if (is_parameter(&type->fields[i]) && is_called(&type->fields[i], name)) {
            return true;
        }
    }
    return false;
}

tunable *find_tunable(const fh_simulation *simulation, span path) {
    const fh_context *object = find_object(simulation, take_item(&path, '.'));
    /* A port or a state of the same name comes first. */
    if (!object || !path.text || find_port(object, path, INPUTS | OUTPUTS | STATES).port) {
        return NULL;
    }
    FOR_EACH (tunable, each, instance_of(object)->writing->tunables) {
        if (is_called(each->field, path)) {
            return each;
        }
    }
    return NULL;
}

/* Bit for bit, since one that is absent is NaN. */
bool differs(const tunable *of, const double *from) {
    return memcmp(of->values, from, of->count * sizeof(double)) != 0;
}

fh_status retune(instance *object, const name_map *saved) {
    bool has_changed = false;
    FOR_EACH (const tunable, each, object->writing->tunables) {
        const double *in_file = name_map_get(saved, each->field->name);
        const double *wanted = in_file ? in_file : each->given;
        has_changed |= differs(each, wanted);
        memcpy(each->before, each->values, each->count * sizeof(double));
        memcpy(each->values, wanted, each->count * sizeof(double));
    }
    return has_changed ? prepare_again(object) : FH_OK;
}

void undo_retune(instance *object) {
    FOR_EACH (const tunable, each, object->writing->tunables) {
        memcpy(each->values, each->before, each->count * sizeof(double));
    }
    prepare_again(object);
}
