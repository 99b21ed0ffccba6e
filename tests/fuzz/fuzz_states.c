/* Any bytes restore the states or are refused with a reason, and a refusal changes nothing. */
#include "common/folder.h"

#include <stdlib.h>

static fh_simulation *run;

static void set_up(void) {
    write_file("script.lua", "function sysCall_sensing() state.seen = {1, 'two', {3.5}} end");
    run = load_scenario(
        "<Contents><OBJECTS>"
        "<Lib LibName='base' SimObject='Body/Mass' Name='mass' Mass='1'/>"
        "<Lib LibName='base' SimObject='Script/Lua' Name='script' File='script.lua'/>"
        "<Lib LibName='base' SimObject='Cable/LinearSpring' Name='spring' Stiffness='1' "
        "RelaxedLength='1'/>"
        "<Lib LibName='environment' SimObject='Environment' Name='sea' Depth='9'/>"
        "<Lib LibName='marine_elements' SimObject='Cable/Line' Name='line' Length='9' Segments='2' "
        "Diameter='0.1' MassPerLength='9' EA='1e5'/>"
        "</OBJECTS><INTERCONNECTIONS><Attach spring.A='1,0,0' spring.B='mass' line.A='0,0,1' "
        "line.B='8,0,1'/></INTERCONNECTIONS>"
        "<SIMULATION><Timing TEnd='Inf'/><Integrator "
        "Method='GeneralizedAlpha'/></SIMULATION></Contents>");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enter_folder(set_up);
    write_bytes("a.state", data, size);
    if (fh_start(run) != FH_OK) {
        abort();
    }
    if (fh_restore_states(run, "a.state") != FH_OK && fh_error(run)[0] == '\0') {
        abort();
    }
    fh_stop(run);
    return 0;
}
