/* Any bytes load and prepare, or fail with a reason. Nothing is run, so nothing may be written. */
#include "common/folder.h"

#include <stdlib.h>

static void set_up(void) {
    static const double states[] = {0, 0, 10, 1, 0, 10};
    write_file("part.xml",
               "<Contents><VARIABLES><Var Name='Part' Value='2'/></VARIABLES></Contents>");
    write_bytes("states.bin", states, sizeof states);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enter_folder(set_up);
    if (leaves_the_folder(data, size)) {
        return -1;
    }
    write_bytes("scenario.xml", data, size);
    fh_simulation *simulation = fh_create(NULL);
    if (!simulation) {
        abort();
    }
    const bool loaded =
        fh_load_file(simulation, "scenario.xml", NULL) == FH_OK && fh_prepare(simulation) == FH_OK;
    if (!loaded && fh_error(simulation)[0] == '\0') {
        abort();
    }
    fh_destroy(simulation);
    if (file_exists("modeloutput.csv") || file_exists("out.csv")) {
        abort();
    }
    return 0;
}
