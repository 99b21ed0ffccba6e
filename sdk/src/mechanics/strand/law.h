/* The sections' material laws, and the states that those keep for each segment. */
#ifndef SDK_STRAND_LAW_H
#define SDK_STRAND_LAW_H

#include <fhsim/ext/jacobian.h>
#include <fhsim/mechanics/strand.h>
#include <fhsim/mechanics/structure.h>

/* One state of the strand, which the laws that give it the same name share. */
typedef struct law_store {
    const char *name;
    fh_state state;
    size_t width; /* The segments of those laws' sections. */
    /* Runs of that width: the five of fh_law_state, two for an implicit step, and what the user
     * gave. */
    double *runs;
} law_store;

enum {
    LAW_RATE,
    TENSION_BY_STATE,
    RATE_BY_STATE,
    RATE_BY_STRAIN,
    RATE_BY_STRAIN_RATE,
    FREE_CHANGE,       /* Of the rate from the guess, if the nodes move as guessed. */
    CHANGE_BY_OPENING, /* What is added to that for each change of the span's acceleration. */
    GIVEN_VALUE,
    LAW_RUNS
};

/* Where one state of one section's law lies. */
typedef struct law_slot {
    law_store *store;
    size_t offset;
    size_t first, count; /* The section's segments, from 0. */
} law_slot;

typedef struct strand_laws {
    law_store stores[FH_MAX_LAW_STATES];
    size_t store_count;
    law_slot *slots; /* Section after section. */
    size_t slot_count;
    double fastest_rate;
    bool is_watched, has_warned; /* Of a tension past what a law knows. */
} strand_laws;

static inline double *law_run(const law_slot *slot, size_t run) {
    return slot->store->runs + run * slot->store->width + slot->offset;
}

/* law.c. From the runs of strain and strain rate, fills those of tension, stiffness and damping. */
void fh_strand_apply_laws(const struct fh_strand_work *work, bool is_static);
double fh_strand_slack_strain(const struct fh_strand_work *work, size_t segment); /* From 1. */
fh_status fh_strand_watch_laws(fh_context *context); /* For `prepare`. */

/* law_states.c */
fh_status fh_strand_create_law_states(fh_context *context);
void fh_strand_write_law_rates(const struct fh_strand_work *work);
size_t fh_strand_list_law_roles(const struct fh_strand_work *work, fh_state_role *roles);

/* The search for the strand's shape brings the states to rest. This keeps those that the user gave
 * before it, or with `puts_back` restores them. */
void fh_strand_keep_given_law_states(fh_context *context, bool puts_back);

/* Before and after the solve of an implicit step. */
void fh_strand_condense_laws(const struct fh_strand_work *work, const fh_implicit_step *step);
void fh_strand_expand_laws(const struct fh_strand_work *work, const fh_implicit_step *step);

/* For the Jacobian: `results` depend on the states of the segments between two nodes. */
void fh_strand_add_law_causes(const struct fh_strand_work *work, fh_blocks *blocks,
                              fh_slice results, size_t first_node, size_t last_node);

#endif
