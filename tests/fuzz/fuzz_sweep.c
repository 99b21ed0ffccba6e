/* Any bytes as a sweep's folder, a table of cases and a table of rules. fhsim_batch sums the folder
 * up and fhsim_design gives a verdict, or they refuse it. No case is run. */
#include "common/folder.h"

#include "tools/fhsim_batch/cases.h"
#include "tools/fhsim_batch/summary.h"

#include <stdlib.h>

#define CASE_FILES(folder)                                                                         \
    folder "/batch.json", folder "/batch-lines.csv", folder "/batch-statistics.csv"

static const char *const names[] = {"batch-plan.json",
                                    "rules.csv",
                                    "cases.csv",
                                    CASE_FILES("cases/Seed=1"),
                                    CASE_FILES("cases/Seed=2"),
                                    CASE_FILES("cases/Probability=1,Seed=1")};

static void set_up(void) {
    expect(0, "mkdir -p cases/Seed=1 cases/Seed=2 cases/Probability=1,Seed=1 && "
              "cp '" SOURCE_DIR "/tools/fhsim_design/design-rules.csv' .");
}

static void sum_up(void) {
    sweep plan = {.scenario = {"m.xml"},
                  .directory = {"."},
                  .digests = json_object(),
                  .cases = json_pack("[{}]")};
    if (tabulate_cases(&plan.cases, "cases.csv")) {
        summarize(&plan);
    }
    json_decref(plan.cases);
    json_decref(plan.digests);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enter_folder(set_up);
    if (leaves_the_folder(data, size)) {
        return -1;
    }
    write_files(data, size, names, FH_LENGTH(names));
    if (file_exists("cases.csv")) {
        sum_up();
    }
    const int status = run_program(
        file_exists("rules.csv") ? "fhsim_design . --no-rerun --offset 9 --rules rules.csv"
                                 : "fhsim_design . --no-rerun --offset 9 --rules design-rules.csv");
    if (status < 0 || status > 3) {
        abort();
    }
    remove("design.html");
    remove(REPORT_FILE);
    return 0;
}
