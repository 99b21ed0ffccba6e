/* What the targets share that give their input to a reader as files. */
#ifndef TESTS_FUZZ_FOLDER_H
#define TESTS_FUZZ_FOLDER_H

#include "support/blocks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The first call enters a scratch folder, and calls `set_up` there unless that is null. */
void enter_folder(void (*set_up)(void));

/* An input holds several files. A line "@@ NAME" starts the file of that name, and what stands
 * before the first such line is the first of `names`. Those that it lacks are removed. */
void write_files(const uint8_t *data, size_t size, const char *const *names, size_t count);

/* Loads a scenario and runs it for so long. It aborts if a failure gives no error, or a success
 * gives one. It prints the messages, which show how far a seed gets. */
void run_or_refuse(const char *xml, double until);

/* Loads and prepares a scenario that no input can spoil. */
fh_simulation *load_or_abort(const char *xml);

/* A scenario of these objects in a sea. It takes two steps to 0.2 s, whether or not they are
 * stable. */
#define IN_SEA(sea, objects, wires)                                                                \
    "<Contents><OBJECTS><Lib LibName='environment' SimObject='Environment' Name='sea' "            \
    "Depth='99' " sea "/>" objects "</OBJECTS><INTERCONNECTIONS>" wires                            \
    "</INTERCONNECTIONS><SIMULATION><Timing TEnd='0.2'/>"                                          \
    "<Integrator Method='Euler'><StepControl Step='0.1' "                                          \
    "CheckStability='false'/></Integrator></SIMULATION></Contents>"
#define IN_WAVES(objects, wires)                                                                   \
    IN_SEA("WaveSpectrum='Regular' WaveHeight='1' WavePeriod='7'", objects, wires)
#define HULL(attributes)                                                                           \
    MARINE("Body/Rigid", "hull", "Volume='1000' Mass='1e6' Inertia='2e7,2e7,2e7' " attributes)

/* A Kalman filter of a free mass, whose model write_filter_model writes. */
#define FILTER(attributes)                                                                         \
    BASE("Kalman/Filter", "twin",                                                                  \
         "Model='mass.xml' Period='0.1' Measured='mass.Pos[0]' MeasurementStdDev='1' "             \
         "Unknown='mass.Vel[0]' InitialStdDev='1' ProcessStdDev='1' " attributes)
void write_filter_model(void);

/* A scenario is trusted to name any file, so paths that lead out of the folder are not tried. */
bool leaves_the_folder(const uint8_t *data, size_t size);

/* Calls the `main` of the program that build.mk links into the target, and gives its status. */
int run_program(const char *command);

#endif
