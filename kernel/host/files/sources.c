/* The record of what a model is made from, and the host's answers in place of a search. */
#include "../../support/sized.h"
#include "files.h"

#include <internal/platform/paths.h>

#include <string.h>

static fh_source_info *find_source(const list *among, fh_source_kind kind, const char *request) {
    FOR_EACH (fh_source_info, each, *among) {
        if (each->kind == kind && strcmp(each->request, request) == 0) {
            return each;
        }
    }
    return NULL;
}

/* The first answer to a request holds. */
static fh_status keep_source(fh_simulation *simulation, list *among, fh_source_info given) {
    if (find_source(among, given.kind, given.request)) {
        return FH_OK;
    }
    arena *memory = &simulation->memory;
    given.size = sizeof given;
    given.request = arena_string(memory, given.request);
    given.path = arena_string(memory, given.path);
    FH_TRY(check_memory(simulation, memory));
    return add_to(simulation, memory, among, arena_copy(memory, &given, 1, sizeof given));
}

fh_status note_source(fh_simulation *simulation, fh_source_kind kind, const char *request,
                      const char *path) {
    return keep_source(simulation, &simulation->parts->sources,
                       (fh_source_info){0, kind, request, path});
}

const char *redirected(const fh_simulation *simulation, fh_source_kind kind, const char *request) {
    const fh_source_info *found = find_source(&simulation->parts->redirections, kind, request);
    return found ? found->path : NULL;
}

const fh_source_info *fh_source_at(const fh_simulation *simulation, size_t index) {
    return simulation ? list_at(&simulation->parts->sources, index) : NULL;
}

static fh_status redirect(fh_simulation *simulation, const fh_source_info *given) {
    fh_source_info wanted = {0};
    if (!copy_sized(&wanted, sizeof wanted, given) || !wanted.request || !wanted.path ||
        os_root_length(wanted.path) == 0) {
        return fail(simulation, NULL, "a source needs its size, a request and an absolute path");
    }
    if (redirected(simulation, wanted.kind, wanted.request)) {
        return fail(simulation, NULL, "'%s' is redirected already", wanted.request);
    }
    return keep_source(simulation, &simulation->parts->redirections, wanted);
}

fh_status fh_redirect_source(fh_simulation *simulation, const fh_source_info *given) {
    return AS_CALL(simulation, redirect(simulation, given));
}
