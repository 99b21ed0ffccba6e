/* The OC3 and OC4 mooring lines and their reference series, for the tests and the benchmark. */
#ifndef TESTS_MOORING_CASES_H
#define TESTS_MOORING_CASES_H

#include "support/support.h"

#include <stdlib.h>

typedef struct mooring_site {
    const char *chain;
    double length;
    double depth;
    double anchor_radius;
    double fairlead_radius;
    double fairlead_depth;
} mooring_site;

static const mooring_site oc3 = {
    .chain = "Diameter='0.09' MassPerLength='77.7066' EA='384.243e6' Damping='1e6' Cd='1.6' "
             "Ca='1' CdAxial='0.1'",
    .length = 902.2,
    .depth = 320,
    .anchor_radius = 853.87,
    .fairlead_radius = 5.2,
    .fairlead_depth = 70};

static const mooring_site oc4 = {
    .chain = "Diameter='0.0766' MassPerLength='113.35' EA='753.6e6' Damping='2e6' Cd='2' Ca='0.8' "
             "CdAxial='0.4' CaAxial='0.25'",
    .length = 835.35,
    .depth = 200,
    .anchor_radius = 837.6,
    .fairlead_radius = 40.868,
    .fairlead_depth = 14};

typedef struct mooring_case {
    const mooring_site *site;
    size_t lines; /* Evenly round the origin, from line0 on the x axis. 0 means 1. */
    size_t segments;
    bool cut; /* The one OC3 line is two halves, with a massless joint between them. */
    double surge;
    double heave;
    double offset;            /* Of the fairlead, along x. */
    double duration;          /* 0 means the 120 s of the reference series. */
    const char *method;       /* Null means Auto. */
    const char *control;      /* The attributes of StepControl, if any. */
    const char *output_times; /* Null means every 0.1 s. */
    size_t threads;           /* 0 means 1. */
} mooring_case;

static inline char *mooring_objects(mooring_case of, size_t lines) {
    const mooring_site *site = of.site;
    const double parts = of.cut ? 2 : 1;
    const char *chain = text_of("<Lib LibName='marine_elements' SimObject='Cable/Line' %s "
                                "Length='%.17g' Segments='%.0f'",
                                site->chain, site->length / parts, (double)of.segments / parts);
    return text_of(
        "<Lib LibName='environment' SimObject='Environment' Name='sea' Depth='%g'/>"
        "<Repeat Var='i' From='0' To='%zu'>"
        "<Lib LibName='base' SimObject='Motion/Harmonic' Name='fairlead$i' Period='10' "
        "RampTime='20' Amplitude='%g,0,%g' Center='%g*cos($Turn*$i) + %g, %g*sin($Turn*$i), %g'/>"
        "%s Name='line$i'/></Repeat>%s",
        site->depth, lines - 1, of.surge, of.heave, site->fairlead_radius, of.offset,
        site->fairlead_radius, site->fairlead_depth, chain,
        !of.cut ? ""
                : text_of("<Lib LibName='marine_elements' SimObject='Body/Point' Name='joint' "
                          "Mass='0'/>%s Name='lower'/>",
                          chain));
}

static inline char *mooring_wiring(mooring_case of, size_t lines) {
    const mooring_site *site = of.site;
    if (of.cut) {
        return text_of("<Attach lower.A='%g,0,%g' lower.B='joint' line0.A='joint' "
                       "line0.B='fairlead0'/>",
                       site->anchor_radius, site->depth);
    }
    return text_of("<Repeat Var='i' From='0' To='%zu'><Attach line${i}.B='fairlead$i' "
                   "line${i}.A='%g*cos($Turn*$i), %g*sin($Turn*$i), %g'/></Repeat>",
                   lines - 1, site->anchor_radius, site->anchor_radius, site->depth);
}

