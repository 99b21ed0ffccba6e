/* The child elements of an object, such as a line's sections. The attributes of its first <Section>
 * are "Section.Length" and so on, and those of its second "Section2.Length". A type declares them
 * as fields of the child's struct, named as the first child's are and flagged FH_PATTERN.
 *
 * The scenario reader numbers the children that are named Section, Clump, Panel, Seam, Rope,
 * Floats, Weights, Connector or Hold, so choose one of those for a list. Children of another name
 * count as one element, unless the user numbers them, as <Fin> and <Fin2>. */
#ifndef FHSIM_CHILDREN_H
#define FHSIM_CHILDREN_H

#include <fhsim/plugin.h>

typedef struct fh_attribute_name {
    char text[96];
} fh_attribute_name;

/* For `create`: reads every child of that name into an array of structs of `size` bytes, which
 * lives as long as the object. Gives null after a logged failure. */
FH_SDK void *fh_read_children(fh_context *context, const char *element, const fh_field *fields,
                              size_t field_count, size_t size, size_t *count);

/* The name of an attribute of the child at an index from 0, for the place of a message. */
FH_SDK fh_attribute_name fh_attribute_of_child(const char *element, size_t index, const char *name);

/* What follows `prefix`, such as "Point.", in the attribute's name; or null. */
FH_SDK const char *fh_name_after(const char *prefix, const fh_attribute *attribute);

/* The rest is for a type that reads its children field by field. */
FH_SDK fh_status fh_count_children(fh_context *context, const char *element, size_t *count);

/* The prefix of the child at an index from 0, and from a prefix the child's number from 1. */
FH_SDK void fh_write_child_prefix(char prefix[32], const char *element, size_t index);
FH_SDK size_t fh_child_number(const char *prefix);

FH_SDK fh_attribute_name fh_child_attribute(const char *prefix, const char *name);

/* For the place of a message about the child; or null. */
FH_SDK const char *fh_first_attribute_of(fh_context *context, const char *prefix);

/* Reads a field under the prefix, into the struct that its offset is in. */
FH_SDK fh_status fh_read_child_parameter(fh_context *context, const char *prefix,
                                         const fh_field *field, void *into);

#endif
