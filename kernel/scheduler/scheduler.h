/* The scheduler: it assembles the model, and takes a run from its start to its end. */
#ifndef KERNEL_SCHEDULER_SCHEDULER_H
#define KERNEL_SCHEDULER_SCHEDULER_H

#include "../state/state.h"

/* prepare.c */

/* While stopped: the start of the next run, unless that is prepared already. */
fh_status prepare_run(fh_simulation *simulation);

/* Takes in what has changed in the model, keeping the time and the states. */
fh_status bring_current(fh_simulation *simulation);
fh_status take_new_states(fh_simulation *simulation); /* They and the time have been overwritten. */
fh_status take_jump(instance *changed);               /* Only its states or parameters have. */
fh_status prepare_again(instance *changed);           /* Its parameters have. */
const fh_place *settings_place(const fh_simulation *simulation, settings_group group);

/* initialization.c. Gives the objects that lack them their initial states. */
fh_status initialize_objects(fh_simulation *simulation, bool runs_hooks);

/* run.c */

bool can_resume(const fh_simulation *simulation);            /* Something could end a pause. */
fh_status start_run(fh_simulation *simulation, bool paused); /* Or resumes it. */
fh_status pause_run(fh_simulation *simulation);
fh_status stop_run(fh_simulation *simulation);
fh_status finish_run(fh_simulation *simulation); /* Stops it for good; see fh_is_finished. */
fh_status fail_run(fh_simulation *simulation);   /* Ends it or pauses it, and gives FH_FAIL. */

/* step.c. These handle their own failure, the run's end and PauseAt. */

/* Takes a step that ends at `limit` or before, or goes on with one that is held back. What lies
 * past `horizon` is held back, so that real time can publish it when it is due. */
fh_status run_step(fh_simulation *simulation, double limit, double horizon);
fh_status publish_held_step(fh_simulation *simulation); /* If there is one. */

/* Steps towards `time`, counting `*left` down to 0, while there is nothing else to attend to. */
fh_status run_steps(fh_simulation *simulation, double time, size_t *left);

/* parallel.c. Between the vector and its spare. */
void copy_states(fh_simulation *simulation, double *to, const double *from);

/* plans.c */

/* Runs a plan where no shorter step can help, so that a request for one is an error. */
fh_status run_plan_or_fail(fh_simulation *simulation, const plan *to_run);
fh_status bring_up_to_date(port *read);

/* A call on each of these objects, in the order of hooks and with what it `reads` fresh. */
fh_status call_in_order(fh_simulation *simulation, const list *objects, fh_callback call,
                        const char *reads);

#endif
