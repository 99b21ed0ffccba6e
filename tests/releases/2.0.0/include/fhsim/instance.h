/* What an instance asks of the kernel about itself, on the simulation's thread. Whatever these
 * return is the kernel's, and lives until after `destroy`. A failure has been logged already,
 * except where the caller gets an fh_problem. */
#ifndef FHSIM_INSTANCE_H
#define FHSIM_INSTANCE_H

#include <fhsim/host.h>

/* Zeroed memory, aligned and padded to FH_PADDING doubles; or null. Not for use while stepping. */
static inline void *fh_allocate(fh_context *context, size_t count, size_t size) {
    return context->host->allocate(context, count, size);
}

/* Adds a field in `create`. The field is copied, and `member` takes the place of its offset; it
 * must live as long as the instance, unless the field is a parameter, which is read at once. */
static inline fh_status fh_declare(fh_context *context, const fh_field *field, void *member) {
    return context->host->declare(context, field, sizeof *field, member);
}

/* Sizes, in `create`, the port or state that fills `member`. `items` counts an FH_REPEATED state
 * and is otherwise 1. Call it before allocating to match, since it enforces the limit on states. */
static inline fh_status fh_resize(fh_context *context, const void *member, size_t width,
                                  size_t items) {
    return context->host->resize(context, member, width, items);
}

/* In `create`: puts the output or FH_SUMMED input that fills `member` on the channel of that name.
 * Each input on a channel gets the sum of all the outputs on it, its own object's too, as if they
 * were attached. So objects can share what the user does not wire, as hulls do the water between
 * them. */
static inline fh_status fh_join_channel(fh_context *context, const void *member,
                                        const char *channel) {
    return context->host->join_channel(context, member, channel);
}

/* In `create`: actuation and sensing run every `period` seconds, and steps end at those times.
 * With INFINITY they never run. */
static inline fh_status fh_set_period(fh_context *context, double period) {
    return context->host->set_period(context, period);
}

/* Whether the user gave this item of a state an initial value. */
static inline bool fh_is_set(fh_context *context, const fh_state *state, size_t item) {
    return context->host->is_set(context, state, item);
}

/* From `prepare` on: whether no output feeds the input that fills this member. */
static inline bool fh_is_constant(fh_context *context, const double *const *input) {
    return context->host->is_constant(context, input);
}

/* The attribute as written, or null. Finding it counts as reading it: an attribute that nothing
 * has read when `create` returns is warned of, or refused if it is misspelt. */
static inline const fh_attribute *fh_find_attribute(fh_context *context, const char *name) {
    return context->host->find_attribute(context, name);
}

/* For listing the attributes; null past the last. It does not count as reading. */
static inline const fh_attribute *fh_attribute_at(fh_context *context, size_t index) {
    return context->host->attribute_at(context, index);
}

/* Evaluates one item of the scenario language's arithmetic to a finite number. */
static inline bool fh_read_number(fh_context *context, const char *text, size_t length,
                                  double *value, fh_problem *problem) {
    return context->host->read_number(text, length, value, problem);
}

/* The same for items with commas between them and semicolons between rows. */
static inline bool fh_read_matrix(fh_context *context, const char *text, fh_matrix *matrix,
                                  fh_problem *problem) {
    return context->host->read_matrix(context, text, matrix, problem);
}

/* The full path of a file to read, in the run directory or else beside the scenario; or null. No
 * output of the run may then be that file. */
static inline const char *fh_input_path(fh_context *context, const char *path) {
    return context->host->input_path(context, path);
}

/* The full path of a file to write, in the run directory; or null. It is refused if it is an input,
 * is a scenario, has another writer or cannot be created. Nothing is created. Prefer
 * fh_claim_output of <fhsim/output_file.h>, which guards every other file too. */
static inline const char *fh_output_path(fh_context *context, const char *path) {
    return context->host->output_path(context, path);
}

/* The full path of `name` in a plugin folder, such as "observerPlugins", of the run directory or
 * the installation; or null. A shared library's ending may be left out. */
static inline const char *fh_find_file(fh_context *context, const char *folder, const char *name) {
    return context->host->find_file(context, folder, name);
}

#endif
