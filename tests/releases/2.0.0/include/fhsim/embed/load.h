/* Loading a scenario. A simulation loads one, reports all the errors it can, and after a failed
 * load can only be destroyed. Nothing is created or truncated before fh_start. */
#ifndef FHSIM_EMBED_LOAD_H
#define FHSIM_EMBED_LOAD_H

#include <fhsim/embed/simulation.h>

typedef struct fh_variable {
    const char *name;
    const char *value;
} fh_variable;

typedef enum fh_view_request {
    FH_VIEW_AS_WRITTEN,
    FH_VIEW_BY_DEFAULT, /* Add the 3D view to a run that has no <OBSERVERS>. */
    FH_VIEW_ALWAYS
} fh_view_request;

/* What overrides the file. Start from {.size = sizeof(fh_overrides)}. */
typedef struct fh_overrides {
    size_t size;
    const fh_variable *variables; /* Each must name a <Var>. */
    size_t variable_count;
    const char *output_file; /* For the first FileOutput; relative to the run directory. */
    fh_view_request view;
    const char *frame_rate; /* For the 3D view. */
    /* The model is part of the host's own simulation: the scenario's observers, <RunControl> and
     * FinalStatesFile are left out, and a state provider is an error. */
    bool model_only;
} fh_overrides;

/* `path` is relative to the current directory. `overrides` may be null. */
FH_API fh_status fh_load_file(fh_simulation *simulation, const char *path,
                              const fh_overrides *overrides);

/* `xml` is UTF-8. Messages call it "<string>", and it includes from the run directory. */
FH_API fh_status fh_load_text(fh_simulation *simulation, const char *xml,
                              const fh_overrides *overrides);

#endif
