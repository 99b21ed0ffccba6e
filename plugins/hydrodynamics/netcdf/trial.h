/* netCDF-C and HDF5 trust a file's structure, and some damage makes them crash, hang or take all
 * memory. So a child process reads the file first. */
#ifndef HYDRODYNAMICS_TRIAL_H
#define HYDRODYNAMICS_TRIAL_H

#include "variables.h"

/* Calls `read` in a child, whose changes to memory are lost. Unless it succeeds there, this logs
 * why and fails, and the file must not be opened. */
fh_status try_in_child(const dataset *file, fh_status (*read)(void *user), void *user);

#endif
