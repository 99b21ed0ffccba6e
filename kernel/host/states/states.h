/* States files: their form, and their part in where a run begins and what it leaves. */
#ifndef KERNEL_HOST_STATES_STATES_H
#define KERNEL_HOST_STATES_STATES_H

#include "../builder/builder.h"

#define STATES_HEADING "fhsim-states"
#define STATES_VERSION 2 /* Version 1 had no geometry, revisions or integrator. */

/* keeper.c */
bool will_resume(const fh_simulation *simulation);     /* The next run begins from saved states. */
fh_status choose_beginning(fh_simulation *simulation); /* Reads those, if they are in a file. */
fh_status restore_states(fh_simulation *simulation);
fh_status keep_states(fh_simulation *simulation);

/* writer.c */
fh_status take_snapshot(fh_simulation *simulation, snapshot *taken);

/* Both replace nothing but a states file. The first is for a full path that the run has claimed. */
extern const fh_file_kind states_kind;
fh_status write_states_file(fh_simulation *simulation, const char *path);
fh_status save_states(fh_simulation *simulation, const char *path);

/* reader.c */
fh_status read_states_file(fh_simulation *simulation, const char *path, snapshot *read);
void drop_snapshot(snapshot *of);

/* restore.c. Applying changes nothing unless the whole snapshot is sound; once a run has started,
 * objects get their memory back too. The integrator gets its own last, after `settle_in`. */
fh_status apply_snapshot(fh_simulation *simulation, const snapshot *file,
                         fh_status (*settle_in)(fh_simulation *simulation));

/* revisions.c. The number of changes that an instance's type lists. */
size_t revision_of(fh_context *plugin);

#endif
