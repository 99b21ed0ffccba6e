/* Messages to the user. The kernel adds the file, the line, the object's name and, during a run,
 * the time. Write what is wrong and what to do, in lower case and without a full stop.
 * Any thread may log. `attribute`, which may be null, names the parameter whose line to show.
 *
 * Start a warning with its name, in lower case and hyphens: "[in-the-air] end B is ...". The name
 * is printed after the message, and <Accept Warning="in-the-air"/> makes the warning a note. A
 * warning without a name is called as the plugin's type is. An info line that is named
 * "[progress]" is shown on a terminal too. */
#ifndef FHSIM_LOG_H
#define FHSIM_LOG_H

#include <fhsim/host.h>

FH_SDK void fh_log(fh_context *context, fh_log_level level, const char *attribute,
                   const char *format, ...) FH_PRINTF(4, 5);

FH_SDK void fh_note_retry(fh_context *context, const char *format, ...) FH_PRINTF(2, 3);

/* Log an error, and give FH_FAIL. */
#define fh_fail(context, ...) (fh_log(context, FH_LOG_ERROR, NULL, __VA_ARGS__), (fh_status)FH_FAIL)
#define fh_fail_at(context, attribute, ...)                                                        \
    (fh_log(context, FH_LOG_ERROR, attribute, __VA_ARGS__), (fh_status)FH_FAIL)

/* For what is nearly always a mistake, but may be meant: an error that starts with a name, which
 * <Accept> can make a note. Go on as if it was accepted; the kernel ends the load if it was not. */
#define fh_refuse(context, ...) fh_log(context, FH_LOG_ERROR, NULL, __VA_ARGS__)
#define fh_refuse_at(context, attribute, ...) fh_log(context, FH_LOG_ERROR, attribute, __VA_ARGS__)

/* Gives FH_RETRY. The reason is shown only if no shorter step helps. */
#define fh_retry(context, ...) (fh_note_retry(context, __VA_ARGS__), (fh_status)FH_RETRY)

#define fh_warn(context, ...) fh_log(context, FH_LOG_WARNING, NULL, __VA_ARGS__)
#define fh_warn_at(context, attribute, ...) fh_log(context, FH_LOG_WARNING, attribute, __VA_ARGS__)
#define fh_info(context, ...) fh_log(context, FH_LOG_INFO, NULL, __VA_ARGS__)

#endif