/* A scenario that writes each line's TensionB to tension.csv. */
static inline char *mooring_xml(mooring_case of) {
    const size_t lines = of.lines ? of.lines : 1;
    return text_of(
        "<Contents><VARIABLES><Var Name='Turn' Value='2*pi/%zu'/></VARIABLES>"
        "<OBJECTS>%s</OBJECTS><INTERCONNECTIONS>%s</INTERCONNECTIONS>"
        "<INITIALIZATION>%s</INITIALIZATION><SIMULATION><Timing TEnd='%.17g'/>"
        "<Integrator Method='%s' NumCores='%zu'>%s</Integrator></SIMULATION><OBSERVERS><FileOutput "
        "outputFile='tension.csv' TOutput='%s' Select='objects:port.TensionB'/></OBSERVERS>"
        "</Contents>",
        lines, mooring_objects(of, lines), mooring_wiring(of, lines),
        of.cut ? "<InitialCondition joint.Pos='406.457, 0, 273.537'/>" : "",
        of.duration > 0 ? of.duration : 120, of.method ? of.method : "Auto",
        of.threads ? of.threads : 1, of.control ? text_of("<StepControl %s/>", of.control) : "",
        of.output_times ? of.output_times : ":0.1:");
}

typedef struct mooring_error {
    double rms;       /* RMS(T - Tref) / RMS(Tref) */
    double peak;      /* How far the largest tension is from the reference's, as a part of that. */
    double deviation; /* The same for the standard deviation. */
} mooring_error;

/* Of a column of tension.csv, over the rows that it shares with a reference. */
static inline mooring_error error_of_column(const char *label, const char *path) {
    const table reference = read_table(path), results = read_table("tension.csv");
    const size_t rows = reference.rows < results.rows ? reference.rows : results.rows;
    double squared_error = 0, peaks[2] = {0, 0}, means[2] = {0, 0}, squares[2] = {0, 0};
    for (size_t row = 0; row < rows; row++) {
        const double both[2] = {cell(&results, row, label), cell(&reference, row, "Tension")};
        squared_error += (both[0] - both[1]) * (both[0] - both[1]) / (double)rows;
        for (size_t i = 0; i < 2; i++) {
            peaks[i] = fmax(peaks[i], both[i]);
            means[i] += both[i] / (double)rows;
            squares[i] += both[i] * both[i] / (double)rows;
        }
    }
    const double variances =
        (squares[0] - means[0] * means[0]) / (squares[1] - means[1] * means[1]);
    return (mooring_error){sqrt(squared_error / squares[1]), fabs(peaks[0] / peaks[1] - 1),
                           fabs(sqrt(variances) - 1)};
}

/* Of line0, against a series such as "oc3-surge-4m". */
static inline mooring_error error_against(const char *series) {
    return error_of_column("line0.TensionB_0",
                           text_of(SOURCE_DIR "/tests/data/reference/%s.csv", series));
}

/* Legs of several sections. tests/data/legs/README.md describes them. */
#define LEGS SOURCE_DIR "/tests/data/legs/"
static const char *const legs[] = {"polyester", "wire", "shallow", "lazy-wave"};

static inline mooring_error error_of_leg(size_t leg) {
    return error_of_column(read_table("tension.csv").labels[1], text_of(LEGS "%s.csv", legs[leg]));
}

static inline run_cost run_measured(const char *arguments) {
    return cost_of_running(text_of("fhsim -c 3 %s", arguments));
}

static inline run_cost run_mooring(mooring_case of) {
    write_file("mooring.xml", mooring_xml(of));
    return run_measured("mooring.xml");
}

static inline run_cost run_leg(size_t leg, double duration) {
    return run_measured(
        text_of("--strict '" LEGS "%s.xml' -D Duration=%g -o tension.csv", legs[leg], duration));
}

/* Whether this processor has the instruction set, which FHSIM_SIMD then names. */
static inline bool choose_instruction_set(const char *name) {
    setenv("FHSIM_SIMD", name, 1);
    return run_shell("fhsim --check '" SOURCE_DIR "/docs/examples/oc3-line.xml'").status == 0;
}

#endif
