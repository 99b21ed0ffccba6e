/* Any bytes as a seabed, a spectrum, a buoy's directions or waves move a body, or give an error. */
#include "common/folder.h"

/* An NDBC buoy's yearly files, and then its recent ones. */
static const char *const names[] = {
    "41010w2021.txt",  "41010d2021.txt", "41010j2021.txt", "41010i2021.txt", "41010k2021.txt",
    "41010.data_spec", "41010.swdir",    "41010.swr1",     "41010.swdir2",   "41010.swr2"};

#define RUN_IN(sea)                                                                                \
    run_or_refuse(IN_SEA(sea, MARINE("Body/Point", "buoy", "Mass='500' Volume='1' CdA='1'"), ""),  \
                  0.2)
#define SPECTRUM(file) "WaveSpectrum='File' WaveComponents='4' WaveFile='" file "' "
#define RECORD "WaveRecord='2021-03-04 05:40'"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enter_folder(NULL);
    write_files(data, size, names, FH_LENGTH(names));
    if (file_exists("41010.data_spec")) {
        RUN_IN(SPECTRUM("41010.data_spec") RECORD);
        return 0;
    }
    RUN_IN("BathymetryFile='41010w2021.txt'");
    RUN_IN(SPECTRUM("41010w2021.txt"));
    RUN_IN(SPECTRUM("41010w2021.txt") RECORD);
    RUN_IN("WaveSpectrum='Components' WaveFile='41010w2021.txt'");
    RUN_IN("WaveSpectrum='Elevation' WaveFile='41010w2021.txt'");
    return 0;
}
