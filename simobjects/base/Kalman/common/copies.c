#include "copies.h"
#include "lists.h"

#include <fhsim/children.h>
#include <fhsim/library.h>
#include <fhsim/mechanics/frame.h>
#include <fhsim/names.h>
#include <fhsim/numbers.h>
#include <fhsim/sea.h>
#include <internal/hash.h>

#include <math.h>
#include <string.h>

/* An object that each copy is given. Setting any input makes an integrator drop what it has kept of
 * the rates, and the model itself may have none that can be set. It also finds the sea. */
#define JUMP_OBJECT "kalman-filter-jump"

typedef struct jump {
    const double *in;
    const fh_sea *sea;
} jump;

static const fh_field jump_fields[] = {
    FH_INPUT(jump, in, "In", "", "Is set when the states jump", .default_value = "0"),
    FH_USES(jump, sea, FH_SEA, "The model's sea")};
static const fh_type jump_type = {FH_TYPE(FH_SIMOBJECT, jump, jump_fields), .name = "Jump",
                                  .help = "Marks the jumps of a filter's model"};

fh_status heed(const copies *all, size_t copy, const char *attribute, fh_status status) {
    if (status == FH_OK) {
        return FH_OK;
    }
    for (const char *line = all->calls.error(all->items[copy]); *line;) {
        const size_t length = strcspn(line, "\n");
        const size_t label = strncmp(line, "error: ", 7) == 0 ? 7 : 0;
        fh_log(all->owner, FH_LOG_ERROR, attribute, "in its model: %.*s", (int)(length - label),
               line + label);
        line += length + (line[length] != '\0');
    }
    return FH_FAIL;
}

/* A line is "PLACE: warning: TEXT [name]". Every copy gives the same warnings, so each is passed on
 * once for its place and name. Errors come by `heed`. */
static void pass_on(fh_log_level level, const char *line, void *user) {
    copies *all = user;
    const char *label = strstr(line, "warning: "), *name = strrchr(line, '[');
    if (level != FH_LOG_WARNING || !label || !name || name < label ||
        all->warning_count == MOST_WARNINGS_PASSED_ON) {
        return;
    }
    const uint64_t key =
        hash_bytes(hash_bytes(FIRST_HASH, line, (size_t)(label - line)), name, strlen(name));
    for (size_t i = 0; i < all->warning_count; i++) {
        if (all->warned_of[i] == key) {
            return;
        }
    }
    all->warned_of[all->warning_count++] = key;
    const char *text = label + strlen("warning: ");
    fh_warn_at(all->owner, "Model", "%s in its model: %.*s%.*s", name, (int)(label - line), line,
               (int)(name - 1 - text), text);
}

static fh_status set_timing(const copies *all, size_t copy, const char *name, const char *text) {
    const fh_attribute setting = {.name = name, .text = text};
    return heed(all, copy, NULL, all->calls.configure(all->items[copy], "Timing", &setting, 1));
}

/* It stands in for the filter in a model. A model that is, or includes, the filter's own scenario
 * would otherwise load itself without end. */
static fh_status refuse_inner_filter(fh_context *context) {
    return fh_fail(context, "a filter's Model cannot hold a filter; keep the two in files of their "
                            "own");
}

static const fh_type inner_filter_type = {.size = sizeof(fh_type),
                                          .kind = FH_SIMOBJECT,
                                          .field_size = sizeof(fh_field),
                                          .name = "Kalman/Filter",
                                          .help = "Is refused",
                                          .create = refuse_inner_filter};

static fh_status complete(const copies *all, size_t copy) {
    const embedding *calls = &all->calls;
    fh_simulation *model = all->items[copy];
    const fh_definition marker = {.size = sizeof marker,
                                  .kind = FH_SIMOBJECT,
                                  .library = "kalman",
                                  .type = jump_type.name,
                                  .name = JUMP_OBJECT};
    FH_TRY(heed(all, copy, "Model", calls->register_type(model, marker.library, &jump_type)));
    FH_TRY(heed(all, copy, "Model", calls->add(model, &marker)));
    if (!fh_provider_of(calls->context_of(model))) {
        const fh_definition method = {.size = sizeof method, .kind = FH_INTEGRATOR, .type = "Auto"};
        FH_TRY(heed(all, copy, "Model", calls->add(model, &method)));
    }

    /* The filter's own run decides the end. Default steps then do not depend on it either, so a run
     * that is split takes those of an unbroken one. */
    return set_timing(all, copy, "TEnd", "Inf");
}

