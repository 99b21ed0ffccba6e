#include "lost_lines.h"

#include "../common/sweep/loading.h"
#include "../common/sweep/one_case.h"
#include "../common/sweep/survey.h"
#include "cases.h"

#include <fhsim/names.h>

#include <unistd.h>

/* Plugins are only loaded in a case's own process, which hands the names back in this file. */
static path_text list_file(const sweep *of) {
    return path_of("%s/cases/.lines.json", of->directory.text);
}

static int list_lines(const sweep *of, const json_t *variables, heartbeat *pulse) {
    fh_simulation *model = prepare_model(of, variables, FH_CHECK_ONLY);
    if (!model) {
        return explain_case(of, variables, pulse);
    }
    json_t *rows = must(json_pack("[{ss}]", LOST_LINE, NO_LINE));
    fh_context *each = NULL;
    for (size_t i = 0; (each = fh_object_at(fh_context_of(model), i)) != NULL; i++) {
        if (fh_same_name(each->type, "Cable/Line")) {
            json_array_append_new(rows, json_pack("{ss}", LOST_LINE, each->name));
        }
    }
    fh_destroy(model);
    const bool is_saved = save_json(rows, list_file(of).text);
    json_decref(rows);
    return is_saved ? EXIT_DONE : EXIT_INCOMPLETE;
}

static bool go_on(const ending *how, void *user) {
    (void)how;
    (void)user;
    return true;
}

bool add_lost_lines(sweep *plan) {
    const path_text file = list_file(plan);
    json_t *first = must(json_pack("[O]", json_array_get(plan->cases, 0)));
    unlink(file.text);
    run_pool(plan, &(pool_plan){.cases = first, .job = list_lines, .ended = go_on});
    json_decref(first);
    json_t *rows = json_load_file(file.text, 0, NULL);
    unlink(file.text);
    if (json_array_size(rows) < 2) {
        warnx("--lose-lines finds no Cable/Line, as %s",
              rows ? "the scenario has none" : "the first case does not load");
        json_decref(rows);
        return false;
    }
    return combine_cases(&plan->cases, rows);
}
