/* Any bytes as the table of a type that takes one give a run, or an error. */
#include "common/folder.h"

#define POINT MARINE("Body/Point", "point", "Mass='9'")
#define PULLING(frame)                                                                             \
    IN_WAVES(frame POINT BASE("Cable/LinearSpring", "spring", "Stiffness='1' RelaxedLength='1'"),  \
             "<Attach spring.A='it.tip' spring.B='point'/>")

/* Each of the first files is read by the scenario in its place. */
static const char *const names[] = {"series.csv",  "motion.csv",       "rao.csv",
                                    "fender.csv",  "door.csv",         "samples.csv",
                                    "results.csv", "results.csv.units"};
static const char *const scenarios[] = {
    IN_WAVES(BASE("Src/Table", "it", "File='series.csv' Interpolation='smooth'") POINT,
             "<Connection point.Force='it.Out'/>"),
    PULLING(BASE("Motion/Table", "it", "File='motion.csv' Point.tip='1,2,3'")),
    PULLING(BASE("Motion/RAO", "it", "File='rao.csv' Phase='Lag' Point.tip='1,2,3'")),
    IN_WAVES(MARINE("Contact/Fender", "it", "File='fender.csv' Normal='0,1,0'")
                 HULL("Point.side='0,1,0'"),
             "<Attach it.A='0,0.99,0' it.B='hull.side'/>"),
    IN_WAVES("<Lib LibName='fishery' SimObject='Trawl/Door' Name='it' Side='Port' Area='5' "
             "Mass='1200' CoefficientFile='door.csv'/>",
             ""),
    IN_WAVES(FILTER("File='samples.csv'"), ""),
    "<Contents><SIMULATION><Replay csvFile='results.csv'/></SIMULATION></Contents>"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enter_folder(write_filter_model);
    write_files(data, size, names, FH_LENGTH(names));
    for (size_t i = 0; i < FH_LENGTH(scenarios); i++) {
        if (file_exists(names[i])) {
            run_or_refuse(scenarios[i], 0.2);
        }
    }
    return 0;
}
