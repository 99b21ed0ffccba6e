/* Calls the sections' material laws. */
#include "parts.h"

#include <string.h>

static fh_law_state view_of(const law_slot *slot) {
    for (size_t run = LAW_RATE; run <= RATE_BY_STRAIN_RATE; run++) {
        memset(law_run(slot, run), 0, slot->count * sizeof(double));
    }

    /* The search for equilibrium asks for static tensions at strains of its own, so what a static
     * call gives is put aside, and is taken only for the true strains. */
    return (fh_law_state){.value = slot->store->state.value + slot->offset,
                          .rate = law_run(slot, LAW_RATE),
                          .tension_by_state = law_run(slot, TENSION_BY_STATE),
                          .rate_by_state = law_run(slot, RATE_BY_STATE),
                          .rate_by_strain = law_run(slot, RATE_BY_STRAIN),
                          .rate_by_strain_rate = law_run(slot, RATE_BY_STRAIN_RATE),
                          .at_rest = law_run(slot, FREE_CHANGE)};
}

/* The search has no unknowns for the laws' states, so they follow its strains. */
static void bring_to_rest(const fh_section *section, const law_slot *slots, fh_segments segments,
                          double *scratch, size_t run) {
    double *const results[] = {segments.tension, segments.stiffness, segments.damping};
    for (size_t i = 0; i < FH_LENGTH(results); i++) {
        memcpy(scratch + i * run, results[i], segments.count * sizeof(double));
    }
    segments.is_static = true;
    section->law(section->material, &segments);
    for (size_t i = 0; i < FH_LENGTH(results); i++) {
        memcpy(results[i], scratch + i * run, segments.count * sizeof(double));
    }
    for (size_t k = 0; k < section->law_state_count; k++) {
        memcpy(slots[k].store->state.value + slots[k].offset, segments.states[k].at_rest,
               segments.count * sizeof(double));
    }
}

void fh_strand_apply_laws(const strand_work *work, bool is_static) {
    const law_slot *slots = work->laws->slots;
    size_t first = 0;
    for (const fh_section *each = work->sections; each < work->sections + work->section_count;
         slots += each->law_state_count, first += each++->segments) {
        fh_law_state states[FH_MAX_LAW_STATES];
        for (size_t k = 0; k < each->law_state_count; k++) {
            states[k] = view_of(&slots[k]);
        }

        /* Point j of a run is the segment before node j. */
        const fh_segments segments = {.size = sizeof segments,
                                      .count = each->segments,
                                      .first = first,
                                      .strain = run_of(work, RUN_STRAIN) + first + 1,
                                      .strain_rate = run_of(work, RUN_STRAIN_RATE) + first + 1,
                                      .tension = run_of(work, RUN_TENSION) + first + 1,
                                      .stiffness = run_of(work, RUN_STIFFNESS) + first + 1,
                                      .damping = run_of(work, RUN_DAMPING) + first + 1,
                                      .is_static = is_static,
                                      .states = states};
        if (each->law_state_count > 0 && work->statics && !is_static) {
            bring_to_rest(each, slots, segments, run_of(work, RUN_SCRATCH), work->run);
        }
        if (each->law) {
            each->law(each->material, &segments);
        }
    }
}

double fh_strand_slack_strain(const strand_work *work, size_t segment) {
    const fh_section *own = work->sections;
    for (; work->has_law && segment > own->segments; own++) {
        segment -= own->segments;
    }
    return own->slack_strain;
}

static bool has_not_warned(void *user) {
    return !((const strand_work *)user)->laws->has_warned;
}

static fh_status check_tensions(fh_context *context, const fh_event *event, void *user) {
    const strand_work *work = user;
    size_t segment = 0;
    for (const fh_section *each = work->sections; each < work->sections + work->section_count;
         each++) {
        for (size_t i = 0; i < each->segments; i++, segment++) {
            if (each->known_tension > 0 && event->values[segment] > each->known_tension &&
                !work->laws->has_warned) {
                work->laws->has_warned = true;
                fh_warn(context,
                        "[past-the-table] the tension in segment %zu has passed %.6g N, where its "
                        "table ends. The last slope goes on, though MoorDyn would hold that "
                        "tension; extend the table",
                        segment + 1, each->known_tension);
            }
        }
    }
    return FH_OK;
}

/* A law sees trial states too, so the tensions are judged after each step that has passed. */
fh_status fh_strand_watch_laws(fh_context *context) {
    strand_work *work = ((fh_strand *)context->self)->work;
    bool has_end = false;
    for (size_t i = 0; i < work->section_count; i++) {
        has_end |= work->sections[i].known_tension > 0;
    }
    if (!has_end || work->laws->is_watched) {
        return FH_OK;
    }
    work->laws->is_watched = true;
    const size_t signal =
        fh_find_signal(context, context->name, "Tension", FH_SIGNAL_PORT | FH_SIGNAL_INTERNAL);
    return fh_subscribe(context, &(fh_subscription){.size = sizeof(fh_subscription),
                                                    .events = FH_EVENT_SAMPLE,
                                                    .receive = check_tensions,
                                                    .user = work,
                                                    .signals = &signal,
                                                    .signal_count = 1,
                                                    .times = &(fh_times){-INFINITY, 0, INFINITY},
                                                    .time_count = 1,
                                                    .wants_step = has_not_warned});
}