static fh_status load_copy(copies *all) {
    const size_t copy = all->count;
    const char *folder =
        keep_text(all->owner, "%.*s", (int)(basename(all->file) - all->file), all->file);
    const fh_options options = {.size = sizeof options,
                                .run_directory = folder,
                                .log = pass_on,
                                .user = all,
                                .unattended = true,
                                .flags = copy > 0 ? FH_NO_REVIEW : 0};
    all->items[copy] = folder ? all->calls.create(&options) : NULL;
    if (!all->items[copy]) {
        return fh_fail(all->owner, "out of memory for a copy of its model");
    }
    all->count++;
    FH_TRY(heed(all, copy, "Model",
                all->calls.register_type(all->items[copy], "base", &inner_filter_type)));
    const fh_overrides overrides = {.size = sizeof overrides,
                                    .variables = all->overrides,
                                    .variable_count = all->override_count,
                                    .model_only = true};
    FH_TRY(heed(all, copy, "Model", all->calls.load_file(all->items[copy], all->file, &overrides)));
    return complete(all, copy);
}

static fh_status read_overrides(fh_context *context, copies *all) {
    size_t count = 0;
    while (fh_attribute_at(context, count)) {
        count++;
    }
    all->overrides = fh_allocate(context, count + 1, sizeof *all->overrides);
    if (!all->overrides) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < count; i++) {
        const fh_attribute *each = fh_attribute_at(context, i);
        const char *name = fh_name_after("Override.", each);
        if (name) {
            const char *value = fh_find_attribute(context, each->name)->text;
            all->overrides[all->override_count++] = (fh_variable){name, value};
        }
    }
    return FH_OK;
}

fh_status load_first_copy(fh_context *context, copies *all, size_t most) {
    all->owner = context;
    all->items = fh_allocate(context, most, sizeof(fh_simulation *));
    if (!all->items) {
        return FH_FAIL;
    }
    FH_TRY(open_embedding(context, &all->calls));
    FH_TRY(read_overrides(context, all));
    FH_TRY(load_copy(all));
    FH_TRY(heed(all, 0, "Model", all->calls.prepare(all->items[0])));

    /* What the model reads is an input of this run too, which no output may replace. */
    const fh_source_info *source;
    for (size_t i = 0; (source = all->calls.source_at(all->items[0], i)); i++) {
        if (source->kind != FH_SOURCE_PLUGIN && !fh_input_path(context, source->path)) {
            return FH_FAIL;
        }
    }
    return FH_OK;
}

double first_member_number(const copies *all) {
    const fh_variable_info *each;
    for (size_t i = 0; (each = all->calls.variable_at(all->items[0], i)); i++) {
        if (strcmp(each->name, "Member") == 0) {
            return each->number;
        }
    }
    return NAN;
}

double mean_wave_period(const copies *all) {
    fh_context *inside = all->calls.context_of(all->items[0]), *object;
    const fh_sea *sea = NULL;
    for (size_t i = 0; (object = fh_object_at(inside, i)); i++) {
        if (strcmp(object->name, JUMP_OBJECT) == 0) {
            sea = ((const jump *)object->self)->sea;
        }
    }
    const fh_waves *waves = &fh_sea_or_still(sea)->waves;
    double energy = 0, moment = 0;
    for (size_t i = 0; i < waves->count; i++) {
        energy += waves->amplitude[i] * waves->amplitude[i];
        moment += waves->amplitude[i] * waves->amplitude[i] * waves->frequency[i];
    }
    return moment > 0 ? 2 * M_PI * energy / moment : 0;
}

fh_status load_more_copies(copies *all, size_t count) {
    const double first = first_member_number(all);
    size_t slot = 0;
    while (slot < all->override_count && strcmp(all->overrides[slot].name, "Member") != 0) {
        slot++;
    }
    while (all->count < count) {
        if (!isnan(first)) {
            const char *number =
                keep_text(all->owner, "%s", fh_show_number(first + (double)all->count).text);
            if (!number) {
                return FH_FAIL;
            }
            all->override_count += slot == all->override_count;
            all->overrides[slot] = (fh_variable){"Member", number};
        }
        FH_TRY(load_copy(all));
    }
    return FH_OK;
}

void free_copies(copies *all) {
    for (size_t i = 0; i < all->count; i++) {
        all->calls.destroy(all->items[i]);
    }
    fh_library_close(all->calls.library);
}

fh_status rewind_copy(const copies *all, size_t copy, double time) {
    FH_TRY(heed(all, copy, NULL, all->calls.stop(all->items[copy])));
    return set_timing(all, copy, "TStart", fh_show_number(time).text);
}

/* It starts anew, so that its periodic events count from the saved run's origin. */
fh_status resume_copy(const copies *all, size_t copy, const char *states, size_t length) {
    fh_simulation *run = all->items[copy];
    FH_TRY(heed(all, copy, NULL, all->calls.stop(run)));
    FH_TRY(heed(all, copy, NULL, all->calls.restore_states_text(run, states, length)));
    return heed(all, copy, NULL, all->calls.start(run));
}

fh_status announce_jump(const copies *all, size_t copy) {
    const double nothing = 0;
    return heed(all, copy, NULL,
                all->calls.set_input(all->items[copy], JUMP_OBJECT ".In", &nothing, 1));
}
