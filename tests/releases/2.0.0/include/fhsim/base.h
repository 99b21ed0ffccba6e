/* What every other header needs: versions, linkage and the three-way status. */
#ifndef FHSIM_BASE_H
#define FHSIM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FH_VERSION "2.0.0"

/* Rises once in a release whose tables gain a member or a meaning. Tables only grow, past their
 * former size, and start with that size, so a host loads every plugin whose revision is not above
 * its own. A struct that passes between two binaries and does not start with its size never
 * changes: what it would gain goes into a new member of the table that hands it over. */
#define FH_ABI_REVISION 2

/* An index that refers to nothing. */
#define FH_NONE SIZE_MAX

/* State vectors and fh_allocate's blocks are aligned to, and padded to, this many doubles. */
#define FH_PADDING 8

#ifdef __cplusplus
#define FH_EXTERN extern "C"
#else
#define FH_EXTERN extern
#endif

#ifdef _WIN32
#define FH_VISIBLE __declspec(dllexport)
#else
#define FH_VISIBLE __attribute__((visibility("default")))
#endif

/* Marks a function that a plugin offers to its host. */
#define FH_PLUGIN_EXPORT FH_EXTERN FH_VISIBLE
/* Marks a function of libfhsim, which hosts link and plugins do not. */
#define FH_API FH_EXTERN FH_VISIBLE
/* Marks a function of the static helper library, libfhsim_sdk.a. */
#define FH_SDK FH_EXTERN

#if defined __MINGW32__ && !defined __clang__
#define FH_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined __GNUC__
#define FH_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define FH_PRINTF(text, first)
#endif

#define FH_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

typedef enum fh_status {
    FH_OK = 0,
    FH_RETRY = 1, /* These states cannot be evaluated; a shorter step may do. See fh_retry. */
    FH_FAIL = 2   /* The reason has been logged. See fh_fail. */
} fh_status;

/* Returns from the calling function unless `call` gives FH_OK. */
#define FH_TRY(call)                                                                               \
    do {                                                                                           \
        const fh_status fh_tried = (call);                                                         \
        if (fh_tried != FH_OK) {                                                                   \
            return fh_tried;                                                                       \
        }                                                                                          \
    } while (0)

typedef struct fh_context fh_context;
typedef fh_status (*fh_callback)(fh_context *context);

#endif
