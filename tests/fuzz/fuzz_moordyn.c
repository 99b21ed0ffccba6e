/* Any bytes as MoorDyn's or FAST.Farm's input, with the files that those name, give a scenario or
 * are refused. */
#include "common/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const names[] = {"in.dat",     "farm.fstf", "turbine.fst",
                                    "elasto.dat", "curve.dat", "syrope.dat",
                                    "seabed.txt", "water.dat", "current_profile.txt"};

/* The import seeks a file up to two folders above its input. */
static void set_up(void) {
    expect(0, "mkdir -p farm/case");
    if (chdir("farm/case") != 0) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enter_folder(set_up);
    if (leaves_the_folder(data, size)) {
        return -1;
    }
    write_files(data, size, names, FH_LENGTH(names));
    remove("out.xml");
    const int status = run_program(file_exists("farm.fstf") ? "fhsim_import farm.fstf -o out.xml"
                                                            : "fhsim_import in.dat -o out.xml");
    if (status != 0 && status != 2) {
        abort();
    }
    return 0;
}
