/* The table through which a plugin reaches the kernel, so that it needs no symbol of its host.
 * Plugins call the functions of the same names in the other headers, where the contracts stand. */
#ifndef FHSIM_HOST_H
#define FHSIM_HOST_H

#include <fhsim/event.h>
#include <fhsim/field.h>

typedef struct fh_file_kind fh_file_kind;
typedef struct fh_outline fh_outline;
typedef struct fh_system fh_system;
typedef struct fh_share fh_share;
typedef fh_status (*fh_share_work)(const fh_share *share, void *user);

struct fh_host {
    size_t size;

    /* <fhsim/log.h> */
    void (*log)(fh_context *context, fh_log_level level, const char *attribute, const char *text);
    void (*retry)(fh_context *context, const char *reason);

    /* <fhsim/instance.h> */
    void *(*allocate)(fh_context *context, size_t count, size_t size);
    fh_status (*declare)(fh_context *context, const fh_field *field, size_t field_size,
                         void *member);
    fh_status (*resize)(fh_context *context, const void *member, size_t width, size_t items);
    fh_status (*set_period)(fh_context *context, double period);
    bool (*is_set)(fh_context *context, const fh_state *state, size_t item);
    const fh_attribute *(*find_attribute)(fh_context *context, const char *name);
    const fh_attribute *(*attribute_at)(fh_context *context, size_t index);
    bool (*read_number)(const char *text, size_t length, double *value, fh_problem *problem);
    bool (*read_matrix)(fh_context *context, const char *text, fh_matrix *matrix,
                        fh_problem *problem);
    const char *(*input_path)(fh_context *context, const char *path);
    const char *(*output_path)(fh_context *context, const char *path);
    const char *(*find_file)(fh_context *context, const char *folder, const char *name);

    /* <fhsim/bus.h> */
    const fh_signal *(*signal_at)(fh_context *context, size_t index);
    size_t (*find_signal)(fh_context *context, const char *object, const char *name, uint32_t kind);
    fh_context *(*object_at)(fh_context *context, size_t index);
    fh_context *(*provider_of)(fh_context *context);
    const void *(*extension_of)(fh_context *context, const char *name);
    fh_status (*subscribe)(fh_context *context, const fh_subscription *subscription);
    fh_status (*raise)(fh_context *context, const char *text, const double *values, size_t count);
    fh_status (*post)(fh_context *context, const char *command, fh_reply_callback reply,
                      void *user);
    bool (*is_asked_to_end)(fh_context *context);
    void (*take_control)(fh_context *context);

    /* <fhsim/provider.h> */
    const fh_system *(*system_of)(fh_context *context);
    fh_status (*evaluate)(fh_context *context, double time, uint32_t what);
    fh_status (*in_parallel)(fh_context *context, fh_share_work work, void *user);
    fh_status (*add_signal)(fh_context *context, const fh_signal *signal, const double *values);
    fh_status (*replace_signal)(fh_context *context, size_t index, const double *values);
    void (*set_start_time)(fh_context *context, double time);

    /* <fhsim/outline.h> */
    const fh_outline *(*outline_of)(fh_context *context);

    /* <fhsim/output_file.h> */
    const char *(*claim_output)(fh_context *context, const char *path, const fh_file_kind *kind);

    /* <fhsim/instance.h> */
    bool (*is_constant)(fh_context *context, const double *const *input);

    fh_status (*join_channel)(fh_context *context, const void *member, const char *channel);
};

#endif
