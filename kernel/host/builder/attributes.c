/* An instance's own copy of what the user wrote, and who has read what. */
#include "builder.h"

#include <fhsim/names.h>
#include <internal/language/unread.h>

#include <stdarg.h>

enum { LONGEST_QUOTE = 120 };

/* Of an instance's unread attributes. An FMU may know 100,000 names to compare each with. */
enum { MOST_COMPARED = 100 };

typedef struct attribute {
    fh_attribute written;
    bool was_read;
} attribute;

static attribute *attribute_of(fh_context *of, const char *name) {
    const writing *given = instance_of(of)->writing;
    return given && name ? name_map_get(&given->names, name) : NULL;
}

const fh_attribute *read_attribute(fh_context *of, const char *name) {
    attribute *found = attribute_of(of, name);
    if (found) {
        found->was_read = true;
    }
    return found ? &found->written : NULL;
}

fh_status take_attributes(fh_context *of, const fh_attribute *attributes, size_t count) {
    fh_simulation *simulation = simulation_of(of);
    arena *memory = memory_of(of);
    writing *all = arena_take(memory, 1, sizeof *all);
    if (!all || !(all->attributes = arena_take(memory, count, sizeof(attribute)))) {
        return fail_memory(simulation);
    }
    instance_of(of)->writing = all;
    for (size_t i = 0; i < count; i++) {
        if (!attributes || !attributes[i].name || !attributes[i].text) {
            return fh_fail(of, "an attribute lacks its name or its text");
        }
        const fh_attribute *given = &attributes[i];
        if (name_map_get(&all->names, given->name)) {
            return fail_on(simulation, given, "it is given twice");
        }
        fh_attribute *copy = &all->attributes[i].written;
        copy->name = arena_string(memory, given->name);
        copy->text = arena_string(memory, given->text);
        const bool differs = given->formula && strcmp(given->formula, given->text) != 0;
        copy->formula = differs ? arena_string(memory, given->formula) : copy->text;
        copy->place =
            given->place.file ? keep_place(simulation, &given->place) : instance_of(of)->place;
        name_map_put(memory, &all->names, copy->name, &all->attributes[i]);
        FH_TRY(check_memory(simulation, memory));
        all->count++;
    }
    return FH_OK;
}

const fh_attribute *host_find_attribute(fh_context *context, const char *name) {
    const fh_attribute *found = read_attribute(context, name);
    if (!found && name && is_creating(instance_of(context))) {
        writing *given = instance_of(context)->writing;
        list_add(memory_of(context), &given->missed, arena_string(memory_of(context), name));
    }
    return found;
}

const fh_attribute *host_attribute_at(fh_context *context, size_t index) {
    const writing *given = instance_of(context)->writing;
    return given && index < given->count ? &given->attributes[index].written : NULL;
}

const fh_place *locate_attribute(fh_context *of, const char *name) {
    const attribute *about = attribute_of(of, name);
    return about ? &about->written.place : &instance_of(of)->place;
}

/* A name that is given on the same element cannot be what was meant. But what a preset gives, the
 * object's own element may mean to override. */
static void compare_with(fh_context *of, const fh_attribute *written, unread *judged,
                         const char *known) {
    const attribute *given = attribute_of(of, known);
    const char *there = given ? given->written.place.element : NULL;
    const char *here = written->place.element;
    if (known) {
        compare_unread(judged, known, given && (!there || !here || strcmp(there, here) == 0));
    }
}

static void compare_with_fields(fh_context *of, const fh_attribute *written, unread *judged,
                                const fh_type *type) {
    for (size_t i = 0; i < type->field_count; i++) {
        const fh_field *field = &type->fields[i];
        if (is_parameter(field) && !fh_has_no_effect(field)) {
            compare_with(of, written, judged, field->name);
            compare_with(of, written, judged, field->alias);
        }
    }
}

