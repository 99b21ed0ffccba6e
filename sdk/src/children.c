#include <fhsim/children.h>

#include <fhsim/names.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of each kind in one object. Each one's parameters are looked up by name. */
enum { MOST_CHILDREN = 10000 };

const char *fh_name_after(const char *prefix, const fh_attribute *attribute) {
    const size_t length = strlen(prefix);
    if (strlen(attribute->name) < length || !fh_is_name(attribute->name, length, prefix)) {
        return NULL;
    }
    return attribute->name + length;
}

size_t fh_child_number(const char *prefix) {
    const char *digits = prefix + strcspn(prefix, ".0123456789");
    return *digits == '.' ? 1 : (size_t)strtoull(digits, NULL, 10);
}

fh_status fh_count_children(fh_context *context, const char *element, size_t *count) {
    const fh_attribute *each;
    *count = 0;
    for (size_t i = 0; (each = fh_attribute_at(context, i)); i++) {
        const char *rest = fh_name_after(element, each);
        if (!rest || rest[strspn(rest, "0123456789")] != '.') {
            continue;
        }
        const size_t number = fh_child_number(rest);
        if (number > MOST_CHILDREN) {
            return fh_fail_at(context, each->name, "it has more than the limit of %d <%s> elements",
                              MOST_CHILDREN, element);
        }
        if (!strchr(rest, '.')[1]) {
            (void)fh_find_attribute(context, each->name); /* It stands for an empty element. */
        }
        *count = number > *count ? number : *count;
    }
    return FH_OK;
}

void fh_write_child_prefix(char prefix[32], const char *element, size_t index) {
    if (index == 0) {
        snprintf(prefix, 32, "%s.", element);
    } else {
        snprintf(prefix, 32, "%s%zu.", element, index + 1);
    }
}

fh_attribute_name fh_child_attribute(const char *prefix, const char *name) {
    fh_attribute_name made;
    snprintf(made.text, sizeof made.text, "%s%s", prefix, name);
    return made;
}

const char *fh_first_attribute_of(fh_context *context, const char *prefix) {
    const fh_attribute *each;
    for (size_t i = 0; (each = fh_attribute_at(context, i)); i++) {
        if (fh_name_after(prefix, each)) {
            return each->name;
        }
    }
    return NULL;
}

fh_status fh_read_child_parameter(fh_context *context, const char *prefix, const fh_field *field,
                                  void *into) {
    const char *dot = strchr(field->name, '.');
    const fh_attribute_name name = fh_child_attribute(prefix, dot ? dot + 1 : field->name);
    fh_field own = *field;
    own.name = name.text;
    own.flags &= ~(uint32_t)FH_PATTERN;
    return fh_declare(context, &own, (char *)into + field->offset);
}

fh_attribute_name fh_attribute_of_child(const char *element, size_t index, const char *name) {
    char prefix[32];
    fh_write_child_prefix(prefix, element, index);
    return fh_child_attribute(prefix, name);
}

void *fh_read_children(fh_context *context, const char *element, const fh_field *fields,
                       size_t field_count, size_t size, size_t *count) {
    if (fh_count_children(context, element, count) != FH_OK) {
        return NULL;
    }
    char *items = fh_allocate(context, *count + 1, size);
    for (size_t i = 0; items && i < *count; i++) {
        char prefix[32];
        fh_write_child_prefix(prefix, element, i);
        for (size_t k = 0; k < field_count; k++) {
            if (fh_read_child_parameter(context, prefix, &fields[k], items + i * size) != FH_OK) {
                return NULL;
            }
        }
    }
    return items;
}
