/* The outputs of an object that holds its inputs, such as a co-simulated FMU, stand still while the
 * initial states are solved for. If they are forces, and the solver moves what they depend on, then
 * the solution is that of another model. */
#include "../../scheduler/graph.h"
#include "checks.h"

#include <math.h>

/* A solver leaves a body that it holds, or that was in equilibrium, nearer than this. */
static const double unmoved_within = 1e-6;

typedef struct held_input {
    port *input;
    const double *before;
} held_input;

static bool acts_on_a_body(const instance *of) {
    FOR_EACH (const port, each, of->ports) {
        if (is_output(each) && each->node->mark == of->simulation->schedule.mark) {
            return true;
        }
    }
    return false;
}

fh_status note_held_inputs(fh_simulation *simulation, arena *memory, list *held) {
    /* The sort marks all that some summed input, such as the force on a body, follows at once. */
    list loads = {0};
    FOR_EACH (const port, each, simulation->ports) {
        list_add(memory, &loads, each->field->flags & FH_SUMMED ? each->node : NULL);
    }
    FH_TRY(sort_graph(simulation, &loads));
    FOR_EACH (const instance, object, simulation->live) {
        const bool acts = acts_on_a_body(object);
        FOR_EACH (port, each, object->ports) {
            if (acts && each->field->flags & FH_HELD && each->values) {
                list_add_new(memory, held, held_input, .input = each);
            }
        }
    }
    FOR_EACH (held_input, each, *held) {
        FH_TRY(bring_up_to_date(each->input));
        each->before = arena_copy(memory, each->input->values, each->input->width, sizeof(double));
    }
    return check_memory(simulation, memory);
}

static bool has_moved(const held_input *of) {
    for (size_t i = 0; i < of->input->width; i++) {
        if (fabs(of->input->values[i] - of->before[i]) > unmoved_within) {
            return true;
        }
    }
    return false;
}

fh_status check_held_inputs(fh_simulation *simulation, const list *held) {
    const size_t errors = simulation->messages.error_count;
    const instance *refused = NULL;
    FOR_EACH (const held_input, each, *held) {
        FH_TRY(bring_up_to_date(each->input));
        if (each->input->owner != refused && has_moved(each)) {
            refused = each->input->owner;
            fh_refuse(&each->input->owner->context,
                      "[held-in-equilibrium] <%s> has moved its input %s, but its load on the "
                      "model stands still until the run starts, so this is no equilibrium; name "
                      "the body in Hold, use model exchange, or start without <%s>",
                      simulation->solver->context.name, each->input->field->name,
                      simulation->solver->context.name);
        }
    }
    return simulation->messages.error_count == errors ? FH_OK : FH_FAIL;
}
