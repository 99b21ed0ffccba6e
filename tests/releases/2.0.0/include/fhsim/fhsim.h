/* The embedding API of libfhsim. The fhsim program uses nothing else.
 *
 * One thread at a time drives a simulation; any number of simulations may run side by side. A call
 * that fails returns FH_FAIL and leaves its messages in fh_error. None ends the process. */
#ifndef FHSIM_FHSIM_H
#define FHSIM_FHSIM_H

#include <fhsim/embed/build.h>
#include <fhsim/embed/load.h>
#include <fhsim/embed/plugins.h>
#include <fhsim/embed/run.h>
#include <fhsim/embed/simulation.h>
#include <fhsim/embed/sources.h>
#include <fhsim/plugin.h>

#endif
