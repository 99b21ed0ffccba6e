/* The states that material laws keep for each segment. */
#include "parts.h"

#include <string.h>

static law_store *store_named(strand_laws *laws, const char *name) {
    for (size_t i = 0; i < laws->store_count; i++) {
        if (strcmp(laws->stores[i].name, name) == 0) {
            return &laws->stores[i];
        }
    }
    if (laws->store_count == FH_MAX_LAW_STATES) {
        return NULL;
    }
    laws->stores[laws->store_count].name = name;
    return &laws->stores[laws->store_count++];
}

static fh_status add_slots(fh_context *context, strand_laws *laws, const fh_section *section,
                           size_t first) {
    for (size_t k = 0; k < section->law_state_count; k++) {
        const fh_field *given = &section->law_states[k];
        law_store *store = k < FH_MAX_LAW_STATES ? store_named(laws, given->name) : NULL;
        if (!store || !section->law) {
            return fh_fail(context,
                           "a strand's laws may have %d states between them, and a section with "
                           "states needs a law",
                           FH_MAX_LAW_STATES);
        }
        if (store->width == 0) {
            const fh_field field = {.kind = FH_FIELD_STATE,
                                    .name = given->name,
                                    .unit = given->unit,
                                    .help = given->help};
            FH_TRY(fh_declare(context, &field, &store->state));
        }
        laws->slots[laws->slot_count++] = (law_slot){store, store->width, first, section->segments};
        store->width += section->segments;
    }
    laws->fastest_rate = fmax(laws->fastest_rate, section->law_rate);
    return FH_OK;
}

fh_status fh_strand_create_law_states(fh_context *context) {
    strand_work *work = ((fh_strand *)context->self)->work;
    strand_laws *laws = work->laws = fh_allocate(context, 1, sizeof *laws);
    if (!laws) {
        return FH_FAIL;
    }
    laws->slots = fh_allocate(context, work->has_law ? work->section_count * FH_MAX_LAW_STATES : 1,
                              sizeof *laws->slots);
    if (!laws->slots) {
        return FH_FAIL;
    }
    for (size_t i = 0, first = 0; i < work->section_count; first += work->sections[i++].segments) {
        FH_TRY(add_slots(context, laws, &work->sections[i], first));
    }
    for (law_store *each = laws->stores; each < laws->stores + laws->store_count; each++) {
        FH_TRY(fh_resize(context, &each->state, each->width, 1));
        each->runs = fh_allocate(context, LAW_RUNS * each->width, sizeof(double));
        if (!each->runs) {
            return FH_FAIL;
        }
    }
    work->has_law_states = laws->store_count > 0;
    return FH_OK;
}

void fh_strand_write_law_rates(const strand_work *work) {
    for (size_t i = 0; i < work->laws->store_count; i++) {
        const law_store *own = &work->laws->stores[i];
        memcpy(own->state.rate, own->runs + LAW_RATE * own->width, own->width * sizeof(double));
    }
}

size_t fh_strand_list_law_roles(const strand_work *work, fh_state_role *roles) {
    for (size_t i = 0; i < work->laws->store_count; i++) {
        const law_store *own = &work->laws->stores[i];
        roles[i] = (fh_state_role){FH_STATE_ROLE_SETTLED, &own->state, 0, own->width, 0};
    }
    return work->laws->store_count;
}

void fh_strand_keep_given_law_states(fh_context *context, bool puts_back) {
    const strand_laws *laws = ((const fh_strand *)context->self)->work->laws;
    for (const law_store *each = laws->stores; each < laws->stores + laws->store_count; each++) {
        double *kept = each->runs + GIVEN_VALUE * each->width, *values = each->state.value;
        if (fh_is_set(context, &each->state, 0)) {
            memcpy(puts_back ? values : kept, puts_back ? kept : values,
                   each->width * sizeof(double));
        }
    }
}

/* With the step's gains c and p, a change a of the strain's acceleration changes a state's rate
 * from the guess by d, where
 *
 *     (1 - c rate_by_state) d = rate - guess + (p rate_by_strain + c rate_by_strain_rate) a
 *
 * and the tension by c tension_by_state d. Eliminating d adds to the segment's tension, stiffness
 * and damping, and leaves the nodes' system as it was. */
void fh_strand_condense_laws(const strand_work *work, const fh_implicit_step *step) {
    const double gain = step->velocity_gain;
    memset(run_of(work, RUN_RELAXING), 0, work->run * sizeof(double));
    for (const law_slot *slot = work->laws->slots;
         slot < work->laws->slots + work->laws->slot_count; slot++) {
        const double *guesses = fh_guess_of(step, &slot->store->state) + slot->offset;
        for (size_t i = 0, j = slot->first + 1; i < slot->count; i++, j++) {
            const double yield = 1 / (1 - gain * fmin(law_run(slot, RATE_BY_STATE)[i], 0));
            const double by_strain = yield * law_run(slot, RATE_BY_STRAIN)[i];
            const double by_rate = yield * law_run(slot, RATE_BY_STRAIN_RATE)[i];
            const double change = yield * (law_run(slot, LAW_RATE)[i] - guesses[i]);
            const double per_length = *AT_POINT(work->coefficients, j)->inverse_length;
            const double pull = per_length > 0 ? gain * law_run(slot, TENSION_BY_STATE)[i] : 0;
            law_run(slot, FREE_CHANGE)[i] = change;
            law_run(slot, CHANGE_BY_OPENING)[i] =
                per_length * (step->position_gain * by_strain + gain * by_rate);
            run_of(work, RUN_RELAXING)[j] += pull * change;
            run_of(work, RUN_STIFFNESS)[j] += pull * by_strain;
            run_of(work, RUN_DAMPING)[j] += pull * by_rate;
        }
    }
}

void fh_strand_expand_laws(const strand_work *work, const fh_implicit_step *step) {
    for (const law_slot *slot = work->laws->slots;
         slot < work->laws->slots + work->laws->slot_count; slot++) {
        const double *guesses = fh_guess_of(step, &slot->store->state) + slot->offset;
        const double *openings = run_of(work, RUN_OPENING) + slot->first + 1;
        double *rates = slot->store->state.rate + slot->offset;
        for (size_t i = 0; i < slot->count; i++) {
            rates[i] = guesses[i] + law_run(slot, FREE_CHANGE)[i] +
                       law_run(slot, CHANGE_BY_OPENING)[i] * openings[i];
        }
    }
}

void fh_strand_add_law_causes(const strand_work *work, fh_blocks *blocks, fh_slice results,
                              size_t first_node, size_t last_node) {
    for (const law_slot *slot = work->laws->slots;
         slot < work->laws->slots + work->laws->slot_count; slot++) {
        const size_t from = first_node > slot->first ? first_node : slot->first;
        const size_t until =
            last_node < slot->first + slot->count ? last_node : slot->first + slot->count;
        if (from < until) {
            const double *values = slot->store->state.value + slot->offset;
            fh_add_block(blocks, results, fh_vector(values + (from - slot->first), until - from),
                         NULL);
        }
    }
}