/* The type's parameters, what its `create` asked for, and what the language takes from the same
 * element. */
static void compare_with_all(fh_context *of, const fh_attribute *written, unread *judged,
                             const fh_type *type) {
    const writing *given = instance_of(of)->writing;
    compare_with_fields(of, written, judged, type);
    FOR_EACH (const char, name, given->missed) {
        compare_with(of, written, judged, name);
    }
    if (type->kind == FH_SIMOBJECT) {
        compare_with(of, written, judged, "Preset");
    } else if (type->kind == FH_INTEGRATOR) {
        compare_with(of, written, judged, "Method");
        compare_with_fields(of, written, judged, fh_settings_type("Integrator"));
    }
}

/* The input or state of that name; or null. Before `create` an object has no ports yet. */
static const fh_field *port_named(fh_context *of, const fh_type *type, const char *name) {
    const port *found = find_port(of, whole(name), INPUTS).port;
    found = found ? found : find_port(of, whole(name), STATES).port;
    const fh_field *field = found ? found->field : NULL;
    for (size_t i = 0; !field && i < type->field_count; i++) {
        const fh_field *each = &type->fields[i];
        if ((each->kind == FH_FIELD_INPUT || each->kind == FH_FIELD_STATE) &&
            fh_same_name(each->name, name)) {
            field = each;
        }
    }
    return field && !(field->flags & FH_HIDDEN) ? field : NULL;
}

void report_unread(fh_context *of, const fh_type *type, bool near_only) {
    const writing *given = instance_of(of)->writing;
    size_t compared = 0;
    for (size_t i = 0; i < given->count; i++) {
        const fh_attribute *written = &given->attributes[i].written;
        if (given->attributes[i].was_read) {
            continue;
        }
        const fh_field *misplaced = port_named(of, type, written->name);
        if (misplaced) {
            const bool is_input = misplaced->kind == FH_FIELD_INPUT;
            fh_refuse_at(of, written->name,
                         "[misplaced-attribute] nothing reads the attribute '%.200s'; it is %s, so "
                         "give it as <%s %.200s.%.200s=\"...\"/>",
                         written->name, is_input ? "an input" : "a state",
                         is_input ? "Connection" : "InitialCondition", of->name, written->name);
            continue;
        }
        unread judged = {.near.wanted = written->name};
        if (compared++ < MOST_COMPARED) {
            compare_with_all(of, written, &judged, type);
        }
        const verdict found = judge_unread(&judged);
        if (!near_only || *found.hint) {
            fh_log(of, found.level, written->name, "[%s] nothing reads the attribute '%.200s'%s",
                   found.name, written->name, found.hint);
        }
    }
}

void report_attribute(fh_simulation *simulation, const char *owner, const fh_attribute *written,
                      const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!written) {
        report(simulation, FH_LOG_ERROR, NULL, "%s", cause);
        return;
    }

    /* Cut a long value between two characters. */
    const char *text = written->text ? written->text : "";
    size_t length = strnlen(text, LONGEST_QUOTE);
    while (length > 0 && (text[length] & 0xC0) == 0x80) {
        length--;
    }
    const char *element = written->place.element;
    report(simulation, FH_LOG_ERROR, &written->place, "%s%s%.200s=\"%.*s%s\"%s%.300s: %s",
           owner ? owner : "", owner ? ": " : "", written->name, (int)length, text,
           text[length] ? "..." : "", element ? " in " : "", element ? element : "", cause);
}

fh_status call_with_attribute(fh_simulation *simulation, attribute_call work,
                              const fh_attribute *given) {
    if (!enter_between_steps(simulation)) {
        return FH_FAIL;
    }
    if (!given || !given->name || !given->text) {
        return leave(simulation, fail(simulation, NULL, "an attribute lacks its name or its text"));
    }
    fh_attribute written = *given;
    written.formula = written.formula ? written.formula : written.text;
    return leave(simulation, work(simulation, &written));
}
