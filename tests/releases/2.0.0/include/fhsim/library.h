/* Opening a shared library as the kernel opens a plugin, with the same messages. */
#ifndef FHSIM_LIBRARY_H
#define FHSIM_LIBRARY_H

#include <fhsim/attribute.h>

/* Of the file that holds a plugin or another shared library. */
#ifdef _WIN32
#define FH_LIBRARY_ENDING ".dll"
#else
#define FH_LIBRARY_ENDING ".so"
#endif

/* Cast it to the function's own type before calling. */
typedef void (*fh_function)(void);

/* Null, with a clause that follows the file's name, if it does not load. */
FH_SDK void *fh_library_open(const char *path, fh_problem *problem);

/* Null if the library exports no such name. */
FH_SDK fh_function fh_library_function(void *library, const char *name);

/* Null is allowed. */
FH_SDK void fh_library_close(void *library);

#endif
