/* The OC3 spar on three lines of 40 segments in a sea of 200 components, as a whole process. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

static const double duration = 1800;

static const char *scenario(const char *waves, const char *integrator, double end) {
    return text_of(
        "<Contents><OBJECTS><Lib LibName='environment' SimObject='Environment' Name='sea' "
        "Depth='320' Current='0.3,0,0' WaveSpectrum='JONSWAP' Hs='6' Tp='10' WaveComponents='200' "
        "WaveRampTime='30' %s/><Lib LibName='marine_elements' SimObject='Body/Rigid' Name='spar' "
        "Mass='8.37e6' Inertia='2.3e10,2.3e10,1.9e8' CentreOfMass='0,0,78' Cd='0.6' "
        "Member.hull='0,0,-10, 0,0,120, 9.4' LinearDamping='1e5,1e5,1.3e5,0,0,1.3e7' "
        "Point.p0='5.2,0,70' Point.p1='-2.6,4.5,70' Point.p2='-2.6,-4.5,70'/>"
        "<Repeat Var='i' From='0' To='2'><Lib LibName='marine_elements' SimObject='Cable/Line' "
        "Name='line$i' Length='902.2' Segments='40' Diameter='0.09' MassPerLength='77.7066' "
        "EA='384.243e6' Damping='1e6' Cd='1.6' CdAxial='0.1'/></Repeat></OBJECTS>"
        "<INTERCONNECTIONS><Repeat Var='i' From='0' To='2'><Attach line${i}.B='spar.p$i' "
        "line${i}.A='853.87*cos($i*2*pi/3), 853.87*sin($i*2*pi/3), 320'/></Repeat>"
        "</INTERCONNECTIONS><INITIALIZATION><Equilibrium/></INITIALIZATION><SIMULATION>"
        "<Timing TEnd='%g'/>%s</SIMULATION><OBSERVERS><FileOutput outputFile='out.csv' "
        "TOutput=':0.1:' Select='union(object.spar:port.Pos, objects:port.TensionB)'/></OBSERVERS>"
        "</Contents>",
        waves, end, integrator);
}

/* Gives the processor seconds. */
static double run(const char *set, const char *xml) {
    write_file("floater.xml", xml);
    return cost_of_running(text_of("env FHSIM_SIMD=%s fhsim floater.xml", set)).processor_seconds;
}

static double least_of_three(const char *set) {
    const char *xml = scenario("", "", duration);
    return fmin(run(set, xml), fmin(run(set, xml), run(set, xml)));
}

/* Of the windward line's tension, over its standard deviation. */
static double error_of(const table *results, const table *exact) {
    double sum = 0, squares = 0, squared_error = 0;
    for (size_t row = 0; row < exact->rows; row++) {
        const double tension = cell(exact, row, "line1.TensionB_0");
        sum += tension;
        squares += tension * tension;
        squared_error += pow(cell(results, row, "line1.TensionB_0") - tension, 2);
    }
    return sqrt(squared_error / (squares - sum * sum / (double)exact->rows));
}

int main(void) {
    enter_scratch();
    const double baseline = least_of_three("baseline");
    const double widest = least_of_three("");
    const table results = read_table("out.csv");
    run("", scenario("WaveStep='0'",
                     "<Integrator Method='RK4'><StepControl Step='0.005'/></Integrator>", 100));
    const table exact = read_table("out.csv");
    puts("A spar on three lines of 40 segments, in JONSWAP with 200 components, on one thread");
    printf("  %.0f times real time, and %.1f times the baseline instruction set\n",
           duration / widest, baseline / widest);
    printf("  tension error over 100 s, against RK4 at 5 ms with every wave summed: %.2f%% of its "
           "standard deviation\n",
           100 * error_of(&results, &exact));
    leave_scratch();
    return 0;
}
