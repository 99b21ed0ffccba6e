/* Writing a states file. It is text, with numbers that read back exactly:
 *
 *     fhsim-states 2
 *     time 1.5
 *     origin 0
 *     step 150
 *     revision line 1                                (if its type has changed its states)
 *     geometry line.Length 902.2
 *     parameter pid.Kp 2.5                           (if `set` has changed it in the run)
 *     state line.Position 3 2 x0 y0 z0 x1 y1 z1      (width, items, values)
 *     memory script 7b7d                             (bytes in hexadecimal)
 *     integrator Mine 0 7b7d                         (its revision and memory, if it has one)
 *     end
 */
#include "../files/files.h"
#include "states.h"

#include <fhsim/ext/memory.h>
#include <fhsim/numbers.h>

#include <inttypes.h>
#include <stdio.h>

/* A memory stream that cannot grow does not show that in ferror, so each write is checked. */
typedef struct sink {
    FILE *file;
    bool has_failed;
} sink;

#define put(to, ...) ((to)->has_failed |= fprintf((to)->file, __VA_ARGS__) < 0)

static void write_state(sink *to, port *state) {
    const target all = {state, FH_NONE};
    put(to, "state %s.%s %zu %zu", state->owner->context.name, state->field->name, state->width,
        state->items);
    for (size_t i = 0; i < size_of(all); i++) {
        put(to, " %s", fh_show_number(*number_at(all, i)).text);
    }
    put(to, "\n");
}

/* The rest of a line. */
static fh_status write_bytes(sink *to, fh_context *owner, const fh_memory *memory) {
    const void *bytes = NULL;
    size_t length = 0;
    FH_TRY(settle(owner, memory->save(owner, &bytes, &length)));
    for (size_t i = 0; i < length; i++) {
        put(to, "%02x", ((const unsigned char *)bytes)[i]);
    }
    put(to, "\n");
    return FH_OK;
}

static fh_status write_memory(sink *to, fh_context *object) {
    const fh_memory *memory = fh_extension_of(object, FH_MEMORY);
    if (!memory) {
        return FH_OK;
    }
    if (!fh_can_save(memory, object)) {
        return fh_fail(object, "its memory cannot be saved, so this model has no states file");
    }
    put(to, "memory %s ", object->name);
    return write_bytes(to, object, memory);
}

static fh_status write_integrator(sink *to, fh_context *integrator) {
    const fh_memory *memory = fh_extension_of(integrator, FH_MEMORY);
    if (!memory || !fh_can_save(memory, integrator)) {
        return FH_OK;
    }
    put(to, "integrator %s %zu ", integrator->name, revision_of(integrator));
    return write_bytes(to, integrator, memory);
}

static fh_status write_geometry(sink *to, fh_context *object) {
    SCOPED arena memory = {0};
    list measures = {0};
    FH_TRY(list_geometry(instance_of(object), &memory, &measures));
    FOR_EACH (const measure, each, measures) {
        put(to, "geometry %s.%s%s%s\n", object->name, each->name, *each->words ? " " : "",
            each->words);
    }
    return FH_OK;
}

static void write_tuned(sink *to, const fh_context *object) {
    FOR_EACH (const tunable, each, instance_of(object)->writing->tunables) {
        if (differs(each, each->given)) {
            put(to, "parameter %s.%s", object->name, each->field->name);
            for (size_t i = 0; i < each->count; i++) {
                put(to, " %s", fh_show_number(each->values[i]).text);
            }
            put(to, "\n");
        }
    }
}

static fh_status write_states(fh_simulation *simulation, sink *to) {
    const fh_run *run = &simulation->run;
    if (!simulation->abilities.resumes) {
        return fail(simulation, NULL, "a recording has no states to save");
    }
    put(to, STATES_HEADING " %d\ntime %s\norigin %s\nstep %" PRIu64 "\n", STATES_VERSION,
        fh_show_number(run->time).text, fh_show_number(run->origin).text, run->step_index);
    FOR_EACH (fh_context, object, simulation->live) {
        if (revision_of(object) > 0) {
            put(to, "revision %s %zu\n", object->name, revision_of(object));
        }
        FH_TRY(write_geometry(to, object));
        write_tuned(to, object);
        FOR_EACH (port, each, instance_of(object)->ports) {
            if (is_state(each)) {
                write_state(to, each);
            }
        }
        FH_TRY(write_memory(to, object));
    }
    FH_TRY(write_integrator(to, &simulation->provider->context));
    put(to, "end\n");
    return FH_OK;
}

fh_status take_snapshot(fh_simulation *simulation, snapshot *taken) {
    drop_snapshot(taken);
    FILE *file = open_memstream(&taken->text, &taken->length);
    if (!file) {
        return fail_memory(simulation);
    }
    sink to = {file, false};
    fh_status status = write_states(simulation, &to);
    if ((fclose(file) != 0 || to.has_failed || !taken->text) && status == FH_OK) {
        status = fail_memory(simulation);
    }
    if (status != FH_OK) {
        drop_snapshot(taken);
    }
    return status;
}

const fh_file_kind states_kind = {"a states file", STATES_HEADING " "};

fh_status write_states_file(fh_simulation *simulation, const char *path) {
    fh_draft draft;
    fh_problem why;
    if (!fh_draft_open(&draft, path, &states_kind, &why)) {
        return fail(simulation, NULL, "%s", why.text);
    }
    if (write_states(simulation, &(sink){draft.stream, false}) != FH_OK) {
        fh_draft_discard(&draft);
        return FH_FAIL;
    }
    return fh_draft_finish(&draft, &why) ? FH_OK : fail(simulation, NULL, "%s", why.text);
}

fh_status save_states(fh_simulation *simulation, const char *path) {
    if (!path || !*path) {
        return fail(simulation, NULL, "a file name is blank");
    }
    FH_TRY(bring_current(simulation));
    SCOPED arena memory = {0};
    const char *full = join_path(&memory, fh_run_directory(simulation), path);
    FH_TRY(check_memory(simulation, &memory));
    FH_TRY(files_check_unused(simulation, &memory, full, &states_kind));
    return write_states_file(simulation, full);
}
