/* Driving a run for a host: the main loop, real time, the commands and checkpoints. */
#ifndef KERNEL_HOST_CONTROL_CONTROL_H
#define KERNEL_HOST_CONTROL_CONTROL_H

#include "../parts.h"

/* beginning.c: answers to the kernel's host_calls. */
fh_status set_initial_states(fh_simulation *simulation);
fh_status complete_start(fh_simulation *simulation);

/* drive.c */
void follow_run_with_pace(fh_simulation *simulation);
void anchor_pace(fh_simulation *simulation); /* The run's time is now. */

/* commands.c: those that are queued. */
fh_status obey_commands(fh_simulation *simulation);

#endif
