/* The one header that a plugin needs. Extensions and helpers have headers of their own. */
#ifndef FHSIM_PLUGIN_H
#define FHSIM_PLUGIN_H

#include <fhsim/bus.h>
#include <fhsim/declare.h>
#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <fhsim/provider.h>
#include <fhsim/type.h>

#endif
