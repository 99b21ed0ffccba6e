/* Any damage to the memory of an object or of the integrator, in a states file, is refused with a
 * reason, or the run goes on for a few steps. A memory's form is its plugin's own and may change,
 * so an input is a list of changes to what a model has just saved. Its first byte chooses the
 * model. */
#include "common/folder.h"

#include <stdlib.h>

#define MODEL(objects, wires, method)                                                              \
    "<Contents><OBJECTS><Lib LibName='environment' SimObject='Environment' Name='sea' Depth='20' " \
    "Current='0.3,0,0' WaveSpectrum='JONSWAP' Hs='1' Tp='6' WaveComponents='40' "                  \
    "WaveRampTime='5'/>" objects "</OBJECTS><INTERCONNECTIONS>" wires                              \
    "</INTERCONNECTIONS><SIMULATION><Timing TEnd='9'/>"                                            \
    "<Integrator Method='" method "'/></SIMULATION></Contents>"
#define ROPE MARINE("Cable/Line", "line", "Length='23' Segments='3' Type='Polyester' Size='0.03'")

static const char *const models[] = {
    MODEL(ROPE MARINE(
              "Body/Rigid", "buoy",
              "Mass='1e3' Inertia='1e3,1e3,1e3' Member.can='0,0,-1,0,0,1,1.2' Point.keel='0,0,1'"),
          "<Attach line.A='10,0,20' line.B='buoy.keel'/>", "GeneralizedAlpha"),
    MODEL(ROPE MARINE("Net/Panel", "net",
                      "Center='0.2,0,0' Width='4' Height='4' CellsAcross='2' CellsDown='2' "
                      "Solidity='0.2' TwineDiameter='2.5e-3' ChainWeight='50'")
              MARINE("Body/Point", "ball", "Mass='100' Volume='0.1' CdA='0.2'"),
          "<Attach line.A='10,0,20' line.B='ball'/>", "Auto"),
    MODEL(BASE("Src/Sine", "sine", "PortWidth='1' Amplitude='1' PeriodS='3'")
              BASE("Math/Derivative", "rate", "PortWidth='1'") FILTER(""),
          "<Connection rate.In='sine.Out' twin.Measurement='rate.Out'/>", "Auto")};
static char *saved[FH_LENGTH(models)];

/* It overwrites up to eight bytes of one memory, or with a count of 0 cuts that memory short. */
typedef struct change {
    uint8_t memory, count, place[2], bytes[8];
} change;

static void set_up(void) {
    write_filter_model();
    for (size_t i = 0; i < FH_LENGTH(models); i++) {
        fh_simulation *run = load_or_abort(models[i]);
        const char *text = NULL;
        size_t length = 0;
        if (fh_advance_to(run, 0.5) != FH_OK || fh_step(run) != FH_OK ||
            fh_save_states_text(run, &text, &length) != FH_OK) {
            abort();
        }
        saved[i] = keep(strndup(text, length));
        fh_destroy(run);
    }
}

/* The hexadecimal digits are the last word of a memory's line. */
static void apply(const change *made, char *text) {
    char *starts[16], *end = NULL;
    size_t count = 0;
    for (char *line = text; (end = strchr(line, '\n')) && count < FH_LENGTH(starts);
         line = end + 1) {
        if (strncmp(line, "memory ", 7) == 0 || strncmp(line, "integrator ", 11) == 0) {
            starts[count++] = (char *)memrchr(line, ' ', (size_t)(end - line)) + 1;
        }
    }
    char *digits = count > 0 ? starts[made->memory % count] : "";
    const size_t length = strspn(digits, "0123456789abcdef") / 2;
    if (length < 4) {
        return;
    }
    const size_t place = 4 * ((made->place[0] + 256U * made->place[1]) % (length / 4));
    if (made->count == 0) {
        memmove(digits + 2 * place, digits + 2 * length, strlen(digits + 2 * length) + 1);
    }
    for (size_t i = 0; i < made->count && i < sizeof made->bytes && place + i < length; i++) {
        digits[2 * (place + i)] = "0123456789abcdef"[made->bytes[i] / 16];
        digits[2 * (place + i) + 1] = "0123456789abcdef"[made->bytes[i] % 16];
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enter_folder(set_up);
    if (size == 0) {
        return -1;
    }
    const size_t model = data[0] % FH_LENGTH(models);
    char *text = strdup(saved[model]);
    for (size_t at = 1; at + sizeof(change) <= size; at += sizeof(change)) {
        apply((const change *)(data + at), text);
    }
    fh_simulation *run = load_or_abort(models[model]);
    bool goes_on = fh_restore_states_text(run, text, strlen(text)) == FH_OK;
    for (int step = 0; goes_on && step < 3; step++) {
        goes_on = fh_step(run) == FH_OK;
    }
    if (!goes_on && fh_error(run)[0] == '\0') {
        abort();
    }
    fh_destroy(run);
    free(text);
    return 0;
}
