/* The objects' `initialize` hooks. Each runs once, in the order of the wiring, except in a feedback
 * loop with an object that offers <fhsim/ext/initial_loop.h>. Such a loop is iterated by itself,
 * after all that feeds it and before all that it feeds. */
#include "graph.h"

#include <fhsim/ext/initial_loop.h>

/* Only for an object that never gives up by itself. */
enum { MOST_ROUNDS = 1000 };

static const fh_initial_loop *loop_table(fh_context *object) {
    return host_extension_of(object, FH_INITIAL_LOOP);
}

static fh_status guess(fh_context *object) {
    return loop_table(object)->guess(object);
}

static fh_status revise(fh_context *object) {
    bool has_changed = false;
    FH_TRY(loop_table(object)->revise(object, &has_changed));
    simulation_of(object)->schedule.guess_has_changed |= has_changed;
    return FH_OK;
}

/* Once one has changed, the others wait to see what follows from that. */
static fh_status conclude(fh_context *object) {
    bool *has_changed = &simulation_of(object)->schedule.guess_has_changed;
    return *has_changed ? FH_OK : loop_table(object)->conclude(object, has_changed);
}

/* Puts the states of those that lack their initial values back, and gathers their hooks. */
static hook_set initial_hooks(fh_simulation *simulation, const list *objects) {
    hook_set set = {.simulation = simulation};
    FOR_EACH (instance, each, *objects) {
        if (each->stage >= INSTANCE_READY) {
            continue;
        }
        FOR_EACH (const port, state, each->ports) {
            if (is_state(state)) {
                fill_state(state, true);
            }
        }
        add_hook(&set, each, each->type->initialize, each->type->initialize_reads, USUAL_TURN);
    }
    return set;
}

static fh_status initialize_each(fh_simulation *simulation, const list *objects, bool is_trial) {
    hook_set set = initial_hooks(simulation, objects);
    FOR_EACH (instance, each, *objects) {
        each->is_on_trial = is_trial;
    }
    const fh_status status = run_hooks(&set);
    FOR_EACH (instance, each, *objects) {
        each->is_on_trial = false;
    }
    return status;
}

/* Those of one loop that offer the extension guess their outputs, and the others follow. */
static fh_status iterate(instance *first, const list *guessing, const list *following) {
    fh_simulation *simulation = first->simulation;
    FH_TRY(call_in_order(simulation, guessing, guess, ""));
    for (int round = 0; round < MOST_ROUNDS; round++) {
        simulation->schedule.guess_has_changed = false;
        FH_TRY(initialize_each(simulation, following, true));
        FH_TRY(call_in_order(simulation, guessing, revise, NULL));
        FH_TRY(call_in_order(simulation, guessing, conclude, NULL));
        if (!simulation->schedule.guess_has_changed) {
            return initialize_each(simulation, following, false);
        }
    }
    return fail_in(first, "the initial values of its feedback loop do not converge");
}

/* The ordered hooks are listed circle by circle. */
static fh_status run_in_stages(hook_set *set) {
    FH_TRY(order_hooks(set));
    list waiting = {0};
    for (size_t at = 0; at < set->hooks.count;) {
        const node *first = set->hooks.items[at];
        list guessing = {0};
        list following = {0};
        for (node *each; (each = list_at(&set->hooks, at)) && each->circle == first->circle; at++) {
            const bool guesses = each->is_in_circle && loop_table(each->task.context);
            list_add(&set->memory, guesses ? &guessing : &following, each->owner);
        }
        FH_TRY(check_memory(set->simulation, &set->memory));
        if (guessing.count > 0) {
            FH_TRY(initialize_each(set->simulation, &waiting, false));
            FH_TRY(iterate(first->owner, &guessing, &following));
            waiting.count = 0;
            continue;
        }
        FOR_EACH (instance, each, following) {
            list_add(&set->memory, &waiting, each);
        }
    }
    FH_TRY(check_memory(set->simulation, &set->memory));
    return initialize_each(set->simulation, &waiting, false);
}

fh_status initialize_objects(fh_simulation *simulation, bool runs_hooks) {
    hook_set set = initial_hooks(simulation, &simulation->live);
    const fh_status status = runs_hooks ? run_in_stages(&set) : FH_OK;
    arena_free(&set.memory);
    FH_TRY(status);
    if (runs_hooks) {
        FH_TRY(check_states_finite(simulation,
                                   "check the object's parameters and initial conditions"));
    }
    FOR_EACH (instance, object, simulation->live) {
        if (object->stage < INSTANCE_READY) {
            object->stage = INSTANCE_READY;
        }
    }
    return FH_OK;
}
