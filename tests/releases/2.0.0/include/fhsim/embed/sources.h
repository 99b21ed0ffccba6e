/* What a model is made from: the files that it has read, its plugins, and its variables. A plugin
 * may ask for a file as late as fh_prepare. All that these calls give lives as long as the
 * simulation. */
#ifndef FHSIM_EMBED_SOURCES_H
#define FHSIM_EMBED_SOURCES_H

#include <fhsim/embed/simulation.h>

typedef enum fh_source_kind {
    FH_SOURCE_SCENARIO = 1, /* The scenario, which comes first, or a file that it includes. */
    FH_SOURCE_DATA,         /* Any file that a plugin or the scenario asked to read. */
    FH_SOURCE_PLUGIN
} fh_source_kind;

typedef struct fh_source_info {
    size_t size;
    fh_source_kind kind;
    /* How it was asked for. It stays the same wherever the scenario lies, and is "" for the
     * scenario itself. Two requests may lead to one file. */
    const char *request;
    const char *path; /* Absolute. */
} fh_source_info;

/* In the order of first use; null past the last. */
FH_API const fh_source_info *fh_source_at(const fh_simulation *simulation, size_t index);

/* From now on, a request of this kind is answered with this path, and nothing is searched for. So a
 * scenario runs from copies of its sources, whatever paths it names. `given` is copied. */
FH_API fh_status fh_redirect_source(fh_simulation *simulation, const fh_source_info *given);

typedef struct fh_variable_info {
    size_t size;
    const char *name;
    const char *text; /* With any override, and with other variables replaced. */
    double number;    /* NaN unless it works out as one number. */
    bool is_derived;  /* It uses another variable. */
    bool is_used;     /* The scenario refers to it. */
} fh_variable_info;

/* The <Var> elements of the loaded scenario; null past the last. */
FH_API const fh_variable_info *fh_variable_at(const fh_simulation *simulation, size_t index);

#endif
