/* Running. The host owns the main loop. A callback may call none of these: it uses fh_post. */
#ifndef FHSIM_EMBED_RUN_H
#define FHSIM_EMBED_RUN_H

#include <fhsim/embed/simulation.h>

/* Wires and checks the model and finds its initial state, writing nothing. The calls below do it
 * when it is needed; a host calls it to tell bad input from a failed run. */
FH_API fh_status fh_prepare(fh_simulation *simulation);

/* Starts a stopped run, or resumes a paused one. */
FH_API fh_status fh_start(fh_simulation *simulation);
FH_API fh_status fh_pause(fh_simulation *simulation);

/* Ends the run: outputs are completed and the final states file is written. Reaching the end time
 * does the same, and so does a failure, but for the states file. */
FH_API fh_status fh_stop(fh_simulation *simulation);

/* Tells plugins that wait for the outside world to give up, as the host is about to call fh_stop.
 * It holds until the run has ended. Unlike the others, it is safe in a signal handler or any
 * thread. */
FH_API void fh_interrupt(fh_simulation *simulation);

/* One cycle, at once, also while paused. The first call starts the run; after its end, fh_start
 * must come first. */
FH_API fh_status fh_step(fh_simulation *simulation);

/* Cycles until exactly `time`, or until the run pauses or ends. INFINITY runs to the end. */
FH_API fh_status fh_advance_to(fh_simulation *simulation, double time);

/* Wall seconds until real time wants the next step; 0 when it is due or there is no pacing. */
FH_API double fh_seconds_until_due(fh_simulation *simulation);

/* A main loop in slices: for about `seconds` of wall time it steps, keeps real time, sleeps and
 * carries out commands. The first call starts the run. Call it until fh_is_finished. */
FH_API fh_status fh_serve(fh_simulation *simulation, double seconds);

/* The run reached its end or failed, `quit` was given, or it was stopped with nothing in control.
 */
FH_API bool fh_is_finished(const fh_simulation *simulation);

/* Reads "obj.Name" now: an output, else a state, else an input, else a tunable
 * parameter. A repeated state without its index gives item after item. The values hold until the
 * next call. */
FH_API fh_status fh_get(fh_simulation *simulation, const char *signal, const double **values,
                        size_t *count);

/* Changes an input that was given a constant or left at its default, until the run is reset. */
FH_API fh_status fh_set_input(fh_simulation *simulation, const char *input, const double *values,
                              size_t count);

/* The same for "obj.Name": such an input, else a state, else a parameter that is FH_TUNABLE. The
 * integrator restarts from the new values. While stopped, a state gets an initial condition. */
FH_API fh_status fh_set(fh_simulation *simulation, const char *name, const double *values,
                        size_t count);

/* States files, relative to the run directory. Restoring while stopped sets where the next run
 * begins. */
FH_API fh_status fh_save_states(fh_simulation *simulation, const char *path);
FH_API fh_status fh_restore_states(fh_simulation *simulation, const char *path);

/* The same without a file. The text that fh_save_states_text gives holds until it is called again.
 */
FH_API fh_status fh_save_states_text(fh_simulation *simulation, const char **text, size_t *length);
FH_API fh_status fh_restore_states_text(fh_simulation *simulation, const char *text, size_t length);

#endif
